#pragma once

// One model inside another, whose symbols have other numbers.

#include <algorithm>
#include <optional>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include <langspan/core/check.hpp>

namespace langspan::detail {

/// Those symbols of the alphabet, numbered in the order given.
inline Alphabet select_symbols(const Alphabet& from, WordView symbols) {
  Alphabet selected(from.tokens());
  Alphabet ids(from.tokens());
  for (const Symbol symbol : symbols) {
    selected.intern(from.name(symbol));
    ids.intern(from.data_name(symbol));
  }
  selected.stand_for(std::move(ids));
  return selected;
}

inline void print_indented(const Language& language, std::ostream& out) {
  std::stringstream lines;
  lines << language;
  for (std::string line; std::getline(lines, line);) {
    out << "  " << line << '\n';
  }
}

/// Puts a model's questions in the symbols of an outer alphabet, which has all of the model's.
class CombinedPart {
 public:
  CombinedPart(Model model, const Alphabet& outer)
      : model_(std::move(model)), inner_(outer.size(), no_symbol) {
    for (Symbol symbol = 0; symbol < model_.alphabet().size(); ++symbol) {
      number_next(outer.find(model_.alphabet().name(symbol)));
    }
    for (Symbol symbol = 0; symbol < outer.size(); ++symbol) {
      if (inner_[symbol] == no_symbol) {
        number_next(symbol);
      }
    }
    extended_ = select_symbols(outer, outer_);
  }

  [[nodiscard]] const Model& model() const { return model_; }

  /// The model's number for an outer symbol, or `no_symbol` if it has never seen it.
  [[nodiscard]] Symbol own(Symbol symbol) const {
    const bool seen = symbol < inner_.size() && inner_[symbol] < model_.alphabet().size();
    return seen ? inner_[symbol] : no_symbol;
  }

  /// 1 or 0 for each word of the outer alphabet.
  [[nodiscard]] std::vector<std::uint8_t> verdicts(Corpus words) const {
    words.renumber(inner_);
    return langspan::verdicts(model_, words, extended_);
  }

  [[nodiscard]] bool admits(const Text& text) const {
    return ask(text, [&](const Text& own_text) { return model_.admits(own_text); });
  }

  [[nodiscard]] double strangeness(const Text& text) const {
    return ask(text, [&](const Text& own_text) { return model_.strangeness(own_text); });
  }

  /// What the text breaks if it is `finished`, and else why it cannot be completed.
  [[nodiscard]] std::vector<Rejection> reasons(const Text& text, bool finished) const {
    return in_outer_symbols(ask(text, [&](const Text& own_text) {
      if (finished) {
        return model_.violations(own_text);
      }
      auto reason = model_.dead_end(own_text);
      return reason ? std::vector{std::move(*reason)} : std::vector<Rejection>{};
    }));
  }

  [[nodiscard]] std::vector<Rejection> in_outer_symbols(std::vector<Rejection> reasons) const {
    for (Rejection& reason : reasons) {
      std::erase_if(reason.symbols, [&](Symbol symbol) { return symbol >= outer_.size(); });
      for (Symbol& symbol : reason.symbols) {
        symbol = outer_[symbol];
      }
    }
    return reasons;
  }

 private:
  void number_next(Symbol symbol) {
    inner_[symbol] = static_cast<Symbol>(outer_.size());
    outer_.push_back(symbol);
  }

  template <std::invocable<const Text&> Question>
  [[nodiscard]] std::invoke_result_t<Question, const Text&> ask(const Text& text,
                                                                Question question) const {
    Word word;
    word.reserve(text.size());
    Interner<Symbol> unseen;
    for (const Symbol symbol : text) {
      word.push_back(symbol < inner_.size()
                         ? inner_[symbol]
                         : static_cast<Symbol>(inner_.size()) + unseen.intern({&symbol, 1}));
    }
    if (unseen.size() == 0) {
      return question(Text(word, extended_));
    }
    Word all = outer_;
    for (std::size_t i = 0; i < unseen.size(); ++i) {
      all.push_back(unseen[i][0]);
    }
    const Alphabet wider = select_symbols(text.alphabet(), all);
    return question(Text(word, wider));
  }

  Model model_;
  /// The model's alphabet, and then the other outer symbols.
  Alphabet extended_;
  /// The number in `extended_` of each outer symbol, and the reverse.
  Word inner_;
  Word outer_;
};

}  // namespace langspan::detail
