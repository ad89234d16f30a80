#pragma once

// The test of the context-free search, on pairs of substrings: a pair is alike to a smaller one
// inside it if both fill the same frame, about equally often throughout the sample.

#include <algorithm>
#include <optional>
#include <vector>

#include <langspan/core/progress.hpp>
#include <langspan/distributional/detail/mdl/pair_grammar.hpp>
#include <langspan/grammar/detail/sort_by.hpp>

namespace langspan::detail::mdl {

class PairSearch {
 public:
  /// The sentences come shortest first. It refers to them and to the lexicon.
  PairSearch(std::span<const Sentence> sentences, const CountedGrammar& lexicon)
      : lexicon_(&lexicon) {
    for (const Sentence& sentence : sentences) {
      const std::uint32_t id = known_.intern(sentence.tags);
      patterns_.resize(known_.size(), {sentence.tags, 0, sentence.background / sentence.lexical});
      ++patterns_[id].copies;
      words_length_ -= std::log(sentence.lexical);
    }
    for (const RuleId rule : lexicon.rules()) {
      words_length_ += lexicon.rule_cost(1, lexicon.count(rule));
    }
    std::vector<std::uint32_t> commonest = sorted_indices(patterns_.size(), [&](auto a, auto b) {
      return patterns_[a].copies > patterns_[b].copies;
    });
    commonest.resize(std::min(commonest.size(), most_patterns));
    for (const std::uint32_t id : commonest) {
      common_.push_back(patterns_[id]);
    }
  }

  /// The best grammar that has a pump, with a length that compares with a `Fit`'s.
  std::optional<PairGrammar> run(const Progress& progress) {
    std::optional<PairGrammar> best;
    for (const Frame& frame : frames()) {
      progress.step("searching for crossing dependencies", std::min(work_, budget), budget);
      if (work_ < budget) {
        PairGrammar found = with_best_pumps(frame);
        if (!found.pumps.empty() && (!best || found.length < best->length)) {
          best = std::move(found);
        }
      }
    }
    if (best) {
      best = PairGrammar(best->frame, best->pumps, patterns_, *lexicon_);
      best->length += words_length_;
    }
    return best;
  }

 private:
  static constexpr std::uint64_t budget = 100'000'000;
  static constexpr std::size_t most_patterns = 200;
  static constexpr std::uint32_t longest_pump = 6;

  /// The share of the common patterns that fit the frame.
  [[nodiscard]] double share_of(const Frame& frame) const {
    double fitting = 0;
    double all = 0;
    for (const Pattern& pattern : common_) {
      fitting += inside_frame(pattern.tags, frame).empty() ? 0 : pattern.copies;
      all += pattern.copies;
    }
    return fitting / all;
  }

  /// Those that most sentences fit, cut from the commonest. The ends may also belong to a pump.
  [[nodiscard]] std::vector<Frame> frames() const {
    const FormView model = common_[0].tags;
    const auto form = [&](std::size_t begin, std::size_t end) {
      return Form(model.data() + begin, model.data() + end);
    };
    std::vector<std::pair<std::size_t, Frame>> found;
    const auto consider = [&](Frame frame) {
      const std::pair entry(frame[0].size() + frame[1].size() + frame[2].size(), std::move(frame));
      const bool fits = share_of(entry.second) > 0.7;
      if (fits && std::ranges::count(found, entry) == 0) {
        found.push_back(entry);
      }
      return fits;
    };
    const std::size_t size = model.size();
    for (std::size_t begin = 0; begin <= size && consider({form(0, begin), {}, {}}); ++begin) {
      for (std::size_t tail = 0; begin + tail <= size; ++tail) {
        const std::size_t end = size - tail;
        const auto suffix = form(size - tail, model.size());
        if (!consider({form(0, begin), {}, suffix})) {
          break;
        }
        for (std::size_t cut = begin; cut < end; ++cut) {
          for (std::size_t stop = cut + 1; stop <= std::min(end, cut + 2) && found.size() < 200;
               ++stop) {
            consider({form(0, begin), form(cut, stop), suffix});
          }
        }
      }
    }
    // The bare frame, and then the fullest.
    sort_by(
        std::span(found).subspan(1), [](const auto& one) { return one.first; },
        SortOrder::descending);
    std::vector<Frame> result;
    std::ranges::transform(found, std::back_inserter(result),
                           [](const auto& entry) { return entry.second; });
    return result;
  }

  /// Visits each way to take up to `left` more tags off the sides of a piece, from `side` on.
  template <std::invocable<const Bounds&> Visit>
  static void for_each_inner(Bounds piece, std::size_t side, std::uint32_t left, Visit& visit) {
    if (side == piece.size()) {
      visit(piece);
      return;
    }
    for (;; --left) {
      for_each_inner(piece, side + 1, left, visit);
      if (left == 0 || piece[side & 2U] == piece[side | 1U]) {
        return;
      }
      piece[side] = side % 2 == 0 ? piece[side] + 1 : piece[side] - 1;
    }
  }

  /// The pumps that most often lead from a sentence to a shorter one that is seen too.
  std::vector<Pump> likely_pumps(const Frame& frame) {
    constexpr std::size_t most_pumps = 48;
    constexpr std::size_t longest = 24;
    Interner<Code> seen;
    std::vector<Pump> pumps;
    std::vector<double> evidence;
    std::vector<const Pattern*> last;
    Form shorter;
    for (const Pattern& pattern :
         std::span(common_).first(std::min(common_.size(), most_patterns / 3))) {
      const FormView tags = pattern.tags;
      for (const Bounds& outer :
           tags.size() <= longest ? inside_frame(tags, frame) : std::vector<Bounds>()) {
        auto visit = [&](const Bounds& inner) {
          const std::array cuts{
              0U,       outer[0], inner[0], inner[1], outer[1],
              outer[2], inner[2], inner[3], outer[3], static_cast<std::uint32_t>(tags.size())};
          shorter.clear();
          for (std::size_t at = 0; at < cuts.size(); at += 2) {
            shorter.insert(shorter.end(), tags.data() + cuts[at], tags.data() + cuts[at + 1]);
          }
          work_ += 6;
          const std::uint32_t id = shorter.size() < tags.size() ? known_.find(shorter) : no_symbol;
          if (id == no_symbol) {
            return;
          }
          Pump pump;
          Form key;
          for (std::size_t side = 0; side < pump.size(); ++side) {
            pump[side].assign(tags.data() + cuts[2 * side + 1], tags.data() + cuts[2 * side + 2]);
            key.insert(key.end(), pump[side].begin(), pump[side].end());
            key.push_back(no_symbol);
          }
          const std::uint32_t number = seen.intern(key);
          pumps.resize(seen.size(), pump);
          evidence.resize(seen.size());
          last.resize(seen.size());
          if (std::exchange(last[number], &pattern) != &pattern) {
            // Each further pair of sentences counts, and the more so the commoner both are.
            evidence[number] += std::sqrt(std::min(pattern.copies, patterns_[id].copies)) /
                                static_cast<double>(key.size());
          }
        };
        for_each_inner(outer, 0, longest_pump, visit);
      }
    }
    std::vector<Pump> best;
    for (const std::uint32_t id :
         sorted_indices(pumps.size(), [&](auto a, auto b) { return evidence[a] > evidence[b]; })) {
      if (best.size() < most_pumps) {
        best.push_back(pumps[id]);
      }
    }
    return best;
  }

  /// Adds the pump that shortens the description most, for as long as one does.
  PairGrammar with_best_pumps(const Frame& frame) {
    std::vector<Pump> candidates = likely_pumps(frame);
    PairGrammar best(frame, {}, common_, *lexicon_);
    for (bool grew = true; grew && work_ < 2 * budget;) {
      grew = false;
      const std::vector<Pump> kept = best.pumps;
      for (const Pump& pump : candidates) {
        std::vector<Pump> more = kept;
        more.push_back(pump);
        PairGrammar tried(frame, std::move(more), common_, *lexicon_);
        work_ += tried.work;
        if (tried.length < best.length - 1) {
          best = std::move(tried);
          grew = true;
        }
      }
    }
    return best;
  }

  const CountedGrammar* lexicon_;
  Interner<Code> known_;
  std::vector<Pattern> patterns_;
  std::vector<Pattern> common_;
  /// The nats of the lexicon, and of the choice of words within their classes.
  double words_length_ = 0;
  std::uint64_t work_ = 0;
};

}  // namespace langspan::detail::mdl
