#pragma once

// The inside and Viterbi algorithms, on all the ways in which the agenda parser derived its items.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include <langspan/grammar/parsing/detail/agenda_parser.hpp>

namespace langspan::detail {

/// Weights are natural logarithms. It refers to its arguments.
class ForestWeights {
 public:
  static constexpr double impossible = -std::numeric_limits<double>::infinity();
  enum class Combine : std::uint8_t { sum, best };

  /// `steps` has the weight of each step of the `BinaryForm`.
  ForestWeights(const Agenda& agenda, const std::vector<double>& steps, Combine combine)
      : steps_(&steps), combine_(combine), weights_(agenda.item_count(), impossible) {
    const auto& edges = agenda.edges();
    const Groups<Agenda::Origin> by_item(weights_.size(), [&](auto add) {
      for (const auto& [item, origin] : edges) {
        add(item, origin);
      }
    });
    std::size_t largest = 0;
    for (std::uint32_t item = 0; item < weights_.size(); ++item) {
      best_.push_back(agenda.origin(item));
      largest = std::max(largest, Agenda::size_of(agenda.key(item)));
    }
    const Groups<std::uint32_t> by_size(largest + 1, [&](auto add) {
      for (std::uint32_t item = 0; item < weights_.size(); ++item) {
        add(Agenda::size_of(agenda.key(item)), item);
      }
    });
    // Items of one size may depend on each other, even in a cycle, so they go round until settled.
    for (std::size_t size = 0; size <= largest; ++size) {
      bool grew = true;
      for (std::size_t round = 0; grew && round < 100'000; ++round) {
        grew = false;
        for (const std::uint32_t item : by_size[size]) {
          grew = update(item, by_item[item]) || grew;
        }
      }
    }
  }

  [[nodiscard]] double weight(std::uint32_t item) const { return weights_[item]; }
  /// For `Combine::best`, the last step of each item's best derivation.
  [[nodiscard]] const std::vector<Agenda::Origin>& origins() const { return best_; }

 private:
  [[nodiscard]] double weight_of(const Agenda::Origin& origin) const {
    if (origin.step == Agenda::none) {
      return 0;
    }
    const auto [left, right] = origin.operands;
    return (*steps_)[origin.step] + weights_[left] + (right == Agenda::none ? 0 : weights_[right]);
  }

  /// Returns whether the item's weight grew.
  bool update(std::uint32_t item, std::span<const Agenda::Origin> origins) {
    const double before = weights_[item];
    double most = combine_ == Combine::best ? before : impossible;
    for (const Agenda::Origin& origin : origins) {
      if (const double weight = weight_of(origin); weight > most) {
        most = weight;
        best_[item] = origin;
      }
    }
    if (combine_ == Combine::sum && origins.size() > 1 && most > impossible) {
      double sum = 0;
      for (const Agenda::Origin& origin : origins) {
        sum += std::exp(weight_of(origin) - most);
      }
      most += std::log(sum);
    }
    weights_[item] = most;
    return most > before + 1e-12;
  }

  const std::vector<double>* steps_;
  Combine combine_;
  std::vector<double> weights_;
  std::vector<Agenda::Origin> best_;
};

}  // namespace langspan::detail
