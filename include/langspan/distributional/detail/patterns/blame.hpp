#pragma once

// Traces a derivation that the oracle rejects to the cells at fault, and takes them back.

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include <langspan/distributional/detail/patterns/trials.hpp>
#include <langspan/grammar/detail/sort_by.hpp>

namespace langspan::detail::patterns {

class Blame {
 public:
  /// A cell at fault gets the `verdict`: refuted, or conditional if the language is to stay as it
  /// is.
  Blame(Workspace& work, Trial rejected, Fit verdict)
      : work_(&work), table_(&work.table), trial_(std::move(rejected)), verdict_(verdict) {}

  void assign() {
    while (descend() || prune() || skip_a_level()) {
    }
    if (trial_.is_filler()) {
      return;
    }
    std::vector<Trial*> nodes = trial_.nodes();
    const bool is_chain =
        std::ranges::count_if(nodes, [](Trial* node) { return is_leaf(*node); }) == 1;
    // If the top pattern is wrong at its own home too, its place is not to blame.
    Word phrase;
    trial_.spell(*table_, phrase);
    if (nodes.size() > 1 &&
        !work_->teacher->accepts(table_->pattern(trial_.edge.pattern).home.around(phrase))) {
      nodes.erase(nodes.begin());
    }
    std::ranges::reverse(nodes);
    sort_by(nodes, [&](Trial* node) { return loss(node->edge); });
    // An accident can go at no loss, unless much has come to rest on it.
    for (Trial* node : nodes) {
      if (loss(node->edge) <= 3 * loss(nodes[0]->edge) && is_accidental(node->edge)) {
        suspect(nodes, loss(node->edge));
        refute_accidents_like(*node);
        return;
      }
    }
    take_back_cheapest(nodes, is_chain);
  }

 private:
  /// What it would cost to take the cell back, by how much it has been used and tried.
  [[nodiscard]] double loss(Edge edge) const {
    constexpr double least = 0.5;
    const Cell& cell = table_->cell(edge);
    return std::max(least, 1 + cell.uses + 0.3 * std::log2(1.0 + cell.passes) - cell.suspicion);
  }

  /// The local-ratio rule for hitting sets: a cell that is in error after error is at last the
  /// cheapest, however much it is used. That is worth it only once no recall is at stake.
  void suspect(const std::vector<Trial*>& nodes, double lost) {
    if (verdict_ != Fit::conditional) {
      return;
    }
    for (const Trial* node : nodes) {
      table_->cell(node->edge).suspicion += lost;
    }
  }

  bool is_wrong(const Trial& trial) { return !work_->teacher->accepts(trial.sentence(*table_)); }

  /// Goes on with a subtree, if that is wrong by itself.
  bool descend() {
    for (Trial& child : trial_.children) {
      if (!child.is_filler() && is_wrong(child)) {
        Trial part = std::move(child);
        trial_ = std::move(part);
        return true;
      }
    }
    return false;
  }

  /// Keeps the replacement if the whole is still wrong.
  bool try_replacing(Trial& node, Trial replacement) {
    std::swap(node, replacement);
    if (is_wrong(trial_)) {
      return true;
    }
    std::swap(node, replacement);
    return false;
  }

  bool prune() { return prune_below(trial_); }

  bool prune_below(Trial& node) {
    bool pruned = false;
    for (Trial& child : node.children) {
      if (!child.is_filler()) {
        pruned = try_replacing(child, {{child.edge.slot, none}}) || prune_below(child) || pruned;
      }
    }
    return pruned;
  }

  /// Puts a child in place of its parent.
  bool skip_a_level() {
    for (Trial* node : trial_.nodes()) {
      for (Trial child : std::vector(node->children)) {
        child.edge.slot = node->edge.slot;
        if (!child.is_filler() && table_->cell(child.edge).fit == Fit::allowed &&
            try_replacing(*node, std::move(child))) {
          return true;
        }
      }
    }
    return false;
  }

  /// Whether the cell passed its test only because the string has another reading, as `a + b` in
  /// the slot of `_ . c` does.
  bool is_accidental(Edge edge) {
    table_->set(edge, Fit::refuted);
    const bool derived = work_->derives(table_->test_of(edge));
    table_->set(edge, Fit::allowed);
    return derived;
  }

  /// The cells of the node's row, among those given, that make the trial wrong in its place.
  std::vector<Edge> wrong_among(Trial& node, const std::vector<Edge>& edges) {
    std::vector<Word> sentences;
    for (const Edge edge : edges) {
      Trial other = Trial::of(*table_, edge);
      std::swap(node, other);
      sentences.push_back(trial_.sentence(*table_));
      std::swap(node, other);
    }
    std::vector<Edge> wrong;
    for (std::size_t i = 0; const bool member : work_->teacher->accepts_each(sentences)) {
      if (!member) {
        wrong.push_back(edges[i]);
      }
      ++i;
    }
    return wrong;
  }

  [[nodiscard]] std::vector<Edge> others_in_row(Edge edge) const {
    std::vector<Edge> others;
    for (const PatternId id : members_of(table_->row(edge.slot))) {
      if (id != edge.pattern && table_->cell({edge.slot, id}).fit == Fit::allowed) {
        others.push_back({edge.slot, id});
      }
    }
    return others;
  }

  static bool is_leaf(const Trial& node) {
    return std::ranges::all_of(node.children, &Trial::is_filler);
  }

  void refute_accidents_like(Trial& node) {
    table_->set(node.edge, verdict_);
    if (!is_leaf(node) || &node == &trial_) {
      return;
    }
    std::vector<Edge> suspects = others_in_row(node.edge);
    std::erase_if(suspects, [&](Edge edge) { return !is_accidental(edge); });
    for (const Edge edge : wrong_among(node, suspects)) {
      if (is_accidental(edge)) {
        table_->set(edge, verdict_);
      }
    }
  }

  /// Either a pattern is out of place, or some of its fillers are: whichever costs less.
  void take_back_cheapest(const std::vector<Trial*>& nodes, bool is_chain) {
    constexpr std::size_t sample_size = 6;
    double least = std::numeric_limits<double>::infinity();
    Trial* culprit = nodes[0];
    std::vector<Edge> guilty;
    for (Trial* node : nodes) {
      double cost = loss(node->edge) + (is_leaf(*node) ? 0 : node == &trial_ ? 0.5 : 0.75);
      if (cost >= least) {
        continue;
      }
      std::vector<Edge> wrong;
      if (std::vector<Edge> others = others_in_row(node->edge); is_leaf(*node) && node != &trial_) {
        const auto count = static_cast<double>(others.size());
        work_->random.shuffle(others);
        others.resize(std::min(others.size(), sample_size));
        wrong = wrong_among(*node, others);
        for (const Edge edge : wrong) {
          cost += loss(edge) * count / static_cast<double>(others.size());
        }
      }
      if (cost < least) {
        least = cost;
        culprit = node;
        guilty = std::move(wrong);
        guilty.push_back(node->edge);
      }
    }
    suspect(nodes, least);
    // A leaf that is right at its parent's home, and wrong only further out, depends on more than
    // a pattern can see. To lose it everywhere would cost more than to parse it everywhere.
    const bool conditional = culprit != &trial_ && is_leaf(*culprit) && is_chain;
    for (const Edge edge : guilty) {
      table_->set(edge, conditional ? Fit::conditional : verdict_);
    }
  }

  Workspace* work_;
  PatternTable* table_;
  Trial trial_;
  Fit verdict_;
};

}  // namespace langspan::detail::patterns
