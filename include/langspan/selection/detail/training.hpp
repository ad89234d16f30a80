#pragma once

// What a candidate is given: the examples under one view.

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <langspan/algebra/sparse.hpp>
#include <langspan/constraints/maps/patterns.hpp>
#include <langspan/selection/detail/model_parts.hpp>

namespace langspan::selection {

enum class ViewKind : std::uint8_t {
  whole,
  segments,
  equal_parts,
  tier,
  found_classes,
  given_classes,
  brackets,
  own
};

struct KindOfView {
  ViewPtr view{};
  ViewKind kind = ViewKind::whole;
};

/// The indices below `count` by rising key, and equal keys by index, so that every platform gives
/// one order.
template <std::invocable<std::size_t> Key>
std::vector<std::size_t> order_by(std::size_t count, Key key) {
  std::vector<std::pair<double, std::size_t>> keyed(count);
  for (std::size_t i = 0; i < count; ++i) {
    keyed[i] = {static_cast<double>(key(i)), i};
  }
  std::ranges::sort(keyed);
  std::vector<std::size_t> order(count);
  std::ranges::transform(keyed, order.begin(), [](const auto& entry) { return entry.second; });
  return order;
}

/// The value that this share of the values do not exceed.
inline std::size_t quantile(std::vector<std::size_t> values, double share) {
  if (values.empty()) {
    return 0;
  }
  const auto at =
      values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), at, values.end());
  return *at;
}

/// The vectors of the examples under a map, in machine integers.
class FeatureTable {
 public:
  using Entry = algebra::Term<std::int64_t>;

  ValueMapPtr map;
  /// For each column, its feature, and the draws in which it is not zero.
  std::vector<Word> features{};
  std::vector<std::uint64_t> support{};
  /// For each row, its denominator; 0 if its values did not fit, so that it says nothing.
  std::vector<std::int64_t> scales{};

  explicit FeatureTable(ValueMapPtr of) : map(std::move(of)) {}

  [[nodiscard]] std::size_t columns() const { return features.size(); }
  [[nodiscard]] std::size_t rows() const { return scales.size(); }

  /// By rising column.
  [[nodiscard]] std::span<const Entry> row(std::size_t index) const {
    return {entries_.data() + ends_[index], ends_[index + 1] - ends_[index]};
  }

  void add_row(std::span<const Entry> entries, std::uint64_t draws, std::int64_t scale = 1) {
    support.resize(columns());
    for (const Entry& entry : entries) {
      if (entry.value != 0 && scale != 0) {
        entries_.push_back(entry);
        support[entry.column] += draws;
      }
    }
    ends_.push_back(entries_.size());
    scales.push_back(scale);
  }

  [[nodiscard]] Word used() const {
    Word found;
    for (Symbol column = 0; column < support.size(); ++column) {
      if (support[column] > 0) {
        found.push_back(column);
      }
    }
    return found;
  }

  /// For each column, the rows in which it is not zero.
  [[nodiscard]] std::vector<std::vector<std::size_t>> holders() const {
    std::vector<std::vector<std::size_t>> found(columns());
    for (std::size_t i = 0; i < rows(); ++i) {
      for (const Entry& entry : row(i)) {
        found[entry.column].push_back(i);
      }
    }
    return found;
  }

 private:
  std::vector<Entry> entries_;
  std::vector<std::size_t> ends_{0};
};

/// Each piece that a view makes of an example counts as an example of its own.
struct Training {
  ViewKind kind;
  ViewPtr view;
  const Alphabet* alphabet;
  /// The size of the view's alphabet.
  std::size_t symbols;
  Corpus words;
  std::vector<std::uint64_t> draws;
  /// For each piece, the example that it came from.
  std::vector<std::size_t> owners;
  std::uint64_t total = 0;
  /// Its columns are the symbols.
  FeatureTable counts{Patterns::map()};
  /// The symbols that occur.
  Word used;
  /// How many examples the rules may reject if they are left out.
  std::size_t budget;

  Training(KindOfView seen, const Alphabet& names, const Draws& examples, std::size_t allowed)
      : kind(seen.kind),
        view(std::move(seen.view)),
        alphabet(&names),
        symbols(names.size() * parts_of(view)),
        budget(allowed) {
    Pieces pieces;
    for (std::size_t i = 0; i < examples.size(); ++i) {
      if (view) {
        view->cut({examples.strings[i], names}, pieces);
      } else {
        pieces.strings.add(examples.strings[i]);
      }
      owners.resize(pieces.strings.size(), i);
      draws.resize(owners.size(), examples.counts[i]);
    }
    words = std::move(pieces.strings);
    count_symbols();
  }

  /// The same with only the pieces for which `left_out` is false.
  template <std::predicate<std::size_t> LeftOut>
  [[nodiscard]] Training without(const LeftOut& left_out) const {
    Training fewer({view, kind}, *alphabet, {}, budget);
    for (std::size_t i = 0; i < size(); ++i) {
      if (!left_out(i)) {
        fewer.words.add(words[i]);
        fewer.draws.push_back(draws[i]);
        fewer.owners.push_back(owners[i]);
      }
    }
    fewer.count_symbols();
    return fewer;
  }

  [[nodiscard]] std::size_t size() const { return words.size(); }
  [[nodiscard]] Text text(std::size_t index) const { return {words[index], *alphabet}; }
  [[nodiscard]] double weight(std::size_t index) const { return static_cast<double>(draws[index]); }
  [[nodiscard]] double support(Symbol symbol) const {
    return static_cast<double>(counts.support[symbol]);
  }

  /// The length that this share of the words do not exceed.
  [[nodiscard]] std::size_t length_at(double share) const {
    std::vector<std::size_t> lengths;
    for (const WordView word : words) {
      lengths.push_back(word.size());
    }
    return quantile(std::move(lengths), share);
  }

  [[nodiscard]] bool all_obey(const Rule& rule) const {
    return std::ranges::all_of(words, [&](WordView word) { return rule.holds({word, *alphabet}); });
  }

 private:
  void count_symbols() {
    total = std::accumulate(draws.begin(), draws.end(), std::uint64_t{0});
    counts = FeatureTable(Patterns::map());
    for (Symbol symbol = 0; symbol < symbols; ++symbol) {
      counts.features.push_back(Patterns::symbol(symbol));
    }
    counts.support.resize(symbols);
    std::vector<std::int64_t> tally(symbols);
    std::vector<FeatureTable::Entry> row;
    for (std::size_t i = 0; i < size(); ++i) {
      row.clear();
      for (const Symbol symbol : words[i]) {
        if (tally[symbol]++ == 0) {
          row.push_back({symbol, 0});
        }
      }
      std::ranges::sort(row, {}, &FeatureTable::Entry::column);
      for (auto& [symbol, count] : row) {
        count = std::exchange(tally[symbol], 0);
      }
      counts.add_row(row, draws[i]);
    }
    used = counts.used();
  }
};

/// Counts the draws in which something happens, given the words in order.
struct Tally {
  std::uint32_t last = UINT32_MAX;
  float draws = 0;

  void add(const Training& training, std::size_t word) {
    if (last != word) {
      last = static_cast<std::uint32_t>(word);
      draws += static_cast<float>(training.draws[word]);
    }
  }
};

}  // namespace langspan::selection
