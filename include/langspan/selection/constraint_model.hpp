#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <ostream>
#include <span>
#include <string>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/core/language.hpp>

namespace langspan {

namespace selection {
struct ModelParts;
class CompiledModel;
}  // namespace selection

/// How a `ConstraintModel` was learned, and how far it can be trusted.
struct LearnReport {
  std::uint64_t examples = 0;
  /// An estimate, good to a few percent, if there were too many to hold.
  std::uint64_t distinct = 0;
  bool distinct_is_exact = true;
  /// Examples that had no part in choosing the constraints, and those of them that broke one. The
  /// model was then made to accept them, unless they were set aside.
  std::uint64_t held_out = 0;
  std::uint64_t held_out_rejected = 0;
  /// How many models the held-out examples chose between; the bound allows for it.
  std::uint64_t models_compared = 1;
  /// Examples taken to be wrong. The model rejects these, and no other example.
  std::uint64_t set_aside = 0;
  /// Examples that break a rule and are accepted all the same, by their hashes.
  std::uint64_t exceptions = 0;
  /// The candidates that the alphabet was too large for.
  std::vector<std::string> skipped{};

  /// The expected share of strings like the examples that the model rejects.
  [[nodiscard]] double false_reject() const {
    return held_out == 0 ? 1
                         : static_cast<double>(held_out_rejected) / static_cast<double>(held_out);
  }

  /// An upper bound on that share, with 95% confidence, if the examples are independent draws.
  [[nodiscard]] double false_reject_bound() const;

  void print(std::ostream& out) const;
  friend std::ostream& operator<<(std::ostream& out, const LearnReport& report) {
    report.print(out);
    return out;
  }
};

struct RuleSummary {
  /// Depends only on what the rule says.
  std::string id;
  /// "equation", "congruence", "bound", "support", "order", "automaton" or "format".
  std::string kind;
  std::string text;
  /// How many of the sampled examples put it to the test.
  std::uint64_t support = 0;
  /// 0 if every string must meet it. Otherwise a string must meet all the rules of one mode.
  std::size_t mode = 0;
};

struct RuleDifference {
  std::vector<RuleSummary> only_first;
  std::vector<RuleSummary> only_second;
};

/// A learned automaton, for drawing. It starts in state 0.
struct AutomatonPicture {
  struct Move {
    std::size_t from;
    std::size_t to;
    std::string label;
  };

  std::string rule;
  std::vector<bool> accepting{};
  std::vector<Move> moves{};
};

/// What the default method learns: the strings that meet a list of constraints.
class ConstraintModel final : public Language {
 public:
  explicit ConstraintModel(selection::ModelParts parts);

  [[nodiscard]] const selection::ModelParts& parts() const;
  [[nodiscard]] const LearnReport& report() const;
  [[nodiscard]] const std::vector<RuleSummary>& rules() const;

  /// The text of each rule. A `Rejection`'s rule is one of these.
  [[nodiscard]] const std::vector<std::string>& sentences() const;

  /// Further lines on rule `index`, such as an automaton's moves; usually none.
  [[nodiscard]] std::vector<std::string> details(std::size_t index) const;
  [[nodiscard]] std::vector<AutomatonPicture> automata() const;

  /// Says so if nothing was learned, but perhaps that strings are not empty.
  [[nodiscard]] std::optional<std::string> emptiness_notice() const;

  /// The first rule that the word breaks, if it is one of the exceptions.
  [[nodiscard]] std::optional<Rejection> exception(WordView word) const;

  [[nodiscard]] LANGSPAN_INLINE const Alphabet& alphabet() const override;
  LANGSPAN_INLINE void print(std::ostream& out) const override;
  [[nodiscard]] LANGSPAN_INLINE std::size_t examples_held() const override;
  [[nodiscard]] LANGSPAN_INLINE bool contains(WordView word) const override;
  [[nodiscard]] LANGSPAN_INLINE Rejection why_not(WordView word) const override;
  [[nodiscard]] LANGSPAN_INLINE std::optional<Rejection> against_unseen(
      const Text& text) const override;
  [[nodiscard]] LANGSPAN_INLINE std::vector<Rejection> violations(const Text& text) const override;
  [[nodiscard]] LANGSPAN_INLINE std::optional<Rejection> dead_end(
      const Text& prefix) const override;
  [[nodiscard]] LANGSPAN_INLINE double strangeness(const Text& text) const override;
  [[nodiscard]] LANGSPAN_INLINE std::unique_ptr<Monitor> monitor() const override;

 private:
  std::shared_ptr<const selection::CompiledModel> compiled_;
};

}  // namespace langspan
