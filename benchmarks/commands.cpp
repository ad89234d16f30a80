// Does through the library what a command line of commands.py asks, and prints the CPU
// milliseconds. Plain strings are first read into a vector, and an oracle is a function; models are
// loaded and saved, as by the program.
//   bench_commands COMMAND ARGUMENT...
//   bench_commands judge MODEL          answers the program's queries, as an oracle

#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <set>
#include <sstream>

#include <langspan/io.hpp>
#include <langspan/kernels.hpp>
#include <langspan/langspan.hpp>
#include <langspan/report.hpp>

#include "timing.hpp"

namespace langspan::commands_benchmark {
namespace {

using Lines = std::vector<std::string>;

Lines lines_of(const std::string& path) {
  Lines lines;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    lines.push_back(line);
  }
  return lines;
}

/// A command line, and the plain files that it names, in memory.
class Job {
 public:
  explicit Job(const Lines& given) {
    const std::set<std::string> flags{"--quiet",  "--json",      "--open",    "--prefixes",
                                      "--online", "--drop-open", "--finished"};
    for (std::size_t i = 0; i < given.size(); ++i) {
      const std::string& word = given[i];
      if (word.starts_with('-')) {
        options_[word] = flags.contains(word) ? "" : given.at(++i);
      } else {
        positional_.push_back(word);
      }
      hold(given[i]);
    }
  }

  [[nodiscard]] const std::string& command() const { return positional_.at(0); }
  [[nodiscard]] std::span<const std::string> files() const {
    return std::span(positional_).subspan(1);
  }
  [[nodiscard]] bool has(const std::string& key) const { return options_.contains(key); }
  [[nodiscard]] std::string text(const std::string& key, const std::string& fallback = "") const {
    return has(key) ? options_.at(key) : fallback;
  }
  [[nodiscard]] double real(const std::string& key) const { return std::stod(text(key, "0")); }
  [[nodiscard]] std::size_t whole(const std::string& key) const {
    return std::stoul(text(key, "0"));
  }

  [[nodiscard]] const Lines& lines(const std::string& path) const { return lines_.at(path); }

  /// With `saved`, they are read as its examples were.
  const Source& strings(const std::string& path, const io::SavedModel* saved = nullptr) {
    if (!sources_.contains(path)) {
      const io::Files opened = saved != nullptr ? io::Files({path}, saved->input, {})
                                                : io::Files({path}, input_options());
      sources_[path] = std::make_unique<io::Files>(opened);
    }
    return *sources_[path];
  }

  void save(const Model& model) const { io::save(text("-o"), {model}); }

 private:
  void hold(const std::string& path) {
    if (path.find('.') != std::string::npos || path == "out" ||
        !std::filesystem::is_regular_file(path)) {
      return;
    }
    const Lines& all = lines_[path] = lines_of(path);
    const auto has_words = [](const std::string& line) {
      return !line.starts_with('(') && line.find(' ') != std::string::npos;
    };
    if (std::ranges::none_of(all, has_words)) {
      sources_[path] = std::make_unique<RangeSource<const Lines>>(all);
      return;
    }
    std::vector<Lines>& split = sentences_[path];
    for (const std::string& line : all) {
      split.push_back(words(line));
    }
    sources_[path] = std::make_unique<RangeSource<const std::vector<Lines>>>(split);
  }

  [[nodiscard]] io::InputOptions input_options() const {
    io::InputOptions options{.case_pattern = text("--case-pattern"),
                             .window = real("--window"),
                             .drop_open = has("--drop-open")};
    if (command() == "learn") {
      options.labels = io::Labels::positive;
    }
    if (has("--time")) {
      options.columns = io::Columns{text("--case"), text("--event"), text("--time")};
    }
    return options;
  }

  Lines positional_;
  std::map<std::string, std::string> options_;
  std::map<std::string, Lines> lines_;
  std::map<std::string, std::vector<Lines>> sentences_;
  std::map<std::string, std::unique_ptr<Source>> sources_;
};

std::function<bool(const std::string&)> judge(const std::string& path) {
  return [target = io::load(path).model](const std::string& line) {
    const auto* trees = target.as<TreeGrammar>();
    return trees != nullptr ? trees->accepts(Tree(line)) : target.accepts(line);
  };
}

std::vector<Tree> trees_of(const Lines& lines) {
  std::vector<Tree> trees;
  trees.reserve(lines.size());
  for (const std::string& line : lines) {
    trees.emplace_back(line);
  }
  return trees;
}

Model learn_as_asked(Job& job) {
  const std::string& path = job.files()[0];
  const Source& all = job.strings(path);
  const auto map = [&](const char* usual) {
    return parse_feature_map(job.text("--kernel", usual));
  };
  const auto kernel = [&] { return parse_kernel(job.text("--kernel", "parikh+subsequence:2")); };
  const auto oracle = [&] { return judge(words(job.text("--oracle-lines")).back()); };
  const BaselineOptions baseline{.states = job.whole("--states"),
                                 .restarts = job.whole("--restarts"),
                                 .iterations = job.whole("--iterations")};

  std::map<std::string, std::function<Model()>> learners;
  learners["auto"] = [&] {
    return learn(
        all, {.noise = job.real("--noise"),
              .negative =
                  job.has("--negative") ? Sample(job.strings(job.text("--negative"))) : Sample()});
  };
  learners["span"] = [&] {
    const AnyFeatureMap pairs = map("parikh+subsequence:2");
    return job.has("--noise") ? learn_noisy_span(all, pairs, job.real("--noise"))
                              : learn_span(all, pairs);
  };
  learners["lattice"] = [&] { return learn_lattice(all, map("parikh")); };
  learners["bounds"] = [&] {
    return learn_bounds(all, map("parikh"), {.prefixes = job.has("--prefixes")});
  };
  learners["support"] = [&] { return learn_support(all, map("strictly-local:2")); };
  learners["kpca"] = [&] {
    return learn_kernel_pca(all, kernel(), {.components = job.whole("--components")});
  };
  learners["half-space"] = [&] {
    const auto* files = dynamic_cast<const io::Files*>(&all);
    return files == nullptr ? learn_half_space(all, kernel())
                            : learn_classifier(files->labelled(io::Labels::positive),
                                               files->labelled(io::Labels::negative), kernel());
  };
  learners["hmm"] = [&] { return learn_hmm(all, baseline); };
  learners["pcfg"] = [&] { return learn_pcfg(all, baseline); };
  learners["grammar"] = [&] { return learn_grammar(all); };
  learners["substitutable"] = [&] {
    return learn_substitutable(all, {.online = job.has("--online")});
  };
  learners["substitutable:1:1"] = [&] { return learn_substitutable(all, {.k = 1, .l = 1}); };
  learners["mcfg"] = [&] { return learn_mcfg(all); };
  learners["treebank"] = [&] { return learn_treebank(trees_of(job.lines(path))); };
  learners["substitutable-tree"] = [&] {
    return learn_substitutable_tree(trees_of(job.lines(path)));
  };
  learners["congruential"] = [&] {
    return job.has("--lexer") ? Model(learn_input_language(job.lines(path), oracle()))
                              : Model(learn_congruential(all, oracle()));
  };
  learners["congruential-mcfg"] = [&] { return learn_congruential_mcfg(all, oracle()); };
  learners["congruential-tree"] = [&] {
    return learn_congruential_tree(job.lines(path), oracle());
  };
  learners["context-deterministic"] = [&] { return learn_context_deterministic(all, oracle()); };
  return learners.at(job.text("--method", job.has("--kernel") ? "span" : "auto"))();
}

void discard(std::string_view /*rows*/) {}

template <std::derived_from<Language> Kind>
const Kind& kind_of(const io::SavedModel& saved) {
  const Kind* found = saved.model.as<Kind>();
  return found != nullptr ? *found : throw Error("the model is of another kind");
}

/// The commands whose first argument is a model.
void use_model(Job& job) {
  const io::SavedModel saved = io::load(job.files()[0]);
  const Model& model = saved.model;
  const auto second = [&] { return io::load(job.files()[1]); };
  const auto strings = [&](const std::string& key = "") -> const Source& {
    return job.strings(key.empty() ? job.files()[1] : job.text(key), &saved);
  };
  std::ostringstream out;

  std::map<std::string, std::function<void()>> calls;
  calls["check"] = [&] {
    const Ending ending = job.has("--open") ? Ending::open : Ending::finished;
    job.has("--quiet") ? check(model, strings())
                       : io::write_verdicts(model, strings(), discard,
                                            {.ending = ending, .json = job.has("--json")});
  };
  calls["score"] = [&] { io::write_scores(model, strings(), discard); };
  calls["watch"] = [&] { io::watch(saved, job.files()[1], discard, {.finished = true}); };
  calls["eval"] = [&] {
    if (const auto* files =
            job.has("--positive") ? nullptr : dynamic_cast<const io::Files*>(&strings())) {
      evaluate(model, files->labelled(io::Labels::positive), files->labelled(io::Labels::negative),
               {.auc = true});
    } else {
      evaluate(model, strings("--positive"), strings("--negative"), {.auc = true});
    }
  };
  calls["show"] = [&] {
    job.files().size() > 1 ? write_report(out, model, strings())
                           : io::show(model, job.text("--format", "text"), out);
  };
  calls["project"] = [&] { io::write_projections(kind_of<KernelPca>(saved), strings(), discard); };
  calls["parse"] = [&] { io::write_derivations(model, strings(), discard); };
  calls["generate"] = [&] { generate(model, job.whole("-n"), {}, discard); };
  calls["prune"] = [&] { out << prune(kind_of<Mcfg>(saved), job.whole("--max-length")); };
  calls["yields"] = [&] { job.save(kind_of<TreeGrammar>(saved).yields()); };
  calls["edit"] = [&] { job.save(allow(kind_of<ConstraintModel>(saved), strings("--allow"))); };
  calls["diff"] = [&] {
    diff(kind_of<ConstraintModel>(saved), kind_of<ConstraintModel>(second()));
  };
  calls["intersect"] = [&] { job.save(intersect(model, second().model)); };
  calls["unite"] = [&] { job.save(unite(model, second().model)); };
  calls["substitute"] = [&] {
    Substitution substitution;
    for (const std::string& line : job.lines(job.files()[1])) {
      const std::size_t tab = line.find('\t');
      substitution.add(line.substr(0, tab), words(line.substr(tab + 1)));
    }
    job.save(substitute(model, substitution));
  };
  calls["merge"] = [&] {
    std::vector<io::SavedModel> shards{saved};
    std::ranges::transform(job.files().subspan(1), std::back_inserter(shards), io::load);
    job.save(io::merge(shards).model);
  };
  calls.at(job.command())();
}

void run(Job& job) {
  const std::string& first = job.files()[0];
  if (job.command() == "learn") {
    job.save(learn_as_asked(job));
  } else if (job.command() == "import") {
    job.save(io::read_grammar(first).model);
  } else if (job.command() == "templates") {
    io::learn_templates({first});
  } else if (job.command() == "gram") {
    gram(job.strings(first), parse_kernel(job.text("--kernel")));
  } else {
    use_model(job);
  }
}

void answer_queries(const Job& job) {
  const auto is_member = judge(job.files()[0]);
  for (std::string line; std::getline(std::cin, line);) {
    std::cout << is_member(line) << '\n' << std::flush;
  }
}

void serve(const Lines& command_line) {
  Job job(command_line);
  if (job.command() == "judge") {
    answer_queries(job);
    return;
  }
  set_thread_count(static_cast<unsigned>(job.whole("--threads")));
  const double seconds = testing::best_seconds(1, [&] { run(job); }, 0, testing::processor_seconds);
  std::cerr << 1e3 * seconds << '\n';
}

}  // namespace
}  // namespace langspan::commands_benchmark

int main(int count, char** words) try {
  langspan::commands_benchmark::serve({words + 1, words + count});
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
