#include <sstream>
#include <string>
#include <vector>

#include <langspan/core/check.hpp>
#include <langspan/selection/detail/digest_text.hpp>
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

/// The model rejects exactly the examples that were set aside.
void list_set_aside(const ConstraintModel& model, const Source& examples, const Team& team) {
  std::string lines;
  check(model, examples,
        [&](const Chunk& chunk, std::span<const std::uint8_t> accepted, const WaitForTurn& wait) {
          wait();
          for (std::size_t i = 0; i < accepted.size(); ++i) {
            if (accepted[i] == 0) {
              lines += "set aside " + chunk.origin(i) + ": " +
                       model.why_not(chunk.strings[i]).message() + '\n';
            }
          }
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

Model learn_automatically(Training& training) {
  const LearnOptions defaults;
  LearnOptions options{
      .false_reject = training.arguments.real("--false-reject", defaults.false_reject, 0, 1),
      .noise = training.arguments.real("--noise", defaults.noise, 0, 0.5),
      .progress = progress()};
  if (const auto& gather = training.team.gather) {
    options.combine = [&](const choice::Digest& mine) {
      std::vector<choice::Digest> parts;
      for (const std::string& text : gather(choice::to_text(mine))) {
        parts.push_back(choice::digest_from_text(text));
      }
      return choice::merged(parts);
    };
  }
  const Source& examples = training.examples();
  const ConstraintModel model = learn(examples, options);
  if (model.report().set_aside > 0) {
    list_set_aside(model, examples, training.team);
  }
  std::ostringstream report;
  report << model.report();
  say_lines(report.str());
  say(model.emptiness_notice().value_or("learned " +
                                        count_of(model.sentences().size(), "constraint")));
  return model;
}

const Registered<Method> auto_method(
    {.name = "auto",
     .help = "Tries many kinds of constraint, and keeps those that the examples support",
     .options = {{"--false-reject", "R",
                  "Keep constraints while at most this share of the examples would be rejected if "
                  "left out of training (default: 0.001)"},
                 {"--noise", "R", "Up to this share of the examples may be wrong (default: 0)"}},
     .learn = learn_automatically,
     .sharing = Sharing::combined});

}  // namespace
}  // namespace langspan::cli
