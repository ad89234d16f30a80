#pragma once

#include <atomic>
#include <cmath>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <langspan/core/progress.hpp>
#include <langspan/core/source.hpp>
#include <langspan/selection/detail/sample_text.hpp>

namespace langspan::selection {

/// Reads the examples in passes, on all threads and processes. Each leaves a sample.
class Passes {
 public:
  using Gather = std::function<std::vector<std::string>(const std::string&)>;
  using Wanted = std::function<bool(const Text&)>;

  Passes(const Source& source, const Progress& progress, const Gather& gather)
      : source_(&source), progress_(&progress), gather_(&gather) {
    source.expect_rescan();
    sample_ = scan("reading", nullptr, {});
    const double estimate = static_cast<double>(sample_.draws.size()) / sample_.share();
    distinct_ = std::min(static_cast<std::uint64_t>(estimate), sample_.total);
    if (sample_.complete()) {
      return;
    }
    // The first sample treats all distinct strings alike, and knows nothing of the alphabet's size.
    share_sketch();
    room_ = std::clamp<std::size_t>(sample_.alphabet.size() / symbols_per_room, 1, most_room);
    if (sketch_.find_frequent() || room_ > 1) {
      const Alphabet alphabet = sample_.alphabet;
      sample_ = scan("sampling", &alphabet, {});
    }
  }

  [[nodiscard]] const ExampleSample& sample() const { return sample_; }
  [[nodiscard]] std::uint64_t distinct() const { return distinct_; }

  /// A sample of the examples that are wanted, of those outside the first.
  ExampleSample rest(const Wanted& wanted) {
    const NameHasher hash(sample_.alphabet);
    return scan("checking the constraints", &sample_.alphabet, [&](const Text& text) {
      return wanted(text) && sketch_.rank(hash(text)) >= sample_.cut;
    });
  }

 private:
  /// Rules about a symbol need a hundred sightings of it or so.
  static constexpr std::size_t symbols_per_room = SampleBuilder::most_symbols / 128;
  static constexpr std::size_t most_room = 32;

  ExampleSample scan(std::string_view stage, const Alphabet* known, const Wanted& wanted) {
    // The wanted strings are ranked by plain hashes, so that their sample shows how many they are.
    const FrequencySketch& ranks = wanted ? plain_ : sketch_;
    SampleBuilder builder(room_);
    std::atomic<std::uint64_t> cut{ExampleSample::no_cut};
    std::uint64_t taken = 0;
    std::uint64_t seen = 0;
    const std::optional<NameHasher> fixed =
        known == nullptr ? std::nullopt : std::optional<NameHasher>(*known);
    const Source::Work work = [&](const Chunk& chunk, const WaitForTurn& wait_for_turn) {
      if (known != nullptr && chunk.alphabet.size() > known->size()) {
        throw InputError("the examples changed while they were being read");
      }
      const NameHasher hash = fixed ? *fixed : NameHasher(chunk.alphabet);
      SampleBuilder own(room_);
      own.cut_at(cut.load(std::memory_order_relaxed));
      std::vector<std::uint64_t> hashes;
      for (const WordView word : chunk.strings) {
        if (!wanted || wanted({word, chunk.alphabet})) {
          own.add(word, ranks.rank(hashes.emplace_back(hash(word))), 1);
        }
      }
      wait_for_turn();
      builder.add(own);
      cut.store(builder.cut(), std::memory_order_relaxed);
      for (std::size_t i = 0; known == nullptr && i < hashes.size(); ++i) {
        sketch_.add(hashes[i]);
      }
      taken += hashes.size();
      progress_->step(stage, seen += chunk.strings.size());
    };
    if (known != nullptr) {
      source_->scan_as(*known, work);
    }
    const Alphabet alphabet = known != nullptr ? *known : source_->scan(work);
    return shared(builder.finish(alphabet, taken), ranks);
  }

  [[nodiscard]] ExampleSample shared(ExampleSample mine, const FrequencySketch& ranks) const {
    if (!*gather_) {
      return mine;
    }
    std::vector<ExampleSample> parts;
    for (const std::string& message : (*gather_)(to_message(mine))) {
      parts.push_back(sample_from_message(message));
    }
    return merged(parts, ranks, room_);
  }

  void share_sketch() {
    if (!*gather_) {
      return;
    }
    std::string mine;
    for (std::uint64_t& count : sketch_.counts) {
      write_number(mine, std::exchange(count, 0));
    }
    for (const std::string& message : (*gather_)(mine)) {
      std::string_view left = message;
      for (std::uint64_t& count : sketch_.counts) {
        count += take_number(left, UINT64_MAX);
      }
    }
  }

  const Source* source_;
  const Progress* progress_;
  const Gather* gather_;
  FrequencySketch sketch_;
  FrequencySketch plain_{};
  std::size_t room_ = 1;
  ExampleSample sample_;
  std::uint64_t distinct_ = 0;
};

}  // namespace langspan::selection
