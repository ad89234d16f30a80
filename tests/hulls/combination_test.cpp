#include <set>

#include <langspan/combination/combination.hpp>
#include <langspan/combination/substitution.hpp>
#include <langspan/core/sample.hpp>
#include <langspan/hulls/bounds.hpp>
#include <langspan/hulls/lattice.hpp>
#include <langspan/hulls/plane_operations.hpp>
#include <langspan/hulls/support.hpp>
#include <langspan/maps/kernel_names.hpp>

#include "hulls/support.hpp"

namespace langspan::testing::hulls {
namespace {

/// Models of several kinds, whose alphabets overlap and are numbered differently.
std::vector<Model> varied_models() {
  return {learn_span({"ab", "aabb", "ba"}, Parikh{}),
          learn_lattice({"cb", "bb", "cccc", "cc"}, Parikh{}),
          learn_support({"bca", "bcbca", "ba", "b"}, StrictlyLocal(2)),
          learn_bounds({"ab", "aabb", "c"}, Parikh{}, {.prefixes = true}),
          learn_span({"ba", "bxa"}, parse_feature_map("classes:A=a,z(tier:A,b(spectrum:2))"))};
}

TEST_CASE("intersections and unions agree with their parts") {
  const Lines probes = all_strings("abcz", 4);
  const std::vector<Model> models = varied_models();
  for (const Model& first : models) {
    for (const Model& second : models) {
      const Model both = intersect(first, second);
      const Model either = unite(first, second);
      const auto in_both = [&](const auto& s) { return first.accepts(s) && second.accepts(s); };
      const auto in_either = [&](const auto& s) { return first.accepts(s) || second.accepts(s); };
      REQUIRE(verdicts_on(reloaded(both), probes) == verdicts_by(in_both, probes));
      REQUIRE(verdicts_on(reloaded(either), probes) == verdicts_by(in_either, probes));
      REQUIRE(both.examples_held() == first.examples_held() + second.examples_held());
    }
  }

  const Model nested = intersect(unite(unite(models[0], models[1]), models[2]), models[3]);
  CHECK(contradiction(nested, probes) == std::string());
  CHECK(contradiction(unite(nested, models[4]), probes) == std::string());
  CHECK(printed(reloaded(nested)) == printed(nested));
  CHECK_THAT(printed(nested), mentions("model 1:\n  union of 3 models"));
}

TEST_CASE("a combination explains and scores through its parts") {
  const Bounds few_a = learn_bounds({"ab", "b"}, Parikh{});
  const Bounds few_c = learn_bounds({"cab", "aaacb"}, Parikh{}, {.differences = false});

  const Intersection both = intersect(few_a, few_c);
  const auto reasons = both.explain_all("aaab");
  REQUIRE(reasons.size() == 2);
  CHECK(reasons[0].message() == "#a <= 1; here it is 3");
  CHECK(reasons[1].message() == "#c = 1; here it is 0");
  CHECK(reasons[1].symbols == Word{both.alphabet().find("c")});
  CHECK(both.score("aaab") == 3);
  CHECK(both.explain_open("aa"));

  const Union either = unite(few_a, few_c);
  CHECK(either.score("aaab") == 1);
  CHECK(either.explain("ccab").value_or(Rejection{}).rule == "in model 2, the nearest: #c = 1");
  CHECK_FALSE(either.explain_open("aa"));
  CHECK(either.explain_open("aaaa"));

  const Bounds of_words = learn_bounds(std::vector<Lines>{words("a b")}, Parikh{});
  CHECK_THROWS_WITH(unite(few_a, of_words), mentions("reads words"));
}

TEST_CASE("planes of different maps and shapes intersect in a plane") {
  const Lines probes = all_strings("abc", 5);
  const std::vector<Plane> planes{
      learn_span({"ab", "aabb", "abc"}, Parikh{}),
      learn_span({"ba", "bc"}, Parikh{}, {.shape = Shape::linear}),
      learn_span({"ba", "bba", "baa", "bbaa"}, Subsequence(2)),
      learn_span({"ac", "acac"}, Spectrum(1)),
      learn_span({"ba"}, parse_feature_map("classes:A=a,c(spectrum:2:marked)"))};
  for (const Plane& first : planes) {
    for (const Plane& second : planes) {
      const auto in_both = [&](const auto& s) { return first.accepts(s) && second.accepts(s); };
      const Plane both = intersect(first, second);
      REQUIRE(verdicts_on(reloaded(both), probes) == verdicts_by(in_both, probes));
    }
  }
}

/// The strings with at most one `limited` symbol, and a monitor that counts.
class AtMostOne final : public Language {
 public:
  explicit AtMostOne(std::string_view letters) { encode(letters, alphabet_); }

  [[nodiscard]] const Alphabet& alphabet() const override { return alphabet_; }
  void print(std::ostream& /*out*/) const override {}
  [[nodiscard]] bool contains(WordView word) const override {
    return std::ranges::count(word, limited) < 2;
  }
  [[nodiscard]] Rejection why_not(WordView /*word*/) const override { return {.rule = "twice"}; }
  [[nodiscard]] std::optional<Rejection> dead_end(const Text& prefix) const override {
    return reason_against(prefix);
  }
  [[nodiscard]] std::unique_ptr<Monitor> monitor() const override {
    return std::make_unique<Counter>();
  }

 private:
  static constexpr Symbol limited = 0;

  struct Counter final : Monitor {
    std::array<int, 2> counts{};

    void start(Case id) override { counts.at(id) = 0; }
    bool advance(Case id, Symbol symbol) override {
      counts.at(id) += symbol == limited ? 1 : 0;
      return counts.at(id) < 2;
    }
    [[nodiscard]] std::vector<Rejection> broken(Case id, bool /*finished*/) const override {
      return {counts.at(id) < 2 ? 0U : 1U, Rejection{.rule = "twice"}};
    }
  };

  Alphabet alphabet_;
};

void require_monitor_agrees(const Model& model, Monitor& monitor, const std::string& probe) {
  monitor.start(1);
  for (std::size_t length = 1; length <= probe.size(); ++length) {
    const auto dead_end = model.explain_open(probe.substr(0, length));
    const Symbol symbol = model.alphabet().find(probe.substr(length - 1, 1));
    REQUIRE(monitor.advance(1, symbol) == !dead_end);
    if (dead_end) {
      REQUIRE(monitor.broken(1, false).at(0).message() == dead_end->message());
      return;
    }
  }
  REQUIRE(monitor.broken(1, false).empty());
  REQUIRE(monitor.broken(1, true).size() == model.explain_all(probe).size());
}

TEST_CASE("a combination's monitor agrees with asking about each prefix") {
  const std::vector<Model> parts{AtMostOne("ab"), AtMostOne("cba"),
                                 learn_bounds({"bbc", "abb"}, Parikh{})};
  for (const Model& model : {Model(Intersection(parts)), Model(Union(parts))}) {
    const auto monitor = model.monitor();
    REQUIRE(monitor);
    for (const std::string& probe : all_strings("abc", 4)) {
      require_monitor_agrees(model, *monitor, probe);
    }
  }
}

TEST_CASE("readable names reach the parts, and change no verdict") {
  const Model model = unite(varied_models()[4], varied_models()[1]);
  const io::Renaming renaming({{"a", "b"}, {"b", "a"}}, model.alphabet());
  const Model named = io::renamed(model, renaming);
  CHECK_THAT(printed(named), mentions("#a + #c = 0 (mod 2)"));
  const Lines probes = all_strings("abcz", 4);
  const io::NamedSource source(std::make_shared<Sample>(probes), renaming);
  CHECK(check(named, source) == check(model, probes));
}

TEST_CASE("a substitution agrees with replacing in every way") {
  // The replacements overlap, so a string has many readings.
  const std::vector<std::pair<std::string, Lines>> table{{"a", {"x", "xy"}},
                                                         {"b", {"y", "x", "cc"}}};
  Substitution substitution;
  for (const auto& [symbol, strings] : table) {
    for (const std::string& string : strings) {
      substitution.add(symbol, string);
    }
  }
  const Lines probes = all_strings("xyc", 5);
  for (const Model& model : {varied_models()[2], varied_models()[3]}) {
    std::set<std::string> image;
    Lines pending = all_strings("abc", 5);
    std::erase_if(pending, [&](const std::string& string) { return !model.accepts(string); });
    while (!pending.empty()) {
      const std::string string = pending.back();
      pending.pop_back();
      const std::size_t at = string.find_first_of("ab");
      if (at == std::string::npos) {
        image.insert(string);
        continue;
      }
      for (const std::string& replacement : table[string[at] == 'a' ? 0 : 1].second) {
        pending.push_back(std::string(string).replace(at, 1, replacement));
      }
    }
    const Model replaced = reloaded(substitute(model, substitution));
    REQUIRE(verdicts_on(replaced, probes) ==
            verdicts_by([&](const std::string& probe) { return image.contains(probe); }, probes));
    CHECK(contradiction(replaced, probes) == std::string());
  }
}

TEST_CASE("a substitution says where a string fails, and refuses what it cannot do") {
  const Bounds nested = learn_bounds({"ab", "aabb"}, Parikh{}, {.prefixes = true});
  const auto blocks = substitute(nested, {{"a", {"do", "("}}, {"b", {"end", ")"}}});
  CHECK(blocks.accepts("do(end)"));
  CHECK(blocks.explain("doend)").value_or(Rejection{}).position == 5);
  CHECK(blocks.explain("(den").value_or(Rejection{}).detail == "none fits at position 2");
  CHECK_FALSE(blocks.explain_open("doe"));
  CHECK(blocks.explain_open("doende"));
  CHECK(blocks.score("(((") == 1);

  CHECK_THROWS_WITH(substitute(nested, {{"a", {""}}}), mentions("the empty string"));
  CHECK_THROWS_WITH(substitute(nested, {{"c", {"x"}}}), mentions("not a symbol of the model"));
}

TEST_CASE("a search through too many readings is refused", "[slow]") {
  const Plane even = learn_span({"", "ab"}, Parikh{});
  const auto blind = substitute(even, {{"a", {"x"}}, {"b", {"x"}}});
  CHECK_FALSE(blind.accepts("xxxxx"));
  CHECK_THROWS_AS(blind.accepts(std::string(61, 'x')), LimitError);
}

TEST_CASE("models nested too deep are not saved") {
  const Model leaf = learn_bounds({"a"}, Parikh{});
  Model model = leaf;
  for (int level = 0; level < 51; ++level) {
    model = intersect(unite(model, leaf), leaf);
  }
  CHECK_THROWS_AS(file_of(model), LimitError);
}

TEST_CASE("a string's score and reasons do not depend on the symbols of the others") {
  const Sample examples{"abba", "baab", "abab", "bbaa"};
  const Mismatch map(2, 1);
  for (const Model& model :
       std::vector<Model>{learn_span(examples, map), learn_lattice(examples, map),
                          learn_bounds(examples, map), learn_support(examples, map)}) {
    Alphabet wider = model.alphabet();
    wider.intern("z");
    const Word word = encode("aaaaaab", wider);
    CHECK(model.strangeness({word, wider}) == model.score("aaaaaab"));
    CHECK(model.violations({word, wider}).size() == model.explain_all("aaaaaab").size());
    CHECK(model.dead_end({word, wider}).has_value() == model.explain_open("aaaaaab").has_value());
  }
}

}  // namespace
}  // namespace langspan::testing::hulls
