#pragma once

// The picture of a context-free grammar: a railroad diagram for each nonterminal.

#include <algorithm>
#include <string>
#include <vector>

#include <langspan/grammar/rules.hpp>
#include <langspan/report/detail/markup.hpp>

namespace langspan::report {

/// Each rule is a track from left to right. Terminals are rounded, and nonterminals square. Rules
/// of a single terminal share a track.
inline Markup syntax_diagram(const Rules& grammar, Nonterminal head) {
  struct Box {
    std::string label;
    bool terminal;
  };
  constexpr std::size_t most_tracks = 12;
  constexpr std::size_t most_boxes = 24;
  std::vector<std::vector<Box>> tracks;
  std::string singles;
  for (const Rule& rule : grammar.rules) {
    if (rule.head != head) {
      continue;
    }
    std::vector<Box> boxes;
    for (const Item item : std::span(rule.body).first(std::min(rule.body.size(), most_boxes))) {
      const std::string name = item.is_terminal()
                                   ? display_name(grammar.alphabet.name(item.symbol()))
                                   : grammar.name(rule.children[item.child()]);
      boxes.push_back({clipped(name, 30), item.is_terminal()});
    }
    if (rule.body.size() > most_boxes) {
      boxes.push_back({"…", false});
    }
    if (boxes.size() == 1 && boxes[0].terminal) {
      singles += (singles.empty() ? "" : " | ") + boxes[0].label;
    } else {
      tracks.push_back(std::move(boxes));
    }
  }
  if (!singles.empty()) {
    tracks.insert(tracks.begin(), {{clipped(singles, 40), true}});
  }
  if (tracks.size() > most_tracks) {
    tracks[most_tracks - 1] = {{count_of(tracks.size() - most_tracks + 1, "more rule"), false}};
    tracks.resize(most_tracks);
  }

  const auto y = [](std::size_t track) { return 36 + 30 * static_cast<double>(track); };
  Markup boxes;
  double right = 40;
  for (std::size_t track = 0; track < tracks.size(); ++track) {
    double x = 34;
    for (const Box& box : tracks[track]) {
      const double width = width_of(box.label) + 16;
      boxes += markup(R"(<rect class="{}" x="{}" y="{}" width="{}" height="22" rx="{}"/>)"
                      R"(<text class="leaf" x="{}" y="{}">{}</text>)",
                      box.terminal ? "terminal" : "state", x, y(track) - 11, width,
                      box.terminal ? 11 : 0, x + width / 2, y(track) + 5, box.label);
      x += width + 10;
    }
    right = std::max(right, x);
  }
  Markup rails = markup("M2 {}v12m0-6H{}m0-6v12", y(0) - 6, right + 24);
  for (std::size_t track = 1; track < tracks.size(); ++track) {
    rails += markup("M8 {}q8 0 8 8V{}q0 8 8 8H{}q8 0 8-8V{}q0-8 8-8", y(0), y(track) - 8, right,
                    y(0) + 8);
  }
  const std::string name = clipped(grammar.name(head), 30);
  return markup(
      R"(<svg class="tree" width="{}" height="{}" role="img" aria-label="rules of {}">)"
      R"(<text class="node start" x="2" y="16">{}</text><path class="axis" d="{}"/>{}</svg>)",
      std::max(right + 28, width_of(name) + 20), y(tracks.size()) - 14, name, name, rails, boxes);
}

}  // namespace langspan::report
