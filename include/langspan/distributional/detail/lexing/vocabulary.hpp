#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <langspan/distributional/detail/lexing/spacing.hpp>
#include <langspan/grammar/lexing/detail/speller.hpp>

namespace langspan::detail::lexing {

inline std::string lower_case(std::string_view text) {
  std::string folded(text);
  std::ranges::transform(folded, folded.begin(), to_lower);
  return folded;
}

inline std::string other_case(std::string_view text) {
  std::string flipped(text);
  std::ranges::transform(flipped, flipped.begin(),
                         std::ranges::any_of(text, is_lower) ? to_upper : to_lower);
  return flipped;
}

inline std::string_view text_before(const CutExample& example, std::size_t index) {
  return index == 0 ? "" : example.pieces[index - 1].text;
}

/// The classes of tokens and the keywords, as far as they are known.
class Vocabulary {
 public:
  struct Class {
    TokenKind kind;
    /// The tokens after which its own are tied.
    std::set<std::string_view> tied_after{};
    std::vector<std::string> samples{};
    /// It was learned where a wider class had failed.
    bool narrowed = false;
  };

  /// It starts with the delimited classes, in their order.
  explicit Vocabulary(std::vector<Class> delimited)
      : classes_(std::move(delimited)), delimited_(classes_.size()) {
    draw_samples();
  }

  [[nodiscard]] const std::vector<Class>& classes() const { return classes_; }
  /// `of_class` is an index into `classes`.
  [[nodiscard]] const std::map<std::string, TokenKind>& keywords() const { return keywords_; }

  [[nodiscard]] bool is_keyword(std::string_view text) const {
    const auto folded = keywords_.find(lower_case(text));
    return keywords_.contains(std::string(text)) ||
           (folded != keywords_.end() && folded->second.ignores_case);
  }

  /// The first class that has the text, or else the number of classes.
  [[nodiscard]] std::size_t class_of(std::string_view text) const {
    const auto has = [&](const Class& one) { return one.kind.automaton.accepts(text); };
    return static_cast<std::size_t>(std::ranges::find_if(classes_, has) - classes_.begin());
  }

  /// Whether the piece is a token of some class, as far as is known, and is not tied.
  [[nodiscard]] bool is_free(const CutExample& example, std::size_t index) const {
    const Piece& piece = example.pieces[index];
    if ((piece.type != Piece::Type::word && piece.type != Piece::Type::delimited) ||
        is_keyword(piece.text)) {
      return false;
    }
    const std::size_t id = class_of(piece.text);
    return id == classes_.size() || !classes_[id].tied_after.contains(text_before(example, index));
  }

  /// It comes before any class that has the word, since that has proved too wide.
  void add_class(TokenKind kind, std::string_view word) {
    const std::size_t place = std::max(class_of(word), delimited_);
    Class fresh{.kind = std::move(kind), .narrowed = place < classes_.size()};
    // A class that it includes may have been learned at too strict a place.
    const auto included = std::find_if(
        classes_.begin() + static_cast<std::ptrdiff_t>(delimited_), classes_.end(),
        [&](const Class& old) {
          return !old.narrowed && std::ranges::all_of(old.samples, [&](const std::string& sample) {
            return fresh.kind.automaton.accepts(sample);
          });
        });
    if (!fresh.narrowed && included != classes_.end()) {
      included->kind = std::move(fresh.kind);
    } else {
      classes_.insert(classes_.begin() + static_cast<std::ptrdiff_t>(place), std::move(fresh));
    }
    draw_samples();
  }

  void add_keyword(std::string_view text, bool ignores_case) {
    keywords_[ignores_case ? lower_case(text) : std::string(text)] = {.name = std::string(text),
                                                                      .ignores_case = ignores_case};
  }

  /// The class's tokens are tied wherever they follow that text.
  void tie(std::size_t id, std::string_view before) { classes_[id].tied_after.insert(before); }

  /// The keyword may also be read as a token of the class.
  void unreserve(const std::string& key, std::size_t id) {
    keywords_.at(key).of_class = static_cast<Symbol>(id);
  }

 private:
  void draw_samples() {
    constexpr std::size_t count = 400;
    std::vector<TokenKind> kinds;
    kinds.reserve(classes_.size());
    for (const Class& one : classes_) {
      kinds.push_back(one.kind);
    }
    const Lexer lexer(kinds, {});
    for (Symbol id = 0; id < classes_.size(); ++id) {
      Random random(id);
      classes_[id].samples = draw_spellings(lexer, id, count, random);
    }
  }

  std::vector<Class> classes_;
  std::size_t delimited_;
  /// By their text, in lower case if they ignore case.
  std::map<std::string, TokenKind> keywords_;
};

}  // namespace langspan::detail::lexing
