// The methods treebank and substitutable-tree.

#include <langspan/distributional/treebank.hpp>
#include <langspan/grammar/notation/treebank_parser.hpp>

#include "cli.hpp"

namespace langspan::cli {
namespace {

std::vector<Tree> read_treebank(Training& training) {
  TreebankParser parser;
  std::string file;
  training.for_each_line([&](const std::string& line, const std::string& origin) {
    if (const std::string name = origin.substr(0, origin.rfind(':'));
        std::exchange(file, name) != name) {
      parser.require_closed();
    }
    parser.read_line(line, origin);
  });
  std::vector<Tree> trees = parser.take();
  say("read " + count_of(trees.size(), "tree"));
  return trees;
}

Model learn_from_treebank(Training& training) {
  const Cfg grammar = learn_treebank(read_treebank(training));
  say("learned a weighted grammar of " + count_of(grammar.rule_count(), "rule"));
  return grammar;
}

Model learn_substitutable_trees(Training& training) {
  SubstitutableTreeOptions options{.progress = progress()};
  if (!training.parameters.empty()) {
    options.rank = training.parameters[0];
  }
  const TreeGrammar grammar = learn_substitutable_tree(read_treebank(training), options);
  say("learned a tree grammar of " + count_of(grammar.rule_count(), "rule"));
  return grammar;
}

const Registered<Method> treebank_method(
    {.name = "treebank",
     .help = "The weighted grammar that trees such as (S (NP dogs) (VP bark)) show",
     .options = {},
     .learn = learn_from_treebank});

const Registered<Method> substitutable_tree_method(
    {.name = "substitutable-tree[:r]",
     .help = "A tree grammar in which stubs with up to r open leaves that share a context replace "
             "each other (default 1)",
     .options = {},
     .learn = learn_substitutable_trees});

}  // namespace
}  // namespace langspan::cli
