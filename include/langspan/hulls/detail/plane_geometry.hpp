#pragma once

#include <langspan/algebra/row_space.hpp>
#include <langspan/hulls/detail/plane_columns.hpp>

namespace langspan::detail {

/// A plane as a row space, with what its columns mean.
class PlaneGeometry : public PlaneColumns {
 public:
  /// Refers to the alphabet. Rows that depend on earlier ones are dropped.
  PlaneGeometry(AnyFeatureMap feature_map, const Alphabet& symbols, Shape kind,
                FeatureMatrix matrix, algebra::PrimeField field)
      : PlaneColumns(std::move(feature_map), symbols, kind), space(field) {
    // Elimination takes pivots from the highest columns. With the simplest features there, each
    // equation explains a feature by simpler ones, whatever order the examples came in. But a huge
    // matrix is tractable only while it stays sparse, which its order of arrival favours.
    std::vector<algebra::Column> columns = matrix.used_columns();
    const auto rank = static_cast<double>(matrix.rows.size());
    if (rank * rank * static_cast<double>(columns.size()) < 2e10) {
      std::ranges::sort(
          columns, [&](auto a, auto b) { return order.simpler(matrix.index[b], matrix.index[a]); });
    }
    matrix.arrange(columns);
    index = std::move(matrix.index);
    for (const algebra::IntegerVector& vector : matrix.rows) {
      space.insert(vector);
    }
  }

  algebra::RowSpace space;
};

}  // namespace langspan::detail
