// Turns the registered commands into a parser. Only this file sees CLI11.

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <charconv>
#include <sstream>

#include "cli.hpp"

namespace langspan::cli {
namespace {

template <class Number>
  requires std::is_arithmetic_v<Number>
Number parse_number(std::string_view key, std::string_view text, Number least, Number most) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc{} && end == text.data() + text.size() && number >= least &&
      number <= most) {
    return number;
  }
  std::ostringstream message;
  message << key << ": " << quote(text) << " is not a " << (std::integral<Number> ? "whole " : "")
          << "number from " << least;
  if (most < std::numeric_limits<Number>::max()) {
    message << " to " << most;
  }
  throw InputError(message.str());
}

using Declared = std::map<std::string, CLI::Option*>;

constexpr std::size_t help_column = 30;

/// Breaks a description into lines that fit beside the names.
std::string wrapped(const std::string& text) {
  std::string lines;
  std::size_t width = 0;
  for (const std::string& word : words(text)) {
    const bool full = help_column + width + word.size() >= 100;
    if (!lines.empty()) {
      lines += full ? '\n' : ' ';
    }
    lines += word;
    width = (full ? 0 : width) + word.size() + 1;
  }
  return lines;
}

CLI::Option* declare(CLI::App& app, const Option& option) {
  if (option.name.starts_with('-') && option.value.empty()) {
    return app.add_flag(option.name)->description(wrapped(option.help))->disable_flag_override();
  }
  CLI::Option* const added = app.add_option(option.name, CLI::callback_t(), wrapped(option.help));
  added->type_name(option.value)->required(option.required);
  if (option.accumulates) {
    return added->take_all();
  }
  return option.repeats ? added->expected(1, -1)->allow_extra_args()->take_all() : added;
}

/// Adds each method's options once, with what they mean to each method. Returns help on methods.
std::string declare_methods(CLI::App& app, Declared& declared) {
  std::string methods = "Methods:\n";
  std::map<std::string, std::map<std::string, std::string>> takers;  // by option and its help
  for (const auto& [name, method] : Registered<Method>::all()) {
    std::string start = "  " + name + ' ';
    std::istringstream help(wrapped(method.help));
    for (std::string line; std::getline(help, line); start.clear()) {
      start.resize(std::max(start.size(), help_column), ' ');
      methods.append(start).append(line).append("\n");
    }
    for (const Option& option : method.options) {
      if (!declared.contains(option.key())) {
        declared[option.key()] = declare(app, option)->required(false)->group("Options of methods");
      }
      std::string& list = takers[option.key()][option.help];
      list += (list.empty() ? "[" : ", ") + name.substr(0, name.find('['));
    }
  }
  for (const auto& [key, meanings] : takers) {
    std::string description;
    for (const auto& [help, list] : meanings) {
      description +=
          (description.empty() ? "" : "\n") + wrapped(std::string(list).append("] ").append(help));
    }
    declared[key]->description(description);
  }
  return methods + '\n';
}

Declared declare_command(CLI::App& app, const Command& command) {
  Declared declared;
  const auto add = [&](const Option& option) {
    return declared[option.key()] = declare(app, option);
  };
  std::ranges::for_each(command.options, add);
  add({.name = "--names", .value = "FILE", .help = "Readable names: an id and its name a line"});
  add({.name = "--threads", .value = "N", .help = "Threads to use (default: all cores)"});
  for (const Option& option : command.reads_strings ? input_options() : std::vector<Option>{}) {
    add(option)->group("Input");
  }
  std::string footer = declared.contains("--method") ? declare_methods(app, declared) : "";
  footer += "Examples:";
  for (const std::string& example : command.examples) {
    footer += "\n  " + example;
  }
  app.footer(footer);
  return declared;
}

void refuse_idle_input_options(const Command& command, const Arguments& arguments) {
  const bool has_files = std::ranges::any_of(command.options, [&](const Option& option) {
    return (option.name.starts_with("FILE") || option.value == "FILE") &&
           arguments.has(option.key());
  });
  for (const Option& option : command.reads_strings ? input_options() : std::vector<Option>{}) {
    if (!has_files && arguments.has(option.key())) {
      throw InputError(option.key() + " says how to read files of strings, and none is given");
    }
  }
}

int parse_and_run(int count, const char* const* words) {
  CLI::App app("Learns a language from good examples, and checks new strings against it.",
               "langspan");
  app.get_formatter()->column_width(help_column);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.set_version_flag("--version", "langspan " LANGSPAN_VERSION);
  const auto& commands = Registered<Command>::all();
  const auto chosen = count > 1 ? commands.find(words[1]) : commands.end();
  Declared declared;
  if (chosen != commands.end()) {
    declared =
        declare_command(*app.add_subcommand(chosen->first, chosen->second.help), chosen->second);
  } else if (count > 1 && words[1][0] != '-') {
    throw InputError(quote(words[1]) + " is not a command; see langspan --help");
  } else {
    for (const auto& [name, command] : commands) {
      app.add_subcommand(name, wrapped(command.help))->group("Commands");
    }
    app.footer(
        "Examples:\n  langspan learn examples.txt -o model.json\n  langspan show model.json\n"
        "  langspan check model.json new.txt\n  langspan learn --help");
  }
  try {
    app.parse(count, words);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    throw InputError(error.what() +
                     ("; see langspan " + (declared.empty() ? "" : chosen->first + ' ')) +
                     "--help");
  }
  if (chosen == commands.end()) {
    say(app.help());
    return 2;
  }
  Arguments arguments;
  for (const auto& [key, option] : declared) {
    if (option->count() > 0) {
      arguments.given[key] = option->results();
    }
  }
  set_thread_count(static_cast<unsigned>(arguments.whole("--threads", 0, 0, 1024)));
  refuse_idle_input_options(chosen->second, arguments);
  protect_inputs(chosen->second, arguments);
  return chosen->second.run(arguments);
}

}  // namespace

std::vector<std::string> Arguments::list(std::string_view key) const {
  return has(key) ? given.find(key)->second : std::vector<std::string>{};
}

std::string Arguments::text(std::string_view key, std::string_view fallback) const {
  return has(key) ? given.find(key)->second.back() : std::string(fallback);
}

std::uint64_t Arguments::whole(std::string_view key, std::uint64_t fallback, std::uint64_t least,
                               std::uint64_t most) const {
  return has(key) ? parse_number(key, text(key), least, most) : fallback;
}

double Arguments::real(std::string_view key, double fallback, double least, double most) const {
  return has(key) ? parse_number(key, text(key), least, most) : fallback;
}

int run_command_line(int count, const char* const* words) {
  return guarded([&] { return parse_and_run(count, words); });
}

}  // namespace langspan::cli
