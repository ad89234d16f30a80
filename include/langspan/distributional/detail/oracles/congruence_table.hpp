#pragma once

// The congruential learner of Yoshinaka's slides, for any kind of piece. Two pieces are alike if
// the oracle gives them the same answer in every context tried so far. Pieces grow only when a
// member is not generated; contexts grow when a generated string is no member.

#include <algorithm>
#include <concepts>
#include <map>
#include <set>
#include <vector>

#include <langspan/core/corpus.hpp>
#include <langspan/distributional/detail/oracles/congruence.hpp>
#include <langspan/distributional/detail/oracles/hypothesis.hpp>
#include <langspan/grammar/reduction/reduce.hpp>
#include <langspan/grammar/sampling/sampler.hpp>

namespace langspan {

inline constexpr Limit oracle_piece_limit{
    .what = "pieces to sort with an oracle",
    .most = 200'000,
    .advice = "start from shorter examples, or use a smaller p or r"};

namespace detail {

/// What a piece is.
template <class T>
concept PieceKind = requires(const T& kind, WordView word, const Corpus& strings,
                             const Congruence& classes, Rules rules) {
  kind.for_each_cut(word, std::function<void(Cut)>());
  // The grammar in which alike pieces replace each other, starting from the strings.
  { kind.read_off(strings, classes) } -> std::same_as<Rules>;
  { T::recognizer(rules) } -> std::same_as<Recognizer>;
  // The smallest words, and others that no swap of pieces makes; members or not.
  { kind.guesses(strings) } -> std::same_as<std::vector<Word>>;
  { T::longest } -> std::convertible_to<std::size_t>;
};

template <PieceKind Kind>
class CongruenceTable final : public Hypothesis {
 public:
  CongruenceTable(Teacher& teacher, Kind kind) : teacher_(&teacher), kind_(std::move(kind)) {}

  void meet(const std::vector<Word>& examples) override {
    longest_ = std::max(longest_, examples.empty() ? 0 : examples.back().size());
    derives_ = nullptr;  // the alphabet may have grown
  }

  bool derives(WordView word) override {
    rebuild();
    return derives_(word);
  }

  void cover(Word member) override {
    // Counted first, so that too large an example is refused before any query.
    std::size_t count = classes_.size();
    kind_.for_each_cut(member, [&](Cut) { oracle_piece_limit.require(++count); });
    before_last_member_ = rules();
    answers_before_ = teacher_->size();
    derives_ = nullptr;
    kind_.for_each_cut(member, [&](Cut cut) {
      if (const Word piece = cut_out(member, cut); !classes_.find(piece)) {
        classes_.add(*teacher_, piece, cut_out(member, cut, true));
      }
    });
    strings_.add(member);
    longest_cut_ = std::max(longest_cut_, member.size());
  }

  /// A generated string comes from a member by swapping alike pieces, so one of those swaps leaves
  /// the language. Swaps are undone, the shortest result first, until one comes back into it; its
  /// context then divides the class.
  void exclude(Word non_member) override {
    const auto shorter = [](const Word& a, const Word& b) {
      return a.size() != b.size() ? a.size() < b.size() : a < b;
    };
    struct Swap {
      std::size_t piece;
      Word context;
    };
    std::map<Word, Swap, decltype(shorter)> open;
    std::set<Word> seen{non_member};
    for (Word word = std::move(non_member);;) {
      kind_.for_each_cut(word, [&](Cut cut) {
        const auto id = classes_.find(cut_out(word, cut));
        if (!id || classes_.alike(*id).size() == 1) {
          return;
        }
        const Swap swap{.piece = *id, .context = cut_out(word, cut, true)};
        for (const std::size_t other : classes_.alike(*id)) {
          Word swapped = plug(swap.context, classes_.piece(other));
          if (swapped.size() <= Kind::longest && !seen.contains(swapped)) {
            open.emplace(std::move(swapped), swap);
          }
        }
      });
      Swap swap;
      do {
        teacher_->check_time();
        if (open.empty()) {
          throw BudgetSpent("a wrong string was too long to trace");
        }
        auto next = open.extract(open.begin());
        word = std::move(next.key());
        swap = std::move(next.mapped());
        seen.insert(word);
      } while (!derives(word));
      if (teacher_->accepts(word)) {
        classes_.split(*teacher_, swap.piece, swap.context);
        derives_ = nullptr;
        return;
      }
    }
  }

  /// Tries the kind's own guesses, and pieces in the contexts of other classes.
  void explore(const std::function<bool(const Word&)>& found) override {
    constexpr std::size_t draws = 2000;
    std::vector<Word> guesses = kind_.guesses(strings_);
    Random random(teacher_->options().seed);
    for (std::size_t i = 0; i < draws && classes_.size() > 0; ++i) {
      const std::size_t host = random.below(classes_.size());
      const std::size_t donor = random.below(classes_.size());
      if (classes_.gaps(host) == classes_.gaps(donor)) {
        guesses.push_back(plug(classes_.context(host), classes_.piece(donor)));
      }
    }
    sort_by_length(guesses);
    for (const Word& guess : guesses) {
      if (guess.size() <= reach() && !derives(guess) && teacher_->accepts(guess) && !found(guess)) {
        return;
      }
    }
  }

  std::vector<Word> samples(std::size_t count, Random& random) override {
    rebuild();
    const Sampler sampler(rules_);
    std::vector<Word> found;
    for (std::size_t i = 0; i < 4 * count && !strings_.empty(); ++i) {
      // Half stay near the examples, where an error is quick to trace.
      const std::size_t most = i % 2 == 0 ? longest_cut_ + 8 : 2 * longest_ + 20;
      found.push_back(sampler(random, std::min(most, Kind::longest)));
    }
    sort_by_length(found);
    random.shuffle(found);
    found.resize(std::min(found.size(), count));
    sort_by_length(found);
    return found;
  }

  /// Pieces multiply with length, so its own examples stay near the size of those it was given.
  [[nodiscard]] std::size_t reach() const override {
    return std::min({longest_ + 2, longest_cut_ + 2, Kind::longest});
  }
  [[nodiscard]] std::size_t patience() const override { return 30; }

  void retreat() override {
    for (std::size_t i = answers_before_; i < teacher_->size(); ++i) {
      if (!teacher_->answer(i) && derives(teacher_->word(i))) {
        before_last_member_.alphabet = rules_.alphabet;
        rules_ = before_last_member_;
        derives_ = recognizer(rules_);
        return;
      }
    }
  }

  Rules rules() override {
    rebuild();
    return rules_;
  }

  [[nodiscard]] Recognizer recognizer(Rules rules) const override {
    return Kind::recognizer(std::move(rules));
  }

 private:
  void rebuild() {
    if (!derives_) {
      rules_ = reduce(kind_.read_off(strings_, classes_));
      derives_ = recognizer(rules_);
    }
  }

  Teacher* teacher_;
  Kind kind_;
  Congruence classes_;
  /// The members that have been cut up.
  Corpus strings_;
  std::size_t longest_ = 0;
  std::size_t longest_cut_ = 0;
  Rules rules_;
  Rules before_last_member_;
  std::size_t answers_before_ = SIZE_MAX;
  /// Empty while the rules are out of date.
  Recognizer derives_;
};

}  // namespace detail
}  // namespace langspan
