#pragma once

// What `check` shares with `langspan-mpi`.

#include <langspan/io/verdict_rows.hpp>

#include "cli.hpp"

namespace langspan::cli {

/// Checks the strings as --quiet, --open and --json say.
Totals check_as_asked(const Model& model, const Source& strings, const Arguments& arguments,
                      const io::RowWriter& write);

/// Ends a `check` command, and returns its exit status.
int report_totals(const Totals& totals, const Arguments& arguments);

}  // namespace langspan::cli
