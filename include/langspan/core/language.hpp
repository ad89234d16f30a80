#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <ostream>
#include <span>
#include <string>

#include <langspan/core/corpus.hpp>
#include <langspan/core/quote.hpp>
#include <langspan/core/strings.hpp>

namespace langspan {

/// Why a string is not in a language.
struct Rejection {
  /// What is broken, in the same words for every string that breaks it.
  std::string rule;
  /// How this string breaks it; may be empty.
  std::string detail{};
  /// The index of the symbol where it breaks, if there is such a place.
  std::optional<std::size_t> position{};
  /// Where there is none, the symbols that the rule is about.
  Word symbols{};

  [[nodiscard]] std::string message() const { return detail.empty() ? rule : rule + "; " + detail; }

  static Rejection unknown_symbol(std::string_view name, std::size_t position) {
    return {.rule = "symbol " + quote(name) + " never occurs in the examples",
            .detail = "found at position " + std::to_string(position + 1),
            .position = position};
  }

  friend std::ostream& operator<<(std::ostream& out, const Rejection& rejection) {
    return out << rejection.message();
  }
};

/// The questions that every model answers. All members are safe to call from several threads.
class Language {
 public:
  virtual ~Language() = default;

  template <StringLike String>
  [[nodiscard]] bool accepts(String&& string) const {
    Word word;
    return !look_up(string, word) && contains(word);
  }

  /// Empty if the string is accepted.
  template <StringLike String>
  [[nodiscard]] std::optional<Rejection> explain(String&& string) const {
    Word word;
    if (auto unknown = look_up(string, word)) {
      return unknown;
    }
    return contains(word) ? std::nullopt : std::optional(why_not(word));
  }

  friend std::ostream& operator<<(std::ostream& out, const Language& language) {
    language.print(out);
    return out;
  }

  [[nodiscard]] virtual const Alphabet& alphabet() const = 0;

  /// What was learned, in whole lines.
  virtual void print(std::ostream& out) const = 0;

  // The words given to the next three hold only symbols of `alphabet()`.

  [[nodiscard]] virtual bool contains(WordView word) const = 0;

  /// Sets `accepted[i]` to 1 or 0 for each word, on the calling thread.
  virtual void contains_each(const Corpus& words, std::span<std::uint8_t> accepted) const {
    for (std::size_t i = 0; i < words.size(); ++i) {
      accepted[i] = contains(words[i]) ? 1 : 0;
    }
  }

  /// Only for a word that is rejected.
  [[nodiscard]] virtual Rejection why_not(WordView word) const = 0;

 protected:
  Language() = default;
  Language(const Language&) = default;
  Language(Language&&) = default;
  Language& operator=(const Language&) = default;
  Language& operator=(Language&&) = default;

 private:
  template <StringLike String>
  std::optional<Rejection> look_up(String& string, Word& word) const {
    const Alphabet& known = alphabet();
    std::optional<Rejection> unknown;
    word.reserve(64);
    for_each_name(string, [&](std::string_view name) {
      const Symbol symbol = known.find(name);
      if (symbol == no_symbol && !unknown) {
        unknown = Rejection::unknown_symbol(name, word.size());
      }
      word.push_back(symbol);
    });
    return unknown;
  }
};

/// Any language, as a value that is cheap to copy.
class Model final : public Language {
 public:
  template <std::derived_from<Language> Kind>
    requires(!std::same_as<Kind, Model>)
  Model(Kind language) : held_(std::make_shared<const Kind>(std::move(language))) {}

  /// The language inside if it is of that kind, else null.
  template <std::derived_from<Language> Kind>
  [[nodiscard]] const Kind* as() const {
    return dynamic_cast<const Kind*>(held_.get());
  }

  [[nodiscard]] const Alphabet& alphabet() const override { return held_->alphabet(); }
  void print(std::ostream& out) const override { held_->print(out); }
  [[nodiscard]] bool contains(WordView word) const override { return held_->contains(word); }
  void contains_each(const Corpus& words, std::span<std::uint8_t> accepted) const override {
    held_->contains_each(words, accepted);
  }
  [[nodiscard]] Rejection why_not(WordView word) const override { return held_->why_not(word); }

 private:
  std::shared_ptr<const Language> held_;
};

}  // namespace langspan
