#pragma once

#include <utility>
#include <vector>

#include <langspan/distributional/detail/oracles/teacher.hpp>

namespace langspan::detail {

/// Separates the components of a piece, and marks their places in a context.
inline constexpr Symbol piece_gap = no_symbol;

/// The context with the components of the piece in its gaps.
inline Word plug(WordView context, WordView piece) {
  Word word;
  word.reserve(context.size() + piece.size());
  std::size_t next = 0;
  for (const Symbol symbol : context) {
    if (symbol != piece_gap) {
      word.push_back(symbol);
      continue;
    }
    for (; next < piece.size() && piece[next] != piece_gap; ++next) {
      word.push_back(piece[next]);
    }
    ++next;
  }
  return word;
}

/// Sorts pieces of one dimension into classes by the oracle's answers. Each inner node holds a
/// context and each leaf a class, so a piece costs a query for each node on its path, not for each
/// context. Congruent pieces are never parted.
class DiscriminationTree {
 public:
  /// Sifts a piece down to a leaf, and returns its place here. It comes with the caller's name for
  /// it, and a context that it fits.
  std::size_t insert(Teacher& teacher, std::size_t name, Word piece, Word context) {
    std::size_t leaf = 0;
    while (nodes_[leaf].accepting != 0) {
      const Node& node = nodes_[leaf];
      leaf = teacher.accepts(plug(node.context, piece)) ? node.accepting : node.accepting + 1;
    }
    nodes_[leaf].places.push_back(entries_.size());
    nodes_[leaf].names.push_back(name);
    entries_.push_back(
        {.name = name, .piece = std::move(piece), .context = std::move(context), .leaf = leaf});
    return entries_.size() - 1;
  }

  /// Splits until the piece and the oldest of its class fit each other's contexts.
  void compare(Teacher& teacher, std::size_t place) {
    for (const Entry& entry = entries_[place];;) {
      const Entry& oldest = entries_[nodes_[entry.leaf].places.front()];
      if (!teacher.accepts(plug(oldest.context, entry.piece))) {
        split(teacher, place, oldest.context);
      } else if (!teacher.accepts(plug(entry.context, oldest.piece))) {
        split(teacher, place, entry.context);
      } else {
        return;
      }
    }
  }

  /// Divides the piece's class by a context that some of its members fit and some do not.
  void split(Teacher& teacher, std::size_t place, const Word& context) {
    const std::size_t leaf = entries_[place].leaf;
    Node accepting;
    Node rejecting;
    for (const std::size_t member : nodes_[leaf].places) {
      Node& side = teacher.accepts(plug(context, entries_[member].piece)) ? accepting : rejecting;
      side.places.push_back(member);
      side.names.push_back(entries_[member].name);
    }
    nodes_[leaf] = {.context = context, .accepting = nodes_.size()};
    for (Node* side : {&accepting, &rejecting}) {
      for (const std::size_t member : side->places) {
        entries_[member].leaf = nodes_.size();
      }
      nodes_.push_back(std::move(*side));
    }
  }

  [[nodiscard]] const Word& context(std::size_t place) const { return entries_[place].context; }

  /// The names of the pieces in its class, the oldest first.
  [[nodiscard]] const std::vector<std::size_t>& class_of(std::size_t place) const {
    return nodes_[entries_[place].leaf].names;
  }

 private:
  struct Entry {
    std::size_t name;
    Word piece;
    Word context;
    std::size_t leaf;
  };

  struct Node {
    Word context{};
    /// The child for pieces that fit the context; the other child follows it. 0 at a leaf.
    std::size_t accepting = 0;
    std::vector<std::size_t> places{};
    std::vector<std::size_t> names{};
  };

  std::vector<Entry> entries_;
  std::vector<Node> nodes_{Node{}};
};

}  // namespace langspan::detail
