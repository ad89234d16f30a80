#pragma once

// Every kind of view, map and rule that a model may hold, and how it is read from its record.

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <langspan/constraints/automaton_rule.hpp>
#include <langspan/constraints/format_rule.hpp>
#include <langspan/constraints/linear_rule.hpp>
#include <langspan/constraints/maps/factors.hpp>
#include <langspan/constraints/maps/numerals.hpp>
#include <langspan/constraints/maps/own_map.hpp>
#include <langspan/constraints/maps/pairing.hpp>
#include <langspan/constraints/maps/places.hpp>
#include <langspan/constraints/maps/repeats.hpp>
#include <langspan/constraints/maps/store.hpp>
#include <langspan/constraints/order_rule.hpp>
#include <langspan/maps/kernel_names.hpp>
#include <langspan/views/brackets.hpp>
#include <langspan/views/classes.hpp>
#include <langspan/views/own_view.hpp>
#include <langspan/views/stride.hpp>

namespace langspan::constraints {

/// The rule's fields, and "view" unless it is about the whole string.
inline Record record_of(const Constraint& constraint) {
  Record record = constraint.rule->record();
  if (constraint.view) {
    record.set("view", constraint.view->record());
  }
  return record;
}

/// Reads constraints over one alphabet. Equal views and maps come out as one object, which lets a
/// checker take each once.
class ConstraintReader {
 public:
  explicit ConstraintReader(std::size_t alphabet_size) : alphabet_size_(alphabet_size) {}

  ViewPtr view_of(const Record& record) {
    return shared(views_, record, 1, [&] { return read_view(record); });
  }

  Constraint read(const Record& record) {
    ViewPtr view = record.has("view") ? view_of(record["view"]) : nullptr;
    RulePtr rule = read_rule(record, parts_of(view));
    return {.view = std::move(view), .rule = std::move(rule)};
  }

  /// The constraint of another alphabet, whose symbol s is `renumbered[s]` here.
  Constraint translate(const Constraint& constraint, WordView renumbered) {
    remember_own_map(constraint);
    const std::size_t parts = parts_of(constraint.view);
    return {translate(constraint.view, renumbered),
            read_rule(renumber(constraint.rule->record(), renumbered, parts), parts),
            constraint.mode};
  }

  ViewPtr translate(const ViewPtr& view, WordView renumbered) {
    return view ? view_of(renumber(view->record(), renumbered, 1)) : nullptr;
  }

 private:
  template <std::copyable Pointer>
  struct Known {
    Record record;
    std::size_t parts;
    Pointer object;
  };

  template <std::copyable Pointer, std::invocable Make>
  static Pointer shared(std::vector<Known<Pointer>>& known, const Record& record, std::size_t parts,
                        const Make& make) {
    for (const Known<Pointer>& entry : known) {
      if (entry.parts == parts && entry.record == record) {
        return entry.object;
      }
    }
    return known.emplace_back(Known<Pointer>{record, parts, make()}).object;
  }

  static Record renumber(Record record, WordView renumbered, std::size_t parts) {
    record.change_symbols([&](Symbol symbol) {
      return Record::of_symbol(
          static_cast<Symbol>(renumbered[symbol / parts] * parts + symbol % parts));
    });
    return record;
  }

  /// A user's map may have no name to be read by.
  void remember_own_map(const Constraint& constraint) {
    std::shared_ptr<const OwnMap> own;
    if (const auto* support = dynamic_cast<const SupportRule*>(constraint.rule.get())) {
      own = std::dynamic_pointer_cast<const OwnMap>(support->map());
    } else if (const auto* linear = dynamic_cast<const LinearRule*>(constraint.rule.get())) {
      own = std::dynamic_pointer_cast<const OwnMap>(linear->map());
    }
    if (own) {
      shared(own_maps_, own->record(), 1, [&] { return own; });
    }
  }

  [[noreturn]] static void unknown(const std::string& kind) {
    throw InputError("a saved rule uses " + quote(kind) + ", which is unknown to this version");
  }

  [[nodiscard]] ViewPtr read_view(const Record& record) const {
    const std::string& kind = record["kind"].text();
    const auto parts = [&] {
      return static_cast<std::size_t>(record["parts"].number(2, Numerals::most_parts));
    };
    if (kind == "tier" || kind == "classes") {
      return ClassView::read(record, alphabet_size_);
    }
    if (kind == "segments") {
      return std::make_shared<SegmentView>(record["markers"].symbol_set(alphabet_size_), parts());
    }
    if (kind == "equal parts") {
      return std::make_shared<EqualPartView>(parts());
    }
    if (kind == "stride") {
      return std::make_shared<StrideView>(parts());
    }
    if (kind == "brackets") {
      return std::make_shared<BracketView>(record["opens"].symbol_set(alphabet_size_),
                                           record["closes"].symbol_set(alphabet_size_),
                                           record["named"].flag());
    }
    if (kind != "own") {
      unknown(kind);
    }
    return langspan::detail::own_view(record["name"].text());
  }

  std::shared_ptr<const OwnMap> read_own_map(const Record& record, std::size_t parts) {
    Record::require(parts == 1, "has a kernel on a view with parts");
    return shared(own_maps_, record, 1, [&] {
      if (record["kind"].text() != "kernel") {
        unknown(record["kind"].text());
      }
      return std::make_shared<const OwnMap>(parse_feature_map(record["name"].text()));
    });
  }

  OccurrenceMapPtr read_occurrence_map(const Record& record, std::size_t parts) {
    const std::string& kind = record["kind"].text();
    const std::size_t symbols = alphabet_size_ * parts;
    if (kind == "factors") {
      return std::make_shared<Factors>(record["length"].number(2, Factors::longest));
    }
    if (kind == "places") {
      return std::make_shared<Places>(record["from_end"].flag());
    }
    if (kind == "ends") {
      return std::make_shared<Ends>();
    }
    if (kind == "pairing") {
      return Pairing::read(record, parts);
    }
    if (kind == "stack" || kind == "queue") {
      return std::make_shared<Store>(record["puts"].symbol_set(symbols),
                                     record["takes"].symbol_set(symbols), kind == "queue");
    }
    if (kind == "runs") {
      return std::make_shared<RunSteps>(record["earlier"].below(symbols),
                                        record["later"].below(symbols));
    }
    if (kind == "primitive") {
      return std::make_shared<Primitive>();
    }
    return read_own_map(record, parts);
  }

  ValueMapPtr read_value_map(const Record& record, std::size_t parts) {
    const std::string& kind = record["kind"].text();
    if (kind == "patterns") {
      return Patterns::map();
    }
    if (kind == "numerals") {
      return Numerals::read(record, alphabet_size_ * parts, parts);
    }
    return read_own_map(record, parts);
  }

  RulePtr read_rule(const Record& record, std::size_t parts) {
    const std::string& kind = record["kind"].text();
    const std::size_t symbols = alphabet_size_ * parts;
    if (kind == "equation" || kind == "congruence" || kind == "bound") {
      return LinearRule::read(record, read_value_map(record["map"], parts), symbols);
    }
    if (kind == "support") {
      const OccurrenceMapPtr map = shared(
          maps_, record["map"], parts, [&] { return read_occurrence_map(record["map"], parts); });
      return SupportRule::read(record, map, symbols);
    }
    if (kind == "order") {
      return OrderRule::read(record, symbols);
    }
    if (kind == "automaton") {
      return AutomatonRule::read(record, symbols);
    }
    if (kind != "format") {
      unknown(kind);
    }
    return FormatRule::read(record, symbols);
  }

  std::size_t alphabet_size_;
  std::vector<Known<ViewPtr>> views_;
  std::vector<Known<OccurrenceMapPtr>> maps_;
  std::vector<Known<std::shared_ptr<const OwnMap>>> own_maps_;
};

}  // namespace langspan::constraints
