#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include <langspan/core/random.hpp>
#include <langspan/grammar/lexing/token_automaton.hpp>

namespace langspan::detail {

/// Draws random tokens of a class, mostly of letters and digits. It refers to the automaton.
class TokenSampler {
 public:
  explicit TokenSampler(const TokenAutomaton& automaton)
      : automaton_(&automaton), distance_(automaton.states.size(), far) {
    const auto& states = automaton.states;
    for (std::size_t round = 0; round < states.size(); ++round) {
      for (std::size_t from = 0; from < states.size(); ++from) {
        distance_[from] = states[from].accepting ? 0 : distance_[from];
        for (const std::size_t to : states[from].next) {
          if (to != TokenAutomaton::dead) {
            distance_[from] = std::min(distance_[from], distance_[to] + 1);
          }
        }
      }
    }
    is_text_ = std::ranges::any_of(
        states, [](const auto& state) { return state.next[' '] != TokenAutomaton::dead; });
  }

  /// Empty if the class is. Very short names are avoided, since they may be reserved words.
  [[nodiscard]] std::string operator()(Random& random) const {
    std::string text;
    if (distance_.empty() || distance_[0] >= far) {
      return text;
    }
    const bool is_name = std::ranges::any_of(std::string_view("qQ"), [&](unsigned char letter) {
      return automaton_->states[0].next[letter] != TokenAutomaton::dead;
    });
    std::size_t left = distance_[0] + random.between(is_name ? 3 : 0, is_text_ ? 14 : 6);
    for (std::size_t state = 0; left > 0; --left) {
      const std::size_t letter = choose(automaton_->states[state], left, random);
      if (letter > beyond_ascii) {
        break;
      }
      text += TokenAutomaton::text_of(letter);
      state = automaton_->states[state].next[letter];
    }
    return text;
  }

 private:
  static constexpr std::size_t far = 1000;

  static double weight_of(std::size_t letter) {
    const char c = TokenAutomaton::text_of(letter)[0];
    if (letter < ' ') {
      return 0.01;
    }
    return c == ' ' ? 10 : is_lower(c) ? 4 : is_digit(c) ? 2 : is_upper(c) ? 1 : 0.2;
  }

  /// A letter after which the token can end in time, or else a number that is none. Outside free
  /// text, rare turns such as a decimal point get more than their share.
  std::size_t choose(const TokenAutomaton::State& state, std::size_t left, Random& random) const {
    std::vector<double> mass(distance_.size() + 1);
    const auto target = [&](std::size_t letter) {
      const std::size_t to = state.next[letter];
      return to != TokenAutomaton::dead && distance_[to] < left ? to : distance_.size();
    };
    for (std::size_t letter = 0; letter <= beyond_ascii; ++letter) {
      mass[target(letter)] += weight_of(letter);
    }
    std::size_t chosen = SIZE_MAX;
    double total = 0;
    for (std::size_t letter = 0; letter <= beyond_ascii; ++letter) {
      if (const std::size_t to = target(letter); to < distance_.size()) {
        const double weight = weight_of(letter) / (is_text_ ? 1 : std::sqrt(mass[to]));
        total += weight;
        chosen = random.unit() * total < weight ? letter : chosen;
      }
    }
    return chosen;
  }

  const TokenAutomaton* automaton_;
  /// The fewest letters that lead from each state to the end of a token.
  std::vector<std::size_t> distance_;
  bool is_text_ = false;
};

}  // namespace langspan::detail
