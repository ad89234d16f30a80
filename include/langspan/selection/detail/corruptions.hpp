#pragma once

// Corrupted examples. They stand in for the bad strings that the learner is never shown: a
// constraint that rejects none of them beyond what others do is not worth its false alarms.

#include <algorithm>
#include <cstddef>
#include <utility>

#include <langspan/core/corpus.hpp>
#include <langspan/core/random.hpp>

namespace langspan::selection {

class Corrupter {
 public:
  Corrupter(const Corpus& examples, std::size_t alphabet_size)
      : examples_(&examples), alphabet_size_(alphabet_size) {}

  /// The same every time.
  Corpus run(std::size_t most = 200'000) && {
    constexpr std::size_t most_symbols = 8'000'000;
    const auto by_alphabet = std::min<std::size_t>(12'000 + 300 * alphabet_size_, most);
    const std::size_t wanted = std::min(by_alphabet, 2000 + 20 * examples_->symbols().size());
    const std::size_t longest = std::ranges::max(*examples_, {}, &WordView::size).size();
    Corpus corrupted;
    corrupted.end_word();
    while (alphabet_size_ > 0 && corrupted.size() < wanted &&
           (corrupted.symbols().size() < most_symbols || corrupted.size() < 8)) {
      const WordView example = pick();
      word_.assign(example.begin(), example.end());
      do {
        if (word_.empty() || random_.below(2) == 0) {
          edit_symbol();
        } else {
          edit_block();
        }
      } while (random_.below(4) == 0);
      // A longer one may be a member that only the lengths of the sample speak against.
      if (word_.size() <= longest + 1) {
        corrupted.add(word_);
      }
    }
    return corrupted;
  }

 private:
  WordView pick() { return (*examples_)[random_.below(examples_->size())]; }

  Symbol any_symbol() {
    const WordView all = examples_->symbols();
    return all.empty() || random_.below(2) == 0 ? static_cast<Symbol>(random_.below(alphabet_size_))
                                                : all[random_.below(all.size())];
  }

  Word::iterator at(std::size_t place) {
    return word_.begin() + static_cast<std::ptrdiff_t>(place);
  }
  Word::iterator any_place() { return at(random_.below(word_.size())); }
  Word::iterator any_gap() { return at(random_.below(word_.size() + 1)); }

  void edit_symbol() {
    const std::size_t kind = word_.empty() ? 0 : random_.below(6);
    const Symbol symbol = any_symbol();
    const auto place = kind == 0 ? any_gap() : any_place();
    if (kind == 0) {
      word_.insert(place, symbol);
    } else if (kind == 1) {
      word_.erase(place);
    } else if (kind == 2) {
      *place = symbol;
    } else if (kind == 3) {
      std::iter_swap(place, place == word_.begin() ? place : place - 1);
    } else if (kind == 4) {
      std::iter_swap(place, any_place());
    } else {
      const Symbol moved = *place;
      word_.erase(place);
      word_.insert(any_gap(), moved);
    }
  }

  void edit_block() {
    const auto first = any_place();
    const auto last = first + 1 +
                      static_cast<std::ptrdiff_t>(random_.below(static_cast<std::size_t>(
                          std::min<std::ptrdiff_t>(word_.end() - first, 8))));
    const Word block(first, last);
    const WordView other = pick();
    switch (random_.below(8)) {
      case 0:
        word_.erase(first, last);
        break;
      case 1:
        word_.insert(first, block.begin(), block.end());
        break;
      case 2:
        word_.erase(first, last);
        word_.insert(any_gap(), block.begin(), block.end());
        break;
      case 3:
        word_.erase(first, word_.end());
        break;
      case 4:
        word_ = block;
        break;
      case 5:
        word_.insert(word_.end(), other.begin(), other.end());
        break;
      default:
        splice(first, other);
    }
  }

  /// Goes on as another example does, from the same symbol if it has one: every neighbourhood
  /// stays plausible, and only constraints that reach far can tell.
  void splice(Word::iterator place, WordView other) {
    const auto start = other.begin() + static_cast<std::ptrdiff_t>(random_.below(other.size() + 1));
    auto from = std::find(start, other.end(), *place);
    from = from == other.end() ? std::find(other.begin(), start, *place) : from;
    word_.erase(place, word_.end());
    word_.insert(word_.end(), from, other.end());
  }

  const Corpus* examples_;
  std::size_t alphabet_size_;
  Random random_{0};
  Word word_;
};

}  // namespace langspan::selection
