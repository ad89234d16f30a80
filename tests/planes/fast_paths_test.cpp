#include <langspan/core/detail/simd.hpp>
#include <langspan/hulls/detail/size_forecast.hpp>
#include <langspan/hulls/span.hpp>
#include <langspan/maps/kernel_names.hpp>

#include "support/catch.hpp"
#include "support/strings.hpp"

namespace langspan::plane_fast_paths_test {

using Strings = std::vector<std::string>;

/// Letters of the first half of the alphabet, then their partners in any order.
inline std::string scrambled(Random& random, std::size_t letters, std::size_t half) {
  std::string first = testing::random_string(
      random, std::string("abcdefghijklmnopqrstuvwxyz").substr(0, letters), half);
  std::string second = first;
  std::ranges::transform(first, second.begin(),
                         [](char letter) { return static_cast<char>(letter - 'a' + 'A'); });
  random.shuffle(second);
  return first + second;
}

/// A map that no fast checker knows.
struct Disguised {
  AnyFeatureMap map;

  void features(const Text& text, FeatureVector& out) const {
    for (const auto& part : map.parts()) {
      part->features(text, out);
    }
  }
};

inline void compare_checkers(const char* name, const Strings& examples, Strings tests) {
  CAPTURE(name);
  Random random(1);
  for (std::size_t i = 0, count = tests.size(); i < count; ++i) {
    std::string changed = tests[i];
    changed[random.below(changed.size())] = changed[random.below(changed.size())];
    tests.push_back(changed);
    std::swap(changed[random.below(changed.size())], changed.back());
    tests.push_back(changed);
  }
  tests.insert(tests.end(), {"", "a"});
  for (const Shape shape : {Shape::affine, Shape::linear}) {
    const Plane fast = learn_span(examples, parse_feature_map(name), {.shape = shape});
    const Plane slow = learn_span(examples, Disguised{parse_feature_map(name)}, {.shape = shape});
    REQUIRE(fast.long_equation_count() == 0);
    std::array<Strings, 2> by_verdict;
    for (const std::string& test : tests) {
      by_verdict[slow.accepts(test) ? 1 : 0].push_back(test);
    }
    REQUIRE(std::min(by_verdict[0].size(), by_verdict[1].size()) > 1);
    for (const std::size_t bytes : {16U, 64U}) {
      cap_vector_bytes(bytes);
      CHECK(check(fast, by_verdict[0]).accepted == 0);
      CHECK(check(fast, by_verdict[1]).rejected == 0);
    }
  }
}

inline Strings scrambled_strings(std::size_t count, std::size_t letters, std::size_t least,
                                 std::size_t most) {
  Random random(count);
  Strings strings(count);
  std::ranges::generate(strings,
                        [&] { return scrambled(random, letters, random.between(least, most)); });
  return strings;
}

TEST_CASE("pairs counted in 16-bit lanes give the verdicts of listed features") {
  for (const char* name : {"parikh+subsequence:2", "subsequence:2"}) {
    compare_checkers(name, scrambled_strings(200, 5, 1, 5), scrambled_strings(25, 5, 1, 12));
  }
  // Counts past a byte, symbols in the upper half of a row, and too many symbols for one.
  Strings tests = scrambled_strings(12, 2, 10, 50);
  for (const std::size_t letters : {12U, 17U}) {
    Strings examples = scrambled_strings(40, 2, 1, 6);
    std::ranges::copy(scrambled_strings(60, letters, 1, 1), std::back_inserter(examples));
    std::ranges::copy(scrambled_strings(9, letters, 1, 2), std::back_inserter(tests));
    compare_checkers("parikh+subsequence:2", examples, tests);
  }
}

TEST_CASE("gap weights as polynomials give the verdicts of long numbers") {
  for (const char* name : {"gap-weighted-plus:2:1/2", "gap-weighted:2:2/3"}) {
    compare_checkers(name, scrambled_strings(60, 2, 1, 5), scrambled_strings(5, 2, 33, 80));
  }
  // Here λ is a root of an equation that is not zero at every distance: w(a..b) = 1/4.
  const Strings one_pair{"ab",   "abc",   "cab",   "ccab",  "abcc",
                         "cabc", "abccc", "cccab", "ccabc", "cabcc"};
  const Plane plane = learn_span(one_pair, GapWeighted(2, Rational(1, 2)));
  const std::string padding(70, 'c');
  CHECK(plane.accepts(padding + "ab" + padding));
  CHECK_FALSE(plane.accepts("a" + padding + "b"));
}

TEST_CASE("a plane is refused early only if its rows are sure to pass the limit") {
  const auto attempt = [](std::size_t rank) {
    Random random(rank);
    std::vector<algebra::IntegerVector> rows(rank);
    for (algebra::IntegerVector& row : rows) {
      for (algebra::Column column = 0; column < 250; ++column) {
        row.push_back({column, 1 + random.below(9)});
      }
    }
    algebra::RowSpace space;
    detail::SizeForecast forecast({.what = "size", .most = 25'000, .advice = ""});
    std::size_t wanted = 0;
    while (wanted == 0) {
      space.insert(rows[space.rank()]);
      wanted = forecast.note(space.echelon());
    }
    CHECK(space.rank() < 70);
    std::vector<algebra::IntegerVector> next;
    for (std::size_t i = space.rank(); next.size() < wanted; ++i) {
      next.push_back(algebra::combine(1, rows[i % rank], i, rows[0]));
    }
    forecast.require_room(space, next);
  };
  CHECK_NOTHROW(attempt(95));  // 95 rows of 250 fit
  CHECK_THROWS_AS(attempt(130), LimitError);
}

}  // namespace langspan::plane_fast_paths_test
