#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include <langspan/core/detail/scan.hpp>
#include <langspan/core/detail/simd.hpp>
#include <langspan/io/detail/bytes/byte_reader.hpp>
#include <langspan/io/detail/text/byte_vectors.hpp>
#include <langspan/io/detail/text/split_line.hpp>
#include <langspan/io/detail/text/word_cache.hpp>

namespace langspan::io::detail {

/// Turns blocks into symbols, on one thread. For each window of text, vector code lists the stops
/// (the bytes that end a word or line, or are unusual), and a loop handles what lies between them.
/// A line with anything unusual goes to `split_line`, whose names are then cached.
class Tokenizer : public langspan::detail::Encoded {
 public:
  /// From one call to the next, `known` may only grow. Pads the block's text.
  void run(Block& block, const Alphabet& known) {
    start(block, known);
    with_vectors([&]<std::size_t Bytes>(VectorBytes<Bytes>) {
      if (block.splitting == Splitting::words) {
        read_words<ByteVectors<(Bytes > 16)>>();
      } else {
        read_chars<ByteVectors<(Bytes > 16)>>();
      }
    });
    strings.storage().ends.resize(cursor_.string + 1);
    strings.storage().symbols.resize(cursor_.symbol);
  }

 private:
  static constexpr std::size_t window = 4096;
  static constexpr std::size_t padding = 64;

  /// What comes next: the byte to read, the symbol to write and the string that it belongs to.
  struct Cursor {
    std::size_t byte = 0;
    std::size_t symbol = 0;
    std::size_t string = 0;
  };

  void start(Block& block, const Alphabet& known) {
    const std::size_t size = block.text.size();
    block.text.resize(size + padding, 'x');
    block.skipped.clear();
    block_ = &block;
    text_ = {block.text.data(), size};
    known_ = &known;
    cursor_ = {};
    fresh = {};
    codes_ = {};
    for (char byte = ' '; byte <= '~'; ++byte) {
      if (may_cache(byte)) {
        codes_.set(static_cast<unsigned char>(byte), known.find({&byte, 1}));
      }
    }
    strings.clear();
    strings.storage().symbols.resize(size + padding);
    strings.storage().ends.resize(block.lines + 2);
  }

  template <class Vectors>
  [[gnu::always_inline]] void read_chars() {
    alignas(64) std::array<std::uint8_t, window + padding> codes{};
    while (cursor_.byte < text_.size()) {
      const std::size_t base = cursor_.byte;
      const std::size_t size = std::min(window, text_.size() - base);
      const char* const text = text_.data() + base;
      std::uint32_t* last = stops_.data();
      for (std::uint32_t at = 0; at < size; at += 64) {
        Vectors::translate(text + at, codes_, &codes[at]);
        last = list_bits(Vectors::within(&codes[at], ByteCodes::none, ByteCodes::none), at, last);
      }
      last = std::lower_bound(stops_.data(), last, size);
      *last = static_cast<std::uint32_t>(size);
      for (const std::uint32_t* stop = stops_.data(); stop <= last;) {
        stop = copy_lines<Vectors>(codes.data(), base, stop, last);
        if (stop == last) {
          break;
        }
        finish_unusual_line(cursor_.byte);
        while (stop <= last && base + *stop < cursor_.byte) {
          ++stop;
        }
      }
    }
  }

  /// Copies codes up to the first stop that does not end a plain line, or to `last`; returns it.
  template <class Vectors>
  [[gnu::always_inline]] const std::uint32_t* copy_lines(const std::uint8_t* codes,
                                                         std::size_t base,
                                                         const std::uint32_t* stop,
                                                         const std::uint32_t* last) {
    const char* const text = text_.data() + base;
    Symbol* const symbols = strings.storage().symbols.data();
    std::size_t* const ends = strings.storage().ends.data();
    auto [at, symbol, string] = cursor_;
    at -= base;
    for (std::size_t line_start = ends[string];; ++stop) {
      const std::size_t end = *stop;
      std::size_t copied = 0;
      do {
        Vectors::widen(codes + at + copied, symbols + symbol + copied);
        copied += 32;
      } while (at + copied < end);
      symbol += end - at;
      at = end;
      if (text[end] == '\r' && stop != last) [[unlikely]] {
        ++at;
        continue;
      }
      if (stop == last || text[end] != '\n' || symbol == line_start) [[unlikely]] {
        break;
      }
      ends[++string] = line_start = symbol;
      ++at;
    }
    cursor_ = {.byte = base + at, .symbol = symbol, .string = string};
    return stop;
  }

  template <class Vectors>
  [[gnu::always_inline]] void read_words() {
    for (std::size_t base = 0; base < text_.size(); base = std::max(base + window, cursor_.byte)) {
      const std::size_t size = std::min(window, text_.size() - base);
      std::uint32_t* last = stops_.data();
      for (std::size_t at = base; at < base + size; at += 64) {
        last = list_bits(Vectors::within(text_.data() + at, 0, ' '), static_cast<std::uint32_t>(at),
                         last);
      }
      for (const std::uint32_t* stop = stops_.data(); stop != last;) {
        stop = words_.holds_only_tiny_words() ? look_up_words<true>(stop, last)
                                              : look_up_words<false>(stop, last);
        if (stop != last) {
          take_unusual_word(*stop);
        }
        while (stop != last && *stop < cursor_.byte) {
          ++stop;
        }
      }
    }
  }

  /// Takes cached words up to the first stop with anything else before it or in it; returns it.
  template <bool Tiny>
  [[gnu::always_inline]] const std::uint32_t* look_up_words(const std::uint32_t* stop,
                                                            const std::uint32_t* last) {
    constexpr std::uint64_t whitespace = (std::uint64_t{1} << 32U) | (0b11111U << 9U);
    const char* const text = text_.data();
    Symbol* const symbols = strings.storage().symbols.data();
    std::size_t* line_start = &strings.storage().ends[cursor_.string];
    const WordCache::View cache = words_.view();
    std::size_t at = cursor_.byte;
    std::size_t symbol = cursor_.symbol;
    for (; stop != last; ++stop) {
      const std::size_t end = *stop;
      const auto mark = static_cast<unsigned char>(text[end]);
      if (((whitespace >> mark) & 1U) == 0) [[unlikely]] {
        break;
      }
      const Symbol found = cache.find<Tiny>(text + at, end - at, *known_);
      if (found != no_symbol) [[likely]] {
        symbols[symbol++] = found;
      } else if (end > at || symbol == *line_start) {
        break;
      }
      line_start[1] = symbol;
      line_start += mark == '\n' ? 1 : 0;
      at = end + 1;
    }
    const auto string = static_cast<std::size_t>(line_start - strings.storage().ends.data());
    cursor_ = {.byte = at, .symbol = symbol, .string = string};
    return stop;
  }

  /// A word that is not cached or has a control character after it, or a line's first whitespace.
  [[gnu::noinline]] void take_unusual_word(std::size_t end) {
    const std::string_view word = text_.substr(cursor_.byte, end - cursor_.byte);
    if (!is_space(text_[end]) || !is_plain_ascii(word)) {
      finish_unusual_line(end);
      return;
    }
    if (!word.empty()) {
      strings.storage().symbols[cursor_.symbol++] = take_name(word);
    }
    cursor_.byte = end + 1;
    if (text_[end] == '\n') {
      end_line();
    }
  }

  /// Reads the whole line that holds that byte again.
  [[gnu::noinline]] void finish_unusual_line(std::size_t byte) {
    std::string_view rest = text_.substr(byte == 0 ? 0 : text_.rfind('\n', byte - 1) + 1);
    const std::string_view line = take_line(rest);
    cursor_.byte = text_.size() - rest.size();
    const auto [symbols, ends] = strings.storage();
    cursor_.symbol = ends[cursor_.string];
    if (!take_cached_characters(line)) {
      word_.clear();
      try {
        split_line(line, block_->splitting, scratch_,
                   [&](std::string_view name) { word_.push_back(take_name(name)); });
      } catch (const Error&) {
        std::rethrow_exception(with_place(block_->origin(cursor_.string + block_->skipped.size())));
      }
      // Normalising can make more symbols than there were bytes.
      symbols.resize(symbols.size() + word_.size() - std::min(word_.size(), line.size()));
      std::ranges::copy(word_, &symbols[cursor_.symbol]);
      cursor_.symbol += word_.size();
    }
    end_line();
  }

  /// Most text outside ASCII needs no normalising, which is far slower than this.
  bool take_cached_characters(std::string_view line) {
    if (by_point_.empty() || splits_words()) {
      return false;
    }
    Symbol* const first = &strings.storage().symbols[cursor_.symbol];
    Symbol* next = first;
    for (const auto* at = line.begin(); at != line.end(); ++next) {
      const char32_t point = boost::locale::utf::utf_traits<char>::decode(at, line.end());
      if (point >= by_point_.size() || by_point_[point] == no_symbol) {
        return false;
      }
      *next = by_point_[point];
    }
    cursor_.symbol += static_cast<std::size_t>(next - first);
    return true;
  }

  void end_line() {
    Buffer<std::size_t>& ends = strings.storage().ends;
    if (cursor_.symbol == ends[cursor_.string] && !block_->keep_empty) {
      block_->skipped.push_back(cursor_.string);
    } else {
      ends[++cursor_.string] = cursor_.symbol;
    }
  }

  [[nodiscard]] bool splits_words() const { return block_->splitting == Splitting::words; }

  /// Whitespace that may have to be trimmed must stay unusual.
  [[nodiscard]] bool may_cache(char byte) const {
    return !is_space(byte) || block_->splitting == Splitting::chars;
  }

  /// Also fills the caches. A fresh name's number holds for one block, and so do `codes_`.
  Symbol take_name(std::string_view name) {
    const Symbol symbol = Encoded::symbol_of(name, *known_);
    const bool known = symbol < known_->size();
    if (splits_words()) {
      if (known) {
        words_.add(name, symbol);
      }
      return symbol;
    }
    if (!may_cache(name[0])) {
      return symbol;
    }
    const auto* at = name.begin();
    const char32_t point = boost::locale::utf::utf_traits<char>::decode_valid(at);
    codes_.set(static_cast<unsigned char>(name[0]), symbol);
    if (known && (point >= 128 || !by_point_.empty()) && never_combines(point)) {
      by_point_.resize(std::max<std::size_t>(by_point_.size(), point + 1), no_symbol);
      by_point_[point] = symbol;
    }
    return symbol;
  }

  Block* block_ = nullptr;
  const Alphabet* known_ = nullptr;
  std::string_view text_;
  Cursor cursor_;
  std::array<std::uint32_t, window + 8> stops_{};
  ByteCodes codes_;
  Word by_point_;
  WordCache words_;
  Word word_;
  std::string scratch_;
};

}  // namespace langspan::io::detail
