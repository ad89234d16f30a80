#pragma once

#include <string>
#include <vector>

#include <langspan/io/files.hpp>

#include "support/catch.hpp"
#include "support/temporary.hpp"

namespace langspan::testing {

using Rows = std::vector<std::string>;

inline std::string row_of(const Chunk& chunk, std::size_t index) {
  const std::string origin = chunk.origin(index);
  std::string row = origin.substr(origin.rfind('/') + 1) + ' ';
  for (const Symbol symbol : chunk.strings[index]) {
    row.append("[").append(chunk.alphabet.name(symbol)).append("]");
  }
  return row;
}

inline Source::Work collect_into(Rows& rows) {
  return [&rows](const Chunk& chunk, const WaitForTurn& wait_for_turn) {
    wait_for_turn();
    for (std::size_t i = 0; i < chunk.strings.size(); ++i) {
      rows.push_back(row_of(chunk, i));
    }
  };
}

/// Each string as "origin [symbol][symbol]", without the folder.
inline Rows rows_of(const Source& source) {
  Rows rows;
  source.scan(collect_into(rows));
  return rows;
}

inline io::InputOptions by_case(const std::string& time = "") {
  return {.columns = io::Columns{"case", "event", time}};
}

/// The rows of `later`, read for a model that was learned from `examples`.
inline Rows read_after(const std::string& name, std::string_view examples,
                       const io::InputOptions& first, std::string_view later,
                       const io::InputOptions& second = {}) {
  const TemporaryFolder folder;
  const io::InputSettings settings = io::Files({folder.file(name, examples)}, first).settings();
  return rows_of(io::Files({folder.file(name, later)}, settings, second));
}

inline Rows read_file(const std::string& name, std::string_view bytes,
                      const io::InputOptions& options = {}) {
  const TemporaryFolder folder;
  return rows_of(io::Files({folder.file(name, bytes)}, options));
}

}  // namespace langspan::testing
