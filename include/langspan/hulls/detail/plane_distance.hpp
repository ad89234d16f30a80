#pragma once

#include <langspan/algebra/gram_schmidt.hpp>
#include <langspan/hulls/detail/plane_geometry.hpp>

namespace langspan::detail {

/// Exact squared distances from a plane, measured along its directions from one of its points.
class PlaneDistance {
 public:
  explicit PlaneDistance(const PlaneGeometry& geometry)
      : constant_(geometry.index.find(FeatureIndex::constant)) {
    const auto& rows = geometry.space.rows();
    if (geometry.shape == Shape::affine) {
      const auto origin = std::ranges::find_if(
          rows, [&](const auto& row) { return !algebra::value_at(row, constant_).is_zero(); });
      if (origin == rows.end()) {
        throw InputError("an empty plane has no distance");
      }
      origin_ = *origin;
      origin_scale_ = algebra::value_at(origin_, constant_);
    }
    for (const algebra::IntegerVector& row : rows) {
      algebra::IntegerVector direction = from_origin(row);
      if (projection_.insert(products(direction))) {
        directions_.push_back(std::move(direction));
      }
    }
  }

  [[nodiscard]] Rational squared(const PlaneGeometry::Point& point) const {
    const Integer scale = origin_scale_ * point.denominator;
    return projection_.squared_distance(products(from_origin(point.row))) / Rational(scale * scale);
  }

 private:
  [[nodiscard]] algebra::IntegerVector from_origin(const algebra::IntegerVector& row) const {
    return algebra::combine(origin_scale_, row, -algebra::value_at(row, constant_), origin_);
  }

  [[nodiscard]] algebra::GramSchmidt::Products products(const algebra::IntegerVector& row) const {
    algebra::GramSchmidt::Products all;
    for (const algebra::IntegerVector& direction : directions_) {
      all.emplace_back(algebra::dot(direction, row));
    }
    all.emplace_back(algebra::dot(row, row));
    return all;
  }

  algebra::Column constant_;
  algebra::IntegerVector origin_;
  Integer origin_scale_ = 1;
  std::vector<algebra::IntegerVector> directions_;
  algebra::GramSchmidt projection_;
};

}  // namespace langspan::detail
