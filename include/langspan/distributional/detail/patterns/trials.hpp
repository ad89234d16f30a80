#pragma once

// Random derivations from the table, for the oracle to judge.

#include <algorithm>
#include <vector>

#include <langspan/distributional/detail/patterns/workspace.hpp>

namespace langspan::detail::patterns {

/// A derivation, tried in the context of its top slot. A node without a pattern stands for its
/// slot's known filler, and any other has a child for each slot of its pattern.
struct Trial {
  Edge edge{};
  std::vector<Trial> children{};

  [[nodiscard]] bool is_filler() const { return edge.pattern == none; }

  /// The pattern in the slot, with its known fillers.
  static Trial of(const PatternTable& table, Edge edge) {
    Trial trial{edge};
    for (const Part& part : table.pattern(edge.pattern).body) {
      if (part.is_slot()) {
        trial.children.push_back({{part.slot, none}});
      }
    }
    return trial;
  }

  void spell(const PatternTable& table, Word& word) const {
    if (is_filler()) {
      append(word, table.filler(edge.slot));
      return;
    }
    for (auto child = children.begin(); const Part& part : table.pattern(edge.pattern).body) {
      if (part.is_slot()) {
        (child++)->spell(table, word);
      } else {
        append(word, part.tokens);
      }
    }
  }

  [[nodiscard]] Word sentence(const PatternTable& table) const {
    Word word;
    spell(table, word);
    return table.context(edge.slot).around(word);
  }

  /// Those with a pattern, parents first.
  std::vector<Trial*> nodes() {
    std::vector<Trial*> found{this};
    for (std::size_t next = 0; next < found.size(); ++next) {
      for (Trial& child : found[next]->children) {
        if (!child.is_filler()) {
          found.push_back(&child);
        }
      }
    }
    return found;
  }
};

/// The part of a row's probability that goes to all its cells alike, whatever the examples use.
inline constexpr double unused_share = 0.1;

/// How likely each of the cells of a row is to be generated, up to a common factor.
inline double cell_weight(std::size_t uses, std::size_t row_uses, std::size_t row_size) {
  return static_cast<double>(uses) +
         (1 + unused_share * static_cast<double>(row_uses)) / static_cast<double>(row_size);
}

class TrialMaker {
 public:
  /// It prefers either the cells that were tried least, or those that `generate` will.
  enum class Bias : std::uint8_t { untried, usual };

  TrialMaker(Workspace& work, Bias bias) : work_(&work), table_(&work.table), bias_(bias) {}

  /// A trial of one cell, with up to `size` more patterns below, above and beside it.
  Trial around(Edge edge, std::size_t size) {
    Trial trial = Trial::of(*table_, edge);
    const std::size_t levels = std::min<std::size_t>(work_->random.between(1, 3), (size + 1) / 2);
    for (std::size_t level = 0; level < levels; ++level) {
      const Edge above = place_for(table_->slot(trial.edge.slot).owner);
      if (above.pattern == none) {
        break;
      }
      Trial parent = Trial::of(*table_, above);
      const auto own = [&](const Trial& child) { return child.edge.slot == trial.edge.slot; };
      *std::ranges::find_if(parent.children, own) = std::move(trial);
      trial = std::move(parent);
    }
    grow(trial, size - levels);
    return trial;
  }

  /// A whole string, if possible of at least half that many patterns.
  Trial sentence(std::size_t size) {
    constexpr std::size_t tries = 8;
    Trial trial;
    for (std::size_t i = 0; i < tries && trial.nodes().size() < size / 2; ++i) {
      trial = Trial();
      grow(trial, size);
    }
    return trial;
  }

  /// Tokens that the slot derives, from up to `size` patterns.
  Word filler(SlotId slot, std::size_t size) {
    Trial trial{{slot, none}};
    grow(trial, size);
    Word word;
    trial.spell(*table_, word);
    return word;
  }

  /// Some parts of a pattern, with random fillers.
  Word instance(PatternId id, std::size_t begin = 0, std::size_t end = SIZE_MAX) {
    const std::vector<Part>& body = table_->pattern(id).body;
    Word word;
    for (std::size_t at = begin; at < std::min(end, body.size()); ++at) {
      append(word, body[at].is_slot() ? filler(body[at].slot, 1) : body[at].tokens);
    }
    return word;
  }

  /// A random context for some parts of a pattern.
  Context context(PatternId id, std::size_t begin, std::size_t end) {
    const Edge above = place_for(id);
    const Context outer =
        above.pattern == none ? table_->pattern(id).home : table_->context(above.slot);
    Word left = instance(id, 0, begin);
    return outer.around(Context{std::move(left), instance(id, end)});
  }

  /// Puts patterns in place of known fillers, in random order.
  void grow(Trial& trial, std::size_t count) {
    std::vector<Trial*> open;
    const auto collect = [&](Trial& parent) {
      for (Trial& child : parent.children) {
        if (child.is_filler()) {
          open.push_back(&child);
        }
      }
    };
    if (trial.is_filler()) {
      open.push_back(&trial);
    }
    for (Trial* node : trial.nodes()) {
      collect(*node);
    }
    for (; count > 0 && !open.empty(); --count) {
      std::swap(open[work_->random.below(open.size())], open.back());
      Trial& node = *open.back();
      open.pop_back();
      choices_.clear();
      for (const PatternId id : members_of(table_->row(node.edge.slot))) {
        choices_.push_back({node.edge.slot, id});
      }
      // The last open slot is not let end the derivation at once.
      Edge edge = choose();
      for (std::size_t i = 0; i < 8 && open.empty() && count > 8 && edge.pattern != none &&
                              Trial::of(*table_, edge).children.empty();
           ++i) {
        edge = choose();
      }
      if (edge.pattern != none) {
        node = Trial::of(*table_, edge);
        collect(node);
      }
    }
  }

 private:
  Edge place_for(PatternId id) {
    choices_.clear();
    for (const SlotId slot : members_of(table_->column(id))) {
      choices_.push_back({slot, id});
    }
    return choose();
  }

  /// One of `choices_`; it has no pattern if none is allowed.
  Edge choose() {
    std::erase_if(choices_, [&](Edge edge) { return table_->cell(edge).fit != Fit::allowed; });
    std::size_t uses = 0;
    for (const Edge edge : choices_) {
      uses += table_->cell(edge).uses;
    }
    Edge chosen;
    double total = 0;
    for (const Edge edge : choices_) {
      const Cell& cell = table_->cell(edge);
      const double weight = bias_ == Bias::usual ? cell_weight(cell.uses, uses, choices_.size())
                                                 : 1 / (0.25 + cell.passes);
      total += weight;
      chosen = work_->random.unit() * total < weight ? edge : chosen;
    }
    return chosen;
  }

  Workspace* work_;
  const PatternTable* table_;
  Bias bias_;
  std::vector<Edge> choices_;
};

}  // namespace langspan::detail::patterns
