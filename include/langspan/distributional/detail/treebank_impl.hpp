#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/distributional/detail/shortest_first.hpp>
#include <langspan/distributional/detail/sorted_alphabet.hpp>
#include <langspan/distributional/detail/substitutable/stub_classes.hpp>
#include <langspan/distributional/treebank.hpp>
#include <langspan/grammar/reduction/detail/simplify.hpp>
#include <langspan/grammar/reduction/reduce.hpp>

namespace langspan {
namespace detail {

/// The trees in preorder, over ranked symbols that are numbered whatever the order of the trees.
inline Sample preorders(std::span<const Tree> trees) {
  if (trees.empty()) {
    throw InputError("there are no trees to learn from");
  }
  Sample sample(Alphabet(Tokens::words), {});
  for (const Tree& tree : trees) {
    for (const TreeNode& node : tree.nodes()) {
      sample.strings.add_symbol(sample.alphabet.intern(ranked_name(node)));
    }
    sample.strings.end_word();
  }
  return with_sorted_alphabet(sample);
}

/// A nonterminal's name for a label, such as PRP_DOLLAR for PRP$.
inline std::string name_for_label(const std::string& label) {
  static const std::map<char, std::string_view> spoken{
      {',', "COMMA"}, {'.', "PERIOD"}, {':', "COLON"}, {'$', "DOLLAR"},
      {'#', "HASH"},  {'`', "LQ"},     {'\'', "RQ"},   {'"', "QUOTE"}};
  std::string name;
  for (const char character : label) {
    const auto word = spoken.find(character);
    if (word != spoken.end()) {
      name.append(name.empty() ? "" : "_").append(word->second);
    } else {
      name += is_nonterminal_name(name + character) ? character : '_';
    }
  }
  return is_nonterminal_name(name) ? name : '_' + name;
}

/// Counts the rules that trees show.
class TreebankReader {
 public:
  explicit TreebankReader(const Sample& trees) : symbols_(ranked_symbols(trees.alphabet)) {
    grammar_.alphabet = Alphabet(Tokens::words);
    for (const TreeNode& symbol : symbols_) {
      if (symbol.arity == 0) {
        items_.push_back(grammar_.alphabet.intern(symbol.label));
        continue;
      }
      items_.push_back(labels_.intern(symbol.label));
      if (items_.back() == grammar_.nonterminals.size()) {
        add_nonterminal(name_for_label(symbol.label));
      }
    }
    grammar_.start = add_nonterminal("TOP");
    for (const WordView tree : trees.strings) {
      read(tree);
    }
  }

  Rules take() {
    std::ranges::sort(grammar_.rules, [](const Rule& a, const Rule& b) {
      return std::tie(b.probability, a.head, a.body, a.children) <
             std::tie(a.probability, b.head, b.body, b.children);
    });
    // If all trees have one root, that is the start symbol.
    const auto top = std::ranges::find(grammar_.rules, grammar_.start, &Rule::head);
    if (std::ranges::count(grammar_.rules, grammar_.start, &Rule::head) == 1 &&
        !top->children.empty()) {
      grammar_.start = top->children[0];
    }
    trim(grammar_);
    normalize_probabilities(grammar_);
    return std::move(grammar_);
  }

 private:
  Nonterminal add_nonterminal(std::string name) {
    while (names_.intern(name) != grammar_.nonterminals.size()) {
      name += '_';
    }
    return grammar_.add_nonterminal(1, std::move(name));
  }

  void append(Rule& rule, Symbol symbol) const {
    if (symbols_[symbol].arity == 0) {
      rule.add_terminal(items_[symbol]);
    } else {
      rule.add_child(items_[symbol]);
    }
  }

  void read(WordView tree) {
    std::vector<std::uint32_t> arities;
    for (const Symbol symbol : tree) {
      arities.push_back(symbols_[symbol].arity);
    }
    const std::vector<std::uint32_t> ends = subtree_ends(arities);
    const auto count = [&](Nonterminal head, std::uint32_t first, std::uint32_t end) {
      Rule rule{.head = head, .probability = 0};
      for (std::uint32_t child = first; child < end; child = ends[child]) {
        append(rule, tree[child]);
      }
      std::vector<std::uint32_t> key{head};
      append_key(key, rule, std::identity());
      const std::uint32_t id = known_.intern(key);
      grammar_.rules.resize(known_.size(), rule);
      ++grammar_.rules[id].probability;
    };
    count(grammar_.start, 0, ends[0]);
    for (std::uint32_t node = 0; node < tree.size(); ++node) {
      if (arities[node] > 0) {
        count(items_[tree[node]], node + 1, ends[node]);
      }
    }
  }

  std::vector<TreeNode> symbols_;
  /// By ranked symbol: its terminal if it is a leaf, else its nonterminal.
  std::vector<std::uint32_t> items_;
  Interner<char> labels_;
  Interner<char> names_;
  Interner<std::uint32_t> known_;
  Rules grammar_;
};

}  // namespace detail

LANGSPAN_INLINE Cfg learn_treebank(std::span<const Tree> trees) {
  return Cfg(detail::TreebankReader(detail::preorders(trees)).take());
}

LANGSPAN_INLINE TreeGrammar learn_substitutable_tree(std::span<const Tree> trees,
                                                     const SubstitutableTreeOptions& options) {
  const Sample sample = detail::preorders(trees);
  const std::vector<WordView> distinct = detail::shortest_first(sample.strings);
  Rules rules = detail::StubClasses(sample.alphabet, distinct, options.rank, options.progress)
                    .read_off(options.progress);
  return TreeGrammar(reduce(std::move(rules), {.progress = options.progress}));
}

}  // namespace langspan
