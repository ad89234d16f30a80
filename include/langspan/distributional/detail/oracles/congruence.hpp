#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include <langspan/distributional/detail/oracles/discrimination_tree.hpp>

namespace langspan::detail {

/// Where each component of a piece begins and ends in a word.
using Cut = std::span<const std::size_t>;

/// The components, or else what is around them, with a gap between each two.
inline Word cut_out(WordView word, Cut cut, bool around = false) {
  Word found;
  const auto take = [&](std::size_t begin, std::size_t end) {
    found.insert(found.end(), word.data() + begin, word.data() + end);
    found.push_back(piece_gap);
  };
  for (std::size_t i = 0; i < cut.size(); i += 2) {
    if (around) {
      take(i == 0 ? 0 : cut[i - 1], cut[i]);
    } else {
      take(cut[i], cut[i + 1]);
    }
  }
  if (around) {
    take(cut.back(), word.size());
  }
  found.pop_back();
  return found;
}

/// Pieces of any dimension, numbered, and sorted into classes.
class Congruence {
 public:
  [[nodiscard]] std::size_t size() const { return places_.size(); }
  [[nodiscard]] WordView piece(std::size_t id) const { return pieces_[id]; }
  [[nodiscard]] const Word& context(std::size_t id) const { return tree(id).context(places_[id]); }
  [[nodiscard]] std::size_t gaps(std::size_t id) const { return gaps_of(piece(id)); }

  [[nodiscard]] std::optional<std::size_t> find(WordView piece) const {
    const std::uint32_t id = pieces_.find(piece);
    return id < size() ? std::optional<std::size_t>(id) : std::nullopt;
  }

  /// The pieces of its class, the oldest first.
  [[nodiscard]] const std::vector<std::size_t>& alike(std::size_t id) const {
    return tree(id).class_of(places_[id]);
  }

  void add(Teacher& teacher, const Word& piece, Word context) {
    DiscriminationTree& sorter = trees_[gaps_of(piece)];
    const std::size_t place = sorter.insert(teacher, size(), piece, std::move(context));
    pieces_.intern(piece);
    places_.push_back(place);
    sorter.compare(teacher, place);
  }

  void split(Teacher& teacher, std::size_t id, const Word& context) {
    trees_[gaps(id)].split(teacher, places_[id], context);
  }

 private:
  static std::size_t gaps_of(WordView piece) {
    return static_cast<std::size_t>(std::ranges::count(piece, piece_gap));
  }
  [[nodiscard]] const DiscriminationTree& tree(std::size_t id) const { return trees_.at(gaps(id)); }

  Interner<Symbol> pieces_;
  std::vector<std::size_t> places_;
  std::map<std::size_t, DiscriminationTree> trees_;
};

}  // namespace langspan::detail
