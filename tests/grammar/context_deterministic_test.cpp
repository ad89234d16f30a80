#include <map>

#include <langspan/distributional/context_deterministic.hpp>
#include <langspan/distributional/detail/oracles/context_table.hpp>

#include "grammar/slow_grammar.hpp"
#include "support/catch.hpp"

namespace context_deterministic_test {

using namespace langspan;
using namespace langspan::testing;

/// A nonterminal for each context of the members, and each rule tested on all their substrings.
Rules literal_grammar(const std::set<std::string>& members, const Cfg& language) {
  std::set<std::pair<std::string, std::string>> found{{"", ""}};
  std::set<std::string> substrings;
  for (const std::string& member : members) {
    for (std::size_t end = 1; end <= member.size(); ++end) {
      for (std::size_t begin = 0; begin < end; ++begin) {
        found.emplace(member.substr(0, begin), member.substr(end));
        substrings.insert(member.substr(begin, end - begin));
      }
    }
  }
  const std::vector contexts(found.begin(), found.end());
  const auto count = static_cast<Nonterminal>(contexts.size());
  std::map<std::string, bool> answers;
  const auto fits = [&](Nonterminal context, const std::string& inner) {
    const std::string whole = contexts[context].first + inner + contexts[context].second;
    return answers.contains(whole) ? answers[whole] : answers[whole] = language.accepts(whole);
  };
  Rules grammar{.alphabet = language.alphabet(),
                .nonterminals = std::vector<Rules::Declaration>(count)};
  for (Nonterminal head = 0; head < count; ++head) {
    for (const std::string& letter : substrings) {
      if (letter.size() == 1 && fits(head, letter)) {
        grammar.rules.push_back(Rule{.head = head}.add_terminal(grammar.alphabet.find(letter)));
      }
    }
    for (Nonterminal pair = 0; pair < count * count; ++pair) {
      bool holds = true;
      bool shown = false;
      for (const std::string& left : substrings) {
        for (const std::string& right : substrings) {
          if (holds && fits(pair / count, left) && fits(pair % count, right)) {
            holds = fits(head, left + right);
            shown = shown || substrings.contains(left + right);
          }
        }
      }
      if (holds && shown) {
        grammar.rules.push_back(Rule{.head = head}.add_child(pair / count).add_child(pair % count));
      }
    }
  }
  return grammar;
}

TEST_CASE("the table of contexts has the language of the literal construction", "[slow]") {
  std::size_t compared = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Cfg language(random_rules(random, 1));
    std::set<std::string> members;
    for (const std::string& member : strings_up_to(language.rules(), 4)) {
      if (!member.empty() && members.size() < 2 && random.below(2) == 0) {
        members.insert(member);
      }
    }
    Alphabet alphabet = language.alphabet();
    detail::Teacher teacher([&](const std::string& line) { return language.accepts(line); },
                            [&](WordView word) { return alphabet.spell(word); }, {});
    detail::ContextTable table(teacher, alphabet);
    table.meet({});
    std::vector<std::string> sorted(members.begin(), members.end());
    std::ranges::sort(sorted, {}, &std::string::size);
    for (const std::string& member : sorted) {
      table.cover(encode(member, alphabet));
    }
    REQUIRE(strings_up_to(table.rules(), 6) ==
            strings_up_to(literal_grammar(members, language), 6));
    compared += members.size() / 2;
  }
  CHECK(compared > 10);
}

TEST_CASE("context-deterministic languages are learned exactly", "[slow]") {
  for (const char* text : {"S -> a S b | a b", "S -> a S a | b S b | c", "S -> S S | a S b | a b",
                           "S -> a S | b T | ε\nT -> a T | b S"}) {
    CAPTURE(text);
    const Cfg truth(text);
    const Cfg learned = learn_context_deterministic(
        truth.enumerate(5), [&](const std::string& line) { return truth.accepts(line); });
    CHECK(learned.finished());
    CHECK(strings_up_to(learned.rules(), 10) == strings_up_to(truth.rules(), 10));
  }
}

TEST_CASE("out of queries, the dual learner is unfinished, and keeps its examples") {
  const Cfg truth("S -> a S b | a b");
  const Cfg learned = learn_context_deterministic(
      truth.enumerate(6), [&](const std::string& line) { return truth.accepts(line); },
      {.max_queries = 20});
  CHECK(learned.accepts("aaabbb"));
  CHECK_FALSE(learned.finished());
}

}  // namespace context_deterministic_test
