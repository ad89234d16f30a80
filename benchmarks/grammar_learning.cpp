// The method `grammar` on grammars drawn from a seed, as Markdown.
//
//   bench_grammar_learning english|omphalos FIRST_SEED COUNT [SENTENCES]
//   bench_grammar_learning peers SEED 1 [SENTENCES]     beside `substitutable` and `pcfg`

#include <ctime>
#include <fmt/core.h>
#include <functional>
#include <string>

#include <langspan/baselines/pcfg.hpp>
#include <langspan/core/check.hpp>
#include <langspan/distributional/statistical.hpp>
#include <langspan/distributional/substitutable.hpp>

#include "support/random_grammars.hpp"

namespace {

using namespace langspan;

constexpr std::size_t longest_drawn = 40;

/// The share of 2,000 fresh strings of one grammar that the other accepts.
double share_derived(const Language& judge, const Mcfg& source) {
  const Totals totals = check(judge, source.generate(2000, {.seed = 2, .longest = longest_drawn}));
  return static_cast<double>(totals.accepted) / static_cast<double>(totals.total());
}

void print_learner_row(const std::string& name, const Cfg& truth,
                       const std::function<Model()>& learn) {
  const std::clock_t start = std::clock();
  const Model model = learn();
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  const Mcfg& learned = *grammar_in(model);
  fmt::print("| {} | {} | {:.3f} | {:.3f} | {} | {} | {:.1f} s |\n", name, truth.alphabet().size(),
             share_derived(truth, learned), share_derived(model, truth), learned.rule_count(),
             truth.rule_count(), seconds);
  std::fflush(stdout);
}

}  // namespace

int main(int count, char** words) try {
  const std::string kind = count > 3 ? words[1] : "";
  if (kind != "english" && kind != "omphalos" && kind != "peers") {
    throw InputError("usage: english|omphalos|peers FIRST_SEED COUNT [SENTENCES]");
  }
  const std::uint64_t first = std::stoull(words[2]);
  fmt::print(
      "| Seed | Words | Precision | Recall | Rules | True rules | Processor time "
      "|\n|---|--:|--:|--:|--:|--:|--:|\n");
  for (std::uint64_t seed = first; seed < first + std::stoull(words[3]); ++seed) {
    const Cfg truth = kind == "omphalos" ? testing::omphalos_like(seed, 12)
                                         : testing::EnglishLike(seed).grammar();
    const Sample examples = truth.generate(count > 4 ? std::stoull(words[4]) : 10'000,
                                           {.seed = 1, .longest = longest_drawn});
    print_learner_row(std::to_string(seed), truth, [&] { return learn_grammar(examples); });
    if (kind == "peers") {
      print_learner_row("substitutable", truth, [&] { return learn_substitutable(examples); });
      print_learner_row("pcfg", truth, [&] {
        return learn_pcfg(examples, {.states = 16, .restarts = 2, .iterations = 40});
      });
    }
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench_grammar_learning: %s\n", error.what());
  return 2;
}
