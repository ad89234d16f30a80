#pragma once

// A learner of CFGs that asks only about the pieces that a counterexample needs. Where the table
// sorts every piece into a class, it keeps a few nonterminals and asks whether one may stand for a
// piece. That need not hold the other way round, so `null` can be a value and still be spelled with
// letters that go in names.

#include <algorithm>
#include <bit>
#include <iterator>
#include <vector>

#include <langspan/distributional/detail/oracles/needless_rules.hpp>
#include <langspan/distributional/detail/search/blame.hpp>
#include <langspan/distributional/detail/search/editor.hpp>
#include <langspan/distributional/detail/search/guess_budget.hpp>

namespace langspan {

inline constexpr Limit oracle_example_limit{
    .what = "symbols in an example for an oracle",
    .most = 10'000,
    .advice = "leave out the long examples, or use words as symbols"};

namespace detail::search {

class RuleSearch final : public Hypothesis {
 public:
  RuleSearch(Teacher& teacher, const Alphabet& alphabet)
      : teacher_(&teacher),
        alphabet_(&alphabet),
        novelty_(teacher, draft_),
        tester_(teacher, novelty_),
        editor_(draft_, teacher, tester_) {}

  void meet(const std::vector<Word>& examples) override {
    oracle_example_limit.require(examples.empty() ? 0 : examples.back().size());
    if (std::bit_width(examples_ + examples.size()) > std::bit_width(examples_)) {
      budget_.reset(examples_ + examples.size());
    }
    examples_ += examples.size();
    add_terminals(draft_, *teacher_, examples);
  }

  bool derives(WordView word) override { return draft_.derives(word); }

  /// The member is first cut down until it shows just one thing that the draft lacks.
  void cover(Word member) override {
    budget_.renew(member.size());
    // A long member shows many things, so the next call resumes where one of them is still there.
    if (trail_.empty() || trail_.front() != member) {
      trail_ = {member};
    }
    while (trail_.size() > 1 && derives(trail_.back())) {
      trail_.pop_back();
    }
    member = trail_.back();
    const auto missed = [&](const Guess& guess) {
      const bool found = is_missed_member(guess);
      if (found) {
        trail_.push_back(guess.word);
      }
      return found;
    };
    do {
      while (shorten(draft_, member, missed)) {
      }
      if (editor_.add_by_one_symbol(member)) {
        return;
      }
    } while (cut_down(member, missed) || swap_span(draft_, member, missed));
    editor_.add(member);
  }

  void exclude(Word non_member) override {
    const auto wrong = [&](const Guess& guess) {
      teacher_->check_time();
      return derives(guess.word) && !teacher_->accepts(guess.word);
    };
    while (shorten(draft_, non_member, wrong) || cut_down(non_member, wrong)) {
    }
    for (std::size_t at = 0; at < non_member.size(); ++at) {
      if (block_is_mixed(draft_, *teacher_, non_member, at)) {
        split_block(draft_, *teacher_, non_member, at);
      }
    }
    drop_derivations(draft_, *teacher_, non_member);
    tester_.refute(std::move(non_member));
  }

  void explore(const std::function<bool(const Word&)>& found) override {
    for (const Guess& guess : variations(draft_)) {
      if (is_missed_member(guess) && !found(guess.word)) {
        return;
      }
    }
  }

  /// A large test takes half its strings from the finished grammar, as `generate` would draw them.
  std::vector<Word> samples(std::size_t count, Random& random) override {
    std::vector<Word> found;
    if (count >= 16 && Sentences(draft_).is_productive(start)) {
      const Rules grammar = without_needless_rules(reduce(rules()), *this, *teacher_);
      const Sampler sampler(grammar);
      while (found.size() < count / 2) {
        found.push_back(sampler(random, sampler.shortest_length() + 100));
      }
    }
    const std::size_t left = count - found.size();
    std::vector<Word> tests = novelty_.most_novel(draw(20 * left, 12, random), left * 2 / 3);
    std::ranges::move(draw(left - tests.size(), 40, random), std::back_inserter(found));
    sort_by_length(found);
    std::ranges::move(found, std::back_inserter(tests));
    return tests;
  }

  [[nodiscard]] std::size_t reach() const override { return SIZE_MAX; }
  [[nodiscard]] std::size_t patience() const override { return 200; }

  void retreat() override {
    for (std::size_t i = 0; i < teacher_->size(); ++i) {
      if (!teacher_->answer(i)) {
        drop_derivations(draft_, *teacher_, teacher_->word(i));
      }
    }
  }

  Rules rules() override {
    Rules grammar = draft_.grammar();
    grammar.alphabet = *alphabet_;
    return grammar;
  }

  [[nodiscard]] Recognizer recognizer(Rules rules) const override {
    return string_recognizer(std::move(rules));
  }

 private:
  /// Sentences of growing size, which use the rules in turn.
  std::vector<Word> draw(std::size_t count, std::size_t most_choices, Random& random) const {
    const Sentences sentences(draft_);
    std::vector<Word> forms;
    for (std::size_t r = 0; r < draft_.rules().size(); ++r) {
      if (sentences.is_useful(r)) {
        forms.push_back(sentences.enclose(draft_.rules()[r].head, form_of(draft_.rules()[r])));
      }
    }
    random.shuffle(forms);
    std::vector<Word> found;
    for (std::size_t i = 0; i < count && !forms.empty(); ++i) {
      std::size_t choices = 2 + most_choices * i / count;
      while (random.below(32) == 0) {
        choices *= 2;  // so that no size is out of reach
      }
      found.push_back(sentences.draw(forms[i % forms.size()], choices, random));
    }
    return found;
  }

  /// Whether a guess is a member that the draft does not derive, as far as it is worth asking.
  bool is_missed_member(const Guess& guess) {
    teacher_->check_time();
    if (teacher_->knows(guess.word)) {
      return teacher_->accepts(guess.word) && !derives(guess.word);
    }
    const std::size_t level = novelty_.level(guess.word);
    if (!budget_.permits(guess.move, level) || derives(guess.word)) {
      return false;
    }
    const bool member = teacher_->accepts(guess.word);
    budget_.record(guess.move, level, member);
    return member;
  }

  Teacher* teacher_;
  const Alphabet* alphabet_;
  Draft draft_;
  Novelty novelty_;
  Tester tester_;
  Editor editor_;
  GuessBudget budget_;
  std::size_t examples_ = 0;
  /// The last member covered, and the steps by which it was cut down.
  std::vector<Word> trail_;
};

}  // namespace detail::search
}  // namespace langspan
