#pragma once

// The ways to compute each map's kernel.

#include <algorithm>
#include <cmath>
#include <memory>

#include <langspan/kernels/detail/choice.hpp>
#include <langspan/kernels/detail/combine.hpp>
#include <langspan/kernels/detail/counting_programs.hpp>
#include <langspan/kernels/detail/dense_subsequences.hpp>
#include <langspan/kernels/detail/strand_columns.hpp>
#include <langspan/kernels/detail/subsequence_program.hpp>
#include <langspan/kernels/detail/suffix_automaton.hpp>
#include <langspan/kernels/detail/window_kernel.hpp>
#include <langspan/maps/gap_weighted.hpp>
#include <langspan/maps/parikh.hpp>
#include <langspan/maps/schema.hpp>
#include <langspan/maps/spectrum.hpp>
#include <langspan/maps/string_extension.hpp>
#include <langspan/maps/subsequence.hpp>
#include <langspan/maps/substrings.hpp>

namespace langspan::detail {

inline FeatureLister lister_of(const MapPart& map) {
  if (const auto* spectrum = AnyFeatureMap::target<Spectrum>(*map)) {
    return [k = spectrum->k(), marks = spectrum->boundaries()](WordView word, const auto& sink) {
      Word padded;
      word = with_boundaries(word, marks, padded);
      for (std::size_t i = 0; i + k <= word.size(); ++i) {
        sink(word.subspan(i, k), 1);
      }
    };
  }
  return [map](const Text& text, const FeatureSink& sink) {
    FeatureVector vector;
    map->features(text, vector);
    for (std::size_t i = 0; i < vector.size(); ++i) {
      sink(vector.feature(i).key(), to_double(vector.numerator(i), vector.denominator()));
    }
  };
}

/// A bound on the distinct subsequences of up to k symbols, all of which a listing passes through.
inline double subsequences_up_to(std::size_t k, double length, double symbols) {
  double total = 0;
  double words = 1;
  double tuples = 1;
  for (std::size_t l = 0; l < k && static_cast<double>(l) < length && total < 1e30; ++l) {
    words *= symbols;
    tuples *= (length - static_cast<double>(l)) / static_cast<double>(l + 1);
    total += std::min(words, tuples);
  }
  return total;
}

inline KernelRoutes subsequence_routes(std::size_t k, const Rational& lambda) {
  const double decay = to_double(lambda);
  const double cell_cost = 0.05 + 0.04 * static_cast<double>(k);
  KernelRoutes routes = TwoWays{
      .map = AnyFeatureMap(GapWeighted(k, lambda)).parts()[0],
      .lister =
          [=](WordView word, const FeatureSink& sink) {
            thread_local SubsequenceWalk<double> walk;
            walk.run(word, k, decay, 1.0, std::cref(sink));
          },
      .features = std::bind_front(subsequences_up_to, k),
      .cell_cost = cell_cost,
      .program =
          [=](const Texts& columns, double cost) {
            return lane_columns(SubsequenceProgram{k, decay}, columns, cost);
          },
      .exact_program =
          [=](WordView s, WordView t) {
            return exact_subsequence_kernel(s, t, k, lambda);
          }}.routes();
  routes.real = DenseSubsequenceRoute{k, decay, cell_cost, routes};
  // While λ^2k is in range, whatever underflows is negligible beside each string's square.
  if (!lambda.is_zero() && std::pow(std::abs(decay), 2 * static_cast<double>(k)) < 1e-280) {
    routes.real = [](const Texts&, std::size_t) -> GramColumns {
      throw LimitError(
          "the kernel's values underflow, since λ^2k is below 1e-280; use a larger λ, a smaller k "
          "or exact values");
    };
  }
  return routes;
}

inline KernelRoutes schema_routes(const MapPart& map, const Schema& schema) {
  const std::size_t k = schema.k();
  return TwoWays{
      .map = map,
      .lister =
          [=](WordView word, const FeatureSink& sink) {
            schema.for_each(word, [&](WordView found) { sink(found, 1); });
          },
      .features =
          [=](double length, double /*symbols*/) {
            return 2 * length * std::exp2(std::min(static_cast<double>(k), length));
          },
      .cell_cost = 0.1 + 0.05 * static_cast<double>(k),
      .program = [=](const Texts& columns,
                     double cost) { return lane_columns(SchemaProgram{k}, columns, cost); },
      .exact_program = [=](WordView s, WordView t) { return exact_schema_kernel(s, t, k); }}
      .routes();
}

inline KernelRoutes piecewise_routes(const MapPart& map, std::size_t k) {
  return TwoWays{
      .map = map,
      .lister = lister_of(map),
      .features = std::bind_front(subsequences_up_to, k),
      .cell_cost = static_cast<double>(k),
      .program =
          [=](const Texts& columns, double cost) {
            return pairwise_columns(
                [=](WordView s, WordView t) { return common_subsequences<double>(s, t, k); },
                columns, cost);
          },
      .exact_program = [=](WordView s,
                           WordView t) { return common_subsequences<Integer>(s, t, k); }}
      .routes();
}

inline KernelRoutes substrings_routes() {
  return {[](const Texts& columns, std::size_t /*rows*/) -> GramColumns {
            return {[=](const GramTile& tile) {
                      for (std::size_t i = 0; i < tile.rows.size(); ++i) {
                        const SuffixAutomaton row(tile.rows[i]);
                        for (std::size_t j = 0; j < tile.width; ++j) {
                          tile.row(i)[j] = to_double(row.kernel(columns[j]), 1);
                        }
                        if (tile.squares != nullptr) {
                          tile.squares[i] = to_double(row.kernel(tile.rows[i]), 1);
                        }
                      }
                    },
                    20 + 15 * columns.mean_length()};
          },
          [](const Texts& columns, std::size_t /*rows*/) -> ExactColumns {
            return [=](const Text& text, std::span<Rational> values) {
              const SuffixAutomaton row(text);
              for (std::size_t j = 0; j < values.size(); ++j) {
                values[j] = row.kernel(columns[j]);
              }
            };
          }};
}

inline KernelRoutes routes_of(const MapPart& map) {
  if (AnyFeatureMap::target<Parikh>(*map) != nullptr) {
    return subsequence_routes(1, 1);
  }
  if (const auto* plain = AnyFeatureMap::target<Subsequence>(*map)) {
    return subsequence_routes(plain->k(), 1);
  }
  if (const auto* weighted = AnyFeatureMap::target<GapWeighted>(*map)) {
    return subsequence_routes(weighted->k(), weighted->lambda());
  }
  if (const auto* plus = AnyFeatureMap::target<GapWeightedPlus>(*map)) {
    return combine<Add>(subsequence_routes(1, plus->lambda()),
                        subsequence_routes(plus->k(), plus->lambda()));
  }
  if (const auto* schema = AnyFeatureMap::target<Schema>(*map)) {
    return schema_routes(map, *schema);
  }
  if (const auto* piecewise = AnyFeatureMap::target<StrictlyPiecewise>(*map)) {
    return piecewise_routes(map, piecewise->k());
  }
  if (AnyFeatureMap::target<Substrings>(*map) != nullptr) {
    return substrings_routes();
  }
  const auto listed = [=](const Texts& all) { return listed_columns(lister_of(map), all); };
  if (const auto* gapped = AnyFeatureMap::target<Gapped>(*map)) {
    return window_routes(*gapped, listed, static_cast<double>(binomial(gapped->g(), gapped->m())));
  }
  if (const auto* mismatch = AnyFeatureMap::target<Mismatch>(*map)) {
    return window_routes(*mismatch);
  }
  KernelRoutes routes{
      [=](const Texts& all, std::size_t) { return listed(all); },
      [=](const Texts& all, std::size_t) { return exact_listed_columns(map, all); }};
  if (const auto* strands = AnyFeatureMap::target<Strands>(*map)) {
    routes.real = std::bind_front(strand_columns, *strands, routes_of(strands->inner()));
  }
  return routes;
}

}  // namespace langspan::detail
