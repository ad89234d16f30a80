#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include <langspan/distributional/detail/search/draft.hpp>
#include <langspan/grammar/sampling/detail/shortest_contexts.hpp>

namespace langspan::detail::search {

/// A rule, and one of its children.
using Place = Sampler::Step;

/// Builds sentences of a draft, as it stood, that have a chosen form in a chosen place.
class Sentences {
 public:
  explicit Sentences(const Draft& draft)
      : grammar_(draft.grammar()),
        listed_(draft.rules().size()),
        by_head_(rules_by_head(grammar_)),
        sampler_(grammar_),
        contexts_(grammar_, sampler_.shortest()) {}
  Sentences(const Sentences&) = delete;
  Sentences& operator=(const Sentences&) = delete;

  [[nodiscard]] std::uint64_t least_length(Nonterminal head) const {
    return sampler_.shortest().length[head];
  }

  /// Whether the nonterminal derives some string, and whether some sentence uses the rule.
  [[nodiscard]] bool is_productive(Nonterminal head) const {
    return least_length(head) != Shortest::never;
  }
  [[nodiscard]] bool is_useful(std::size_t rule) const {
    return contexts_.length_with(rule) != Shortest::never;
  }

  /// Where the nonterminal stands in the shortest sentence that has it.
  [[nodiscard]] Place usual_place(Nonterminal child) const { return contexts_.parent(child); }

  /// The shortest string that a form of productive symbols derives.
  [[nodiscard]] Word shortest(WordView form) const {
    Word word;
    for (Word left(form.rbegin(), form.rend()); !left.empty();) {
      const Symbol symbol = left.back();
      left.pop_back();
      if (!is_nonterminal(symbol)) {
        word.push_back(symbol);
        continue;
      }
      const Word body = form_of(grammar_.rules[sampler_.shortest().rule[nonterminal_of(symbol)]]);
      left.insert(left.end(), body.rbegin(), body.rend());
    }
    return word;
  }
  [[nodiscard]] Word shortest(Nonterminal head) const { return shortest(Word{symbol_of(head)}); }

  /// A string of the form, after about that many random choices of rule.
  [[nodiscard]] Word draw(WordView form, std::size_t choices, Random& random) const {
    return sampler_.complete(rule_of(start, form), choices, random);
  }

  /// A sentential form with this one in the usual place of `head`, or in the given place.
  [[nodiscard]] Word enclose(Nonterminal head, Word form) const {
    return head == start ? std::move(form) : enclose(usual_place(head), std::move(form));
  }
  [[nodiscard]] Word enclose(Place place, Word form) const {
    for (;; place = usual_place(grammar_.rules[place.rule].head)) {
      const Rule& rule = grammar_.rules[place.rule];
      const auto at = static_cast<std::size_t>(
          std::ranges::find(rule.body, Item::variable(place.child)) - rule.body.begin());
      form = splice(form_of(rule), at, at + 1, form);
      if (rule.head == start) {
        return form;
      }
    }
  }

  /// The places where a string of the nonterminal can stand, looking through unit rules.
  [[nodiscard]] std::vector<Place> places(Nonterminal nonterminal) const {
    std::vector<Place> found;
    std::vector<Nonterminal> chain{nonterminal};
    for (std::size_t link = 0; link < chain.size(); ++link) {
      for (std::uint32_t index = 0; index < listed_; ++index) {
        const Rule& rule = grammar_.rules[index];
        for (std::uint32_t child = 0; child < rule.children.size(); ++child) {
          if (rule.children[child] != chain[link] || !is_useful(index)) {
            continue;
          }
          if (!is_unit(rule) || rule.head == start) {
            found.push_back({index, child});
          } else if (std::ranges::count(chain, rule.head) == 0) {
            chain.push_back(rule.head);
          }
        }
      }
    }
    return found;
  }

  /// The forms that a nonterminal rewrites to, looking through unit rules. A block stays whole.
  [[nodiscard]] std::vector<Word> alternatives(Nonterminal nonterminal) const {
    std::vector<Word> found;
    std::vector<Nonterminal> chain{nonterminal};
    for (std::size_t link = 0; link < chain.size(); ++link) {
      for (const std::uint32_t index : by_head_[chain[link]]) {
        const Rule& rule = grammar_.rules[index];
        if (index >= listed_) {
          found.push_back({symbol_of(rule.head)});
          break;
        }
        if (sampler_.shortest().rule_length[index] == Shortest::never) {
          continue;
        }
        if (!is_unit(rule)) {
          found.push_back(form_of(rule));
        } else if (std::ranges::count(chain, rule.children[0]) == 0) {
          chain.push_back(rule.children[0]);
        }
      }
    }
    return found;
  }

 private:
  Rules grammar_;
  /// The rules from here on are those of blocks.
  std::size_t listed_;
  Groups<std::uint32_t> by_head_;
  Sampler sampler_;
  ShortestContexts contexts_;
};

}  // namespace langspan::detail::search
