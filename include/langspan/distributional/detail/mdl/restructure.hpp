#pragma once

// A greedy search among the transformations of a counted grammar. Two pieces become one nonterminal
// when their frequencies agree from context to context: only then does the data lose less than the
// shorter grammar gains.

#include <algorithm>
#include <array>
#include <functional>
#include <utility>
#include <vector>

#include <langspan/distributional/detail/mdl/transformations.hpp>
#include <langspan/grammar/detail/groups.hpp>

namespace langspan::detail::mdl {

class Restructurer {
 public:
  explicit Restructurer(CountedGrammar& grammar) : grammar_(&grammar) {}

  /// Makes the best changes first, until none is left. Returns the steps taken.
  std::uint64_t run() {
    // A phrase with one rule would hide the pieces that cross its ends, so these come last.
    for (Code code = 1; code < grammar_->nonterminal_count(); ++code) {
      if (!grammar_->is_class(code) && grammar_->rules_of(code).size() == 1) {
        write_out(*grammar_, code);
      }
    }
    for (const bool with_chunks : {false, true}) {
      while (work_ < most_work && make_best_moves(with_chunks)) {
      }
    }
    *grammar_ = grammar_->compacted();
    return work_;
  }

 private:
  static constexpr std::uint64_t most_work = 40'000'000;

  using Move = std::function<void()>;

  bool make_best_moves(bool with_chunks) {
    *grammar_ = grammar_->compacted();
    moves_.clear();
    list_moves_of_phrases();
    list_overlapping_classes();
    list_alternations();
    if (with_chunks) {
      list_chunks();
    }
    std::vector<double> gains;
    gains.reserve(moves_.size());
    for (const Move& move : moves_) {
      gains.push_back(grammar_->gain_of(move));
    }
    const auto order =
        sorted_indices(gains.size(), [&](auto a, auto b) { return gains[a] > gains[b]; });
    bool changed = false;
    for (const std::uint32_t index : order) {
      // Far lesser moves wait: the better ones may open the way to better still.
      if (gains[index] <= 0 || (changed && gains[index] < gains[order[0]] / 3)) {
        break;
      }
      changed |= grammar_->improve([&] {
        moves_[index]();
        return gains[index] / 2;
      });
    }
    work_ += 25 * grammar_->changes() + 100 * moves_.size();
    return changed;
  }

  [[nodiscard]] FormView symbols_of(const BodyPiece& piece) const {
    return grammar_->body(piece.rule).subspan(piece.at, piece.size);
  }

  /// The places where the bodies of a phrase's rules stand inside other rules.
  [[nodiscard]] std::vector<SharedContext> contexts_of_bodies(Code phrase) const {
    Interner<Code> known;
    std::vector<SharedContext> contexts;
    for (const RuleId own : grammar_->rules_of(phrase)) {
      const FormView piece = grammar_->body(own);
      for (const RuleId rule : grammar_->users_of(piece[0])) {
        const FormView body = grammar_->body(rule);
        for (std::size_t at = 0; rule != own && at + piece.size() <= body.size(); ++at) {
          if (std::ranges::equal(piece, body.subspan(at, piece.size()))) {
            Form key = splice(body, at, at + piece.size(), std::array{no_symbol});
            key.push_back(grammar_->head(rule));
            const std::uint32_t id = known.intern(key);
            contexts.resize(known.size());
            contexts[id].push_back({rule, at, piece.size()});
          }
        }
      }
    }
    return contexts;
  }

  /// As `fold`, unless an earlier move has done away with the phrase.
  void add_fold(const SharedContext& context, Code phrase) {
    moves_.emplace_back([this, context, phrase] {
      if (grammar_->total(phrase) > 0) {
        fold(*grammar_, context, phrase);
      }
    });
  }

  void list_moves_of_phrases() {
    for (Code phrase = 0; phrase < grammar_->nonterminal_count(); ++phrase) {
      if (grammar_->is_class(phrase)) {
        continue;
      }
      if (phrase != CountedGrammar::start) {
        moves_.emplace_back([this, phrase] { write_out(*grammar_, phrase); });
      }
      std::vector<Code> related;
      for (const SharedContext& context : contexts_of_bodies(phrase)) {
        add_fold(context, phrase);
        if (context[0].size == grammar_->body(context[0].rule).size()) {
          related.push_back(grammar_->head(context[0].rule));
        }
      }
      for (const RuleId rule : grammar_->rules_of(phrase)) {
        if (grammar_->body(rule).size() == 1) {
          related.push_back(grammar_->body(rule)[0]);
        }
      }
      for (const Code other : related) {
        add_merge(phrase, other);
      }
    }
  }

  /// Classes of which one has the other's commonest word.
  void list_overlapping_classes() {
    for (Code one = 0; one < grammar_->nonterminal_count(); ++one) {
      if (!grammar_->is_class(one)) {
        continue;
      }
      const RuleId commonest = std::ranges::max(grammar_->rules_of(one), {},
                                                [&](RuleId rule) { return grammar_->count(rule); });
      for (Code other = 0; other < grammar_->nonterminal_count(); ++other) {
        if (grammar_->has(std::array{other, grammar_->body(commonest)[0]})) {
          add_merge(one, other);
        }
      }
    }
  }

  void add_merge(Code a, Code b) {
    if (a != b && grammar_->is_class(a) == grammar_->is_class(b)) {
      moves_.emplace_back([this, a, b] { merge(*grammar_, std::min(a, b), std::max(a, b)); });
    }
  }

  /// Where two rules of one head differ. If one has nothing there, the difference takes in the
  /// symbol on its left, or that on its right.
  [[nodiscard]] std::vector<SharedContext> differences(RuleId first, RuleId second) const {
    const FormView a = grammar_->body(first);
    const FormView b = grammar_->body(second);
    const std::size_t shorter = std::min(a.size(), b.size());
    std::size_t before = 0;
    std::size_t after = 0;
    while (before < shorter && a[before] == b[before]) {
      ++before;
    }
    while (after < shorter && a[a.size() - 1 - after] == b[b.size() - 1 - after]) {
      ++after;
    }
    std::vector<SharedContext> found;
    const std::size_t shared = std::min(before + after, shorter - 1);
    for (std::size_t at = shared - std::min(shared, after); at <= std::min(before, shared); ++at) {
      found.push_back({{first, at, a.size() - shared}, {second, at, b.size() - shared}});
    }
    return found;
  }

  /// Pairs of pieces that stand in the same contexts.
  void list_alternations() {
    Interner<Code> pairs;
    std::vector<std::vector<SharedContext>> contexts;
    for (Code head = 0; head < grammar_->nonterminal_count(); ++head) {
      const auto rules =
          grammar_->is_class(head) ? std::vector<RuleId>() : grammar_->rules_of(head);
      for (std::size_t pair = 0; pair < rules.size() * rules.size(); ++pair) {
        const RuleId first = rules[pair / rules.size()];
        const RuleId second = rules[pair % rules.size()];
        for (SharedContext& context :
             first < second ? differences(first, second) : std::vector<SharedContext>()) {
          if (std::ranges::lexicographical_compare(symbols_of(context[1]),
                                                   symbols_of(context[0]))) {
            std::swap(context[0], context[1]);
          }
          Form key = splice(symbols_of(context[1]), 0, 0, symbols_of(context[0]));
          key.push_back(static_cast<Code>(context[0].size));
          const std::uint32_t id = pairs.intern(key);
          contexts.resize(pairs.size());
          contexts[id].push_back(std::move(context));
        }
      }
    }
    for (std::vector<SharedContext>& shared : contexts) {
      add_alternation(std::move(shared));
    }
  }

  void add_alternation(std::vector<SharedContext> contexts) {
    const auto weight = [&](const SharedContext& context) {
      return grammar_->count(context[0].rule) + grammar_->count(context[1].rule);
    };
    std::iter_swap(contexts.begin(), std::ranges::max_element(contexts, {}, weight));
    const SharedContext& first = contexts[0];
    if (first[0].size == 1 && first[1].size == 1) {
      add_merge(symbols_of(first[0])[0], symbols_of(first[1])[0]);
    }
    for (const BodyPiece& piece : first) {
      if (const Code phrase = symbols_of(piece)[0];
          piece.size == 1 && !grammar_->is_class(phrase)) {
        moves_.emplace_back([this, contexts, phrase] {
          if (grammar_->total(phrase) > 0) {
            fold_alike(*grammar_, contexts, phrase);
          }
        });
      }
    }
    if (contexts.size() > 1) {
      moves_.emplace_back(
          [this, contexts] { fold_alike(*grammar_, contexts, grammar_->add_nonterminal(false)); });
    }
  }

  /// Sequences that several rules repeat.
  void list_chunks() {
    constexpr std::size_t longest = 5;
    Interner<Code> sequences;
    std::vector<SharedContext> places;
    for (const RuleId rule : grammar_->rules()) {
      const FormView body = grammar_->body(rule);
      for (std::size_t size = 2; size <= longest; ++size) {
        for (std::size_t at = 0; at + size <= body.size(); ++at) {
          const std::uint32_t id = sequences.intern(body.subspan(at, size));
          places.resize(sequences.size());
          places[id].push_back({rule, at, size});
        }
      }
    }
    for (const SharedContext& repeated : places) {
      if (repeated.size() > 1) {
        moves_.emplace_back(
            [this, repeated] { fold(*grammar_, repeated, grammar_->add_nonterminal(false)); });
      }
    }
  }

  CountedGrammar* grammar_;
  std::vector<Move> moves_;
  std::uint64_t work_ = 0;
};

}  // namespace langspan::detail::mdl
