#pragma once

// Finds the delimited tokens of a language. It reads the examples from the left, and puts junk in
// after each new kind of sign. Where junk is first accepted, an opener has just ended.

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <langspan/distributional/detail/lexing/delimited.hpp>

namespace langspan::detail::lexing {

/// The class and the length of the longest delimited token that starts the text; or a length of 0.
inline std::pair<std::size_t, std::size_t> first_delimited(const std::vector<Delimited>& classes,
                                                           std::string_view text) {
  std::pair<std::size_t, std::size_t> best{0, 0};
  for (std::size_t id = 0; id < classes.size(); ++id) {
    const std::size_t length = classes[id].automaton.match(text).length;
    best = length > best.second ? std::pair(id, length) : best;
  }
  return best;
}

class DelimiterSearch {
 public:
  explicit DelimiterSearch(Teacher& teacher) : teacher_(&teacher) {}

  /// The result refers to the examples.
  std::vector<Delimited> run(const std::vector<std::string>& examples) {
    examples_ = &examples;
    for (const std::string& example : examples) {
      read(example);
    }
    return classes_;
  }

 private:
  static constexpr std::size_t most_classes = 16;
  static constexpr std::size_t longest_delimiter = 4;

  void read(std::string_view text) {
    // What comes before this is known to be no part of an opener.
    std::size_t settled = 0;
    for (std::size_t at = 0; at < text.size();) {
      refine_at(text, at);
      if (const std::size_t length = first_delimited(classes_, text.substr(at)).second;
          length > 0) {
        settled = at += length;
      } else if (is_blank(text[at])) {
        settled = ++at;
      } else if (in_word(text[at])) {
        while (at < text.size() && in_word(text[at])) {
          ++at;
        }
      } else if (++at; is_due(text, at) && find_opener(text, settled, at)) {
        at = settled;
      }
    }
  }

  /// A kind of place is tried at its first occurrences, and then ever more rarely.
  bool is_due(std::string_view text, std::size_t end) {
    const char before = end < 2 ? ' ' : text[end - 2];
    const std::size_t count = ++seen_[{in_word(before) ? 'a' : before, text[end - 1]}];
    const bool rare = std::has_single_bit(count) && std::countr_zero(count) % 2 == 1;
    return count == 1 || rare || (is_quote(text[end - 1]) && count < 6);
  }

  static bool is_quote(char c) { return is_among(c, "\"'`"); }

  bool takes(std::string_view text, std::size_t at, std::string_view inserted) {
    return teacher_->ask(Site::at(text, at, at).with(inserted));
  }

  bool find_opener(std::string_view text, std::size_t settled, std::size_t end) {
    constexpr std::size_t longest_opener = 10;
    Delimited token{.site = Site::at(text, end, end)};
    if (!takes(text, end, junk)) {
      // A character in quotes takes no junk, but any one character.
      token.close = token.open = text.substr(end - 1, 1);
      token.site = Site::at(text, end, end + 1);
      token.single = true;
      return is_quote(text[end - 1]) && end + 1 < text.size() && text[end + 1] == text[end - 1] &&
             teacher_->ask(token.query(")")) && teacher_->ask(token.query("@")) &&
             !teacher_->ask(token.query("qq")) && add(std::move(token));
    }
    if (takes(text, end - 1, junk)) {
      return false;
    }
    // The opener starts where a space may first stand before it.
    std::size_t begin = end - 1;
    while (begin > settled && end - begin <= longest_opener && !takes(text, begin, " ")) {
      --begin;
    }
    const bool spaced = end - begin <= longest_opener && takes(text, begin, " ");
    begin = spaced ? begin : end - 1;
    token.open = text.substr(begin, end - begin);
    return (is_quote(token.open.back()) || opens_elsewhere(token.open)) &&
           find_closer(token, text.substr(end)) && add(std::move(token));
  }

  /// A parser that stops reading early takes junk anywhere, so one place proves little. A third of
  /// an even sample of the opener's places must take it.
  bool opens_elsewhere(const std::string& open) {
    constexpr std::size_t most_places = 12;
    std::vector<std::pair<std::string_view, std::size_t>> places;
    for (const std::string& example : *examples_) {
      for (std::size_t at = 0; (at = example.find(open, at)) != std::string::npos;) {
        places.emplace_back(example, at += open.size());
      }
    }
    const std::size_t count = std::min(places.size(), most_places);
    std::size_t taken = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const auto [text, at] = places[i * places.size() / count];
      taken += takes(text, at, junk) ? 1 : 0;
    }
    return 3 * taken >= count;
  }

  /// The closer is the first run of signs in the `rest` of the example that junk cannot follow.
  bool find_closer(Delimited& token, std::string_view rest) {
    BodyLearner body(*teacher_, token);
    for (std::size_t end = 1, from = 0; end <= rest.size(); ++end) {
      const char last = rest[end - 1];
      if (last == '\\' || !(is_sign(last) || last == '\n')) {
        from = end += last == '\\' ? 1 : 0;
        continue;
      }
      const std::size_t most = last == '\n' ? 1 : std::min(end - from, longest_delimiter);
      for (std::size_t length = 1; length <= most; ++length) {
        if (body.fits(rest.substr(end - length, length))) {
          continue;
        }
        if (const std::size_t escape = escape_length(token, rest.substr(end - length));
            escape > 0) {
          from = end += escape - length;
          break;
        }
        token.close = rest.substr(end - length, length);
        lengthen_closer(token, rest, end);
        return true;
      }
      from = last == '\n' ? end : from;
    }
    token.close = "\n";
    return !body.fits("\n");
  }

  /// The length of the escape, such as `&amp;` or a doubled quote, that starts the text; or 0.
  std::size_t escape_length(const Delimited& token, std::string_view text) {
    constexpr std::size_t longest = 10;
    if (text.size() < 2 || text[0] == '\n') {
      return 0;
    }
    if (text[1] == text[0]) {
      return token.open.size() == 1 && teacher_->ask(token.query(text.substr(0, 2))) ? 2 : 0;
    }
    for (std::size_t length = 2; length <= std::min(text.size(), longest); ++length) {
      if (is_among(text[0], token.open) || is_blank(text[length - 1]) ||
          is_among(text[length - 1], token.open)) {
        return 0;
      }
      if (teacher_->ask(token.query(text.substr(0, length)))) {
        return length;
      }
    }
    return 0;
  }

  /// Junk may be refused before the closer is complete, as after the `--` of `-->`.
  void lengthen_closer(Delimited& token, std::string_view rest, std::size_t end) {
    const std::string_view text = token.site.example;
    const std::size_t at = text.size() - rest.size() + end;
    if (token.close.size() > 1 && end < rest.size() && is_sign(rest[end]) &&
        !takes(text, at, " ") && takes(text, at + 1, " ")) {
      token.close += rest[end];
    }
  }

  bool add(Delimited token) {
    if (classes_.size() == most_classes ||
        std::ranges::any_of(classes_, [&](const Delimited& known) {
          return token.open == known.open || (token.open.ends_with(known.open) &&
                                              token.close == known.close && known.runs_on());
        })) {
      return false;
    }
    BodyLearner(*teacher_, token).learn();
    classes_.push_back(std::move(token));
    return true;
  }

  /// At a known opener: looks for a longer one, and for escapes that are not yet known.
  void refine_at(std::string_view text, std::size_t at) {
    const std::string_view rest = text.substr(at);
    for (std::size_t id = 0; id < classes_.size(); ++id) {
      if (rest.starts_with(classes_[id].open)) {
        find_longer_opener(id, text, at);
        while (learn_escape(classes_[id], rest)) {
        }
      }
    }
  }

  /// A token of one line may have a longer opener for one of many lines, as `--` has `--[[`.
  void find_longer_opener(std::size_t id, std::string_view text, std::size_t at) {
    const std::string open = classes_[id].open;
    const std::size_t most = std::min(text.size() - at, open.size() + longest_delimiter);
    for (std::size_t length = open.size() + 1; length <= most && !classes_[id].body['\n'];
         ++length) {
      Delimited token{.open = std::string(text.substr(at, length)),
                      .site = Site::at(text, at + length, at + length)};
      if (!is_among(token.open.back(), open + "[{=*|")) {
        return;
      }
      if (++seen_[token.open + ' '] <= 2 && teacher_->ask(token.query("\n")) &&
          find_closer(token, text.substr(at + length))) {
        add(std::move(token));
        return;
      }
    }
  }

  bool learn_escape(Delimited& token, std::string_view rest) {
    constexpr std::size_t most_escapes = 24;
    const auto [read, length] = token.automaton.match(rest);
    // A token that runs on may end anywhere, so it is stuck unless its closer comes next.
    const std::size_t stuck = token.runs_on() ? std::max(length, token.open.size()) : read;
    const bool whole = token.runs_on() ? rest.substr(read).starts_with(token.close) : length > 0;
    if (whole || read == rest.size() || token.escapes.size() >= most_escapes) {
      return false;
    }
    std::size_t begin = token.runs_on() && length == 0 ? read : stuck;
    const CharacterSet plain = token.body & ~characters_of("\\");
    for (std::size_t back = begin; back > token.open.size() && back + 10 > stuck; --back) {
      if ((characters_of(rest.substr(back - 1, 1)) & plain).none() && !token.runs_on()) {
        begin = back - 1;
        break;
      }
    }
    while (token.runs_on() && begin < read &&
           (characters_of(rest.substr(begin, 1)) & plain).any()) {
      ++begin;
    }
    const std::string_view escape = rest.substr(begin);
    return !escape.starts_with('\n') &&
           ++seen_[token.open + std::string(escape.substr(0, 4))] <= 3 &&
           BodyLearner(*teacher_, token).learn_escape(escape);
  }

  Teacher* teacher_;
  const std::vector<std::string>* examples_ = nullptr;
  std::vector<Delimited> classes_;
  /// How often each kind of place has come up.
  std::map<std::string, std::size_t> seen_;
};

}  // namespace langspan::detail::lexing
