#pragma once

#include <langspan/hulls/support.hpp>
#include <langspan/io/codecs/features.hpp>

namespace langspan::io {

struct SupportCodec {
  using Kind = Support;
  static constexpr std::string_view kind = "support";

  static Json save(const Support& support) {
    Json features = Json::array();
    for (std::size_t id = 0; id < support.features().size(); ++id) {
      features.push_back(save_feature(Feature(support.features()[id])));
    }
    return {{"kernel", save_map(support.map())}, {"features", std::move(features)}};
  }

  static Support load(const Field& saved, Alphabet alphabet) {
    const AnyFeatureMap map = load_map(saved["kernel"]);
    Interner<std::uint32_t> features;
    for (const Field& feature : saved["features"].items()) {
      features.intern(load_feature(feature, map, alphabet));
    }
    return {std::move(alphabet), map, std::move(features)};
  }

  static Support merge(std::span<const Support* const> supports) {
    Support whole = *supports.front();
    for (const Support* support : supports.subspan(1)) {
      whole = join(whole, *support);
    }
    return whole;
  }

  static Json describe(const Support& support) {
    Json described{{"kernel", support.map().kernel_name()}, {"allowed", support.allowed()}};
    if (const auto forbidden = support.forbidden(100'000)) {
      described["forbidden"] = *forbidden;
    }
    return described;
  }
};

}  // namespace langspan::io
