// edit and diff.

#include <iostream>
#include <string>

#include <langspan/io/models.hpp>
#include <langspan/io/renaming.hpp>
#include <langspan/selection/learn.hpp>

#include "cli.hpp"

namespace langspan::cli {
namespace {

const ConstraintModel& rules_in(const Model& model, const std::string& path) {
  const auto* const rules = model.as<ConstraintModel>();
  if (rules == nullptr) {
    throw InputError(path + ": only a model of the default method has a list of rules");
  }
  return *rules;
}

/// The model in the readable names that it remembers, with the same ids.
Model readable(const Model& model, const io::Names& names) {
  return names.empty() ? model : io::renamed(model, io::Renaming(names, model.alphabet()));
}

/// Returns whether there is any.
bool write_difference(const ConstraintModel& first, const ConstraintModel& second,
                      const std::function<void(const std::string&)>& write) {
  const RuleDifference difference = diff(first, second);
  bool any = false;
  const auto write_side = [&](const char* sign, const std::vector<RuleSummary>& rules,
                              const Alphabet& own, const Alphabet& other) {
    for (Symbol symbol = 0; symbol < own.size(); ++symbol) {
      if (other.find(own.name(symbol)) == no_symbol) {
        write(sign + std::string("\tsymbol\t") + display_name(own.name(symbol)));
        any = true;
      }
    }
    for (const RuleSummary& rule : rules) {
      write(sign + ('\t' + rule.id) + '\t' + rule.text);
      any = true;
    }
  };
  write_side("-", difference.only_first, first.alphabet(), second.alphabet());
  write_side("+", difference.only_second, second.alphabet(), first.alphabet());
  return any;
}

int run_edit(const Arguments& arguments) {
  if (!arguments.has("--allow") && !arguments.has("--drop")) {
    throw InputError("edit needs --allow FILE or --drop ID");
  }
  const std::string path = arguments.text("MODEL");
  io::SavedModel saved = load_model(path);
  saved.names = read_names(arguments, saved.names);
  const Model before = readable(saved.model, saved.names);
  ConstraintModel model = drop(rules_in(saved.model, path), arguments.list("--drop"));
  if (arguments.has("--allow")) {
    if (saved.input.log) {
      saved.input.log->growing = true;  // a new kind of line gets a template
    }
    const Input input =
        open_input(arguments.list("--allow"), read_input_options(arguments), saved.input);
    model = allow(model, *input.strings);
    saved.input = input.settings;
  }
  saved.model = model;
  save_model(arguments.text("--output"), saved);
  const Model after = readable(saved.model, saved.names);
  if (!write_difference(rules_in(before, path), rules_in(after, path),
                        [](const std::string& line) { say(line); })) {
    say("no rule had to change");
  }
  return 0;
}

int run_diff(const Arguments& arguments) {
  std::vector<Model> models;
  for (const char* key : {"FIRST", "SECOND"}) {
    const io::SavedModel saved = load_model(arguments.text(key));
    models.push_back(readable(rules_in(saved.model, arguments.text(key)), saved.names));
  }
  const bool differ = write_difference(rules_in(models[0], ""), rules_in(models[1], ""),
                                       [](const std::string& line) { std::cout << line << '\n'; });
  return differ ? 1 : 0;
}

const Registered<Command> edit_command(
    {.name = "edit",
     .help = "Correct a model of the default method",
     .examples = {"langspan edit model.json --allow false-alarms.txt -o model.json",
                  "langspan edit model.json --drop 3fa94c07d1 -o model.json"},
     .options = {{"MODEL", "", "A saved model", true},
                 {"-o,--output", "MODEL", "Where to save the corrected model", true},
                 {"--allow", "FILE", "Widen the rules just enough to accept these strings", false,
                  false, true},
                 {"--drop", "ID",
                  "Remove this rule; `check --json` and `show --format json` give ids", false,
                  false, true}},
     .reads_strings = true,
     .run = run_edit});

const Registered<Command> diff_command(
    {.name = "diff",
     .help = "List the rules that only one of two models has (exit status 1 if there are any)",
     .examples = {"langspan diff january.json february.json"},
     .options = {{"FIRST", "", "A saved model; its rules are marked -", true},
                 {"SECOND", "", "Another; its rules are marked +", true}},
     .run = run_diff});

}  // namespace
}  // namespace langspan::cli
