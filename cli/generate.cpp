#include <filesystem>
#include <fmt/core.h>
#include <iostream>

#include <langspan/grammar/lexing/lexed_grammar.hpp>
#include <langspan/grammar/sampling/generate.hpp>
#include <langspan/io/detail/bytes/descriptor.hpp>

#include "grammar.hpp"
#include "oracle_run.hpp"

namespace langspan::cli {
namespace {

/// Writes each string as a line, or as a file of its own in the folder of --output.
class StringWriter {
 public:
  StringWriter(const Arguments& arguments, const Model& model)
      : folder_(arguments.text("--output", "-")) {
    if (const auto* lexed = model.as<LexedGrammar>()) {
      extension_ = lexed->likeness().extension;
    }
    if (folder_ != "-") {
      make_folder(folder_);
      if (!std::filesystem::is_empty(folder_)) {
        throw InputError(folder_ + ": the folder is not empty; give a new one");
      }
    }
  }

  void write(std::string_view text) {
    if (written_++ % 256 == 0) {
      Progress{.stop = progress().stop}.step("", 0);
    }
    if (folder_ != "-") {
      const std::string path = fmt::format("{}/{:06}{}", folder_, written_, extension_);
      io::detail::Descriptor(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666),
                             path, "create")
          .write(text);
      return;
    }
    if (!warned_ && text.find('\n') != std::string_view::npos) {
      warned_ = true;
      say("these strings have line breaks; -o FOLDER writes each to a file of its own");
    }
    std::cout << text << '\n';
  }

 private:
  std::string folder_;
  std::string extension_;
  std::uint64_t written_ = 0;
  bool warned_ = false;
};

int run_generate(const Arguments& arguments) {
  const bool all = arguments.has("--all");
  if (all && (!arguments.has("--max-length") || arguments.has("--seed"))) {
    throw InputError("--all needs --max-length, and takes no --seed");
  }
  GenerateOptions options{.seed = arguments.whole("--seed", 0)};
  if (arguments.has("--max-length")) {
    options.longest = arguments.whole("--max-length", 0);
  }
  const std::uint64_t count = arguments.whole("--count", all ? UINT64_MAX : 10);
  const io::SavedModel saved = load_model(arguments);
  const auto* trees = saved.model.as<TreeGrammar>();
  const auto* lexed = saved.model.as<LexedGrammar>();
  const Mcfg& grammar = trees != nullptr   ? trees->preorder()
                        : lexed != nullptr ? lexed->syntax()
                                           : grammar_in(saved, arguments);
  StringWriter writer(arguments, saved.model);
  if (!all) {
    generate(saved.model, count, options, [&](std::string_view text) { writer.write(text); });
    return 0;
  }
  if (lexed != nullptr) {
    lexed->enumerate(
        options.longest.value_or(0), count, [&](std::string_view text) { writer.write(text); },
        progress());
    return 0;
  }
  const Sample strings = grammar.enumerate(options.longest.value_or(0), progress());
  for (std::size_t i = 0; i < std::min<std::uint64_t>(count, strings.size()); ++i) {
    writer.write(trees != nullptr ? trees->tree_of(strings[i]).brackets()
                                  : grammar.alphabet().spell(strings[i]));
  }
  return 0;
}

const Registered<Command> generate_command(
    {.name = "generate",
     .help = "Write random strings of a grammar, or all its short ones",
     .examples = {"langspan generate grammar.json -n 100 --seed 7",
                  "langspan generate grammar.json -n 1000 -o inputs",
                  "langspan generate grammar.json --all --max-length 8"},
     .options = {{"MODEL", "", "A saved grammar", true},
                 {"-n,--count", "N", "How many strings (default 10)"},
                 {"-o,--output", "FOLDER",
                  "Write each string to a file in this new or empty folder"},
                 {"--seed", "S", "The same seed gives the same strings (default 0)"},
                 {"--max-length", "L", "The most symbols, or tokens if the grammar has a lexer"},
                 {"--all", "", "Every string up to --max-length, shortest first"}},
     .run = run_generate});

}  // namespace
}  // namespace langspan::cli
