#pragma once

// The image of a language under a substitution (Clark, Costa Florêncio and Watkins, Corollary 17).

#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/core/language.hpp>

namespace langspan {

inline constexpr Limit substitution_search_limit{
    .what = "symbols tried in undoing a substitution on one string",
    .most = 20'000'000,
    .advice = "give different symbols replacements that overlap less"};

/// For some symbols, the strings that may stand for each. The other symbols stand for themselves.
struct Substitution {
  struct Replacement {
    std::string symbol;
    /// The names of its symbols. There must be some, or a string could have endless readings.
    std::vector<std::string> string;
  };
  using Alternatives = std::pair<std::string_view, std::initializer_list<std::string_view>>;

  std::vector<Replacement> replacements;
  /// What the strings are made of. By default, the same as the model's.
  std::optional<Tokens> tokens;

  Substitution() = default;

  /// Strings of characters, as in `{{"a", {"(", "begin"}}, {"b", {")", "end"}}}`.
  Substitution(std::initializer_list<Alternatives> table);

  template <StringLike String>
  void add(std::string_view symbol, String&& string) {
    const Tokens given = tokens_of<std::remove_cvref_t<String>>();
    if (tokens.value_or(given) != given) {
      throw InputError("a substitution's strings must be all of characters or all of words");
    }
    tokens = given;
    Replacement& added = replacements.emplace_back(Replacement{std::string(symbol), {}});
    for_each_name(string, [&](std::string_view name) { added.string.emplace_back(name); });
  }
};

namespace detail {
struct ReplacementTable;
}  // namespace detail

/// The strings made from a model's by replacing each symbol with any one of its replacements. A
/// reading of a string is a string of the model's symbols that it could be made from. Checking
/// searches the readings, which are exponentially many if replacements overlap.
class SubstitutedLanguage final : public Language {
 public:
  /// Element i of `strings` replaces the model's symbol `symbols[i]`, and is in the `alphabet`.
  SubstitutedLanguage(Model model, Alphabet alphabet, Word symbols, Corpus strings);

  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] const Word& symbols() const;
  [[nodiscard]] const Corpus& strings() const;

  [[nodiscard]] LANGSPAN_INLINE const Alphabet& alphabet() const override;
  LANGSPAN_INLINE void print(std::ostream& out) const override;
  [[nodiscard]] std::size_t examples_held() const override { return model_.examples_held(); }

  [[nodiscard]] LANGSPAN_INLINE bool contains(WordView word) const override;
  [[nodiscard]] LANGSPAN_INLINE Rejection why_not(WordView word) const override;

  /// Those of the first reading, at the text's own positions.
  [[nodiscard]] LANGSPAN_INLINE std::vector<Rejection> violations(const Text& text) const override;
  [[nodiscard]] LANGSPAN_INLINE std::optional<Rejection> dead_end(
      const Text& prefix) const override;
  /// The model's score for an accepted reading, or else the first. Infinite if there is none.
  [[nodiscard]] LANGSPAN_INLINE double strangeness(const Text& text) const override;

 private:
  Model model_;
  std::shared_ptr<const detail::ReplacementTable> table_;
};

SubstitutedLanguage substitute(const Model& model, const Substitution& substitution);

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/combination/detail/substitution_impl.hpp>
#endif
