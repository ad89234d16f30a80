// The default method.

#include <sstream>
#include <string>
#include <vector>

#include <langspan/core/check.hpp>
#include <langspan/io/feature_table.hpp>
#include <langspan/maps/kernel_names.hpp>
#include <langspan/selection/learn.hpp>

#include "cli.hpp"

namespace langspan::cli {
namespace {

void say_lines(const std::string& text) {
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    say(line);
  }
}

/// Names the examples that were set aside, which are those that the model rejects, and the
/// exceptions.
void list_odd_examples(const ConstraintModel& model, const Source& examples, const Team& team) {
  std::string lines;
  check(model, examples,
        [&](const Chunk& chunk, std::span<const std::uint8_t> accepted, const WaitForTurn& wait) {
          std::string own;
          for (std::size_t i = 0; i < accepted.size(); ++i) {
            if (accepted[i] == 0) {
              own += "set aside " + chunk.origin(i) + ": " +
                     model.why_not(chunk.strings[i]).message() + '\n';
            } else if (const auto broken = model.exception(chunk.strings[i])) {
              own += "exception " + chunk.origin(i) + ": " + broken->message() + '\n';
            }
          }
          wait();
          lines += own;
          if (!team.gather) {
            say_lines(std::exchange(lines, {}));
          }
        });
  if (team.gather) {
    for (const std::string& share : team.gather(lines)) {
      say_lines(share);
    }
  }
}

void list_accepted_negatives(const ConstraintModel& model, const Source& negatives) {
  constexpr std::size_t most_listed = 20;
  std::size_t listed = 0;
  const Totals totals = check(
      model, negatives,
      [&](const Chunk& chunk, std::span<const std::uint8_t> accepted, const WaitForTurn& wait) {
        wait();
        for (std::size_t i = 0; i < accepted.size(); ++i) {
          if (accepted[i] == 1 && listed++ < most_listed) {
            say("no rule rejects the negative " + chunk.origin(i));
          }
        }
      });
  say("the rules reject " + std::to_string(totals.rejected) + " of " +
      count_of(totals.total(), "negative") +
      (listed > most_listed ? "; `langspan check` lists all the others" : ""));
}

LearnOptions automatic_options(const Training& training) {
  const Arguments& arguments = training.arguments;
  LearnOptions options{.progress = progress(),
                       .keep_examples = arguments.has("--keep-examples"),
                       .gather = training.team.gather};
  options.false_reject = arguments.real("--false-reject", options.false_reject, 0, 1);
  options.noise = arguments.real("--noise", options.noise, 0, 0.5);
  for (const std::string& name : arguments.list("--try")) {
    options.maps.push_back(parse_feature_map(name));
  }
  if (arguments.has("--classes")) {
    options.classes = io::read_classes(arguments.text("--classes"));
  }
  if (arguments.has("--from")) {
    const io::SavedModel earlier = load_model(arguments.text("--from"));
    const auto* const model = earlier.model.as<ConstraintModel>();
    if (model == nullptr) {
      throw InputError(arguments.text("--from") + ": --from needs a model of the default method");
    }
    options.dropped = dropped_rules(*model);
  }
  return options;
}

void require_known_classes(const LearnOptions& options, const Alphabet& alphabet) {
  for (const Classification& property : options.classes) {
    for (const auto& [name, members] : property.classes) {
      if (std::ranges::any_of(
              members, [&](const auto& member) { return alphabet.find(member) != no_symbol; })) {
        return;
      }
    }
  }
  if (!options.classes.empty()) {
    throw InputError("--classes: the table has none of the examples' symbols; check --tokens");
  }
}

Model learn_automatically(Training& training) {
  LearnOptions options = automatic_options(training);
  const std::shared_ptr<const Source> negatives = negative_examples(training);
  if (negatives) {
    negatives->expect_rescan();
    options.negative = Sample(*negatives);
  }
  const Source& examples = training.examples();
  const ConstraintModel model = learn(examples, options);
  require_known_classes(options, model.alphabet());
  if (model.report().set_aside + model.report().exceptions > 0) {
    list_odd_examples(model, examples, training.team);
  }
  if (negatives) {
    list_accepted_negatives(model, *negatives);
  }
  std::ostringstream report;
  report << model.report();
  say_lines(report.str());
  say(model.emptiness_notice().value_or("learned " + count_of(model.rules().size(), "constraint")));
  return model;
}

const Registered<Method> auto_method(
    {.name = "auto",
     .help = "Tries many kinds of constraint, and keeps those that the examples support",
     .options = {{"--false-reject", "R",
                  "Keep constraints while at most this share of the examples would be rejected if "
                  "left out of training (default: 0.001)"},
                 {"--noise", "R", "Up to this share of the examples may be wrong (default: 0)"},
                 {"--keep-examples", "",
                  "Save a sample of the examples, so that merge can learn afresh"},
                 {"--classes", "FILE", "A table of the symbols' properties, for rules on classes"},
                 {"--negative", "FILE", "Strings outside the language", false, true},
                 {"--try", "K", "Try this feature map too, with every hull", false, false, true},
                 {"--from", "MODEL",
                  "Leave out the rules that `edit --drop` took from this model"}},
     .learn = learn_automatically,
     .sharing = Sharing::combined});

}  // namespace
}  // namespace langspan::cli
