#pragma once

#include <langspan/core/config.hpp>
#include <langspan/hulls/detail/span_sieves.hpp>
#include <langspan/hulls/span.hpp>

namespace langspan {

LANGSPAN_INLINE SpanLearner::SpanLearner(AnyFeatureMap map, SpanOptions options)
    : sieves_(std::make_unique<detail::SpanSieves>(
          PlaneDefinition{.map = std::move(map),
                          .alphabet = Alphabet(),
                          .shape = options.shape,
                          .field = algebra::PrimeField(options.prime)},
          std::move(options.progress))) {}

LANGSPAN_INLINE SpanLearner::SpanLearner(const SpanLearner& other)
    : sieves_(std::make_unique<detail::SpanSieves>(*other.sieves_)) {}

LANGSPAN_INLINE SpanLearner::SpanLearner(SpanLearner&& other) noexcept = default;
LANGSPAN_INLINE SpanLearner::~SpanLearner() = default;

LANGSPAN_INLINE SpanLearner& SpanLearner::operator=(SpanLearner other) noexcept {
  sieves_.swap(other.sieves_);
  return *this;
}

LANGSPAN_INLINE void SpanLearner::add_basis(const PlaneDefinition& other) {
  sieves_->add_basis(other);
}

LANGSPAN_INLINE std::size_t SpanLearner::rank() const { return sieves_->rank(); }
LANGSPAN_INLINE Plane SpanLearner::plane() const { return sieves_->plane(); }

LANGSPAN_INLINE Alphabet& SpanLearner::alphabet_for(Tokens tokens) {
  return sieves_->alphabet_for(tokens);
}

LANGSPAN_INLINE bool SpanLearner::add_word(WordView word) { return sieves_->add(word); }
LANGSPAN_INLINE void SpanLearner::add_source(const Source& source) { sieves_->add_all(source); }

}  // namespace langspan
