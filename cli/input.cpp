// The input options.

#include <langspan/io/detail/formats/folder.hpp>
#include <langspan/io/files.hpp>
#include <langspan/io/renaming.hpp>

#include "cli.hpp"

namespace langspan::cli {
namespace {

/// Says what was read when the first scan is complete.
class AnnouncedFiles final : public Source {
 public:
  AnnouncedFiles(io::Files files, Team team) : files_(std::move(files)), team_(std::move(team)) {}

  Alphabet scan(const Work& work) const override {  // NOLINT(modernize-use-nodiscard)
    std::atomic<std::size_t> count{0};
    Alphabet alphabet = files_.scan([&](const Chunk& chunk, const WaitForTurn& wait_for_turn) {
      count += chunk.strings.size();
      work(chunk, wait_for_turn);
    });
    if (!std::exchange(announced_, true) && team_.share.count == 1) {
      const io::InputSettings& settings = files_.settings();
      const bool events = files_.has_event_logs();
      const std::string words = events ? "events" : "words";
      const bool whole = settings.format == io::Format::file;
      say("read " + count_of(count, events ? "case" : (whole ? "file" : "string")) + " of " +
          (settings.tokens == Tokens::words ? words : "characters") + ", with " +
          count_of(alphabet.size(), "distinct symbol"));
    }
    return alphabet;
  }
  void scan_as(const Alphabet& known, const Work& work) const override {
    files_.scan_as(known, work);
  }
  void expect_rescan() const override { files_.expect_rescan(); }

 private:
  io::Files files_;
  Team team_;
  mutable bool announced_ = false;
};

Input as_input(const io::Files& files, const io::Names& names) {
  Input input{.strings = std::make_shared<io::Files>(files),
              .settings = files.settings(),
              .paths = files.paths()};
  std::ranges::for_each(files.notes(), say);
  if (!names.empty()) {
    input.strings =
        std::make_shared<io::NamedSource>(input.strings, io::Renaming(names, Alphabet()));
  }
  return input;
}

io::Format format_named(const std::string& name) {
  if (name == "csv" || name == "tsv") {
    return io::Format::table;
  }
  return name == "fastq" ? io::Format::fasta
                         : io::choose<io::Format>("--input-format", name, io::format_names);
}

}  // namespace

std::vector<Option> input_options() {
  return {{"--tokens", "words|chars", "What a symbol is (default: as in the model, or guessed)"},
          {"--keep-empty", "", "A blank line is the empty string"},
          {"--input-format", "F",
           "text, table, xes, fasta, fastq, abbadingo, or file for one string a file (default: by "
           "extension and content; file for a folder)"},
          {"--case", "COLUMN", "In a table or XES log, what groups events into cases"},
          {"--event", "COLUMN", "In a table or XES log, what names an event; or an XES classifier"},
          {.name = "--time",
           .value = "COLUMN",
           .help = "What orders events (default, or '': file order). Repeat it for a date and a "
                   "clock, or to break ties",
           .accumulates = true},
          {"--time-format", "FORMAT", "How times are written, such as '%d.%m.%Y %H:%M:%S'"},
          {"--date-order", "dmy|mdy|ymd", "How to read dates such as 01/02/03"},
          {"--case-pattern", "REGEX", "In a raw log, what names the case of a line"},
          {"--window", "SECONDS", "In a raw log, cut the lines into cases by time"},
          {"--drop-open", "", "Leave out the cases that the end of the log may have cut short"}};
}

io::InputOptions read_input_options(const Arguments& arguments) {
  io::InputOptions options{
      .keep_empty = arguments.has("--keep-empty"),
      .case_pattern = arguments.text("--case-pattern"),
      .window = arguments.real("--window", 0, 0.001, 1e9),
      .drop_open = arguments.has("--drop-open"),
      .serves_other_files = arguments.has("--negative") || arguments.has("FILE2"),
      .progress = progress()};
  for (const std::string key : {"--case", "--event", "--case-pattern"}) {
    if (arguments.has(key) && arguments.text(key).empty()) {
      throw InputError(key + ": the value is empty");
    }
  }
  if (arguments.has("--tokens")) {
    options.tokens = io::choose<Tokens>("--tokens", arguments.text("--tokens"), io::token_names);
  }
  if (arguments.has("--input-format")) {
    options.format = format_named(arguments.text("--input-format"));
  }
  std::vector<std::string> times = arguments.list("--time");
  options.file_order = std::erase(times, "") > 0 && times.empty();
  if (arguments.has("--case") || arguments.has("--event") || !times.empty()) {
    times.resize(std::max<std::size_t>(times.size(), 1));
    options.columns = {.case_id = arguments.text("--case"),
                       .event = arguments.text("--event"),
                       .time = times.front(),
                       .more_time = {times.begin() + 1, times.end()}};
  }
  if (arguments.has("--time-format")) {
    options.time_format = arguments.text("--time-format");
  }
  if (arguments.has("--date-order")) {
    options.date_order = io::choose<io::DateOrder>("--date-order", arguments.text("--date-order"),
                                                   io::date_order_names);
  }
  return options;
}

Input open_input(const std::vector<std::string>& paths, const io::InputOptions& options) {
  return as_input(io::Files(paths, options), {});
}

Input open_input(const std::vector<std::string>& paths, const io::InputOptions& options,
                 const io::InputSettings& remembered, const io::Names& names) {
  return as_input(io::Files(paths, remembered, options), names);
}

std::pair<Input, Input> open_labelled(const std::vector<std::string>& paths,
                                      const Arguments& arguments, const io::SavedModel& saved) {
  const io::Files files(paths, saved.input, read_input_options(arguments));
  return {as_input(files.labelled(io::Labels::positive), saved.names),
          as_input(files.labelled(io::Labels::negative), saved.names)};
}

io::Names read_names(const Arguments& arguments, const io::Names& remembered) {
  io::Names names =
      arguments.has("--names") ? io::read_names(arguments.text("--names")) : io::Names{};
  names.insert(remembered.begin(), remembered.end());
  return names;
}

void warn_of_useless_names(const Arguments& arguments, const io::SavedModel& saved) {
  const auto known = [&](const auto& entry) {
    return saved.model.alphabet().find(entry.first) != no_symbol;
  };
  if (arguments.has("--names") && std::ranges::none_of(saved.names, known)) {
    say(arguments.text("--names") + ": no id in its first column is a symbol of the model");
  }
}

const Source& Training::examples() {
  if (!input.strings) {
    io::InputOptions options = read_input_options(arguments);
    options.share = team.share;
    options.labels = io::Labels::positive;
    const io::Files files(arguments.list("FILE"), options);
    input = as_input(files, {});
    input.strings = std::make_shared<AnnouncedFiles>(files, team);
    input.empty = team.share.count > 1 && files.empty();
    if (files.has_labels()) {
      options.share = {};  // every process needs them all
      input.negatives = [files, options, shared = team.share.count > 1] {
        const io::Files whole = shared ? io::Files(files.paths(), options) : files;
        const auto negatives = std::make_shared<io::Files>(whole.labelled(io::Labels::negative));
        return negatives->empty() ? nullptr : negatives;
      };
    }
  }
  return *input.strings;
}

std::shared_ptr<const Source> Training::labelled_negatives() {
  examples();
  return input.negatives ? input.negatives() : nullptr;
}

void Training::for_each_line(const LineVisitor& visit) const {
  for (const Option& option : input_options()) {
    if (arguments.has(option.key())) {
      throw InputError("this method reads one example a line, and does not use " + option.key());
    }
  }
  cli::for_each_line(arguments.list("FILE"), visit);
}

void for_each_line(const std::vector<std::string>& inputs, const LineVisitor& visit) {
  std::vector<std::string> paths;
  for (const std::string& path : inputs) {
    std::ranges::move(io::detail::files_at(path), std::back_inserter(paths));
  }
  for (const std::string& path : paths) {
    const io::detail::InputFile file(path);
    io::detail::Lines lines(file.open(), file.name());
    auto line = lines.next();
    if (!line) {
      throw InputError(file.name() + ": the file is empty");
    }
    for (; line; line = lines.next()) {
      visit(std::string(*line), lines.here());
    }
  }
}

std::shared_ptr<const Source> negative_examples(Training& training) {
  if (training.negative) {
    return training.negative;
  }
  std::shared_ptr<const Source> labelled = training.labelled_negatives();
  if (!training.arguments.has("--negative")) {
    return labelled;
  }
  if (labelled) {
    say("the negatives are those of --negative, not the strings that the examples' files label 0");
  }
  training.examples();
  io::InputOptions options = read_input_options(training.arguments);
  options.labels = io::Labels::negative;
  return open_input(training.arguments.list("--negative"), options, training.input.settings)
      .strings;
}

}  // namespace langspan::cli
