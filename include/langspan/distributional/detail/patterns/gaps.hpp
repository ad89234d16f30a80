#pragma once

// The single changes to the table that would make it derive a short string.

#include <cstdint>
#include <set>
#include <tuple>
#include <vector>

#include <langspan/distributional/detail/patterns/workspace.hpp>

namespace langspan::detail::patterns {

/// The string would be derived if its tokens from `begin` up to `end` could stand at a place in a
/// pattern: in a slot, in place of a token or of several parts, or before a part.
struct Gap {
  enum class Place : std::uint8_t { slot, token, parts, between };

  Place place = Place::slot;
  PatternId pattern = root_pattern;
  /// The parts of the pattern that it replaces.
  std::size_t at = 0;
  std::size_t until = 1;
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] Context home(const PatternTable& table) const {
    return table.context(pattern, at, until);
  }
  [[nodiscard]] SlotId slot(const PatternTable& table) const {
    return place == Place::slot ? table.pattern(pattern).body[at].slot : none;
  }

  auto operator<=>(const Gap&) const = default;
};

/// Which patterns derive each span of a string.
class Spans {
 public:
  Spans(Workspace& work, WordView word)
      : width_(word.size() + 1), patterns_(width_ * width_, Bits(work.table.pattern_count())) {
    for (std::size_t at = 0; at < width_; ++at) {
      patterns_[at * width_ + at].set(empty_pattern);
    }
    work.for_each_phrase(word, [&](PatternId id, std::size_t begin, std::size_t end) {
      patterns_[begin * width_ + end].set(id);
    });
  }

  [[nodiscard]] const Bits& operator()(std::size_t begin, std::size_t end) const {
    return patterns_[begin * width_ + end];
  }

 private:
  std::size_t width_;
  std::vector<Bits> patterns_;
};

/// Goes down from the root, and matches each pattern from both ends of its span.
class GapFinder {
 public:
  GapFinder(const Workspace& work, WordView word, const Spans& spans)
      : work_(&work), word_(word), spans_(&spans) {
    enter(root_pattern, 0, word.size());
    while (!open_.empty()) {
      const auto [id, begin, end] = open_.back();
      open_.pop_back();
      match(id, begin, end);
    }
  }

  [[nodiscard]] const std::set<Gap>& gaps() const { return gaps_; }

 private:
  using Positions = std::vector<std::size_t>;
  using Goal = std::tuple<PatternId, std::size_t, std::size_t>;

  void enter(PatternId id, std::size_t begin, std::size_t end) {
    if (entered_.emplace(id, begin, end).second) {
      open_.emplace_back(id, begin, end);
    }
  }

  [[nodiscard]] bool derives(const Part& part, std::size_t begin, std::size_t end) const {
    return part.is_slot()
               ? work_->table.row(part.slot).intersects((*spans_)(begin, end))
               : end == begin + 1 && work_->table.matrix().matches(part.tokens[0], word_[begin]);
  }

  void match(PatternId id, std::size_t begin, std::size_t end) {
    const std::vector<Part>& body = work_->table.pattern(id).body;
    // Where the parts before each index can end, and where those from it on can begin.
    std::vector<Positions> before(body.size() + 1);
    std::vector<Positions> after(body.size() + 1);
    before.front() = {begin};
    after.back() = {end};
    for (std::size_t i = 0, j = body.size(); j > 0; ++i, --j) {
      for (std::size_t place = begin; place <= end; ++place) {
        if (std::ranges::any_of(before[i], [&](std::size_t from) {
              return from <= place && derives(body[i], from, place);
            })) {
          before[i + 1].push_back(place);
        }
        if (std::ranges::any_of(after[j], [&](std::size_t to) {
              return place <= to && derives(body[j - 1], place, to);
            })) {
          after[j - 1].push_back(place);
        }
      }
    }
    for (std::size_t at = 0; at <= body.size(); ++at) {
      if (body.size() > 1) {
        add({Gap::Place::between, id, at, at}, before[at], after[at]);
      }
      if (at < body.size() && body[at].is_slot()) {
        add({Gap::Place::slot, id, at, at + 1}, before[at], after[at + 1]);
      } else if (at < body.size() && body.size() > 1 &&
                 work_->hints[body[at].tokens[0]].nesting == 0) {
        add({Gap::Place::token, id, at, at + 1}, before[at], after[at + 1]);
      }
      for (std::size_t until = at + 2; until <= body.size() && !before[at].empty(); ++until) {
        if (!after[until].empty() && may_be_phrase(id, at, until)) {
          add({Gap::Place::parts, id, at, until}, before[at], after[until]);
        }
      }
    }
  }

  /// Whether some parts could be a phrase of their own, like the condition in `WHERE _ = _`. They
  /// have a token, and stand between tokens. If they lead the pattern, only signs follow.
  [[nodiscard]] bool may_be_phrase(PatternId id, std::size_t at, std::size_t until) const {
    const std::span<const Part> body = work_->table.pattern(id).body;
    const auto is_sign = [&](const Part& part) {
      return !part.is_slot() && work_->hints[part.tokens[0]].is_sign;
    };
    const bool bounded =
        at == 0 ? until < body.size() && std::ranges::all_of(body.subspan(until), is_sign)
                : !body[at - 1].is_slot() && (until == body.size() || !body[until].is_slot());
    return bounded && !std::ranges::all_of(body.subspan(at, until - at), &Part::is_slot) &&
           work_->is_balanced(work_->table.instance(id, at, until));
  }

  void add(Gap gap, const Positions& begins, const Positions& ends) {
    for (const std::size_t begin : begins) {
      for (const std::size_t end : ends) {
        gap.begin = begin;
        gap.end = end;
        if (begin > end || !work_->is_balanced(word_.subspan(begin, end - begin)) ||
            !gaps_.insert(gap).second || gap.place != Gap::Place::slot) {
          continue;
        }
        for (const PatternId filler : members_of(work_->table.row(gap.slot(work_->table)))) {
          enter(filler, begin, end);
        }
      }
    }
  }

  const Workspace* work_;
  WordView word_;
  const Spans* spans_;
  std::set<Goal> entered_;
  std::vector<Goal> open_;
  std::set<Gap> gaps_;
};

}  // namespace langspan::detail::patterns
