#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <langspan/maps/feature_map.hpp>

namespace langspan {

/// The end of the string that has the lowest place.
enum class End : std::uint8_t { left, right };

inline constexpr Limit positional_limit{.what = "bits in the positional values of one string",
                                        .most = 100'000'000,
                                        .advice = "use shorter strings or a smaller base"};

/// For each symbol, the sum of base^i over its places i, counted from one end. With base 2 the
/// vector determines the string, so a plane can say that one part copies, mirrors or adds others.
class Positional {
 public:
  explicit Positional(End end, std::size_t base = 2) : end_(end), base_(base) {
    if (base < 2) {
      throw InputError("the base must be at least 2");
    }
  }

  void features(WordView word, FeatureVector& out) const;

  [[nodiscard]] MapTraits traits() const { return {.monotone = end_ == End::left}; }
  [[nodiscard]] std::string kernel_name() const {
    return "positional:" + std::to_string(base_) + (end_ == End::left ? ":left" : ":right");
  }
  static std::vector<std::size_t> word_lengths() { return {1}; }
  [[nodiscard]] std::string label(std::span<const std::string> names, std::uint32_t /*tag*/) const {
    return (end_ == End::left ? "left" : "right") + std::to_string(base_) + '(' + names[0] + ')';
  }

 private:
  /// By halves, so that a long string needs few products of long numbers.
  [[nodiscard]] Integer value(WordView word, Symbol symbol) const;

  End end_;
  std::size_t base_;
};

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/maps/detail/positional_impl.hpp>
#endif
