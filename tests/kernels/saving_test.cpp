#include <array>
#include <sstream>

#include <langspan/hulls/kernel_pca.hpp>
#include <langspan/io/codecs/baselines.hpp>
#include <langspan/io/codecs/half_space.hpp>
#include <langspan/io/codecs/kernel_pca.hpp>
#include <langspan/io/codecs/support.hpp>
#include <langspan/io/model_format.hpp>

#include "support/catch.hpp"
#include "support/strings.hpp"

namespace langspan::saving_test {

inline std::array<io::Codec, 5> kinds() {
  return {io::codec_of<io::KernelPcaCodec>(), io::codec_of<io::SupportCodec>(),
          io::codec_of<io::HalfSpaceCodec>(), io::codec_of<io::BaselineCodec<Hmm>>(),
          io::codec_of<io::BaselineCodec<Pcfg>>()};
}

inline std::string behaviour(const Model& model) {
  std::ostringstream out;
  out << model;
  for (const std::string& string : testing::all_strings("ab", 4)) {
    out << model.explain(string).value_or(Rejection{"accepted"}) << '\n';
  }
  return out.str();
}

TEST_CASE(
    "kernel PCA, half-spaces, supports and baselines are saved whole, and damage is refused") {
  const Sample examples{"ab", "aabb", "abab", "aaabbb", "ba"};
  const BaselineOptions quick{.states = 2, .restarts = 1, .iterations = 5};
  for (const Model& model :
       {Model(learn_kernel_pca(examples, parse_kernel("parikh*parikh+gap-weighted:2:0.3"))),
        Model(learn_kernel_pca(examples, normalize(Spectrum(2)), {.components = 1})),
        Model(learn_half_space(examples, Gapped(2, 1))),
        Model(learn_classifier(examples, {"aa", "b"}, Parikh{} * Spectrum(2))),
        Model(learn_support(examples, StrictlyLocal(3) + StrictlyPiecewise(2))),
        Model(learn_hmm(examples, quick)), Model(learn_pcfg(examples, quick))}) {
    const std::string text = io::encode_model({.model = model}, kinds());
    CHECK(behaviour(io::decode_model(text, kinds()).model) == behaviour(model));

    // Dropping any one number either is refused or leaves a model that still answers.
    std::size_t refused = 0;
    for (std::size_t comma = text.find("\"model\"");
         (comma = text.find(',', comma + 1)) != std::string::npos;) {
      std::string damaged = text;
      damaged.erase(comma, text.find_first_of(",]}", comma + 1) - comma);
      try {
        const std::string answers = behaviour(io::decode_model(damaged, kinds()).model);
        CHECK_THAT(answers, !mentions("nan"));
      } catch (const InputError&) {
        ++refused;
      }
    }
    CHECK(refused > 5);
  }
  const auto own = [](const Text& x, const Text& y) { return x.size() * y.size(); };
  CHECK_THROWS_WITH(io::encode_model({.model = learn_kernel_pca(examples, own)}, kinds()),
                    mentions("kernel of your own"));
}

}  // namespace langspan::saving_test
