#include <langspan/baselines/table1.hpp>
#include <langspan/core/detail/simd.hpp>
#include <langspan/core/sample.hpp>
#include <langspan/hulls/dual_plane.hpp>
#include <langspan/hulls/plane_operations.hpp>
#include <langspan/hulls/sample_size.hpp>
#include <langspan/maps/kernel_names.hpp>

#include "support/catch.hpp"
#include "support/slow_span.hpp"
#include "support/strings.hpp"

namespace langspan::span_test {

using Strings = std::vector<std::string>;

inline AnyFeatureMap pairs() { return Parikh{} + Subsequence{2}; }

inline Strings random_strings(Random& random, std::size_t count, std::string_view letters,
                              std::size_t longest) {
  Strings strings(count);
  for (std::string& string : strings) {
    string = testing::random_string(random, letters, random.below(longest + 1));
  }
  return strings;
}

inline std::string reason(const Language& language, std::string_view string) {
  return language.explain(string).value_or(Rejection{.rule = "accepted"}).message();
}

TEST_CASE("the 32 exact dimensions of Table 2", "[slow]") {
  const std::vector<std::tuple<std::string, int, int>> expected{
      {"Bracket", 3, 5},    {"PalinDisj", 20, 30},  {"Palin", 14, 14},      {"Even", 12, 12},
      {"ChinNr", 6, 6},     {"Mix", 5, 10},         {"GermScramb", 26, 51}, {"AnBnCn", 17, 25},
      {"An-Dn", 24, 39},    {"An-En", 32, 56},      {"DepBranch", 5, 16},   {"MultCop", 6, 6},
      {"AnBmCnDm", 31, 42}, {"CrossDepDA", 20, 36}, {"CrossDepCS", 20, 27}, {"CrossDepND", 72, 72}};
  for (const auto& [name, plain, weighted] : expected) {
    CAPTURE(name);
    const auto examples = table1::target(name).members(1000, 10, 1);
    CHECK(learn_span(examples, pairs()).dimension() == plain);
    CHECK(learn_span(examples, GapWeightedPlus(2, Rational(1, 2))).dimension() == weighted);
  }
}

TEST_CASE("a plane reads as short equations, and a rejection names one") {
  const Plane plane = learn_span({"ab", "aabb", "aaabbb"}, pairs());
  CHECK(plane.rules() ==
        Strings{"#a = #b", "#(b..a) = 0", "#(a..a) = #(b..b)", "#(a..b) = #a + 2 #(a..a)"});
  CHECK(plane.basis() == Strings{"ab", "aabb", "aaabbb"});
  CHECK(plane.accepts("aaaaabbbbb"));
  CHECK(reason(plane, "aab") == "#a = #b; the left side is 2 and the right side is 1");
  CHECK(reason(plane, "ba") == "#(b..a) = 0; the left side is 1 and the right side is 0");
  CHECK_THAT(reason(plane, "abc"), mentions("\"c\" never occurs"));

  const std::vector traces{words("start open close"), words("start open open close close")};
  CHECK(learn_span(traces, Parikh{}).rules() == Strings{"#open = #close", "#start = 1"});
  CHECK(learn_span({"aabbccdd", "badc"}, Subsequence{2}).rules()[0] == "#({c,d}..{a,b}) = 0");
}

TEST_CASE("SPAN agrees with rational elimination, whatever the prime") {
  const std::uint32_t prime = GENERATE(2U, 3U, 7U, algebra::default_prime);
  const Strings tests = testing::all_strings("abc", 4);
  Random random(prime);
  for (const char* kernel : {"parikh", "parikh+subsequence:2", "gap-weighted-plus:2:1/2",
                             "gap-weighted:2:-2/3+parikh", "spectrum:2:marked", "gap-schemas"}) {
    for (const std::size_t count : {2U, 7U, 12U, 40U}) {
      const Shape shape = random.below(2) == 0 ? Shape::affine : Shape::linear;
      CAPTURE(prime, kernel, count);
      Strings examples = random_strings(random, count, "abc", count == 40 ? 3 : 6);
      examples.emplace_back("abc");
      testing::SlowSpan slow(parse_feature_map(kernel), shape);
      SpanLearner online(parse_feature_map(kernel), {.shape = shape, .prime = prime});
      for (const std::string& example : examples) {
        REQUIRE(online.add(example) == slow.add(example));
      }
      const Plane plane =
          learn_span(examples, parse_feature_map(kernel), {.shape = shape, .prime = prime});
      REQUIRE(plane.rank() == slow.rank());
      std::vector<std::uint8_t> expected;
      for (const std::string& test : tests) {
        expected.push_back(slow.accepts(test) ? 1 : 0);
        REQUIRE(plane.explain(test).has_value() == (expected.back() == 0));
      }
      for (const std::size_t bytes : {16U, 32U, 64U}) {
        cap_vector_bytes(bytes);
        check(plane, tests, [&](const Chunk&, auto accepted, const WaitForTurn&) {
          expected.push_back(std::equal(accepted.begin(), accepted.end(), expected.begin()) ? 1
                                                                                            : 0);
        });
        REQUIRE(expected.back() == 1);
      }
    }
  }
}

TEST_CASE("no verdict rests on a sum that wraps around") {
  // These counts of pairs pass 2^32, and the second wraps to exactly zero.
  const Plane plane = learn_span({"ab", "aabb", "aaabbb"}, pairs());
  const std::string half(1U << 17U, 'a');
  CHECK(plane.accepts(half + std::string(half.size(), 'b')));
  const Plane ordered = learn_span({"", "a", "b", "ab", "aa", "bb", "aab"}, pairs());
  CHECK(reason(ordered, std::string(1U << 16U, 'b') + std::string(1U << 16U, 'a')) ==
        "#(b..a) = 0; the left side is 4294967296 and the right side is 0");

  // C(200, 20) has 91 bits.
  const auto blocks = [](std::size_t a, std::size_t b) {
    return std::string(a, 'a') + std::string(b, 'b');
  };
  const Plane large = learn_span(Strings{blocks(200, 0), blocks(0, 200)}, Subsequence{20});
  CHECK(large.accepts(blocks(0, 200)));
  CHECK_FALSE(large.accepts(blocks(0, 201)));

  // These two differ only in weights near 2^−150.
  const Plane weighted = learn_span(Strings{"b" + blocks(150, 0) + "cd"},
                                    GapWeighted(2, Rational(1, 2)), {.shape = Shape::linear});
  CHECK(weighted.accepts("b" + blocks(150, 0) + "cd"));
  CHECK_THAT(reason(weighted, "b" + blocks(151, 0) + "cd"), !mentions("accepted"));
}

TEST_CASE("a plane that has not filled has long equations, and is still exact") {
  Random random(5);
  Strings examples(70);
  for (std::string& example : examples) {
    example = testing::random_string(random, "abcdefghi", 40);
  }
  const Plane plane = learn_span(examples, pairs());
  REQUIRE(plane.rank() == 70);
  REQUIRE(plane.long_equation_count() > 0);
  CHECK(check(plane, examples).rejected == 0);
  CHECK_THAT(reason(plane, testing::random_string(random, "abcdefghi", 40)),
             mentions("too long to read; the left side is"));
  CHECK(plane.equations().size() + plane.long_equations().size() == 91 - 70);

  // Rearranging the ends of a palindromic pair keeps every count of pairs.
  SpanLearner learner(pairs());
  learner.add_all(examples);
  CHECK(learner.add("abba" + examples[0]));
  CHECK_FALSE(learner.add("baab" + examples[0]));
  CHECK(learner.plane().accepts("baab" + examples[0]));
}

TEST_CASE("the plane does not depend on threads or on the order of the examples", "[threads]") {
  Strings examples = table1::target("GermScramb").members(12'000, 10, 3);
  examples[11'000] = "aax";
  set_thread_count(1);
  const Plane alone = learn_span(examples, pairs());
  set_thread_count(4);
  const Plane together = learn_span(examples, pairs());
  set_thread_count(0);
  CHECK(alone.dimension() == 27);
  CHECK(together.basis() == alone.basis());
  CHECK(together.definition().arrivals.back() == 11'000);
  std::ranges::reverse(examples);
  CHECK(learn_span(examples, pairs()).rules() == alone.rules());
}

TEST_CASE("an alphabet of 100,000 symbols", "[slow]") {
  std::vector<std::vector<int>> examples{{}};
  for (int i = 0; i < 100'000; i += 2) {
    examples.push_back({i, i + 1});
  }
  const Plane plane = learn_span(examples, Parikh{});
  CHECK(plane.dimension() == 50'000);
  CHECK(plane.accepts(std::vector{99'999, 4, 99'998, 5}));
  CHECK(plane.explain(std::vector{4, 5, 6}).value_or(Rejection{}).rule == "#6 = #7");
}

TEST_CASE("joins and intersections") {
  Random random(7);
  for (int trial = 0; trial < 20; ++trial) {
    const AnyFeatureMap map = trial % 2 == 0 ? AnyFeatureMap(Parikh{}) : Parikh{} + Spectrum(2);
    const std::size_t count = trial % 2 == 0 ? 3 : 14;
    Strings first = random_strings(random, count, "abc", 4);
    const Strings second = random_strings(random, count, "dcba", 4);
    const Plane a = learn_span(first, map);
    const Plane b = learn_span(second, map);
    first.insert(first.end(), second.begin(), second.end());
    const Plane whole = learn_span(first, map);
    CHECK(join(a, b).basis() == whole.basis());
    CHECK(join(a, b).definition().arrivals == whole.definition().arrivals);
    const Plane common = intersect(a, b);
    CHECK(join(std::array{&a, &a, &b}).basis() == whole.basis());
    CHECK(join(std::array{&a, &common, &b}).rules() == whole.rules());
    CHECK(join(common, a).rules() == a.rules());
    for (const std::string& test : testing::all_strings("abcd", 3)) {
      REQUIRE(common.accepts(test) == (a.accepts(test) && b.accepts(test)));
    }
  }
  const Plane parallel =
      intersect(learn_span({"ab", "aabb"}, Parikh{}), learn_span({"aab", "aaabb"}, Parikh{}));
  CHECK(parallel.dimension() == -1);
  CHECK(reason(parallel, "ab") != "accepted");
  CHECK_THROWS_WITH(join(parallel, learn_span({"a"}, pairs())), mentions("different kernels"));
}

TEST_CASE("the dual route gives the same plane and distances") {
  const Shape shape = GENERATE(Shape::affine, Shape::linear);
  const AnyFeatureMap map = GapWeightedPlus(2, Rational(2, 3));
  const auto kernel = [map](const Text& u, const Text& v) {
    FeatureVector left;
    FeatureVector right;
    map.features(u, left);
    map.features(v, right);
    return inner_product(left, right);
  };
  const Strings examples{"ab", "aabb", "ab", "ba", "abab"};
  const Plane primal = learn_span(examples, map, {.shape = shape});
  const DualPlane dual = learn_span(examples, kernel, {.shape = shape});
  CHECK(dual.basis() == primal.basis());
  for (const std::string& test : testing::all_strings("abc", 4)) {
    REQUIRE(dual.squared_distance(test) == primal.squared_distance(test));
    REQUIRE(dual.accepts(test) == primal.accepts(test));
    REQUIRE((primal.squared_distance(test) == 0) == primal.accepts(test));
  }
  CHECK(learn_span({"ab", "aabb"}, Parikh{}).squared_distance("aabc") == Rational(3, 2));
}

struct Vowels {
  static void features(const Text& text, FeatureVector& out) {
    for (std::size_t i = 0; i < text.size(); ++i) {
      out.add({}, 1, text.name(i).find_first_of("aeiou") == 0 ? 1 : 2);
    }
  }
};

TEST_CASE("a user's own map works alone and in sums") {
  const Plane plane = learn_span({"ba", "tube", "banana"}, Vowels{});
  CHECK(plane.rules()[0] == "f1() = f2()");
  CHECK(plane.accepts("beat"));
  CHECK_FALSE(plane.accepts("tub"));
  CHECK(learn_span({"ba", "baba"}, Vowels{} + Parikh{}).accepts("aaabbb"));
}

TEST_CASE("the sample-size bound") {
  // 2 · (ln 20 / 0.1 + 4 + 40 · ln 20) = 307.6
  CHECK(sample_size_bound(3, 0.1, 0.05, 0.5) == 308);
  CHECK(sample_size_bound(3, 0.1, 0.05) < 308);
  CHECK_THROWS_AS(sample_size_bound(3, 0, 0.05), InputError);
}

}  // namespace langspan::span_test
