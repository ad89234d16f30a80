#pragma once

// Checking many strings against any language, on all threads.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include <langspan/core/language.hpp>
#include <langspan/core/source.hpp>

namespace langspan {

/// 1 or 0 for each word, whose `alphabet` extends the language's.
inline std::vector<std::uint8_t> verdicts(const Language& language, const Corpus& words,
                                          const Alphabet& alphabet) {
  const std::size_t known = language.alphabet().size();
  std::vector<std::uint8_t> accepted(words.size());
  if (alphabet.size() <= known) {
    language.contains_each(words, accepted);
    return accepted;
  }
  Corpus familiar;
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (language.knows(words[i])) {
      familiar.add(words[i]);
      places.push_back(i);
    } else {
      accepted[i] = language.against_unseen({words[i], alphabet}) ? 0 : 1;
    }
  }
  std::vector<std::uint8_t> found(places.size());
  language.contains_each(familiar, found);
  for (std::size_t i = 0; i < places.size(); ++i) {
    accepted[places[i]] = found[i];
  }
  return accepted;
}

/// The reason for a rejected text, whose alphabet extends the language's.
inline Rejection why_not(const Language& language, const Text& text) {
  auto unseen = language.knows(text) ? std::nullopt : language.against_unseen(text);
  return unseen ? std::move(*unseen) : language.why_not(text);
}

struct Totals {
  std::uint64_t accepted = 0;
  std::uint64_t rejected = 0;

  [[nodiscard]] std::uint64_t total() const { return accepted + rejected; }
  bool operator==(const Totals&) const = default;
};

/// Sees each chunk with its verdicts, under the same rules as `Source::Work`.
using VerdictVisitor =
    std::function<void(const Chunk&, std::span<const std::uint8_t> accepted, const WaitForTurn&)>;

template <Examples Strings>
Totals check(const Language& language, Strings&& strings, const VerdictVisitor& visit = {}) {
  Totals totals;
  as_source(strings).scan_as(
      language.alphabet(), [&](const Chunk& chunk, const WaitForTurn& wait_for_turn) {
        const auto accepted = verdicts(language, chunk.strings, chunk.alphabet);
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

/// Verdicts on strings known to be in the language and outside it. A ratio of nothing is 0.
struct Evaluation {
  Totals positive;
  Totals negative;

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

 private:
  static double ratio(std::uint64_t part, std::uint64_t whole) {
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
  }
};

template <Examples Positive, Examples Negative>
Evaluation evaluate(const Language& language, Positive&& positive, Negative&& negative) {
  return {.positive = check(language, positive), .negative = check(language, negative)};
}

}  // namespace langspan
