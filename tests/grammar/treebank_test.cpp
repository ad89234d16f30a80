#include <map>

#include <langspan/distributional/treebank.hpp>
#include <langspan/grammar/notation/treebank_parser.hpp>

#include "grammar/slow_grammar.hpp"
#include "support/catch.hpp"

namespace treebank_test {

using namespace langspan;
using namespace langspan::testing;

std::vector<Tree> read(const std::string& text) {
  TreebankParser parser;
  std::istringstream in(text);
  std::size_t number = 0;
  for (std::string line; std::getline(in, line);) {
    parser.read_line(line, "line " + std::to_string(++number));
  }
  return parser.take();
}

TEST_CASE("Penn-style files are read") {
  CHECK(read("*x* heading\n( (S\n  (NP (\" \") (# #))\n  (VP bark) ) )\n(A b) (A \"c d\")") ==
        std::vector{Tree(R"((S (NP ("\"" "\"") (# #)) (VP bark)))"), Tree("(A b)"),
                    Tree(R"((A "c d"))")});
  for (const auto& [text, cause] : std::map<std::string, std::string>{
           {"(A b)\n(S (A b)\n(B c)", "line 2: the tree that starts here is not closed"},
           {"(A b))", "line 1: a bracket closes nothing"},
           {"(A b)\n(S ((A b)))", "line 2: a label is missing"},
           {"()", "line 1: a label is missing"}}) {
    CHECK_THROWS_WITH(read(text), cause);
  }
  CHECK_THROWS_AS(read("dogs bark"), InputError);
}

TEST_CASE("a treebank's grammar has the relative frequencies of its rules") {
  auto trees = read(
      "(S (NP dogs) (VP bark))(S (NP (PRP$ my) dogs) (VP bark) (. .))(S (NP dogs) (VP bark))(S (NP "
      "dogs) (VP sleep))");
  const Cfg grammar = learn_treebank(trees);
  CHECK(text_of(grammar) ==
        "S -> NP VP [0.75] | NP VP PERIOD [0.25]\nNP -> 'dogs' [0.75] | PRP_DOLLAR 'dogs' [0.25]\n"
        "VP -> 'bark' [0.75] | 'sleep' [0.25]\nPERIOD -> '.' [1.0]\nPRP_DOLLAR -> 'my' [1.0]\n");
  std::ranges::reverse(trees);
  CHECK(text_of(learn_treebank(trees)) == text_of(grammar));
  CHECK(text_of(learn_treebank(read("(A x)(B y)"))) ==
        "TOP -> A [0.5] | B [0.5]\nA -> 'x' [1.0]\nB -> 'y' [1.0]\n");
}

/// Trees over f/2, g/1, a and b, in preorder. A stub is what stands before and after its open leaf.
using Stub = std::vector<std::string>;

std::size_t end_of(const std::string& tree, std::size_t node) {
  for (std::size_t open = 1; open > 0; ++node) {
    open += tree[node] == 'f' ? 2 : tree[node] == 'g' ? 1 : 0;
    --open;
  }
  return node;
}

/// Each stub of up to one open leaf, with the parts of the tree around it.
std::vector<std::pair<Stub, Stub>> cuts_of(const std::string& tree, std::size_t rank) {
  std::vector<std::pair<Stub, Stub>> cuts;
  const auto part = [&](std::size_t begin, std::size_t end) {
    return tree.substr(begin, end - begin);
  };
  for (std::size_t root = 0; root < tree.size(); ++root) {
    const std::size_t end = end_of(tree, root);
    cuts.emplace_back(Stub{part(root, end)}, Stub{part(0, root), tree.substr(end)});
    for (std::size_t leaf = root + 1; rank > 0 && leaf < end; ++leaf) {
      const std::size_t after = end_of(tree, leaf);
      cuts.emplace_back(Stub{part(root, leaf), part(after, end)},
                        Stub{part(0, root), part(leaf, after), tree.substr(end)});
    }
  }
  return cuts;
}

/// A nonterminal for every stub, every way to make it of others, and a unit rule for each shared
/// context.
Rules literal_grammar(const std::vector<std::string>& trees, std::size_t rank) {
  Rules grammar;
  encode("fgab", grammar.alphabet);
  grammar.add_nonterminal();
  std::map<Stub, Nonterminal> numbers;
  const auto number = [&](const Stub& stub) {
    const auto known = numbers.find(stub);
    return known != numbers.end() ? known->second
                                  : numbers[stub] = grammar.add_nonterminal(stub.size());
  };
  std::map<Stub, std::vector<Stub>> fillers;
  for (const std::string& tree : trees) {
    grammar.rules.push_back(Rule().add_child(number({tree})));
    for (const auto& [stub, context] : cuts_of(tree, rank)) {
      fillers[context].push_back(stub);
    }
  }
  const auto append = [&](Rule& rule, const std::string& text) {
    const std::size_t hole = text.find('_');
    const std::size_t child = rule.children.size();
    if (text != "_") {
      rule.add_child(number(hole == std::string::npos
                                ? Stub{text}
                                : Stub{text.substr(0, hole), text.substr(hole + 1)}));
    }
    if (hole != std::string::npos) {
      rule.body.push_back(Item::gap());
    }
    if (hole != std::string::npos && text != "_") {
      rule.body.push_back(Item::variable(child, 1));
    }
  };
  const auto text_of_stub = [](const Stub& stub) {
    return stub.size() == 1 ? stub[0] : stub[0] + '_' + stub[1];
  };
  for (const auto& [context, stubs] : fillers) {
    for (const Stub& stub : stubs) {
      const std::string text = text_of_stub(stub);
      for (const Stub& other : stubs) {
        Rule unit{.head = number(stub)};
        append(unit, text_of_stub(other));
        grammar.rules.push_back(unit);
      }
      Rule top = Rule{.head = number(stub)}.add_terminal(grammar.alphabet.find(text.substr(0, 1)));
      for (std::size_t node = 1; node < text.size(); node = end_of(text, node)) {
        append(top, text.substr(node, end_of(text, node) - node));
      }
      grammar.rules.push_back(top);
      for (const auto& [outer, around] : cuts_of(text, rank)) {
        if (outer.size() == 2 && around[0].empty() &&
            (outer[0] + outer[1]).find('_') == std::string::npos) {
          Rule rule = Rule{.head = number(stub)}.add_child(number(outer));
          append(rule, around[1]);
          rule.body.push_back(Item::variable(0, 1));
          grammar.rules.push_back(rule);
        }
      }
    }
  }
  return grammar;
}

TEST_CASE("the substitutable tree learner has the language of the literal construction", "[slow]") {
  const Cfg shapes("T -> f T T | g T | a | b");
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    const auto lines = spell_each(
        shapes.generate(2 + seed % 4, {.seed = seed, .longest = 7}).strings, shapes.alphabet());
    std::vector<Tree> trees;
    for (const std::string& line : lines) {
      std::vector<TreeNode> nodes;
      for (const char label : line) {
        nodes.push_back({{label}, label == 'f' ? 2U : label == 'g' ? 1U : 0U});
      }
      trees.emplace_back(nodes);
    }
    std::set<std::string> found;
    for (const Tree& tree : learn_substitutable_tree(trees, {.rank = seed % 2}).enumerate(8)) {
      std::string line;
      std::ranges::for_each(tree.nodes(), [&](const TreeNode& node) { line += node.label; });
      found.insert(line);
    }
    REQUIRE(found == strings_up_to(literal_grammar(lines, seed % 2), 8));
  }
}

TEST_CASE("stubs with an open leaf learn what subtrees cannot") {
  const auto trees = read("(r (m c))(r (g (m (h c))))");
  const Tree deeper("(r (g (g (m (h (h c))))))");
  CHECK(learn_substitutable_tree(trees).accepts(deeper));
  CHECK_FALSE(learn_substitutable_tree(trees).accepts(Tree("(r (g (g (m (h c)))))")));
  CHECK_FALSE(learn_substitutable_tree(trees, {.rank = 0}).accepts(deeper));
  CHECK(learn_substitutable_tree(trees, {.rank = 2}).accepts(deeper));
}

}  // namespace treebank_test
