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
  Mismatch(std::size_t k, std::size_t m) : k_(detail::valid_window(k, m)), m_(m) {}

  void features(const Text& text, FeatureVector& out) const {
    const std::size_t symbols = text.alphabet().size();
    detail::require_listable_windows(text, k_, neighbours(symbols));
    for_each(text, symbols, [&](WordView neighbour) { out.add(neighbour); });
  }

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
  [[nodiscard]] double neighbours(std::size_t symbols) const {
    double count = 0;
    for (std::size_t changed = 0; changed <= m_ && symbols > 0; ++changed) {
      count += static_cast<double>(detail::binomial(k_, changed)) * std::pow(symbols - 1, changed);
    }
    return count;
  }

  [[nodiscard]] std::size_t k() const { return k_; }
  [[nodiscard]] std::size_t m() const { return m_; }
  [[nodiscard]] MapTraits traits() const {
    return {.needs_whole_alphabet = m_ > 0, .monotone = true};
  }
  [[nodiscard]] std::string kernel_name() const {
    return "mismatch:" + std::to_string(k_) + ':' + std::to_string(m_);
  }
  [[nodiscard]] std::vector<std::size_t> word_lengths() const { return {k_}; }
  static std::string label(std::span<const std::string> names, std::uint32_t /*tag*/) {
    return "near(" + join_names(names, " ") + ')';
  }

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
