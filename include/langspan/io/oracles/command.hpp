#pragma once

// Programs as oracles. A query reaches them as data, and no shell is involved.

#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

#include <langspan/io/oracles/process.hpp>

namespace langspan::io {

struct CommandOptions {
  /// For one query; the first includes the program's start.
  Seconds timeout{10};
  /// Ends a wait with `Cancelled`.
  std::stop_token stop{};
};

namespace detail {

inline std::string describe_ending(const siginfo_t& ending) {
  return ending.si_code == CLD_EXITED
             ? "the oracle exited with status " + std::to_string(ending.si_status)
             : "the oracle died of signal " + std::to_string(ending.si_status) + " (" +
                   ::strsignal(ending.si_status) + ')';
}

inline std::string describe_timeout(Seconds timeout) {
  std::ostringstream text;
  text << "the oracle gave no answer in " << timeout.count() << " s";
  return text.str();
}

/// Adds the query to the message of any `OracleError`.
template <std::invocable Ask>
bool showing_query(const std::string& query, Ask ask) {
  try {
    return ask();
  } catch (const OracleError& error) {
    throw OracleError(std::string(error.what()) + "; the query was " + quote(query));
  }
}

/// A file that lasts as long as this object.
class QueryFile {
 public:
  QueryFile() : file_(::mkostemp(path_.data(), O_CLOEXEC), path_, "create") {}
  QueryFile(const QueryFile&) = delete;
  QueryFile& operator=(const QueryFile&) = delete;
  ~QueryFile() { ::unlink(path_.c_str()); }

  /// Returns its path.
  [[nodiscard]] const std::string& write(std::string_view bytes) const {
    file_.write(bytes);
    return path_;
  }

 private:
  std::string path_ = std::filesystem::temp_directory_path() / "langspan-query-XXXXXX";
  Descriptor file_;
};

}  // namespace detail

/// Runs `COMMAND FILE` for each query; the file holds the query with no final newline. Exit status
/// 0 means a member, and any other a non-member. A parser complains of every non-member, so its
/// standard error is shown only until it first accepts.
class FileOracle {
 public:
  explicit FileOracle(std::string_view command, CommandOptions options = {})
      : command_(split_command(command)), options_(std::move(options)) {}

  bool operator()(const std::string& query) {
    const bool member = detail::showing_query(query, [&] { return ask(query); });
    has_accepted_ = has_accepted_ || member;
    return member;
  }

 private:
  [[nodiscard]] bool ask(const std::string& query) const {
    const detail::QueryFile file;
    std::vector<std::string> arguments = command_;
    arguments.push_back(file.write(query));
    detail::Process process(std::move(arguments), !has_accepted_);
    process.close_input();
    const auto ending = process.wait({options_.timeout, options_.stop});
    if (!ending) {
      throw OracleError(detail::describe_timeout(options_.timeout));
    }
    if (ending->si_code != CLD_EXITED) {
      throw OracleError(detail::describe_ending(*ending));
    }
    return ending->si_status == 0;
  }

  std::vector<std::string> command_;
  CommandOptions options_;
  bool has_accepted_ = false;
};

/// Starts `COMMAND` at the first query, writes it a query a line, and reads a line `1` or `0`.
class LineOracle {
 public:
  explicit LineOracle(std::string_view command, CommandOptions options = {})
      : command_(split_command(command)), options_(std::move(options)) {}

  LineOracle(LineOracle&&) = default;
  LineOracle& operator=(LineOracle&&) = default;

  /// The program sees the end of its input, and has a moment to finish.
  ~LineOracle() {
    try {
      if (process_) {
        process_->close_input();
        process_->wait({Seconds(0.5), {}});
      }
    } catch (...) {
      process_.reset();
    }
  }

  bool operator()(const std::string& query) {
    return detail::showing_query(query, [&] {
      // Put back only after a good answer, so that any failure ends the program at once.
      auto process =
          process_ ? std::move(process_) : std::make_unique<detail::Process>(command_, true);
      const bool member = ask(*process, query);
      process_ = std::move(process);
      return member;
    });
  }

 private:
  [[nodiscard]] bool ask(detail::Process& process, const std::string& query) const {
    constexpr std::size_t longest_answer = 200;
    if (query.find('\n') != std::string::npos) {
      throw OracleError("a string with a line break cannot be sent as a line");
    }
    const std::string line = query + '\n';
    std::string_view unsent = line;
    std::string answer;
    const detail::Deadline deadline(options_.timeout, options_.stop);
    while (answer.find('\n') == std::string::npos && answer.size() < longest_answer) {
      if (!process.exchange(unsent, answer)) {
        const auto ending = process.wait({Seconds(0.5), options_.stop});
        throw OracleError(
            (ending ? detail::describe_ending(*ending) : "the oracle closed its output") +
            " before it answered");
      }
      if (answer.find('\n') == std::string::npos && deadline.passed()) {
        throw OracleError(detail::describe_timeout(options_.timeout) +
                          " (it must end each answer with a newline, and flush it)");
      }
    }
    const std::vector<std::string> said = words(answer);
    if (said.size() != 1 || (said[0] != "0" && said[0] != "1") || !unsent.empty()) {
      throw OracleError("the oracle must answer each line with 1 or 0, but wrote " +
                        quote(std::string_view(answer).substr(0, longest_answer)));
    }
    return said[0] == "1";
  }

  std::vector<std::string> command_;
  CommandOptions options_;
  std::unique_ptr<detail::Process> process_;
};

}  // namespace langspan::io
