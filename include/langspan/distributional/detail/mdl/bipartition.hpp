#pragma once

#include <algorithm>
#include <array>
#include <numbers>
#include <span>
#include <vector>

#include <langspan/distributional/detail/mdl/counted_grammar.hpp>

namespace langspan::detail::mdl {

/// How often each rule of one nonterminal was chosen under some condition.
struct Choices {
  struct Choice {
    RuleId rule;
    double count;
  };
  std::vector<Choice> choices{};
  double total = 0;
  /// Set by `Bipartition`.
  std::size_t side = 0;

  void add(RuleId rule, double count) {
    choices.push_back({rule, count});
    total += count;
  }
};

/// Parts some conditions in two, so that each side has frequencies of its own.
class Bipartition {
 public:
  explicit Bipartition(const CountedGrammar& grammar)
      : grammar_(&grammar), counts_(grammar.id_count()) {}

  /// Starts from the oddest condition. Returns the nats saved, less the cost of the copied rules.
  double divide(std::span<Choices> rows) {
    totals_ = {};
    double price = grammar_->symbol_cost();
    for (const Choices& row : rows) {
      for (const auto& [rule, count] : row.choices) {
        price += counts_[rule][0] == 0 ? std::numbers::ln2 : 0;  // to say which side has the rule
        counts_[rule][0] += count;
      }
      totals_[0] += row.total;
      price += std::numbers::ln2;
    }
    const auto gain_of = [&](Choices& row, bool with_rules) {
      const double gain = move(row, with_rules);
      move(row, false);
      return gain;
    };
    std::vector<double> oddities;
    for (Choices& row : rows) {
      oddities.push_back(gain_of(row, false));
    }
    const auto oddest = std::ranges::max_element(oddities) - oddities.begin();
    double gain = move(*(rows.begin() + oddest), true);
    for (const bool with_rules : {false, false, true}) {
      for (Choices& row : rows) {
        gain += gain_of(row, with_rules) > 0 ? move(row, true) : 0;
      }
    }
    for (const Choices& row : rows) {
      for (const auto& choice : row.choices) {
        counts_[choice.rule] = {};
      }
    }
    return gain - price;
  }

 private:
  /// Moves a row to the other side, and returns the nats that this saves.
  double move(Choices& row, bool with_rules) {
    const auto length = [&] {
      double sum = x_log_x(totals_[0]) + x_log_x(totals_[1]);
      for (const auto& choice : row.choices) {
        const std::size_t size = grammar_->body(choice.rule).size();
        for (const double count : counts_[choice.rule]) {
          sum += (with_rules && count > 0 ? grammar_->rule_cost(size, count) : 0) - x_log_x(count);
        }
      }
      return sum;
    };
    const double before = length();
    for (const auto& [rule, count] : row.choices) {
      counts_[rule][row.side] -= count;
      counts_[rule][1 - row.side] += count;
    }
    totals_[row.side] -= row.total;
    row.side = 1 - row.side;
    totals_[row.side] += row.total;
    return before - length();
  }

  const CountedGrammar* grammar_;
  /// By rule and side.
  std::vector<std::array<double, 2>> counts_;
  std::array<double, 2> totals_{};
};

}  // namespace langspan::detail::mdl
