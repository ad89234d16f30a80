// templates and watch.

#include <langspan/io/logs/raw_log.hpp>
#include <langspan/io/logs/watch.hpp>

#include "cli.hpp"

namespace langspan::cli {
namespace {

int run_templates(const Arguments& arguments) {
  const io::LineTemplates found = io::learn_templates(arguments.list("FILE"), progress());
  std::vector<std::string> rows;
  rows.reserve(found.texts.size());
  for (const std::string& text : found.texts) {
    rows.push_back(std::to_string(rows.size() + 1) + '\t' + text + '\n');
  }
  std::string some;
  for (const Symbol line : found.of_line) {
    some += rows[line];
    if (some.size() > 60'000) {
      write_at_once(some);
      some.clear();
    }
  }
  write_at_once(some);
  return 0;
}

int run_watch(const Arguments& arguments) {
  io::WatchOptions options{.finished = arguments.has("--finished"),
                           .input = read_input_options(arguments),
                           .complain = [](const std::string& fault) { say("skipped " + fault); }};
  if (arguments.has("--timeout")) {
    options.timeout = arguments.real("--timeout", 0, 0.001, 1e9);
  }
  const io::WatchTotals totals =
      io::watch(load_model(arguments), arguments.text("FILE"), write_at_once, options);
  say(count_of(totals.events, "event") + ", " + count_of(totals.cases, "case") + ": " +
      std::to_string(totals.accepted) + " accepted, " + count_of(totals.alarms, "alarm") + ", " +
      std::to_string(totals.pending()) + " pending; " + count_of(totals.skipped, "row") +
      " skipped");
  return totals.alarms == 0 ? 0 : 1;
}

const Registered<Command> templates_command(
    {.name = "templates",
     .help = "Say which kind of line each line of a raw log is",
     .examples = {"langspan templates app.log | sort | uniq -c | sort -nr"},
     .options = {{"FILE", "", "Raw logs; - is standard input", true, true}},
     .run = run_templates});

const Registered<Command> watch_command(
    {.name = "watch",
     .help = "Follow a table or a raw log as it grows, and raise an alarm for each bad case",
     .examples = {"langspan watch model.json app.log --timeout 600",
                  "journalctl -f | langspan watch model.json -"},
     .options = {{"MODEL", "", "A saved model", true},
                 {"FILE", "", "A file to follow, or a pipe; - is standard input", true},
                 {"--timeout", "SECONDS", "Take a case as finished once it has been idle so long"},
                 {"--finished", "",
                  "Stop at the end of the input, and take every case as finished"}},
     .reads_strings = true,
     .run = run_watch});

}  // namespace
}  // namespace langspan::cli
