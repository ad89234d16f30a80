// Queries, accuracy and time of `learn_input_language` on one language, as a row of a table.
//   bench_parsers SEED GRAMMAR.ebnf
//   bench_parsers SEED FOLDER --oracle|--oracle-quoted COMMAND
// The seed draws the programs, or splits the folder's files. Times are CPU times on one thread.

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <fmt/core.h>
#include <fstream>
#include <iostream>
#include <iterator>
#include <set>
#include <string>
#include <vector>

#include <langspan/distributional/input_language.hpp>
#include <langspan/io/oracles/command.hpp>

#include "support/token_languages.hpp"

namespace parser_benchmark {
namespace {

using namespace langspan;
using Texts = std::vector<std::string>;
using Judge = std::function<bool(const std::string&)>;

constexpr std::size_t most_examples = 60;
constexpr std::size_t most_tests = 200;
constexpr std::size_t samples = 300;

std::string read_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw InputError("cannot open " + path.string());
  }
  return {std::istreambuf_iterator<char>(file), {}};
}

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

double share(const Texts& texts, const Judge& holds) {
  return static_cast<double>(std::ranges::count_if(texts, holds)) /
         static_cast<double>(texts.size());
}

std::size_t mean_length(const Texts& texts) {
  std::size_t bytes = 0;
  for (const std::string& text : texts) {
    bytes += text.size();
  }
  return bytes / texts.size();
}

struct Subject {
  Judge judge;
  /// The examples, and then the tests.
  Texts members;
};

Subject random_programs(const std::string& path, Random& random) {
  const testing::TokenLanguage language(read_file(path));
  Texts programs(most_examples + most_tests);
  std::ranges::generate(programs,
                        [&] { return language.draw(random, random.between(200, 700), 2000); });
  return {language, programs};
}

Subject real_files(const std::string& folder, bool quoted, const std::string& command,
                   Random& random) {
  std::set<std::filesystem::path> paths(std::filesystem::directory_iterator(folder), {});
  if (paths.size() < 2) {
    throw InputError(folder + " has too few files");
  }
  const io::CommandOptions options{.extension = paths.begin()->extension(),
                                   .quoted = quoted,
                                   .on_failure = [](const io::OracleFailure&) {}};
  Subject subject{.judge = quoted ? Judge(io::LineOracle(command, options))
                                  : Judge(io::FileOracle(command, options)),
                  .members = {}};
  std::ranges::transform(paths, std::back_inserter(subject.members), read_file);
  random.shuffle(subject.members);
  subject.members.resize(std::min(subject.members.size(), most_examples + most_tests));
  std::erase_if(subject.members, std::not_fn(subject.judge));
  return subject;
}

/// Non-members that are one token away from a test: it is dropped, or another is put before it.
Texts near_misses(const Texts& tests, const Lexer& lexer, const Judge& judge, Random& random) {
  Texts found;
  for (std::size_t i = 0; i < samples; ++i) {
    std::string text = tests[i % tests.size()];
    const auto spans = lexer.split(text).spans;
    if (!spans.empty()) {
      const auto [begin, end] = spans[random.below(spans.size())];
      const auto [from, to] = spans[random.below(spans.size())];
      text.replace(begin, i % 2 == 0 ? end - begin : 0,
                   i % 2 == 0 ? " " : ' ' + text.substr(from, to - from) + ' ');
      found.insert(found.end(), judge(text) ? 0 : 1, text);
    }
  }
  return found;
}

void measure(const std::string& name, const Subject& subject, Random& random) {
  const auto count =
      static_cast<std::ptrdiff_t>(std::min(most_examples, subject.members.size() * 2 / 3));
  const Texts examples(subject.members.begin(), subject.members.begin() + count);
  const Texts tests(subject.members.begin() + count, subject.members.end());
  double own_time = -cpu_seconds();
  const Oracle oracle = [&](const std::string& text) {
    own_time += cpu_seconds();
    const bool member = subject.judge(text);
    own_time -= cpu_seconds();
    return member;
  };
  const LexedGrammar learned = learn_input_language(examples, oracle);
  own_time += cpu_seconds();

  std::set<std::string> distinct;
  learned.generate(samples, {}, [&](std::string_view text) { distinct.emplace(text); });
  const Texts generated(distinct.begin(), distinct.end());
  const Judge accepts = [&](const std::string& text) { return learned.accepts(text); };
  const double recall = share(tests, accepts);
  const double precision = share(generated, subject.judge);
  const double lenience =
      share(near_misses(tests, learned.lexer(), subject.judge, random), accepts);

  double megabytes = 0;
  const double start = cpu_seconds();
  learned.generate(10'000'000 / mean_length(examples), {}, [&](std::string_view text) {
    megabytes += 1e-6 * static_cast<double>(text.size());
  });
  fmt::print(
      "| {} | {} + {} | {} | {:.3f} | {:.3f} | {:.3f} | {:.3f} | {} / {} | {} | {:.3f} | {:.0f} "
      "|\n",
      name, examples.size(), tests.size(), oracle.queries(), recall, precision,
      2 * recall * precision / (recall + precision), lenience, mean_length(generated),
      mean_length(examples), learned.rule_count(),
      1000 * own_time / static_cast<double>(oracle.queries()), megabytes / (cpu_seconds() - start));
}

}  // namespace
}  // namespace parser_benchmark

int main(int count, char** words) try {
  using namespace parser_benchmark;
  const std::vector<std::string> arguments(words + 1, words + count);
  if (arguments.size() != 2 && arguments.size() != 4) {
    throw langspan::InputError(
        "usage: bench_parsers SEED (GRAMMAR.ebnf | FOLDER --oracle|--oracle-quoted COMMAND)");
  }
  langspan::Random random(std::stoull(arguments[0]));
  measure(std::filesystem::path(arguments[1]).filename(),
          arguments.size() == 2
              ? random_programs(arguments[1], random)
              : real_files(arguments[1], arguments[2] == "--oracle-quoted", arguments[3], random),
          random);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
