#pragma once

#include <algorithm>
#include <span>
#include <tuple>
#include <vector>

#include <langspan/algebra/sparse.hpp>

namespace langspan::algebra {

/// Rewrites independent equations as shorter ones with the same solutions. Finding the shortest is
/// NP-hard; this adds multiples of one to another for as long as that helps.
class Shortener {
 public:
  /// `level[c]` says how hard column c is to read. No equation gains a higher level than it had.
  Shortener(std::vector<IntegerVector> equations, std::span<const std::uint32_t> level)
      : equations_(std::move(equations)),
        level_(level),
        users_(level.size()),
        changed_(equations_.size()) {
    for (std::uint32_t i = 0; i < equations_.size(); ++i) {
      register_columns(i, {});
    }
  }

  /// The equations, simplest first.
  std::vector<IntegerVector> run() && {
    for (bool changed = true; changed && steps_ < budget;) {
      changed = false;
      for (std::uint32_t i = 0; i < equations_.size() && steps_ < budget; ++i) {
        while (steps_ < budget && improve(i)) {
          changed = true;
        }
      }
    }
    std::vector<std::tuple<std::uint32_t, std::size_t, std::size_t>> order;
    order.reserve(equations_.size());
    for (std::size_t i = 0; i < equations_.size(); ++i) {
      order.emplace_back(std::get<0>(cost(equations_[i])), equations_[i].size(), i);
    }
    std::ranges::sort(order);
    std::vector<IntegerVector> sorted;
    sorted.reserve(order.size());
    for (const auto& entry : order) {
      sorted.push_back(std::move(equations_[std::get<2>(entry)]));
    }
    return sorted;
  }

 private:
  /// Highest level, terms, sum of the levels, bits of the coefficients, and then a preference for
  /// high columns.
  using Cost = std::tuple<std::uint32_t, std::size_t, std::size_t, std::size_t, std::size_t>;

  /// About a tenth of a second.
  static constexpr std::size_t budget = 20'000'000;

  [[nodiscard]] Cost cost(const IntegerVector& equation) const {
    Cost total{0, equation.size(), 0, 0, 0};
    auto& [highest, terms, levels, bits, lowness] = total;
    for (const auto& [column, value] : equation) {
      highest = std::max(highest, level_[column]);
      bits += bit_length(value);
      levels += level_[column];
      lowness += level_.size() - column;
    }
    return total;
  }

  void register_columns(std::uint32_t i, const IntegerVector& before) {
    for (const auto& term : equations_[i]) {
      if (value_at(before, term.column).is_zero()) {
        users_[term.column].push_back(i);
      }
    }
  }

  /// The other equations that share at least half of their columns with this one: only those can
  /// cancel as many terms as they bring.
  std::vector<std::uint32_t> partners(std::uint32_t i) {
    shared_.resize(equations_.size());
    std::vector<std::uint32_t> found;
    for (const auto& term : equations_[i]) {
      steps_ += users_[term.column].size();
      for (const std::uint32_t other : users_[term.column]) {
        if (other != i && shared_[other]++ == 0) {
          found.push_back(other);
        }
      }
    }
    std::erase_if(found, [&](std::uint32_t other) {
      return 2 * std::size_t{std::exchange(shared_[other], 0)} < equations_[other].size();
    });
    return found;
  }

  bool improve(std::uint32_t i) {
    if (equations_[i].size() <= 2 && !changed_[i]) {
      return false;
    }
    IntegerVector best = equations_[i];
    Cost least = cost(best);
    for (const std::uint32_t other : partners(i)) {
      IntegerVector candidate = cancel_most(equations_[i], equations_[other]);
      if (const Cost price = cost(candidate); !candidate.empty() && price < least) {
        least = price;
        best = std::move(candidate);
      }
    }
    if (best == equations_[i]) {
      return false;
    }
    std::swap(best, equations_[i]);
    changed_[i] = true;
    for (const auto& term : best) {
      if (value_at(equations_[i], term.column).is_zero()) {
        std::erase(users_[term.column], i);
      }
    }
    register_columns(i, best);
    return true;
  }

  /// The combination in which most terms cancel; empty if it is longer than `target`.
  IntegerVector cancel_most(const IntegerVector& target, const IntegerVector& other) {
    struct Ratio {
      double approximate;  // only groups the candidates; the combination itself is exact
      Column column;
      auto operator<=>(const Ratio&) const = default;
    };
    std::vector<Ratio> ratios;
    for (const auto& [column, value] : other) {
      if (const Integer mine = value_at(target, column); !mine.is_zero()) {
        ratios.push_back({rough(mine) / rough(value), column});
      }
    }
    steps_ += 8 * other.size();
    std::ranges::sort(ratios);
    std::size_t most = 0;
    Column cancelled = 0;
    for (std::size_t i = 0, run = 0; i < ratios.size(); ++i) {
      run = i > 0 && ratios[i].approximate == ratios[i - 1].approximate ? run + 1 : 1;
      if (run > most) {
        most = run;
        cancelled = ratios[i].column;
      }
    }
    if (most == 0 || other.size() - ratios.size() > most) {
      return {};
    }
    steps_ += 24 * (target.size() + other.size());
    IntegerVector sum =
        combine(value_at(other, cancelled), target, -value_at(target, cancelled), other);
    make_primitive(sum);
    return sum;
  }

  static double rough(const Integer& value) {
    std::int64_t small = 0;
    return as_small(value, small) ? static_cast<double>(small)
                                  : std::clamp(value.convert_to<double>(), -1e300, 1e300);
  }

  std::vector<IntegerVector> equations_;
  std::span<const std::uint32_t> level_;
  std::vector<std::vector<std::uint32_t>> users_;  // the equations that mention each column
  std::vector<bool> changed_;
  std::vector<std::uint32_t> shared_;
  std::size_t steps_ = 0;
};

}  // namespace langspan::algebra
