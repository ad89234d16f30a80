#pragma once

#include <langspan/core/config.hpp>
#include <langspan/core/language.hpp>

namespace langspan {

LANGSPAN_INLINE void Language::contains_each(const Corpus& words,
                                             std::span<std::uint8_t> accepted) const {
  for (std::size_t i = 0; i < words.size(); ++i) {
    accepted[i] = contains(words[i]) ? 1 : 0;
  }
}

LANGSPAN_INLINE std::optional<Rejection> Language::against_unseen(const Text& text) const {
  return first_unknown_symbol(text, alphabet().size());
}

LANGSPAN_INLINE std::vector<Rejection> Language::violations(const Text& text) const {
  auto reason = reason_against(text);
  return reason ? std::vector{std::move(*reason)} : std::vector<Rejection>{};
}

LANGSPAN_INLINE std::optional<Rejection> Language::dead_end(const Text& prefix) const {
  return first_unknown_symbol(prefix, alphabet().size());
}

LANGSPAN_INLINE void Language::strangeness_each(const Corpus& words, const Alphabet& names,
                                                std::span<double> scores) const {
  for (std::size_t i = 0; i < words.size(); ++i) {
    scores[i] = strangeness({words[i], names});
  }
}

LANGSPAN_INLINE std::optional<Rejection> Language::reason_against(const Text& text) const {
  if (!knows(text)) {
    return against_unseen(text);
  }
  return contains(text) ? std::nullopt : std::optional(why_not(text));
}

}  // namespace langspan

namespace langspan::detail {

LANGSPAN_INLINE TextBuilder::TextBuilder(const Alphabet& known) : names_(&known) {
  word_.reserve(64);
}

LANGSPAN_INLINE Symbol TextBuilder::add_unseen(std::string_view name) {
  if (!wider_) {
    wider_ = std::make_shared<Alphabet>(*names_);
    names_ = wider_.get();
  }
  return wider_->intern(name);
}

}  // namespace langspan::detail
