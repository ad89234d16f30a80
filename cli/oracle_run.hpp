#pragma once

// What the methods with an oracle share: their options, the oracle, and the end of a run.

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include <langspan/distributional/oracle_learner.hpp>

#include "cli.hpp"

namespace langspan::cli {

std::vector<Option> oracle_options();

/// With its parents. It may be there already.
void make_folder(const std::string& path);

class OracleRun {
 public:
  struct Example {
    std::string text;
    std::string origin;
  };

  /// Asks the oracle about the examples. Those that it rejects are named; if most, it throws.
  OracleRun(Training& training, const std::vector<Example>& examples);

  [[nodiscard]] const Oracle& oracle() const { return oracle_; }
  [[nodiscard]] const OracleOptions& options() const { return options_; }
  [[nodiscard]] bool keeps(const Example& example) const {
    return oracle_.recall(example.text).value_or(true);
  }
  /// That of most of the examples' files, if they are whole files.
  [[nodiscard]] const std::string& extension() const { return extension_; }

  /// Says what the grammar cost, and returns it. After Ctrl-C it saves it, and throws `Cancelled`.
  template <std::derived_from<Language> Grammar>
  [[nodiscard]] Model finish(const Grammar& grammar) const {
    return finish(grammar, grammar.rule_count(), grammar.caveats());
  }

 private:
  class Failures;

  [[nodiscard]] Oracle make_oracle(const std::vector<Example>& examples) const;
  void screen(const std::vector<Example>& examples);
  [[nodiscard]] Model finish(Model model, std::size_t rules, const Caveats& caveats) const;

  const Training* training_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::string extension_;
  OracleOptions options_;
  std::shared_ptr<Failures> failures_;
  Oracle oracle_;
};

}  // namespace langspan::cli
