#pragma once

#include <cmath>

#include <langspan/core/config.hpp>
#include <langspan/hulls/detail/outliers.hpp>
#include <langspan/hulls/noisy_span.hpp>

namespace langspan::detail {

LANGSPAN_INLINE Plane noisy_span_of(const Sample& examples, AnyFeatureMap map, double noise,
                                    SpanOptions options) {
  if (std::isnan(noise) || noise < 0 || noise > 0.5) {
    throw InputError("the share of noise must lie between 0 and 0.5");
  }
  const auto budget = static_cast<std::size_t>(noise * static_cast<double>(examples.size()) + 1e-9);
  const std::vector<bool> left_out =
      OutlierSearch(examples, map, options.shape, options.progress).run(budget);
  Sample kept(examples.alphabet, {});
  for (std::size_t i = 0; i < examples.size(); ++i) {
    if (!left_out[i]) {
      kept.strings.add(examples.strings[i]);
    }
  }
  return learn_span(kept, std::move(map), std::move(options));
}

}  // namespace langspan::detail
