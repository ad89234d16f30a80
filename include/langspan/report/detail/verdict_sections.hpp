#pragma once

// The parts of the page that are about the strings checked.

#include <algorithm>
#include <vector>

#include <langspan/report/detail/findings.hpp>

namespace langspan::report {

inline Markup summary(const Totals& totals) {
  return totals.total() == 0
             ? Markup{}
             : markup(R"(<p>Checked {}: <b class="yes">{} accepted</b>, )"
                      R"(<b class="no">{} rejected</b>.</p>)",
                      grouped(totals.total()), grouped(totals.accepted), grouped(totals.rejected));
}

inline std::string support_note(std::uint64_t support) {
  return support == 0 ? "" : " (support " + grouped(support) + ')';
}

inline Markup score_section(const Findings& findings) {
  if (!findings.histogram.is_graded()) {
    return {};
  }
  return section("Scores", markup(R"(<p>Higher is stranger: <span class="yes">■ accepted</span> )"
                                  R"(and <span class="no">■ rejected</span>.</p>{})",
                                  findings.histogram.chart()));
}

inline Markup ranking_section(const Findings& findings) {
  constexpr std::size_t most_reasons = 4;
  Markup rows;
  for (const Findings::Ranked& string : findings.strangest) {
    Markup reasons;
    const std::size_t shown = std::min(string.broken.size(), most_reasons);
    for (const Rejection& why : std::span(string.broken).first(shown)) {
      reasons += markup("<small>✕ {}{}</small>", clipped(why.rule, Findings::longest_rule),
                        support_note(why.support));
    }
    if (string.broken.size() > shown) {
      reasons +=
          markup("<small>and {}</small>", count_of(string.broken.size() - shown, "more rule"));
    }
    rows += markup(
        "\n"
        R"(<div class="ranked"><b class="{}">{}</b><div><small><b>{}</b>{}</small>{}{}</div></div>)",
        string.broken.empty() ? "yes" : "no", score_label(string.score),
        clipped(string.origin, 200),
        string.count > 1 ? ", and " + grouped(string.count - 1) + " more the same" : "",
        string.text, reasons);
  }
  return findings.strangest.empty()
             ? Markup{}
             : section("The strangest strings",
                       markup("<p>By score. A rule's support is how many sampled examples put it "
                              R"(to the test.</p><div class="long">{}</div>)",
                              rows));
}

inline Markup rejection_section(const Findings& findings) {
  constexpr std::size_t most_shown = 100;
  constexpr std::size_t most_bytes = 400'000;
  if (findings.by_rule.empty()) {
    return {};
  }
  std::vector<const std::pair<const std::string, Findings::Group>*> groups;
  groups.reserve(findings.by_rule.size());
  for (const auto& group : findings.by_rule) {
    groups.push_back(&group);
  }
  std::ranges::stable_sort(groups, std::greater{}, [](auto* group) { return group->second.count; });
  groups.resize(std::min(groups.size(), most_shown));
  Markup body{
      "<p>Each string counts under the first rule that it breaks. The place is marked or, "
      "for a rule about the whole string, its symbols.</p>"};
  std::uint64_t others = findings.totals.rejected;
  for (std::size_t i = 0; i < groups.size() && body.source.size() < most_bytes; ++i) {
    const auto& [rule, group] = *groups[i];
    Markup examples;
    for (const Markup& example : group.examples) {
      examples += example;
    }
    body += markup(
        "\n<details{}><summary><b>{}</b><span class=\"bar\"><i style=\"width: {}%\">"
        "</i></span><code>{}</code>{}</summary>{}</details>",
        i < 3 ? " open" : "", grouped(group.count), 100 * group.count / findings.totals.rejected,
        rule, support_note(group.support), examples);
    others -= group.count;
  }
  if (others > 0) {
    body += markup("<p>{} more break other rules.</p>", grouped(others));
  }
  return section("Why strings were rejected", body);
}

inline Markup flow_section(const Findings& findings) {
  if (!findings.flow || findings.totals.total() == 0) {
    return {};
  }
  return section("What follows what",
                 markup("<p>The commonest events, in their usual order. Arcs on the left lead down "
                        "and arcs on the right lead back; thicker is commoner. Some steps are "
                        R"(<span class="no">taken by rejected cases only</span>.</p>)"
                        R"(<div class="trees">{}</div>)",
                        findings.flow->picture()));
}

}  // namespace langspan::report
