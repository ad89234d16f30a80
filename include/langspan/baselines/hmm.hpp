#pragma once

// The paper's first baseline: a fully connected hidden Markov model, trained by Baum-Welch.

#include <limits>
#include <optional>
#include <vector>

#include <langspan/baselines/detail/em.hpp>
#include <langspan/baselines/detail/wide.hpp>

namespace langspan {

inline constexpr Limit hmm_state_limit{
    .what = "HMM states", .most = 1000, .advice = "use fewer states"};

namespace detail {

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

}  // namespace detail

/// With n states, rows 0 to n of `distributions()` are the transitions: row n is the start and
/// column n the end. The next n rows are the states' emissions.
class Hmm final : public StochasticLanguage {
 public:
  Hmm(Alphabet names, Distributions table, double least_score)
      : StochasticLanguage(std::move(names), std::move(table), least_score) {
    require_shape(shape(states(), alphabet().size()));
  }

  [[nodiscard]] std::size_t states() const { return distributions().size() / 2; }

  [[nodiscard]] double log_probability(WordView word) const override {
    return expect(distributions(), word, 1, nullptr);
  }

  void print(std::ostream& out) const override {
    const std::size_t n = states();
    const auto name = [&](std::size_t state, const char* outside) {
      return state == n ? std::string(outside) : 'q' + std::to_string(state);
    };
    const auto list = [&](std::size_t row, const char* lead, const auto& label) {
      for (std::size_t i = 0; i < distributions()[row].size(); ++i) {
        if (const double p = distributions()[row][i]; p >= least_shown) {
          out << std::exchange(lead, ", ") << label(i) << ' ' << figure(p);
        }
      }
    };
    print_heading(out, "hidden Markov model with " + count_of(n, "state"));
    for (std::size_t line = 0; line <= n; ++line) {
      const std::size_t state = (line + n) % (n + 1);
      out << name(state, "start");
      if (state < n) {
        list(n + 1 + state, " emits ",
             [&](std::size_t i) { return quote(alphabet().name(static_cast<Symbol>(i))); });
      }
      list(state, " -> ", [&](std::size_t i) { return name(i, "end"); });
      out << '\n';
    }
  }

  static std::vector<std::size_t> shape(std::size_t states, std::size_t symbols) {
    hmm_state_limit.require(states);
    std::vector<std::size_t> widths(states + 1, states + 1);
    widths.resize(2 * states + 1, symbols);
    return widths;
  }

  static double expect(const Distributions& table, WordView word, double weight,
                       Distributions* counts) {
    std::optional<double> found;
    with_vectors([&](auto bytes) {
      found = detail::ForwardBackward<double, bytes>(table, word, counts).run(weight);
    });
    return found ? *found
                 : detail::ForwardBackward<detail::Wide, 16>(table, word, counts)
                       .run(weight)
                       .value_or(0);
  }
};

template <Examples Strings = std::initializer_list<std::string_view>>
Hmm learn_hmm(Strings&& examples, const BaselineOptions& options = {}) {
  const detail::WeightedWords data(as_source(examples));
  return detail::EmTrainer<Hmm>(data, options).train();
}

}  // namespace langspan
