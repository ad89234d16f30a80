#pragma once

// Programming languages as grammars of tokens, with a parser and random programs for each.

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <langspan/core/random.hpp>
#include <langspan/grammar/sampling/shortest.hpp>
#include <langspan/grammar/types/grammar.hpp>

namespace langspan::testing {

/// Reads rules `name : body ;;` whose parts are separated by spaces. A body has alternatives `|`,
/// options `[ ]`, repetitions `{ }` and groups `( )`. Any word that is no rule's name is a token;
/// it needs a `'` in front if it is one of those signs. NAME, NUMBER and STRING are as in C.
class TokenLanguage {
 public:
  explicit TokenLanguage(std::string_view text) : words_(words(text)), grammar_(read()) {
    for (Symbol symbol = 0; symbol < grammar_.alphabet().size(); ++symbol) {
      longest_ = std::max(longest_, grammar_.alphabet().name(symbol).size());
    }
  }

  [[nodiscard]] bool operator()(std::string_view text) const {
    Word tokens;
    while (!text.empty()) {
      if (std::string_view(" \t\n").find(text[0]) != std::string_view::npos) {
        text.remove_prefix(1);
        continue;
      }
      const auto [symbol, length] = first_token(text);
      if (symbol == no_symbol) {
        return false;
      }
      tokens.push_back(symbol);
      text.remove_prefix(length);
    }
    return grammar_.contains(tokens);
  }

  /// A program of `least` to `most` bytes, with a space between each two tokens. Alternatives are
  /// equally likely until it is deep or long enough, and then the shortest are taken.
  [[nodiscard]] std::string draw(Random& random, std::size_t least, std::size_t most) const {
    const Rules& rules = grammar_.rules();
    const Shortest shortest(rules);
    const auto by_head = detail::rules_by_head(rules);
    for (std::string text;; text.clear()) {
      std::vector<std::pair<Symbol, std::size_t>> open{{rules.start, 1}};
      while (!open.empty() && text.size() <= most) {
        const auto [symbol, depth] = open.back();
        open.pop_back();
        if (depth == 0) {
          text += (text.empty() ? "" : " ") + spell(rules.alphabet.name(symbol), random);
          continue;
        }
        const bool free = random.below(40) + 4 > depth;
        const Rule& rule = rules.rules[free ? by_head[symbol][random.below(by_head[symbol].size())]
                                            : shortest.rule[symbol]];
        for (const Item item : std::vector(rule.body.rbegin(), rule.body.rend())) {
          open.emplace_back(item.is_terminal() ? item.symbol() : rule.children[item.child()],
                            item.is_terminal() ? 0 : depth + 1);
        }
      }
      if (least <= text.size() && text.size() <= most) {
        return text;
      }
    }
  }

  [[nodiscard]] std::size_t rule_count() const { return grammar_.rule_count(); }

 private:
  static constexpr std::string_view digits = "0123456789";
  static constexpr std::string_view word_characters =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

  [[nodiscard]] std::pair<Symbol, std::size_t> first_token(std::string_view text) const {
    const Alphabet& names = grammar_.alphabet();
    const auto run = [&](std::string_view of, std::size_t from) {
      return std::min(text.find_first_not_of(of, from), text.size());
    };
    if (std::size_t end = run(digits, 0); end > 0) {
      end = text.substr(end).starts_with('.') && run(digits, end + 1) > end + 1
                ? run(digits, end + 1)
                : end;
      return {run(word_characters, end) > end ? no_symbol : names.find("NUMBER"), end};
    }
    if (const std::size_t end = run(word_characters, 0); end > 0) {
      const Symbol keyword = names.find(text.substr(0, end));
      return {keyword != no_symbol ? keyword : names.find("NAME"), end};
    }
    if (text[0] == '"') {
      const std::size_t end = text.find_first_of("\"\n", 1);
      return {end != std::string_view::npos && text[end] == '"' ? names.find("STRING") : no_symbol,
              end + 1};
    }
    std::size_t length = std::min(longest_, text.size());
    while (length > 1 && names.find(text.substr(0, length)) == no_symbol) {
      --length;
    }
    return {names.find(text.substr(0, length)), length};
  }

  static std::string spell(std::string_view token, Random& random) {
    const auto some = [&](std::string_view of, std::size_t most) {
      std::string text(random.between(1, most), ' ');
      std::ranges::generate(text, [&] { return of[random.below(of.size())]; });
      return text;
    };
    if (token == "NUMBER") {
      const std::string whole = some(digits, 3);
      return random.below(4) == 0 ? whole + '.' + some(digits, 2) : whole;
    }
    if (token == "NAME") {
      const std::string stem = some("jkqxz", 2);
      return stem + some(word_characters, 2);
    }
    return token == "STRING" ? '"' + some("abc xyz+-", 6) + '"' : std::string(token);
  }

  Cfg read() {
    for (std::size_t at = 0; at < words_.size(); ++at) {
      if (at == 0 || words_[at - 1] == ";;") {
        heads_[words_[at]] = rules_.add_nonterminal();
      }
    }
    while (next_ < words_.size()) {
      next_ += 2;
      read_alternatives(heads_.at(words_[next_ - 2]));
    }
    return Cfg(rules_);
  }

  /// Reads up to and past the sign that closes them.
  void read_alternatives(Nonterminal head) {
    for (Rule rule{.head = head};;) {
      const std::string word = words_.at(next_++);
      if (word == "|" || word == ";;" || word == ")" || word == "]" || word == "}") {
        rules_.rules.push_back(rule);
        rule = Rule{.head = head};
        if (word != "|") {
          return;
        }
      } else if (word == "(") {
        rule.add_child(rules_.add_nonterminal());
        read_alternatives(rule.children.back());
      } else if (word == "[" || word == "{") {
        // One in two options is taken, however many alternatives it has.
        const Nonterminal option = rules_.add_nonterminal();
        const Nonterminal content = rules_.add_nonterminal();
        read_alternatives(content);
        rules_.rules.push_back({.head = option});
        rules_.rules.push_back(Rule{.head = option}.add_child(content));
        if (word == "{") {
          rules_.rules.back().add_child(option);
        }
        rule.add_child(option);
      } else if (heads_.contains(word)) {
        rule.add_child(heads_.at(word));
      } else {
        rule.add_terminal(rules_.alphabet.intern(word.substr(word[0] == '\'' ? 1 : 0)));
      }
    }
  }

  std::vector<std::string> words_;
  std::size_t next_ = 0;
  std::map<std::string, Nonterminal> heads_;
  Rules rules_{.alphabet = Alphabet(Tokens::words)};
  Cfg grammar_;
  std::size_t longest_ = 0;
};

}  // namespace langspan::testing
