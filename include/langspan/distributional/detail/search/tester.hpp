#pragma once

#include <algorithm>
#include <vector>

#include <langspan/distributional/detail/search/novelty.hpp>
#include <langspan/distributional/detail/search/sentences.hpp>

namespace langspan::detail::search {

/// Decides, with the oracle, whether a more general draft may replace the present one.
class Tester {
 public:
  Tester(Teacher& teacher, Novelty& novelty) : teacher_(&teacher), novelty_(&novelty) {}

  /// No later draft may derive this non-member. Earlier failures may have been its doing, so they
  /// are forgotten.
  void refute(Word non_member) {
    refuted_.push_back(std::move(non_member));
    failed_ = {};
  }

  [[nodiscard]] bool has_failed(const Rule& rule) const {
    return failed_.find(key(rule)) != Interner<Symbol>::absent;
  }

  /// The trial differs from the draft by one rule, which stands for each of the bodies.
  bool approves(const Draft& draft, const Draft& trial, const Rule& changed,
                const std::vector<Word>& bodies) {
    teacher_->check_time();
    const auto derived = [&](const Word& word) { return trial.derives(word); };
    // An error that the draft has already is not this change's fault.
    const auto passes = [&](const Word& word) {
      return draft.derives(word) || teacher_->accepts(word);
    };
    if (has_failed(changed) || std::ranges::any_of(refuted_, derived) ||
        !std::ranges::all_of(tests(trial, changed, bodies), passes)) {
      failed_.intern(key(changed));
      return false;
    }
    return true;
  }

  /// The same draws for the same rule, so that a repeated test costs no query.
  [[nodiscard]] Random random_for(const Rule& rule) const {
    return Random(hash_sequence(WordView(key(rule))) + teacher_->options().seed);
  }

 private:
  static Word key(const Rule& rule) {
    return splice(form_of(rule), 0, 0, Word{symbol_of(rule.head)});
  }

  /// Sentences that put the bodies in the places of the rule's head. The most novel come first,
  /// since they fail most often; then the bodies and places in turn.
  std::vector<Word> tests(const Draft& trial, const Rule& changed,
                          const std::vector<Word>& bodies) {
    constexpr std::size_t draws = 100;
    constexpr std::size_t most_novel = 4;
    constexpr std::size_t most_in_turn = 16;
    const Sentences sentences(trial);
    Random random = random_for(changed);
    std::vector<Place> places = sentences.places(changed.head);
    random.shuffle(places);
    const auto draw = [&](std::size_t body, std::size_t place, std::size_t choices) {
      const Word& form = bodies[body % bodies.size()];
      return sentences.draw(
          places.empty() ? form : sentences.enclose(places[place % places.size()], form), choices,
          random);
    };
    std::vector<Word> found;
    found.reserve(draws);
    for (std::size_t i = 0; i < draws; ++i) {
      found.push_back(draw(i, random.next(), i % 8));
    }
    found = novelty_->most_novel(std::move(found), most_novel);
    const std::size_t turns = std::min(std::max(places.size(), bodies.size()), most_in_turn);
    for (std::size_t i = 0; i < turns; ++i) {
      found.push_back(draw(i, i, i == 0 ? 0 : 3 + i % 4 * 2));
    }
    return found;
  }

  Teacher* teacher_;
  Novelty* novelty_;
  std::vector<Word> refuted_;
  Interner<Symbol> failed_;
};

}  // namespace langspan::detail::search
