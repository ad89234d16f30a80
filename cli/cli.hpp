#pragma once

// What a command or a method needs from the rest of the program. To add one, write a file in this
// folder that holds `const Registered<Command> name({...});` or `Registered<Method>`.
// The option parser, the file readers and JSON are each compiled once, behind this header.

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <ostream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <langspan/core/check.hpp>
#include <langspan/core/progress.hpp>
#include <langspan/core/source.hpp>
#include <langspan/io/saved_model.hpp>

namespace langspan::cli {

struct Option {
  /// "--kernel", "-o,--output", or "FILE" for a positional argument.
  std::string name;
  /// What the help calls its value, such as "K". Empty for a flag or a positional argument.
  std::string value{};
  std::string help{};
  bool required = false;
  /// Whether it takes many values at once.
  bool repeats = false;
  /// Whether it takes one value, and may be given again.
  bool accumulates = false;

  /// The last of its names, by which `Arguments` knows it.
  [[nodiscard]] std::string key() const { return name.substr(name.rfind(',') + 1); }
};

/// What the user typed. A number that is malformed or out of range throws.
struct Arguments {
  std::map<std::string, std::vector<std::string>, std::less<>> given;

  [[nodiscard]] bool has(std::string_view key) const { return given.contains(key); }
  [[nodiscard]] std::vector<std::string> list(std::string_view key) const;
  [[nodiscard]] std::string text(std::string_view key, std::string_view fallback = {}) const;
  [[nodiscard]] std::uint64_t whole(std::string_view key, std::uint64_t fallback,
                                    std::uint64_t least = 0, std::uint64_t most = UINT64_MAX) const;
  [[nodiscard]] double real(std::string_view key, double fallback, double least, double most) const;
};

struct Command {
  std::string name;
  std::string help;
  /// Command lines for `--help`.
  std::vector<std::string> examples;
  std::vector<Option> options;
  /// Whether it takes --tokens and the other input options.
  bool reads_strings = false;
  /// Returns the exit status. An exception becomes a message and status 2.
  std::function<int(const Arguments&)> run;
};

struct Input {
  std::shared_ptr<const Source> strings;
  io::InputSettings settings;
  /// Only one process's share of the files can be.
  bool empty = false;
  /// With each folder replaced by its files.
  std::vector<std::string> paths{};
  /// Set for examples from files with labels: the strings labelled 0, or null if there are none.
  std::function<std::shared_ptr<const Source>()> negatives{};
};

/// The other processes of `langspan-mpi`. By default there are none.
struct Team {
  io::Share share{};
  /// Every process calls it, and gets the bytes of all, in order.
  std::function<std::vector<std::string>(const std::string&)> gather{};
};

/// Is given each line that is not empty, and its origin.
using LineVisitor = std::function<void(const std::string&, const std::string&)>;

/// One run of `learn`.
struct Training {
  const Arguments& arguments;
  /// The numbers after the method's name: none, or as many as it takes.
  std::vector<std::size_t> parameters{};
  /// Empty until `examples` is called.
  Input input{};
  /// With other processes, `examples` is this one's share.
  Team team{};
  /// Given in memory by another front end, in place of --negative and --oracle.
  std::shared_ptr<const Source> negative{};
  std::function<bool(const std::string&)> oracle{};

  /// The files. Scanning them throws if they hold no string.
  const Source& examples();
  /// The strings that the files label 0; null if there are none. Call it before any scan.
  std::shared_ptr<const Source> labelled_negatives();
  /// For examples with a syntax of their own: it refuses the input options.
  void for_each_line(const LineVisitor& visit) const;
};

/// How `langspan-mpi` gets the result of one process from a method.
enum class Sharing : std::uint8_t {
  /// The first process does all the work.
  none,
  /// Each learns from its share, and the models are merged.
  merged,
  /// Each learns from its share, and the method combines them through `Team::gather`.
  combined
};

struct Method {
  /// With its optional parameters, such as "mcfg[:p:q]".
  std::string name;
  std::string help;
  /// Methods may share an option. One that the chosen method does not list is an error.
  std::vector<Option> options;
  std::function<Model(Training&)> learn;
  Sharing sharing = Sharing::none;
};

template <class Entry>
concept Registrable = std::same_as<Entry, Command> || std::same_as<Entry, Method>;

template <Registrable Entry>
struct Registered {
  explicit Registered(Entry entry) { all().emplace(entry.name, entry); }

  static std::map<std::string, Entry>& all() {
    static std::map<std::string, Entry> entries;
    return entries;
  }
};

// learn.cpp

/// The method of a `learn` command, once its options are found to fit.
const Method& chosen_method(Training& training);
io::SavedModel learn_model(const Method& method, Training& training);

// input.cpp

std::vector<Option> input_options();
io::InputOptions read_input_options(const Arguments& arguments);
/// Files read without a model.
Input open_input(const std::vector<std::string>& paths, const io::InputOptions& options);
/// Files read as others were.
Input open_input(const std::vector<std::string>& paths, const io::InputOptions& options,
                 const io::InputSettings& remembered, const io::Names& names = {});
inline Input open_input(const std::vector<std::string>& paths, const Arguments& arguments,
                        const io::SavedModel& saved) {
  return open_input(paths, read_input_options(arguments), saved.input, saved.names);
}
/// The positive and the negative strings of labelled files.
std::pair<Input, Input> open_labelled(const std::vector<std::string>& paths,
                                      const Arguments& arguments, const io::SavedModel& saved);
/// The lines of files, or of the files in folders. An empty file is an error.
void for_each_line(const std::vector<std::string>& inputs, const LineVisitor& visit);
/// Those of --negative, or else those that the examples' files label 0; null if there are none.
std::shared_ptr<const Source> negative_examples(Training& training);
/// Those of --names, and for other ids the `remembered` ones.
io::Names read_names(const Arguments& arguments, const io::Names& remembered = {});
/// Says so if --names was given and none of its ids is a symbol of the model.
void warn_of_useless_names(const Arguments& arguments, const io::SavedModel& saved);

// models.cpp

/// The positional argument MODEL, speaking in the names of --names or in those that it remembers.
io::SavedModel load_model(const Arguments& arguments);
io::SavedModel load_model(const std::string& path);
void show_model(const Model& model, std::string_view format);
/// Says so if the model holds examples.
void save_model(const std::string& path, const io::SavedModel& saved);
std::string encode_model(const io::SavedModel& saved);
io::SavedModel merge_encoded_models(const std::vector<std::string>& texts);
/// Throws if --output is a file that another argument names, other than a model.
void protect_inputs(const Command& command, const Arguments& arguments);
/// Throws now if `path` cannot be written later, or is one of the inputs.
void require_writable(const std::string& path, const std::vector<std::string>& inputs);

// terminal.cpp

/// Set by a front end other than the terminal, which then gets all messages, and no signal handler
/// is installed.
struct FrontEnd {
  void (*say)(std::string_view) = nullptr;
  const Progress& (*progress)() = nullptr;
};
inline FrontEnd front_end{};

/// Shows progress on a terminal, and is stopped by Ctrl-C.
const Progress& progress();
/// Writes a line to standard error.
void say(std::string_view message);
/// Writes to standard output and flushes it, or throws.
void write_at_once(std::string_view rows);
/// Turns `say` and progress off or on. Errors are always written.
void set_quiet(bool quiet);
/// Runs the whole program: reports what `body` throws, and returns the exit status.
int guarded(const std::function<int()>& body);

// parser.cpp

int run_command_line(int count, const char* const* words);

}  // namespace langspan::cli
