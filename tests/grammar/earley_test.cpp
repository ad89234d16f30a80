#include <langspan/grammar/parsing/detail/earley_parser.hpp>
#include <langspan/grammar/sampling/detail/shortest_contexts.hpp>

#include "grammar/slow_grammar.hpp"
#include "support/catch.hpp"
#include "support/strings.hpp"

namespace langspan::testing::earley {

namespace {

using detail::EarleyParser;
using detail::RuleMatrix;

RuleMatrix matrix_of(const Rules& grammar) { return {grammar.rules, grammar.nonterminals.size()}; }

/// Whether some order of the rules rewrites the start symbol into the word: each symbol is made as
/// often as it is used up.
bool adds_up(const Rules& grammar, const std::vector<EarleyParser::Cell>& cells, Word word) {
  Word made{detail::symbol_of(0)};
  for (const auto [head, body] : cells) {
    word.push_back(detail::symbol_of(head));
    detail::append(made, detail::form_of(grammar.rules[body]));
    if (grammar.rules[body].head != head) {
      return false;
    }
  }
  return std::ranges::is_permutation(made, word);
}

/// The strings of up to that length that one rule derives.
std::set<std::string> strings_of_rule(Rules grammar, std::size_t rule, std::size_t longest) {
  grammar.start = grammar.add_nonterminal();
  grammar.rules.push_back(detail::rule_of(grammar.start, detail::form_of(grammar.rules[rule])));
  return SlowLanguage(grammar, longest).strings();
}

}  // namespace

TEST_CASE("the Earley parser agrees with the definition, with and without a rule") {
  Random random(3);
  EarleyParser parser;
  for (int trial = 0; trial < 60; ++trial) {
    Rules whole = random_rules(random, 1);
    const RuleMatrix matrix = matrix_of(whole);
    const std::size_t gone = random.below(whole.rules.size() + 1);
    Rules fewer = whole;
    if (gone < whole.rules.size()) {
      fewer.rules.erase(fewer.rules.begin() + static_cast<std::ptrdiff_t>(gone));
    }
    const EarleyParser::Ignored ignored = [&](std::size_t body) {
      return body == gone ? whole.rules[body].head : EarleyParser::none;
    };
    const std::set<std::string> members = SlowLanguage(fewer, 4).strings();
    INFO(Cfg(fewer));
    CHECK(std::ranges::all_of(all_strings("abc", 4), [&](const std::string& text) {
      const Word word = encode(text, whole.alphabet);
      const auto cells = parser.derivation(matrix, word, ignored);
      return parser.derives(matrix, word, ignored) == members.contains(text) &&
             (cells ? adds_up(whole, *cells, word) : !members.contains(text));
    }));
  }
}

TEST_CASE("the Earley parser lists every phrase once") {
  using Phrase = std::array<std::size_t, 3>;
  Random random(4);
  EarleyParser parser;
  const std::string text = "abcab";
  for (int trial = 0; trial < 30; ++trial) {
    Rules grammar = random_rules(random, 1);
    std::multiset<Phrase> expected;
    for (std::size_t rule = 0; rule < grammar.rules.size(); ++rule) {
      for (const std::string& piece : strings_of_rule(grammar, rule, text.size())) {
        for (auto at = text.find(piece); at != text.npos; at = text.find(piece, at + 1)) {
          expected.insert({rule, at, at + piece.size()});
        }
      }
    }
    std::multiset<Phrase> found;
    parser.for_each_phrase(matrix_of(grammar), encode(text, grammar.alphabet), {},
                           [&](std::size_t rule, std::size_t begin, std::size_t end) {
                             found.insert({rule, begin, end});
                           });
    CHECK(found == expected);
  }
}

TEST_CASE("the Earley parser reads long ambiguous strings, forms and classes") {
  Rules grammar = Cfg("S -> S S | a S b | a b | c").rules();
  RuleMatrix matrix = matrix_of(grammar);
  EarleyParser parser;
  std::string text;
  while (text.size() < 200) {
    text += "abaacbb";
  }
  Word word = encode('a' + text + 'b', grammar.alphabet);
  CHECK(adds_up(grammar,
                parser.derivation(matrix, word).value_or(std::vector<EarleyParser::Cell>()), word));
  CHECK_FALSE(parser.derives(matrix, encode(text + "bab", grammar.alphabet)));
  CHECK(parser.reach() == text.size());

  word = encode("adb", grammar.alphabet);
  CHECK_FALSE(parser.derives(matrix, word));
  CHECK(parser.derives(matrix, Word{word[0], detail::symbol_of(0), word[2]}));
  matrix.set_classes({no_symbol, no_symbol, no_symbol, grammar.alphabet.find("c")});
  CHECK(parser.derives(matrix, word));
}

TEST_CASE("a sampler completes a rule with few choices, and varies single terminals anyway") {
  const Cfg language("S -> a S b | D\nD -> 0 | 1");
  const Rules& grammar = language.rules();
  const Sampler sampler(grammar);
  const Rule twice = Rule().add_child(grammar.start).add_child(grammar.start);
  Random random(1);
  const auto drawn = [&](std::size_t choices) {
    std::set<std::string> found;
    for (int i = 0; i < 200; ++i) {
      found.insert(grammar.alphabet.spell(sampler.complete(twice, choices, random)));
    }
    return found;
  };
  CHECK(drawn(0) == std::set<std::string>{"00", "01", "10", "11"});
  CHECK(drawn(1).size() == 12);
}

}  // namespace langspan::testing::earley
