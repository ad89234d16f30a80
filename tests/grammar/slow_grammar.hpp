#pragma once

// Random grammars, and their languages straight from the definition.

#include <set>
#include <sstream>
#include <string>
#include <vector>

#include <langspan/core/random.hpp>
#include <langspan/grammar/sampling/enumerate.hpp>
#include <langspan/grammar/types/grammar.hpp>

namespace langspan::testing {

/// Over a, b and c, with empty, unit, useless and permuting rules among the others.
inline Rules random_rules(Random& random, std::size_t most_components) {
  Rules grammar;
  encode("abc", grammar.alphabet);
  grammar.add_nonterminal();
  for (std::size_t left = random.below(4); left > 0; --left) {
    grammar.add_nonterminal(random.between(1, most_components));
  }
  const auto any_nonterminal = [&] {
    return static_cast<Nonterminal>(random.below(grammar.nonterminals.size()));
  };
  for (std::size_t left = random.between(3, 10); left > 0; --left) {
    Rule rule{.head = any_nonterminal()};
    rule.body.assign(grammar.dimension(rule.head) - 1, Item::gap());
    for (std::size_t child = 0, count = random.below(7) / 2; child < count; ++child) {
      rule.children.push_back(any_nonterminal());
      for (std::size_t part = 0; part < grammar.dimension(rule.children.back()); ++part) {
        rule.body.push_back(Item::variable(child, part));
      }
    }
    for (std::size_t count = random.below(3); count > 0; --count) {
      rule.add_terminal(static_cast<Symbol>(random.below(3)));
    }
    random.shuffle(rule.body);
    grammar.rules.push_back(rule);
  }
  return grammar;
}

/// The tuple that a rule makes of its children's.
inline std::vector<std::string> yield_of(
    const Rule& rule, const std::vector<const std::vector<std::string>*>& children,
    const Alphabet& alphabet) {
  std::vector<std::string> tuple(1);
  for (const Item item : rule.body) {
    if (item.is_gap()) {
      tuple.emplace_back();
    } else {
      tuple.back() += item.is_terminal() ? alphabet.name(item.symbol())
                                         : (*children[item.child()])[item.component()];
    }
  }
  return tuple;
}

/// Applies every rule to everything found until nothing is new. Symbols must be single bytes.
class SlowLanguage {
 public:
  SlowLanguage(const Rules& grammar, std::size_t longest)
      : grammar_(&grammar), found_(grammar.nonterminals.size()) {
    while (std::exchange(changed_, false)) {
      for (const Rule& rule : grammar.rules) {
        if (rule.terminal_count() <= longest) {
          apply(rule, longest - rule.terminal_count());
        }
      }
    }
  }

  [[nodiscard]] std::set<std::string> strings() const {
    std::set<std::string> all;
    for (const Tuple& tuple : found_[grammar_->start]) {
      all.insert(tuple[0]);
    }
    return all;
  }

 private:
  using Tuple = std::vector<std::string>;

  void apply(const Rule& rule, std::size_t room) {
    if (chosen_.size() < rule.children.size()) {
      for (const Tuple& tuple : found_[rule.children[chosen_.size()]]) {
        std::size_t length = 0;
        for (const std::string& part : tuple) {
          length += part.size();
        }
        if (length <= room) {
          chosen_.push_back(&tuple);
          apply(rule, room - length);
          chosen_.pop_back();
        }
      }
      return;
    }
    changed_ =
        found_[rule.head].insert(yield_of(rule, chosen_, grammar_->alphabet)).second || changed_;
  }

  const Rules* grammar_;
  std::vector<std::set<Tuple>> found_;
  std::vector<const Tuple*> chosen_;
  bool changed_ = true;
};

inline std::set<std::string> strings_up_to(const Rules& grammar, std::size_t longest) {
  std::set<std::string> strings;
  for (const Sample found = Mcfg(grammar).enumerate(longest); const WordView word : found.strings) {
    strings.insert(grammar.alphabet.spell(word));
  }
  return strings;
}

inline std::string text_of(const Language& language) {
  std::ostringstream out;
  out << language;
  return out.str();
}

inline std::string crossing(std::size_t a, std::size_t b, std::size_t c, std::size_t d) {
  return std::string(a, 'a') + 'e' + std::string(b, 'b') + 'f' + std::string(c, 'c') + 'g' +
         std::string(d, 'd');
}

}  // namespace langspan::testing
