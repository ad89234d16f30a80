// Modes, brackets, classes, tiers and negatives, each on a language that needs it.

#include "selection/support.hpp"

namespace langspan::testing {
namespace {

bool says(const ConstraintModel& model, std::string_view words) {
  return shown(model).find(words) != std::string::npos;
}

/// Two procedures that call each other: `(a…b)` and `[c…d]`, with `e` only after a call.
std::string procedure(Random& random, std::size_t depth, bool round) {
  std::string text = round ? "(a" : "[c";
  while (depth > 0 && random.below(2) == 0) {
    text += procedure(random, depth - 1, random.below(2) == 0) + (round ? "e" : "");
  }
  return text + (round ? "b)" : "d]");
}

TEST_CASE("an automaton on the inside of each bracket describes nested data", "[slow]") {
  const ConstraintModel model = learn(draw(
      [](Random& random, std::size_t depth) { return procedure(random, depth, true); }, 600, 3));
  INFO(model);
  CHECK(model.accepts("(a[c[c[c[c[c(a(ab)eb)d]d]d]d]d]eb)"));
  CHECK_FALSE(model.accepts("(a[c[c(ab)e(ab)d]d]eb)"));
  CHECK_FALSE(model.accepts("(a(a(ab)(ab)eb)eb)"));
}

TEST_CASE("processes over the same activities are learned as modes", "[slow]") {
  // Each walks round its own circle of the activities, up to four steps at a time.
  const Strings circles{"abcdefghijkl", "ligjbekhcfad", "fkahldjcgbie"};
  const Generator mixture = [&](Random& random, std::size_t /*size*/) {
    const std::string& circle = circles[random.below(circles.size())];
    std::string text;
    for (std::size_t at = random.below(12), left = random.between(8, 24); left > 0; --left) {
      text += circle[at % circle.size()];
      at += random.between(1, 4);
    }
    return text;
  };
  const ConstraintModel model = learn(draw(mixture, 900, 0));
  INFO(model);
  CHECK(check(model, draw(mixture, 500, 0, 2)).rejected == 0);
  CHECK(std::ranges::max(model.rules(), {}, &RuleSummary::mode).mode == 3);
  CHECK_FALSE(model.accepts("abcdefghcfadligjbek"));
}

TEST_CASE("a count of factors on a tier is learned exactly", "[slow]") {
  const auto twice_on_tier = [](std::string text) {
    std::erase_if(text, [](char letter) { return letter > 'c'; });
    const auto first = text.find("ab");
    return first != std::string::npos && text.find("ab", first + 1) != std::string::npos;
  };
  const Generator any = [](Random& random, std::size_t size) {
    return up_to(random, "abcdefgh", size);
  };
  Strings examples = draw(any, 12000, 32);
  std::erase_if(examples, std::not_fn(twice_on_tier));
  const ConstraintModel model = learn(examples);
  INFO(model);

  for (const std::string& text : draw(any, 300, 40, 2)) {
    REQUIRE(model.accepts(text) == twice_on_tier(text));
  }
}

TEST_CASE("given classes name the rules", "[slow]") {
  const Generator harmonic = [](Random& random, std::size_t size) {
    const char* const vowels = random.below(2) == 0 ? "ei" : "ou";
    std::string text;
    for (std::size_t left = random.between(1, size); left > 0; --left) {
      text += random_string(random, "ptk", 1) + random_string(random, vowels, 1);
    }
    return text;
  };
  const Classification backness{{{"-back", {"e", "i"}}, {"+back", {"o", "u"}}}};
  const ConstraintModel model = learn(draw(harmonic, 400, 5), {.classes = {backness}});
  INFO(model);
  CHECK(says(model, "[+back] never comes after [-back]"));
  CHECK_FALSE(model.accepts("pekuti"));
}

TEST_CASE("random numbers have a format, and no other rule", "[slow]") {
  const Generator number = [](Random& random, std::size_t size) {
    return random_string(random, "0123456789", size);
  };
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    CHECK(learn(draw(number, 1000, 8, seed)).sentences() == Strings{"the string is 8 digits"});
  }
}

TEST_CASE("negatives tip the choice to constraints that reject them", "[slow]") {
  const Generator words = [](Random& random, std::size_t size) {
    for (;;) {
      if (std::string text = up_to(random, "abcdef", size); text.find("fed") == std::string::npos) {
        return text;
      }
    }
  };
  const Strings examples = draw(words, 250, 14);
  CHECK(learn(examples).accepts("abfedc"));
  const ConstraintModel model = learn(examples, {.negative = {"fed", "aafedb", "cfedfed"}});
  INFO(model);
  CHECK_FALSE(model.accepts("abfedc"));
}

}  // namespace
}  // namespace langspan::testing
