#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include <langspan/distributional/search/alignment.hpp>
#include <langspan/distributional/search/blocks.hpp>
#include <langspan/distributional/search/examiner.hpp>
#include <langspan/distributional/search/guesses.hpp>

namespace langspan::detail::search {

/// Makes a draft more general, one approved change at a time.
class Editor {
 public:
  Editor(Draft& draft, Teacher& teacher, Examiner& examiner)
      : draft_(&draft), teacher_(&teacher), examiner_(&examiner) {}

  /// Makes the draft derive a member.
  void add(const Word& member) {
    if (!Deriver(*draft_).productive(top)) {
      std::erase_if(draft_->rules, [](const Rule& rule) { return rule.head == top; });
      const Symbol sentence = draft_->add_nonterminal();
      draft_->rules.push_back({.head = top, .body = {sentence}});
      draft_->rules.push_back({.head = sentence, .body = member});
    } else if (!place(abstract(member), SIZE_MAX) && !place(member, SIZE_MAX)) {
      draft_->rules.push_back({.head = top, .body = member});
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
    const std::size_t r = draft_->rules.size();
    draft_->rules.push_back({.head = top, .body = member});
    while (generalise(r)) {
    }
    Word form = draft_->rules[r].body;
    draft_->erase(r);
    return form;
  }

  /// Applies the best patch that is approved.
  bool place(const Word& form, std::size_t longest_filler) {
    const std::set<Patch> patches = Alignment(*draft_, form, longest_filler).patches();
    return std::ranges::any_of(patches, [&](const Patch& patch) { return apply(patch); });
  }

  bool apply(const Patch& patch) {
    const Rule host = draft_->rules[patch.rule];
    Draft trial = *draft_;
    if (patch.kind == Patch::Kind::extend) {
      const Rule added{.head = host.body[patch.begin], .body = patch.filler};
      trial.rules.push_back(added);
      return adopt(std::move(trial), added, {added.body});
    }
    const Symbol fresh = trial.add_nonterminal();
    const auto hosted = [&](WordView filler) {
      return splice(host.body, patch.begin, patch.end, filler);
    };
    trial.rules[patch.rule].body = hosted({&fresh, 1});
    trial.rules.push_back({.head = fresh, .body = slice(host.body, patch.begin, patch.end)});
    trial.rules.push_back({.head = fresh, .body = patch.filler});
    std::vector<Word> bodies{hosted(patch.filler)};
    if (patch.kind == Patch::Kind::repeat) {
      trial.rules.back().body.push_back(fresh);
      bodies.push_back(hosted(splice(patch.filler, 0, 0, patch.filler)));
    }
    return adopt(std::move(trial), {.head = host.head, .body = bodies.back()}, bodies);
  }

  bool adopt(Draft trial, const Rule& changed, const std::vector<Word>& bodies) {
    const bool approved = examiner_->approves(*draft_, trial, changed, bodies);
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
      for (std::size_t r = draft_->rules.size(); r-- > 0;) {
        const Rule rule = draft_->rules[r];
        if (Chart(*draft_, rule.body, r).derives(rule.head)) {
          draft_->erase(r);
          changed = true;
        } else if (rule.is_unit() && includes(rule.body[0], rule.head)) {
          draft_->merge(std::max(rule.head, rule.body[0]), std::min(rule.head, rule.body[0]));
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
    return narrow != top && Chart(*draft_, {&narrow, 1}).derives(wide);
  }

  /// Replaces one span of a rule by a nonterminal that derives more, if one is approved. Long spans
  /// and wide nonterminals are tried first.
  bool generalise(std::size_t r) {
    teacher_->check_time();
    const Rule rule = draft_->rules[r];
    const Chart chart(*draft_, rule.body, r);
    std::optional<Deriver> deriver;
    for (const Span span : spans_of(rule.body.size())) {
      std::vector<std::pair<std::size_t, Symbol>> wider;
      for (Symbol symbol = top + 1; symbol < draft_->end(); ++symbol) {
        if (!chart.derives(symbol, span.begin, span.end) || !is_untried(rule, span, symbol)) {
          continue;
        }
        if (!deriver) {
          deriver.emplace(*draft_);
        }
        if (deriver->useful(r) && deriver->productive(symbol)) {
          wider.emplace_back(deriver->alternatives(symbol).size(), symbol);
        }
      }
      std::ranges::sort(wider, std::greater());
      for (const auto& [alternatives, symbol] : wider) {
        if (deriver && widen(r, span, symbol, *deriver)) {
          return true;
        }
      }
    }
    return false;
  }

  /// Whether the symbol in place of the span would make a rule that says more, and is new.
  [[nodiscard]] bool is_untried(const Rule& rule, Span span, Symbol symbol) const {
    const Word body = splice(rule.body, span.begin, span.end, {&symbol, 1});
    return body != rule.body && body != Word{rule.head} &&
           !examiner_->has_failed({.head = rule.head, .body = body}) &&
           (span.end > span.begin + 1 || !includes(rule.body[span.begin], symbol));
  }

  /// Puts a nonterminal in place of a span, or else divides the block that would not go there.
  bool widen(std::size_t r, Span span, Symbol symbol, const Deriver& deriver) {
    const Rule rule = draft_->rules[r];
    const auto body_with = [&](WordView part) {
      return splice(rule.body, span.begin, span.end, part);
    };
    const std::vector<Word> parts = other_parts(rule, span, symbol, deriver);
    std::vector<Word> bodies(parts.size());
    std::ranges::transform(parts, bodies.begin(), body_with);
    const Rule changed{.head = rule.head, .body = body_with({&symbol, 1})};
    Draft trial = *draft_;
    trial.rules[r] = changed;
    if (adopt(std::move(trial), changed, bodies)) {
      return true;
    }
    if (!draft_->is_block(symbol)) {
      return false;
    }
    constexpr Symbol mark = top - 1;  // in no alphabet
    const Word context = deriver.shortest(deriver.enclose(rule.head, body_with({&mark, 1})));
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
  [[nodiscard]] std::vector<Word> other_parts(const Rule& rule, Span span, Symbol symbol,
                                              const Deriver& deriver) const {
    std::vector<Word> parts;
    if (draft_->is_block(symbol)) {
      for (const Symbol terminal : draft_->blocks[index_of(symbol)]) {
        parts.push_back({terminal});
      }
    } else {
      parts = deriver.alternatives(symbol);
      std::ranges::reverse(parts);
    }
    if (parts.size() > 1) {
      std::erase(parts, slice(rule.body, span.begin, span.end));
    }
    if (draft_->is_block(symbol) && parts.size() > 2) {
      examiner_->random_for(rule).shuffle(parts);
      parts.resize(2);
    }
    return parts.empty() ? std::vector<Word>{{symbol}} : parts;
  }

  Draft* draft_;
  Teacher* teacher_;
  Examiner* examiner_;
};

}  // namespace langspan::detail::search
