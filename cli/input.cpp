// The input options. Only this file sees the readers.

#include <langspan/io/files.hpp>
#include <langspan/io/formats/names.hpp>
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
      say("read " + count_of(count, events ? "case" : "string") + " of " +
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
  Input input{.strings = std::make_shared<io::Files>(files), .settings = files.settings()};
  if (!names.empty()) {
    input.strings =
        std::make_shared<io::NamedSource>(input.strings, io::Renaming(names, Alphabet()));
  }
  return input;
}

}  // namespace

std::vector<Option> input_options() {
  return {{"--tokens", "words|chars", "What a symbol is (default: as in the model, or guessed)"},
          {"--keep-empty", "", "A blank line is the empty string"},
          {"--input-format", "F", "text, table, xes, fasta or abbadingo (default: by extension)"},
          {"--case", "COLUMN", "In a table, the column that groups events into cases"},
          {"--event", "COLUMN", "In a table, the column of event names"},
          {"--time", "COLUMN", "In a table, the column that orders events (default: file order)"},
          {"--date-order", "dmy|mdy|ymd", "How to read dates such as 01/02/03"}};
}

io::InputOptions read_input_options(const Arguments& arguments) {
  io::InputOptions options{.keep_empty = arguments.has("--keep-empty"), .progress = progress()};
  if (arguments.has("--tokens")) {
    options.tokens = io::choose<Tokens>("--tokens", arguments.text("--tokens"), io::token_names);
  }
  if (arguments.has("--input-format")) {
    const std::string name = arguments.text("--input-format");
    options.format = name == "csv" || name == "tsv"
                         ? io::Format::table
                         : io::choose<io::Format>("--input-format", name, io::format_names);
  }
  if (arguments.has("--case") || arguments.has("--event") || arguments.has("--time")) {
    options.columns = {arguments.text("--case"), arguments.text("--event"),
                       arguments.text("--time")};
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
    const io::Files files(arguments.list("FILE"), options);
    input = {.strings = std::make_shared<AnnouncedFiles>(files, team),
             .settings = files.settings(),
             .empty = team.share.count > 1 && files.empty()};
  }
  return *input.strings;
}

void Training::for_each_line(
    const std::function<void(const std::string&, const std::string&)>& visit) {
  for (const std::string& path : arguments.list("FILE")) {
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

}  // namespace langspan::cli
