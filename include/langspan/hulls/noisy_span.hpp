#pragma once

#include <langspan/core/sample.hpp>
#include <langspan/hulls/span.hpp>

namespace langspan {

namespace detail {
Plane noisy_span_of(const Sample& examples, AnyFeatureMap map, double noise, SpanOptions options);
}  // namespace detail

/// SPAN on all but at most the share `noise` of the examples, chosen to make the plane small. The
/// plane is exact; the examples that it rejects are the ones that were left out.
template <Examples Strings = std::initializer_list<std::string_view>, FeatureMap Map>
Plane learn_noisy_span(Strings&& examples, Map map, double noise, SpanOptions options = {}) {
  return detail::noisy_span_of(Sample(std::forward<Strings>(examples)), std::move(map), noise,
                               std::move(options));
}

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/hulls/detail/noisy_span_impl.hpp>
#endif
