#pragma once

#include <algorithm>
#include <vector>

#include <langspan/distributional/detail/oracles/regularities.hpp>
#include <langspan/distributional/detail/oracles/teacher.hpp>
#include <langspan/distributional/detail/search/draft.hpp>

namespace langspan::detail::search {

/// Measures how unlike the known members a string is, by the bigrams and trigrams of blocks that
/// they show and the laws that their counts of blocks obey.
class Novelty {
 public:
  /// Nothing new, a new trigram, one new bigram, more new bigrams; then the same with a broken law.
  static constexpr std::size_t levels = 8;

  /// It follows both as they change.
  Novelty(const Teacher& teacher, const Draft& draft) : teacher_(&teacher), draft_(&draft) {}

  [[nodiscard]] std::size_t level(WordView word) {
    catch_up();
    Word blocks = in_blocks(word);
    std::size_t bigrams = 0;
    bool trigrams = false;
    for (std::size_t place = 0; place <= blocks.size() && bigrams < 2; ++place) {
      bigrams += ngrams_.contains(NGrams::ending_at(blocks, place, 2)) ? 0 : 1;
      trigrams = trigrams || !ngrams_.contains(NGrams::ending_at(blocks, place, 3));
    }
    blocks.push_back(constant);
    return bigrams + (trigrams ? 1 : 0) + (laws_.hold(blocks) ? 0 : levels / 2);
  }

  /// A few of the sentences, which between them show the most that no known member does: new
  /// bigrams first, then new trigrams, each in the shortest sentence. A grammar's errors hide
  /// there.
  [[nodiscard]] std::vector<Word> most_novel(std::vector<Word> sentences, std::size_t count) {
    catch_up();
    sort_by_length(sentences);
    std::vector<Word> chosen;
    NGrams shown;
    for (std::size_t size = 2; size <= 3; ++size) {
      for (std::size_t i = 0; i < sentences.size() && chosen.size() < count; ++i) {
        const Word blocks = in_blocks(sentences[i]);
        bool novel = false;
        for (std::size_t place = 0; place <= blocks.size(); ++place) {
          const NGrams::Gram gram = NGrams::ending_at(blocks, place, size);
          novel = (!ngrams_.contains(gram) && shown.insert(gram)) || novel;
        }
        if (novel) {
          chosen.push_back(sentences[i]);
        }
      }
    }
    return chosen;
  }

 private:
  /// Counted once in every string, so that a law may have a constant term.
  static constexpr Symbol constant = 0;

  [[nodiscard]] Word in_blocks(WordView word) const {
    Word blocks;
    blocks.reserve(word.size() + 1);
    for (const Symbol terminal : word) {
      blocks.push_back(numbers_[terminal]);
    }
    return blocks;
  }

  void catch_up() {
    if (blocks_seen_ != draft_->block_of()) {
      restart();
    }
    for (; read_ < teacher_->size(); ++read_) {
      if (teacher_->answer(read_)) {
        Word blocks = in_blocks(teacher_->word(read_));
        ngrams_.observe(blocks);
        blocks.push_back(constant);
        laws_.observe(blocks);
      }
    }
  }

  void restart() {
    constexpr Symbol most_counted = 257;
    blocks_seen_ = draft_->block_of();
    numbers_.resize(blocks_seen_.size());
    Symbol count = constant + 1;
    for (Symbol terminal = 0; terminal < numbers_.size(); ++terminal) {
      const Symbol first = draft_->representative(terminal);
      numbers_[terminal] = first == terminal ? count++ : numbers_[first];
    }
    laws_ = {count, std::min(count, most_counted), CountingLaws::Parities::kept};
    ngrams_ = {};
    read_ = 0;
  }

  const Teacher* teacher_;
  const Draft* draft_;
  Word blocks_seen_;
  /// For each terminal, a number from 1 up that it shares with the others of its block.
  Word numbers_;
  CountingLaws laws_{1, 1, CountingLaws::Parities::kept};
  NGrams ngrams_;
  std::size_t read_ = 0;
};

}  // namespace langspan::detail::search
