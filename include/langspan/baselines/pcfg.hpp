#pragma once

// The paper's second baseline: a probabilistic grammar in Chomsky normal form, trained by the
// inside-outside algorithm.

#include <optional>
#include <vector>

#include <langspan/baselines/detail/em.hpp>
#include <langspan/baselines/detail/wide.hpp>

namespace langspan {

inline constexpr Limit pcfg_nonterminal_limit{
    .what = "PCFG nonterminals", .most = 128, .advice = "use fewer states"};
inline constexpr Limit pcfg_length_limit{.what = "symbols in a string for a PCFG",
                                         .most = 1000,
                                         .advice = "its time is cubic in the length: use an HMM"};
inline constexpr Limit pcfg_split_limit{
    .what = "ways to split a substring of the PCFG's examples",
    .most = 200'000'000,
    .advice = "its time is cubic in the length: use fewer or shorter examples, or an HMM"};

namespace detail {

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

}  // namespace detail

/// With n nonterminals, row A of `distributions()` holds A -> B C at B * n + C, then A -> symbol.
/// Nonterminal 0 is the start. The last row chooses between it and the empty string.
class Pcfg final : public StochasticLanguage {
 public:
  Pcfg(Alphabet names, Distributions table, double least_score)
      : StochasticLanguage(std::move(names), std::move(table), least_score) {
    require_shape(shape(nonterminals(), alphabet().size()));
  }

  [[nodiscard]] std::size_t nonterminals() const {
    return std::max<std::size_t>(distributions().size(), 2) - 1;
  }

  [[nodiscard]] double log_probability(WordView word) const override {
    return expect(distributions(), word, 1, nullptr);
  }

  void print(std::ostream& out) const override {
    const std::size_t n = nonterminals();
    const auto name = [](std::size_t a) { return 'N' + std::to_string(a); };
    const auto rule = [&](const std::string& head, const std::string& body, double p) {
      if (p >= least_shown) {
        out << head << " -> " << body << "  [" << figure(p) << "]\n";
      }
    };
    print_heading(out, "probabilistic context-free grammar with " + count_of(n, "nonterminal"));
    rule("S", name(0), distributions()[n][0]);
    rule("S", "\"\"", distributions()[n][1]);
    for (std::size_t a = 0; a < n; ++a) {
      for (std::size_t bc = 0; bc < n * n; ++bc) {
        rule(name(a), name(bc / n) + ' ' + name(bc % n), distributions()[a][bc]);
      }
      for (Symbol symbol = 0; symbol < alphabet().size(); ++symbol) {
        rule(name(a), quote(alphabet().name(symbol)), distributions()[a][n * n + symbol]);
      }
    }
  }

  static std::vector<std::size_t> shape(std::size_t nonterminals, std::size_t symbols) {
    pcfg_nonterminal_limit.require(nonterminals);
    std::vector<std::size_t> widths(nonterminals, nonterminals * nonterminals + symbols);
    widths.push_back(2);
    return widths;
  }

  static double expect(const Distributions& table, WordView word, double weight,
                       Distributions* counts) {
    pcfg_length_limit.require(word.size());
    const std::size_t start = word.empty() ? 1 : 0;
    if (counts != nullptr) {
      counts->back()[start] += weight;
    }
    const double chosen = std::log(table.back()[start]);
    if (word.empty()) {
      return chosen;
    }
    // No weight exceeds 1, so whatever underflowed is negligible beside a total this large.
    std::optional<double> found;
    with_vectors([&](auto bytes) {
      detail::InsideOutside<double, bytes> chart(table, word);
      if (const double total = chart.inside(); total > 1e-250) {
        if (counts != nullptr) {
          chart.outside(weight / total, *counts);
        }
        found = std::log(total);
      }
    });
    if (found) {
      return chosen + *found;
    }
    detail::InsideOutside<detail::Wide, 16> chart(table, word);
    const detail::Wide total = chart.inside();
    if (counts != nullptr && !is_zero(total)) {
      chart.outside(weight / total, *counts);
    }
    return chosen + logarithm(total);
  }
};

template <Examples Strings = std::initializer_list<std::string_view>>
Pcfg learn_pcfg(Strings&& examples, const BaselineOptions& options = {}) {
  const detail::WeightedWords data(as_source(examples));
  std::uint64_t splits = 0;
  for (std::size_t i = 0; i < data.words.size(); ++i) {
    const std::uint64_t length = data.words[i].size();
    pcfg_length_limit.require(length);
    splits += (length * length * length - length) / 6;
  }
  pcfg_split_limit.require(splits);
  return detail::EmTrainer<Pcfg>(data, options).train();
}

}  // namespace langspan
