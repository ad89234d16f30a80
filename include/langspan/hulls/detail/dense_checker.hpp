#pragma once

#include <array>
#include <tuple>
#include <vector>

#include <langspan/core/detail/transpose.hpp>
#include <langspan/hulls/detail/feature_index.hpp>
#include <langspan/hulls/detail/small_equations.hpp>
#include <langspan/maps/detail/layout.hpp>

namespace langspan::detail {

/// Tests a plane's equations on dense rows of machine integers, for as many strings at once as a
/// vector has lanes.
class DenseChecker {
 public:
  /// `complete` says that the equations, with the absence of all other features, are the plane.
  DenseChecker(DenseLayout layout, const FeatureIndex& index,
               std::span<const algebra::IntegerVector> equations, bool complete)
      : layout_(std::move(layout)), equations_(placed(index, equations, complete)) {
    const auto mass = [&](std::size_t length) { return layout_.mass(length); };
    longest_narrow_ = equations_.longest_within(0x1p32, mass);
    longest_wide_ = equations_.longest_within(0x1p64, mass);
  }

  [[nodiscard]] std::size_t places() const { return layout_.stride(); }

  /// 1, 0 or `undecided`.
  [[nodiscard]] std::uint8_t decide(WordView word) const {
    if (word.size() < longest_narrow_) {
      return decide_alone<std::uint32_t>(word);
    }
    return word.size() < longest_wide_ ? decide_alone<std::uint64_t>(word) : undecided;
  }

  /// Decides those that it can of the words that are `undecided`.
  void decide_each(const Corpus& words, std::span<std::uint8_t> verdicts) const {
    if (decide_lengths<std::uint32_t>(words, 0, longest_narrow_, verdicts) < words.size()) {
      std::ignore = decide_lengths<std::uint64_t>(words, longest_narrow_, longest_wide_, verdicts);
    }
  }

 private:
  static constexpr std::size_t batch = 16;

  [[nodiscard]] SmallEquations placed(const FeatureIndex& index,
                                      std::span<const algebra::IntegerVector> equations,
                                      bool complete) const {
    std::vector<bool> unused = layout_.feature_places();
    std::vector<std::uint32_t> places;
    for (std::size_t column = 0; column < index.size(); ++column) {
      const bool constant = FeatureIndex::is_constant(index[column]);
      places.push_back(static_cast<std::uint32_t>(constant ? layout_.denominator_place()
                                                           : layout_.place(index[column])));
      unused[places.back()] = false;
    }
    std::vector<std::uint32_t> absent;
    for (std::uint32_t place = 0; place < unused.size(); ++place) {
      if (unused[place]) {
        absent.push_back(place);
      }
    }
    return {equations, places, std::move(absent), complete};
  }

  template <std::unsigned_integral T>
  [[nodiscard]] std::uint8_t decide_alone(WordView word) const {
    thread_local Aligned<T> row;
    row.assign(layout_.stride(), 0);
    layout_.count<T>({&word, 1}, row.data());
    T broken = 0;
    equations_.evaluate<T, sizeof(T)>(row.data(), &broken);
    return equations_.verdict(broken);
  }

  /// Evaluates a batch of rows, and leaves them zero for the next.
  template <std::unsigned_integral T>
  void evaluate_batch(T* rows, T* transposed, T* broken) const {
    const std::size_t stride = layout_.stride();
    with_vectors([=, this](auto bytes) __attribute__((always_inline)) {
      constexpr std::size_t lanes = bytes / sizeof(T);
      for (std::size_t first = 0; first < batch; first += lanes) {
        for (std::size_t place = 0; place < stride; place += lanes) {
          T* tile = rows + first * stride + place;
          transpose_tile<T, bytes>(tile, stride, transposed + place * lanes);
#pragma GCC unroll 16
          for (std::size_t i = 0; i < lanes; ++i) {
            *reinterpret_cast<Vector<T, bytes>*>(tile + i * stride) = Vector<T, bytes>{};
          }
        }
        equations_.evaluate<T, bytes>(transposed, broken + first);
      }
    });
  }

  /// Decides the words whose length is in [least, end), and returns how many those were.
  template <std::unsigned_integral T>
  [[nodiscard]] std::size_t decide_lengths(const Corpus& words, std::size_t least, std::size_t end,
                                           std::span<std::uint8_t> verdicts) const {
    Aligned<T> rows;
    Aligned<T> transposed;
    std::array<WordView, batch> gathered;
    std::array<std::size_t, batch> places{};
    std::array<T, batch> broken{};
    std::size_t decided = 0;
    for (std::size_t next = 0, size = words.size(); next < size;) {
      std::size_t count = 0;
      for (; count < batch && next < size; ++next) {
        const WordView word = words[next];
        gathered[count] = word;
        places[count] = next;
        count += word.size() - least < end - least && verdicts[next] == undecided ? 1 : 0;
      }
      if (count > 0) {
        rows.resize(batch * layout_.stride());
        transposed.resize(rows.size());
        layout_.count<T>({gathered.data(), count}, rows.data());
        evaluate_batch(rows.data(), transposed.data(), broken.data());
      }
      for (std::size_t i = 0; i < count; ++i) {
        verdicts[places[i]] = equations_.verdict(broken[i]);
      }
      decided += count;
    }
    return decided;
  }

  DenseLayout layout_;
  SmallEquations equations_;
  std::size_t longest_narrow_ = 0;  // these two are one past the longest
  std::size_t longest_wide_ = 0;
};

}  // namespace langspan::detail
