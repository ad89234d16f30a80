#pragma once

// Formats of identifiers: fields of digits, letters and fixed symbols. Strings are grouped by their
// runs of kinds of character, and a group is split while that describes it in fewer nats.

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include <langspan/constraints/format_rule.hpp>
#include <langspan/core/characters.hpp>
#include <langspan/core/detail/log_gamma.hpp>
#include <langspan/selection/detail/evidence.hpp>

namespace langspan::selection {

class FormatFinder {
 public:
  /// If `coarse`, digits and letters make one run.
  FormatFinder(const Training& training, bool coarse) : training_(&training) {
    std::array<Word, kinds.size()> members;
    for (Symbol symbol = 0; symbol < training.symbols; ++symbol) {
      const unsigned bit =
          1U << static_cast<unsigned>(character_kind(training.alphabet->name(symbol)));
      run_of_.push_back((bit & kinds.back().mask) == 0 ? symbol + 8 : (coarse ? 0 : bit));
      for (std::size_t k = 0; k < kinds.size(); ++k) {
        if ((bit & kinds[k].mask) != 0) {
          members[k].push_back(symbol);
        }
      }
    }
    for (std::size_t k = 0; k < kinds.size(); ++k) {
      classes_.push_back({.symbols = members[k], .noun = std::string(kinds[k].noun)});
    }
  }

  struct Result {
    std::vector<Format> formats{};
    std::vector<std::size_t> left_out{};
    double nats = 0;
    /// Whether some run has no limit.
    bool open = false;
  };

  /// No formats if the strings have too many shapes.
  Result run() && {
    constexpr std::size_t most_shapes = 12;
    std::map<Word, Group> groups;
    for (std::size_t i = 0; i < training_->size() && groups.size() <= most_shapes; ++i) {
      Word shape;
      std::vector<std::size_t>& starts = starts_.emplace_back();
      const WordView word = training_->words[i];
      for (std::size_t at = 0; at < word.size(); ++at) {
        if (at == 0 || run_of_[word[at]] != shape.back()) {
          shape.push_back(run_of_[word[at]]);
          starts.push_back(at);
        }
      }
      starts.push_back(word.size());
      groups[shape].push_back(i);
    }
    Result result;
    if (groups.size() > most_shapes) {
      result.nats = HUGE_VAL;
      return result;
    }
    for (const auto& entry : groups) {
      split(entry.second, describe(entry.second), 0, result);
    }
    return result;
  }

 private:
  using Group = std::vector<std::size_t>;
  struct Kind {
    std::string_view noun;
    unsigned mask;
  };
  static constexpr std::array<Kind, 7> kinds{{{"digit", 1},
                                              {"capital", 2},
                                              {"small letter", 4},
                                              {"letter", 6},
                                              {"capital or digit", 3},
                                              {"small letter or digit", 5},
                                              {"letter or digit", 7}}};
  /// A run of more lengths than this, or a longer one, has no limit that the sample can show.
  static constexpr std::size_t most_lengths = 6;
  static constexpr std::size_t longest_run = 64;

  [[nodiscard]] WordView run(std::size_t word, std::size_t index) const {
    const std::vector<std::size_t>& starts = starts_[word];
    return training_->words[word].subspan(starts[index], starts[index + 1] - starts[index]);
  }

  /// The set that describes these symbols best: a kind of character, or just those that were seen.
  Field choose_set(const std::vector<Tally>& seen, double tokens, Result& result) const {
    Field own;
    for (Symbol symbol = 0; symbol < seen.size(); ++symbol) {
      if (seen[symbol].draws > 0) {
        own.symbols.push_back(symbol);
      }
    }
    const auto size = [](const Field& field) { return static_cast<double>(field.symbols.size()); };
    const Field* smallest = nullptr;
    for (const Field& kind : classes_) {
      if (std::ranges::includes(kind.symbols, own.symbols) &&
          (smallest == nullptr || size(kind) < size(*smallest))) {
        smallest = &kind;
      }
    }
    const double all = smallest == nullptr ? size(own) : size(*smallest);
    const double listing = detail::log_choose(all, size(own));
    // Symbols that are seen once suggest others that were not, as in a skewed field of figures.
    const bool open = std::ranges::count(seen, 1.0F, &Tally::draws) > 0;
    const double own_nats = tokens * std::log(size(own)) + listing + chance_level(all);
    if (smallest != nullptr && all > 1 && (open || tokens * std::log(all) <= own_nats)) {
      result.nats += tokens * std::log(all);
      return *smallest;
    }
    result.nats += own_nats;
    return own;
  }

  void describe_run(const Group& group, std::size_t index, Result& result) const {
    std::map<std::size_t, Tally> lengths;
    double draws = 0;
    for (const std::size_t i : group) {
      lengths[run(i, index).size()].add(*training_, i);
      draws += training_->weight(i);
    }
    const auto [least, at_least] = *lengths.begin();
    const auto [most, at_most] = *lengths.rbegin();
    const bool open =
        most - least >= most_lengths || most > longest_run ||
        (most > least && at_most.draws < draws / static_cast<double>(4 * lengths.size()));
    result.nats += draws * std::log(static_cast<double>(most - least + 1));
    result.open = result.open || open;
    if (at_least.draws == 1) {
      result.left_out.push_back(at_least.last);
    }
    // Each place that all the strings have is a field, and what follows is one more.
    const std::size_t fixed = open ? std::min({least, longest_run, std::size_t{8}}) : least;
    Format& format = result.formats.back();
    for (std::size_t offset = 0; offset < fixed + (most > fixed ? 1 : 0); ++offset) {
      std::vector<Tally> seen(training_->symbols);
      double tokens = 0;
      for (const std::size_t i : group) {
        const WordView rest = run(i, index).subspan(offset);
        for (const Symbol symbol : offset < fixed ? rest.first(1) : rest) {
          seen[symbol].add(*training_, i);
          tokens += training_->weight(i);
        }
      }
      Field field = choose_set(seen, tokens, result);
      if (offset == fixed) {
        field.least = least - fixed;
        field.most = open ? Field::unbounded : most - fixed;
      }
      if (format.empty() || format.back().symbols != field.symbols ||
          (field.symbols.size() == 1 && offset < fixed)) {
        format.push_back(std::move(field));
      } else {
        format.back().least += field.least;
        format.back().most = std::min(format.back().most + field.most, Field::unbounded);
      }
    }
  }

  [[nodiscard]] Result describe(const Group& group) const {
    constexpr double nats_per_format = 12;
    Result result{.formats = {{}}, .nats = nats_per_format};
    double draws = 0;
    for (const std::size_t i : group) {
      draws += training_->weight(i);
    }
    result.nats -= draws * std::log(draws / static_cast<double>(training_->total));
    for (std::size_t index = 0; index + 1 < starts_[group[0]].size(); ++index) {
      describe_run(group, index, result);
    }
    return result;
  }

  /// The strings whose run is as long as the first's, or has the commonest symbol at either end.
  [[nodiscard]] std::pair<Group, Group> divide(const Group& group, std::size_t index,
                                               std::size_t way) const {
    const auto value = [&](std::size_t i) -> std::size_t {
      const WordView symbols = run(i, index);
      return way < 2 ? (way == 0 ? symbols.front() : symbols.back()) : symbols.size();
    };
    std::map<std::size_t, std::size_t> counts;
    for (const std::size_t i : group) {
      ++counts[value(i)];
    }
    const std::size_t pivot = way < 2 ? std::ranges::max_element(
                                            counts, {}, [](auto e) { return e.second; })
                                            ->first
                                      : counts.begin()->first + way - 2;
    std::pair<Group, Group> sides;
    for (const std::size_t i : group) {
      ((way < 2 ? value(i) == pivot : value(i) <= pivot) ? sides.first : sides.second).push_back(i);
    }
    return sides;
  }

  void split(const Group& group, const Result& whole, int depth, Result& all) const {
    constexpr int deepest = 3;
    constexpr std::size_t ways = 2 + most_lengths;
    constexpr std::size_t most_runs = 8;
    // A split must do more than follow the frequencies of one field, or the lengths of the sample.
    double best = whole.nats - 0.35 * static_cast<double>(group.size());
    std::pair<Group, Group> chosen;
    const std::size_t runs = std::min(starts_[group[0]].size() - 1, most_runs);
    for (std::size_t option = 0; depth < deepest && !whole.open && option < ways * runs; ++option) {
      auto sides = divide(group, option / ways, option % ways);
      if (std::min(sides.first.size(), sides.second.size()) >= 8) {
        if (const double nats = describe(sides.first).nats + describe(sides.second).nats;
            nats < best) {
          best = nats;
          chosen = std::move(sides);
        }
      }
    }
    if (!chosen.first.empty()) {
      split(chosen.first, describe(chosen.first), depth + 1, all);
      split(chosen.second, describe(chosen.second), depth + 1, all);
      return;
    }
    all.formats.push_back(whole.formats[0]);
    std::ranges::copy(whole.left_out, std::back_inserter(all.left_out));
    all.nats += whole.nats;
    all.open = all.open || whole.open;
  }

  const Training* training_;
  /// By symbol: what a run of it is a run of.
  Word run_of_;
  std::vector<Field> classes_;
  /// For each word, where its runs start, and its length.
  std::vector<std::vector<std::size_t>> starts_;
};

inline Proposals propose_formats(const Training& training) {
  if (training.alphabet->tokens() != Tokens::chars) {
    return {};
  }
  const FormatFinder::Result fine = FormatFinder(training, false).run();
  const FormatFinder::Result coarse = FormatFinder(training, true).run();
  FormatFinder::Result best = fine.nats <= coarse.nats ? fine : coarse;
  if (best.formats.empty()) {
    return {};
  }
  std::ranges::sort(best.left_out);
  best.left_out.erase(std::ranges::unique(best.left_out).begin(), best.left_out.end());
  // Plain words have no format to speak of, and must show that one is worth having.
  constexpr std::size_t examples_per_format = 20;
  const bool has_fields = std::ranges::any_of(training.used, [&](Symbol symbol) {
    return character_kind(training.alphabet->name(symbol)) == CharacterKind::digit;
  });
  const bool certain = has_fields && !best.open && best.left_out.empty() &&
                       training.size() >= examples_per_format * best.formats.size();
  return {{{std::make_shared<FormatRule>(std::move(best.formats))}, best.left_out, certain}};
}

}  // namespace langspan::selection
