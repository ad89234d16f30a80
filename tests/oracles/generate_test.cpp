#include <regex>
#include <set>

#include <langspan/grammar/lexing/detail/regular_expression.hpp>
#include <langspan/grammar/notation/detail/left_recursion.hpp>
#include <langspan/grammar/sampling/generate.hpp>

#include "oracles/support.hpp"

namespace langspan::testing::oracles {
namespace {

Strings drawn_from(const Model& model, std::size_t count, const GenerateOptions& options = {}) {
  Strings texts;
  generate(model, count, options, [&](std::string_view text) { texts.emplace_back(text); });
  return texts;
}

/// With a nonterminal for each option and each loop.
Rules plain_rules(const detail::LoopGrammar& loops, const Alphabet& alphabet) {
  Rules rules{.alphabet = alphabet};
  rules.nonterminals.resize(loops.productions().size());
  const auto add = [&](Nonterminal head, const detail::LoopGrammar::Sequence& sequence) {
    Rule rule{.head = head};
    for (const auto& [terminal, id, mark] : sequence) {
      if (mark == 0) {
        terminal ? rule.add_terminal(id) : rule.add_child(id);
        continue;
      }
      const Nonterminal option = rules.add_nonterminal();
      rules.rules.push_back({.head = option});
      rules.rules.push_back(Rule{.head = option}.add_child(id));
      if (mark == '*') {
        rules.rules.back().add_child(option);
      }
      rule.add_child(option);
    }
    rules.rules.push_back(rule);
  };
  for (Nonterminal head = 0; head < loops.productions().size(); ++head) {
    for (const auto& sequence : loops.productions()[head].alternatives) {
      add(head, sequence);
    }
  }
  rules.start = rules.add_nonterminal();
  if (!loops.is_empty()) {
    add(rules.start, loops.start());
  }
  return rules;
}

bool recurs_on_the_left(const detail::LoopGrammar& loops, std::uint32_t id, std::size_t depth = 0) {
  return depth > loops.productions().size() ||
         std::ranges::any_of(loops.productions()[id].alternatives, [&](const auto& sequence) {
           return sequence[0].mark != 0 ||
                  (!sequence[0].terminal && recurs_on_the_left(loops, sequence[0].id, depth + 1));
         });
}

}  // namespace

TEST_CASE("generated strings are long, differ, and are members") {
  const Cfg json = input_languages().front().grammar;
  const Strings texts = drawn_from(json, 300);
  std::size_t symbols = 0;
  for (const std::string& text : texts) {
    symbols += text.size();
  }
  CHECK(symbols > 35 * texts.size());
  CHECK(std::set(texts.begin(), texts.end()).size() > 290);
  CHECK(rejected_by(json, texts) == no_strings);
  CHECK(drawn_from(json, 300) == texts);
  CHECK(drawn_from(json, 300, {.seed = 1}) != texts);
  CHECK(std::ranges::all_of(drawn_from(json, 100, {.longest = 7}),
                            [](const std::string& text) { return text.size() <= 7; }));
}

TEST_CASE("as many strings as there are rules use them all") {
  // By chance, one string in a million would have the z.
  const Cfg deep =
      compact_grammar({"S=x|y|w|v|u|t|s|r|q|A", "A=x|y|w|v|u|t|s|r|q|B", "B=x|y|w|v|u|t|s|r|q|C",
                       "C=x|y|w|v|u|t|s|r|q|D", "D=x|y|w|v|u|t|s|r|q|E", "E=x|y|w|v|u|t|s|r|q|z"});
  CHECK(std::ranges::count(drawn_from(deep, deep.rule_count()), "z") > 0);
}

TEST_CASE("a grammar with probabilities is sampled by them") {
  const Strings texts = drawn_from(Cfg("S -> 'a' S [0.25] | 'b' [0.75] | 'c' [0.0]"), 4000);
  CHECK(std::abs(std::ranges::count(texts, "b") - 3000) < 100);
  CHECK(std::abs(std::ranges::count(texts, "ab") - 750) < 100);
  CHECK(std::ranges::all_of(texts, [](const std::string& text) { return text.ends_with('b'); }));
}

TEST_CASE("loops take the place of left recursion, and keep the language") {
  Random random(3);
  for (int trial = 0; trial < 100; ++trial) {
    Rules rules;
    encode("ab", rules.alphabet);
    rules.nonterminals.resize(4);
    for (Nonterminal i = 0; i < 10; ++i) {
      Rule& rule = rules.rules.emplace_back(Rule{.head = i % 4});
      for (std::size_t left = random.below(4); left > 0; --left) {
        const auto pick = static_cast<Symbol>(random.below(6));
        pick < 2 ? rule.add_terminal(pick) : rule.add_child(pick - 2);
      }
    }
    const Cfg grammar(rules);
    const detail::LoopGrammar loops(grammar.rules());
    const Cfg rewritten(plain_rules(loops, rules.alphabet));
    INFO(grammar);
    CHECK(rejected_by(rewritten, all_strings("ab", 5)) ==
          rejected_by(grammar, all_strings("ab", 5)));
    for (std::uint32_t id = 0; id < loops.productions().size(); ++id) {
      CHECK_FALSE(recurs_on_the_left(loops, id));
    }
  }
}

TEST_CASE("a token's regular expression matches what its automaton does") {
  Random random(4);
  for (int trial = 0; trial < 40; ++trial) {
    TokenAutomaton automaton{std::vector<TokenAutomaton::State>(3)};
    for (std::size_t from = 0; from < automaton.states.size(); ++from) {
      automaton.states[from].accepting = from > 0 && random.below(2) == 0;
      for (const unsigned char letter : std::string_view("a]-")) {
        const auto to = static_cast<std::uint8_t>(random.below(4));
        automaton.states[from].next[letter] = to < 3 ? to : TokenAutomaton::dead;
      }
    }
    const std::string written = detail::RegexWriter(automaton, detail::RegexSyntax::python).write();
    const std::regex expression(written);
    INFO(written);
    CHECK(std::ranges::all_of(all_strings("a]-", 4), [&](const std::string& text) {
      return text.empty() || std::regex_match(text, expression) == automaton.accepts(text);
    }));
  }
}

}  // namespace langspan::testing::oracles
