#pragma once

#include <optional>
#include <string>

#include <langspan/baselines/detail/em.hpp>
#include <langspan/baselines/detail/inside_outside.hpp>
#include <langspan/baselines/pcfg.hpp>
#include <langspan/core/config.hpp>

namespace langspan {

LANGSPAN_INLINE const Cfg& Pcfg::grammar() const {
  return grammar_->get([&] {
    const auto n = static_cast<Nonterminal>(nonterminals());
    Rules rules{.alphabet = alphabet(), .start = n, .weighted = true};
    const auto add = [&](const Rule& rule) {
      if (rule.probability > 0) {
        rules.rules.push_back(rule);
      }
    };
    add(Rule{.head = n, .probability = distributions()[n][0]}.add_child(0));
    add(Rule{.head = n, .probability = distributions()[n][1]});
    for (Nonterminal head = 0; head < n; ++head) {
      rules.add_nonterminal(1, 'N' + std::to_string(head));
      const std::vector<double>& row = distributions()[head];
      const Nonterminal pairs = n * n;
      for (Nonterminal pair = 0; pair < pairs; ++pair) {
        add(Rule{.head = head, .probability = row[pair]}.add_child(pair / n).add_child(pair % n));
      }
      for (Symbol symbol = 0; symbol < alphabet().size(); ++symbol) {
        add(Rule{.head = head, .probability = row[pairs + symbol]}.add_terminal(symbol));
      }
    }
    rules.add_nonterminal(1, "S");
    return std::make_unique<const Cfg>(std::move(rules));
  });
}

LANGSPAN_INLINE void Pcfg::print(std::ostream& out) const {
  out << "# "
      << heading("probabilistic context-free grammar with " +
                 count_of(nonterminals(), "nonterminal"))
      << '\n'
      << grammar();
}

LANGSPAN_INLINE double Pcfg::expect(const Distributions& table, WordView word, double weight,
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

LANGSPAN_INLINE Pcfg detail::train_pcfg(const Source& examples, const BaselineOptions& options) {
  const WeightedWords data(examples);
  std::uint64_t splits = 0;
  for (std::size_t i = 0; i < data.words.size(); ++i) {
    const std::uint64_t length = data.words[i].size();
    pcfg_length_limit.require(length);
    splits += (length * length * length - length) / 6;
  }
  pcfg_split_limit.require(splits);
  return EmTrainer<Pcfg>(data, options).train();
}

LANGSPAN_INLINE Pcfg::Pcfg(Alphabet names, Distributions table, double least_score)
    : StochasticLanguage(std::move(names), std::move(table), least_score) {
  require_shape(shape(nonterminals(), alphabet().size()));
}

LANGSPAN_INLINE double Pcfg::log_probability(WordView word) const {
  return expect(distributions(), word, 1, nullptr);
}

LANGSPAN_INLINE std::optional<Rejection> Pcfg::dead_end(const Text& prefix) const {
  return grammar().dead_end(prefix);
}

LANGSPAN_INLINE std::vector<std::size_t> Pcfg::shape(std::size_t nonterminals,
                                                     std::size_t symbols) {
  pcfg_nonterminal_limit.require(nonterminals);
  std::vector<std::size_t> widths(nonterminals, nonterminals * nonterminals + symbols);
  widths.push_back(2);
  return widths;
}

LANGSPAN_INLINE const Mcfg* grammar_in(const Model& model) {
  const auto* baseline = model.as<Pcfg>();
  return baseline != nullptr ? &baseline->grammar() : model.as<Mcfg>();
}

}  // namespace langspan
