#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <vector>

#include <langspan/baselines/detail/wide.hpp>
#include <langspan/baselines/stochastic.hpp>

namespace langspan::detail {

/// The forward-backward algorithm, with the forward weights rescaled to sum to 1 at each symbol.
template <Weight Number, std::size_t Bytes>
class ForwardBackward {
 public:
  ForwardBackward(const Distributions& table, WordView word, Distributions* counts)
      : table_(&table), word_(word), counts_(counts), n_(table.size() / 2) {}

  /// Empty if one state became so much less likely than another that `Number` may lose it.
  [[gnu::always_inline]] std::optional<double> run(double weight) {
    const std::size_t width = n_ + 1;
    alphas_.resize(width * (counts_ == nullptr ? 2 : word_.size() + 2));
    alpha(0)[n_] = 1;
    Wide probability = 1;
    for (std::size_t t = 0; t <= word_.size(); ++t) {
      Number* next = alpha(t + 1);
      std::fill_n(next, width, 0.0);
      for (std::size_t from = 0; from < width; ++from) {
        add_multiple<Bytes>(next, alpha(t)[from], (*table_)[from].data(), width);
      }
      Number scale = 0;
      for (std::size_t state = 0; state < width; ++state) {
        scale += next[state] = next[state] * emission(state, t);
      }
      if (is_zero(scale)) {
        return -std::numeric_limits<double>::infinity();
      }
      if (!rescale(next, scale)) {
        return std::nullopt;
      }
      probability = probability * scale;
    }
    if (counts_ != nullptr) {
      count(weight);
    }
    return logarithm(probability);
  }

 private:
  /// The weights of the states after t symbols.
  Number* alpha(std::size_t t) { return &alphas_[(n_ + 1) * (counts_ == nullptr ? t % 2 : t)]; }

  /// The end state emits the end of the string, and nothing else does.
  [[nodiscard]] double emission(std::size_t state, std::size_t t) const {
    if (state == n_ || t == word_.size()) {
      return state == n_ && t == word_.size() ? 1 : 0;
    }
    return (*table_)[n_ + 1 + state][word_[t]];
  }

  bool rescale(Number* weights, Number scale) {
    const Number inverse = Number(1) / scale;
    bool safe = true;
    for (std::size_t state = 0; state <= n_; ++state) {
      weights[state] = weights[state] * inverse;
      if constexpr (std::same_as<Number, double>) {
        safe = safe && (weights[state] == 0 || weights[state] > 1e-200);
      }
    }
    if (counts_ != nullptr) {
      inverse_scales_.push_back(inverse);
    }
    return safe;
  }

  [[gnu::always_inline]] void count(double weight) {
    const std::size_t width = n_ + 1;
    std::vector<Number> beta(width, weight);
    std::vector<Number> onward(width);
    std::vector<Number> moves(width * width);
    for (std::size_t t = word_.size() + 1; t-- > 0;) {
      for (std::size_t state = 0; state < width; ++state) {
        if (state < n_ && t < word_.size()) {
          (*counts_)[width + state][word_[t]] += narrow(alpha(t + 1)[state] * beta[state]);
        }
        onward[state] = beta[state] * emission(state, t) * inverse_scales_[t];
      }
      for (std::size_t from = 0; from < width; ++from) {
        add_multiple<Bytes>(&moves[from * width], alpha(t)[from], onward.data(), width);
        // The backward weight of a state that cannot be reached is unbounded, and not needed.
        beta[from] = is_zero(alpha(t)[from])
                         ? 0
                         : inner_product<Bytes>(onward.data(), (*table_)[from].data(), width);
      }
    }
    for (std::size_t from = 0; from < width; ++from) {
      for (std::size_t to = 0; to < width; ++to) {
        (*counts_)[from][to] += narrow(moves[from * width + to] * (*table_)[from][to]);
      }
    }
  }

  const Distributions* table_;
  WordView word_;
  Distributions* counts_;
  std::size_t n_;
  std::vector<Number> alphas_;
  std::vector<Number> inverse_scales_;
};

}  // namespace langspan::detail
