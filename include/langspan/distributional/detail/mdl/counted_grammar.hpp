#pragma once

// A grammar with the number of times that the examples use each rule, and its description length.

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <langspan/core/alphabet.hpp>

namespace langspan::detail::mdl {

/// A nonterminal's number, or a word's with `word_bit`.
using Code = std::uint32_t;
using Form = std::vector<Code>;
using FormView = std::span<const Code>;
using RuleId = std::uint32_t;

inline constexpr Code word_bit = 1U << 31U;
constexpr bool is_word(Code code) { return code >= word_bit; }

inline double x_log_x(double x) { return x > 0 ? x * std::log(x) : 0; }

/// A nonterminal is a *class*, whose rules are single words, or a *phrase*, whose rules hold only
/// nonterminals. Changes are tried, and undone unless they shorten the description.
class CountedGrammar {
 public:
  static constexpr Code start = 0;

  /// `symbol_cost` is the nats that it takes to write one symbol of a rule.
  explicit CountedGrammar(double symbol_cost) : symbol_cost_(symbol_cost) {
    add_nonterminal(false);
  }

  /// In nats: the rules, their probabilities, and the examples' choices among them.
  [[nodiscard]] double length() const { return length_; }
  /// How many counts have been changed, for good or on trial.
  [[nodiscard]] std::uint64_t changes() const { return changes_; }
  [[nodiscard]] double symbol_cost() const { return symbol_cost_; }

  /// What it takes to write a rule, and its probability as precisely as its count warrants.
  [[nodiscard]] double rule_cost(std::size_t body_size, double uses) const {
    return symbol_cost_ * static_cast<double>(body_size + 1) + std::log1p(uses) / 2;
  }

  [[nodiscard]] Code nonterminal_count() const { return static_cast<Code>(nonterminals_.size()); }
  [[nodiscard]] bool is_class(Code code) const { return nonterminals_[code].is_class; }
  [[nodiscard]] double total(Code code) const { return nonterminals_[code].total; }

  /// Ids are below this. Those of rules that have gone have the count 0.
  [[nodiscard]] RuleId id_count() const { return static_cast<RuleId>(counts_.size()); }
  [[nodiscard]] Code head(RuleId rule) const { return keys_[rule][0]; }
  /// Valid until the next change.
  [[nodiscard]] FormView body(RuleId rule) const { return keys_[rule].subspan(1); }
  [[nodiscard]] Form copy_of_body(RuleId rule) const {
    return {body(rule).begin(), body(rule).end()};
  }
  [[nodiscard]] double count(RuleId rule) const { return counts_[rule]; }
  /// The head, then the body.
  [[nodiscard]] bool has(FormView rule) const {
    const RuleId id = keys_.find(rule);
    return id != no_symbol && count(id) > 0;
  }
  [[nodiscard]] double probability(RuleId rule) const { return count(rule) / total(head(rule)); }

  [[nodiscard]] std::vector<RuleId> rules_of(Code code) const {
    return live(nonterminals_[code].rules);
  }
  [[nodiscard]] std::vector<RuleId> users_of(Code code) const {
    return live(nonterminals_[code].users);
  }
  [[nodiscard]] std::vector<RuleId> rules() const {
    std::vector<RuleId> all;
    for (const Entry& entry : nonterminals_) {
      std::ranges::copy(live(entry.rules), std::back_inserter(all));
    }
    return all;
  }

  Code add_nonterminal(bool of_words) {
    nonterminals_.push_back({.is_class = of_words});
    return nonterminal_count() - 1;
  }

  /// Adds uses of a rule, which may be new. A -> A is left out.
  void add(Code its_head, FormView its_body, double uses) {
    if (its_body.size() == 1 && its_body[0] == its_head) {
      return;
    }
    key_.assign(1, its_head);
    key_.insert(key_.end(), its_body.begin(), its_body.end());
    const RuleId rule = keys_.intern(key_);
    counts_.resize(keys_.size());
    listed_.resize(keys_.size());
    add(rule, uses);
  }

  void add(RuleId rule, double uses) {
    Entry& entry = nonterminals_[head(rule)];
    ++changes_;
    if (trials_ > 0) {
      journal_.push_back({rule, counts_[rule], entry.total, !listed_[rule]});
    }
    if (!listed_[rule]) {
      listed_[rule] = true;
      for_each_list(rule, [&](std::vector<RuleId>& list) { list.push_back(rule); });
    }
    length_ -= rule_length(rule) + head_length(entry.total);
    const double before = std::exchange(counts_[rule], unless_negligible(counts_[rule] + uses));
    entry.total = std::max(unless_negligible(entry.total + counts_[rule] - before), counts_[rule]);
    length_ += rule_length(rule) + head_length(entry.total);
  }

  /// Returns the count that it had.
  double remove(RuleId rule) {
    const double uses = count(rule);
    add(rule, -uses);
    return uses;
  }

  /// The nats that a change would save.
  template <std::invocable Change>
  double gain_of(const Change& change) {
    const Mark mark = begin_trial();
    change();
    const double gain = mark.length - length_;
    end_trial(mark, false);
    return gain;
  }

  /// Keeps a change if it saves more nats than it returns, if it returns any.
  template <std::invocable Change>
  bool improve(Change change) {
    const Mark mark = begin_trial();
    double price = 1e-3;
    if constexpr (std::is_void_v<std::invoke_result_t<Change>>) {
      change();
    } else {
      price += change();
    }
    const bool better = length_ + price < mark.length;
    end_trial(mark, better);
    return better;
  }

  /// Without the rules and nonterminals that have gone. All numbers change but the start symbol's.
  [[nodiscard]] CountedGrammar compacted() const {
    CountedGrammar fresh(symbol_cost_);
    std::vector<Code> numbers(nonterminals_.size(), no_symbol);
    numbers[start] = start;
    for (Code code = 1; code < numbers.size(); ++code) {
      numbers[code] = rules_of(code).empty() ? no_symbol : fresh.add_nonterminal(is_class(code));
    }
    for (const RuleId rule : rules()) {
      Form form = copy_of_body(rule);
      for (Code& code : form) {
        code = is_word(code) ? code : numbers[code];
      }
      if (std::ranges::count(form, no_symbol) == 0) {
        fresh.add(numbers[head(rule)], form, count(rule));
      }
    }
    return fresh;
  }

 private:
  struct Entry {
    bool is_class = false;
    double total = 0;
    std::vector<RuleId> rules{};
    std::vector<RuleId> users{};
  };
  struct Undo {
    RuleId rule;
    double count;
    double total;
    bool unlist;
  };
  struct Mark {
    std::size_t journal;
    std::size_t nonterminals;
    double length;
  };

  static double unless_negligible(double uses) { return uses < 1e-6 ? 0 : uses; }

  [[nodiscard]] double rule_length(RuleId rule) const {
    const double uses = counts_[rule];
    return uses > 0 ? rule_cost(body(rule).size(), uses) - x_log_x(uses) : 0;
  }

  /// The last of a head's probabilities follows from the others.
  [[nodiscard]] double head_length(double uses) const {
    return uses > 0 ? symbol_cost_ + x_log_x(uses) - std::log1p(uses) / 2 : 0;
  }

  [[nodiscard]] std::vector<RuleId> live(const std::vector<RuleId>& list) const {
    std::vector<RuleId> found;
    found.reserve(list.size());
    std::ranges::copy_if(list, std::back_inserter(found),
                         [&](RuleId rule) { return count(rule) > 0; });
    return found;
  }

  template <std::invocable<std::vector<RuleId>&> Visit>
  void for_each_list(RuleId rule, Visit visit) {
    visit(nonterminals_[head(rule)].rules);
    const FormView form = body(rule);
    for (auto at = form.begin(); at != form.end(); ++at) {
      if (!is_word(*at) && std::find(form.begin(), at, *at) == at) {
        visit(nonterminals_[*at].users);
      }
    }
  }

  Mark begin_trial() {
    ++trials_;
    return {journal_.size(), nonterminals_.size(), length_};
  }

  void end_trial(const Mark& mark, bool keep) {
    for (; !keep && journal_.size() > mark.journal; journal_.pop_back()) {
      const Undo& undo = journal_.back();
      counts_[undo.rule] = undo.count;
      nonterminals_[head(undo.rule)].total = undo.total;
      if (undo.unlist) {
        listed_[undo.rule] = false;
        for_each_list(undo.rule, [](std::vector<RuleId>& list) { list.pop_back(); });
      }
    }
    if (!keep) {
      nonterminals_.resize(mark.nonterminals);
      length_ = mark.length;
    }
    if (--trials_ == 0) {
      journal_.clear();
    }
  }

  double symbol_cost_;
  double length_ = 0;
  std::vector<Entry> nonterminals_;
  /// A rule's head, then its body.
  Interner<Code> keys_;
  std::vector<double> counts_;
  std::vector<bool> listed_;
  std::vector<Undo> journal_;
  std::size_t trials_ = 0;
  std::uint64_t changes_ = 0;
  Form key_;
};

}  // namespace langspan::detail::mdl
