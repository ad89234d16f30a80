#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <unordered_set>
#include <vector>

#include <langspan/distributional/detail/teacher.hpp>
#include <langspan/distributional/search/draft.hpp>

namespace langspan::detail::search {

/// Measures how unlike the known members a string is. It knows which pairs and triples of blocks
/// they show, and the linear laws that their counts of blocks obey, such as two counts being equal
/// or one being even.
class Novelty {
 public:
  /// Nothing new, a new triple, one new pair, more new pairs; then the same with a broken law.
  static constexpr std::size_t levels = 8;

  /// It follows both as they change.
  Novelty(const Teacher& teacher, const Draft& draft) : teacher_(&teacher), draft_(&draft) {}

  [[nodiscard]] std::size_t level(WordView word) {
    catch_up();
    std::size_t pairs = 0;
    bool triples = false;
    for (std::size_t end = 1; end <= word.size() + 1 && pairs < 2; ++end) {
      pairs += runs_.contains(run_before(word, end, 2)) ? 0 : 1;
      triples = triples || !runs_.contains(run_before(word, end, 3));
    }
    const bool lawful =
        std::ranges::all_of(laws_, [&](const Law& law) { return value(law, word) == 0; });
    return pairs + (triples ? 1 : 0) + (lawful ? 0 : levels / 2);
  }

  /// A few of the sentences, which between them show the most that no known member does: new pairs
  /// first, then new triples, each in the shortest sentence. A grammar's errors hide there.
  [[nodiscard]] std::vector<Word> most_novel(std::vector<Word> sentences, std::size_t count) {
    catch_up();
    sort_by_length(sentences);
    std::vector<Word> chosen;
    std::unordered_set<std::uint64_t> shown;
    for (std::size_t size = 2; size <= 3; ++size) {
      for (const Word& sentence : sentences) {
        bool novel = false;
        for (std::size_t end = 1; end <= sentence.size() + 1 && chosen.size() < count; ++end) {
          const std::uint64_t run = run_before(sentence, end, size);
          novel = (!runs_.contains(run) && shown.insert(run).second) || novel;
        }
        if (novel) {
          chosen.push_back(sentence);
        }
      }
    }
    return chosen;
  }

 private:
  /// A weight for each block, then a constant; members sum to 0 modulo 2^64.
  using Law = std::vector<std::uint64_t>;

  void catch_up() {
    if (blocks_seen_ != draft_->block_of || leader_.empty()) {
      restart();
    }
    for (; read_ < teacher_->size(); ++read_) {
      if (teacher_->answer(read_)) {
        observe(teacher_->word(read_));
      }
    }
  }

  void restart() {
    constexpr std::size_t most_laws = 256;
    leader_ = blocks_seen_ = draft_->block_of;
    laws_.clear();
    for (Symbol terminal = 0; terminal < leader_.size(); ++terminal) {
      leader_[terminal] = draft_->leader(terminal);
      if (leader_[terminal] == terminal && laws_.size() < most_laws) {
        laws_.emplace_back(leader_.size() + 1).at(terminal) = 1;
      }
    }
    laws_.emplace_back(leader_.size() + 1).back() = 1;
    runs_.clear();
    read_ = 0;
  }

  [[nodiscard]] std::uint64_t value(const Law& law, WordView word) const {
    std::uint64_t sum = law.back();
    for (const Symbol terminal : word) {
      sum += law[leader_[terminal]];
    }
    return sum;
  }

  /// A hash of the `size` blocks before a position, with marks beyond the ends.
  [[nodiscard]] std::uint64_t run_before(WordView word, std::size_t end, std::size_t size) const {
    std::uint64_t hash = 0;
    for (std::size_t back = 1; back <= size; ++back) {
      const bool inside = back <= end && end - back < word.size();
      hash = mix(hash + 1 + (inside ? leader_[word[end - back]] : no_symbol));
    }
    return hash;
  }

  /// Keeps the combinations of laws that the member obeys: one step of elimination modulo 2^64.
  void observe(WordView member) {
    for (std::size_t end = 1; end <= member.size() + 1; ++end) {
      runs_.insert({run_before(member, end, 2), run_before(member, end, 3)});
    }
    const auto twos = [&](const Law& law) { return std::countr_zero(value(law, member)); };
    const auto found = std::ranges::min_element(laws_, {}, twos);
    if (found == laws_.end() || twos(*found) == 64) {
      return;
    }
    const auto shift = static_cast<unsigned>(twos(*found));
    Law pivot = std::move(*found);
    laws_.erase(found);
    const std::uint64_t odd = value(pivot, member) >> shift;
    for (Law& law : laws_) {
      const std::uint64_t factor = value(law, member) >> shift;
      for (std::size_t i = 0; i < law.size(); ++i) {
        law[i] = odd * law[i] - factor * pivot[i];
      }
    }
    if (shift > 0) {
      for (std::uint64_t& weight : pivot) {
        weight <<= 64 - shift;
      }
      laws_.push_back(std::move(pivot));
    }
  }

  const Teacher* teacher_;
  const Draft* draft_;
  Word blocks_seen_;
  /// For each terminal, the first of its block.
  Word leader_;
  std::vector<Law> laws_;
  std::unordered_set<std::uint64_t> runs_;
  std::size_t read_ = 0;
};

}  // namespace langspan::detail::search
