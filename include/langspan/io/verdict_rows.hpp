#pragma once

// What `check` and `score` write.

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include <langspan/core/check.hpp>
#include <langspan/core/config.hpp>

namespace langspan::io {

/// Is given whole rows, in input order and many at a time.
using RowWriter = std::function<void(std::string_view rows)>;

struct VerdictOptions {
  /// For open strings, "pending" takes the place of "accept".
  Ending ending = Ending::finished;
  /// Each row is an object with `source`, `verdict`, `score` and every rule that is `broken`.
  bool json = false;
};

namespace detail {

LANGSPAN_INLINE Totals write_verdict_rows(const Language& language, const Source& strings,
                                          const RowWriter& write, const VerdictOptions& options);
LANGSPAN_INLINE void write_score_rows(const Language& language, const Source& strings,
                                      const RowWriter& write);

/// In quotes. Bytes that are not UTF-8 become replacement characters.
LANGSPAN_INLINE std::string json_string(std::string_view text);

/// What follows the `source` in a row of JSON, to the end of the line.
LANGSPAN_INLINE std::string json_verdict(std::string_view verdict, double score,
                                         std::span<const Rejection> broken);

}  // namespace detail

/// Checks the strings and passes `write` one row for each: "accept" or "reject", a tab, the origin,
/// and for a rejection a tab and the reason.
template <Examples Strings>
Totals write_verdicts(const Language& language, Strings&& strings, const RowWriter& write,
                      const VerdictOptions& options = {}) {
  return detail::write_verdict_rows(language, as_source(strings), write, options);
}

/// Passes `write` one row for each string: its score, a tab, and its origin.
template <Examples Strings>
void write_scores(const Language& language, Strings&& strings, const RowWriter& write) {
  detail::write_score_rows(language, as_source(strings), write);
}

}  // namespace langspan::io

#ifndef LANGSPAN_COMPILED
#include <langspan/io/detail/verdict_rows_impl.hpp>
#endif
