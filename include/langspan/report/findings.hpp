#pragma once

// What a report keeps of the strings that it checks. Its size does not grow with their number.

#include <map>
#include <string>
#include <vector>

#include <langspan/core/check.hpp>
#include <langspan/core/hash.hpp>

namespace langspan::report {

/// A string by the names of its symbols.
using Names = std::vector<std::string>;

inline Names names_of(const Text& text) {
  Names names;
  names.reserve(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    names.emplace_back(text.name(i));
  }
  return names;
}

/// The distinct strings with the least hashes: an even sample, the same with any threads.
class Specimens {
 public:
  static constexpr std::size_t most = 400;
  static constexpr std::size_t longest = 1000;

  void add(const Text& text) {
    if (text.size() > longest) {
      return;
    }
    std::uint64_t hash = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
      hash = mix(hash + hash_sequence<char>(text.name(i)));
    }
    if (!by_hash_.contains(hash) && (by_hash_.size() < most || hash < by_hash_.rbegin()->first)) {
      by_hash_.emplace(hash, names_of(text));
      trim();
    }
  }

  void absorb(Specimens& other) {
    by_hash_.merge(other.by_hash_);
    trim();
  }

  [[nodiscard]] std::vector<Names> strings() const {
    std::vector<Names> all;
    all.reserve(by_hash_.size());
    for (const auto& entry : by_hash_) {
      all.push_back(entry.second);
    }
    return all;
  }

 private:
  void trim() {
    while (by_hash_.size() > most) {
      by_hash_.erase(std::prev(by_hash_.end()));
    }
  }

  std::map<std::uint64_t, Names> by_hash_;
};

/// A rejected string, cut down to the part around the place where it breaks a rule.
struct Excerpt {
  std::string origin;
  std::string detail;
  Names names{};
  std::vector<bool> marked{};
  bool cut_before = false;
  bool cut_after = false;
  bool marked_at_end = false;

  static Excerpt of(const Text& text, const Rejection& why, std::string origin) {
    constexpr std::size_t longest = 80;
    const std::size_t first = std::max(why.position.value_or(0), longest / 2) - longest / 2;
    const std::size_t start = std::min(first, std::max(text.size(), longest) - longest);
    const WordView shown = text.subspan(start, std::min(longest, text.size() - start));
    Excerpt excerpt{.origin = std::move(origin),
                    .detail = why.detail,
                    .names = names_of({shown, text.alphabet()}),
                    .cut_before = start > 0,
                    .cut_after = start + shown.size() < text.size(),
                    .marked_at_end = why.position == text.size()};
    for (std::size_t i = 0; i < shown.size(); ++i) {
      excerpt.marked.push_back(why.position == start + i ||
                               std::ranges::count(why.symbols, shown[i]) > 0);
    }
    return excerpt;
  }
};

struct Findings {
  struct Group {
    std::uint64_t count = 0;
    std::vector<Excerpt> examples;

    [[nodiscard]] bool wants_example() const { return examples.size() < 3; }
  };

  /// Rejections by further rules count in `totals` alone.
  static constexpr std::size_t most_groups = 10'000;

  Totals totals;
  Specimens accepted;
  Specimens rejected;
  std::map<std::string, Group> by_rule;

  static Findings of(const Language& language, const Source& strings) {
    Findings all;
    all.totals = check(language, strings, [&](const Chunk& chunk, auto verdicts, auto& wait) {
      Findings here;
      for (std::size_t i = 0; i < verdicts.size(); ++i) {
        const Text text(chunk.strings[i], chunk.alphabet);
        (verdicts[i] == 1 ? here.accepted : here.rejected).add(text);
        if (verdicts[i] == 0) {
          const Rejection why = why_not(language, text);
          Group& group = here.by_rule[why.rule];
          ++group.count;
          if (group.wants_example()) {
            group.examples.push_back(Excerpt::of(text, why, chunk.origin(i)));
          }
        }
      }
      wait();
      all.absorb(here);
    });
    return all;
  }

 private:
  void absorb(Findings& later) {
    accepted.absorb(later.accepted);
    rejected.absorb(later.rejected);
    for (auto& [rule, more] : later.by_rule) {
      if (by_rule.size() >= most_groups && !by_rule.contains(rule)) {
        continue;
      }
      Group& group = by_rule[rule];
      group.count += more.count;
      for (Excerpt& example : more.examples) {
        if (group.wants_example()) {
          group.examples.push_back(std::move(example));
        }
      }
    }
  }
};

}  // namespace langspan::report
