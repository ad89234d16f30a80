#pragma once

// One self-contained page about a model. It needs the target langspan::io.

#include <ostream>
#include <sstream>

#include <langspan/hulls/kernel_pca.hpp>
#include <langspan/report/charts.hpp>
#include <langspan/report/style.hpp>
#include <langspan/report/subject.hpp>
#include <langspan/report/tree_picture.hpp>

namespace langspan {

namespace report {

class Page {
 public:
  Page(const Model& model, Findings findings)
      : model_(&model), subject_(model), findings_(std::move(findings)) {}

  [[nodiscard]] Markup whole(std::string_view title) const {
    return markup(R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{}</title><style>{}</style>
<h1>{}</h1>{}
<div class="pair">{}{}</div>{}{}{}
</html>
)",
                  title, Markup{std::string(style_sheet)}, title, summary(), growth(), projection(),
                  learned(), rejections(), trees());
  }

 private:
  static Markup section(std::string_view heading, const Markup& body) {
    return markup("\n<section><h2>{}</h2>{}</section>", heading, body);
  }

  [[nodiscard]] std::string_view separator() const {
    return model_->alphabet().tokens() == Tokens::words ? " " : "";
  }

  [[nodiscard]] bool checked() const { return findings_.totals.total() > 0; }

  [[nodiscard]] std::vector<Names> members() const {
    const std::vector<Names> accepted = findings_.accepted.strings();
    return accepted.empty() ? subject_.members.strings() : accepted;
  }

  [[nodiscard]] Markup summary() const {
    const Totals& totals = findings_.totals;
    return !checked() ? Markup{}
                      : markup(R"(<p>Checked {}: <b class="yes">{} accepted</b>, )"
                               R"(<b class="no">{} rejected</b>.</p>)",
                               grouped(totals.total()), grouped(totals.accepted),
                               grouped(totals.rejected));
  }

  [[nodiscard]] Markup learned() const {
    std::ostringstream text;
    text << *model_;
    return section("What was learned", markup(R"(<p>{}</p><div class="long"><pre>{}</pre></div>)",
                                              subject_.trust, text.str()));
  }

  [[nodiscard]] Markup growth() const {
    if (!subject_.plane || subject_.plane->definition().arrivals.empty()) {
      return {};
    }
    const PlaneDefinition& plane = subject_.plane->definition();
    std::vector<std::uint64_t> arrivals = plane.arrivals;
    std::ranges::sort(arrivals);
    const std::string verdict =
        arrivals.back() < plane.examples / 2
            ? "The dimension settled after " + grouped(arrivals.back() + 1) + " of "
            : "The dimension was still rising at " + grouped(arrivals.back() + 1) + " of ";
    return section(
        "Has learning converged?",
        markup("<p>{}{} examples. {}</p>{}", verdict, grouped(plane.examples), subject_.plane_note,
               growth_chart(arrivals, plane.examples, plane.shape == Shape::affine ? 0 : 1)));
  }

  [[nodiscard]] Markup projection() const {
    std::vector<Names> strings = findings_.rejected.strings();
    const std::size_t rejected = strings.size();
    std::ranges::move(members(), std::back_inserter(strings));
    if (strings.size() < 3) {
      return {};
    }
    const Sample sample(strings);
    const AnyKernel kernel = subject_.kernel.normalized();
    std::vector<Dot> dots;
    try {
      for (Projection& point : learn_kernel_pca(sample, kernel, {.components = 2})
                                   .project_each(Texts(sample.strings, sample.alphabet))) {
        point.coordinates.resize(2);
        dots.push_back({point.coordinates[0], point.coordinates[1], dots.size() >= rejected,
                        join_names(strings[dots.size()], separator())});
      }
    } catch (const LimitError& error) {
      return section("Strings in two dimensions", markup("<p>Not drawn: {}.</p>", error.what()));
    }
    return section(
        "Strings in two dimensions",
        markup(R"(<p><span class="yes">● accepted</span> and <span class="no">✕ rejected</span>: )"
               "{} distinct strings, by kernel PCA of {}. Point at one to read it.</p>{}",
               dots.size(), kernel.kernel_name().empty() ? "the kernel" : kernel.kernel_name(),
               scatter_chart(dots)));
  }

  [[nodiscard]] Markup excerpt(const Excerpt& example) const {
    Markup line{example.cut_before ? "… " : ""};
    for (std::size_t i = 0; i < example.names.size(); ++i) {
      line +=
          markup(example.marked[i] ? "<mark>{}</mark>{}" : "{}{}", example.names[i], separator());
    }
    line += Markup{example.marked_at_end ? "<mark> ⊣ </mark>" : ""};
    return markup("<div><code>{}{}</code><small>{} · {}</small></div>", line,
                  example.cut_after ? " …" : "", example.origin, example.detail);
  }

  [[nodiscard]] Markup rejections() const {
    constexpr std::size_t most_shown = 100;
    if (findings_.by_rule.empty()) {
      return {};
    }
    std::vector<const std::pair<const std::string, Findings::Group>*> groups;
    groups.reserve(findings_.by_rule.size());
    for (const auto& group : findings_.by_rule) {
      groups.push_back(&group);
    }
    std::ranges::stable_sort(groups, std::greater{},
                             [](auto* group) { return group->second.count; });
    groups.resize(std::min(groups.size(), most_shown));
    Markup body{
        "<p>Each string counts under the first rule that it breaks. The place is marked or, "
        "for a rule about the whole string, its symbols.</p>"};
    std::uint64_t others = findings_.totals.rejected;
    for (std::size_t i = 0; i < groups.size(); ++i) {
      const auto& [rule, group] = *groups[i];
      Markup examples;
      for (const Excerpt& example : group.examples) {
        examples += excerpt(example);
      }
      body += markup(
          "\n<details{}><summary><b>{}</b><span class=\"bar\"><i style=\"width: {}%\">"
          "</i></span><code>{}</code></summary>{}</details>",
          i < 3 ? " open" : "", grouped(group.count), 100 * group.count / findings_.totals.rejected,
          rule, examples);
      others -= group.count;
    }
    if (others > 0) {
      body += markup("<p>{} more break other rules.</p>", grouped(others));
    }
    return section("Why strings were rejected", body);
  }

  [[nodiscard]] Markup trees() const {
    constexpr std::size_t most_shown = 4;
    constexpr std::size_t most_nodes = 300;
    if (!subject_.derive) {
      return {};
    }
    // Strings of about a dozen symbols show the most while still being easy to follow.
    std::vector<Names> strings = members();
    std::ranges::stable_sort(strings, {},
                             [](const Names& names) { return std::abs(std::ssize(names) - 12); });
    strings.resize(std::min(strings.size(), most_shown));
    Markup pictures;
    for (const Names& names : strings) {
      Alphabet alphabet = model_->alphabet();
      const auto derivation = subject_.derive(encode(names, alphabet));
      if (derivation && derivation->nodes.size() <= most_nodes) {
        pictures += tree_picture(*derivation);
      }
    }
    return section("Derivations", markup(R"(<div class="trees">{}</div>)", pictures));
  }

  const Model* model_;
  Subject subject_;
  Findings findings_;
};

}  // namespace report

/// Writes a page about the model and its verdicts on the strings.
template <Examples Strings = std::initializer_list<std::string_view>>
void write_report(std::ostream& out, const Model& model, Strings&& strings = {},
                  std::string_view title = "langspan report") {
  out << report::Page(model, report::Findings::of(model, as_source(strings))).whole(title).source;
}

}  // namespace langspan
