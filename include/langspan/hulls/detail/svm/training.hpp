#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <vector>

#include <langspan/core/check.hpp>
#include <langspan/hulls/detail/held_out.hpp>
#include <langspan/hulls/detail/svm/solver.hpp>

namespace langspan::detail {

struct SvmSettings {
  const AnyKernel& kernel;
  bool normalize;
  std::optional<bool> primal;
  const Limit& gram_limit;
  const Progress& progress;
};

/// Labelled examples in a random order, with a solver for any part of them.
class SvmTraining {
 public:
  /// The first `members` strings are the members. It keeps at most about `most` strings, but does
  /// not thin a class to fewer than a quarter of that.
  SvmTraining(const Sample& all, std::size_t members, std::size_t most, const SvmSettings& settings)
      : examples_(all.alphabet, {}), one_class_(members == all.size()) {
    std::vector<std::size_t> order(all.size());
    std::iota(order.begin(), order.end(), 0);
    Random(1).shuffle(order);
    std::array<std::size_t, 2> counts{};
    for (std::size_t at = 0; at < order.size(); ++at) {
      const bool member = order[at] < members;
      if (std::size_t& count = counts[member ? 1 : 0]; at < most || count < most / 4) {
        examples_.strings.add(all.strings[order[at]]);
        labels_.push_back(member ? 1 : -1);
        folds_.push_back(count++ % fold_count);
      }
    }
    rarest_ = one_class_ ? counts[1] : std::min(counts[0], counts[1]);
    products_ = products_for(settings);
    solver_ = std::make_unique<SvmSolver>(*products_, labels_, settings.progress);
  }

  struct Choice {
    double cost = 0;
    std::optional<Evaluation> held_out{};
  };

  /// The C whose held-out hinge loss is least. Each is tried from the solution of the one before.
  [[nodiscard]] Choice best_cost() {
    constexpr std::array costs{1.0 / 16, 0.25, 1.0, 4.0, 16.0, 64.0, 256.0};
    if (rarest_ < fold_count) {
      return {.cost = costs.back() / solver_->variance()};
    }
    std::array<double, costs.size()> losses{};
    std::array<Evaluation, costs.size()> results{};
    for (std::size_t fold = 0, tested = 0; fold < fold_count && tested < enough_held_out; ++fold) {
      const std::vector<std::size_t> held = start_without(fold);
      for (std::size_t c = 0; c < costs.size(); ++c) {
        solver_->solve(costs[c] / solver_->variance(), rough, 100);
        const double threshold = solver_->threshold();
        for (const std::size_t i : held) {
          const double margin = solver_->value(i) - threshold;
          losses[c] += std::max(0.0, 1 - labels_[i] * margin);
          Totals& totals = labels_[i] > 0 ? results[c].positive : results[c].negative;
          ++(margin < 0 ? totals.rejected : totals.accepted);
        }
      }
      tested += held.size();
    }
    // Losses this close differ only by the solver's tolerance, and the smaller C is the safer.
    const double near_least = 1.01 * std::ranges::min(losses);
    std::size_t best = 0;
    while (losses[best] > near_least) {
      ++best;
    }
    return {.cost = costs[best] / solver_->variance(), .held_out = results[best]};
  }

  /// Fits all the examples, and returns the threshold. `parameter` is C, or ν for one class.
  double fit(double parameter, std::optional<double> false_reject) {
    std::vector<double> held_out;
    for (std::size_t fold = 0; false_reject && rarest_ > 1 && fold < std::min(fold_count, rarest_);
         ++fold) {
      const auto tested = static_cast<double>(held_out.size());
      if (tested < enough_held_out || tested * *false_reject < 20) {
        append_member_scores(solve_without(fold, parameter, rough), held_out);
      }
    }
    solve_without(fold_count, parameter, 1e-3);
    if (!false_reject) {
      return solver_->threshold();
    }

    // Members that tie, as repeated strings do, must not all fall just below the threshold.
    std::vector<std::size_t> all(labels_.size());
    std::iota(all.begin(), all.end(), 0);
    std::vector<double> own;
    append_member_scores(all, own);
    const double limit =
        std::max(held_out_limit(own, *false_reject),
                 held_out.empty() ? -HUGE_VAL : held_out_limit(held_out, *false_reject));
    return -limit - 1e-9 * std::abs(limit) + offset();
  }

  [[nodiscard]] const Sample& examples() const { return examples_; }
  [[nodiscard]] double coefficient(std::size_t i) const { return solver_->coefficient(i); }

 private:
  static constexpr std::size_t fold_count = 5;
  static constexpr std::size_t enough_held_out = 1000;
  static constexpr double rough = 0.05;

  [[nodiscard]] std::unique_ptr<Products> products_for(const SvmSettings& settings) const {
    const Texts texts(examples_.strings, examples_.alphabet);
    if (settings.primal ? *settings.primal : primal_pays(texts, settings.kernel)) {
      if (auto features = number_features(settings.kernel.feature_map(), texts)) {
        return std::make_unique<PrimalProducts>(texts, std::move(features), settings.normalize,
                                                settings.progress);
      }
    }
    settings.gram_limit.require(texts.size());
    return std::make_unique<GramProducts>(examples_, settings.kernel, settings.normalize,
                                          settings.progress);
  }

  /// Returns the examples of that fold.
  std::vector<std::size_t> start_without(std::size_t fold) {
    std::vector<std::size_t> held;
    std::vector<std::size_t> rest;
    for (std::size_t i = 0; i < folds_.size(); ++i) {
      (folds_[i] == fold ? held : rest).push_back(i);
    }
    solver_->start(std::move(rest), one_class_ ? 1 : 0);
    return held;
  }

  std::vector<std::size_t> solve_without(std::size_t fold, double parameter, double tolerance) {
    std::vector<std::size_t> held = start_without(fold);
    const auto used = static_cast<double>(labels_.size() - held.size());
    solver_->solve(one_class_ ? 1 / (parameter * used) : parameter, tolerance, 1000);
    return held;
  }

  /// What to take from a value so that those of different folds can be compared. For one class they
  /// already can, since v is a weighted mean of the members.
  [[nodiscard]] double offset() const { return one_class_ ? 0 : solver_->threshold(); }

  void append_member_scores(std::span<const std::size_t> examples,
                            std::vector<double>& scores) const {
    const double zero = offset();
    for (const std::size_t i : examples) {
      if (labels_[i] > 0) {
        scores.push_back(zero - solver_->value(i));
      }
    }
  }

  Sample examples_;
  bool one_class_;
  std::vector<double> labels_;
  std::vector<std::size_t> folds_;
  std::size_t rarest_ = 0;  // the size of the smaller class
  std::unique_ptr<Products> products_;
  std::unique_ptr<SvmSolver> solver_;
};

}  // namespace langspan::detail
