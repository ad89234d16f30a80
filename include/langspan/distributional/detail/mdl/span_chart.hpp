#pragma once

// The inside-outside algorithm for a sparse grammar: only what derives a span is ever stored.

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include <langspan/core/random.hpp>
#include <langspan/distributional/detail/mdl/body_trie.hpp>
#include <langspan/distributional/detail/mdl/examples.hpp>

namespace langspan::detail::mdl {

/// A node of a derivation.
struct Use {
  static constexpr std::uint32_t none = UINT32_MAX;
  RuleId rule;
  /// An index into the derivation, and the place in that node's body, counted from its end.
  std::uint32_t parent;
  std::uint32_t position;
};

/// Each word's probability is divided by its frequency, so that nothing underflows.
class SpanChart {
 public:
  using Weighted = BodyTrie::Weighted;

  /// It refers to both arguments.
  SpanChart(const BodyTrie& trie, const std::vector<double>& frequencies)
      : trie_(&trie),
        frequencies_(&frequencies),
        sums_(trie.nodes.size()),
        heads_(trie.nonterminals) {}

  /// The weight with which the start symbol derives the sentence.
  double inside(WordView sentence) {
    sentence_ = sentence;
    items_.clear();
    ends_.fill(0);
    starts_.fill(0);
    for (std::size_t end = 1; end <= sentence.size(); ++end) {
      for (const RuleId rule : trie_->by_word[sentence[end - 1]]) {
        const auto& entry = trie_->productions[rule];
        heads_.add(entry.head, entry.probability / (*frequencies_)[sentence[end - 1]]);
      }
      store(end - 1, end);
      for (std::size_t begin = end - 1; begin-- > 0;) {
        if (const std::uint64_t middles = ends_[begin] & starts_[end]; middles != 0) {
          join(begin, middles, end);
          store(begin, end);
        }
      }
    }
    work_ += sentence.size() * sentence.size() / 4 + 4 * items_.size();
    return weight_of(CountedGrammar::start, 0, sentence.size());
  }

  /// The nonterminals that derive a span.
  [[nodiscard]] std::span<const Weighted> symbols(std::size_t begin, std::size_t end) const {
    const Cell& cell = cells_[index(begin, end)];
    return filled(begin, end) ? std::span(items_).subspan(cell.first, cell.symbols)
                              : std::span<const Weighted>();
  }

  /// Draws a derivation by its probability. The sentence must have one.
  void draw(Random& random, std::vector<Use>& uses) const {
    uses.clear();
    draw(random, CountedGrammar::start, 0, sentence_.size(), {0, Use::none, 0}, uses);
  }

  /// Calls `visit(begin, end, weights)` with the nonterminals that would complete a derivation if
  /// they derived that span, whether or not they do.
  template <std::invocable<std::size_t, std::size_t, std::span<const Weighted>> Visit>
  void outside(Visit visit) {
    due_.resize(cells_.size());
    due_[index(0, sentence_.size())].push_back({CountedGrammar::start, 1});
    std::vector<Weighted> found;
    for (std::size_t size = sentence_.size(); size > 0; --size) {
      for (std::size_t begin = 0; begin + size <= sentence_.size(); ++begin) {
        if (!due_[index(begin, begin + size)].empty()) {
          gather_outside(index(begin, begin + size), found);
          visit(begin, begin + size, found);
          pass_down(begin, begin + size);
        }
      }
    }
  }

  /// The steps taken so far.
  [[nodiscard]] std::uint64_t work() const { return work_; }

 private:
  struct Cell {
    std::uint32_t first;
    std::uint32_t symbols;
    std::uint32_t size;
  };

  /// Sums by node, with a list of the nodes that have one.
  struct Sums {
    std::vector<double> of;
    std::vector<std::uint32_t> nodes;

    explicit Sums(std::size_t size) : of(size) {}

    void add(std::uint32_t node, double weight) {
      if (of[node] == 0 && weight > 0) {
        nodes.push_back(node);
      }
      of[node] += weight;
    }

    template <std::invocable<std::uint32_t, double> Take>
    void drain(Take take) {
      for (const std::uint32_t node : nodes) {
        take(node, std::exchange(of[node], 0));
      }
      nodes.clear();
    }
  };

  static std::size_t index(std::size_t begin, std::size_t end) {
    return end * (end - 1) / 2 + begin;
  }
  static std::size_t lowest(std::uint64_t bits) {
    return static_cast<std::size_t>(std::countr_zero(bits));
  }

  [[nodiscard]] bool filled(std::size_t begin, std::size_t end) const {
    return ((ends_[begin] >> end) & 1U) != 0;
  }

  /// The nonterminals and then the longer prefixes, of a span that is filled.
  [[nodiscard]] std::span<const Weighted> prefixes(std::size_t begin, std::size_t end) const {
    const Cell& cell = cells_[index(begin, end)];
    return std::span(items_).subspan(cell.first, cell.size);
  }

  [[nodiscard]] double weight_of(std::uint32_t node, std::size_t begin, std::size_t end) const {
    if (!filled(begin, end)) {
      return 0;
    }
    const auto all = prefixes(begin, end);
    const auto found = std::ranges::find(all, node, &Weighted::node);
    return found == all.end() ? 0 : found->weight;
  }

  void join(std::size_t begin, std::uint64_t middles, std::size_t end) {
    for (; middles != 0; middles &= middles - 1) {
      const auto rights = symbols(lowest(middles), end);
      for (const auto& [left, weight] : prefixes(begin, lowest(middles))) {
        const std::uint32_t* next = &trie_->next[std::size_t{left} * trie_->nonterminals];
        for (const Weighted& right : rights) {
          if (next[right.node] != 0) {
            sums_.add(next[right.node], weight * right.weight);
          }
        }
        work_ += 1 + rights.size();
      }
    }
    for (const std::uint32_t node : sums_.nodes) {
      for (const RuleId rule : trie_->nodes[node].rules) {
        const auto& entry = trie_->productions[rule];
        heads_.add(entry.head, entry.probability * sums_.of[node]);
      }
    }
  }

  /// Moves the sums into a cell, with all that derives the new heads by unit rules.
  void store(std::size_t begin, std::size_t end) {
    const std::size_t longer = sums_.nodes.size();
    heads_.drain([&](Code head, double weight) {
      for (const Weighted& top : trie_->above[head]) {
        sums_.add(top.node, weight * top.weight);
      }
    });
    const Cell cell{static_cast<std::uint32_t>(items_.size()),
                    static_cast<std::uint32_t>(sums_.nodes.size() - longer),
                    static_cast<std::uint32_t>(sums_.nodes.size())};
    std::ranges::reverse(sums_.nodes);
    sums_.drain([&](std::uint32_t node, double weight) { items_.push_back({node, weight}); });
    cells_[index(begin, end)] = cell;
    ends_[begin] |= cell.size > 0 ? std::uint64_t{1} << end : 0;
    starts_[end] |= cell.symbols > 0 ? std::uint64_t{1} << begin : 0;
  }

  [[nodiscard]] RuleId draw_rule(Random& random, Code head, std::size_t begin,
                                 std::size_t end) const {
    RuleId drawn = 0;
    double sum = 0;
    const auto consider = [&](const std::vector<RuleId>& rules, double inner) {
      for (const RuleId rule : rules) {
        const auto& entry = trie_->productions[rule];
        if (const double weight = inner * entry.probability; entry.head == head && weight > 0) {
          sum += weight;
          drawn = sum == weight || random.unit() * sum < weight ? rule : drawn;
        }
      }
    };
    if (trie_->by_head[head].empty()) {
      consider(trie_->by_word[sentence_[begin]], 1);
      return drawn;
    }
    for (const auto& [node, weight] : prefixes(begin, end)) {
      consider(trie_->nodes[node].rules, weight);
    }
    return drawn;
  }

  void draw(Random& random, Code head, std::size_t begin, std::size_t end, Use use,
            std::vector<Use>& uses) const {
    use.rule = draw_rule(random, head, begin, end);
    uses.push_back(use);
    std::uint32_t node = trie_->productions[use.rule].node;
    if (is_word(node)) {
      return;
    }
    Use child{0, static_cast<std::uint32_t>(uses.size() - 1), 0};
    for (; node >= trie_->nonterminals; node = trie_->nodes[node].parent, ++child.position) {
      const BodyTrie::Node& prefix = trie_->nodes[node];
      std::size_t drawn = 0;
      double sum = 0;
      for (auto middles = ends_[begin] & starts_[end]; middles != 0; middles &= middles - 1) {
        const std::size_t middle = lowest(middles);
        const double right = weight_of(prefix.last, middle, end);
        if (const double weight = right > 0 ? right * weight_of(prefix.parent, begin, middle) : 0;
            weight > 0) {
          sum += weight;
          drawn = sum == weight || random.unit() * sum < weight ? middle : drawn;
        }
      }
      draw(random, prefix.last, drawn, end, child, uses);
      end = drawn;
    }
    draw(random, node, begin, end, child, uses);
  }

  /// Lists the nonterminals' outside weights, and leaves those of longer prefixes in `sums_`.
  void gather_outside(std::size_t cell, std::vector<Weighted>& found) {
    for (const auto& [node, weight] : due_[cell]) {
      if (node >= trie_->nonterminals) {
        sums_.add(node, weight);
        continue;
      }
      for (const Weighted& bottom : trie_->below[node]) {
        heads_.add(bottom.node, weight * bottom.weight);
      }
    }
    work_ += 4 * due_[cell].size();
    due_[cell].clear();
    found.clear();
    heads_.drain([&](Code head, double weight) {
      found.push_back({head, weight});
      for (const RuleId rule : trie_->by_head[head]) {
        if (const auto& entry = trie_->productions[rule]; entry.node >= trie_->nonterminals) {
          sums_.add(entry.node, weight * entry.probability);
        }
      }
    });
  }

  void pass_down(std::size_t begin, std::size_t end) {
    for (std::size_t middle = begin + 1; middle < end; ++middle) {
      for (const auto& [right, weight] : symbols(middle, end)) {
        for (const std::uint32_t node : trie_->by_last[right]) {
          if (sums_.of[node] > 0) {
            due_[index(begin, middle)].push_back(
                {trie_->nodes[node].parent, sums_.of[node] * weight});
          }
        }
        work_ += trie_->by_last[right].size();
      }
      for (const auto& [left, weight] :
           filled(begin, middle) ? prefixes(begin, middle) : std::span<const Weighted>()) {
        for (const std::uint32_t node : trie_->nodes[left].children) {
          if (sums_.of[node] > 0) {
            due_[index(middle, end)].push_back({trie_->nodes[node].last, sums_.of[node] * weight});
          }
        }
        work_ += trie_->nodes[left].children.size();
      }
    }
    sums_.drain([](std::uint32_t, double) {});
  }

  const BodyTrie* trie_;
  const std::vector<double>* frequencies_;
  WordView sentence_;
  std::vector<Weighted> items_;
  std::vector<Cell> cells_ = std::vector<Cell>(index(0, longest_sentence + 1));
  /// By start, the ends of the spans with any item; by end, the starts of those with a nonterminal.
  std::array<std::uint64_t, longest_sentence + 1> ends_{};
  std::array<std::uint64_t, longest_sentence + 1> starts_{};
  Sums sums_;
  Sums heads_;
  /// The terms of each span's outside weights.
  std::vector<std::vector<Weighted>> due_;
  std::uint64_t work_ = 0;
};

}  // namespace langspan::detail::mdl
