#pragma once

#include <concepts>
#include <functional>
#include <memory>
#include <string>

#include <langspan/core/corpus.hpp>
#include <langspan/core/strings.hpp>
#include <langspan/core/threads.hpp>

namespace langspan {

/// Consecutive strings of a `Source`. It lives only during the call that receives it.
struct Chunk {
  /// Holds every symbol of the strings, and perhaps more.
  const Alphabet& alphabet;
  const Corpus& strings;
  /// Where string i came from, such as "train.txt:17".
  std::function<std::string(std::size_t)> origin;
};

/// Strings that arrive in chunks, so that memory does not grow with their number.
class Source {
 public:
  /// Runs on many chunks at once; after `wait_for_turn()`, on one at a time and in input order.
  using Work = std::function<void(const Chunk&, const WaitForTurn& wait_for_turn)>;

  virtual ~Source() = default;

  /// Reads everything, numbering symbols in order of first appearance, and returns the whole
  /// alphabet. Chunks and numbers are the same on every scan, with any number of threads.
  virtual Alphabet scan(const Work& work) const = 0;  // NOLINT(modernize-use-nodiscard)

  /// Reads everything with the numbers of `known`. Other symbols are numbered after those, afresh
  /// in each chunk.
  virtual void scan_as(const Alphabet& known, const Work& work) const = 0;

  /// Called before the first scan by whoever needs a second, so that a pipe can be kept.
  virtual void expect_rescan() const {}

 protected:
  Source() = default;
  Source(const Source&) = default;
  Source(Source&&) = default;
  Source& operator=(const Source&) = default;
  Source& operator=(Source&&) = default;
};

namespace detail {

/// Cuts strings that only one thread can produce into chunks for all threads.
class SerialSource : public Source {
 public:
  Alphabet scan(const Work& work) const override {  // NOLINT(modernize-use-nodiscard)
    return run(Alphabet(tokens()), false, work);
  }
  void scan_as(const Alphabet& known, const Work& work) const override { run(known, true, work); }

 protected:
  /// Appends the next string to the corpus, or returns false at the end.
  using Reader = std::function<bool(Alphabet&, Corpus&)>;
  [[nodiscard]] virtual Reader start() const = 0;
  [[nodiscard]] virtual Tokens tokens() const = 0;

 private:
  // NOLINTNEXTLINE(modernize-use-nodiscard)
  Alphabet run(const Alphabet& initial, bool forgetful, const Work& work) const {
    constexpr std::size_t chunk_size = std::size_t{1} << 16U;
    struct Item {
      Corpus strings;
      std::shared_ptr<const Alphabet> alphabet;
      std::size_t first = 0;
    };
    Alphabet alphabet = initial;
    auto snapshot = std::make_shared<const Alphabet>(alphabet);
    const Reader read = start();
    std::size_t count = 0;
    run_pipeline<Item>(
        [&](Item& item) {
          if (forgetful && alphabet.size() != initial.size()) {
            alphabet = initial;
            snapshot = std::make_shared<const Alphabet>(alphabet);
          }
          item.strings.clear();
          while (item.strings.symbols().size() + item.strings.size() < chunk_size &&
                 read(alphabet, item.strings)) {
          }
          if (snapshot->size() != alphabet.size()) {
            snapshot = std::make_shared<const Alphabet>(alphabet);
          }
          item.alphabet = snapshot;
          item.first = std::exchange(count, count + item.strings.size());
          return !item.strings.empty();
        },
        [&](Item& item, const WaitForTurn& wait_for_turn) {
          const auto origin = [&](std::size_t i) {
            return "string " + std::to_string(item.first + i + 1);
          };
          work({.alphabet = *item.alphabet, .strings = item.strings, .origin = origin},
               wait_for_turn);
        });
    return alphabet;
  }
};

}  // namespace detail

/// The user's range of strings, encoded a chunk at a time. It refers to the range.
template <StringRange Range>
class RangeSource final : public detail::SerialSource {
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
    // Shared, since an input iterator need not be copyable.
    auto next = std::make_shared<std::ranges::iterator_t<Range>>(std::ranges::begin(*range_));
    return [this, next](Alphabet& alphabet, Corpus& strings) {
      if (*next == std::ranges::end(*range_)) {
        return false;
      }
      for_each_name(**next,
                    [&](std::string_view name) { strings.add_symbol(alphabet.intern(name)); });
      strings.end_word();
      ++*next;
      return true;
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
