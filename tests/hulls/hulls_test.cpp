#include <langspan/algebra/lattice.hpp>
#include <langspan/hulls/bounds.hpp>
#include <langspan/hulls/lattice.hpp>
#include <langspan/hulls/support.hpp>
#include <langspan/maps/kernel_names.hpp>
#include <langspan/views/parts.hpp>
#include <langspan/views/views.hpp>

#include "hulls/slow_hulls.hpp"

namespace langspan::testing::hulls {
namespace {

TEST_CASE("a lattice and its congruences agree with enumeration") {
  Random random(1);
  const auto vector_of = [](int x, int y) {
    algebra::IntegerVector vector{{0, x}, {1, y}};
    algebra::normalise(vector);
    return vector;
  };
  const auto small = [&] { return static_cast<int>(random.below(13)) - 6; };
  for (int trial = 0; trial < 40; ++trial) {
    // With (12, 0) and (0, 12), membership is a matter of residues modulo 12.
    const std::array steps{small(), small(), small(), small()};
    algebra::IntegerLattice lattice;
    for (const auto& row : {vector_of(steps[0], steps[1]), vector_of(12, 0),
                            vector_of(steps[2], steps[3]), vector_of(0, 12)}) {
      lattice.insert(row);
    }
    std::array<bool, 144> reached{};
    for (int i = 0; i < 144; ++i) {
      const auto residue = [&](int axis) {
        return (144 + i / 12 * steps[axis] + i % 12 * steps[2 + axis]) % 12;
      };
      reached[12 * residue(0) + residue(1)] = true;
    }
    const auto congruences = lattice.congruences();
    for (int i = 0; i < 144; ++i) {
      const auto point = vector_of(i / 12 - 12, i % 12);
      REQUIRE(lattice.contains(point) == reached[i]);
      REQUIRE(std::ranges::all_of(congruences, [&](const auto& c) { return c.holds_for(point); }) ==
              reached[i]);
    }
  }
}

TEST_CASE("the lattice hull finds congruences") {
  const Lattice even = learn_lattice(Lines{"aaaa", "ab", "bb", "aa"}, Parikh{});
  for (const std::string& text : all_strings("ab", 6)) {
    REQUIRE(even.accepts(text) == (text.size() % 2 == 0));
  }
  CHECK(even.explain("aab").value_or(Rejection{}).rule == "#a + #b = 0 (mod 2)");
  const Lattice joined = join(learn_lattice(Lines{"a", "aaaaaaa"}, Parikh{}),
                              learn_lattice(Lines{"aaaaaaaaaa"}, Parikh{}));
  CHECK(joined.accepts("aaaa"));
  CHECK_FALSE(joined.accepts("aaa"));
  const Lattice weighted = learn_lattice(Lines{"", "aa"}, parse_feature_map("gap-weighted:1:1/3"));
  CHECK(weighted.accepts("aaaa"));
  CHECK_FALSE(weighted.accepts("aaa"));
}

TEST_CASE("bounds and lattices of strings that have few of many symbols fit their definitions") {
  Random random(3);
  // Most have an x twice, so that some differences are bounded below zero.
  const auto draw = [&](std::size_t count, const std::string& start) {
    Lines strings(count, start);
    for (std::string& string : strings) {
      string += random_string(random, "abcdefghijklmnxx", random.between(1, 3));
    }
    return strings;
  };
  const Lines examples = draw(14, "xx");
  Lines probes = draw(60, "xx");
  std::ranges::copy(draw(20, "x"), std::back_inserter(probes));
  const PointOf counts = [](const std::string& string) {
    Point point;
    for (const char letter : string) {
      point[Word{static_cast<Symbol>(letter)}] += 1;
    }
    return point;
  };
  for (const BoundsOptions options : {BoundsOptions{}, BoundsOptions{.attained_within = 4}}) {
    const std::string verdicts = verdicts_on(learn_bounds(examples, Parikh{}, options), probes);
    CHECK(verdicts == verdicts_by(slow_bounds(examples, counts, options), probes));
    CHECK(verdicts.find('1') != std::string::npos);
  }
  for (const Lines& sample : {examples, draw(40, "x")}) {
    CHECK(verdicts_on(learn_lattice(sample, Parikh{}), probes) ==
          verdicts_by(slow_combinations(sample, counts, true), probes));
  }
}

TEST_CASE("a lattice without congruences still rejects a fraction") {
  const Lattice whole = learn_lattice(Lines{"", "aa"}, parse_feature_map("gap-weighted:1:1/2"));
  CHECK(whole.congruences().empty());
  CHECK(verdicts_on(whole, {"aaaa", "a"}) == "10");
}

TEST_CASE("bounds on prefixes give brackets") {
  const Lines examples{"ab", "abab", "aabb", "aaabbb"};
  const Bounds tight = learn_bounds(examples, Parikh{}, {.prefixes = true});
  CHECK(check(tight, examples).rejected == 0);
  CHECK_FALSE(tight.accepts("aaaabbbb"));
  const Bounds lasting = learn_bounds(examples, Parikh{}, {.prefixes = true, .attained_within = 4});
  CHECK(lasting.accepts("aaaabbbb"));
  const Rejection reason = lasting.explain("abba").value_or(Rejection{});
  CHECK(reason.message() == "#b - #a <= 0 in every prefix; broken at position 3");
  const Bounds joined =
      join(learn_bounds(Lines{"a"}, Parikh{}), learn_bounds(Lines{"bbaaa"}, Parikh{}));
  for (const std::string& text : all_strings("ab", 6)) {
    const auto bs = std::ranges::count(text, 'b');
    REQUIRE(joined.accepts(text) == (bs <= 2 && std::ssize(text) == 2 * bs + 1));
  }
  CHECK_FALSE(learn_bounds(Lines{"ab", "aabb"}, Subsequence{2}).accepts("abab"));
}

TEST_CASE("positional values on views give copies and mirrors") {
  Random random(1);
  const auto mirrored = [&](std::size_t count, std::size_t longest) {
    Lines strings;
    while (strings.size() < count) {
      const std::string word = random_string(random, "ab", random.between(0, longest));
      strings.push_back(word + '#' + std::string(word.rbegin(), word.rend()));
    }
    return strings;
  };
  const Lines examples = mirrored(30, 6);
  const Plane marked = learn_span(examples, on_segment({"#"}, 0, Positional(End::left)) +
                                                on_segment({"#"}, 1, Positional(End::right)));
  const Plane halves =
      learn_span(examples, on_half(0, Positional(End::left)) +
                               on_half(1, parse_feature_map("positional:2:right")));
  for (std::string text : mirrored(20, 150)) {
    REQUIRE((marked.accepts(text) && halves.accepts(text)));
    text.insert(0, "a");
    text += 'b';
    REQUIRE_FALSE((marked.accepts(text) || halves.accepts(text)));
  }
  const Plane tier =
      learn_span(Lines{"axb", "xab", "axxb"}, on_tier({"a", "b"}, Spectrum{2} + Parikh{}));
  CHECK(tier.accepts("xxaxxxbx"));
  CHECK_FALSE(tier.accepts("bxa"));
}

TEST_CASE("bounds list, score and foresee what a string breaks") {
  const Bounds bounds = learn_bounds({"ab", "aabb", "aaabbc"}, Parikh{});
  CHECK(bounds.rules() == Lines{"#a >= 1", "#a <= 3", "#b >= 1", "#b <= 2", "#c <= 1",
                                "#a - #b <= 1", "#b - #a <= 0", "#a - #c <= 2", "#c - #a <= -1",
                                "#c - #b <= -1"});
  CHECK(bounds.explain_all("bb").size() == 3);
  CHECK(bounds.score("aabb") == 0);
  CHECK(bounds.score("abbbbb") == 4);
  CHECK_FALSE(bounds.explain_open("bb"));
  CHECK(bounds.explain_open("bbb").value_or(Rejection{}).message() == "#b <= 2; here it is 3");
  CHECK(bounds.examples_held() == 0);
  CHECK_THROWS_WITH(join(bounds, learn_bounds({"a"}, Parikh{}, {.prefixes = true})),
                    mentions("different options"));
}

TEST_CASE("bounds that meet are one equation") {
  const Bounds bounds = learn_bounds({"abbc", "aabbbc"}, Parikh{});
  CHECK(bounds.rules() ==
        Lines{"#a >= 1", "#a <= 2", "#b >= 2", "#b <= 3", "#c = 1", "#a - #b = -1"});
  CHECK(bounds.explain("aabbc").value_or(Rejection{}).message() == "#a - #b = -1; here it is 0");
  CHECK(bounds.explain("abbbc").value_or(Rejection{}).message() == "#a - #b = -1; here it is -2");
}

TEST_CASE("bounds are exact beyond machine integers") {
  const std::string low(47, 'a');
  const Bounds bounds = learn_bounds(Lines{"a", low + 'b' + low}, Positional(End::right));
  CHECK(bounds.accepts(low + 'b' + low));
  CHECK_FALSE(bounds.accepts(low + "aa" + low));
  CHECK_FALSE(bounds.accepts(low + 'b' + low.substr(1) + 'b'));
}

TEST_CASE("the prefixes of a long string are bounded in one pass, or refused") {
  const Lines deep{std::string(6000, 'a') + std::string(6000, 'b')};
  CHECK(learn_bounds(deep, Parikh{} + Spectrum(2), {.prefixes = true}).accepts(deep[0]));
  CHECK_THROWS_AS(learn_bounds(deep, Subsequence(2), {.prefixes = true}), LimitError);
}

TEST_CASE("a lattice scores strings in its plane below those outside") {
  const Lattice lattice = learn_lattice({"", "aabb"}, Parikh{});
  CHECK(lattice.score("abab") == 0);
  CHECK(lattice.score("ab") == 1);
  CHECK(lattice.score("aab") > 1);
  CHECK(lattice.examples_held() == 0);
  CHECK_THROWS_WITH(join(lattice, learn_lattice({"a"}, Spectrum(1))),
                    mentions("different kernels"));
}

TEST_CASE("a member of a class is accepted although no example has it") {
  const AnyFeatureMap map = parse_feature_map("classes:V=a,e,i;C=p,t(spectrum:2:marked)");
  const Lines examples{"pa", "pata", "papapa"};
  for (const Model& model :
       std::vector<Model>{learn_span(examples, map), learn_lattice(examples, map),
                          learn_bounds(examples, map), learn_support(examples, map)}) {
    CHECK(reloaded(model).accepts("tite"));
    CHECK_FALSE(model.accepts("tiet"));
    CHECK_THAT(model.explain("tVte").value_or(Rejection{}).rule, mentions("\"V\" never occurs"));
    CHECK(contradiction(model, all_strings("pix", 4)) == std::string());
  }
  const Support nested = learn_support(
      {"pax"}, on_classes({{"V", {"a"}}, {"C", {"p"}}}, on_classes({{"L", {"C"}}}, Spectrum(3))));
  CHECK(nested.allowed() == Lines{"#(L V x)"});
}

TEST_CASE("any symbol can be named in a kernel") {
  const Lines odd{",", ":", "(", ")", "+", "*", "\"", "\\", " ", ";", "=", "\n", "é", "two words"};
  for (const AnyFeatureMap& map :
       {on_tier(odd, Parikh{}), on_segment(odd, 0, Parikh{}), on_inside(odd, {"x"}, Parikh{}),
        on_classes({{"=;(", odd}}, Parikh{})}) {
    CHECK(parse_feature_map(map.kernel_name()).kernel_name() == map.kernel_name());
  }
  for (const char* name : {"tier:(parikh)", "half:2(parikh)", "every:0:0(parikh)",
                           "part:2:2(parikh)", "inside:a:a(parikh)", "classes:V(parikh)",
                           "classes:V=a;C=a(parikh)", "view:none(parikh)"}) {
    CHECK_THROWS_AS(parse_feature_map(name), InputError);
  }
  CHECK_THROWS_AS(parse_feature_map("segment:a:4000000000(parikh)"), LimitError);
}

TEST_CASE("each part of a view has features of its own") {
  const auto view = std::make_shared<SegmentView>(Word{0}, 2);
  const Plane plane = learn_span({"a#a", "aa#aa"}, on_view(view, Parikh{}, {"#"}));
  CHECK(plane.accepts("aaa#aaa"));
  CHECK_FALSE(plane.accepts("aaa#a"));
  CHECK_THROWS_AS(file_of(plane), InputError);
}

}  // namespace
}  // namespace langspan::testing::hulls
