#pragma once

#include <functional>
#include <string>
#include <string_view>

#include <langspan/core/check.hpp>

namespace langspan::io {

/// Checks the strings and passes `write` one row for each, in input order and many at a time:
/// "accept" or "reject", a tab, the origin, and for a rejection a tab and the reason.
inline Totals write_verdicts(const Language& language, const Source& strings,
                             const std::function<void(std::string_view rows)>& write) {
  return check(language, strings,
               [&](const Chunk& chunk, std::span<const std::uint8_t> accepted,
                   const WaitForTurn& wait_for_turn) {
                 std::string rows;
                 for (std::size_t i = 0; i < accepted.size(); ++i) {
                   rows += accepted[i] != 0 ? "accept\t" : "reject\t";
                   rows += chunk.origin(i);
                   if (accepted[i] == 0) {
                     rows += '\t';
                     rows += why_not(language, {chunk.strings[i], chunk.alphabet}).message();
                   }
                   rows += '\n';
                 }
                 wait_for_turn();
                 write(rows);
               });
}

}  // namespace langspan::io
