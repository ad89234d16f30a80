#pragma once

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include <langspan/combination/detail/combined_parts.hpp>
#include <langspan/core/monitor.hpp>

namespace langspan::detail {

/// Runs the parts' monitors side by side. A part that has none, or whose monitor cannot take a
/// symbol that only other parts know, is asked about the whole prefix instead.
class CombinedMonitor final : public Monitor {
 public:
  /// There is one monitor for each part, which may be null.
  CombinedMonitor(std::shared_ptr<const CombinedParts> whole,
                  std::vector<std::unique_ptr<Monitor>> monitors)
      : whole_(std::move(whole)), monitors_(std::move(monitors)) {}

  void start(Case id) override {
    cases_.resize(std::max(cases_.size(), std::size_t{id} + 1));
    cases_[id].word.clear();
    cases_[id].parts.clear();
    for (const auto& monitor : monitors_) {
      cases_[id].parts.push_back({.monitored = monitor != nullptr});
      if (monitor) {
        monitor->start(id);
      }
    }
  }

  bool advance(Case id, Symbol symbol) override {
    auto& [word, parts] = cases_[id];
    word.push_back(symbol);
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (parts[i].alive) {
        const CombinedPart& part = whole_->parts[i];
        parts[i].monitored = parts[i].monitored && part.own(symbol) != no_symbol;
        parts[i].alive = parts[i].monitored ? monitors_[i]->advance(id, part.own(symbol))
                                            : part.reasons({word, whole_->alphabet}, false).empty();
      }
    }
    return whole_->needs_all ? std::ranges::all_of(parts, &PartState::alive)
                             : std::ranges::any_of(parts, &PartState::alive);
  }

  [[nodiscard]] std::vector<Rejection> broken(Case id, bool finished) const override {
    const auto& [word, parts] = cases_[id];
    std::vector<std::vector<Rejection>> by_part;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const CombinedPart& part = whole_->parts[i];
      // The monitor of a union's dead part has not been shown the rest of the word.
      const bool current = parts[i].alive || whole_->needs_all || !finished;
      by_part.push_back(parts[i].monitored && current
                            ? part.in_outer_symbols(monitors_[i]->broken(id, finished))
                            : part.reasons({word, whole_->alphabet}, finished));
    }
    return whole_->combine(word, std::move(by_part));
  }

 private:
  struct PartState {
    bool monitored = false;
    bool alive = true;
  };
  struct CaseState {
    Word word{};
    std::vector<PartState> parts{};
  };

  std::shared_ptr<const CombinedParts> whole_;
  std::vector<std::unique_ptr<Monitor>> monitors_;
  std::vector<CaseState> cases_;
};

}  // namespace langspan::detail
