#pragma once

// Guesses members that no example shows, by putting a span of an example into a short member.

#include <optional>
#include <vector>

#include <langspan/distributional/detail/patterns/workspace.hpp>

namespace langspan::detail::patterns {

class Crossover {
 public:
  /// It refers to the examples and to the short members, the `hosts`.
  Crossover(Workspace& work, const std::vector<Word>& examples, const std::vector<Word>& hosts)
      : work_(&work), examples_(&examples), hosts_(&hosts), places_(work.hints.size()) {
    for (std::size_t id = 0; id < examples.size(); ++id) {
      natural_.observe(examples[id]);
      for (std::size_t at = 0; at < examples[id].size(); ++at) {
        sources_.push_back({id, at});
      }
    }
    for (std::size_t id = 0; id < hosts.size(); ++id) {
      for (std::size_t at = 0; at < hosts[id].size(); ++at) {
        places_[hosts[id][at]].push_back({id, at});
      }
    }
  }

  /// The span and the place that it takes share their first token or the one before; and any
  /// three neighbours at its seams are neighbours in some example.
  std::optional<Word> guess() {
    Random& random = work_->random;
    if (sources_.empty()) {
      return std::nullopt;
    }
    const Place source = sources_[random.below(sources_.size())];
    const Word& example = (*examples_)[source.word];
    const std::vector<Place>& places = places_[example[source.at]];
    if (places.empty()) {
      return std::nullopt;
    }
    const Place place = places[random.below(places.size())];
    const Word& host = (*hosts_)[place.word];
    const std::size_t skip = random.below(2);
    const WordView span = whole_span(WordView(example).subspan(source.at + skip));
    const std::size_t begin = place.at + skip;
    const std::size_t end = begin + whole_span(WordView(host).subspan(begin)).size();

    Word child = Context::of(host, begin, end).around(span);
    const auto is_natural = [&](std::size_t seam) {
      return natural_.contains(NGrams::ending_at(child, seam, 3)) &&
             natural_.contains(NGrams::ending_at(child, seam + 1, 3));
    };
    return is_natural(begin) && is_natural(begin + span.size()) ? std::optional(std::move(child))
                                                                : std::nullopt;
  }

 private:
  struct Place {
    std::size_t word;
    std::size_t at;
  };

  /// A short prefix, perhaps empty, whose brackets match and that keeps the counting laws.
  WordView whole_span(WordView rest) {
    constexpr std::size_t longest = 12;
    rest = rest.first(std::min(rest.size(), work_->random.between(1, longest)));
    const std::vector<std::uint64_t> weights = work_->laws.running_weights(rest);
    std::vector<std::size_t> lengths;
    for (std::size_t length = 0; length <= rest.size(); ++length) {
      if (weights[length] == 0 && work_->is_balanced(rest.first(length))) {
        lengths.push_back(length);
      }
    }
    return rest.first(lengths[work_->random.below(lengths.size())]);
  }

  Workspace* work_;
  const std::vector<Word>* examples_;
  const std::vector<Word>* hosts_;
  NGrams natural_;
  std::vector<Place> sources_;
  /// Where each token stands in the hosts.
  std::vector<std::vector<Place>> places_;
};

}  // namespace langspan::detail::patterns
