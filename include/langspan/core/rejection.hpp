#pragma once

#include <cstdint>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

#include <langspan/core/alphabet.hpp>
#include <langspan/core/quote.hpp>

namespace langspan {

/// Why a string is not in a language.
struct Rejection {
  /// What is broken, in the same words for every string that breaks it.
  std::string rule;
  /// How this string breaks it; may be empty.
  std::string detail{};
  /// The index of the symbol where it breaks, if there is such a place.
  std::optional<std::size_t> position{};
  /// Where there is none, the symbols that the rule is about.
  Word symbols{};
  /// The rule's id, if the model gives its rules ids.
  std::string id{};
  /// How many examples put the rule to the test; 0 if the model does not say.
  std::uint64_t support = 0;

  [[nodiscard]] std::string message() const { return detail.empty() ? rule : rule + "; " + detail; }

  static Rejection unknown_symbol(std::string_view name, std::size_t position);

  friend std::ostream& operator<<(std::ostream& out, const Rejection& rejection) {
    return out << rejection.message();
  }
};

/// The rejection for the first symbol of the text that is not among the first `known`, if any.
std::optional<Rejection> first_unknown_symbol(const Text& text, std::size_t known);

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/core/detail/rejection_impl.hpp>
#endif
