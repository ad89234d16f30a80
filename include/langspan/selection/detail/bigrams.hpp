#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include <langspan/selection/detail/example_sample.hpp>
#include <langspan/views/view.hpp>

namespace langspan::selection {

/// How often each symbol follows each other in a view without parts. It ranks accepted strings.
/// The symbol `no_symbol` stands for both ends.
class Bigrams {
 public:
  explicit Bigrams(ViewPtr view = nullptr) : view_(std::move(view)) {}

  [[nodiscard]] const ViewPtr& view() const { return view_; }
  [[nodiscard]] std::size_t size() const { return counts_.size(); }
  [[nodiscard]] WordView pair(std::size_t index) const { return pairs_[index]; }
  [[nodiscard]] std::uint64_t count(std::size_t index) const { return counts_[index]; }
  [[nodiscard]] double occurrences(Symbol symbol) const { return totals(symbol).as_second; }

  void add(Symbol first, Symbol second, std::uint64_t count) {
    const std::uint32_t id = pairs_.intern(std::array{first, second});
    counts_.resize(pairs_.size());
    totals_.resize(std::max({totals_.size(), slot(first) + 1, slot(second) + 1}));
    totals_[slot(first)].kinds += counts_[id] == 0 ? 1 : 0;
    counts_[id] += count;
    totals_[slot(first)].as_first += static_cast<double>(count);
    totals_[slot(second)].as_second += static_cast<double>(count);
    all_ += static_cast<double>(count);
  }

  void add(const Draws& examples, const Alphabet& alphabet) {
    for (std::size_t i = 0; i < examples.size(); ++i) {
      for_each_pair({examples.strings[i], alphabet},
                    [&](Symbol first, Symbol second) { add(first, second, examples.counts[i]); });
    }
  }

  /// −log₂ P, smoothed by Witten and Bell's method.
  [[nodiscard]] double bits(const Text& text) const {
    double sum = 0;
    for_each_pair(text,
                  [&](Symbol first, Symbol second) { sum -= std::log2(chance(first, second)); });
    return sum;
  }

  /// The bits that the text takes beyond those for how rare its symbols are. They are negative if
  /// its neighbours suit each other.
  [[nodiscard]] double discord(const Text& text) const {
    double sum = 0;
    for_each_pair(text, [&](Symbol first, Symbol second) {
      sum += second == no_symbol ? 0 : std::log2(chance(second) / chance(first, second));
    });
    return sum;
  }

  /// The bits that a symbol tells about the next, on average.
  [[nodiscard]] double mutual_information() const {
    double sum = 0;
    for (std::size_t i = 0; i < size(); ++i) {
      sum += static_cast<double>(counts_[i]) / std::max(all_, 1.0) *
             std::log2(chance(pair(i)[0], pair(i)[1]) / chance(pair(i)[1]));
    }
    return sum;
  }

 private:
  struct Totals {
    double as_first = 0;
    double as_second = 0;
    /// How many different symbols follow it.
    double kinds = 0;
  };

  static std::size_t slot(Symbol symbol) { return static_cast<Symbol>(symbol + 1); }

  [[nodiscard]] Totals totals(Symbol symbol) const {
    return slot(symbol) < totals_.size() ? totals_[slot(symbol)] : Totals{};
  }

  [[nodiscard]] double chance(Symbol symbol) const {
    return (totals(symbol).as_second + 1) / (all_ + static_cast<double>(totals_.size()) + 1);
  }

  [[nodiscard]] double chance(Symbol first, Symbol second) const {
    const std::uint32_t id = pairs_.find(std::array{first, second});
    const double seen = id < size() ? static_cast<double>(counts_[id]) : 0;
    const double kinds = std::max(totals(first).kinds, 1.0);
    return (seen + kinds * chance(second)) / (totals(first).as_first + kinds);
  }

  template <std::invocable<Symbol, Symbol> Visit>
  void for_each_pair(const Text& text, Visit visit) const {
    const auto walk = [&](WordView word) {
      Symbol before = no_symbol;
      for (const Symbol symbol : word) {
        visit(std::exchange(before, symbol), symbol);
      }
      visit(before, no_symbol);
    };
    if (!view_) {
      walk(text);
      return;
    }
    thread_local Pieces pieces;
    pieces.clear();
    view_->cut(text, pieces);
    std::ranges::for_each(pieces.strings, walk);
  }

  ViewPtr view_;
  Interner<Symbol> pairs_;
  std::vector<std::uint64_t> counts_;
  std::vector<Totals> totals_;
  double all_ = 0;
};

}  // namespace langspan::selection
