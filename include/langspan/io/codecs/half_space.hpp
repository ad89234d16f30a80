#pragma once

#include <langspan/hulls/half_space.hpp>
#include <langspan/io/codecs/features.hpp>
#include <langspan/io/codecs/reals.hpp>

namespace langspan::io {

/// The fields of `HalfSpaceDefinition`. The features' weights follow from the support strings.
struct HalfSpaceCodec {
  using Kind = HalfSpace;
  static constexpr std::string_view kind = "half-space";

  static Json save(const HalfSpace& model) {
    const HalfSpaceDefinition& own = model.definition();
    Json saved = summary(own);
    saved["kernel"] = save_kernel(own.kernel);
    saved["support"] = save_words(own.support);
    saved["coefficients"] = own.coefficients;
    return saved;
  }

  static HalfSpace load(const Field& saved, Alphabet alphabet) {
    HalfSpaceDefinition own{.kernel = parse_kernel(saved["kernel"].text()),
                            .alphabet = std::move(alphabet),
                            .normalized = saved["normalized"].flag(),
                            .coefficients = load_reals(saved["coefficients"]),
                            .threshold = saved["threshold"].real(),
                            .members = saved["members"].whole<std::uint64_t>(1),
                            .negatives = saved["negatives"].whole<std::uint64_t>()};
    own.parameter = saved[parameter_name(own)].real();
    for (const Field& word : saved["support"].items(own.coefficients.size())) {
      own.support.add(word.word(own.alphabet));
    }
    return HalfSpace(std::move(own));
  }

  static HalfSpace merge(std::span<const HalfSpace* const> /*models*/) {
    throw InputError(
        "half-spaces cannot be merged: the hyperplane of the whole may rest on examples that "
        "neither "
        "shard kept; learn from all the files at once");
  }

  static Json describe(const HalfSpace& model) {
    Json described = summary(model.definition());
    described["support_strings"] = model.examples_held();
    Json& features = described["features"] = Json::array();
    for (const auto& [label, weight] : model.heaviest(100)) {
      features.push_back({{"feature", label}, {"weight", weight}});
    }
    return described;
  }

 private:
  static std::string parameter_name(const HalfSpaceDefinition& own) {
    return own.negatives > 0 ? "cost" : "nu";
  }

  static Json summary(const HalfSpaceDefinition& own) {
    return {{"kernel", own.kernel.kernel_name()}, {"normalized", own.normalized},
            {"threshold", own.threshold},         {"members", own.members},
            {"negatives", own.negatives},         {parameter_name(own), own.parameter}};
  }
};

}  // namespace langspan::io
