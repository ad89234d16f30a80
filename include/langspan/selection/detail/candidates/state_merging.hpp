#pragma once

// Learns an automaton from members alone, by blue-fringe state merging. Frequencies may differ
// between states that merge. What keeps two apart is a move that one makes and the other, with many
// chances, never does; what draws them together is sharing moves that few other states would.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include <langspan/selection/detail/training.hpp>

namespace langspan::selection {

class StateMerger {
 public:
  static constexpr std::uint32_t nowhere = UINT32_MAX;

  /// Builds the prefix tree. Symbols are numbered by their place among those used, and one more
  /// stands for both ends of the string.
  explicit StateMerger(const Training& training)
      : width_(training.used.size() + 1), nodes_{{.entered_by = width_ - 1}} {
    std::vector<std::uint32_t> columns(training.symbols);
    for (std::uint32_t column = 0; column + 1 < width_; ++column) {
      columns[training.used[column]] = column;
    }
    for (std::size_t i = 0; i < training.size(); ++i) {
      std::uint32_t node = 0;
      for (const Symbol symbol : training.words[i]) {
        node = take(node, columns[symbol], static_cast<float>(training.draws[i]));
      }
      take(node, width_ - 1, static_cast<float>(training.draws[i]));
    }
    find_priors();
  }

  /// For each state and symbol the next state or `nowhere`, then 0 if the string may end there.
  /// Empty if it would take too many states or too long.
  std::vector<std::uint32_t> run(std::size_t most_states) && {
    constexpr std::size_t most_steps = 6'000'000;
    promote(0);
    for (std::uint32_t edge = busiest_blue(); edge != nowhere; edge = busiest_blue()) {
      const std::uint32_t blue = edges_[edge].to;
      const std::uint32_t red = best_red(edge, blue);
      edges_[edge].to = red == nowhere ? blue : red;
      if (red != nowhere) {
        fold(red, blue);
      } else if (reds_.size() == most_states || steps_ > most_steps) {
        return {};
      } else {
        promote(blue);
      }
      ++entries_[nodes_[edges_[edge].to].state * std::size_t{width_} + edges_[edge].symbol];
    }
    std::vector<std::uint32_t> table(red_edges_.size(), nowhere);
    for (std::size_t at = 0; at < table.size(); ++at) {
      if (const std::uint32_t edge = red_edges_[at]; edge != nowhere) {
        table[at] = edges_[edge].to == nowhere ? 0 : nodes_[edges_[edge].to].state;
      }
    }
    return table;
  }

 private:
  /// Merging is refused where one move is this unlikely, in nats, to be made by just one side.
  static constexpr double decisive = 10;

  struct Edge {
    std::uint32_t symbol;
    std::uint32_t to;
    std::uint32_t next;
    float count = 0;
  };
  struct Node {
    std::uint32_t entered_by;
    std::uint32_t first_edge = nowhere;
    std::uint32_t state = nowhere;
    float visits = 0;
  };

  [[nodiscard]] std::uint32_t find(std::uint32_t node, std::uint32_t symbol) const {
    if (nodes_[node].state != nowhere) {
      return red_edges_[nodes_[node].state * std::size_t{width_} + symbol];
    }
    std::uint32_t edge = nodes_[node].first_edge;
    while (edge != nowhere && edges_[edge].symbol != symbol) {
      edge = edges_[edge].next;
    }
    return edge;
  }

  std::uint32_t add_edge(std::uint32_t node, std::uint32_t symbol, std::uint32_t to) {
    const auto edge = static_cast<std::uint32_t>(edges_.size());
    edges_.push_back({symbol, to, std::exchange(nodes_[node].first_edge, edge)});
    if (nodes_[node].state != nowhere) {
      red_edges_[nodes_[node].state * std::size_t{width_} + symbol] = edge;
      note_blue(edge);
    }
    return edge;
  }

  std::uint32_t take(std::uint32_t node, std::uint32_t symbol, float count) {
    std::uint32_t edge = find(node, symbol);
    if (edge == nowhere) {
      const bool ends = symbol + 1 == width_;
      edge = add_edge(node, symbol, ends ? nowhere : static_cast<std::uint32_t>(nodes_.size()));
      nodes_.resize(nodes_.size() + (ends ? 0 : 1), {.entered_by = symbol});
    }
    edges_[edge].count += count;
    nodes_[node].visits += count;
    return edges_[edge].to;
  }

  /// After each symbol: how likely a state is to repeat its move, which nodes with several visits
  /// show, and from that, the share of such states that allow each move.
  void find_priors() {
    constexpr float fullest_weight = 8;
    constexpr double prior_weight = 4;
    allowed_.resize(std::size_t{width_} * width_);
    std::vector<double> visits(width_);
    std::vector<double> repeats(width_);
    std::vector<double> weights(width_);
    for (const Node& node : nodes_) {
      double same = 0;
      for (std::uint32_t e = node.first_edge; e != nowhere; e = edges_[e].next) {
        allowed_[std::size_t{node.entered_by} * width_ + edges_[e].symbol] += edges_[e].count;
        same += double{edges_[e].count} * (edges_[e].count - 1);
      }
      visits[node.entered_by] += node.visits;
      const double weight = std::min(node.visits - 1, fullest_weight);
      weights[node.entered_by] += weight;
      repeats[node.entered_by] += weight > 0 ? weight * same / node.visits / (node.visits - 1) : 0;
    }
    const double usual = (std::reduce(repeats.begin(), repeats.end()) + 0.5) /
                         (std::reduce(weights.begin(), weights.end()) + 1);
    for (std::size_t s = 0; s < width_; ++s) {
      typical_.push_back((repeats[s] + prior_weight * usual) / (weights[s] + prior_weight));
      for (double& share : std::span(allowed_).subspan(s * width_, width_)) {
        share = std::min(1.0, share / std::max(visits[s], 1.0) / std::max(typical_[s], 1e-3));
        log_allowed_.push_back(std::log(share));
      }
    }
  }

  void note_blue(std::uint32_t edge) {
    if (edges_[edge].to != nowhere) {
      blues_.push_back(edge);
    }
  }

  void promote(std::uint32_t node) {
    nodes_[node].state = static_cast<std::uint32_t>(reds_.size());
    reds_.push_back(node);
    red_edges_.resize(reds_.size() * width_, nowhere);
    entries_.resize(red_edges_.size());
    for (std::uint32_t e = nodes_[node].first_edge; e != nowhere; e = edges_[e].next) {
      red_edges_[red_edges_.size() - width_ + edges_[e].symbol] = e;
      note_blue(e);
    }
  }

  std::uint32_t busiest_blue() {
    if (blues_.empty()) {
      return nowhere;
    }
    steps_ += blues_.size() / 16;
    std::iter_swap(std::ranges::max_element(blues_, {}, [&](auto e) { return edges_[e].count; }),
                   blues_.end() - 1);
    const std::uint32_t edge = blues_.back();
    blues_.pop_back();
    return edge;
  }

  /// A state that the same symbol already leads to is a likelier home, and a new state is taken
  /// only if the evidence is against every old one.
  std::uint32_t best_red(std::uint32_t edge, std::uint32_t blue) {
    std::uint32_t best = nowhere;
    double best_score = -1;
    for (const std::uint32_t red : reds_) {
      edges_[edge].to = red;
      const double entries =
          entries_[nodes_[red].state * std::size_t{width_} + edges_[edge].symbol];
      if (const double score = overlay(red, blue) + std::log(1 + entries); score > best_score) {
        best = red;
        best_score = score;
      }
    }
    return best;
  }

  /// ln of how much likelier it is, if two nodes are one state, that one of them made a move so
  /// many times and the other never. Its frequency there is taken to vary as a gamma variable.
  [[nodiscard]] double mismatch(std::uint32_t entered_by, const Edge& made, double maker_visits,
                                double visits) const {
    constexpr double shape = 4;
    constexpr double surest = 0.995;
    const double all = maker_visits + visits;
    // -ln(1 - x) is at most x / (1 - x), which spares most pairs the logarithms.
    if (made.count * visits > decisive * std::min(maker_visits, all - made.count) &&
        std::max(-made.count * std::log(1 - visits / all),
                 -visits * std::log(1 - made.count / all)) > decisive) {
      return -HUGE_VAL;
    }
    const double rate = (made.count - 1 + 2 * typical_[entered_by]) / (maker_visits + 1);
    const double base = 1 - visits * std::log(1 - std::min(rate, surest)) / shape;
    const double missed = 1 / (base * base * base * base);  // to the power of -shape
    const double allowed = std::min(0.9, allowed_[std::size_t{entered_by} * width_ + made.symbol]);
    return std::log(missed / (allowed * missed + 1 - allowed));
  }

  /// Lays the top of the blue tree over the automaton from the red state. Returns ln of the odds
  /// that they are alike.
  double overlay(std::uint32_t red, std::uint32_t blue) {
    constexpr std::size_t most_nodes = 600;
    double score = 0;
    queue_.assign(1, {red, blue});
    for (std::size_t next = 0; next < std::min(queue_.size(), most_nodes) && score > -decisive;
         ++next) {
      const auto [target, source] = queue_[next];
      const Node& known = nodes_[target];
      const Node& added = nodes_[source];
      for (std::uint32_t e = added.first_edge; e != nowhere && score > -decisive;
           e = edges_[e].next, ++steps_) {
        const std::uint32_t twin = find(target, edges_[e].symbol);
        if (twin == nowhere) {
          score += mismatch(added.entered_by, edges_[e], added.visits, known.visits);
          continue;
        }
        score -= log_allowed_[std::size_t{added.entered_by} * width_ + edges_[e].symbol];
        if (edges_[e].to != nowhere) {
          queue_.emplace_back(edges_[twin].to, edges_[e].to);
        }
      }
      for (std::uint32_t e = known.first_edge; added.visits > 2 && e != nowhere;
           e = edges_[e].next) {
        if (find(source, edges_[e].symbol) == nowhere) {
          score += mismatch(added.entered_by, edges_[e], known.visits, added.visits);
        }
      }
    }
    return score;
  }

  void fold(std::uint32_t red, std::uint32_t blue) {
    queue_.assign(1, {red, blue});
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      const auto [target, source] = queue_[next];
      nodes_[target].visits += nodes_[source].visits;
      for (std::uint32_t e = nodes_[source].first_edge; e != nowhere; e = edges_[e].next) {
        const Edge step = edges_[e];
        std::uint32_t twin = find(target, step.symbol);
        if (twin == nowhere) {
          twin = add_edge(target, step.symbol, step.to);
        } else if (step.to != nowhere) {
          queue_.emplace_back(edges_[twin].to, step.to);
        }
        edges_[twin].count += step.count;
      }
    }
  }

  std::uint32_t width_;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::vector<double> typical_;
  std::vector<double> allowed_;
  std::vector<double> log_allowed_;
  std::vector<std::uint32_t> reds_;
  /// By state and symbol: the edge that leaves, and how many enter.
  std::vector<std::uint32_t> red_edges_;
  std::vector<std::uint32_t> entries_;
  /// The edges from red nodes to others.
  std::vector<std::uint32_t> blues_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> queue_;
  std::size_t steps_ = 0;
};

}  // namespace langspan::selection
