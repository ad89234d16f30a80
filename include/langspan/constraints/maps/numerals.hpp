#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <langspan/constraints/map.hpp>
#include <langspan/views/parts.hpp>

namespace langspan::constraints {

/// The parts of a string read as numbers of any size, and the results of operations on two of them.
/// Equations and bounds on these say that parts are sums, products, quotients, roots and so on.
class Numerals final : public ValueMap {
 public:
  /// A remainder by zero is the dividend.
  enum class Operation : std::uint8_t { value, product, remainder, gcd, bitwise_and };
  static constexpr std::size_t most_parts = 8;

  /// `digits` are the symbols for 0, 1, 2..., without their parts. Others are passed over.
  Numerals(Word digits, bool lowest_first, std::size_t parts)
      : digits_(std::move(digits)), lowest_first_(lowest_first), parts_(parts) {}

  static ValueMapPtr read(const Record& record, std::size_t symbols, std::size_t parts) {
    Word digits = record["digits"].word(symbols);
    Record::require(digits.size() >= 2 && digits.size() <= 16, "has too few or too many digits");
    for (Symbol& digit : digits) {
      digit /= static_cast<Symbol>(parts);
    }
    return std::make_shared<Numerals>(std::move(digits), record["lowest_first"].flag(), parts);
  }

  [[nodiscard]] Record record() const override {
    Word digits = digits_;
    for (Symbol& digit : digits) {
      digit *= static_cast<Symbol>(parts_);
    }
    return Record::of_kind("numerals")
        .with("digits", Record::of_word(digits))
        .with("lowest_first", Record::of_flag(lowest_first_));
  }

  static Word feature(Operation operation, std::size_t left, std::size_t right = 0) {
    return {static_cast<Symbol>(operation), static_cast<Symbol>(left * most_parts + right)};
  }

  [[nodiscard]] bool has_feature(WordView key) const override {
    return key.size() == key_header && key[0] <= static_cast<Symbol>(Operation::bitwise_and) &&
           key[1] / most_parts < parts_ && key[1] % most_parts < parts_;
  }

  [[nodiscard]] Value sum(const Text& text, std::span<const Term> terms) const override {
    const std::vector<Integer> all = numbers(text);
    Value total;
    for (const auto& [key, weight] : terms) {
      total.top += apply(key, all) * weight;
    }
    return total;
  }

  [[nodiscard]] std::vector<Integer> numbers(WordView piece) const {
    std::vector<Integer> all;
    all.reserve(parts_);
    for (std::size_t part = 0; part < parts_; ++part) {
      all.push_back(number(part_of(piece, parts_, part)));
    }
    return all;
  }

  static Integer apply(WordView key, const std::vector<Integer>& numbers) {
    const Integer& left = numbers[key[1] / most_parts];
    const Integer& right = numbers[key[1] % most_parts];
    switch (static_cast<Operation>(key[0])) {
      case Operation::product:
        return left * right;
      case Operation::remainder:
        return right.is_zero() ? left : left % right;
      case Operation::gcd:
        return gcd(left, right);
      case Operation::bitwise_and:
        return left & right;
      default:
        return left;
    }
  }

  [[nodiscard]] std::string label(WordView key, const Names& /*names*/) const override {
    const auto name = [&](std::size_t part) {
      return parts_ == 1 ? "the number" : "part " + std::to_string(part + 1);
    };
    std::string left = name(key[1] / most_parts);
    const std::string right = name(key[1] % most_parts);
    switch (static_cast<Operation>(key[0])) {
      case Operation::product:
        return left + " * " + right;
      case Operation::remainder:
        return '(' + left + " mod " + right + ')';
      case Operation::gcd:
        return "gcd(" + left + ", " + right + ')';
      case Operation::bitwise_and:
        return '(' + left + " and " + right + ')';
      default:
        return left;
    }
  }

  [[nodiscard]] std::string sentence(const Condition& /*condition*/, const std::string& formula,
                                     const Names& names) const override {
    return formula + ", with the digits " + list_symbols(digits_, names.alphabet, "and") +
           (lowest_first_ ? ", lowest place first" : "");
  }

 private:
  [[nodiscard]] Integer number(WordView numeral) const {
    Integer value = 0;
    std::uint64_t chunk = 0;
    std::uint64_t scale = 1;
    for (std::size_t i = 0; i < numeral.size(); ++i) {
      const Symbol symbol = numeral[lowest_first_ ? numeral.size() - 1 - i : i];
      const auto digit = std::ranges::find(digits_, symbol / static_cast<Symbol>(parts_));
      if (digit != digits_.end()) {
        chunk = chunk * digits_.size() + static_cast<std::uint64_t>(digit - digits_.begin());
        scale *= digits_.size();
      }
      if (scale >> 56U != 0) {
        value = value * std::exchange(scale, 1) + std::exchange(chunk, 0);
      }
    }
    return value * scale + chunk;
  }

  Word digits_;
  bool lowest_first_;
  std::size_t parts_;
};

}  // namespace langspan::constraints
