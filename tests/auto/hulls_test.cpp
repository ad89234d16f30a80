#include <langspan/hulls/bounds.hpp>
#include <langspan/hulls/lattice.hpp>
#include <langspan/maps/kernel_names.hpp>
#include <langspan/views/views.hpp>

#include "auto/support.hpp"

namespace langspan::testing {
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
  const Lattice even = learn_lattice(Strings{"aaaa", "ab", "bb", "aa"}, Parikh{});
  for (const std::string& text : all_strings("ab", 6)) {
    REQUIRE(even.accepts(text) == (text.size() % 2 == 0));
  }
  CHECK(even.explain("aab").value_or(Rejection{}).rule == "#a + #b = 0 (mod 2)");
  const Lattice joined = join(learn_lattice(Strings{"a", "aaaaaaa"}, Parikh{}),
                              learn_lattice(Strings{"aaaaaaaaaa"}, Parikh{}));
  CHECK(joined.accepts("aaaa"));
  CHECK_FALSE(joined.accepts("aaa"));
  const Lattice weighted =
      learn_lattice(Strings{"", "aa"}, parse_feature_map("gap-weighted:1:1/3"));
  CHECK(weighted.accepts("aaaa"));
  CHECK_FALSE(weighted.accepts("aaa"));
}

TEST_CASE("bounds on prefixes give brackets") {
  const Strings examples{"ab", "abab", "aabb", "aaabbb"};
  const Bounds tight = learn_bounds(examples, Parikh{}, {.prefixes = true});
  CHECK(check(tight, examples).rejected == 0);
  CHECK_FALSE(tight.accepts("aaaabbbb"));
  const Bounds lasting = learn_bounds(examples, Parikh{}, {.prefixes = true, .attained_within = 4});
  CHECK(lasting.accepts("aaaabbbb"));
  const Rejection reason = lasting.explain("abba").value_or(Rejection{});
  CHECK(reason.message() == "#b - #a <= 0 in every prefix; broken at position 3");
  const Bounds joined =
      join(learn_bounds(Strings{"a"}, Parikh{}), learn_bounds(Strings{"bbaaa"}, Parikh{}));
  for (const std::string& text : all_strings("ab", 6)) {
    const auto bs = std::ranges::count(text, 'b');
    REQUIRE(joined.accepts(text) == (bs <= 2 && std::ssize(text) == 2 * bs + 1));
  }
  CHECK_FALSE(learn_bounds(Strings{"ab", "aabb"}, Subsequence{2}).accepts("abab"));
}

TEST_CASE("positional values on views give copies and mirrors") {
  const auto mirrored = [](Random& random, std::size_t size) {
    const std::string word = up_to(random, "ab", size);
    return word + '#' + std::string(word.rbegin(), word.rend());
  };
  const Strings examples = draw(mirrored, 30, 6);
  const Plane marked = learn_span(examples, on_segment({"#"}, 0, Positional(End::left)) +
                                                on_segment({"#"}, 1, Positional(End::right)));
  const Plane halves =
      learn_span(examples, on_half(0, Positional(End::left)) +
                               on_half(1, parse_feature_map("positional:2:right")));
  for (std::string text : draw(mirrored, 20, 150, 2)) {
    REQUIRE((marked.accepts(text) && halves.accepts(text)));
    text.insert(0, "a");
    text += 'b';
    REQUIRE_FALSE((marked.accepts(text) || halves.accepts(text)));
  }
  const Plane tier =
      learn_span(Strings{"axb", "xab", "axxb"}, on_tier({"a", "b"}, Spectrum{2} + Parikh{}));
  CHECK(tier.accepts("xxaxxxbx"));
  CHECK_FALSE(tier.accepts("bxa"));
}

}  // namespace
}  // namespace langspan::testing
