#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include <langspan/constraints/detail/checker.hpp>
#include <langspan/selection/detail/stand_ins.hpp>

namespace langspan::selection {

/// A model's parts, with all that is derived from them to answer quickly. Words hold only symbols
/// of the alphabet.
class CompiledModel {
 public:
  explicit CompiledModel(ModelParts parts)
      : parts_(std::move(parts)),
        checker_(parts_.constraints(), parts_.modes, parts_.alphabet.size()),
        hash_(parts_.alphabet) {
    for (const Bigrams& bigrams : parts_.bigrams) {
      information_.push_back(bigrams.view() ? bigrams.mutual_information() : 0);
    }
    if (parts_.classifier) {
      stand_ins_.emplace(*parts_.classifier, parts_);
    }
    std::ranges::sort(parts_.exceptions, {}, &Exception::hash);
    for (auto& [constraint, support, id] : parts_.rules) {
      id = id.empty() ? id_of(constraint, parts_.alphabet) : id;
      std::string text =
          constraint.mode == 0 ? "" : "in mode " + std::to_string(constraint.mode) + ": ";
      text += constraint.view ? constraint.view->lead_in(parts_.alphabet) : "";
      text += constraint.rule->sentence(constraint.names(parts_.alphabet));
      summaries_.push_back({.id = id,
                            .kind = constraint.rule->record()["kind"].text(),
                            .text = text,
                            .support = support,
                            .mode = constraint.mode});
      sentences_.push_back(std::move(text));
    }
  }

  [[nodiscard]] const ModelParts& parts() const { return parts_; }
  [[nodiscard]] const std::vector<RuleSummary>& summaries() const { return summaries_; }
  [[nodiscard]] const std::vector<std::string>& sentences() const { return sentences_; }

  [[nodiscard]] bool meets_rules(WordView word) const { return checker_.accepts(text(word)); }
  [[nodiscard]] std::vector<std::size_t> broken(WordView word) const {
    return checker_.broken(text(word));
  }

  [[nodiscard]] bool is_exception(WordView word) const {
    return !parts_.exceptions.empty() &&
           std::ranges::binary_search(parts_.exceptions, hash_(word), {}, &Exception::hash);
  }

  /// The text as symbols of the alphabet, with stand-ins for any others. Empty if one has none.
  [[nodiscard]] std::optional<Word> with_stand_ins(const Text& given) const {
    return stand_ins_ ? stand_ins_->read(given, [&](WordView word) { return broken(word).size(); })
                      : std::nullopt;
  }

  /// Whether the unseen symbol at that place might have a stand-in once the string is complete.
  [[nodiscard]] bool may_get_stand_in(const Text& prefix, std::size_t place) const {
    return stand_ins_ && !stand_ins_->gives_no_class(prefix, place);
  }

  /// How unlikely the text is, in bits. A tier adds its discord, the more so the more it tells. A
  /// long text counts as if it were short, since it is no stranger for having more ordinary steps.
  [[nodiscard]] double unlikeliness(const Text& text) const {
    constexpr double tier_weight = 6;
    constexpr double short_length = 16;
    double bits = 0;
    for (std::size_t k = 0; k < parts_.bigrams.size(); ++k) {
      const Bigrams& bigrams = parts_.bigrams[k];
      bits += bigrams.view() ? tier_weight * information_[k] * bigrams.discord(text)
                             : bigrams.bits(text);
    }
    return bits * short_length / std::max(short_length, static_cast<double>(text.size()));
  }

  /// How the word breaks these rules. The most preferred comes first; but if that has a place, the
  /// earliest place does.
  [[nodiscard]] std::vector<Rejection> rejections(WordView word, std::span<const std::size_t> rules,
                                                  bool open = false) const {
    std::vector<Rejection> all;
    all.reserve(rules.size());
    for (const std::size_t index : rules) {
      all.push_back(rejection(index, word, open));
    }
    if (!all.empty() && all[0].position) {
      const auto earliest = std::ranges::min_element(
          all, {}, [](const Rejection& one) { return one.position.value_or(SIZE_MAX); });
      std::rotate(all.begin(), earliest, earliest + 1);
    }
    return all;
  }

  /// The rules that no continuation of the prefix can meet; none unless some rule is common, or
  /// each mode has one.
  [[nodiscard]] std::vector<std::size_t> doomed(WordView prefix) const {
    const auto doomed_in = [&](std::size_t mode) {
      std::vector<std::size_t> rules = checker_.broken_in(mode, text(prefix));
      std::erase_if(rules, [&](std::size_t index) {
        return !parts_.rules[index].constraint.is_doomed(text(prefix));
      });
      return rules;
    };
    std::vector<std::size_t> nearest;
    for (std::size_t mode = 1; mode <= parts_.modes && (mode == 1 || !nearest.empty()); ++mode) {
      if (auto own = doomed_in(mode); mode == 1 || own.size() < nearest.size()) {
        nearest = std::move(own);
      }
    }
    std::vector<std::size_t> all = doomed_in(0);
    std::ranges::copy(nearest, std::back_inserter(all));
    return all;
  }

  [[nodiscard]] bool may_become_exception(WordView prefix) const {
    return std::ranges::any_of(parts_.exceptions, [&](const Exception& exception) {
      return exception.head_length <= prefix.size() && prefix.size() <= exception.length &&
             hash_(prefix.first(exception.head_length)) == exception.head_hash;
    });
  }

  /// The length of the shortest prefix for which `test` is true, given that it stays true.
  template <std::predicate<WordView> Test>
  static std::size_t shortest_prefix(WordView word, const Test& test) {
    const auto lengths = std::views::iota(std::size_t{0}, word.size());
    return static_cast<std::size_t>(
        std::ranges::partition_point(lengths, [&](std::size_t n) { return !test(word.first(n)); }) -
        lengths.begin());
  }

  [[nodiscard]] Exception as_exception(WordView word) const {
    const std::size_t head =
        shortest_prefix(word, [&](WordView prefix) { return !doomed(prefix).empty(); });
    return {hash_(word), word.size(), hash_(word.first(head)), head};
  }

 private:
  [[nodiscard]] Text text(WordView word) const { return {word, parts_.alphabet}; }

  [[nodiscard]] Rejection rejection(std::size_t index, WordView word, bool open) const {
    const Constraint& constraint = parts_.rules[index].constraint;
    Pieces pieces;
    const std::size_t piece = constraint
                                  .find_piece(text(word), pieces,
                                              [&](const Text& part) {
                                                return open ? constraint.rule->is_doomed(part)
                                                            : !constraint.rule->holds(part);
                                              })
                                  .value_or(0);
    auto [detail, position, symbols] =
        constraint.rule->violation(text(pieces.strings[piece]), constraint.names(parts_.alphabet));
    if (position && constraint.view) {
      position = pieces.position(piece, *position);
    }
    if (!position && open && !word.empty()) {
      const auto is_doomed = [&](WordView prefix) { return constraint.is_doomed(text(prefix)); };
      position = std::max<std::size_t>(shortest_prefix(word, is_doomed), 1) - 1;
      detail += "; too many";
    }
    if (position) {
      detail += " at position " + std::to_string(*position + 1);
    }
    for (Symbol& symbol : symbols) {
      symbol /= static_cast<Symbol>(parts_of(constraint.view));
    }
    return {.rule = sentences_[index],
            .detail = std::move(detail),
            .position = position,
            .symbols = std::move(symbols),
            .id = summaries_[index].id,
            .support = summaries_[index].support};
  }

  ModelParts parts_;
  ModeChecker checker_;
  NameHasher hash_;
  std::optional<StandIns> stand_ins_;
  /// For each of the bigrams on a tier.
  std::vector<double> information_;
  std::vector<RuleSummary> summaries_;
  std::vector<std::string> sentences_;
};

}  // namespace langspan::selection
