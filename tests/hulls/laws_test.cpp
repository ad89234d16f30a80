// The laws of a hull, for every view, map and hull together.

#include <langspan/hulls/bounds.hpp>
#include <langspan/hulls/lattice.hpp>
#include <langspan/hulls/plane_operations.hpp>
#include <langspan/hulls/support.hpp>
#include <langspan/maps/kernel_names.hpp>
#include <langspan/views/views.hpp>

#include "hulls/slow_hulls.hpp"

namespace langspan::testing::hulls {
namespace {

struct PlaneHull {
  static Plane learn(const Lines& examples, const AnyFeatureMap& map) {
    return learn_span(examples, map);
  }
  static Acceptor slow(const Lines& examples, const PointOf& point_of) {
    return slow_combinations(examples, point_of, false);
  }
};

struct LatticeHull {
  static Lattice learn(const Lines& examples, const AnyFeatureMap& map) {
    return learn_lattice(examples, map);
  }
  static Acceptor slow(const Lines& examples, const PointOf& point_of) {
    return slow_combinations(examples, point_of, true);
  }
};

struct SupportHull {
  static Support learn(const Lines& examples, const AnyFeatureMap& map) {
    return learn_support(examples, map);
  }
  static Acceptor slow(const Lines& examples, const PointOf& point_of) {
    return slow_support(examples, point_of);
  }
};

template <BoundsOptions options>
struct BoundsHull {
  static Bounds learn(const Lines& examples, const AnyFeatureMap& map) {
    return learn_bounds(examples, map, options);
  }
  static Acceptor slow(const Lines& examples, const PointOf& point_of) {
    return slow_bounds(examples, point_of, options);
  }
};
using AllBounds = BoundsHull<BoundsOptions{}>;
using SingleBounds = BoundsHull<BoundsOptions{.differences = false, .attained_within = 4}>;
using PrefixBounds = BoundsHull<BoundsOptions{.prefixes = true, .attained_within = 3}>;

template <std::predicate<std::size_t> Keeps>
Lines kept_where(const std::string& string, Keeps keeps) {
  std::string kept;
  for (std::size_t at = 0; at < string.size(); ++at) {
    if (keeps(at)) {
      kept += string[at];
    }
  }
  return {kept};
}

/// Reads one level of brackets, from a to b, and adds the levels inside it to the pieces.
std::string slow_level(std::string_view& rest, bool top, Lines& pieces) {
  std::string level;
  while (!rest.empty() && (top || rest[0] != 'b')) {
    level += rest[0];
    rest.remove_prefix(1);
    if (level.back() == 'a') {
      const std::string inside = slow_level(rest, false, pieces);
      const std::string_view close = rest.substr(0, 1);
      rest.remove_prefix(close.size());
      pieces.push_back(std::string("a").append(inside).append(close));
      level += close;
    }
  }
  return level;
}

/// The start of a kernel's name, and what it means.
std::vector<std::pair<std::string, SlowView>> every_view() {
  define_view("both ends", [](const Text& text) {
    return text.empty() ? std::vector<std::vector<std::size_t>>{}
                        : std::vector<std::vector<std::size_t>>{{0}, {text.size() - 1, 0}};
  });
  using In = const std::string&;
  return {
      {"", [](In s) { return Lines{s}; }},
      {"tier:b,a",
       [](In s) { return kept_where(s, [&](auto i) { return s[i] == 'a' || s[i] == 'b'; }); }},
      {"segment:#:1",
       [](In s) {
         return kept_where(s, [&](auto i) {
           return s[i] != '#' && std::ranges::count(s.substr(0, i), '#') == 1;
         });
       }},
      {"half:0", [](In s) { return Lines{s.substr(0, s.size() / 2)}; }},
      {"half:1", [](In s) { return Lines{s.substr(s.size() - s.size() / 2)}; }},
      {"part:3:1",
       [](In s) { return kept_where(s, [&](auto i) { return 3 * i / s.size() == 1; }); }},
      {"every:2:1", [](In s) { return kept_where(s, [](auto i) { return i % 2 == 1; }); }},
      {"inside:a:b",
       [](In s) {
         Lines pieces;
         std::string_view rest = s;
         const std::string top = slow_level(rest, true, pieces);
         pieces.push_back(top);
         return pieces;
       }},
      {"classes:V=a,c",
       [](In s) {
         std::string classed = s;
         std::ranges::replace_if(classed, [](char c) { return c == 'a' || c == 'c'; }, 'V');
         return Lines{classed};
       }},
      {"view:\"both ends\"",
       [](In s) {
         return s.empty() ? Lines{} : Lines{{s.front()}, std::string{s.back(), s.front()}};
       }},
  };
}

const Lines every_map{
    "parikh",           "subsequence:2",        "gap-weighted:2:1/2", "gap-weighted-plus:2:-2",
    "gap-schemas",      "spectrum:2",           "spectrum:2:marked",  "schema:2",
    "substrings",       "length-mod:2",         "positional:2:left",  "positional:3:right",
    "strictly-local:2", "strictly-piecewise:2", "spectrum:2+parikh"};

Lines random_strings(Random& random, std::size_t count) {
  Lines strings;
  while (strings.size() < count) {
    strings.push_back(random_string(random, "aaabbbc#", random.between(0, 5)));
  }
  return strings;
}

/// Returns the verdicts on strings that were drawn apart from the examples.
template <class Hull>
std::string require_laws(const AnyFeatureMap& map, const PointOf& point_of, Random& random) {
  // The first shard often lacks a symbol, and numbers the others in its own way.
  const Lines first = random_strings(random, 2);
  Lines second = random_strings(random, 3);
  second.emplace_back("#cba");
  Lines examples = first;
  examples.insert(examples.end(), second.begin(), second.end());
  Lines probes = examples;
  std::ranges::move(random_strings(random, 20), std::back_inserter(probes));

  const auto hull = Hull::learn(examples, map);
  const std::string verdicts = verdicts_on(hull, probes);
  REQUIRE(verdicts.starts_with(std::string(examples.size(), '1')));
  REQUIRE(verdicts == verdicts_by(Hull::slow(examples, point_of), probes));
  REQUIRE(contradiction(hull, probes) == std::string());

  const auto backwards = Hull::learn(Lines(examples.rbegin(), examples.rend()), map);
  REQUIRE(verdicts_on(backwards, probes) == verdicts);

  const Model loaded = reloaded(hull);
  REQUIRE(verdicts_on(loaded, probes) == verdicts);
  REQUIRE(printed(loaded) == printed(hull));

  using Kind = std::remove_const_t<decltype(hull)>;
  const Model shard = reloaded(Hull::learn(first, map));
  REQUIRE(verdicts_on(join(*shard.as<Kind>(), Hull::learn(second, map)), probes) == verdicts);
  return verdicts.substr(examples.size());
}

TEMPLATE_TEST_CASE("a hull obeys the laws with every view and map", "[slow]", PlaneHull,
                   LatticeHull, SupportHull, AllBounds, SingleBounds, PrefixBounds) {
  Random random(1);
  for (const auto& view : every_view()) {
    std::string verdicts;
    for (const std::string& name : every_map) {
      const std::string kernel = view.first.empty() ? name : view.first + '(' + name + ')';
      CAPTURE(kernel);
      const AnyFeatureMap plain = parse_feature_map(name);
      const auto point_of = [&](const std::string& s) { return slow_point(view.second, plain, s); };
      verdicts += require_laws<TestType>(parse_feature_map(kernel), point_of, random);
    }
    // The laws say little unless the probes fall on both sides.
    CHECK(std::ranges::count(verdicts, '0') >= 10);
    CHECK(std::ranges::count(verdicts, '1') >= 10);
  }
}

}  // namespace
}  // namespace langspan::testing::hulls
