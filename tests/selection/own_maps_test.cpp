// What the default method makes of a user's map.

#include <numeric>

#include <langspan/io.hpp>
#include <langspan/maps/kernel_names.hpp>
#include <langspan/views/views.hpp>

#include "selection/support.hpp"

namespace langspan::testing::own_maps {

/// Counts digits and small letters, and knows nothing of other symbols.
struct Kinds {
  static void features(const Text& text, FeatureVector& out) {
    for (std::size_t i = 0; i < text.size(); ++i) {
      const char symbol = text.value<char>(i);
      if (symbol >= '0' && symbol <= '9') {
        out.add(WordView(), 1, 1);
      } else if (symbol >= 'a' && symbol <= 'z') {
        out.add(WordView(), 1, 2);
      }
    }
  }
  static std::string kernel_name() { return "kinds-of-character"; }
};

/// As many letters as digits, around a dash.
std::string ticket(Random& random, std::size_t longest) {
  const std::size_t length = random.between(1, longest);
  return random_string(random, "abc", length) + '-' + random_string(random, "012", length);
}

const ConstraintModel& tickets() {
  static const ConstraintModel model = learn(draw(ticket, 200, 6), {.maps = {Kinds{}}});
  return model;
}

TEST_CASE("an unseen symbol is judged as a known one of its class") {
  register_feature_map(Kinds{});
  const Model loaded =
      io::decode_model(io::encode_model({.model = tickets()}, io::codecs()), io::codecs()).model;
  Random random(5);
  std::size_t accepted = 0;
  for (int round = 0; round < 200; ++round) {
    std::string known = ticket(random, 5);
    if (random.below(2) == 0) {
      known[random.below(known.size())] = "a0-"[random.below(3)];
    }
    std::string unseen = known;
    std::ranges::replace(unseen, 'a', 'z');
    std::ranges::replace(unseen, '0', '9');
    INFO(unseen);
    CHECK(loaded.accepts(unseen) == tickets().accepts(known));
    CHECK(loaded.explain_all(unseen).empty() == loaded.accepts(unseen));
    if (loaded.accepts(unseen)) {
      ++accepted;
      CHECK_FALSE(loaded.explain_open(unseen.substr(0, random.below(unseen.size()))));
    }
  }
  CHECK(accepted > 50);
  CHECK(accepted < 180);
  CHECK(tickets().explain_all("zb-1").at(0).detail.find("with z read as ") != std::string::npos);
  CHECK(tickets().score("zb-19") < tickets().score("zb-1"));
}

struct Total {
  static void features(const Text& text, FeatureVector& out) {
    for (std::size_t i = 0; i < text.size(); ++i) {
      out.add(WordView(), text.value<int>(i));
    }
  }
};

TEST_CASE("a limit on the user's own feature is kept although few examples reach it", "[slow]") {
  Random random(1);
  std::vector<std::vector<int>> orders;
  while (orders.size() < 300) {
    std::vector<int> prices(random.between(2, 10));
    std::ranges::generate(prices, [&] { return static_cast<int>(random.between(1, 40)); });
    if (std::reduce(prices.begin(), prices.end()) >= 60) {
      orders.push_back(prices);
    }
  }
  const ConstraintModel model = learn(orders, {.maps = {Total{}}});
  CHECK(model.accepts(std::vector{30, 20, 25}));
  CHECK_FALSE(model.accepts(std::vector{10, 20, 15}));
  CHECK_THROWS_AS(io::encode_model({.model = model}, io::codecs()), InputError);
}

TEST_CASE("an unseen symbol that a map only overlooks is rejected") {
  CHECK(tickets().explain_all("ab+01").at(0).rule == Rejection::unknown_symbol("+", 2).rule);
  const Strings examples = draw(ticket, 60, 4);
  for (const char* kernel : {"every:2:0(parikh)", "tier:a,b(parikh)", "spectrum:2"}) {
    CHECK_FALSE(learn(examples, {.maps = {parse_feature_map(kernel)}}).accepts("az-01"));
  }
}

TEST_CASE("a model saves rules on any built-in map", "[slow]") {
  const Strings examples{"AT", "GC", "ATGC", "GCAT", "ATATGC", "GCGCAT", "ATAT", "GCGC"};
  for (const char* kernel : {"classes:R=A,G;Y=C,T(parikh)", "classes:R=A,G(strictly-local:2)",
                             "both-strands(spectrum:2)", "gapped:3:1", "mismatch:2:1",
                             "gap-weighted:2:1/2", "substrings", "tier:A,G(spectrum:2)"}) {
    INFO(kernel);
    const ConstraintModel model = learn(examples, {.maps = {parse_feature_map(kernel)}});
    const Model loaded =
        io::decode_model(io::encode_model({.model = model}, io::codecs()), io::codecs()).model;
    CHECK(shown(loaded) == shown(model));
    CHECK(check(loaded, examples).rejected == 0);
    CHECK_FALSE(loaded.explain_all("ATTTC").empty());
  }
}

TEST_CASE("allowing a string keeps the stand-ins of its symbols") {
  const ConstraintModel wider = allow(tickets(), {"zb-1"});
  CHECK(wider.accepts("zb-1"));
  CHECK(wider.accepts("zzzz-9999"));
}

TEST_CASE("a watcher follows a case past a symbol that has a stand-in") {
  Strings alarms;
  io::Watcher watcher(tickets(), [&](const io::Alarm& alarm) { alarms.push_back(alarm.case_id); });
  for (const std::string_view word : {"zb-19", "zb-1", "ab+01", "ab-01"}) {
    for (std::size_t at = 0; at < word.size(); ++at) {
      watcher.add(word, word.substr(at, 1));
    }
  }
  watcher.close_idle(0);
  CHECK(alarms == Strings{"zb-1", "ab+01"});
}

}  // namespace langspan::testing::own_maps
