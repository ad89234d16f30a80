#pragma once

// What rules ask of a map. A feature is the key of a `Feature`: part, tag, then symbols.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <langspan/constraints/rule.hpp>

namespace langspan::constraints {

/// The numbers in a feature's key before its symbols.
inline constexpr std::size_t key_header = 2;

inline Word feature_key(WordView symbols, std::uint32_t tag = 0, std::uint32_t part = 0) {
  Word key(key_header + symbols.size());
  key[0] = part;
  key[1] = tag;
  std::ranges::copy(symbols, key.begin() + key_header);
  return key;
}

inline Record mark_record(Symbol mark) {
  return mark < first_base_mark ? Record{}.with("class", Record::of_number(mark - first_class_mark))
                                : Record::of_text(mark_letters.substr(mark - first_base_mark, 1));
}

inline Symbol read_mark(const Record& record) {
  if (record.type == Record::Type::fields) {
    return first_class_mark + record["class"].below(first_base_mark - first_class_mark);
  }
  const std::size_t mark = mark_letters.find(record.text());
  Record::require(record.text().size() == 1 && mark < mark_letters.size(), "has an unknown mark");
  return first_base_mark + static_cast<Symbol>(mark);
}

inline Record feature_record(WordView key) {
  Record symbols = Record::of_list();
  for (const Symbol symbol : key.subspan(key_header)) {
    symbols.items.push_back(is_mark(symbol) ? mark_record(symbol) : Record::of_symbol(symbol));
  }
  if (key[0] == 0 && key[1] == 0) {
    return symbols;
  }
  return Record{}
      .with("part", Record::of_number(key[0]))
      .with("tag", Record::of_number(key[1]))
      .with("symbols", std::move(symbols));
}

inline Word read_feature(const Record& record, std::size_t symbols) {
  const bool plain = record.type == Record::Type::list;
  Word key{plain ? 0 : record["part"].below(1U << 16U),
           plain ? 0 : record["tag"].below(std::size_t{1} << 32U)};
  for (const Record& item : (plain ? record : record["symbols"]).list()) {
    const bool mark = item.type == Record::Type::text || item.type == Record::Type::fields;
    key.push_back(mark ? read_mark(item) : item.below(symbols));
  }
  return key;
}

/// A statement of a support hull: the features are banned, or of those whose keys start with
/// `scope`, they are the only ones allowed.
struct FeatureSet {
  /// Sorted.
  std::vector<Word> features{};
  bool only = false;
  /// Empty, or the start of a key. All the features start so.
  Word scope{};
};

/// The features of a string, each with the place where it is complete; that is the length, for
/// one that needs the end of the string.
struct Occurrences {
  Corpus keys;
  Buffer<std::uint32_t> positions;

  void add(WordView symbols, std::size_t position, std::uint32_t tag = 0, std::uint32_t part = 0) {
    Buffer<Symbol>& all = keys.storage().symbols;
    const std::size_t start = all.size();
    all.resize(start + key_header + symbols.size());
    all[start] = part;
    all[start + 1] = tag;
    for (std::size_t i = 0; i < symbols.size(); ++i) {
      all[start + key_header + i] = symbols[i];
    }
    keys.end_word();
    positions.push_back(static_cast<std::uint32_t>(position));
  }
  void clear() {
    keys.clear();
    positions.clear();
  }
};

/// A map as a support hull sees it: which features occur, and where.
class OccurrenceMap {
 public:
  OccurrenceMap() = default;
  OccurrenceMap(const OccurrenceMap&) = delete;
  OccurrenceMap& operator=(const OccurrenceMap&) = delete;
  virtual ~OccurrenceMap() = default;

  /// Appends them.
  virtual void list(const Text& text, Occurrences& out) const = 0;
  /// Whether what is complete within a prefix stays, however the string goes on.
  [[nodiscard]] virtual bool looks_back() const { return false; }
  /// Whether a saved key has the form that the sentences rely on.
  [[nodiscard]] virtual bool has_feature(WordView key) const = 0;

  [[nodiscard]] virtual Record record() const = 0;
  [[nodiscard]] virtual std::string sentence(const FeatureSet& set, const Names& names) const = 0;
  /// Says that the feature was found.
  [[nodiscard]] virtual std::string finding(WordView key, const Names& names) const {
    return key.size() > key_header ? "broken by " + names(key.back()) : "broken";
  }
};

struct Term {
  Word feature;
  std::int64_t weight;

  bool operator==(const Term&) const = default;
};

/// How a weighted sum of features is tested against a constant.
enum class Test : std::uint8_t {
  equals,
  at_most,
  /// At most, on every prefix that is not empty.
  always_at_most,
  congruent,
  /// At most, on every prefix that is neither empty nor the whole string.
  inside_at_most
};

/// A statement of a plane, a lattice or bounds.
struct Condition {
  /// Keeps every sum of counts within 64 bits, for any string that fits in memory.
  static constexpr std::int64_t heaviest = std::int64_t{1} << 14U;

  std::vector<Term> terms{};
  Test test = Test::equals;
  std::int64_t constant = 0;
  std::int64_t modulus = 1;

  [[nodiscard]] bool on_prefixes() const {
    return test == Test::always_at_most || test == Test::inside_at_most;
  }
};

inline std::vector<Term> negated(std::vector<Term> terms) {
  for (Term& term : terms) {
    term.weight = -term.weight;
  }
  return terms;
}

/// A map as planes, lattices and bounds see it: the values of features.
class ValueMap {
 public:
  struct Value {
    Integer top = 0;
    Integer bottom = 1;
  };

  ValueMap() = default;
  ValueMap(const ValueMap&) = delete;
  ValueMap& operator=(const ValueMap&) = delete;
  virtual ~ValueMap() = default;

  [[nodiscard]] virtual Value sum(const Text& text, std::span<const Term> terms) const = 0;
  /// Whether no value falls as the string goes on.
  [[nodiscard]] virtual bool grows() const { return false; }
  /// Whether the user chose it, so that a limit on it may be meant even if few strings reach it.
  [[nodiscard]] virtual bool is_chosen() const { return false; }
  [[nodiscard]] virtual bool has_feature(WordView key) const = 0;

  [[nodiscard]] virtual Record record() const = 0;
  [[nodiscard]] virtual std::string label(WordView key, const Names& names) const = 0;
  /// The condition in words, given as a formula.
  [[nodiscard]] virtual std::string sentence(const Condition& /*condition*/,
                                             const std::string& formula,
                                             const Names& /*names*/) const {
    return formula;
  }
};

using OccurrenceMapPtr = std::shared_ptr<const OccurrenceMap>;
using ValueMapPtr = std::shared_ptr<const ValueMap>;

}  // namespace langspan::constraints
