#pragma once

// Symmetries of the whole string: it repeats one block, or reads the same from both ends.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <langspan/selection/detail/family.hpp>

namespace langspan::choice {

class ShapeRule final : public Rule {
 public:
  static constexpr std::string_view kind = "shape";
  enum class Shape : std::uint8_t { repetition, palindrome };

  explicit ShapeRule(Shape shape) : shape_(shape) {}

  [[nodiscard]] Record record() const override {
    return Record{.kind = std::string(kind)}.number(shape_);
  }

  static RulePtr read(RecordReader& in) {
    return std::make_shared<ShapeRule>(static_cast<Shape>(in.below(2)));
  }

  [[nodiscard]] bool holds(WordView word) const override {
    if (shape_ == Shape::palindrome) {
      return std::equal(word.begin(), word.end(), word.rbegin());
    }
    // If a block comes k times, a longer one comes p times for each prime p that divides k.
    std::size_t rest = word.size();
    for (std::size_t p = 2; rest > 1; p = p * p > rest ? rest : p + 1) {
      if (rest % p == 0 && std::ranges::equal(word.subspan(word.size() / p),
                                              word.first(word.size() - word.size() / p))) {
        return true;
      }
      while (rest % p == 0) {
        rest /= p;
      }
    }
    return word.empty();
  }

  [[nodiscard]] Breach breach(WordView word, const Names& /*names*/) const override {
    if (shape_ != Shape::palindrome) {
      return {};
    }
    const auto at = std::mismatch(word.begin(), word.end(), word.rbegin()).first;
    return {.detail = "broken", .position = static_cast<std::size_t>(at - word.begin())};
  }

  [[nodiscard]] std::string sentence(const Names& /*names*/) const override {
    return shape_ == Shape::palindrome ? "the string reads the same from both ends"
                                       : "the string is one block, two or more times";
  }

 private:
  Shape shape_;
};

inline Ladder propose_shapes(const Evidence& evidence) {
  constexpr std::size_t fewest_tests = 4;
  std::size_t tests = 0;
  for (std::size_t i = 0; i < evidence.size(); ++i) {
    tests += evidence.counts(i).size() > 1 && evidence.words[i].size() > 3 ? 1 : 0;
  }
  Rules rules;
  for (const auto shape : {ShapeRule::Shape::repetition, ShapeRule::Shape::palindrome}) {
    if (tests >= fewest_tests && evidence.all_obey(ShapeRule(shape))) {
      rules.push_back(std::make_shared<ShapeRule>(shape));
    }
  }
  return firm_offer(std::move(rules));
}

inline Family shape_family() {
  return {.name = "repetitions and palindromes",
          .views = {View::Kind::whole},
          .most_symbols = SIZE_MAX,
          .propose = propose_shapes};
}

}  // namespace langspan::choice
