#pragma once

#include <algorithm>
#include <vector>

#include <langspan/baselines/detail/wide.hpp>
#include <langspan/baselines/stochastic.hpp>

namespace langspan::detail {

template <Weight Number, std::size_t Bytes>
class InsideOutside {
 public:
  InsideOutside(const Distributions& table, WordView word)
      : rules_(table.data()),
        word_(word),
        n_(table.size() - 1),
        inside_(n_ * word.size() * (word.size() + 1) / 2),
        pairs_(n_ * n_) {}

  /// The probability that nonterminal 0 derives the word.
  [[gnu::always_inline]] Number inside() {
    for (std::size_t j = 1; j <= word_.size(); ++j) {
      for (std::size_t a = 0; a < n_; ++a) {
        inside_[cell(j - 1, j) + a] = rules_[a][n_ * n_ + word_[j - 1]];
      }
      for (std::size_t i = j - 1; i-- > 0;) {
        sum_splits(i, j);
        for (std::size_t a = 0; a < n_; ++a) {
          inside_[cell(i, j) + a] = inner_product<Bytes>(pairs_.data(), rules_[a].data(), n_ * n_);
        }
      }
    }
    return inside_[cell(0, word_.size())];
  }

  /// Adds each rule's expected uses, with `scale` as the outside weight of the whole word.
  [[gnu::always_inline]] void outside(Number scale, Distributions& counts) {
    const std::size_t square = n_ * n_;
    std::vector<Number> outer(inside_.size());
    std::vector<Number> uses(n_ * square);
    std::vector<Number> children(square);
    outer[cell(0, word_.size())] = scale;
    for (std::size_t j = word_.size(); j > 0; --j) {
      for (std::size_t i = 0; i + 1 < j; ++i) {
        sum_splits(i, j);
        std::ranges::fill(children, 0.0);
        for (std::size_t a = 0; a < n_; ++a) {
          const Number above = is_zero(inside_[cell(i, j) + a]) ? 0 : outer[cell(i, j) + a];
          add_multiple<Bytes>(children.data(), above, rules_[a].data(), square);
          add_multiple<Bytes>(&uses[a * square], above, pairs_.data(), square);
        }
        pass_down(i, j, children, outer);
      }
      for (std::size_t a = 0; a < n_; ++a) {
        const std::size_t at = cell(j - 1, j) + a;
        counts[a][square + word_[j - 1]] += narrow(outer[at] * inside_[at]);
      }
    }
    for (std::size_t a = 0; a < n_; ++a) {
      for (std::size_t bc = 0; bc < square; ++bc) {
        counts[a][bc] += narrow(uses[a * square + bc] * rules_[a][bc]);
      }
    }
  }

 private:
  /// Where the nonterminals' weights for symbols i to j - 1 start.
  [[nodiscard]] std::size_t cell(std::size_t i, std::size_t j) const {
    return n_ * (j * (j - 1) / 2 + i);
  }

  /// Sets `pairs_[B * n + C]` to the probability that B C derives the span.
  [[gnu::always_inline]] void sum_splits(std::size_t i, std::size_t j) {
    std::ranges::fill(pairs_, 0.0);
    for (std::size_t k = i + 1; k < j; ++k) {
      const Number* left = &inside_[cell(i, k)];
      const Number* right = &inside_[cell(k, j)];
      for (std::size_t b = 0; b < n_; ++b) {
        add_multiple<Bytes>(&pairs_[b * n_], left[b], right, n_);
      }
    }
  }

  [[gnu::always_inline]] void pass_down(std::size_t i, std::size_t j,
                                        const std::vector<Number>& children,
                                        std::vector<Number>& outer) {
    for (std::size_t k = i + 1; k < j; ++k) {
      const std::size_t left = cell(i, k);
      const std::size_t right = cell(k, j);
      for (std::size_t b = 0; b < n_; ++b) {
        if (!is_zero(inside_[left + b])) {
          outer[left + b] += inner_product<Bytes>(&children[b * n_], &inside_[right], n_);
          add_multiple<Bytes>(&outer[right], inside_[left + b], &children[b * n_], n_);
        }
      }
    }
  }

  const std::vector<double>* rules_;
  WordView word_;
  std::size_t n_;
  std::vector<Number> inside_;
  std::vector<Number> pairs_;
};

}  // namespace langspan::detail
