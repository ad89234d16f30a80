#pragma once

#include <boost/core/noinit_adaptor.hpp>
#include <cstddef>
#include <string>
#include <vector>

#include <langspan/core/alphabet.hpp>

namespace langspan {

/// A vector whose `resize` leaves new elements unwritten, for buffers that are filled at once.
template <std::semiregular T>
using Buffer = std::vector<T, boost::noinit_adaptor<std::allocator<T>>>;

/// Words stored end to end.
class Corpus {
 public:
  class Iterator {
   public:
    using value_type = WordView;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    Iterator(const Corpus& corpus, std::size_t index) : corpus_(&corpus), index_(index) {}

    WordView operator*() const { return (*corpus_)[index_]; }
    Iterator& operator++() {
      ++index_;
      return *this;
    }
    Iterator operator++(int) { return {*corpus_, index_++}; }
    bool operator==(const Iterator&) const = default;

   private:
    const Corpus* corpus_ = nullptr;
    std::size_t index_ = 0;
  };

  [[nodiscard]] std::size_t size() const { return ends_.size() - 1; }
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] WordView operator[](std::size_t index) const {
    return {symbols_.data() + ends_[index], ends_[index + 1] - ends_[index]};
  }
  [[nodiscard]] Iterator begin() const { return {*this, 0}; }
  [[nodiscard]] Iterator end() const { return {*this, size()}; }
  [[nodiscard]] WordView symbols() const { return symbols_; }
  bool operator==(const Corpus&) const = default;

  void add(WordView word) {
    symbols_.insert(symbols_.end(), word.begin(), word.end());
    end_word();
  }
  void add_symbol(Symbol symbol) { symbols_.push_back(symbol); }
  void end_word() { ends_.push_back(symbols_.size()); }

  void clear() {
    symbols_.clear();
    ends_.resize(1);
  }

  /// Replaces each symbol s by `renumbered[s]`.
  void renumber(WordView renumbered) {
    for (Symbol& symbol : symbols_) {
      symbol = renumbered[symbol];
    }
  }

  /// For readers that fill the storage in bulk. Word i is `symbols[ends[i]]` up to
  /// `symbols[ends[i + 1]]`; `ends` starts with 0 and ends with the number of symbols.
  struct Storage {
    Buffer<Symbol>& symbols;
    Buffer<std::size_t>& ends;
  };
  Storage storage() { return {.symbols = symbols_, .ends = ends_}; }

 private:
  Buffer<Symbol> symbols_;
  Buffer<std::size_t> ends_{0};
};

std::vector<std::string> spell_each(const Corpus& words, const Alphabet& alphabet);

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/core/detail/corpus_impl.hpp>
#endif
