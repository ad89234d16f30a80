#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <langspan/core/config.hpp>
#include <langspan/distributional/detail/mdl/pair_search.hpp>
#include <langspan/distributional/detail/mdl/readable_rules.hpp>
#include <langspan/distributional/detail/mdl/search.hpp>
#include <langspan/distributional/detail/mdl/word_classes.hpp>
#include <langspan/distributional/detail/sorted_alphabet.hpp>
#include <langspan/distributional/statistical.hpp>

namespace langspan {
namespace detail::mdl {

inline constexpr Limit sentence_limit{
    .what = "symbols in the shortest example",
    .most = longest_sentence,
    .advice = "cut the text into sentences, or use words as symbols"};

/// One way to class the words, and the examples as it tags them.
struct Tagging {
  explicit Tagging(TaggedText tagged, std::size_t vocabulary)
      : text(std::move(tagged)),
        examples(text, vocabulary),
        lexicon(lexicon_of(text, vocabulary)) {}

  TaggedText text;
  TaggedExamples examples;
  CountedGrammar lexicon;
};

/// The lexicon, without the classes that a word has only through noise.
inline CountedGrammar without_rare_entries(const Tagging& tagging) {
  CountedGrammar lexicon = tagging.lexicon;
  for (const RuleId rule : lexicon.rules()) {
    if (20 * lexicon.count(rule) < tagging.examples.occurrences[lexicon.body(rule)[0] ^ word_bit]) {
      lexicon.remove(rule);
    }
  }
  return lexicon;
}

class Learner {
 public:
  Learner(const Sample& sample, const GrammarOptions& options)
      : sample_(with_sorted_alphabet(sample)), options_(&options), random_(options.seed) {
    // Sorted and then shuffled, so that the order of the examples does not matter.
    sentences_.assign(sample_.strings.begin(), sample_.strings.end());
    empty_count_ = std::erase_if(sentences_, [](WordView sentence) { return sentence.empty(); });
    if (sentences_.empty()) {
      throw InputError("there are no examples to learn from");
    }
    sentence_limit.require(std::ranges::min(sentences_, {}, &WordView::size).size());
    std::ranges::sort(sentences_, std::ranges::lexicographical_compare);
    evidence_ = sentences_worth_weighing();
    random_.shuffle(sentences_);
  }

  Mcfg run() {
    tag();
    // The tagging that starts best is searched to the end.
    std::vector<Fit> starts;
    starts.reserve(taggings_.size());
    for (const auto& tagging : taggings_) {
      starts.push_back(search(*tagging).grow(tagging->lexicon, few(*tagging)));
    }
    const auto best = static_cast<std::size_t>(std::ranges::min_element(starts, {}, &Fit::length) -
                                               starts.begin());
    const Fit fit = finish(std::move(starts[best]), *taggings_[best]);

    // Phrases tell apart classes that neighbours cannot, even where they only approximate a
    // language.
    const std::size_t vocabulary = sample_.alphabet.size();
    TaggedText refined = retagged(taggings_[best]->text, fit.grammar, vocabulary);
    if (std::ranges::none_of(taggings_,
                             [&](const auto& other) { return other->text.tags == refined.tags; })) {
      taggings_.push_back(std::make_unique<Tagging>(std::move(refined), vocabulary));
    }

    RuleWriter writer(fit.grammar, sample_.alphabet);
    double unparsed = fit.unparsed_share;
    // Pairs must do clearly better, since a context-free grammar is easier to use.
    double length = fit.length - 30;
    for (const auto& tagging : taggings_) {
      const auto pairs = options_->p < 2
                             ? std::nullopt
                             : PairSearch(all(*tagging), tagging->lexicon).run(options_->progress);
      if (pairs && pairs->length < length && pairs->unparsed_share < 0.5) {
        writer = RuleWriter(without_rare_entries(*tagging), sample_.alphabet);
        writer.add_pairs(*pairs, 1);
        length = pairs->length;
        unparsed = pairs->unparsed_share;
      }
    }
    return with_the_rest(std::move(writer), unparsed);
  }

 private:
  /// A sample that repeats a few strings many times proves that no longer ones occur, which is
  /// seldom meant. So at most 20 sentences count for each that its entropy says it has.
  [[nodiscard]] std::size_t sentences_worth_weighing() const {
    const auto total = static_cast<double>(sentences_.size());
    double entropy = std::log(total);
    for (auto first = sentences_.begin(); first != sentences_.end();) {
      const auto next =
          std::upper_bound(first, sentences_.end(), *first, std::ranges::lexicographical_compare);
      entropy -= x_log_x(static_cast<double>(next - first)) / total;
      first = next;
    }
    return std::clamp<std::size_t>(static_cast<std::size_t>(20 * std::exp(entropy)),
                                   fewest_for_noise, 20'000);
  }

  /// Neighbours cannot tell apart the symbols of a palindrome, so a small alphabet is also tried
  /// with a class for each.
  void tag() {
    const std::size_t vocabulary = sample_.alphabet.size();
    WordClassifier classifier(sentences_, vocabulary);
    TaggedText apart = classifier.text();
    classifier.classify(random_, options_->progress);
    taggings_.push_back(std::make_unique<Tagging>(classifier.text(), vocabulary));
    if (vocabulary <= 40 && apart.tags != classifier.text().tags) {
      taggings_.push_back(std::make_unique<Tagging>(std::move(apart), vocabulary));
    }
  }

  Search search(const Tagging& tagging) {
    return {tagging.examples, random_, spent_, options_->progress};
  }

  [[nodiscard]] std::vector<Sentence> all(const Tagging& tagging) const {
    return working_set(tagging.examples, evidence_);
  }
  [[nodiscard]] std::vector<Sentence> few(const Tagging& tagging) const {
    return working_set(tagging.examples, std::min<std::size_t>(evidence_, 2500));
  }

  Fit finish(Fit fit, const Tagging& tagging) {
    Search searcher = search(tagging);
    const std::vector<Sentence> some = few(tagging);
    const std::vector<Sentence> every = all(tagging);
    if (fit.unparsed_share > 0.95) {  // there are no phrases to improve on
      return searcher.without_noise_rules(std::move(fit), every);
    }
    if (spent_ < Search::budget / 8) {
      Fit second = searcher.grow(tagging.lexicon, some);
      if (second.length < fit.length) {
        fit = std::move(second);
      }
    }
    fit = searcher.perturb(std::move(fit), some, 8, Search::budget / 3);
    fit = searcher.descend(std::move(fit.grammar), every, 3);
    // Each way out of a local optimum may open up the other.
    for (const std::uint64_t limit : {Search::budget * 3 / 5, Search::budget}) {
      fit = searcher.deepen(std::move(fit), every, limit);
      fit = searcher.perturb(std::move(fit), every, 3, limit);
    }
    return searcher.without_noise_rules(std::move(fit), every);
  }

  /// The grammar, with rules for the empty string, and for the unparsed sentences unless they can
  /// be taken for noise.
  [[nodiscard]] Mcfg with_the_rest(RuleWriter writer, double unparsed) const {
    const auto total = static_cast<double>(sentences_.size());
    std::vector<WordView> kept;
    if (sentences_.size() < fewest_for_noise) {
      const Mcfg found(RuleWriter(writer).take());
      std::ranges::copy_if(sentences_, std::back_inserter(kept),
                           [&](WordView one) { return !found.contains(one); });
      std::ranges::sort(kept, std::ranges::lexicographical_compare);
      unparsed = static_cast<double>(kept.size()) / total;
    }
    const bool loose = sentences_.size() >= fewest_for_noise && unparsed > 0.5;
    if (loose || !kept.empty() || empty_count_ > 0) {
      writer.raise_start(total * (1 - unparsed));
    }
    writer.add_sentence({}, static_cast<double>(empty_count_));
    for (auto first = kept.begin(); first != kept.end();) {
      const auto next =
          std::upper_bound(first, kept.end(), *first, std::ranges::lexicographical_compare);
      writer.add_sentence(*first, static_cast<double>(next - first));
      first = next;
    }
    Caveats caveats;
    if (loose) {
      writer.add_any_sequence(total * unparsed,
                              static_cast<double>(sample_.strings.symbols().size()) / total);
      caveats.unfinished =
          "phrases explain only " + std::to_string(std::lround(100 * (1 - unparsed))) +
          "% of the examples, so the grammar has word classes, and accepts them in any order";
    }
    return Mcfg(writer.take(), std::move(caveats));
  }

  Sample sample_;
  const GrammarOptions* options_;
  Random random_;
  std::vector<WordView> sentences_;
  std::size_t empty_count_ = 0;
  /// How many of the sentences the search weighs.
  std::size_t evidence_ = 0;
  std::vector<std::unique_ptr<Tagging>> taggings_;
  std::uint64_t spent_ = 0;
};

}  // namespace detail::mdl

LANGSPAN_INLINE Mcfg learn_grammar(const Sample& examples, const GrammarOptions& options) {
  if (options.p != 1 && options.p != 2) {
    throw InputError("the nonterminals of this learner have 1 or 2 components, not " +
                     std::to_string(options.p));
  }
  return detail::mdl::Learner(examples, options).run();
}

}  // namespace langspan
