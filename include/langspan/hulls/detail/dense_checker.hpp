#pragma once

#include <array>
#include <boost/align/aligned_allocator.hpp>
#include <tuple>
#include <vector>

#include <langspan/core/detail/transpose.hpp>
#include <langspan/hulls/detail/feature_index.hpp>
#include <langspan/maps/detail/layout.hpp>

namespace langspan::detail {

/// Tests a plane's equations in machine integers, for as many strings at once as a vector has
/// lanes. Sums wrap around, so a string is admitted only if its length proves that a sum which
/// wraps to zero is zero.
class DenseChecker {
 public:
  static constexpr std::uint8_t undecided = 2;

  /// `complete` says that the equations, with the absence of all other features, are the plane.
  DenseChecker(DenseLayout layout, const FeatureIndex& index,
               std::span<const algebra::IntegerVector> equations, bool complete)
      : layout_(std::move(layout)), on_pass_(complete ? 1 : undecided) {
    std::vector<bool> absent = layout_.feature_places();
    std::vector<std::uint32_t> places;
    for (std::size_t column = 0; column < index.size(); ++column) {
      const bool constant = FeatureIndex::is_constant(index[column]);
      places.push_back(static_cast<std::uint32_t>(constant ? layout_.denominator_place()
                                                           : layout_.place(index[column])));
      absent[places.back()] = false;
    }
    for (std::uint32_t place = 0; place < absent.size(); ++place) {
      if (absent[place]) {
        absent_.push_back(place);
      }
    }
    for (const algebra::IntegerVector& equation : equations) {
      add_equation(equation, places);
    }
    longest_narrow_ = longest_within(0x1p32);
    longest_wide_ = longest_within(0x1p64);
  }

  /// 1, 0 or `undecided`.
  [[nodiscard]] std::uint8_t decide(WordView word) const {
    if (word.size() < longest_narrow_) {
      return decide_alone<std::uint32_t>(word);
    }
    return word.size() < longest_wide_ ? decide_alone<std::uint64_t>(word) : undecided;
  }

  void decide_each(const Corpus& words, std::span<std::uint8_t> verdicts) const {
    std::ranges::fill(verdicts, undecided);
    if (decide_lengths<std::uint32_t>(words, 0, longest_narrow_, verdicts) < words.size()) {
      std::ignore = decide_lengths<std::uint64_t>(words, longest_narrow_, longest_wide_, verdicts);
    }
  }

 private:
  static constexpr std::size_t batch = 16;

  struct DenseTerm {
    std::uint32_t place;
    std::int32_t coefficient;
  };

  template <std::unsigned_integral T>
  using Aligned = std::vector<T, boost::alignment::aligned_allocator<T, 64>>;

  void add_equation(const algebra::IntegerVector& equation, std::span<const std::uint32_t> places) {
    if (std::ranges::any_of(equation, [](const auto& t) { return bit_length(t.value) > 28; })) {
      on_pass_ = undecided;
      return;
    }
    for (const auto& [column, value] : equation) {
      terms_.push_back({places[column], value.convert_to<std::int32_t>()});
      largest_coefficient_ = std::max(largest_coefficient_, std::abs(terms_.back().coefficient));
    }
    equation_ends_.push_back(static_cast<std::uint32_t>(terms_.size()));
  }

  /// The first length at which a sum might reach half the range; the rest is slack for rounding.
  [[nodiscard]] std::size_t longest_within(double range) const {
    std::size_t length = 0;
    for (std::size_t step = std::size_t{1} << 30U; step > 0; step /= 2) {
      length += layout_.mass(length + step - 1) * largest_coefficient_ < range / 2 ? step : 0;
    }
    return length;
  }

  /// Leaves a non-zero in each lane whose string breaks an equation. `values` holds one vector for
  /// each place.
  template <std::unsigned_integral T, std::size_t Bytes>
  [[gnu::always_inline]] void evaluate(const T* values, T* broken_lanes) const {
    using Lanes = Vector<T, Bytes>;
    const auto* at = reinterpret_cast<const Lanes*>(values);
    Lanes broken{};
    for (const std::uint32_t place : absent_) {
      broken |= at[place];
    }
    const DenseTerm* term = terms_.data();
    for (const std::uint32_t end : equation_ends_) {
      Lanes sum{};
      for (; term != terms_.data() + end; ++term) {
        sum += at[term->place] * static_cast<T>(term->coefficient);
      }
      broken |= sum;
    }
    *reinterpret_cast<Lanes*>(broken_lanes) = broken;
  }

  template <std::unsigned_integral T>
  [[nodiscard]] std::uint8_t decide_alone(WordView word) const {
    thread_local Aligned<T> row;
    row.assign(layout_.stride(), 0);
    layout_.count<T>({&word, 1}, row.data());
    T broken = 0;
    evaluate<T, sizeof(T)>(row.data(), &broken);
    return broken == 0 ? on_pass_ : 0;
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
        this->evaluate<T, bytes>(transposed, broken + first);
      }
    });
  }

  /// Decides the words whose length is in [least, end), and returns how many those were.
  template <std::unsigned_integral T>
  [[nodiscard]] std::size_t decide_lengths(const Corpus& words, std::size_t least, std::size_t end,
                                           std::span<std::uint8_t> verdicts) const {
    Aligned<T> rows(batch * layout_.stride());
    Aligned<T> transposed(rows.size());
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
        count += word.size() - least < end - least ? 1 : 0;
      }
      if (count > 0) {
        layout_.count<T>({gathered.data(), count}, rows.data());
        evaluate_batch(rows.data(), transposed.data(), broken.data());
      }
      for (std::size_t i = 0; i < count; ++i) {
        verdicts[places[i]] = broken[i] == 0 ? on_pass_ : 0;
      }
      decided += count;
    }
    return decided;
  }

  DenseLayout layout_;
  std::uint8_t on_pass_;
  std::vector<std::uint32_t> absent_;
  std::vector<DenseTerm> terms_;
  std::vector<std::uint32_t> equation_ends_;
  std::int32_t largest_coefficient_ = 1;
  std::size_t longest_narrow_ = 0;  // these two are one past the longest
  std::size_t longest_wide_ = 0;
};

}  // namespace langspan::detail
