#pragma once

#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/io/codec.hpp>
#include <langspan/io/codecs/constraint_model.hpp>

namespace langspan::io::detail {

LANGSPAN_INLINE std::vector<Codec> selection_codecs() { return {codec_of<ConstraintModelCodec>()}; }

}  // namespace langspan::io::detail
