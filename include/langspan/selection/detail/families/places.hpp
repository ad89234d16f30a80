#pragma once

// What may stand at a fixed distance from either end: a field of an id, a stressed syllable.

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <langspan/selection/detail/family.hpp>

namespace langspan::choice {

struct Place {
  static constexpr std::size_t farthest = 32;

  bool from_end;
  std::size_t offset;

  /// Only for a word longer than the offset.
  [[nodiscard]] std::size_t index_in(WordView word) const {
    return from_end ? word.size() - 1 - offset : offset;
  }
};

class PlaceRule final : public Rule {
 public:
  static constexpr std::string_view kind = "place";

  /// If `required`, a word must also be long enough to have the place.
  PlaceRule(Place place, bool required, Word banned)
      : place_(place), required_(required), banned_(std::move(banned)) {}

  [[nodiscard]] Record record() const override {
    return Record{.kind = std::string(kind)}
        .number(place_.from_end)
        .number(place_.offset)
        .number(required_)
        .list(banned_);
  }

  static RulePtr read(RecordReader& in) {
    const Place place{.from_end = in.flag(), .offset = in.below(Place::farthest)};
    const bool required = in.flag();
    return std::make_shared<PlaceRule>(place, required, in.set());
  }

  [[nodiscard]] Standing standing() const override { return Standing::minor; }

  [[nodiscard]] bool holds(WordView word) const override {
    return word.size() <= place_.offset ? !required_ : !has(banned_, word[place_.index_in(word)]);
  }

  [[nodiscard]] Breach breach(WordView word, const Names& names) const override {
    if (word.size() <= place_.offset) {
      return {.detail = "the string has " + count_of(word.size(), "symbol")};
    }
    const std::size_t at = place_.index_in(word);
    return {.detail = "broken by " + names(word[at]), .position = at};
  }

  [[nodiscard]] RulePtr widened(WordView word) const override {
    if (word.size() <= place_.offset) {
      return std::make_shared<PlaceRule>(place_, false, banned_);
    }
    Word banned = banned_;
    std::erase(banned, word[place_.index_in(word)]);
    return banned.empty() ? nullptr
                          : std::make_shared<PlaceRule>(place_, required_, std::move(banned));
  }

  [[nodiscard]] std::string sentence(const Names& names) const override {
    return "symbol " + std::to_string(place_.offset + 1) + " from the " +
           (place_.from_end ? "end" : "start") + (required_ ? " exists, and" : "") + " is never " +
           listing(names.each(banned_), "or");
  }

 private:
  Place place_;
  bool required_;
  Word banned_;
};

/// How often each symbol stands at each distance from one end.
class PlaceCounts {
 public:
  PlaceCounts(const Training& training, bool from_end)
      : symbols_(training.symbols),
        from_end_(from_end),
        // Places that few examples have would only show how long the examples are.
        places_(std::min(Place::farthest, training.length_at(0.5))),
        shortest_(training.length_at(0)),
        one_length_(shortest_ == training.length_at(1)),
        seen_(places_ * symbols_),
        totals_(places_) {
    for (std::size_t i = 0; i < training.size(); ++i) {
      const WordView word = training.words[i];
      for (std::size_t offset = 0; offset < std::min(places_, word.size()); ++offset) {
        seen_[offset * symbols_ + word[Place{from_end, offset}.index_in(word)]].add(training, i);
        totals_[offset] += static_cast<double>(training.draws[i]);
      }
    }
  }

  void add_slips(Grading& grading) const {
    for (std::size_t cell = 0; cell < seen_.size(); ++cell) {
      if (seen_[cell].draws == 1) {
        grading.slips.push_back({.evidence = expected(cell), .example = seen_[cell].last});
      }
    }
  }

  void add_rules(double level, Rules& rules) const {
    for (std::size_t offset = 1; offset < places_; ++offset) {  // the ends are another family's
      Word banned;
      for (Symbol symbol = 0; symbol < symbols_; ++symbol) {
        const std::size_t cell = offset * symbols_ + symbol;
        banned.insert(banned.end(), seen_[cell].draws == 0 && expected(cell) > level ? 1 : 0,
                      symbol);
      }
      if (!banned.empty()) {
        // That the shortest examples just reach a special place is no accident.
        rules.push_back(std::make_shared<PlaceRule>(Place{from_end_, offset},
                                                    offset + 1 == shortest_, std::move(banned)));
      }
    }
  }

 private:
  /// The draws that would have the symbol there if it were as common as farther from that end.
  /// Nearer places do not count: that a never comes 13th may only mean that aⁿbⁿ stopped at n = 12.
  [[nodiscard]] double expected(std::size_t cell) const {
    const std::size_t offset = cell / symbols_;
    double found = 0;
    double all = 0;
    for (std::size_t other = one_length_ ? 0 : offset + 1; other < places_; ++other) {
      found += static_cast<double>(seen_[other * symbols_ + cell % symbols_].draws);
      all += totals_[other];
    }
    return found == 0 ? 0 : std::min(found, totals_[offset] * found / all);
  }

  std::size_t symbols_;
  bool from_end_;
  std::size_t places_;
  std::size_t shortest_;
  bool one_length_;
  std::vector<Tally> seen_;
  std::vector<double> totals_;
};

inline Ladder propose_places(const Evidence& evidence) {
  const PlaceCounts starts(evidence, false);
  const PlaceCounts ends(evidence, true);
  Grading grading{.floor = 6 + 2 * std::log(evidence.used().size() + 1)};
  starts.add_slips(grading);
  ends.add_slips(grading);
  Ladder ladder = std::move(grading).ladder(evidence, [&](double level) {
    Rules rules;
    starts.add_rules(level, rules);
    ends.add_rules(level, rules);
    return rules;
  });
  ladder[0].firm = false;
  return ladder;
}

inline Family places_family() {
  return {.name = "symbols at fixed places",
          .views = {View::Kind::whole, View::Kind::tier},
          .most_symbols = 128,
          .propose = propose_places};
}

}  // namespace langspan::choice
