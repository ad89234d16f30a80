#pragma once

#include <algorithm>
#include <concepts>
#include <utility>

#include <langspan/core/sample.hpp>
#include <langspan/grammar/types/grammar.hpp>

namespace langspan {

/// The options of a learner that builds a grammar from a whole sample.
template <class T>
concept BatchOptions = requires(const T& options, const Sample& sample) {
  { learn_batch(sample, options) } -> std::derived_from<Mcfg>;
  options.progress.step("", 0);
};

/// Takes examples one at a time, and builds the grammar afresh from all of them only when the new
/// one is not generated. On a substitutable language it soon stops changing.
template <BatchOptions Options>
class OnlineLearner {
 public:
  using Grammar = decltype(learn_batch(Sample(), std::declval<Options>()));

  explicit OnlineLearner(Options options)
      : options_(std::move(options)), grammar_(learn_batch(seen_, options_)) {}

  /// Returns whether the grammar changed. If it throws, the example is forgotten.
  template <StringLike String>
  bool add(String&& example) {
    if (seen_.alphabet.size() == 0) {
      seen_.alphabet = Alphabet(tokens_of<String>());
    }
    return add_word(encode(example, seen_.alphabet));
  }

  void add_all(const Sample& examples) {
    if (seen_.alphabet.size() == 0) {
      seen_.alphabet = Alphabet(examples.alphabet.tokens());
    }
    const Word renumbered = seen_.alphabet.absorb(examples.alphabet);
    for (std::size_t i = 0; i < examples.size(); ++i) {
      options_.progress.step("reading the examples", i, examples.size());
      Word word;
      for (const Symbol symbol : examples[i]) {
        word.push_back(renumbered[symbol]);
      }
      add_word(word);
    }
  }

  [[nodiscard]] const Grammar& grammar() const { return grammar_; }
  /// How many examples had come when the grammar last changed.
  [[nodiscard]] std::size_t examples_used() const { return used_; }

 private:
  bool add_word(const Word& word) {
    const auto known = [&](Symbol symbol) { return symbol < grammar_.alphabet().size(); };
    if (std::ranges::all_of(word, known) && grammar_.contains(word)) {
      seen_.strings.add(word);
      return false;
    }
    Sample more = seen_;
    more.strings.add(word);
    grammar_ = learn_batch(more, options_);
    seen_ = std::move(more);
    used_ = seen_.size();
    return true;
  }

  Options options_;
  Sample seen_;
  Grammar grammar_;
  std::size_t used_ = 0;
};

namespace detail {

/// Learns in the way that `options.online` says. Only the last grammar is worth reducing well
/// and checking for collapse.
template <BatchOptions Options>
auto learn_either_way(const Sample& sample, const Options& options) {
  if (!options.online) {
    return learn_batch(sample, options);
  }
  Options unreduced = options;
  unreduced.effort = 0;
  unreduced.on_collapse = {};
  OnlineLearner learner(unreduced);
  learner.add_all(sample);
  Sample used(sample.alphabet, {});
  for (std::size_t i = 0; i < learner.examples_used(); ++i) {
    used.strings.add(sample.strings[i]);
  }
  return learn_batch(used, options);
}

}  // namespace detail

}  // namespace langspan
