#pragma once

// Chooses among the parsers: the chart for context-free grammars and the agenda for the rest, and
// for long strings first one that takes linear time where it can.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <langspan/core/detail/lazy.hpp>
#include <langspan/grammar/parsing/detail/agenda_parser.hpp>
#include <langspan/grammar/parsing/detail/chart_parser.hpp>
#include <langspan/grammar/parsing/detail/count_filter.hpp>
#include <langspan/grammar/parsing/detail/forest_weights.hpp>
#include <langspan/grammar/parsing/detail/long_strings.hpp>
#include <langspan/grammar/parsing/detail/read_tree.hpp>
#include <langspan/grammar/sampling/shortest.hpp>
#include <langspan/grammar/types/derivation.hpp>

namespace langspan {

inline constexpr Limit parse_work_limit{
    .what = "steps in the search for one derivation",
    .most = 500'000'000,
    .advice = "use shorter strings, or a smaller grammar: learn it online, or prune it"};

namespace detail {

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

  /// It refers to the grammar.
  explicit Parser(const Rules& grammar) : Parser(grammar, Shortest(grammar)) {}

  /// For some of the rules. `reach` is then right only if all of these derive something.
  Parser(const Rules& grammar, const std::vector<bool>& usable)
      : grammar_(&grammar), form_(grammar, usable), lookaround_(form_) {
    if (grammar.context_free()) {
      chart_index_.emplace(form_, lookaround_);
    }
    for (std::size_t i = 0; grammar.weighted && i < form_.steps.size(); ++i) {
      const std::uint32_t rule = form_.steps[i].rule;
      step_weights_.push_back(rule == BinaryForm::none ? 0
                                                       : std::log(grammar.rules[rule].probability));
    }
  }

  [[nodiscard]] bool recognizes(WordView word) const {
    if (!passes_filters(word)) {
      return false;
    }
    if (const auto quick = long_strings_.verdict(word)) {
      return *quick;
    }
    return (common_ && common_->derives(word)) || derives(word);
  }

  /// In a weighted grammar, the most probable derivation.
  [[nodiscard]] std::optional<Derivation> parse(WordView word) const {
    std::vector<std::uint32_t> rules;
    if (const auto result = long_strings_.run_lr(word, &rules); result.decided) {
      return result.accepted ? std::optional(tree_from_postorder(*grammar_, rules, word.size()))
                             : std::nullopt;
    }
    if (grammar_->weighted) {
      const auto agenda = all_derivations(word);
      if (!agenda) {
        return std::nullopt;
      }
      const ForestWeights best(*agenda, step_weights_, ForestWeights::Combine::best);
      return read_tree(form_, *agenda, best.origins(), *grammar_);
    }
    for (const Parser* parser : {common_.get(), this}) {
      // The chart rejects much sooner than the agenda, but keeps no trees.
      if (parser != nullptr && passes_filters(word) && (!chart_index_ || parser->derives(word))) {
        if (const auto agenda = parser->derive(word)) {
          return read_tree(parser->form_, *agenda, agenda->origins(), *grammar_);
        }
      }
    }
    return std::nullopt;
  }

  /// For a weighted grammar: the natural logarithm of the sum over all derivations.
  [[nodiscard]] double log_probability(WordView word) const {
    std::vector<std::uint32_t> rules;
    if (const auto result = long_strings_.run_lr(word, &rules); result.decided) {
      double sum = result.accepted ? 0 : ForestWeights::impossible;
      for (const std::uint32_t rule : rules) {
        sum += std::log(grammar_->rules[rule].probability);
      }
      return sum;
    }
    const auto agenda = all_derivations(word);
    return agenda ? ForestWeights(*agenda, step_weights_, ForestWeights::Combine::sum)
                        .weight(agenda->goal_item())
                  : ForestWeights::impossible;
  }

  [[nodiscard]] Reach reach(WordView word) const {
    if (const auto result = long_strings_.run_lr(word, nullptr); result.decided) {
      return {result.read};
    }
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
    long_strings_.enable(grammar);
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
    if (most == 0 || passes(most)) {
      return most;
    }
    std::size_t least = 0;
    for (--most; least < most;) {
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

  [[nodiscard]] std::optional<Agenda> all_derivations(WordView word) const {
    return recognizes(word) ? derive(word, true) : std::nullopt;
  }

  [[nodiscard]] std::optional<Agenda> derive(WordView word, bool every_way = false) const {
    Agenda agenda(form_, agenda_index(), word.size());
    if (every_way) {
      agenda.keep_edges();
    }
    const auto outcome = search(agenda, word, false, parse_work_limit.most);
    if (outcome == Agenda::Outcome::gave_up) {
      parse_work_limit.refuse(agenda.work());
    }
    return outcome == Agenda::Outcome::derived ? std::optional(std::move(agenda)) : std::nullopt;
  }

  const Rules* grammar_;
  BinaryForm form_;
  Lookaround lookaround_;
  std::optional<ChartIndex> chart_index_;
  Lazy<AgendaIndex> agenda_index_;
  std::vector<CountFilter> filters_;
  std::vector<double> step_weights_;
  LongStringParser long_strings_;
  /// In a large learned grammar, a few nonterminals usually derive nearly all the strings.
  std::unique_ptr<const Parser> common_;
};

}  // namespace detail

}  // namespace langspan
