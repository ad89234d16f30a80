#pragma once

// Reads grammars written by hand:
//   S -> a S b | c | ε             a name is a nonterminal if it has a rule, else a terminal
//   A(a x1, c x2) <- A(x1, x2)     a name is a variable if a child declares it, else a terminal
//   S -> 'a' S [0.4] | 'b' [0.6]   probabilities, as NLTK writes them
// The start symbol is the first rule's head, or follows %start. Quotes make a terminal, and #
// starts a comment.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <langspan/core/utf8.hpp>
#include <langspan/grammar/detail/validate.hpp>
#include <langspan/grammar/notation/detail/notation_tokens.hpp>

namespace langspan::detail {

class NotationReader {
 public:
  /// Without `tokens`, symbols are characters if every terminal is one, else words.
  Rules read(std::string_view text, std::optional<Tokens> tokens) {
    grammar_text_limit.require(text.size());
    std::vector<std::vector<GrammarToken>> lines;
    try {
      for (text.remove_prefix(text.starts_with("\xef\xbb\xbf") ? 3 : 0); !text.empty(); ++line_) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        require_utf8(text.substr(0, end));
        lines.push_back(grammar_tokens(text.substr(0, end)));
        text.remove_prefix(std::min(end + 1, text.size()));
      }
      join_continued(lines);
      for (line_ = 0; line_ < lines.size(); ++line_) {
        declare_head(lines[line_]);
      }
      for (line_ = 0; line_ < lines.size(); ++line_) {
        rest_ = lines[line_];
        read_line();
      }
    } catch (const InputError& error) {
      throw InputError("line " + std::to_string(line_ + 1) + " of the grammar: " + error.what());
    }
    if (grammar_.rules.empty()) {
      throw InputError("the grammar has no rules");
    }
    choose_tokens(tokens);
    return std::move(grammar_);
  }

 private:
  using Kind = GrammarToken::Kind;

  static void require_utf8(std::string_view line) {
    while (!line.empty()) {
      const std::size_t length = code_point_length(line);
      if (length == 0 || line[0] == '\0') {
        throw InputError("the text is not UTF-8");
      }
      line.remove_prefix(length);
    }
  }

  /// A backslash at the end joins a line to the next, if that does not start a rule of its own.
  static void join_continued(std::vector<std::vector<GrammarToken>>& lines) {
    for (std::size_t first = 0, next = 1; next < lines.size(); ++next) {
      std::vector<GrammarToken>& line = lines[first];
      const auto is_arrow = [](const GrammarToken& token) { return token.is("->"); };
      if (line.empty() || line.back().kind != Kind::name || line.back().text != "\\" ||
          lines[next].empty() || std::ranges::any_of(lines[next], is_arrow)) {
        first = next;
        continue;
      }
      line.pop_back();
      line.insert(line.end(), lines[next].begin(), lines[next].end());
      lines[next].clear();
    }
  }

  static bool names_start(std::span<const GrammarToken> line) {
    return line.size() == 2 && line[0].kind == Kind::name && line[0].text == "%start";
  }

  void choose_tokens(std::optional<Tokens> tokens) {
    bool characters = true;
    for (Symbol symbol = 0; symbol < grammar_.alphabet.size(); ++symbol) {
      const std::string_view name = grammar_.alphabet.name(symbol);
      if (name.size() > 1 && code_point_length(name) != name.size()) {
        characters = false;
        if (tokens == Tokens::chars) {
          throw InputError("the terminal " + quote(name) + " is not one character");
        }
      }
    }
    Alphabet alphabet(tokens.value_or(characters ? Tokens::chars : Tokens::words));
    alphabet.absorb(grammar_.alphabet);
    grammar_.alphabet = std::move(alphabet);
  }

  Nonterminal declare(const std::string& name, std::size_t dimension) {
    const Nonterminal nonterminal = names_.intern(name);
    if (nonterminal == grammar_.nonterminals.size()) {
      grammar_.add_nonterminal(dimension, name);
    } else if (grammar_.dimension(nonterminal) != dimension) {
      throw InputError(name + " has " + count_of(dimension, "component") + " here, and " +
                       std::to_string(grammar_.dimension(nonterminal)) + " elsewhere");
    }
    return nonterminal;
  }

  void declare_head(const std::vector<GrammarToken>& line) {
    if (line.empty() || line[0].is("|") || names_start(line)) {
      return;
    }
    if (line[0].kind != Kind::name || line.size() < 2 || !(line[1].is("->") || line[1].is("("))) {
      throw InputError("a rule looks like `S -> a S b` or `A(a x, y b) <- A(x, y)`");
    }
    std::size_t dimension = 1;
    for (std::size_t at = 2; line[1].is("(") && at < line.size() && !line[at].is(")"); ++at) {
      dimension += line[at].is(",") ? 1 : 0;
    }
    declare(line[0].text, dimension);
  }

  bool skip(std::string_view mark) {
    const bool found = !rest_.empty() && rest_[0].is(mark);
    rest_ = rest_.subspan(found ? 1 : 0);
    return found;
  }

  [[noreturn]] void expected(const std::string& what) const {
    throw InputError("expected " + what + ", found " +
                     (rest_.empty() ? "the end of the line" : quote(rest_[0].text)));
  }

  const std::string& take_name() {
    if (rest_.empty() || rest_[0].kind != Kind::name) {
      expected("a name");
    }
    return std::exchange(rest_, rest_.subspan(1))[0].text;
  }

  void read_line() {
    if (rest_.empty()) {
      return;
    }
    if (names_start(rest_)) {
      grammar_.start = names_.find(rest_[1].text);
      if (grammar_.start == no_symbol) {
        throw InputError("the start symbol " + quote(rest_[1].text) + " has no rule");
      }
    } else if (skip("|")) {
      if (grammar_.rules.empty()) {
        throw InputError("no rule comes before this |");
      }
      read_alternatives(grammar_.rules.back().head);
    } else if (const Nonterminal head = names_.find(take_name()); skip("->")) {
      read_alternatives(head);
    } else {
      read_clause(head);
    }
  }

  void read_alternatives(Nonterminal head) {
    Rule rule{.head = head};
    for (const GrammarToken& token : rest_) {
      const Nonterminal child = token.kind == Kind::name ? names_.find(token.text) : no_symbol;
      if (token.is("|")) {
        add(std::exchange(rule, {.head = head}));
      } else if (probability_) {
        throw InputError("a probability comes last in its rule");
      } else if (token.kind == Kind::probability) {
        probability_ = read_probability(token.text);
      } else if (token.is("->") || token.is("<-")) {
        throw InputError("write one rule a line, and quote an arrow that is a terminal");
      } else if (child != no_symbol) {
        rule.add_child(child);
      } else {
        rule.add_terminal(grammar_.alphabet.intern(token.text));
      }
    }
    add(std::move(rule));
  }

  void read_clause(Nonterminal head) {
    if (rest_.back().kind == Kind::probability) {
      probability_ = read_probability(rest_.back().text);
      rest_ = rest_.first(rest_.size() - 1);
    }
    const auto end = std::ranges::find_if(rest_, [](const auto& token) { return token.is(")"); });
    const std::span<const GrammarToken> body(rest_.begin() + 1, end);
    rest_ = {end, rest_.end()};
    if (!skip(")")) {
      expected("a closing bracket");
    }
    Rule rule{.head = head};
    Interner<char> variables;
    std::vector<Item> meanings;
    for (bool more = skip("<-"); more; more = skip(",")) {
      const std::string& child = take_name();
      std::size_t dimension = 0;
      for (bool another = skip("("); another; another = skip(",")) {
        if (const std::string& name = take_name(); variables.intern(name) != meanings.size()) {
          throw InputError("the variable " + name + " is declared twice");
        }
        meanings.push_back(Item::variable(rule.children.size(), dimension++));
      }
      if (dimension == 0 || !skip(")")) {
        expected("the variables of " + child + " in brackets, with commas between");
      }
      rule.children.push_back(declare(child, dimension));
    }
    if (!rest_.empty()) {
      expected(rule.children.empty() ? "<-" : "a comma");
    }
    for (const GrammarToken& token : body) {
      const auto variable = token.kind == Kind::name ? variables.find(token.text) : no_symbol;
      if (token.is(",")) {
        rule.body.push_back(Item::gap());
      } else if (token.kind == Kind::mark || token.kind == Kind::probability) {
        throw InputError("put quotes round the terminal " + token.text);
      } else if (variable != no_symbol) {
        rule.body.push_back(meanings[variable]);
      } else {
        rule.add_terminal(grammar_.alphabet.intern(token.text));
      }
    }
    add(std::move(rule));
  }

  void add(Rule rule) {
    if (const auto fault = fault_of(rule, grammar_, scratch_); !fault.empty()) {
      throw InputError("the rule is not well formed: " + std::string(fault));
    }
    grammar_.rules.push_back(std::move(rule));
    set_probability(grammar_, std::exchange(probability_, std::nullopt));
  }

  Rules grammar_;
  Interner<char> names_;
  /// Of the rule in hand.
  std::optional<double> probability_;
  std::size_t line_ = 0;
  std::span<const GrammarToken> rest_;
  std::vector<std::uint64_t> scratch_;
};

}  // namespace langspan::detail
