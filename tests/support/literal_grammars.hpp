#pragma once

// The substitutable learners' grammars exactly as the papers define them, on standard hash maps.

#include <algorithm>
#include <array>
#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include <langspan/core/sample.hpp>
#include <langspan/grammar/rules.hpp>

namespace langspan::testing {

struct WordHash {
  std::size_t operator()(const Word& word) const { return hash_sequence(WordView(word)); }
};

/// Gives each piece a nonterminal, and joins those that share a context by rules both ways.
/// In a tuple or a context, `no_symbol` stands between the parts.
struct LiteralPieces {
  std::unordered_map<Word, Nonterminal, WordHash> nonterminals;
  std::unordered_map<Word, Nonterminal, WordHash> first_in_context;
  /// A -> B. Nonterminal 0 is the start symbol.
  std::vector<std::array<Nonterminal, 2>> units;

  Nonterminal add(Word piece) {
    return nonterminals.try_emplace(std::move(piece), nonterminals.size() + 1).first->second;
  }

  void found_in(Word context, Nonterminal piece) {
    const Nonterminal first = first_in_context.try_emplace(std::move(context), piece).first->second;
    if (first != piece) {
      units.push_back({first, piece});
      units.push_back({piece, first});
    }
  }

  [[nodiscard]] Rules unit_rules(const Alphabet& alphabet) const {
    Rules grammar{.alphabet = alphabet};
    grammar.nonterminals.resize(nonterminals.size() + 1);
    for (const auto& [piece, nonterminal] : nonterminals) {
      grammar.nonterminals[nonterminal].dimension += std::ranges::count(piece, no_symbol);
    }
    for (const auto& [head, child] : units) {
      Rule rule{.head = head, .children = {child}, .body = {Item::variable(0, 0)}};
      for (std::size_t component = 1; component < grammar.dimension(head); ++component) {
        rule.body.insert(rule.body.end(), {Item::gap(), Item::variable(0, component)});
      }
      grammar.rules.push_back(std::move(rule));
    }
    return grammar;
  }
};

struct LiteralCfg {
  LiteralPieces pieces;
  /// A -> B C.
  std::vector<std::array<Nonterminal, 3>> binary;

  explicit LiteralCfg(const Sample& sample, std::ptrdiff_t k = 0, std::ptrdiff_t l = 0) {
    for (const WordView word : sample.strings) {
      for (auto begin = word.begin(); begin != word.end(); ++begin) {
        for (auto end = word.end(); end != begin; --end) {
          const Nonterminal piece = pieces.add({begin, end});
          if (end - begin >= k + l) {
            Word context(word.begin(), begin + k);
            context.push_back(no_symbol);
            context.insert(context.end(), end - l, word.end());
            pieces.found_in(std::move(context), piece);
          }
        }
      }
      pieces.units.push_back({0, pieces.add({word.begin(), word.end()})});
    }
    for (const auto& [piece, head] : pieces.nonterminals) {
      for (auto cut = piece.begin() + 1; cut != piece.end(); ++cut) {
        binary.push_back({head, pieces.nonterminals.at({piece.begin(), cut}),
                          pieces.nonterminals.at({cut, piece.end()})});
      }
    }
  }

  [[nodiscard]] Rules rules(const Alphabet& alphabet) const {
    Rules grammar = pieces.unit_rules(alphabet);
    for (const auto& [head, left, right] : binary) {
      grammar.rules.push_back(Rule{.head = head}.add_child(left).add_child(right));
    }
    for (const auto& [piece, head] : pieces.nonterminals) {
      if (piece.size() == 1) {
        grammar.rules.push_back(Rule{.head = head}.add_terminal(piece[0]));
      }
    }
    return grammar;
  }
};

/// Every way to give each symbol of a tuple to one of up to q children, or to none, so that no
/// child has more than p components. Children are numbered from 1 in order of appearance.
class Labellings {
 public:
  Labellings(const Word& tuple, std::size_t p, std::size_t q)
      : tuple_(&tuple), p_(p), runs_(q + 1) {}

  template <std::invocable<const std::vector<std::size_t>&> Visit>
  void for_each(Visit&& visit) {
    if (labels_.size() == tuple_->size()) {
      visit(labels_);
      return;
    }
    const std::size_t choices = (*tuple_)[labels_.size()] == no_symbol ? 1 : runs_.size();
    for (std::size_t label = 0; label < choices && (label < 2 || runs_[label - 1] > 0); ++label) {
      const std::size_t added = label > 0 && (labels_.empty() || labels_.back() != label) ? 1 : 0;
      if (runs_[label] + added <= p_) {
        runs_[label] += added;
        labels_.push_back(label);
        for_each(visit);
        labels_.pop_back();
        runs_[label] -= added;
      }
    }
  }

 private:
  const Word* tuple_;
  std::size_t p_;
  std::vector<std::size_t> runs_;
  std::vector<std::size_t> labels_;
};

/// The rule that a labelling stands for, with the children's tuples in place of their numbers.
inline std::pair<Rule, std::vector<Word>> labelled_rule(const Word& tuple,
                                                        const std::vector<std::size_t>& labels) {
  Rule rule;
  std::vector<Word> children;
  for (std::size_t at = 0; at < tuple.size(); ++at) {
    if (labels[at] == 0) {
      rule.body.push_back(tuple[at] == no_symbol ? Item::gap() : Item::terminal(tuple[at]));
      continue;
    }
    children.resize(std::max(children.size(), labels[at]));
    Word& child = children[labels[at] - 1];
    if (at == 0 || labels[at - 1] != labels[at]) {
      child.resize(child.size() + (child.empty() ? 0 : 1), no_symbol);
      rule.body.push_back(Item::variable(labels[at] - 1, std::ranges::count(child, no_symbol)));
    }
    child.push_back(tuple[at]);
  }
  return {std::move(rule), std::move(children)};
}

inline Rules literal_mcfg(const Sample& sample, std::size_t p, std::size_t q) {
  LiteralPieces pieces;
  for (const WordView view : sample.strings) {
    const Word word(view.begin(), view.end());
    Labellings(word, p, 1).for_each([&](const auto& labels) {
      auto [rule, children] = labelled_rule(word, labels);
      Word context;
      for (const Item item : rule.body) {
        context.push_back(item.is_terminal() ? item.symbol() : no_symbol);
      }
      if (!children.empty()) {
        pieces.found_in(std::move(context), pieces.add(children[0]));
      }
    });
    pieces.units.push_back({0, pieces.add(word)});
  }
  Rules grammar = pieces.unit_rules(sample.alphabet);
  for (const auto& entry : pieces.nonterminals) {
    Labellings(entry.first, p, q).for_each([&](const auto& labels) {
      auto [rule, children] = labelled_rule(entry.first, labels);
      rule.head = entry.second;
      for (const Word& child : children) {
        rule.children.push_back(pieces.nonterminals.at(child));
      }
      grammar.rules.push_back(std::move(rule));
    });
  }
  return grammar;
}

}  // namespace langspan::testing
