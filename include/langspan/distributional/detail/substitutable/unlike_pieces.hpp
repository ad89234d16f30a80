#pragma once

// The sign of collapse that frequencies show. If two pieces truly replace each other, what often
// stands beside one also stands beside the other. Where it never does, putting the second into the
// first's examples corrupts them, and the grammar accepts the result.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <langspan/distributional/collapse.hpp>
#include <langspan/distributional/detail/substitutable/substring_classes.hpp>
#include <langspan/grammar/detail/groups.hpp>

namespace langspan::detail {

class UnlikePieceSearch {
 public:
  /// It refers to both.
  UnlikePieceSearch(const Alphabet& alphabet, const SubstringClasses& classes)
      : alphabet_(&alphabet), classes_(&classes) {
    const Corpus& strings = classes.strings();
    const std::size_t stride = strings.symbols().size() / most_symbols + 1;
    for (std::size_t string = 0; string < strings.size(); string += stride) {
      count_neighbours(static_cast<std::uint32_t>(string));
    }
  }

  [[nodiscard]] std::optional<Collapse> run() const {
    const auto by_count = sorted_indices(
        pieces_.size(), [&](auto a, auto b) { return pieces_[a].count > pieces_[b].count; });
    const Groups<const Piece*> by_class(classes_->class_count(), [&](auto add) {
      for (const std::uint32_t id : by_count) {
        add(classes_->class_of(pieces_[id].member), &pieces_[id]);
      }
    });
    Clash worst;
    for (std::size_t one = 0; one < classes_->class_count(); ++one) {
      const auto common = by_class[one].first(std::min(by_class[one].size(), most_compared));
      for (const Piece* often : common) {
        for (const Piece* never : common) {
          const Clash clash = clash_of(*often, *never, least_expected);
          worst = clash.weight > worst.weight ? clash : worst;
        }
      }
    }
    if (worst.often == nullptr) {
      return std::nullopt;
    }
    return report(worst, by_class[classes_->class_of(worst.often->member)]);
  }

 private:
  static constexpr std::size_t most_symbols = 300'000;
  static constexpr std::size_t longest_piece = 4;
  static constexpr std::size_t most_compared = 40;
  /// A neighbour is missed if it should have come this often. Examples are seldom drawn quite at
  /// random, so this is far more than chance would need.
  static constexpr double least_expected = 25;

  /// Up to two symbols on one side of a piece, and a string that has them.
  struct Neighbour {
    std::uint32_t id;
    std::uint32_t string;
    double count = 0;
  };
  struct Piece {
    std::uint32_t member;
    double count = 0;
    std::vector<Neighbour> neighbours{};
  };
  struct Clash {
    const Piece* often = nullptr;
    const Piece* never = nullptr;
    const Neighbour* neighbour = nullptr;
    /// Short pieces say more to a reader.
    double weight = 0;
  };

  void count_neighbours(std::uint32_t string) {
    const SubstringTable& members = classes_->members();
    const WordView word = classes_->strings()[string];
    for (std::size_t begin = 0; begin < word.size(); ++begin) {
      for (std::size_t end = begin + 1; end <= std::min(word.size(), begin + longest_piece);
           ++end) {
        const std::uint32_t member =
            members.find(members.query(members.offset_of(string) + begin, end - begin));
        if (member == SubstringTable::absent) {
          continue;
        }
        const std::uint32_t id = piece_ids_.intern(std::array{member});
        pieces_.resize(piece_ids_.size(), {member});
        ++pieces_[id].count;
        // Only neighbours inside the string count: near its ends, a limit on length skews them.
        for (std::size_t size = 1; size <= 2; ++size) {
          if (size <= begin) {
            count_neighbour(pieces_[id], 0, word.subspan(begin - size, size), string);
          }
          if (end + size <= word.size()) {
            count_neighbour(pieces_[id], 1, word.subspan(end, size), string);
          }
        }
      }
    }
  }

  void count_neighbour(Piece& piece, Symbol side, WordView symbols, std::uint32_t string) {
    const std::array key{side, symbols[0], symbols.size() > 1 ? symbols[1] : no_symbol};
    const std::uint32_t neighbour = neighbour_ids_.intern(key);
    const std::uint32_t pair = pairs_.intern(std::array{piece.member, neighbour});
    if (pair == places_.size()) {
      places_.push_back(piece.neighbours.size());
      piece.neighbours.push_back({neighbour, string});
    }
    ++piece.neighbours[places_[pair]].count;
  }

  [[nodiscard]] double count_of_pair(const Piece& piece, const Neighbour& neighbour) const {
    const std::uint32_t pair = pairs_.find(std::array{piece.member, neighbour.id});
    return pair == no_symbol ? 0 : piece.neighbours[places_[pair]].count;
  }

  [[nodiscard]] WordView symbols_of(const Piece& piece) const {
    return classes_->members()[piece.member];
  }

  [[nodiscard]] Clash clash_of(const Piece& often, const Piece& never, double least) const {
    Clash worst;
    if (std::min(often.count, never.count) < least) {
      return worst;
    }
    const auto size = static_cast<double>(symbols_of(often).size() + symbols_of(never).size());
    for (const Neighbour& neighbour : often.neighbours) {
      const double expected =
          std::min(neighbour.count, neighbour.count * never.count / often.count);
      if (const double weight = expected / (size * size * size);
          expected >= least && weight > worst.weight && count_of_pair(never, neighbour) == 0) {
        worst = {&often, &never, &neighbour, weight};
      }
    }
    return worst;
  }

  [[nodiscard]] std::string text_of(const Piece& piece) const {
    return quote(alphabet_->spell(symbols_of(piece)));
  }

  [[nodiscard]] Collapse report(const Clash& clash, std::span<const Piece* const> alike) const {
    const WordView key = neighbour_ids_[clash.neighbour->id];
    Collapse collapse{text_of(*clash.often) + " and " + text_of(*clash.never) +
                          " replace each other, but " +
                          quote(alphabet_->spell(key.subspan(1, key[2] == no_symbol ? 1 : 2))) +
                          " comes " + (key[0] == 0 ? "before" : "after") + " the first " +
                          count_of(static_cast<std::size_t>(clash.neighbour->count), "time") +
                          " and never " + (key[0] == 0 ? "before" : "after") + " the second",
                      {}};
    // A word with the neighbours of both may be what joined them.
    const Clash other = clash_of(*clash.never, *clash.often, 3);
    std::string words;
    for (std::size_t named = 0; const Piece* piece : alike) {
      if (other.neighbour != nullptr && symbols_of(*piece).size() == 1 &&
          count_of_pair(*piece, *clash.neighbour) > 0 &&
          count_of_pair(*piece, *other.neighbour) > 0 && ++named <= 5) {
        words += (named == 1 ? "; they are joined by " : ", ") + text_of(*piece);
      }
    }
    collapse.sign += words;
    for (const std::uint32_t string :
         {clash.neighbour->string, classes_->witnesses(clash.never->member)[0]}) {
      collapse.examples.push_back(alphabet_->spell(classes_->strings()[string]));
    }
    return collapse;
  }

  const Alphabet* alphabet_;
  const SubstringClasses* classes_;
  Interner<std::uint32_t> piece_ids_;
  std::vector<Piece> pieces_;
  Interner<Symbol> neighbour_ids_;
  /// A member and a neighbour, and the neighbour's place in that member's list.
  Interner<std::uint32_t> pairs_;
  std::vector<std::size_t> places_;
};

}  // namespace langspan::detail
