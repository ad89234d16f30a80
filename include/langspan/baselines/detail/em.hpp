#pragma once

// Expectation maximisation with restarts, for any model that is a table of distributions.

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <limits>
#include <mutex>
#include <numeric>
#include <span>
#include <vector>

#include <langspan/baselines/stochastic.hpp>
#include <langspan/core/random.hpp>
#include <langspan/core/source.hpp>

namespace langspan::detail {

inline constexpr Limit baseline_parameter_limit{
    .what = "probabilities in an HMM or PCFG", .most = 4'000'000, .advice = "use fewer states"};

/// `expect` returns a word's log-probability, and adds `weight` times the expected uses of each
/// parameter to `counts` if that is not null.
template <class T>
concept EmModel =
    std::derived_from<T, StochasticLanguage> &&
    requires(const Distributions& table, WordView word, Distributions* counts, std::size_t size) {
      { T::shape(size, size) } -> std::same_as<std::vector<std::size_t>>;
      { T::expect(table, word, 1.0, counts) } -> std::same_as<double>;
    };

/// Distinct words, and how often each occurred.
struct WeightedWords {
  Alphabet alphabet;
  Interner<Symbol> words;
  std::vector<double> weights;

  explicit WeightedWords(const Source& source) {
    alphabet = source.scan([&](const Chunk& chunk, const WaitForTurn& wait_for_turn) {
      wait_for_turn();
      for (const WordView word : chunk.strings) {
        const std::size_t id = words.intern(word);
        weights.resize(words.size());
        ++weights[id];
      }
    });
    if (weights.empty()) {
      throw InputError("there are no examples to learn from");
    }
  }
};

inline Distributions zeros_like(Distributions table) {
  for (std::vector<double>& row : table) {
    std::ranges::fill(row, 0.0);
  }
  return table;
}

/// The M step. Counts that are all but gone become 0, so that the model can forbid things.
inline Distributions normalized_rows(Distributions counts) {
  for (std::vector<double>& row : counts) {
    std::ranges::replace_if(row, [](double count) { return count < 1e-7; }, 0.0);
    const double total = std::accumulate(row.begin(), row.end(), 0.0);
    for (double& count : row) {
      count = total > 0 ? count / total : 0;
    }
  }
  return counts;
}

template <EmModel Kind>
class EmTrainer {
 public:
  EmTrainer(const WeightedWords& data, const BaselineOptions& options)
      : data_(&data), options_(&options) {
    if (options.restarts == 0 || options.iterations == 0) {
      throw InputError("restarts and iterations must each be at least 1");
    }
    if (std::isnan(options.false_reject) || options.false_reject < 0 || options.false_reject >= 1) {
      throw InputError("the false-rejection rate must be at least 0 and under 1");
    }
    const auto widths = shape(sizes.size() - 1);
    baseline_parameter_limit.require(std::accumulate(widths.begin(), widths.end(), std::size_t{0}));
  }

  /// The restarts race on a bounded sample, and only the winner sees all of a large one.
  [[nodiscard]] Kind train() {
    constexpr std::size_t race_size = 400;
    std::vector<std::size_t> all(data_->weights.size());
    std::iota(all.begin(), all.end(), 0);
    Random(options_->seed).shuffle(all);
    const auto few = std::span(all).first(std::min(all.size(), race_size));

    double examples = 0;
    for (const std::size_t id : few) {
      examples += data_->weights[id];
    }

    Fit best;
    std::size_t winner = 0;
    parallel_for(options_->restarts, [&](std::size_t restart) {
      Fit fit = converge(random_start(restart), few);
      fit.likelihood -= free_parameters(fit.table) * std::log(examples) / 2;
      const std::scoped_lock lock(mutex_);
      if (std::pair(fit.likelihood, winner) > std::pair(best.likelihood, restart)) {
        best = std::move(fit);
        winner = restart;
      }
    });
    if (few.size() < all.size()) {
      best = converge(softened(best.table), all);
    }
    return {data_->alphabet, best.table, threshold(Kind(data_->alphabet, best.table, 0))};
  }

 private:
  struct Fit {
    Distributions table;
    double likelihood = -std::numeric_limits<double>::infinity();
  };

  static constexpr std::array<std::size_t, 4> sizes{8, 4, 8, 16};

  [[nodiscard]] std::vector<std::size_t> shape(std::size_t restart) const {
    const std::size_t states = options_->states;
    return Kind::shape(states == 0 ? sizes[restart % sizes.size()] : states,
                       data_->alphabet.size());
  }

  static double free_parameters(const Distributions& table) {
    std::ptrdiff_t count = 0;
    for (const std::vector<double>& row : table) {
      count += std::max<std::ptrdiff_t>(std::ssize(row) - std::ranges::count(row, 0.0) - 1, 0);
    }
    return static_cast<double>(count);
  }

  /// Uneven draws, since a nearly uniform start sits on a plateau.
  [[nodiscard]] Distributions random_start(std::size_t restart) const {
    Random random(mix(options_->seed) + restart);
    Distributions table;
    for (const std::size_t width : shape(restart)) {
      std::ranges::generate(table.emplace_back(width),
                            [&] { return 0.001 + std::pow(random.unit(), 8); });
    }
    return normalized_rows(std::move(table));
  }

  /// Makes every string possible again.
  static Distributions softened(Distributions table) {
    for (std::vector<double>& row : table) {
      std::ranges::transform(row, row.begin(), [](double p) { return 1000 * p + 0.001; });
    }
    return normalized_rows(std::move(table));
  }

  /// The E step. The blocks do not depend on the threads, so neither does the rounding.
  [[nodiscard]] Fit expected_counts(const Distributions& table,
                                    std::span<const std::size_t> ids) const {
    std::vector<Fit> blocks(std::clamp<std::size_t>(ids.size() / 256, 1, 32));
    parallel_for(blocks.size(), [&](std::size_t b) {
      blocks[b] = {zeros_like(table), 0};
      for (std::size_t i = b; i < ids.size(); i += blocks.size()) {
        const double weight = data_->weights[ids[i]];
        blocks[b].likelihood +=
            weight * Kind::expect(table, data_->words[ids[i]], weight, &blocks[b].table);
      }
    });
    for (const Fit& block : std::span(blocks).subspan(1)) {
      blocks[0].likelihood += block.likelihood;
      for (std::size_t row = 0; row < table.size(); ++row) {
        std::vector<double>& sums = blocks[0].table[row];
        std::ranges::transform(sums, block.table[row], sums.begin(), std::plus{});
      }
    }
    return std::move(blocks[0]);
  }

  [[nodiscard]] Fit converge(Distributions start, std::span<const std::size_t> ids) {
    Fit fit{std::move(start)};
    for (std::size_t step = 0; step < options_->iterations; ++step) {
      Fit counts = expected_counts(fit.table, ids);
      const double gain = counts.likelihood - fit.likelihood;
      fit = {normalized_rows(std::move(counts.table)), counts.likelihood};
      if (gain <= 1e-5 * std::abs(fit.likelihood)) {
        break;
      }
      const std::scoped_lock lock(mutex_);
      options_->progress.step("expectation maximisation", ++steps_);
    }
    return fit;
  }

  /// The lowest score among the examples, once the allowed share is set aside. If that share is
  /// less than one example, new members will score lower still, so it leaves a margin.
  [[nodiscard]] double threshold(const Kind& model) const {
    std::vector<std::pair<double, double>> scored(data_->weights.size());
    parallel_for(scored.size(), [&](std::size_t i) {
      scored[i] = {model.per_symbol(data_->words[i]), data_->weights[i]};
    });
    std::ranges::sort(scored);
    double allowed =
        options_->false_reject * std::accumulate(data_->weights.begin(), data_->weights.end(), 0.0);
    std::size_t lowest = 0;
    for (; lowest + 1 < scored.size() && scored[lowest].second <= allowed; ++lowest) {
      allowed -= scored[lowest].second;
    }
    const double margin = lowest > 0 ? 0 : (scored[scored.size() / 2].first - scored[0].first) / 2;
    return scored[lowest].first - margin - 1e-9;  // another processor may round differently
  }

  const WeightedWords* data_;
  const BaselineOptions* options_;
  std::mutex mutex_;
  std::uint64_t steps_ = 0;
};

}  // namespace langspan::detail
