#pragma once

// Rewrites a context-free grammar with options and loops, so that it has no left recursion and no
// nonterminal derives the empty string. Nonterminals that recur on the left are equations
// X = X a | Y b | c, which are solved one by one as X = (Y b | c) a*.

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <langspan/grammar/sampling/shortest.hpp>

namespace langspan::detail {

class LoopGrammar {
 public:
  struct Element {
    bool terminal = false;
    std::uint32_t id = 0;
    /// Nothing, '?' or '*'.
    char mark = 0;

    auto operator<=>(const Element&) const = default;
  };
  using Sequence = std::vector<Element>;

  struct Production {
    std::string name;
    /// Each starts with an element that has no mark.
    std::set<Sequence> alternatives{};
  };

  explicit LoopGrammar(const Rules& grammar) {
    for (const auto& nonterminal : grammar.nonterminals) {
      productions_.push_back({nonterminal.name});
    }
    const Shortest shortest(grammar);
    const std::vector<bool> nonempty = find_nonempty(grammar, shortest);
    const auto append_to = [&](Sequence& sequence, Nonterminal child) {
      if (nonempty[child]) {
        sequence.push_back({false, child, shortest.length[child] == 0 ? '?' : '\0'});
      }
    };
    for (std::size_t index = 0; const Rule& rule : grammar.rules) {
      Sequence sequence;
      for (const Item item : rule.body) {
        if (item.is_terminal()) {
          sequence.push_back({true, item.symbol()});
        } else {
          append_to(sequence, rule.children[item.child()]);
        }
      }
      if (shortest.rule_length[index++] != Shortest::never) {
        add_nonempty(productions_[rule.head].alternatives, sequence);
      }
    }
    append_to(start_, grammar.start);
    is_empty_ = shortest.length[grammar.start] == Shortest::never;
    solve_all();
  }

  [[nodiscard]] const Sequence& start() const { return start_; }
  /// Whether the language has no string at all.
  [[nodiscard]] bool is_empty() const { return is_empty_; }
  /// The grammar's nonterminals come first. Some may be out of reach from the start.
  [[nodiscard]] const std::vector<Production>& productions() const { return productions_; }

 private:
  /// The nonterminals that derive some string that is not empty.
  static std::vector<bool> find_nonempty(const Rules& grammar, const Shortest& shortest) {
    std::vector<bool> nonempty(grammar.nonterminals.size());
    for (bool changed = true; std::exchange(changed, false);) {
      for (std::size_t index = 0; const Rule& rule : grammar.rules) {
        if (shortest.rule_length[index++] != Shortest::never && !nonempty[rule.head] &&
            (rule.terminal_count() > 0 ||
             std::ranges::any_of(rule.children,
                                 [&](Nonterminal child) { return nonempty[child]; }))) {
          nonempty[rule.head] = true;
          changed = true;
        }
      }
    }
    return nonempty;
  }

  /// Adds what the sequence derives, but for the empty string. Returns whether it derives that.
  static bool add_nonempty(std::set<Sequence>& alternatives, const Sequence& sequence) {
    for (auto first = sequence.begin(); first != sequence.end(); ++first) {
      Sequence alternative{{first->terminal, first->id}};
      alternative.insert(alternative.end(), first->mark == '*' ? first : first + 1, sequence.end());
      alternatives.insert(std::move(alternative));
      if (first->mark == 0) {
        return false;
      }
    }
    return true;
  }

  /// A short sequence that derives what these do. As a `loop`, it derives any number of that.
  Sequence abbreviate(const std::vector<Sequence>& sequences, std::uint32_t owner, bool loop) {
    if (sequences.size() == 1 && sequences[0].size() <= 3 && !loop) {
      return sequences[0];
    }
    Production helper{productions_[owner].name + (loop ? "_more" : "_part")};
    bool optional = false;
    for (const Sequence& sequence : sequences) {
      optional = add_nonempty(helper.alternatives, sequence) || optional;
    }
    if (helper.alternatives.empty()) {
      return {};
    }
    productions_.push_back(std::move(helper));
    return {{false, static_cast<std::uint32_t>(productions_.size() - 1),
             loop       ? '*'
             : optional ? '?'
                        : '\0'}};
  }

  /// Takes out the alternatives that start with that nonterminal, and returns how they go on.
  std::vector<Sequence> take_tails(std::uint32_t owner, std::uint32_t first) {
    std::vector<Sequence> tails;
    std::erase_if(productions_[owner].alternatives, [&](const Sequence& sequence) {
      if (sequence[0] == Element{false, first}) {
        tails.emplace_back(sequence.begin() + 1, sequence.end());
      }
      return sequence[0] == Element{false, first};
    });
    return tails;
  }

  [[nodiscard]] std::set<std::uint32_t> left_corners(std::uint32_t owner) const {
    std::set<std::uint32_t> found;
    for (const Sequence& sequence : productions_[owner].alternatives) {
      if (!sequence[0].terminal) {
        found.insert(sequence[0].id);
      }
    }
    return found;
  }

  void solve_all() {
    // Those with few left corners, or few users, first: that keeps the grammar small. One that has
    // none among the unsolved is on no cycle, and stays as it is.
    std::map<std::uint32_t, std::set<std::uint32_t>> corners;
    std::map<std::uint32_t, std::set<std::uint32_t>> users;
    for (std::uint32_t id = 0; id < productions_.size(); ++id) {
      for (const std::uint32_t corner : corners[id] = left_corners(id)) {
        users[corner].insert(id);
      }
    }
    while (!corners.empty()) {
      const auto next = std::ranges::min_element(corners, {}, [&](const auto& entry) {
        return entry.second.size() * users[entry.first].size();
      });
      const std::uint32_t id = next->first;
      std::set<std::uint32_t> own = std::move(next->second);
      corners.erase(next);
      own.erase(id);
      users[id].erase(id);
      solve(id, own, own.empty() ? std::set<std::uint32_t>() : users[id]);
      for (const std::uint32_t corner : own) {
        users[corner].erase(id);
        users[corner].insert(users[id].begin(), users[id].end());
      }
      for (const std::uint32_t user : users[id]) {
        corners[user].erase(id);
        corners[user].insert(own.begin(), own.end());
      }
    }
  }

  static Sequence joined(Sequence first, const Sequence& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
  }

  /// Solves the equation of one nonterminal, and puts the solution in those of its users.
  void solve(std::uint32_t id, const std::set<std::uint32_t>& corners,
             const std::set<std::uint32_t>& users) {
    const Sequence loop = abbreviate(take_tails(id, id), id, true);
    if (loop.empty() && users.empty()) {
      return;
    }
    std::set<Sequence> solution;
    for (const std::uint32_t corner : corners) {
      solution.insert(
          joined(joined({{false, corner}}, abbreviate(take_tails(id, corner), id, false)), loop));
    }
    const std::vector others(productions_[id].alternatives.begin(),
                             productions_[id].alternatives.end());
    if (!others.empty()) {
      solution.insert(joined(abbreviate(others, id, false), loop));
    }
    for (const std::uint32_t user : users) {
      const Sequence tail = abbreviate(take_tails(user, id), user, false);
      for (const Sequence& sequence : solution) {
        productions_[user].alternatives.insert(joined(sequence, tail));
      }
    }
    productions_[id].alternatives = std::move(solution);
  }

  std::vector<Production> productions_;
  Sequence start_;
  bool is_empty_ = false;
};

}  // namespace langspan::detail
