#pragma once

#include <langspan/core/config.hpp>
#include <langspan/hulls/detail/unseen_symbols.hpp>
#include <langspan/hulls/dual_plane.hpp>
#include <langspan/maps/detail/to_double.hpp>

namespace langspan {

LANGSPAN_INLINE bool DualPlane::contains(WordView word) const {
  return dimension() >= 0 && projection_.squared_distance(products({word, alphabet_})) == 0;
}

LANGSPAN_INLINE Rejection DualPlane::why_not(WordView word) const {
  if (dimension() < 0) {
    return {.rule = "the plane is empty"};
  }
  const Rational distance = projection_.squared_distance(products({word, alphabet_}));
  return {.rule = "squared distance from the plane = 0",
          .detail = detail::unequal_sides(numerator(distance), 0, denominator(distance))};
}

LANGSPAN_INLINE double DualPlane::strangeness(const Text& text) const {
  const auto distance = [&] { return std::sqrt(detail::to_double(squared_distance_of(text))); };
  return admits(text) ? 0 : detail::rejected_distance(distance);
}

LANGSPAN_INLINE void DualPlane::print(std::ostream& out) const {
  out << "plane of a kernel: dimension " << dimension() << ", rank " << rank() << ", spanned by\n";
  for (const std::string& string : basis()) {
    out << quote(string) << '\n';
  }
}

LANGSPAN_INLINE void DualPlane::add_source(const Source& source, const Progress& progress) {
  std::size_t done = 0;
  source.scan([&](const Chunk& chunk, const WaitForTurn& wait_for_turn) {
    wait_for_turn();
    if (alphabet_.size() == 0) {
      alphabet_ = Alphabet(chunk.alphabet.tokens());
    }
    Corpus words = chunk.strings;
    words.renumber(alphabet_.absorb(chunk.alphabet));
    for (const WordView word : words) {
      admit(word);
      progress.step("examples", ++done);
    }
  });
}

LANGSPAN_INLINE Rational DualPlane::squared_distance_of(const Text& text) const {
  if (dimension() < 0) {
    throw InputError("an empty plane has no distance");
  }
  return projection_.squared_distance(products(text));
}

LANGSPAN_INLINE bool DualPlane::admit(WordView word) {
  const Text text(word, alphabet_);
  if (rank() >= origins() && !projection_.insert(products(text))) {
    return false;
  }
  basis_.add(word);
  with_origin_.push_back(origins() == 0 ? Rational(0) : kernel_({basis_[0], alphabet_}, text));
  return true;
}

LANGSPAN_INLINE algebra::GramSchmidt::Products DualPlane::products(const Text& text) const {
  const auto with = [&](std::size_t i) { return kernel_({basis_[i], text.alphabet()}, text); };
  const Rational own = origins() == 0 ? Rational(0) : with(0);
  const Rational shift = origins() == 0 ? Rational(0) : with_origin_[0] - own;
  algebra::GramSchmidt::Products all;
  for (std::size_t i = origins(); i < rank(); ++i) {
    all.push_back(with(i) - with_origin_[i] + shift);
  }
  all.push_back(kernel_(text, text) - own + shift);
  return all;
}

}  // namespace langspan
