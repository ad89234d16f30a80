#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include <langspan/io/formats/csv.hpp>

namespace langspan::io::detail {

/// Where the header has that name: spelled exactly so, or else in any letter case.
inline std::vector<std::size_t> find_column(std::span<const std::string> cells,
                                            std::string_view name) {
  std::string scratch;
  const std::string wanted(squeezed(map_text(name, 0, Spaces::unify), scratch));
  const std::string folded = case_folded(wanted);
  std::vector<std::size_t> exact;
  std::vector<std::size_t> similar;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (case_folded(cells[i]) == folded) {
      (cells[i] == wanted ? exact : similar).push_back(i);
    }
  }
  return exact.empty() ? similar : exact;
}

/// Whether one cell seems to name a case, and another an event.
inline bool looks_like_header(std::span<const std::string> cells) {
  const auto any_cell_has = [&](std::string_view hints) {
    for (auto hint = take_word(hints); !hint.empty(); hint = take_word(hints)) {
      if (std::ranges::any_of(cells, [&](const std::string& cell) {
            return ascii_lower(cell).find(hint) != std::string::npos;
          })) {
        return true;
      }
    }
    return false;
  };
  return cells.size() > 1 && any_cell_has("case trace") &&
         any_cell_has("event activity concept:name");
}

}  // namespace langspan::io::detail
