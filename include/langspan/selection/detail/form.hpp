#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

#include <langspan/core/alphabet.hpp>

namespace langspan::choice {

/// A weighted sum of symbol counts.
struct Form {
  /// Keeps every sum within 64 bits, for any word that fits in memory.
  static constexpr std::int64_t heaviest = std::int64_t{1} << 14U;

  /// Sorted.
  Word symbols{};
  std::vector<std::int64_t> weights{};

  bool operator==(const Form&) const = default;

  /// Symbols must come in increasing order.
  void add(Symbol symbol, std::int64_t weight) {
    if (weight != 0) {
      symbols.push_back(symbol);
      weights.push_back(weight);
    }
  }

  [[nodiscard]] std::int64_t weight(Symbol symbol) const {
    const auto at = std::ranges::lower_bound(symbols, symbol);
    return at != symbols.end() && *at == symbol
               ? weights[static_cast<std::size_t>(at - symbols.begin())]
               : 0;
  }

  [[nodiscard]] std::int64_t value(WordView word) const {
    std::int64_t sum = 0;
    for (const Symbol symbol : word) {
      sum += weight(symbol);
    }
    return sum;
  }

  Form operator-() const {
    Form negated = *this;
    for (std::int64_t& weight : negated.weights) {
      weight = -weight;
    }
    return negated;
  }
};

/// Writes a sum, term by term.
struct Sum {
  std::string text;

  void add(std::int64_t weight, const std::string& label) {
    if (!text.empty()) {
      text += weight < 0 ? " - " : " + ";
      weight = std::abs(weight);
    }
    text += weight == 1 ? label : std::to_string(weight) + ' ' + label;
  }

  [[nodiscard]] std::string plus(std::int64_t constant) const {
    if (text.empty()) {
      return std::to_string(constant);
    }
    const char* join = constant > 0 ? " + " : " - ";
    return constant == 0 ? text : text + join + std::to_string(std::abs(constant));
  }
};

}  // namespace langspan::choice
