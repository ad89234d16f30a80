#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <langspan/grammar/lexing/detail/token_sampler.hpp>
#include <langspan/grammar/lexing/lexer.hpp>

namespace langspan::detail {

/// Up to `count` different texts that the lexer reads as one token of the class.
inline std::vector<std::string> draw_spellings(const Lexer& lexer, Symbol id, std::size_t count,
                                               Random& random) {
  const TokenKind& kind = lexer.kinds()[id];
  std::vector<std::string> found;
  Interner<char> seen;
  const auto consider = [&](std::string text) {
    if (!text.empty() && lexer.first_token(text) == std::pair(id, text.size()) &&
        seen.intern(text) == found.size()) {
      found.push_back(std::move(text));
    }
  };
  std::ranges::for_each(kind.spellings, consider);
  const TokenSampler sampler(kind.automaton);
  const bool exact = found.empty();
  for (std::size_t i = 0; exact && i < 4 * count + 200 && found.size() < count; ++i) {
    consider(sampler(random));
  }
  return found;
}

/// Writes tokens as text. The tokens of a class are all spelled differently, as far as may be, so
/// that no key comes twice; but tied ones are all spelled alike. It refers to the lexer.
class Speller {
 public:
  Speller(const Lexer& lexer, std::size_t spellings, Random random)
      : lexer_(&lexer), count_(lexer.kinds().size()), joined_(count_ * count_) {
    for (Symbol id = 0; id < count_; ++id) {
      const TokenKind& kind = lexer.kinds()[id];
      texts_.push_back(kind.is_class() ? draw_spellings(lexer, id, spellings, random)
                                       : std::vector<std::string>());
      if (texts_.back().empty()) {
        texts_.back().push_back(kind.name);
      }
      for (Symbol other = 0; other < count_; ++other) {
        if (lexer.layout().blanks.empty() || is_blank(kind.name[0])) {
          joined_[id * count_ + other] = joined_[other * count_ + id] = true;
        }
      }
    }
    for (const auto& [left, right] : lexer.layout().joined) {
      joined_[left * count_ + right] = true;
    }
  }

  /// The same tokens always give the same text, unless there is a source of `variety`.
  void spell(WordView tokens, std::string& text, Random* variety = nullptr) const {
    constexpr std::size_t separator_period = 16;
    const std::vector<std::string>& separators = lexer_->layout().separators;
    const std::size_t offset = variety != nullptr ? variety->below(UINT32_MAX) : 0;
    std::vector<std::size_t> used(count_);
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      const Symbol id = tokens[at];
      if (at > 0 && !joined_[tokens[at - 1] * count_ + id]) {
        if (variety != nullptr && !separators.empty() && variety->next() % separator_period == 0) {
          // The earlier separators are the plainer ones.
          text += separators[variety->below(variety->below(separators.size()) + 1)];
        } else {
          text += ' ';
        }
      }
      const TokenKind& kind = lexer_->kinds()[id];
      const std::vector<std::string>& texts = texts_[kind.is_tied() ? kind.of_class : id];
      const std::size_t turn = kind.is_tied() ? texts.size() - 1 : used[id]++;
      text += texts.size() == 1 ? texts[0] : texts[(offset + turn) % texts.size()];
    }
  }

 private:
  const Lexer* lexer_;
  std::size_t count_;
  std::vector<bool> joined_;
  std::vector<std::vector<std::string>> texts_;
};

}  // namespace langspan::detail
