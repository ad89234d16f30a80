#include <cmath>
#include <sstream>
#include <string>
#include <vector>

#include <langspan/baselines/detail/em.hpp>
#include <langspan/baselines/hmm.hpp>
#include <langspan/baselines/pcfg.hpp>
#include <langspan/baselines/table1.hpp>
#include <langspan/core/check.hpp>
#include <langspan/core/detail/simd.hpp>
#include <langspan/core/sample.hpp>

#include "support/catch.hpp"
#include "support/strings.hpp"

using namespace langspan;

namespace {

Alphabet two_letters() { return Sample{"ab"}.alphabet; }

Word word_of(const std::string& string) {
  Alphabet alphabet = two_letters();
  return encode(string, alphabet);
}

Distributions random_table(const std::vector<std::size_t>& widths) {
  Random random(widths.size());
  Distributions table;
  for (const std::size_t width : widths) {
    std::ranges::generate(table.emplace_back(width), [&] { return 0.1 + random.unit(); });
  }
  return detail::normalized_rows(table);
}

double sum_over_paths(const Distributions& table, std::size_t state, WordView rest) {
  const std::size_t n = table.size() / 2;
  if (rest.empty()) {
    return table[state][n];
  }
  double total = 0;
  for (std::size_t next = 0; next < n; ++next) {
    total += table[state][next] * table[n + 1 + next][rest[0]] *
             sum_over_paths(table, next, rest.subspan(1));
  }
  return total;
}

double sum_over_trees(const Distributions& table, std::size_t head, WordView word) {
  const std::size_t n = table.size() - 1;
  double total = word.size() == 1 ? table[head][n * n + word[0]] : 0;
  for (std::size_t k = 1; k < word.size(); ++k) {
    for (std::size_t bc = 0; bc < n * n; ++bc) {
      total += table[head][bc] * sum_over_trees(table, bc / n, word.first(k)) *
               sum_over_trees(table, bc % n, word.subspan(k));
    }
  }
  return total;
}

/// The expected uses of a parameter p are the derivative of log P by log p.
template <detail::EmModel Kind>
void check_counts(const Distributions& table, const Word& word) {
  Distributions counts = detail::zeros_like(table);
  const double before = Kind::expect(table, word, 3, &counts);
  REQUIRE(std::isfinite(before));
  for (std::size_t row = 0; row < table.size(); ++row) {
    for (std::size_t i = 0; i < table[row].size(); i += 1 + table[row].size() / 8) {
      Distributions nudged = table;
      nudged[row][i] *= std::exp(1e-7);
      const double slope = (Kind::expect(nudged, word, 1, nullptr) - before) / 1e-7;
      CHECK(counts[row][i] == Approx(3 * slope).margin(1e-3).epsilon(1e-4));
    }
  }
}

}  // namespace

TEST_CASE("baselines: probabilities and expected counts match their definitions") {
  for (const std::size_t bytes : {16, 32, 64}) {
    cap_vector_bytes(bytes);
    const Hmm hmm(two_letters(), random_table(Hmm::shape(9, 2)), 0);
    const Pcfg pcfg(two_letters(), random_table(Pcfg::shape(9, 2)), 0);
    for (const std::string& string : testing::all_strings("ab", 3)) {
      const Word word = word_of(string);
      CHECK(std::exp(hmm.log_probability(word)) ==
            Approx(sum_over_paths(hmm.distributions(), 9, word)));
      const std::vector<double>& start = pcfg.distributions().back();
      CHECK(std::exp(pcfg.log_probability(word)) ==
            Approx(word.empty() ? start[1]
                                : start[0] * sum_over_trees(pcfg.distributions(), 0, word)));
    }
    check_counts<Hmm>(hmm.distributions(), word_of("abbab"));
    check_counts<Pcfg>(pcfg.distributions(), word_of("abbab"));
  }
}

TEST_CASE("baselines: nothing underflows") {
  // Only state 1 can emit the last symbol, and by then it is 10^-3000 times as likely as state 0.
  const Hmm hmm(two_letters(),
                {{0.5, 0, 0.5}, {0, 0.5, 0.5}, {0.5, 0.5, 0}, {1, 0}, {0.001, 0.999}}, 0);
  const Word late = word_of(std::string(1000, 'a') + 'b');
  CHECK(hmm.log_probability(late) ==
        Approx(1002 * std::log(0.5) + 1000 * std::log(0.001) + std::log(0.999)));
  check_counts<Hmm>(hmm.distributions(), late);

  // N0 -> N1 N0 | b and N1 -> a | b
  const Pcfg pcfg(two_letters(), {{0, 0, 0.5, 0, 0, 0.5}, {0, 0, 0, 0, 1e-20, 1}, {1, 0}}, 0);
  const Word rare = word_of(std::string(40, 'a') + 'b');
  CHECK(pcfg.log_probability(rare) == Approx(41 * std::log(0.5) + 40 * std::log(1e-20)));
  check_counts<Pcfg>(pcfg.distributions(), rare);
  CHECK(pcfg.explain("ba").value_or(Rejection{}).rule == "the model gives it probability 0");
}

TEST_CASE("baselines: each learns a language of its class", "[slow]") {
  std::vector<std::string> loops(10);
  for (std::size_t n = 0; n < 10; ++n) {
    loops[n] = table1::detail::repeated("ab", n);
  }
  const Hmm hmm = learn_hmm(loops, {.restarts = 4});
  CHECK(check(hmm, loops).rejected == 0);
  CHECK(hmm.accepts(table1::detail::repeated("ab", 5000)));
  CHECK_FALSE(hmm.accepts("abba"));
  CHECK_FALSE(hmm.accepts("aba"));

  const table1::Target& bracket = table1::target("Bracket");
  const Pcfg pcfg = learn_pcfg(bracket.members(60, 4, 1), {.states = 4, .restarts = 6});
  const Evaluation result = evaluate(pcfg, bracket.members(50, 4, 2), bracket.negatives(50, 4, 3));
  CHECK(result.accuracy() == 1);
  std::ostringstream shown;
  shown << hmm << pcfg;
  CHECK_THAT(shown.str(), mentions("start -> ") && mentions("'a' ["));
}

TEST_CASE("baselines: the seed decides the model, and the threads do not", "[threads]") {
  auto examples = table1::target("Even").members(900, 5, 1);
  examples.emplace_back("z");  // perhaps outside the sample that the restarts see
  const auto learn = [&](unsigned threads, std::uint64_t seed, double false_reject) {
    set_thread_count(threads);
    return learn_hmm(
        examples,
        {.states = 3, .restarts = 3, .iterations = 5, .seed = seed, .false_reject = false_reject});
  };
  const Hmm first = learn(1, 7, 0);
  CHECK(first.distributions() == learn(3, 7, 0).distributions());
  CHECK(first.distributions() != learn(3, 8, 0).distributions());
  CHECK(check(first, examples).rejected == 0);
  const Totals strict = check(learn(0, 7, 0.1), examples);
  CHECK(strict.rejected > 50);
  CHECK(strict.rejected <= 90);
}

TEST_CASE("baselines: bad input is refused") {
  const Sample sample{"ab"};
  CHECK_THROWS_WITH(learn_hmm(Sample{}), mentions("no examples"));
  CHECK_THROWS_AS(learn_hmm(sample, {.restarts = 0}), InputError);
  CHECK_THROWS_AS(learn_hmm(sample, {.states = 5000}), LimitError);
  CHECK_THROWS_AS(learn_pcfg(Sample{std::string(1001, 'a')}), LimitError);
  CHECK_THROWS_AS(Hmm(two_letters(), {{0.5, 0.5}, {1, 0}, {1}}, 0), InputError);
  CHECK_THROWS_AS(Pcfg(two_letters(), {{0.5, 0.5, 0.5}, {1, 0}}, 0), InputError);
  CHECK_THROWS_AS(Pcfg(two_letters(), {}, 0), InputError);
}
