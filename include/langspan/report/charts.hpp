#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include <langspan/report/markup.hpp>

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
    marks += markup(
        dot.accepted ? R"(<circle class="yes" cx="{}" cy="{}" r="3.2"><title>{}</title></circle>)"
                     : R"(<path class="no" d="M{} {}m-3-3 6 6m-6 0 6-6"><title>{}</title></path>)",
        Plot::x(across(dot)), Plot::y(up(dot)), dot.title);
  }
  return Plot::around(marks, "first component", "second component");
}

}  // namespace langspan::report
