// What `learn` prints about false rejections, against fresh draws; and the examples that it keeps
// apart.

#include <cmath>

#include "selection/support.hpp"

namespace langspan::testing {
namespace {

/// One string with that share of the draws, and otherwise a process with a long tail of rare
/// faults.
Generator skewed(double share, const std::string& common) {
  return [=](Random& random, std::size_t size) {
    if (random.unit() < share) {
      return common;
    }
    std::string trace = workflow(random, size);
    const auto rare = static_cast<char>('A' + static_cast<int>(26 * std::pow(random.unit(), 4)));
    return trace.insert(1 + random.below(trace.size() - 1), random.below(2000) == 0 ? 1 : 0, rare);
  };
}

TEST_CASE("the estimate of false rejections agrees with fresh draws at every size and skew",
          "[slow]") {
  std::uint64_t seed = 0;
  for (const std::size_t count : {2'000, 60'000}) {
    for (const double share : {0.0, 0.04, 0.6}) {
      for (const double noise : {0.0, 0.05}) {
        CAPTURE(count, share, noise);
        const Generator source = skewed(share, "st");
        const ConstraintModel model = learn(draw(source, count, 40, ++seed), {.noise = noise});
        const double rate =
            static_cast<double>(check(model, draw(source, 20'000, 40, 99)).rejected) / 20'000;
        CHECK(model.accepts("st") == (share > 0));
        CHECK(model.report().distinct_is_exact == (count == 2'000));
        CHECK(rate <= model.report().false_reject_bound() + 0.0005);
        CHECK(model.report().false_reject() <= 2 * rate + 20 / static_cast<double>(count));
      }
    }
  }
}

TEST_CASE("examples that are set aside count in the estimate", "[slow]") {
  Strings examples = draw(workflow, 2000, 24);
  const ConstraintModel clean = learn(examples);
  Random random(1);
  for (std::size_t i = 0; i < examples.size(); i += 25) {
    random.shuffle(examples[i]);
  }
  const ConstraintModel model = learn(examples, {.noise = 0.05});
  INFO(model);
  // A few shuffles are members by chance.
  const std::uint64_t wrong = check(clean, examples).rejected;
  REQUIRE(wrong > 70);
  CHECK(model.report().set_aside == wrong);
  CHECK(check(model, examples).rejected == wrong);
  CHECK(model.report().false_reject() == Approx(0.04).margin(0.02));
}

TEST_CASE("one odd example becomes an exception, and blinds no rule", "[slow]") {
  const Strings clean = draw(workflow, 1500, 24);
  for (const auto& [odd, alike] :
       {std::pair{"sab", "sad"}, {"sabcdeoZxt", "sdeabcoZxt"}, {"sabcdeooxt", "sdeabcooxt"}}) {
    INFO(odd);
    Strings examples = clean;
    examples.emplace_back(odd);
    const ConstraintModel model = learn(examples);
    CHECK(model.report().exceptions == 1);
    CHECK(model.accepts(odd));
    CHECK_FALSE(model.accepts(alike));
    CHECK(model.score(odd) > model.score(clean[0]));
    for (std::size_t length = 0; length <= std::string_view(odd).size(); ++length) {
      CHECK_FALSE(model.explain_open(std::string_view(odd).substr(0, length)));
    }
  }
}

}  // namespace
}  // namespace langspan::testing
