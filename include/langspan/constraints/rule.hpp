#pragma once

// A constraint is a view and a rule. A rule is one statement of a hull about a map: an equation, a
// bound, a set of features, an order or an automaton. All answer the questions below.

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <typeinfo>
#include <utility>
#include <vector>

#include <langspan/maps/feature_vector.hpp>
#include <langspan/views/view.hpp>

namespace langspan::constraints {

/// The user's names for the symbols of a view.
struct Names {
  const Alphabet& alphabet;
  const View* view = nullptr;
  /// Longer lists are cut short.
  std::size_t longest = 30;

  [[nodiscard]] std::size_t parts() const { return view == nullptr ? 1 : view->parts(); }
  [[nodiscard]] std::size_t size() const { return alphabet.size() * parts(); }

  /// The name without its part.
  [[nodiscard]] std::string plain(Symbol symbol) const {
    return display_name(alphabet.name(static_cast<Symbol>(symbol / parts())));
  }

  std::string operator()(Symbol symbol) const {
    if (is_mark(symbol)) {
      return symbol == wildcard ? "?" : (symbol == start_mark ? "the start" : "the end");
    }
    return view == nullptr ? plain(symbol) : view->name_of(symbol, alphabet);
  }

  [[nodiscard]] std::vector<std::string> each(WordView symbols) const {
    std::vector<std::string> names;
    for (const Symbol symbol : symbols) {
      names.push_back((*this)(symbol));
    }
    return names;
  }

  [[nodiscard]] std::string any_of(WordView symbols) const {
    return listing(each(symbols), "or", longest);
  }
};

/// How a string breaks a rule. Any member may be empty.
struct Violation {
  std::string detail{};
  std::optional<std::size_t> position{};
  /// Where there is no position, the symbols that the rule is about.
  Word symbols{};
};

class Rule;
using RulePtr = std::shared_ptr<const Rule>;
using Rules = std::vector<RulePtr>;

/// One exact, readable property of strings. Rules never change once made.
class Rule {
 public:
  Rule() = default;
  Rule(const Rule&) = delete;
  Rule& operator=(const Rule&) = delete;
  virtual ~Rule() = default;

  [[nodiscard]] virtual bool holds(const Text& text) const = 0;

  /// Only for a text on which the rule fails.
  [[nodiscard]] virtual Violation violation(const Text& text, const Names& names) const = 0;

  /// Whether the rule fails on the text however it goes on. When unsure, it is false.
  [[nodiscard]] virtual bool is_doomed(const Text& /*prefix*/) const { return false; }
  /// False if `is_doomed` always is.
  [[nodiscard]] virtual bool can_doom() const { return false; }

  [[nodiscard]] virtual Record record() const = 0;
  [[nodiscard]] virtual std::string sentence(const Names& names) const = 0;

  /// Further lines, where one sentence cannot say it all.
  [[nodiscard]] virtual std::vector<std::string> details(const Names& /*names*/) const {
    return {};
  }

  /// Symbols of which a string must hold one to break the rule, sorted; empty if there are none.
  [[nodiscard]] virtual Word triggers() const { return {}; }

  /// Symbols that a string must hold in a row to put the rule to the test, if a trigger is not
  /// enough.
  [[nodiscard]] virtual WordView context() const { return {}; }

  /// For a text that breaks this rule: the strictest rules of its shape that hold on the text and
  /// wherever this one does. There may be none.
  [[nodiscard]] virtual Rules widened(const Text& /*text*/) const { return {}; }

  /// Whether this holds wherever the other does. When unsure, it is false.
  [[nodiscard]] virtual bool follows_from(const Rule& other) const {
    return typeid(other) == typeid(*this) && other.record() == record();
  }
};

struct Constraint {
  ViewPtr view{};
  RulePtr rule{};
  /// 0 if every string must meet it. Otherwise a string must meet all those of one mode.
  std::size_t mode = 0;

  [[nodiscard]] Names names(const Alphabet& alphabet) const {
    return {.alphabet = alphabet, .view = view.get()};
  }

  /// The first piece of the text for which `test` is true, if any; `pieces` then holds them all.
  template <std::predicate<const Text&> Test>
  std::optional<std::size_t> find_piece(const Text& text, Pieces& pieces, const Test& test) const {
    pieces.clear();
    if (view) {
      view->cut(text, pieces);
    } else {
      pieces.strings.add(text);
    }
    for (std::size_t i = 0; i < pieces.strings.size(); ++i) {
      if (test(Text(pieces.strings[i], text.alphabet()))) {
        return i;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] bool holds(const Text& text) const {
    Pieces pieces;
    return view ? !find_piece(text, pieces, [&](const Text& piece) { return !rule->holds(piece); })
                : rule->holds(text);
  }

  [[nodiscard]] bool is_doomed(const Text& prefix) const {
    Pieces pieces;
    return view ? view->keeps_prefixes() &&
                      find_piece(prefix, pieces,
                                 [&](const Text& piece) { return rule->is_doomed(piece); })
                : rule->is_doomed(prefix);
  }

  /// Constraints that hold on the text, and wherever this one does.
  [[nodiscard]] std::vector<Constraint> widened(const Text& text) const {
    Pieces pieces;
    const auto broken =
        find_piece(text, pieces, [&](const Text& piece) { return !rule->holds(piece); });
    if (!broken) {
      return {*this};
    }
    std::vector<Constraint> all;
    for (const RulePtr& wider : rule->widened({pieces.strings[*broken], text.alphabet()})) {
      for (Constraint& next : Constraint{view, wider, mode}.widened(text)) {
        all.push_back(std::move(next));
      }
    }
    return all;
  }
};

using Constraints = std::vector<Constraint>;

}  // namespace langspan::constraints
