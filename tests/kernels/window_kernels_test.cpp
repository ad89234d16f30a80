#include <langspan/hulls/kernel_pca.hpp>
#include <langspan/hulls/plane_operations.hpp>
#include <langspan/hulls/support.hpp>
#include <langspan/kernels/detail/window_kernel.hpp>
#include <langspan/kernels/gram.hpp>
#include <langspan/kernels/kernel_expressions.hpp>

#include "support/catch.hpp"
#include "support/strings.hpp"

namespace langspan::window_kernels_test {

using Strings = std::vector<std::string>;

inline std::size_t matches(std::string_view x, std::string_view y) {
  return std::inner_product(x.begin(), x.end(), y.begin(), std::size_t{0}, std::plus{},
                            std::equal_to{});
}

/// FastSK's definition.
inline double gapped_by_pairs(std::string_view x, std::string_view y, std::size_t g,
                              std::size_t m) {
  double sum = 0;
  for (std::size_t i = 0; i + g <= x.size(); ++i) {
    for (std::size_t j = 0; j + g <= y.size(); ++j) {
      const auto same = static_cast<double>(matches(x.substr(i, g), y.substr(j, g)));
      double ways = 1;
      for (std::size_t taken = 0; taken < g - m; ++taken) {
        ways = ways * (same - static_cast<double>(taken)) / static_cast<double>(taken + 1);
      }
      sum += ways;
    }
  }
  return sum;
}

/// Leslie et al.'s, over every word of k letters.
inline double mismatch_by_words(std::string_view x, std::string_view y, std::string_view letters,
                                std::size_t k, std::size_t m) {
  double sum = 0;
  for (const std::string& word : testing::all_strings(letters, k)) {
    const auto near = [&](std::string_view string) {
      double count = 0;
      for (std::size_t i = 0; word.size() == k && i + k <= string.size(); ++i) {
        count += matches(word, string.substr(i, k)) + m >= k ? 1 : 0;
      }
      return count;
    };
    sum += near(x) * near(y);
  }
  return sum;
}

inline double by_features(const AnyFeatureMap& map, const Text& x, const Text& y) {
  FeatureVector left;
  FeatureVector right;
  map.features(x, left);
  map.features(y, right);
  return inner_product(left, right).convert_to<double>();
}

inline Strings some_strings(std::string_view letters, std::size_t count, std::size_t longest) {
  Random random(count + longest);
  Strings strings{std::string(letters), std::string(longest, letters[0]), ""};
  while (strings.size() < count) {
    strings.push_back(testing::random_string(random, letters, random.below(longest + 1)));
  }
  return strings;
}

/// Compares the first four rows by every route.
template <detail::WindowMap Map>
void compare_routes(const Map& map, const Strings& strings,
                    const std::function<double(const std::string&, const std::string&)>& slow) {
  using Route = detail::WindowColumns::Route;
  CAPTURE(map.kernel_name(), strings[0]);
  const Sample sample(strings);
  const Texts texts(sample.strings, sample.alphabet);
  std::vector<double> expected(4 * strings.size());
  for (std::size_t at = 0; at < expected.size(); ++at) {
    expected[at] = slow(strings[at / strings.size()], strings[at % strings.size()]);
  }
  const detail::WindowColumns columns(detail::window_weights(map, sample.alphabet.size()), texts);
  for (const Route route : {Route::pairs, Route::lanes, Route::index}) {
    for (const std::size_t bytes : {16U, 64U}) {
      cap_vector_bytes(bytes);
      std::vector<double> found(expected.size(), -1);
      columns.fill(route, texts, {texts.slice(0, 4), texts.size(), found.data(), texts.size()});
      CAPTURE(route, bytes);
      REQUIRE(found == expected);
    }
  }
  const AnyKernel kernel = map;
  CHECK(kernel.squares(texts)[3] == expected[3 * strings.size() + 3]);
  CHECK(kernel.exact(sample[3], sample[1]) == Rational(expected[3 * strings.size() + 1]));
  if (strings[1].size() < 30) {
    CHECK(by_features(map, sample[3], sample[1]) == expected[3 * strings.size() + 1]);
  }
}

TEST_CASE("the gapped kernel follows its definition by every route") {
  const auto compare = [](std::size_t g, std::size_t m, const Strings& strings) {
    compare_routes(Gapped(g, m), strings, [=](const std::string& x, const std::string& y) {
      return gapped_by_pairs(x, y, g, m);
    });
  };
  compare(1, 0, some_strings("ab", 5, 9));
  compare(3, 3, some_strings("ab", 5, 9));
  compare(5, 2, some_strings("ACGT", 37, 24));
  compare(12, 6, some_strings("ab", 6, 20));   // weights of two bytes
  compare(10, 4, some_strings("ab", 4, 290));  // sums past 16 bits
}

TEST_CASE("the mismatch kernel follows its definition by every route") {
  for (const std::string_view letters : {"ab", "ACGT"}) {
    for (const std::size_t changes : {0U, 1U, 2U, 4U}) {
      compare_routes(Mismatch(4, changes), some_strings(letters, 5, 12),
                     [=](const std::string& x, const std::string& y) {
                       return mismatch_by_words(x, y, letters, 4, changes);
                     });
    }
  }
  CHECK(gram({"aaa"}, Mismatch(1, 1))(0, 0) == 9);
  CHECK_THROWS_WITH(parse_kernel("mismatch:3:4"), mentions("at most the window"));
  CHECK_THROWS_AS(parse_kernel("gapped:61:1"), LimitError);
}

inline std::string reverse_complement(std::string string) {
  std::ranges::reverse(string);
  for (char& base : string) {
    base = "TGCA"[std::string_view("ACGT").find(base)];
  }
  return string;
}

TEST_CASE("on both strands, a string counts with its reverse complement") {
  const Strings strings = some_strings("ACGT", 6, 14);
  for (const std::string name :
       {"gapped:4:1", "mismatch:3:1", "parikh+spectrum:2:marked", "gap-weighted:2:1/2"}) {
    CAPTURE(name);
    const AnyFeatureMap both = parse_feature_map("both-strands(" + name + ')');
    const GramMatrix<double> found = gram(strings, both);
    const Sample sample(strings);
    for (const std::size_t i : {0U, 1U, 4U}) {
      const Strings x{strings[i], reverse_complement(strings[i]), "ACGT"};
      const Strings y{strings[3], reverse_complement(strings[3])};
      const GramMatrix<double> plain = gram(x, y, parse_kernel(name));
      const double expected = plain(0, 0) + plain(0, 1) + plain(1, 0) + plain(1, 1);
      CHECK(found(i, 3) == Approx(expected));
      CHECK(by_features(both, sample[i], sample[3]) == Approx(expected));
    }
    CHECK(kernel_value(normalize(both), strings[3], reverse_complement(strings[3])) == Approx(1));
  }
}

TEST_CASE("no window of a strand holds an ambiguity code") {
  const AnyKernel kernel = parse_kernel("one-strand(gapped:3:1)");
  CHECK(kernel_value(kernel, "acguNNAC-GTTr", "ACGTT") ==
        gapped_by_pairs("ACGT", "ACGTT", 3, 1) + gapped_by_pairs("GTT", "ACGTT", 3, 1));
  CHECK(kernel_value(kernel, "NNNN", "NNNN") == 0);
  CHECK_THROWS_WITH(kernel_value(kernel, "MEEP", "ACGT"), mentions("\"E\" is neither a base"));

  const AnyFeatureMap map = both_strands(Spectrum(2));
  const Model support = learn_support({"AAA"}, map);
  for (const Model& model : {support, Model(learn_span({"AAA", "AA"}, map)),
                             Model(learn_kernel_pca({"AAA", "AA"}, map))}) {
    CHECK(model.accepts("TTNtt"));
    CHECK_FALSE(model.accepts("TTG"));
    CHECK_THAT(model.explain("AAE").value_or(Rejection{}).rule, mentions("\"E\" never occurs"));
  }
  CHECK(support.explain("AC").value_or(Rejection{}).rule == "#(A C) never occurs in the examples");
}

TEST_CASE("mismatch features are those of the whole alphabet, however late a symbol comes") {
  Strings examples(3000, "aaaa");
  examples.emplace_back("bbbb");
  CHECK(check(learn_span(examples, Mismatch(2, 1)), examples).rejected == 0);
  CHECK(learn_span(examples, Mismatch(2, 1)).rank() == 2);
  CHECK(learn_support(examples, Mismatch(3, 1)).features().size() == 8);
  CHECK_THROWS_WITH(join(learn_span({"aa"}, Mismatch(2, 1)), learn_span({"ab"}, Mismatch(2, 1))),
                    mentions("depend on the alphabet"));
  CHECK_THROWS_WITH(
      join(learn_support({"ab"}, Mismatch(2, 1)), learn_support({"aa"}, Mismatch(2, 1))),
      mentions("depend on the alphabet"));
}

}  // namespace langspan::window_kernels_test
