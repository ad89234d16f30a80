#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <langspan/core/check.hpp>
#include <langspan/core/config.hpp>
#include <langspan/core/progress.hpp>
#include <langspan/core/sample.hpp>
#include <langspan/kernels/any_kernel.hpp>

namespace langspan {

/// All that defines a half-space, and all that is saved of it. A string x has the margin
/// Σ coefficients[i] · k(support[i], x) − threshold, and is accepted unless that is negative.
struct HalfSpaceDefinition {
  AnyKernel kernel;
  Alphabet alphabet;
  /// Whether k is the kernel's cosine.
  bool normalized = true;
  Corpus support{};
  std::vector<double> coefficients{};
  double threshold = 0;

  /// How many examples it was learned from. With no negatives it is a one-class model.
  std::uint64_t members = 0;
  std::uint64_t negatives = 0;
  /// The SVM's C or, for one class, its ν.
  double parameter = 0;
  /// The verdicts on held-out examples with that C, if it was chosen by them. It is not saved.
  std::optional<Evaluation> held_out{};
};

struct WeightedFeature {
  std::string label;
  double weight = 0;
};

/// The strings on one side of a hyperplane in feature space. It is immutable and cheap to copy.
class HalfSpace final : public Language {
 public:
  explicit HalfSpace(HalfSpaceDefinition definition);

  [[nodiscard]] const HalfSpaceDefinition& definition() const;
  [[nodiscard]] const Alphabet& alphabet() const override { return definition().alphabet; }
  [[nodiscard]] std::size_t examples_held() const override { return definition().support.size(); }

  /// The SVM's decision value, which is minus the score.
  template <StringLike String>
  [[nodiscard]] double margin(String&& string) const {
    return -score(string);
  }

  /// Up to `count` features of the greatest positive weight, then as many of the most negative.
  /// Empty if the kernel's features cannot be listed.
  [[nodiscard]] std::vector<WeightedFeature> heaviest(std::size_t count) const;

  LANGSPAN_INLINE void print(std::ostream& out) const override;

  [[nodiscard]] LANGSPAN_INLINE bool contains(WordView word) const override;
  LANGSPAN_INLINE void contains_each(const Corpus& words,
                                     std::span<std::uint8_t> accepted) const override;
  [[nodiscard]] LANGSPAN_INLINE Rejection why_not(WordView word) const override;

  /// A model of two classes judges such a text by its margin, and one of members alone rejects it.
  [[nodiscard]] LANGSPAN_INLINE std::optional<Rejection> against_unseen(
      const Text& text) const override;
  /// It can tell only from an unseen symbol, since what follows can outweigh any prefix.
  [[nodiscard]] LANGSPAN_INLINE std::optional<Rejection> dead_end(
      const Text& prefix) const override;

  [[nodiscard]] LANGSPAN_INLINE double strangeness(const Text& text) const override;
  LANGSPAN_INLINE void strangeness_each(const Corpus& words, const Alphabet& names,
                                        std::span<double> scores) const override;

 private:
  class State;

  [[nodiscard]] bool takes_unseen() const;

  std::shared_ptr<const State> state_;
};

inline constexpr Limit half_space_gram_limit{
    .what = "examples for a half-space whose features cannot be listed",
    .most = 20'000,
    .advice = "use fewer examples, or a sum of feature maps with fewer features"};

struct HalfSpaceOptions {
  /// Whether each string's vector is scaled to length 1, as in gkm-SVM.
  bool normalize = true;
  /// The share of held-out members that the threshold rejects. By default it is 1% for one class,
  /// and for two the threshold is the SVM's own.
  std::optional<double> false_reject{};
  /// For one class: at most this share of the members lie beyond the SVM's own hyperplane.
  double nu = 0.2;
  /// For two classes: the SVM's C. By default cross-validation chooses it.
  std::optional<double> cost{};
  /// Whether to work on listed features and not on a Gram matrix; by default, whichever is faster.
  std::optional<bool> primal{};
  Progress progress{};
};

namespace detail {
HalfSpace half_space_of(Sample members, const Sample* negatives, const AnyKernel& kernel,
                        const HalfSpaceOptions& options);
}  // namespace detail

/// The generalised portrait of the members: a one-class SVM (Schölkopf et al. 2001).
template <Examples Strings = std::initializer_list<std::string_view>>
HalfSpace learn_half_space(Strings&& members, const AnyKernel& kernel,
                           const HalfSpaceOptions& options = {}) {
  return detail::half_space_of(Sample(std::forward<Strings>(members)), nullptr, kernel, options);
}

/// A soft-margin SVM that tells the members from the negatives.
template <Examples Members = std::initializer_list<std::string_view>,
          Examples Negatives = std::initializer_list<std::string_view>>
HalfSpace learn_classifier(Members&& members, Negatives&& negatives, const AnyKernel& kernel,
                           const HalfSpaceOptions& options = {}) {
  const Sample others(std::forward<Negatives>(negatives));
  return detail::half_space_of(Sample(std::forward<Members>(members)), &others, kernel, options);
}

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/hulls/detail/half_space_impl.hpp>
#endif
