#pragma once

// Longer patterns that never occur, or always do, over small alphabets: in a row (strictly k-local)
// or with gaps (strictly k-piecewise).

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <langspan/selection/detail/family.hpp>

namespace langspan::choice {

class PatternRule final : public Rule {
 public:
  static constexpr std::string_view kind = "pattern";

  PatternRule(Word pattern, bool gapped, bool required)
      : pattern_(std::move(pattern)), gapped_(gapped), required_(required) {}

  [[nodiscard]] Record record() const override {
    return Record{.kind = std::string(kind)}.list(pattern_).number(gapped_).number(required_);
  }

  static RulePtr read(RecordReader& in) {
    Word pattern = in.list();
    in.require(!pattern.empty() && pattern.size() <= 16);
    const bool gapped = in.flag();
    return std::make_shared<PatternRule>(std::move(pattern), gapped, in.flag());
  }

  [[nodiscard]] Standing standing() const override { return Standing::minor; }

  [[nodiscard]] bool holds(WordView word) const override {
    return end_of_match(word).has_value() == required_;
  }

  [[nodiscard]] Breach breach(WordView word, const Names& /*names*/) const override {
    return {.detail = required_ ? "" : "broken", .position = end_of_match(word)};
  }

  [[nodiscard]] std::string sentence(const Names& names) const override {
    std::string text;
    for (const Symbol symbol : pattern_) {
      text += (text.empty() ? "" : " ") + names(symbol);
    }
    return text + (required_ ? " always come" : " never come") +
           (gapped_ ? " in that order, gaps allowed" : " in a row");
  }

 private:
  [[nodiscard]] std::optional<std::size_t> end_of_match(WordView word) const {
    // Bit k says that the first k symbols of the pattern have been matched.
    std::uint32_t matched = 1;
    for (std::size_t at = 0; at < word.size(); ++at) {
      std::uint32_t fits = 0;
      for (std::size_t k = 0; k < pattern_.size(); ++k) {
        fits |= static_cast<std::uint32_t>(pattern_[k] == word[at]) << k;
      }
      matched = (matched & fits) << 1U | (gapped_ ? matched : 1);
      if (matched >> pattern_.size() != 0) {
        return at;
      }
    }
    return std::nullopt;
  }

  Word pattern_;
  bool gapped_;
  bool required_;
};

/// Counts the examples that hold each short pattern. A pattern's number is its symbols, each plus
/// one, as digits; the empty pattern is 0.
class PatternFinder {
 public:
  PatternFinder(const Training& training, bool gapped)
      : training_(&training), gapped_(gapped), base_(training.symbols + 1) {
    const std::size_t room = gapped ? 2500 : 30'000;
    for (; longest_ < (gapped ? 4U : 5U) && size_ * base_ <= room; ++longest_) {
      size_ *= base_;
    }
    holders_.resize(size_);
    // A pattern that a few thousand examples lack is rare enough to be tried on the rest.
    for (std::size_t i = 0, work = 0; i < training.size() && work < 60'000; ++i) {
      work += training.words[i].size();
      holders_[0].add(training, i);
      if (gapped) {
        add_gapped(i, training.words[i], 0);
      } else {
        add_factors(i);
      }
    }
  }

  void report(Grading& grading, Graded& found) const {
    for (std::size_t code = base_ * base_; code < size_; ++code) {
      Word pattern;
      std::size_t place = 1;
      for (std::size_t rest = code; rest > 0; rest /= base_, place *= base_) {
        pattern.insert(pattern.begin(), static_cast<Symbol>(rest % base_ - 1));
      }
      if (std::ranges::count(pattern, no_symbol) > 0) {
        continue;
      }
      const std::size_t tail = code % (place / base_);
      const double expected =
          draws(code / base_) * draws(tail) / std::max(1.0, draws(tail / base_));
      const bool counts_one_symbol = std::ranges::count(pattern, pattern[0]) == std::ssize(pattern);
      if (draws(code) == draws(0)) {
        found.add(std::make_shared<PatternRule>(pattern, gapped_, true), draws(0));
      } else if ((gapped_ ? counts_one_symbol : pattern.size() < 4) || draws(code) > 1) {
        continue;
      } else if (draws(code) == 1) {
        grading.slips.push_back({.evidence = expected, .example = holders_[code].last});
      } else if (expected > grading.floor) {
        found.add(std::make_shared<PatternRule>(pattern, gapped_, false), expected);
      }
    }
  }

 private:
  [[nodiscard]] double draws(std::size_t code) const {
    return static_cast<double>(holders_[code].draws);
  }

  void add_factors(std::size_t example) {
    const WordView word = training_->words[example];
    for (std::size_t start = 0; start < word.size(); ++start) {
      std::size_t code = 0;
      for (const Symbol symbol : word.subspan(start, std::min(longest_, word.size() - start))) {
        code = code * base_ + symbol + 1;
        holders_[code].add(*training_, example);
      }
    }
  }

  /// Extends a pattern by the first occurrence of each symbol in the rest of the word.
  void add_gapped(std::size_t example, WordView rest, std::size_t code) {
    for (std::size_t at = 0; at < rest.size() && code * base_ < size_; ++at) {
      const std::size_t longer = code * base_ + rest[at] + 1;
      if (holders_[longer].last != example) {
        holders_[longer].add(*training_, example);
        add_gapped(example, rest.subspan(at + 1), longer);
      }
    }
  }

  const Training* training_;
  bool gapped_;
  std::size_t base_;
  std::size_t longest_ = 0;
  std::size_t size_ = 1;
  std::vector<Tally> holders_;
};

inline Ladder propose_patterns(const Evidence& evidence, bool gapped) {
  constexpr std::size_t most_rules = 64;
  Grading grading{.floor = 2 + 4 * std::log(evidence.symbols + 1)};
  Graded found;
  PatternFinder(evidence, gapped).report(grading, found);
  Ladder ladder = found.ladder(evidence, std::move(grading));
  for (Offer& offer : ladder) {
    offer.rules.resize(std::min(offer.rules.size(), most_rules));
    std::erase_if(offer.rules, [&](const RulePtr& rule) { return !evidence.all_obey(*rule); });
    offer.firm = false;
  }
  return ladder;
}

inline Family factors_family() {
  return {.name = "longer patterns in a row",
          .views = {View::Kind::whole},
          .most_symbols = 12,
          .propose = [](const Evidence& evidence) { return propose_patterns(evidence, false); }};
}

inline Family gapped_family() {
  return {.name = "longer patterns with gaps",
          .views = {View::Kind::whole},
          .most_symbols = 12,
          .propose = [](const Evidence& evidence) { return propose_patterns(evidence, true); }};
}

}  // namespace langspan::choice
