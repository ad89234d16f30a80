#pragma once

// Maps of what repeats in a string: runs of one symbol, and one block over and over.

#include <algorithm>
#include <string>
#include <utility>

#include <langspan/constraints/support_rule.hpp>

namespace langspan::constraints {

/// Calls `visit(symbol, start, length)` for each longest run of one symbol.
template <std::invocable<Symbol, std::size_t, std::int64_t> Visit>
void for_each_run(WordView word, Visit visit) {
  for (std::size_t start = 0, end = 0; start < word.size(); start = end) {
    while (end < word.size() && word[end] == word[start]) {
      ++end;
    }
    visit(word[start], start, static_cast<std::int64_t>(end - start));
  }
}

/// For each run of `later`, how much longer it is than the latest run of `earlier` since the run
/// of `later` before it. The tag is that difference, cut off at `reach` either way, plus `reach`.
class RunSteps final : public OccurrenceMap {
 public:
  static constexpr std::int64_t reach = 3;

  RunSteps(Symbol earlier, Symbol later) : earlier_(earlier), later_(later) {}

  /// Bans the differences outside the range.
  static FeatureSet between(std::int64_t least, std::int64_t most) {
    FeatureSet set;
    for (std::int64_t difference = -reach; difference <= reach; ++difference) {
      if (difference < least || difference > most) {
        set.features.push_back(feature_key({}, static_cast<std::uint32_t>(difference + reach)));
      }
    }
    return set;
  }

  void list(const Text& text, Occurrences& out) const override {
    std::int64_t before = 0;
    for_each_run(text, [&](Symbol symbol, std::size_t start, std::int64_t length) {
      if (symbol == later_ && before > 0) {
        const std::int64_t step = std::clamp(length - std::exchange(before, 0), -reach, reach);
        out.add({}, start, static_cast<std::uint32_t>(step + reach));
      }
      before = symbol == earlier_ ? length : before;
    });
  }

  [[nodiscard]] bool has_feature(WordView key) const override {
    return key.size() == key_header && key[1] <= 2 * reach;
  }

  [[nodiscard]] Record record() const override {
    return Record::of_kind("runs")
        .with("earlier", Record::of_symbol(earlier_))
        .with("later", Record::of_symbol(later_));
  }

  [[nodiscard]] std::string sentence(const FeatureSet& set, const Names& names) const override {
    std::vector<std::int64_t> allowed;
    for (std::int64_t difference = -reach; difference <= reach; ++difference) {
      const Word key = feature_key({}, static_cast<std::uint32_t>(difference + reach));
      if (std::ranges::binary_search(set.features, key) == set.only) {
        allowed.push_back(difference);
      }
    }
    return "each run of " + names(later_) + " is " + relation(allowed) + " the run of " +
           names(earlier_) + " before it";
  }

 private:
  static std::string compared(std::int64_t difference) {
    if (difference == 0) {
      return "as long as";
    }
    return std::to_string(std::abs(difference)) +
           (std::abs(difference) == reach ? " or more" : "") +
           (difference > 0 ? " longer than" : " shorter than");
  }

  static std::string relation(const std::vector<std::int64_t>& allowed) {
    if (std::ssize(allowed) > 1 && allowed.back() - allowed.front() + 1 == std::ssize(allowed)) {
      if (allowed.back() == reach) {
        return allowed.front() == 1 ? "longer than" : "at least " + compared(allowed.front());
      }
      if (allowed.front() == -reach) {
        return allowed.back() == -1 ? "shorter than" : "at most " + compared(allowed.back());
      }
    }
    std::vector<std::string> cases(allowed.size());
    std::ranges::transform(allowed, cases.begin(), compared);
    return listing(std::move(cases), "or");
  }

  Symbol earlier_;
  Symbol later_;
};

/// One feature, without symbols, for a string that is no repetition of a shorter one.
class Primitive final : public OccurrenceMap {
 public:
  void list(const Text& text, Occurrences& out) const override {
    const WordView word = text;
    // If a block comes k times, a longer one comes p times for each prime p that divides k.
    std::size_t rest = word.size();
    for (std::size_t p = 2; rest > 1; p = p * p > rest ? rest : p + 1) {
      const std::size_t block = word.size() / p;
      if (rest % p == 0 &&
          std::ranges::equal(word.subspan(block), word.first(word.size() - block))) {
        return;
      }
      while (rest % p == 0) {
        rest /= p;
      }
    }
    if (!word.empty()) {
      out.add({}, word.size());
    }
  }

  [[nodiscard]] bool has_feature(WordView key) const override { return key.size() == key_header; }
  [[nodiscard]] Record record() const override { return Record::of_kind("primitive"); }
  [[nodiscard]] std::string sentence(const FeatureSet& /*set*/,
                                     const Names& /*names*/) const override {
    return "the string is one block, two or more times";
  }
  [[nodiscard]] std::string finding(WordView /*key*/, const Names& /*names*/) const override {
    return "";
  }
};

}  // namespace langspan::constraints
