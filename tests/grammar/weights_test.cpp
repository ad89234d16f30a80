#include <cmath>
#include <map>

#include <langspan/baselines/hmm.hpp>
#include <langspan/baselines/pcfg.hpp>
#include <langspan/core/check.hpp>
#include <langspan/grammar/detail/validate.hpp>
#include <langspan/grammar/types/tree_grammar.hpp>

#include "grammar/slow_grammar.hpp"
#include "support/catch.hpp"

namespace weights_test {

using namespace langspan;
using namespace langspan::testing;

bool near(double a, double b) { return std::abs(a - b) <= 1e-6 * std::max(1.0, std::abs(b)); }

/// The sum and the greatest of the probabilities of each short tuple's derivations, by applying
/// every rule to everything again and again.
class SlowWeights {
 public:
  struct Weight {
    double sum = 0;
    double best = 0;
  };
  using Table = std::map<std::vector<std::string>, Weight>;

  SlowWeights(const Rules& grammar, std::size_t longest)
      : grammar_(&grammar), tables_(grammar.nonterminals.size()) {
    for (std::size_t round = 0; round < 60 && !settled_; ++round) {
      next_.assign(tables_.size(), {});
      for (const Rule& rule : grammar.rules) {
        if (rule.terminal_count() <= longest) {
          apply(rule, longest - rule.terminal_count(), {rule.probability, rule.probability});
        }
      }
      settled_ = std::ranges::equal(tables_, next_, [](const Table& a, const Table& b) {
        return std::ranges::equal(a, b, [](const auto& x, const auto& y) {
          return y.second.sum <= x.second.sum * (1 + 1e-10);
        });
      });
      tables_ = next_;
    }
  }

  [[nodiscard]] bool settled() const { return settled_; }
  [[nodiscard]] const Table& strings() const { return tables_[grammar_->start]; }

 private:
  void apply(const Rule& rule, std::size_t room, Weight weight) {
    if (chosen_.size() < rule.children.size()) {
      for (const auto& [tuple, own] : tables_[rule.children[chosen_.size()]]) {
        std::size_t length = 0;
        std::ranges::for_each(tuple, [&](const std::string& part) { length += part.size(); });
        if (length <= room) {
          chosen_.push_back(&tuple);
          apply(rule, room - length, {weight.sum * own.sum, weight.best * own.best});
          chosen_.pop_back();
        }
      }
      return;
    }
    Weight& found = next_[rule.head][yield_of(rule, chosen_, grammar_->alphabet)];
    found = {found.sum + weight.sum, std::max(found.best, weight.best)};
  }

  const Rules* grammar_;
  std::vector<Table> tables_;
  std::vector<Table> next_;
  std::vector<const std::vector<std::string>*> chosen_;
  bool settled_ = false;
};

double probability_of(const Derivation& tree, const Rules& grammar) {
  double product = 1;
  for (const Derivation::Node& node : tree.nodes) {
    product *= node.terminal ? 1 : grammar.rules[node.rule].probability;
  }
  return product;
}

TEST_CASE("scores and best trees follow the definition, cycles and empty rules included") {
  std::size_t compared = 0;
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Rules rules = random_rules(random, 1 + seed % 2);
    std::ranges::for_each(rules.rules, [&](Rule& rule) { rule.probability = 0.2 + random.unit(); });
    detail::normalize_probabilities(rules);
    const Mcfg grammar(rules);
    const SlowWeights slow(rules, 3);
    for (const auto& [tuple, weight] : slow.settled() ? slow.strings() : SlowWeights::Table()) {
      REQUIRE(near(grammar.score(tuple[0]), -std::log2(weight.sum)));
      REQUIRE(near(
          probability_of(grammar.parse(tuple[0]).value_or(Derivation()), rules) / weight.best, 1));
      ++compared;
    }
  }
  CHECK(compared > 100);
}

TEST_CASE("probabilities are read and written as NLTK does") {
  const Cfg grammar("S -> 'a' S [0.4] | 'b' [0.6]");
  CHECK(grammar.alphabet().size() == 2);
  CHECK(text_of(grammar) == "S -> 'a' S [0.4] | 'b' [0.6]\n");
  CHECK(near(grammar.score("aab"), -std::log2(0.4 * 0.4 * 0.6)));
  CHECK(std::isinf(grammar.score("ba")));
  CHECK(std::isinf(grammar.score("z")));
  CHECK(near(grammar.score(std::string(5000, 'a') + 'b'), -5000 * std::log2(0.4) - std::log2(0.6)));

  const Cfg loose("%start S\nNP-SBJ -> \"it's\"[.00001] | \\\n [0.99999]\nS -> NP-SBJ 'x' [1]");
  CHECK(text_of(loose) == "S -> NP-SBJ 'x' [1.0]\nNP-SBJ -> \"it's\" [0.00001] | [0.99999]\n");
  const std::string copies =
      "S(x1 x2) <- A(x1, x2) [1.0]\nA(a x1, a x2) <- A(x1, x2) [0.25]\nA(b, b) [0.75]\n";
  CHECK(text_of(Mcfg(copies)) == copies);
  CHECK(Cfg("S -> [ S ] | x").accepts("[[x]]"));

  for (const char* wrong : {"S -> a [0.5] | b", "S -> a [0.5] | b [0.4]", "S -> [0.5] a | b [0.5]",
                            "S -> a [2]", "%start T\nS -> a"}) {
    CHECK_THROWS_AS(Cfg(wrong), InputError);
  }
}

TEST_CASE("a tree grammar may have probabilities too") {
  const std::string text =
      "S -> (f S S) [0.25]\n   | (g S) [0.25]\n   | a [0.25]\n   | (f a a) [0.25]\n";
  const TreeGrammar grammar(text);
  CHECK(text_of(grammar) == text);
  CHECK(near(grammar.score("(g (f a a))"), -std::log2(0.25 * (0.25 + 0.25 * 0.25 * 0.25))));
  CHECK(near(grammar.score("a a"), -std::log2((0.25 + 0.25 / 9) / 0.75)));
  CHECK(std::isinf(grammar.score("(g a a)")));
  CHECK(grammar.parse(Tree("(f a a)")).value_or(Derivation()).brackets() == "(S f a a)");
}

TEST_CASE("an unweighted grammar scores by how soon it is stuck") {
  const Cfg grammar("S -> a S b | c");
  CHECK(grammar.score("acb") == 0);
  CHECK(grammar.score("aac") == 1);
  CHECK(grammar.score("acc") > 1);
  CHECK(grammar.score("bcb") > grammar.score("acc"));
  CHECK(grammar.score("zcb") == grammar.score("bcb"));
}

TEST_CASE("the baselines score by probability, and a PCFG is a weighted grammar") {
  const std::vector<std::string> examples{"ab", "aabb", "ab", "aaabbb"};
  const Pcfg pcfg = learn_pcfg(examples, {.states = 4, .restarts = 2});
  const Hmm hmm = learn_hmm(examples, {.states = 2, .restarts = 2});
  for (const std::string& example : examples) {
    // The dense chart and the agenda share no code.
    CHECK(near(pcfg.score(example), pcfg.grammar().score(example)));
    CHECK(pcfg.grammar().parse(example));
    for (std::size_t length = 0; length <= example.size(); ++length) {
      CHECK_FALSE(pcfg.explain_open(example.substr(0, length)));
      CHECK_FALSE(hmm.explain_open(example.substr(0, length)));
    }
  }
  CHECK(std::abs(Cfg(text_of(pcfg)).score("aabb") - pcfg.score("aabb")) < 1e-3);

  // It emits a, then b for as long as a coin says.
  const Hmm coin(Sample{"ab"}.alphabet, {{0, 1, 0}, {0, 0.5, 0.5}, {1, 0, 0}, {1, 0}, {0, 1}}, -10);
  CHECK(near(coin.score("abbb"), 3));
  CHECK_FALSE(coin.explain_open("abb"));
  CHECK(coin.explain_open("abab").value_or(Rejection()).position == 2);
}

TEST_CASE("a grammar that lists its examples says so") {
  CHECK(Cfg("S -> a S b | c c").examples_held() == 0);
  CHECK(Cfg("S -> a b | b c | c d | d e | e f | f g").examples_held() == 6);
}

}  // namespace weights_test
