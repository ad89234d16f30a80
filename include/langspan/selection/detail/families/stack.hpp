#pragma once

// Stack and queue discipline: brackets, calls and returns, jobs that end in the order they began.
// An equation between counts says which symbols put and which take; the rule is the support of
// the pairs that meet.

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <langspan/selection/detail/family.hpp>
#include <langspan/selection/detail/meetings.hpp>

namespace langspan::choice {

struct Store {
  Word puts{};
  Word takes{};
  bool is_queue = false;

  /// Calls `visit(symbol put, position of the symbol that takes it)`. Returns where that answered
  /// false, or where there was nothing to take.
  template <std::predicate<Symbol, std::size_t> Visit>
  [[nodiscard]] std::optional<std::size_t> run(WordView word, Visit visit) const {
    static thread_local Word held;
    held.clear();
    std::size_t front = 0;
    for (std::size_t at = 0; at < word.size(); ++at) {
      if (has(puts, word[at])) {
        held.push_back(word[at]);
      } else if (has(takes, word[at])) {
        if (front == held.size() || !visit(is_queue ? held[front] : held.back(), at)) {
          return at;
        }
        if (is_queue) {
          ++front;
        } else {
          held.pop_back();
        }
      }
    }
    return std::nullopt;
  }
};

class StoreRule final : public Rule {
 public:
  static constexpr std::string_view kind = "store";

  StoreRule(Store store, SymbolPairs pairs) : store_(std::move(store)), pairs_(std::move(pairs)) {}

  [[nodiscard]] Record record() const override {
    Record record{.kind = std::string(kind)};
    write_pairs(record.list(store_.puts).list(store_.takes).number(store_.is_queue), pairs_);
    return record;
  }

  static RulePtr read(RecordReader& in) {
    Store store{.puts = in.set(), .takes = in.set(), .is_queue = in.flag()};
    return std::make_shared<StoreRule>(std::move(store), read_pairs(in));
  }

  [[nodiscard]] bool holds(WordView word) const override { return !first_fault(word); }

  [[nodiscard]] Breach breach(WordView word, const Names& names) const override {
    const std::size_t at = first_fault(word).value_or(0);
    return {.detail = "broken by " + names(word[at]), .position = at};
  }

  [[nodiscard]] std::string sentence(const Names& names) const override {
    std::vector<std::string> clauses;
    for (const Symbol take : store_.takes) {
      Word closed;
      for (const auto& pair : pairs_) {
        closed.insert(closed.end(), pair.second == take ? 1 : 0, pair.first);
      }
      clauses.push_back(names(take) + " closes " + listing(names.each(closed), "or"));
    }
    return (store_.is_queue ? "first opened, first closed: " : "last opened, first closed: ") +
           listing(std::move(clauses), "and");
  }

 private:
  [[nodiscard]] std::optional<std::size_t> first_fault(WordView word) const {
    return store_.run(word, [&](Symbol put, std::size_t at) {
      return std::ranges::binary_search(pairs_, std::pair(put, word[at]));
    });
  }

  Store store_;
  SymbolPairs pairs_;
};

/// The form as a store that is never short, if its weights are all 1 or -1.
inline std::optional<Store> as_store(const Training& training, const Form& form) {
  Store store;
  for (const Symbol symbol : form.symbols) {
    (form.weight(symbol) > 0 ? store.puts : store.takes).push_back(symbol);
  }
  const bool fits =
      !store.puts.empty() && !store.takes.empty() &&
      std::ranges::all_of(form.weights, [](auto weight) { return weight * weight == 1; }) &&
      training.all_obey(CountRule({.form = -form, .test = Test::always_at_most}));
  return fits ? std::optional(store) : std::nullopt;
}

inline RulePtr try_store(const Training& training, const Store& store) {
  constexpr std::size_t fewest_choices = 8;
  Meetings meetings;
  std::size_t choices = 0;
  for (std::size_t i = 0; i < training.size(); ++i) {
    const WordView word = training.words[i];
    std::size_t latest = 0;
    const auto fault = store.run(word, [&](Symbol put, std::size_t at) {
      // Discipline shows only where two are taken with none put in between.
      const auto puts = [&](Symbol symbol) { return has(store.puts, symbol); };
      const WordView since = word.subspan(latest, at - latest);
      choices +=
          latest > 0 && word[latest] != word[at] && std::ranges::none_of(since, puts) ? 1 : 0;
      latest = at;
      return meetings.add(training, i, put, word[at]);
    });
    if (fault) {
      return nullptr;
    }
  }
  return choices < fewest_choices || meetings.evidence() < 10 || meetings.has_stray()
             ? nullptr
             : std::make_shared<StoreRule>(store, meetings.pairs());
}

inline Ladder propose_stores(const Evidence& evidence) {
  std::vector<Store> stores;
  Store all;
  for (const Count& equation : evidence.equations()) {
    auto store = as_store(evidence, equation.form);
    if (store = store ? store : as_store(evidence, -equation.form); !store) {
      continue;
    }
    stores.push_back(*store);
    if (std::ranges::none_of(equation.form.symbols,
                             [&](Symbol s) { return has(all.puts, s) || has(all.takes, s); })) {
      all.puts.insert(all.puts.end(), store->puts.begin(), store->puts.end());
      all.takes.insert(all.takes.end(), store->takes.begin(), store->takes.end());
      std::ranges::sort(all.puts);
      std::ranges::sort(all.takes);
    }
  }
  if (stores.size() > 1) {
    stores.insert(stores.begin(), all);
  }
  Rules rules;
  for (Store& store : stores) {
    for (const bool is_queue : {false, true}) {
      store.is_queue = is_queue;
      if (store.puts.size() > 1 && store.takes.size() > 1) {
        rules.push_back(try_store(evidence, store));
      }
    }
  }
  std::erase(rules, nullptr);
  return firm_offer(std::move(rules));
}

inline Family stack_family() {
  return {.name = "stacks and queues",
          .views = {View::Kind::whole, View::Kind::segments},
          .most_symbols = 256,
          .propose = propose_stores};
}

}  // namespace langspan::choice
