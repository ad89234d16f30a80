#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <langspan/selection/detail/rule.hpp>

namespace langspan::choice {

class AutomatonRule final : public Rule {
 public:
  static constexpr std::string_view kind = "automaton";
  static constexpr std::size_t most_states = 64;
  static constexpr std::size_t most_symbols = 32;
  /// Besides states, a move may lead to rejection, or to acceptance whatever follows.
  static constexpr std::uint8_t dead = most_states;
  static constexpr std::uint8_t free = most_states + 1;

  /// Each state has a row of `width` moves. The last is the end of the string: `dead` or `free`.
  AutomatonRule(std::size_t width, std::vector<std::uint8_t> moves)
      : width_(width), moves_(std::move(moves)) {}

  [[nodiscard]] Record record() const override {
    Record record{.kind = std::string(kind)};
    record.number(moves_.size() / width_);
    for (std::size_t row = 0; row < moves_.size(); row += width_) {
      Word symbols;
      for (Symbol symbol = 0; symbol + 1 < width_; ++symbol) {
        symbols.insert(symbols.end(), moves_[row + symbol] == dead ? 0 : 1, symbol);
      }
      record.number(moves_[row + width_ - 1] == free).list(symbols);
      for (const Symbol symbol : symbols) {
        record.number(moves_[row + symbol]);
      }
    }
    return record;
  }

  static RulePtr read(RecordReader& in) {
    in.require(in.alphabet_size() <= most_symbols);
    const std::size_t width = in.alphabet_size() + 1;
    const auto states = static_cast<std::size_t>(in.number(1, most_states));
    std::vector<std::uint8_t> moves(states * width, dead);
    for (std::size_t row = 0; row < moves.size(); row += width) {
      moves[row + width - 1] = in.flag() ? free : dead;
      for (const Symbol symbol : in.set()) {
        moves[row + symbol] = static_cast<std::uint8_t>(in.below(free + 1));
        in.require(moves[row + symbol] < states || moves[row + symbol] == free);
      }
    }
    return std::make_shared<AutomatonRule>(width, std::move(moves));
  }

  /// The last move that a word takes, as an index into the moves, and its position.
  /// `visit` sees the index of each.
  template <std::invocable<std::size_t> Visit>
  [[nodiscard]] std::pair<std::size_t, std::size_t> walk(WordView word, Visit visit) const {
    for (std::size_t at = 0, state = 0;; ++at) {
      const std::size_t move = state * width_ + (at < word.size() ? word[at] : width_ - 1);
      visit(move);
      if (state = moves_[move]; state >= dead) {
        return {move, at};
      }
    }
  }

  [[nodiscard]] Standing standing() const override { return Standing::opaque; }

  [[nodiscard]] bool holds(WordView word) const override {
    return moves_[last_move(word).first] == free;
  }

  [[nodiscard]] Breach breach(WordView word, const Names& names) const override {
    const auto [move, at] = last_move(word);
    const std::string state = "state " + std::to_string(move / width_);
    if (at == word.size()) {
      return {.detail = "it ends in " + state};
    }
    return {.detail = state + " has no move for " + names(word[at]), .position = at};
  }

  [[nodiscard]] RulePtr widened(WordView word) const override {
    std::vector<std::uint8_t> moves = moves_;
    moves[last_move(word).first] = free;
    return std::make_shared<AutomatonRule>(width_, std::move(moves));
  }

  [[nodiscard]] std::string sentence(const Names& /*names*/) const override {
    return "the string follows an automaton of " + count_of(moves_.size() / width_, "state");
  }

  [[nodiscard]] std::vector<std::string> details(const Names& names) const override {
    std::vector<std::string> lines;
    for (std::size_t row = 0; row < moves_.size(); row += width_) {
      std::vector<std::string> ways;
      for (Symbol symbol = 0; symbol + 1 < width_; ++symbol) {
        if (const std::uint8_t to = moves_[row + symbol]; to != dead) {
          ways.push_back(names(symbol) + " -> " + (to == free ? "anything" : std::to_string(to)));
        }
      }
      ways.insert(ways.end(), moves_[row + width_ - 1] == free ? 1 : 0, "the end");
      lines.push_back("state " + std::to_string(row / width_) + ": " + listing(ways, "or"));
    }
    return lines;
  }

 private:
  [[nodiscard]] std::pair<std::size_t, std::size_t> last_move(WordView word) const {
    return walk(word, [](std::size_t) {});
  }

  std::size_t width_;
  std::vector<std::uint8_t> moves_;
};

}  // namespace langspan::choice
