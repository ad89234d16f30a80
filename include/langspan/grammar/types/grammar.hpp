#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <langspan/core/config.hpp>
#include <langspan/core/language.hpp>
#include <langspan/core/progress.hpp>
#include <langspan/core/sample.hpp>
#include <langspan/grammar/rules.hpp>
#include <langspan/grammar/types/derivation.hpp>

namespace langspan {

/// What a reader of a grammar should know about it. Both are printed and saved with it.
struct Caveats {
  /// Why learning stopped early; empty if it finished.
  std::string unfinished{};
  /// Set if rules were dropped, with the language compared only up to this length.
  std::optional<std::size_t> pruned_to{};

  bool operator==(const Caveats&) const = default;
};

/// The reason for a string that a limit kept from being parsed.
Rejection too_long_to_parse(const LimitError& error);

struct GenerateOptions {
  std::uint64_t seed = 0;
  /// The most symbols in a string. By default, 100 more than in the grammar's shortest, or
  /// 10,000 more if it has probabilities.
  std::optional<std::size_t> longest{};
};

/// A multiple context-free grammar, with or without probabilities. It never changes, and is cheap
/// to copy.
class Mcfg : public Language {
 public:
  /// Throws `InputError` if the rules are not well formed.
  explicit Mcfg(Rules rules, Caveats caveats = {});

  /// Reads the notation that `print` writes. Without `tokens`, the symbols are characters if every
  /// terminal is one character, and otherwise words.
  explicit Mcfg(std::string_view text, std::optional<Tokens> tokens = {});

  [[nodiscard]] const Rules& rules() const;
  [[nodiscard]] std::size_t rule_count() const { return rules().rules.size(); }
  [[nodiscard]] bool weighted() const { return rules().weighted; }
  [[nodiscard]] const Caveats& caveats() const;
  [[nodiscard]] bool finished() const { return caveats().unfinished.empty(); }

  /// One derivation of the string, if it has any; the most probable, if the grammar is weighted.
  template <StringLike String>
  [[nodiscard]] std::optional<Derivation> parse(String&& string) const {
    Word word;
    for_each_name(string, [&](std::string_view name) { word.push_back(alphabet().find(name)); });
    return derivation_of(word);
  }

  /// `parse` for symbols that are already numbered. Those outside the alphabet have no derivation.
  [[nodiscard]] std::optional<Derivation> derivation_of(WordView word) const;

  /// The natural logarithm of the sum over all derivations. Throws unless the grammar is weighted.
  [[nodiscard]] double log_probability(WordView word) const;

  /// Calls `visit` with `count` random strings. A seed gives the same strings everywhere.
  void generate(std::size_t count, const GenerateOptions& options,
                const std::function<void(WordView)>& visit) const;

  [[nodiscard]] Sample generate(std::size_t count, const GenerateOptions& options = {}) const;

  /// Every string of at most `longest` symbols, shortest first.
  [[nodiscard]] Sample enumerate(std::size_t longest, const Progress& progress = {}) const;

  [[nodiscard]] const Alphabet& alphabet() const override { return rules().alphabet; }

  LANGSPAN_INLINE void print(std::ostream& out) const override;

  /// A line for each caveat, behind the mark that starts a comment.
  void print_caveats(std::ostream& out, std::string_view comment) const;

  /// Throws `LimitError` for a string that would take too long to parse. So that such a string does
  /// not stop a run over many, the members below reject it instead, and say why.
  [[nodiscard]] LANGSPAN_INLINE bool contains(WordView word) const override;
  LANGSPAN_INLINE void contains_each(const Corpus& words,
                                     std::span<std::uint8_t> accepted) const override;

  /// The position is that of the first symbol with which no string of the language goes on.
  [[nodiscard]] LANGSPAN_INLINE Rejection why_not(WordView word) const override;
  [[nodiscard]] LANGSPAN_INLINE std::vector<Rejection> violations(const Text& text) const override;
  [[nodiscard]] LANGSPAN_INLINE std::optional<Rejection> dead_end(
      const Text& prefix) const override;

  /// In a weighted grammar, -log2 P. In another, 0 for a string that is accepted, and else from 1
  /// to 2: the more of it is left where the grammar cannot go on, the higher.
  [[nodiscard]] LANGSPAN_INLINE double strangeness(const Text& text) const override;

  /// The strings that the start symbol's rules spell out, if there are more than a few.
  [[nodiscard]] LANGSPAN_INLINE std::size_t examples_held() const override;

 private:
  struct Shared;
  std::shared_ptr<const Shared> shared_;
};

/// A context-free grammar: an `Mcfg` whose nonterminals all have one component.
class Cfg final : public Mcfg {
 public:
  explicit Cfg(Mcfg grammar) : Mcfg(std::move(grammar)) {
    if (!rules().context_free()) {
      throw InputError("a Cfg has no nonterminal with several components; use an Mcfg");
    }
  }
  explicit Cfg(Rules rules, Caveats caveats = {})
      : Cfg(Mcfg(std::move(rules), std::move(caveats))) {}
  explicit Cfg(std::string_view text, std::optional<Tokens> tokens = {})
      : Cfg(Mcfg(text, tokens)) {}
};

/// A `Cfg` if the grammar is one, so that the model has a context-free grammar's formats.
Model narrowest_model(const Mcfg& grammar);

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/grammar/types/detail/grammar_impl.hpp>
#endif
