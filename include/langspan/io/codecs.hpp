#pragma once

// Every kind of model that can be saved.

#include <vector>

#include <langspan/io/codec.hpp>
#include <langspan/io/codecs/plane.hpp>

namespace langspan::io {

/// A program may add codecs of its own before it saves or loads.
inline std::vector<Codec>& codecs() {
  static std::vector<Codec> all{
      codec_of<PlaneCodec>(),
  };
  return all;
}

}  // namespace langspan::io
