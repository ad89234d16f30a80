#pragma once

// Checking and scoring many strings against any language, on all threads.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <langspan/core/language.hpp>
#include <langspan/core/source.hpp>

namespace langspan {

/// 1 or 0 for each word, whose `alphabet` extends the language's.
std::vector<std::uint8_t> verdicts(const Language& language, const Corpus& words,
                                   const Alphabet& alphabet);

/// The reason for a rejected text, whose alphabet extends the language's.
Rejection why_not(const Language& language, const Text& text);

/// The model's own id for the rule, or else a hash of its text.
std::string rule_id(const Rejection& rejection);

struct Totals {
  /// Of open strings, those that are pending.
  std::uint64_t accepted = 0;
  std::uint64_t rejected = 0;

  [[nodiscard]] std::uint64_t total() const { return accepted + rejected; }
  bool operator==(const Totals&) const = default;
};

/// Sees each chunk with its verdicts, under the same rules as `Source::Work`.
using VerdictVisitor =
    std::function<void(const Chunk&, std::span<const std::uint8_t> accepted, const WaitForTurn&)>;

/// An open string may yet go on, so it is rejected only if no accepted string starts with it.
enum class Ending : std::uint8_t { finished, open };

template <Examples Strings>
Totals check(const Language& language, Strings&& strings, const VerdictVisitor& visit = {},
             Ending ending = Ending::finished) {
  Totals totals;
  as_source(strings).scan_as(
      language.alphabet(), [&](const Chunk& chunk, const WaitForTurn& wait_for_turn) {
        auto accepted = verdicts(language, chunk.strings, chunk.alphabet);
        for (std::size_t i = 0; ending == Ending::open && i < accepted.size(); ++i) {
          if (accepted[i] == 0 && !language.dead_end({chunk.strings[i], chunk.alphabet})) {
            accepted[i] = 1;
          }
        }
        const auto count = static_cast<std::size_t>(std::ranges::count(accepted, 1));
        if (visit) {
          visit(chunk, accepted, wait_for_turn);
        }
        wait_for_turn();
        totals.accepted += count;
        totals.rejected += accepted.size() - count;
      });
  return totals;
}

template <Examples Strings>
Totals check_open(const Language& language, Strings&& strings) {
  return check(language, strings, {}, Ending::open);
}

namespace detail {

/// The distinct words of a chunk. Logs repeat themselves, and scores and reasons cost more than a
/// look-up.
struct DistinctWords {
  Corpus words;
  /// For each word of the chunk, its place among `words`.
  std::vector<std::uint32_t> places;

  explicit DistinctWords(const Corpus& all);

  [[nodiscard]] std::vector<double> scores(const Language& language, const Alphabet& names) const;
};

/// Adds the chunk's scores to `all` when its turn comes.
void append_scores(const Language& language, const Chunk& chunk, const WaitForTurn& wait_for_turn,
                   std::vector<double>& all);

}  // namespace detail

/// The score of each string, in order. Higher is stranger.
template <Examples Strings>
std::vector<double> scores(const Language& language, Strings&& strings) {
  std::vector<double> all;
  as_source(strings).scan_as(language.alphabet(), [&](const Chunk& chunk, const WaitForTurn& turn) {
    detail::append_scores(language, chunk, turn, all);
  });
  return all;
}

/// The area under the ROC curve: the chance that a negative scores higher than a positive, with a
/// tie counting half. It is 1/2 if either list is empty.
double auc(std::vector<double> positive, std::span<const double> negative);

/// Verdicts on strings known to be in the language and outside it. A ratio of nothing is 0.
struct Evaluation {
  Totals positive;
  Totals negative;
  /// Of the scores, if it was asked for.
  std::optional<double> auc{};

  [[nodiscard]] double false_positive_rate() const {
    return ratio(negative.accepted, negative.total());
  }
  [[nodiscard]] double false_negative_rate() const {
    return ratio(positive.rejected, positive.total());
  }
  [[nodiscard]] double accuracy() const {
    return ratio(positive.accepted + negative.rejected, positive.total() + negative.total());
  }
  [[nodiscard]] double precision() const {
    return ratio(positive.accepted, positive.accepted + negative.accepted);
  }
  [[nodiscard]] double recall() const { return ratio(positive.accepted, positive.total()); }
  [[nodiscard]] double f1() const {
    return ratio(2 * positive.accepted, positive.accepted + positive.total() + negative.accepted);
  }

  // The same three for the task of detecting the negatives, as in anomaly detection.

  [[nodiscard]] double detection_precision() const { return as_detection().precision(); }
  [[nodiscard]] double detection_recall() const { return as_detection().recall(); }
  [[nodiscard]] double detection_f1() const { return as_detection().f1(); }

 private:
  [[nodiscard]] Evaluation as_detection() const {
    return {.positive = {.accepted = negative.rejected, .rejected = negative.accepted},
            .negative = {.accepted = positive.rejected, .rejected = positive.accepted}};
  }

  static double ratio(std::uint64_t part, std::uint64_t whole) {
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
  }
};

struct EvaluateOptions {
  /// Also scores every string, which takes longer than checking it, and eight bytes of memory.
  bool auc = false;
};

template <Examples Positive, Examples Negative>
Evaluation evaluate(const Language& language, Positive&& positive, Negative&& negative,
                    const EvaluateOptions& options = {}) {
  if (!options.auc) {
    return {.positive = check(language, positive), .negative = check(language, negative)};
  }
  const auto keeping = [&language](std::vector<double>& all) {
    return [&language, &all](const Chunk& chunk, auto /*accepted*/, const WaitForTurn& turn) {
      detail::append_scores(language, chunk, turn, all);
    };
  };
  std::vector<double> good;
  std::vector<double> bad;
  Evaluation result{.positive = check(language, positive, keeping(good)),
                    .negative = check(language, negative, keeping(bad))};
  result.auc = auc(std::move(good), bad);
  return result;
}

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/core/detail/check_impl.hpp>
#endif
