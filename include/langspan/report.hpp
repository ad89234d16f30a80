#pragma once

// One self-contained page about a model. It needs the target langspan::io.

#include <initializer_list>
#include <ostream>
#include <string_view>

#include <langspan/core/config.hpp>
#include <langspan/core/language.hpp>
#include <langspan/core/source.hpp>

namespace langspan {

struct ReportOptions {
  /// Also spells out accepted strings, and the examples that the model holds.
  bool show_accepted = false;
};

namespace report {
LANGSPAN_INLINE void write_page(std::ostream& out, const Model& model, const Source& strings,
                                std::string_view title, const ReportOptions& options);
}  // namespace report

/// Writes a page about the model and its verdicts on the strings.
template <Examples Strings = std::initializer_list<std::string_view>>
void write_report(std::ostream& out, const Model& model, Strings&& strings = {},
                  std::string_view title = "langspan report", const ReportOptions& options = {}) {
  report::write_page(out, model, as_source(strings), title, options);
}

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/report/detail/report_impl.hpp>
#endif
