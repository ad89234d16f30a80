#pragma once

#include <string>

#include <langspan/maps/detail/windows.hpp>

namespace langspan {

/// Gapped k-mers, as in gkm-SVM and FastSK: how often each window of g symbols occurs, with m of
/// its places left open. Two windows that match in n places share C(n, g − m) features.
class Gapped {
 public:
  Gapped(std::size_t g, std::size_t m) : g_(detail::valid_window(g, m)), m_(m) {}

  void features(WordView word, FeatureVector& out) const {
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

  [[nodiscard]] std::size_t g() const { return g_; }
  [[nodiscard]] std::size_t m() const { return m_; }
  static MapTraits traits() { return {.monotone = true}; }
  [[nodiscard]] std::string kernel_name() const {
    return "gapped:" + std::to_string(g_) + ':' + std::to_string(m_);
  }
  static std::string label(std::span<const std::string> names, std::uint32_t /*tag*/) {
    return count_label(names, " ");
  }

 private:
  std::size_t g_;
  std::size_t m_;
};

}  // namespace langspan
