#include <cmath>

#include <langspan/hulls/dual_plane.hpp>
#include <langspan/hulls/kernel_pca.hpp>
#include <langspan/hulls/plane_operations.hpp>
#include <langspan/hulls/support.hpp>
#include <langspan/maps/kernel_names.hpp>

#include "support/catch.hpp"
#include "support/strings.hpp"

namespace langspan::plane_scores_test {

using Strings = std::vector<std::string>;

inline Strings some_strings(Random& random, std::size_t count, std::string_view letters,
                            std::size_t least, std::size_t most) {
  Strings strings(count);
  for (std::string& string : strings) {
    string = testing::random_string(random, letters, random.between(least, most));
  }
  return strings;
}

inline void compare_distances(const Plane& plane, const Strings& tests) {
  for (const std::string& test : tests) {
    CAPTURE(test);
    REQUIRE(plane.score(test) ==
            Approx(std::sqrt(plane.squared_distance(test).convert_to<double>())).margin(1e-5));
    REQUIRE((plane.score(test) == 0) == plane.accepts(test));
  }
}

TEST_CASE("a plane's score is its exact distance") {
  Random random(1);
  for (const char* name : {"parikh", "parikh+subsequence:2", "gap-weighted-plus:2:1/2"}) {
    for (const Shape shape : {Shape::affine, Shape::linear}) {
      CAPTURE(name);
      const AnyFeatureMap map = parse_feature_map(name);
      const Plane few = learn_span(some_strings(random, 3, "abc", 1, 5), map, {.shape = shape});
      compare_distances(few, some_strings(random, 15, "abcd", 0, 6));
      compare_distances(intersect(few, few), some_strings(random, 5, "abc", 0, 6));
    }
  }
  const Plane unfilled =
      learn_span(some_strings(random, 28, "abcdefg", 150, 200), Parikh{} + Subsequence(2));
  REQUIRE(unfilled.long_equation_count() > 0);
  compare_distances(unfilled, some_strings(random, 3, "abcdefg", 5, 30));
}

TEST_CASE("the other hulls score by distance too") {
  const auto lengths = [](const Text& u, const Text& v) { return u.size() * v.size(); };
  const DualPlane dual = learn_span({"aa"}, lengths);
  CHECK(dual.score("aaaaa") == 3);
  CHECK(dual.examples_held() == 1);

  const KernelPca pca = learn_kernel_pca({"ab", "aabb"}, Parikh{});
  CHECK(pca.score("aabc") == Approx(std::sqrt(1.5)));
  CHECK(pca.score("ba") == 0);
  CHECK(pca.examples_held() == 2);

  const Support support = learn_support({"aab"}, Spectrum(2));
  CHECK(support.score("aaab") == 0);
  CHECK(support.score("bbbba") == Approx(std::sqrt(3 * 3 + 1)));
  CHECK(support.explain_all("bbbba").size() == 2);
  CHECK(support.examples_held() == 0);
}

TEST_CASE("a plane lists every rule that a string breaks, simplest first") {
  const Plane plane = learn_span({"ab", "aabb", "aaabbb"}, Parikh{} + Subsequence(2));
  Strings rules;
  std::ranges::transform(plane.explain_all("baa"), std::back_inserter(rules), &Rejection::rule);
  CHECK(rules ==
        Strings{"#a = #b", "#(b..a) = 0", "#(a..a) = #(b..b)", "#(a..b) = #a + 2 #(a..a)"});
  CHECK(plane.explain_all("aabb").empty());
  CHECK(plane.examples_held() == 3);
}

TEST_CASE("no hull rejects a prefix of a string that it accepts") {
  Random random(2);
  const Strings tests = testing::all_strings("ACG", 4);
  std::size_t dead_ends = 0;
  for (const char* name :
       {"parikh+subsequence:2", "gap-weighted:2:-1", "gap-weighted-plus:2:1/2", "spectrum:2:marked",
        "strictly-local:3", "strictly-piecewise:2", "positional:2:right", "positional:2:left",
        "length-mod:2+parikh", "gapped:3:1", "gap-schemas", "both-strands(spectrum:2:marked)",
        "both-strands(spectrum:2)"}) {
    const AnyFeatureMap map = parse_feature_map(name);
    const Strings examples = some_strings(random, random.between(2, 5), "ACG", 2, 4);
    for (const Model& model :
         {Model(learn_span(examples, map)), Model(learn_support(examples, map)),
          Model(learn_kernel_pca(examples, map))}) {
      for (const std::string& test : tests) {
        dead_ends += model.explain_open(test) ? 1 : 0;
        for (std::size_t length = model.accepts(test) ? test.size() + 1 : 0; length-- > 0;) {
          CAPTURE(name, examples, test, length);
          REQUIRE_FALSE(model.explain_open(test.substr(0, length)));
        }
      }
    }
  }
  CHECK(dead_ends > 1000);
}

TEST_CASE("a prefix is rejected as soon as a count has passed its value") {
  const Plane plane = learn_span({"sab", "saabb", "saaabbb"}, Parikh{} + Subsequence(2));
  CHECK_FALSE(plane.explain_open("saaab"));
  CHECK(plane.explain_open("ss").value_or(Rejection{}).rule == "#s = 1");
  CHECK(plane.explain_open("saba").value_or(Rejection{}).rule == "#(b..a) = 0");
  const Support support = learn_support({"abab"}, StrictlyLocal(2));
  CHECK_FALSE(support.explain_open("aba"));
  CHECK(support.explain_open("abb"));
}

TEST_CASE("a wide plane that has not filled answers from its sketch", "[slow]") {
  Random random(3);
  std::string letters;
  for (char letter = '0'; letter <= 'z'; ++letter) {
    letters += letter;
  }
  Strings examples = some_strings(random, 160, letters, 14, 20);
  for (std::string& example : examples) {
    example += '!';
  }
  examples.push_back("abba" + examples[0]);
  const Plane plane = learn_span(examples, Parikh{} + Subsequence(2));
  CHECK(plane.has_full_rank());
  CHECK(plane.rules().size() < 200);
  CHECK(plane.rules()[0] == "#\"!\" = 1");
  CHECK(check(plane, examples).rejected == 0);
  CHECK(plane.accepts("baab" + examples[0]));
  CHECK(plane.explain(examples[1] + '!').value_or(Rejection{}).rule == "#\"!\" = 1");
  CHECK_THAT(plane.explain(examples[1].substr(1)).value_or(Rejection{}).rule,
             mentions("a sum of other features"));
  compare_distances(plane, {examples[1].substr(1)});
}

TEST_CASE("kernel PCA takes its threshold from held-out examples that lie off the plane") {
  Random random(4);
  const Strings examples = some_strings(random, 150, "ACGT", 30, 30);
  const Strings fresh = some_strings(random, 400, "ACGT", 30, 30);
  const AnyKernel kernel = normalize(Spectrum(5));
  const auto rejected = [&](const KernelPcaOptions& options) {
    return check(learn_kernel_pca(examples, kernel, options), fresh).rejected;
  };
  CHECK(rejected({.held_out = false}) == 400);
  CHECK(rejected({}) < 20);
  CHECK(rejected({.false_reject = 0.25}) == Approx(100).margin(40));
  CHECK(rejected({.components = 60, .held_out = false}) > 300);
  CHECK(rejected({.components = 60}) < 40);

  // The highest distance of an example from the plane of the others.
  const Strings few(examples.begin(), examples.begin() + 12);
  double farthest = 0;
  for (const std::string& example : few) {
    Strings others = few;
    std::erase(others, example);
    farthest = std::max(farthest, learn_kernel_pca(others, kernel).score(example));
  }
  CHECK(learn_kernel_pca(few, kernel).definition().threshold == Approx(farthest * farthest));

  Strings balanced{"ab", "aabb", "c", "d", "e"};
  balanced.resize(60, "ba");
  CHECK(learn_kernel_pca(balanced, Parikh{}).definition().threshold == 0);
}

}  // namespace langspan::plane_scores_test
