#pragma once

// The language that kernel PCA learns. The learner is in kernel_pca.hpp.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/core/language.hpp>
#include <langspan/kernels/any_kernel.hpp>

namespace langspan {

namespace detail {
struct Placement;
}  // namespace detail

/// With o the first basis string and b₁ … bₘ the others, a string x is known by t, the vector of
/// ⟨x - o, bⱼ - o⟩.
struct KernelPcaDefinition {
  AnyKernel kernel;
  Alphabet alphabet;
  Corpus basis{};
  std::uint64_t examples = 0;
  /// Of the centred Gram matrix, largest first: one for each component.
  std::vector<double> eigenvalues{};
  /// A row of m for each component. The coordinates are `axes` y - `centre`, where y is L⁻¹ t, or t
  /// itself if the plane is truncated.
  std::vector<double> axes{};
  std::vector<double> centre{};
  /// The m by m Cholesky factor L; empty if the plane is truncated.
  std::vector<double> factor{};

  /// What only a plane with fewer components than the examples' dimension has.
  struct Truncation {
    /// The examples' mean, as weights on the bⱼ - o, and its squared distance from o.
    std::vector<double> mean{};
    double mean_square = 0;
    /// The sum of all eigenvalues, and the share of it that the basis strings miss.
    double trace = 0;
    double missed = 0;
  };
  std::optional<Truncation> truncation{};

  /// The greatest squared distance that is accepted, beyond rounding error.
  double threshold = 0;
};

/// Where a string lies. Its distance is 0 if rounding error can account for it.
struct Projection {
  double distance = 0;
  std::vector<double> coordinates{};
};

/// The strings near the plane through the examples' mean along their principal components.
class KernelPca final : public Language {
 public:
  explicit KernelPca(KernelPcaDefinition definition);

  [[nodiscard]] const KernelPcaDefinition& definition() const;
  [[nodiscard]] const Alphabet& alphabet() const override { return definition().alphabet; }
  [[nodiscard]] const std::vector<double>& eigenvalues() const { return definition().eigenvalues; }
  [[nodiscard]] std::size_t dimension() const { return eigenvalues().size(); }

  [[nodiscard]] std::size_t examples_held() const override { return definition().basis.size(); }

  /// Symbols that no example has are allowed.
  template <StringLike String>
  [[nodiscard]] Projection project(String&& string) const {
    std::optional<Alphabet> extended;
    Corpus words;
    for_each_name(string, [&](std::string_view name) {
      if (!extended && alphabet().find(name) == no_symbol) {
        extended = alphabet();
      }
      words.add_symbol(extended ? extended->intern(name) : alphabet().find(name));
    });
    words.end_word();
    return project_each({words, extended ? *extended : alphabet()})[0];
  }

  /// The texts' alphabet must extend the model's, as in `Source::scan_as`.
  [[nodiscard]] std::vector<Projection> project_each(const Texts& texts) const;

  LANGSPAN_INLINE void contains_each(const Corpus& words,
                                     std::span<std::uint8_t> accepted) const override;

  [[nodiscard]] LANGSPAN_INLINE bool contains(WordView word) const override;

  [[nodiscard]] LANGSPAN_INLINE Rejection why_not(WordView word) const override;

  [[nodiscard]] LANGSPAN_INLINE std::optional<Rejection> against_unseen(
      const Text& text) const override;
  /// It can tell only from a symbol that no example has.
  [[nodiscard]] LANGSPAN_INLINE std::optional<Rejection> dead_end(
      const Text& prefix) const override;

  /// The distance from the plane.
  [[nodiscard]] LANGSPAN_INLINE double strangeness(const Text& text) const override;
  LANGSPAN_INLINE void strangeness_each(const Corpus& words, const Alphabet& names,
                                        std::span<double> scores) const override;

  LANGSPAN_INLINE void print(std::ostream& out) const override;

 private:
  struct State;

  static KernelPcaDefinition checked(KernelPcaDefinition plane);

  static Corpus alone(WordView word) {
    Corpus words;
    words.add(word);
    return words;
  }

  [[nodiscard]] double threshold() const { return definition().threshold; }
  [[nodiscard]] std::optional<Rejection> judge(const Text& text) const;
  [[nodiscard]] std::string rule() const;

  /// The paper's steps 6 to 8. The coordinates are the principal ones only if they are asked for.
  [[nodiscard]] detail::Placement place(const Texts& texts, bool principal) const;

  void rotate(detail::Placement& placed) const;

  std::shared_ptr<const State> state_;
};

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/hulls/detail/pca_plane_impl.hpp>
#endif
