#pragma once

#include <algorithm>
#include <cstddef>
#include <tuple>
#include <utility>
#include <vector>

#include <langspan/selection/detail/lanes.hpp>

namespace langspan::choice {

/// Checks a list of constraints at once: each view is taken once, and small rules share vectors.
class Checker {
 public:
  static constexpr std::size_t none = SIZE_MAX;

  Checker(Constraints constraints, std::size_t alphabet_size)
      : constraints_(std::move(constraints)) {
    for (std::size_t index = 0; index < constraints_.size(); ++index) {
      const auto& [view, rule] = constraints_[index];
      Group& group = group_of(view, alphabet_size);
      // Lanes keep a row for every symbol.
      const Rule* const small = alphabet_size * view.parts <= 8192 ? rule.get() : nullptr;
      if (const auto* gap = dynamic_cast<const GapRule*>(small)) {
        group.gaps.add(gap->gap());
        group.gap_indices.push_back(index);
      } else if (const auto* count = dynamic_cast<const CountRule*>(small)) {
        group.counts.add(*count);
        group.count_indices.push_back(index);
      } else {
        group.other_indices.push_back(index);
      }
    }
  }

  [[nodiscard]] const Constraints& constraints() const { return constraints_; }

  [[nodiscard]] bool accepts(WordView word) const {
    return scan(word, [](std::size_t) -> std::size_t { return 0; }) == none;
  }

  /// The index of the first constraint that the word breaks, or `none`.
  [[nodiscard]] std::size_t first_broken(WordView word) const {
    return scan(word, [](std::size_t index) { return index; });
  }

  [[nodiscard]] std::vector<std::size_t> all_broken(WordView word) const {
    std::vector<std::size_t> broken;
    std::ignore = scan(word, [&](std::size_t index) {
      broken.push_back(index);
      return none;
    });
    return broken;
  }

 private:
  struct Group {
    View view;
    GapLanes gaps;
    CountLanes counts;
    std::vector<std::size_t> gap_indices{};
    std::vector<std::size_t> count_indices{};
    std::vector<std::size_t> other_indices{};
  };

  Group& group_of(const View& view, std::size_t alphabet_size) {
    const auto known = std::ranges::find(groups_, view, &Group::view);
    const std::size_t size = alphabet_size * view.parts;
    return known != groups_.end()
               ? *known
               : groups_.emplace_back(
                     Group{.view = view, .gaps = GapLanes(size), .counts = CountLanes(size)});
  }

  /// `found` is told of a broken constraint, and answers with the index below which others still
  /// matter. Returns its last answer.
  template <std::invocable<std::size_t> Found>
  [[nodiscard]] std::size_t scan(WordView word, Found found) const {
    static thread_local Word buffer;
    std::size_t limit = none;
    const auto report = [&](std::size_t index) {
      limit = index < limit ? found(index) : limit;
      return index < limit;
    };
    for (const Group& group : groups_) {
      const WordView seen = group.view.of(word, buffer);
      group.counts.run(seen, [&](std::size_t lane) { return report(group.count_indices[lane]); });
      if (!group.gap_indices.empty() && group.gap_indices.front() < limit) {
        group.gaps.run(seen, [&](std::size_t lane) { return report(group.gap_indices[lane]); });
      }
      for (const std::size_t index : group.other_indices) {
        if (index < limit && !constraints_[index].rule->holds(seen)) {
          report(index);
        }
      }
      if (limit == 0) {
        break;
      }
    }
    return limit;
  }

  Constraints constraints_;
  std::vector<Group> groups_;
};

}  // namespace langspan::choice
