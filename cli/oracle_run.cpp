#include "oracle_run.hpp"

#include <algorithm>
#include <filesystem>
#include <fmt/core.h>
#include <map>
#include <mutex>

#include <langspan/grammar/lexing/lexed_grammar.hpp>
#include <langspan/grammar/types/tree_grammar.hpp>
#include <langspan/io/oracles/cache.hpp>
#include <langspan/io/oracles/command.hpp>
#include <langspan/io/output_file.hpp>

namespace langspan::cli {
namespace {

constexpr double longest_wait = 1e9;

bool has_output_file(const Arguments& arguments) {
  return arguments.has("--output") && arguments.text("--output") != "-";
}

bool reads_whole_files(const Training& training) {
  return training.input.settings.format == io::Format::file;
}

std::string commonest_extension(const Training& training) {
  std::map<std::string, std::size_t> counts{{"", 0}};
  for (const std::string& path : training.input.paths) {
    counts[std::filesystem::path(path).extension()] += reads_whole_files(training) ? 1 : 0;
  }
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })
      ->first;
}

OracleOptions read_oracle_options(const Training& training,
                                  const std::vector<OracleRun::Example>& examples) {
  const Arguments& arguments = training.arguments;
  const OracleOptions usual;
  const auto has_lines = [](const auto& example) {
    return example.text.find_first_of("\r\n") != std::string::npos;
  };
  return {.max_queries = arguments.whole("--max-queries", usual.max_queries),
          .max_time = Seconds(arguments.real("--max-time", longest_wait, 0, longest_wait)),
          .tests = arguments.whole("--oracle-tests", usual.tests, 0, 100'000),
          .progress = progress(),
          .keep_if_stopped = has_output_file(arguments),
          .single_lines = std::ranges::none_of(examples, has_lines) &&
                          (!reads_whole_files(training) || arguments.has("--oracle-lines"))};
}

/// Whether there is something at the path that an interrupted run may not replace.
bool holds_finished_work(const std::string& path) {
  try {
    if (!std::filesystem::is_regular_file(path)) {
      return false;
    }
    const Model model = load_model(path).model;
    const auto is_unfinished = [](const auto* grammar) {
      return grammar != nullptr && !grammar->finished();
    };
    return !is_unfinished(model.as<Mcfg>()) && !is_unfinished(model.as<LexedGrammar>()) &&
           !is_unfinished(model.as<TreeGrammar>());
  } catch (const std::exception&) {
    return true;
  }
}

}  // namespace

std::vector<Option> oracle_options() {
  return {
      {"--oracle", "CMD", "Run CMD FILE for each query; exit status 0 means a member"},
      {"--oracle-lines", "CMD", "Keep CMD running; it reads a query a line and answers 1 or 0"},
      {"--oracle-quoted", "CMD", "The same, with each query as a JSON string: for several lines"},
      {"--oracle-cache", "FILE", "Keep the answers here, and reuse those of earlier runs"},
      {"--oracle-timeout", "SECONDS", "The longest wait for one answer (default 10)"},
      {"--oracle-failures", "FOLDER", "For queries that crash or hang it (default MODEL.failures)"},
      {"--max-queries", "N", "Stop after N new queries, with the grammar so far (default 1000000)"},
      {"--max-time", "SECONDS", "Stop after this long, with the grammar so far"},
      {"--oracle-tests", "N", "Samples of the grammar that must pass in a row (default 200)"},
      {"--online", "", "Take the examples one at a time, in the order given"}};
}

/// The queries on which the oracle crashed or hung, which are what a tester is looking for.
class OracleRun::Failures {
 public:
  Failures(const Arguments& arguments, std::string extension, std::size_t examples)
      : folder_(arguments.text("--oracle-failures", has_output_file(arguments)
                                                        ? arguments.text("--output") + ".failures"
                                                        : "")),
        extension_(std::move(extension)),
        patience_(std::min<std::size_t>(examples / 2 + 1, 5)) {}

  /// An oracle that fails several times before it has accepted anything is broken.
  void add(const io::OracleFailure& failure) {
    const std::scoped_lock lock(mutex_);
    if (!failures_.try_emplace({failure.query.size(), failure.query}, failure).second) {
      return;
    }
    if (works_) {
      save(failure);
    } else if (failures_.size() >= patience_) {
      throw OracleError(failures_.begin()->second.message());
    }
  }

  void note_member() {
    const std::scoped_lock lock(mutex_);
    if (!std::exchange(works_, true)) {
      std::ranges::for_each(failures_, [&](const auto& entry) { save(entry.second); });
    }
  }

  void report() const {
    if (failures_.empty()) {
      return;
    }
    const auto hangs = static_cast<std::size_t>(
        std::ranges::count_if(failures_, [](const auto& entry) { return entry.second.timed_out; }));
    say(fmt::format(
        "the oracle crashed on {} and timed out on {}, which count as rejected{}\nthe shortest: {}",
        count_of(failures_.size() - hangs, "input"), hangs,
        folder_.empty() ? "" : "; see " + folder_, failures_.begin()->second.message()));
  }

 private:
  void save(const io::OracleFailure& failure) {
    constexpr std::size_t most_files = 1000;
    if (folder_.empty() || saved_++ >= most_files) {
      return;
    }
    make_folder(folder_);
    io::write_file(fmt::format("{}/{}-{:016x}{}", folder_, failure.timed_out ? "timeout" : "crash",
                               hash_sequence<char>(failure.query), extension_),
                   failure.query);
  }

  std::string folder_;
  std::string extension_;
  std::size_t patience_;
  std::mutex mutex_;
  bool works_ = false;
  std::size_t saved_ = 0;
  /// Shortest first.
  std::map<std::pair<std::size_t, std::string>, io::OracleFailure> failures_;
};

OracleRun::OracleRun(Training& training, const std::vector<Example>& examples)
    : training_(&training),
      extension_(commonest_extension(training)),
      options_(read_oracle_options(training, examples)),
      failures_(std::make_shared<Failures>(training.arguments, extension_, examples.size())),
      oracle_(make_oracle(examples)) {
  if (const std::string cache = training.arguments.text("--oracle-cache"); !cache.empty()) {
    const auto place = [](const std::string& path) {
      return std::filesystem::weakly_canonical(std::filesystem::absolute(path));
    };
    if (has_output_file(training.arguments) &&
        place(cache) == place(training.arguments.text("--output"))) {
      throw InputError(cache + ": the oracle cache and the model need different files");
    }
    oracle_ = io::cached_oracle(cache, oracle_);
  }
  screen(examples);
}

Oracle OracleRun::make_oracle(const std::vector<Example>& examples) const {
  const Arguments& arguments = training_->arguments;
  if (training_->oracle) {
    return {training_->oracle, {.recheck = true}};
  }
  const std::array<std::string_view, 3> keys{"--oracle", "--oracle-lines", "--oracle-quoted"};
  if (std::ranges::count_if(keys, [&](std::string_view key) { return arguments.has(key); }) != 1) {
    throw InputError(
        "this method needs one of --oracle CMD, --oracle-lines CMD and --oracle-quoted CMD");
  }
  for (const auto& [text, origin] : examples) {
    if (arguments.has("--oracle-lines") && text.find('\n') != std::string::npos) {
      throw InputError(
          origin +
          ": a string with a line break cannot be sent as a line; use --oracle-quoted or --oracle");
    }
  }
  const io::CommandOptions options{
      .timeout = Seconds(arguments.real("--oracle-timeout", io::CommandOptions().timeout.count(),
                                        1e-3, longest_wait)),
      .stop = progress().stop,
      .extension = extension_,
      .quoted = arguments.has("--oracle-quoted"),
      .on_failure = [failures = failures_](const io::OracleFailure& failure) {
        failures->add(failure);
      }};
  std::function<bool(const std::string&)> judge;
  if (arguments.has("--oracle")) {
    judge = io::FileOracle(arguments.text("--oracle"), options);
  } else {
    judge = io::LineOracle(arguments.text(options.quoted ? "--oracle-quoted" : "--oracle-lines"),
                           options);
  }
  const auto watched = [judge = std::move(judge), failures = failures_](const std::string& query) {
    const bool member = judge(query);
    if (member) {
      failures->note_member();
    }
    return member;
  };
  return {watched, {.concurrent = true, .recheck = true}};
}

void OracleRun::screen(const std::vector<Example>& examples) {
  constexpr std::size_t most_named = 20;
  // Half of a tight budget is left for learning, which refuses any other example that is wrong.
  const std::size_t count = std::min(examples.size(), options_.max_queries / 2);
  std::vector<const Example*> rejected;
  // The first is asked alone, so that a broken command is reported in the same words every time.
  for (std::size_t begin = 0, end = 1; begin < count; begin = std::exchange(end, end + 64)) {
    progress().step("examples", begin, count);
    std::vector<std::string> texts;
    for (std::size_t i = begin; i < std::min(end, count); ++i) {
      texts.push_back(examples[i].text);
    }
    for (std::size_t i = begin; const bool member : oracle_.ask_all(texts)) {
      rejected.insert(rejected.end(), member ? 0 : 1, &examples[i++]);
    }
  }
  if (2 * rejected.size() > count) {
    failures_->report();
    throw OracleError(
        fmt::format("{}: the oracle rejects the training example {}, and {} of {} in all",
                    rejected[0]->origin, quote(rejected[0]->text), rejected.size(), count));
  }
  for (std::size_t i = 0; i < std::min(rejected.size(), most_named); ++i) {
    say(rejected[i]->origin + ": left out, since the oracle rejects it");
  }
  if (rejected.size() > most_named) {
    say(fmt::format("left out {} in all", count_of(rejected.size(), "example")));
  }
  options_.queries_spent = oracle_.queries();
}

Model OracleRun::finish(Model model, std::size_t rules, const Caveats& caveats) const {
  const Seconds total = std::chrono::steady_clock::now() - start_;
  say(fmt::format(
      "learned {} with {} {} and {} asked again: {:.3f} s in the oracle, {:.3f} s outside it",
      count_of(rules, "rule"), oracle_.queries(), oracle_.queries() == 1 ? "query" : "queries",
      oracle_.rechecks(), oracle_.waited().count(), (total - oracle_.waited()).count()));
  failures_->report();
  if (!caveats.unfinished.empty()) {
    say("unfinished: " + caveats.unfinished);
  }
  if (options_.keep_if_stopped && progress().stop.stop_requested()) {
    std::string path = training_->arguments.text("--output");
    path += holds_finished_work(path) ? ".unfinished" : "";
    save_model(path, {.model = std::move(model), .input = training_->input.settings});
    say("the grammar so far is in " + path);
    throw Cancelled();
  }
  return model;
}

void make_folder(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) {
    throw InputError(path + ": cannot make the folder: " + error.message());
  }
}

}  // namespace langspan::cli
