#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <span>
#include <vector>

#include <langspan/core/check.hpp>
#include <langspan/report/detail/markup.hpp>

namespace langspan::report {

/// A drawing area whose points run from 0 to 1 in both directions.
struct Plot {
  static constexpr double left = 52;
  static constexpr double top = 14;
  static constexpr double width = 440;
  static constexpr double height = 250;

  static double x(double share) { return left + share * width; }
  static double y(double share) { return top + (1 - share) * height; }

  static Markup around(const Markup& marks, const std::string& across, const std::string& up) {
    return markup(
        R"svg(<svg viewBox="0 0 516 312" role="img" aria-label="{} against {}">)svg"
        R"svg(<path class="axis" d="M{} {}V{}H{}"/>{})svg"
        R"svg(<text class="label" x="{}" y="306">{}</text>)svg"
        R"svg(<text class="label" transform="translate(14 {}) rotate(-90)">{}</text></svg>)svg",
        up, across, x(0), y(1), y(0), x(1), marks, x(0.5), across, y(0.5), up);
  }
};

/// A step up at each of the sorted `arrivals`, on a logarithmic axis of examples.
inline Markup growth_chart(std::span<const std::uint64_t> arrivals, std::uint64_t examples,
                           std::ptrdiff_t first_dimension) {
  const std::ptrdiff_t last = first_dimension + std::ssize(arrivals) - 1;
  const double span = std::log(static_cast<double>(std::max<std::uint64_t>(examples, 2)));
  const auto x = [&](std::uint64_t count) {
    return Plot::x(std::log(static_cast<double>(count)) / span);
  };
  const auto y = [&](std::ptrdiff_t dimension) {
    return Plot::y(static_cast<double>(dimension) / std::max(1.0, static_cast<double>(last)));
  };
  Markup marks;
  for (std::uint64_t count = 1, step = examples > 100'000 ? 100 : 10;; count *= step) {
    marks +=
        markup(R"(<path class="grid" d="M{} {}V{}"/><text class="tick" x="{}" y="{}">{}</text>)",
               x(count), Plot::y(1), Plot::y(0), x(count), Plot::y(0) + 17, grouped(count));
    if (count > examples / step) {
      break;
    }
  }
  for (const std::ptrdiff_t dimension : {std::ptrdiff_t{0}, last / 2, last}) {
    marks += markup(R"(<text class="tick end" x="{}" y="{}">{}</text>)", Plot::left - 7,
                    y(dimension) + 4, dimension);
  }
  Markup path = markup("M{} {}", x(arrivals[0] + 1), y(first_dimension));
  const std::size_t stride = 1 + arrivals.size() / 2000;
  for (std::size_t i = (arrivals.size() - 1) % stride; i < arrivals.size(); i += stride) {
    path +=
        markup("H{}V{}", x(arrivals[i] + 1), y(first_dimension + static_cast<std::ptrdiff_t>(i)));
  }
  marks += markup(R"(<path class="curve" d="{}H{}"/>)", path, x(examples));
  return Plot::around(marks, "examples", "dimension");
}

struct Dot {
  double x;
  double y;
  bool accepted;
  /// Empty if the string is not to be shown.
  std::string title;
};

/// Accepted strings are discs and rejected ones crosses, so that colour is not needed.
inline Markup scatter_chart(const std::vector<Dot>& dots) {
  const auto share = [&](double Dot::* axis) {
    const auto [low, high] = std::ranges::minmax_element(dots, {}, axis);
    const double least = (*low).*axis;
    const double range = (*high).*axis - least;
    return [=](const Dot& dot) {
      return range > 1e-9 ? 0.03 + 0.94 * (dot.*axis - least) / range : 0.5;
    };
  };
  const auto across = share(&Dot::x);
  const auto up = share(&Dot::y);
  Markup marks;
  for (const Dot& dot : dots) {
    marks += markup(dot.accepted ? R"(<circle class="yes" cx="{}" cy="{}" r="3.2">{}</circle>)"
                                 : R"(<path class="no" d="M{} {}m-3-3 6 6m-6 0 6-6">{}</path>)",
                    Plot::x(across(dot)), Plot::y(up(dot)),
                    dot.title.empty() ? Markup{} : markup("<title>{}</title>", dot.title));
  }
  return Plot::around(marks, "first component", "second component");
}

/// How many strings have each score, in bins of an eighth of a doubling.
class ScoreHistogram {
 public:
  void add(double score, bool accepted, std::uint64_t count) {
    const double bin = score > 0 ? std::floor(per_doubling * std::log2(score)) : -outermost;
    Totals& totals = bins_[static_cast<int>(std::clamp<double>(bin, -outermost, outermost))];
    (accepted ? totals.accepted : totals.rejected) += count;
  }

  /// Whether the scores say more than the verdicts.
  [[nodiscard]] bool is_graded() const { return bins_.size() > 2; }

  /// Needs graded scores. Both axes are logarithmic; 0 and infinity have columns at the ends.
  [[nodiscard]] Markup chart() const {
    const int lowest = bins_.upper_bound(-outermost)->first;
    const int highest = std::prev(bins_.lower_bound(outermost))->first;
    const int merged = 1 + (highest - lowest) / 40;
    const int last = 4 + (highest - lowest) / merged;
    std::map<int, Totals> columns;
    std::uint64_t tallest = 1;
    for (const auto& [bin, totals] : bins_) {
      const int end = bin < 0 ? 0 : last;
      Totals& column = columns[std::abs(bin) == outermost ? end : 2 + (bin - lowest) / merged];
      column.accepted += totals.accepted;
      column.rejected += totals.rejected;
      tallest = std::max(tallest, column.total());
    }
    const auto x = [&](double column) { return Plot::x((column + 0.3) / (last + 1.3)); };
    const auto y = [&](std::uint64_t count) {
      return Plot::y(std::log1p(static_cast<double>(count)) /
                     std::log1p(static_cast<double>(tallest)));
    };
    Markup marks;
    for (std::uint64_t count = 1; count <= tallest; count *= 10) {
      marks += markup(
          R"(<path class="grid" d="M{} {}H{}"/><text class="tick end" x="{}" y="{}">{}</text>)",
          Plot::x(0), y(count), Plot::x(1), Plot::left - 7, y(count) + 4,
          count < 10'000 ? std::to_string(count) : fmt::format("1e{:.0f}", std::log10(count)));
    }
    for (const auto& [column, totals] : columns) {
      marks += markup(R"(<path class="bin yes" d="M{} {}V{}H{}V{}"/>)"
                      R"(<path class="bin no" d="M{} {}V{}H{}V{}"/>)",
                      x(column), y(0), y(totals.accepted), x(column + 0.45), y(0), x(column + 0.45),
                      y(0), y(totals.rejected), x(column + 0.9), y(0));
    }
    const auto tick = [&](double column, const std::string& label) {
      marks += markup(R"(<text class="tick" x="{}" y="{}">{}</text>)", x(column), y(0) + 17, label);
    };
    tick(0.45, columns.contains(0) ? "≤ 0" : "");
    tick(last + 0.45, columns.contains(last) ? "∞" : "");
    for (int column = 3; column < last - 1; column += 1 + last / 7) {
      const int bin = lowest + (column - 2) * merged;
      tick(column, fmt::format("{:.3g}", std::exp2(bin / per_doubling)));
    }
    return Plot::around(marks, "score", "strings");
  }

 private:
  static constexpr double per_doubling = 8;
  static constexpr int outermost = 10'000;

  std::map<int, Totals> bins_;
};

}  // namespace langspan::report
