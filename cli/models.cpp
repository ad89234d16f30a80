// Saved models and merge.

#include <filesystem>
#include <iostream>

#include <langspan/io/models.hpp>

#include "cli.hpp"

namespace langspan::cli {

io::SavedModel load_model(const std::string& path) { return io::load(path); }

io::SavedModel load_model(const Arguments& arguments) {
  io::SavedModel saved = io::load(arguments.text("MODEL"));
  saved.names = read_names(arguments, saved.names);
  warn_of_useless_names(arguments, saved);
  if (!saved.names.empty()) {
    const io::Renaming renaming(saved.names, saved.model.alphabet());
    saved.model = io::renamed(saved.model, renaming);
    saved.names = renaming.names();
  }
  return saved;
}

void show_model(const Model& model, std::string_view format) { io::show(model, format, std::cout); }

void save_model(const std::string& path, const io::SavedModel& saved) {
  io::save(path, saved);
  if (const std::size_t held = saved.model.examples_held(); held > 0) {
    say("the model holds " + count_of(held, "example") +
        ", which anyone who has the file can read");
  }
}

std::string encode_model(const io::SavedModel& saved) {
  return io::encode_model(saved, io::codecs());
}

io::SavedModel merge_encoded_models(const std::vector<std::string>& texts) {
  std::vector<io::SavedModel> shards;
  shards.reserve(texts.size());
  for (const std::string& text : texts) {
    shards.push_back(io::decode_model(text, io::codecs()));
  }
  return io::merge(shards);
}

namespace {

/// Whether the existing file is that input, or one that is read from that folder.
bool is_read_from(const std::string& path, const std::string& input) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (!fs::is_regular_file(path, error)) {
    return false;
  }
  if (!fs::is_directory(input, error)) {
    return fs::equivalent(path, input == "-" ? "/dev/stdin" : input, error);
  }
  const fs::path inside = fs::relative(path, input, error);
  return !inside.empty() && std::ranges::none_of(inside, [](const fs::path& part) {
    return part.native().starts_with('.');
  });
}

void require_not_input(const std::string& path, const std::vector<std::string>& inputs) {
  if (path != "-" &&
      std::ranges::any_of(inputs, [&](const auto& input) { return is_read_from(path, input); })) {
    throw InputError(path + ": is also an input, and would be overwritten");
  }
}

}  // namespace

void protect_inputs(const Command& command, const Arguments& arguments) {
  std::vector<Option> options = command.options;
  options.push_back({.name = "--names", .value = "FILE"});
  for (const auto& [name, method] : Registered<Method>::all()) {
    options.insert(options.end(), method.options.begin(), method.options.end());
  }
  for (const Option& option : options) {
    if (option.key() != "--output" && (option.name.starts_with("FILE") || option.value == "FILE")) {
      require_not_input(arguments.text("--output"), arguments.list(option.key()));
    }
  }
}

void require_writable(const std::string& path, const std::vector<std::string>& inputs) {
  require_not_input(path, inputs);
  std::error_code error;
  if (!std::filesystem::is_fifo(path, error)) {  // its reader would take a trial for the whole
    const io::OutputFile trial(path);
  }
}

namespace {

int run_merge(const Arguments& arguments) {
  const std::vector<std::string> paths = arguments.list("MODEL");
  std::vector<io::SavedModel> shards;
  for (const std::string& path : paths) {
    shards.push_back(io::load(path));
    try {
      io::require_mergeable(shards.front(), shards.back());
    } catch (const InputError& error) {
      throw InputError((shards.size() > 1 ? paths.front() + " and " : "") + path + ": " +
                       error.what());
    }
  }
  io::SavedModel whole = io::merge(shards);
  whole.names = read_names(arguments, whole.names);
  save_model(arguments.text("--output"), whole);
  if (const std::string note = io::merge_note(whole.model); !note.empty() && shards.size() > 1) {
    say(note);
  }
  return 0;
}

const Registered<Command> merge_command(
    {.name = "merge",
     .help = "Join models learned on separate shards",
     .examples = {"langspan merge monday.json tuesday.json -o week.json"},
     .options = {{"MODEL", "", "Models learned with the same method and options", true, true},
                 {"-o,--output", "MODEL", "Where to save the joined model", true}},
     .run = run_merge});

}  // namespace
}  // namespace langspan::cli
