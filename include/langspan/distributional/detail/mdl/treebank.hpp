#pragma once

// One derivation of each sentence, drawn by its probability: the E step of stochastic EM.

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <vector>

#include <langspan/distributional/detail/mdl/examples.hpp>
#include <langspan/distributional/detail/mdl/span_chart.hpp>
#include <langspan/grammar/detail/sort_by.hpp>

namespace langspan::detail::mdl {

/// It refers to all that it is given, and sets the grammar's counts.
class Treebank {
 public:
  /// Equal sentences should be together, and the shortest first.
  Treebank(CountedGrammar& grammar, const TaggedExamples& examples,
           std::span<const Sentence> sentences, Random& random)
      : grammar_(&grammar),
        frequencies_(&examples.frequencies),
        sentences_(sentences),
        random_(&random),
        trie_(grammar, examples.frequencies.size()),
        chart_(trie_, examples.frequencies),
        derivations_(sentences.size()),
        weights_(sentences.size()),
        users_(grammar.id_count()) {
    for (std::uint32_t i = 0; i < sentences.size(); ++i) {
      const bool repeats = i > 0 && std::ranges::equal(sentences[i].words, sentences[i - 1].words);
      weights_[i] = repeats ? weights_[i - 1] : chart_.inside(sentences[i].words);
      if (weights_[i] > 0) {
        chart_.draw(random, derivations_[i]);
        note_uses(i);
      }
    }
    recount(examples);
  }
  Treebank(const Treebank&) = delete;
  Treebank& operator=(const Treebank&) = delete;
  ~Treebank() = default;

  /// Empty for a sentence that has none.
  [[nodiscard]] const std::vector<std::vector<Use>>& derivations() const { return derivations_; }
  [[nodiscard]] std::uint64_t work() const { return chart_.work(); }
  [[nodiscard]] std::size_t unparsed() const {
    return static_cast<std::size_t>(std::ranges::count(weights_, 0.0));
  }
  [[nodiscard]] double odds() const { return noise_odds(unparsed(), sentences_.size()); }

  /// The sentences that are likelier as noise.
  [[nodiscard]] std::vector<Sentence> unexplained() const {
    const double noise = odds();
    std::vector<Sentence> found;
    for (std::size_t i = 0; i < sentences_.size(); ++i) {
      if (weights_[i] < noise * sentences_[i].background) {
        found.push_back(sentences_[i]);
      }
    }
    return found;
  }

  /// The nats of the rules and of the sentences, less a constant. It sums over derivations, so
  /// unlike `CountedGrammar::length` it compares grammars of any ambiguity.
  [[nodiscard]] double length() const {
    const double noise = odds();
    double sum = 0;
    for (std::size_t i = 0; i < sentences_.size(); ++i) {
      sum -= std::log((weights_[i] + noise * sentences_[i].background) / (1 + noise));
    }
    for (const RuleId rule : grammar_->rules()) {
      sum += grammar_->rule_cost(grammar_->body(rule).size(), grammar_->count(rule));
    }
    return sum;
  }

  /// Drops each rule whose sentences cost less without it, parsed otherwise or taken as noise.
  void drop_needless_rules() {
    std::vector<RuleId> rules = grammar_->rules();
    sort_by(rules, [&](RuleId rule) { return grammar_->count(rule); });
    const double noise = odds();
    for (const RuleId rule : rules) {
      if (grammar_->count(rule) > 0 && !users_[rule].empty() && !is_only_class(rule)) {
        try_without(rule, noise);
      }
    }
  }

 private:
  struct Reparse {
    std::uint32_t sentence;
    double weight;
    std::vector<Use> derivation{};
  };

  void note_uses(std::uint32_t sentence) {
    for (const Use& use : derivations_[sentence]) {
      if (users_[use.rule].empty() || users_[use.rule].back() != sentence) {
        users_[use.rule].push_back(sentence);
      }
    }
  }

  [[nodiscard]] bool is_only_class(RuleId rule) const {
    const Code code = grammar_->body(rule)[0];
    return is_word(code) && std::ranges::none_of(trie_.by_word[code ^ word_bit], [&](RuleId other) {
             return other != rule && grammar_->count(other) > 0;
           });
  }

  /// A word's occurrences outside the derivations keep the classes that it had.
  void recount(const TaggedExamples& examples) {
    std::vector<double> counts(grammar_->id_count());
    for (const auto& derivation : derivations_) {
      for (const Use& use : derivation) {
        ++counts[use.rule];
      }
    }
    for (Symbol word = 0; word < trie_.by_word.size(); ++word) {
      double rest = examples.occurrences[word];
      double before = 0;
      for (const RuleId rule : trie_.by_word[word]) {
        rest -= counts[rule];
        before += grammar_->count(rule);
      }
      for (const RuleId rule : trie_.by_word[word]) {
        const double share = grammar_->count(rule) / before;
        counts[rule] += counts[rule] > 0 || rest * share > 0.5 || share > 0.1 ? rest * share : 0;
      }
    }
    for (const RuleId rule : grammar_->rules()) {
      grammar_->add(rule, counts[rule] - grammar_->count(rule));
      if (counts[rule] == 0) {
        trie_.set_probability(rule, 0);
      }
    }
  }

  /// Parses the rule's sentences again. Returns false as soon as too much is lost.
  bool reparse(RuleId rule, double noise, std::vector<Reparse>& found) {
    double allowed = 2 * grammar_->rule_cost(grammar_->body(rule).size(), grammar_->count(rule));
    std::ranges::sort(users_[rule]);
    users_[rule].erase(std::ranges::unique(users_[rule]).begin(), users_[rule].end());
    for (const std::uint32_t i : users_[rule]) {
      if (std::ranges::count(derivations_[i], rule, &Use::rule) == 0) {
        continue;
      }
      const bool repeats =
          !found.empty() &&
          std::ranges::equal(sentences_[i].words, sentences_[found.back().sentence].words);
      found.push_back({i, repeats ? found.back().weight : chart_.inside(sentences_[i].words)});
      if (found.back().weight > 0) {
        chart_.draw(*random_, found.back().derivation);
      } else if (allowed -=
                 std::max(1.0, std::log(weights_[i] / (noise * sentences_[i].background)));
                 allowed < 0) {
        return false;
      }
    }
    return true;
  }

  /// Moves a sentence's counts to its new derivation. Returns its length as noise, if it has none.
  double move_counts(const Reparse& fresh, double noise) {
    double length = 0;
    for (const Use& use : derivations_[fresh.sentence]) {
      const auto& entry = trie_.productions[use.rule];
      if (fresh.weight == 0 && is_word(entry.node)) {
        // The word stays in the lexicon, so its choice within the class is still paid for there.
        length += std::log(grammar_->probability(use.rule) / frequency(entry.node ^ word_bit));
      } else {
        grammar_->add(use.rule, -1);
      }
    }
    for (const Use& use : fresh.derivation) {
      grammar_->add(use.rule, 1);
    }
    return fresh.weight > 0 ? 0 : length - std::log(noise * sentences_[fresh.sentence].background);
  }

  /// The log of the chance that this derivation is drawn for a sentence of that weight.
  [[nodiscard]] double log_chance(const std::vector<Use>& derivation, double weight) const {
    double chance = derivation.empty() ? 1 : 1 / weight;
    for (const Use& use : derivation) {
      const auto& entry = trie_.productions[use.rule];
      chance *= entry.probability / (is_word(entry.node) ? frequency(entry.node ^ word_bit) : 1);
    }
    return std::log(chance);
  }

  void try_without(RuleId rule, double noise) {
    const double probability = trie_.set_probability(rule, 0);
    std::vector<Reparse> found;
    const bool parsed = reparse(rule, noise, found);
    trie_.set_probability(rule, probability);
    const bool dropped = parsed && grammar_->improve([&] {
      double price = 0;
      for (const Reparse& fresh : found) {
        // The choice among a sentence's derivations is no part of its description.
        price += move_counts(fresh, noise) + log_chance(fresh.derivation, fresh.weight) -
                 log_chance(derivations_[fresh.sentence], weights_[fresh.sentence]);
      }
      // What is left of a word's count would only move to its other classes.
      const double share = grammar_->probability(rule);
      return price - (share > 0 ? grammar_->remove(rule) * std::log(share) : 0);
    });
    if (!dropped) {
      return;
    }
    trie_.set_probability(rule, 0);
    for (Reparse& fresh : found) {
      weights_[fresh.sentence] = fresh.weight;
      derivations_[fresh.sentence] = std::move(fresh.derivation);
      note_uses(fresh.sentence);
    }
  }

  [[nodiscard]] double frequency(Symbol word) const { return (*frequencies_)[word]; }

  CountedGrammar* grammar_;
  const std::vector<double>* frequencies_;
  std::span<const Sentence> sentences_;
  Random* random_;
  BodyTrie trie_;
  SpanChart chart_;
  std::vector<std::vector<Use>> derivations_;
  std::vector<double> weights_;
  /// By rule: the sentences that use it, and some that did.
  std::vector<std::vector<std::uint32_t>> users_;
};

}  // namespace langspan::detail::mdl
