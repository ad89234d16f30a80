#pragma once

#include <langspan/core/config.hpp>
#include <langspan/maps/gapped.hpp>

namespace langspan {

LANGSPAN_INLINE void Gapped::features(WordView word, FeatureVector& out) const {
  if (word.size() < g_) {
    return;
  }
  detail::require_listable_windows(word, g_, static_cast<double>(detail::binomial(g_, m_)));
  Word pattern;
  detail::for_each_place_set(g_, g_ - m_, [&](std::span<const std::size_t> places) {
    pattern.assign(g_, wildcard);
    for (std::size_t start = 0; start + g_ <= word.size(); ++start) {
      for (const std::size_t place : places) {
        pattern[place] = word[start + place];
      }
      out.add(pattern);
    }
  });
}

LANGSPAN_INLINE std::string Gapped::kernel_name() const {
  return "gapped:" + std::to_string(g_) + ':' + std::to_string(m_);
}

LANGSPAN_INLINE std::string Gapped::label(std::span<const std::string> names,
                                          std::uint32_t /*tag*/) {
  return count_label(names, " ");
}

LANGSPAN_INLINE Gapped::Gapped(std::size_t g, std::size_t m)
    : g_(detail::valid_window(g, m)), m_(m) {}

}  // namespace langspan
