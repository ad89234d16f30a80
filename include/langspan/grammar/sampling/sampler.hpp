#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <langspan/core/random.hpp>
#include <langspan/grammar/sampling/shortest.hpp>
#include <langspan/grammar/types/derivation.hpp>

namespace langspan {

/// Draws random strings of a grammar. It refers to the rules, which must be well formed.
class Sampler {
 public:
  /// A node of a derivation. Its children, in the order of `Rule::children`, are consecutive.
  struct Node {
    std::uint32_t rule = 0;
    std::uint32_t first_child = 0;
  };

  /// One step from the start symbol towards a rule: take this rule, and go on with that child.
  struct Step {
    std::uint32_t rule = 0;
    std::uint32_t child = 0;
  };

  explicit Sampler(const Rules& grammar)
      : grammar_(&grammar), shortest_(grammar, true), unbounded_(find_unbounded()) {
    const auto sorted = detail::sorted_indices(grammar.rules.size(), [&](auto a, auto b) {
      return shortest_.rule_length[a] < shortest_.rule_length[b];
    });
    choices_.resize(grammar.nonterminals.size());
    growing_.resize(grammar.nonterminals.size());
    preterminal_.assign(grammar.nonterminals.size(), 1);
    for (const std::uint32_t index : sorted) {
      const Rule& rule = grammar.rules[index];
      if (shortest_.rule_length[index] == Shortest::never) {
        break;
      }
      add_choice(choices_[rule.head], index);
      if (!rule.children.empty() || rule.body.size() != 1) {
        preterminal_[rule.head] = 0;
      }
      if (std::ranges::any_of(rule.children,
                              [&](Nonterminal child) { return unbounded_[child] > 0; })) {
        add_choice(growing_[rule.head], index);
      }
    }
  }

  [[nodiscard]] const Shortest& shortest() const { return shortest_; }

  /// The length of the shortest string, or `Shortest::never` if there is none.
  [[nodiscard]] std::uint64_t shortest_length() const { return shortest_.length[grammar_->start]; }

  /// A string of at most `longest` symbols. Throws if there is none.
  [[nodiscard]] Word operator()(Random& random, std::size_t longest) const {
    return yield(derive(random, longest));
  }

  /// A random derivation, with its root first. Open nonterminals are expanded in random order, each
  /// by one of the rules that still fit: by their probabilities, or else all alike and within a
  /// length that is drawn first.
  [[nodiscard]] std::vector<Node> derive(Random& random, std::size_t longest) const {
    const std::uint64_t spare = spare_within(longest);
    return expand(random, {&grammar_->start, 1},
                  budget_of(grammar_->weighted ? spare : random.between(0, spare), Growth::free));
  }

  /// A derivation that takes the steps, and is kept from ending until it has about `length`
  /// symbols. It is longer only if the steps make it so.
  [[nodiscard]] std::vector<Node> grow(Random& random, std::size_t length,
                                       std::span<const Step> steps = {}) const {
    return expand(random, {&grammar_->start, 1}, budget_of(spare_within(length), Growth::to_length),
                  steps);
  }

  /// A string that a rule's body derives by about that many random choices, and then by the
  /// shortest rules. Choices among single terminals are not counted. The rule need not be one of
  /// the grammar's, but each of its children must derive something.
  [[nodiscard]] Word complete(const Rule& rule, std::size_t choices, Random& random) const {
    const Budget budget{derivation_limit.most, choices, Growth::to_choices};
    return yield(rule, 0, expand(random, rule.children, budget));
  }

  /// The string that a derivation spells.
  [[nodiscard]] Word yield(const std::vector<Node>& nodes) const {
    return yield(grammar_->rules[nodes[0].rule], nodes[0].first_child, nodes);
  }

 private:
  struct Choice {
    std::uint32_t rule;
    /// How much longer it is than the shortest rule of its head.
    std::uint64_t extra;
    /// Its weight and those of the choices before it.
    double total;
  };
  /// Shortest first.
  using Choices = std::vector<Choice>;

  /// What keeps a derivation from ending early.
  enum class Growth : std::uint8_t { free, to_length, to_choices };

  /// What a derivation may still spend: symbols beyond the shortest, and random choices.
  struct Budget {
    std::uint64_t spare;
    std::uint64_t choices;
    Growth growth;

    /// Whether the open nonterminals that can go on for ever are too few to spend it.
    [[nodiscard]] bool calls_for_more(std::uint64_t open_unbounded) const {
      constexpr std::uint64_t symbols_each = 12;
      constexpr std::uint64_t few_choices = 4;
      return growth == Growth::to_length
                 ? symbols_each * open_unbounded < spare
                 : growth == Growth::to_choices && open_unbounded == 0 && choices > few_choices;
    }
  };

  /// Rules that add no length could go on for ever, so the choices are limited too.
  [[nodiscard]] Budget budget_of(std::uint64_t spare, Growth growth) const {
    return {spare, 100 + 20 * (shortest_length() + spare), growth};
  }

  void add_choice(Choices& choices, std::uint32_t index) const {
    const Rule& rule = grammar_->rules[index];
    const double weight = grammar_->weighted ? rule.probability : 1;
    choices.push_back({index, shortest_.rule_length[index] - shortest_.length[rule.head],
                       (choices.empty() ? 0 : choices.back().total) + weight});
  }

  /// 1 for the nonterminals from which derivations can be of any depth.
  [[nodiscard]] std::vector<std::uint8_t> find_unbounded() const {
    const auto usable = [&](std::size_t rule) {
      return shortest_.rule_length[rule] != Shortest::never;
    };
    std::vector<std::size_t> waiting(grammar_->nonterminals.size());
    for (std::size_t index = 0; index < grammar_->rules.size(); ++index) {
      const Rule& rule = grammar_->rules[index];
      waiting[rule.head] += usable(index) ? rule.children.size() : 0;
    }
    std::vector<Nonterminal> bounded;
    for (Nonterminal one = 0; one < waiting.size(); ++one) {
      if (waiting[one] == 0) {
        bounded.push_back(one);
      }
    }
    const auto uses = detail::rules_by_child(*grammar_);
    std::vector<std::uint8_t> unbounded(waiting.size(), 1);
    for (std::size_t next = 0; next < bounded.size(); ++next) {
      unbounded[bounded[next]] = 0;
      for (const std::uint32_t user : uses[bounded[next]]) {
        if (usable(user) && --waiting[grammar_->rules[user].head] == 0) {
          bounded.push_back(grammar_->rules[user].head);
        }
      }
    }
    return unbounded;
  }

  /// How many symbols a string may have beyond the shortest.
  [[nodiscard]] std::uint64_t spare_within(std::size_t longest) const {
    const std::uint64_t least = shortest_length();
    if (least == Shortest::never) {
      throw InputError("the grammar generates no string");
    }
    derivation_limit.require(least);
    if (least > longest) {
      throw InputError("the grammar's shortest string has " + count_of(least, "symbol") +
                       ", which is more than the " + std::to_string(longest) + " allowed");
    }
    return std::min(longest - least, derivation_limit.most);
  }

  /// One of the choices that add at most `spare`, of which there must be one.
  const Choice& choose(const Choices& choices, std::uint64_t spare, Random& random) const {
    const auto end = choices.back().extra <= spare
                         ? choices.end()
                         : std::ranges::upper_bound(choices, spare, {}, &Choice::extra);
    if (!grammar_->weighted) {
      return choices[random.below(static_cast<std::size_t>(end - choices.begin()))];
    }
    const double drawn = random.unit() * std::prev(end)->total;
    return *std::ranges::upper_bound(choices.begin(), std::prev(end), drawn, {}, &Choice::total);
  }

  /// The first nodes are those of the roots.
  std::vector<Node> expand(Random& random, std::span<const Nonterminal> roots, Budget budget,
                           std::span<const Step> steps = {}) const {
    std::vector<Node> nodes;
    std::vector<std::pair<std::uint32_t, Nonterminal>> open;
    std::uint64_t open_unbounded = 0;
    const auto add_nodes = [&](std::span<const Nonterminal> heads) {
      for (const Nonterminal head : heads) {
        open.emplace_back(nodes.size(), head);
        open_unbounded += unbounded_[head];
        nodes.emplace_back();
      }
      derivation_limit.require(nodes.size());
    };
    add_nodes(roots);
    for (std::size_t taken = 0, next = 0; !open.empty(); ++taken) {
      std::swap(open[taken < steps.size() ? next : random.below(open.size())], open.back());
      const auto [node, head] = open.back();
      open.pop_back();
      open_unbounded -= unbounded_[head];
      std::uint32_t rule = shortest_.rule[head];
      if (taken < steps.size()) {
        rule = steps[taken].rule;
        next = open.size() + steps[taken].child;
        budget.spare -=
            std::min(budget.spare, shortest_.rule_length[rule] - shortest_.length[head]);
      } else if (budget.choices > 0 || preterminal_[head] != 0) {
        const bool must_grow = budget.calls_for_more(open_unbounded) && !growing_[head].empty() &&
                               growing_[head].front().extra <= budget.spare;
        const Choice& choice =
            choose(must_grow ? growing_[head] : choices_[head], budget.spare, random);
        rule = choice.rule;
        budget.spare -= choice.extra;
        budget.choices -= preterminal_[head] != 0 ? 0 : 1;
      }
      nodes[node] = {rule, static_cast<std::uint32_t>(nodes.size())};
      add_nodes(grammar_->rules[rule].children);
    }
    return nodes;
  }

  /// The string of a rule whose children are the nodes from `first_child` on.
  [[nodiscard]] Word yield(const Rule& root, std::uint32_t first_child,
                           const std::vector<Node>& nodes) const {
    struct Cursor {
      const Item* next;
      const Item* end;
      std::uint32_t first_child;
    };
    std::vector<Cursor> stack;
    const auto enter = [&](const Rule& rule, std::uint32_t first, std::size_t component) {
      const auto& body = rule.body;
      const Item* next = body.data();
      while (component > 0) {
        component -= (next++)->is_gap() ? 1 : 0;
      }
      stack.push_back({next, body.data() + body.size(), first});
    };
    Word word;
    word.reserve(nodes.size());
    for (enter(root, first_child, 0); !stack.empty();) {
      Cursor& top = stack.back();
      if (top.next == top.end || top.next->is_gap()) {
        stack.pop_back();
      } else if (const Item item = *top.next++; item.is_terminal()) {
        word.push_back(item.symbol());
      } else {
        const Node& child = nodes[top.first_child + item.child()];
        enter(grammar_->rules[child.rule], child.first_child, item.component());
      }
    }
    return word;
  }

  const Rules* grammar_;
  Shortest shortest_;
  std::vector<std::uint8_t> unbounded_;
  /// 1 for the nonterminals whose rules are all single terminals.
  std::vector<std::uint8_t> preterminal_;
  /// Each nonterminal's rules, and those among them that have an unbounded child.
  std::vector<Choices> choices_;
  std::vector<Choices> growing_;
};

}  // namespace langspan
