#pragma once

#include <memory>

#include <langspan/core/config.hpp>
#include <langspan/core/strings.hpp>
#include <langspan/maps/detail/name_syntax.hpp>
#include <langspan/maps/kernel_names.hpp>
#include <langspan/views/brackets.hpp>
#include <langspan/views/detail/viewed_map.hpp>
#include <langspan/views/parts.hpp>
#include <langspan/views/stride.hpp>
#include <langspan/views/views.hpp>

namespace langspan {

namespace detail {

/// The names' numbers in the view's own alphabet, which gains them, as a sorted set.
inline Word own_numbers(const std::vector<std::string>& names, ViewedMap& viewed) {
  if (names.empty()) {
    throw InputError("the list of symbols is empty");
  }
  Alphabet& alphabet = viewed.symbols ? *viewed.symbols : viewed.symbols.emplace(Tokens::words);
  Word numbers = encode(names, alphabet);
  std::ranges::sort(numbers);
  numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
  return numbers;
}

inline AnyFeatureMap viewed_map(ViewedMap viewed, ViewPtr view, std::string spelling,
                                const AnyFeatureMap& map) {
  view_parts_limit.require(view->parts());
  if (viewed.symbols) {
    intern_anew(*viewed.symbols, "other");
  }
  viewed.view = std::move(view);
  viewed.spelling = std::move(spelling);
  return wrap_each_part(std::move(viewed), map);
}

inline void require_index(std::size_t index, std::size_t count) {
  if (index >= count) {
    throw InputError("there is no part " + std::to_string(index) + " among " +
                     std::to_string(count) + ", which are counted from 0");
  }
}

inline ViewedMap equal_part(std::size_t parts, std::size_t index) {
  require_index(index, parts);
  ViewedMap viewed;
  viewed.part = index;
  viewed.suffix = '@' + std::to_string(index + 1) + '/' + std::to_string(parts);
  return viewed;
}

LANGSPAN_INLINE std::vector<NamedClass> parse_classes(std::string_view text) {
  std::vector<NamedClass> classes;
  for (const std::string_view entry : split_unnested(text, ';')) {
    const MapArguments sides{.fields = split_unnested(entry, '=')};
    if (sides.fields.size() != 2) {
      throw InputError("classes are written as in V=a,e;C=p,t");
    }
    classes.push_back({undisplayed(sides.fields[0]), sides.names(1)});
  }
  return classes;
}

}  // namespace detail

LANGSPAN_INLINE AnyFeatureMap on_view(const ViewPtr& view, const AnyFeatureMap& map,
                                      const std::vector<std::string>& symbols) {
  if (!view) {
    return map;
  }
  detail::ViewedMap viewed;
  if (!symbols.empty() && detail::own_numbers(symbols, viewed).size() != symbols.size()) {
    throw InputError("the view's symbols must be distinct");
  }
  if (dynamic_cast<const detail::OwnView*>(view.get()) != nullptr && symbols.empty()) {
    const std::string name = display_name(view->record()["name"].text());
    viewed.suffix = '@' + name;
    return detail::viewed_map(viewed, view, "view:" + name, map);
  }

  const auto on_one_part = [&](std::size_t part) {
    viewed.part = part;
    viewed.suffix = '@' + std::to_string(part + 1);
    return detail::viewed_map(viewed, view, "", map);
  };
  AnyFeatureMap sum = on_one_part(0);
  for (std::size_t part = 1; part < view->parts(); ++part) {
    sum += on_one_part(part);
  }
  return sum;
}

LANGSPAN_INLINE AnyFeatureMap on_tier(const std::vector<std::string>& symbols,
                                      const AnyFeatureMap& map) {
  detail::ViewedMap viewed;
  const ViewPtr view = ClassView::tier(detail::own_numbers(symbols, viewed));
  viewed.suffix = "@{" + spell_names(symbols) + '}';
  return detail::viewed_map(viewed, view, "tier:" + spell_names(symbols), map);
}

LANGSPAN_INLINE AnyFeatureMap on_segment(const std::vector<std::string>& markers, std::size_t index,
                                         const AnyFeatureMap& map) {
  view_parts_limit.require(index);
  detail::ViewedMap viewed;
  // One more part takes all that follows.
  const auto view = std::make_shared<SegmentView>(detail::own_numbers(markers, viewed), index + 2);
  viewed.part = index;
  viewed.suffix = '@' + std::to_string(index + 1);
  return detail::viewed_map(viewed, view,
                            "segment:" + spell_names(markers) + ':' + std::to_string(index), map);
}

LANGSPAN_INLINE AnyFeatureMap on_half(std::size_t index, const AnyFeatureMap& map) {
  detail::ViewedMap viewed = detail::equal_part(2, index);
  viewed.even_parts = true;
  return detail::viewed_map(viewed, std::make_shared<EqualPartView>(2),
                            "half:" + std::to_string(index), map);
}

LANGSPAN_INLINE AnyFeatureMap on_part(std::size_t parts, std::size_t index,
                                      const AnyFeatureMap& map) {
  return detail::viewed_map(detail::equal_part(parts, index),
                            std::make_shared<EqualPartView>(parts),
                            "part:" + std::to_string(parts) + ':' + std::to_string(index), map);
}

LANGSPAN_INLINE AnyFeatureMap on_every(std::size_t step, std::size_t first,
                                       const AnyFeatureMap& map) {
  detail::require_index(first, step);
  detail::ViewedMap viewed;
  viewed.part = first;
  viewed.suffix = '@' + std::to_string(step) + "n+" + std::to_string(first + 1);
  return detail::viewed_map(viewed, std::make_shared<StrideView>(step),
                            "every:" + std::to_string(step) + ':' + std::to_string(first), map);
}

LANGSPAN_INLINE AnyFeatureMap on_inside(const std::vector<std::string>& opens,
                                        const std::vector<std::string>& closes,
                                        const AnyFeatureMap& map) {
  if (std::ranges::find_first_of(opens, closes) != opens.end()) {
    throw InputError("a symbol cannot both open and close a bracket");
  }
  detail::ViewedMap viewed;
  const Word opening = detail::own_numbers(opens, viewed);
  const auto view = std::make_shared<BracketView>(opening, detail::own_numbers(closes, viewed));
  viewed.suffix = "@inside";
  return detail::viewed_map(viewed, view,
                            "inside:" + spell_names(opens) + ':' + spell_names(closes), map);
}

LANGSPAN_INLINE AnyFeatureMap on_classes(const std::vector<NamedClass>& classes,
                                         const AnyFeatureMap& map) {
  view_parts_limit.require(classes.size());
  if (classes.empty()) {
    throw InputError("the list of classes is empty");
  }
  if (map.traits().needs_whole_alphabet) {
    throw InputError("a map that depends on the whole alphabet cannot be put on classes");
  }

  detail::ClassedMap classed;
  std::vector<std::string> spelled;
  for (const auto& [name, members] : classes) {
    const Symbol symbol = classed.classes.intern(name);
    if (name.empty() || members.empty()) {
      throw InputError("a class needs a name and members");
    }
    for (const std::string& member : members) {
      const Symbol number = classed.members.intern(member);
      classed.class_of.resize(classed.members.size(), symbol);
      if (classed.class_of[number] != symbol) {
        throw InputError(quote(member) + " is in two classes");
      }
    }
    spelled.push_back(display_name(name) + '=' + spell_names(members));
  }
  classed.spelling = "classes:" + join_names(spelled, ";");
  return detail::wrap_each_part(std::move(classed), map);
}

}  // namespace langspan
