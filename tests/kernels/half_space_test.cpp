#include <numeric>

#include <langspan/kernels.hpp>

#include "support/catch.hpp"
#include "support/strings.hpp"

namespace langspan::half_space_test {

using Strings = std::vector<std::string>;

/// Random DNA, with the motif somewhere in each string.
inline Strings family(std::size_t count, const std::string& motif, std::uint64_t seed) {
  Random random(seed);
  Strings strings(count);
  for (std::string& string : strings) {
    string = testing::random_string(random, "ACGT", 14);
    string.insert(random.below(15), motif);
  }
  return strings;
}

inline double margin_by_definition(const HalfSpaceDefinition& model, const std::string& string) {
  const GramMatrix<double> row = gram(Sample{string}, spell_each(model.support, model.alphabet),
                                      model.normalized ? normalize(model.kernel) : model.kernel);
  return std::inner_product(model.coefficients.begin(), model.coefficients.end(), row.data(),
                            -model.threshold);
}

inline double coefficient_of(const HalfSpaceDefinition& model, const std::string& string) {
  const Strings support = spell_each(model.support, model.alphabet);
  const auto at = static_cast<std::size_t>(std::ranges::find(support, string) - support.begin());
  return at < support.size() ? model.coefficients[at] : 0;
}

/// The conditions of Karush, Kuhn and Tucker, which only the best hyperplane meets.
inline void require_optimal(const HalfSpace& model, const Strings& strings, double label) {
  for (const std::string& string : strings) {
    const double alpha = label * coefficient_of(model.definition(), string);
    const double margin = label * model.margin(string);
    const double cost = model.definition().parameter;
    CAPTURE(string, alpha, margin);
    REQUIRE((alpha >= 0 && alpha <= cost));
    REQUIRE((alpha == 0 || margin < 1.02));
    REQUIRE((alpha == cost || margin > 0.98));
  }
}

TEST_CASE("a classifier is the optimal hyperplane, from features and from a Gram matrix") {
  const Strings members = family(14, "GAT", 1);
  const Strings others = family(10, "", 2);
  for (const char* name : {"spectrum:2", "gapped:4:2", "mismatch:3:1", "both-strands(gapped:3:1)",
                           "parikh+gap-weighted:2:1/2", "(1+parikh)*parikh"}) {
    for (const bool primal : {true, false}) {
      CAPTURE(name, primal);
      const bool normalized = name != std::string_view("spectrum:2");
      const HalfSpace model = learn_classifier(
          members, others, parse_kernel(name),
          {.normalize = normalized, .cost = normalized ? 5 : 0.05, .primal = primal});
      require_optimal(model, members, 1);
      require_optimal(model, others, -1);
      const std::vector<double>& coefficients = model.definition().coefficients;
      CHECK(std::reduce(coefficients.begin(), coefficients.end()) == Approx(0).margin(0.05));
      CHECK(model.margin("GATTACA") == Approx(margin_by_definition(model.definition(), "GATTACA")));
      if (name != std::string_view("mismatch:3:1")) {
        CHECK(model.margin("GANTACA") ==
              Approx(margin_by_definition(model.definition(), "GANTACA")));
      }
    }
  }
}

TEST_CASE("margins from counts in a dense row are those of the kernel") {
  // The sums repeat features, have negative ones, or pass 32 bits on the longest string.
  for (const char* name : {"parikh+subsequence:2", "parikh+parikh+subsequence:2",
                           "gap-weighted:2:1/2", "gap-weighted:2:-1", "spectrum:2+subsequence:3"}) {
    const HalfSpace model =
        learn_classifier(Strings{"AACG", "ACCGG", "AAACCGT", "CGGT"},
                         Strings{"ACAC", "CACAG", "CAAT"}, parse_kernel(name), {.cost = 5});
    for (const std::string& string : Strings{"", "A", "TTGCA", "GTGTGTGTAC", "ANCG",
                                             std::string(20, 'C') + std::string(20, 'A')}) {
      CAPTURE(name, string);
      CHECK(model.margin(string) == Approx(margin_by_definition(model.definition(), string)));
    }
  }
}

TEST_CASE("a classifier chooses its C, and names the features that matter") {
  const HalfSpace model =
      learn_classifier(family(60, "GGATC", 1), family(60, "TTAAC", 2), Spectrum(5));
  const Evaluation result = evaluate(model, family(100, "GGATC", 3), family(100, "TTAAC", 4));
  CHECK(result.accuracy() > 0.97);
  const std::vector<WeightedFeature> heaviest = model.heaviest(1);
  REQUIRE(heaviest.size() == 2);
  CHECK(heaviest[0].label == "#(G G A T C)");
  CHECK(heaviest[1].label == "#(T T A A C)");
  const std::string reason = model.explain("CCTTAACCC").value_or(Rejection{}).detail;
  CHECK_THAT(reason,
             mentions("most against it are #(T T A A C)") && mentions("it lacks #(G G A T C)"));
  CHECK(model.accepts("NGGATCN"));
  CHECK_FALSE(model.explain_open("NTTAAC"));
  CHECK(model.examples_held() == model.definition().coefficients.size());

  const HalfSpace tiny = learn_classifier({"aab", "aaab"}, {"abb"}, Parikh{});
  CHECK(tiny.accepts("aab"));
  CHECK_FALSE(tiny.accepts("abb"));
}

TEST_CASE("from members alone, the threshold rejects its share of new members") {
  const Strings members = family(300, "GGATCCAT", 1);
  const Strings fresh = family(1000, "GGATCCAT", 2);
  const HalfSpace model = learn_half_space(members, Spectrum(5), {.false_reject = 0.2});
  CHECK(check(model, fresh).rejected == Approx(200).margin(70));
  CHECK(check(model, family(100, "", 3)).accepted <= 1);
  CHECK(check(learn_half_space(members, Spectrum(5)), fresh).rejected < 35);
  CHECK(model.explain_open("GGN"));
  CHECK_FALSE(model.explain_open("TTTTTTTT"));

  // Members with the greatest weight lie beyond those with a part of it, which all lie level.
  const double most = 1 / (0.2 * 300);
  std::vector<double> level;
  double beyond = -HUGE_VAL;
  for (std::size_t i = 0; i < model.examples_held(); ++i) {
    const double margin = model.margin(model.alphabet().spell(model.definition().support[i]));
    if (model.definition().coefficients[i] < most) {
      level.push_back(margin);
    } else {
      beyond = std::max(beyond, margin);
    }
  }
  CHECK(std::ranges::max(level) - std::ranges::min(level) < 1e-3);
  CHECK(beyond < std::ranges::min(level) + 1e-3);
}

TEST_CASE("a half-space copes with degenerate examples") {
  CHECK(learn_half_space({"ab"}, Parikh{}).accepts("ab"));
  Strings repeated(40, "ab");
  CHECK(learn_half_space(repeated, Parikh{}).accepts("ba"));
  CHECK_FALSE(learn_half_space(repeated, Parikh{}).accepts("aab"));
  repeated.resize(80, "abb");
  CHECK(check(learn_half_space(repeated, Parikh{}), repeated).rejected == 0);
  CHECK(std::isfinite(learn_half_space({"", "a"}, Spectrum(3)).score("aaa")));
  CHECK(std::isfinite(learn_classifier({"ab"}, {"ba"}, Parikh{}).score("")));

  CHECK_THROWS_WITH(learn_half_space(Sample{}, Parikh{}), mentions("no examples"));
  CHECK_THROWS_WITH(learn_classifier({"a"}, Sample{}, Parikh{}), mentions("no negatives"));
  CHECK_THROWS_WITH(learn_half_space({"a"}, Parikh{}, {.nu = 0}), mentions("positive"));
  CHECK_THROWS_AS(learn_half_space(Strings(20'001, "a"), Parikh{} * Parikh{}), LimitError);
}

}  // namespace langspan::half_space_test
