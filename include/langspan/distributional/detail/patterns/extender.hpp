#pragma once

// Makes a change to the table, and tests the rows and columns that it adds.

#include <algorithm>
#include <vector>

#include <langspan/distributional/detail/patterns/cell_tests.hpp>
#include <langspan/distributional/detail/patterns/planner.hpp>

namespace langspan::detail::patterns {

class Extender {
 public:
  Extender(Workspace& work, WordView member, const Spans& spans)
      : work_(&work), table_(&work.table), spans_(&spans), slots_(work, member, spans) {}

  void apply(const Change& change) {
    const SlotId first_new_slot = table_->slot_count();
    const PatternId first_new_pattern = table_->pattern_count();
    const Context home = change.gap.home(*table_);
    const SlotId slot = change.gap.place == Gap::Place::slot ? change.gap.slot(*table_)
                                                             : open_slot(change.gap, home);
    PatternId id = change.filler;
    if (id == none) {
      id = table_->add_pattern({.body = change.body,
                                .home = home,
                                .home_slot = slot,
                                .is_list = slots_.is_list(change.body, home)});
      allow_known_fillers(id, change.gap.begin);
    }
    table_->set({slot, id}, change.fit);
    if (change.fit == Fit::conditional && work_->is_one_word(id)) {
      allow_in_like_slots({slot, id});
    }

    fill_row(*work_, slot);
    for (SlotId fresh = first_new_slot; fresh < table_->slot_count(); ++fresh) {
      fill_row(*work_, fresh);
    }
    if (id != empty_pattern) {
      fill_column(*work_, id);
    }
    for (PatternId fresh = first_new_pattern; fresh < table_->pattern_count(); ++fresh) {
      fill_column(*work_, fresh);
    }
  }

 private:
  /// The new slot may hold what stood there before: a phrase, a token, or nothing.
  SlotId open_slot(const Gap& gap, const Context& home) {
    if (gap.place == Gap::Place::parts) {
      const Edge edge = table_->factor_out(gap.pattern, gap.at, gap.until);
      table_->set(edge, Fit::allowed);
      return edge.slot;
    }
    const Word old = table_->instance(gap.pattern, gap.at, gap.until);
    const SlotId slot = table_->open_slot(gap.pattern, gap.at, !old.empty());
    const PatternId filler = old.empty() ? empty_pattern : work_->find_leaf(old[0]);
    table_->set({slot, filler != none ? filler : table_->add_pattern({{{old}}, home, slot})},
                Fit::allowed);
    return slot;
  }

  /// Lets each slot of a new pattern derive the filler that it was found with.
  void allow_known_fillers(PatternId id, std::size_t begin) {
    for (const Part& part : table_->pattern(id).body) {
      const std::size_t end = begin + part.tokens.size();
      if (part.is_slot()) {
        const std::vector<PatternId> derivers = members_of((*spans_)(begin, end));
        const auto chosen = std::ranges::find_if(derivers, [&](PatternId deriver) {
          return slots_.fits(deriver, table_->context(part.slot));
        });
        table_->set({part.slot, chosen == derivers.end() ? derivers[0] : *chosen}, Fit::allowed);
      }
      begin = end;
    }
  }

  /// No query can show where else a keyword that depends on its surroundings may stand.
  void allow_in_like_slots(Edge edge) {
    for (SlotId other = 0; other < table_->slot_count(); ++other) {
      if (!table_->row(other)[edge.pattern] && table_->are_alike(edge.slot, other)) {
        table_->set({other, edge.pattern}, Fit::conditional);
      }
    }
  }

  Workspace* work_;
  PatternTable* table_;
  const Spans* spans_;
  SlotFinder slots_;
};

}  // namespace langspan::detail::patterns
