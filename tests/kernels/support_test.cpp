#include <set>
#include <sstream>

#include <langspan/core/sample.hpp>
#include <langspan/hulls/support.hpp>
#include <langspan/maps/kernel_names.hpp>

#include "support/catch.hpp"
#include "support/strings.hpp"

namespace langspan::support_test {

using Pieces = std::set<std::string>;

inline Pieces factors(const std::string& string, std::size_t k) {
  const std::string padded = '^' + string + '$';
  Pieces pieces{padded.substr(0, k)};
  for (std::size_t i = 0; i + k <= padded.size(); ++i) {
    pieces.insert(padded.substr(i, k));
  }
  return pieces;
}

inline Pieces subsequences(const std::string& string, std::size_t k) {
  Pieces pieces{""};
  for (const char letter : string) {
    for (const std::string& piece : Pieces(pieces)) {
      pieces.insert(piece.size() < k ? piece + letter : piece);
    }
  }
  return pieces;
}

inline std::string shown(const Language& language) {
  std::ostringstream out;
  out << language;
  return out.str();
}

TEST_CASE("the support hull gives Heinz's learners, with tables and without") {
  Random random(1);
  for (std::size_t trial = 0; trial < 40; ++trial) {
    const std::size_t k = 1 + trial % 5;
    const bool local = trial % 2 == 0;
    const auto pieces = local ? factors : subsequences;
    const AnyFeatureMap map = local ? AnyFeatureMap(StrictlyLocal(k)) : StrictlyPiecewise(k);
    Sample examples;
    Pieces grammar;
    for (std::size_t i = 0; i < 2 * k; ++i) {
      const std::string example = testing::random_string(random, "abc", random.below(7));
      examples.add(example);
      grammar.merge(pieces(example, k));
    }
    if (trial >= 20) {  // enough symbols for several words of bits, or for no table
      for (char32_t point = 0x400; point < 0x400 + 70; ++point) {
        examples.add(std::u32string(1, point));
      }
    }
    const Support support = learn_support(examples, map);
    for (const std::string& string : testing::all_strings("abc", 5)) {
      if (support.accepts(string) != std::ranges::includes(grammar, pieces(string, k))) {
        FAIL_CHECK(map.kernel_name() << " on " << string);
      }
    }
    CHECK(check(support, examples).rejected == 0);
  }
}

TEST_CASE("a support says what is forbidden, or what is allowed if that is shorter") {
  const Support local = learn_support(Sample{"ab", "abab", "aab"}, StrictlyLocal(2));
  CHECK(shown(local) ==
        "support of strictly-local:2: 5 features allowed, 4 forbidden\n"
        "forbidden [^ $]\nforbidden [^ b]\nforbidden [a $]\nforbidden [b b]\n");
  CHECK(local.explain("abb").value_or(Rejection{}).rule == "[b b] never occurs in the examples");
  CHECK_THAT(shown(learn_support(Sample{"aabb"}, StrictlyPiecewise(2))),
             mentions("1 forbidden\nforbidden [b..a]\n"));
  CHECK_THAT(shown(learn_support(Sample{"abc"}, Spectrum(2))), mentions("allowed #(a b)\n"));
  CHECK_THROWS_WITH(learn_support(Sample{}, Parikh{}), mentions("no examples"));
}

TEST_CASE("a support takes the user's own function or map") {
  const StringExtension ends([](const Text& text) {
    return text.empty() ? std::vector<Word>{} : std::vector<Word>{{text.front(), text.back()}};
  });
  const Support same_ends = learn_support(Sample{"aba", "bb"}, ends);
  CHECK(same_ends.accepts("bab"));
  CHECK(same_ends.explain("ab").value_or(Rejection{}).rule == "[a b] never occurs in the examples");

  struct Balance {
    static void features(const Text& text, FeatureVector& out) {
      for (std::size_t i = 0; i < text.size(); ++i) {
        out.add(WordView(), text.name(i) == "a" ? 1 : -1);
      }
    }
  };
  const Support balanced = learn_support(Sample{"ab"}, Balance{});
  CHECK(balanced.accepts("baab"));
  CHECK_FALSE(balanced.accepts("aab"));
}

TEST_CASE("joined supports equal the support of all the examples", "[threads]") {
  Random random(2);
  std::vector<std::string> early(20'000);
  std::ranges::generate(early, [&] { return testing::random_string(random, "ab", 12); });
  std::vector<std::string> all = early;
  all.emplace_back("cba");
  const AnyFeatureMap map = StrictlyLocal(3) + StrictlyPiecewise(2);
  const Support joined = join(learn_support(Sample{"cba"}, map), learn_support(early, map));
  CHECK(joined.allowed() == learn_support(all, map).allowed());
  CHECK(joined.accepts("cbab"));
  CHECK_THROWS_AS(join(joined, learn_support(Sample{"a"}, Parikh{})), InputError);
}

}  // namespace langspan::support_test
