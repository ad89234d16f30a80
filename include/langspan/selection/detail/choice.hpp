#pragma once

// Chooses among the candidates' proposals.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include <langspan/selection/detail/policy.hpp>
#include <langspan/selection/detail/proposals.hpp>
#include <langspan/selection/detail/pruning.hpp>

namespace langspan::selection {

/// How many examples the constraints may reject if they are left out. A small sample is allowed a
/// few, or one odd example would silence every candidate.
inline std::size_t left_out_budget(double false_reject, std::uint64_t examples) {
  const auto share = static_cast<std::size_t>(false_reject * static_cast<double>(examples));
  const auto allowance = std::min<std::size_t>({policy::small_sample_allowance,
                                                examples / policy::examples_per_allowance,
                                                policy::allowance_fades_at / (examples + 1)});
  return false_reject > 0 ? std::max(share, allowance) : 0;
}

/// Takes every certain proposal. Then, within the budget, it takes the one that catches most
/// further corrupted examples for each true one that it puts at risk.
class Chooser {
 public:
  Chooser(const std::vector<ProposalsOnView>& all, const Draws& examples, const Alphabet& alphabet,
          const Corpus& corrupted)
      : all_(&all),
        levels_(all.size()),
        left_out_(examples.size()),
        examples_(static_cast<double>(examples.total)),
        corrupted_(static_cast<double>(corrupted.size())) {
    for (std::size_t i = 0; i < all.size(); ++i) {
      for (std::size_t level = 0; level < all[i].proposals.size(); ++level) {
        if (all[i].proposals[level].certain) {
          levels_[i] = level;
        } else if (!all[i].proposals[level].rules.empty()) {
          options_.push_back({.candidate = i, .level = level});
        }
      }
    }
    certain_ = taken();
    certain_levels_ = levels_;
    const auto passes = verdicts_of(Checker(certain_, alphabet.size()), alphabet, corrupted);
    const std::size_t shortest = std::ranges::min(examples.strings, {}, &WordView::size).size();
    Corpus survivors;
    for (std::size_t i = 0; i < corrupted.size(); ++i) {
      // A much shorter one may be a member that only the lengths of the sample speak against.
      if (passes[i] == 1 && corrupted[i].size() + 1 >= shortest) {
        survivors.add(corrupted[i]);
      }
    }
    caught_.resize(survivors.size());
    surely_caught_ = static_cast<double>(std::ranges::count(passes, 0));
    std::erase_if(options_, [&](const Option& option) {
      return proposal(option).needs_freedom && 4 * surely_caught_ > corrupted_;
    });
    parallel_for(all.size(), [&](std::size_t i) { find_catches(i, alphabet, survivors); });
  }

  [[nodiscard]] const Constraints& certain() const { return certain_; }

  /// In order of preference.
  Constraints choose(std::size_t budget, double false_reject) {
    // A user who will bear more false rejections asks less of each, and whole hulls come first.
    const double strictness =
        std::min(1.0, LearnOptions{}.false_reject / std::max(false_reject, 1e-9));
    worth_ = policy::worth * strictness * strictness;
    for (const bool hulls_only : {strictness < 1, false}) {
      while (const Option* const best = best_option(budget, hulls_only)) {
        budget -= cost(*best);
        levels_[best->candidate] = best->level;
        std::erase_if(chosen_,
                      [&](const Option* old) { return old->candidate == best->candidate; });
        chosen_.push_back(best);
        for (const std::size_t example : proposal(*best).left_out) {
          left_out_[example] = true;
        }
        for (const std::size_t word : best->catches) {
          caught_[word] = true;
        }
      }
    }
    give_back_the_needless();
    return taken();
  }

 private:
  struct Option {
    std::size_t candidate;
    std::size_t level;
    std::vector<std::size_t> catches{};
  };

  [[nodiscard]] const Proposal& proposal(const Option& option) const {
    return (*all_)[option.candidate].proposals[option.level];
  }

  /// A level says no more than the one above it, so it need only be tried on that one's catches.
  void find_catches(std::size_t candidate, const Alphabet& alphabet, const Corpus& survivors) {
    const Option* above = nullptr;
    for (std::size_t i = options_.size(); i-- > 0;) {
      Option& option = options_[i];
      if (option.candidate != candidate) {
        continue;
      }
      const Checker own((*all_)[candidate].constraints(option.level), alphabet.size());
      if (above == nullptr) {
        option.catches = rejected_by(own, alphabet, survivors);
      } else {
        std::ranges::copy_if(above->catches, std::back_inserter(option.catches),
                             [&](std::size_t k) { return !own.accepts({survivors[k], alphabet}); });
      }
      above = &option;
    }
  }

  [[nodiscard]] std::size_t cost(const Option& option) const {
    return static_cast<std::size_t>(std::ranges::count_if(
        proposal(option).left_out, [&](std::size_t i) { return !left_out_[i]; }));
  }

  /// The doubt about a candidate is borne once, when its first level is bought.
  [[nodiscard]] double further_doubt(const Option& option) const {
    const auto bought = std::ranges::find(chosen_, option.candidate, &Option::candidate);
    return bought == chosen_.end()
               ? proposal(option).doubt
               : std::max(Proposal::least_doubt, proposal(option).doubt - proposal(**bought).doubt);
  }

  /// Some corrupted examples are members, so a constraint that holds by accident catches about as
  /// large a share of them as it would reject of new examples. One worth having catches many times
  /// more, and a good part of all that are caught. In a small sample no share could be that large,
  /// and a fixed one must do.
  [[nodiscard]] bool pays(double gain, double risk) const {
    const double others = surely_caught_ + static_cast<double>(std::ranges::count(caught_, true));
    const auto needed = [&](double worth) {
      return risk * std::min(worth / examples_, policy::enough_gain);
    };
    return gain / corrupted_ > needed(std::min(worth_, policy::least_worth)) &&
           gain / (others + gain) > needed(worth_);
  }

  [[nodiscard]] double gain(const Option& option) const {
    return static_cast<double>(
        std::ranges::count_if(option.catches, [&](std::size_t i) { return !caught_[i]; }));
  }

  [[nodiscard]] const Option* best_option(std::size_t budget, bool hulls_only) const {
    const Option* best = nullptr;
    double best_yield = 0;
    for (const Option& option : options_) {
      if (levels_[option.candidate] >= option.level || cost(option) > budget ||
          (hulls_only && !proposal(option).whole_hull)) {
        continue;
      }
      const double risk = static_cast<double>(cost(option)) + further_doubt(option);
      if (const double more = gain(option); more / risk > best_yield && pays(more, risk)) {
        best = &option;
        best_yield = more / risk;
      }
    }
    return best;
  }

  /// An early choice may add too little to the later ones. The most doubtful are looked at first.
  void give_back_the_needless() {
    std::ranges::stable_sort(chosen_, std::greater(),
                             [&](const Option* option) { return proposal(*option).doubt; });
    for (const Option*& option : chosen_) {
      caught_.assign(caught_.size(), false);
      for (const Option* other : chosen_) {
        for (std::size_t k = 0; other != nullptr && other != option && k < other->catches.size();
             ++k) {
          caught_[other->catches[k]] = true;
        }
      }
      if (!pays(gain(*option), proposal(*option).doubt)) {
        levels_[option->candidate] = certain_levels_[option->candidate];
        option = nullptr;
      }
    }
  }

  [[nodiscard]] Constraints taken() const {
    Constraints all;
    for (std::size_t i = 0; i < levels_.size(); ++i) {
      if (const auto level = levels_[i]) {
        std::ranges::move((*all_)[i].constraints(*level), std::back_inserter(all));
      }
    }
    return all;
  }

  const std::vector<ProposalsOnView>* all_;
  std::vector<std::optional<std::size_t>> levels_;
  Constraints certain_;
  std::vector<std::optional<std::size_t>> certain_levels_;
  std::vector<Option> options_;
  std::vector<const Option*> chosen_;
  std::vector<bool> left_out_;
  std::vector<bool> caught_;
  double examples_;
  double corrupted_;
  double surely_caught_ = 0;
  double worth_ = 0;
};

}  // namespace langspan::selection
