#pragma once

#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/io/codec.hpp>
#include <langspan/io/codecs/baselines.hpp>
#include <langspan/io/codecs/grammar.hpp>
#include <langspan/io/codecs/lexed_grammar.hpp>
#include <langspan/io/codecs/tree_grammar.hpp>

namespace langspan::io::detail {

LANGSPAN_INLINE std::vector<Codec> grammar_codecs() {
  return {codec_of<BaselineCodec<Hmm>>(), codec_of<PcfgCodec>(),
          codec_of<CfgCodec>(),           codec_of<McfgCodec>(),
          codec_of<TreeGrammarCodec>(),   codec_of<LexedGrammarCodec>()};
}

}  // namespace langspan::io::detail
