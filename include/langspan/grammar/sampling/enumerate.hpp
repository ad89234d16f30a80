#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include <langspan/core/corpus.hpp>
#include <langspan/core/progress.hpp>
#include <langspan/grammar/parsing/parser.hpp>

namespace langspan {

inline constexpr Limit enumeration_limit{.what = "symbols held while listing a grammar's strings",
                                         .most = 200'000'000,
                                         .advice = "ask for shorter strings"};

namespace detail {

/// Builds every tuple of every node that fits into a short string, shortest first.
class Enumerator {
 public:
  Enumerator(const BinaryForm& form, std::size_t longest)
      : form_(&form),
        uses_(form.nodes.size(),
              [&](auto add) {
                for (std::uint32_t index = 0; index < form.steps.size(); ++index) {
                  for (std::uint32_t side = 0; side < arity(form.steps[index]); ++side) {
                    add(form.steps[index].operands[side], Use{index, side});
                  }
                }
              }),
        room_(form.nodes.size(), -1),
        done_(form.nodes.size()) {
    find_room(static_cast<std::int64_t>(std::min<std::uint64_t>(longest, enumeration_limit.most)));
  }

  /// Shortest first.
  Corpus run(const Progress& progress) {
    for (Node leaf = 0; leaf <= form_->empty; ++leaf) {
      key_.assign(leaf == form_->empty ? 1 : 2, leaf);
      add();
    }
    for (std::uint64_t count = 0; !agenda_.empty(); ++count) {
      if (count % 1024 == 0) {
        progress.step("listing strings", count);
      }
      const std::uint32_t tuple = agenda_.top().second;
      agenda_.pop();
      expand(tuple);
    }
    Corpus strings;
    for (const std::uint32_t tuple : done_[form_->start]) {
      strings.add(tuples_[tuple].subspan(1));
    }
    return strings;
  }

 private:
  using Node = BinaryForm::Node;
  using Entry = std::pair<std::int64_t, std::uint32_t>;
  using LeastFirst = std::priority_queue<Entry, std::vector<Entry>, std::greater<>>;
  struct Use {
    std::uint32_t step;
    std::uint32_t side;
  };

  static std::uint32_t arity(const BinaryForm::Step& step) {
    return step.operands[1] == BinaryForm::none ? 1 : 2;
  }

  /// Each node's fewest terminals, or `longest + 1` if that is less.
  [[nodiscard]] std::vector<std::int64_t> least_lengths(std::int64_t longest) const {
    std::vector<std::int64_t> least(form_->nodes.size(), longest + 1);
    LeastFirst ready;
    for (Node leaf = 0; leaf <= form_->empty; ++leaf) {
      ready.emplace(leaf == form_->empty ? 0 : 1, leaf);
    }
    while (!ready.empty()) {
      const auto [length, node] = ready.top();
      ready.pop();
      if (length < least[node]) {
        least[node] = length;
        for (const auto& [index, side] : uses_[node]) {
          const auto& step = form_->steps[index];
          ready.emplace(length + (arity(step) == 1 ? 0 : least[step.operands[1 - side]]),
                        step.head);
        }
      }
    }
    return least;
  }

  /// How many terminals each node can have in a string of at most `longest`.
  void find_room(std::int64_t longest) {
    const auto least = least_lengths(longest);
    const Groups<const BinaryForm::Step*> by_head(form_->nodes.size(), [&](auto add) {
      for (const auto& step : form_->steps) {
        add(step.head, &step);
      }
    });
    LeastFirst ready;
    ready.emplace(0, form_->start);
    while (!ready.empty()) {
      const auto [outside, node] = ready.top();
      ready.pop();
      if (longest - outside <= room_[node]) {
        continue;
      }
      room_[node] = longest - outside;
      for (const auto* step : by_head[node]) {
        for (std::uint32_t side = 0; side < arity(*step); ++side) {
          const std::int64_t beside = arity(*step) == 1 ? 0 : least[step->operands[1 - side]];
          ready.emplace(outside + beside, step->operands[side]);
        }
      }
    }
  }

  [[nodiscard]] std::int64_t length_of(std::span<const std::uint32_t> key) const {
    return static_cast<std::int64_t>(key.size()) - form_->nodes[key[0]].dimension;
  }

  void expand(std::uint32_t tuple) {
    const Node node = tuples_[tuple][0];
    const std::int64_t length = length_of(tuples_[tuple]);
    done_[node].push_back(tuple);
    for (const auto& [index, side] : uses_[node]) {
      const auto& step = form_->steps[index];
      std::array operands{tuple, tuple};
      if (arity(step) == 1) {
        apply(step, operands);
        continue;
      }
      for (const std::uint32_t partner : done_[step.operands[1 - side]]) {
        if (length + length_of(tuples_[partner]) > room_[step.head]) {
          break;
        }
        operands[1 - side] = partner;
        apply(step, operands);
      }
    }
  }

  void apply(const BinaryForm::Step& step, const std::array<std::uint32_t, 2>& operands) {
    key_.assign(1, step.head);
    std::array<std::size_t, 2> next{1, 1};
    for (const std::uint8_t take : form_->patterns[step.pattern]) {
      if (take == BinaryForm::gap) {
        key_.push_back(no_symbol);
        continue;
      }
      const auto source = tuples_[operands[take]];
      for (; next[take] < source.size() && source[next[take]] != no_symbol; ++next[take]) {
        key_.push_back(source[next[take]]);
      }
      ++next[take];
    }
    add();
  }

  void add() {
    const std::size_t known = tuples_.size();
    if (length_of(key_) <= room_[key_[0]] && tuples_.intern(key_) == known) {
      enumeration_limit.require(held_ += key_.size() + 12);
      agenda_.emplace(length_of(key_), known);
    }
  }

  const BinaryForm* form_;
  Groups<Use> uses_;
  std::vector<std::int64_t> room_;
  /// A node, then its components with `no_symbol` between them.
  Interner<std::uint32_t> tuples_;
  std::vector<std::vector<std::uint32_t>> done_;
  LeastFirst agenda_;
  std::vector<std::uint32_t> key_;
  std::uint64_t held_ = 0;
};

}  // namespace detail

/// Every string of at most `longest` symbols, once: by length, then by the names of its symbols.
inline Corpus enumerate(const Rules& grammar, std::size_t longest, const Progress& progress = {}) {
  const detail::BinaryForm form = detail::useful_form(grammar);
  const Corpus found = detail::Enumerator(form, longest).run(progress);
  const auto before = [&](std::uint32_t first, std::uint32_t second) {
    const WordView a = found[first];
    const WordView b = found[second];
    if (a.size() != b.size()) {
      return a.size() < b.size();
    }
    const auto [in_a, in_b] = std::mismatch(a.begin(), a.end(), b.begin());
    return in_a != a.end() && grammar.alphabet.name(*in_a) < grammar.alphabet.name(*in_b);
  };
  Corpus strings;
  for (const std::uint32_t index : detail::sorted_indices(found.size(), before)) {
    strings.add(found[index]);
  }
  return strings;
}

}  // namespace langspan
