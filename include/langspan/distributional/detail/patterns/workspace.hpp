#pragma once

#include <algorithm>
#include <concepts>
#include <optional>
#include <vector>

#include <langspan/distributional/detail/oracles/regularities.hpp>
#include <langspan/distributional/detail/oracles/teacher.hpp>
#include <langspan/distributional/detail/patterns/pattern_table.hpp>
#include <langspan/grammar/parsing/detail/earley_parser.hpp>

namespace langspan::detail::patterns {

/// What the search is told about a token.
struct TokenHint {
  /// 1 for an opening bracket and -1 for a closing one.
  int nesting = 0;
  /// It is a phrase by itself, like a name or a number.
  bool is_phrase = false;
  /// It has no letter, like `;`.
  bool is_sign = false;
  /// A token that it may be read as, like a keyword that is not reserved.
  Symbol stands_for = no_symbol;
};

/// What the steps of the search share. Its parts refer to each other, so it stays in one place.
struct Workspace {
  Workspace(Teacher& its_teacher, std::vector<TokenHint> its_hints)
      : teacher(&its_teacher),
        hints(std::move(its_hints)),
        table(readings(hints)),
        laws(hints.size(), hints.size(), CountingLaws::Parities::ignored),
        random(its_teacher.options().seed) {}
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  Teacher* teacher;
  std::vector<TokenHint> hints;
  PatternTable table;
  EarleyParser parser;
  CountingLaws laws;
  NGrams ngrams;
  Random random;

  bool derives(WordView word) { return parser.derives(table.matrix(), word, needless_); }

  /// The cells of one derivation, if there is any.
  std::optional<std::vector<EarleyParser::Cell>> derivation(WordView word) {
    return parser.derivation(table.matrix(), word, needless_);
  }

  /// Calls `visit(pattern, begin, end)` for each span, not empty, that a pattern derives.
  template <std::invocable<PatternId, std::size_t, std::size_t> Visit>
  void for_each_phrase(WordView word, Visit visit) {
    parser.for_each_phrase(table.matrix(), word, needless_,
                           [&](PatternId id, std::size_t begin, std::size_t end) {
                             if (id != root_pattern && begin < end) {
                               visit(id, begin, end);
                             }
                           });
  }

  /// Brings `laws` and `ngrams` up to date.
  void observe_members() {
    for (; observed_ < teacher->size(); ++observed_) {
      if (teacher->answer(observed_)) {
        laws.observe(teacher->word(observed_));
        ngrams.observe(teacher->word(observed_));
      }
    }
  }

  /// Whether its brackets match.
  [[nodiscard]] bool is_balanced(WordView word) const {
    int depth = 0;
    const auto stays_inside = [&](Symbol token) { return (depth += hints[token].nesting) >= 0; };
    return std::ranges::all_of(word, stays_inside) && depth == 0;
  }

  /// Whether the pattern is one word, such as `break`. No sign is right or wrong by itself.
  [[nodiscard]] bool is_one_word(PatternId id) const {
    const std::vector<Part>& body = table.pattern(id).body;
    return body.size() == 1 && !hints[body[0].tokens[0]].is_sign;
  }

  /// The pattern that is just this token, if there is one.
  [[nodiscard]] PatternId find_leaf(Symbol token) const {
    for (PatternId id = root_pattern + 1; id < table.pattern_count(); ++id) {
      const std::vector<Part>& body = table.pattern(id).body;
      if (body.size() == 1 && body[0].tokens[0] == token) {
        return id;
      }
    }
    return none;
  }

 private:
  static Word readings(const std::vector<TokenHint>& all) {
    Word found;
    for (const TokenHint& hint : all) {
      found.push_back(hint.stands_for);
    }
    return found;
  }

  EarleyParser::Ignored needless_ = [this](PatternId id) { return table.needless_recursion(id); };
  std::size_t observed_ = 0;
};

}  // namespace langspan::detail::patterns
