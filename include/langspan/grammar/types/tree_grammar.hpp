#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/grammar/types/grammar.hpp>
#include <langspan/grammar/types/tree.hpp>

namespace langspan {

/// A linear, non-deleting context-free tree grammar. It never changes, and is cheap to copy.
///
/// As a `Language` it judges lines of characters: a tree in brackets, or else a string of leaves.
/// A line that is one known leaf counts as a tree.
class TreeGrammar final : public Language {
 public:
  /// From rules over the trees in preorder. A stub with m open leaves is a tuple of m + 1 strings.
  explicit TreeGrammar(Rules rules, Caveats caveats = {});

  /// Reads the notation that `print` writes.
  explicit TreeGrammar(std::string_view text);

  /// The grammar of the trees written in preorder, over symbols named "label/arity".
  [[nodiscard]] const Mcfg& preorder() const;
  [[nodiscard]] std::size_t rule_count() const { return preorder().rule_count(); }
  [[nodiscard]] const Caveats& caveats() const { return preorder().caveats(); }
  [[nodiscard]] bool finished() const { return preorder().finished(); }

  using Language::accepts;
  [[nodiscard]] bool accepts(const Tree& tree) const;

  /// These two take a whole tree in the symbols of `preorder()`.
  [[nodiscard]] Tree tree_of(WordView tree) const;
  [[nodiscard]] bool contains_preorder(WordView tree) const;

  /// One derivation of the tree, if it has any; the most probable, if the grammar is weighted.
  /// Positions count nodes in preorder.
  [[nodiscard]] std::optional<Derivation> parse(const Tree& tree) const;

  /// `parse` for a line in the symbols of `alphabet()`; a string of leaves is parsed by `yields()`.
  [[nodiscard]] std::optional<Derivation> derivation_of(WordView line) const;

  /// Random trees; `options.longest` counts nodes.
  void generate(std::size_t count, const GenerateOptions& options,
                const std::function<void(const Tree&)>& visit) const;

  [[nodiscard]] std::vector<Tree> generate(std::size_t count,
                                           const GenerateOptions& options = {}) const;

  /// Every tree of at most that many nodes, smallest first.
  [[nodiscard]] std::vector<Tree> enumerate(std::size_t nodes) const;

  /// The grammar of the trees' leaves. Its symbols are characters if every leaf is one character.
  [[nodiscard]] const Mcfg& yields() const;

  [[nodiscard]] LANGSPAN_INLINE const Alphabet& alphabet() const override;
  LANGSPAN_INLINE void print(std::ostream& out) const override;
  [[nodiscard]] bool contains(WordView line) const override { return !fault(line, false); }
  [[nodiscard]] Rejection why_not(WordView line) const override {
    return fault(line, true).value_or(Rejection());
  }

  /// With probabilities, -log2 P of the tree or of the string of leaves.
  [[nodiscard]] LANGSPAN_INLINE double strangeness(const Text& line) const override;

 private:
  struct Shared;

  [[nodiscard]] std::optional<Rejection> fault(WordView line, bool explained) const;

  std::shared_ptr<const Shared> shared_;
};

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/grammar/types/detail/tree_grammar_impl.hpp>
#endif
