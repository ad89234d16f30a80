#pragma once

// A grammar as a table. A pattern is a phrase with slots, such as `while _ do _ end`. The table has
// a row for each slot and a column for each pattern, and says which pattern may fill which slot.
// Each slot has a known context and each pattern a known instance, so one query tests one cell.

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include <langspan/distributional/detail/patterns/pattern.hpp>

namespace langspan::detail::patterns {

/// Every pattern but the empty one and the root is longer than each of its fillers, so that no
/// derivation goes round in a circle.
class PatternTable {
 public:
  /// `readings` gives for each token another that it may be read as, or `no_symbol`.
  explicit PatternTable(Word readings) {
    matrix_.set_classes(std::move(readings));
    add_pattern({});
    add_pattern({.body = {{.slot = 0}}});
  }

  [[nodiscard]] std::uint32_t pattern_count() const {
    return static_cast<std::uint32_t>(patterns_.size());
  }
  [[nodiscard]] std::uint32_t slot_count() const {
    return static_cast<std::uint32_t>(slots_.size());
  }
  [[nodiscard]] const Pattern& pattern(PatternId id) const { return patterns_[id]; }
  [[nodiscard]] const Slot& slot(SlotId id) const { return slots_[id]; }
  /// The patterns that may fill a slot, and the slots that a pattern may fill.
  [[nodiscard]] const Bits& row(SlotId id) const { return matrix_.bodies_of(id); }
  [[nodiscard]] const Bits& column(PatternId id) const { return matrix_.heads_of(id); }
  [[nodiscard]] const Cell& cell(Edge edge) const { return slots_[edge.slot].cells[edge.pattern]; }
  [[nodiscard]] Cell& cell(Edge edge) { return slots_[edge.slot].cells[edge.pattern]; }
  /// Its nonterminals are the slots, and its bodies the patterns.
  [[nodiscard]] const RuleMatrix& matrix() const { return matrix_; }

  void set(Edge edge, Fit fit) {
    cell(edge).fit = fit;
    matrix_.set(edge.slot, edge.pattern, fit == Fit::allowed || fit == Fit::conditional);
  }

  /// Each part that is a slot gets a new one.
  PatternId add_pattern(Pattern fresh) {
    const PatternId id = pattern_count();
    matrix_.add_body();
    patterns_.push_back(std::move(fresh));
    for (Slot& other : slots_) {
      other.cells.emplace_back();
    }
    for (Part& part : patterns_.back().body) {
      part.slot = part.is_slot() ? add_slot(id) : none;
    }
    update_matrix(id);
    return id;
  }

  /// Makes a slot of the token at that place, or else puts an empty one before it.
  SlotId open_slot(PatternId owner, std::size_t at, bool of_token) {
    std::vector<Part>& body = patterns_[owner].body;
    if (!of_token) {
      body.insert(body.begin() + static_cast<std::ptrdiff_t>(at), Part{});
    }
    body[at].slot = add_slot(owner);
    update_matrix(owner);
    return body[at].slot;
  }

  /// Makes some parts a pattern of their own, which keeps their slots and fills a new one.
  Edge factor_out(PatternId owner, std::size_t at, std::size_t until) {
    const Part whole{instance(owner, at, until), slot_count()};
    const PatternId id = add_pattern({.home = context(owner, at, until), .home_slot = whole.slot});
    add_slot(owner);
    std::vector<Part>& body = patterns_[owner].body;
    const auto first = body.begin() + static_cast<std::ptrdiff_t>(at);
    const auto last = body.begin() + static_cast<std::ptrdiff_t>(until);
    patterns_[id].body.assign(first, last);
    *first = whole;
    body.erase(first + 1, last);
    update_matrix(owner);
    update_matrix(id);
    for (const Part& part : patterns_[id].body) {
      if (part.is_slot()) {
        slots_[part.slot].owner = id;
      }
    }
    for (const SlotId user : members_of(column(owner))) {
      cell({whole.slot, id}).uses += cell({user, owner}).uses;
    }
    return {whole.slot, id};
  }

  /// Until then the root has no known filler.
  void set_root_filler(Word member) { patterns_[root_pattern].body[0].tokens = std::move(member); }

  /// The known fillers and the tokens of some parts.
  [[nodiscard]] Word instance(PatternId id, std::size_t begin = 0,
                              std::size_t end = SIZE_MAX) const {
    const std::vector<Part>& body = patterns_[id].body;
    Word word;
    for (std::size_t at = begin; at < std::min(end, body.size()); ++at) {
      append(word, body[at].tokens);
    }
    return word;
  }

  /// Its index in the body of its owner.
  [[nodiscard]] std::size_t position(SlotId id) const {
    const std::vector<Part>& body = patterns_[slots_[id].owner].body;
    return static_cast<std::size_t>(std::ranges::find(body, id, &Part::slot) - body.begin());
  }

  [[nodiscard]] const Word& filler(SlotId id) const {
    return patterns_[slots_[id].owner].body[position(id)].tokens;
  }

  /// The context of some parts of a pattern, at its home.
  [[nodiscard]] Context context(PatternId id, std::size_t begin, std::size_t end) const {
    return patterns_[id].home.around(Context{instance(id, 0, begin), instance(id, end)});
  }

  [[nodiscard]] Context context(SlotId id) const {
    const std::size_t at = position(id);
    return context(slots_[id].owner, at, at + 1);
  }

  [[nodiscard]] std::vector<Edge> cells_that_are(Fit fit) const {
    std::vector<Edge> found;
    for (SlotId slot = 0; slot < slot_count(); ++slot) {
      for (PatternId id = 0; id < pattern_count(); ++id) {
        if (cell({slot, id}).fit == fit) {
          found.push_back({slot, id});
        }
      }
    }
    return found;
  }

  /// The string that tests a cell.
  [[nodiscard]] Word test_of(Edge edge) const {
    return context(edge.slot).around(instance(edge.pattern));
  }

  /// Whether the pattern is still longer than its fillers if that part may be empty.
  [[nodiscard]] bool may_vanish(PatternId id, std::size_t at) const {
    std::size_t least_length = 0;
    for (std::size_t i = 0; const Part& part : patterns_[id].body) {
      if (i++ != at) {
        least_length += !part.is_slot() ? 2 : row(part.slot)[empty_pattern] ? 0 : 1;
      }
    }
    return least_length >= 2 || id == root_pattern;
  }

  [[nodiscard]] bool is_possible(Edge edge) const {
    return edge.pattern != root_pattern &&
           (edge.pattern != empty_pattern ||
            may_vanish(slots_[edge.slot].owner, position(edge.slot)));
  }

  /// Whether two rows are long and have most of their patterns in common.
  [[nodiscard]] bool are_alike(SlotId one, SlotId other) const {
    constexpr std::size_t least = 5;
    const std::size_t shared = (row(one) & row(other)).count();
    return shared >= least && 2 * (row(one) ^ row(other)).count() <= shared;
  }

  /// If the pattern nests in both its ends, as a list or a sum does, one of them may be enough.
  /// This is the other, which a parser should leave out to stay unambiguous.
  [[nodiscard]] SlotId needless_recursion(PatternId id) const {
    const std::vector<Part>& body = patterns_[id].body;
    if (body.size() < 2 || !body.front().is_slot() || !body.back().is_slot()) {
      return none;
    }
    const SlotId left = body.front().slot;
    const SlotId right = body.back().slot;
    if (cell({left, id}).fit != Fit::allowed || cell({right, id}).fit != Fit::allowed) {
      return none;
    }
    if (row(left).is_subset_of(row(right))) {
      return right;
    }
    return row(right).is_subset_of(row(left)) ? left : none;
  }

 private:
  SlotId add_slot(PatternId owner) {
    slots_.push_back({owner, std::vector<Cell>(patterns_.size())});
    matrix_.add_nonterminal();
    return slot_count() - 1;
  }

  void update_matrix(PatternId id) {
    Word form;
    for (const Part& part : patterns_[id].body) {
      form.push_back(part.is_slot() ? symbol_of(part.slot) : part.tokens[0]);
    }
    matrix_.set_form(id, form);
  }

  RuleMatrix matrix_;
  std::vector<Pattern> patterns_;
  std::vector<Slot> slots_;
};

}  // namespace langspan::detail::patterns
