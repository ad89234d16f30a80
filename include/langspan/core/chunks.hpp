#pragma once

#include <algorithm>
#include <functional>
#include <string>

#include <langspan/core/corpus.hpp>
#include <langspan/core/threads.hpp>

namespace langspan {

/// Where string i came from, such as "train.txt:17".
using Origins = std::function<std::string(std::size_t)>;

/// Consecutive strings of a `Source`. It lives only during the call that receives it.
struct Chunk {
  /// Holds every symbol of the strings, and perhaps more.
  const Alphabet& alphabet;
  const Corpus& strings;
  Origins origin;
};

namespace detail {

/// How much to put in a chunk once so much has been read. The first are small, so that a short
/// input is still shared among threads, as a slow model needs.
constexpr std::size_t next_chunk_size(std::size_t so_far, std::size_t most) {
  return std::clamp(so_far / 4, most / 48, most);
}

}  // namespace detail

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

}  // namespace langspan
