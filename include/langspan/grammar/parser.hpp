#pragma once

// Chooses between the two parsers, and reads trees and readable prefixes off their charts.

#include <cstdint>
#include <optional>
#include <vector>

#include <langspan/core/lazy.hpp>
#include <langspan/grammar/agenda_parser.hpp>
#include <langspan/grammar/chart_parser.hpp>
#include <langspan/grammar/derivation.hpp>
#include <langspan/grammar/shortest.hpp>

namespace langspan {

inline constexpr Limit parse_work_limit{
    .what = "steps in the search for one derivation",
    .most = 500'000'000,
    .advice = "use shorter strings, or a smaller grammar: learn it online, or prune it"};

namespace detail {

/// The `BinaryForm` of the rules that take part in some derivation of a string.
inline BinaryForm useful_form(const Rules& grammar) {
  std::vector<bool> productive;
  for (const Shortest shortest(grammar); const std::uint64_t length : shortest.rule_length) {
    productive.push_back(length != Shortest::never);
  }
  return {grammar, productive};
}

class Parser {
 public:
  /// How many symbols of a word begin some string of the language.
  struct Reach {
    std::size_t length = 0;
    /// False if the search gave up, so that the truth may be more.
    bool exact = true;
  };

  explicit Parser(const Rules& grammar) : form_(useful_form(grammar)), lookaround_(form_) {
    if (grammar.context_free()) {
      chart_index_.emplace(form_, lookaround_);
    }
  }

  [[nodiscard]] bool recognizes(WordView word) const {
    if (chart_index_) {
      return with_chart(*chart_index_, word, [](const auto& chart) { return chart.accepted(); });
    }
    return derive(word).has_value();
  }

  [[nodiscard]] std::optional<Derivation> parse(WordView word, const Rules& grammar) const {
    if (chart_index_ && !recognizes(word)) {
      return std::nullopt;
    }
    const auto agenda = derive(word);
    return agenda ? std::optional(read_tree(*agenda, grammar)) : std::nullopt;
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
    std::erase_if(children, [&](std::uint32_t one) { return agenda.key(one)[0] == form_.empty; });
    std::ranges::stable_sort(children, {}, [&](std::uint32_t one) { return agenda.key(one)[1]; });
    return children;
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
};

}  // namespace detail

}  // namespace langspan
