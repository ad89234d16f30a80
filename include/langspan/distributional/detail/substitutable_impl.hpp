#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include <langspan/core/config.hpp>
#include <langspan/distributional/detail/substitutable/few_examples.hpp>
#include <langspan/distributional/detail/substitutable/lost_order.hpp>
#include <langspan/distributional/detail/substitutable/substitutable_rules.hpp>
#include <langspan/distributional/substitutable.hpp>

namespace langspan {
namespace detail {

inline Rules learn_substring_rules(const Sample& sample, const SubstitutableOptions& options) {
  const auto learn = [&](const Corpus& some) {
    return substitutable_rules(sample.alphabet, some, options.k, options.l, options.progress);
  };
  const auto is_long = [](WordView word) { return word.size() > 64; };
  if (std::ranges::any_of(sample.strings, is_long)) {
    const auto cost = [](std::size_t length) { return std::pow(static_cast<double>(length), 3); };
    if (auto proved =
            learn_from_few(shortest_first(sample.strings), cost, learn, options.progress)) {
      return reduce(std::move(*proved), {options.effort, options.progress});
    }
  }
  std::optional<Collapse> collapse;
  Rules grammar = reduce_learned(
      substitutable_rules(sample.alphabet, sample.strings, options.k, options.l, options.progress,
                          options.on_collapse ? &collapse : nullptr),
      {options.effort, options.progress});
  if (options.on_collapse && !collapse) {
    collapse = find_lost_order(sample.strings, grammar, learn);
  }
  if (collapse) {
    options.on_collapse(*collapse);
  }
  return grammar;
}

}  // namespace detail

LANGSPAN_INLINE Cfg learn_batch(const Sample& sample, const SubstitutableOptions& options) {
  // Ties are broken by the symbols' numbers, which must not depend on the order of the examples.
  const Sample sorted = detail::with_sorted_alphabet(sample);
  return Cfg(
      detail::over_alphabet(detail::learn_substring_rules(sorted, options), sample.alphabet));
}

LANGSPAN_INLINE Cfg learn_substitutable(const Sample& examples,
                                        const SubstitutableOptions& options) {
  return detail::learn_either_way(examples, options);
}

}  // namespace langspan
