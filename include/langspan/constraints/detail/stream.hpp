#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <langspan/constraints/automaton_rule.hpp>
#include <langspan/constraints/detail/support_index.hpp>
#include <langspan/constraints/linear_rule.hpp>
#include <langspan/constraints/maps/places.hpp>
#include <langspan/constraints/order_rule.hpp>

namespace langspan::constraints {

/// Follows constraints a symbol at a time, with a state of fixed size, and tells when one of them
/// may be doomed. They must outlive it.
class Stream {
 public:
  using State = std::span<std::uint64_t>;

  Stream(const Constraints& constraints, std::size_t mode, std::size_t alphabet_size) {
    for (const auto& [view, rule, its_mode] : constraints) {
      if (its_mode != mode || !rule->can_doom() || (view && !view->keeps_prefixes())) {
        continue;
      }
      if (view && !view->has_steps()) {
        complete_ = false;
        continue;
      }
      auto group = std::ranges::find(groups_, view.get(), &Group::view);
      if (group == groups_.end()) {
        group = groups_.insert(group, {.view = view.get(),
                                       .view_slot = view ? new_slot() : 0,
                                       .symbols = alphabet_size * parts_of(view)});
      }
      complete_ = follow(*rule, *group) && complete_;
    }
  }

  /// Whether it follows every constraint that can be doomed.
  [[nodiscard]] bool is_complete() const { return complete_; }
  [[nodiscard]] const std::vector<std::uint64_t>& initial() const { return initial_; }

  /// Whether the symbol may have doomed a constraint.
  [[nodiscard]] bool advance(State state, Symbol next) const {
    bool alarm = false;
    for (const Group& group : groups_) {
      const Symbol symbol =
          group.view == nullptr ? next : group.view->step(state[group.view_slot], next);
      alarm = (symbol != no_symbol && advance(group, state, symbol)) || alarm;
    }
    return alarm;
  }

 private:
  struct OrderBits {
    std::uint64_t bans = 0;
    std::uint64_t releases = 0;
    std::uint64_t arms = 0;
  };
  /// Up to 64 order rules, which share a slot of the state.
  struct OrderUse {
    std::size_t slot;
    OrderBits bits{};
  };
  struct CountUse {
    std::size_t slot;
    std::int64_t weight;
    std::int64_t most;
  };
  struct FactorUse {
    std::size_t slot;
    const OccurrenceMap* map;
    FactorFilter filter;
  };
  struct Group {
    const View* view;
    std::size_t view_slot;
    std::size_t symbols;
    std::size_t order_rules = 0;
    std::size_t order_slot = 0;
    /// These two are by symbol.
    std::vector<std::vector<OrderUse>> orders{};
    std::vector<std::vector<CountUse>> counts{};
    std::vector<FactorUse> factors{};
    /// By symbol, a bit for each place that it may not have. The slot counts the places.
    std::vector<std::uint32_t> banned_places{};
    std::size_t place_slot = 0;
    std::vector<std::pair<std::size_t, const Automaton*>> automata{};
  };

  std::size_t new_slot(std::uint64_t value = 0) {
    initial_.push_back(value);
    return initial_.size() - 1;
  }

  bool follow(const Rule& rule, Group& group) {
    group.orders.resize(group.symbols);
    group.counts.resize(group.symbols);
    if (const auto* order = dynamic_cast<const OrderRule*>(&rule)) {
      follow_order(order->order(), group);
      return true;
    }
    if (const auto* automaton = dynamic_cast<const AutomatonRule*>(&rule)) {
      group.automata.emplace_back(new_slot(), &automaton->automaton());
      return true;
    }
    if (const auto* support = dynamic_cast<const SupportRule*>(&rule)) {
      if (dynamic_cast<const Places*>(support->map().get()) == nullptr) {
        return follow_factors(*support, group);
      }
      follow_places(*support, group);
      return true;
    }
    const auto* linear = dynamic_cast<const LinearRule*>(&rule);
    if (linear == nullptr || !linear->counts_symbols() || linear->condition().constant < 0) {
      return false;
    }
    const std::size_t slot = new_slot();
    for (const auto& [feature, weight] : linear->condition().terms) {
      group.counts[feature.back()].push_back({slot, weight, linear->condition().constant});
    }
    return true;
  }

  void follow_order(const Order& order, Group& group) {
    group.order_slot = group.order_rules % 64 == 0 ? new_slot() : group.order_slot;
    const std::uint64_t bit = std::uint64_t{1} << (group.order_rules++ % 64);
    const auto mark = [&](const Word& symbols, std::uint64_t OrderBits::* role) {
      for (const Symbol symbol : symbols) {
        std::vector<OrderUse>& uses = group.orders[symbol];
        if (uses.empty() || uses.back().slot != group.order_slot) {
          uses.push_back({.slot = group.order_slot});
        }
        uses.back().bits.*role |= bit;
      }
    };
    mark(order.banned, &OrderBits::bans);
    mark(order.releases, &OrderBits::releases);
    mark(order.triggers, &OrderBits::arms);
    initial_[group.order_slot] |= order.from_start ? bit : 0;
  }

  void follow_places(const SupportRule& rule, Group& group) {
    group.place_slot = group.banned_places.empty() ? new_slot() : group.place_slot;
    group.banned_places.resize(group.symbols);
    for (Symbol symbol = 0; symbol < group.symbols; ++symbol) {
      for (std::uint32_t place = 0; place < Places::farthest; ++place) {
        group.banned_places[symbol] |=
            rule.forbids(feature_key({&symbol, 1}, place)) ? 1U << place : 0;
      }
    }
  }

  bool follow_factors(const SupportRule& rule, Group& group) {
    auto use = std::ranges::find(group.factors, rule.map().get(), &FactorUse::map);
    if (use == group.factors.end()) {
      const auto filter = FactorFilter::of(*rule.map(), group.symbols);
      if (!filter) {
        return false;
      }
      use = group.factors.insert(use, {new_slot(filter->start()), rule.map().get(), *filter});
    }
    use->filter.add(rule);
    return true;
  }

  static bool advance(const Group& group, State state, Symbol symbol) {
    std::uint64_t alarm = 0;
    for (const auto& [slot, bits] : group.orders[symbol]) {
      alarm |= state[slot] & bits.bans;
      state[slot] = (state[slot] & ~bits.releases) | bits.arms;
    }
    for (const auto& [slot, weight, most] : group.counts[symbol]) {
      state[slot] += static_cast<std::uint64_t>(weight);
      alarm |= static_cast<std::int64_t>(state[slot]) > most ? 1 : 0;
    }
    for (const FactorUse& use : group.factors) {
      const std::uint32_t code =
          use.filter.next(static_cast<std::uint32_t>(state[use.slot]), symbol);
      state[use.slot] = code;
      alarm |= use.filter.suspects(code) ? 1 : 0;
    }
    if (!group.banned_places.empty() && state[group.place_slot] < Places::farthest) {
      alarm |= group.banned_places[symbol] >> state[group.place_slot]++ & 1U;
    }
    for (const auto& [slot, automaton] : group.automata) {
      if (state[slot] < Automaton::dead) {
        state[slot] = automaton->moves[state[slot] * automaton->width + symbol];
      }
      alarm |= state[slot] == Automaton::dead ? 1 : 0;
    }
    return alarm != 0;
  }

  std::vector<Group> groups_;
  std::vector<std::uint64_t> initial_;
  bool complete_ = true;
};

}  // namespace langspan::constraints
