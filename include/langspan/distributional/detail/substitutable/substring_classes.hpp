#pragma once

// Which substrings share a context, found without listing the contexts that occur only once.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include <langspan/core/progress.hpp>
#include <langspan/distributional/detail/substitutable/substring_table.hpp>
#include <langspan/grammar/detail/disjoint_sets.hpp>

namespace langspan::detail {

/// The distinct strings that are not empty, sorted by their reversals.
inline Corpus sorted_from_the_end(const Corpus& strings, std::size_t alphabet_size) {
  // As many last symbols as fit into a word settle most comparisons without a look at the text.
  const auto bits = static_cast<std::size_t>(std::bit_width(alphabet_size | 1U));
  std::vector<std::pair<std::uint64_t, std::size_t>> keyed;
  for (std::size_t index = 0; index < strings.size(); ++index) {
    const WordView word = strings[index];
    std::uint64_t key = 0;
    for (std::size_t back = 1; back <= 64 / bits; ++back) {
      key = (key << bits) | (back <= word.size() ? word[word.size() - back] + 1 : 0);
    }
    keyed.emplace_back(key, index);
  }
  std::ranges::sort(keyed, [&](const auto& a, const auto& b) {
    if (a.first != b.first) {
      return a.first < b.first;
    }
    const WordView x = strings[a.second];
    const WordView y = strings[b.second];
    // NOLINTNEXTLINE(modernize-use-ranges): a reversed view is slower to compile
    return std::lexicographical_compare(x.rbegin(), x.rend(), y.rbegin(), y.rend());
  });
  Corpus sorted;
  for (const auto& [key, index] : keyed) {
    if (key != 0 &&
        (sorted.empty() || !std::ranges::equal(strings[index], sorted[sorted.size() - 1]))) {
      sorted.add(strings[index]);
    }
  }
  return sorted;
}

/// The *members*: whole strings, and substrings that share a context with another, agreeing with
/// it on their first k and last l symbols. No other substring can ever be replaced.
class SubstringClasses {
 public:
  /// The strings come from `sorted_from_the_end`, and must outlive this.
  SubstringClasses(const Corpus& strings, std::size_t k, std::size_t l, const Progress& progress)
      : strings_(&strings), k_(k), l_(l), members_(strings) {
    std::size_t longest = 0;
    for (std::uint32_t string = 0; string < strings.size(); ++string) {
      longest = std::max(longest, strings[string].size());
      note(string, 0, 0, {string, none});
    }
    if (longest > 32) {  // counting first makes a refusal quick
      for_each_group(progress, [&](auto group, std::size_t depth) { count_work(group, depth); });
    }
    for_each_group(progress,
                   [&](auto group, std::size_t depth) { merge_after_prefix(group, depth); });
    flush();
    found_.resize(strings.size());
    found_.shrink_to_fit();
    classes_ = sets_.numbered();
    class_count_ = classes_.empty() ? 0 : std::ranges::max(classes_) + std::size_t{1};
  }

  [[nodiscard]] const Corpus& strings() const { return *strings_; }
  [[nodiscard]] const SubstringTable& members() const { return members_; }
  [[nodiscard]] std::size_t class_count() const { return class_count_; }
  [[nodiscard]] std::uint32_t class_of(std::uint32_t member) const { return classes_[member]; }
  /// The member that is the whole string.
  [[nodiscard]] std::uint32_t whole(std::size_t string) const { return found_[string]; }
  /// The string in which the member was first found, and one with another in the same context.
  [[nodiscard]] std::array<std::uint32_t, 2> witnesses(std::uint32_t member) const {
    return witnesses_[member];
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;
  struct Entry {
    Symbol next;
    std::uint32_t string;
  };
  /// The first string seen in a context, and the number of its note once a second has come.
  struct FirstInContext {
    std::uint32_t string = none;
    std::uint32_t note = none;
  };
  struct Note {
    std::array<std::uint32_t, 2> witnesses;
    std::uint32_t alike;
  };

  /// Visits the strings that share each prefix of at least k symbols, if there are two or more.
  void for_each_group(const Progress& progress,
                      const std::function<void(std::span<const Entry>, std::size_t)>& visit) const {
    std::vector<Entry> entries;
    entries.reserve(strings_->size());
    for (std::uint32_t string = 0; string < strings_->size(); ++string) {
      entries.push_back({0, string});
    }
    // Sorting a group by its next symbol keeps each smaller group sorted from the end.
    struct Group {
      std::span<Entry> entries;
      std::size_t depth;
    };
    std::vector<Group> groups{{entries, 0}};
    for (std::size_t count = 0; !groups.empty(); ++count) {
      const auto [group, depth] = groups.back();
      groups.pop_back();
      if (count % 256 == 0) {
        progress.step("comparing contexts", entries.size() - (group.data() - entries.data()),
                      entries.size());
      }
      if (depth >= k_) {
        visit(group, depth);
      }
      for (Entry& entry : group) {
        const WordView word = (*strings_)[entry.string];
        entry.next = depth < word.size() ? word[depth] : no_symbol;
      }
      std::ranges::sort(
          group, {}, [](Entry entry) { return (std::uint64_t{entry.next} << 32U) | entry.string; });
      for (std::size_t begin = 0, end = 0; begin < group.size(); begin = end) {
        while (end < group.size() && group[end].next == group[begin].next) {
          ++end;
        }
        if (end - begin > 1) {
          groups.push_back({group.subspan(begin, end - begin), depth + 1});
        }
      }
    }
  }

  /// About how many symbols `merge_after_prefix` would hash and compare.
  void count_work(std::span<const Entry> group, std::size_t depth) {
    for (std::size_t at = 1; at < group.size(); ++at) {
      const std::uint64_t rest = (*strings_)[group[at].string].size() - depth;
      const std::uint64_t shared =
          std::min<std::uint64_t>(common_suffix(group[at - 1].string, group[at].string), rest);
      shared_context_limit.require(work_ += (shared + 1) * (rest - shared / 2));
    }
  }

  /// Notes that a substring is a member, alike to that of an earlier note if the partner has one.
  /// Notes wait, to be looked up many at a time. Returns the note's number.
  std::uint32_t note(std::uint32_t string, std::size_t before, std::size_t after,
                     FirstInContext partner) {
    if (notes_.size() == 64) {
      flush();
    }
    queries_.push_back(members_.query(members_.offset_of(string) + before,
                                      (*strings_)[string].size() - before - after));
    notes_.push_back({{string, partner.string}, partner.note});
    return static_cast<std::uint32_t>(found_.size() + notes_.size() - 1);
  }

  void flush() {
    occurrence_limit.require(found_.size());
    members_.prefetch(queries_);
    for (std::size_t at = 0; at < notes_.size(); ++at) {
      found_.push_back(members_.intern(queries_[at]));
      if (found_.back() == sets_.size()) {
        sets_.add();
        witnesses_.push_back(notes_[at].witnesses);
      }
    }
    for (std::size_t at = found_.size() - notes_.size(); const Note& one : notes_) {
      if (one.alike != none) {
        sets_.unite(found_[one.alike], found_[at]);
      }
      ++at;
    }
    queries_.clear();
    notes_.clear();
  }

  [[nodiscard]] std::size_t common_suffix(std::uint32_t a, std::uint32_t b) const {
    const WordView x = (*strings_)[a];
    const WordView y = (*strings_)[b];
    return static_cast<std::size_t>(
        // NOLINTNEXTLINE(modernize-use-ranges): a reversed view is slower to compile
        std::mismatch(x.rbegin(), x.rend(), y.rbegin(), y.rend()).first - x.rbegin());
  }

  /// The group's strings share `depth` first symbols, and those that share last ones are together.
  void merge_after_prefix(std::span<const Entry> group, std::size_t depth) {
    const std::size_t least_between = k_ + l_ == 0 ? 1 : 0;
    firsts_.clear();
    for (std::size_t at = 0; at < group.size(); ++at) {
      const std::uint32_t string = group[at].string;
      const std::size_t shared_on =
          at + 1 < group.size() ? common_suffix(string, group[at + 1].string) + 1 : 0;
      firsts_.resize(std::max(firsts_.size(), shared_on));
      const std::size_t length = (*strings_)[string].size();
      for (std::size_t suffix = l_;
           suffix < firsts_.size() && depth + least_between + suffix <= length; ++suffix) {
        FirstInContext& first = firsts_[suffix];
        if (first.string == none) {
          first.string = string;
          continue;
        }
        if (first.note == none) {
          first.note = note(first.string, depth - k_, suffix - l_, {string, none});
        }
        note(string, depth - k_, suffix - l_, first);
      }
      firsts_.resize(shared_on);
    }
  }

  const Corpus* strings_;
  std::size_t k_;
  std::size_t l_;
  SubstringTable members_;
  DisjointSets sets_;
  std::vector<std::uint32_t> classes_;
  std::size_t class_count_ = 0;
  std::vector<std::array<std::uint32_t, 2>> witnesses_;
  /// The member of each note. The first are the whole strings.
  std::vector<std::uint32_t> found_;
  std::vector<SubstringTable::Query> queries_;
  std::vector<Note> notes_;
  /// By the length of the shared suffix.
  std::vector<FirstInContext> firsts_;
  std::uint64_t work_ = 0;
};

}  // namespace langspan::detail
