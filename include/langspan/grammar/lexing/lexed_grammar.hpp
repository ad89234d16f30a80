#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

#include <langspan/core/config.hpp>
#include <langspan/grammar/lexing/lexer.hpp>
#include <langspan/grammar/types/grammar.hpp>

namespace langspan {

/// What the examples were like, so that generated strings can be like them.
struct ExampleProfile {
  /// Their mean, in bytes.
  std::size_t length = 0;
  /// Of their files, such as ".lua".
  std::string extension{};
};

/// The language of a parser: a lexer cuts text into tokens, and a context-free grammar judges
/// those. It never changes, and is cheap to copy.
class LexedGrammar final : public Language {
 public:
  /// The terminals of the `syntax` are the lexer's kinds, in their order. `symbols` names what the
  /// examples were made of, but a string may hold others. Throws `InputError` if the parts do not
  /// fit.
  LexedGrammar(Alphabet symbols, Lexer lexer, Cfg syntax, ExampleProfile likeness);

  [[nodiscard]] const Lexer& lexer() const { return shared_->lexer; }
  [[nodiscard]] const Cfg& syntax() const { return shared_->syntax; }
  [[nodiscard]] const ExampleProfile& likeness() const { return shared_->likeness; }
  [[nodiscard]] std::size_t rule_count() const { return syntax().rule_count(); }
  [[nodiscard]] const Caveats& caveats() const { return syntax().caveats(); }
  [[nodiscard]] bool finished() const { return syntax().finished(); }

  /// One derivation of the text's tokens, if it has any.
  [[nodiscard]] std::optional<Derivation> parse(std::string_view text) const;

  /// Calls `visit` with `count` different texts, about as long as the examples, which between them
  /// use every rule whose probability is not 0. `options.longest` counts tokens.
  void generate(std::size_t count, const GenerateOptions& options,
                const std::function<void(std::string_view)>& visit) const;

  /// Calls `visit` with one text for each string of up to `longest` tokens, the shortest `count`.
  void enumerate(std::size_t longest, std::size_t count,
                 const std::function<void(std::string_view)>& visit,
                 const Progress& progress = {}) const;

  [[nodiscard]] const Alphabet& alphabet() const override { return shared_->symbols; }
  LANGSPAN_INLINE void print(std::ostream& out) const override;
  [[nodiscard]] LANGSPAN_INLINE bool contains(WordView word) const override;
  [[nodiscard]] LANGSPAN_INLINE Rejection why_not(WordView word) const override;
  [[nodiscard]] LANGSPAN_INLINE std::optional<Rejection> against_unseen(
      const Text& text) const override;
  /// A prefix may end within a token, so it is never known to be hopeless.
  [[nodiscard]] std::optional<Rejection> dead_end(const Text& /*prefix*/) const override {
    return std::nullopt;
  }

 private:
  struct Shared {
    Alphabet symbols;
    Lexer lexer;
    Cfg syntax;
    ExampleProfile likeness;
  };

  std::shared_ptr<const Shared> shared_;
};

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/grammar/lexing/detail/lexed_grammar_impl.hpp>
#endif
