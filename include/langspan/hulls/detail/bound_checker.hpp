#pragma once

// Which bounds of a table a string breaks, and how to say so.

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <langspan/hulls/detail/bound_table.hpp>
#include <langspan/hulls/detail/unseen_symbols.hpp>
#include <langspan/hulls/equation.hpp>
#include <langspan/maps/detail/to_double.hpp>

namespace langspan::detail {

class BoundChecker {
 public:
  /// A bound that is broken, at the shortest prefix that breaks it.
  struct Breach {
    std::size_t plus = 0;
    std::size_t minus = 0;
    std::size_t length = 0;
    Bound value{};
    /// The most by which any prefix passes the bound.
    double excess = 0;
  };

  struct Breaches {
    /// Features that the table lacks, whose coordinates follow its own.
    FeatureIndex unseen{};
    std::vector<Breach> list{};
  };

  BoundChecker(Alphabet names, BoundTable bounds)
      : alphabet(std::move(names)), table(std::move(bounds)) {
    for (std::size_t plus = 0; plus < table.size(); ++plus) {
      thresholds_.add_row();
      for (std::size_t minus = 0; minus < table.row_size(plus); ++minus) {
        thresholds_.append(
            plus, is_rule(plus, minus) ? table.at(plus, minus).threshold() : Thresholds::none);
      }
    }
  }

  /// Unless `all` are wanted, it stops after the first prefix that breaks a bound.
  [[nodiscard]] Breaches breaches(const Text& text, bool all) const {
    Breaches found;
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> listed;
    const auto coordinate_of = [&](Feature::Key key) -> std::size_t {
      const algebra::Column column = table.features().find(key);
      return column != algebra::no_column ? column + std::size_t{1}
                                          : table.size() + found.unseen.intern(key);
    };
    const auto examine = [&](const BoundPoint& point, std::size_t length) {
      const auto test = [&](std::size_t plus, std::size_t minus) {
        const Bound value{.top = point.difference(plus, minus), .bottom = point.denominator};
        const Bound& limit = bound(plus, minus);
        if (value.compare(limit) > 0) {
          const auto [place, fresh] = listed.try_emplace({plus, minus}, found.list.size());
          if (fresh) {
            found.list.push_back({plus, minus, length, value});
          }
          double& excess = found.list[place->second].excess;
          excess = std::max(excess, to_double(value.top * limit.bottom - limit.top * value.bottom,
                                              value.bottom * limit.bottom));
        }
      };
      for (std::size_t unseen = table.size(); unseen < point.values.size(); ++unseen) {
        test(unseen, 0);
        test(0, unseen);
      }
      thresholds_.for_each_over(point, 0, test);
      return all || found.list.empty();
    };
    for_each_point(
        table.map(), table.options().prefixes, text, [&] { return table.size(); }, coordinate_of,
        examine);
    return found;
  }

  /// Whether every longer string breaks the bound too.
  [[nodiscard]] bool is_final(const Breach& breach, const FeatureIndex& unseen) const {
    return table.options().prefixes ||
           (breach.minus == 0 && never_falls(table.map(), feature(breach.plus, unseen)));
  }

  /// `names` extends the alphabet.
  [[nodiscard]] Rejection rejection(const Breach& breach, const FeatureIndex& unseen,
                                    const Alphabet& names) const {
    Rejection reason;
    if (const std::size_t last = std::max(breach.plus, breach.minus); is_absent(last)) {
      reason.rule =
          table.map().label(feature(last, unseen), names) + " never occurs in the examples";
    } else {
      reason.rule = sentence(breach.plus, breach.minus);
      reason.detail = "here it is " + shown(breach.value, is_reversed(breach.plus, breach.minus));
    }

    if (table.options().prefixes && breach.length > 0) {
      reason.detail = "broken at position " + std::to_string(breach.length);
      reason.position = breach.length - 1;
      return reason;
    }
    for (const std::size_t coordinate : {breach.plus, breach.minus}) {
      if (coordinate != 0) {
        std::ranges::copy_if(feature(coordinate, unseen).symbols(),
                             std::back_inserter(reason.symbols),
                             [&](Symbol symbol) { return symbol < alphabet.size(); });
      }
    }
    return reason;
  }

  /// The bounds on each feature, and then those on differences.
  [[nodiscard]] std::vector<std::string> rules() const {
    std::vector<std::string> lines;
    const auto list = [&](std::size_t plus, std::size_t minus) {
      const bool said_by_opposite = is_equation(plus, minus) && is_reversed(plus, minus);
      if (is_rule(plus, minus) && !said_by_opposite) {
        lines.push_back(sentence(plus, minus));
      }
    };
    for (std::size_t coordinate = 1; coordinate < table.size(); ++coordinate) {
      // That a count is not negative goes without saying.
      const auto& part = table.map().parts()[table.features()[coordinate - 1].part()];
      if (!table.at(0, coordinate).top.is_zero() || !part->traits().monotone) {
        list(0, coordinate);
      }
      list(coordinate, 0);
    }
    for (std::size_t plus = 1; plus < table.size(); ++plus) {
      for (std::size_t minus = 1; minus < std::min(plus, table.row_size(plus)); ++minus) {
        list(minus, plus);  // NOLINT(readability-suspicious-call-argument)
        list(plus, minus);
      }
    }
    return lines;
  }

  Alphabet alphabet;
  BoundTable table;

 private:
  [[nodiscard]] bool is_absent(std::size_t coordinate) const {
    return coordinate >= table.size() ||
           (table.at(coordinate, 0).top.is_zero() && table.at(0, coordinate).top.is_zero());
  }

  [[nodiscard]] bool is_rule(std::size_t plus, std::size_t minus) const {
    if (plus == minus) {
      return false;
    }
    if (plus == 0 || minus == 0) {
      return table.at(plus, minus).kept || is_absent(plus + minus);
    }
    const Bound implied = table.implied(plus, minus);
    return table.at(plus, minus).kept &&
           !(implied.kept && implied.compare(table.at(plus, minus)) == 0);
  }

  /// A feature that the table lacks is bounded like zero.
  [[nodiscard]] const Bound& bound(std::size_t plus, std::size_t minus) const {
    return std::max(plus, minus) < table.size() ? table.at(plus, minus) : table.at(0, 0);
  }

  [[nodiscard]] Feature feature(std::size_t coordinate, const FeatureIndex& unseen) const {
    return coordinate < table.size() ? table.features()[coordinate - 1]
                                     : unseen[coordinate - table.size()];
  }

  static std::string shown(const Bound& value, bool negated) {
    return readable_number(negated ? -value.top : value.top, value.bottom);
  }

  /// Whether the bound meets the opposite one.
  [[nodiscard]] bool is_equation(std::size_t plus, std::size_t minus) const {
    const Bound& opposite = table.at(minus, plus);  // NOLINT(readability-suspicious-call-argument)
    return opposite.kept && table.at(plus, minus).kept &&
           table.at(plus, minus).compare({.top = -opposite.top, .bottom = opposite.bottom}) == 0;
  }

  /// Whether its sentence speaks of `minus` less `plus`. Both halves of an equation share one.
  [[nodiscard]] bool is_reversed(std::size_t plus, std::size_t minus) const {
    return plus == 0 || (minus != 0 && minus < plus && is_equation(plus, minus));
  }

  [[nodiscard]] std::string sentence(std::size_t plus, std::size_t minus) const {
    const auto label = [&](std::size_t coordinate) {
      return table.map().label(table.features()[coordinate - 1], alphabet);
    };
    const bool reversed = is_reversed(plus, minus);
    const auto [first, second] = reversed ? std::pair(minus, plus) : std::pair(plus, minus);
    const char* const inequality = reversed ? " >= " : " <= ";
    return label(first) + (second == 0 ? "" : " - " + label(second)) +
           (is_equation(plus, minus) ? " = " : inequality) +
           shown(table.at(plus, minus), reversed) +
           (table.options().prefixes ? " in every prefix" : "");
  }

  Thresholds thresholds_;
};

}  // namespace langspan::detail
