#pragma once

// The steps of the default method, in order.

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include <langspan/selection/detail/choice.hpp>
#include <langspan/selection/detail/draft.hpp>
#include <langspan/selection/detail/finishing.hpp>
#include <langspan/selection/detail/mode_choice.hpp>
#include <langspan/selection/detail/modes.hpp>
#include <langspan/selection/detail/negatives.hpp>
#include <langspan/selection/detail/passes.hpp>

namespace langspan::selection {

class Learner {
 public:
  Learner(const ExampleSample& sample, const LearnOptions& options)
      : sample_(&sample),
        options_(&options),
        split_(DrawKeys(sample.draws, sample.alphabet).split_exactly()),
        report_{.examples = sample.total,
                .distinct = sample.draws.size(),
                .distinct_is_exact = sample.complete()},
        odd_(alphabet(), corrupted_, sample.total, odd_budget(sample.total), options.noise > 0) {
    if (sample.draws.size() == 0) {
      throw InputError("there are no examples to learn from");
    }
    odd_.note_missing_symbols(alphabet().size() -
                              Training({}, alphabet(), split_.training, 0).used.size());
    suspects_ = take_out_suspects();
    corrupted_ = corrupt(split_.training, SIZE_MAX);
    options.progress.step("choosing constraints", 0);
    Choice choice = choose(split_.training, corrupted_, budget());
    report_.skipped = std::move(choice.skipped);
    draft_.constraints = std::move(choice.chosen);
    try_modes(choice.certain);
    options.progress.step("choosing constraints", 0);
    draft_.thin_out(
        [&](const Constraints& all) { return with_spares(all, alphabet(), corrupted_); });
    // The few exceptions are chosen last, from all the odd examples together.
    if (options.noise > 0) {
      odd_.admit(draft_, std::exchange(suspects_, {}));
    }
  }

  /// Takes in the examples that the sample had no room for. Usually one pass finds all that break a
  /// constraint; otherwise each pass deals with a sample of them.
  void read_the_rest(Passes& passes) {
    constexpr int most_widenings = 2;
    report_.distinct = passes.distinct();
    report_.held_out = (sample_->total - sample_->draws.total) / held_out_share;
    for (int pass = 0;; ++pass) {
      const ModeChecker checker = draft_.checker(alphabet());
      const ExampleSample rejected = passes.rest(
          [&](const Text& text) { return !checker.accepts(text) && !odd_.holds(text); });
      const Split split = DrawKeys(rejected.draws, alphabet()).split();
      if (rejected.complete() && pass <= most_widenings) {
        odd_.admit(draft_, split.training);
        split_.held_out.add(split.held_out);
        return;
      }
      const bool all_noise = options_->noise > 0 && rejected.total <= odd_.room();
      if (pass == most_widenings || (all_noise && pass < most_widenings)) {
        test(rejected.total / held_out_share);
      }
      if (all_noise) {
        odd_.keep_apart_unlisted(rejected.total);
        return;
      }
      const bool last_resort = pass >= most_widenings;
      widen(draft_.constraints, draft_.modes.size(), alphabet(),
            last_resort ? rejected.draws.strings : split.training.strings, /*drop=*/last_resort);
      if (rejected.complete()) {
        return;
      }
    }
  }

  ConstraintModel finish() && {
    test(0);
    suspects_.add(split_.held_out);
    odd_.admit(draft_, distinct(suspects_));
    for (const WordView word : odd_.apart().strings) {
      corrupted_.add(word);
    }
    draft_.thin_out([&](const Constraints& all) { return pruned(all, alphabet(), corrupted_); });

    return finished_model(draft_, odd_, *sample_, *options_, report_);
  }

 private:
  [[nodiscard]] const Alphabet& alphabet() const { return sample_->alphabet; }

  static Draws distinct(const Draws& draws) {
    Interner<Symbol> known;
    Draws merged{.total = draws.total};
    for (std::size_t i = 0; i < draws.size(); ++i) {
      const std::uint32_t id = known.intern(draws.strings[i]);
      if (id == merged.size()) {
        merged.strings.add(draws.strings[i]);
        merged.counts.push_back(0);
      }
      merged.counts[id] += draws.counts[i];
    }
    return merged;
  }

  /// How many of so many examples may be set aside, or else be exceptions.
  [[nodiscard]] std::uint64_t odd_budget(std::uint64_t examples) const {
    const auto share = [&](double rate) {
      return static_cast<std::uint64_t>(rate * static_cast<double>(examples));
    };
    if (options_->noise > 0 || options_->false_reject == 0) {
      return share(options_->noise);
    }
    return std::clamp<std::uint64_t>(
        share(std::min(options_->false_reject, LearnOptions{}.false_reject)),
        examples >= policy::examples_for_an_exception ? 1 : 0, policy::most_exceptions);
  }

  /// What exceptions may take of the budget of false rejections is not there for the choice.
  [[nodiscard]] std::size_t budget() const {
    const std::size_t all = left_out_budget(options_->false_reject, split_.training.total);
    return all - std::min<std::size_t>(all / 2, options_->noise > 0 ? 0 : suspects_.total);
  }

  Draws take_out_suspects() {
    const Draws all = std::exchange(split_.training, {});
    // The whole sample's budget, since all the odd examples may fall on this side.
    const std::uint64_t budget = odd_budget(sample_->draws.total);
    const std::vector<bool> odd = budget > 0
                                      ? OutlierFinder(all, alphabet(), *options_, budget).run()
                                      : std::vector<bool>(all.size());
    Draws suspects;
    for (std::size_t i = 0; i < all.size(); ++i) {
      (odd[i] ? suspects : split_.training).add(all.strings[i], all.counts[i]);
    }
    return suspects;
  }

  /// The user's negatives count as much as all the corrupted examples together.
  [[nodiscard]] Corpus corrupt(const Draws& examples, std::size_t most) const {
    Corpus words =
        Corrupter(examples.strings, alphabet().size()).run(std::min<std::size_t>(most, 200'000));
    const std::size_t wanted =
        negatives_.size() == 0 ? 0 : std::max(words.size(), negatives_.size());
    for (std::size_t k = 0; k < wanted; ++k) {
      words.add(negatives_[k % negatives_.size()]);
    }
    return words;
  }

  struct Choice {
    Constraints chosen;
    /// Those that are beyond doubt.
    Constraints certain;
    std::vector<std::string> skipped;
  };

  [[nodiscard]] Choice choose(const Draws& examples, const Corpus& corrupted,
                              std::size_t budget) const {
    const bool has_negatives = negatives_.size() > 0;
    const AllProposals proposals =
        propose(examples, alphabet(), *options_,
                budget * (has_negatives ? policy::reach_for_negatives : 1));
    Chooser chooser(proposals.all, examples, alphabet(), corrupted);
    Constraints chosen = chooser.choose(budget, options_->false_reject);
    if (has_negatives) {
      add_rules_against(negatives_, proposals.all, alphabet(), budget, chosen);
    }
    // Candidates work with estimates and shortcuts; this exact check is what makes a rule true.
    widen(chosen, 0, alphabet(), examples.strings);
    return {std::move(chosen), chooser.certain(), proposals.skipped};
  }

  void try_modes(const Constraints& certain) {
    if (alphabet().size() > ModeFinder::most_symbols) {
      return;
    }
    Draft united{.modes = ModeFinder(split_.training, alphabet().size()).run()};
    if (united.modes.empty()) {
      return;
    }
    united.constraints =
        split_.training.total >= policy::examples_to_keep_choices ? draft_.constraints : certain;
    widen(united.constraints, 0, alphabet(), split_.training.strings);
    const std::size_t count = united.modes.size();
    for (std::size_t mode = 1; mode <= count; ++mode) {
      const Draws& examples = united.modes[mode - 1];
      Choice own =
          choose(examples, corrupt(examples, corrupted_.size() / count), (budget() + 1) / 2);
      for (Constraint& constraint : own.chosen) {
        constraint.mode = mode;
        united.constraints.push_back(std::move(constraint));
      }
    }
    report_.models_compared = 2;
    if (modes_pay(united, draft_, split_, corrupted_, alphabet())) {
      draft_ = std::move(united);
    }
  }

  /// Counts the failures on the held-out examples, once, before they have any effect.
  void test(std::uint64_t further_failures) {
    if (std::exchange(tested_, true)) {
      return;
    }
    const Draws& held = split_.held_out;
    report_.held_out += held_in_sample_;
    report_.held_out_rejected = further_failures;
    for (const std::size_t i : rejected_by(draft_.checker(alphabet()), alphabet(), held.strings)) {
      const bool excused = options_->noise == 0 && odd_.holds(held.strings[i]);
      report_.held_out_rejected += excused ? 0 : held.counts[i];
    }
    report_.held_out = std::max(report_.held_out, report_.held_out_rejected);
  }

  const ExampleSample* sample_;
  const LearnOptions* options_;
  Split split_;
  std::uint64_t held_in_sample_ = split_.held_out.total;
  Draws suspects_;
  Corpus negatives_ = spelled_in(alphabet(), options_->negative);
  LearnReport report_;
  Corpus corrupted_;
  OddExamples odd_;
  Draft draft_;
  bool tested_ = false;
};

LANGSPAN_INLINE ConstraintModel learn_from_sample(const ExampleSample& sample,
                                                  const LearnOptions& options) {
  return Learner(sample, options).finish();
}

LANGSPAN_INLINE ConstraintModel learn_constraints(const Source& examples,
                                                  const LearnOptions& options) {
  const auto within = [](double share, double most) { return share >= 0 && share <= most; };
  if (!within(options.false_reject, 1)) {
    throw InputError("the share of false rejections must be from 0 to 1");
  }
  if (!within(options.noise, 0.5)) {
    throw InputError("the share of noise must be from 0 to 0.5");
  }
  Passes passes(examples, options.progress, options.gather);
  Learner learner(passes.sample(), options);
  if (!passes.sample().complete()) {
    learner.read_the_rest(passes);
  }
  return std::move(learner).finish();
}

}  // namespace langspan::selection
