#pragma once

// The default method: tries many families of constraints, keeps those that the examples support,
// and intersects them.

#include <cstdint>
#include <functional>
#include <utility>

#include <langspan/selection/detail/chooser.hpp>

namespace langspan {

struct LearnOptions {
  /// Constraints are kept while at most this share of the examples would be rejected if they were
  /// left out of training.
  double false_reject = 0.001;
  /// Up to this share of the examples may be wrong, and may be set aside.
  double noise = 0;
  Progress progress{};
  /// For several processes that each read a share of the examples. After each pass it is given
  /// this process's summary, and must return `choice::merged` of all the processes'. Each of them
  /// then learns the model that one process would have.
  std::function<choice::Digest(choice::Digest)> combine{};
};

namespace choice {

/// Reads examples in passes, each of which leaves a digest.
class Passes {
 public:
  Passes(const Source& source, const LearnOptions& options) : source_(&source), options_(&options) {
    source.expect_rescan();
  }

  [[nodiscard]] Digest everything() const {
    DigestScan scan(options_->progress, "reading");
    const Alphabet alphabet = source_->scan([&](const Chunk& chunk, const WaitForTurn& wait) {
      scan.add(chunk, wait, [](WordView) { return true; });
    });
    return combined(scan.finish(alphabet));
  }

  /// The examples outside the sample that break a constraint.
  [[nodiscard]] Digest rejected(const Constraints& constraints, const Digest& sample) const {
    const Checker checker(constraints, sample.alphabet.size());
    const NameHasher hash(sample.alphabet);
    DigestScan scan(options_->progress, "checking the constraints");
    source_->scan_as(sample.alphabet, [&](const Chunk& chunk, const WaitForTurn& wait) {
      if (chunk.alphabet.size() > sample.alphabet.size()) {
        throw InputError("the examples changed while they were being read");
      }
      scan.add(chunk, wait,
               [&](WordView word) { return !checker.accepts(word) && hash(word) >= sample.cut; });
    });
    return combined(scan.finish(sample.alphabet));
  }

 private:
  [[nodiscard]] Digest combined(Digest digest) const {
    return options_->combine ? options_->combine(std::move(digest)) : digest;
  }

  const Source* source_;
  const LearnOptions* options_;
};

/// Makes the constraints accept the examples that the sample had no room for, which count as held
/// out. Usually one pass finds all that break any; otherwise each pass removes a sample of them.
inline void test_on_the_rest(Chooser& chooser, const Passes& passes) {
  LearnReport& report = chooser.report();
  report.held_out += chooser.sample().total - chooser.sample().sampled();
  for (int pass = 0;; ++pass) {
    const Digest broken = passes.rejected(chooser.constraints(), chooser.sample());
    report.held_out_rejected += pass == 0 ? broken.total : 0;
    if (broken.total <= chooser.noise_left()) {
      chooser.set_aside(broken);
      report.held_out -= broken.total;
      report.held_out_rejected -= broken.total;
      return;
    }
    widen(chooser.constraints(), chooser.symbols(), broken.strings, /*drop=*/pass >= 2);
    if (broken.complete()) {
      return;
    }
  }
}

inline ConstraintModel learn_constraints(const Source& source, const LearnOptions& options) {
  const auto within = [](double share, double most) { return share >= 0 && share <= most; };
  if (!within(options.false_reject, 1)) {
    throw InputError("the share of false rejections must be from 0 to 1");
  }
  if (!within(options.noise, 0.5)) {
    throw InputError("the share of noise must be from 0 to 0.5");
  }
  const Passes passes(source, options);

  Chooser chooser(
      {.sample = passes.everything(), .false_reject = options.false_reject, .noise = options.noise},
      options.progress);
  if (!chooser.sample().complete()) {
    test_on_the_rest(chooser, passes);
  }
  return std::move(chooser).finish();
}

}  // namespace choice

/// Learns a language without being told a kernel. The model accepts every example, but for those
/// that `options.noise` lets it set aside, and does not depend on their order.
template <Examples Strings = std::initializer_list<std::string_view>>
ConstraintModel learn(Strings&& examples, const LearnOptions& options = {}) {
  return choice::learn_constraints(as_source(examples), options);
}

}  // namespace langspan
