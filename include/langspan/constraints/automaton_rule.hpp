#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <langspan/constraints/rule.hpp>

namespace langspan::constraints {

/// A deterministic automaton that starts in state 0.
struct Automaton {
  using State = std::uint16_t;
  static constexpr std::size_t most_states = 4096;
  static constexpr std::size_t most_moves = std::size_t{1} << 24U;
  /// Besides states, a move may lead to rejection, or to acceptance whatever follows.
  static constexpr State dead = UINT16_MAX - 1;
  static constexpr State free = UINT16_MAX;

  /// The symbols, and one more for the end of the string, whose move is `dead` or `free`.
  std::size_t width = 1;
  std::vector<State> moves{};

  [[nodiscard]] std::size_t states() const { return moves.size() / width; }

  /// Calls `visit` with the index of each move that the word takes. Returns the last, and its
  /// place.
  template <std::invocable<std::size_t> Visit>
  [[nodiscard]] std::pair<std::size_t, std::size_t> walk(WordView word, Visit visit) const {
    for (std::size_t at = 0, state = 0;; ++at) {
      const std::size_t move = state * width + (at < word.size() ? word[at] : width - 1);
      visit(move);
      state = moves[move];
      if (state >= dead) {
        return {move, at};
      }
    }
  }

  [[nodiscard]] std::pair<std::size_t, std::size_t> last_move(WordView word) const {
    return walk(word, [](std::size_t) {});
  }

  /// The symbols that lead from the state to each other one, and to `free`.
  [[nodiscard]] std::map<State, Word> moves_from(std::size_t state) const {
    std::map<State, Word> found;
    for (Symbol symbol = 0; symbol + 1 < width; ++symbol) {
      if (const State to = moves[state * width + symbol]; to != dead) {
        found[to].push_back(symbol);
      }
    }
    return found;
  }

  [[nodiscard]] bool ends_in(std::size_t state) const {
    return moves[(state + 1) * width - 1] == free;
  }
};

class AutomatonRule final : public Rule {
 public:
  explicit AutomatonRule(Automaton automaton) : automaton_(std::move(automaton)) {}

  static RulePtr read(const Record& record, std::size_t symbols) {
    const std::vector<Record>& states = record["states"].list();
    Automaton automaton{.width = symbols + 1};
    Record::require(!states.empty() && states.size() <= Automaton::most_states &&
                        states.size() * automaton.width <= Automaton::most_moves,
                    "has too few or too many states");
    for (const Record& state : states) {
      const std::size_t row = automaton.moves.size();
      automaton.moves.resize(row + symbols, Automaton::dead);
      automaton.moves.push_back(state["may_end"].flag() ? Automaton::free : Automaton::dead);
      for (const Record& move : state["moves"].list()) {
        for (const Symbol symbol : move["on"].word(symbols)) {
          automaton.moves[row + symbol] =
              move.has("to") ? static_cast<Automaton::State>(move["to"].below(states.size()))
                             : Automaton::free;
        }
      }
    }
    return std::make_shared<AutomatonRule>(std::move(automaton));
  }

  /// A move without "to" accepts whatever follows.
  [[nodiscard]] Record record() const override {
    Record states = Record::of_list();
    for (std::size_t state = 0; state < automaton_.states(); ++state) {
      Record moves = Record::of_list();
      for (const auto& [to, symbols] : automaton_.moves_from(state)) {
        Record& move = moves.items.emplace_back(Record{}.with("on", Record::of_word(symbols)));
        if (to != Automaton::free) {
          move.set("to", Record::of_number(to));
        }
      }
      states.items.push_back(Record{}
                                 .with("may_end", Record::of_flag(automaton_.ends_in(state)))
                                 .with("moves", std::move(moves)));
    }
    return Record::of_kind("automaton").with("states", std::move(states));
  }

  [[nodiscard]] const Automaton& automaton() const { return automaton_; }

  [[nodiscard]] bool holds(const Text& text) const override {
    return automaton_.moves[automaton_.last_move(text).first] == Automaton::free;
  }

  [[nodiscard]] bool can_doom() const override { return true; }
  [[nodiscard]] bool is_doomed(const Text& prefix) const override {
    const auto [move, at] = automaton_.last_move(prefix);
    return at < prefix.size() && automaton_.moves[move] == Automaton::dead;
  }

  [[nodiscard]] Violation violation(const Text& text, const Names& names) const override {
    const auto [move, at] = automaton_.last_move(text);
    const std::size_t state = move / automaton_.width;
    Word expected;
    for (Symbol symbol = 0; symbol < automaton_.width; ++symbol) {
      if (automaton_.moves[state * automaton_.width + symbol] != Automaton::dead) {
        expected.push_back(symbol + 1 == automaton_.width ? end_mark : symbol);
      }
    }
    const std::string detail = "state " + std::to_string(state) + " expects " +
                               listing(names.each(expected), "or", 6) + ", not ";
    if (at == text.size()) {
      return {.detail = detail + "the end"};
    }
    return {.detail = detail + names(text[at]), .position = at};
  }

  [[nodiscard]] Rules widened(const Text& text) const override {
    Automaton wider = automaton_;
    const auto [move, at] = automaton_.last_move(text);
    wider.moves[move] =
        at < text.size() ? only_state_reading(WordView(text).subspan(at + 1)) : Automaton::free;
    return {std::make_shared<AutomatonRule>(std::move(wider))};
  }

  [[nodiscard]] std::string sentence(const Names& /*names*/) const override {
    return "the string follows an automaton of " + count_of(automaton_.states(), "state");
  }

  [[nodiscard]] std::vector<std::string> details(const Names& names) const override {
    std::vector<std::string> lines;
    for (std::size_t state = 0; state < automaton_.states(); ++state) {
      std::string line = "state " + std::to_string(state);
      line += automaton_.ends_in(state) ? " (may end):" : ":";
      for (const auto& [to, symbols] : automaton_.moves_from(state)) {
        line += line.back() == ':' ? " " : "; ";
        line += names.any_of(symbols) + " -> ";
        line += to == Automaton::free ? "anything" : std::to_string(to);
      }
      lines.push_back(std::move(line));
    }
    return lines;
  }

 private:
  /// Where a new move must lead, if only one state accepts the rest of the string; else `free`.
  [[nodiscard]] Automaton::State only_state_reading(WordView rest) const {
    std::vector<Automaton::State> readers;
    for (std::size_t start = 0; start < automaton_.states() && readers.size() < 2; ++start) {
      std::size_t state = start;
      for (std::size_t at = 0; at < rest.size() && state < Automaton::dead; ++at) {
        state = automaton_.moves[state * automaton_.width + rest[at]];
      }
      if (state < Automaton::dead && automaton_.ends_in(state)) {
        readers.push_back(static_cast<Automaton::State>(start));
      }
    }
    return readers.size() == 1 ? readers[0] : Automaton::free;
  }

  Automaton automaton_;
};

}  // namespace langspan::constraints
