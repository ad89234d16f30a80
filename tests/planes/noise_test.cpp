#include <langspan/baselines/table1.hpp>
#include <langspan/hulls/noisy_span.hpp>
#include <langspan/maps/kernel_names.hpp>

#include "support/catch.hpp"

namespace langspan::noisy_span_test {

using Strings = std::vector<std::string>;

inline void require_clean_plane(const table1::Target& target, std::size_t count) {
  CAPTURE(target.name);
  const AnyFeatureMap map = Parikh{} + Subsequence(2);
  Strings examples = target.members(19 * count, 10, 1);
  const Plane clean = learn_span(examples, map);
  std::ranges::copy(target.negatives(count, 10, 2), std::back_inserter(examples));
  Random(3).shuffle(examples);
  const Plane found = learn_noisy_span(examples, map, 0.05);
  CHECK(found.rank() == clean.rank());
  CHECK(check(found, clean.basis()).rejected == 0);
}

TEST_CASE("with 5% wrong examples, the paper's languages get their clean planes", "[slow]") {
  for (const table1::Target& target : table1::targets()) {
    require_clean_plane(target, 50);
  }
}

TEST_CASE("a plane with noise leaves out no more than its share, counting repeats") {
  require_clean_plane(table1::target("Mix"), 10);

  Strings examples(47, "ab");
  examples.resize(94, "aabb");
  examples.resize(100, "aab");
  CHECK(learn_noisy_span(examples, Parikh{}, 0.05).accepts("aab"));
  const Plane clean = learn_noisy_span(examples, Parikh{}, 0.06);
  CHECK(clean.rules() == Strings{"#a = #b"});
  CHECK(check(clean, examples).rejected == 6);
  CHECK(learn_noisy_span(examples, Parikh{}, 0).rank() == 3);
  CHECK_THROWS_AS(learn_noisy_span(examples, Parikh{}, 0.6), InputError);
}

}  // namespace langspan::noisy_span_test
