#pragma once

#include <mutex>

#include <langspan/core/config.hpp>
#include <langspan/hulls/detail/joinable.hpp>
#include <langspan/hulls/detail/lattice_steps.hpp>
#include <langspan/hulls/lattice.hpp>

namespace langspan {

namespace detail {

inline const FeatureMatrix& generators_in(const PlaneDefinition& definition) {
  if (!definition.vectors || definition.shape != Shape::affine) {
    throw InputError("a lattice is made of affine vectors");
  }
  return *definition.vectors;
}

inline PlaneDefinition spanned_by(PlaneDefinition definition, const FeatureMatrix& vectors) {
  definition.vectors = vectors;
  return definition;
}

/// The steps of a lattice that spans the plane, refined until they reach every example.
class StepLearner {
 public:
  explicit StepLearner(const PlaneDefinition& plane) : plane_(&plane) {
    steps_ = with_strings({}, plane.basis);
  }

  /// Tests the strings on the calling thread. The few that fail are tested again in turn.
  void add(const Corpus& strings, const WaitForTurn& wait_for_turn) {
    std::unique_lock lock(mutex_);
    const auto earlier = steps_;
    lock.unlock();
    std::vector<WordView> missed;
    for (const WordView word : strings) {
      if (!earlier->broken({word, plane_->alphabet}).empty()) {
        missed.push_back(word);
      }
    }

    wait_for_turn();
    for (const WordView word : missed) {
      if (!steps_->broken({word, plane_->alphabet}).empty()) {
        Corpus one;
        one.add(word);
        auto finer = with_strings(steps_->basis(), one);
        const std::scoped_lock publishing(mutex_);
        steps_ = std::move(finer);
      }
    }
  }

  [[nodiscard]] const FeatureMatrix& basis() const { return steps_->basis(); }

 private:
  [[nodiscard]] std::shared_ptr<const LatticeSteps> with_strings(FeatureMatrix generators,
                                                                 const Corpus& strings) const {
    FeatureVector vector;
    for (const WordView word : strings) {
      plane_->map.features({word, plane_->alphabet}, vector);
      add_generator(generators, vector);
    }
    return std::make_shared<const LatticeSteps>(plane_->map, plane_->alphabet,
                                                std::move(generators));
  }

  const PlaneDefinition* plane_;
  std::mutex mutex_;
  std::shared_ptr<const LatticeSteps> steps_;
};

LANGSPAN_INLINE Lattice lattice_of(const Source& examples, const AnyFeatureMap& map,
                                   const Progress& progress) {
  examples.expect_rescan();
  const Plane plane = learn_span(examples, map, {.progress = progress});
  if (plane.rank() == 0) {
    throw InputError("there are no examples to learn from");
  }
  lattice_rank_limit.require(plane.rank());

  StepLearner learner(plane.definition());
  examples.scan_as(plane.alphabet(), [&](const Chunk& chunk, const WaitForTurn& wait_for_turn) {
    if (chunk.alphabet.size() > plane.alphabet().size()) {
      throw InputError("the examples changed while they were being read");
    }
    learner.add(chunk.strings, wait_for_turn);
  });
  return Lattice({.map = map, .alphabet = plane.alphabet(), .vectors = learner.basis()});
}

}  // namespace detail

LANGSPAN_INLINE Lattice::Lattice(PlaneDefinition generators)
    : steps_(std::make_shared<const detail::LatticeSteps>(generators.map, generators.alphabet,
                                                          detail::generators_in(generators))),
      plane_(detail::spanned_by(std::move(generators), steps_->basis())) {}

LANGSPAN_INLINE std::vector<std::string> Lattice::congruences() const {
  std::vector<std::string> sentences(steps_->rule_count());
  for (std::size_t rule = 0; rule < sentences.size(); ++rule) {
    sentences[rule] = steps_->rejection(rule, alphabet()).rule;
  }
  return sentences;
}

LANGSPAN_INLINE void Lattice::print(std::ostream& out) const {
  const PlaneDefinition& definition = plane_.definition();
  const std::string kernel = definition.map.kernel_name();
  out << "lattice" << (kernel.empty() ? "" : " of " + kernel) << ": dimension "
      << plane_.dimension() << ", " << count_of(steps_->rule_count(), "congruence") << ", over "
      << count_of(alphabet().size(), "symbol") << '\n';
  for (const std::vector<std::string>& lines : {plane_.rules(), congruences()}) {
    for (const std::string& line : lines) {
      out << line << '\n';
    }
  }
}

LANGSPAN_INLINE bool Lattice::contains(WordView word) const {
  return plane_.contains(word) && steps_->broken({word, alphabet()}).empty();
}

LANGSPAN_INLINE void Lattice::contains_each(const Corpus& words,
                                            std::span<std::uint8_t> accepted) const {
  plane_.contains_each(words, accepted);
  for (std::size_t i = 0; i < words.size(); ++i) {
    accepted[i] = accepted[i] != 0 && steps_->broken({words[i], alphabet()}).empty() ? 1 : 0;
  }
}

LANGSPAN_INLINE Rejection Lattice::why_not(WordView word) const {
  return against_unseen({word, alphabet()}).value_or(Rejection{});
}

LANGSPAN_INLINE std::optional<Rejection> Lattice::against_unseen(const Text& text) const {
  if (auto reason = plane_.reason_against(text)) {
    return reason;
  }
  const std::vector<std::size_t> broken = steps_->broken(detail::within(alphabet(), text));
  return broken.empty() ? std::nullopt : std::optional(steps_->rejection(broken[0], alphabet()));
}

LANGSPAN_INLINE std::vector<Rejection> Lattice::violations(const Text& text) const {
  std::vector<Rejection> reasons = plane_.violations(text);
  if (reasons.empty()) {
    for (const std::size_t rule : steps_->broken(detail::within(alphabet(), text))) {
      reasons.push_back(steps_->rejection(rule, alphabet()));
    }
  }
  return reasons;
}

LANGSPAN_INLINE std::optional<Rejection> Lattice::dead_end(const Text& prefix) const {
  return plane_.dead_end(prefix);
}

LANGSPAN_INLINE double Lattice::strangeness(const Text& text) const {
  if (!plane_.admits(text)) {
    return 1 + plane_.strangeness(text);
  }
  return static_cast<double>(steps_->broken(detail::within(alphabet(), text)).size()) /
         static_cast<double>(std::max<std::size_t>(steps_->rule_count(), 1));
}

LANGSPAN_INLINE Lattice join(const Lattice& first, const Lattice& second) {
  PlaneDefinition joined = first.plane().definition();
  const PlaneDefinition& other = second.plane().definition();
  detail::require_joinable(joined.map, joined.alphabet, other.map, other.alphabet);

  // Each basis is multiplied by the other's scale, so that they have the same.
  FeatureMatrix both = detail::generators_in(joined);
  FeatureMatrix more = detail::generators_in(other);
  const Integer first_scale = detail::scale_of(both);
  detail::scale_rows(both.rows, detail::scale_of(more));
  detail::scale_rows(more.rows, first_scale);
  const Word renumbered = joined.alphabet.absorb(other.alphabet);
  for (algebra::IntegerVector& row : more.rows) {
    both.import_row(std::move(row), more.index, renumbered);
  }
  joined.vectors = std::move(both);
  return Lattice(std::move(joined));
}

}  // namespace langspan
