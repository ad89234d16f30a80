#pragma once

#include <algorithm>
#include <limits>
#include <memory>
#include <numbers>
#include <string>
#include <utility>

#include <langspan/core/config.hpp>
#include <langspan/core/detail/lazy.hpp>
#include <langspan/grammar/parsing/detail/tree_chart.hpp>
#include <langspan/grammar/reduction/reduce.hpp>
#include <langspan/grammar/types/tree_grammar.hpp>

namespace langspan {

struct TreeGrammar::Shared {
  Shared(Rules rules, Caveats caveats)
      : symbols(detail::ranked_symbols(rules.alphabet)),
        preorder(named(std::move(rules), symbols), std::move(caveats)),
        starts(preorder.rules()) {
    encode(std::string_view("() \t\"\\"), characters);
    for (const Tree::Node& symbol : symbols) {
      encode(symbol.label + detail::tree_label(symbol.label), characters);
    }
  }

  /// Checks the rules, and gives the nonterminals names that no label has.
  static Rules named(Rules rules, const std::vector<Tree::Node>& ranked) {
    detail::validate(rules);
    for (std::size_t i = 0; i < rules.rules.size(); ++i) {
      if (!detail::is_stub(rules.rules[i], rules, ranked)) {
        throw InputError("rule " + std::to_string(i + 1) + ": its body is not one tree");
      }
    }
    Alphabet labels;
    for (const Tree::Node& symbol : ranked) {
      labels.intern(symbol.label);
    }
    std::swap(rules.alphabet, labels);
    detail::name_nonterminals(rules);
    std::swap(rules.alphabet, labels);
    return rules;
  }

  [[nodiscard]] detail::TreeChart chart(WordView tree) const {
    return {preorder.rules(), starts, symbols, tree};
  }

  [[nodiscard]] Symbol find(const Tree::Node& node) const {
    return preorder.alphabet().find(ranked_name(node));
  }

  [[nodiscard]] std::optional<Word> number(const Tree& tree) const {
    Word word;
    for (const Tree::Node& node : tree.nodes()) {
      word.push_back(find(node));
    }
    return std::ranges::count(word, no_symbol) > 0 ? std::nullopt : std::optional(word);
  }

  [[nodiscard]] bool is_tree(const std::string& line) const {
    const std::vector<std::string> parts = words(line);
    return !parts.empty() && (parts[0].starts_with('(') || parts[0].starts_with('"') ||
                              (parts.size() == 1 && find({.label = parts[0]}) != no_symbol));
  }

  /// Spaces are optional between leaves of one character.
  [[nodiscard]] std::vector<std::string> leaves_of(const std::string& line) const {
    std::vector<std::string> leaves;
    for (const std::string& part : words(line)) {
      if (yields().alphabet().tokens() == Tokens::words) {
        leaves.push_back(part);
      } else {
        for_each_name(part, [&](std::string_view name) { leaves.emplace_back(name); });
      }
    }
    return leaves;
  }

  [[nodiscard]] Mcfg yield_grammar() const {
    const bool single = std::ranges::all_of(symbols, [](const Tree::Node& node) {
      return node.arity > 0 ||
             (!node.label.empty() && code_point_length(node.label) == node.label.size());
    });
    Rules rules = preorder.rules();
    rules.alphabet = Alphabet(single ? Tokens::chars : Tokens::words);
    for (Rule& rule : rules.rules) {
      std::erase_if(rule.body, [&](Item item) {
        return item.is_terminal() && symbols[item.symbol()].arity > 0;
      });
      for (Item& item : rule.body) {
        if (item.is_terminal()) {
          item = Item::terminal(rules.alphabet.intern(symbols[item.symbol()].label));
        }
      }
    }
    return Mcfg(preorder.weighted() ? std::move(rules) : reduce(std::move(rules)),
                preorder.caveats());
  }

  [[nodiscard]] const Mcfg& yields() const {
    return lazy_yields.get([&] { return std::make_unique<const Mcfg>(yield_grammar()); });
  }

  std::vector<Tree::Node> symbols;
  Mcfg preorder;
  detail::RulesByStart starts;
  Alphabet characters;
  Lazy<Mcfg> lazy_yields;
};

LANGSPAN_INLINE TreeGrammar::TreeGrammar(Rules rules, Caveats caveats)
    : shared_(std::make_shared<const Shared>(std::move(rules), std::move(caveats))) {}

LANGSPAN_INLINE TreeGrammar::TreeGrammar(std::string_view text)
    : TreeGrammar(detail::TreeRuleReader::read(text)) {}

LANGSPAN_INLINE const Mcfg& TreeGrammar::preorder() const { return shared_->preorder; }
LANGSPAN_INLINE const Mcfg& TreeGrammar::yields() const { return shared_->yields(); }
LANGSPAN_INLINE const Alphabet& TreeGrammar::alphabet() const { return shared_->characters; }

LANGSPAN_INLINE bool TreeGrammar::accepts(const Tree& tree) const {
  const std::optional<Word> word = shared_->number(tree);
  return word && contains_preorder(*word);
}

LANGSPAN_INLINE Tree TreeGrammar::tree_of(WordView tree) const {
  return detail::tree_of(tree, shared_->symbols);
}

LANGSPAN_INLINE bool TreeGrammar::contains_preorder(WordView tree) const {
  return shared_->chart(tree).accepts();
}

LANGSPAN_INLINE std::optional<Derivation> TreeGrammar::parse(const Tree& tree) const {
  const std::optional<Word> word = shared_->number(tree);
  if (!word || !preorder().weighted()) {
    return word ? shared_->chart(*word).derivation(shared_->symbols) : std::nullopt;
  }
  std::optional<Derivation> best = preorder().derivation_of(*word);
  for (std::size_t i = 0; best && i < best->nodes.size(); ++i) {
    Derivation::Node& node = best->nodes[i];
    node.label = node.terminal ? ranked_symbol(node.label).label : node.label;
  }
  return best;
}

LANGSPAN_INLINE double TreeGrammar::strangeness(const Text& line) const {
  if (!preorder().weighted()) {
    return Language::strangeness(line);
  }
  if (!admits(line)) {
    return std::numeric_limits<double>::infinity();
  }
  const std::string text = alphabet().spell(line);
  if (!shared_->is_tree(text)) {
    return yields().score(shared_->leaves_of(text));
  }
  const Word word = shared_->number(Tree(text)).value_or(Word());
  return preorder().strangeness({word, preorder().alphabet()});
}

LANGSPAN_INLINE std::optional<Derivation> TreeGrammar::derivation_of(WordView line) const {
  if (std::ranges::any_of(line, [&](Symbol one) { return one >= alphabet().size(); }) ||
      !contains(line)) {
    return std::nullopt;
  }
  const std::string text = alphabet().spell(line);
  return shared_->is_tree(text) ? parse(Tree(text)) : yields().parse(shared_->leaves_of(text));
}

LANGSPAN_INLINE void TreeGrammar::print(std::ostream& out) const {
  preorder().print_caveats(out, "# ");
  detail::print_tree_rules(out, preorder().rules(), shared_->symbols);
}

LANGSPAN_INLINE std::optional<Rejection> TreeGrammar::fault(WordView line, bool explained) const {
  const std::string text = alphabet().spell(line);
  if (!shared_->is_tree(text)) {
    if (explained) {
      return yields().explain(shared_->leaves_of(text));
    }
    return yields().accepts(shared_->leaves_of(text)) ? std::nullopt : std::optional(Rejection());
  }
  try {
    const Tree tree(text);
    for (const Tree::Node& node : tree.nodes()) {
      if (shared_->find(node) == no_symbol) {
        return Rejection{.rule = "no example has " + quote(node.label) + " with " +
                                 count_of(node.arity, "subtree")};
      }
    }
    return accepts(tree) ? std::nullopt
                         : std::optional(Rejection{"the grammar does not derive the tree"});
  } catch (const InputError& error) {
    return Rejection{.rule = "the line is not a tree", .detail = error.what()};
  }
}

LANGSPAN_INLINE void TreeGrammar::generate(std::size_t count, const GenerateOptions& options,
                                           const std::function<void(const Tree&)>& visit) const {
  preorder().generate(count, options, [&](WordView word) { visit(tree_of(word)); });
}

LANGSPAN_INLINE std::vector<Tree> TreeGrammar::generate(std::size_t count,
                                                        const GenerateOptions& options) const {
  std::vector<Tree> trees;
  generate(count, options, [&](const Tree& tree) { trees.push_back(tree); });
  return trees;
}

LANGSPAN_INLINE std::vector<Tree> TreeGrammar::enumerate(std::size_t nodes) const {
  std::vector<Tree> trees;
  for (const Sample all = preorder().enumerate(nodes); const WordView word : all.strings) {
    trees.push_back(tree_of(word));
  }
  return trees;
}

}  // namespace langspan
