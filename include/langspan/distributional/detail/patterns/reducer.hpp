#pragma once

// Cuts a member that the table does not derive down to a shorter one of the same kind.

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include <langspan/distributional/detail/patterns/workspace.hpp>

namespace langspan::detail::patterns {

class Reducer {
 public:
  explicit Reducer(Workspace& work) : work_(&work) {}

  /// A shorter member that is not derived either, if one can be found.
  std::optional<Word> shorten(const Word& member) {
    thorough_ = false;
    return shorten(member, 0, member.size());
  }

  /// The same, by every cut within the span, however unlikely.
  std::optional<Word> shorten_thoroughly(const Word& member, std::size_t begin, std::size_t end) {
    thorough_ = true;
    return shorten(member, begin, end);
  }

 private:
  std::optional<Word> shorten(const Word& member, std::size_t begin, std::size_t end) {
    constexpr std::size_t most_tries = 400;
    work_->observe_members();
    work_->derives(member);
    failure_ = work_->parser.reach();
    member_ = member;
    weights_ = work_->laws.running_weights(member);
    cuts_.clear();
    simplify_phrases();
    delete_spans(begin, end);
    const auto best = static_cast<std::ptrdiff_t>(std::min(cuts_.size(), most_tries));
    std::ranges::partial_sort(cuts_, cuts_.begin() + best, std::greater<>());
    cuts_.erase(cuts_.begin() + best, cuts_.end());

    // Batches grow with the failures, so that little is wasted on the way to the first success.
    std::size_t failures = 0;
    for (auto next = cuts_.begin(); next != cuts_.end();) {
      std::vector<Word> batch;
      std::vector<std::size_t> kinds;
      for (; next != cuts_.end() && batch.size() <= failures / 4; ++next) {
        Word shorter = Context::of(member, next->begin, next->end).around(next->filler);
        if (is_worth_asking(shorter, next->kind) && std::ranges::count(batch, shorter) == 0) {
          batch.push_back(std::move(shorter));
          kinds.push_back(next->kind);
        }
      }
      const std::size_t known = work_->teacher->size();
      const std::vector<bool> verdicts = work_->teacher->accepts_each(batch);
      for (std::size_t i = 0; i < batch.size() && work_->teacher->size() > known; ++i) {
        odds_[kinds[i]].record(verdicts[i]);
      }
      for (std::size_t i = 0; i < batch.size(); ++i) {
        if (verdicts[i]) {
          return batch[i];
        }
      }
      failures += work_->teacher->size() - known;
    }
    return std::nullopt;
  }

  /// Puts something shorter in place of a span.
  struct Cut {
    /// How many tokens it is expected to save.
    double gain = 0;
    std::size_t begin = 0;
    std::size_t end = 0;
    Word filler{};
    std::size_t kind = 0;

    auto operator<=>(const Cut&) const = default;
  };

  /// How often cuts of one kind gave a member.
  struct Odds {
    double members = 1;
    double tries = 2;

    void record(bool member) {
      members += member ? 1 : 0;
      ++tries;
    }
    [[nodiscard]] double rate() const { return members / tries; }
  };

  /// What a cut does.
  enum Move : std::uint8_t { deletes, replaces, deletes_phrase, replaces_phrase, unwraps, moves };

  static constexpr std::size_t short_member = 24;

  /// Cuts that hardly ever succeed are given up.
  [[nodiscard]] bool is_promising(std::size_t kind) const {
    constexpr double least_rate = 0.02;
    return thorough_ || odds_[kind].rate() >= least_rate;
  }

  bool is_worth_asking(const Word& shorter, std::size_t kind) {
    Teacher& teacher = *work_->teacher;
    return (teacher.knows(shorter) ? teacher.accepts(shorter) : is_promising(kind)) &&
           !work_->derives(shorter);
  }

  /// A cut's kind is made of its move and of what speaks for it: it keeps the counting laws, and
  /// members have the pairs or even the triples of neighbours that it makes.
  void propose(std::size_t begin, std::size_t end, WordView filler, Move move) {
    const bool is_short = thorough_ || member_.size() <= short_member;
    if (filler.size() >= end - begin ||
        (!is_short && move != unwraps && begin <= failure_ && failure_ < end)) {
      return;
    }
    const auto token = [&](std::size_t place) { return NGrams::at(member_, place); };
    const Symbol first = filler.empty() ? token(end) : filler.front();
    const Symbol last = filler.empty() ? token(begin - 1) : filler.back();
    const NGrams& known = work_->ngrams;
    std::size_t seams = 0;
    if (known.contains(NGrams::bigram(token(begin - 1), first)) &&
        known.contains(NGrams::bigram(last, token(end)))) {
      seams = 1;
      seams += known.contains({token(begin - 2), token(begin - 1), first}) ? 1 : 0;
      seams += known.contains({last, token(end), token(end + 1)}) ? 1 : 0;
    }
    const bool lawful = weights_[begin] == weights_[end];
    const std::size_t kind = seams + (lawful ? 4 : 0) + (is_short ? 8 : 0) + 16 * std::size_t{move};
    if (is_promising(kind) && (seams > 0 || is_short) && (lawful || !thorough_)) {
      const double rate = odds_[kind].rate() * (seams == 0 ? 0.1 : 1) * (lawful ? 1 : 0.3);
      cuts_.push_back({rate * static_cast<double>(end - begin - filler.size()), begin, end,
                       Word(filler.begin(), filler.end()), kind});
    }
  }

  /// The shortest instance, not empty, of a pattern that shares its home slot.
  [[nodiscard]] Word simplest_like(PatternId id) const {
    const PatternTable& table = work_->table;
    Word best = table.instance(id);
    std::size_t best_slots = 0;
    for (const PatternId other : members_of(table.row(table.pattern(id).home_slot))) {
      Word instance = table.instance(other);
      const std::size_t slots = (table.column(other) & table.column(id)).count();
      if (!instance.empty() &&
          std::pair(instance.size(), best_slots) < std::pair(best.size(), slots)) {
        best = std::move(instance);
        best_slots = slots;
      }
    }
    return best;
  }

  void simplify_phrases() {
    std::vector<Word> simplest(work_->table.pattern_count());
    work_->for_each_phrase(member_, [&](PatternId id, std::size_t begin, std::size_t end) {
      if (simplest[id].empty()) {
        simplest[id] = simplest_like(id);
      }
      propose(begin, end, simplest[id], replaces_phrase);
      propose(begin, end, {}, deletes_phrase);
    });
  }

  void delete_spans(std::size_t from, std::size_t to) {
    Word atom;
    if (const auto hint = std::ranges::find(work_->hints, true, &TokenHint::is_phrase);
        hint != work_->hints.end()) {
      atom.push_back(static_cast<Symbol>(hint - work_->hints.begin()));
    }
    std::vector<std::pair<std::size_t, std::size_t>> lawful;
    for (std::size_t begin = from; begin < to; ++begin) {
      int depth = 0;
      for (std::size_t end = begin + 1; end <= to && depth >= 0; ++end) {
        depth += work_->hints[member_[end - 1]].nesting;
        if (depth != 0) {
          continue;
        }
        propose(begin, end, {}, deletes);
        if (weights_[begin] == weights_[end]) {
          propose(begin, end, atom, replaces);
          lawful.emplace_back(begin, end);
        }
      }
    }
    if (to - from <= 2 * short_member) {
      unwrap(lawful);
    }
  }

  /// Puts a span in place of one around it, such as a loop's body in place of the loop. Only an
  /// outer span that cannot lose its ends one at a time is worth it.
  void unwrap(const std::vector<std::pair<std::size_t, std::size_t>>& spans) {
    for (const auto& [begin, end] : spans) {
      for (const auto& [from, to] : spans) {
        const bool has_news = thorough_ || (from <= failure_ && failure_ <= to);
        const WordView opening = member_.subspan(begin, from - std::min(begin, from));
        if (begin < from && to < end && has_news &&
            (weights_[begin] != weights_[from] || !work_->is_balanced(opening))) {
          propose(begin, end, member_.subspan(from, to - from), unwraps);
        }
      }
    }
  }

  Workspace* work_;
  WordView member_;
  /// Where parsing fails. A long member keeps that token, so that it keeps what is new in it.
  std::size_t failure_ = 0;
  bool thorough_ = false;
  std::vector<std::uint64_t> weights_;
  std::vector<Cut> cuts_;
  std::array<Odds, 16 * std::size_t{moves}> odds_{};
};

}  // namespace langspan::detail::patterns
