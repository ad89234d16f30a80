#pragma once

// Checks all the support rules on one map in one pass.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include <langspan/constraints/maps/factors.hpp>

namespace langspan::constraints {

/// One bit for each factor, set if some rule forbids it. A factor's code is its symbols' digits.
class FactorFilter {
 public:
  /// Empty unless the map is of factors, and they are few enough.
  static std::optional<FactorFilter> of(const OccurrenceMap& map, std::size_t symbols) {
    constexpr std::size_t most_bits = 22;
    const auto* factors = dynamic_cast<const Factors*>(&map);
    const auto bits = static_cast<unsigned>(std::bit_width(symbols + 1));
    if (factors == nullptr || factors->k() * bits > most_bits) {
      return std::nullopt;
    }
    return FactorFilter(factors->k(), bits, static_cast<Symbol>(symbols));
  }

  void add(const SupportRule& rule) {
    const FeatureSet& set = rule.set();
    if (!set.only) {
      for (const Word& key : set.features) {
        mark(code_of(key));
      }
    } else if (set.scope.size() + 1 == key_header + k_) {
      Word key = set.scope;
      key.push_back(0);
      for (Symbol next = 0; next <= symbols_; ++next) {
        key.back() = next == symbols_ ? end_mark : next;
        if (rule.forbids(key)) {
          mark(code_of(key));
        }
      }
    } else {
      std::ranges::fill(forbidden_, UINT64_MAX);
    }
  }

  /// The code before the first symbol: all start marks.
  [[nodiscard]] std::uint32_t start() const { return start_; }
  [[nodiscard]] std::uint32_t next(std::uint32_t code, Symbol symbol) const {
    return (code << bits_ | symbol) & mask_;
  }
  [[nodiscard]] bool suspects(std::uint32_t code) const {
    return (forbidden_[code / 64] >> (code % 64) & 1U) != 0;
  }

  [[nodiscard]] bool passes(WordView word) const {
    std::uint32_t code = start_;
    std::uint64_t found = 0;
    for (const Symbol symbol : word) {
      code = next(code, symbol);
      found |= forbidden_[code / 64] >> (code % 64);
    }
    return (found & 1U) == 0 && !suspects(next(code, symbols_));
  }

 private:
  FactorFilter(std::size_t k, unsigned bits, Symbol symbols)
      : k_(k),
        bits_(bits),
        symbols_(symbols),
        mask_((1U << (k * bits)) - 1),
        forbidden_(mask_ / 64 + std::size_t{1}) {
    for (std::size_t i = 0; i < k; ++i) {
      start_ = next(start_, symbols + 1);
    }
  }

  [[nodiscard]] std::uint32_t code_of(WordView key) const {
    std::uint32_t code = 0;
    for (const Symbol symbol : key.subspan(key_header)) {
      code = next(code, symbol == start_mark ? symbols_ + 1 : std::min(symbol, symbols_));
    }
    return code;
  }

  void mark(std::uint32_t code) { forbidden_[code / 64] |= std::uint64_t{1} << (code % 64); }

  std::size_t k_;
  unsigned bits_;
  Symbol symbols_;
  std::uint32_t mask_;
  std::uint32_t start_ = 0;
  std::vector<std::uint64_t> forbidden_;
};

class SupportIndex {
 public:
  SupportIndex(OccurrenceMapPtr map, std::size_t symbols)
      : map_(std::move(map)), filter_(FactorFilter::of(*map_, symbols)) {}

  [[nodiscard]] const OccurrenceMapPtr& map() const { return map_; }

  /// The numbers must rise.
  void add(const SupportRule& rule, std::size_t number) {
    const FeatureSet& set = rule.set();
    if (filter_) {
      filter_->add(rule);
    }
    for (const Word& key : set.features) {
      Entry& entry = entry_of(key);
      (set.only ? entry.allowed_by : entry.banned_by).push_back(number);
    }
    if (set.only) {
      entry_of(set.scope).scope_of.push_back(number);
      if (std::ranges::count(scope_lengths_, set.scope.size()) == 0) {
        scope_lengths_.push_back(set.scope.size());
      }
    }
  }

  /// Calls `visit` with the number of each broken rule, perhaps several times, until it is false.
  template <std::predicate<std::size_t> Visit>
  void run(const Text& text, Visit visit) const {
    if (filter_ && filter_->passes(text)) {
      return;
    }
    thread_local Occurrences found;
    found.clear();
    map_->list(text, found);
    std::uint32_t code = filter_ ? filter_->start() : 0;
    for (std::size_t i = 0, read = 0; i < found.keys.size(); ++i) {
      const bool inside = filter_ && found.positions[i] < text.size();
      for (; inside && read <= found.positions[i]; ++read) {
        code = filter_->next(code, text[read]);
      }
      if ((!inside || filter_->suspects(code)) && !judge(found.keys[i], visit)) {
        return;
      }
    }
  }

 private:
  /// The rules that name a key, as a feature or as their scope.
  struct Entry {
    std::vector<std::size_t> banned_by;
    std::vector<std::size_t> allowed_by;
    std::vector<std::size_t> scope_of;
  };

  Entry& entry_of(WordView key) {
    const std::uint32_t id = keys_.intern(key);
    entries_.resize(keys_.size());
    return entries_[id];
  }

  [[nodiscard]] const Entry& find(WordView key) const {
    const std::uint32_t id = keys_.find(key);
    return id < entries_.size() ? entries_[id] : unnamed_;
  }

  template <std::predicate<std::size_t> Visit>
  bool judge(WordView key, Visit& visit) const {
    const Entry& entry = find(key);
    bool go_on = std::ranges::all_of(entry.banned_by, std::ref(visit));
    for (const std::size_t length : scope_lengths_) {
      for (const std::size_t rule :
           (length <= key.size() ? find(key.first(length)) : unnamed_).scope_of) {
        go_on = go_on && (std::ranges::binary_search(entry.allowed_by, rule) || visit(rule));
      }
    }
    return go_on;
  }

  OccurrenceMapPtr map_;
  std::optional<FactorFilter> filter_;
  Interner<Symbol> keys_;
  std::vector<Entry> entries_;
  Entry unnamed_;
  std::vector<std::size_t> scope_lengths_;
};

}  // namespace langspan::constraints
