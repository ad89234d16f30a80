#pragma once

// Chooses between the two parsers, and reads trees and readable prefixes off their charts.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <langspan/core/detail/lazy.hpp>
#include <langspan/grammar/parsing/detail/agenda_parser.hpp>
#include <langspan/grammar/parsing/detail/chart_parser.hpp>
#include <langspan/grammar/parsing/detail/count_filter.hpp>
#include <langspan/grammar/sampling/shortest.hpp>
#include <langspan/grammar/types/derivation.hpp>

namespace langspan {

inline constexpr Limit parse_work_limit{
    .what = "steps in the search for one derivation",
    .most = 500'000'000,
    .advice = "use shorter strings, or a smaller grammar: learn it online, or prune it"};

namespace detail {

/// The rules that derive something.
inline std::vector<bool> productive_rules(const Shortest& shortest) {
  std::vector<bool> productive;
  productive.reserve(shortest.rule_length.size());
  for (const std::uint64_t length : shortest.rule_length) {
    productive.push_back(length != Shortest::never);
  }
  return productive;
}

/// The `BinaryForm` of the rules that take part in some derivation of a string.
inline BinaryForm useful_form(const Rules& grammar) {
  return {grammar, productive_rules(Shortest(grammar))};
}

/// The rules whose children are all among the `count` most used nonterminals.
inline std::vector<bool> common_rules(const Rules& grammar, std::size_t count) {
  std::vector<std::uint32_t> uses(grammar.nonterminals.size());
  for (const Rule& rule : grammar.rules) {
    for (const Nonterminal child : rule.children) {
      ++uses[child];
    }
  }
  std::vector<std::uint32_t> sorted = uses;
  std::ranges::sort(sorted);
  const std::uint32_t rare = sorted[sorted.size() - count - 1];
  std::vector<bool> common;
  common.reserve(grammar.rules.size());
  for (const Rule& rule : grammar.rules) {
    common.push_back(
        std::ranges::all_of(rule.children, [&](Nonterminal child) { return uses[child] > rare; }));
  }
  return common;
}

class Parser {
 public:
  /// How many symbols of a word begin some string of the language.
  struct Reach {
    std::size_t length = 0;
    /// False if the search gave up, so that the truth may be more.
    bool exact = true;
  };

  explicit Parser(const Rules& grammar) : Parser(grammar, Shortest(grammar)) {}

  /// For some of the rules. `reach` is then right only if all of these derive something.
  Parser(const Rules& grammar, const std::vector<bool>& usable)
      : form_(grammar, usable), lookaround_(form_) {
    if (grammar.context_free()) {
      chart_index_.emplace(form_, lookaround_);
    }
  }

  [[nodiscard]] bool recognizes(WordView word) const {
    return passes_filters(word) && ((common_ && common_->derives(word)) || derives(word));
  }

  [[nodiscard]] std::optional<Derivation> parse(WordView word, const Rules& grammar) const {
    if (!passes_filters(word)) {
      return std::nullopt;
    }
    for (const Parser* parser : {common_.get(), this}) {
      // The chart rejects much sooner than the agenda, but keeps no trees.
      if (parser != nullptr && (!chart_index_ || parser->derives(word))) {
        if (const auto agenda = parser->derive(word)) {
          return parser->read_tree(*agenda, grammar);
        }
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] Reach reach(WordView word) const {
    if (chart_index_) {
      return {with_chart(*chart_index_, word, [&](auto& chart) {
        return longest(word.size(), [&](std::size_t length) { return chart.viable(length); });
      })};
    }
    // A reason is not worth as much work as a verdict.
    const std::uint64_t budget = 2'000'000 + 16 * form_.steps.size();
    bool exact = true;
    const std::size_t length = longest(word.size(), [&](std::size_t prefix) {
      Agenda agenda(form_, agenda_index(), prefix);
      const auto outcome = search(agenda, word.first(prefix), true, budget);
      exact = outcome == Agenda::Outcome::derived ? exact : outcome != Agenda::Outcome::gave_up;
      return outcome == Agenda::Outcome::derived;
    });
    return {length, exact};
  }

 private:
  Parser(const Rules& grammar, const Shortest& shortest)
      : Parser(grammar, productive_rules(shortest)) {
    if (!chart_index_) {
      filters_ = {{grammar, shortest, 2}, {grammar, shortest, 32'749}};
    }
    if (grammar.nonterminals.size() > 500) {
      common_ =
          std::make_unique<const Parser>(grammar, common_rules(grammar, chart_index_ ? 50 : 150));
    }
  }

  [[nodiscard]] bool passes_filters(WordView word) const {
    return std::ranges::all_of(filters_,
                               [&](const CountFilter& filter) { return filter.passes(word); });
  }

  [[nodiscard]] bool derives(WordView word) const {
    return chart_index_
               ? with_chart(*chart_index_, word, [](const auto& chart) { return chart.accepted(); })
               : derive(word).has_value();
  }

  /// The greatest length that passes a test which every shorter one passes too.
  template <std::predicate<std::size_t> Test>
  static std::size_t longest(std::size_t most, Test passes) {
    std::size_t least = 0;
    while (least < most) {
      const std::size_t middle = most - (most - least) / 2;
      if (passes(middle)) {
        least = middle;
      } else {
        most = middle - 1;
      }
    }
    return least;
  }

  [[nodiscard]] const AgendaIndex& agenda_index() const {
    return agenda_index_.get([&] { return std::make_unique<AgendaIndex>(form_); });
  }

  Agenda::Outcome search(Agenda& agenda, WordView word, bool open, std::uint64_t budget) const {
    agenda.read(word, lookaround_, open);
    return agenda.search(std::array{form_.start, 0U, static_cast<std::uint32_t>(word.size())},
                         budget);
  }

  [[nodiscard]] std::optional<Agenda> derive(WordView word) const {
    Agenda agenda(form_, agenda_index(), word.size());
    const auto outcome = search(agenda, word, false, parse_work_limit.most);
    if (outcome == Agenda::Outcome::gave_up) {
      parse_work_limit.refuse(agenda.work());
    }
    return outcome == Agenda::Outcome::derived ? std::optional(std::move(agenda)) : std::nullopt;
  }

  /// The terminals and nonterminals that an item's rule joined, by where they begin.
  [[nodiscard]] std::vector<std::uint32_t> children_of(std::uint32_t item,
                                                       const Agenda& agenda) const {
    std::vector<std::uint32_t> children;
    for (bool more = true; more;) {
      const auto& [step, operands] = agenda.origin(item);
      if (form_.steps[step].operands[1] != BinaryForm::none) {
        children.push_back(operands[1]);
      }
      item = operands[0];
      const BinaryForm::Node node = agenda.key(item)[0];
      more = node > form_.empty && form_.nodes[node].nonterminal == BinaryForm::none;
    }
    children.push_back(item);
    std::ranges::reverse(children);
    std::vector<std::uint32_t> sorted;
    for (const std::uint32_t index : sorted_indices(children.size(), [&](auto a, auto b) {
           return agenda.key(children[a])[1] < agenda.key(children[b])[1];
         })) {
      if (agenda.key(children[index])[0] != form_.empty) {
        sorted.push_back(children[index]);
      }
    }
    return sorted;
  }

  [[nodiscard]] Derivation read_tree(const Agenda& agenda, const Rules& grammar) const {
    Derivation tree;
    std::vector<std::uint32_t> items{agenda.goal_item()};
    for (std::size_t next = 0; next < items.size(); ++next) {
      const auto key = agenda.key(items[next]);
      Derivation::Node node{.terminal = key[0] < form_.empty};
      for (std::size_t at = 1; at < key.size(); at += 2) {
        node.spans.push_back({key[at], key[at + 1]});
      }
      if (node.terminal) {
        node.label = grammar.alphabet.name(key[0]);
      } else {
        node.label = grammar.name(form_.nodes[key[0]].nonterminal);
        node.rule = form_.steps[agenda.origin(items[next]).step].rule;
        for (const std::uint32_t child : children_of(items[next], agenda)) {
          node.children.push_back(items.size());
          items.push_back(child);
        }
      }
      derivation_limit.require(items.size());
      tree.nodes.push_back(std::move(node));
    }
    return tree;
  }

  BinaryForm form_;
  Lookaround lookaround_;
  std::optional<ChartIndex> chart_index_;
  Lazy<AgendaIndex> agenda_index_;
  std::vector<CountFilter> filters_;
  /// In a large learned grammar, a few nonterminals usually derive nearly all the strings.
  std::unique_ptr<const Parser> common_;
};

}  // namespace detail

}  // namespace langspan
