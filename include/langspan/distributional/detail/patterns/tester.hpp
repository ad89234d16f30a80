#pragma once

// Puts random derivations to the oracle, and takes back the cells that make them wrong.

#include <algorithm>
#include <functional>
#include <vector>

#include <langspan/distributional/detail/patterns/blame.hpp>

namespace langspan::detail::patterns {

class Tester {
 public:
  explicit Tester(Workspace& work) : work_(&work), table_(&work.table) {}

  /// From now on a cell at fault is only kept from being generated, so all that is derived stays
  /// so.
  void freeze_language() { verdict_ = Fit::conditional; }

  /// Goes on until every cell has been in that many members.
  void test_cells(std::size_t passes) {
    const auto is_due = [&](Edge edge) {
      return table_->cell(edge).fit == Fit::allowed && table_->cell(edge).passes < passes;
    };
    std::vector<Edge> due = table_->cells_that_are(Fit::allowed);
    std::erase_if(due, std::not_fn(is_due));
    work_->random.shuffle(due);
    TrialMaker maker(*work_, TrialMaker::Bias::untried);
    for (std::size_t left = 4 * passes * due.size(); !due.empty() && left > 0;) {
      std::vector<Trial> trials;
      for (std::size_t i = 0; i < std::min(due.size(), batch_size) && left > 0; ++i, --left) {
        trials.push_back(maker.around(due[due.size() - 1 - i], static_cast<std::size_t>(size_)));
      }
      // One query tests many cells while errors are rare, and a small error is quick to trace.
      const std::size_t failures = judge(trials);
      size_ += 0.25 * static_cast<double>(trials.size()) - 1.5 * static_cast<double>(failures);
      size_ = std::clamp(size_, least_size, most_size);
      std::erase_if(due, [&](Edge edge) { return !is_due(edge); });
    }
  }

  /// Tries derivations of `size` patterns like those that `generate` makes, until enough pass in a
  /// row or about that many `queries` are spent. Returns whether errors have become rare.
  bool test_sentences(std::size_t size, std::size_t queries) {
    constexpr double memory = 0.98;
    constexpr double rare = 0.05;
    const std::size_t wanted = work_->teacher->options().tests;
    const std::size_t limit = work_->teacher->size() + queries + 4 * wanted;
    TrialMaker maker(*work_, TrialMaker::Bias::usual);
    double error_rate = 0;
    // Answers that are known already cost nothing, so the rounds are counted too.
    for (std::size_t streak = 0, left = limit; streak < wanted; --left) {
      if (work_->teacher->size() >= limit || left == 0) {
        return error_rate < rare;
      }
      std::vector<Trial> trials(batch_size);
      std::ranges::generate(trials, [&] { return maker.sentence(size); });
      const std::size_t failures = judge(trials);
      streak = failures == 0 ? streak + batch_size : 0;
      error_rate = memory * error_rate + (1 - memory) * static_cast<double>(failures) / batch_size;
    }
    return true;
  }

  /// Takes back the conditional cells that no example uses, and that seem never to be right. A
  /// word like `break` is spared, since random surroundings seldom suit it.
  void test_conditional_cells() {
    for (const Edge edge : table_->cells_that_are(Fit::conditional)) {
      if (table_->cell(edge).uses == 0 && !work_->is_one_word(edge.pattern) &&
          adds_only_errors(edge)) {
        table_->set(edge, Fit::refuted);
      }
    }
  }

 private:
  static constexpr std::size_t batch_size = 8;
  static constexpr double least_size = 4;
  static constexpr double most_size = 40;

  /// Whether there are strings that only this cell derives, and none of a dozen is a member.
  bool adds_only_errors(Edge edge) {
    constexpr std::size_t most_asked = 12;
    constexpr std::size_t patterns_each = 8;
    TrialMaker maker(*work_, TrialMaker::Bias::usual);
    std::vector<Word> added;
    table_->set(edge, Fit::refuted);
    for (std::size_t draws = 0; draws < 4 * most_asked && added.size() < most_asked; ++draws) {
      if (Word word = maker.around(edge, patterns_each).sentence(*table_); !work_->derives(word)) {
        added.push_back(std::move(word));
      }
    }
    table_->set(edge, Fit::conditional);
    return !added.empty() && std::ranges::count(work_->teacher->accepts_each(added), true) == 0;
  }

  /// Returns how many the oracle rejects.
  std::size_t judge(std::vector<Trial>& trials) {
    std::erase_if(trials, [](const Trial& trial) { return trial.is_filler(); });
    std::vector<Word> sentences;
    sentences.reserve(trials.size());
    for (const Trial& trial : trials) {
      sentences.push_back(trial.sentence(*table_));
    }
    const std::vector<bool> verdicts = work_->teacher->accepts_each(sentences);
    const auto stands = [&](const Trial* node) {
      return table_->cell(node->edge).fit == Fit::allowed;
    };
    for (std::size_t i = 0; i < trials.size(); ++i) {
      const std::vector<Trial*> nodes = trials[i].nodes();
      if (verdicts[i]) {
        for (const Trial* node : nodes) {
          ++table_->cell(node->edge).passes;
        }
      } else if (std::ranges::all_of(nodes, stands)) {
        Blame(*work_, std::move(trials[i]), verdict_).assign();
      }
    }
    return static_cast<std::size_t>(std::ranges::count(verdicts, false));
  }

  Workspace* work_;
  PatternTable* table_;
  /// How many patterns a trial of a cell has.
  double size_ = least_size;
  Fit verdict_ = Fit::refuted;
};

}  // namespace langspan::detail::patterns
