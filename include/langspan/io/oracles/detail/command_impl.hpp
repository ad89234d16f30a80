#pragma once

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include <langspan/io/oracles/command.hpp>
#include <langspan/io/oracles/detail/process.hpp>

namespace langspan::io {
namespace detail {

inline std::string describe_signal(int number) {
  return "the oracle died of signal " + std::to_string(number) + " (" + ::strsignal(number) + ')';
}

inline std::string describe_ending(const siginfo_t& ending) {
  return ending.si_code == CLD_EXITED
             ? "the oracle exited with status " + std::to_string(ending.si_status)
             : describe_signal(ending.si_status);
}

inline std::string describe_timeout(Seconds timeout) {
  std::ostringstream text;
  text << "the oracle gave no answer in " << timeout.count() << " s";
  return text.str();
}

/// A shell exits with 126 or 127 if it cannot run a program, which says nothing about the query.
inline void require_ran(const siginfo_t& ending) {
  if (ending.si_code == CLD_EXITED && (ending.si_status == 126 || ending.si_status == 127)) {
    throw OracleError(describe_ending(ending) + ", which means that a program could not be run");
  }
}

/// Unwinds a query that made the program crash or hang.
class Breakdown : public OracleError {
 public:
  Breakdown(const std::string& cause, bool hung) : OracleError(cause), timed_out(hung) {}
  bool timed_out;
};

/// Reports a failure, or else adds the query to the message of any `OracleError`.
template <std::invocable Ask>
bool guarded_query(const std::string& query, const CommandOptions& options, Ask ask) {
  try {
    return ask();
  } catch (const Breakdown& breakdown) {
    const OracleFailure failure{query, breakdown.what(), breakdown.timed_out};
    if (!options.on_failure) {
      throw OracleError(failure.message());
    }
    options.on_failure(failure);
    return false;
  } catch (const OracleError& error) {
    throw OracleError(OracleFailure{query, error.what()}.message());
  }
}

/// A file that lasts as long as this object.
class QueryFile {
 public:
  explicit QueryFile(const std::string& extension)
      : path_(folder() + "/langspan-query-XXXXXX" + extension),
        file_(::mkostemps(path_.data(), static_cast<int>(extension.size()), O_CLOEXEC), path_,
              "create") {}
  QueryFile(const QueryFile&) = delete;
  QueryFile& operator=(const QueryFile&) = delete;
  ~QueryFile() { ::unlink(path_.c_str()); }

  /// Returns its path.
  [[nodiscard]] const std::string& write(std::string_view bytes) const {
    file_.write(bytes);
    return path_;
  }

 private:
  static std::string folder() {
    const char* given = std::getenv("TMPDIR");
    return given != nullptr && *given != '\0' ? given : "/tmp";
  }

  std::string path_;
  Descriptor file_;
};

}  // namespace detail

LANGSPAN_INLINE std::string OracleFailure::message() const {
  return cause + "; the query was " + quote(query);
}

LANGSPAN_INLINE std::vector<std::string> split_command(std::string_view command) {
  std::vector<std::string> parts;
  bool inside = false;
  char open = 0;
  for (std::size_t at = 0; at < command.size(); ++at) {
    const char c = command[at];
    if (open != '\'' && command.substr(at, 2) == "\\\n") {  // the line goes on
      ++at;
      continue;
    }
    if (open == 0 && (c == ' ' || c == '\t' || c == '\n')) {
      inside = false;
      continue;
    }
    if (!std::exchange(inside, true)) {
      parts.emplace_back();
    }
    const bool escapes =
        c == '\\' && at + 1 < command.size() &&
        (open == 0 || (open == '"' && command.substr(at + 1, 1).find_first_of("\"\\$`") == 0));
    if (escapes) {
      parts.back() += command[++at];
    } else if (open != 0 && c == open) {
      open = 0;
    } else if (open == 0 && (c == '\'' || c == '"')) {
      open = c;
    } else {
      parts.back() += c;
    }
  }
  if (open != 0 || parts.empty()) {
    throw InputError("the oracle's command " + quote(command) +
                     (open != 0 ? " has a quote that is not closed" : " is empty"));
  }
  return parts;
}

struct FileOracle::State {
  std::vector<std::string> command;
  CommandOptions options;
  std::atomic<bool> has_accepted{false};

  [[nodiscard]] bool ask(const std::string& query) const {
    constexpr int shell_signal_base = 128;
    const detail::QueryFile file(options.extension);
    std::vector<std::string> arguments = command;
    arguments.push_back(file.write(query));
    detail::Process process(std::move(arguments), !has_accepted);
    process.close_input();
    const auto ending = process.wait({options.timeout, options.stop});
    if (!ending) {
      throw detail::Breakdown(detail::describe_timeout(options.timeout), true);
    }
    detail::require_ran(*ending);
    if (ending->si_code != CLD_EXITED) {
      throw detail::Breakdown(detail::describe_ending(*ending), false);
    }
    for (const int number : {SIGILL, SIGABRT, SIGBUS, SIGFPE, SIGKILL, SIGSEGV}) {
      if (ending->si_status == shell_signal_base + number) {
        throw detail::Breakdown(detail::describe_signal(number), false);
      }
    }
    return ending->si_status == 0;
  }
};

LANGSPAN_INLINE FileOracle::FileOracle(std::string_view command, CommandOptions options)
    : state_(std::make_shared<State>()) {
  state_->command = split_command(command);
  state_->options = std::move(options);
}

LANGSPAN_INLINE bool FileOracle::operator()(const std::string& query) const {
  const bool member =
      detail::guarded_query(query, state_->options, [&] { return state_->ask(query); });
  if (member) {
    state_->has_accepted = true;
  }
  return member;
}

class LineOracle::State {
 public:
  State(std::vector<std::string> command, CommandOptions options)
      : command_(std::move(command)), options_(std::move(options)) {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  /// The programs see the end of their input, and have a moment to finish.
  ~State() {
    try {
      std::ranges::for_each(idle_, [](const auto& process) { process->close_input(); });
      const detail::Deadline deadline(Seconds(0.5), {});
      std::ranges::for_each(idle_, [&](const auto& process) { process->wait(deadline); });
    } catch (...) {
      idle_.clear();
    }
  }

  bool ask(const std::string& query) {
    return detail::guarded_query(query, options_, [&] {
      if (!options_.quoted && query.find('\n') != std::string::npos) {
        throw OracleError("a string with a line break cannot be sent as a line");
      }
      // Put back only after a good answer, so that any failure ends the program at once.
      std::unique_ptr<detail::Process> process = take();
      const bool member =
          exchange(*process, (options_.quoted ? nlohmann::json(query).dump() : query) + '\n');
      const std::scoped_lock lock(mutex_);
      idle_.push_back(std::move(process));
      return member;
    });
  }

 private:
  static constexpr std::size_t longest_answer = 200;

  std::unique_ptr<detail::Process> take() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) {
      return std::make_unique<detail::Process>(command_, true);
    }
    std::unique_ptr<detail::Process> process = std::move(idle_.back());
    idle_.pop_back();
    return process;
  }

  [[noreturn]] static void refuse(std::string_view output) {
    throw OracleError(
        "the oracle must answer each line with 1 or 0, and write nothing else, but wrote " +
        quote(output.substr(0, longest_answer)));
  }

  [[nodiscard]] bool exchange(detail::Process& process, std::string_view unsent) const {
    std::string answer;
    const detail::Deadline deadline(options_.timeout, options_.stop);
    // Output that comes before its question would shift every later answer.
    if (std::string_view nothing;
        process.has_answered() && process.exchange(nothing, answer, 0) && !answer.empty()) {
      throw OracleError("the oracle wrote " + quote(answer.substr(0, longest_answer)) +
                        " when it had not been asked");
    }
    while (answer.find('\n') == std::string::npos && answer.size() < longest_answer) {
      if (!process.exchange(unsent, answer)) {
        const auto ending = process.wait({Seconds(0.5), options_.stop});
        if (ending) {
          detail::require_ran(*ending);
        }
        throw detail::Breakdown(
            (ending ? detail::describe_ending(*ending) : "the oracle closed its output") +
                " before it answered",
            false);
      }
      if (answer.find('\n') == std::string::npos && deadline.passed()) {
        throw detail::Breakdown(detail::describe_timeout(options_.timeout) +
                                    " (it must end each answer with a newline, and flush it)",
                                true);
      }
    }
    const std::vector<std::string> said = words(answer);
    if (said.size() != 1 || (said[0] != "0" && said[0] != "1") || !unsent.empty()) {
      refuse(answer);
    }
    return said[0] == "1";
  }

  std::vector<std::string> command_;
  CommandOptions options_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<detail::Process>> idle_;
};

LANGSPAN_INLINE LineOracle::LineOracle(std::string_view command, CommandOptions options)
    : state_(std::make_shared<State>(split_command(command), std::move(options))) {}

LANGSPAN_INLINE bool LineOracle::operator()(const std::string& query) const {
  return state_->ask(query);
}

}  // namespace langspan::io
