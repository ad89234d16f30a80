#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include <langspan/hulls/detail/plane_columns.hpp>

namespace langspan::detail {

/// Says in a few lines which features a plane never has, such as `#({c,d}..{a,b}) = 0`.
class AbsentFeatures {
 public:
  struct Line {
    /// The length of the features, so that lines can be listed among equations, simplest first.
    std::size_t length;
    std::string text;
  };

  static std::vector<Line> describe(const PlaneColumns& plane) {
    std::vector<Line> lines;
    for (std::uint32_t part = 0; part < plane.map.parts().size(); ++part) {
      AbsentFeatures absent(plane, part);
      const std::vector<std::size_t> lengths = plane.map.parts()[part]->word_lengths();
      bool listed = !lengths.empty();
      for (std::uint32_t tag = 0; listed && tag < lengths.size(); ++tag) {
        listed = absent.list(tag, lengths[tag]);
      }
      if (!listed) {
        absent.lines_.assign(1, {SIZE_MAX, absent.by_those_that_occur()});
      }
      lines.insert(lines.end(), absent.lines_.begin(), absent.lines_.end());
    }
    std::ranges::stable_sort(lines, {}, &Line::length);
    return lines;
  }

 private:
  static constexpr std::size_t most_lines = 200;

  AbsentFeatures(const PlaneColumns& plane, std::uint32_t part) : plane_(&plane), part_(part) {}

  /// Adds a line for each set of last symbols; false if there would be too many.
  bool list(std::uint32_t tag, std::size_t length) {
    const Word& symbols = plane_->order.symbols();
    const double prefixes = std::pow(symbols.size(), length - 1);
    if (prefixes * static_cast<double>(symbols.size()) > 2e6) {
      return false;
    }
    struct Group {
      Word firsts;
      Word rest;  // the middle symbols, then all the last ones
    };
    std::vector<Group> groups;
    std::map<Word, std::size_t> group_of;
    std::vector<std::uint32_t> key{part_, tag};
    key.resize(length + 2);
    for (std::size_t prefix = 0; prefix < static_cast<std::size_t>(prefixes); ++prefix) {
      for (std::size_t i = length, rest = prefix; i >= 2; --i, rest /= symbols.size()) {
        key[i] = symbols[rest % symbols.size()];
      }
      Word rest(key.begin() + 3, key.begin() + std::max<std::ptrdiff_t>(3, std::ssize(key) - 1));
      const std::size_t middle = rest.size();
      std::ranges::copy_if(symbols, std::back_inserter(rest), [&](Symbol last) {
        key.back() = last;
        return plane_->index.find(key) == algebra::no_column;
      });
      if (rest.size() > middle) {
        const auto [group, fresh] = group_of.try_emplace(rest, groups.size());
        if (fresh) {
          groups.push_back({{}, rest});
        }
        groups[group->second].firsts.push_back(key[2]);
      }
    }
    for (const Group& group : groups) {
      add_line(tag, length, group.firsts, group.rest);
    }
    return lines_.size() <= most_lines;
  }

  void add_line(std::uint32_t tag, std::size_t length, WordView firsts, WordView rest) {
    const std::size_t middle = std::max<std::size_t>(length, 2) - 2;
    std::vector<std::string> names = display_names(rest.first(middle), plane_->alphabet);
    if (length > 1) {
      names.insert(names.begin(), set_name(firsts));
    }
    names.push_back(set_name(rest.subspan(middle)));
    lines_.push_back({length, plane_->map.parts()[part_]->label(names, tag) + " = 0"});
  }

  /// The members are in order of name.
  [[nodiscard]] std::string set_name(WordView members) const {
    const Alphabet& alphabet = plane_->alphabet;
    if (members.size() == 1) {
      return display_name(alphabet.name(members[0]));
    }
    if (members.size() <= 6 || 3 * members.size() < 2 * alphabet.size()) {
      return "{" + join_names(display_names(members, alphabet), ",") + "}";
    }
    Word others;
    for (std::size_t next = 0; const Symbol symbol : plane_->order.symbols()) {
      if (next < members.size() && members[next] == symbol) {
        ++next;
      } else {
        others.push_back(symbol);
      }
    }
    return others.empty() ? "{any symbol}"
                          : "{all but " + join_names(display_names(others, alphabet), ",") + "}";
  }

  [[nodiscard]] std::string by_those_that_occur() const {
    const FeatureIndex& index = plane_->index;
    std::vector<std::size_t> columns;
    for (std::size_t column = index.size(); column-- > 0;) {
      if (index[column].part() == part_) {
        columns.push_back(column);
      }
    }
    const std::string name = plane_->map.parts()[part_]->kernel_name();
    const std::string start = "every feature of " + (name.empty() ? "the map" : name) + " is 0";
    if (columns.empty() || columns.size() > most_lines) {
      return start + ", except the " + std::to_string(columns.size()) + " that the examples have";
    }
    std::vector<std::string> labels;
    labels.reserve(columns.size());
    for (const std::size_t column : columns) {
      labels.push_back(plane_->label(index[column]));
    }
    return start + ", except " + join_names(labels, ", ");
  }

  const PlaneColumns* plane_;
  std::uint32_t part_;
  std::vector<Line> lines_;
};

}  // namespace langspan::detail
