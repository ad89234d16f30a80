#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <langspan/grammar/parsing/detail/earley_parser.hpp>
#include <langspan/grammar/reduction/detail/simplify.hpp>

namespace langspan::detail::search {

/// The start symbol of a draft. It stands in no body.
inline constexpr Nonterminal start = 0;
inline constexpr std::size_t no_rule = SIZE_MAX;

/// The context-free grammar that the search edits. Some of its nonterminals are *blocks*: fixed
/// classes of terminals, such as the digits, whose rules are not listed.
class Draft {
 public:
  [[nodiscard]] const std::vector<Rule>& rules() const { return rules_; }
  [[nodiscard]] Nonterminal nonterminal_count() const {
    return static_cast<Nonterminal>(blocks_.size());
  }

  [[nodiscard]] bool is_block(Symbol symbol) const {
    return is_nonterminal(symbol) && !terminals_of(symbol).empty();
  }
  [[nodiscard]] const Word& terminals_of(Symbol block) const {
    return blocks_[nonterminal_of(block)];
  }
  /// For each terminal, its block, or itself if it has none.
  [[nodiscard]] const Word& block_of() const { return block_of_; }

  /// The first terminal of its block.
  [[nodiscard]] Symbol representative(Symbol terminal) const {
    return is_block(block_of_[terminal]) ? terminals_of(block_of_[terminal]).front() : terminal;
  }

  /// Its rules and then those of the blocks, with no alphabet.
  [[nodiscard]] Rules grammar() const {
    Rules all{.nonterminals = std::vector<Rules::Declaration>(blocks_.size()), .rules = rules_};
    for (Nonterminal block = 0; block < blocks_.size(); ++block) {
      for (const Symbol terminal : blocks_[block]) {
        all.rules.push_back(rule_of(block, {&terminal, 1}));
      }
    }
    return all;
  }

  /// Both ignore the rule numbered `without`.
  [[nodiscard]] bool derives(WordView word, std::size_t without = no_rule) const {
    return parser_->derives(matrix(), word, ignoring(without));
  }

  /// Calls `visit(head, begin, end)` for each span of a sentential form that a rule derives.
  template <std::invocable<Nonterminal, std::size_t, std::size_t> Visit>
  void for_each_phrase(WordView form, std::size_t without, Visit visit) const {
    parser_->for_each_phrase(matrix(), form, ignoring(without),
                             [&](std::size_t rule, std::size_t begin, std::size_t end) {
                               if (rule != without) {
                                 visit(rules_[rule].head, begin, end);
                               }
                             });
  }

  /// The terminals that are new, of those below `count`, are in no block.
  void widen_alphabet(std::size_t count) {
    for (auto terminal = static_cast<Symbol>(block_of_.size()); terminal < count; ++terminal) {
      block_of_.push_back(terminal);
    }
  }

  Nonterminal add_nonterminal(Word block = {}) {
    for (const Symbol terminal : block) {
      block_of_[terminal] = symbol_of(nonterminal_count());
    }
    blocks_.push_back(std::move(block));
    matrix_.reset();
    return nonterminal_count() - 1;
  }

  /// Makes a block an ordinary nonterminal, with a rule for each of its parts.
  void divide_block(Symbol block, std::span<const Word> parts) {
    blocks_[nonterminal_of(block)].clear();
    for (const Word& part : parts) {
      block_of_[part[0]] = part[0];
      const Symbol symbol = part.size() > 1 ? symbol_of(add_nonterminal(part)) : part[0];
      add(nonterminal_of(block), {&symbol, 1});
    }
  }

  void add(Nonterminal head, WordView body) { edit().push_back(rule_of(head, body)); }
  void set_body(std::size_t rule, WordView body) {
    edit()[rule] = rule_of(rules_[rule].head, body);
  }
  void erase(std::size_t rule) { edit().erase(rules_.begin() + static_cast<std::ptrdiff_t>(rule)); }
  void erase_rules_of(Nonterminal head) {
    std::erase_if(edit(), [&](const Rule& rule) { return rule.head == head; });
  }

  /// Makes two nonterminals one.
  void merge(Nonterminal from, Nonterminal into) {
    for (Rule& rule : edit()) {
      rule.head = rule.head == from ? into : rule.head;
      std::ranges::replace(rule.children, from, into);
    }
  }

  /// Writes out the nonterminals that offer no choice. Unlike `simplify` it renumbers none, and
  /// keeps one that stands for the whole sentence, since later rules may need it.
  void inline_single_rules() {
    for (std::size_t index = rules_.size(); index-- > 0;) {
      if (!is_inlined(rules_[index])) {
        continue;
      }
      const Rule only = rules_[index];
      erase(index);
      for (Rule& rule : edit()) {
        std::vector<const Rule*> inner;
        inner.reserve(rule.children.size());
        for (const Nonterminal child : rule.children) {
          inner.push_back(child == only.head ? &only : nullptr);
        }
        rule = substitute(rule, inner);
      }
    }
  }

 private:
  [[nodiscard]] bool is_inlined(const Rule& rule) const {
    const auto keeps_it = [&](const Rule& other) {
      const bool whole_sentence =
          other.head == start && is_unit(other) && other.children[0] == rule.head;
      return &other != &rule && (other.head == rule.head || (whole_sentence && !is_unit(rule)));
    };
    return rule.head != start && std::ranges::count(rule.children, rule.head) == 0 &&
           std::ranges::none_of(rules_, keeps_it);
  }

  std::vector<Rule>& edit() {
    matrix_.reset();
    return rules_;
  }

  [[nodiscard]] const RuleMatrix& matrix() const {
    if (!matrix_) {
      matrix_ = std::make_shared<RuleMatrix>(rules_, blocks_.size());
      matrix_->set_classes(block_of_);
    }
    return *matrix_;
  }

  [[nodiscard]] EarleyParser::Ignored ignoring(std::size_t without) const {
    if (without == no_rule) {
      return {};
    }
    return [this, without](EarleyParser::Body rule) {
      return rule == without ? rules_[rule].head : EarleyParser::none;
    };
  }

  std::vector<Rule> rules_;
  /// For each nonterminal, its terminals if it is a block.
  std::vector<Word> blocks_{Word{}};
  Word block_of_;
  /// Copies share the parser's storage, and the matrix until they are edited.
  mutable std::shared_ptr<RuleMatrix> matrix_;
  std::shared_ptr<EarleyParser> parser_ = std::make_shared<EarleyParser>();
};

}  // namespace langspan::detail::search
