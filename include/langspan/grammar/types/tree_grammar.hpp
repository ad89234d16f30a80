#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <langspan/core/detail/lazy.hpp>
#include <langspan/grammar/parsing/detail/tree_chart.hpp>
#include <langspan/grammar/reduction/reduce.hpp>
#include <langspan/grammar/types/grammar.hpp>

namespace langspan {

/// A linear, non-deleting context-free tree grammar. It never changes, and is cheap to copy.
///
/// As a `Language` it judges lines of characters: a tree in brackets, or else a string of leaves.
/// A line that is one known leaf counts as a tree.
class TreeGrammar final : public Language {
 public:
  /// From rules over the trees in preorder, as tree_rules.hpp describes them.
  explicit TreeGrammar(Rules rules, Caveats caveats = {})
      : shared_(std::make_shared<const Shared>(std::move(rules), std::move(caveats))) {}

  /// Reads the notation that `print` writes.
  explicit TreeGrammar(std::string_view text) : TreeGrammar(detail::TreeRuleReader::read(text)) {}

  /// The grammar of the trees written in preorder, over symbols named "label/arity".
  [[nodiscard]] const Mcfg& preorder() const { return shared_->preorder; }
  [[nodiscard]] std::size_t rule_count() const { return preorder().rule_count(); }
  [[nodiscard]] const Caveats& caveats() const { return preorder().caveats(); }
  [[nodiscard]] bool finished() const { return preorder().finished(); }

  using Language::accepts;
  [[nodiscard]] bool accepts(const Tree& tree) const {
    const std::optional<Word> word = number(tree);
    return word && contains_preorder(*word);
  }

  /// These two take a whole tree in the symbols of `preorder()`.
  [[nodiscard]] Tree tree_of(WordView tree) const {
    return detail::tree_of(tree, shared_->symbols);
  }
  [[nodiscard]] bool contains_preorder(WordView tree) const { return chart(tree).accepts(); }

  /// One derivation of the tree, if it has any. Positions count nodes in preorder.
  [[nodiscard]] std::optional<Derivation> parse(const Tree& tree) const {
    const std::optional<Word> word = number(tree);
    return word ? chart(*word).derivation(shared_->symbols) : std::nullopt;
  }

  /// `parse` for a line in the symbols of `alphabet()`; a string of leaves is parsed by `yields()`.
  [[nodiscard]] std::optional<Derivation> derivation_of(WordView line) const {
    if (std::ranges::any_of(line, [&](Symbol one) { return one >= alphabet().size(); }) ||
        !contains(line)) {
      return std::nullopt;
    }
    const std::string text = alphabet().spell(line);
    return is_tree(text) ? parse(Tree(text)) : yields().parse(leaves_of(text));
  }

  /// Random trees; `options.longest` counts nodes.
  void generate(std::size_t count, const GenerateOptions& options,
                const std::function<void(const Tree&)>& visit) const {
    preorder().generate(count, options, [&](WordView word) { visit(tree_of(word)); });
  }

  [[nodiscard]] std::vector<Tree> generate(std::size_t count,
                                           const GenerateOptions& options = {}) const {
    std::vector<Tree> trees;
    generate(count, options, [&](const Tree& tree) { trees.push_back(tree); });
    return trees;
  }

  /// Every tree of at most that many nodes, smallest first.
  [[nodiscard]] std::vector<Tree> enumerate(std::size_t nodes) const {
    std::vector<Tree> trees;
    for (const Sample all = preorder().enumerate(nodes); const WordView word : all.strings) {
      trees.push_back(tree_of(word));
    }
    return trees;
  }

  /// The grammar of the trees' leaves. Its symbols are characters if every leaf is one character.
  [[nodiscard]] const Mcfg& yields() const {
    return shared_->yields.get([&] { return std::make_unique<const Mcfg>(yield_grammar()); });
  }

  [[nodiscard]] const Alphabet& alphabet() const override { return shared_->characters; }

  void print(std::ostream& out) const override {
    preorder().print_caveats(out, "# ");
    detail::print_tree_rules(out, preorder().rules(), shared_->symbols);
  }

  [[nodiscard]] bool contains(WordView line) const override { return !fault(line, false); }

  [[nodiscard]] Rejection why_not(WordView line) const override {
    return fault(line, true).value_or(Rejection());
  }

 private:
  struct Shared {
    Shared(Rules rules, Caveats caveats)
        : symbols(detail::ranked_symbols(rules.alphabet)),
          preorder(named(std::move(rules), symbols), std::move(caveats)) {
      encode(std::string_view("() \t\"\\"), characters);
      for (const Tree::Node& symbol : symbols) {
        encode(symbol.label + detail::tree_label(symbol.label), characters);
      }
    }

    std::vector<Tree::Node> symbols;
    Mcfg preorder;
    Alphabet characters;
    Lazy<Mcfg> yields;
  };

  /// Checks the rules, and gives the nonterminals names that no label has.
  static Rules named(Rules rules, const std::vector<Tree::Node>& symbols) {
    detail::validate(rules);
    for (std::size_t i = 0; i < rules.rules.size(); ++i) {
      if (!detail::is_stub(rules.rules[i], rules, symbols)) {
        throw InputError("rule " + std::to_string(i + 1) + ": its body is not one tree");
      }
    }
    Alphabet labels;
    for (const Tree::Node& symbol : symbols) {
      labels.intern(symbol.label);
    }
    std::swap(rules.alphabet, labels);
    detail::name_nonterminals(rules);
    std::swap(rules.alphabet, labels);
    return rules;
  }

  [[nodiscard]] detail::TreeChart chart(WordView tree) const {
    return {preorder().rules(), shared_->symbols, tree};
  }

  [[nodiscard]] Symbol find(const Tree::Node& node) const {
    return preorder().alphabet().find(ranked_name(node));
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

  [[nodiscard]] std::optional<Rejection> fault(WordView line, bool explained) const {
    const std::string text = alphabet().spell(line);
    if (!is_tree(text)) {
      if (explained) {
        return yields().explain(leaves_of(text));
      }
      return yields().accepts(leaves_of(text)) ? std::nullopt : std::optional(Rejection());
    }
    try {
      const Tree tree(text);
      for (const Tree::Node& node : tree.nodes()) {
        if (find(node) == no_symbol) {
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

  [[nodiscard]] Mcfg yield_grammar() const {
    const std::vector<Tree::Node>& symbols = shared_->symbols;
    const bool characters = std::ranges::all_of(symbols, [](const Tree::Node& node) {
      return node.arity > 0 ||
             (!node.label.empty() && code_point_length(node.label) == node.label.size());
    });
    Rules rules = preorder().rules();
    rules.alphabet = Alphabet(characters ? Tokens::chars : Tokens::words);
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
    return Mcfg(reduce(std::move(rules)), caveats());
  }

  std::shared_ptr<const Shared> shared_;
};

}  // namespace langspan
