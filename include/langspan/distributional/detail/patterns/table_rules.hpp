#pragma once

// Writes the table as rules with probabilities. Each different row is a nonterminal, made as far as
// may be of smaller rows and of the groups of patterns that always go together.

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <langspan/distributional/detail/patterns/names.hpp>
#include <langspan/distributional/detail/patterns/trials.hpp>
#include <langspan/grammar/rules.hpp>

namespace langspan::detail::patterns {

class TableRules {
 public:
  /// The probabilities are weights, which do not yet sum to 1.
  TableRules(const PatternTable& table, const Alphabet& tokens)
      : table_(&table),
        set_of_(table.slot_count(), none),
        rules_{.alphabet = tokens, .weighted = true} {
    collect_rows();
    collect_groups();
    divide_sets();
    rules_.start = nonterminal_of(set_of_[root_slot]);
    // NOLINTNEXTLINE(modernize-loop-convert): `write` adds to the list
    for (std::size_t next = 0; next < unwritten_.size(); ++next) {
      write(unwritten_[next]);
    }
  }

  [[nodiscard]] const Rules& rules() const { return rules_; }

 private:
  struct Set {
    Bits allowed{};
    Bits conditional{};
    /// By pattern.
    std::vector<double> weights{};
    /// It is the union of these sets and these patterns.
    std::vector<std::uint32_t> subsets{};
    std::vector<PatternId> rest{};
    Nonterminal nonterminal = none;
  };

  std::uint32_t add_set(const Bits& allowed, const Bits& conditional) {
    const auto [entry, fresh] = numbers_.try_emplace({allowed, conditional}, sets_.size());
    if (fresh) {
      sets_.push_back({allowed, conditional, std::vector<double>(allowed.size())});
    }
    return entry->second;
  }

  /// The rows of the slots that can be reached from the root.
  void collect_rows() {
    for (std::vector<SlotId> open{root_slot}; !open.empty();) {
      const SlotId slot = open.back();
      open.pop_back();
      if (set_of_[slot] != none) {
        continue;
      }
      Bits allowed = table_->row(slot);
      const PatternId owner = table_->slot(slot).owner;
      allowed[owner] = allowed[owner] && table_->needless_recursion(owner) != slot;
      Bits conditional(allowed.size());
      std::size_t uses = 0;
      for (const PatternId id : members_of(allowed)) {
        conditional[id] = table_->cell({slot, id}).fit == Fit::conditional;
        uses += conditional[id] ? 0 : table_->cell({slot, id}).uses;
        for (const Part& part : table_->pattern(id).body) {
          open.insert(open.end(), part.is_slot() ? 1 : 0, part.slot);
        }
      }
      allowed -= conditional;
      set_of_[slot] = add_set(allowed, conditional);
      for (const PatternId id : members_of(allowed)) {
        sets_[set_of_[slot]].weights[id] +=
            cell_weight(table_->cell({slot, id}).uses, uses, allowed.count());
      }
    }
  }

  /// Patterns that are in the same rows, and more than one.
  void collect_groups() {
    const Bits nothing(table_->pattern_count());
    std::map<Bits, Bits> groups;
    for (PatternId id = root_pattern + 1; id < table_->pattern_count(); ++id) {
      Bits rows(sets_.size());
      for (std::size_t i = 0; i < sets_.size(); ++i) {
        rows[i] = sets_[i].allowed[id];
      }
      if (rows.count() > 1) {
        groups.try_emplace(rows, nothing).first->second.set(id);
      }
    }
    for (const auto& [rows, group] : groups) {
      if (group.count() > 1 || table_->pattern(members_of(group)[0]).body.size() > 1) {
        add_set(group, nothing);
      }
    }
  }

  /// From the largest set down, so that each passes its weights on to its parts.
  void divide_sets() {
    const auto size = [&](std::uint32_t id) {
      return std::pair(sets_[id].allowed.count(), sets_[id].conditional.count());
    };
    const auto order =
        sorted_indices(sets_.size(), [&](auto a, auto b) { return size(a) > size(b); });
    for (auto whole = order.begin(); whole != order.end(); ++whole) {
      Set& set = sets_[*whole];
      Bits left = set.allowed;
      for (auto part = std::next(whole); part != order.end(); ++part) {
        Set& smaller = sets_[*part];
        if (smaller.conditional.none() && smaller.allowed.any() &&
            smaller.allowed.is_subset_of(left)) {
          left -= smaller.allowed;
          set.subsets.push_back(*part);
          for (const PatternId id : members_of(smaller.allowed)) {
            smaller.weights[id] += set.weights[id];
          }
        }
      }
      set.rest = members_of(left | set.conditional);
    }
  }

  Nonterminal nonterminal_of(std::uint32_t id) {
    Set& set = sets_[id];
    if (set.nonterminal == none) {
      const std::string name = unwritten_.empty()
                                   ? "Start"
                                   : name_of(*table_, rules_.alphabet, set.allowed, set.weights);
      std::string unique = name;
      for (std::size_t number = 2;
           rules_.alphabet.find(unique) != no_symbol || !names_.insert(unique).second; ++number) {
        unique = name + std::to_string(number);
      }
      set.nonterminal = rules_.add_nonterminal(1, unique);
      unwritten_.push_back(id);
    }
    return set.nonterminal;
  }

  /// A set of one token, or of nothing but the empty pattern, is written in place.
  void add_set_to(Rule& rule, std::uint32_t id) {
    const std::vector<PatternId> members = members_of(sets_[id].allowed);
    if (members.size() == 1 && sets_[id].conditional.none() &&
        table_->pattern(members[0]).body.size() <= 1) {
      add_pattern_to(rule, members[0]);
    } else {
      rule.add_child(nonterminal_of(id));
    }
  }

  void add_pattern_to(Rule& rule, PatternId id) {
    for (const Part& part : table_->pattern(id).body) {
      if (part.is_slot()) {
        add_set_to(rule, set_of_[part.slot]);
      } else {
        rule.add_terminal(part.tokens[0]);
      }
    }
  }

  void write(std::uint32_t id) {
    const Set& set = sets_[id];
    if (set.allowed.none()) {  // it generates nothing, and its probabilities must still sum to 1
      rules_.rules.push_back(Rule{.head = set.nonterminal}.add_child(set.nonterminal));
    }
    for (const std::uint32_t subset : set.subsets) {
      Rule rule{.head = set.nonterminal, .probability = 0};
      for (const PatternId pattern : members_of(sets_[subset].allowed)) {
        rule.probability += set.weights[pattern];
      }
      add_set_to(rule, subset);
      rules_.rules.push_back(std::move(rule));
    }
    for (const PatternId pattern : set.rest) {
      Rule rule{.head = set.nonterminal, .probability = set.weights[pattern]};
      add_pattern_to(rule, pattern);
      rules_.rules.push_back(std::move(rule));
    }
  }

  const PatternTable* table_;
  std::vector<Set> sets_;
  std::map<std::pair<Bits, Bits>, std::uint32_t> numbers_;
  std::vector<std::uint32_t> set_of_;
  std::vector<std::uint32_t> unwritten_;
  std::set<std::string> names_;
  Rules rules_;
};

}  // namespace langspan::detail::patterns
