#pragma once

#include <algorithm>
#include <vector>

#include <langspan/algebra/rare_columns.hpp>
#include <langspan/algebra/row_space.hpp>

namespace langspan::detail {

/// Sees early that an elimination will pass its limit. Once rows fill in, each new one costs about
/// what the latest did, so it is enough to prove that so many of the next examples are independent.
class SizeForecast {
 public:
  explicit SizeForecast(Limit limit = algebra::elimination_limit)
      : limit_(limit), due_(limit.most / 100) {}

  /// Notes a new row. Returns how many distinct examples to hold back for `require_room`, or 0.
  std::size_t note(const algebra::Echelon& echelon) {
    const std::size_t growth =
        echelon.size() - std::min(echelon.size(), std::exchange(size_, echelon.size()));
    if (std::exchange(columns_, echelon.columns()) < echelon.columns()) {
      return 0;  // a row with a new column is stored as it is
    }
    filled_ += growth;
    if (++filled_rows_ < 8) {
      return 0;
    }
    row_size_ = std::exchange(filled_, 0) / std::exchange(filled_rows_, 0) + 1;
    if (size_ < due_ || needed() > most_needed || echelon.rank() + needed() > columns_) {
      return 0;
    }
    due_ = 4 * size_;
    return needed() + needed() / 8 + echelon.rank() / 4;
  }

  /// Throws if the rows that come `next` are sure to be too many.
  void require_room(const algebra::RowSpace& space,
                    std::vector<algebra::IntegerVector> next) const {
    std::vector<algebra::IntegerVector> rows = space.rows();
    std::vector<bool> fills(rows.size());
    std::size_t columns = columns_;
    for (algebra::IntegerVector& row : next) {
      if (!row.empty()) {
        fills.push_back(row.back().column < columns);
        columns = std::max<std::size_t>(columns, row.back().column + std::size_t{1});
        rows.push_back(std::move(row));
      }
    }
    const auto rare = algebra::rare_columns(rows, algebra::column_uses(rows, columns), 1);
    rows = algebra::restricted(rows, rare, columns);

    algebra::Echelon narrow(space.echelon().field());
    auto possible = static_cast<std::size_t>(std::ranges::count(fills, true));
    std::size_t found = 0;
    for (std::size_t i = 0; i < rows.size() && possible >= needed(); ++i) {
      if (!narrow.insert(rows[i])) {
        --possible;
      } else if (fills[i] && ++found >= needed() + (i + 1 - narrow.rank())) {
        limit_.refuse(size_ + found * row_size_);
      }
    }
  }

 private:
  /// Proving more rows independent would take longer than it saves.
  static constexpr std::size_t most_needed = 8000;

  [[nodiscard]] std::size_t needed() const {
    return (limit_.most - std::min<std::size_t>(limit_.most, size_)) / row_size_ + 1;
  }

  Limit limit_;
  std::size_t due_;
  std::size_t size_ = 0;
  std::size_t columns_ = 0;
  std::size_t filled_ = 0;
  std::size_t filled_rows_ = 0;
  std::size_t row_size_ = 1;
};

}  // namespace langspan::detail
