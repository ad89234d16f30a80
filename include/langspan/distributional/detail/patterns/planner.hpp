#pragma once

// Finds the smallest change that makes the table derive a short member, and that the oracle bears
// out: a cell, a new pattern, or a new slot in an old pattern.

#include <algorithm>
#include <optional>
#include <queue>
#include <tuple>
#include <vector>

#include <langspan/distributional/detail/patterns/slot_finder.hpp>

namespace langspan::detail::patterns {

struct Change {
  /// About how much it adds to the table, and how unlike a phrase that is.
  double cost = 0;
  Gap gap{};
  /// The old pattern that is to fill the gap, or else the body of a new one.
  PatternId filler = none;
  std::vector<Part> body{};
  Fit fit = Fit::allowed;

  /// The cheapest comes first, then the shortest, and then the last: phrases more often begin with
  /// their keyword than end with it.
  bool operator<(const Change& other) const {
    const auto rank = [](const Change& one) {
      return std::tuple(one.cost, one.gap.end - one.gap.begin, ~one.gap.begin, one.gap, one.filler);
    };
    return rank(other) < rank(*this);
  }
};

class Planner {
 public:
  /// The search for gaps is cubic in the length at least.
  static constexpr std::size_t longest_member = 80;

  /// Each earlier change for this member, which did not last, makes the tests stricter.
  Planner(Workspace& work, WordView member, const Spans& spans, std::size_t attempts)
      : work_(&work),
        table_(&work.table),
        word_(member),
        spans_(&spans),
        slots_(work, member, spans),
        attempts_(attempts) {}

  /// Changes are examined in the order of the least that they could cost.
  Change plan() {
    constexpr std::size_t most_tries = 80;
    const GapFinder finder(*work_, word_, *spans_);
    for (const Gap& gap : finder.gaps()) {
      propose(gap);
    }
    std::optional<Change> best;
    for (std::size_t tries = 0; !changes_.empty() && tries < most_tries; ++tries) {
      Change change = changes_.top();
      changes_.pop();
      if (best && best->cost <= change.cost) {
        break;
      }
      if (examine(change) && (!best || change.cost < best->cost)) {
        best = std::move(change);
      }
    }
    if (best || word_.empty()) {
      return best.value_or(Change{.filler = empty_pattern});
    }
    return {.cost = static_cast<double>(word_.size()),
            .gap = {.end = word_.size()},
            .body = slots_.body_for(0, word_.size(), {})};
  }

 private:
  /// Keywords take each other's places far more often than phrases take theirs.
  [[nodiscard]] double cost_of_place(const Gap& gap) const {
    if (gap.place == Gap::Place::slot) {
      return 0;
    }
    const auto doubt = static_cast<double>(attempts_);
    if (gap.place == Gap::Place::between) {
      return doubt + costs::option;
    }
    if (gap.place == Gap::Place::parts) {
      return doubt + costs::factoring;
    }
    return doubt + (gap.end - gap.begin == 1 ? costs::keyword_choice : costs::phrase_choice);
  }

  void propose(const Gap& gap) {
    const std::size_t length = gap.end - gap.begin;
    if ((gap.place == Gap::Place::token && !may_become_slot(gap)) ||
        (length == 0 && gap.place != Gap::Place::parts &&
         !table_->may_vanish(gap.pattern, gap.at))) {
      return;
    }
    for (const PatternId id : members_of((*spans_)(gap.begin, gap.end))) {
      changes_.push({cost_of_place(gap) + costs::cell, gap, id});
    }
    if (length > 1 || (length == 1 && work_->find_leaf(word_[gap.begin]) == none)) {
      changes_.push({cost_of_place(gap) + slots_.least_cost(gap.begin, gap.end), gap});
    }
  }

  /// Without the token, the pattern must still be longer than its fillers.
  [[nodiscard]] bool may_become_slot(const Gap& gap) const {
    return std::ranges::count_if(table_->pattern(gap.pattern).body, [&](const Part& part) {
             return !part.is_slot() || !table_->row(part.slot)[empty_pattern];
           }) >= 2;
  }

  /// Asks whether the change is sound, and settles its body and its cost.
  bool examine(Change& change) {
    const Gap& gap = change.gap;
    const Word piece = slice(word_, gap.begin, gap.end);
    const Context home = gap.home(*table_);
    const SlotId slot = gap.slot(*table_);
    const bool is_cell = change.filler != none && slot != none;
    if ((is_cell && table_->cell({slot, change.filler}).fit == Fit::refuted) ||
        !work_->teacher->accepts(home.around(piece)) || !fits_anywhere(gap, piece) ||
        (change.filler != none && !slots_.fits(change.filler, home))) {
      change.fit = Fit::conditional;
      change.cost += costs::condition;
      return is_cell && depends_on_surroundings({slot, change.filler});
    }
    bool nests = false;
    if (change.filler == none) {
      change.body = slots_.body_for(gap.begin, gap.end, home);
      change.cost = cost_of_place(gap) + slots_.cost_of(change.body, home);
      nests = slots_.nests(change.body, home);
    }
    if (!nests && !is_cell) {
      change.cost += cost_of_dangling(change.filler == none ? change.body
                                                            : table_->pattern(change.filler).body);
    }
    const Pattern& owner = table_->pattern(gap.pattern);
    if (slot != none && ((owner.is_list && !work_->teacher->accepts(owner.home.around(piece))) ||
                         (!nests && !piece.empty() && is_isolated(slot, piece)))) {
      change.cost += costs::isolation;
    }
    return true;
  }

  [[nodiscard]] double cost_of_dangling(const std::vector<Part>& body) const {
    if (body.empty() || !body.front().is_slot()) {
      return 0;
    }
    const bool ends_in_token =
        !body.back().is_slot() && work_->hints[body.back().tokens[0]].nesting == 0;
    return costs::dangling * (ends_in_token ? 2 : 1);
  }

  /// Whether a cell that is sometimes wrong is best explained as `break` would be: its pattern is a
  /// keyword that fills slots like this one, or has been learned again and again for other places.
  [[nodiscard]] bool depends_on_surroundings(Edge edge) const {
    constexpr std::size_t most_copies = 8;
    const Pattern& pattern = table_->pattern(edge.pattern);
    if (work_->is_one_word(edge.pattern) &&
        std::ranges::any_of(members_of(table_->column(edge.pattern)),
                            [&](SlotId other) { return table_->are_alike(edge.slot, other); })) {
      return true;
    }
    const auto same = [](const Part& a, const Part& b) {
      return a.is_slot() == b.is_slot() && (a.is_slot() || a.tokens == b.tokens);
    };
    std::size_t copies = 0;
    for (PatternId id = 0; id < table_->pattern_count(); ++id) {
      copies += std::ranges::equal(table_->pattern(id).body, pattern.body, same) ? 1 : 0;
    }
    return table_->cell(edge).fit == Fit::refuted && (copies >= most_copies || attempts_ > 2);
  }

  /// Whether the piece fits its place whatever stands beside and around it.
  bool fits_anywhere(const Gap& gap, const Word& piece) {
    const std::size_t tries = (1 + attempts_) * (gap.place == Gap::Place::slot ? 3 : 6);
    TrialMaker maker(*work_, TrialMaker::Bias::untried);
    const Word usual = table_->instance(gap.pattern, gap.at, gap.until);
    for (std::size_t i = 0; i < tries; ++i) {
      const Context context = maker.context(gap.pattern, gap.at, gap.until);
      if (!work_->teacher->accepts(context.around(piece)) &&
          work_->teacher->accepts(context.around(usual))) {
        return false;
      }
    }
    return true;
  }

  /// Whether there are slots with much the same row as this, and the piece fits in none of them.
  bool is_isolated(SlotId slot, const Word& piece) {
    constexpr std::size_t most_peers = 4;
    std::vector<std::pair<std::size_t, SlotId>> peers;
    for (SlotId other = 0; other < table_->slot_count(); ++other) {
      Bits shared = table_->row(other) & table_->row(slot);
      const std::size_t differences = (table_->row(other) ^ table_->row(slot)).count();
      if (other != slot && shared.reset(empty_pattern).any() && differences <= shared.count()) {
        peers.emplace_back(differences, other);
      }
    }
    std::ranges::sort(peers);
    peers.resize(std::min(peers.size(), most_peers));
    return !peers.empty() && std::ranges::none_of(peers, [&](const auto& peer) {
      return work_->teacher->accepts(table_->context(peer.second).around(piece));
    });
  }

  Workspace* work_;
  const PatternTable* table_;
  WordView word_;
  const Spans* spans_;
  SlotFinder slots_;
  std::size_t attempts_;
  std::priority_queue<Change> changes_;
};

}  // namespace langspan::detail::patterns
