#pragma once

#include <array>
#include <bit>
#include <numeric>
#include <vector>

#include <langspan/distributional/detail/oracles/congruence_table.hpp>
#include <langspan/distributional/engine.hpp>

namespace langspan::detail {

/// The pieces and rules of the substitutable learners, with the oracle's classes for "alike".
struct TuplePieces {
  static constexpr std::size_t longest = Tuples::longest_string;

  const Alphabet* alphabet;
  Tuples tuples;

  void for_each_cut(WordView word, const std::function<void(Cut)>& visit) const {
    tuple_string_limit.require(word.size());
    std::vector<std::size_t> cut;
    tuples.for_each_piece(word.size(), [&](Positions piece) {
      cut.clear();
      for (Positions bounds = run_bounds(piece); bounds != 0; bounds &= bounds - 1) {
        cut.push_back(static_cast<std::size_t>(std::countr_zero(bounds)));
      }
      visit(cut);
    });
  }

  [[nodiscard]] Rules read_off(const Corpus& strings, const Congruence& classes) const {
    const auto alike = [&](const PieceTable& table, const Progress&) {
      std::vector<std::uint32_t> numbers;
      std::vector<std::uint32_t> number_of_class(classes.size(), UINT32_MAX);
      for (std::uint32_t id = 0; id < table.size(); ++id) {
        Word piece;
        for (const std::uint32_t component : table.components(id)) {
          std::ranges::copy(table.substring(component), std::back_inserter(piece));
          piece.push_back(piece_gap);
        }
        piece.pop_back();
        const auto known = classes.find(piece);
        std::uint32_t& number = number_of_class[classes.alike(known.value_or(0)).front()];
        numbers.push_back(number = std::min(number, id));
      }
      return numbers;
    };
    return read_off_grammar(*alphabet, strings, tuples, alike);
  }

  static Recognizer recognizer(Rules rules) { return string_recognizer(std::move(rules)); }

  /// The shortest strings, and one member put inside another.
  [[nodiscard]] std::vector<Word> guesses(const Corpus& strings) const {
    constexpr std::size_t most_members = 12;
    Word letters(alphabet->size());
    std::iota(letters.begin(), letters.end(), 0);
    std::vector<Word> found = short_words(letters);
    const std::size_t count = std::min(strings.size(), most_members);
    for (std::size_t pair = 0; pair < count * count; ++pair) {
      const WordView host = strings[pair / count];
      for (std::size_t at = 0; at <= host.size(); ++at) {
        const std::array cut{at, at};
        const WordView donor = strings[pair % count];
        found.push_back(plug(cut_out(host, cut, true), Word(donor.begin(), donor.end())));
      }
    }
    return found;
  }
};

}  // namespace langspan::detail
