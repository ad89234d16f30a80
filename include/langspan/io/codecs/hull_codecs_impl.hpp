#pragma once

#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/io/codec.hpp>
#include <langspan/io/codecs/half_space.hpp>
#include <langspan/io/codecs/kernel_pca.hpp>
#include <langspan/io/codecs/plane.hpp>
#include <langspan/io/codecs/support.hpp>

namespace langspan::io::detail {

LANGSPAN_INLINE std::vector<Codec> hull_codecs() {
  return {codec_of<PlaneCodec>(), codec_of<KernelPcaCodec>(), codec_of<HalfSpaceCodec>(),
          codec_of<SupportCodec>()};
}

}  // namespace langspan::io::detail
