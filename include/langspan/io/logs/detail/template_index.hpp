#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <langspan/core/alphabet.hpp>
#include <langspan/io/logs/detail/shape.hpp>

namespace langspan::io::detail {

/// The events' names: the templates with one "<*>" for all the fields before the first word, unless
/// two would then be the same.
inline std::vector<std::string> template_names(std::span<const std::string> templates) {
  std::vector<std::string> names;
  Interner<char> taken;
  for (const std::string& text : templates) {
    const auto word =
        std::ranges::find_if(text, [](char c) { return is_ascii_letter(c) || is_high_byte(c); });
    const std::size_t space = text.rfind(' ', static_cast<std::size_t>(word - text.begin()));
    std::string name =
        space != std::string::npos && text.find("<*>") < space ? "<*>" + text.substr(space) : text;
    name = taken.find(name) == no_symbol ? name : text;
    while (taken.find(name) != no_symbol) {
      name += '\'';
    }
    taken.intern(name);
    names.push_back(std::move(name));
  }
  return names;
}

/// Finds the template of a line. The line must have the template's words, in order. Between two
/// of them it may have any number of variables, and words in place of the template's "<*>".
class TemplateIndex {
 public:
  explicit TemplateIndex(std::span<const std::string> texts = {}) {
    for (const std::string& text : texts) {
      add(text);
    }
  }

  void add(const std::string& text) {
    Pattern pattern;
    for (const Shape::Token& token : Shape::of_template(text).tokens) {
      if (token.word.empty()) {
        pattern.gaps.back() += pattern.gaps.back() > 0 && is_glued(token) ? 0 : 1;
      } else {
        pattern.words.push_back(words_.intern(token.word));
        pattern.gaps.push_back(0);
      }
    }
    by_word_.resize(words_.size());
    const auto rarest = std::ranges::min_element(
        pattern.words, {}, [&](Symbol word) { return by_word_[word].size(); });
    by_word_[pattern.words.empty() ? variable_ : *rarest].push_back(
        static_cast<Symbol>(patterns_.size()));
    patterns_.push_back(std::move(pattern));
  }

  /// Of the templates that fit, the first with the most words; or else `no_symbol`.
  [[nodiscard]] Symbol find(const Shape& shape) const {
    std::vector<Token> line;
    Word candidates = by_word_[variable_];
    for (const Shape::Token& token : shape.tokens) {
      const Symbol word = words_.find(token.word);
      line.push_back({word, is_glued(token)});
      if (word != no_symbol && word != variable_) {
        candidates.insert(candidates.end(), by_word_[word].begin(), by_word_[word].end());
      }
    }
    std::ranges::sort(candidates, {},
                      [&](Symbol id) { return std::pair(-std::ssize(patterns_[id].words), id); });
    const auto found =
        std::ranges::find_if(candidates, [&](Symbol id) { return fits(patterns_[id], line); });
    return found == candidates.end() ? no_symbol : *found;
  }

 private:
  struct Token {
    Symbol word;
    bool glued;
  };

  struct Pattern {
    Word words;
    /// How many fields of "<*>" stand before each word, and after the last.
    std::vector<std::size_t> gaps{0};
  };

  /// Whether it makes one field with the token before it, as in "host:80".
  static bool is_glued(const Shape::Token& token) { return token.before == ":"; }

  /// Several words must fill the gap exactly, or a gap would swallow any short message.
  [[nodiscard]] bool fills(std::size_t gap, std::span<const Token> tokens) const {
    std::size_t fields = 0;
    std::size_t words = 0;
    for (const Token& token : tokens) {
      fields += fields > 0 && token.glued ? 0 : 1;
      words += token.word == variable_ ? 0 : 1;
    }
    return words == 0 || (words == 1 ? fields <= gap : fields == gap);
  }

  [[nodiscard]] bool fits(const Pattern& pattern, std::span<const Token> line) const {
    // Where the line may stand after each word of the pattern, in rising order.
    std::vector<std::size_t> places{0};
    std::vector<std::size_t> next;
    const auto reaches = [&](std::size_t at, std::size_t gap) {
      return std::ranges::any_of(places, [&](std::size_t from) {
        return from <= at && fills(gap, line.subspan(from, at - from));
      });
    };
    for (std::size_t i = 0; i < pattern.words.size() && !places.empty(); ++i) {
      next.clear();
      for (std::size_t at = places.front(); at < line.size(); ++at) {
        if (line[at].word == pattern.words[i] && reaches(at, pattern.gaps[i])) {
          next.push_back(at + 1);
        }
      }
      places.swap(next);
    }
    return reaches(line.size(), pattern.gaps.back());
  }

  Interner<char> words_;
  Symbol variable_ = words_.intern(std::string_view());
  std::vector<Pattern> patterns_;
  /// Each template is listed under one of its words.
  std::vector<Word> by_word_{1};
};

}  // namespace langspan::io::detail
