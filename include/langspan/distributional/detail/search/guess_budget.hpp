#pragma once

#include <algorithm>
#include <array>

#include <langspan/distributional/detail/search/guesses.hpp>
#include <langspan/distributional/detail/search/novelty.hpp>

namespace langspan::detail::search {

/// Rations the queries spent on guesses. Each kind of move has an allowance at each level of
/// novelty, which its successes renew. A guess that goes unasked can cost recall, never precision.
class GuessBudget {
 public:
  /// The fewer the examples, the more they leave to guess.
  void reset(std::size_t examples) {
    constexpr std::size_t for_joining = 50;
    for (std::size_t move = 0; move < move_count; ++move) {
      for (std::size_t level = 0; level < Novelty::levels; ++level) {
        const bool joins = static_cast<Move>(move) == Move::join;
        left_.at(move).at(level) = (joins ? for_joining : usual.at(level)) * 30 /
                                   (std::min<std::size_t>(examples, 50) + 10);
      }
    }
  }

  /// Tops up those for cutting down a member, in proportion to its spans.
  void renew(std::size_t length) {
    const std::size_t spans = std::min<std::size_t>(length * length, 10'000);
    for (const Move move : {Move::keep, Move::cut, Move::swap}) {
      for (std::size_t level = 0; level < Novelty::levels; ++level) {
        std::size_t& left = this->left(move, level);
        left = std::max(left, spans * usual.at(level) / (move == Move::swap ? 4000 : 2000));
      }
    }
  }

  [[nodiscard]] bool permits(Move move, std::size_t level) {
    return move == Move::shorten || left(move, level) > 0;
  }

  void record(Move move, std::size_t level, bool member) {
    constexpr std::size_t reward = 40;
    std::size_t& left = this->left(move, level);
    left += member ? reward : 0;
    left -= left > 0 ? 1 : 0;
  }

 private:
  static constexpr std::array<std::size_t, Novelty::levels> usual{200, 60, 30, 20, 10, 10, 5, 0};

  std::size_t& left(Move move, std::size_t level) {
    return left_.at(static_cast<std::size_t>(move)).at(level);
  }

  std::array<std::array<std::size_t, Novelty::levels>, move_count> left_{};
};

}  // namespace langspan::detail::search
