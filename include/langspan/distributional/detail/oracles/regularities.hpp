#pragma once

// What the members so far have in common. It only ranks guesses: none of it enters a grammar.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include <langspan/core/alphabet.hpp>
#include <langspan/core/random.hpp>

namespace langspan::detail {

/// The linear laws that the members' counts of symbols obey, such as #end = #if + #do. All sums are
/// modulo 2^64.
class CountingLaws {
 public:
  /// Whether to keep laws that hold only modulo a power of 2, such as that a count is even.
  enum class Parities : std::uint8_t { ignored, kept };

  /// The laws are about the first `counted` of the symbols.
  CountingLaws(std::size_t symbols, std::size_t counted, Parities parities)
      : parities_(parities), laws_(counted, Law(symbols)), weights_(symbols) {
    for (std::size_t symbol = 0; symbol < counted; ++symbol) {
      laws_[symbol][symbol] = 1;
    }
    mix_laws();
  }

  [[nodiscard]] bool hold(WordView word) const {
    // A mixture of parities vanishes by chance too often to stand for them.
    return value(weights_, word) == 0 &&
           (parities_ == Parities::ignored ||
            std::ranges::all_of(laws_, [&](const Law& law) { return value(law, word) == 0; }));
  }

  /// One step of elimination: a broken law is given up, and mends the others.
  void observe(WordView member) {
    if (hold(member)) {
      return;
    }
    // The law whose value has the fewest factors of 2 divides the values of all.
    const auto twos = [&](const Law& law) { return std::countr_zero(value(law, member)); };
    const auto broken = std::ranges::min_element(laws_, {}, twos);
    const auto shift = static_cast<unsigned>(twos(*broken));
    Law pivot = std::move(*broken);
    laws_.erase(broken);

    const std::uint64_t odd = value(pivot, member) >> shift;
    for (Law& law : laws_) {
      const std::uint64_t factor = value(law, member) >> shift;
      for (std::size_t i = 0; i < law.size(); ++i) {
        law[i] = odd * law[i] - factor * pivot[i];
      }
    }
    if (shift > 0 && parities_ == Parities::kept) {
      for (std::uint64_t& weight : pivot) {
        weight <<= 64 - shift;
      }
      laws_.push_back(std::move(pivot));
    }
    mix_laws();
  }

  /// The value of a random mixture of the laws at each prefix. A span obeys the laws if the values
  /// at its two ends are equal.
  [[nodiscard]] std::vector<std::uint64_t> running_weights(WordView word) const {
    std::vector<std::uint64_t> sums{0};
    for (const Symbol symbol : word) {
      sums.push_back(sums.back() + weights_[symbol]);
    }
    return sums;
  }

 private:
  /// A weight for each symbol. Those in a member sum to 0.
  using Law = std::vector<std::uint64_t>;

  static std::uint64_t value(const Law& law, WordView word) {
    std::uint64_t sum = 0;
    for (const Symbol symbol : word) {
      sum += law[symbol];
    }
    return sum;
  }

  void mix_laws() {
    std::ranges::fill(weights_, 0);
    Random random(laws_.size());
    for (const Law& law : laws_) {
      const std::uint64_t factor = random.next();
      for (std::size_t i = 0; i < law.size(); ++i) {
        weights_[i] += factor * law[i];
      }
    }
  }

  Parities parities_;
  std::vector<Law> laws_;
  Law weights_;
};

/// A set of bigrams and trigrams, in which `no_symbol` stands for what is beyond a string's ends.
class NGrams {
 public:
  /// A bigram has a third symbol that no string has.
  using Gram = std::array<Symbol, 3>;

  static Gram bigram(Symbol first, Symbol second) { return {first, second, no_symbol - 1}; }

  /// The symbol at a place that may lie off either end, the left by wrapping around.
  static Symbol at(WordView word, std::size_t place) {
    return place < word.size() ? word[place] : no_symbol;
  }

  /// The two or three symbols up to a place.
  static Gram ending_at(WordView word, std::size_t place, std::size_t size) {
    return size == 2 ? bigram(at(word, place - 1), at(word, place))
                     : Gram{at(word, place - 2), at(word, place - 1), at(word, place)};
  }

  [[nodiscard]] bool contains(const Gram& gram) const { return grams_.find(gram) != no_symbol; }

  /// Returns whether it is new.
  bool insert(const Gram& gram) {
    const std::size_t known = grams_.size();
    return grams_.intern(gram) == known;
  }

  void observe(WordView member) {
    for (std::size_t place = 0; place <= member.size() + 1; ++place) {
      insert(ending_at(member, place, 2));
      insert(ending_at(member, place, 3));
    }
  }

 private:
  Interner<Symbol> grams_;
};

}  // namespace langspan::detail
