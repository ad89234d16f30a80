#pragma once

#include <algorithm>
#include <cstddef>
#include <tuple>
#include <utility>
#include <vector>

#include <langspan/constraints/detail/lanes.hpp>
#include <langspan/constraints/detail/support_index.hpp>

namespace langspan::constraints {

/// Checks an intersection of constraints at once: each view and each map is taken once, and small
/// rules share vectors.
class Checker {
 public:
  static constexpr std::size_t none = SIZE_MAX;

  Checker(Constraints constraints, std::size_t alphabet_size)
      : constraints_(std::move(constraints)) {
    for (std::size_t index = 0; index < constraints_.size(); ++index) {
      const ViewPtr& view = constraints_[index].view;
      auto group = std::ranges::find(groups_, view, &Group::view);
      if (group == groups_.end()) {
        group = groups_.emplace(group, view, alphabet_size * parts_of(view));
      }
      group->add(*constraints_[index].rule, index);
    }
  }

  [[nodiscard]] const Constraints& constraints() const { return constraints_; }

  [[nodiscard]] bool accepts(const Text& text) const {
    return scan(text, [](std::size_t) -> std::size_t { return 0; }) == none;
  }

  /// The index of the first constraint that the text breaks, or `none`.
  [[nodiscard]] std::size_t first_broken(const Text& text) const {
    return scan(text, [](std::size_t index) { return index; });
  }

  /// In rising order.
  [[nodiscard]] std::vector<std::size_t> all_broken(const Text& text) const {
    std::vector<std::size_t> broken;
    std::ignore = scan(text, [&](std::size_t index) {
      broken.push_back(index);
      return none;
    });
    std::ranges::sort(broken);
    broken.erase(std::ranges::unique(broken).begin(), broken.end());
    return broken;
  }

 private:
  /// The constraints on one view.
  struct Group {
    /// Lanes keep a row for every symbol. Over more, a rule is checked where a trigger occurs.
    static constexpr std::size_t most_lane_symbols = 2048;

    ViewPtr view;
    std::size_t symbols;
    OrderLanes orders;
    CountLanes counts;
    std::vector<std::size_t> order_indices;
    std::vector<std::size_t> count_indices;
    std::vector<SupportIndex> supports;
    std::vector<std::vector<std::size_t>> by_trigger;
    std::vector<std::size_t> others;

    Group(ViewPtr of, std::size_t size)
        : view(std::move(of)), symbols(size), orders(size), counts(size) {}

    void add(const Rule& rule, std::size_t index) {
      const bool lanes = symbols <= most_lane_symbols;
      const auto* order = dynamic_cast<const OrderRule*>(&rule);
      const auto* linear = dynamic_cast<const LinearRule*>(&rule);
      if (const auto* support = dynamic_cast<const SupportRule*>(&rule)) {
        auto known = std::ranges::find(supports, support->map(), &SupportIndex::map);
        if (known == supports.end()) {
          known = supports.emplace(known, support->map(), symbols);
        }
        known->add(*support, index);
      } else if (lanes && order != nullptr) {
        orders.add(order->order());
        order_indices.push_back(index);
      } else if (lanes && linear != nullptr && linear->counts_symbols()) {
        counts.add(*linear);
        count_indices.push_back(index);
      } else if (const Word triggers = rule.triggers(); !triggers.empty()) {
        by_trigger.resize(symbols);
        for (const Symbol symbol : triggers) {
          by_trigger[symbol].push_back(index);
        }
      } else {
        others.push_back(index);
      }
    }
  };

  /// `found` is told of a broken constraint, and answers with the index below which others still
  /// matter. Returns its last answer.
  template <std::invocable<std::size_t> Found>
  [[nodiscard]] std::size_t scan(const Text& text, Found found) const {
    thread_local Pieces pieces;
    std::size_t limit = none;
    const auto report = [&](std::size_t index) {
      limit = index < limit ? found(index) : limit;
      return index < limit;
    };
    for (auto group = groups_.begin(); group != groups_.end() && limit > 0; ++group) {
      if (!group->view) {
        scan_piece(*group, text, limit, report);
        continue;
      }
      pieces.clear();
      group->view->cut(text, pieces);
      for (const WordView piece : pieces.strings) {
        scan_piece(*group, {piece, text.alphabet()}, limit, report);
      }
    }
    return limit;
  }

  template <std::predicate<std::size_t> Report>
  void scan_piece(const Group& group, const Text& piece, const std::size_t& limit,
                  const Report& report) const {
    const auto test = [&](std::size_t index) {
      if (index < limit && !constraints_[index].rule->holds(piece)) {
        report(index);
      }
    };
    group.counts.run(piece, [&](std::size_t lane) { return report(group.count_indices[lane]); });
    if (!group.order_indices.empty() && group.order_indices.front() < limit) {
      group.orders.run(piece, [&](std::size_t lane) { return report(group.order_indices[lane]); });
    }
    for (auto index = group.supports.begin(); index != group.supports.end() && limit > 0; ++index) {
      index->run(piece, [&](std::size_t broken) { return report(broken) || limit > 0; });
    }
    std::ranges::for_each(group.others, test);
    if (!group.by_trigger.empty()) {
      thread_local std::vector<std::size_t> due;
      due.clear();
      for (const Symbol symbol : piece) {
        std::ranges::copy(group.by_trigger[symbol], std::back_inserter(due));
      }
      std::ranges::sort(due);
      std::for_each(due.begin(), std::ranges::unique(due).begin(), test);
    }
  }

  Constraints constraints_;
  std::vector<Group> groups_;
};

/// Checks constraints that may belong to modes. Indices are those of the whole list.
class ModeChecker {
 public:
  /// Every mode up to `modes` counts, even one without constraints.
  ModeChecker(const Constraints& constraints, std::size_t modes, std::size_t alphabet_size)
      : indices_(modes + 1) {
    std::vector<Constraints> lists(modes + 1);
    for (std::size_t index = 0; index < constraints.size(); ++index) {
      lists[constraints[index].mode].push_back(constraints[index]);
      indices_[constraints[index].mode].push_back(index);
    }
    for (Constraints& list : lists) {
      checkers_.emplace_back(std::move(list), alphabet_size);
    }
  }

  [[nodiscard]] std::size_t modes() const { return checkers_.size() - 1; }

  [[nodiscard]] bool accepts(const Text& text) const {
    const auto passes = [&](const Checker& checker) { return checker.accepts(text); };
    return passes(checkers_[0]) &&
           (modes() == 0 || std::any_of(checkers_.begin() + 1, checkers_.end(), passes));
  }

  /// Those of one mode, or for 0 the common ones.
  [[nodiscard]] std::vector<std::size_t> broken_in(std::size_t mode, const Text& text) const {
    std::vector<std::size_t> broken = checkers_[mode].all_broken(text);
    for (std::size_t& index : broken) {
      index = indices_[mode][index];
    }
    return broken;
  }

  /// The common constraints that the text breaks, then those of the mode that it breaks least.
  [[nodiscard]] std::vector<std::size_t> broken(const Text& text) const {
    std::vector<std::size_t> nearest;
    for (std::size_t mode = 1; mode <= modes() && (mode == 1 || !nearest.empty()); ++mode) {
      if (auto own = broken_in(mode, text); mode == 1 || own.size() < nearest.size()) {
        nearest = std::move(own);
      }
    }
    std::vector<std::size_t> all = broken_in(0, text);
    std::ranges::copy(nearest, std::back_inserter(all));
    return all;
  }

 private:
  std::vector<Checker> checkers_;
  std::vector<std::vector<std::size_t>> indices_;
};

}  // namespace langspan::constraints
