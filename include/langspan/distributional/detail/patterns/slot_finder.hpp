#pragma once

// Decides which spans of a new phrase are slots.

#include <algorithm>
#include <functional>
#include <vector>

#include <langspan/distributional/detail/patterns/gaps.hpp>
#include <langspan/distributional/detail/patterns/trials.hpp>
#include <langspan/grammar/detail/sort_by.hpp>

namespace langspan::detail::patterns {

/// What the parts of a change to the table cost, where a token in a new pattern costs 1. They were
/// chosen on the benchmark's languages, whose results change little over a wide range.
namespace costs {

/// A slot in a new pattern; but hardly less than a token if only a keyword is known to fill it.
inline constexpr double slot = 0.4;
inline constexpr double keyword_slot = 0.9;
/// An old pattern in one more slot, and the extra if it is right there only sometimes.
inline constexpr double cell = 0.6;
inline constexpr double condition = 0.75;
/// A new slot in an old pattern: for something optional, or for what takes the place of a token.
inline constexpr double option = 1.5;
inline constexpr double keyword_choice = 0.3;
inline constexpr double phrase_choice = 2;
/// The same for what takes the place of several parts, which become a pattern of their own.
inline constexpr double factoring = 1.2;
/// Signs that a pattern is no phrase: it has no token and is no list; it goes in no slot like its
/// own; it starts with a slot and does not nest.
inline constexpr double no_token = 1.5;
inline constexpr double isolation = 0.5;
inline constexpr double dangling = 0.3;

}  // namespace costs

class SlotFinder {
 public:
  SlotFinder(Workspace& work, WordView word, const Spans& spans)
      : work_(&work), word_(word), spans_(&spans) {}

  [[nodiscard]] double cost_of_slot(WordView filler) const {
    return is_keyword(filler) ? costs::keyword_slot : costs::slot;
  }

  double cost_of(const std::vector<Part>& body, const Context& home) {
    double cost =
        std::ranges::all_of(body, &Part::is_slot) && !is_list(body, home) ? costs::no_token : 0;
    for (const Part& part : body) {
      cost += part.is_slot() ? cost_of_slot(part.tokens) : 1;
    }
    return cost;
  }

  /// Whether the phrase can fill its own first or last slot.
  bool nests(const std::vector<Part>& body, const Context& home) {
    Word phrase;
    for (const Part& part : body) {
      append(phrase, part.tokens);
    }
    const auto fills = [&](std::size_t begin, std::size_t end) {
      return work_->teacher->accepts(home.around(Context::of(phrase, begin, end).around(phrase)));
    };
    return (body.front().is_slot() && fills(0, body.front().tokens.size())) ||
           (body.back().is_slot() &&
            fills(phrase.size() - body.back().tokens.size(), phrase.size()));
  }

  bool is_list(const std::vector<Part>& body, const Context& home) {
    return std::ranges::all_of(body, &Part::is_slot) && nests(body, home) &&
           std::ranges::all_of(body, [&](const Part& part) {
             return work_->teacher->accepts(home.around(part.tokens));
           });
  }

  /// The least that a pattern for the span could cost, without asking.
  [[nodiscard]] double least_cost(std::size_t begin, std::size_t end) const {
    std::vector<double> cost(end + 1);
    for (std::size_t to = begin + 1; to <= end; ++to) {
      cost[to] = cost[to - 1] + 1;
      for (std::size_t from = to == end ? begin + 1 : begin; from < to; ++from) {
        cost[to] =
            (*spans_)(from, to).any()
                ? std::min(cost[to], cost[from] + cost_of_slot(word_.subspan(from, to - from)))
                : cost[to];
      }
    }
    return cost[end];
  }

  /// The body of a pattern for the span, which stands in `home`. Longer phrases are tried first.
  std::vector<Part> body_for(std::size_t begin, std::size_t end, const Context& home) {
    const Word phrase = slice(word_, begin, end);
    // Where the slot that starts at each place ends, and which places are in some slot.
    std::vector<std::size_t> slot_end(phrase.size());
    std::vector<bool> taken(phrase.size());
    for (std::size_t length = phrase.size() - 1; length > 0; --length) {
      for (std::size_t from = 0, to = length; to <= phrase.size(); ++from, ++to) {
        const Bits& derivers = (*spans_)(begin + from, begin + to);
        if (!taken[from] && !taken[to - 1] && derivers.any() &&
            is_slot(derivers, home, phrase, from, to)) {
          slot_end[from] = to;
          std::fill_n(taken.begin() + static_cast<std::ptrdiff_t>(from), length, true);
        }
      }
    }
    std::vector<Part> body;
    for (std::size_t at = 0; at < phrase.size(); at += body.back().tokens.size()) {
      body.push_back(taken[at] ? Part{slice(phrase, at, slot_end[at]), 0} : Part{{phrase[at]}});
    }
    return body;
  }

  /// Whether random instances of the pattern fit in the context.
  bool fits(PatternId id, const Context& context) {
    constexpr std::size_t tries = 3;
    TrialMaker maker(*work_, TrialMaker::Bias::untried);
    for (std::size_t i = 0; i < tries; ++i) {
      const Word instance = i == 0 ? work_->table.instance(id) : maker.instance(id);
      // An instance that is wrong at home too says nothing against the context.
      if (!work_->teacher->accepts(context.around(instance)) &&
          (i == 0 || work_->teacher->accepts(work_->table.pattern(id).home.around(instance)))) {
        return false;
      }
    }
    return true;
  }

 private:
  [[nodiscard]] bool is_keyword(WordView filler) const {
    return filler.size() == 1 && !work_->hints[filler[0]].is_phrase;
  }

  /// A span is a slot's filler if its pattern fits there, and so do those that go wherever that one
  /// does. So `+ b` in `a + b` is none, since `b` cannot take its place. A keyword is one only if
  /// something else is seen to take its place.
  bool is_slot(const Bits& derivers, const Context& home, const Word& phrase, std::size_t from,
               std::size_t to) {
    constexpr std::size_t most_derivers = 3;
    const WordView filler = WordView(phrase).subspan(from, to - from);
    if (filler.size() == 1 && !is_keyword(filler)) {
      return true;
    }
    const Context context = home.around(Context::of(phrase, from, to));
    const auto takes = [&](WordView word) { return work_->teacher->accepts(context.around(word)); };
    const auto fits_too = [&](PatternId other) { return takes(work_->table.instance(other)); };
    std::vector<PatternId> ids = members_of(derivers);
    ids.resize(std::min(ids.size(), most_derivers));
    return std::ranges::any_of(ids, [&](PatternId id) {
      const std::vector<PatternId> wider = companions(id);
      if (!is_keyword(filler)) {
        return std::ranges::all_of(wider, fits_too) && fits(id, context);
      }
      const bool at_edge = from == 0 || to == phrase.size();
      if (!is_keyword(work_->table.instance(id))) {
        return fits_too(id);  // a keyword that is read as a name
      }
      return std::ranges::any_of(siblings(id), fits_too) ||
             (!wider.empty() && std::ranges::all_of(wider, fits_too)) ||
             (at_edge && work_->teacher->accepts(home.around(filler)) && takes(phrase));
    });
  }

  /// The three other keywords whose columns are most like this one's.
  [[nodiscard]] std::vector<PatternId> siblings(PatternId id) const {
    const PatternTable& table = work_->table;
    std::vector<PatternId> found = members_of(table.row(table.pattern(id).home_slot));
    std::erase_if(
        found, [&](PatternId other) { return other == id || !is_keyword(table.instance(other)); });
    sort_by(found,
            [&](PatternId other) { return (table.column(other) ^ table.column(id)).count(); });
    found.resize(std::min<std::size_t>(found.size(), 3));
    return found;
  }

  /// The two widest of the patterns that go in nearly all the slots that this one does.
  [[nodiscard]] std::vector<PatternId> companions(PatternId id) const {
    const PatternTable& table = work_->table;
    const Bits& column = table.column(id);
    std::vector<PatternId> found = members_of(table.row(table.pattern(id).home_slot));
    std::erase_if(found, [&](PatternId other) {
      return other == id || other == empty_pattern ||
             5 * (column - table.column(other)).count() > column.count();
    });
    sort_by(
        found, [&](PatternId other) { return table.column(other).count(); }, SortOrder::descending);
    found.resize(std::min<std::size_t>(found.size(), 2));
    return found;
  }

  Workspace* work_;
  WordView word_;
  const Spans* spans_;
};

}  // namespace langspan::detail::patterns
