#pragma once

#include <cmath>
#include <complex>
#include <map>
#include <numbers>
#include <string>
#include <utility>

#include <langspan/report/detail/markup.hpp>
#include <langspan/selection/learn.hpp>

namespace langspan::report {

/// The states stand on a circle, so that no move runs through one. State 0 is on the left.
inline Markup automaton_picture(const AutomatonPicture& automaton) {
  using Point = std::complex<double>;
  constexpr double radius = 15;
  const auto count = static_cast<double>(automaton.accepting.size());
  const double ring = count < 2 ? 0 : 40 + 22 * count;
  const Point centre(ring + 130, count < 3 ? 80 : ring + 70);
  const auto outward = [&](std::size_t state) {
    return -std::polar(1.0, 2 * std::numbers::pi * static_cast<double>(state) / count);
  };
  const auto at = [&](std::size_t state) { return centre + ring * outward(state); };
  const auto unit = [](Point vector) { return vector / std::abs(vector); };
  const auto pair = [](Point point) { return markup("{} {}", point.real(), point.imag()); };
  const auto arrow = [&](Point start, Point first, Point second, Point end) {
    const Point back = 9.0 * unit(second - end);
    return markup(R"(<path class="axis" d="M{}C{} {} {}"/><path class="head" d="M{}L{} {}Z"/>)",
                  pair(start), pair(first), pair(second), pair(end), pair(end),
                  pair(end + back * Point(1, 0.4)), pair(end + back * Point(1, -0.4)));
  };

  std::map<std::pair<std::size_t, std::size_t>, std::string> labels;
  for (const auto& move : automaton.moves) {
    std::string& label = labels[{move.from, move.to}];
    label += (label.empty() ? "" : ", ") + move.label;
  }
  const Point entry = at(0) + radius * unit(Point(-1, 1));
  Markup marks = arrow(entry + Point(-20, 20), entry + Point(-9, 9), entry + Point(-9, 9), entry);
  Markup texts;
  for (const auto& [ends, label] : labels) {
    const Point from = at(ends.first);
    const Point to = at(ends.second);
    Point middle;
    if (ends.first == ends.second) {
      const Point out = ends.first == 0 || count < 3 ? Point(0, -1) : outward(ends.first);
      marks += arrow(from + radius * out * unit({2, -1}), from + out * Point(50, -24),
                     from + out * Point(50, 24), from + radius * out * unit({2, 1}));
      middle = from + 52.0 * out;
    } else {
      // Each bends to its left, so that a move and its opposite keep apart.
      const Point bend = Point(0, -26) * unit(to - from);
      const Point first = from + (to - from) / 3.0 + bend;
      const Point second = to - (to - from) / 3.0 + bend;
      marks +=
          arrow(from + radius * unit(first - from), first, second, to + radius * unit(second - to));
      middle = from + 0.42 * (to - from) + 0.75 * bend;
    }
    texts += markup(R"(<text class="leaf move" x="{}" y="{}">{}<title>{}</title></text>)",
                    middle.real(), middle.imag() + 4, clipped(label, 22), clipped(label, 200));
  }
  for (std::size_t state = 0; state < automaton.accepting.size(); ++state) {
    const Point place = at(state);
    marks +=
        markup(R"(<circle class="state" cx="{}" cy="{}" r="15"/>)"
               R"(<circle class="state" cx="{}" cy="{}" r="{}"/><text x="{}" y="{}">{}</text>)",
               place.real(), place.imag(), place.real(), place.imag(),
               automaton.accepting[state] ? 11.5 : 0.0, place.real(), place.imag() + 5, state);
  }
  return markup(R"(<svg class="tree fit" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
                R"(role="img" aria-label="{2}">{3}{4}</svg>)",
                2 * centre.real(), 2 * centre.imag(), clipped(automaton.rule, 200), marks, texts);
}

}  // namespace langspan::report
