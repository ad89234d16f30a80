#pragma once

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>
#include <vector>

#include <langspan/selection/detail/evidence.hpp>

namespace langspan::selection {

/// Which outcomes (columns) occur in which contexts (rows), for banning those that do not.
class BanTable {
 public:
  /// For each row, its banned columns, and the sum of their evidence.
  struct Bans {
    Word columns;
    double evidence = 0;
  };

  BanTable(std::size_t rows, std::size_t columns)
      : columns_(columns), seen_(rows * columns), groups_(rows) {}

  Tally& seen(std::size_t row, std::size_t column) { return seen_[row * columns_ + column]; }

  /// Only rows of one group lend each other evidence.
  void set_group(std::size_t row, std::size_t group) { groups_[row] = group; }

  /// `expected` gives the draws that would have a cell by chance, or less than zero if it is not to
  /// be banned.
  Proposals propose(const Training& training,
                    const std::function<double(std::size_t, std::size_t)>& expected,
                    const std::function<Rules(const std::vector<Bans>&)>& make_rules) {
    std::vector<float> evidence(seen_.size(), -1);
    double eligible = 0;
    for (std::size_t cell = 0; cell < seen_.size(); ++cell) {
      const double draws = expected(cell / columns_, cell % columns_);
      evidence[cell] = seen_[cell].draws <= 1 ? static_cast<float>(draws) : -1;
      eligible += draws >= 0 ? 1 : 0;
    }
    const std::vector<float> own = evidence;
    pool(evidence);
    if (columns_ <= 64 && groups_.size() <= 64 &&
        std::ranges::count(groups_, 0U) == std::ssize(groups_)) {
      pool_rectangles(own, evidence);
    }
    Calibration calibration{.chance = chance_level(eligible), .to_the_hull = true};
    for (std::size_t cell = 0; cell < seen_.size(); ++cell) {
      if (seen_[cell].draws == 1) {
        calibration.near_misses.push_back({std::exchange(evidence[cell], -1), seen_[cell].last});
      }
    }
    return calibration.propose(training, [&](double level) {
      std::vector<Bans> bans(groups_.size());
      for (std::size_t cell = 0; cell < seen_.size(); ++cell) {
        if (evidence[cell] > level) {
          bans[cell / columns_].columns.push_back(static_cast<Symbol>(cell % columns_));
          bans[cell / columns_].evidence += evidence[cell];
        }
      }
      return make_rules(bans);
    });
  }

 private:
  /// A row or a column.
  struct Line {
    double unseen = 0;
    double seen_once = 0;

    /// A cell that was seen once is judged as if it had not been.
    [[nodiscard]] double evidence(double own, bool once) const {
      return once ? (unseen + own) / seen_once : unseen / (1 + seen_once);
    }
  };

  /// Two rare symbols may never meet by chance. But if much is missing from both the row and the
  /// column, and little there is seen just once, the cell draws on the evidence of them all.
  void pool(std::vector<float>& evidence) const {
    std::vector<Line> rows(groups_.size());
    std::vector<Line> columns(groups_.empty() ? 0 : (std::ranges::max(groups_) + 1) * columns_);
    const auto column_of = [&](std::size_t cell) {
      return &columns[groups_[cell / columns_] * columns_ + cell % columns_];
    };
    for (std::size_t cell = 0; cell < seen_.size(); ++cell) {
      for (Line* line : {&rows[cell / columns_], column_of(cell)}) {
        line->seen_once += seen_[cell].draws == 1 ? 1 : 0;
        line->unseen += seen_[cell].draws == 0 ? std::max(evidence[cell], 0.0F) : 0;
      }
    }
    for (std::size_t cell = 0; cell < seen_.size(); ++cell) {
      if (const double own = evidence[cell]; own >= 0) {
        const bool once = seen_[cell].draws == 1;
        evidence[cell] =
            static_cast<float>(std::max(own, std::min(rows[cell / columns_].evidence(own, once),
                                                      column_of(cell)->evidence(own, once))));
      }
    }
  }

  /// If no symbol of one class ever meets one of another, as with stops and ejectives, each pair
  /// draws on the empty rectangle that its row spans with another.
  void pool_rectangles(const std::vector<float>& own, std::vector<float>& evidence) const {
    const auto bit = [](std::size_t index) { return std::uint64_t{1} << index; };
    std::vector<std::uint64_t> unseen(groups_.size());
    for (std::size_t cell = 0; cell < own.size(); ++cell) {
      unseen[cell / columns_] |=
          seen_[cell].draws == 0 && own[cell] >= 0 ? bit(cell % columns_) : 0;
    }
    for (std::size_t cell = 0; cell < own.size(); ++cell) {
      const std::size_t a = cell / columns_;
      const std::size_t b = cell % columns_;
      for (std::size_t like = 0; like < unseen.size() && own[cell] >= 0; ++like) {
        const std::uint64_t shared =
            like == a || (unseen[like] & bit(b)) == 0 ? 0 : (unseen[a] | bit(b)) & unseen[like];
        float across = 0;
        for (std::uint64_t left = shared; left != 0; left &= left - 1) {
          across += own[a * columns_ + static_cast<std::size_t>(std::countr_zero(left))];
        }
        float down = 0;
        for (std::size_t row = 0; row < unseen.size() && across > evidence[cell]; ++row) {
          down += row == a || (shared & ~unseen[row]) == 0 ? own[row * columns_ + b] : 0;
        }
        evidence[cell] = std::max(evidence[cell], std::min(across, down));
      }
    }
  }

  std::size_t columns_;
  std::vector<Tally> seen_;
  std::vector<std::size_t> groups_;
};

}  // namespace langspan::selection
