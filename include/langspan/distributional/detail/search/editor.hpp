#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include <langspan/distributional/detail/search/alignment.hpp>
#include <langspan/distributional/detail/search/blocks.hpp>
#include <langspan/distributional/detail/search/guesses.hpp>
#include <langspan/distributional/detail/search/tester.hpp>

namespace langspan::detail::search {

/// Makes a draft more general, one approved change at a time.
class Editor {
 public:
  Editor(Draft& draft, Teacher& teacher, Tester& tester)
      : draft_(&draft), teacher_(&teacher), tester_(&tester) {}

  /// Makes the draft derive a member.
  void add(const Word& member) {
    if (!Sentences(*draft_).is_productive(start)) {
      draft_->erase_rules_of(start);
      const Nonterminal sentence = draft_->add_nonterminal();
      draft_->add(start, Word{symbol_of(sentence)});
      draft_->add(sentence, member);
    } else if (!place(abstract(member), SIZE_MAX) && !place(member, SIZE_MAX)) {
      draft_->add(start, member);
    }
    tidy();
  }

  /// The same, if one symbol in a new place is all that it takes.
  bool add_by_one_symbol(const Word& member) {
    const bool placed = place(member, 1);
    if (placed) {
      tidy();
    }
    return placed;
  }

 private:
  /// The member with nonterminals in place of all the phrases that they can replace.
  Word abstract(const Word& member) {
    const std::size_t r = draft_->rules().size();
    draft_->add(start, member);
    while (generalise(r)) {
    }
    Word form = form_of(draft_->rules()[r]);
    draft_->erase(r);
    return form;
  }

  /// Applies the best patch that is approved.
  bool place(const Word& form, std::size_t longest_filler) {
    const std::set<Patch> patches = Alignment(*draft_, form, longest_filler).patches();
    return std::ranges::any_of(patches, [&](const Patch& patch) { return apply(patch); });
  }

  bool apply(const Patch& patch) {
    const Nonterminal head = draft_->rules()[patch.rule].head;
    const Word body = form_of(draft_->rules()[patch.rule]);
    Draft trial = *draft_;
    if (patch.kind == Patch::Kind::extend) {
      const Nonterminal extended = nonterminal_of(body[patch.begin]);
      trial.add(extended, patch.filler);
      return adopt(std::move(trial), rule_of(extended, patch.filler), {patch.filler});
    }
    const auto body_with = [&](WordView filler) {
      return splice(body, patch.begin, patch.end, filler);
    };
    const Nonterminal fresh = trial.add_nonterminal();
    trial.set_body(patch.rule, body_with(Word{symbol_of(fresh)}));
    trial.add(fresh, slice(body, patch.begin, patch.end));
    Word added = patch.filler;
    std::vector<Word> bodies{body_with(patch.filler)};
    if (patch.kind == Patch::Kind::repeat) {
      added.push_back(symbol_of(fresh));
      bodies.push_back(body_with(splice(patch.filler, 0, 0, patch.filler)));
    }
    trial.add(fresh, added);
    return adopt(std::move(trial), rule_of(head, bodies.back()), bodies);
  }

  bool adopt(Draft trial, const Rule& changed, const std::vector<Word>& bodies) {
    const bool approved = tester_->approves(*draft_, trial, changed, bodies);
    if (approved) {
      *draft_ = std::move(trial);
    }
    return approved;
  }

  /// Generalises every rule as far as it goes, and drops those that others imply.
  void tidy() {
    for (bool changed = true; changed;) {
      changed = false;
      draft_->inline_single_rules();
      for (std::size_t r = draft_->rules().size(); r-- > 0;) {
        const Rule rule = draft_->rules()[r];
        if (Phrases(*draft_, form_of(rule), r).derives_all(rule.head)) {
          draft_->erase(r);
          changed = true;
        } else if (is_unit(rule) && includes(symbol_of(rule.children[0]), symbol_of(rule.head))) {
          draft_->merge(std::max(rule.head, rule.children[0]),
                        std::min(rule.head, rule.children[0]));
          changed = true;
        } else {
          while (generalise(r)) {
            changed = true;
          }
        }
      }
    }
  }

  [[nodiscard]] bool includes(Symbol wide, Symbol narrow) const {
    return narrow != symbol_of(start) && Phrases(*draft_, {&narrow, 1}).derives(wide, 0, 1);
  }

  /// A rule, with a nonterminal that is to take the place of a span of its body.
  struct Widening {
    std::size_t rule;
    Nonterminal head;
    WordView body;
    Span span;
    Symbol symbol;

    [[nodiscard]] Word body_with(WordView part) const {
      return splice(body, span.begin, span.end, part);
    }
    [[nodiscard]] Word new_body() const { return body_with({&symbol, 1}); }
  };

  /// Replaces one span of a rule by a nonterminal that derives more, if one is approved. Long spans
  /// and wide nonterminals are tried first.
  bool generalise(std::size_t r) {
    teacher_->check_time();
    const Nonterminal head = draft_->rules()[r].head;
    const Word body = form_of(draft_->rules()[r]);
    const Phrases phrases(*draft_, body, r);
    std::optional<Sentences> sentences;
    for (const Span span : spans_of(body.size())) {
      std::vector<std::pair<std::size_t, Symbol>> wider;
      for (Nonterminal other = start + 1; other < draft_->nonterminal_count(); ++other) {
        const Symbol symbol = symbol_of(other);
        if (!phrases.derives(symbol, span.begin, span.end) ||
            !is_untried({r, head, body, span, symbol})) {
          continue;
        }
        if (!sentences) {
          sentences.emplace(*draft_);
        }
        if (sentences->is_useful(r) && sentences->is_productive(other)) {
          wider.emplace_back(sentences->alternatives(other).size(), symbol);
        }
      }
      std::ranges::sort(wider, std::greater());
      for (const auto& [alternatives, symbol] : wider) {
        if (sentences && widen({r, head, body, span, symbol}, *sentences)) {
          return true;
        }
      }
    }
    return false;
  }

  /// Whether it would make a rule that says more, and is new.
  [[nodiscard]] bool is_untried(const Widening& change) const {
    const Word body = change.new_body();
    const auto [begin, end] = change.span;
    return !std::ranges::equal(body, change.body) && body != Word{symbol_of(change.head)} &&
           !tester_->has_failed(rule_of(change.head, body)) &&
           (end > begin + 1 || !includes(change.body[begin], change.symbol));
  }

  /// Makes the change, or else divides the block that would not go there.
  bool widen(const Widening& change, const Sentences& sentences) {
    const std::vector<Word> parts = other_parts(change, sentences);
    std::vector<Word> bodies;
    bodies.reserve(parts.size());
    for (const Word& part : parts) {
      bodies.push_back(change.body_with(part));
    }
    Draft trial = *draft_;
    trial.set_body(change.rule, change.new_body());
    if (adopt(std::move(trial), rule_of(change.head, change.new_body()), bodies)) {
      return true;
    }
    if (!draft_->is_block(change.symbol)) {
      return false;
    }

    constexpr Symbol mark = first_nonterminal - 1;  // in no alphabet
    const Word context =
        sentences.shortest(sentences.enclose(change.head, change.body_with(Word{mark})));
    const auto at = static_cast<std::size_t>(std::ranges::find(context, mark) - context.begin());
    const Word first = splice(context, at, at + 1, parts.front());
    const Word last = splice(context, at, at + 1, parts.back());
    if (const bool fits = teacher_->accepts(first); fits == teacher_->accepts(last)) {
      return false;
    }
    split_block(*draft_, *teacher_, first, at);
    return true;
  }

  /// What else the symbol stands for, the newest first; of a block, two terminals.
  [[nodiscard]] std::vector<Word> other_parts(const Widening& change,
                                              const Sentences& sentences) const {
    const bool is_block = draft_->is_block(change.symbol);
    std::vector<Word> parts;
    if (is_block) {
      for (const Symbol terminal : draft_->terminals_of(change.symbol)) {
        parts.push_back({terminal});
      }
    } else {
      parts = sentences.alternatives(nonterminal_of(change.symbol));
      std::ranges::reverse(parts);
    }
    if (parts.size() > 1) {
      std::erase(parts, slice(change.body, change.span.begin, change.span.end));
    }
    if (is_block && parts.size() > 2) {
      tester_->random_for(draft_->rules()[change.rule]).shuffle(parts);
      parts.resize(2);
    }
    return parts.empty() ? std::vector<Word>{{change.symbol}} : parts;
  }

  Draft* draft_;
  Teacher* teacher_;
  Tester* tester_;
};

}  // namespace langspan::detail::search
