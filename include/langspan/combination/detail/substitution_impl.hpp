#pragma once

#include <limits>

#include <langspan/combination/detail/part.hpp>
#include <langspan/combination/detail/readings.hpp>
#include <langspan/combination/substitution.hpp>
#include <langspan/core/config.hpp>

namespace langspan {

namespace detail {

/// A reading that the model accepts, or if the word is not `finished`, one that it may yet accept.
inline std::optional<Reading> good_reading(const Model& model, const Readings& readings,
                                           bool finished) {
  std::uint64_t tried = 0;
  const auto charged = [&](WordView symbols) {
    // The constant is the cost of putting any question to a model, in symbols read.
    substitution_search_limit.require(tried += symbols.size() + 50);
    return Text(symbols, model.alphabet());
  };
  const auto promising = [&](WordView symbols) { return !model.dead_end(charged(symbols)); };
  return readings.find(promising, [&](WordView symbols) {
    return finished ? model.contains(charged(symbols)) : promising(symbols);
  });
}

inline Rejection unreadable(const Readings& readings) {
  return {.rule = "the string is made of the substitution's replacements",
          .detail = "none fits at position " + std::to_string(readings.furthest() + 1),
          .position = readings.furthest()};
}

/// The model's reason against a reading, as a reason against the word.
inline Rejection reason_in_word(Rejection reason, const Reading& reading, const Alphabet& names) {
  constexpr std::size_t most_shown = 60;
  const WordView shown =
      WordView(reading.symbols).first(std::min(reading.symbols.size(), most_shown));
  reason.detail += (reason.detail.empty() ? "read as " : ", read as ") + quote(names.spell(shown)) +
                   (shown.size() < reading.symbols.size() ? "..." : "");
  const std::size_t position = reason.position.value_or(SIZE_MAX);
  reason.position =
      position < reading.starts.size() ? std::optional(reading.starts[position]) : std::nullopt;
  reason.symbols.clear();
  return reason;
}

}  // namespace detail

LANGSPAN_INLINE SubstitutedLanguage::SubstitutedLanguage(Model model, Alphabet alphabet,
                                                         Word symbols, Corpus strings)
    : model_(std::move(model)) {
  detail::ReplacementTable table{.alphabet = std::move(alphabet),
                                 .symbols = std::move(symbols),
                                 .strings = std::move(strings)};
  table.starting.resize(table.alphabet.size());
  for (std::uint32_t i = 0; i < table.strings.size(); ++i) {
    if (table.strings[i].empty()) {
      throw InputError("the symbol " + quote(model_.alphabet().name(table.symbols[i])) +
                       " cannot be replaced by the empty string");
    }
    table.starting[table.strings[i][0]].push_back(i);
  }
  table_ = std::make_shared<const detail::ReplacementTable>(std::move(table));
}

LANGSPAN_INLINE const Word& SubstitutedLanguage::symbols() const { return table_->symbols; }
LANGSPAN_INLINE const Corpus& SubstitutedLanguage::strings() const { return table_->strings; }
LANGSPAN_INLINE const Alphabet& SubstitutedLanguage::alphabet() const { return table_->alphabet; }

LANGSPAN_INLINE void SubstitutedLanguage::print(std::ostream& out) const {
  std::vector<std::string> alternatives(model_.alphabet().size());
  for (std::size_t i = 0; i < symbols().size(); ++i) {
    std::string& line = alternatives[symbols()[i]];
    line += (line.empty() ? "" : " | ") + quote(alphabet().spell(strings()[i]));
  }
  out << "substitution\n";
  for (Symbol symbol = 0; symbol < alternatives.size(); ++symbol) {
    const std::string_view name = model_.alphabet().name(symbol);
    if (alternatives[symbol] != quote(name)) {
      out << "  " << display_name(name) << " -> " << alternatives[symbol] << '\n';
    }
  }
  out << "in the model:\n";
  detail::print_indented(model_, out);
}

LANGSPAN_INLINE bool SubstitutedLanguage::contains(WordView word) const {
  return detail::good_reading(model_, {*table_, word, true}, true).has_value();
}

LANGSPAN_INLINE Rejection SubstitutedLanguage::why_not(WordView word) const {
  const detail::Readings readings(*table_, word, true);
  const auto first = readings.first();
  return first ? detail::reason_in_word(model_.why_not(first->symbols), *first, model_.alphabet())
               : detail::unreadable(readings);
}

LANGSPAN_INLINE std::vector<Rejection> SubstitutedLanguage::violations(const Text& text) const {
  const auto first = knows(text) ? detail::Readings(*table_, text, true).first() : std::nullopt;
  if (!first || contains(text)) {
    return Language::violations(text);
  }
  std::vector<Rejection> reasons = model_.violations({first->symbols, model_.alphabet()});
  for (Rejection& reason : reasons) {
    reason = detail::reason_in_word(std::move(reason), *first, model_.alphabet());
  }
  return reasons;
}

LANGSPAN_INLINE std::optional<Rejection> SubstitutedLanguage::dead_end(const Text& prefix) const {
  if (!knows(prefix)) {
    return Language::dead_end(prefix);
  }
  const detail::Readings readings(*table_, prefix, false);
  const auto first = readings.first();
  if (!first) {
    return detail::unreadable(readings);
  }
  const auto reason = model_.dead_end({first->symbols, model_.alphabet()});
  if (!reason || detail::good_reading(model_, readings, false)) {
    return std::nullopt;
  }
  return detail::reason_in_word(*reason, *first, model_.alphabet());
}

LANGSPAN_INLINE double SubstitutedLanguage::strangeness(const Text& text) const {
  std::optional<detail::Reading> reading;
  if (knows(text)) {
    const detail::Readings readings(*table_, text, true);
    reading = detail::good_reading(model_, readings, true);
    reading = reading ? reading : readings.first();
  }
  return reading ? model_.strangeness({reading->symbols, model_.alphabet()})
                 : std::numeric_limits<double>::infinity();
}

LANGSPAN_INLINE SubstitutedLanguage substitute(const Model& model,
                                               const Substitution& substitution) {
  const Alphabet& inner = model.alphabet();
  Alphabet alphabet(substitution.tokens.value_or(inner.tokens()));
  Word symbols;
  Corpus strings;
  std::vector<bool> replaced(inner.size());
  for (const auto& [name, string] : substitution.replacements) {
    const Symbol symbol = inner.find(name);
    if (symbol == no_symbol) {
      throw InputError("the substitution replaces " + quote(name) +
                       ", which is not a symbol of the model");
    }
    replaced[symbol] = true;
    symbols.push_back(symbol);
    strings.add(encode(string, alphabet));
  }

  for (Symbol symbol = 0; symbol < inner.size(); ++symbol) {
    if (!replaced[symbol]) {
      // Among characters, a word stands for its letters.
      const std::string_view name = inner.name(symbol);
      symbols.push_back(symbol);
      strings.add(alphabet.tokens() == Tokens::chars ? encode(name, alphabet)
                                                     : Word{alphabet.intern(name)});
    }
  }
  return {model, std::move(alphabet), std::move(symbols), std::move(strings)};
}

LANGSPAN_INLINE Substitution::Substitution(std::initializer_list<Alternatives> table) {
  for (const auto& [symbol, strings] : table) {
    for (const std::string_view string : strings) {
      add(symbol, string);
    }
  }
}

}  // namespace langspan
