#pragma once

// Writes a token automaton as a regular expression, by eliminating its states one by one.

#include <algorithm>
#include <map>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include <langspan/core/limits.hpp>
#include <langspan/grammar/lexing/token_automaton.hpp>

namespace langspan::detail {

/// Python's notation; the same with lookaheads for the longest match, and with the escapes that
/// Lark leaves alone; or that of ANTLR's lexer rules.
enum class RegexSyntax : std::uint8_t { python, lark, antlr };

/// A letter as it is written between square brackets, or else on its own.
inline std::string regex_letter(std::size_t letter, RegexSyntax syntax, bool in_set) {
  constexpr std::string_view hex = "0123456789abcdef";
  const bool antlr = syntax == RegexSyntax::antlr;
  const auto c = static_cast<char>(letter);
  if (const std::size_t at = std::string_view("\n\r\t").find(c); at != std::string_view::npos) {
    return {'\\', "nrt"[at]};
  }
  if (letter < ' ' || letter == 0x7f || (syntax == RegexSyntax::lark && (c == '"' || c == '\''))) {
    return std::string(antlr ? "\\u00" : "\\x") + hex[letter / 16] + hex[letter % 16];
  }
  const std::string_view special =
      antlr ? (in_set ? "\\]-" : "\\'") : (in_set ? "\\]-[^/" : "\\[]^/.$*+?(){}|");
  return special.find(c) == std::string_view::npos ? std::string{c} : std::string{'\\', c};
}

inline std::string regex_set(CharacterSet letters, RegexSyntax syntax) {
  const bool antlr = syntax == RegexSyntax::antlr;
  // All that lies beyond ASCII is easiest to name by what it is not.
  const bool negated = letters[beyond_ascii];
  letters = negated ? ~letters : letters;
  if (letters.none()) {
    return antlr ? "." : "[\\s\\S]";
  }
  std::string text;
  for (std::size_t first = 0; first < beyond_ascii; ++first) {
    if (!letters[first]) {
      continue;
    }
    if (!negated && letters.count() == 1) {
      const std::string one = regex_letter(first, syntax, false);
      return antlr ? '\'' + one + '\'' : one;
    }
    std::size_t last = first;
    while (letters[last + 1]) {
      ++last;
    }
    text += regex_letter(first, syntax, true) + (last > first + 1 ? "-" : "");
    text += last > first ? regex_letter(last, syntax, true) : "";
    first = last;
  }
  return (!negated ? "[" : antlr ? "~[" : "[^") + text + ']';
}

class RegexWriter {
 public:
  RegexWriter(const TokenAutomaton& automaton, RegexSyntax syntax)
      : start_(automaton.states.size()), end_(start_ + 1) {
    arcs_[{start_, 0}] = {};
    for (std::size_t from = 0; from < start_; ++from) {
      for (std::size_t to = 0; to < start_; ++to) {
        if (const CharacterSet letters = automaton.states[from].leading_to(to); letters.any()) {
          arcs_[{from, to}] = {regex_set(letters, syntax), Binding::atom};
        }
      }
      if (automaton.states[from].accepting) {
        CharacterSet longer;
        for (std::size_t to = 0; to < start_ && syntax == RegexSyntax::lark; ++to) {
          longer |= automaton.states[to].accepting ? automaton.states[from].leading_to(to)
                                                   : CharacterSet();
        }
        arcs_[{from, end_}] = {longer.none() ? "" : "(?!" + regex_set(longer, syntax) + ')'};
      }
    }
  }

  [[nodiscard]] std::string write() {
    std::vector<std::size_t> left(start_);
    std::iota(left.begin(), left.end(), 0);
    while (!left.empty()) {
      const auto next =
          std::ranges::min_element(left, {}, [&](std::size_t state) { return growth(state); });
      eliminate(*next);
      left.erase(next);
    }
    return arcs_[{start_, end_}].text;
  }

 private:
  /// How tightly an expression holds together.
  enum class Binding : std::uint8_t { choice, sequence, atom };

  struct Expression {
    std::string text{};
    Binding binding = Binding::sequence;

    [[nodiscard]] std::string within(Binding needed) const {
      return binding < needed ? '(' + text + ')' : text;
    }
  };

  /// Expressions can double with each state, so this bounds the time for a file made to be slow.
  static constexpr Limit length_limit{.what = "bytes in the regular expression of a token",
                                      .most = 1'000'000,
                                      .advice = "see the automaton with --format json"};

  static Expression either(const Expression& a, const Expression& b) {
    if (a.text.empty() || b.text.empty()) {
      const Expression& other = a.text.empty() ? b : a;
      return other.text.empty() ? other : Expression{other.within(Binding::atom) + '?'};
    }
    // Matchers that take the first alternative, not the longest, do better with the longer first.
    return {a.text.size() < b.text.size() ? b.text + '|' + a.text : a.text + '|' + b.text,
            Binding::choice};
  }

  static Expression then(const Expression& a, const Expression& b) {
    if (a.text.empty() || b.text.empty()) {
      return a.text.empty() ? b : a;
    }
    if (b.text == a.within(Binding::atom) + '*') {
      return {a.within(Binding::atom) + '+'};
    }
    return {a.within(Binding::sequence) + b.within(Binding::sequence)};
  }

  /// About how much text eliminating the state would add.
  [[nodiscard]] std::size_t growth(std::size_t state) const {
    std::size_t ins = 0;
    std::size_t outs = 0;
    std::size_t in_text = 0;
    std::size_t out_text = 0;
    for (const auto& [ends, expression] : arcs_) {
      const bool in = ends.second == state && ends.first != state;
      const bool out = ends.first == state && ends.second != state;
      ins += in ? 1 : 0;
      outs += out ? 1 : 0;
      in_text += in ? expression.text.size() : 0;
      out_text += out ? expression.text.size() : 0;
    }
    return in_text * (outs - std::min<std::size_t>(outs, 1)) +
           out_text * (ins - std::min<std::size_t>(ins, 1));
  }

  void eliminate(std::size_t state) {
    Expression loop;
    std::map<std::size_t, Expression> ins;
    std::map<std::size_t, Expression> outs;
    std::erase_if(arcs_, [&](const auto& arc) {
      const auto [from, to] = arc.first;
      if (from == state && to == state) {
        loop = {arc.second.within(Binding::atom) + '*'};
      } else if (from == state || to == state) {
        (from == state ? outs[to] : ins[from]) = arc.second;
      }
      return from == state || to == state;
    });
    for (const auto& [from, in] : ins) {
      for (const auto& [to, out] : outs) {
        const Expression path = then(then(in, loop), out);
        const auto [arc, fresh] = arcs_.try_emplace({from, to}, path);
        arc->second = fresh ? path : either(arc->second, path);
        length_limit.require(arc->second.text.size());
      }
    }
  }

  std::size_t start_;
  std::size_t end_;
  std::map<std::pair<std::size_t, std::size_t>, Expression> arcs_;
};

}  // namespace langspan::detail
