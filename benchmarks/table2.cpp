// Table 2 of "Languages as hyperplanes", beside the paper's figures, as Markdown.
//
//   bench_table2 [--kernels-only | --extras-only]

#include <array>
#include <chrono>
#include <fmt/core.h>
#include <string>
#include <string_view>

#include <langspan/baselines/hmm.hpp>
#include <langspan/baselines/pcfg.hpp>
#include <langspan/baselines/table1.hpp>
#include <langspan/core/check.hpp>
#include <langspan/distributional/statistical.hpp>
#include <langspan/hulls/kernel_pca.hpp>
#include <langspan/hulls/span.hpp>
#include <langspan/kernels/kernel_expressions.hpp>

#include "support/random_grammars.hpp"

namespace {

using namespace langspan;

constexpr std::array kernels{"parikh+subsequence:2", "gap-weighted-plus:2:1/2"};

/// FP and FN for the PCFG and the HMM, then FP, FN and R for each kernel.
constexpr std::array<std::array<double, 10>, 16> published{{
    {0, 0, 3.4, 1.3, 10.8, 0, 3, 10.8, 0, 5},
    {0.8, 0, 4, 8.1, 0, 0, 20, 0, 0, 30},
    {6.1, 0, 83.5, 2.9, 16.1, 0, 14, 16.1, 0, 14},
    {0, 0, 0, 0, 100, 0, 12, 100, 0, 12},
    {94.4, 0, 36, 0, 100, 0, 6, 100, 0, 6},
    {100, 0, 94.6, 0, 0, 0, 5, 0, 0, 10},
    {100, 0, 97.8, 0.6, 0, 0, 26, 0, 0, 51},
    {8.8, 0, 20.4, 0, 0, 0, 17, 0, 0, 25},
    {6.4, 0, 46.5, 0, 0, 0, 24, 0, 0, 38},
    {38, 0, 37.5, 0, 0, 0, 32, 0, 0, 54},
    {6.4, 0, 6.4, 0, 0, 0, 5, 0, 0, 14},
    {100, 0, 99.2, 1.2, 100, 0, 6, 100, 0, 6},
    {50.4, 0, 49.5, 0, 0.8, 0, 31, 0.8, 0, 42},
    {4.2, 0, 5.7, 4.3, 0, 0, 20, 0, 0, 36},
    {3.3, 2.1, 8.7, 2.1, 0, 0, 20, 8.5, 0, 27},
    {64.2, 5, 76.3, 6.3, 70, 6.7, 71, 100, 0, 72},
}};

/// The paper's strings were "generally less than 20" long: the largest size, up to 10, at which
/// members average at most 15 symbols.
std::size_t size_for(const table1::Target& target) {
  std::size_t size = 10;
  while (Sample(target.members(200, size, 0)).strings.symbols().size() > std::size_t{15} * 200) {
    --size;
  }
  return size;
}

std::vector<double> error_rates(const Language& model, const table1::Target& target) {
  const std::size_t size = size_for(target);
  const Evaluation result =
      evaluate(model, target.members(500, size, 2), target.negatives(500, size, 3));
  return {100 * result.false_positive_rate(), 100 * result.false_negative_rate()};
}

void print_table(bool baselines) {
  fmt::print("| Language | {}1+2-subseq FP | FN | R | GapWeighted FP | FN | R |\n|---|",
             baselines ? "PCFG FP | FN | HMM FP | FN | " : "");
  fmt::print("{}\n", table1::detail::repeated("--:|", baselines ? 10 : 6));
  for (std::size_t row = 0; row < published.size(); ++row) {
    const table1::Target& target = table1::targets()[row];
    const Sample examples(target.members(100, size_for(target), 1));
    std::size_t column = baselines ? 0 : 4;
    const auto cells = [&](const std::vector<double>& figures) {
      for (const double figure : figures) {
        fmt::print(" {:g} ({:g}) |", figure, published[row][column++]);
      }
    };
    fmt::print("| {} |", target.name);
    if (baselines) {
      cells(error_rates(learn_pcfg(examples), target));
      cells(error_rates(learn_hmm(examples), target));
    }
    for (const char* kernel : kernels) {
      const Plane plane = learn_span(examples, parse_feature_map(kernel));
      cells(error_rates(plane, target));
      cells({static_cast<double>(plane.dimension())});
    }
    fmt::print("\n");
    std::fflush(stdout);
  }
}

/// The paper's remark on k = 3: the rank grows until 100 examples no longer fill the plane.
void print_longer_features() {
  fmt::print("\n| Language | FP | FN | R | R from 3,000 examples |\n|---|--:|--:|--:|--:|\n");
  const auto map = parse_feature_map("parikh+subsequence:2+subsequence:3");
  for (const table1::Target& target : table1::targets()) {
    const Plane plane = learn_span(target.members(100, size_for(target), 1), map);
    const std::vector<double> rates = error_rates(plane, target);
    fmt::print("| {} | {:g} | {:g} | {} | {} |\n", target.name, rates[0], rates[1],
               plane.dimension(),
               learn_span(target.members(3000, size_for(target), 1), map).dimension());
  }
}

/// A grammar of our own drawing in place of the competition's. Half of the non-members are uniform
/// strings, and half are members with one symbol changed.
void print_omphalos() {
  const Cfg truth = testing::omphalos_like(4, 24);
  const Sample members = truth.generate(500, {.seed = 2, .longest = 60});
  Sample others(truth.alphabet(), {});
  for (Random random(3); others.size() < members.size();) {
    const Text member = members[random.below(members.size())];
    Word word(member.begin(), member.end());
    const auto any_symbol = [&] {
      return static_cast<Symbol>(random.below(truth.alphabet().size()));
    };
    const std::size_t place = random.below(word.size());
    word[place] = any_symbol();
    if (others.size() % 2 == 0) {
      std::ranges::generate(word, any_symbol);
    }
    if (!truth.contains(word)) {
      others.strings.add(word);
    }
  }
  fmt::print(
      "\n| Examples | HMM FP | FN | 1+2-subseq FP | FN | R | GapWeighted FP | FN | R | `grammar` "
      "FP | FN |\n|--:|{}\n",
      table1::detail::repeated("--:|", 10));
  for (const std::size_t count : {100, 1000}) {
    const Sample examples = truth.generate(count, {.seed = 1, .longest = 60});
    const auto cells = [&](const Language& model) {
      const Evaluation result = evaluate(model, members, others);
      fmt::print(" {:g} | {:g} |", 100 * result.false_positive_rate(),
                 100 * result.false_negative_rate());
    };
    fmt::print("| {} |", count);
    cells(learn_hmm(examples));
    for (const char* kernel : kernels) {
      const Plane plane = learn_span(examples, parse_feature_map(kernel));
      cells(plane);
      fmt::print(" {} |", plane.dimension());
    }
    cells(learn_grammar(examples));
    fmt::print("\n");
  }
}

/// Kernel PCA against exact SPAN, on strings three times as long as the examples.
void print_agreement(const char* kernel) {
  std::size_t total = 0;
  std::size_t same = 0;
  std::size_t same_dimension = 0;
  for (const table1::Target& target : table1::targets()) {
    for (const std::size_t count : {100, 1000}) {
      const Sample examples(target.members(count, 10, 1));
      const Plane exact = learn_span(examples, parse_feature_map(kernel));
      const KernelPca rounded =
          learn_kernel_pca(examples, parse_kernel(kernel), {.held_out = false});
      same_dimension += std::cmp_equal(exact.dimension(), rounded.dimension()) ? 1 : 0;
      for (const auto& strings : {target.members(1000, 30, 2), target.negatives(1000, 30, 3)}) {
        total += strings.size();
        for (const std::string& string : strings) {
          same += exact.accepts(string) == rounded.accepts(string) ? 1 : 0;
        }
      }
    }
  }
  fmt::print("{}: kernel PCA agrees with SPAN on {} of {} verdicts and {} of 32 dimensions\n",
             kernel, same, total, same_dimension);
}

}  // namespace

int main(int count, char** words) try {
  const std::string_view option = count == 2 ? words[1] : "";
  const bool kernels_only = option == "--kernels-only";
  if (count > 1 && !kernels_only && option != "--extras-only") {
    throw InputError("the options are --kernels-only and --extras-only");
  }
  if (!kernels_only) {
    print_omphalos();
    print_longer_features();
  }
  if (option == "--extras-only") {
    return 0;
  }
  const auto start = std::chrono::steady_clock::now();
  print_table(!kernels_only);
  fmt::print("\nPercentages, with the paper's in parentheses. The table took {:.1f} s.\n\n",
             std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  std::ranges::for_each(kernels, print_agreement);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench_table2: %s\n", error.what());
  return 2;
}
