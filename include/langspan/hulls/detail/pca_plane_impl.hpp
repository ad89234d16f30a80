#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>

#include <langspan/core/config.hpp>
#include <langspan/hulls/detail/figure.hpp>
#include <langspan/hulls/detail/pca/frame.hpp>
#include <langspan/hulls/pca_plane.hpp>

namespace langspan {

struct KernelPca::State {
  KernelPcaDefinition definition;
  detail::Frame frame;

  explicit State(KernelPcaDefinition given)
      : definition(std::move(given)),
        frame(definition.kernel, {definition.basis, definition.alphabet}) {}
};

LANGSPAN_INLINE KernelPca::KernelPca(KernelPcaDefinition definition)
    : state_(std::make_shared<const State>(checked(std::move(definition)))) {}

LANGSPAN_INLINE const KernelPcaDefinition& KernelPca::definition() const {
  return state_->definition;
}

LANGSPAN_INLINE std::vector<Projection> KernelPca::project_each(const Texts& texts) const {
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

LANGSPAN_INLINE void KernelPca::contains_each(const Corpus& words,
                                              std::span<std::uint8_t> accepted) const {
  const Texts texts(words, alphabet());
  for (std::size_t first = 0; first < texts.size(); first += detail::Frame::batch) {
    const detail::Placement placed = place(texts.slice(first, detail::Frame::batch), false);
    for (std::size_t i = 0; i < placed.squares.size(); ++i) {
      accepted[first + i] = placed.squares[i] <= threshold() + placed.bounds[i] ? 1 : 0;
    }
  }
}

LANGSPAN_INLINE bool KernelPca::contains(WordView word) const {
  std::uint8_t accepted = 0;
  contains_each(alone(word), {&accepted, 1});
  return accepted != 0;
}

LANGSPAN_INLINE std::optional<Rejection> KernelPca::judge(const Text& text) const {
  const Corpus words = alone(text);
  const detail::Placement placed = place({words, text.alphabet()}, false);
  if (placed.squares[0] <= threshold() + placed.bounds[0]) {
    return std::nullopt;
  }
  return Rejection{.rule = rule(),
                   .detail = "found " + detail::figure(std::sqrt(placed.squares[0]))};
}

LANGSPAN_INLINE Rejection KernelPca::why_not(WordView word) const {
  return judge({word, alphabet()}).value_or(Rejection{.rule = rule()});
}

LANGSPAN_INLINE std::optional<Rejection> KernelPca::against_unseen(const Text& text) const {
  try {
    return definition().kernel.classifies_symbols() ? judge(text) : Language::against_unseen(text);
  } catch (const InputError&) {
    return Language::against_unseen(text);
  }
}

LANGSPAN_INLINE std::optional<Rejection> KernelPca::dead_end(const Text& prefix) const {
  return definition().kernel.classifies_symbols() ? std::nullopt : Language::dead_end(prefix);
}

LANGSPAN_INLINE double KernelPca::strangeness(const Text& text) const {
  const Corpus words = alone(text);
  try {
    return project_each({words, text.alphabet()})[0].distance;
  } catch (const InputError&) {
    return HUGE_VAL;  // the kernel refuses a symbol
  }
}

LANGSPAN_INLINE void KernelPca::strangeness_each(const Corpus& words, const Alphabet& names,
                                                 std::span<double> scores) const {
  const Texts texts(words, names);
  try {
    for (std::size_t first = 0; first < texts.size(); first += detail::Frame::batch) {
      std::ranges::transform(project_each(texts.slice(first, detail::Frame::batch)), &scores[first],
                             &Projection::distance);
    }
  } catch (const InputError&) {
    Language::strangeness_each(words, names, scores);
  }
}

LANGSPAN_INLINE void KernelPca::print(std::ostream& out) const {
  const KernelPcaDefinition& plane = definition();
  const std::string& name = plane.kernel.kernel_name();
  out << "kernel PCA of " << count_of(plane.examples, "example") << " with "
      << (name.empty() ? "a kernel" : name) << ": dimension " << dimension() << '\n'
      << rule() << '\n';
  if (plane.truncation && plane.truncation->missed > 0) {
    out << "approximate: its " << plane.basis.size() << " basis strings miss "
        << detail::figure(100 * plane.truncation->missed) << "% of the variance\n";
  }
  const double trace = plane.truncation
                           ? plane.truncation->trace
                           : std::accumulate(eigenvalues().begin(), eigenvalues().end(), 0.0);
  for (std::size_t c = 0; c < dimension(); ++c) {
    out << "component " << c + 1 << ": eigenvalue " << detail::figure(eigenvalues()[c]) << ", "
        << detail::figure(trace > 0 ? 100 * eigenvalues()[c] / trace : 0) << "% of the variance\n";
  }
}

LANGSPAN_INLINE KernelPcaDefinition KernelPca::checked(KernelPcaDefinition plane) {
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

LANGSPAN_INLINE std::string KernelPca::rule() const {
  return definition().truncation || threshold() > 0
             ? "distance from the plane is at most " + detail::figure(std::sqrt(threshold()))
             : "distance from the plane is within rounding error of 0";
}

LANGSPAN_INLINE detail::Placement KernelPca::place(const Texts& texts, bool principal) const {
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

LANGSPAN_INLINE void KernelPca::rotate(detail::Placement& placed) const {
  const std::size_t m = state_->frame.size();
  detail::AlignedDoubles principal;
  for (const double offset : definition().centre) {
    principal.resize(principal.size() + placed.width, -offset);
  }
  detail::multiply_add({dimension(), m, placed.width, definition().axes.data(), m, 1,
                        placed.coordinates.data(), placed.width, principal.data(), placed.width});
  placed.coordinates = std::move(principal);
}

}  // namespace langspan
