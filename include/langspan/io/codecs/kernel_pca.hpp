#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include <langspan/hulls/pca_plane.hpp>
#include <langspan/io/codecs/features.hpp>
#include <langspan/io/codecs/reals.hpp>

namespace langspan::io {

/// The fields of `KernelPcaDefinition`, with only the lower triangle of the factor.
struct KernelPcaCodec {
  using Kind = KernelPca;
  static constexpr std::string_view kind = "kpca";

  static Json save(const KernelPca& model) {
    const KernelPcaDefinition& plane = model.definition();
    Json saved{{"kernel", save_kernel(plane.kernel)},
               {"examples", plane.examples},
               {"eigenvalues", plane.eigenvalues},
               {"axes", plane.axes},
               {"centre", plane.centre}};
    saved["basis"] = save_words(plane.basis);
    if (const auto& cut = plane.truncation) {
      saved["truncation"] = {{"mean", cut->mean},
                             {"mean_square", cut->mean_square},
                             {"threshold", plane.threshold},
                             {"trace", cut->trace},
                             {"missed", cut->missed}};
      return saved;
    }
    saved["threshold"] = plane.threshold;
    Json& factor = saved["factor"] = Json::array();
    for (std::size_t i = 0; i < model.dimension(); ++i) {
      const double* row = &plane.factor[i * model.dimension()];
      factor.push_back(std::vector(row, row + i + 1));
    }
    return saved;
  }

  static KernelPca load(const Field& saved, Alphabet alphabet) {
    KernelPcaDefinition plane{.kernel = parse_kernel(saved["kernel"].text()),
                              .alphabet = std::move(alphabet),
                              .examples = saved["examples"].whole<std::uint64_t>(1),
                              .eigenvalues = load_reals(saved["eigenvalues"]),
                              .axes = load_reals(saved["axes"]),
                              .centre = load_reals(saved["centre"])};
    for (const Field& word : saved["basis"].items()) {
      plane.basis.add(word.word(plane.alphabet));
    }
    if (saved.has("truncation")) {
      const Field cut = saved["truncation"];
      plane.threshold = load_threshold(cut);
      plane.truncation = {load_reals(cut["mean"]), cut["mean_square"].real(), cut["trace"].real(),
                          cut["missed"].real()};
      return KernelPca(std::move(plane));
    }
    plane.threshold = saved.has("threshold") ? load_threshold(saved) : 0;
    const std::size_t m = plane.eigenvalues.size();
    saved["axes"].require(plane.axes.size() == m * m, "has the wrong length");
    for (const Field& row : saved["factor"].items(m)) {
      const std::size_t start = plane.factor.size();
      for (const Field& value : row.items(start / m + 1)) {
        plane.factor.push_back(value.real());
      }
      plane.factor.resize(start + m);
    }
    return KernelPca(std::move(plane));
  }

  static Json describe(const KernelPca& model) {
    const KernelPcaDefinition& plane = model.definition();
    Json described{{"kernel", plane.kernel.kernel_name()},
                   {"rank", model.dimension() + 1},
                   {"dimension", model.dimension()},
                   {"examples", plane.examples},
                   {"eigenvalues", plane.eigenvalues}};
    described["greatest_distance"] = std::sqrt(plane.threshold);
    if (const auto& cut = plane.truncation) {
      described["missed_variance"] = cut->missed;
    }
    return described;
  }

 private:
  static double load_threshold(const Field& holder) {
    holder.require(holder["threshold"].real() >= 0, "has a negative threshold");
    return holder["threshold"].real();
  }
};

}  // namespace langspan::io
