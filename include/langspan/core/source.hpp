#pragma once

// Strings in memory as a `Source`.

#include <concepts>
#include <functional>
#include <memory>
#include <string>

#include <langspan/core/config.hpp>
#include <langspan/core/detail/string_encoder.hpp>

namespace langspan {
namespace detail {

/// A run of strings that its reader has marked out, and how to encode them.
struct MemoryBatch {
  std::size_t first = 0;
  std::size_t count = 0;
  /// About how many symbols and strings it should hold.
  std::size_t room = 0;
  std::function<void(const Alphabet&, Encoded&)> encoder;
  Encoded encoded;

  /// Takes strings from `first` on, of `total`, until there is no room. Returns their sizes' sum.
  template <std::invocable<std::size_t> SizeOf>
  std::size_t take(std::size_t total, SizeOf size_of) {
    std::size_t symbols = 0;
    for (; first + count < total && symbols + count < room; ++count) {
      symbols += size_of(first + count);
    }
    return symbols;
  }

  Encoded& encode(const Alphabet& known);

  [[nodiscard]] Origins origins() const;
};

/// Encodes some words of a corpus that has an alphabet of its own.
void translate(const Corpus& words, const Alphabet& names, std::size_t first, std::size_t count,
               const Alphabet& known, Encoded& out);

class MemorySource : public Source {
 public:
  // NOLINTNEXTLINE(modernize-use-nodiscard)
  LANGSPAN_INLINE Alphabet scan(const Work& work) const override;
  LANGSPAN_INLINE void scan_as(const Alphabet& known, const Work& work) const override;

 protected:
  /// Is given a batch with its `first` and `room` set, and sets its `count` and `encoder`.
  using Reader = std::function<void(MemoryBatch&)>;
  [[nodiscard]] virtual Reader start() const = 0;
  [[nodiscard]] virtual Tokens tokens() const = 0;

 private:
  [[nodiscard]] BatchReader<MemoryBatch> batches() const;
};

/// Strings that lie in memory and know their sizes, so that several threads can read them.
template <class T>
concept StoredStrings = std::ranges::contiguous_range<T> && std::ranges::sized_range<T> &&
                        std::ranges::contiguous_range<std::ranges::range_reference_t<T>> &&
                        std::ranges::sized_range<std::ranges::range_reference_t<T>>;

}  // namespace detail

/// The user's range of strings, encoded a chunk at a time. It refers to the range.
template <StringRange Range>
class RangeSource final : public detail::MemorySource {
 public:
  explicit RangeSource(Range& range) : range_(&range) {}

  void expect_rescan() const override {
    if constexpr (!std::ranges::forward_range<Range>) {
      throw InputError("this learner reads its examples twice: put them in a Sample or a vector");
    }
  }

 private:
  [[nodiscard]] Tokens tokens() const override {
    return tokens_of<std::ranges::range_value_t<Range>>();
  }

  [[nodiscard]] Reader start() const override {
    if constexpr (detail::StoredStrings<Range>) {
      return [this](detail::MemoryBatch& batch) { mark_out(batch); };
    } else {
      // Shared, since an input iterator need not be copyable.
      auto next = std::make_shared<std::ranges::iterator_t<Range>>(std::ranges::begin(*range_));
      return [this, next](detail::MemoryBatch& batch) { copy_out(*next, batch); };
    }
  }

  void mark_out(detail::MemoryBatch& batch) const {
    const std::span all(std::ranges::data(*range_), std::ranges::size(*range_));
    const std::size_t most =
        batch.take(all.size(), [&](std::size_t i) { return std::ranges::size(all[i]); });
    batch.encoder = [most, strings = all.subspan(batch.first, batch.count)](const Alphabet& known,
                                                                            detail::Encoded& out) {
      const auto [symbols, ends] = out.strings.storage();
      symbols.resize(most);
      Symbol* next = symbols.data();
      detail::StringEncoder encoder(known, out);
      for (std::size_t i = 0; i < strings.size(); ++i) {
        // Each string lies somewhere else on the heap.
        const auto& later = strings[std::min(i + 8, strings.size() - 1)];
        const auto ahead =
            std::as_bytes(std::span(std::ranges::data(later), std::ranges::size(later)));
        for (std::size_t at = 0; at < std::min<std::size_t>(ahead.size(), 512); at += 64) {
          __builtin_prefetch(&ahead[at]);
        }
        next = encoder.write(strings[i], next);
        ends.push_back(static_cast<std::size_t>(next - symbols.data()));
      }
      symbols.resize(ends.back());
    };
  }

  void copy_out(std::ranges::iterator_t<Range>& next, detail::MemoryBatch& batch) const {
    Alphabet names;
    Corpus words;
    for (; next != std::ranges::end(*range_) && words.symbols().size() + words.size() < batch.room;
         ++next) {
      for_each_name(*next, [&](std::string_view name) { words.add_symbol(names.intern(name)); });
      words.end_word();
    }
    batch.count = words.size();
    batch.encoder = [names = std::move(names), words = std::move(words)](const Alphabet& known,
                                                                         detail::Encoded& out) {
      detail::translate(words, names, 0, words.size(), known, out);
    };
  }

  Range* range_;
};

/// What every learner takes: a range of strings, a `Sample`, or files opened by `langspan::io`.
template <class T>
concept Examples = std::derived_from<std::remove_cvref_t<T>, Source> || StringRange<T>;

/// The examples as a `Source` that refers to them.
template <Examples Strings>
decltype(auto) as_source(Strings& examples) {
  if constexpr (StringRange<Strings>) {
    return RangeSource<Strings>(examples);
  } else {
    return static_cast<const Source&>(examples);
  }
}

}  // namespace langspan

#ifndef LANGSPAN_COMPILED
#include <langspan/core/detail/source_impl.hpp>
#endif
