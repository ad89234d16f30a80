// The input options. Only this file sees the readers.

#include <langspan/io/files.hpp>

#include "cli.hpp"

namespace langspan::cli {

std::vector<Option> input_options() {
  return {{"--tokens", "words|chars", "What a symbol is (default: as in the model, or guessed)"},
          {"--keep-empty", "", "A blank line is the empty string"}};
}

io::InputOptions read_input_options(const Arguments& arguments) {
  io::InputOptions options{.keep_empty = arguments.has("--keep-empty"), .progress = progress()};
  if (arguments.has("--tokens")) {
    const std::string tokens = arguments.text("--tokens");
    if (tokens != "words" && tokens != "chars") {
      throw InputError("--tokens: " + quote(tokens) + " is neither words nor chars");
    }
    options.tokens = tokens == "words" ? Tokens::words : Tokens::chars;
  }
  return options;
}

Input open_input(const std::vector<std::string>& paths, const io::InputOptions& options) {
  const auto files = std::make_shared<io::Files>(paths, options);
  return {.strings = files, .settings = files->settings()};
}

Input open_input(const std::vector<std::string>& paths, const io::InputOptions& options,
                 const io::InputSettings& remembered, const io::Names& /*names*/) {
  const auto files = std::make_shared<io::Files>(paths, remembered, options);
  return {.strings = files, .settings = files->settings()};
}

const Source& Training::examples() {
  if (!input.strings) {
    input = open_input(arguments.list("FILE"), read_input_options(arguments));
  }
  return *input.strings;
}

void Training::for_each_line(
    const std::function<void(const std::string&, const std::string&)>& visit) {
  const io::Files files(arguments.list("FILE"), {.tokens = Tokens::chars, .progress = progress()});
  files.scan([&](const Chunk& chunk, const WaitForTurn& wait_for_turn) {
    wait_for_turn();
    for (std::size_t i = 0; i < chunk.strings.size(); ++i) {
      const std::string line = chunk.alphabet.spell(chunk.strings[i]);
      if (!io::detail::trimmed(line).empty()) {
        visit(line, chunk.origin(i));
      }
    }
  });
}

}  // namespace langspan::cli
