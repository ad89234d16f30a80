#include <langspan/core/check.hpp>
#include <langspan/grammar/parsing/detail/long_strings.hpp>

#include "grammar/slow_grammar.hpp"
#include "support/catch.hpp"

namespace long_strings_test {

using namespace langspan;
using namespace langspan::testing;

/// Every word over three symbols, of up to five.
std::vector<Word> short_words() {
  std::vector<Word> all{{}};
  for (std::size_t next = 0; all[next].size() < 5; ++next) {
    for (Symbol symbol = 0; symbol < 3; ++symbol) {
      all.push_back(all[next]);
      all.back().push_back(symbol);
    }
  }
  return all;
}

TEST_CASE("where the linear parsers decide, they follow the definition") {
  std::size_t by_lr = 0;
  std::size_t by_chain = 0;
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Rules rules = random_rules(random, 1 + seed % 3);
    const auto members = SlowLanguage(rules, 5).strings();
    const Mcfg grammar(rules);
    const detail::LinearParser chains(rules);
    std::optional<detail::LrParser> lr;
    if (rules.context_free()) {
      lr.emplace(rules, detail::productive_rules(Shortest(rules)));
    }
    for (const Word& word : short_words()) {
      const bool member = members.contains(rules.alphabet.spell(word));
      if (const auto result = lr ? lr->run(word) : detail::LrParser::Result(); result.decided) {
        REQUIRE(result.accepted == member);
        REQUIRE((member || result.read == grammar.why_not(word).position));
        by_lr += member ? 1 : 0;
      }
      if (chains.applies()) {
        REQUIRE(chains.derives(word) == member);
        by_chain += member ? 1 : 0;
      }
    }
  }
  CHECK(by_lr > 20);
  CHECK(by_chain > 20);
}

TEST_CASE("a deterministic grammar takes strings that no chart could hold", "[slow]") {
  const Cfg grammar("E -> E + T | T\nT -> T * F | F\nF -> \"(\" E \")\" | x");
  std::string sum = "x";
  while (sum.size() < 1'000'000) {
    sum += "+(x*x+x)*x";
  }
  CHECK(grammar.accepts(sum));
  CHECK(grammar.explain(sum + ")x").value_or(Rejection()).position == sum.size());
  CHECK_FALSE(grammar.explain_open(sum + "+("));
}

TEST_CASE("a long string has the tree that a short one suggests") {
  const Cfg grammar("S -> a S B | ε\nB -> b");
  std::string expected = "(S)";
  for (std::size_t depth = 0; depth < 200; ++depth) {
    expected.insert(0, "(S a ").append(" (B b))");
  }
  const Derivation tree =
      grammar.parse(std::string(200, 'a') + std::string(200, 'b')).value_or(Derivation());
  REQUIRE(tree.brackets() == expected);
  CHECK(tree.nodes[tree.nodes[0].children[1]].spans == std::vector<Derivation::Span>{{1, 399}});
}

TEST_CASE("long copies are told from near misses") {
  const Mcfg copies("S(x y) <- A(x, y)\nA(a x, a y) <- A(x, y)\nA(b x, b y) <- A(x, y)\nA(ε, ε)");
  Random random(1);
  std::string half;
  std::generate_n(std::back_inserter(half), 10'000, [&] { return "ab"[random.below(2)]; });
  CHECK(copies.accepts(half + half));
  CHECK_FALSE(copies.accepts(half + "ab" + half + "ba"));
}

}  // namespace long_strings_test
