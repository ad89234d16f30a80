#pragma once

// The tables of features, beside counts of symbols, on which planes, lattices and bounds are
// fitted.

#include <algorithm>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include <langspan/constraints/maps/numerals.hpp>
#include <langspan/constraints/maps/own_map.hpp>
#include <langspan/selection/detail/training.hpp>

namespace langspan::selection {

/// Counts of symbols and of ordered pairs. With gaps it is the paper's 1+2-subsequence kernel,
/// which has products: "#c = #(a..b)" for n a's, m b's and n times m c's.
inline FeatureTable pair_table(const Training& training, bool gapped) {
  const Word& used = training.used;
  const std::size_t n = used.size();
  FeatureTable table(Patterns::map());
  std::vector<std::size_t> index(training.symbols);
  for (std::size_t pair = 0; pair < n * n; ++pair) {
    table.features.push_back(feature_key(Word{used[pair / n], used[pair % n]}, gapped ? 2 : 0));
  }
  for (std::size_t a = 0; a < n; ++a) {
    table.features.push_back(Patterns::symbol(used[a]));
    index[used[a]] = a;
  }
  std::vector<FeatureTable::Entry> row(table.columns());
  for (std::size_t i = 0; i < training.size(); ++i) {
    for (algebra::Column column = 0; column < row.size(); ++column) {
      row[column] = {column, 0};
    }
    const WordView word = training.words[i];
    for (std::size_t at = 0; at < word.size(); ++at) {
      const std::size_t b = index[word[at]];
      for (std::size_t a = 0; gapped && a < n; ++a) {
        row[n * a + b].value += row[n * n + a].value;
      }
      if (!gapped && at > 0) {
        ++row[n * index[word[at - 1]] + b].value;
      }
      ++row[n * n + b].value;
    }
    table.add_row(row, training.draws[i]);
  }
  return table;
}

/// Digits in their usual order if the symbols are named so, and any two symbols in either order.
inline std::vector<Word> digit_orders(const Training& training) {
  constexpr std::string_view usual = "0123456789abcdef";
  Word used = training.used;
  for (Symbol& symbol : used) {
    symbol /= static_cast<Symbol>(parts_of(training.view));
  }
  used.erase(std::ranges::unique(used).begin(), used.end());
  if (used.size() == 2) {
    return {used, {used[1], used[0]}};
  }
  for (std::size_t digit = 0; digit < used.size(); ++digit) {
    if (digit >= usual.size() || training.alphabet->name(used[digit]) != usual.substr(digit, 1)) {
      return {};
    }
  }
  return used.size() < 2 ? std::vector<Word>{} : std::vector<Word>{used};
}

/// The parts that are not nearly always the same.
inline std::vector<std::size_t> varying_parts(const Training& training) {
  constexpr std::size_t fewest_values = 4;
  const std::size_t parts = parts_of(training.view);
  std::vector<std::size_t> varying;
  for (std::size_t part = 0; part < parts; ++part) {
    Interner<Symbol> values;
    for (std::size_t i = 0; i < training.size() && values.size() < fewest_values; ++i) {
      values.intern(part_of(training.words[i], parts, part));
    }
    varying.insert(varying.end(), values.size() == fewest_values ? 1 : 0, part);
  }
  return varying;
}

/// The parts as numbers, and these operations on each two. Only the first few hundred words whose
/// products fit have rows.
inline FeatureTable numeral_table(const Training& training, const Word& digits, bool lowest_first,
                                  const std::vector<Numerals::Operation>& operations) {
  using Operation = Numerals::Operation;
  constexpr std::size_t most_rows = 400;
  constexpr std::size_t longest = 2000;
  const std::size_t parts = parts_of(training.view);
  const auto map = std::make_shared<Numerals>(digits, lowest_first, parts);
  FeatureTable table(map);
  const std::vector<std::size_t> varying = varying_parts(training);
  for (const std::size_t part : varying) {
    table.features.push_back(Numerals::feature(Operation::value, part));
  }
  for (const Operation operation : operations) {
    for (std::size_t pair = 0; pair < varying.size() * varying.size(); ++pair) {
      const std::size_t left = varying[pair / varying.size()];
      const std::size_t right = varying[pair % varying.size()];
      if (left == right ? operation == Operation::product
                        : left < right || operation == Operation::remainder) {
        table.features.push_back(Numerals::feature(operation, left, right));
      }
    }
  }
  std::vector<FeatureTable::Entry> row;
  for (std::size_t i = 0, rows = 0; i < training.size() && rows < most_rows; ++i) {
    row.clear();
    const auto numbers = training.words[i].size() <= longest ? map->numbers(training.words[i])
                                                             : std::vector<Integer>{};
    const bool fits = !numbers.empty() && bit_length(std::ranges::max(numbers)) < 29;
    for (algebra::Column column = 0; fits && column < table.columns(); ++column) {
      row.push_back(
          {column, Numerals::apply(table.features[column], numbers).convert_to<std::int64_t>()});
    }
    table.add_row(row, training.draws[i], fits ? 1 : 0);
    rows += fits ? 1 : 0;
  }
  return table;
}

/// It stops early, with more than `most_features` columns, if there are that many.
inline FeatureTable own_table(const Training& training, const std::shared_ptr<const OwnMap>& map,
                              std::size_t most_features) {
  constexpr std::size_t most_bits = 60;
  FeatureTable table(map);
  Interner<Symbol> columns;
  std::vector<FeatureTable::Entry> row;
  for (std::size_t i = 0; i < training.size() && columns.size() <= most_features; ++i) {
    const OwnMap::Vector vector = map->vector_of(training.text(i));
    const auto small = [](const Integer& value) { return bit_length(value) <= most_bits; };
    const bool fits = small(vector.denominator) && std::ranges::all_of(vector.numerators, small);
    row.clear();
    for (std::size_t k = 0; fits && k < vector.keys.size(); ++k) {
      const std::uint32_t column = columns.intern(vector.keys[k]);
      if (column == table.columns()) {
        table.features.emplace_back(vector.keys[k].begin(), vector.keys[k].end());
      }
      row.push_back({column, vector.numerators[k].convert_to<std::int64_t>()});
    }
    std::ranges::sort(row, {}, &FeatureTable::Entry::column);
    table.add_row(row, training.draws[i], fits ? vector.denominator.convert_to<std::int64_t>() : 0);
  }
  return table;
}

}  // namespace langspan::selection
