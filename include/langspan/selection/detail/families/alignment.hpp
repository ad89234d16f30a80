#pragma once

// Two parts of a string that correspond place by place: copies, mirrors, translations and simple
// rearrangements. The rule is the support of the pairs of symbols that meet.

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <langspan/selection/detail/family.hpp>
#include <langspan/selection/detail/meetings.hpp>

namespace langspan::choice {

/// How the places of one part, the image, are paired with those of another, the source.
struct Alignment {
  struct Order {
    const char* phrase;
    /// The place in a source of length n for place k of an image of length m; n or more if none.
    std::size_t (*place)(std::size_t k, std::size_t n, std::size_t m);
  };

  using Size = std::size_t;
  static const std::array<Order, 10>& orders() {
    static const std::array<Order, 10> all{{
        {"", [](Size k, Size, Size) { return k; }},
        {" reversed", [](Size k, Size n, Size) { return n - 1 - k; }},
        {", lined up at the right", [](Size k, Size n, Size m) { return k + n - m; }},
        {" reversed, lined up at the right", [](Size k, Size, Size m) { return m - 1 - k; }},
        {" repeated", [](Size k, Size n, Size) { return k % n; }},
        {" with each symbol doubled", [](Size k, Size, Size) { return k / 2; }},
        {" with its odd places first",
         [](Size k, Size n, Size) { return 2 * k < n ? 2 * k : 2 * (k - (n + 1) / 2) + 1; }},
        {" with its even places first",
         [](Size k, Size n, Size) { return 2 * k + 1 < n ? 2 * k + 1 : 2 * (k - n / 2); }},
        {" rotated left", [](Size k, Size n, Size) { return (k + 1) % n; }},
        {" rotated right", [](Size k, Size n, Size) { return (k + n - 1) % n; }},
    }};
    return all;
  }

  std::size_t parts;
  std::size_t source;
  std::size_t image;
  std::size_t order;

  /// Calls `visit(source symbol, image symbol, position of the latter)` until it returns false.
  template <std::predicate<Symbol, Symbol, std::size_t> Visit>
  void for_each_pair(WordView word, Visit visit) const {
    const WordView from = part_of(word, parts, source);
    const WordView to = part_of(word, parts, image);
    const auto offset = static_cast<std::size_t>(to.data() - word.data());
    const auto place = orders()[order].place;
    for (std::size_t k = 0; k < to.size() && !from.empty(); ++k) {
      const std::size_t at = order == 0 ? k : place(k, from.size(), to.size());
      if (at < from.size() && !visit(from[at], to[k], offset + k)) {
        return;
      }
    }
  }
};

class AlignmentRule final : public Rule {
 public:
  static constexpr std::string_view kind = "alignment";

  /// `pairs` is sorted; if it is empty, symbols must be equal.
  AlignmentRule(Alignment alignment, SymbolPairs pairs)
      : alignment_(alignment), pairs_(std::move(pairs)) {}

  [[nodiscard]] Record record() const override {
    Record record{.kind = std::string(kind)};
    record.number(alignment_.parts).number(alignment_.source).number(alignment_.image);
    write_pairs(record.number(alignment_.order), pairs_);
    return record;
  }

  static RulePtr read(RecordReader& in) {
    const auto parts = static_cast<std::size_t>(in.number(2, View::most_parts));
    const Alignment alignment{.parts = parts,
                              .source = in.below(parts),
                              .image = in.below(parts),
                              .order = in.below(Alignment::orders().size())};
    return std::make_shared<AlignmentRule>(alignment, read_pairs(in));
  }

  [[nodiscard]] bool holds(WordView word) const override { return !first_fault(word); }

  [[nodiscard]] Breach breach(WordView word, const Names& names) const override {
    const Fault fault = first_fault(word).value_or(Fault{});
    return {.detail = names.plain(fault.from) + " meets " + names.plain(word[fault.position]),
            .position = fault.position};
  }

  [[nodiscard]] std::string sentence(const Names& names) const override {
    const std::string text = "part " + std::to_string(alignment_.image + 1) + " matches part " +
                             std::to_string(alignment_.source + 1) +
                             Alignment::orders()[alignment_.order].phrase;
    std::vector<std::string> changes;
    for (const auto& [from, to] : pairs_) {
      changes.push_back(names.plain(from) + " -> " + names.plain(to));
    }
    return pairs_.empty() ? text : text + ", with " + listing(std::move(changes), "and");
  }

 private:
  struct Fault {
    Symbol from = 0;
    std::size_t position = 0;
  };

  [[nodiscard]] std::optional<Fault> first_fault(WordView word) const {
    std::optional<Fault> fault;
    alignment_.for_each_pair(word, [&](Symbol from, Symbol to, std::size_t position) {
      const bool allowed = pairs_.empty() ? from - alignment_.source == to - alignment_.image
                                          : std::ranges::binary_search(pairs_, std::pair(from, to));
      if (!allowed) {
        fault = {.from = from, .position = position};
      }
      return allowed;
    });
    return fault;
  }

  Alignment alignment_;
  SymbolPairs pairs_;
};

inline RulePtr try_alignment(const Training& training, const Alignment& alignment) {
  Meetings meetings;
  std::set<std::size_t> lengths;
  bool hopeful = true;
  for (std::size_t i = 0; i < training.size() && hopeful; ++i) {
    std::size_t length = 0;
    alignment.for_each_pair(training.words[i], [&](Symbol from, Symbol to, std::size_t) {
      ++length;
      return hopeful = meetings.add(training, i, from, to);
    });
    lengths.insert(length);
  }
  SymbolPairs pairs = meetings.pairs();
  const bool equal = std::ranges::all_of(pairs, [&](const auto& pair) {
    return pair.first - alignment.source == pair.second - alignment.image;
  });
  // In parts of few lengths, symbols may only seem to correspond, since each has its own place.
  if (!hopeful || meetings.evidence() < 10 ||
      (!equal &&
       (lengths.size() < 4 || meetings.has_stray() || !meetings.is_nearly_one_to_one()))) {
    return nullptr;
  }
  return std::make_shared<AlignmentRule>(alignment, equal ? SymbolPairs{} : pairs);
}

inline Ladder propose_alignments(const Evidence& evidence) {
  constexpr std::size_t symmetric_orders = 4;
  const std::size_t parts = evidence.view.parts;
  Rules rules;
  for (std::size_t source = 0; source < parts; ++source) {
    for (std::size_t image = 0; image < parts; ++image) {
      for (std::size_t order = source < image ? 0 : symmetric_orders;
           source != image && order < Alignment::orders().size(); ++order) {
        const RulePtr rule = try_alignment(
            evidence, {.parts = parts, .source = source, .image = image, .order = order});
        if (rule) {
          rules.push_back(rule);
        }
      }
    }
  }
  return firm_offer(std::move(rules));
}

inline Family alignment_family() {
  return {.name = "copies and mirrors",
          .views = {View::Kind::segments, View::Kind::equal},
          .most_symbols = 1U << 16U,
          .propose = propose_alignments};
}

}  // namespace langspan::choice
