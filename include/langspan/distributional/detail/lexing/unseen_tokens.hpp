#pragma once

// Guesses tokens that no example shows, by trying them in the places of those that some do. Each
// that the oracle takes gives one more example.

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include <langspan/distributional/detail/lexing/spacing.hpp>

namespace langspan::detail::lexing {

/// Strings in other quotes.
inline std::vector<std::string> with_other_quotes(Teacher& teacher,
                                                  const std::vector<Delimited>& classes) {
  std::vector<std::string> found;
  for (const char mark : std::string_view("\"'`")) {
    const std::string quote{mark};
    if (std::ranges::count(classes, quote, &Delimited::open) > 0) {
      continue;
    }
    const auto fits_for = [&](const Delimited& token) {
      const std::size_t begin = token.site.places[0].begin - token.open.size();
      const std::size_t length = token.automaton.match(token.site.example.substr(begin)).length;
      found.push_back(Site::at(token.site.example, begin, begin + length)
                          .with((quote + std::string(junk)).append(quote)));
      const bool fits = token.open == token.close && length > 0 && teacher.ask(found.back());
      found.resize(found.size() - (fits ? 0 : 1));
      return fits;
    };
    std::ignore = std::ranges::any_of(classes, fits_for);
  }
  return found;
}

class OperatorSearch {
 public:
  OperatorSearch(Teacher& teacher, const std::vector<CutExample>& examples) : teacher_(&teacher) {
    const auto is_operand = [](const Piece& piece, std::string_view bracket) {
      return piece.type != Piece::Type::sign || piece.text == bracket;
    };
    for (const CutExample& example : examples) {
      std::vector<Piece> tokens = example.pieces;
      std::erase_if(tokens, [](const Piece& piece) { return piece.type == Piece::Type::blank; });
      for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Piece& piece = tokens[i];
        if (piece.type != Piece::Type::sign) {
          continue;
        }
        known_.emplace(piece.text);
        if (i > 0 && i + 1 < tokens.size() && !piece.glued &&
            !is_among(piece.text[0], "()[]{},;") && is_operand(tokens[i - 1], ")") &&
            is_operand(tokens[i + 1], "(") &&
            std::ranges::count(operators_, piece.text, &Operator::text) == 0) {
          operators_.push_back({piece.text, Site::at(example.text, piece.begin, piece.end())});
        }
      }
    }
  }

  /// Tries runs of signs in the place of one operator of each kind.
  std::vector<std::string> run() {
    constexpr std::size_t most_kinds = 4;
    std::vector<const Operator*> kinds;
    for (const Operator& one : operators_) {
      const auto is_like = [&](const Operator* other) {
        return takes(one, other->text) && takes(*other, one.text);
      };
      const auto has_rival = [&](const Operator& other) {
        return &other != &one && takes(one, other.text);
      };
      if (kinds.size() < most_kinds && std::ranges::none_of(kinds, is_like) &&
          std::ranges::any_of(operators_, has_rival)) {
        kinds.push_back(&one);
        try_candidates(one);
      }
    }
    return found_;
  }

 private:
  struct Operator {
    std::string_view text;
    Site site;
  };

  static std::string spaced(std::string_view text) { return std::string(" ").append(text) + ' '; }

  bool takes(const Operator& place, std::string_view text) {
    return teacher_->ask(place.site.with(spaced(text)));
  }

  /// Signs alone, doubled, or beside `=`, and arrows.
  [[nodiscard]] std::vector<std::string> candidates() const {
    std::set<std::string> all{"<>", "->", "<-", "===", "!==", ">>>", "<<=", ">>=", "**=", "//="};
    for (const char sign : std::string_view("+-*/%&|^~<>=!?:.@")) {
      all.insert({{sign}, {sign, sign}, {sign, '='}, {'=', sign}});
    }
    std::vector<std::string> unknown;
    std::ranges::set_difference(all, known_, std::back_inserter(unknown));
    return unknown;
  }

  void try_candidates(const Operator& place) {
    const std::vector<std::string> guesses = candidates();
    std::vector<std::string> texts;
    std::ranges::transform(guesses, std::back_inserter(texts), spaced);
    const std::vector<bool> verdicts = ask_at(*teacher_, place.site, texts);
    for (std::size_t i = 0; i < guesses.size(); ++i) {
      const std::string& guess = guesses[i];
      // It is neither two tokens, nor the start of a comment.
      if (verdicts[i] &&
          (guess.size() == 1 || !takes(place, guess.substr(0, 1) + ' ' + guess.substr(1))) &&
          !takes(place, guess + std::string(junk))) {
        known_.insert(guess);
        found_.push_back(place.site.with(texts[i]));
      }
    }
  }

  Teacher* teacher_;
  std::set<std::string> known_;
  std::vector<Operator> operators_;
  std::vector<std::string> found_;
};

}  // namespace langspan::detail::lexing
