#pragma once

#include <string>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/selection/learn_options.hpp>

namespace langspan::io {

/// Reads a table with a row for each symbol and a column for each property, for
/// `LearnOptions::classes`. Under "back", the values + and - give the classes "+back" and "-back".
/// Any other value is a class of that name, but 0 or nothing is none.
std::vector<Classification> read_classes(const std::string& path);

}  // namespace langspan::io

#ifndef LANGSPAN_COMPILED
#include <langspan/io/detail/feature_table_impl.hpp>
#endif
