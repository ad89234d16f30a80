#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <langspan/grammar/notation/lexed_export.hpp>
#include <langspan/io/codecs/grammar.hpp>

namespace langspan::io {

inline constexpr Limit token_kind_limit{
    .what = "kinds of tokens", .most = 20'000, .advice = "use fewer keywords"};

/// The grammar of the tokens, as a `Cfg` is saved, and the lexer. The file's alphabet holds the
/// symbols of the examples. A state of an automaton has arcs [first letter, last letter, state].
class LexedGrammarCodec {
 public:
  using Kind = LexedGrammar;
  static constexpr std::string_view kind = "lexed-grammar";
  static constexpr std::array formats{"antlr", "bnf", "lark", "dot"};

  static Json save(const LexedGrammar& grammar) {
    Json saved = CfgCodec::save(grammar.syntax());
    saved["lexer"] = save_lexer(grammar.lexer());
    saved["usual_length"] = grammar.likeness().length;
    saved["extension"] = grammar.likeness().extension;
    return saved;
  }

  static LexedGrammar load(const Field& saved, Alphabet symbols) {
    const Field lexer = saved["lexer"];
    const std::vector<Field> listed = lexer["tokens"].items();
    token_kind_limit.require(listed.size());
    Alphabet tokens(Tokens::words);
    for (const Field& token : listed) {
      token.require(tokens.find(token["name"].text()) == no_symbol, "has a token twice");
      tokens.intern(token["name"].text());
    }
    std::vector<TokenKind> kinds;
    kinds.reserve(listed.size());
    for (const Field& token : listed) {
      kinds.push_back(load_kind(token, tokens));
    }
    Layout layout{.blanks = lexer["blanks"].text(),
                  .separators = load_texts(lexer["separators"]),
                  .joined = load_pairs(lexer["joined"], tokens),
                  .inseparable = load_pairs(lexer["inseparable"], tokens)};
    return {std::move(symbols),
            Lexer(std::move(kinds), std::move(layout)),
            CfgCodec::load(saved, std::move(tokens)),
            {saved["usual_length"].whole(0, derivation_limit.most), saved["extension"].text()}};
  }

  static Json describe(const LexedGrammar& grammar) {
    Json description = CfgCodec::describe(grammar.syntax());
    description["lexer"] = save_lexer(grammar.lexer());
    return description;
  }

  static void show(const LexedGrammar& grammar, std::string_view format, std::ostream& out) {
    if (format == "antlr") {
      write_antlr(out, grammar);
    } else if (format == "lark") {
      write_lark(out, grammar);
    } else if (format == "bnf") {
      write_bnf(out, grammar);
    } else {
      write_dot(out, grammar.syntax());
    }
  }

 private:
  static Json save_automaton(const TokenAutomaton& automaton) {
    Json states = Json::array();
    for (const TokenAutomaton::State& state : automaton.states) {
      Json arcs = Json::array();
      for (std::size_t first = 0, last = 0; first <= beyond_ascii; first = ++last) {
        while (last < beyond_ascii && state.next[last + 1] == state.next[first]) {
          ++last;
        }
        if (state.next[first] != TokenAutomaton::dead) {
          arcs.push_back({first, last, state.next[first]});
        }
      }
      states.push_back({{"accepting", state.accepting}, {"arcs", std::move(arcs)}});
    }
    return states;
  }

  static Json save_lexer(const Lexer& lexer) {
    Json tokens = Json::array();
    for (const TokenKind& token : lexer.kinds()) {
      Json& saved = tokens.emplace_back(Json{{"name", token.name}});
      if (token.is_class()) {
        saved["states"] = save_automaton(token.automaton);
        saved["spellings"] = token.spellings;
        saved["skipped"] = token.skipped;
      }
      if (token.ignores_case) {
        saved["ignores_case"] = true;
      }
      if (token.of_class != no_symbol) {
        saved["of_class"] = token.of_class;
        saved["tied_after"] = token.tied_after;
      }
    }
    const Layout& layout = lexer.layout();
    return {{"tokens", std::move(tokens)},
            {"blanks", layout.blanks},
            {"separators", layout.separators},
            {"joined", layout.joined},
            {"inseparable", layout.inseparable}};
  }

  static std::vector<std::string> load_texts(const Field& list) {
    std::vector<std::string> texts;
    for (const Field& item : list.items()) {
      texts.push_back(item.text());
    }
    return texts;
  }

  static std::set<TokenPair> load_pairs(const Field& list, const Alphabet& tokens) {
    std::set<TokenPair> pairs;
    for (const Field& item : list.items()) {
      const std::vector<Field> pair = item.items(2);
      pairs.emplace(pair[0].index(tokens.size()), pair[1].index(tokens.size()));
    }
    return pairs;
  }

  static TokenAutomaton load_automaton(const Field& saved) {
    const std::vector<Field> states = saved.items();
    saved.require(!states.empty() && states.size() <= TokenAutomaton::dead,
                  "must have from 1 to 255 states");
    TokenAutomaton automaton;
    for (const Field& state : states) {
      automaton.states.push_back({.accepting = state["accepting"].flag()});
      for (const Field& item : state["arcs"].items()) {
        const std::vector<Field> arc = item.items(3);
        for (std::size_t letter = arc[0].whole(0, beyond_ascii);
             letter <= arc[1].whole(0, beyond_ascii); ++letter) {
          automaton.states.back().next[letter] =
              static_cast<std::uint8_t>(arc[2].index(states.size()));
        }
      }
    }
    return automaton;
  }

  static TokenKind load_kind(const Field& saved, const Alphabet& tokens) {
    TokenKind token{.name = saved["name"].text()};
    if (saved.has("states")) {
      token.automaton = load_automaton(saved["states"]);
      token.spellings = load_texts(saved["spellings"]);
      token.skipped = saved["skipped"].flag();
    }
    token.ignores_case = saved.has("ignores_case") && saved["ignores_case"].flag();
    if (saved.has("of_class")) {
      token.of_class = saved["of_class"].index(tokens.size());
      token.tied_after = saved["tied_after"].word(tokens);
    }
    return token;
  }
};

}  // namespace langspan::io
