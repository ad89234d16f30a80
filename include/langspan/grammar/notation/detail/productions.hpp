#pragma once

#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include <langspan/grammar/notation/print.hpp>
#include <langspan/grammar/types/grammar.hpp>

namespace langspan::detail {

/// How a notation writes a context-free grammar.
struct Spelling {
  std::vector<std::string> nonterminals{};
  std::vector<std::string> terminals{};
  std::string_view arrow{};
  std::string_view empty{};
};

inline void require_context_free(const Mcfg& grammar, std::string_view format) {
  if (!grammar.rules().context_free()) {
    throw InputError(std::string(format) +
                     " holds only context-free grammars, and this one derives tuples; "
                     "use text, json or dot");
  }
}

inline void write_productions(std::ostream& out, const Rules& grammar, const Spelling& spelling) {
  const auto by_head = rules_by_head(grammar);
  for (const Nonterminal head : start_first(grammar)) {
    const std::string& name = spelling.nonterminals[head];
    out << name << spelling.arrow;
    if (by_head[head].empty()) {
      out << ' ' << name;  // derives nothing
    }
    Interner<char> written;  // Lark refuses a rule that is given twice
    for (const std::uint32_t index : by_head[head]) {
      const Rule& rule = grammar.rules[index];
      std::string body(rule.body.empty() ? spelling.empty : "");
      for (const Item item : rule.body) {
        body += ' ';
        body += item.is_terminal() ? spelling.terminals[item.symbol()]
                                   : spelling.nonterminals[rule.children[item.child()]];
      }
      if (const std::size_t count = written.size(); written.intern(body) == count) {
        out << (count == 0 ? "" : "\n    |") << body;
      }
    }
    out << '\n';
  }
}

}  // namespace langspan::detail
