#pragma once

// Finds the symbols that open and close brackets.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include <langspan/selection/detail/training.hpp>
#include <langspan/views/brackets.hpp>

namespace langspan::selection {

/// A family of brackets is one symbol and its partners, which together are as many in every word
/// and all stand on one side of it. The widest families that nest with each other are taken.
class BracketFinder {
 public:
  static constexpr std::size_t most_symbols = 256;

  explicit BracketFinder(const Training& whole) : whole_(&whole), places_(whole.symbols) {
    constexpr std::size_t most_work = 60'000;
    for (std::size_t work = 0; size_ < whole.size() && work < most_work; ++size_) {
      const WordView word = whole.words[size_];
      work += word.size();
      for (std::size_t at = 0; at < word.size(); ++at) {
        places_[word[at]].emplace_back(size_, at);
      }
    }
  }

  void add_views(std::vector<KindOfView>& views) {
    std::vector<Family> families;
    for (const Symbol symbol : whole_->used) {
      for (const bool closes : {true, false}) {
        if (auto family = widest_family(symbol, closes)) {
          families.push_back(std::move(*family));
        }
      }
    }
    roles_.assign(whole_->symbols, {});
    std::size_t taken = 0;
    for (const std::size_t k :
         order_by(families.size(), [&](auto i) { return -families[i].width; })) {
      const std::vector<Role> before = roles_;
      if (assign(families[k], taken) && parents()) {
        ++taken;
      } else {
        roles_ = before;
      }
    }
    // Where each bracket has one place in one other, the string is plain enough as it is.
    if (parents().value_or(Parents{}).size() <= taken) {
      return;
    }
    Word opens;
    Word closes;
    for (const Symbol symbol : whole_->used) {
      if (roles_[symbol].family != none) {
        (roles_[symbol].opens ? opens : closes).push_back(symbol);
      }
    }
    views.push_back({std::make_shared<BracketView>(opens, closes), ViewKind::brackets});
    if (opens.size() == 1) {
      views.push_back({std::make_shared<BracketView>(opens, closes, true), ViewKind::brackets});
    }
  }

 private:
  static constexpr std::size_t none = SIZE_MAX;
  struct Family {
    Symbol single;
    bool single_closes;
    Word partners{};
    /// The symbols inside its brackets, summed.
    std::int64_t width = 0;
  };
  struct Role {
    std::size_t family = none;
    bool opens = false;
  };
  /// Each family with each that directly encloses it.
  using Parents = std::set<std::pair<std::size_t, std::size_t>>;

  /// Whether each place of `partner` can be matched with one of `single`, in its word, on that
  /// side.
  [[nodiscard]] bool can_pair(Symbol partner, Symbol single, bool closes) const {
    auto next = places_[single].begin();
    for (const auto& place : places_[partner]) {
      const auto from = closes ? place : std::pair(place.first, std::size_t{0});
      next = std::lower_bound(next, places_[single].end(), from);
      if (next == places_[single].end() || next->first != place.first ||
          (!closes && *next > place)) {
        return false;
      }
      ++next;
    }
    return !places_[partner].empty();
  }

  [[nodiscard]] std::int64_t place_sum(Symbol symbol) const {
    std::int64_t sum = 0;
    for (const auto& place : places_[symbol]) {
      sum += static_cast<std::int64_t>(place.second);
    }
    return sum;
  }

  std::optional<Family> widest_family(Symbol single, bool closes) {
    constexpr std::size_t fewest_brackets = 8;
    if (places_[single].size() < fewest_brackets) {
      return std::nullopt;
    }
    Word partners;
    for (const Symbol other : whole_->used) {
      if (other != single && can_pair(other, single, closes)) {
        partners.push_back(other);
      }
    }
    missing_.assign(size_, 0);
    for (const auto& place : places_[single]) {
      ++missing_[place.first];
    }
    Family trial{single, closes};
    // A bracket that holds less than one symbol on average is just two neighbours.
    Family best{single, closes, {}, 2 * std::ssize(places_[single])};
    steps_ = 0;
    cover(partners, trial, best);
    return best.partners.empty() ? std::nullopt : std::optional(best);
  }

  /// Exact cover, branching on the first word that still lacks a partner.
  void cover(Word partners, Family& trial, Family& best) {
    constexpr std::size_t most_steps = 400;
    const auto lacking = std::ranges::find_if(missing_, [](int count) { return count > 0; });
    if (lacking == missing_.end()) {
      std::int64_t width = place_sum(trial.single);
      for (const Symbol partner : trial.partners) {
        width -= place_sum(partner);
      }
      trial.width = trial.single_closes ? width : -width;
      best = trial.width > best.width ? trial : best;
      return;
    }
    const auto word = static_cast<std::size_t>(lacking - missing_.begin());
    for (const Symbol partner : Word(partners)) {
      if (std::ranges::count(whole_->words[word], partner) == 0 || ++steps_ > most_steps) {
        continue;
      }
      std::erase(partners, partner);
      bool fits = true;
      for (const auto& place : places_[partner]) {
        fits = --missing_[place.first] >= 0 && fits;
      }
      if (fits) {
        trial.partners.push_back(partner);
        cover(partners, trial, best);
        trial.partners.pop_back();
      }
      for (const auto& place : places_[partner]) {
        ++missing_[place.first];
      }
    }
  }

  bool assign(const Family& family, std::size_t number) {
    bool fresh =
        std::exchange(roles_[family.single], {number, !family.single_closes}).family == none;
    for (const Symbol partner : family.partners) {
      fresh =
          std::exchange(roles_[partner], {number, family.single_closes}).family == none && fresh;
    }
    return fresh;
  }

  /// Empty unless the brackets nest.
  [[nodiscard]] std::optional<Parents> parents() const {
    Parents found;
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < size_; ++i) {
      open.assign(1, none);
      for (const Symbol symbol : whole_->words[i]) {
        const auto [family, opens] = roles_[symbol];
        if (opens) {
          found.emplace(family, open.back());
          open.push_back(family);
        } else if (family != none) {
          if (open.back() != family) {
            return std::nullopt;
          }
          open.pop_back();
        }
      }
    }
    return found;
  }

  const Training* whole_;
  /// The words that are looked at.
  std::size_t size_ = 0;
  /// By symbol: each word and place, in order.
  std::vector<std::vector<std::pair<std::size_t, std::size_t>>> places_;
  std::vector<int> missing_;
  std::size_t steps_ = 0;
  std::vector<Role> roles_;
};

}  // namespace langspan::selection
