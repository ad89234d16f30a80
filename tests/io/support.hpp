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

inline Rows read_file(const std::string& name, std::string_view bytes,
                      const io::InputOptions& options = {}) {
  const TemporaryFolder folder;
  return rows_of(io::Files({folder.file(name, bytes)}, options));
}

}  // namespace langspan::testing
