#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <vector>

#include <langspan/maps/feature_map.hpp>

namespace langspan {

/// A whole map's vector as one row of machine integers: its counters' blocks side by side.
class DenseLayout {
 public:
  /// A row's length is a multiple of this, so that whole vectors cover it.
  static constexpr std::size_t row_multiple = 16;

  /// Empty if some part has no dense form, or a row would have more than `most_places`.
  static std::optional<DenseLayout> of(const AnyFeatureMap& map, std::size_t alphabet_size,
                                       std::size_t most_places) {
    DenseLayout layout;
    DenseCounters all;
    for (const auto& part : map.parts()) {
      const DenseCounters counters = part->dense_counters(alphabet_size);
      if (counters.empty()) {
        return std::nullopt;
      }
      layout.first_of_part_.push_back(all.size());
      all.insert(all.end(), counters.begin(), counters.end());
    }
    layout.blocks_.resize(all.size());
    std::vector<std::size_t> largest_first(all.size());
    std::iota(largest_first.begin(), largest_first.end(), 0);
    std::ranges::sort(largest_first, std::greater{}, [&](std::size_t i) { return all[i]->size(); });
    for (const std::size_t i : largest_first) {
      if (all[i]->base() != all[0]->base() ||
          all[i]->size() + static_cast<double>(layout.used_) > static_cast<double>(most_places)) {
        return std::nullopt;
      }
      layout.blocks_[i] = layout.allot(all[i]);
    }
    return layout;
  }

  [[nodiscard]] std::size_t stride() const {
    return (used_ + row_multiple) / row_multiple * row_multiple;
  }

  [[nodiscard]] std::size_t place(const Feature& feature) const {
    const Block& block = blocks_[first_of_part_[feature.part()] + feature.tag()];
    return block.offset + block.counter->place(feature.symbols());
  }

  /// Holds the common denominator of the features.
  [[nodiscard]] std::size_t denominator_place() const { return used_; }

  /// The places that hold a feature, or padding that stays zero.
  [[nodiscard]] std::vector<bool> feature_places() const {
    std::vector<bool> holds(stride());
    for (const auto& [counter, offset] : blocks_) {
      const auto size = static_cast<std::size_t>(counter->size());
      for (std::size_t place = counter->first_feature(); place < size; ++place) {
        holds[offset + place] = true;
      }
    }
    return holds;
  }

  /// At least the sum of the magnitudes of the features and the denominator.
  [[nodiscard]] double mass(std::size_t length) const {
    double total = std::pow(static_cast<double>(base()), static_cast<double>(length));
    for (const Block& block : blocks_) {
      total += block.counter->mass(length);
    }
    return total;
  }

  /// Writes one row for each word into `rows`, which are zero beforehand.
  template <std::unsigned_integral T>
  void count(std::span<const WordView> words, T* rows) const {
    const std::size_t step = stride();
    for (const Block& block : counted_) {
      block.counter->count(words, rows + block.offset, step);
    }
    const auto factor = static_cast<T>(base());
    for (std::size_t i = 0; i < words.size(); ++i) {
      T denominator = 1;
      for (std::size_t n = factor == 1 ? 0 : words[i].size(); n > 0; --n) {
        denominator *= factor;
      }
      rows[i * step + used_] = denominator;
    }
  }

 private:
  struct Block {
    std::shared_ptr<const DenseCounter> counter;
    std::size_t offset = 0;
  };

  [[nodiscard]] std::uint64_t base() const { return blocks_[0].counter->base(); }

  Block allot(const std::shared_ptr<const DenseCounter>& counter) {
    for (const Block& larger : counted_) {
      if (larger.counter->covers(*counter)) {
        return {.counter = counter, .offset = larger.offset};
      }
    }
    counted_.push_back({.counter = counter, .offset = used_});
    used_ += static_cast<std::size_t>(counter->size());
    return counted_.back();
  }

  std::vector<std::size_t> first_of_part_;
  std::vector<Block> blocks_;   // one for each tag of each part
  std::vector<Block> counted_;  // those that no other covers
  std::size_t used_ = 0;
};

}  // namespace langspan
