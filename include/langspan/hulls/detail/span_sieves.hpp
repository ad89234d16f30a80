#pragma once

#include <mutex>
#include <optional>

#include <langspan/algebra/probe.hpp>
#include <langspan/algebra/row_space.hpp>
#include <langspan/core/check.hpp>
#include <langspan/core/progress.hpp>
#include <langspan/hulls/detail/size_forecast.hpp>
#include <langspan/hulls/plane.hpp>
#include <langspan/maps/detail/whole_alphabet.hpp>

namespace langspan::detail {

/// What a `SpanLearner` knows.
///
/// A source is too large to eliminate string by string, so it goes through three sieves. An
/// earlier plane's equations clear most strings, exactly and on all threads. Elimination modulo a
/// prime finds new basis strings, with certainty. What it calls dependent waits in `doubtful_`
/// until the next plane's equations confirm that over the integers.
class SpanSieves {
 public:
  SpanSieves(PlaneDefinition empty, Progress progress)
      : plane_(std::move(empty)), progress_(std::move(progress)), space_(plane_.field) {}

  Alphabet& alphabet_for(Tokens tokens) {
    if (plane_.alphabet.size() == 0) {
      plane_.alphabet = Alphabet(tokens);
    }
    return plane_.alphabet;
  }

  bool add(WordView word) {
    require_same_alphabet();
    const std::uint64_t arrival = plane_.examples++;
    if (sieve_ && sieve_->knows(word) && sieve_->contains(word)) {
      return false;
    }
    const bool grew = admit(word, arrival);
    if (!grew && sieve_is_due()) {
      renew_sieve(Plane(plane_));
    }
    return grew;
  }

  void add_all(const Source& source) {
    // The source numbers symbols from 0, so a learner that has its own takes only the basis.
    if (plane_.examples == 0) {
      read(source);
      return;
    }
    SpanSieves other(
        {.map = plane_.map, .alphabet = Alphabet(), .shape = plane_.shape, .field = plane_.field},
        progress_);
    other.read(source);
    add_basis(other.plane_);
  }

  void add_basis(const PlaneDefinition& other) {
    Corpus basis = other.basis;
    basis.renumber(alphabet_for(other.alphabet.tokens()).absorb(other.alphabet));
    require_same_alphabet();
    if (!basis.empty()) {
      require_same_vectors(plane_.map, other.alphabet.size(), plane_.alphabet);
    }
    for (std::size_t i = 0; i < basis.size(); ++i) {
      offer(basis[i], plane_.examples + other.arrivals[i]);
    }
    plane_.examples += other.examples;
    settle();
  }

  [[nodiscard]] std::size_t rank() const { return plane_.basis.size(); }
  [[nodiscard]] Plane plane() const { return Plane(plane_); }

 private:
  void require_same_alphabet() const {
    if (rank() > 0) {
      require_same_vectors(plane_.map, basis_symbols_, plane_.alphabet);
    }
  }

  void read(const Source& source) {
    std::mutex mutex;
    std::optional<Plane> published;
    plane_.alphabet =
        scan_for(plane_.map, source, [&](const Chunk& chunk, const WaitForTurn& wait_for_turn) {
          std::unique_lock lock(mutex);
          const std::optional<Plane> sieve = published;
          lock.unlock();
          auto cleared = sieve ? verdicts(*sieve, chunk.strings, chunk.alphabet)
                               : std::vector<std::uint8_t>(chunk.strings.size());
          wait_for_turn();
          take(chunk, std::move(cleared), sieve ? &sieve->definition() : nullptr);
          lock.lock();
          published = sieve_;
        });
    settle();
  }

  /// Offers the strings that `used`, a sieve that may be out of date, has not cleared.
  void take(const Chunk& chunk, std::vector<std::uint8_t> cleared, const PlaneDefinition* used) {
    if (chunk.alphabet.size() > plane_.alphabet.size() || plane_.examples == 0) {
      plane_.alphabet = chunk.alphabet;
    }
    std::optional<Plane> current;  // keeps `used` alive, so that its address stays its own
    for (auto next = std::ranges::find(cleared, 0); next != cleared.end();
         next = std::find(next, cleared.end(), 0)) {
      if (sieve_ && &sieve_->definition() != used) {
        current = sieve_;
        used = &current->definition();
        const auto newer = verdicts(*current, chunk.strings, chunk.alphabet);
        std::copy(newer.begin() + (next - cleared.begin()), newer.end(), next);
        continue;
      }
      const auto i = static_cast<std::size_t>(next++ - cleared.begin());
      offer(chunk.strings[i], plane_.examples + i);
    }
    plane_.examples += cleared.size();
    progress_.step("examples", plane_.examples);
  }

  void offer(WordView word, std::uint64_t arrival) {
    if (to_hold_ > 0) {
      if (held_.intern(word) == held_arrivals_.size()) {
        held_arrivals_.push_back(arrival);
      }
      if (held_.size() >= to_hold_) {
        forecast();
        release();
      }
      return;
    }
    if (doubtful_.find(word) != Interner<Symbol>::absent) {
      wasted_ += 100;
    } else if (extend(word, arrival)) {
      return;
    } else {
      doubtful_.intern(word);
      doubtful_arrivals_.push_back(arrival);
      doubtful_symbols_ += word.size() + 1;
    }
    if (doubtful_symbols_ > most_doubtful_symbols) {
      settle();
    } else if (sieve_is_due()) {
      if (const Plane plane(plane_); renew_sieve(plane)) {
        confirm(plane);
      }
    }
  }

  void forecast() const {
    constexpr std::size_t most_terms = 10'000'000;
    FeatureIndex index = index_;
    FeatureVector vector;
    std::vector<algebra::IntegerVector> rows;
    for (std::size_t terms = 0; rows.size() < held_.size() && terms < most_terms;
         terms += vector.size()) {
      plane_.map.features({held_[rows.size()], plane_.alphabet}, vector);
      rows.push_back(index.intern_row(vector, plane_.shape));
    }
    forecast_.require_room(space_, std::move(rows));
  }

  void release() {
    to_hold_ = 0;
    const Interner<Symbol> words = std::exchange(held_, {});
    const std::vector<std::uint64_t> arrivals = std::exchange(held_arrivals_, {});
    for (std::size_t i = 0; i < words.size(); ++i) {
      offer(words[i], arrivals[i]);
    }
  }

  algebra::IntegerVector row_of(WordView word) {
    plane_.map.features({word, plane_.alphabet}, vector_);
    wasted_ += 500 + 60 * vector_.size();
    return index_.intern_row(vector_, plane_.shape);
  }

  /// Adds the word if the prime shows that it is new.
  bool extend(WordView word, std::uint64_t arrival) {
    const algebra::IntegerVector row = row_of(word);
    if (probe_.passes(row)) {
      return false;
    }
    if (!space_.try_insert(row)) {
      probe_ = algebra::Probe(space_.echelon());
      return false;
    }
    record(word, arrival);
    to_hold_ = forecast_.note(space_.echelon());
    return true;
  }

  /// Adds the word if it is new, whatever the prime says.
  bool admit(WordView word, std::uint64_t arrival) {
    wasted_ += 10 * space_.echelon().size();
    if (!space_.insert(row_of(word))) {
      return false;
    }
    record(word, arrival);
    forecast_.note(space_.echelon());
    return true;
  }

  void record(WordView word, std::uint64_t arrival) {
    plane_.basis.add(word);
    basis_symbols_ = plane_.alphabet.size();
    plane_.arrivals.push_back(arrival);
    basis_terms_ += space_.rows().back().size();
    wasted_ /= 2;  // while the plane grows, a sieve would soon be out of date
    progress_.step("basis strings", rank());
  }

  /// Whether slow work on dependent strings has cost a fair part of a new sieve. Both are rough
  /// nanoseconds.
  [[nodiscard]] bool sieve_is_due() const {
    const std::size_t cost = 100'000 + 200 * basis_terms_ + rank() * space_.echelon().size() / 4;
    return wasted_ >= cost / 4 * patience_;
  }

  bool renew_sieve(const Plane& plane) {
    const bool quick = plane.long_equation_count() == 0;
    wasted_ = 0;
    patience_ = quick ? 1 : 4 * patience_;
    if (quick) {
      sieve_ = plane;
    }
    return quick;
  }

  void settle() {
    while (to_hold_ > 0) {
      release();
    }
    if (doubtful_.size() > 0) {
      confirm(Plane(plane_));
    }
  }

  void confirm(const Plane& plane) {
    std::vector<std::uint8_t> inside(doubtful_.size());
    parallel_for(inside.size(), [&](std::size_t i) {
      if (progress_.stop.stop_requested()) {
        throw Cancelled();
      }
      inside[i] = plane.contains(doubtful_[i]) ? 1 : 0;
    });
    for (std::size_t i = 0; i < inside.size(); ++i) {
      if (inside[i] == 0) {  // the prime was unlucky
        admit(doubtful_[i], doubtful_arrivals_[i]);
      }
    }
    doubtful_ = {};
    doubtful_arrivals_.clear();
    doubtful_symbols_ = 0;
  }

  static constexpr std::size_t most_doubtful_symbols = 8'000'000;

  PlaneDefinition plane_;
  Progress progress_;
  FeatureIndex index_;
  FeatureVector vector_;
  algebra::RowSpace space_;
  algebra::Probe probe_;
  std::optional<Plane> sieve_;
  SizeForecast forecast_;
  std::size_t to_hold_ = 0;  // if not 0, offers wait in `held_` until there are so many
  Interner<Symbol> held_;
  std::vector<std::uint64_t> held_arrivals_;
  Interner<Symbol> doubtful_;
  std::vector<std::uint64_t> doubtful_arrivals_;
  std::size_t doubtful_symbols_ = 0;
  std::size_t basis_terms_ = 0;
  std::size_t basis_symbols_ = 0;  // the alphabet's size when the last basis string came
  std::size_t wasted_ = 0;
  std::size_t patience_ = 1;
};

}  // namespace langspan::detail
