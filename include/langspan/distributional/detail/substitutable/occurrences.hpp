#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include <langspan/distributional/detail/substitutable/substring_classes.hpp>

namespace langspan {

inline constexpr Limit substring_limit{
    .what = "substrings to look up",
    .most = 4'000'000'000,
    .advice = "they grow as length^2: use shorter or fewer examples, or words as symbols"};

namespace detail {

/// Everywhere that a member occurs, in whatever context. Positions index `Corpus::symbols`.
class Occurrences {
 public:
  struct Edge {
    std::uint32_t begin;
    std::uint32_t its_class;
  };
  /// A member where it was first found.
  struct FirstPlace {
    std::uint32_t begin;
    std::uint32_t end;
    auto operator<=>(const FirstPlace&) const = default;
  };

  Occurrences(const SubstringClasses& classes, const Progress& progress) : classes_(&classes) {
    const SubstringTable& members = classes.members();
    const Corpus& strings = classes.strings();
    make_filter();
    Buffer<Candidate> candidates;
    for (std::size_t string = 0; string < strings.size(); ++string) {
      if (string % 256 == 0 || strings[string].size() > 256) {
        progress.step("finding the pieces", string, strings.size());
      }
      const std::size_t first = members.offset_of(string);
      const std::size_t last = first + strings[string].size();
      const auto known = static_cast<std::ptrdiff_t>(first_places_.size());
      for (std::size_t end = first + 1; end <= last; ++end) {
        list_candidates(first, end, candidates);
        if (end == last || candidates.size() > 256) {
          look_up(candidates, end);
        }
      }
      std::sort(first_places_.begin() + known, first_places_.end());
    }
  }

  /// Shortest first.
  [[nodiscard]] std::span<const Edge> ending_at(std::size_t end) const {
    return {edges_.data() + edge_ends_[end - 1], edges_.data() + edge_ends_[end]};
  }

  /// Calls `visit` with the first places that begin at one position, sorted, for each such
  /// position. Stops when it returns false, and returns whether it never did.
  template <std::predicate<std::span<const FirstPlace>> Visit>
  // NOLINTNEXTLINE(modernize-use-nodiscard): a visitor that never stops needs no answer
  bool for_each_start(const Progress& progress, std::string_view stage, Visit visit) const {
    std::size_t work = 0;
    for (std::size_t begin = 0, end = 0; begin < first_places_.size(); begin = end) {
      while (end < first_places_.size() && first_places_[end].begin == first_places_[begin].begin) {
        ++end;
      }
      if (work += first_places_[end - 1].end - first_places_[begin].begin; work > 4096) {
        work = 0;
        progress.step(stage, begin, first_places_.size());
      }
      if (!visit(std::span(first_places_).subspan(begin, end - begin))) {
        return false;
      }
    }
    return true;
  }

 private:
  using Candidate = SubstringTable::Query;

  /// Most substrings are no member, and a filter that stays in the cache says so.
  void make_filter() {
    const SubstringTable& members = classes_->members();
    filter_.resize(std::bit_ceil(members.size() / 6 + 1));
    std::vector<bool> occurs;
    for (std::uint32_t member = 0; member < members.size(); ++member) {
      const auto& place = members.place(member);
      const std::uint32_t hash = members.query(place.offset, place.length).hash;
      filter_[hash & (filter_.size() - 1)] |= filter_bits(hash);
      occurs.resize(std::max<std::size_t>(occurs.size(), place.length + 1));
      occurs[place.length] = true;
    }
    std::vector<std::uint64_t> substrings{0};
    for (std::uint32_t length = 1; length < occurs.size(); ++length) {
      if (occurs[length]) {
        lengths_.push_back(length);
      }
      substrings.push_back(substrings.back() + lengths_.size());
    }
    std::uint64_t total = 0;
    for (const WordView word : classes_->strings()) {
      total += substrings[word.size()];
    }
    substring_limit.require(total);
  }

  static std::uint64_t filter_bits(std::uint32_t hash) {
    const std::uint32_t spread = hash * 0x9e3779b1U;
    return (std::uint64_t{1} << (spread >> 26U)) | (std::uint64_t{1} << ((spread >> 20U) & 63U));
  }

  void list_candidates(std::size_t first, std::size_t end, Buffer<Candidate>& candidates) const {
    std::size_t count = candidates.size();
    candidates.resize(count + std::min(lengths_.size(), end - first));
    for (const std::uint32_t length : lengths_) {
      if (length > end - first) {
        break;
      }
      const Candidate one = classes_->members().query(end - length, length);
      // Without a branch, the reads of the filter overlap.
      candidates[count] = one;
      count += (filter_bits(one.hash) & ~filter_[one.hash & (filter_.size() - 1)]) == 0 ? 1 : 0;
    }
    candidates.resize(count);
  }

  /// Turns the candidates into the edges that end at or before `last`.
  void look_up(Buffer<Candidate>& candidates, std::size_t last) {
    const SubstringTable& members = classes_->members();
    members.prefetch(candidates);
    for (const Candidate& candidate : candidates) {
      const std::uint32_t member = members.find(candidate);
      const std::uint32_t begin = candidate.offset;
      const std::uint32_t end = begin + candidate.length;
      if (member != SubstringTable::absent) {
        edge_ends_.resize(end, static_cast<std::uint32_t>(edges_.size()));
        compared_ += candidate.length;
        edges_.push_back({begin, classes_->class_of(member)});
        if (members.place(member).offset == begin) {
          first_places_.push_back({begin, end});
        }
      }
    }
    occurrence_limit.require(edges_.size());
    shared_context_limit.require(compared_ / 8);
    edge_ends_.resize(last + 1, static_cast<std::uint32_t>(edges_.size()));
    candidates.clear();
  }

  const SubstringClasses* classes_;
  std::vector<std::uint64_t> filter_;
  std::vector<std::uint32_t> lengths_;
  std::vector<Edge> edges_;
  std::vector<std::uint32_t> edge_ends_{0};
  std::vector<FirstPlace> first_places_;
  /// Symbols compared, which costs far less than hashing and storing them.
  std::uint64_t compared_ = 0;
};

}  // namespace detail

}  // namespace langspan
