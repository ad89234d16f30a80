#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include <langspan/combination/combination.hpp>
#include <langspan/combination/detail/combined_monitor.hpp>
#include <langspan/core/config.hpp>

namespace langspan {

namespace detail {

inline std::vector<Model> flattened(bool needs_all, std::span<const Model> models) {
  std::vector<Model> flat;
  for (const Model& model : models) {
    const Combination* alike = model.as<Union>();
    if (needs_all) {
      alike = model.as<Intersection>();
    }
    for (const Model& part : alike != nullptr ? alike->parts() : std::vector{model}) {
      flat.push_back(part);
    }
  }
  return flat;
}

inline std::optional<Rejection> first_reason(std::vector<Rejection> reasons) {
  return reasons.empty() ? std::nullopt : std::optional(std::move(reasons.front()));
}

}  // namespace detail

LANGSPAN_INLINE Combination::Combination(bool needs_all, std::span<const Model> parts,
                                         Alphabet first_symbols) {
  if (parts.empty()) {
    throw InputError("there are no models to combine");
  }
  const Tokens tokens = parts.front().alphabet().tokens();
  detail::CombinedParts whole{
      .needs_all = needs_all,
      .alphabet = first_symbols.size() > 0 ? std::move(first_symbols) : Alphabet(tokens)};
  for (const Model& part : parts) {
    if (part.alphabet().tokens() != whole.alphabet.tokens()) {
      throw InputError("one model reads words and another characters, so they cannot be combined");
    }
    whole.alphabet.absorb(part.alphabet());
  }
  for (const Model& part : detail::flattened(needs_all, parts)) {
    whole.parts.emplace_back(part, whole.alphabet);
  }
  parts_ = std::make_shared<const detail::CombinedParts>(std::move(whole));
}

LANGSPAN_INLINE std::vector<Model> Combination::parts() const {
  std::vector<Model> models;
  models.reserve(parts_->parts.size());
  for (const detail::CombinedPart& part : parts_->parts) {
    models.push_back(part.model());
  }
  return models;
}

LANGSPAN_INLINE const Alphabet& Combination::alphabet() const { return parts_->alphabet; }

LANGSPAN_INLINE void Combination::print(std::ostream& out) const {
  out << (parts_->needs_all ? "intersection of " : "union of ")
      << count_of(parts_->parts.size(), "model") << '\n';
  for (std::size_t i = 0; i < parts_->parts.size(); ++i) {
    out << "model " << i + 1 << ":\n";
    detail::print_indented(parts_->parts[i].model(), out);
  }
}

LANGSPAN_INLINE std::size_t Combination::examples_held() const {
  std::size_t held = 0;
  for (const detail::CombinedPart& part : parts_->parts) {
    held += part.model().examples_held();
  }
  return held;
}

LANGSPAN_INLINE bool Combination::contains(WordView word) const {
  const auto admits_word = [&](const auto& part) { return part.admits({word, alphabet()}); };
  return parts_->needs_all ? std::ranges::all_of(parts_->parts, admits_word)
                           : std::ranges::any_of(parts_->parts, admits_word);
}

LANGSPAN_INLINE void Combination::contains_each(const Corpus& words,
                                                std::span<std::uint8_t> accepted) const {
  // A word keeps this verdict until some part gives the other, which is final.
  const std::uint8_t undecided = parts_->needs_all ? 1 : 0;
  std::ranges::fill(accepted.first(words.size()), undecided);
  for (const detail::CombinedPart& part : parts_->parts) {
    Corpus asked;
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (accepted[i] == undecided) {
        asked.add(words[i]);
        places.push_back(i);
      }
    }
    const std::vector<std::uint8_t> answers = part.verdicts(std::move(asked));
    for (std::size_t i = 0; i < places.size(); ++i) {
      accepted[places[i]] = answers[i];
    }
  }
}

LANGSPAN_INLINE Rejection Combination::why_not(WordView word) const {
  return against_unseen({word, alphabet()}).value_or(Rejection{});
}

LANGSPAN_INLINE std::optional<Rejection> Combination::against_unseen(const Text& text) const {
  if (!parts_->needs_all) {
    return detail::first_reason(violations(text));
  }
  for (const detail::CombinedPart& part : parts_->parts) {
    if (!part.admits(text)) {
      return detail::first_reason(part.reasons(text, true));
    }
  }
  return std::nullopt;
}

LANGSPAN_INLINE std::vector<Rejection> Combination::violations(const Text& text) const {
  return parts_->reasons(text, true);
}

LANGSPAN_INLINE std::optional<Rejection> Combination::dead_end(const Text& prefix) const {
  return detail::first_reason(parts_->reasons(prefix, false));
}

LANGSPAN_INLINE double Combination::strangeness(const Text& text) const {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  double score = parts_->needs_all ? 0 : infinity;
  for (const detail::CombinedPart& part : parts_->parts) {
    const double own = part.strangeness(text);
    score = parts_->needs_all ? score + own : std::min(score, own);
  }
  return std::isnan(score) ? infinity : score;  // infinities of both signs were added
}

LANGSPAN_INLINE std::unique_ptr<Monitor> Combination::monitor() const {
  std::vector<std::unique_ptr<Monitor>> monitors;
  bool any = false;
  for (const detail::CombinedPart& part : parts_->parts) {
    any = monitors.emplace_back(part.model().monitor()) != nullptr || any;
  }
  return any ? std::make_unique<detail::CombinedMonitor>(parts_, std::move(monitors)) : nullptr;
}

LANGSPAN_INLINE Intersection intersect(const Model& first, const Model& second) {
  return Intersection(std::vector{first, second});
}

LANGSPAN_INLINE Union unite(const Model& first, const Model& second) {
  return Union(std::vector{first, second});
}

}  // namespace langspan
