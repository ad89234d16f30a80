#pragma once

// The language that kernel PCA learns. The learner is in kernel_pca.hpp.

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include <langspan/core/language.hpp>
#include <langspan/hulls/detail/pca/frame.hpp>

namespace langspan {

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
    /// The squared distance of the farthest example.
    double threshold = 0;
    /// The sum of all eigenvalues, and the share of it that the basis strings miss.
    double trace = 0;
    double missed = 0;
  };
  std::optional<Truncation> truncation{};
};

/// Where a string lies. Its distance is 0 if rounding error can account for it.
struct Projection {
  double distance = 0;
  std::vector<double> coordinates{};
};

/// The strings near the plane through the examples' mean along their principal components.
class KernelPca final : public Language {
 public:
  explicit KernelPca(KernelPcaDefinition definition)
      : state_(std::make_shared<const State>(checked(std::move(definition)))) {}

  [[nodiscard]] const KernelPcaDefinition& definition() const { return state_->definition; }
  [[nodiscard]] const Alphabet& alphabet() const override { return definition().alphabet; }
  [[nodiscard]] const std::vector<double>& eigenvalues() const { return definition().eigenvalues; }
  [[nodiscard]] std::size_t dimension() const { return eigenvalues().size(); }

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
  [[nodiscard]] std::vector<Projection> project_each(const Texts& texts) const {
    std::vector<Projection> all;
    for (std::size_t first = 0; first < texts.size(); first += detail::Frame::batch) {
      const detail::Placement placed = place(texts.slice(first, detail::Frame::batch), true);
      for (std::size_t i = 0; i < placed.squares.size(); ++i) {
        Projection& one = all.emplace_back();
        one.distance = placed.squares[i] <= placed.bounds[i] ? 0 : std::sqrt(placed.squares[i]);
        one.coordinates.resize(dimension());
        for (std::size_t c = 0; c < dimension(); ++c) {
          one.coordinates[c] = placed.coordinates[c * placed.width + i];
        }
      }
    }
    return all;
  }

  void contains_each(const Corpus& words, std::span<std::uint8_t> accepted) const override {
    const Texts texts(words, alphabet());
    for (std::size_t first = 0; first < texts.size(); first += detail::Frame::batch) {
      const detail::Placement placed = place(texts.slice(first, detail::Frame::batch), false);
      for (std::size_t i = 0; i < placed.squares.size(); ++i) {
        accepted[first + i] = placed.squares[i] <= threshold() + placed.bounds[i] ? 1 : 0;
      }
    }
  }

  [[nodiscard]] bool contains(WordView word) const override {
    std::uint8_t accepted = 0;
    contains_each(alone(word), {&accepted, 1});
    return accepted != 0;
  }

  [[nodiscard]] Rejection why_not(WordView word) const override {
    const Corpus words = alone(word);
    const double square = place({words, alphabet()}, false).squares[0];
    return {.rule = rule(), .detail = "found " + figure(std::sqrt(std::max(square, 0.0)))};
  }

  void print(std::ostream& out) const override {
    const KernelPcaDefinition& plane = definition();
    const std::string& name = plane.kernel.kernel_name();
    out << "kernel PCA of " << count_of(plane.examples, "example") << " with "
        << (name.empty() ? "a kernel" : name) << ": dimension " << dimension() << '\n'
        << rule() << '\n';
    if (plane.truncation && plane.truncation->missed > 0) {
      out << "approximate: its " << plane.basis.size() << " basis strings miss "
          << figure(100 * plane.truncation->missed) << "% of the variance\n";
    }
    const double trace = plane.truncation
                             ? plane.truncation->trace
                             : std::accumulate(eigenvalues().begin(), eigenvalues().end(), 0.0);
    for (std::size_t c = 0; c < dimension(); ++c) {
      out << "component " << c + 1 << ": eigenvalue " << figure(eigenvalues()[c]) << ", "
          << figure(trace > 0 ? 100 * eigenvalues()[c] / trace : 0) << "% of the variance\n";
    }
  }

 private:
  struct State {
    KernelPcaDefinition definition;
    detail::Frame frame;

    explicit State(KernelPcaDefinition given)
        : definition(std::move(given)),
          frame(definition.kernel, {definition.basis, definition.alphabet}) {}
  };

  static KernelPcaDefinition checked(KernelPcaDefinition plane) {
    const std::size_t m = plane.basis.size() - 1;
    const std::size_t d = plane.eigenvalues.size();
    bool sound = !plane.basis.empty() && plane.axes.size() == d * m && plane.centre.size() == d &&
                 (plane.truncation ? d <= m && plane.truncation->mean.size() == m
                                   : d == m && plane.factor.size() == m * m);
    for (std::size_t i = 0; sound && !plane.truncation && i < m; ++i) {
      sound = plane.factor[i * m + i] > 0;
    }
    if (!sound) {
      throw InputError("the parts of the kernel PCA model do not fit together");
    }
    return plane;
  }

  static Corpus alone(WordView word) {
    Corpus words;
    words.add(word);
    return words;
  }

  static std::string figure(double value) {
    std::ostringstream out;
    out << value;
    return out.str();
  }

  [[nodiscard]] double threshold() const {
    const auto& truncation = definition().truncation;
    return truncation ? truncation->threshold : 0;
  }

  [[nodiscard]] std::string rule() const {
    return definition().truncation
               ? "distance from the plane is at most " + figure(std::sqrt(threshold()))
               : "distance from the plane is within rounding error of 0";
  }

  /// The paper's steps 6 to 8. The coordinates are the principal ones only if they are asked for.
  [[nodiscard]] detail::Placement place(const Texts& texts, bool principal) const {
    const KernelPcaDefinition& plane = definition();
    const std::size_t m = state_->frame.size();
    if (!plane.truncation) {
      detail::Placement placed = state_->frame.place(texts, {plane.factor.data(), m, m});
      if (principal) {
        rotate(placed);
      }
      return placed;
    }
    detail::Placement placed = state_->frame.products(texts);
    std::vector<double> with_mean(placed.width);
    detail::multiply_add({1, m, placed.width, plane.truncation->mean.data(), 0, 1,
                          placed.coordinates.data(), placed.width, with_mean.data(), 0});
    rotate(placed);
    for (std::size_t i = 0; i < texts.size(); ++i) {
      placed.squares[i] += plane.truncation->mean_square - 2 * with_mean[i];
      for (std::size_t c = 0; c < dimension(); ++c) {
        placed.squares[i] -= std::pow(placed.coordinates[c * placed.width + i], 2);
      }
      placed.bounds[i] = 1e-12 * (std::pow(placed.bounds[i], 2) + plane.truncation->mean_square);
    }
    return placed;
  }

  void rotate(detail::Placement& placed) const {
    const std::size_t m = state_->frame.size();
    detail::AlignedDoubles principal;
    for (const double offset : definition().centre) {
      principal.resize(principal.size() + placed.width, -offset);
    }
    detail::multiply_add({dimension(), m, placed.width, definition().axes.data(), m, 1,
                          placed.coordinates.data(), placed.width, principal.data(), placed.width});
    placed.coordinates = std::move(principal);
  }

  std::shared_ptr<const State> state_;
};

}  // namespace langspan
