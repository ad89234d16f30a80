#pragma once

#include <langspan/core/config.hpp>
#include <langspan/maps/mismatch.hpp>

namespace langspan {

LANGSPAN_INLINE void Mismatch::features(const Text& text, FeatureVector& out) const {
  const std::size_t symbols = text.alphabet().size();
  detail::require_listable_windows(text, k_, neighbours(symbols));
  for_each(text, symbols, [&](WordView neighbour) { out.add(neighbour); });
}

LANGSPAN_INLINE double Mismatch::neighbours(std::size_t symbols) const {
  double count = 0;
  for (std::size_t changed = 0; changed <= m_ && symbols > 0; ++changed) {
    count += static_cast<double>(detail::binomial(k_, changed)) * std::pow(symbols - 1, changed);
  }
  return count;
}

LANGSPAN_INLINE std::string Mismatch::kernel_name() const {
  return "mismatch:" + std::to_string(k_) + ':' + std::to_string(m_);
}

LANGSPAN_INLINE std::string Mismatch::label(std::span<const std::string> names,
                                            std::uint32_t /*tag*/) {
  return "near(" + join_names(names, " ") + ')';
}

LANGSPAN_INLINE Mismatch::Mismatch(std::size_t k, std::size_t m)
    : k_(detail::valid_window(k, m)), m_(m) {}

}  // namespace langspan
