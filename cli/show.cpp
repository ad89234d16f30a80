#include <iostream>

#include <langspan/core/sample.hpp>
#include <langspan/io/grammar_file.hpp>
#include <langspan/report.hpp>

#include "cli.hpp"

namespace langspan::cli {
namespace {

int run_show(const Arguments& arguments) {
  const io::SavedModel saved = load_model(arguments);
  const std::string format = arguments.text("--format", "text");
  const std::vector<std::string> files = arguments.list("FILE");
  if (format != "html") {
    if (!files.empty()) {
      throw InputError("only --format html takes files to check; see also `langspan check`");
    }
    if (arguments.has("--show-accepted")) {
      throw InputError("only --format html takes --show-accepted");
    }
    if (format != "lark" || !io::write_lark(std::cout, saved)) {
      show_model(saved.model, format);
    }
    return 0;
  }
  const Input input = files.empty() ? Input{.strings = std::make_shared<Sample>(), .settings = {}}
                                    : open_input(files, arguments, saved);
  write_report(std::cout, saved.model, *input.strings, arguments.text("MODEL"),
               {.show_accepted = arguments.has("--show-accepted")});
  return 0;
}

const Registered<Command> show_command(
    {.name = "show",
     .help = "Print what a model has learned, or write a report with pictures",
     .examples = {"langspan show model.json", "langspan show grammar.json --format lark",
                  "langspan show model.json new.txt --format html > report.html"},
     .options = {{"MODEL", "", "A saved model", true},
                 {"FILE", "", "Strings for the HTML report to check", false, true},
                 {"--format", "F",
                  "text (default), json or html; for the default method also declare or dot; for a "
                  "grammar also bnf, lark, antlr or dot"},
                 {"--show-accepted", "", "In the report, spell out accepted strings too"}},
     .reads_strings = true,
     .run = run_show});

}  // namespace
}  // namespace langspan::cli
