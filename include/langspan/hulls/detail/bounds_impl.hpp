#pragma once

#include <algorithm>

#include <langspan/core/config.hpp>
#include <langspan/hulls/bounds.hpp>
#include <langspan/hulls/detail/bound_checker.hpp>
#include <langspan/hulls/detail/joinable.hpp>
#include <langspan/hulls/detail/unseen_symbols.hpp>
#include <langspan/maps/detail/whole_alphabet.hpp>

namespace langspan {

LANGSPAN_INLINE Bounds::Bounds(Alphabet alphabet, const detail::BoundTable& table) {
  detail::BoundTable sorted = table.sorted(alphabet);
  checker_ = std::make_shared<const detail::BoundChecker>(std::move(alphabet), std::move(sorted));
}

LANGSPAN_INLINE const AnyFeatureMap& Bounds::map() const { return table().map(); }
LANGSPAN_INLINE const BoundsOptions& Bounds::options() const { return table().options(); }
LANGSPAN_INLINE const detail::BoundTable& Bounds::table() const { return checker_->table; }
LANGSPAN_INLINE const Alphabet& Bounds::alphabet() const { return checker_->alphabet; }
LANGSPAN_INLINE std::vector<std::string> Bounds::rules() const { return checker_->rules(); }

LANGSPAN_INLINE void Bounds::print(std::ostream& out) const {
  const std::string kernel = map().kernel_name();
  out << "bounds" << (kernel.empty() ? "" : " of " + kernel) << ": "
      << count_of(table().features().size(), "feature") << '\n';
  for (const std::string& rule : rules()) {
    out << rule << '\n';
  }
}

LANGSPAN_INLINE bool Bounds::contains(WordView word) const {
  return checker_->breaches({word, alphabet()}, false).list.empty();
}

LANGSPAN_INLINE Rejection Bounds::why_not(WordView word) const {
  return against_unseen({word, alphabet()}).value_or(Rejection{});
}

LANGSPAN_INLINE std::optional<Rejection> Bounds::against_unseen(const Text& text) const {
  if (auto unplaced = detail::unplaced_symbol(map(), text, alphabet().size())) {
    return unplaced;
  }
  const auto found = checker_->breaches(detail::within(alphabet(), text), false);
  if (found.list.empty()) {
    return std::nullopt;
  }
  return checker_->rejection(found.list.front(), found.unseen, text.alphabet());
}

LANGSPAN_INLINE std::vector<Rejection> Bounds::violations(const Text& text) const {
  if (auto unplaced = detail::unplaced_symbol(map(), text, alphabet().size())) {
    return {std::move(*unplaced)};
  }
  const auto found = checker_->breaches(detail::within(alphabet(), text), true);
  std::vector<Rejection> reasons;
  reasons.reserve(found.list.size());
  for (const auto& breach : found.list) {
    reasons.push_back(checker_->rejection(breach, found.unseen, text.alphabet()));
  }
  return reasons;
}

LANGSPAN_INLINE std::optional<Rejection> Bounds::dead_end(const Text& prefix) const {
  if (auto unplaced = detail::unplaced_symbol(map(), prefix, alphabet().size(), Ending::open)) {
    return unplaced;
  }
  if (!options().prefixes && detail::unplaced_symbol(map(), prefix, alphabet().size())) {
    return std::nullopt;  // the map may refuse the prefix, and yet take a longer string
  }
  const auto found = checker_->breaches(detail::within(alphabet(), prefix), false);
  for (const auto& breach : found.list) {
    if (checker_->is_final(breach, found.unseen)) {
      return checker_->rejection(breach, found.unseen, prefix.alphabet());
    }
  }
  return std::nullopt;
}

LANGSPAN_INLINE double Bounds::strangeness(const Text& text) const {
  if (admits(text)) {
    return 0;
  }
  return detail::rejected_distance([&] {
    double greatest = detail::unplaced_symbol(map(), text, alphabet().size()) ? 1 : 0;
    for (const auto& breach : checker_->breaches(detail::within(alphabet(), text), true).list) {
      greatest = std::max(greatest, breach.excess);
    }
    return greatest;
  });
}

LANGSPAN_INLINE Bounds detail::bounds_of(const Source& examples, const AnyFeatureMap& map,
                                         BoundsOptions options) {
  BoundTable table(map, options);
  Alphabet alphabet =
      scan_for(map, examples, [&](const Chunk& chunk, const WaitForTurn& wait_for_turn) {
        wait_for_turn();
        for (const WordView word : chunk.strings) {
          table.add({word, chunk.alphabet});
        }
      });
  if (!table.has_examples()) {
    throw InputError("there are no examples to learn from");
  }
  return {std::move(alphabet), table};
}

LANGSPAN_INLINE Bounds join(const Bounds& first, const Bounds& second) {
  detail::require_joinable(first.map(), first.alphabet(), second.map(), second.alphabet());
  if (first.options() != second.options()) {
    throw InputError("the bounds were learned with different options");
  }
  Alphabet alphabet = first.alphabet();
  detail::BoundTable table = first.table();
  table.absorb(second.table(), alphabet.absorb(second.alphabet()));
  return {std::move(alphabet), table};
}

}  // namespace langspan
