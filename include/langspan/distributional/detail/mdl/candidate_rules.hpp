#pragma once

// Chooses among rules that would each let the grammar derive some more sentences.

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <span>
#include <utility>
#include <vector>

#include <langspan/distributional/detail/mdl/counted_grammar.hpp>

namespace langspan::detail::mdl {

/// A rule with probability p adds p × weight to a sentence, and takes the share p from every other
/// use of its head. So it pays only if its body is about as frequent in all the head's contexts.
class CandidateRules {
 public:
  struct Chosen {
    /// The head, then the body.
    Form rule;
    double uses;
  };

  /// Starts on a sentence that occurs `copies` times, and has that weight so far.
  void begin_sentence(double weight, double copies) { sentences_.push_back({weight, copies}); }

  /// Whether a rule with that weight for the sentence could add to it enough to matter.
  [[nodiscard]] bool matters(double weight) const { return weight > sentences_.back().weight; }

  void add(FormView rule, double weight) {
    const std::uint32_t id = rules_.intern(rule);
    const auto sentence = static_cast<std::uint32_t>(sentences_.size() - 1);
    newest_.resize(rules_.size(), none);
    if (newest_[id] != none && links_[newest_[id]].sentence == sentence) {
      links_[newest_[id]].weight += weight;
      return;
    }
    links_.push_back({sentence, newest_[id], weight});
    newest_[id] = static_cast<std::uint32_t>(links_.size() - 1);
  }

  [[nodiscard]] std::size_t size() const { return links_.size(); }

  /// The best rules in turn, each judged by what those before it left unexplained. Far lesser ones
  /// wait, since they are often two of the better ones in one.
  std::vector<Chosen> choose(const std::function<double(Code)>& uses_of_head,
                             const std::function<double(FormView, double)>& cost) {
    constexpr std::size_t most = 30;
    const auto assess = [&](std::uint32_t id) {
      Estimate found = estimate(id, uses_of_head(rules_[id][0]));
      found.gain -= cost(rules_[id], found.uses);
      return found;
    };
    std::priority_queue<std::pair<double, std::uint32_t>> best;
    for (std::uint32_t id = 0; id < rules_.size(); ++id) {
      const Link& link = links_[newest_[id]];
      // One sentence is no evidence for a rule.
      if (link.earlier != none || sentences_[link.sentence].copies > 1) {
        best.emplace(assess(id).gain, id);
      }
    }
    std::vector<Chosen> chosen;
    const double least = best.empty() ? 0 : std::max(0.0, best.top().first / 5);
    while (!best.empty() && best.top().first > least && chosen.size() < most) {
      const auto [before, id] = best.top();
      best.pop();
      const Estimate now = assess(id);
      if (now.gain < before) {
        best.emplace(now.gain, id);
        continue;
      }
      chosen.push_back({{rules_[id].begin(), rules_[id].end()}, now.uses});
      for (std::uint32_t at = newest_[id]; at != none; at = links_[at].earlier) {
        sentences_[links_[at].sentence].weight += now.probability * links_[at].weight;
      }
    }
    return chosen;
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;
  struct Target {
    double weight;
    double copies;
  };
  struct Link {
    std::uint32_t sentence;
    std::uint32_t earlier;
    double weight;
  };
  struct Estimate {
    double probability = 0.5;
    double uses = 0;
    double gain = 0;
  };

  [[nodiscard]] Estimate estimate(std::uint32_t id, double other_uses) const {
    Estimate found;
    for (std::size_t step = 0; step < 3; ++step) {
      found.uses = 0;
      for (std::uint32_t at = newest_[id]; at != none; at = links_[at].earlier) {
        const auto [weight, copies] = sentences_[links_[at].sentence];
        const double added = found.probability * links_[at].weight;
        found.uses += copies * added / (added + weight);
      }
      found.probability = found.uses / (found.uses + other_uses + 1);
    }
    found.gain = other_uses * std::log1p(-found.probability);
    for (std::uint32_t at = newest_[id]; at != none; at = links_[at].earlier) {
      const auto [weight, copies] = sentences_[links_[at].sentence];
      found.gain += copies * std::log1p(found.probability * links_[at].weight / weight);
    }
    return found;
  }

  std::vector<Target> sentences_;
  Interner<Code> rules_;
  /// Each rule's sentences, as a linked list.
  std::vector<std::uint32_t> newest_;
  std::vector<Link> links_;
};

}  // namespace langspan::detail::mdl
