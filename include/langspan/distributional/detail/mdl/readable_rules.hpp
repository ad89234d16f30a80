#pragma once

// From counted grammars to `Rules` that a person can read.

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include <langspan/distributional/detail/mdl/pair_grammar.hpp>
#include <langspan/grammar/detail/sort_by.hpp>
#include <langspan/grammar/detail/validate.hpp>
#include <langspan/grammar/reduction/detail/simplify.hpp>

namespace langspan::detail::mdl {

/// A nonterminal has the number of its code, and a rule its count for a probability. A class of one
/// word is written as that word.
class RuleWriter {
 public:
  RuleWriter(const CountedGrammar& grammar, const Alphabet& alphabet)
      : grammar_(grammar),
        rules_{.alphabet = alphabet},
        only_word_(grammar.nonterminal_count(), no_symbol) {
    for (Code code = 0; code < grammar.nonterminal_count(); ++code) {
      const std::vector<RuleId> own = grammar.rules_of(code);
      rules_.add_nonterminal();
      if (grammar.is_class(code) && own.size() == 1) {
        only_word_[code] = grammar.body(own[0])[0];
      }
    }
    for (const RuleId id : grammar.rules()) {
      append(add_rule(grammar.head(id), grammar.count(id)), grammar.body(id));
    }
  }

  /// For a grammar that is only a lexicon so far.
  void add_pairs(const PairGrammar& pairs, double sentences) {
    const Nonterminal pair = rules_.add_nonterminal(2);
    const auto add_around = [&](Nonterminal head, double count, std::span<const Form> forms,
                                std::span<const Item> between) {
      Rule& rule = add_rule(head, count);
      rule.children = {pair};
      for (std::size_t at = 0; at < between.size(); ++at) {
        append(rule, forms[at]);
        rule.body.push_back(between[at]);
      }
      append(rule, forms.back());
    };
    add_around(rules_.start, sentences, pairs.frame,
               std::array{Item::variable(0, 0), Item::variable(0, 1)});
    for (std::size_t id = 0; id < pairs.pumps.size(); ++id) {
      add_around(pair, pairs.pump_counts[id], pairs.pumps[id],
                 std::array{Item::variable(0, 0), Item::gap(), Item::variable(0, 1)});
    }
    for (std::size_t id = 0; id < pairs.bases.size(); ++id) {
      if (pairs.base_counts[id] > 0) {
        append(add_rule(pair, pairs.base_counts[id]), pairs.bases[id]);
      }
    }
  }

  /// Puts a new start symbol above the old, which `count` sentences use.
  void raise_start(double count) {
    const Nonterminal below = std::exchange(rules_.start, rules_.add_nonterminal());
    add_rule(rules_.start, count).add_child(below);
  }

  void add_sentence(WordView words, double count) {
    Rule& rule = add_rule(rules_.start, count);
    std::ranges::for_each(words, [&](Symbol word) { rule.add_terminal(word); });
  }

  /// Lets `count` sentences be any sequence of classes, `length` long in the mean.
  void add_any_sequence(double count, double length) {
    const Nonterminal words = rules_.add_nonterminal(1, "Words");
    const Nonterminal word = rules_.add_nonterminal(1, "Word");
    add_rule(rules_.start, count).add_child(words);
    add_rule(words, 1).add_child(word);
    add_rule(words, length - 1).add_child(words).add_child(word);
    for (Code code = 0; code < grammar_.nonterminal_count(); ++code) {
      if (grammar_.is_class(code)) {
        append(add_rule(word, grammar_.total(code)), std::array{code});
      }
    }
  }

  /// Phrases come before classes, and common rules before rare ones.
  Rules take() {
    std::erase_if(rules_.rules, [](const Rule& rule) { return rule.probability <= 0; });
    sort_by(rules_.rules, &Rule::probability, SortOrder::descending);
    name_classes();
    trim(rules_);
    put_classes_last();
    normalize_probabilities(rules_);
    for (Rule& rule : rules_.rules) {
      const double scale = std::pow(10, 3 - std::floor(std::log10(rule.probability)));
      rule.probability = std::round(rule.probability * scale) / scale;
    }
    return std::move(rules_);
  }

 private:
  Rule& add_rule(Nonterminal head, double count) {
    return rules_.rules.emplace_back(Rule{.head = head, .probability = count});
  }

  void append(Rule& rule, FormView form) const {
    for (Code code : form) {
      if (code == no_symbol) {
        rule.body.push_back(Item::gap());
        continue;
      }
      code = is_word(code) || only_word_[code] == no_symbol ? code : only_word_[code];
      if (is_word(code)) {
        rule.add_terminal(code ^ word_bit);
      } else {
        rule.add_child(code);
      }
    }
  }

  /// A class is called after one of its two commonest words, if that gives a free name: `dog` gives
  /// `_dog`.
  void name_classes() {
    Interner<char> taken;
    std::vector<std::size_t> tries(grammar_.nonterminal_count());
    for (const Rule& rule : rules_.rules) {
      if (rule.head < grammar_.nonterminal_count() && grammar_.is_class(rule.head) &&
          rules_.name(rule.head).empty() && tries[rule.head]++ < 2) {
        std::string name = '_' + std::string(rules_.alphabet.name(rule.body[0].symbol()));
        if (const std::size_t known = taken.size();
            is_nonterminal_name(name) && taken.intern(name) == known) {
          rules_.nonterminals[rule.head].name = std::move(name);
        }
      }
    }
  }

  void put_classes_last() {
    std::vector<bool> is_class(rules_.nonterminals.size(), true);
    for (const Rule& rule : rules_.rules) {
      is_class[rule.head] = is_class[rule.head] && rule.children.empty() && rule.body.size() == 1;
    }
    std::vector<Nonterminal> numbers(is_class.size());
    std::vector<Rules::Declaration> sorted;
    for (const Nonterminal old : sorted_indices(
             is_class.size(), [&](auto a, auto b) { return !is_class[a] && is_class[b]; })) {
      numbers[old] = static_cast<Nonterminal>(sorted.size());
      sorted.push_back(rules_.nonterminals[old]);
    }
    rules_.nonterminals = std::move(sorted);
    rules_.start = numbers[rules_.start];
    for (Rule& rule : rules_.rules) {
      rule.head = numbers[rule.head];
      std::ranges::transform(rule.children, rule.children.begin(),
                             [&](Nonterminal child) { return numbers[child]; });
    }
    sort_by(rules_.rules, &Rule::head);
  }

  CountedGrammar grammar_;
  Rules rules_;
  std::vector<Code> only_word_;
};

}  // namespace langspan::detail::mdl
