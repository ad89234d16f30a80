#pragma once

// With contexts c and substrings u and v, and c[u] for the context with u in its gap:
//   [c] -> a           if c[a] is a member
//   [c] -> [d][e]      if c[uv] is a member whenever d[u] and e[v] are, and some such uv is a
//                      substring too
// The start symbol is the empty context. More contexts give more rules, and more substrings fewer.

#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <vector>

#include <langspan/distributional/detail/oracles/discrimination_tree.hpp>
#include <langspan/distributional/detail/oracles/hypothesis.hpp>
#include <langspan/grammar/reduction/detail/simplify.hpp>
#include <langspan/grammar/sampling/sampler.hpp>

namespace langspan {

inline constexpr Limit context_table_limit{
    .what = "contexts times substrings to ask an oracle about",
    .most = 10'000'000,
    .advice = "start from shorter examples"};

namespace detail {

class ContextTable final : public Hypothesis {
 public:
  ContextTable(Teacher& teacher, const Alphabet& alphabet)
      : teacher_(&teacher), alphabet_(&alphabet) {
    contexts_.intern(std::array{piece_gap});
    rules_.add_nonterminal();
  }

  void meet(const std::vector<Word>& examples) override {
    longest_ = std::max(longest_, examples.empty() ? 0 : examples.back().size());
    rules_.alphabet = *alphabet_;
    derives_ = string_recognizer(rules_);
  }

  bool derives(WordView word) override { return derives_(word); }

  void cover(Word member) override {
    const std::size_t before = contexts_.size();
    for_each_cut(member, [&](std::size_t begin, std::size_t end) {
      Word context(member.data(), member.data() + begin);
      context.push_back(piece_gap);
      context.insert(context.end(), member.data() + end, member.data() + member.size());
      contexts_.intern(context);
    });
    const bool had_empty = std::exchange(has_empty_, has_empty_ || member.empty());
    if (!add_substrings(member) && contexts_.size() == before && has_empty_ == had_empty) {
      throw BudgetSpent("no context-deterministic grammar in normal form derives " +
                        quote(alphabet_->spell(member)));
    }
    rebuild();
  }

  /// At the lowest wrong node of the string's derivation, two of its substrings refute the rule.
  void exclude(Word non_member) override {
    add_substrings(non_member);
    rebuild();
  }

  void explore(const std::function<bool(const Word&)>& found) override {
    Word letters(alphabet_->size());
    std::iota(letters.begin(), letters.end(), 0);
    for (const Word& word : short_words(letters)) {
      if (!derives(word) && teacher_->accepts(word) && !found(word)) {
        return;
      }
    }
  }

  /// The shortest come first, since a string's substrings all become questions.
  [[nodiscard]] std::vector<Word> samples(std::size_t count, Random& random) override {
    const Sampler sampler(rules_);
    std::vector<Word> drawn;
    while (drawn.size() < count && sampler.shortest_length() != Shortest::never) {
      drawn.push_back(sampler(random, sampler.shortest_length() + longest_ + 8));
    }
    sort_by_length(drawn);
    return drawn;
  }

  [[nodiscard]] std::size_t reach() const override { return longest_ + 2; }
  [[nodiscard]] std::size_t patience() const override { return 30; }
  /// The rules change only when a revision is complete.
  void retreat() override {}
  [[nodiscard]] Rules rules() override { return rules_; }
  [[nodiscard]] Recognizer recognizer(Rules some) const override {
    return string_recognizer(std::move(some));
  }

 private:
  /// The substrings that fit a context, by number.
  using Extent = std::span<const std::uint32_t>;

  void for_each_cut(WordView word,
                    const std::function<void(std::size_t, std::size_t)>& visit) const {
    for (std::size_t end = 1; end <= word.size(); ++end) {
      for (std::size_t begin = 0; begin < end; ++begin) {
        visit(begin, end);
      }
      context_table_limit.require(contexts_.size() *
                                  std::max(substrings_.size(), contexts_.size() / 10));
    }
  }

  /// Returns whether any was new.
  bool add_substrings(WordView word) {
    const std::size_t before = substrings_.size();
    for_each_cut(word, [&](std::size_t begin, std::size_t end) {
      substrings_.intern(word.subspan(begin, end - begin));
    });
    return substrings_.size() > before;
  }

  [[nodiscard]] bool holds(WordView context, Extent left, Extent right) const {
    teacher_->check_time();
    Word joined;
    for (const std::uint32_t first : left) {
      for (const std::uint32_t second : right) {
        joined.assign(substrings_[first].begin(), substrings_[first].end());
        joined.insert(joined.end(), substrings_[second].begin(), substrings_[second].end());
        if (!teacher_->accepts(plug(context, joined))) {
          return false;
        }
      }
    }
    return true;
  }

  /// Contexts with one extent are the same to a rule's body, so they share a nonterminal there.
  void rebuild() {
    Interner<std::uint32_t> extents;
    std::vector<std::uint32_t> extent_of;
    for (std::size_t context = 0; context < contexts_.size(); ++context) {
      std::vector<std::uint32_t> fitting;
      for (std::uint32_t id = 0; id < substrings_.size(); ++id) {
        if (teacher_->accepts(plug(contexts_[context], substrings_[id]))) {
          fitting.push_back(id);
        }
      }
      extent_of.push_back(extents.intern(fitting));
    }
    const Groups<Nonterminal> holders(substrings_.size(), [&](auto add) {
      for (Nonterminal extent = 0; extent < extents.size(); ++extent) {
        std::ranges::for_each(extents[extent], [&](std::uint32_t id) { add(id, extent); });
      }
    });

    Rules grammar{.alphabet = *alphabet_,
                  .nonterminals = std::vector<Rules::Declaration>(extents.size())};
    grammar.start = grammar.add_nonterminal();
    // A rule that holds for one context is given to all with its extent, except the start symbol.
    for (std::size_t context = 0; context < contexts_.size(); ++context) {
      const std::size_t first = grammar.rules.size();
      add_rules(grammar, extent_of[context], contexts_[context], extents, holders);
      for (std::size_t at = first, end = grammar.rules.size(); context == 0 && at < end; ++at) {
        grammar.rules.push_back(grammar.rules[at]);
        grammar.rules.back().head = grammar.start;
      }
    }
    if (has_empty_) {
      grammar.rules.push_back({.head = grammar.start});
    }
    simplify(grammar);
    derives_ = string_recognizer(grammar);
    rules_ = std::move(grammar);
  }

  void add_rules(Rules& grammar, Nonterminal head, WordView context,
                 const Interner<std::uint32_t>& extents, const Groups<Nonterminal>& holders) const {
    std::set<std::pair<Nonterminal, Nonterminal>> bodies;
    for (const std::uint32_t id : extents[head]) {
      const WordView whole = substrings_[id];
      if (whole.size() == 1) {
        grammar.rules.push_back(Rule{.head = head}.add_terminal(whole[0]));
      }
      for (std::size_t cut = 1; cut < whole.size(); ++cut) {
        for (const Nonterminal left : holders[substrings_.find(whole.first(cut))]) {
          for (const Nonterminal right : holders[substrings_.find(whole.subspan(cut))]) {
            bodies.emplace(left, right);
          }
        }
      }
    }
    for (const auto& [left, right] : bodies) {
      if (holds(context, extents[left], extents[right])) {
        grammar.rules.push_back(Rule{.head = head}.add_child(left).add_child(right));
      }
    }
  }

  Teacher* teacher_;
  const Alphabet* alphabet_;
  Interner<Symbol> contexts_;
  Interner<Symbol> substrings_;
  bool has_empty_ = false;
  std::size_t longest_ = 0;
  Rules rules_;
  Recognizer derives_;
};

}  // namespace detail
}  // namespace langspan
