#include <langspan/grammar/reduction/detail/pumps.hpp>
#include <langspan/grammar/reduction/prune.hpp>
#include <langspan/grammar/reduction/reduce.hpp>

#include "grammar/slow_grammar.hpp"
#include "support/catch.hpp"

using namespace langspan;
using namespace langspan::testing;

namespace {

std::string reduced_text(std::string_view text) {
  return text_of(Mcfg(reduce(Mcfg(text).rules())));
}

/// Rules that keep a, b, c and d in order, so that counts fix a string, and often grow in step.
Rules random_counting_rules(Random& random) {
  std::string text = "S(x f y) <- A(x, y)\nA(e, g)\n";
  const auto name = [&] { return std::string(1, "AABC"[random.below(4)]); };
  for (std::size_t left = random.between(2, 6); left > 0; --left) {
    const bool leaf = random.below(5) == 0;
    const std::size_t outer = random.below(5) / 2;
    const std::size_t inner = random.below(3) / 2;
    const auto run = [&](const char* letter, std::size_t count) {
      std::string letters;
      for (count += random.below(25) == 0 ? 1 : 0; count > 0; --count) {
        letters += letter;
      }
      return letters;
    };
    for (const std::string& part :
         {name(), std::string("("), run("a ", outer), std::string(leaf ? "e" : "x"),
          run(" b", inner), std::string(", "), run("c ", outer), std::string(leaf ? "g" : "y"),
          run(" d", inner), leaf ? ")\n" : ") <- " + name() + "(x, y)\n"}) {
      text += part;
    }
  }
  return Mcfg(text).rules();
}

}  // namespace

TEST_CASE("reduction keeps the language of any grammar") {
  Random random(5);
  std::size_t before = 0;
  std::size_t after = 0;
  for (std::size_t round = 0; round < 400; ++round) {
    const Mcfg grammar(random_rules(random, 1 + round % 2));
    const Mcfg reduced(reduce(grammar.rules()));
    INFO(text_of(grammar) << "became\n" << text_of(reduced));
    REQUIRE(strings_up_to(reduced.rules(), 6) == strings_up_to(grammar.rules(), 6));
    before += grammar.rule_count();
    after += reduced.rule_count();
  }
  CHECK(2 * after < before);
}

TEST_CASE("the argument by pumps keeps the language") {
  Random random(6);
  std::size_t proved = 0;
  for (std::size_t round = 0; round < 600; ++round) {
    const Mcfg grammar(random_counting_rules(random));
    Rules rules = grammar.rules();
    detail::trim(rules);
    proved += detail::keep_only_pumps(rules) ? 1 : 0;
    INFO(text_of(grammar));
    REQUIRE(strings_up_to(rules, 21) == strings_up_to(grammar.rules(), 21));
  }
  CHECK(proved > 100);
}

TEST_CASE("each kind of reduction") {
  CHECK(reduced_text("S -> a | B c\nB -> B b\nC -> c") == "S -> a\n");
  CHECK(reduced_text("S -> A S B | c\nA -> a\nB -> b") == "S -> a S b | c\n");
  CHECK(reduced_text("S -> a S a | b S b | a b S b a | c") == "S -> a S a | b S b | c\n");
  CHECK(reduced_text("S -> A x B\nA -> a A | b A | c\nB -> a B | b B | c") ==
        "S -> A x A\nA -> a A | b A | c\n");
  CHECK(reduced_text("S -> S r | d N\nN -> N r | n | m N") == "S -> d N\nN -> m N | N r | n\n");
  CHECK(reduced_text("S -> a S | S a | S S | a a | a").size() == 13);
}

TEST_CASE("a grammar with too many short strings to list is pruned all the same", "[slow]") {
  std::string text = "S -> W S | W | W W S | a a a a a a a a a a a a b\nW -> a";
  for (std::size_t word = 0; word < 40; ++word) {
    text += " | w" + std::to_string(word);
  }
  const Mcfg pruned = prune(Cfg(text), 12);
  CHECK(pruned.rule_count() == 43);
  CHECK(pruned.accepts(words("w1 w2 a w39")));
}

TEST_CASE("pruning keeps the short strings, adds nothing, and says what it is") {
  const Cfg grammar("S -> a S b | b S a | c | a a a a a a a a");
  const Mcfg pruned = prune(grammar, 7);
  CHECK(
      text_of(pruned) ==
      "# pruned: the same strings as the full grammar up to length 7; longer ones may be missing\n"
      "S -> a S b | b S a | c\n");
  CHECK(prune(pruned, 20).caveats().pruned_to == 7);
  Random random(7);
  for (std::size_t round = 0; round < 60; ++round) {
    const Mcfg full(random_rules(random, 2));
    const Rules fewer = prune(full, 3).rules();
    REQUIRE(strings_up_to(fewer, 3) == strings_up_to(full.rules(), 3));
    REQUIRE(std::ranges::includes(strings_up_to(full.rules(), 5), strings_up_to(fewer, 5)));
  }
}
