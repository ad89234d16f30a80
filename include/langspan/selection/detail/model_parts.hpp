#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <langspan/constraints/rule.hpp>
#include <langspan/maps/feature_map.hpp>
#include <langspan/selection/constraint_model.hpp>
#include <langspan/selection/detail/bigrams.hpp>

namespace langspan::selection {

using namespace constraints;
using constraints::Rule;  // not the rule of a grammar
using constraints::Rules;

/// An example that is accepted although it breaks a rule. Only hashes are kept of it.
struct Exception {
  std::uint64_t hash = 0;
  std::uint64_t length = 0;
  /// Its shortest prefix that dooms a rule, so that an open case is not rejected on the way to it.
  std::uint64_t head_hash = 0;
  std::uint64_t head_length = 0;
};

struct SupportedConstraint {
  Constraint constraint;
  std::uint64_t support = 0;
  /// Found from the rule's words if it is empty. A saved one outlasts readable names.
  std::string id{};
};

/// All that is saved of a `ConstraintModel`.
struct ModelParts {
  /// Sorted by name.
  Alphabet alphabet;
  /// In order of preference, the common ones first.
  std::vector<SupportedConstraint> rules{};
  std::size_t modes = 0;
  std::vector<Exception> exceptions{};
  std::vector<Bigrams> bigrams{};
  /// Those of the user's maps that may place a symbol that no example has, side by side.
  std::optional<AnyFeatureMap> classifier{};
  /// The ids of the rules that the user has removed, sorted.
  std::vector<std::string> dropped{};
  std::optional<ExampleSample> examples{};
  /// Whether learning from all the examples with the next two options alone would give the model.
  bool repeatable = true;
  double false_reject = 0;
  double noise = 0;
  LearnReport report{};

  [[nodiscard]] Constraints constraints() const {
    Constraints all;
    all.reserve(rules.size());
    for (const SupportedConstraint& rule : rules) {
      all.push_back(rule.constraint);
    }
    return all;
  }
};

/// Sets how many of the examples put each rule of that mode to the test.
inline void count_support(ModelParts& parts, std::size_t mode, const Draws& examples) {
  std::vector<std::vector<std::uint32_t>> holders(parts.alphabet.size());
  for (std::uint32_t i = 0; i < examples.size(); ++i) {
    for (const Symbol symbol : examples.strings[i]) {
      if (holders[symbol].empty() || holders[symbol].back() != i) {
        holders[symbol].push_back(i);
      }
    }
  }
  Pieces pieces;
  std::vector<std::uint32_t> due;
  for (SupportedConstraint& entry : parts.rules) {
    const Constraint& constraint = entry.constraint;
    const Word triggers = constraint.rule->triggers();
    if (constraint.mode != mode) {
      continue;
    }
    // The symbol that stands for a class does not tell where the others are.
    if (triggers.empty() || (constraint.view && constraint.view->record().has("classes"))) {
      entry.support = examples.total;
      continue;
    }
    due.clear();
    for (const Symbol trigger : triggers) {
      std::ranges::copy(holders[trigger / parts_of(constraint.view)], std::back_inserter(due));
    }
    std::ranges::sort(due);
    due.erase(std::ranges::unique(due).begin(), due.end());
    const WordView context = constraint.rule->context();
    const auto shows = [&](WordView piece) {
      return context[0] == start_mark
                 ? std::ranges::mismatch(context.subspan(1), piece).in1 == context.end()
                 : !std::ranges::search(piece, context).empty();
    };
    entry.support = 0;
    for (const std::uint32_t i : due) {
      const bool tested =
          context.empty() ||
          constraint.find_piece({examples.strings[i], parts.alphabet}, pieces, shows);
      entry.support += tested ? examples.counts[i] : 0;
    }
  }
}

/// Ten hexadecimal digits, from all the words of the rule.
inline std::string id_of(const Constraint& constraint, const Alphabet& alphabet) {
  Names names = constraint.names(alphabet);
  names.longest = SIZE_MAX;
  std::string words = constraint.view ? constraint.view->lead_in(alphabet) : "";
  words += constraint.rule->sentence(names);
  for (const std::string& line : constraint.rule->details(names)) {
    words += '\n' + line;
  }
  std::string id;
  for (std::uint64_t hash = hash_sequence<char>(words); id.size() < 10; hash >>= 4U) {
    id += "0123456789abcdef"[hash % 16];
  }
  return id;
}

}  // namespace langspan::selection
