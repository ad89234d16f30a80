// Every method and command, as a whole process and as a library call, at three sizes.
//   bench_commands PATH/TO/langspan [START-OF-JOB-NAME]
// The library gets its strings in memory, and neither saves a model nor writes a file.

#include <fcntl.h>
#include <fmt/core.h>
#include <iostream>
#include <spawn.h>
#include <sstream>
#include <sys/wait.h>
#include <unistd.h>

#include <langspan/io.hpp>
#include <langspan/kernels.hpp>
#include <langspan/langspan.hpp>
#include <langspan/report.hpp>

#include "support/strings.hpp"
#include "support/temporary.hpp"
#include "timing.hpp"

namespace {

using namespace langspan;
using Lines = std::vector<std::string>;

const char* const deliveries = R"(
  S -> order Items Pay Ship done | order Items cancel done
  Items -> add | add Items | add Items remove Items
  Pay -> card | voucher card | card declined Pay
  Ship -> pack send | pack send bounce Ship)";
const char* const formulas = "F -> p | q | r | ~ F . | ( F & F ) | [ F > F ]";
const char* const crossings = R"(
  S(x1 y1 x2 y2) <- A(x1, x2), B(y1, y2)
  A(k, l)
  A(p x1, r x2) <- A(x1, x2)
  B(m, n)
  B(q x1, s x2) <- B(x1, x2))";
const char* const twins = "S -> (A b b)\n(A $1 $2) -> (g $1 $2) | (A (f a $1) (f a $2))";

/// One input, in each form that a job may want.
struct Data {
  Lines lines;
  std::vector<Lines> sentences;
};

/// Of every five strings of the grammar, one is spoiled if `spoil` is set.
Data draw(const std::string& source, std::size_t count, bool spoil) {
  Data data;
  Random random(count);
  if (source == "proteins") {
    while (data.lines.size() < count) {
      data.lines.push_back(
          testing::random_string(random, "ACDEFGHIKLMNPQRSTVWY", random.between(40, 160)));
    }
    return data;
  }
  const std::optional trees = source == twins ? std::optional(TreeGrammar(source)) : std::nullopt;
  const Mcfg grammar = trees ? trees->preorder() : Mcfg(source);
  grammar.generate(count, {.seed = count, .longest = source == crossings ? 16 : 30},
                   [&](WordView drawn) {
                     Word word(drawn.begin(), drawn.end());
                     if (spoil && random.below(5) == 0) {
                       word[random.below(word.size())] = word[random.below(word.size())];
                     }
                     data.lines.push_back(trees ? trees->tree_of(word).brackets()
                                                : grammar.alphabet().spell(word));
                     data.sentences.push_back(words(data.lines.back()));
                   });
  return data;
}

struct Job {
  std::string name;
  std::string source;
  std::size_t usual;
  /// Options of `learn` for the MODEL that the job starts from, if any.
  std::string training;
  /// DATA is the file of strings, COUNT their number, and JUDGE this program as an oracle.
  std::string command;
  std::function<void(const Data&, const Model&)> call;
};

void discard(std::string_view /*rows*/) {}

Model target_named(const std::string& name) {
  return name == "twins" ? Model(TreeGrammar(twins))
                         : Model(Mcfg(name == "formulas" ? formulas : crossings));
}

std::function<bool(const std::string&)> judge(const std::string& name) {
  return [target = target_named(name)](const std::string& line) {
    const auto* trees = target.as<TreeGrammar>();
    return trees != nullptr ? trees->accepts(Tree(line)) : target.accepts(line);
  };
}

std::vector<Job> learning_jobs() {
  const auto job = [](const std::string& method, const char* source, std::size_t usual,
                      const auto& call, const std::string& options = "") {
    return Job{"learn, " + method,
               source,
               usual,
               "",
               "learn DATA -o OUT --method " + method + ' ' + options,
               [call](const Data& data, const Model&) { call(data); }};
  };
  const auto pairs = Parikh{} + Subsequence(2);
  return {job("auto", deliveries, 100'000, [](const Data& data) { learn(data.sentences); }),
          job("span", deliveries, 100'000,
              [=](const Data& data) { learn_span(data.sentences, pairs); }),
          job("support", deliveries, 100'000,
              [](const Data& data) { learn_support(data.sentences, StrictlyLocal(2)); }),
          job("kpca", deliveries, 100'000,
              [=](const Data& data) { learn_kernel_pca(data.sentences, pairs); }),
          job("hmm", deliveries, 1000, [](const Data& data) { learn_hmm(data.sentences); }),
          job(
              "pcfg", formulas, 100,
              [](const Data& data) { learn_pcfg(data.lines, {.states = 8, .restarts = 2}); },
              "--states 8 --restarts 2"),
          job("substitutable", formulas, 10'000,
              [](const Data& data) { learn_substitutable(data.lines); }),
          job("mcfg", crossings, 100, [](const Data& data) { learn_mcfg(data.lines); }),
          job(
              "congruential", formulas, 100,
              [](const Data& data) { learn_congruential(data.lines, judge("formulas")); },
              "--oracle-lines 'JUDGE formulas'"),
          job(
              "congruential-mcfg", crossings, 100,
              [](const Data& data) { learn_congruential_mcfg(data.lines, judge("crossings")); },
              "--oracle-lines 'JUDGE crossings'"),
          job(
              "congruential-tree", twins, 100,
              [](const Data& data) { learn_congruential_tree(data.lines, judge("twins")); },
              "--oracle-lines 'JUDGE twins'")};
}

std::vector<Job> checking_jobs() {
  std::vector<Job> jobs;
  const auto add = [&](const std::string& method, const char* source, std::size_t usual) {
    const auto either = [source](auto use) {
      return [=](const Data& data, const Model& model) {
        source == deliveries ? use(model, data.sentences) : use(model, data.lines);
      };
    };
    const std::string training = "--method " + method;
    jobs.push_back({"check --quiet, " + method, source, usual, training, "check MODEL DATA --quiet",
                    either([](const Model& model, const auto& all) { check(model, all); })});
    jobs.push_back({"check, " + method, source, usual, training, "check MODEL DATA",
                    either([](const Model& model, const auto& all) {
                      io::write_verdicts(model, all, discard);
                    })});
  };
  for (const char* method : {"auto", "span", "support", "kpca", "hmm"}) {
    add(method, deliveries, 100'000);
  }
  add("pcfg --states 8 --restarts 2", formulas, 2000);
  add("substitutable", formulas, 20'000);
  add("mcfg", crossings, 20'000);
  return jobs;
}

std::vector<Job> other_jobs() {
  const std::string cfg = "--method substitutable";
  return {
      {"eval", deliveries, 100'000, "--method auto", "eval MODEL --positive DATA --negative DATA",
       [](const Data& data, const Model& model) {
         evaluate(model, data.sentences, data.sentences);
       }},
      {"show --format html", deliveries, 100'000, "--method auto", "show MODEL DATA --format html",
       [](const Data& data, const Model& model) {
         std::ostringstream page;
         write_report(page, model, data.sentences);
       }},
      {"project", deliveries, 100'000, "--method kpca --components 3", "project MODEL DATA",
       [](const Data& data, const Model& model) {
         io::write_projections(*model.as<KernelPca>(), data.sentences, discard);
       }},
      {"gram", "proteins", 1000, "", "gram DATA --kernel spectrum:3 --format npy",
       [](const Data& data, const Model&) { gram(data.lines, Spectrum(3)); }},
      {"parse", formulas, 20'000, cfg, "parse MODEL DATA",
       [](const Data& data, const Model& model) {
         io::write_derivations(model, data.lines, discard);
       }},
      {"generate", formulas, 100'000, cfg, "generate MODEL -n COUNT",
       [](const Data& data, const Model& model) {
         std::ignore = model.as<Mcfg>()->generate(data.lines.size());
       }}};
}

class Bench {
 public:
  Bench(const std::string& program, const std::string& self)
      : places_{{"JUDGE", self + " --judge"},
                {"DATA", folder_.path("data.txt")},
                {"MODEL", folder_.path("model.json")},
                {"OUT", folder_.path("out.json")},
                {"PROGRAM", program}} {}

  void run(const Job& job) {
    if (!job.training.empty()) {
      write(draw(job.source, std::min<std::size_t>(job.usual / 10, 2000), false));
      execute("learn DATA -o MODEL " + job.training);
    }
    fmt::print("| {} | {} ", job.name, job.usual);
    for (const std::size_t count : {std::size_t{10}, job.usual, 10 * job.usual}) {
      const Data data = draw(job.source, count, !job.training.empty());
      write(data);
      // A model prepares its tables when first used, so each run gets a new one.
      double library = 1e30;
      testing::best_seconds(
          2,
          [&] {
            const Model model =
                job.training.empty() ? Model(Cfg("S -> a")) : io::load(places_["MODEL"]).model;
            library = std::min(library, testing::best_seconds(1, [&] { job.call(data, model); }));
          },
          0.2);
      const double command = testing::best_seconds(2, [&] { execute(job.command); }, 0.2);
      fmt::print("| {:.1f} | {:.1f} ", 1e3 * library, 1e3 * command);
    }
    fmt::print("|\n");
    std::fflush(stdout);
  }

 private:
  void write(const Data& data) {
    std::ofstream file(places_["DATA"]);
    for (const std::string& line : data.lines) {
      file << line << '\n';
    }
    places_["COUNT"] = std::to_string(data.lines.size());
  }

  void execute(const std::string& command) {
    std::vector<std::string> arguments = io::split_command("PROGRAM " + command);
    std::vector<char*> pointers;
    for (std::string& argument : arguments) {
      const auto place = places_.find(argument.substr(0, argument.find(' ')));
      if (place != places_.end()) {
        argument.replace(0, place->first.size(), place->second);
      }
      pointers.push_back(argument.data());
    }
    pointers.push_back(nullptr);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    int status = 0;
    const int error = posix_spawn(&child, pointers[0], &files, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0 || waitpid(child, &status, 0) < 0 || !WIFEXITED(status) ||
        WEXITSTATUS(status) > 1) {
      throw Error("langspan " + command + " failed");
    }
  }

  testing::TemporaryFolder folder_;
  std::map<std::string, std::string> places_;
};

}  // namespace

int main(int count, char** arguments) try {
  const std::vector<std::string> given(arguments, arguments + count);
  if (given.at(1) == "--judge") {
    const auto is_member = judge(given.at(2));
    for (std::string line; std::getline(std::cin, line);) {
      std::cout << is_member(line) << '\n' << std::flush;
    }
    return 0;
  }
  fmt::print(
      "| Job | n | 10 strings: library | command | n: library | command | 10n: library | command "
      "|\n|---|--:|--:|--:|--:|--:|--:|--:|\n");
  Bench bench(given[1], given[0]);
  for (const auto& jobs : {learning_jobs(), checking_jobs(), other_jobs()}) {
    for (const Job& job : jobs) {
      if (count < 3 || job.name.starts_with(given[2])) {
        bench.run(job);
      }
    }
  }
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
