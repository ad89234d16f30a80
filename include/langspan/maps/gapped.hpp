#pragma once

#include <string>

#include <langspan/maps/detail/windows.hpp>

namespace langspan {

/// Gapped k-mers, as in gkm-SVM and FastSK: how often each window of g symbols occurs, with m of
/// its places left open. Two windows that match in n places share C(n, g − m) features.
class Gapped {
 public:
  Gapped(std::size_t g, std::size_t m);

  void features(WordView word, FeatureVector& out) const;

  [[nodiscard]] std::size_t g() const { return g_; }
  [[nodiscard]] std::size_t m() const { return m_; }
  static MapTraits traits() { return {.monotone = true}; }
  [[nodiscard]] std::string kernel_name() const;
  static std::string label(std::span<const std::string> names, std::uint32_t /*tag*/);

 private:
  std::size_t g_;
  std::size_t m_;
};

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/maps/detail/gapped_impl.hpp>
#endif
