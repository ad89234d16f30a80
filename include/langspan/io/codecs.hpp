#pragma once

// Every kind of model that can be saved.

#include <vector>

#include <langspan/io/codec.hpp>
#include <langspan/io/codecs/baselines.hpp>
#include <langspan/io/codecs/constraint_model.hpp>
#include <langspan/io/codecs/grammar.hpp>
#include <langspan/io/codecs/kernel_pca.hpp>
#include <langspan/io/codecs/plane.hpp>
#include <langspan/io/codecs/support.hpp>
#include <langspan/io/codecs/tree_grammar.hpp>

namespace langspan::io {

/// A program may add codecs of its own before it saves or loads.
inline std::vector<Codec>& codecs() {
  static std::vector<Codec> all{
      codec_of<PlaneCodec>(),         codec_of<ConstraintModelCodec>(),
      codec_of<KernelPcaCodec>(),     codec_of<SupportCodec>(),
      codec_of<BaselineCodec<Hmm>>(), codec_of<BaselineCodec<Pcfg>>(),
      codec_of<CfgCodec>(),           codec_of<McfgCodec>(),
      codec_of<TreeGrammarCodec>(),
  };
  return all;
}

}  // namespace langspan::io
