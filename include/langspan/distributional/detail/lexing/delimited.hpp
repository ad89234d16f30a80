#pragma once

// Tokens of free text between delimiters, such as strings and comments. Free text is where the
// oracle accepts junk.

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <langspan/distributional/detail/lexing/probes.hpp>

namespace langspan::detail::lexing {

/// No language's code has this, and it ends no usual string or comment.
inline constexpr std::string_view junk = "q)) @,( q";

struct Delimited {
  using Sequence = std::vector<CharacterSet>;

  std::string open{};
  std::string close{};
  /// Where in an example the text of one such token can be changed.
  Site site{};
  /// It holds one character or escape, and no more.
  bool single = false;
  bool may_be_empty = true;
  CharacterSet body{};
  std::vector<Sequence> escapes{};
  TokenAutomaton automaton{};

  /// It ends before its closer, which belongs to what follows.
  [[nodiscard]] bool runs_on() const { return close.size() == 1 && is_among(close[0], "\n<([{,;"); }

  [[nodiscard]] std::string query(std::string_view text) const {
    return site.with(single ? std::string(text) : std::string(junk).append(text).append(junk));
  }
};

/// Builds the automaton of a delimited token by the subset construction.
class DelimitedAutomaton {
 public:
  explicit DelimitedAutomaton(const Delimited& token) {
    const std::size_t filled = token.single ? full : inside;
    add_path(start, literal(token.open), opened);
    for (const std::size_t from : {opened, inside}) {
      // Mere whitespace after a sign, as after a tag, is no text.
      const CharacterSet blanks =
          token.runs_on() && !token.may_be_empty ? characters_of(" \t\r\n") : CharacterSet();
      add_path(from, {token.body & blanks}, from);
      add_path(from, {token.body & ~blanks}, filled);
      for (const Delimited::Sequence& escape : token.escapes) {
        add_path(from, escape, filled);
      }
    }
    std::vector<std::size_t> last{filled};
    last.insert(last.end(), token.may_be_empty ? 1 : 0, opened);
    for (const std::size_t from : last) {
      if (token.runs_on()) {
        accepting_.insert(from);
      } else {
        add_path(from, literal(token.close), closed);
      }
    }
  }

  [[nodiscard]] TokenAutomaton build() const {
    TokenAutomaton automaton;
    std::vector<std::set<std::size_t>> subsets{{start}};
    for (std::size_t from = 0; from < subsets.size(); ++from) {
      automaton.states.push_back(
          {.accepting = std::ranges::any_of(
               subsets[from], [&](std::size_t state) { return accepting_.contains(state); })});
      for (std::size_t letter = 0; letter <= beyond_ascii; ++letter) {
        const std::set<std::size_t> next = step(subsets[from], letter);
        const auto to =
            static_cast<std::size_t>(std::ranges::find(subsets, next) - subsets.begin());
        if (!next.empty() && to < TokenAutomaton::dead) {
          subsets.insert(subsets.end(), to == subsets.size() ? 1 : 0, next);
          automaton.states[from].next[letter] = static_cast<std::uint8_t>(to);
        }
      }
    }
    return automaton;
  }

  static Delimited::Sequence literal(std::string_view text) {
    Delimited::Sequence sequence;
    for (const char& c : text) {
      sequence.push_back(characters_of({&c, 1}));
    }
    return sequence;
  }

 private:
  static constexpr std::size_t start = 0;
  static constexpr std::size_t opened = 1;
  static constexpr std::size_t inside = 2;
  static constexpr std::size_t full = 3;
  static constexpr std::size_t closed = 4;

  struct Arc {
    std::size_t from;
    CharacterSet letters;
    std::size_t to;
  };

  void add_path(std::size_t from, const Delimited::Sequence& sequence, std::size_t to) {
    for (std::size_t i = 1; const CharacterSet& letters : sequence) {
      const std::size_t next = i++ == sequence.size() ? to : count_++;
      arcs_.push_back({std::exchange(from, next), letters, next});
    }
  }

  [[nodiscard]] std::set<std::size_t> step(const std::set<std::size_t>& subset,
                                           std::size_t letter) const {
    std::set<std::size_t> next;
    for (const Arc& arc : arcs_) {
      if (arc.letters[letter] && subset.contains(arc.from)) {
        next.insert(arc.to);
      }
    }
    // The first closer ends the token, unless it is one character that an escape doubles.
    if (next.contains(closed) && next.contains(inside)) {
      return {closed};
    }
    return next;
  }

  std::vector<Arc> arcs_;
  std::set<std::size_t> accepting_{closed};
  std::size_t count_ = closed + 1;
};

/// Learns what may stand inside a token whose delimiters are known.
class BodyLearner {
 public:
  BodyLearner(Teacher& teacher, Delimited& token) : teacher_(&teacher), token_(&token) {}

  bool fits(std::string_view text) { return teacher_->ask(token_->query(text)); }

  void learn() {
    CharacterSet printable = characters_of("\t\n\r").set(beyond_ascii);
    for (std::size_t letter = ' '; letter <= '~'; ++letter) {
      printable.set(letter);
    }
    CharacterSet plain = printable;
    plain &= ~(token_->close.size() == 1 ? characters_of(token_->close) : CharacterSet());
    const bool backslash = !token_->runs_on() && fits('\\' + token_->close.substr(0, 1)) &&
                           (token_->close.size() == 1 || !fits("\\q"));
    token_->body = fitting("", plain.set('\\', !backslash));
    if (!token_->body['\\']) {
      learn_backslash(printable);
    }
    if (!token_->runs_on() && token_->close == token_->open && token_->body['\\'] &&
        fits(token_->close + token_->close)) {
      token_->escapes.push_back(DelimitedAutomaton::literal(token_->close + token_->close));
    }
    token_->may_be_empty = token_->single ? fits("") : !token_->runs_on() || token_->close == "\n";
    token_->automaton = DelimitedAutomaton(*token_).build();
  }

  /// Learns the shortest escape, or the odd character, that starts the text. Returns whether there
  /// is one.
  bool learn_escape(std::string_view text) {
    constexpr std::size_t longest = 12;
    for (std::size_t length = 1; length <= std::min(text.size(), longest); ++length) {
      const std::string escape(text.substr(0, length));
      const auto last = static_cast<unsigned char>(escape.back());
      if (last >= beyond_ascii || (length > 1 && is_blank(escape.back()))) {
        return false;
      }
      if (fits(escape)) {
        token_->escapes.push_back(widened(escape));
        token_->automaton = DelimitedAutomaton(*token_).build();
        return true;
      }
    }
    return false;
  }

 private:
  /// The letters that fit after the prefix.
  CharacterSet fitting(const std::string& prefix, CharacterSet letters) {
    const auto passes = [&](const GroupTest::Items& items) {
      std::string text;
      for (const std::size_t letter : items) {
        text += prefix + TokenAutomaton::text_of(letter) + (token_->single ? "" : "q");
      }
      return (items.size() == 1 || !token_->single) && fits(text);
    };
    GroupTest{passes, [&](std::size_t letter) { letters.reset(letter); },
              [&](std::size_t letter) { return letters.test(letter); }}
        .run(0, letters.size());
    return letters;
  }

  void learn_backslash(const CharacterSet& printable) {
    std::vector<std::string> queries;
    for (std::size_t letter = 0; letter <= beyond_ascii; ++letter) {
      if (printable[letter]) {
        queries.push_back(token_->query('\\' + TokenAutomaton::text_of(letter)));
      }
    }
    CharacterSet escaped;
    const std::vector<bool> verdicts = teacher_->ask_each(queries);
    for (std::size_t letter = 0, i = 0; letter <= beyond_ascii; ++letter) {
      escaped[letter] = printable[letter] && verdicts[i++];
    }
    token_->escapes.push_back({characters_of("\\"), escaped});
    // A letter that fails alone may start a character's code.
    for (const char letter : std::string_view("xuU")) {
      for (const std::string_view code : {"41", "0041", "00000041", "{41}"}) {
        const std::string escape = std::string{'\\', letter}.append(code);
        if (!escaped[static_cast<unsigned char>(letter)] && fits(escape)) {
          token_->escapes.push_back(widened(escape));
          break;
        }
      }
    }
  }

  /// Where an escape has a code, any other is taken to be as good.
  Delimited::Sequence widened(const std::string& escape) {
    const CharacterSet decimal = characters_of("0123456789");
    const CharacterSet hexadecimal = decimal | characters_of("abcdefABCDEF");
    Delimited::Sequence sequence = DelimitedAutomaton::literal(escape);
    for (std::size_t at = 1; at < escape.size(); ++at) {
      const auto fits_with = [&](char digit) {
        std::string other = escape;
        other[at] = digit;
        return fits(other);
      };
      if ((sequence[at] & hexadecimal).any() && fits_with(escape[at] == '6' ? '5' : '6')) {
        sequence[at] |= fits_with('a') ? hexadecimal : decimal;
      }
    }
    return sequence;
  }

  Teacher* teacher_;
  Delimited* token_;
};

}  // namespace langspan::detail::lexing
