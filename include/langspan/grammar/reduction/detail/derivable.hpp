#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include <langspan/grammar/parsing/detail/agenda_parser.hpp>
#include <langspan/grammar/reduction/detail/simplify.hpp>

namespace langspan::detail {

/// What a reduction may still spend, in the agenda parser's steps. Counting steps and not seconds
/// gives the same grammar on every machine.
struct Effort {
  std::uint64_t left;

  void spend(std::uint64_t steps) { left -= std::min(left, steps); }
};

/// The numbers of the rules from `first` on, in the order in which we would rather lose them:
/// long ones first, and of equal length those with more terminals, which say less.
inline std::vector<std::uint32_t> least_wanted_first(const Rules& grammar, std::size_t first = 0) {
  auto order = sorted_indices(grammar.rules.size() - first, [&](std::size_t a, std::size_t b) {
    const Rule& x = grammar.rules[first + a];
    const Rule& y = grammar.rules[first + b];
    return x.body.size() != y.body.size() ? x.body.size() > y.body.size()
                                          : x.terminal_count() > y.terminal_count();
  });
  for (std::uint32_t& index : order) {
    index += static_cast<std::uint32_t>(first);
  }
  return order;
}

/// Whether the rules marked as `usable` derive the rule's body from its head. The body is parsed
/// like a string, with its children assumed and one unreadable position for each gap.
inline bool is_derivable(const Rule& rule, const BinaryForm& form, const AgendaIndex& index,
                         const std::vector<bool>& usable, Effort& effort) {
  const auto order = form.some_order(rule.head);
  if (order.empty()) {
    return false;
  }
  Agenda agenda(form, index, rule.body.size());
  agenda.use_only(usable);
  std::vector<std::vector<std::uint32_t>> variants;
  variants.reserve(rule.children.size());
  for (const Nonterminal child : rule.children) {
    variants.push_back({child});
  }
  std::vector<std::vector<std::uint32_t>> items(variants.size(), {0});
  std::vector<std::uint32_t> goal{form.find(order)};
  const auto components = rule.components();
  std::uint32_t at = 0;
  for (const std::uint32_t component : order.subspan(1)) {
    goal.push_back(at);
    for (const Item item : components[component]) {
      if (item.is_terminal()) {
        agenda.assume(std::array{item.symbol(), at, at + 1});
      } else {
        variants[item.child()].push_back(item.component());
        items[item.child()].insert(items[item.child()].end(), {at, at + 1});
      }
      ++at;
    }
    goal.push_back(at++);
  }
  for (std::size_t child = 0; child < items.size(); ++child) {
    items[child][0] = form.find(variants[child]);
    agenda.assume(items[child]);
  }
  agenda.assume_empty_strings();
  const auto outcome = agenda.search(goal, effort.left / 8);
  effort.spend(200 + agenda.work());
  return outcome == Agenda::Outcome::derived;
}

/// Whether the rule is derivable once some child has been expanded, whichever rule it takes. The
/// other rules then generate a language that is closed under this one.
inline bool holds_by_cases(const Rule& rule, const Rules& grammar,
                           const Groups<std::uint32_t>& by_head, const std::vector<bool>& usable,
                           const std::function<bool(const Rule&)>& derivable) {
  constexpr std::size_t most_cases = 32;
  for (std::size_t child = 0; child < rule.children.size(); ++child) {
    std::vector<const Rule*> inner(rule.children.size());
    const auto cases = by_head[rule.children[child]];
    if (cases.size() <= most_cases && std::ranges::all_of(cases, [&](std::uint32_t one) {
          inner[child] = &grammar.rules[one];
          return !usable[one] || derivable(substitute(rule, inner));
        })) {
      return true;
    }
  }
  return false;
}

enum class Proofs : std::uint8_t { direct, by_cases };

/// Drops each rule, from `first` on, that the others make needless.
inline void drop_derivable(Rules& grammar, Effort& effort, Proofs proofs, std::size_t first = 0) {
  std::vector<bool> usable(grammar.rules.size(), true);
  const BinaryForm form(grammar, usable);
  const AgendaIndex index(form);
  const auto by_head = rules_by_head(grammar);
  effort.spend(40 * form.steps.size());
  const auto derivable = [&](const Rule& rule) {
    return effort.left > 0 && is_derivable(rule, form, index, usable, effort);
  };
  for (const std::uint32_t number : least_wanted_first(grammar, first)) {
    const Rule& rule = grammar.rules[number];
    usable[number] = false;
    usable[number] =
        !derivable(rule) &&
        (proofs == Proofs::direct || !holds_by_cases(rule, grammar, by_head, usable, derivable));
  }
  keep_rules(grammar, usable);
}

}  // namespace langspan::detail
