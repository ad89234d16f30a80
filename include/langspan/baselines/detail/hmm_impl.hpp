#pragma once

#include <optional>
#include <string>

#include <langspan/baselines/detail/em.hpp>
#include <langspan/baselines/detail/forward_backward.hpp>
#include <langspan/baselines/hmm.hpp>
#include <langspan/core/config.hpp>

namespace langspan {

LANGSPAN_INLINE std::optional<Rejection> Hmm::dead_end(const Text& prefix) const {
  const std::size_t n = states();
  std::vector<std::size_t> possible{n};
  for (std::size_t at = 0; at < prefix.size() && prefix[at] < alphabet().size(); ++at) {
    std::vector<std::size_t> next;
    for (std::size_t state = 0; state < n; ++state) {
      if (distributions()[n + 1 + state][prefix[at]] > 0 &&
          std::ranges::any_of(possible,
                              [&](std::size_t from) { return distributions()[from][state] > 0; })) {
        next.push_back(state);
      }
    }
    if (next.empty()) {
      return Rejection{.rule = "the model gives it probability 0",
                       .detail = "at position " + std::to_string(at + 1),
                       .position = at};
    }
    possible = std::move(next);
  }
  return Language::dead_end(prefix);
}

LANGSPAN_INLINE void Hmm::print(std::ostream& out) const {
  constexpr double least_shown = 0.001;
  const std::size_t n = states();
  const auto name = [&](std::size_t state, const char* outside) {
    return state == n ? std::string(outside) : 'q' + std::to_string(state);
  };
  const auto list = [&](std::size_t row, const char* lead, const auto& label) {
    for (std::size_t i = 0; i < distributions()[row].size(); ++i) {
      if (const double p = distributions()[row][i]; p >= least_shown) {
        out << std::exchange(lead, ", ") << label(i) << ' ' << figure(p);
      }
    }
  };
  out << heading("hidden Markov model with " + count_of(n, "state")) << "\nprobabilities under "
      << least_shown << " are not shown\n";
  for (std::size_t line = 0; line <= n; ++line) {
    const std::size_t state = (line + n) % (n + 1);
    out << name(state, "start");
    if (state < n) {
      list(n + 1 + state, " emits ",
           [&](std::size_t i) { return quote(alphabet().name(static_cast<Symbol>(i))); });
    }
    list(state, " -> ", [&](std::size_t i) { return name(i, "end"); });
    out << '\n';
  }
}

LANGSPAN_INLINE double Hmm::expect(const Distributions& table, WordView word, double weight,
                                   Distributions* counts) {
  std::optional<double> found;
  with_vectors([&](auto bytes) {
    found = detail::ForwardBackward<double, bytes>(table, word, counts).run(weight);
  });
  return found ? *found
               : detail::ForwardBackward<detail::Wide, 16>(table, word, counts)
                     .run(weight)
                     .value_or(0);
}

LANGSPAN_INLINE Hmm detail::train_hmm(const Source& examples, const BaselineOptions& options) {
  const WeightedWords data(examples);
  return EmTrainer<Hmm>(data, options).train();
}

LANGSPAN_INLINE std::vector<std::size_t> Hmm::shape(std::size_t states, std::size_t symbols) {
  hmm_state_limit.require(states);
  std::vector<std::size_t> widths(states + 1, states + 1);
  widths.resize(2 * states + 1, symbols);
  return widths;
}

}  // namespace langspan
