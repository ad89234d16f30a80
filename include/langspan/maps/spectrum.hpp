#pragma once

#include <langspan/maps/feature_map.hpp>

namespace langspan {

/// Whether a string is read as `^string$`, so that features see its two ends.
enum class Boundaries : std::uint8_t { unmarked, marked };

/// The word itself or, if marked, a copy in `storage` between the two marks.
WordView with_boundaries(WordView word, Boundaries boundaries, Word& storage);

/// How often each word of length k occurs, without gaps.
class Spectrum {
 public:
  explicit Spectrum(std::size_t k, Boundaries boundaries = Boundaries::unmarked)
      : k_(valid_feature_length(k)), boundaries_(boundaries) {}

  void features(WordView word, FeatureVector& out) const;

  [[nodiscard]] std::size_t k() const { return k_; }
  [[nodiscard]] Boundaries boundaries() const { return boundaries_; }
  static MapTraits traits() { return {.monotone = true}; }
  [[nodiscard]] std::string kernel_name() const;
  [[nodiscard]] std::vector<std::size_t> word_lengths() const;
  static std::string label(std::span<const std::string> names, std::uint32_t /*tag*/);
  [[nodiscard]] DenseCounters dense_counters(std::size_t alphabet_size) const;

 private:
  std::size_t k_;
  Boundaries boundaries_;
};

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/maps/detail/spectrum_impl.hpp>
#endif
