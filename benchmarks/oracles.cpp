// Queries, accuracy and time of the congruential CFG learner on small input languages.
//   bench_oracles [--data DIR]
// With DIR, JSON and Lisp are also learned from DIR/syntax/*/train.txt. Times are CPU times.

#include <algorithm>
#include <ctime>
#include <fmt/core.h>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

#include <langspan/distributional/congruential.hpp>

#include "support/input_languages.hpp"

namespace {

using namespace langspan;
using Lines = std::vector<std::string>;

constexpr std::size_t test_size = 1000;

Lines read_lines(const std::string& path) {
  std::ifstream file(path);
  if (!file) {
    throw InputError("cannot open " + path);
  }
  Lines lines;
  for (std::string line; std::getline(file, line);) {
    lines.push_back(line);
  }
  return lines;
}

Lines generated(const Cfg& grammar) {
  Lines lines;
  grammar.generate(test_size, {.seed = 1000},
                   [&](WordView word) { lines.push_back(grammar.alphabet().spell(word)); });
  return lines;
}

double accepted_share(const Cfg& grammar, const Lines& lines) {
  const auto accepts = [&](const std::string& line) { return grammar.accepts(line); };
  return static_cast<double>(std::ranges::count_if(lines, accepts)) /
         static_cast<double>(lines.size());
}

struct Run {
  std::size_t queries;
  double precision;
  double recall;
  double seconds;

  [[nodiscard]] double f1() const { return 2 * precision * recall / (precision + recall); }
};

Run run(const Cfg& target, const Lines& examples, const Lines& members) {
  std::clock_t own_time = -std::clock();
  const Oracle oracle = [&](const std::string& line) {
    own_time += std::clock();
    const bool member = target.accepts(line);
    own_time -= std::clock();
    return member;
  };
  const Cfg learned = learn_congruential(examples, oracle);
  own_time += std::clock();
  return {.queries = oracle.queries(),
          .precision = accepted_share(target, generated(learned)),
          .recall = accepted_share(learned, members),
          .seconds = static_cast<double>(own_time) / CLOCKS_PER_SEC};
}

void given_examples(const std::string& data) {
  fmt::print(
      "| Language | Examples | Queries | Precision | Recall | F1 | Outside the oracle |\n"
      "|---|---|---|---|---|---|---|\n");
  for (const auto& [name, target] : testing::input_languages()) {
    if (name == "json" || name == "lisp") {
      const std::string folder = fmt::format("{}/syntax/{}/", data, name);
      const Lines examples = read_lines(folder + "train.txt");
      const Run one = run(target, examples, read_lines(folder + "positive.txt"));
      fmt::print("| {} | {} | {} | {:.3f} | {:.3f} | {:.3f} | {:.2f} s |\n", name, examples.size(),
                 one.queries, one.precision, one.recall, one.f1(), one.seconds);
    }
  }
}

void random_examples(std::size_t count) {
  constexpr std::size_t draws = 5;
  fmt::print("\nFrom {} random examples, {} draws:\n\n", count, draws);
  fmt::print(
      "| Language | Queries, median | most | F1, median | least | Outside the oracle |\n"
      "|---|---|---|---|---|---|\n");
  for (const auto& [name, target] : testing::input_languages()) {
    std::vector<Run> runs;
    for (std::uint64_t seed = 101; runs.size() < draws; ++seed) {
      runs.push_back(
          run(target, testing::covering_examples(target, count, seed), generated(target)));
    }
    const auto ranked = [&](auto measure, std::size_t rank) {
      std::ranges::sort(runs, {}, measure);
      return std::invoke(measure, runs[rank]);
    };
    fmt::print("| {} | {} | {} | {:.3f} | {:.3f} | {:.2f} s |\n", name,
               ranked(&Run::queries, draws / 2), ranked(&Run::queries, draws - 1),
               ranked(&Run::f1, draws / 2), ranked(&Run::f1, 0), ranked(&Run::seconds, draws / 2));
  }
}

}  // namespace

int main(int count, char** words) {
  try {
    const Lines arguments(words + 1, words + count);
    if (arguments.size() == 2 && arguments[0] == "--data") {
      given_examples(arguments[1]);
    } else if (!arguments.empty()) {
      throw InputError("usage: bench_oracles [--data DIR]");
    }
    random_examples(30);
    random_examples(300);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
  return 0;
}
