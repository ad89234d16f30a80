#pragma once

// A symbol that no example has is read as a known one that the user's maps cannot tell from it.

#include <algorithm>
#include <functional>
#include <numeric>
#include <optional>
#include <ranges>
#include <utility>
#include <vector>

#include <langspan/constraints/maps/own_map.hpp>
#include <langspan/selection/detail/model_parts.hpp>

namespace langspan::selection {

class StandIns {
 public:
  /// How many known symbols are tried in the place of one that is not.
  static constexpr std::size_t most_tried = 16;

  StandIns(AnyFeatureMap classifier, const ModelParts& parts)
      : map_(std::move(classifier)), commonest_(parts.alphabet.size()) {
    std::iota(commonest_.begin(), commonest_.end(), 0);
    for (const Bigrams& bigrams : parts.bigrams | std::views::take(1)) {
      std::ranges::stable_sort(commonest_, std::greater(),
                               [&](Symbol symbol) { return bigrams.occurrences(symbol); });
    }
  }

  /// The text with a stand-in for each unseen symbol; empty if one has none. They are chosen in
  /// turn, each to leave the fewest `faults`.
  [[nodiscard]] std::optional<Word> read(const Text& text,
                                         const std::function<std::size_t(WordView)>& faults) const {
    Word word(text.begin(), text.end());
    std::vector<std::pair<Symbol, Word>> choices;
    for (const Symbol unseen : word) {
      if (unseen >= commonest_.size()) {
        choices.emplace_back(unseen, alike(unseen, {word, text.alphabet()}));
        if (choices.back().second.empty()) {
          return std::nullopt;
        }
        std::ranges::replace(word, unseen, choices.back().second[0]);
      }
    }
    std::size_t fewest = faults(word);
    for (const auto& [unseen, known] : choices) {
      Word trial = word;
      for (std::size_t k = 1; k < known.size() && fewest > 0; ++k) {
        std::ranges::transform(text, trial, trial.begin(), [&](Symbol given, Symbol now) {
          return given == unseen ? known[k] : now;
        });
        if (const std::size_t found = faults(trial); found < fewest) {
          fewest = found;
          word = trial;
        }
      }
    }
    return word;
  }

  /// Whether the map refuses the prefix, or has a feature for the unseen symbol at that place.
  /// Either way, it knows no class for it.
  [[nodiscard]] bool gives_no_class(const Text& prefix, std::size_t place) const {
    const auto vector = vector_of(prefix, prefix.alphabet());
    return !vector || vector->has_feature_with(prefix[place]);
  }

 private:
  [[nodiscard]] std::optional<OwnMap::Vector> vector_of(WordView word,
                                                        const Alphabet& names) const {
    try {
      return map_.vector_of({word, names});
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

  /// The known symbols that give the text the same vector. There are none if the map only overlooks
  /// the symbol: if it could as well be missing, or be any symbol at all.
  [[nodiscard]] Word alike(Symbol unseen, const Text& text) const {
    const auto own = vector_of(text, text.alphabet());
    Word changed(text.begin(), text.end());
    std::erase(changed, unseen);
    if (!own || own->has_feature_with(unseen) || own == vector_of(changed, text.alphabet())) {
      return {};
    }
    Word found;
    bool tells_apart = false;
    changed.resize(text.size());
    for (const Symbol known : commonest_) {
      std::ranges::replace_copy(text, changed.begin(), unseen, known);
      if (own != vector_of(changed, text.alphabet())) {
        tells_apart = true;
      } else if (found.size() < most_tried) {
        found.push_back(known);
      }
      if (tells_apart && found.size() == most_tried) {
        break;
      }
    }
    return tells_apart ? found : Word{};
  }

  OwnMap map_;
  Word commonest_;
};

}  // namespace langspan::selection
