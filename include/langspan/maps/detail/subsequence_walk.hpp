#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <vector>

#include <langspan/core/alphabet.hpp>
#include <langspan/maps/feature_vector.hpp>

namespace langspan::detail {

/// C(length, k) · growth^length: no sum of weights over the index tuples of a string is larger.
inline double subsequence_mass(std::size_t length, std::size_t k, double growth) {
  double mass = growth == 1 ? 1 : std::pow(growth, static_cast<double>(length));
  for (std::size_t i = 1; i <= k && k <= length; ++i) {
    mass *= static_cast<double>(length - k + i) / static_cast<double>(i);
  }
  return mass;
}

template <class T>
concept Ring = std::regular<T> && requires(T a, T b) {
  a += b;
  a *= b;
  T(0);
};

template <class T, class Number>
concept SubsequenceVisitor = std::invocable<T&, WordView, Number&>;

/// Lists a string's subsequences of length k, depth first, in one pass over the string for each
/// shorter one. An index tuple that spans s of the n positions weighs top^s · bottom^(n − s),
/// which is λ^s with the denominator cleared. Reuse the object: it keeps its buffers.
template <Ring Number>
class SubsequenceWalk {
 public:
  /// Calls `visit(subsequence, weight)` once for each whose weight is not zero.
  template <SubsequenceVisitor<Number> Visit>
  void run(WordView word, std::size_t k, const Number& top, const Number& bottom, Visit visit) {
    if (word.size() < k) {
      return;
    }
    top_ = top;
    bottom_ = bottom;
    unit_top_ = top == Number(1);
    unit_bottom_ = bottom == Number(1);
    number_letters(word);
    subsequence_.resize(k);
    endings_.resize(k);
    powers_.assign(1, Number(1));
    endings_[0].resize(word.size());
    Number weight = top;
    for (Number& ending : endings_[0]) {
      ending = weight;
      weight *= bottom;
    }
    descend(0, 0, visit);
  }

 private:
  /// Numbers the string's own distinct symbols, so that no table is as large as the alphabet.
  void number_letters(WordView word) {
    for (const Symbol symbol : symbols_) {
      letter_of_[symbol] = no_symbol;
    }
    symbols_.clear();
    letters_.clear();
    previous_.clear();
    latest_.clear();
    for (const Symbol symbol : word) {
      if (symbol >= letter_of_.size()) {
        letter_of_.resize(symbol + std::size_t{1}, no_symbol);
      }
      if (letter_of_[symbol] == no_symbol) {
        symbols_.push_back(symbol);
        letter_of_[symbol] = static_cast<Symbol>(symbols_.size() - 1);
        latest_.push_back(0);
      }
      letters_.push_back(letter_of_[symbol]);
      previous_.push_back(std::exchange(latest_[letters_.back()], letters_.size()));
    }
    totals_.resize(symbols_.size());
  }

  /// `endings_[depth][i]`, for i from `first`, weighs the tuples that spell the subsequence so far
  /// and then take position i, leaving out the factors for the positions after i.
  template <SubsequenceVisitor<Number> Visit>
  void descend(std::size_t depth, std::size_t first, Visit& visit) {
    const std::size_t missing = subsequence_.size() - depth - 1;
    if (missing == 0) {
      finish(first, visit);
      return;
    }
    const std::size_t length = letters_.size();
    endings_[depth + 1].resize(length);
    for (std::size_t start = first; start + missing < length; ++start) {
      if (previous_[start] > first) {
        continue;  // this letter had its turn at an earlier position
      }
      const Symbol letter = letters_[start];
      subsequence_[depth] = symbols_[letter];
      Number open(0);
      for (std::size_t i = start; i + 1 < length; ++i) {
        if (letters_[i] == letter) {
          open += endings_[depth][i];
        }
        if (!unit_top_) {
          open *= top_;
        }
        endings_[depth + 1][i + 1] = open;
      }
      descend(depth + 1, start + 1, visit);
    }
  }

  /// Sums the endings of each letter. Horner's rule brings in the factors that they leave out.
  template <SubsequenceVisitor<Number> Visit>
  void finish(std::size_t first, Visit& visit) {
    for (std::size_t i = first; i < letters_.size(); ++i) {
      Number& total = totals_[letters_[i]];
      if (previous_[i] <= first) {
        total = endings_.back()[i];
      } else {
        shift(total, i + 1 - previous_[i]);
        total += endings_.back()[i];
      }
      if (latest_[letters_[i]] == i + 1 && total != Number(0)) {
        shift(total, letters_.size() - 1 - i);
        subsequence_.back() = symbols_[letters_[i]];
        visit(WordView(subsequence_), total);
      }
    }
  }

  void shift(Number& value, std::size_t positions) {
    if (unit_bottom_) {
      return;
    }
    while (powers_.size() <= positions) {
      Number next = powers_.back();
      powers_.push_back(next *= bottom_);
    }
    value *= powers_[positions];
  }

  Number top_{};
  Number bottom_{};
  bool unit_top_ = true;
  bool unit_bottom_ = true;
  Word symbols_;                       // by letter
  Word letter_of_;                     // by symbol
  Word letters_;                       // by position
  std::vector<std::size_t> previous_;  // by position: just past the last of the same letter, or 0
  std::vector<std::size_t> latest_;    // by letter: just past its last position
  Word subsequence_;
  std::vector<std::vector<Number>> endings_;
  std::vector<Number> totals_;
  std::vector<Number> powers_;
};

/// Refuses a string with too many distinct subsequences before any are listed. A symbol extends all
/// shorter ones, less those that it extended when it last came.
inline void require_listable(WordView word, std::size_t k) {
  const auto size_of_one = static_cast<double>(k + 2);
  const auto most = static_cast<double>(string_features_limit.most);
  if (k == 1 || subsequence_mass(word.size(), k, 1) * size_of_one <= most) {
    return;
  }
  std::vector<double> distinct(k + 1);
  distinct[0] = 1;
  std::vector<std::vector<double>> extended(std::ranges::max(word) + std::size_t{1});
  for (const Symbol symbol : word) {
    extended[symbol].resize(k);
    for (std::size_t length = k; length > 0; --length) {
      const double shorter = distinct[length - 1];
      distinct[length] += shorter - std::exchange(extended[symbol][length - 1], shorter);
    }
    if (distinct[k] * size_of_one > most) {
      string_features_limit.refuse(
          static_cast<std::uint64_t>(std::min(distinct[k] * size_of_one, 1e19)));
    }
  }
}

inline constexpr Limit gap_weight_limit{
    .what = "bits in an exact gap-weighted value (the string's length times the bits of λ)",
    .most = 100'000,
    .advice = "use shorter strings, or a kernel without weights"};

}  // namespace langspan::detail
