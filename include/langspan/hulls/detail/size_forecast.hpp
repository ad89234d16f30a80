#pragma once

#include <algorithm>
#include <vector>

#include <langspan/algebra/binary_echelon.hpp>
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
    if (++filled_rows_ < 32) {
      return 0;
    }
    const std::size_t before =
        std::exchange(row_size_, std::exchange(filled_, 0) / std::exchange(filled_rows_, 0) + 1);
    const bool steady = 4 * row_size_ < 5 * before;
    if (size_ < due_ || !steady || needed() > most_needed || echelon.rank() + needed() > columns_) {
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
    for (algebra::IntegerVector& row : rows) {
      std::erase_if(row,
                    [](const auto& term) { return !algebra::BinaryEchelon::is_odd(term.value); });
    }
    const auto rare = algebra::rare_columns(rows, algebra::column_uses(rows, columns), 2);
    rows = algebra::restricted(rows, rare, columns);

    // A row that is missed may be what makes a later one look independent, so it counts against.
    algebra::BinaryEchelon narrow(rare.size());
    std::size_t found = 0;
    std::size_t missed = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (!narrow.insert(rows[i])) {
        missed += fills[i] ? 0 : 1;
      } else if (fills[i] && ++found >= needed() + missed) {
        limit_.refuse(size_ + (found - missed) * row_size_);
      }
    }
  }

 private:
  /// Proving more rows independent would take longer than it saves.
  static constexpr std::size_t most_needed = 10'000;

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
