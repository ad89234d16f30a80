#pragma once

// The examples, with a model for those that no grammar explains.

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include <langspan/distributional/detail/mdl/neighbours.hpp>

namespace langspan::detail::mdl {

struct Sentence {
  WordView words{};
  std::span<const Tag> tags{};
  /// The probability of its words, given their tags; and its probability as noise. Like all weights
  /// of sentences, they are divided by the frequencies of the words.
  double lexical = 0;
  double background = 0;
};

/// The background is a chain of word classes. A rule is worth having only if it explains
/// sentences better than that. This refers to the text.
struct TaggedExamples {
  /// In the order of the text.
  std::vector<Sentence> sentences;
  /// By word.
  std::vector<double> occurrences;
  std::vector<double> frequencies;

  TaggedExamples(const TaggedText& text, std::size_t vocabulary) : occurrences(vocabulary) {
    const std::size_t tags = text.tag_count;
    const auto size = static_cast<double>(text.words.size() - 1);
    std::vector<double> singles(tags);
    std::vector<double> pairs(tags * tags);
    Interner<std::uint32_t> entries;
    std::vector<double> entry_counts;
    std::vector<std::uint32_t> entry_at(text.words.size());
    for (std::size_t at = 1; at < text.words.size(); ++at) {
      ++singles[text.tags[at]];
      ++pairs[text.tags[at - 1] * tags + text.tags[at]];
      entry_at[at] = entries.intern(std::array{text.tags[at], text.words[at]});
      entry_counts.resize(entries.size());
      ++entry_counts[entry_at[at]];
      if (text.words[at] != no_symbol) {
        ++occurrences[text.words[at]];
      }
    }
    for (const double count : occurrences) {
      frequencies.push_back(count / size);
    }
    double weight = 1;
    double lexical = 1;
    for (std::size_t begin = 1, at = 1; at < text.words.size(); ++at) {
      const Tag before = text.tags[at - 1];
      const Tag tag = text.tags[at];
      // Each pair is left out of its own estimate.
      const double chained =
          (pairs[before * tags + tag] - 1 + singles[tag] / size) / singles[before];
      weight *= 0.9 * chained + 0.1 * singles[tag] / size;
      if (tag != TaggedText::boundary) {
        lexical *= entry_counts[entry_at[at]] / singles[tag] / frequencies[text.words[at]];
        continue;
      }
      sentences.push_back({std::span(text.words).subspan(begin, at - begin),
                           std::span(text.tags).subspan(begin, at - begin), lexical,
                           std::max(weight * lexical, 1e-200)});
      weight = lexical = 1;
      begin = at + 1;
    }
  }
};

/// With fewer examples than this, none can be told to be noise.
inline constexpr std::size_t fewest_for_noise = 200;

/// Positions are the bits of one machine word.
inline constexpr std::size_t longest_sentence = 63;

/// The first `count` sentences of a size to search in: the shortest first, and equal ones together.
inline std::vector<Sentence> working_set(const TaggedExamples& examples, std::size_t count) {
  std::vector<Sentence> taken;
  for (const Sentence& sentence : examples.sentences) {
    if (taken.size() < count && !sentence.words.empty() &&
        sentence.words.size() <= longest_sentence) {
      taken.push_back(sentence);
    }
  }
  std::ranges::stable_sort(taken, [](const Sentence& a, const Sentence& b) {
    return a.words.size() != b.words.size()
               ? a.words.size() < b.words.size()
               : std::ranges::lexicographical_compare(a.words, b.words);
  });
  return taken;
}

/// The odds that a sentence is noise. They never quite reach 0 or infinity.
inline double noise_odds(std::size_t unexplained, std::size_t all) {
  return static_cast<double>(unexplained + 1) / static_cast<double>(all - unexplained + 1);
}

}  // namespace langspan::detail::mdl
