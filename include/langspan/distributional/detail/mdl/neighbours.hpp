#pragma once

// The frequencies of the classes on either side of each word class, and what they are evidence for.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <span>
#include <vector>

#include <langspan/core/alphabet.hpp>
#include <langspan/core/random.hpp>
#include <langspan/grammar/detail/sort_by.hpp>

namespace langspan::detail::mdl {

using Tag = std::uint32_t;

/// Sentences end to end, with a boundary before and after each, and a class for every word.
struct TaggedText {
  static constexpr Tag boundary = 0;

  Word words{};
  std::vector<Tag> tags{};
  std::size_t tag_count = 0;

  /// Numbers the tags in use from 0 up.
  void renumber_tags() {
    std::vector<Tag> numbers(std::ranges::max(tags) + std::size_t{1}, no_symbol);
    tag_count = 0;
    for (Tag& tag : tags) {
      if (numbers[tag] == no_symbol) {
        numbers[tag] = static_cast<Tag>(tag_count++);
      }
      tag = numbers[tag];
    }
  }
};

/// The classes that some occurrences belong to, in their shares.
struct Mixture {
  struct Part {
    Tag tag = 0;
    double share = 0;
  };
  std::vector<Part> parts{};
  /// The nats that it takes to name the classes, and then the occurrences' neighbours.
  double length = std::numeric_limits<double>::infinity();
};

/// It refers to the text.
class Neighbours {
 public:
  /// How readily each class takes words: the number that it has, or 0 to close it.
  std::vector<double> openness;

  explicit Neighbours(const TaggedText& text)
      : openness(text.tag_count),
        text_(&text),
        tags_(text.tag_count),
        counts_(sides * tags_ * tags_),
        totals_(tags_) {
    for (std::uint32_t at = 1; at + 1 < text.tags.size(); ++at) {
      if (text.tags[at] != TaggedText::boundary) {
        count(at, 1);
      }
    }
    totals_[TaggedText::boundary] =
        static_cast<double>(std::ranges::count(text.tags, TaggedText::boundary));
    for (std::size_t cell = 0; cell < sides * tags_; ++cell) {
      prior_.push_back(totals_[cell % tags_] / static_cast<double>(text.tags.size()));
    }
  }

  struct Partner {
    Tag tag = 0;
    /// The log Bayes factor for one distribution of neighbours, against two.
    double evidence = -std::numeric_limits<double>::infinity();
  };

  [[nodiscard]] std::vector<Partner> most_alike() const {
    // The prior is worth this many occurrences. A weaker one merges rare words too readily.
    constexpr double strength = 3;
    std::vector<Partner> best(tags_);
    std::vector<std::size_t> cells;
    for (Tag a = 1; a < tags_; ++a) {
      cells.clear();
      for (std::size_t cell = 0; cell < sides * tags_; ++cell) {
        if (row(a)[cell] > 0) {
          cells.push_back(cell);
        }
      }
      for (Tag b = 1; b < a; ++b) {
        std::array<double, sides> gains{};
        gains.fill(-pooling_gain(totals_[a], totals_[b], strength));
        for (const std::size_t cell : cells) {
          if (row(b)[cell] > 0) {
            gains[cell / tags_] +=
                pooling_gain(row(a)[cell], row(b)[cell], strength * prior_[cell]);
          }
        }
        // Far neighbours agree for most pairs of classes, so they count only against one.
        const double evidence = gains[0] + gains[1] + std::min(0.0, gains[2] + gains[3]);
        best[a] = evidence > best[a].evidence ? Partner{b, evidence} : best[a];
        best[b] = evidence > best[b].evidence ? Partner{a, evidence} : best[b];
      }
    }
    return best;
  }

  /// The nats that it takes to name a class's neighbours, learning their frequencies on the way.
  [[nodiscard]] double own_length(Tag tag) const {
    double length = sides * log_gamma(totals_[tag] + 1);
    for (std::size_t cell = 0; cell < sides * tags_; ++cell) {
      length -= log_gamma(row(tag)[cell] + prior_[cell]) - log_gamma(prior_[cell]);
    }
    return length;
  }

  /// The open classes that best explain the neighbours of some places, at `cost` for each further
  /// one.
  [[nodiscard]] Mixture explain(std::span<const std::uint32_t> places, double cost) const {
    constexpr std::size_t most_parts = 6;
    const std::vector<Context> contexts = contexts_of(places);
    Mixture mixture;
    for (Tag tag = 1; tag < tags_; ++tag) {
      if (openness[tag] > 0) {
        mixture.parts.push_back({tag, openness[tag]});
      }
    }
    if (mixture.parts.empty()) {
      return mixture;
    }
    fit(mixture, contexts, cost);
    sort_by(mixture.parts, &Mixture::Part::share, SortOrder::descending);
    std::size_t kept = 1;
    while (kept < std::min(most_parts, mixture.parts.size()) &&
           mixture.parts[kept].share * static_cast<double>(places.size()) > 0.5) {
      ++kept;
    }
    mixture.parts.resize(kept);
    fit(mixture, contexts, cost);
    for (std::size_t part = kept; part-- > 0 && mixture.parts.size() > 1;) {
      Mixture fewer = mixture;
      fewer.parts.erase(fewer.parts.begin() + static_cast<std::ptrdiff_t>(part));
      fit(fewer, contexts, cost);
      mixture = fewer.length < mixture.length ? fewer : mixture;
    }
    return mixture;
  }

  /// `explain`, with a word's own occurrences left out of each class that others make up most of.
  Mixture explain_from_others(std::span<const std::uint32_t> places, double cost) {
    std::vector<double> own(tags_);
    for (const std::uint32_t at : places) {
      ++own[text_->tags[at]];
    }
    std::vector<std::uint32_t> left_out;
    std::ranges::copy_if(places, std::back_inserter(left_out), [&](std::uint32_t at) {
      return 2 * own[text_->tags[at]] < totals_[text_->tags[at]];
    });
    std::ranges::for_each(left_out, [&](std::uint32_t at) { count(at, -1); });
    Mixture mixture = explain(places, cost);
    std::ranges::for_each(left_out, [&](std::uint32_t at) { count(at, 1); });
    return mixture;
  }

  /// One of the mixture's classes, by its chance between the neighbours of that place.
  [[nodiscard]] Tag draw(const Mixture& mixture, std::uint32_t at, Random& random) const {
    Tag drawn = text_->tags[at];
    double sum = 0;
    for (const auto& [tag, share] : mixture.parts) {
      const double weight = share * chance(tag, cells_of(at));
      sum += weight;
      drawn = random.unit() * sum <= weight ? tag : drawn;
    }
    return drawn;
  }

 private:
  /// A class's row counts its left neighbours, its right ones, and those a little further off on
  /// each side, which alone tell a verb with one object from a verb with two.
  static constexpr std::size_t sides = 4;
  using Cells = std::array<std::size_t, sides>;
  struct Context {
    Cells cells;
    double count;
  };

  /// Stirling's series, to four places: this is the inner loop, and the exact function is slower.
  static double log_gamma(double x) {
    double product = 1;
    while (x < 4) {
      product *= x;
      x += 1;
    }
    const double shift = product == 1 ? 0 : std::log(product);
    return (x - 0.5) * std::log(x) - x + 0.9189385332 + 1 / (12 * x) - shift;
  }

  static double pooling_gain(double a, double b, double prior) {
    return log_gamma(a + b + prior) + log_gamma(prior) - log_gamma(a + prior) -
           log_gamma(b + prior);
  }

  [[nodiscard]] const double* row(Tag tag) const { return &counts_[sides * tags_ * tag]; }

  [[nodiscard]] Cells cells_of(std::uint32_t at) const {
    // One of the three next places stands for them all, so that each occurrence counts once.
    const std::size_t distance = 2 + mix(at) % 3;
    std::size_t left = at - 1;
    std::size_t right = at + 1;
    for (std::size_t step = 1; step < distance; ++step) {
      left -= text_->tags[left] == TaggedText::boundary ? 0 : 1;
      right += text_->tags[right] == TaggedText::boundary ? 0 : 1;
    }
    const std::vector<Tag>& tags = text_->tags;
    return {tags[at - 1], tags_ + tags[at + 1], 2 * tags_ + tags[left], 3 * tags_ + tags[right]};
  }

  void count(std::uint32_t at, double amount) {
    totals_[text_->tags[at]] += amount;
    for (const std::size_t cell : cells_of(at)) {
      counts_[sides * tags_ * text_->tags[at] + cell] += amount;
    }
  }

  [[nodiscard]] double chance(Tag tag, const Cells& cells) const {
    const double scale = 1 / (totals_[tag] + 1);
    double product = 1;
    for (const std::size_t cell : cells) {
      product *= (row(tag)[cell] + prior_[cell]) * scale;
    }
    return product;
  }

  [[nodiscard]] std::vector<Context> contexts_of(std::span<const std::uint32_t> places) const {
    Interner<std::size_t> known;
    std::vector<Context> contexts;
    for (const std::uint32_t at : places) {
      const Cells cells = cells_of(at);
      const std::uint32_t id = known.intern(cells);
      contexts.resize(known.size(), {cells, 0});
      ++contexts[id].count;
    }
    return contexts;
  }

  /// Sets the shares by expectation maximisation.
  void fit(Mixture& mixture, const std::vector<Context>& contexts, double cost) const {
    const std::size_t width = mixture.parts.size();
    std::vector<double> chances;
    std::vector<double> shares;
    double occurrences = 0;
    for (const auto& [cells, times] : contexts) {
      occurrences += times;
      for (const auto& part : mixture.parts) {
        chances.push_back(chance(part.tag, cells));
      }
    }
    std::ranges::transform(mixture.parts, std::back_inserter(shares), &Mixture::Part::share);
    for (std::size_t steps = width == 1 || occurrences == 1 ? 2 : 8; steps-- > 0;) {
      std::vector<double> pulls(width);
      mixture.length = cost * static_cast<double>(width - 1);
      for (std::size_t i = 0; i < contexts.size(); ++i) {
        const double* each = &chances[i * width];
        const double sum = std::inner_product(shares.begin(), shares.end(), each, 0.0);
        mixture.length -= steps == 0 ? contexts[i].count * std::log(sum) : 0;
        const double scale = contexts[i].count / (sum * occurrences);
        for (std::size_t part = 0; part < width; ++part) {
          pulls[part] += scale * each[part];
        }
      }
      for (std::size_t part = 0; part < width; ++part) {
        mixture.parts[part].share = shares[part] *= pulls[part];
      }
    }
  }

  const TaggedText* text_;
  std::size_t tags_;
  std::vector<double> counts_;
  std::vector<double> totals_;
  /// A Dirichlet prior worth one occurrence on each side.
  std::vector<double> prior_;
};

}  // namespace langspan::detail::mdl
