#include <langspan/grammar/types/grammar.hpp>

#include "grammar/slow_grammar.hpp"
#include "support/catch.hpp"
#include "support/strings.hpp"

using namespace langspan;
using namespace langspan::testing;

namespace {

/// Whether some string of the grammar begins with the prefix: the grammar, intersected with the
/// automaton of "prefix, then anything", derives something.
bool begins_some_string(const Rules& grammar, const std::string& prefix) {
  using Bounds = std::vector<std::size_t>;
  std::vector<std::set<Bounds>> found(grammar.nonterminals.size());
  std::vector<const Bounds*> chosen;
  bool changed = true;
  // Walks the body from `at`, where the automaton is in state `here`.
  const std::function<void(const Rule&, std::size_t, Bounds)> walk =
      [&](const Rule& rule, std::size_t at, Bounds bounds) {
        if (bounds.size() % 2 == 0 && (at == 0 || rule.body[at - 1].is_gap()) &&
            bounds.size() == 2 * static_cast<std::size_t>(std::count(
                                     rule.body.data(), rule.body.data() + at, Item::gap()))) {
          for (std::size_t state = 0; state <= prefix.size(); ++state) {
            Bounds opened = bounds;
            opened.insert(opened.end(), {state, state});
            walk(rule, at, opened);
          }
          return;
        }
        if (at == rule.body.size()) {
          changed = found[rule.head].insert(bounds).second || changed;
          return;
        }
        const Item item = rule.body[at];
        std::size_t& here = bounds.back();
        if (item.is_variable()) {
          if ((*chosen[item.child()])[std::size_t{2} * item.component()] != here) {
            return;
          }
          here = (*chosen[item.child()])[2 * item.component() + 1];
        } else if (item.is_terminal() && here < prefix.size()) {
          if (prefix[here++] != grammar.alphabet.name(item.symbol())[0]) {
            return;
          }
        }
        walk(rule, at + 1, bounds);
      };
  const std::function<void(const Rule&)> choose = [&](const Rule& rule) {
    if (chosen.size() == rule.children.size()) {
      walk(rule, 0, {});
      return;
    }
    for (const Bounds& bounds : found[rule.children[chosen.size()]]) {
      chosen.push_back(&bounds);
      choose(rule);
      chosen.pop_back();
    }
  };
  while (std::exchange(changed, false)) {
    std::ranges::for_each(grammar.rules, choose);
  }
  return found[grammar.start].contains({0, prefix.size()});
}

/// Each node must spell what its rule makes of its children, and the root the whole string.
void check_derivation(const Derivation& tree, const Rules& grammar, const std::string& string) {
  REQUIRE(tree.nodes[0].spans == std::vector<Derivation::Span>{{0, string.size()}});
  REQUIRE(tree.nodes[0].label == grammar.name(grammar.start));
  const auto positions = [](const Derivation::Node& node) {
    std::multiset<std::size_t> covered;
    for (auto [at, end] : node.spans) {
      while (at < end) {
        covered.insert(at++);
      }
    }
    return covered;
  };
  for (const auto& node : tree.nodes) {
    if (node.terminal) {
      REQUIRE(node.label == string.substr(node.spans[0].begin, 1));
      continue;
    }
    const Rule& rule = grammar.rules[node.rule];
    std::multiset<std::string> expected;
    for (const Item item : rule.body) {
      if (item.is_terminal()) {
        expected.emplace(grammar.alphabet.name(item.symbol()));
      } else if (item.is_variable() && item.component() == 0) {
        expected.insert(grammar.name(rule.children[item.child()]));
      }
    }
    std::multiset<std::string> labels;
    std::multiset<std::size_t> covered;
    for (const std::size_t child : node.children) {
      labels.insert(tree.nodes[child].label);
      covered.merge(positions(tree.nodes[child]));
    }
    REQUIRE(node.label == grammar.name(rule.head));
    REQUIRE(labels == expected);
    REQUIRE(covered == positions(node));
  }
}

}  // namespace

TEST_CASE("recognition, trees, enumeration and sampling follow the definition") {
  Random random(1);
  std::size_t members = 0;
  for (std::size_t round = 0; round < 150; ++round) {
    const Mcfg grammar(random_rules(random, 1 + round % 3));
    INFO(text_of(grammar));
    const auto expected = SlowLanguage(grammar.rules(), 4).strings();
    REQUIRE(strings_up_to(grammar.rules(), 4) == expected);
    for (const std::string& string : all_strings("abc", 4)) {
      INFO(string);
      const auto tree = grammar.parse(string);
      REQUIRE(grammar.accepts(string) == expected.contains(string));
      REQUIRE(tree.has_value() == expected.contains(string));
      if (tree) {
        check_derivation(*tree, grammar.rules(), string);
      }
    }
    members += expected.size();
    if (!expected.empty()) {
      for (const Sample drawn = grammar.generate(10, {round, 4}); const auto word : drawn.strings) {
        REQUIRE(expected.contains(drawn.alphabet.spell(word)));
      }
    }
  }
  CHECK(members > 500);
}

TEST_CASE("a rejection says how far the string could be read") {
  Random random(2);
  for (std::size_t round = 0; round < 120; ++round) {
    const Mcfg grammar(random_rules(random, round % 4 == 0 ? 2 : 1));
    const std::string string = random_string(random, "abc", round % 4 == 0 ? 2 : 5);
    INFO(text_of(grammar) << string);
    if (const auto rejection = grammar.explain(string)) {
      const std::size_t read = rejection->position.value_or(SIZE_MAX);
      REQUIRE((read == 0 || begins_some_string(grammar.rules(), string.substr(0, read))));
      REQUIRE((read == string.size() ||
               !begins_some_string(grammar.rules(), string.substr(0, read + 1))));
    }
  }
  const Cfg grammar("S -> a S b | c");
  CHECK(grammar.explain("aacba").value_or(Rejection{}).message() ==
        "the grammar cannot go on with \"a\"; read 4 symbols of 5");
  CHECK(grammar.explain("aacb").value_or(Rejection{}).message() ==
        "the string ends too early; read 4 symbols");
}

TEST_CASE("a prefix is a dead end exactly if no string starts with it") {
  Random random(4);
  std::size_t dead = 0;
  for (std::size_t round = 0; round < 150; ++round) {
    const Mcfg grammar(random_rules(random, round % 4 == 0 ? 2 : 1));
    const std::string prefix = 'a' + random_string(random, "abc", round % 4 == 0 ? 1 : 3);
    INFO(text_of(grammar) << prefix);
    REQUIRE(grammar.explain_open(prefix).has_value() !=
            begins_some_string(grammar.rules(), prefix));
    dead += grammar.explain_open(prefix) ? 1 : 0;
    for (const std::string& member : strings_up_to(grammar.rules(), 4)) {
      REQUIRE_FALSE(grammar.explain_open(member.substr(0, random.between(0, member.size()))));
    }
  }
  CHECK((dead > 10 && dead < 140));
  CHECK(Cfg("S -> a S b | c").explain_open("abz").value_or(Rejection()).position == 1);
}

TEST_CASE("the chart is right at every width") {
  const Cfg brackets("S -> S S | a S b | ε");
  Random random(3);
  for (const std::size_t length : {62, 64, 66, 126, 128, 130, 254, 256, 258, 700}) {
    std::string string;
    while (string.size() < length) {
      string.insert(random.between(0, string.size()), "ab");
    }
    CHECK(brackets.accepts(string));
    string[random.below(length)] ^= 'a' ^ 'b';
    std::size_t read = 0;
    for (int depth = 0; read < length && (depth += string[read] == 'a' ? 1 : -1) >= 0;) {
      ++read;
    }
    CHECK(brackets.explain(string).value_or(Rejection{}).position == read);
  }
}

TEST_CASE("a node with many left partners is joined with the right ones") {
  std::string text;
  for (int word = 0; word < 300; ++word) {
    text += "S -> w" + std::to_string(word) + " S | w" + std::to_string(word % 7) + " end\n";
  }
  const Cfg grammar(text);
  CHECK(grammar.accepts(words("w299 w150 w6 end")));
  CHECK_FALSE(grammar.accepts(words("w299 w150 w7 end")));
}

TEST_CASE("deep trees need no stack") {
  const std::string string = std::string(30'000, 'a') + 'c' + std::string(30'000, 'b');
  const auto tree = Cfg("S -> a S b | c").parse(string).value_or(Derivation{});
  CHECK(tree.nodes.size() == 90'002);
  CHECK(tree.brackets().starts_with("(S a (S a (S a"));
}

TEST_CASE("crossing trees number their terminals") {
  const Mcfg grammar("S(x b y) <- A(x, y)\nA(a, c)");
  CHECK(grammar.parse("abc").value_or(Derivation{}).brackets() == "(S (A 0=a 2=c) 1=b)");
  CHECK_FALSE(grammar.parse("abz"));
}

TEST_CASE("sampling always ends, and repeats with its seed") {
  const Cfg explosive("S -> S S S | S S | S | ε | a");
  const Sample drawn = explosive.generate(50, {.seed = 4});
  CHECK(drawn.strings == explosive.generate(50, {.seed = 4}).strings);
  CHECK(drawn.strings != explosive.generate(50, {.seed = 5}).strings);
  CHECK(std::ranges::all_of(drawn.strings, [](WordView word) { return word.size() <= 100; }));
  CHECK_THROWS_WITH(Cfg("S -> a S").generate(1), "the grammar generates no string");
  CHECK_THROWS_AS(Cfg("S -> a a a").generate(1, {.longest = 2}), InputError);

  std::string doubling;
  for (int level = 0; level < 80; ++level) {
    const std::string below = " N" + std::to_string(level + 1);
    doubling.append("N").append(std::to_string(level)).append(" ->").append(below + below + '\n');
  }
  CHECK_THROWS_AS(Cfg(doubling + "N80 -> a").generate(1), LimitError);
}
