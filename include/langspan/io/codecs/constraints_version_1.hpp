#pragma once

// Reads the constraints of format version 1, where each was a list of numbers and a list of
// symbols. Each becomes constraints that accept just the same strings.

#include <array>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <langspan/constraints/records.hpp>
#include <langspan/io/field.hpp>

namespace langspan::io::version_1 {

using namespace constraints;
using constraints::Rule;  // not the rule of a grammar
using constraints::Rules;

/// Takes the two lists apart in the order in which they were written.
class Lists {
 public:
  Lists(const Field& saved, std::size_t symbols)
      : numbers_(saved["numbers"].items()), symbols_(saved["symbols"].items()), size_(symbols) {}

  [[nodiscard]] std::size_t alphabet_size() const { return size_; }

  std::int64_t number(std::int64_t least, std::int64_t most) {
    Record::require(next_number_ < numbers_.size(), "has too few numbers");
    return numbers_[next_number_++].whole<std::int64_t>(least, most);
  }
  std::size_t below(std::size_t bound) {
    return static_cast<std::size_t>(number(0, static_cast<std::int64_t>(bound) - 1));
  }
  bool flag() { return below(2) == 1; }

  Word list(std::size_t least = 0, std::size_t most = SIZE_MAX) {
    Word word(below(symbols_.size() - next_symbol_ + 1));
    Record::require(least <= word.size() && word.size() <= most, "has a list of the wrong length");
    for (Symbol& symbol : word) {
      symbol = symbols_[next_symbol_++].index(size_);
    }
    return word;
  }

  std::vector<Word> pairs() {
    std::vector<Word> features;
    for (std::size_t left = below(INT32_MAX); left > 0; --left) {
      features.push_back(feature_key(list(2, 2)));
    }
    return features;
  }

  void finish() const {
    Record::require(next_number_ == numbers_.size() && next_symbol_ == symbols_.size(),
                    "has too many numbers or symbols");
  }

 private:
  std::vector<Field> numbers_;
  std::vector<Field> symbols_;
  std::size_t size_;
  std::size_t next_number_ = 0;
  std::size_t next_symbol_ = 0;
};

inline ViewPtr read_view(Lists in) {
  const std::size_t kind = in.below(4);
  const auto parts = static_cast<std::size_t>(in.number(1, 5));
  const Word symbols = in.list();
  in.finish();
  const std::array<ViewPtr, 4> views{nullptr, std::make_shared<SegmentView>(symbols, parts),
                                     std::make_shared<EqualPartView>(parts),
                                     ClassView::tier(symbols)};
  return views[kind];
}

/// Bans each of the symbols after the context.
inline Rules ban_after(const OccurrenceMapPtr& map, const Word& context, const Word& symbols) {
  FeatureSet set{.scope = context};
  for (const Symbol symbol : symbols) {
    set.features.push_back(context);
    set.features.back().push_back(symbol);
  }
  return SupportRule::make(map, std::move(set));
}

inline Rules read_gap(Lists& in) {
  Order order{.from_start = in.flag(), .triggers = in.list()};
  const bool next_only = in.flag();
  order.releases = in.list();
  order.bans_end = in.flag();
  order.banned = in.list();
  if (!next_only) {
    return OrderRule::make(std::move(order));
  }
  order.triggers.insert(order.triggers.end(), order.from_start ? 1 : 0, start_mark);
  order.banned.insert(order.banned.end(), order.bans_end ? 1 : 0, end_mark);
  Rules rules;
  for (const Symbol trigger : order.triggers) {
    std::ranges::copy(
        ban_after(std::make_shared<Factors>(2), feature_key(Word{trigger}), order.banned),
        std::back_inserter(rules));
  }
  return rules;
}

inline Rules read_count(Lists& in) {
  Condition condition;
  for (const Symbol symbol : in.list(1)) {
    condition.terms.push_back(
        {Patterns::symbol(symbol), in.number(-Condition::heaviest, Condition::heaviest)});
  }
  condition.test = static_cast<Test>(in.below(5));
  condition.constant = in.number(INT64_MIN / 2, INT64_MAX / 2);
  condition.modulus = in.number(1, Condition::heaviest);
  return {LinearRule::make(Patterns::map(), std::move(condition))};
}

inline Rules read_pair_counts(Lists& in) {
  Condition condition;
  for (std::size_t left = in.below(17); left > 0; --left) {
    const Word symbols = in.list(1, 2);
    condition.terms.push_back(
        {feature_key(symbols), in.number(-Condition::heaviest, Condition::heaviest)});
  }
  condition.constant = in.number(INT32_MIN, INT32_MAX);
  const std::int64_t modulus = in.number(0, INT32_MAX);
  condition.test = modulus == 0 ? Test::equals : Test::congruent;
  condition.modulus = std::max<std::int64_t>(modulus, 1);
  const bool gapped = in.flag();
  for (Term& term : condition.terms) {
    term.feature[1] = gapped && !Patterns::is_symbol(term.feature) ? 2 : 0;
  }
  return {LinearRule::make(Patterns::map(), std::move(condition))};
}

inline Rules read_pattern(Lists& in) {
  const Word symbols = in.list(1, Patterns::longest);
  const std::uint32_t gaps = in.flag() ? (1U << symbols.size()) - 2 : 0;
  const bool required = in.flag();
  return {LinearRule::make(Patterns::map(),
                           {.terms = {{feature_key(symbols, gaps, 1), required ? -1 : 1}},
                            .test = Test::at_most,
                            .constant = required ? -1 : 0})};
}

inline Rules read_alignment(Lists& in, std::size_t parts) {
  Record::require(in.below(6) == parts, "does not fit its view");
  const std::size_t from = in.below(parts);
  const std::size_t to = in.below(parts);
  const std::array<Reading, 10> sources{{{},
                                         {.backwards = true},
                                         {.backwards = true},
                                         {},
                                         {.cyclic = true},
                                         {.repeats = 2},
                                         {.stride = 2},
                                         {.stride = 2, .start = 1},
                                         {.start = 1, .cyclic = true},
                                         {.start = -1, .cyclic = true}}};
  const std::size_t order = in.below(sources.size());
  Reading source = sources[order];
  source.part = from;
  const std::vector<Word> pairs = in.pairs();
  const auto map = std::make_shared<Pairing>(parts, source, Reading{to, order == 2 || order == 3},
                                             pairs.empty());
  return SupportRule::make(map,
                           pairs.empty() ? FeatureSet{{feature_key({})}} : FeatureSet{pairs, true});
}

inline Rules read_arithmetic(Lists& in, std::size_t parts) {
  using enum Numerals::Operation;
  Word digits = in.list(2, 16);
  for (Symbol& digit : digits) {
    digit /= static_cast<Symbol>(parts);
  }
  const auto map = std::make_shared<Numerals>(digits, in.flag(), parts);
  Record::require(in.below(8) == parts, "does not fit its view");
  const std::size_t relation = in.below(15);
  const std::array roles{in.below(parts), in.below(parts), in.below(parts)};
  const std::int64_t a = in.number(INT32_MIN + 1, INT32_MAX);
  const std::int64_t b = in.number(INT32_MIN, INT32_MAX);
  const auto of = [&](Numerals::Operation operation, std::size_t left, std::size_t right) {
    return Numerals::feature(operation, roles[left], operation == value ? 0 : roles[right]);
  };
  const Word x = of(value, 0, 0);
  const Word y = of(value, 1, 1);
  const Word z = of(value, 2, 2);
  const auto at_most = [](std::vector<Term> terms, std::int64_t constant) {
    return Condition{std::move(terms), Test::at_most, constant};
  };
  const std::array<std::vector<Condition>, 15> relations{{
      {{{{x, 1}, {y, 1}, {z, -1}}}},
      {{{{of(product, 0, 1), 1}, {z, -1}}}},
      {at_most({{of(product, 1, 2), 1}, {x, -1}}, 0),
       at_most({{x, 1}, {of(product, 1, 2), -1}, {y, -1}}, -1)},
      {{{{of(remainder, 0, 1), 1}, {z, -1}}}, at_most({{y, -1}}, -1)},
      {{{{x, 1}, {y, 1}, {of(bitwise_and, 0, 1), -2}, {z, -1}}}},
      {{{{of(bitwise_and, 0, 1), 1}, {z, -1}}}},
      {{{{x, 1}, {y, 1}, {of(bitwise_and, 0, 1), -1}, {z, -1}}}},
      {{{{of(gcd, 0, 1), 1}, {z, -1}}}},
      {{{{y, 1}, {x, -a}}, Test::equals, b}},
      {{{{y, 1}, {of(product, 0, 0), -1}}}},
      {at_most({{of(product, 1, 1), 1}, {x, -1}}, 0),
       at_most({{x, 1}, {of(product, 1, 1), -1}, {y, -2}}, 0)},
      {at_most({{y, 2}, {x, -1}}, 0), at_most({{x, 1}, {y, -2}}, 1)},
      {at_most({{x, 1}, {y, -1}}, -1)},
      {at_most({{x, 1}, {y, -1}}, 0)},
      {{{{x, 1}}, Test::congruent, b, a}},
  }};
  Rules rules;
  for (const Condition& condition : relations[relation]) {
    rules.push_back(LinearRule::make(map, condition));
  }
  return rules;
}

inline Rules read_automaton(Lists& in) {
  constexpr std::size_t free = 65;
  Automaton automaton{.width = in.alphabet_size() + 1};
  Record::require(automaton.width <= 33, "has too many symbols");
  automaton.moves.assign(static_cast<std::size_t>(in.number(1, 64)) * automaton.width,
                         Automaton::dead);
  for (std::size_t row = 0; row < automaton.moves.size(); row += automaton.width) {
    automaton.moves[row + automaton.width - 1] = in.flag() ? Automaton::free : Automaton::dead;
    for (const Symbol symbol : in.list()) {
      const std::size_t to = in.below(free + 1);
      Record::require(to == free || to < automaton.states(), "has a move to nowhere");
      automaton.moves[row + symbol] =
          to == free ? Automaton::free : static_cast<Automaton::State>(to);
    }
  }
  return {std::make_shared<AutomatonRule>(std::move(automaton))};
}

inline Rules read_place(Lists& in) {
  const auto map = std::make_shared<Places>(in.flag());
  const auto offset = static_cast<std::uint32_t>(in.below(Places::farthest));
  const bool required = in.flag();
  Word banned = in.list();
  banned.insert(banned.end(), required ? 1 : 0, end_mark);
  return ban_after(map, feature_key({}, offset), banned);
}

inline Rules read_triples(Lists& in) {
  FeatureSet set;
  for (std::size_t left = in.below(1U << 18U); left > 0; --left) {
    const std::size_t ends = in.below(4);
    Word triple = in.list();
    triple.insert(triple.begin(), ends % 2, start_mark);
    triple.insert(triple.end(), ends / 2, end_mark);
    set.features.push_back(feature_key(triple));
  }
  return SupportRule::make(std::make_shared<Factors>(3), std::move(set));
}

inline Rules read_rules(const std::string& kind, Lists& in, std::size_t parts) {
  if (kind == "gap" || kind == "count") {
    return kind == "gap" ? read_gap(in) : read_count(in);
  }
  if (kind == "pair counts" || kind == "pattern") {
    return kind == "pattern" ? read_pattern(in) : read_pair_counts(in);
  }
  if (kind == "alignment" || kind == "arithmetic") {
    return kind == "alignment" ? read_alignment(in, parts) : read_arithmetic(in, parts);
  }
  if (kind == "place" || kind == "triples") {
    return kind == "place" ? read_place(in) : read_triples(in);
  }
  if (kind == "automaton") {
    return read_automaton(in);
  }
  if (kind == "ends") {
    const Word first = in.list(1, 1);
    return ban_after(std::make_shared<Ends>(), feature_key(first), in.list());
  }
  if (kind == "runs") {
    const Word pair = in.list(2, 2);
    const std::int64_t least = in.number(INT64_MIN, INT64_MAX);
    return SupportRule::make(std::make_shared<RunSteps>(pair[0], pair[1]),
                             RunSteps::between(least, in.number(least, INT64_MAX)));
  }
  if (kind == "shape") {
    const OccurrenceMapPtr mirror =
        std::make_shared<Pairing>(1, Reading{.backwards = true}, Reading{}, true);
    return SupportRule::make(in.flag() ? mirror : std::make_shared<Primitive>(),
                             {{feature_key({})}});
  }
  Record::require(kind == "store", "is of an unknown kind");
  const Word puts = in.list();
  const Word takes = in.list();
  const auto map = std::make_shared<Store>(puts, takes, in.flag());
  return SupportRule::make(map, {in.pairs(), true});
}

/// The records of the constraints that replace a saved one. Reading them checks them.
inline std::vector<Record> migrate(const Field& saved, std::size_t alphabet_size) {
  const ViewPtr view = saved.has("view") ? read_view(Lists(saved["view"], alphabet_size)) : nullptr;
  Lists in(saved, alphabet_size * parts_of(view));
  std::vector<Record> records;
  for (const RulePtr& rule : read_rules(saved["kind"].text(), in, parts_of(view))) {
    records.push_back(record_of({view, rule}));
  }
  in.finish();
  return records;
}

}  // namespace langspan::io::version_1
