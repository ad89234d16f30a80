#pragma once

// The search for the context-free grammar that gives the examples their shortest description.

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <vector>

#include <langspan/core/progress.hpp>
#include <langspan/distributional/detail/mdl/new_rules.hpp>
#include <langspan/distributional/detail/mdl/split_siblings.hpp>
#include <langspan/distributional/detail/mdl/treebank.hpp>
#include <langspan/grammar/detail/sort_by.hpp>

namespace langspan::detail::mdl {

/// The word classes, with no rule for the start symbol.
inline CountedGrammar lexicon_of(const TaggedText& text, std::size_t vocabulary) {
  // A symbol of a rule is one of about this many nonterminals.
  CountedGrammar grammar(std::log(static_cast<double>(std::min<std::size_t>(vocabulary, 24) + 16)));
  while (grammar.nonterminal_count() < text.tag_count) {
    grammar.add_nonterminal(true);
  }
  for (std::size_t at = 0; at < text.words.size(); ++at) {
    if (text.words[at] != no_symbol) {
      grammar.add(text.tags[at], std::array{text.words[at] | word_bit}, 1);
    }
  }
  return grammar;
}

/// The text with each word in the class where the grammar has it most.
inline TaggedText retagged(TaggedText text, const CountedGrammar& grammar, std::size_t vocabulary) {
  std::vector<std::pair<double, Code>> best(vocabulary);
  for (const RuleId rule : grammar.rules()) {
    if (const Code code = grammar.body(rule)[0]; is_word(code)) {
      best[code ^ word_bit] =
          std::max(best[code ^ word_bit], {grammar.count(rule), grammar.head(rule)});
    }
  }
  for (std::size_t at = 0; at < text.words.size(); ++at) {
    text.tags[at] =
        text.words[at] == no_symbol ? TaggedText::boundary : 1 + best[text.words[at]].second;
  }
  text.renumber_tags();
  return text;
}

/// A grammar with its counts, and how well it describes some sentences.
struct Fit {
  CountedGrammar grammar;
  double length = std::numeric_limits<double>::infinity();
  double unparsed_share = 1;
};

/// How a descent from a thinned grammar differs.
struct Detour {
  /// The first rounds, in which only the phrases that are there gain rules.
  std::size_t closed_rounds = 0;
  /// It gives up when at its pace it would take long to get to this length.
  double to_beat = std::numeric_limits<double>::infinity();
};

/// It counts steps and not seconds, so that the grammar is the same however busy the machine is.
/// It refers to all that it is given.
class Search {
 public:
  /// Some seconds' worth, in all.
  static constexpr std::uint64_t budget = 850'000'000;

  Search(const TaggedExamples& examples, Random& random, std::uint64_t& spent,
         const Progress& progress)
      : examples_(&examples), random_(&random), spent_(&spent), progress_(&progress) {}

  /// Starts from the commonest sequences of classes, and from short sentences, which show the
  /// phrases that longer ones are made of.
  Fit grow(CountedGrammar lexicon, std::span<const Sentence> sentences) {
    constexpr std::size_t first_rules = 30;
    for (const Sentence& sentence : sentences) {
      lexicon.add(CountedGrammar::start, sentence.tags, 1);
    }
    std::vector<RuleId> whole = lexicon.rules_of(CountedGrammar::start);
    sort_by(whole, [&](RuleId rule) { return -lexicon.count(rule); });
    for (const RuleId rule : std::span(whole).subspan(std::min(first_rules, whole.size()))) {
      lexicon.remove(rule);
    }
    *spent_ += Restructurer(lexicon).run();
    for (const std::size_t tenths : {3U, 5U, 7U}) {
      const std::size_t longest = sentences[sentences.size() * tenths / 10].words.size();
      const auto end = std::ranges::partition_point(
          sentences, [&](const Sentence& one) { return one.words.size() <= longest; });
      if (Fit fit = descend(lexicon, {sentences.begin(), end}, 1); fit.unparsed_share < 1) {
        lexicon = std::move(fit.grammar);
      }
    }
    return descend(std::move(lexicon), sentences, 2);
  }

  /// Alternates between parsing, reshaping the rules and adding rules, until `patience` rounds in
  /// a row bring next to nothing. Returns the best that it met.
  Fit descend(CountedGrammar grammar, std::span<const Sentence> sentences, std::size_t patience,
              const Detour& detour = {}) {
    const std::uint64_t limit = *spent_ + budget / 4;
    Fit best{grammar};
    std::array<double, 2> earlier{};
    for (std::size_t round = 0, idle = 0;; ++round) {
      progress_->step("searching for rules", std::min(*spent_, budget), budget);
      Treebank treebank(grammar, *examples_, sentences, *random_);
      treebank.drop_needless_rules();
      *spent_ += treebank.work();
      const double length = treebank.length();
      idle = length < best.length - worthwhile(sentences) ? 0 : idle + 1;
      const bool hopeless = round > detour.closed_rounds + 2 &&
                            length - 4 * (earlier[round % 2] - length) > detour.to_beat;
      earlier[round % 2] = length;
      if (length < best.length) {
        best = {grammar.compacted(), length,
                static_cast<double>(treebank.unparsed()) / static_cast<double>(sentences.size())};
      }
      if ((idle >= patience && round > detour.closed_rounds) || hopeless || *spent_ > limit) {
        return best;
      }
      if (round % 2 == 0 || !split_by_sibling(grammar, treebank.derivations())) {
        grammar = split_by_place(grammar, treebank.derivations());
      }
      *spent_ += Restructurer(grammar).run();
      RuleFinder finder(grammar, *examples_, round >= detour.closed_rounds);
      add_rules(finder, treebank, sentences, round, idle > 0);
    }
  }

  /// Early rules, such as Det -> Det N Prep Det, can be right and still bar the way to better
  /// ones. So this drops some of the lesser rules and descends again, until `patience` tries in a
  /// row fail or `limit` steps are spent.
  Fit perturb(Fit best, std::span<const Sentence> sentences, std::size_t patience,
              std::uint64_t limit) {
    for (std::size_t tries = 0, failures = 0; failures < patience && *spent_ < limit; ++tries) {
      Fit fit = descend(thinned(best.grammar, tries), sentences, 2,
                        {.closed_rounds = tries % 3 == 1 ? 0U : 2U, .to_beat = best.length});
      failures = fit.length < best.length - 2 * worthwhile(sentences) ? 0 : failures + 1;
      if (fit.length < best.length) {
        best = std::move(fit);
      }
    }
    return best;
  }

  /// Splits several times in a row before anything may merge again, so that a difference between
  /// two places can reach the rules, deep below, that it bears on.
  Fit deepen(Fit best, std::span<const Sentence> sentences, std::uint64_t limit) {
    constexpr std::size_t levels = 3;
    for (bool better = true; better && *spent_ < limit;) {
      CountedGrammar grammar = best.grammar;
      for (std::size_t level = 0; level < levels; ++level) {
        const Treebank treebank(grammar, *examples_, sentences, *random_);
        grammar = split_by_place(grammar, treebank.derivations(), true);
        *spent_ += 2 * treebank.work();
      }
      Fit fit = descend(std::move(grammar), sentences, 2);
      better = fit.length < best.length - 4 * worthwhile(sentences);
      if (fit.length < best.length) {
        best = std::move(fit);
      }
    }
    return best;
  }

  /// Noise is often a one-word error in a good sentence. Where some is left unparsed, the commonest
  /// errors have become rules: this drops those that are no more frequent than that much noise
  /// would make them.
  Fit without_noise_rules(Fit fit, std::span<const Sentence> sentences) {
    const double noise = fit.unparsed_share * static_cast<double>(sentences.size());
    if (fit.unparsed_share < 0.005 || sentences.size() < fewest_for_noise) {
      return fit;
    }
    CountedGrammar& grammar = fit.grammar;
    const auto vocabulary = static_cast<double>(examples_->occurrences.size());
    const double words =
        std::accumulate(examples_->occurrences.begin(), examples_->occurrences.end(), 0.0);
    const double scale = words * static_cast<double>(sentences.size()) /
                         static_cast<double>(examples_->sentences.size());
    for (const RuleId rule : grammar.rules()) {
      const Code first = grammar.body(rule)[0];
      const double total = grammar.total(grammar.head(rule));
      const bool noisy =
          is_word(first)
              ? grammar.count(rule) < std::min(8 * noise * total / scale / vocabulary,
                                               examples_->occurrences[first ^ word_bit] / 20)
              : grammar.count(rule) <
                    std::min(noise * total / scale / 2, std::max(total, noise) / 20);
      const bool chance = fit.unparsed_share > 0.5 && !is_word(first) && grammar.count(rule) < 5;
      if (noisy || chance) {
        grammar.remove(rule);
      }
    }
    const Treebank treebank(grammar, *examples_, sentences, *random_);
    fit.unparsed_share =
        static_cast<double>(treebank.unparsed()) / static_cast<double>(sentences.size());
    Restructurer(grammar).run();
    return fit;
  }

 private:
  /// Fewer nats than this may be the luck of the draw.
  static double worthwhile(std::span<const Sentence> sentences) {
    return 5 + static_cast<double>(sentences.size()) / 500;
  }

  /// Sentences that parse may show a better rule too, but they take long, so a part is tried, and
  /// only now and then.
  void add_rules(RuleFinder& finder, const Treebank& treebank, std::span<const Sentence> sentences,
                 std::size_t round, bool stuck) {
    if (round % 2 == 0 && (stuck || 50 * treebank.unparsed() < sentences.size())) {
      const std::size_t stride = sentences.size() / 1500 + 1;
      std::vector<Sentence> some;
      for (std::size_t i = random_->below(stride); i < sentences.size(); i += stride) {
        some.push_back(sentences[i]);
      }
      finder.add_rules(some, treebank.odds(), 1 / static_cast<double>(stride));
    } else {
      // While there is progress, a rule must beat the background, however rare noise has become.
      finder.add_rules(treebank.unexplained(), std::max(treebank.odds(), stuck ? 0.0 : 1.0));
    }
    *spent_ += finder.work();
  }

  /// By turns without rules of low count, of low probability, and any. A phrase keeps its
  /// commonest.
  [[nodiscard]] CountedGrammar thinned(CountedGrammar grammar, std::size_t turn) const {
    std::vector<std::pair<double, RuleId>> lesser;
    for (Code head = 0; head < grammar.nonterminal_count(); ++head) {
      std::vector<RuleId> rules =
          grammar.is_class(head) ? std::vector<RuleId>() : grammar.rules_of(head);
      sort_by(rules, [&](RuleId rule) { return -grammar.count(rule); });
      for (std::size_t i = 1; i < rules.size(); ++i) {
        const std::array measures{grammar.count(rules[i]), grammar.probability(rules[i]),
                                  grammar.count(rules[i]), 1.0};
        lesser.emplace_back(measures[turn % measures.size()] * (0.3 + random_->unit()), rules[i]);
      }
    }
    std::ranges::sort(lesser);
    lesser.resize(random_->between((lesser.size() + 7) / 8, (lesser.size() + 1) / 2));
    for (const auto& [measure, rule] : lesser) {
      grammar.remove(rule);
    }
    return grammar;
  }

  const TaggedExamples* examples_;
  Random* random_;
  std::uint64_t* spent_;
  const Progress* progress_;
};

}  // namespace langspan::detail::mdl
