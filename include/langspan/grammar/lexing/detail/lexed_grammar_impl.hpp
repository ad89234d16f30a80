#pragma once

#include <algorithm>
#include <string>
#include <utility>

#include <langspan/grammar/lexing/detail/print_lexer.hpp>
#include <langspan/grammar/lexing/detail/speller.hpp>
#include <langspan/grammar/lexing/lexed_grammar.hpp>
#include <langspan/grammar/sampling/detail/varied_strings.hpp>

namespace langspan {
namespace detail {

/// The index of the symbol that a byte of the spelled text belongs to.
inline std::size_t symbol_at_byte(const Text& text, std::size_t byte) {
  const std::size_t gap = text.alphabet().tokens() == Tokens::words ? 1 : 0;
  std::size_t index = 0;
  for (std::size_t end = 0; index < text.size(); ++index) {
    end += text.name(index).size() + gap;
    if (end > byte) {
      break;
    }
  }
  return index;
}

inline std::string line_and_column(std::string_view text, std::size_t byte) {
  const std::string_view before = text.substr(0, byte);
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const auto starts_character = [](unsigned char c) {
    return !TokenAutomaton::continues_character(c);
  };
  return "line " + std::to_string(std::ranges::count(before, '\n') + 1) + ", column " +
         std::to_string(std::ranges::count_if(line, starts_character) + 1);
}

}  // namespace detail

LANGSPAN_INLINE LexedGrammar::LexedGrammar(Alphabet symbols, Lexer lexer, Cfg syntax,
                                           ExampleProfile likeness)
    : shared_(std::make_shared<const Shared>(
          Shared{std::move(symbols), std::move(lexer), std::move(syntax), std::move(likeness)})) {
  const std::vector<TokenKind>& kinds = shared_->lexer.kinds();
  const Alphabet& terminals = shared_->syntax.alphabet();
  bool fits = kinds.size() == terminals.size();
  for (Symbol id = 0; fits && id < kinds.size(); ++id) {
    fits = kinds[id].name == terminals.name(id) && !kinds[id].name.empty() &&
           (kinds[id].of_class == no_symbol
                ? !kinds[id].is_tied()
                : kinds.at(kinds[id].of_class).is_class() && !kinds[id].is_class());
  }
  if (shared_->likeness.extension.find('/') != std::string::npos) {
    throw InputError("the extension of a file cannot have a /");
  }
  if (!fits) {
    throw InputError("the terminals of the grammar must be the tokens of its lexer");
  }
}

LANGSPAN_INLINE std::optional<Derivation> LexedGrammar::parse(std::string_view text) const {
  const Lexer::Tokenized split = lexer().split(text);
  return split.failure ? std::nullopt : syntax().derivation_of(split.tokens);
}

LANGSPAN_INLINE void LexedGrammar::generate(
    std::size_t count, const GenerateOptions& options,
    const std::function<void(std::string_view)>& visit) const {
  constexpr std::size_t spellings = 2000;
  constexpr double least_mean = 12;
  Random random(options.seed);
  const detail::Speller speller(lexer(), spellings, Random(random.next()));
  detail::VariedStrings strings(syntax().rules(), random.next());
  // The bytes that a token takes are measured as the work goes.
  double tokens = 1;
  double bytes = 4;
  std::string text;
  for (std::size_t i = 0; i < count; ++i) {
    const double mean =
        std::max(least_mean, static_cast<double>(likeness().length) * tokens / bytes);
    const Word word =
        strings.next(static_cast<std::size_t>(0.25 * mean), static_cast<std::size_t>(1.6 * mean),
                     options.longest.value_or(derivation_limit.most));
    text.clear();
    speller.spell(word, text, &random);
    tokens += static_cast<double>(word.size());
    bytes += static_cast<double>(text.size());
    visit(text);
  }
}

LANGSPAN_INLINE void LexedGrammar::enumerate(std::size_t longest, std::size_t count,
                                             const std::function<void(std::string_view)>& visit,
                                             const Progress& progress) const {
  const detail::Speller speller(lexer(), longest + 1, Random(0));
  const Sample strings = syntax().enumerate(longest, progress);
  for (std::size_t i = 0; i < std::min(count, strings.size()); ++i) {
    std::string text;
    speller.spell(strings[i], text);
    visit(text);
  }
}

LANGSPAN_INLINE void LexedGrammar::print(std::ostream& out) const {
  out << syntax() << '\n';
  detail::print_lexer(out, lexer(), "");
}

LANGSPAN_INLINE bool LexedGrammar::contains(WordView word) const {
  const Lexer::Tokenized split = lexer().split(alphabet().spell(word));
  return !split.failure && syntax().contains(split.tokens);
}

LANGSPAN_INLINE Rejection LexedGrammar::why_not(WordView word) const {
  return against_unseen({word, alphabet()}).value_or(Rejection{});
}

LANGSPAN_INLINE std::optional<Rejection> LexedGrammar::against_unseen(const Text& text) const {
  const std::string spelled = text.alphabet().spell(text);
  const Lexer::Tokenized split = lexer().split(spelled);
  std::size_t byte = split.failure.value_or(0);
  Rejection rejection;
  if (split.failure) {
    const std::string_view rest = std::string_view(spelled).substr(byte);
    rejection.rule =
        lexer().first_token(rest).second > 0
            ? "no space may stand before a token"
            : "no token starts with " +
                  quote(rest.substr(0, std::max<std::size_t>(1, code_point_length(rest))));
  } else if (syntax().contains(split.tokens)) {
    return std::nullopt;
  } else {
    rejection = syntax().why_not(split.tokens);
    const std::size_t token = rejection.position.value_or(0);
    byte = token < split.spans.size() ? split.spans[token].first : spelled.size();
  }
  rejection.detail = "at " + detail::line_and_column(spelled, byte);
  rejection.position = detail::symbol_at_byte(text, byte);
  return rejection;
}

}  // namespace langspan
