#pragma once

// Programs as oracles. A query reaches them as data, and no shell is involved.

#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include <langspan/distributional/oracle.hpp>

namespace langspan::io {

/// A query on which the program crashed or hung.
struct OracleFailure {
  std::string query;
  /// Such as "the oracle died of signal 11 (Segmentation fault)".
  std::string cause;
  bool timed_out = false;

  [[nodiscard]] std::string message() const;
};

struct CommandOptions {
  /// For one query; the first includes the program's start.
  Seconds timeout{10};
  /// Ends a wait with `Cancelled`.
  std::stop_token stop{};
  /// Of the file that a `FileOracle` writes, such as ".lua".
  std::string extension{};
  /// A `LineOracle` then sends each query as a JSON string, so that it may have line breaks.
  bool quoted = false;
  /// If set, it is told of each failure, which then counts as "no". Otherwise a failure throws
  /// `OracleError`. It may be called from several threads at once.
  std::function<void(const OracleFailure&)> on_failure{};
};

/// Splits a command at whitespace, with the quotes and backslashes of a POSIX shell. Nothing is
/// expanded.
std::vector<std::string> split_command(std::string_view command);

/// Runs `COMMAND FILE` for each query; the file holds the query with no final newline. Exit status
/// 0 means a member, and any other a non-member, but for those with which a shell reports that a
/// program could not run or died. A parser complains of every non-member, so its standard error is
/// shown only until it first accepts. Several threads may call it at once.
class FileOracle {
 public:
  explicit FileOracle(std::string_view command, CommandOptions options = {});
  bool operator()(const std::string& query) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

/// Starts `COMMAND` at the first query, writes it a query a line, and reads a line `1` or `0`.
/// Several threads may call it at once, and each then gets a process of its own.
class LineOracle {
 public:
  explicit LineOracle(std::string_view command, CommandOptions options = {});
  bool operator()(const std::string& query) const;

 private:
  class State;
  std::shared_ptr<State> state_;
};

}  // namespace langspan::io

#ifndef LANGSPAN_COMPILED
#include <langspan/io/oracles/detail/command_impl.hpp>
#endif
