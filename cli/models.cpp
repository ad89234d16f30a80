// Saved models and merge. Only this file sees JSON and the codecs.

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

void save_model(const std::string& path, const io::SavedModel& saved) { io::save(path, saved); }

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

void require_writable(const std::string& path, const std::vector<std::string>& inputs) {
  struct stat output{};
  if (::stat(path.c_str(), &output) == 0 && S_ISFIFO(output.st_mode)) {
    return;  // its reader would take a trial for the whole
  }
  for (const std::string& name : inputs) {
    struct stat input{};
    const int status = name == "-" ? ::fstat(STDIN_FILENO, &input) : ::stat(name.c_str(), &input);
    if (status == 0 && S_ISREG(output.st_mode) && input.st_dev == output.st_dev &&
        input.st_ino == output.st_ino) {
      throw InputError(path + ": is also an input, and would be overwritten");
    }
  }
  const io::OutputFile trial(path);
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
  io::save(arguments.text("--output"), whole);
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
