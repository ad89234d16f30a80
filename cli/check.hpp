#pragma once

// What `check` shares with other commands; see commands.cpp.

#include <langspan/io/verdict_rows.hpp>

#include "cli.hpp"

namespace langspan::cli {

/// Checks the strings as --quiet, --open and --json say.
Totals check_as_asked(const Model& model, const Source& strings, const Arguments& arguments,
                      const io::RowWriter& write);

/// Writes to standard output and flushes it, or throws.
void write_at_once(std::string_view rows);

}  // namespace langspan::cli
