#pragma once

#include <cmath>
#include <numeric>

#include <langspan/core/config.hpp>
#include <langspan/core/detail/lazy.hpp>
#include <langspan/hulls/detail/svm/training.hpp>
#include <langspan/hulls/detail/svm/weights.hpp>
#include <langspan/hulls/half_space.hpp>

namespace langspan {

/// Finds margins from the features' weights if they can be listed, and else from kernel values.
class HalfSpace::State {
 public:
  explicit State(HalfSpaceDefinition given) : definition(std::move(given)) {
    if (definition.support.size() != definition.coefficients.size()) {
      throw InputError("a half-space needs one coefficient for each support string");
    }
  }

  /// Null if the features cannot be listed.
  [[nodiscard]] const detail::FeatureWeights* weights() const {
    const auto& found = weights_.get([&] {
      auto made = std::make_unique<std::optional<detail::FeatureWeights>>();
      const std::optional<AnyFeatureMap>& map = definition.kernel.feature_map();
      if (auto features = detail::number_features(map, support()); map && features) {
        made->emplace(*map, std::move(features), support(), definition.coefficients,
                      definition.normalized);
      }
      return made;
    });
    return found ? &*found : nullptr;
  }

  /// The same, and also null if the weights do not serve this text.
  [[nodiscard]] const detail::FeatureWeights* weights_for(const Text& text) const {
    const detail::FeatureWeights* listed = weights();
    const bool serves =
        listed != nullptr &&
        (listed->takes_unseen() || !first_unknown_symbol(text, definition.alphabet.size()));
    return serves ? listed : nullptr;
  }

  void scores(const Texts& texts, std::span<double> found) const {
    detail::SparseRow row;
    const std::size_t step =
        weights() != nullptr ? 1 : std::max<std::size_t>(64, columns().least_rows);
    for (std::size_t first = 0; first < texts.size(); first += step) {
      if (const detail::FeatureWeights* listed = weights_for(texts[first])) {
        found[first] = listed->value(texts[first], row);
      } else {
        values_by_kernel(texts.slice(first, step), found.subspan(first));
      }
    }
    for (double& score : found) {
      score = std::isnan(score) ? HUGE_VAL : definition.threshold - score;
    }
  }

  [[nodiscard]] double score(const Text& text) const {
    Corpus words;
    words.add(text);
    double found = 0;
    scores({words, text.alphabet()}, {&found, 1});
    return found;
  }

  [[nodiscard]] Rejection reason(const Text& text, double found) const {
    const detail::FeatureWeights* listed = weights_for(text);
    return {.rule = "the margin is at least 0",
            .detail = "found " + detail::figure(-found) +
                      (listed != nullptr ? listed->deciding_features(text) : "")};
  }

  HalfSpaceDefinition definition;

 private:
  [[nodiscard]] Texts support() const { return {definition.support, definition.alphabet}; }

  [[nodiscard]] const GramColumns& columns() const {
    return columns_.get([&] {
      const AnyKernel kernel =
          definition.normalized ? definition.kernel.normalized() : definition.kernel;
      return std::make_unique<GramColumns>(kernel.columns(support(), 2000));
    });
  }

  void values_by_kernel(const Texts& texts, std::span<double> found) const {
    const std::vector<double>& coefficients = definition.coefficients;
    Buffer<double> values(texts.size() * coefficients.size());
    const GramTile tile{texts, coefficients.size(), values.data(), coefficients.size()};
    columns().fill(tile);
    for (std::size_t i = 0; i < texts.size(); ++i) {
      found[i] =
          std::inner_product(coefficients.begin(), coefficients.end(), tile.row(i).begin(), 0.0);
    }
  }

  Lazy<std::optional<detail::FeatureWeights>> weights_;
  Lazy<GramColumns> columns_;
};

LANGSPAN_INLINE HalfSpace::HalfSpace(HalfSpaceDefinition definition)
    : state_(std::make_shared<const State>(std::move(definition))) {}

LANGSPAN_INLINE const HalfSpaceDefinition& HalfSpace::definition() const {
  return state_->definition;
}

LANGSPAN_INLINE std::vector<WeightedFeature> HalfSpace::heaviest(std::size_t count) const {
  std::vector<WeightedFeature> found;
  if (const detail::FeatureWeights* weights = state_->weights()) {
    for (const double sign : {1.0, -1.0}) {
      for (const auto& [weight, id] : weights->extremes(count, sign)) {
        found.push_back({weights->label(id), sign * weight});
      }
    }
  }
  return found;
}

LANGSPAN_INLINE void HalfSpace::print(std::ostream& out) const {
  const HalfSpaceDefinition& own = definition();
  const std::string& name = own.kernel.kernel_name();
  out << "half-space of " << (name.empty() ? "a kernel" : name)
      << (own.normalized ? ", normalised" : "") << ", from " << count_of(own.members, "member")
      << (own.negatives > 0 ? " and " + count_of(own.negatives, "negative") + " with C = "
                            : " with nu = ")
      << detail::figure(own.parameter) << ": " << count_of(own.support.size(), "support string")
      << '\n'
      << "accepts a string whose weighted features sum to at least "
      << detail::figure(own.threshold) << '\n';
  for (const auto& [label, weight] : heaviest(20)) {
    out << (weight > 0 ? "+" : "") << detail::figure(weight) << ' ' << label << '\n';
  }
  if (state_->weights() == nullptr) {
    out << "its features cannot be listed, so it has no weights to show\n";
  }
}

LANGSPAN_INLINE bool HalfSpace::contains(WordView word) const {
  return state_->score({word, alphabet()}) <= 0;
}

LANGSPAN_INLINE void HalfSpace::contains_each(const Corpus& words,
                                              std::span<std::uint8_t> accepted) const {
  std::vector<double> scores(words.size());
  state_->scores({words, alphabet()}, scores);
  std::ranges::transform(scores, accepted.begin(), [](double found) { return found <= 0; });
}

LANGSPAN_INLINE Rejection HalfSpace::why_not(WordView word) const {
  return state_->reason({word, alphabet()}, state_->score({word, alphabet()}));
}

LANGSPAN_INLINE bool HalfSpace::takes_unseen() const {
  return definition().negatives > 0 || definition().kernel.classifies_symbols();
}

LANGSPAN_INLINE std::optional<Rejection> HalfSpace::against_unseen(const Text& text) const {
  const double found = takes_unseen() ? strangeness(text) : HUGE_VAL;
  if (found == HUGE_VAL) {
    return Language::against_unseen(text);
  }
  return found <= 0 ? std::nullopt : std::optional(state_->reason(text, found));
}

LANGSPAN_INLINE std::optional<Rejection> HalfSpace::dead_end(const Text& prefix) const {
  return takes_unseen() ? std::nullopt : Language::dead_end(prefix);
}

LANGSPAN_INLINE double HalfSpace::strangeness(const Text& text) const {
  try {
    return state_->score(text);
  } catch (const InputError&) {
    return HUGE_VAL;  // the kernel refuses a symbol
  }
}

LANGSPAN_INLINE void HalfSpace::strangeness_each(const Corpus& words, const Alphabet& names,
                                                 std::span<double> scores) const {
  try {
    state_->scores({words, names}, scores);
  } catch (const InputError&) {
    Language::strangeness_each(words, names, scores);
  }
}

namespace detail {

inline void require_valid(const HalfSpaceOptions& options, const Sample& members,
                          const Sample* negatives) {
  if (members.size() == 0 || (negatives != nullptr && negatives->size() == 0)) {
    throw InputError(members.size() == 0 ? "there are no examples to learn from"
                                         : "there are no negatives to learn from");
  }
  if (negatives != nullptr && negatives->alphabet.tokens() != members.alphabet.tokens()) {
    throw InputError("the members and the negatives must both be characters, or both words");
  }
  require_share(options.false_reject.value_or(0), "the share of false rejections");
  require_share(options.nu, "nu");
  if (const double cost = options.cost.value_or(1);
      options.nu == 0 || cost <= 0 || !std::isfinite(cost)) {
    throw InputError("nu and C must be positive");
  }
}

LANGSPAN_INLINE HalfSpace half_space_of(Sample members, const Sample* negatives,
                                        const AnyKernel& kernel, const HalfSpaceOptions& options) {
  constexpr std::size_t most_to_choose_from = 5000;
  require_valid(options, members, negatives);
  const std::size_t count = members.size();
  Sample all = std::move(members);
  if (negatives != nullptr) {
    Corpus others = negatives->strings;
    others.renumber(all.alphabet.absorb(negatives->alphabet));
    for (const WordView word : others) {
      all.strings.add(word);
    }
  }

  const SvmSettings settings{kernel, options.normalize, options.primal, half_space_gram_limit,
                             options.progress};
  SvmTraining training(all, count, SIZE_MAX, settings);
  HalfSpaceDefinition found{
      .kernel = kernel,
      .alphabet = all.alphabet,
      .normalized = options.normalize,
      .members = count,
      .negatives = all.size() - count,
      .parameter = negatives == nullptr ? options.nu : options.cost.value_or(0)};
  if (found.parameter == 0) {
    const SvmTraining::Choice choice =
        all.size() <= most_to_choose_from
            ? training.best_cost()
            : SvmTraining(all, count, most_to_choose_from, settings).best_cost();
    found.parameter = choice.cost;
    found.held_out = choice.held_out;
  }
  found.threshold =
      training.fit(found.parameter, negatives == nullptr ? options.false_reject.value_or(0.01)
                                                         : options.false_reject);

  // Copies of one string become one support string.
  Interner<Symbol> distinct;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (const double coefficient = training.coefficient(i); coefficient != 0) {
      const WordView word = training.examples().strings[i];
      const std::uint32_t id = distinct.intern(word);
      if (id == found.support.size()) {
        found.support.add(word);
        found.coefficients.push_back(0);
      }
      found.coefficients[id] += coefficient;
    }
  }
  return HalfSpace(std::move(found));
}

}  // namespace detail

}  // namespace langspan
