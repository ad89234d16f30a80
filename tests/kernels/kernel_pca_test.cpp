#include <cmath>
#include <sstream>

#include <langspan/baselines/table1.hpp>
#include <langspan/core/check.hpp>
#include <langspan/hulls/detail/pca/eigenpairs.hpp>
#include <langspan/hulls/kernel_pca.hpp>
#include <langspan/kernels/gram.hpp>
#include <langspan/kernels/kernel_expressions.hpp>

#include "support/catch.hpp"
#include "support/strings.hpp"

namespace langspan::kernel_pca_test {

/// The paper's steps 2 to 8 as they stand, on the whole Gram matrix.
class Textbook {
 public:
  Textbook(const std::vector<std::string>& examples, const AnyKernel& kernel, std::size_t count)
      : examples_(examples), kernel_(kernel), n_(examples.size()), means_(n_) {
    GramMatrix<double> matrix = gram(examples, kernel);
    for (std::size_t at = 0; at < n_ * n_; ++at) {
      means_[at / n_] += matrix.data()[at] / static_cast<double>(n_);
      mean_ += matrix.data()[at] / static_cast<double>(n_ * n_);
    }
    for (std::size_t at = 0; at < n_ * n_; ++at) {
      matrix.data()[at] += mean_ - means_[at / n_] - means_[at % n_];
    }
    pairs_ = detail::dense_eigenpairs(matrix.data(), n_, n_, count);
  }

  void check_against(const KernelPca& model, const std::string& string) const {
    const GramMatrix<double> row = gram(Sample{string}, examples_, kernel_);
    const double own = std::accumulate(row.data(), row.data() + n_, 0.0) / static_cast<double>(n_);
    double square = kernel_value(kernel_, string, string) - 2 * own + mean_;
    const Projection found = model.project(string);
    REQUIRE(found.coordinates.size() == pairs_.values.size());
    for (std::size_t c = 0; c < pairs_.values.size(); ++c) {
      double z = 0;
      for (std::size_t i = 0; i < n_; ++i) {
        z += pairs_.vectors[c * n_ + i] * (row(0, i) - own - means_[i] + mean_);
      }
      z /= std::sqrt(pairs_.values[c]);
      square -= z * z;
      CHECK(model.eigenvalues()[c] == Approx(pairs_.values[c]).epsilon(1e-8));
      CHECK(std::abs(found.coordinates[c]) == Approx(std::abs(z)).margin(1e-6));
    }
    CHECK(found.distance * found.distance == Approx(square).margin(1e-6));
  }

 private:
  std::vector<std::string> examples_;
  AnyKernel kernel_;
  std::size_t n_;
  std::vector<double> means_;
  double mean_ = 0;
  detail::Eigenpairs pairs_;
};

inline std::vector<std::string> random_strings(std::string_view letters, std::size_t count) {
  Random random(count);
  std::vector<std::string> strings(count);
  std::ranges::generate(
      strings, [&] { return testing::random_string(random, letters, random.between(4, 20)); });
  return strings;
}

TEST_CASE("kernel PCA equals the paper's steps by every route") {
  const auto compare = [](const std::vector<std::string>& examples, const char* name,
                          const KernelPcaOptions& options, std::size_t dimension) {
    INFO(name << ", " << options.components);
    const KernelPca model = learn_kernel_pca(examples, parse_kernel(name), options);
    const Textbook textbook(examples, parse_kernel(name), dimension);
    for (const std::string& string : {examples[0], examples[7], std::string("abzcca")}) {
      textbook.check_against(model, string);
    }
    CHECK(check(model, examples).rejected == 0);
    return model.definition().basis.size();
  };
  const auto few = random_strings("abc", 60);
  CHECK(compare(few, "gap-weighted-plus:2:0.7", {}, 12) == 13);
  CHECK(compare(few, "gap-weighted-plus:2:0.7", {.components = 50}, 12) == 13);
  CHECK(compare(few, "normalize(spectrum:2)", {.components = 3}, 3) == 10);
  const auto many = random_strings("abcdefg", 330);
  CHECK(compare(many, "spectrum:3+parikh", {.components = 3}, 3) == 330);
  CHECK(compare(many, "spectrum:3+parikh", {.components = 3, .most_in_memory = 0}, 3) <= 330);
}

TEST_CASE("kernel PCA finds the dimensions of Table 2, and the exact verdicts", "[slow]") {
  const std::vector<std::size_t> dimensions{3,  20, 14, 12, 6,  5,  26, 17,
                                            24, 32, 5,  6,  31, 20, 20, 72};
  for (std::size_t t = 0; t < dimensions.size(); ++t) {
    const table1::Target& target = table1::targets()[t];
    INFO(target.name);
    const KernelPca model = learn_kernel_pca(target.members(200, 10, 1), Parikh{} + Subsequence(2));
    CHECK(model.dimension() == dimensions[t]);
    CHECK(check(model, target.members(200, 30, 2)).rejected == 0);
    for (const char* planar : {"Mix", "GermScramb", "AnBnCn", "An-Dn", "An-En", "DepBranch"}) {
      CHECK((target.name != planar || check(model, target.negatives(200, 30, 3)).accepted == 0));
    }
  }
}

TEST_CASE("kernel PCA finds dimensions that its first sample misses", "[threads]") {
  auto examples = table1::target("Mix").members(5000, 5, 1);
  examples[1234] = "abcd";
  examples[4321] = "e";
  const auto learn = [&](unsigned threads) {
    set_thread_count(threads);
    return learn_kernel_pca(examples, Parikh{} + Subsequence(2));
  };
  const KernelPca model = learn(1);
  CHECK(model.dimension() == 5 + 2);
  CHECK(check(model, examples).rejected == 0);
  CHECK(model.eigenvalues() == learn(3).eigenvalues());
  CHECK_THAT(model.explain("aab").value_or(Rejection{}).rule, mentions("distance"));
  set_thread_count(0);
}

TEST_CASE("kernel PCA says when it approximates") {
  const auto examples = random_strings("abcdefg", 200);
  const KernelPca model = learn_kernel_pca(
      examples, Spectrum(3), {.components = 2, .most_in_memory = 0, .approximate_dimension = 50});
  std::ostringstream shown;
  shown << model;
  CHECK_THAT(shown.str(), mentions("approximate: its 51 basis strings miss"));
  CHECK(check(model, examples).rejected == 0);
}

TEST_CASE("degenerate Gram matrices give no NaN") {
  const KernelPca point = learn_kernel_pca({"ab", "ba", "ab"}, Parikh{}, {.components = 2});
  CHECK(point.dimension() == 0);
  CHECK(point.accepts("ba"));
  CHECK(point.project("a").distance == 1);
  CHECK(learn_kernel_pca({"", "a"}, normalize(Spectrum(3))).project("aaa").distance == 1);
  CHECK_THROWS_WITH(learn_kernel_pca(Sample{}, Parikh{}), mentions("no examples"));

  // Slightly indefinite, as a kernel computed with rounding may be.
  const auto rough = [](const Text& x, const Text& y) {
    return static_cast<double>(x.size() * y.size()) - (x.size() == y.size() ? 1e-9 : 0);
  };
  const Projection found = learn_kernel_pca({"a", "aa", "aaa", "aaaa"}, rough).project("aaaaa");
  CHECK(found.distance == 0);
  REQUIRE(found.coordinates.size() == 1);
  CHECK(std::abs(found.coordinates[0]) == Approx(2.5));
}

TEST_CASE("Lanczos finds every copy of a repeated eigenvalue") {
  constexpr std::size_t n = 400;
  std::vector<double> matrix(n * n);
  for (std::size_t i = 0; i < n; ++i) {
    matrix[i * n + i] = i < 11 ? 5 : static_cast<double>(i % 3);
  }
  const auto values = detail::leading_eigenpairs(matrix.data(), n, 12, {}).values;
  CHECK(values[10] == Approx(5));
  CHECK(values[11] == Approx(2));
}

}  // namespace langspan::kernel_pca_test
