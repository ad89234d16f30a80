#pragma once

#include <ostream>
#include <vector>

#include <langspan/hulls/kernel_pca.hpp>
#include <langspan/report.hpp>
#include <langspan/report/detail/model_sections.hpp>
#include <langspan/report/detail/style.hpp>
#include <langspan/report/detail/verdict_sections.hpp>

namespace langspan::report {

/// Accepted strings are drawn, but spelled out only on request.
inline Markup projection_section(const Model& model, const Subject& subject,
                                 std::vector<Names> strings, const std::vector<Names>& accepted,
                                 const ReportOptions& options) {
  constexpr std::string_view heading = "Strings in two dimensions";
  const std::size_t rejected = strings.size();
  strings.insert(strings.end(), accepted.begin(), accepted.end());
  if (strings.size() < 3) {
    return {};
  }
  const Sample sample(strings);
  const AnyKernel kernel = subject.kernel.normalized();
  const std::string_view separator = model.alphabet().tokens() == Tokens::words ? " " : "";
  std::vector<Dot> dots;
  try {
    for (Projection& point : learn_kernel_pca(sample, kernel, {.components = 2})
                                 .project_each(Texts(sample.strings, sample.alphabet))) {
      point.coordinates.resize(2);
      const bool good = dots.size() >= rejected;
      dots.push_back({point.coordinates[0], point.coordinates[1], good,
                      good && !options.show_accepted
                          ? ""
                          : clipped(join_names(strings[dots.size()], separator), 120)});
    }
  } catch (const Error& error) {  // a limit, or a string that the kernel refuses
    return section(heading, markup("<p>Not drawn: {}.</p>", error.what()));
  }
  return section(
      heading,
      markup(R"(<p><span class="yes">● accepted</span> and <span class="no">✕ rejected</span>: )"
             "{} distinct strings, by kernel PCA of {}. Point at {} to read it.</p>{}",
             dots.size(), kernel.kernel_name().empty() ? "the kernel" : kernel.kernel_name(),
             options.show_accepted ? "one" : "a rejected one", scatter_chart(dots)));
}

LANGSPAN_INLINE void write_page(std::ostream& out, const Model& model, const Source& strings,
                                std::string_view title, const ReportOptions& options) {
  const Subject subject(model);
  const bool is_log = model.alphabet().tokens() == Tokens::words && !subject.derive;
  const Findings findings(model, strings, options.show_accepted, is_log);
  const std::vector<Names> own = subject.members.strings();
  const std::vector<Names> accepted =
      findings.totals.accepted > 0 ? findings.accepted.strings() : own;

  Markup body = summary(findings.totals);
  body += diagram_section(subject);
  body += automaton_section(subject);
  body +=
      markup(R"(<div class="pair">{}{}{}</div>)", score_section(findings), growth_section(subject),
             projection_section(model, subject, findings.rejected.strings(), accepted, options));
  body += ranking_section(findings);
  body += flow_section(findings);

  body += learned_section(model, subject);
  body += rejection_section(findings);
  body += derivation_section(model, subject, options.show_accepted ? accepted : own);
  out << markup(R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{}</title><style>{}</style>
<h1>{}</h1>{}
</html>
)",
                title, Markup{std::string(style_sheet)}, title, body)
             .source;
}

}  // namespace langspan::report
