#pragma once

// Kernel values from listed features. Those that many columns share form a dense matrix, and the
// rest an inverted index, so DNA 3-mers and protein 6-mers each get the right algorithm.

#include <algorithm>
#include <memory>
#include <vector>

#include <langspan/core/threads.hpp>
#include <langspan/kernels/detail/dense_strips.hpp>
#include <langspan/maps/feature_map.hpp>

namespace langspan::detail {

inline constexpr Limit listed_features_limit{
    .what = "features of all the columns of a Gram matrix, counted once for each string",
    .most = 400'000'000,
    .advice = "use fewer strings as columns, or a smaller k"};

using FeatureSink = std::function<void(Feature::Key, double)>;
/// Gives each feature of a text to the sink. Values with one key add up.
using FeatureLister = std::function<void(const Text&, const FeatureSink&)>;

class ListedColumns {
 public:
  ListedColumns(FeatureLister lister, const Texts& columns) : lister_(std::move(lister)) {
    std::vector<Batch> batches = list(columns);
    std::vector<std::size_t> uses(ids_.size());
    for (const Batch& batch : batches) {
      for (const std::uint32_t id : batch.ids) {
        ++uses[id];
      }
    }
    std::size_t dense_count = 0;
    slots_.assign(uses.size(), no_symbol);
    starts_.resize(uses.size() + 1);
    const auto count = static_cast<double>(columns.size());
    for (std::size_t id = 0; id < uses.size(); ++id) {
      // A vector multiplication costs about as much as 1/25 of a scattered one.
      const double share = static_cast<double>(uses[id]) / count;
      const bool dense = share > 0.2 && uses[id] > 2;
      slots_[id] = dense ? static_cast<std::uint32_t>(dense_count++) : no_symbol;
      starts_[id + 1] = starts_[id] + (dense ? 0 : uses[id]);
      cost_ += dense ? 0.025 : 0.7 * share * share;
    }
    dense_ = DenseStrips(dense_count, columns.size());
    store(batches);
  }

  [[nodiscard]] double cost() const { return cost_; }

  void operator()(const GramTile& tile) const {
    for (std::size_t first = 0; first < tile.rows.size(); first += dense_.height()) {
      fill_band(tile.slice(first, dense_.height()));
    }
  }

 private:
  struct Batch {
    std::vector<std::uint32_t> ids;
    std::vector<double> values;
    std::vector<std::size_t> ends{0};
  };
  using Entries = std::vector<std::pair<std::size_t, double>>;

  /// Lists the strings with ids of their own, each at most once for a string.
  Batch list_batch(const Texts& texts, Interner<std::uint32_t>& ids) const {
    Batch batch;
    std::vector<std::size_t> after;  // by id: just past its latest entry
    const FeatureSink sink = [&](Feature::Key key, double value) {
      const std::uint32_t id = ids.intern(key);
      after.resize(ids.size());
      if (after[id] > batch.ends.back()) {
        batch.values[after[id] - 1] += value;
      } else {
        batch.ids.push_back(id);
        batch.values.push_back(value);
        listed_features_limit.require(after[id] = batch.ids.size());
      }
    };
    for (std::size_t i = 0; i < texts.size(); ++i) {
      lister_(texts[i], sink);
      batch.ends.push_back(batch.ids.size());
    }
    return batch;
  }

  std::vector<Batch> list(const Texts& columns) {
    constexpr std::size_t batch_size = 128;
    std::vector<Batch> batches;
    std::size_t entries = 0;
    for_each_slice(columns.size(), batch_size, [&](std::size_t first, const WaitForTurn& wait) {
      Interner<std::uint32_t> own;
      Batch batch = list_batch(columns.slice(first, batch_size), own);
      wait();
      listed_features_limit.require(entries += batch.ids.size());
      std::vector<std::uint32_t> shared(own.size());
      for (std::size_t id = 0; id < own.size(); ++id) {
        shared[id] = ids_.intern(own[id]);
      }
      std::ranges::transform(batch.ids, batch.ids.begin(), [&](auto id) { return shared[id]; });
      batches.push_back(std::move(batch));
    });
    return batches;
  }

  void store(std::vector<Batch>& batches) {
    holders_.resize(starts_.back());
    values_.resize(starts_.back());
    std::vector<std::size_t> next = starts_;
    std::uint32_t column = 0;
    for (Batch& batch : batches) {
      for (std::size_t i = 0; i + 1 < batch.ends.size(); ++i, ++column) {
        for (std::size_t at = batch.ends[i]; at < batch.ends[i + 1]; ++at) {
          if (const std::uint32_t id = batch.ids[at]; slots_[id] == no_symbol) {
            holders_[next[id]] = column;
            values_[next[id]++] = batch.values[at];
          } else {
            dense_.at(slots_[id], column) = batch.values[at];
          }
        }
      }
      batch = {};
    }
  }

  void fill_band(const GramTile& tile) const {
    std::vector<double> dense(tile.rows.size() * dense_.features());
    double* dense_row = nullptr;
    Entries sparse;
    Interner<std::uint32_t> unshared;  // features of no column, which matter only to squares
    const FeatureSink sink = [&](Feature::Key key, double value) {
      const std::uint32_t id = ids_.find(key);
      if (id == no_symbol) {
        if (tile.squares != nullptr) {
          sparse.emplace_back(ids_.size() + unshared.intern(key), value);
        }
      } else if (slots_[id] == no_symbol) {
        sparse.emplace_back(id, value);
      } else {
        dense_row[slots_[id]] += value;
      }
    };
    for (std::size_t i = 0; i < tile.rows.size(); ++i) {
      dense_row = dense.data() + i * dense_.features();
      sparse.clear();
      if (unshared.size() > 100'000) {
        unshared = {};
      }
      lister_(tile.rows[i], sink);
      const double square = multiply_sparse(sparse, tile.row(i));
      if (tile.squares != nullptr) {
        tile.squares[i] = square;
      }
    }
    dense_.add_products(dense.data(), tile);
  }

  /// Overwrites the row, and returns the entries' squared norm. Summing in order of id makes the
  /// matrix symmetric to the last bit.
  double multiply_sparse(Entries& entries, std::span<double> row) const {
    std::ranges::fill(row, 0.0);
    std::ranges::sort(entries, {}, &Entries::value_type::first);
    double square = 0;
    for (std::size_t i = 0; i < entries.size();) {
      const std::size_t id = entries[i].first;
      double value = 0;
      for (; i < entries.size() && entries[i].first == id; ++i) {
        value += entries[i].second;
      }
      square += value * value;
      if (id < ids_.size()) {
        const std::uint32_t* holder = holders_.data() + starts_[id];
        const std::uint32_t* const last = holders_.data() + starts_[id + 1];
        for (const double* other = values_.data() + starts_[id];
             holder != last && *holder < row.size(); ++holder, ++other) {
          row[*holder] += value * *other;
        }
      }
    }
    return square;
  }

  FeatureLister lister_;
  Interner<std::uint32_t> ids_;
  std::vector<std::uint32_t> slots_;  // by id: its place among the dense features, if it is one
  DenseStrips dense_;
  std::vector<std::size_t> starts_;  // by id: where its columns start in the next two
  Buffer<std::uint32_t> holders_;
  Buffer<double> values_;
  double cost_ = 0.3;
};

inline GramColumns listed_columns(FeatureLister lister, const Texts& columns) {
  auto listed = std::make_shared<const ListedColumns>(std::move(lister), columns);
  return {[listed](const GramTile& tile) { (*listed)(tile); }, listed->cost()};
}

}  // namespace langspan::detail
