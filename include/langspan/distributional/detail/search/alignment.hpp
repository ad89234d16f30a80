#pragma once

#include <algorithm>
#include <set>
#include <tuple>
#include <vector>

#include <langspan/distributional/detail/search/phrases.hpp>

namespace langspan::detail::search {

/// One way to make a draft derive a form: let `filler` stand in a rule where part of its body is.
struct Patch {
  enum class Kind : std::uint8_t {
    /// The part is one nonterminal, which gains the filler as a rule.
    extend,
    /// A new nonterminal stands for the part or the filler, in this rule alone.
    choose,
    /// The part is empty, and a new nonterminal stands for any number of fillers.
    repeat,
  };

  /// Smaller differences are more general, and an old nonterminal is better than a new one.
  std::size_t cost;
  Kind kind;
  std::size_t rule;
  std::size_t begin;
  std::size_t end;
  Word filler;

  bool operator<(const Patch& other) const {
    return std::tie(cost, kind, rule, begin, end, filler) <
           std::tie(other.cost, other.kind, other.rule, other.begin, other.end, other.filler);
  }
};

/// Finds every place where a form differs from a sentential form of the draft in one span.
class Alignment {
 public:
  Alignment(const Draft& draft, WordView form, std::size_t longest_filler)
      : draft_(&draft), form_(form), phrases_(draft, form), longest_filler_(longest_filler) {
    holes_.emplace_back(start, 0, form.size());
    for (std::size_t h = 0; h < holes_.size(); ++h) {  // NOLINT(modernize-loop-convert): it grows
      const auto [head, begin, end] = holes_[h];
      for (std::size_t rule = 0; rule < draft.rules().size(); ++rule) {
        if (draft.rules()[rule].head == head) {
          align(rule, begin, end);
        }
      }
    }
  }

  /// Best first.
  [[nodiscard]] const std::set<Patch>& patches() const { return patches_; }

 private:
  using Positions = std::vector<std::size_t>;
  /// The sentence is derived if this nonterminal can be made to derive this span.
  using Hole = std::tuple<Nonterminal, std::size_t, std::size_t>;

  /// For each number of symbols read from one side of the body, where that reading can stop.
  [[nodiscard]] std::vector<Positions> read(const Word& body, std::size_t begin, std::size_t end,
                                            bool forward) const {
    std::vector<Positions> stops{{forward ? begin : end}};
    for (std::size_t i = 0; i < body.size(); ++i) {
      Positions next;
      for (std::size_t to = begin; to <= end; ++to) {
        if (std::ranges::any_of(stops.back(), [&](std::size_t from) {
              return forward ? from <= to && phrases_.derives(body[i], from, to)
                             : to <= from && phrases_.derives(body[body.size() - 1 - i], to, from);
            })) {
          next.push_back(to);
        }
      }
      if (next.empty()) {
        break;
      }
      stops.push_back(std::move(next));
    }
    return stops;
  }

  void align(std::size_t rule, std::size_t begin, std::size_t end) {
    const Word body = form_of(draft_->rules()[rule]);
    const std::vector<Positions> starts = read(body, begin, end, true);
    const std::vector<Positions> stops = read(body, begin, end, false);
    for (std::size_t left = 0; left < starts.size(); ++left) {
      for (std::size_t right = 0; right < stops.size() && left + right <= body.size(); ++right) {
        for (const std::size_t from : starts[left]) {
          for (const std::size_t to : stops[right]) {
            if (from <= to) {
              consider({.cost = end - begin,
                        .kind = Patch::Kind::choose,
                        .rule = rule,
                        .begin = left,
                        .end = body.size() - right,
                        .filler = slice(form_, from, to)},
                       body, from);
            }
          }
        }
      }
    }
  }

  /// The patch arrives with the length of its rule's whole span as its cost.
  void consider(Patch patch, const Word& body, std::size_t from) {
    const bool at_start = draft_->rules()[patch.rule].head == start;
    const Word part = slice(body, patch.begin, patch.end);
    const std::size_t size = patch.filler.size();
    const auto add = [&](Patch::Kind kind, std::size_t cost) {
      patch.kind = kind;
      patch.cost = cost;
      if (size <= longest_filler_) {
        patches_.insert(patch);
      }
    };
    if (part.empty()) {
      if (size > 0 && !at_start && longest_filler_ > 1) {
        add(Patch::Kind::repeat, std::max(2 * patch.cost - 1, 2 * size + 5));
      }
    } else if (part.size() == 1 && is_nonterminal(part[0])) {
      if (size > 0 || at_start) {
        add(Patch::Kind::choose, 2 * size + 3);
      }
      if (!draft_->is_block(part[0])) {
        // An empty rule spoils a nonterminal for most later uses.
        if (size > 0 || at_start) {
          add(Patch::Kind::extend, 2 * size);
        }
        if (const Hole hole(nonterminal_of(part[0]), from, from + size);
            seen_.insert(hole).second) {
          holes_.push_back(hole);
        }
      }
    } else if (size > 0 && worth_a_nonterminal(body, part, from, from + size)) {
      add(Patch::Kind::choose, 2 * size + 3);
    }
  }

  /// The part must differ from the span at both ends, or recur at both; and the rest of the body
  /// must be more than one symbol, which the two may share by chance.
  [[nodiscard]] bool worth_a_nonterminal(const Word& body, const Word& part, std::size_t from,
                                         std::size_t to) const {
    if (body.size() <= part.size() + 1) {
      return false;
    }
    const std::vector<Positions> first = read(part, from, to, true);
    const std::vector<Positions> last = read(part, from, to, false);
    if (first.size() > part.size() && last.size() > part.size() &&
        first.back().front() <= last.back().back()) {
      return true;
    }
    for (std::size_t cut = from; cut < to; ++cut) {
      if (phrases_.derives(part.front(), from, cut + 1) || phrases_.derives(part.back(), cut, to)) {
        return false;
      }
    }
    return true;
  }

  const Draft* draft_;
  WordView form_;
  Phrases phrases_;
  std::size_t longest_filler_;
  std::vector<Hole> holes_;
  std::set<Hole> seen_;
  std::set<Patch> patches_;
};

}  // namespace langspan::detail::search
