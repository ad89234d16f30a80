#pragma once

#include <langspan/maps/feature_map.hpp>

namespace langspan {

/// One feature: 1 if n divides the length, else 0.
class LengthMod {
 public:
  explicit LengthMod(std::size_t n) : n_(n) {
    if (n == 0) {
      throw InputError("n must be at least 1");
    }
  }

  void features(WordView word, FeatureVector& out) const {
    if (word.size() % n_ == 0) {
      out.add(WordView());
    }
  }

  [[nodiscard]] std::string kernel_name() const { return "length-mod:" + std::to_string(n_); }
  [[nodiscard]] std::string label(std::span<const std::string> /*names*/,
                                  std::uint32_t /*tag*/) const {
    return "[" + std::to_string(n_) + " divides the length]";
  }

 private:
  std::size_t n_;
};

}  // namespace langspan
