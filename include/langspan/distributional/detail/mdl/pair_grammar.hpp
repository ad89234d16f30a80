#pragma once

// A grammar for dependencies that cross, over word classes. One nonterminal derives pairs:
//   S(l x m y r) <- A(x, y)       the frame
//   A(a x b, c y d) <- A(x, y)    a pump
//   A(u, v)                       a base

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>
#include <vector>

#include <langspan/distributional/detail/mdl/counted_grammar.hpp>
#include <langspan/distributional/detail/mdl/examples.hpp>
#include <langspan/grammar/detail/groups.hpp>

namespace langspan::detail::mdl {

using Frame = std::array<Form, 3>;
using Pump = std::array<Form, 4>;
/// Where the two components of a piece begin and end.
using Bounds = std::array<std::uint32_t, 4>;

/// A sequence of tags, with the number of sentences that have it.
struct Pattern {
  FormView tags{};
  double copies = 0;
  /// Its probability as noise.
  double background = 0;
};

/// The pieces that the frame leaves of a pattern.
inline std::vector<Bounds> inside_frame(FormView tags, const Frame& frame) {
  const auto& [left, middle, right] = frame;
  std::vector<Bounds> pieces;
  if (left.size() + middle.size() + right.size() > tags.size() ||
      !std::ranges::equal(left, tags.first(left.size())) ||
      !std::ranges::equal(right, tags.last(right.size()))) {
    return pieces;
  }
  const auto begin = static_cast<std::uint32_t>(left.size());
  const auto gap = static_cast<std::uint32_t>(middle.size());
  const auto end = static_cast<std::uint32_t>(tags.size() - right.size());
  for (std::uint32_t cut = begin; cut + gap <= end; ++cut) {
    if (std::ranges::equal(middle, tags.subspan(cut, gap))) {
      pieces.push_back({begin, cut, cut + gap, end});
    }
  }
  return pieces;
}

/// The piece that a pump leaves of another, if it fits.
inline std::optional<Bounds> inside_pump(FormView tags, Bounds piece, const Pump& pump) {
  for (std::size_t side = 0; side < piece.size(); ++side) {
    const auto size = static_cast<std::uint32_t>(pump[side].size());
    const bool opens = side % 2 == 0;
    if (size > piece[side | 1U] - piece[side & 2U] ||
        !std::ranges::equal(pump[side],
                            tags.subspan(opens ? piece[side] : piece[side] - size, size))) {
      return std::nullopt;
    }
    piece[side] = opens ? piece[side] + size : piece[side] - size;
  }
  return piece;
}

/// A frame and pumps, with the bases and counts that fit some patterns.
class PairGrammar {
 public:
  Frame frame;
  std::vector<Pump> pumps;
  std::vector<double> pump_counts;
  /// The two components, with `no_symbol` between them. Those without a count are no rules.
  Interner<Code> bases;
  std::vector<double> base_counts;
  /// In nats, of the rules and the patterns.
  double length = 0;
  double unparsed_share = 1;
  std::uint64_t work = 0;

  /// `costs` prices the rules.
  PairGrammar(Frame its_frame, std::vector<Pump> its_pumps, std::span<const Pattern> patterns,
              const CountedGrammar& costs)
      : frame(std::move(its_frame)), pumps(std::move(its_pumps)), pump_counts(pumps.size()) {
    std::vector<Reductions> all;
    std::vector<double> votes;
    std::vector<bool> attested;
    for (const Pattern& pattern : patterns) {
      all.push_back(reduce(pattern.tags));
      votes.resize(bases.size());
      attested.resize(bases.size());
      for (const Piece& piece : all.back().pieces) {
        votes[piece.base] += pattern.copies + 1 / static_cast<double>(1 + bases[piece.base].size());
        attested[piece.base] = attested[piece.base] || piece.parent == no_symbol;
      }
    }
    // A base must make a sentence of the sample by itself.
    for (std::size_t base = 0; base < votes.size(); ++base) {
      votes[base] = attested[base] ? votes[base] : 0;
    }
    choose_bases(patterns, all, votes, costs);
    measure(patterns, all, costs);
  }

 private:
  /// A piece that pumps lead to, and the way there with the most pumps.
  struct Piece {
    std::uint32_t base;
    std::uint32_t parent;
    std::uint32_t pump;
    std::uint32_t depth = 0;
  };
  struct Step {
    std::uint32_t from;
    std::uint32_t to;
    std::uint32_t pump;
  };
  struct Reductions {
    std::vector<Piece> pieces{};
    /// From the largest pieces first.
    std::vector<Step> steps{};
  };

  Reductions reduce(FormView tags) {
    constexpr std::size_t most_pieces = 2000;
    Reductions found;
    Interner<std::uint32_t> known;
    Form key;
    const auto reach = [&](const Bounds& piece, std::uint32_t parent, std::uint32_t pump) {
      const std::uint32_t id = known.intern(piece);
      if (id == found.pieces.size()) {
        key.assign(tags.data() + piece[0], tags.data() + piece[1]);
        key.push_back(no_symbol);
        key.insert(key.end(), tags.data() + piece[2], tags.data() + piece[3]);
        found.pieces.push_back({bases.intern(key), parent, pump});
      }
      return id;
    };
    for (const Bounds& piece : inside_frame(tags, frame)) {
      reach(piece, no_symbol, 0);
    }
    for (std::uint32_t id = 0; id < std::min(known.size(), most_pieces); ++id) {
      for (std::uint32_t pump = 0; pump < pumps.size(); ++pump) {
        if (const auto inner = inside_pump(
                tags, {known[id][0], known[id][1], known[id][2], known[id][3]}, pumps[pump])) {
          found.steps.push_back({id, reach(*inner, id, pump), pump});
        }
      }
    }
    std::ranges::sort(found.steps, std::greater(),
                      [&](const Step& step) { return bases[found.pieces[step.from].base].size(); });
    for (const auto& [from, to, pump] : found.steps) {
      if (Piece& inner = found.pieces[to]; found.pieces[from].depth >= inner.depth) {
        inner = {inner.base, from, pump, found.pieces[from].depth + 1};
      }
    }
    work += 40 + known.size() * (15 + 2 * pumps.size());
    return found;
  }

  /// Each pattern takes the base that most can reach, unless its patterns cost less as noise.
  void choose_bases(std::span<const Pattern> patterns, const std::vector<Reductions>& all,
                    const std::vector<double>& votes, const CountedGrammar& costs) {
    double total = 0;
    std::vector<const Piece*> chosen(patterns.size());
    std::vector<double> as_noise(bases.size());
    base_counts.resize(bases.size());
    for (std::size_t i = 0; i < patterns.size(); ++i) {
      total += patterns[i].copies;
      if (!all[i].pieces.empty()) {
        chosen[i] = &*std::ranges::max_element(
            all[i].pieces, {}, [&](const Piece& piece) { return votes[piece.base]; });
        base_counts[chosen[i]->base] += patterns[i].copies;
        as_noise[chosen[i]->base] -= patterns[i].copies * std::log(patterns[i].background);
      }
    }
    for (std::size_t base = 0; base < bases.size(); ++base) {
      double& count = base_counts[base];
      const double as_rule =
          costs.rule_cost(bases[base].size(), count) + count * std::log(total) - x_log_x(count);
      count = as_rule < as_noise[base] ? count : 0;
    }
    // Where there is noise, its commonest slips pay as rules too, but are rarer than all of it.
    const double noise = total - std::accumulate(base_counts.begin(), base_counts.end(), 0.0);
    const auto is_slip = [&](double count) { return count < std::min(noise / 2, total / 50); };
    std::ranges::replace_if(base_counts, is_slip, 0);
    for (std::size_t i = 0; i < patterns.size(); ++i) {
      if (const Piece* piece = chosen[i]; piece != nullptr && base_counts[piece->base] > 0) {
        for (; piece->parent != no_symbol; piece = &all[i].pieces[piece->parent]) {
          pump_counts[piece->pump] += patterns[i].copies;
        }
      }
    }
    std::ranges::replace_if(pump_counts, is_slip, 0);
  }

  void measure(std::span<const Pattern> patterns, const std::vector<Reductions>& all,
               const CountedGrammar& costs) {
    double total = 0;
    const auto add_rule = [&](std::size_t size, double count) {
      total += count;
      length += count > 0 ? costs.rule_cost(size, count) : 0;
    };
    for (std::size_t base = 0; base < bases.size(); ++base) {
      add_rule(bases[base].size(), base_counts[base]);
    }
    const double parsed = total;
    for (std::size_t pump = 0; pump < pumps.size(); ++pump) {
      const auto& [a, b, c, d] = pumps[pump];
      add_rule(a.size() + b.size() + c.size() + d.size() + 2, pump_counts[pump]);
    }
    length += costs.rule_cost(frame[0].size() + frame[1].size() + frame[2].size() + 2, 0);
    double copies = 0;
    std::ranges::for_each(patterns, [&](const Pattern& pattern) { copies += pattern.copies; });
    unparsed_share = 1 - parsed / copies;
    const double noise =
        noise_odds(static_cast<std::size_t>(copies - parsed), static_cast<std::size_t>(copies));
    for (std::size_t i = 0; i < patterns.size(); ++i) {
      const double derived = parsed > 0 ? probability(all[i], total) : 0;
      length -=
          patterns[i].copies * std::log((derived + noise * patterns[i].background) / (1 + noise));
    }
  }

  [[nodiscard]] double probability(const Reductions& found, double total) const {
    std::vector<double> reached;
    reached.reserve(found.pieces.size());
    for (const Piece& piece : found.pieces) {
      reached.push_back(piece.parent == no_symbol ? 1 : 0);
    }
    for (const auto& [from, to, pump] : found.steps) {
      reached[to] += reached[from] * pump_counts[pump] / total;
    }
    double sum = 0;
    for (std::size_t id = 0; id < reached.size(); ++id) {
      sum += reached[id] * base_counts[found.pieces[id].base] / total;
    }
    return sum;
  }
};

}  // namespace langspan::detail::mdl
