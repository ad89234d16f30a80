#pragma once

#include <concepts>

#include <langspan/distributional/detail/search/draft.hpp>

namespace langspan::detail::search {

/// Which spans of a sentential form each symbol of a draft derives. It refers to the form.
class Phrases {
 public:
  /// Ignores the rule numbered `without`.
  Phrases(const Draft& draft, WordView form, std::size_t without = no_rule)
      : form_(form),
        width_(form.size() + 1),
        derived_(draft.nonterminal_count() * width_ * width_) {
    const auto add = [&](Nonterminal head, std::size_t begin, std::size_t end) {
      derived_.set(index(head, begin, end));
    };
    for (std::size_t at = 0; at < form.size(); ++at) {
      const Symbol symbol =
          form[at] < draft.block_of().size() ? draft.block_of()[form[at]] : form[at];
      if (is_nonterminal(symbol)) {
        add(nonterminal_of(symbol), at, at + 1);
      }
    }
    draft.for_each_phrase(form, without, add);
  }

  [[nodiscard]] bool derives(Symbol symbol, std::size_t begin, std::size_t end) const {
    return is_nonterminal(symbol) ? derived_[index(nonterminal_of(symbol), begin, end)]
                                  : end == begin + 1 && form_[begin] == symbol;
  }

  [[nodiscard]] bool derives_all(Nonterminal head) const {
    return derived_[index(head, 0, form_.size())];
  }

  template <std::invocable<Nonterminal, std::size_t, std::size_t> Visit>
  void for_each(Visit visit) const {
    for (auto bit = derived_.find_first(); bit != derived_.npos; bit = derived_.find_next(bit)) {
      visit(static_cast<Nonterminal>(bit / width_ / width_), bit / width_ % width_, bit % width_);
    }
  }

 private:
  [[nodiscard]] std::size_t index(Nonterminal head, std::size_t begin, std::size_t end) const {
    return (head * width_ + begin) * width_ + end;
  }

  WordView form_;
  std::size_t width_;
  RuleMatrix::Bits derived_;
};

}  // namespace langspan::detail::search
