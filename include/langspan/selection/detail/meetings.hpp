#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include <langspan/selection/detail/training.hpp>

namespace langspan::choice {

/// Sorted.
using SymbolPairs = std::vector<std::pair<Symbol, Symbol>>;

inline void write_pairs(Record& record, const SymbolPairs& pairs) {
  record.number(pairs.size());
  for (const auto& [from, to] : pairs) {
    record.list(Word{from, to});
  }
}

inline SymbolPairs read_pairs(RecordReader& in) {
  SymbolPairs pairs;
  for (std::size_t left = in.below(INT32_MAX); left > 0; --left) {
    const Word pair = in.list();
    in.require(pair.size() == 2);
    pairs.emplace_back(pair[0], pair[1]);
  }
  in.require(std::ranges::is_sorted(pairs));
  return pairs;
}

/// Which pairs of symbols meet, for the families that match symbols up.
class Meetings {
 public:
  /// Returns whether there are still few enough kinds of pair to call it a correspondence.
  bool add(const Training& training, std::size_t example, Symbol from, Symbol to) {
    pairs_[{from, to}].add(training, example);
    ++froms_[from];
    ++tos_[to];
    ++total_;
    const bool full = pairs_.size() == froms_.size() * tos_.size();
    return pairs_.size() <= 2 * (froms_.size() + tos_.size()) && (!full || total_ < 2000);
  }

  /// How unlikely it is, in nats, that independent symbols would miss all the other pairs.
  [[nodiscard]] double evidence() const {
    double share = 0;
    for (const auto& entry : pairs_) {
      share += froms_.at(entry.first.first) * tos_.at(entry.first.second) / (total_ * total_);
    }
    return share < 0.9 && total_ > 0 ? -total_ * std::log(share) : 0;
  }

  [[nodiscard]] SymbolPairs pairs() const {
    SymbolPairs found;
    for (const auto& entry : pairs_) {
      found.push_back(entry.first);
    }
    return found;
  }

  /// Whether each symbol of one side meets a single other, but for one pair, as a wildcard makes.
  [[nodiscard]] bool is_nearly_one_to_one() const {
    return pairs_.size() <= std::max(froms_.size(), tos_.size()) + 1;
  }

  /// Whether a pair rests on one example, although its symbols meet others as well.
  [[nodiscard]] bool has_stray() const {
    return std::ranges::any_of(pairs_, [&](const auto& entry) {
      return entry.second.draws == 1 && std::ranges::count_if(pairs_, [&](const auto& other) {
                                          return other.first.first == entry.first.first ||
                                                 other.first.second == entry.first.second;
                                        }) > 1;
    });
  }

 private:
  std::map<std::pair<Symbol, Symbol>, Tally> pairs_;
  std::map<Symbol, double> froms_;
  std::map<Symbol, double> tos_;
  double total_ = 0;
};

}  // namespace langspan::choice
