#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <ostream>
#include <span>
#include <string>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/core/corpus.hpp>
#include <langspan/core/monitor.hpp>
#include <langspan/core/strings.hpp>

namespace langspan {
namespace detail {

/// Builds one text. Its alphabet is the given one, or a copy with the names that it lacks.
class TextBuilder {
 public:
  explicit TextBuilder(const Alphabet& known);

  void add(std::string_view name) {
    const Symbol symbol = names_->find(name);
    word_.push_back(symbol == no_symbol ? add_unseen(name) : symbol);
  }

  [[nodiscard]] Text text() const { return {word_, *names_}; }

 private:
  Symbol add_unseen(std::string_view name);

  const Alphabet* names_;
  std::shared_ptr<Alphabet> wider_;
  Word word_;
};

}  // namespace detail

/// The questions that every model answers. All members are safe to call from several threads.
class Language {
  /// Calls `ask` with the string as a text whose alphabet extends this one.
  template <StringLike String, std::invocable<const Text&> Question>
  [[nodiscard]] auto ask_about(String& string, Question ask) const {
    detail::TextBuilder builder(alphabet());
    for_each_name(string, [&](std::string_view name) { builder.add(name); });
    return ask(builder.text());
  }

 public:
  virtual ~Language() = default;

  template <StringLike String>
  [[nodiscard]] bool accepts(String&& string) const {
    return ask_about(string, [&](const Text& text) { return admits(text); });
  }

  /// Empty if the string is accepted.
  template <StringLike String>
  [[nodiscard]] std::optional<Rejection> explain(String&& string) const {
    return ask_about(string, [&](const Text& text) { return reason_against(text); });
  }

  /// Every rule that the string breaks; the first is the one that `explain` gives.
  template <StringLike String>
  [[nodiscard]] std::vector<Rejection> explain_all(String&& string) const {
    return ask_about(string, [&](const Text& text) { return violations(text); });
  }

  /// Takes the string as unfinished. Empty unless the model can tell that no accepted string
  /// starts so.
  template <StringLike String>
  [[nodiscard]] std::optional<Rejection> explain_open(String&& prefix) const {
    return ask_about(prefix, [&](const Text& text) { return dead_end(text); });
  }

  /// Higher is stranger.
  template <StringLike String>
  [[nodiscard]] double score(String&& string) const {
    return ask_about(string, [&](const Text& text) { return strangeness(text); });
  }

  friend std::ostream& operator<<(std::ostream& out, const Language& language) {
    language.print(out);
    return out;
  }

  [[nodiscard]] virtual const Alphabet& alphabet() const = 0;

  /// What was learned, in whole lines.
  virtual void print(std::ostream& out) const = 0;

  /// How many examples can be read from the model once it is saved.
  [[nodiscard]] virtual std::size_t examples_held() const { return 0; }

  // The words given to the next three hold only symbols of `alphabet()`.

  [[nodiscard]] virtual bool contains(WordView word) const = 0;

  /// Sets `accepted[i]` to 1 or 0 for each word, on the calling thread.
  LANGSPAN_INLINE virtual void contains_each(const Corpus& words,
                                             std::span<std::uint8_t> accepted) const;

  /// Only for a word that is rejected.
  [[nodiscard]] virtual Rejection why_not(WordView word) const = 0;

  // The texts given to the rest have an alphabet that extends `alphabet()`.

  /// The verdict on a text that holds a symbol outside `alphabet()`; empty if it is accepted.
  [[nodiscard]] LANGSPAN_INLINE virtual std::optional<Rejection> against_unseen(
      const Text& text) const;

  [[nodiscard]] LANGSPAN_INLINE virtual std::vector<Rejection> violations(const Text& text) const;

  /// Why no accepted string starts with the text. When unsure, it is empty. An override must
  /// judge unseen symbols too, as this does.
  [[nodiscard]] LANGSPAN_INLINE virtual std::optional<Rejection> dead_end(const Text& prefix) const;

  /// Never NaN, but it may be infinite.
  [[nodiscard]] virtual double strangeness(const Text& text) const { return admits(text) ? 0 : 1; }

  /// Sets `scores[i]` for each word, on the calling thread.
  LANGSPAN_INLINE virtual void strangeness_each(const Corpus& words, const Alphabet& names,
                                                std::span<double> scores) const;

  /// Null if the language has no better way than to ask `dead_end` about each prefix.
  [[nodiscard]] virtual std::unique_ptr<Monitor> monitor() const { return nullptr; }

  [[nodiscard]] bool knows(WordView word) const {
    const std::size_t known = alphabet().size();
    return std::ranges::all_of(word, [&](Symbol symbol) { return symbol < known; });
  }

  [[nodiscard]] bool admits(const Text& text) const {
    return knows(text) ? contains(text) : !against_unseen(text);
  }

  [[nodiscard]] std::optional<Rejection> reason_against(const Text& text) const;

 protected:
  Language() = default;
  Language(const Language&) = default;
  Language(Language&&) = default;
  Language& operator=(const Language&) = default;
  Language& operator=(Language&&) = default;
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
  [[nodiscard]] std::size_t examples_held() const override { return held_->examples_held(); }
  [[nodiscard]] std::optional<Rejection> against_unseen(const Text& text) const override {
    return held_->against_unseen(text);
  }
  [[nodiscard]] std::vector<Rejection> violations(const Text& text) const override {
    return held_->violations(text);
  }
  [[nodiscard]] std::optional<Rejection> dead_end(const Text& prefix) const override {
    return held_->dead_end(prefix);
  }
  [[nodiscard]] double strangeness(const Text& text) const override {
    return held_->strangeness(text);
  }
  void strangeness_each(const Corpus& words, const Alphabet& names,
                        std::span<double> scores) const override {
    held_->strangeness_each(words, names, scores);
  }
  [[nodiscard]] std::unique_ptr<Monitor> monitor() const override { return held_->monitor(); }

 private:
  std::shared_ptr<const Language> held_;
};

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/core/detail/language_impl.hpp>
#endif
