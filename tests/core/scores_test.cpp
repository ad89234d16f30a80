#include <random>

#include <langspan/core/check.hpp>

#include "support/catch.hpp"

namespace langspan::testing::scoring {
namespace {

/// The string "aaa". The score is the length.
class Short final : public Language {
 public:
  Short() { alphabet_.intern("a"); }

  [[nodiscard]] const Alphabet& alphabet() const override { return alphabet_; }
  void print(std::ostream& /*out*/) const override {}
  [[nodiscard]] bool contains(WordView word) const override { return word.size() == 3; }
  [[nodiscard]] Rejection why_not(WordView /*word*/) const override { return {.rule = "three"}; }
  [[nodiscard]] std::optional<Rejection> dead_end(const Text& prefix) const override {
    return prefix.size() > 3 ? why_not(prefix) : Language::dead_end(prefix);
  }
  [[nodiscard]] double strangeness(const Text& text) const override {
    return static_cast<double>(text.size());
  }

 private:
  Alphabet alphabet_;
};

}  // namespace

TEST_CASE("scores come in the order of the strings", "[threads]") {
  std::mt19937 random(1);
  std::vector<std::string> strings;
  std::vector<double> wanted;
  for (int i = 0; i < 5000; ++i) {
    strings.emplace_back(random() % 9, random() % 2 == 0 ? 'a' : 'b');
    wanted.push_back(static_cast<double>(strings.back().size()));
  }
  CHECK(scores(Short(), strings) == wanted);
}

TEST_CASE("the AUC is the share of pairs in the right order") {
  std::mt19937 random(2);
  const auto draw = [&](std::size_t count) {
    std::vector<double> drawn(count);
    std::ranges::generate(drawn, [&] { return 1 / static_cast<double>(random() % 6); });
    return drawn;
  };
  const std::vector<double> positive = draw(40);
  const std::vector<double> negative = draw(25);
  double right = 0;
  for (const double good : positive) {
    for (const double bad : negative) {
      right += bad > good ? 1 : bad == good ? 0.5 : 0;
    }
  }
  CHECK(auc(positive, negative) == Approx(right / 40 / 25));

  const std::vector<std::string> good{"aaa", "a"};
  const std::vector<std::string> bad{"aaaa", "aa", "aaa"};
  const Evaluation result = evaluate(Short(), good, bad, {.auc = true});
  CHECK(result.auc == 0.75);
  CHECK(result.detection_recall() == Approx(2.0 / 3));
  CHECK(result.recall() == 0.5);
}

TEST_CASE("an open string is rejected only at a dead end") {
  const std::vector<std::string> strings{"", "aa", "aaa", "aaaa", "b"};
  CHECK(check_open(Short(), strings) == Totals{.accepted = 3, .rejected = 2});
}

}  // namespace langspan::testing::scoring
