#include <map>

#include <langspan/core/detail/simd.hpp>
#include <langspan/core/strings.hpp>
#include <langspan/maps/detail/layout.hpp>
#include <langspan/maps/kernel.hpp>
#include <langspan/maps/kernel_names.hpp>

#include "support/catch.hpp"
#include "support/strings.hpp"

namespace langspan::maps_test {

using Values = std::map<std::string, Rational>;

inline Values labelled(const AnyFeatureMap& map, std::string_view string) {
  Alphabet alphabet;
  const Word word = encode(string, alphabet);
  FeatureVector vector;
  map.features({word, alphabet}, vector);
  Values values;
  for (std::size_t i = 0; i < vector.size(); ++i) {
    values[map.label(vector.feature(i), alphabet)] +=
        Rational(vector.numerator(i), vector.denominator());
  }
  return values;
}

/// Gap-weighted values by trying every set of positions.
inline Values by_index_tuples(const std::string& string, std::size_t k, const Rational& lambda) {
  Values values;
  for (unsigned chosen = 1; chosen < 1U << string.size(); ++chosen) {
    std::vector<std::string> names;
    Rational weight = 1;
    for (int i = std::countr_zero(chosen); (chosen >> i) != 0; ++i) {
      weight *= lambda;
      if ((chosen >> i) % 2 == 1) {
        names.emplace_back(1, string[static_cast<std::size_t>(i)]);
      }
    }
    if (names.size() == k) {
      values["w(" + join_names(names, "..") + ")"] += weight;
    }
  }
  std::erase_if(values, [](const auto& entry) { return entry.second == 0; });
  return values;
}

TEST_CASE("the paper's examples") {
  CHECK(labelled(GapSchemas{}, "abba") == Values{{"#a", 2},
                                                 {"#b", 2},
                                                 {"#(a b)", 1},
                                                 {"#(b a)", 1},
                                                 {"#(b b)", 1},
                                                 {"#(a ? b)", 1},
                                                 {"#(b ? a)", 1},
                                                 {"#(a ?*2 a)", 1}});
  CHECK(labelled(GapWeightedPlus(2, Rational(1, 2)), "bab") == Values{{"w(a)", {1, 2}},
                                                                      {"w(b)", 1},
                                                                      {"w(a..b)", {1, 4}},
                                                                      {"w(b..a)", {1, 4}},
                                                                      {"w(b..b)", {1, 8}}});
  CHECK(labelled(Subsequence(2), "abba") == labelled(Subsequence(2), "baab"));
  CHECK(labelled(Spectrum(2), "aaab") == Values{{"#(a a)", 2}, {"#(a b)", 1}});
  CHECK(labelled(Spectrum(2, Boundaries::marked), "a") == Values{{"#(^ a)", 1}, {"#(a $)", 1}});
}

TEST_CASE("gap-weighted values follow the definition") {
  Random random(1);
  for (const char* lambda : {"1", "1/2", "-2/3", "0", "7", "1/1000000007"}) {
    for (std::size_t trial = 0; trial < 30; ++trial) {
      const std::string string = testing::random_string(random, "abc", random.below(8));
      const std::size_t k = random.between(1, 4);
      CAPTURE(lambda, string, k);
      CHECK(labelled(GapWeighted(k, parse_rational(lambda)), string) ==
            by_index_tuples(string, k, parse_rational(lambda)));
    }
  }
}

TEST_CASE("counts pass 2^64") {
  const Values values = labelled(Subsequence(50), std::string(100, 'a'));
  REQUIRE(values.size() == 1);
  CHECK(values.begin()->second == parse_rational("100891344545564193334812497256"));
}

TEST_CASE("too many subsequences are refused before they are listed") {
  Random random(3);
  const std::string protein = testing::random_string(random, "ACDEFGHIKLMNPQRSTVWY", 5000);
  CHECK_THROWS_AS(labelled(Subsequence(9), protein), LimitError);
  CHECK(labelled(Subsequence(9), std::string(5000, 'a') + 'b').size() == 2);
}

TEST_CASE("a sum keeps each part's own denominator") {
  CHECK(
      labelled(GapWeighted(1, Rational(1, 2)) + Parikh{} + GapWeighted(2, Rational(1, 3)), "ab") ==
      Values{{"w(a)", {1, 2}}, {"w(b)", {1, 2}}, {"#a", 1}, {"#b", 1}, {"w(a..b)", {1, 9}}});
}

TEST_CASE("gap-schemas has an inverse") {
  for (const std::string& string : testing::all_strings("abc", 5)) {
    Alphabet alphabet;
    const Word word = encode(string, alphabet);
    FeatureVector vector;
    GapSchemas::features(word, vector);
    CHECK(GapSchemas::inverse(vector) == word);
    vector.add({0, 0}, 1, 1);
    CHECK_THROWS_AS(GapSchemas::inverse(vector), InputError);
  }
}

TEST_CASE("kernel names are read and written back") {
  for (const char* name : {"parikh+subsequence:2", "gap-weighted:3:-2/3", "gap-schemas",
                           "gap-weighted-plus:2:1/2", "spectrum:2+spectrum:3:marked"}) {
    CHECK(parse_feature_map(name).kernel_name() == name);
  }
  CHECK(parse_feature_map("gap-weighted:2:0.5").kernel_name() == "gap-weighted:2:1/2");
  for (const char* bad : {"", "parikh+", "parikh:1", "subsequence", "subsequence:0",
                          "subsequence:-1", "gap-weighted:2:1/0", "spectrum:2:x"}) {
    CHECK_THROWS_AS(parse_feature_map(bad), InputError);
  }
  CHECK_THROWS_AS(parse_feature_map("subsequence:100000"), LimitError);
}

template <std::unsigned_integral T>
void compare_dense_row(const AnyFeatureMap& map, const DenseLayout& layout, const Text& text) {
  FeatureVector vector;
  map.features(text, vector);
  const auto wrapped = [](const Integer& value) {
    return static_cast<T>(value.convert_to<std::int64_t>());
  };
  std::vector<T> row(layout.stride());
  const WordView word = text;
  layout.count<T>({&word, 1}, row.data());
  Integer mass = 0;
  for (std::size_t i = 0; i < vector.size(); ++i) {
    row[layout.place(vector.feature(i))] -= wrapped(vector.numerator(i));
    mass += abs(vector.numerator(i));
  }
  const std::vector<bool> holds_feature = layout.feature_places();
  std::size_t wrong = 0;
  for (std::size_t place = 0; place < row.size(); ++place) {
    wrong += holds_feature[place] && row[place] != 0 ? 1 : 0;
  }
  CHECK(wrong == 0);
  CHECK(mass.convert_to<double>() < layout.mass(text.size()));
  CHECK((vector.size() == 0 || row[layout.denominator_place()] == wrapped(vector.denominator())));
}

TEST_CASE("dense counters agree with the listed features") {
  cap_vector_bytes(GENERATE(16U, 32U, 64U));
  Random random(2);
  for (const char* name :
       {"parikh", "parikh+subsequence:2", "subsequence:3+parikh", "gap-weighted-plus:2:1/2",
        "gap-weighted:3:-2/3", "spectrum:2:marked+subsequence:2+spectrum:3"}) {
    const AnyFeatureMap map = parse_feature_map(name);
    for (const std::size_t size : {1U, 3U, 8U, 9U, 20U, 35U}) {
      Alphabet alphabet;
      while (alphabet.size() < size) {
        alphabet.intern(std::to_string(alphabet.size()));
      }
      const auto layout = DenseLayout::of(map, size, 100'000);
      if (!layout) {
        FAIL("no dense layout");
        continue;
      }
      Word word(random.below(name == std::string_view("parikh+subsequence:2") ? 900 : 20));
      std::ranges::generate(word, [&] { return static_cast<Symbol>(random.below(size)); });
      CAPTURE(name, size, word);
      compare_dense_row<std::uint32_t>(map, *layout, {word, alphabet});
      compare_dense_row<std::uint64_t>(map, *layout, {word, alphabet});
    }
  }
}

}  // namespace langspan::maps_test
