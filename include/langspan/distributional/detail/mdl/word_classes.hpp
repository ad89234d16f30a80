#pragma once

// Words are alike when the frequencies of their neighbours' classes agree. A word whose neighbours
// are a mixture of several classes' belongs to each of them.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include <langspan/core/progress.hpp>
#include <langspan/core/random.hpp>
#include <langspan/distributional/detail/mdl/neighbours.hpp>
#include <langspan/grammar/detail/groups.hpp>

namespace langspan::detail::mdl {

class WordClassifier {
 public:
  /// At first the frequent words each have a class, and the others share one.
  WordClassifier(std::span<const WordView> sentences, std::size_t vocabulary) {
    text_.words.push_back(no_symbol);
    for (const WordView sentence : sentences) {
      text_.words.insert(text_.words.end(), sentence.begin(), sentence.end());
      text_.words.push_back(no_symbol);
    }
    places_ = {vocabulary, [&](auto add) {
                 for (std::uint32_t at = 0; at < text_.words.size(); ++at) {
                   if (text_.words[at] != no_symbol) {
                     add(text_.words[at], at);
                   }
                 }
               }};
    by_frequency_ = sorted_indices(
        vocabulary, [&](Symbol a, Symbol b) { return places_[a].size() > places_[b].size(); });
    text_.tags.assign(text_.words.size(), TaggedText::boundary);
    for (std::size_t rank = 0; rank < vocabulary; ++rank) {
      for (const std::uint32_t at : places_[by_frequency_[rank]]) {
        text_.tags[at] = static_cast<Tag>(1 + std::min(rank, frequent_words));
      }
    }
    text_.renumber_tags();
  }

  [[nodiscard]] const TaggedText& text() const { return text_; }

  void classify(Random& random, const Progress& progress) {
    constexpr std::size_t rounds = 5;
    for (std::size_t round = 0; round < rounds; ++round) {
      progress.step("finding word classes", round, rounds);
      while (merge_alike(round + 2 < rounds ? SIZE_MAX : most_classes)) {
      }
      retag(random);
    }
  }

 private:
  static constexpr std::size_t frequent_words = 400;
  static constexpr std::size_t most_classes = 56;
  /// What it costs, in nats, to list a word in one more class.
  static constexpr double entry_cost = 8;

  /// Joins classes to their most alike, if the evidence is for it or there are over `most`.
  bool merge_alike(std::size_t most) {
    const Neighbours neighbours(text_);
    const auto partners = neighbours.most_alike();
    const auto order = sorted_indices(
        partners.size(), [&](Tag a, Tag b) { return partners[a].evidence > partners[b].evidence; });
    const auto in_favour = static_cast<std::size_t>(
        std::ranges::count_if(partners, [](const auto& one) { return one.evidence > 0; }));
    const std::size_t excess = text_.tag_count - std::min(text_.tag_count, most);
    // The weaker half waits for the better contexts that these merges give.
    const std::size_t tried = in_favour > 0 ? (in_favour + 1) / 2 : (excess + 3) / 4;
    std::vector<Tag> joined(partners.size());
    std::iota(joined.begin(), joined.end(), 0);
    std::vector<bool> grown(partners.size());
    for (const Tag tag : std::span(order).first(tried)) {
      if (const Tag partner = partners[tag].tag; !grown[tag] && joined[partner] == partner) {
        joined[tag] = partner;
        grown[partner] = true;
      }
    }
    for (Tag& tag : text_.tags) {
      tag = joined[tag];
    }
    text_.renumber_tags();
    return tried > 0;
  }

  /// Closes each class that a mixture of others describes more briefly than its own frequencies.
  void close_mixed_classes(Neighbours& neighbours) const {
    const Groups<std::uint32_t> members(text_.tag_count, [&](auto add) {
      for (std::uint32_t at = 0; at < text_.tags.size(); ++at) {
        add(text_.tags[at], at);
      }
    });
    std::vector<bool> needed(text_.tag_count);
    for (const Tag tag : sorted_indices(text_.tag_count, [&](Tag a, Tag b) {
           return members[a].size() < members[b].size();
         })) {
      if (tag == TaggedText::boundary || needed[tag]) {
        continue;
      }
      const double words = neighbours.openness[tag];
      neighbours.openness[tag] = 0;
      const Mixture mixture = neighbours.explain(members[tag], entry_cost * words);
      if (mixture.length >= neighbours.own_length(tag)) {
        neighbours.openness[tag] = words;
        continue;
      }
      for (const auto& part : mixture.parts) {
        needed[part.tag] = true;
      }
    }
  }

  /// Gives each word the classes that explain its neighbours, and draws one for each occurrence.
  void retag(Random& random) {
    Neighbours neighbours(text_);
    for (const Symbol word : by_frequency_) {
      for (const std::uint32_t at : places_[word]) {
        neighbours.openness[text_.tags[at]] += 1 / static_cast<double>(places_[word].size());
      }
    }
    close_mixed_classes(neighbours);
    std::vector<Tag> tags = text_.tags;
    for (const Symbol word : by_frequency_) {
      const Mixture mixture = neighbours.explain_from_others(places_[word], entry_cost);
      for (const std::uint32_t at : places_[word]) {
        tags[at] = neighbours.draw(mixture, at, random);
      }
    }
    text_.tags = std::move(tags);
    text_.renumber_tags();
  }

  TaggedText text_;
  Groups<std::uint32_t> places_;
  std::vector<Symbol> by_frequency_;
};

}  // namespace langspan::detail::mdl
