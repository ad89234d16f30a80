#include <cmath>
#include <string>
#include <vector>

#include <langspan/kernels/detail/routes.hpp>
#include <langspan/kernels/gram.hpp>
#include <langspan/kernels/kernel_expressions.hpp>

#include "support/catch.hpp"
#include "support/strings.hpp"

namespace langspan::gram_test {

inline Sample random_sample(std::uint64_t seed, std::string_view letters, std::size_t count,
                            std::size_t longest) {
  Random random(seed);
  Sample sample;
  while (sample.size() < count) {
    sample.add(testing::random_string(random, letters, random.below(longest + 1)));
  }
  return sample;
}

/// The inner product of the listed features.
inline Rational by_definition(const AnyFeatureMap& map, const Text& left, const Text& right) {
  FeatureVector first;
  FeatureVector second;
  map.features(left, first);
  map.features(right, second);
  return inner_product(first, second);
}

inline bool close(double found, double expected) {
  return std::abs(found - expected) <= 1e-12 * std::abs(expected);
}

TEST_CASE("the features of the schema, substrings and length maps") {
  // ab: a b ?·2 ab a? ?b ??.  aa: a·2 ?·2 aa a? ?a ??.
  CHECK(exact_kernel_value(Schema(2), "ab", "aa") == 2 + 4 + 1 + 1);
  CHECK(exact_kernel_value(Substrings{}, "aba", "bab") == 2 + 2 + 1 + 1);
  CHECK(exact_kernel_value(LengthMod(2), "ab", "") == 1);
  CHECK(exact_kernel_value(LengthMod(2), "ab", "a") == 0);
  CHECK(exact_kernel_value(StrictlyPiecewise(2), "abab", "aab") == 4);
  CHECK(GapWeighted(2, 0.7).kernel_name() == "gap-weighted:2:7/10");
  // Lodhi et al.'s example: "cat" and "car" share c..a alone.
  CHECK(kernel_value(GapWeighted(2, 0.3), "cat", "car") == Approx(std::pow(0.3, 4)));
}

TEST_CASE("every kernel agrees with its features, exactly and in doubles") {
  const Sample sample = random_sample(1, "abc", 40, 9);
  for (const char* name :
       {"parikh", "subsequence:2", "subsequence:7", "gap-weighted:3:2/3", "gap-weighted:6:3",
        "gap-weighted:2:0", "gap-weighted-plus:2:1/2", "gap-schemas", "schema:2", "schema:6",
        "spectrum:1", "spectrum:3:marked", "substrings", "length-mod:3", "strictly-local:3",
        "strictly-piecewise:2", "strictly-piecewise:7", "parikh+spectrum:2+substrings"}) {
    INFO(name);
    const AnyFeatureMap map = parse_feature_map(name);
    const AnyKernel kernel = parse_kernel(name);
    CHECK(kernel.kernel_name() == name);
    const Gram job(sample, kernel);
    const auto real = job.matrix();
    const auto exact = job.matrix<Rational>();
    std::size_t wrong = 0;
    for (std::size_t i = 0; i < sample.size(); ++i) {
      for (std::size_t j = i % 5; j < sample.size(); j += 5) {
        const Rational expected = by_definition(map, sample[i], sample[j]);
        const auto rounded = expected.convert_to<double>();
        const bool right = exact(i, j) == expected && close(real(i, j), rounded) &&
                           kernel.exact(sample[i], sample[j]) == expected &&
                           close(kernel(sample[i], sample[j]), rounded);
        wrong += right && real(i, j) == real(j, i) ? 0 : 1;
      }
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("each route agrees with the features, at every vector width") {
  const Sample sample = random_sample(2, "ab", 37, 14);
  const Texts texts(sample.strings, sample.alphabet);
  const auto compare = [&](const AnyFeatureMap& map, const detail::ExactPair& exact_program,
                           const GramColumns& program) {
    INFO(map.kernel_name());
    const Texts rows = texts.slice(3, 5);
    std::vector<double> expected;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (std::size_t j = 0; j <= texts.size(); ++j) {
        const Text other = j < texts.size() ? texts[j] : rows[i];
        const Rational value = by_definition(map, rows[i], other);
        REQUIRE((exact_program(rows[i], other) == value));
        expected.push_back(value.convert_to<double>());
      }
    }
    for (const std::size_t bytes : {16, 32, 64}) {
      cap_vector_bytes(bytes);
      for (const GramColumns& route :
           {program, detail::listed_columns(detail::lister_of(map.parts()[0]), texts)}) {
        std::vector<double> found(expected.size(), -1);
        std::vector<double> squares(rows.size());
        route.fill({rows, texts.size(), found.data(), texts.size() + 1, squares.data()});
        for (std::size_t i = 0; i < rows.size(); ++i) {
          found[i * (texts.size() + 1) + texts.size()] = squares[i];
        }
        CHECK(std::ranges::equal(found, expected, close));
      }
    }
  };
  for (const std::size_t k : {1, 2, 3, 4, 5, 6, 7, 12}) {
    const Rational lambda(k % 2 == 0 ? 3 : -1, 4);
    compare(
        GapWeighted(k, lambda),
        [&](WordView s, WordView t) { return detail::exact_subsequence_kernel(s, t, k, lambda); },
        detail::lane_columns(detail::SubsequenceProgram{k, lambda.convert_to<double>()}, texts, 0));
  }
  for (const std::size_t k : {1, 4}) {
    compare(
        Schema(k), [&](WordView s, WordView t) { return detail::exact_schema_kernel(s, t, k); },
        detail::lane_columns(detail::SchemaProgram{k}, texts, 0));
    compare(
        StrictlyPiecewise(k),
        [&](WordView s, WordView t) { return detail::common_subsequences<Integer>(s, t, k); },
        detail::pairwise_columns(
            [&](WordView s, WordView t) { return detail::common_subsequences<double>(s, t, k); },
            texts, 0));
  }
}

TEST_CASE("dense arrays agree with the features, also for rows with new symbols") {
  Sample sample = random_sample(6, "abc", 43, 30);
  const Alphabet known = sample.alphabet;
  const Corpus words = sample.strings;
  sample.add("abzcazbcbbca");
  const Texts columns(words, known);
  const Texts rows = Texts(sample.strings, sample.alphabet).slice(41, 3);
  for (const std::size_t bytes : {16, 32, 64}) {
    cap_vector_bytes(bytes);
    for (const GapWeighted& map : {GapWeighted(1, 0.5), GapWeighted(3, 1), GapWeighted(4, 0.75)}) {
      std::vector<double> direct(rows.size() * columns.size());
      detail::DenseSubsequenceColumns(map.k(), map.lambda().convert_to<double>(),
                                      columns)({rows, 43, direct.data(), 43});
      std::vector<double> chosen(direct.size());
      std::vector<double> squares(rows.size());
      AnyKernel(map).columns(columns, 1000).fill({rows, 43, chosen.data(), 43, squares.data()});
      CHECK(close(squares[2], by_definition(map, rows[2], rows[2]).convert_to<double>()));
      for (std::size_t at = 0; at < direct.size(); at += 4) {
        const Rational expected = by_definition(map, rows[at / 43], columns[at % 43]);
        CHECK(close(direct[at], expected.convert_to<double>()));
        CHECK(close(chosen[at], expected.convert_to<double>()));
      }
    }
  }
}

TEST_CASE("kernels add, multiply, scale and normalise") {
  const auto value = [](const AnyKernel& kernel) {
    return exact_kernel_value(kernel, "aab", "ab");
  };
  CHECK(value(Parikh{} * Subsequence(2)) == 3 * 2);
  CHECK(value(0.25 * Parikh{} + Subsequence(2)) == Rational(11, 4));
  CHECK(value(parse_kernel("(1+parikh)*(1+parikh)+1/2*spectrum:2")) == Rational(33, 2));
  CHECK(kernel_value(parse_kernel("2*parikh*normalize(parikh)"), "aab", "ab") ==
        Approx(6 * 3 / std::sqrt(10)));
  CHECK((2 * (Parikh{} + Spectrum(2)) * normalize(Parikh{} + Parikh{})).kernel_name() ==
        "2*(parikh+spectrum:2)*normalize(parikh+parikh)");
  CHECK(parse_kernel("(parikh)+spectrum:2").feature_map().has_value());
  CHECK_FALSE(parse_kernel("parikh*parikh").feature_map().has_value());

  const auto shorter = [](const Text& x, const Text& y) { return std::min(x.size(), y.size()); };
  const auto real = [](const Text& x, const Text& y) { return x.size() == y.size() ? 1.5 : 0.5; };
  CHECK(value(Parikh{} * shorter) == 6);
  CHECK(value((Parikh{} * shorter).exactly()) == 6);
  CHECK(kernel_value(Parikh{} + real, "aab", "ab") == 3.5);
  CHECK((Parikh{} + real).kernel_name().empty());
  CHECK_THROWS_WITH(value(Parikh{} + real), mentions("no exact values"));
  CHECK_THROWS_WITH(value(normalize(Parikh{})), mentions("no exact values"));
  for (const char* bad : {"", "parikh*", "(parikh", "parikh)", "-1*parikh", "1/0", "normalize()",
                          "schema:0", "length-mod:0", "2parikh", "parikh(parikh)"}) {
    INFO(bad);
    CHECK_THROWS_AS(parse_kernel(bad), InputError);
  }
  CHECK_THROWS_AS(parse_kernel(std::string(100, '(')), LimitError);
}

TEST_CASE("an empty or too short string normalises to 0, and accents are symbols of their own") {
  for (const char* name : {"spectrum:3", "gap-weighted:3:0.7"}) {
    const auto matrix =
        gram(Sample{"", "ab", "abcab", "ééé", "èèè"}, normalize(parse_kernel(name)));
    for (std::size_t i = 0; i < 5; ++i) {
      for (std::size_t j = 0; j < 5; ++j) {
        CHECK(matrix(i, j) == (i == j && i >= 2 ? 1 : 0));
      }
    }
  }
}

TEST_CASE("long strings and large k give the right value or a clear error") {
  const std::string run(600, 'a');
  const Integer choose_50 = parse_integer("100891344545564193334812497256");
  const std::string hundred(100, 'a');
  CHECK(exact_kernel_value(Subsequence(50), hundred, hundred) == choose_50 * choose_50);
  CHECK(close(kernel_value(Subsequence(50), hundred, hundred),
              (choose_50 * choose_50).convert_to<double>()));
  CHECK_THROWS_WITH(kernel_value(Subsequence(300), run, run), mentions("overflows"));
  CHECK_THROWS_WITH(kernel_value(normalize(Subsequence(300)), run, run), mentions("overflows"));
  CHECK_THROWS_WITH(kernel_value(GapWeighted(200, 0.1), run, run), mentions("underflow"));
  const AnyKernel tiny = GapWeighted(1, 1e-100);
  CHECK_THROWS_WITH(kernel_value(tiny * tiny, "a", "a"), mentions("underflows"));

  // 2^-n underflows here, though no term that matters does.
  const std::string genome(100'000, 'a');
  const double weight = (1e5 - 2) / 2;  // Σ (n - d) 2^-(d + 1)
  CHECK(kernel_value(GapWeighted(2, 0.5), genome, genome) == Approx(weight * weight));
  CHECK(exact_kernel_value(Substrings{}, genome, genome) ==
        Integer(100'000) * 100'001 * 200'001 / 6);
}

TEST_CASE("bands, rectangles and threads give the same values", "[threads]") {
  const Sample many = random_sample(3, "abcd", 300, 12);
  const Sample few = random_sample(4, "edcb", 7, 12);
  for (const char* name : {"normalize(spectrum:2)", "gap-weighted:8:0.7+parikh"}) {
    const AnyKernel kernel = parse_kernel(name);
    for (const Gram& job : {Gram(many, kernel), Gram(many, few, kernel), Gram(few, many, kernel),
                            Gram(few, Sample{}, kernel), Gram(Sample{}, kernel)}) {
      set_thread_count(1);
      const auto whole = job.matrix();
      set_thread_count(3);
      std::vector<double> streamed;
      job.for_each_band<double>([&](const GramBand<double>& band, const WaitForTurn& wait) {
        wait();
        streamed.insert(streamed.end(), band.values.begin(), band.values.end());
      });
      CHECK(std::ranges::equal(streamed, std::span(whole.data(), job.rows() * job.columns())));
    }
    const auto wide = gram(few, many, kernel);
    for (std::size_t j = 0; j < many.size(); j += 17) {
      CHECK(close(wide(j % 7, j), kernel_value(kernel, few.alphabet.spell(few[j % 7]),
                                               many.alphabet.spell(many[j]))));
    }
  }
  set_thread_count(0);
}

TEST_CASE("a million sequences", "[slow]") {
  const Sample million = random_sample(5, "ab", 1'000'000, 3);
  const auto matrix = gram(Sample{"ab"}, million, Spectrum(1));
  REQUIRE(matrix.columns() == million.size());
  CHECK(std::accumulate(matrix.data(), matrix.data() + million.size(), 0.0) ==
        static_cast<double>(million.strings.symbols().size()));
  CHECK_THROWS_WITH(gram(million, Spectrum(1)), mentions("in bands"));
}

}  // namespace langspan::gram_test
