#pragma once

// Finds where whitespace may stand, and so where the tokens of the examples begin and end: a token
// is what no space can be put into.

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include <langspan/distributional/detail/lexing/delimiter_search.hpp>

namespace langspan::detail::lexing {

/// A run of letters and digits, a sign, a blank or a delimited token; or several, joined.
struct Piece {
  enum class Type : std::uint8_t { word, sign, blank, delimited };

  Type type = Type::word;
  std::string_view text{};
  std::size_t begin = 0;
  /// Which class of delimited tokens.
  std::size_t delimited = 0;
  /// No space may stand before it.
  bool glued = false;

  [[nodiscard]] std::size_t end() const { return begin + text.size(); }
  [[nodiscard]] bool is_number() const {
    return type == Type::word && (is_digit(text[0]) || is_sign(text[0]));
  }
};

struct CutExample {
  std::string_view text;
  std::vector<Piece> pieces;
};

class Spacing {
 public:
  Spacing(Teacher& teacher, const std::vector<Delimited>& delimited,
          const std::vector<std::string>& examples)
      : teacher_(&teacher), delimited_(&delimited) {
    for (const std::string& example : examples) {
      examples_.push_back({example, cut(example)});
    }
  }

  /// The characters that may stand between tokens in any number. If there are any, the pieces that
  /// they may not separate are joined.
  std::string find_blanks() {
    if (!find_open_places()) {
      return {};
    }
    std::string blanks = " ";
    for (const char blank : std::string_view("\t\n\r")) {
      blanks.append(goes_anywhere({&blank, 1}) ? 1 : 0, blank);
    }
    for (CutExample& example : examples_) {
      find_glue(example);
    }
    for (CutExample& example : examples_) {
      mark_glue(example.pieces);
      join(example);
    }
    return blanks;
  }

  /// Whether the text may stand nearly wherever a space may.
  bool goes_anywhere(std::string_view text) {
    std::size_t refusals = 0;
    return std::ranges::all_of(open_places_, [&](const Site& site) {
      refusals += teacher_->ask(site.with(text)) ? 0 : 1;
      return 10 * refusals <= open_places_.size();
    });
  }

  [[nodiscard]] const std::vector<CutExample>& examples() const { return examples_; }

 private:
  using Type = Piece::Type;

  [[nodiscard]] std::vector<Piece> cut(std::string_view text) const {
    std::vector<Piece> pieces;
    for (std::size_t at = 0; at < text.size(); at = pieces.back().end()) {
      const std::string_view rest = text.substr(at);
      if (const auto [id, length] = first_delimited(*delimited_, rest); length > 0) {
        pieces.push_back({Type::delimited, rest.substr(0, length), at, id});
      } else if (in_word(rest[0])) {
        const auto size =
            static_cast<std::size_t>(std::ranges::find_if_not(rest, in_word) - rest.begin());
        pieces.push_back({Type::word, rest.substr(0, size), at});
      } else {
        pieces.push_back({is_blank(rest[0]) ? Type::blank : Type::sign, rest.substr(0, 1), at});
      }
    }
    return pieces;
  }

  /// Pieces of one shape are taken to be spaced alike.
  static std::string shape(const Piece& piece) {
    if (piece.type != Type::word) {
      return std::string(piece.text.substr(0, 1)) + (piece.type == Type::delimited ? "_" : "");
    }
    return !is_digit(piece.text[0]) ? "a" : is_digit(piece.text.back()) ? "0" : "e";
  }

  /// Tries one more space at places of different kinds. Returns whether spaces are free: if the
  /// examples have any, most can be doubled; if not, many can be put in.
  bool find_open_places() {
    const double doubled = try_places(true);
    if (doubled >= 0 && doubled < 0.7) {
      return false;
    }
    return try_places(false) >= 0.4 || doubled >= 0;
  }

  /// The share of the places that take a space, or -1 if there are none.
  double try_places(bool at_spaces) {
    constexpr std::size_t most_places = 14;
    std::set<std::string> kinds;
    std::size_t open = 0;
    for (const auto& [text, pieces] : examples_) {
      for (std::size_t i = 1, last = 0; i < pieces.size() && kinds.size() < most_places; ++i) {
        last = pieces[i - 1].type == Type::blank ? last : i - 1;
        const bool apart =
            text.substr(pieces[last].end(), pieces[i].begin - pieces[last].end()) == " ";
        if (pieces[i].type != Type::blank && pieces[last].type != Type::blank &&
            (at_spaces ? apart : last == i - 1) &&
            kinds.insert(shape(pieces[last]) + shape(pieces[i])).second) {
          Site site = Site::at(text, pieces[i].begin, pieces[i].begin);
          if (teacher_->ask(site.with(" "))) {
            open_places_.push_back(std::move(site));
            ++open;
          }
        }
      }
    }
    return kinds.empty() ? -1 : static_cast<double>(open) / static_cast<double>(kinds.size());
  }

  /// Sets `glued` by what is known. Returns the kind of the place before each piece: the shapes of
  /// that piece and of the glued ones before it, since the `+` of `1e+5` is not that of `1+5`.
  std::vector<std::string> mark_glue(std::vector<Piece>& pieces) const {
    constexpr std::size_t longest_kind = 5;
    std::vector<std::string> kinds(pieces.size());
    for (std::size_t i = 1; i < pieces.size(); ++i) {
      if (pieces[i].type != Type::blank && pieces[i - 1].type != Type::blank) {
        kinds[i] = (pieces[i - 1].glued ? kinds[i - 1] : shape(pieces[i - 1])) + shape(pieces[i]);
        kinds[i].erase(0, kinds[i].size() - std::min(kinds[i].size(), longest_kind));
        pieces[i].glued = glued_.contains(kinds[i]);
      }
    }
    return kinds;
  }

  void find_glue(CutExample& example) {
    std::vector<Piece>& pieces = example.pieces;
    std::vector<std::string> kinds = mark_glue(pieces);
    const auto passes = [&](const GroupTest::Items& items) {
      std::vector<Edit> edits;
      for (const std::size_t i : items) {
        edits.push_back({pieces[i].begin, pieces[i].begin, " "});
      }
      return teacher_->ask(edited(example.text, edits));
    };
    const auto refused = [&](std::size_t i) {
      glued_.insert(kinds[i]);
      kinds = mark_glue(pieces);
    };
    GroupTest{passes, refused, [&](std::size_t i) { return !kinds[i].empty() && !pieces[i].glued; }}
        .run(0, pieces.size());
  }

  /// A bracket or an opener stays a token of its own, since it also stands alone.
  [[nodiscard]] bool is_loose_sign(const Piece& piece) const {
    return piece.type == Type::sign && !is_among(piece.text.back(), "()[]{}") &&
           std::ranges::count(*delimited_, piece.text, &Delimited::open) == 0;
  }

  /// Whether the glued piece at that index goes on with the token, or is only its neighbour.
  [[nodiscard]] bool continues(const Piece& token, const std::vector<Piece>& pieces,
                               std::size_t index) const {
    const Piece& next = pieces[index];
    if (is_loose_sign(token)) {
      return is_loose_sign(next) ||
             (next.is_number() && token.text.find_first_not_of("+-.") == std::string_view::npos);
    }
    if (token.type != Type::word) {
      return false;
    }
    if (token.is_number() && is_loose_sign(next)) {
      return true;
    }
    // Signs belong to a name if more of the name follows.
    while (index < pieces.size() && pieces[index].glued && is_loose_sign(pieces[index])) {
      ++index;
    }
    return index < pieces.size() && pieces[index].glued && pieces[index].type == Type::word;
  }

  void join(CutExample& example) const {
    std::vector<Piece> tokens;
    for (std::size_t i = 0; i < example.pieces.size(); ++i) {
      const Piece& piece = example.pieces[i];
      if (piece.glued && continues(tokens.back(), example.pieces, i)) {
        Piece& token = tokens.back();
        token.text = example.text.substr(token.begin, piece.end() - token.begin);
        token.type = piece.type == Type::word ? Type::word : token.type;
      } else {
        tokens.push_back(piece);
      }
    }
    example.pieces = std::move(tokens);
  }

  Teacher* teacher_;
  const std::vector<Delimited>* delimited_;
  std::vector<CutExample> examples_;
  /// Places of different kinds where a space may stand.
  std::vector<Site> open_places_;
  std::set<std::string> glued_;
};

}  // namespace langspan::detail::lexing
