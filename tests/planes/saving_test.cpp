#include <langspan/io/codecs/plane.hpp>
#include <langspan/io/model_format.hpp>

#include "support/catch.hpp"

namespace langspan::plane_saving_test {

inline std::string saved(const Plane& plane) {
  return io::encode_model({.model = plane}, std::array{io::codec_of<io::PlaneCodec>()});
}

inline Plane loaded(const std::string& text) {
  return *io::decode_model(text, std::array{io::codec_of<io::PlaneCodec>()}).model.as<Plane>();
}

struct Length {
  static void features(WordView word, FeatureVector& out) { out.add({}, word.size()); }
};

TEST_CASE("planes come back from a file, with basis strings or without") {
  const AnyFeatureMap map = GapWeighted(1, Rational(1, 3)) + Spectrum(1, Boundaries::marked);
  const Plane plane = learn_span({"abc", "aabbc", "c"}, map);
  CHECK(loaded(saved(plane)).basis() == plane.basis());
  const Plane common = intersect(plane, learn_span({"abc", "abbcc"}, map));
  const Plane again = loaded(saved(common));
  CHECK(again.rules() == common.rules());
  CHECK(again.accepts("cab"));
  CHECK_FALSE(again.accepts("c"));
}

struct NamedLength : Length {
  static std::string kernel_name() { return "named-length"; }
};

TEST_CASE("a plane is saved with a user's map once that is registered") {
  const Plane plane = learn_span({"ab", "aa"}, NamedLength{});
  CHECK_THROWS_WITH(saved(plane), mentions("register_feature_map"));
  register_feature_map(NamedLength{});
  CHECK(loaded(saved(plane)).accepts("bb"));
  CHECK_FALSE(loaded(saved(plane)).accepts("b"));
}

TEST_CASE("a plane is not saved with a user's map, nor loaded with a dependent basis") {
  CHECK_THROWS_WITH(saved(learn_span({"ab"}, Length{} + Parikh{})), mentions("cannot be saved"));
  PlaneDefinition damaged = learn_span({"ab", "aab"}, Parikh{}).definition();
  damaged.basis.add(Word{1, 0});
  damaged.arrivals.push_back(damaged.examples++);
  CHECK_THROWS_WITH(loaded(saved(Plane(damaged))), mentions("is not the rank of the basis"));
}

}  // namespace langspan::plane_saving_test
