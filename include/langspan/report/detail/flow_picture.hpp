#pragma once

// The picture of a log: its directly-follows graph.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include <langspan/core/check.hpp>
#include <langspan/report/detail/markup.hpp>

namespace langspan::report {

/// How often each event comes directly after each other. It refers to the alphabet.
class Flow {
 public:
  static constexpr std::size_t most_symbols = 1000;

  explicit Flow(const Alphabet& alphabet)
      : alphabet_(&alphabet), nodes_(alphabet.size() + 3), steps_(nodes_.size() * nodes_.size()) {}

  void add(WordView word, bool accepted, std::uint64_t count) {
    std::size_t from = start();
    nodes_[from].count += count;
    for (std::size_t i = 0; i <= word.size(); ++i) {
      const std::size_t to = i < word.size() ? std::min<std::size_t>(word[i], unknown()) : end();
      Totals& step = steps_[from * nodes_.size() + to];
      (accepted ? step.accepted : step.rejected) += count;
      nodes_[to].count += count;
      nodes_[to].places +=
          static_cast<double>(count * (i + 1)) / static_cast<double>(word.size() + 1);
      from = to;
    }
  }

  /// A row for each event, with steps down the page on the left and steps back on the right.
  [[nodiscard]] Markup picture() const {
    const std::vector<std::size_t> rows = commonest_in_order();
    const auto y = [](std::size_t row) { return 16 + 24 * static_cast<double>(row); };
    double labels = 0;
    for (const std::size_t node : rows) {
      labels = std::max(labels, width_of(name(node)) + 90);
    }
    // The arcs get the room that the names leave.
    const double spine = std::clamp(std::min(0.55 * (1040 - labels), y(rows.size())), 100.0, 200.0);
    const double margin = 1.7 * spine;
    const double most =
        std::log1p(static_cast<double>(std::ranges::max(nodes_, {}, &Node::count).count));
    Markup marks;
    Markup dots;
    for (std::size_t from = 0; from < rows.size(); ++from) {
      for (std::size_t to = 0; to < rows.size(); ++to) {
        const Totals& step = steps_[rows[from] * nodes_.size() + rows[to]];
        if (step.total() == 0) {
          continue;
        }
        const double reach = std::sqrt(std::abs(y(to) - y(from)) / y(rows.size()));
        const double bulge =
            from == to ? spine + 24 : spine * (1 + (to > from ? -1.25 : 0.85) * reach);
        const double loop = from == to ? 13 : 0;
        const double weight = std::log1p(static_cast<double>(step.total())) / most;
        marks += markup(
            R"(<path class="step {}" style="stroke-width:{}" d="M{} {}C{} {} {} {} {} {}">)"
            "<title>{} in accepted cases, {} in rejected</title></path>",
            step.accepted > 0 ? "yes" : "no", (step.accepted > 0 ? 0.6 : 1.3) + 4 * weight * weight,
            spine, y(from), bulge, y(from) - loop, bulge, y(to) + loop, spine, y(to),
            grouped(step.accepted), grouped(step.rejected));
      }
      const std::string label = name(rows[from]);
      const std::string count = grouped(nodes_[rows[from]].count);
      dots += markup(
          R"(<path class="grid" d="M{} {}H{}"/><circle class="state" cx="{}" cy="{}" r="4"/>)"
          R"(<text class="leaf start" x="{}" y="{}">{} <tspan class="tick">× {}</tspan></text>)",
          spine, y(from), margin - 6, spine, y(from), margin, y(from) + 4, label, count);
    }
    return markup(
        R"(<svg class="tree fit" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img" )"
        R"(aria-label="which event follows which">{2}{3}</svg>)",
        margin + labels, y(rows.size()) - 8, marks, dots);
  }

 private:
  struct Node {
    std::uint64_t count = 0;
    /// The sum of how far through its case it comes, from 0 to 1.
    double places = 0;
  };

  [[nodiscard]] std::size_t unknown() const { return alphabet_->size(); }
  [[nodiscard]] std::size_t start() const { return unknown() + 1; }
  [[nodiscard]] std::size_t end() const { return unknown() + 2; }

  [[nodiscard]] std::string name(std::size_t node) const {
    if (node < unknown()) {
      return clipped(alphabet_->name(static_cast<Symbol>(node)), 140);
    }
    return node == unknown() ? "(an unknown event)" : node == start() ? "(start)" : "(end)";
  }

  [[nodiscard]] std::vector<std::size_t> commonest_in_order() const {
    constexpr std::size_t most_rows = 30;
    std::vector<std::size_t> rows(unknown() + 1);
    std::iota(rows.begin(), rows.end(), 0);
    std::erase_if(rows, [&](std::size_t node) { return nodes_[node].count == 0; });
    std::ranges::stable_sort(rows, std::greater{},
                             [&](std::size_t node) { return nodes_[node].count; });
    rows.resize(std::min(rows.size(), most_rows));
    std::ranges::stable_sort(rows, {}, [&](std::size_t node) {
      return nodes_[node].places / static_cast<double>(nodes_[node].count);
    });
    rows.insert(rows.begin(), start());
    rows.push_back(end());
    return rows;
  }

  const Alphabet* alphabet_;
  std::vector<Node> nodes_;
  std::vector<Totals> steps_;
};

}  // namespace langspan::report
