#pragma once

#include <cmath>
#include <string>
#include <vector>

#include <langspan/maps/detail/windows.hpp>

namespace langspan {

/// The mismatch kernel of Leslie et al.: for each word of k symbols of the alphabet, how many
/// windows differ from it in at most m places.
class Mismatch {
 public:
  Mismatch(std::size_t k, std::size_t m);

  void features(const Text& text, FeatureVector& out) const;

  /// Calls `visit` with each neighbour of each window.
  template <std::invocable<WordView> Visit>
  void for_each(WordView word, std::size_t symbols, Visit visit) const {
    Word window(k_);
    for (std::size_t start = 0; start + k_ <= word.size(); ++start) {
      std::ranges::copy(word.subspan(start, k_), window.begin());
      vary(window, 0, m_, symbols, visit);
    }
  }

  /// How many words lie within m places of a window.
  [[nodiscard]] double neighbours(std::size_t symbols) const;

  [[nodiscard]] std::size_t k() const { return k_; }
  [[nodiscard]] std::size_t m() const { return m_; }
  [[nodiscard]] MapTraits traits() const {
    return {.needs_whole_alphabet = m_ > 0, .monotone = true};
  }
  [[nodiscard]] std::string kernel_name() const;
  [[nodiscard]] std::vector<std::size_t> word_lengths() const { return {k_}; }
  static std::string label(std::span<const std::string> names, std::uint32_t /*tag*/);

 private:
  template <std::invocable<WordView> Visit>
  static void vary(Word& window, std::size_t first, std::size_t changes, std::size_t symbols,
                   Visit& visit) {
    visit(WordView(window));
    for (std::size_t place = first; changes > 0 && place < window.size(); ++place) {
      const Symbol own = window[place];
      for (Symbol other = 0; other < symbols; ++other) {
        if (other != own) {
          window[place] = other;
          vary(window, place + 1, changes - 1, symbols, visit);
        }
      }
      window[place] = own;
    }
  }

  std::size_t k_;
  std::size_t m_;
};

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/maps/detail/mismatch_impl.hpp>
#endif
