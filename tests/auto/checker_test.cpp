// The vector lanes against the rules' own definitions, and the promises that widening and merging
// rest on.

#include "auto/support.hpp"

namespace langspan::testing {
namespace {

constexpr std::size_t checked_symbols = 6;

Word some_symbols(Random& random) {
  Word set;
  for (Symbol symbol = 0; symbol < checked_symbols; ++symbol) {
    set.insert(set.end(), random.below(4) == 0 ? 1 : 0, symbol);
  }
  return set;
}

choice::RulePtr random_rule(Random& random) {
  const auto coin = [&] { return random.below(2) == 0; };
  const auto around_zero = [&](std::size_t most) {
    return static_cast<std::int64_t>(random.between(0, 2 * most)) - static_cast<std::int64_t>(most);
  };
  if (random.below(8) > 0) {
    return std::make_shared<choice::GapRule>(choice::Gap{
        coin(), some_symbols(random), coin(), some_symbols(random), coin(), some_symbols(random)});
  }
  choice::Count count{.form = {},
                      .test = static_cast<choice::Test>(random.below(5)),
                      .constant = around_zero(random.below(8) == 0 ? 40'000 : 2),
                      .modulus = 3};
  for (const Symbol symbol : some_symbols(random)) {
    count.form.add(symbol, around_zero(random.below(30) == 0 ? 3000 : 2));
  }
  return choice::CountRule::make(count);
}

Word random_symbols(Random& random, std::size_t length) {
  Word word(length);
  std::ranges::generate(word, [&] { return static_cast<Symbol>(random.below(checked_symbols)); });
  return word;
}

TEST_CASE("vector lanes agree with the rules, at every width") {
  Random random(1);
  choice::Constraints constraints;
  const choice::View tier{.kind = choice::View::Kind::tier, .symbols = {0, 2, 3}};
  while (constraints.size() < 800) {
    constraints.push_back({random.below(8) == 0 ? tier : choice::View{}, random_rule(random)});
  }
  const choice::Checker checker(constraints, checked_symbols);
  for (const std::size_t bytes : {16, 32, 64}) {
    cap_vector_bytes(bytes);
    for (std::size_t length = 0; length < 60; ++length) {
      const Word word = random_symbols(random, length % 30);
      std::vector<std::size_t> expected;
      Word buffer;
      for (std::size_t i = 0; i < constraints.size(); ++i) {
        const bool holds = constraints[i].rule->holds(constraints[i].view.of(word, buffer));
        expected.insert(expected.end(), holds ? 0 : 1, i);
      }
      std::vector<std::size_t> broken = checker.all_broken(word);
      std::ranges::sort(broken);
      REQUIRE(broken == expected);
      REQUIRE(checker.first_broken(word) == expected.at(0));
    }
  }
}

TEST_CASE("a widened rule accepts more, and a guaranteed one follows from its guarantee") {
  Random random(2);
  std::size_t guaranteed = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    const choice::RulePtr rule = random_rule(random);
    const choice::RulePtr known = random_rule(random);
    const Word offender = random_symbols(random, 4);
    const choice::RulePtr wider = rule->holds(offender) ? rule : rule->widened(offender);
    const choice::RulePtr safe = rule->within({.rules = {known}, .symbols = {0, 1, 2, 3}});
    for (int i = 0; i < 20; ++i) {
      const Word word = random_symbols(random, random.below(5));
      const bool in_shard =
          known->holds(word) && std::ranges::all_of(word, [](Symbol s) { return s < 4; });
      REQUIRE((!wider || !rule->holds(word) || wider->holds(word)));
      REQUIRE((!safe || !(in_shard || rule->holds(word)) || safe->holds(word)));
    }
    guaranteed += safe ? 1 : 0;
  }
  CHECK(guaranteed > 300);
}

}  // namespace
}  // namespace langspan::testing
