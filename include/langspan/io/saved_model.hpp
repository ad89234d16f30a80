#pragma once

#include <functional>
#include <map>
#include <string>

#include <langspan/core/language.hpp>
#include <langspan/io/options.hpp>

namespace langspan::io {

/// Readable names for symbols, by their names in the data.
using Names = std::map<std::string, std::string, std::less<>>;

/// What a model file holds.
struct SavedModel {
  Model model;
  InputSettings input{.tokens = model.alphabet().tokens()};
  Names names{};
};

}  // namespace langspan::io
