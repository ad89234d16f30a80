#pragma once

// The loop of every learner with an oracle: find a string on which the hypothesis and the oracle
// differ, and revise the hypothesis.

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include <langspan/distributional/detail/oracles/hypothesis.hpp>

namespace langspan::detail {

class Dialogue {
 public:
  Dialogue(Teacher& teacher, std::unique_ptr<Hypothesis> hypothesis)
      : teacher_(&teacher), hypothesis_(std::move(hypothesis)), random_(teacher.options().seed) {}

  [[nodiscard]] Hypothesis& hypothesis() const { return *hypothesis_; }
  [[nodiscard]] std::size_t revisions() const { return revisions_; }

  /// False if the errors did not stop coming, as for a language outside the learner's class.
  [[nodiscard]] bool settled() const { return settled_; }

  /// Takes more examples, shortest first, and revises the hypothesis until no error can be found.
  void learn(const std::vector<Word>& fresh) {
    constexpr std::size_t tests_when_unchanged = 2;
    examples_.insert(examples_.end(), fresh.begin(), fresh.end());
    const std::size_t before = revisions_;
    hypothesis_->meet(fresh);
    members_left_ = hypothesis_->patience();
    exclusions_left_ = most_exclusions;
    if (cover(fresh) || before != tested_ || test(tests_when_unchanged)) {
      settle();
    }
  }

  /// Learns from a string on which the hypothesis is wrong.
  void revise(const Word& word) {
    if (!teacher_->accepts(word)) {
      exclude(word);
      return;
    }
    teacher_->check_time();
    ++revisions_;
    const std::size_t known = teacher_->size();
    hypothesis_->cover(word);
    // Its queries may have exposed an error, which would mislead the next revision.
    for (std::size_t i = known; i < teacher_->size(); ++i) {
      if (!teacher_->answer(i) && hypothesis_->derives(teacher_->word(i))) {
        exclude({teacher_->word(i).begin(), teacher_->word(i).end()});
      }
    }
  }

 private:
  /// After this many, the hypothesis only shrinks, so the loop ends.
  static constexpr std::size_t most_exclusions = 300;

  void settle() {
    settled_ = true;
    sort_by_length(examples_);
    while (cover(examples_) || revise_by_record() || explore() || test(teacher_->options().tests)) {
    }
    tested_ = revisions_;
  }

  void exclude(const Word& non_member) {
    teacher_->check_time();
    ++revisions_;
    spend(exclusions_left_);
    hypothesis_->exclude(non_member);
  }

  bool cover(const std::vector<Word>& examples) {
    const std::size_t before = revisions_;
    for (const Word& example : examples) {
      teacher_->check_time();
      while (exclusions_left_ > 0 && !hypothesis_->derives(example)) {
        teacher_->confirm(example);
        revise(example);
      }
    }
    return revisions_ != before;
  }

  /// Every answer so far is a free example or counterexample.
  bool revise_by_record() {
    std::vector<Word> non_members;
    std::vector<Word> missed;
    for (std::size_t i = 0; i < teacher_->size(); ++i) {
      teacher_->check_time();
      const WordView word = teacher_->word(i);
      const bool member = teacher_->answer(i);
      if ((!member || word.size() <= hypothesis_->reach()) &&
          hypothesis_->derives(word) != member) {
        (member ? missed : non_members).emplace_back(word.begin(), word.end());
      }
    }
    const std::size_t before = revisions_;
    sort_by_length(non_members);
    for (const Word& non_member : non_members) {
      if (hypothesis_->derives(non_member)) {
        exclude(non_member);
      }
    }
    sort_by_length(missed);
    for (const Word& member : missed) {
      if (non_members.empty() && !hypothesis_->derives(member) && !adopt(member)) {
        break;
      }
    }
    return revisions_ != before;
  }

  /// Tries combinations that no example shows.
  bool explore() {
    if (!settled_ || explored_ == revisions_) {
      return false;
    }
    explored_ = revisions_;
    hypothesis_->explore([&](const Word& member) { return adopt(member); });
    return explored_ != revisions_;
  }

  bool test(std::size_t count) {
    return std::ranges::any_of(hypothesis_->samples(count, random_), [&](const Word& sample) {
      if (teacher_->accepts(sample)) {
        return false;
      }
      exclude(sample);
      return true;
    });
  }

  /// Learns from a member of the learner's own finding, if there is patience left.
  bool adopt(const Word& member) {
    if (exclusions_left_ == 0 || !spend(members_left_)) {
      return false;
    }
    revise(member);
    return true;
  }

  bool spend(std::size_t& left) {
    left -= left > 0 ? 1 : 0;
    settled_ = settled_ && left > 0;
    return left > 0;
  }

  Teacher* teacher_;
  std::unique_ptr<Hypothesis> hypothesis_;
  Random random_;
  std::vector<Word> examples_;
  std::size_t revisions_ = 0;
  /// The number of revisions when it last explored, and when it last passed its tests.
  std::size_t explored_ = 0;
  std::size_t tested_ = 0;
  std::size_t members_left_ = 0;
  std::size_t exclusions_left_ = 0;
  bool settled_ = true;
};

}  // namespace langspan::detail
