#pragma once

// Writes grammars in the notation that notation.hpp reads.

#include <array>
#include <charconv>
#include <cmath>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include <langspan/grammar/rules.hpp>

namespace langspan::detail {

/// The start symbol, then the other nonterminals.
inline std::vector<Nonterminal> start_first(const Rules& grammar) {
  std::vector<Nonterminal> order{grammar.start};
  for (Nonterminal other = 0; other < grammar.nonterminals.size(); ++other) {
    if (other != grammar.start) {
      order.push_back(other);
    }
  }
  return order;
}

/// ` [0.25]`, to six significant digits. NLTK reads no exponents.
inline std::string probability_text(double probability) {
  const int zeros = probability > 0 ? -static_cast<int>(std::floor(std::log10(probability))) : 0;
  std::array<char, 400> digits{};
  std::string text(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(),
                                                probability, std::chars_format::fixed, zeros + 5)
                                      .ptr);
  text.erase(std::max(text.find_last_not_of('0'), text.find('.') + 1) + 1);
  return " [" + text + ']';
}

/// A weighted context-free grammar is written so that NLTK reads it too.
class Printer {
 public:
  explicit Printer(const Rules& grammar)
      : grammar_(&grammar), context_free_(grammar.context_free()) {
    Interner<char> reserved;
    reserved.intern(std::string_view("ε"));
    for (const auto& nonterminal : grammar.nonterminals) {
      reserved.intern(nonterminal.name);
    }
    for (Symbol symbol = 0; symbol < grammar.alphabet.size(); ++symbol) {
      const std::string_view name = grammar.alphabet.name(symbol);
      const bool clashes = reserved.find(name) != Interner<char>::absent ||
                           (!context_free_ && looks_like_variable(name));
      if (for_nltk()) {
        terminals_.push_back(quote(name, name.find('\'') == std::string_view::npos ? '\'' : '"'));
      } else {
        terminals_.push_back(clashes ? quote(name) : display_name(name));
      }
    }
  }

  /// `a S b` in a context-free grammar, else `a x1, c x2`.
  [[nodiscard]] std::string body(const Rule& rule) const {
    std::string text;
    for (const auto component : rule.components()) {
      text += text.empty() ? "" : ", ";
      text += component.empty() && !for_nltk() ? "ε" : "";
      for (const Item& item : component) {
        text += &item == component.data() ? "" : " ";
        if (item.is_terminal()) {
          text += terminals_[item.symbol()];
        } else {
          text += context_free_ ? grammar_->name(rule.children[item.child()])
                                : variable(item.child(), item.component());
        }
      }
    }
    return text;
  }

  /// `S -> a S b` in a context-free grammar, else `A(a x1, c x2) <- A(x1, x2)`.
  [[nodiscard]] std::string line(const Rule& rule) const {
    if (context_free_) {
      return grammar_->name(rule.head) + " -> " + body(rule) + weight(rule);
    }
    std::string text = grammar_->name(rule.head) + '(' + body(rule) + ')';
    for (std::size_t child = 0; child < rule.children.size(); ++child) {
      text += child == 0 ? " <- " : ", ";
      text += grammar_->name(rule.children[child]);
      for (std::size_t i = 0; i < grammar_->dimension(rule.children[child]); ++i) {
        text += i == 0 ? "(" : ", ";
        text += variable(child, i);
      }
      text += ')';
    }
    return text + weight(rule);
  }

  void print(std::ostream& out) const {
    const auto by_head = rules_by_head(*grammar_);
    for (const Nonterminal head : start_first(*grammar_)) {
      const std::string& name = grammar_->name(head);
      if (by_head[head].empty() && grammar_->dimension(head) == 1 &&
          (context_free_ || head == grammar_->start)) {
        // It derives nothing, and still declares the name.
        out << name << " -> " << name << weight({}) << '\n';
      } else if (context_free_) {
        print_alternatives(out, name, by_head[head]);
      } else {
        for (const std::uint32_t index : by_head[head]) {
          out << line(grammar_->rules[index]) << '\n';
        }
      }
    }
  }

 private:
  static constexpr std::string_view variable_letters = "xyzuvw";

  [[nodiscard]] bool for_nltk() const { return context_free_ && grammar_->weighted; }

  [[nodiscard]] std::string weight(const Rule& rule) const {
    return grammar_->weighted ? probability_text(rule.probability) : "";
  }

  static std::string variable(std::size_t child, std::size_t component) {
    std::string name(1, variable_letters[child % variable_letters.size()]);
    name += std::to_string(component + 1);
    if (const std::size_t round = child / variable_letters.size(); round > 0) {
      name += '_';
      name += std::to_string(round);
    }
    return name;
  }

  static bool looks_like_variable(std::string_view name) {
    return name.size() > 1 && variable_letters.find(name[0]) != std::string_view::npos &&
           name.find_first_not_of("0123456789_", 1) == std::string_view::npos;
  }

  void print_alternatives(std::ostream& out, const std::string& name,
                          std::span<const std::uint32_t> rules) const {
    constexpr std::size_t width = 100;
    std::string text = name + " ->";
    for (const std::uint32_t& index : rules) {
      const Rule& rule = grammar_->rules[index];
      std::string alternative = body(rule) + weight(rule);
      alternative.erase(0, alternative.starts_with(' ') ? 1 : 0);
      const bool first = &index == rules.data();
      if (!first && text.size() + alternative.size() + 3 > width) {
        out << text << '\n';
        text = for_nltk() ? name + " ->" : std::string(name.size() + 2, ' ') + '|';
      } else if (!first) {
        text += " |";
      }
      text += ' ';
      text += alternative;
    }
    out << text << '\n';
  }

  const Rules* grammar_;
  bool context_free_;
  std::vector<std::string> terminals_;
};

}  // namespace langspan::detail
