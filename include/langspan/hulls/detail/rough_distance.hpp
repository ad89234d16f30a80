#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include <langspan/hulls/detail/plane_columns.hpp>
#include <langspan/maps/detail/to_double.hpp>

namespace langspan::detail {

/// Distances from a plane, in doubles. With o a point of the plane, x − o is projected on the
/// normals of its equations, which leaves the distance, or on its directions, which leaves the
/// rest. Either way the squared projection is |L⁻¹ V (x − o)|², for the vectors V and L Lᵀ = V Vᵀ.
class RoughDistance {
 public:
  using Vectors = std::span<const algebra::IntegerVector>;

  /// Refers to the columns. `equations` are some of the plane's; `complete` says all.
  RoughDistance(const PlaneColumns& plane, Vectors rows, Vectors equations, bool complete)
      : plane_(&plane),
        constant_(plane.index.find(FeatureIndex::constant)),
        origin_(plane.index.size()) {
    const auto first =
        std::ranges::find_if(rows, [&](const auto& row) { return !scale_of(row).is_zero(); });
    for (std::size_t t = 0; first != rows.end() && t < first->size(); ++t) {
      const auto& [column, value] = (*first)[t];
      origin_[column] = column == constant_ ? 0 : to_double(value, scale_of(*first));
      origin_square_ += origin_[column] * origin_[column];
    }

    // Normals are more accurate, and often fall into small groups with no feature in common.
    std::vector<std::vector<std::uint32_t>> groups = connected(equations);
    std::size_t largest = 0;
    for (const auto& group : groups) {
      largest = std::max(largest, group.size());
    }
    normals_ = rows.size() > largest_block ||
               (complete && largest <= std::max<std::size_t>(rows.size(), 1000));
    if (!normals_) {
      groups.assign(1, std::vector<std::uint32_t>(rows.size()));
      std::iota(groups[0].begin(), groups[0].end(), 0);
    }
    uses_.resize(plane.index.size());
    for (const auto& group : groups) {
      for (std::size_t i = 0; i < group.size(); ++i) {
        if (i % largest_block == 0) {
          blocks_.push_back({.first = members_.size()});
        }
        add((normals_ ? equations : rows)[group[i]]);
      }
    }
    factor();
  }

  [[nodiscard]] double operator()(const PlaneColumns::Point& point) const {
    std::vector<double> products(members_.size());
    double absent = 0;
    double square = 0;
    double with_origin = 0;
    for (const auto& [column, numerator] : point.row) {
      const double value = to_double(numerator, point.denominator);
      if (plane_->is_absent(column)) {
        absent += value * value;
      } else if (column != constant_) {
        square += value * value;
        with_origin += value * origin_[column];
        for (const auto [member, entry] : uses_[column]) {
          products[member] += entry * value;
        }
      }
    }
    for (std::size_t i = 0; i < members_.size(); ++i) {
      products[i] -= members_[i].with_origin + members_[i].origins * (with_origin - origin_square_);
    }

    double projected = 0;
    for (const Block& block : blocks_) {
      const auto part = std::span(products).subspan(block.first, block.size);
      if (std::ranges::any_of(part, [](double product) { return product != 0; })) {
        projected += solve(block, part);
      }
    }
    const double rest = square - 2 * with_origin + origin_square_ - projected;
    return std::sqrt(absent + (normals_ ? projected : std::max(rest, 0.0)));
  }

 private:
  /// A larger group is cut into blocks, which are taken to be orthogonal.
  static constexpr std::size_t largest_block = 4000;

  /// The vector p − `origins` · o, where p is in `uses_`.
  struct Member {
    double origins = 0;
    double with_origin = 0;  // p · o
    std::size_t block = 0;
  };

  struct Block {
    std::size_t first = 0;
    std::size_t size = 0;
    std::vector<double> lower{};  // L by rows, with the inverse of its diagonal

    double* row(std::size_t i) { return &lower[i * (i + 1) / 2]; }
  };

  [[nodiscard]] Integer scale_of(const algebra::IntegerVector& row) const {
    return algebra::value_at(row, constant_);
  }

  /// The equations in groups, no two of which share a feature.
  [[nodiscard]] std::vector<std::vector<std::uint32_t>> connected(Vectors equations) const {
    std::vector<std::vector<std::uint32_t>> holders(plane_->index.size());
    for (std::uint32_t i = 0; i < equations.size(); ++i) {
      for (const auto& term : equations[i]) {
        if (term.column != constant_) {
          holders[term.column].push_back(i);
        }
      }
    }
    std::vector<std::vector<std::uint32_t>> groups;
    std::vector<bool> placed(equations.size());
    for (std::uint32_t i = 0; i < equations.size(); ++i) {
      std::vector<std::uint32_t> group;
      for (std::vector<std::uint32_t> waiting{i}; !waiting.empty();) {
        const std::uint32_t next = waiting.back();
        waiting.pop_back();
        if (!placed[next]) {
          placed[next] = true;
          group.push_back(next);
          for (const auto& term : equations[next]) {
            std::ranges::copy(std::exchange(holders[term.column], {}), std::back_inserter(waiting));
          }
        }
      }
      if (!group.empty()) {
        groups.push_back(std::move(group));
      }
    }
    return groups;
  }

  void add(const algebra::IntegerVector& vector) {
    std::size_t bits = 0;
    for (const auto& term : vector) {
      bits = std::max(bits, bit_length(term.value));
    }
    const Integer unit = Integer(1) << bits;  // keeps the entries in a double's range, and exact
    Member member{.origins = normals_ ? 0 : to_double(scale_of(vector), unit),
                  .block = blocks_.size() - 1};
    for (const auto& [column, value] : vector) {
      if (column != constant_) {
        const double entry = to_double(value, unit);
        uses_[column].push_back({static_cast<algebra::Column>(members_.size()), entry});
        member.with_origin += entry * origin_[column];
      }
    }
    members_.push_back(member);
    ++blocks_.back().size;
  }

  /// Replaces the products by L⁻¹ times them, and returns their squared length.
  static double solve(const Block& block, std::span<double> products) {
    double square = 0;
    const double* row = block.lower.data();
    for (std::size_t i = 0; i < products.size(); row += ++i) {
      products[i] =
          (products[i] - std::transform_reduce(row, row + i, products.data(), 0.0)) * row[i];
      square += products[i] * products[i];
    }
    return square;
  }

  void factor() {
    for (Block& block : blocks_) {
      block.lower.resize(block.size * (block.size + 1) / 2);
    }
    for (const auto& holders : uses_) {
      for (std::size_t a = 0; a < holders.size(); ++a) {
        Block& block = blocks_[members_[holders[a].column].block];
        double* row = block.row(holders[a].column - block.first);
        for (std::size_t b = a + 1; b > 0 && holders[b - 1].column >= block.first; --b) {
          row[holders[b - 1].column - block.first] += holders[a].value * holders[b - 1].value;
        }
      }
    }
    for (Block& block : blocks_) {
      for (std::size_t i = 0; i < block.size; ++i) {
        double* row = block.row(i);
        const double noise = 1e-13 * row[i];
        const Member& own = members_[block.first + i];
        for (std::size_t j = 0; j <= i; ++j) {
          const Member& other = members_[block.first + j];
          row[j] -= own.origins * (other.with_origin - other.origins * origin_square_) +
                    other.origins * own.with_origin;
        }
        const double pivot = row[i] - solve(block, {row, i});
        row[i] = pivot > noise ? 1 / std::sqrt(pivot) : 0;
      }
    }
  }

  const PlaneColumns* plane_;
  algebra::Column constant_;
  std::vector<double> origin_;
  double origin_square_ = 0;
  bool normals_ = true;
  std::vector<Member> members_;
  std::vector<std::vector<algebra::Term<double>>> uses_;  // by column: members and their entries
  std::vector<Block> blocks_;
};

}  // namespace langspan::detail
