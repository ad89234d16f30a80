#pragma once

// The steps of the default method that need only a sample.

#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include <langspan/selection/constraint_model.hpp>
#include <langspan/selection/detail/hold_out.hpp>
#include <langspan/selection/detail/noise.hpp>

namespace langspan::choice {

/// Chooses constraints from four fifths of a sample. From then on they are only ever widened or
/// dropped, so that their failures on any other examples bound the finished model's.
class Chooser {
 public:
  /// `parts` holds the sample and the settings.
  Chooser(ConstraintModel::Parts parts, const Progress& progress) : parts_(std::move(parts)) {
    const Digest& sample = parts_.sample;
    if (sample.strings.empty()) {
      throw InputError("there are no examples to learn from");
    }
    parts_.report = {.examples = sample.total,
                     .distinct = sample.distinct(),
                     .distinct_is_exact = sample.complete()};
    const auto [training, held] = hold_out(believed_examples(progress));
    progress.step("choosing constraints", 0);
    const Budget budget = Budget::of(parts_.false_reject, training.total);
    const Proposals proposals = propose(training, sample.alphabet, budget.all, progress);
    parts_.report.skipped = proposals.skipped;
    mutants_ = Mutator(training.strings, symbols()).run();
    constraints_ = Buyer(proposals.all, training, symbols(), mutants_).buy(budget);
    progress.step("choosing constraints", 0);
    // Families work with estimates and shortcuts; this exact check is what makes a rule true.
    widen(constraints_, symbols(), training.strings);
    constraints_ = with_spares(constraints_, first_catchers(constraints_, symbols(), mutants_));
    test_on(held);
  }

  [[nodiscard]] const Digest& sample() const { return parts_.sample; }
  [[nodiscard]] Constraints& constraints() { return constraints_; }
  [[nodiscard]] LearnReport& report() { return parts_.report; }
  [[nodiscard]] std::size_t symbols() const { return parts_.sample.alphabet.size(); }

  /// How many more examples may be set aside.
  [[nodiscard]] std::uint64_t noise_left() const {
    const auto allowed =
        static_cast<std::uint64_t>(parts_.noise * static_cast<double>(parts_.sample.total));
    return allowed - std::min(allowed, parts_.report.set_aside);
  }

  /// Takes further examples to be wrong.
  void set_aside(const Digest& wrong) {
    parts_.report.set_aside += wrong.total;
    for (std::size_t i = 0; i < wrong.strings.size(); ++i) {
      suspects_.add(wrong.strings[i], wrong.draws[i]);
    }
  }

  /// Counts the failures on examples that played no part in the choice, then accepts them.
  void test_on(const Draws& unseen) {
    parts_.report.held_out += unseen.total;
    for (const std::size_t i : widen(constraints_, symbols(), unseen.strings)) {
      parts_.report.held_out_rejected += unseen.counts[i];
    }
  }

  ConstraintModel finish() && {
    for (const WordView word : suspects_.strings) {
      mutants_.add(word);
    }
    std::vector<bool> needed = first_catchers(constraints_, symbols(), mutants_);
    drop_covered(constraints_, symbols(), mutants_, needed);
    for (std::size_t i = 0; i < constraints_.size(); ++i) {
      (needed[i] ? parts_.constraints : parts_.spares).push_back(constraints_[i]);
    }
    parts_.report.set_aside -= suspects_.total;
    for (const std::size_t i : rejected_by(parts_.constraints, symbols(), suspects_.strings)) {
      parts_.report.set_aside += suspects_.counts[i];
    }
    return ConstraintModel(std::move(parts_));
  }

 private:
  Draws believed_examples(const Progress& progress) {
    const Digest& sample = parts_.sample;
    Draws all{.strings = sample.strings, .counts = sample.draws, .total = sample.sampled()};
    if (parts_.noise == 0) {
      return all;
    }
    const std::vector<bool> wrong = NoiseFinder(all, sample.alphabet, parts_.noise).run(progress);
    Draws believed;
    for (std::size_t i = 0; i < wrong.size(); ++i) {
      (wrong[i] ? suspects_ : believed).add(all.strings[i], all.counts[i]);
    }
    parts_.report.set_aside = suspects_.total;
    return believed;
  }

  ConstraintModel::Parts parts_;
  Draws suspects_;
  Corpus mutants_;
  Constraints constraints_;
};

}  // namespace langspan::choice
