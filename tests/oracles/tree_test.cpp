#include <langspan/distributional/congruential_tree.hpp>

#include "oracles/support.hpp"

namespace langspan::testing::oracles {

namespace {

Strings bracketed(const std::vector<Tree>& trees) {
  Strings lines;
  for (const Tree& tree : trees) {
    lines.push_back(tree.brackets());
  }
  return lines;
}

void require_same_trees(const TreeGrammar& learned, const TreeGrammar& target, std::size_t nodes) {
  INFO(learned);
  CHECK(learned.finished());
  for (const auto& [one, other] : {std::pair(&learned, &target), std::pair(&target, &learned)}) {
    std::vector<Tree> trees = other->enumerate(nodes);
    other->generate(40, {.longest = 80}, [&](const Tree& tree) { trees.push_back(tree); });
    std::erase_if(trees, [grammar = one](const Tree& tree) { return grammar->accepts(tree); });
    CHECK((trees.empty() ? "" : trees.front().brackets()).empty());
  }
}

TreeGrammar learn_from_smallest(const TreeGrammar& target, std::size_t nodes) {
  const std::vector<Tree> examples = target.enumerate(nodes);
  CHECK(examples.size() <= 6);
  return learn_congruential_tree(examples, [&](const Tree& tree) { return target.accepts(tree); });
}

/// All trees over a, b, g and f with that many nodes, by the definition.
Strings trees_of_size(std::size_t nodes) {
  Strings found = nodes == 1 ? Strings{"a", "b"} : Strings();
  for (std::size_t left = 1; left < nodes; ++left) {
    for (const std::string& first : trees_of_size(left)) {
      if (left + 1 == nodes) {
        found.push_back("(g " + first + ')');
      }
      for (const std::string& second : trees_of_size(nodes - 1 - left)) {
        found.push_back(std::string("(f ").append(first).append(" ").append(second).append(")"));
      }
    }
  }
  return found;
}

}  // namespace

TEST_CASE("trees are read and written in brackets") {
  const Tree tree(" ( f (g  a)\tb ) ");
  CHECK(tree.brackets() == "(f (g a) b)");
  CHECK(tree.yield() == Strings{"a", "b"});
  CHECK(bracketed(tree.children()) == Strings{"(g a)", "b"});
  CHECK(Tree("(a)") == Tree("a"));
  const Tree odd({{"a b", 3}, {"(", 0}, {"", 0}, {"\"\\\n", 0}});
  CHECK(Tree(odd.brackets()) == odd);
  for (const char* bad : {"", "(f a", "a)", "()", "((f a))", "a b", "(f \"a)"}) {
    INFO(bad);
    CHECK_THROWS_AS(Tree(bad), InputError);
  }
  CHECK_THROWS_AS(Tree({{"f", 2}, {"a", 0}}), InputError);
}

TEST_CASE("depth is limited, and needs no stack") {
  const auto chain = [](std::size_t depth) {
    std::string text;
    for (std::size_t i = 0; i < depth; ++i) {
      text += "(g ";
    }
    return text + 'a' + std::string(depth, ')');
  };
  CHECK(TreeGrammar("S -> (g S) | a").parse(Tree(chain(tree_depth_limit.most))).has_value());
  CHECK_THROWS_AS(Tree(chain(tree_depth_limit.most + 1)), LimitError);
}

TEST_CASE("tree membership agrees with enumeration") {
  for (const char* text :
       {"S -> (A a b)\n(A $1 $2) -> (f $1 $2) | (A (g $1) (g $2)) | (g (A $1 $2))",
        "S -> (A (A a))\n(A $1) -> $1 | (A (A $1)) | (f b $1) | (f $1 S)",
        "S -> (A b)\n(A $1) -> (B (g $1) a) | (A (B $1 b))\n"
        "(B $1 $2) -> (f $1 $2) | (f (A $1) $2)"}) {
    const TreeGrammar grammar(text);
    Strings listed = bracketed(grammar.enumerate(8));
    Strings accepted;
    for (std::size_t nodes = 1; nodes <= 8; ++nodes) {
      std::ranges::copy_if(trees_of_size(nodes), std::back_inserter(accepted),
                           [&](const std::string& tree) { return grammar.accepts(tree); });
    }
    std::ranges::sort(listed);
    std::ranges::sort(accepted);
    CHECK(accepted.size() > 3);
    CHECK(accepted == listed);
    std::ostringstream shown;
    shown << grammar;
    require_same_trees(TreeGrammar(shown.str()), grammar, 7);
  }
}

TEST_CASE("a tree grammar explains itself") {
  const TreeGrammar grammar("S -> (A a)\n(A $1) -> (f $1 b) | (g (A $1))");
  CHECK(grammar.parse(Tree("(g (f a b))")).value_or(Derivation()).brackets() ==
        "(S (A 0=g (A 1=f 3=b)) 2=a)");
  CHECK(grammar.accepts("ab"));
  CHECK(grammar.accepts("a b"));
  const auto rule = [&](const char* line) {
    return grammar.explain(line).value_or(Rejection()).rule;
  };
  CHECK(rule("(f b a)") == "the grammar does not derive the tree");
  CHECK(rule("(f a)") == "no example has \"f\" with 1 subtree");
  CHECK(rule("(f a b") == "the line is not a tree");
  CHECK(rule("ba") == "the grammar cannot go on with \"b\"");
  for (const char* bad : {"S -> (A a a)\n(A $1) -> $1", "S -> $1", "(A $1) -> $1", "S -> a b",
                          "S -> (A a a)\n(A $1 $2) -> (f $2 $1)", "S ->"}) {
    INFO(bad);
    CHECK_THROWS_AS(TreeGrammar(bad), InputError);
  }
}

TEST_CASE("trees whose yields are a^m b^n c^m d^n are learned", "[slow]") {
  const TreeGrammar target(
      "S -> (B b d)\n"
      "(B $1 $2) -> (B (h b $1) (h d $2)) | (A (f a $1) (f c $2))\n"
      "(A $1 $2) -> (A (f a $1) (f c $2)) | (g $1 $2)");
  const TreeGrammar learned = learn_from_smallest(target, 15);
  require_same_trees(learned, target, 31);
  Strings expected;
  for (std::size_t m = 1; m <= 5; ++m) {
    for (std::size_t n = 1; m + n <= 6; ++n) {
      expected.push_back(std::string(m, 'a') + std::string(n, 'b') + std::string(m, 'c') +
                         std::string(n, 'd'));
    }
  }
  CHECK(rejected_by(learned.yields(), expected) == no_strings);
  CHECK(learned.yields().enumerate(12).size() == expected.size());
}

TEST_CASE("trees whose yields are ww are learned", "[slow]") {
  const TreeGrammar target(
      "S -> (A a a) | (A b b)\n"
      "(A $1 $2) -> (g $1 $2) | (A (f $1 a) (f $2 a)) | (A (f $1 b) (f $2 b))");
  const TreeGrammar learned = learn_from_smallest(target, 7);
  require_same_trees(learned, target, 19);
  const auto judged_rightly = [&](const std::string& string) {
    const std::string half = string.substr(0, string.size() / 2);
    return learned.yields().accepts(string) == (!string.empty() && string == half + half);
  };
  CHECK(std::ranges::all_of(all_strings("ab", 8), judged_rightly));
}

TEST_CASE("trees are learned online, with a rank that follows their arity") {
  const TreeGrammar target("S -> t | (not S) | (if S S S)");
  CongruentialTreeLearner learner([&](const std::string& line) { return target.accepts(line); });
  CHECK(learner.add(Tree("(not t)")));
  CHECK(learner.add(Tree("(if t t t)")));
  CHECK_FALSE(learner.add(Tree("(if (not t) t (if t t t))")));
  require_same_trees(learner.grammar(), target, 9);
  CHECK_THROWS_WITH(learn_congruential_tree(
                        {"(if t t t)"}, [](const Tree&) { return true; }, 2),
                    "the rank 2 is too small: \"if\" has 3 subtrees");
}

}  // namespace langspan::testing::oracles
