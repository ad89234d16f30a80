#include <barrier>
#include <thread>

#include <langspan/core/sample.hpp>
#include <langspan/io/codecs/constraint_model.hpp>
#include <langspan/selection/detail/confidence.hpp>

#include "selection/support.hpp"

namespace langspan::testing {
namespace {

using Codec = io::ConstraintModelCodec;

std::string copy_of_word(Random& random, std::size_t size) {
  const std::string word = up_to(random, "abc", size / 2);
  return word + '#' + word;
}

/// More distinct examples than a sample holds, and a few that break what the others obey.
Strings large_log() {
  Strings lines = draw(workflow, 12'000, 60);
  for (std::size_t i = 0; i < 12; ++i) {
    lines[1000 * i].insert(i + 1, i % 2 == 0 ? "r" : "b");
  }
  return lines;
}

TEST_CASE("small samples learn what they show") {
  Strings examples;
  for (std::size_t n = 1; n <= 10; ++n) {
    examples.push_back(std::string(n, 'a') + std::string(n, 'b'));
  }
  const ConstraintModel model = learn(examples);
  CHECK(model.accepts(std::string(40'000, 'a') + std::string(40'000, 'b')));
  CHECK_FALSE(model.accepts(std::string(65'537, 'a') + 'b'));
  CHECK_FALSE(model.accepts("ba"));
  CHECK(model.explain("aab").value_or(Rejection{}).message() == "#a = #b; here #a = 2 and #b = 1");
  const Rejection late = model.explain("abab").value_or(Rejection{});
  CHECK(late.message() == "a never comes after b; broken by a at position 3");
  CHECK(late.position == 2);
  CHECK(model.report().examples == 10);
}

TEST_CASE("a model says when only the alphabet survives") {
  const Generator anything = [](Random& random, std::size_t size) {
    return up_to(random, "abc", size);
  };
  CHECK_THAT(shown(learn(draw(anything, 500, 20))), mentions("nothing but the alphabet"));
  CHECK(learn(Strings{""}).accepts(""));
  CHECK_THROWS_AS(learn(Strings{}), InputError);
  CHECK_THROWS_AS(learn(Strings{"a"}, {.false_reject = -1}), InputError);
  CHECK_THROWS_AS(learn(Strings{"a"}, {.noise = 0.9}), InputError);
}

TEST_CASE("a model accepts its examples, and explains every rejection", "[slow]") {
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    Random random(seed);
    const std::string letters = std::string("01#ab").substr(0, 1 + seed % 5);
    Strings examples =
        draw(seed % 2 == 0 ? Generator(copy_of_word) : workflow, seed * seed, 12, seed);
    for (std::size_t i = 0; i <= seed % 4; ++i) {
      examples.insert(examples.end(), 1 + random.below(3), up_to(random, letters, 8));
    }
    const ConstraintModel model = learn(examples, {.false_reject = seed % 3 == 0 ? 1 : 0.001});
    REQUIRE(check(model, examples).rejected == 0);
    const ConstraintModel loaded = Codec::load(io::Field(Codec::save(model)), model.alphabet());
    REQUIRE(Codec::save(loaded) == Codec::save(model));
    for (std::string text : examples) {
      random.shuffle(text);
      const auto reason = loaded.explain(text);
      REQUIRE(reason.has_value() != model.accepts(text));
      REQUIRE((!reason || std::ranges::count(model.sentences(), reason->rule) > 0));
    }
  }
}

TEST_CASE("the bound on false rejections holds at fifty examples", "[slow]") {
  CHECK(selection::upper_bound(0, 10, 0.05) == Approx(0.258866));
  CHECK(selection::upper_bound(3, 100, 0.05) == Approx(0.0757108));
  const Generator with_rare_events = [](Random& random, std::size_t size) {
    std::string trace = workflow(random, size);
    return trace.insert(random.below(trace.size()), random.below(5) == 0 ? 1 : 0,
                        static_cast<char>('A' + random.below(20)));
  };
  const Strings future = draw(with_rare_events, 1000, 12, 99);
  int failures = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const ConstraintModel model = learn(draw(with_rare_events, 50, 12, seed));
    const double rate = static_cast<double>(check(model, future).rejected) / 1000;
    REQUIRE(rate > 0.05);
    REQUIRE(model.report().held_out == 10);
    failures += rate > model.report().false_reject_bound() ? 1 : 0;
  }
  CHECK(failures <= 1);
}

TEST_CASE("wrong examples are set aside, and no others", "[slow]") {
  Strings examples = draw(copy_of_word, 300, 12);
  const Strings wrong{"ab#ba", "abc#ab", "abab", "c#c#c", "bca#bcb"};
  examples.insert(examples.end(), wrong.begin(), wrong.end());
  const ConstraintModel model = learn(examples, {.noise = 0.02});
  CHECK(model.report().set_aside == 5);
  CHECK(check(model, wrong).accepted == 0);
  CHECK(check(model, draw(copy_of_word, 300, 60, 2)).rejected == 0);
  CHECK(check(learn(examples, {.noise = 0.01}), examples).rejected <= 3);
}

TEST_CASE("merging small shards that kept their examples is learning on the whole") {
  const LearnOptions keep{.keep_examples = true};
  const Strings all = draw(workflow, 400, 18);
  const std::vector shards{learn(Strings(all.rbegin(), all.rbegin() + 7), keep),
                           learn(Strings(all.begin(), all.end() - 7), keep)};
  CHECK(Codec::save(merge(shards)) == Codec::save(learn(all, keep)));
  const std::vector mixed{shards[0], learn(std::vector<Strings>{{"open", "close"}})};
  CHECK_THROWS_WITH(merge(mixed), mentions("characters with strings of words"));
}

TEST_CASE("examples beyond the sample are accepted, however they are split", "[slow][threads]") {
  const Strings all = large_log();
  const ConstraintModel whole = learn(all);
  REQUIRE_FALSE(whole.report().distinct_is_exact);
  CHECK(whole.report().held_out_rejected > 0);
  CHECK(check(whole, all).rejected == 0);
  CHECK_FALSE(whole.accepts("sabcdeooxxt"));

  // As processes that exchange their summaries.
  const std::vector<Strings> shares{{all.begin() + 5000, all.end()},
                                    {all.begin(), all.begin() + 5000}};
  std::vector<std::string> messages(shares.size());
  std::vector<io::Json> saved(shares.size());
  std::barrier meeting(std::ssize(shares));
  {
    std::vector<std::jthread> ranks;
    ranks.reserve(shares.size());
    for (std::size_t rank = 0; rank < shares.size(); ++rank) {
      ranks.emplace_back([&, rank] {
        const auto gather = [&](const std::string& mine) {
          messages[rank] = mine;
          meeting.arrive_and_wait();
          std::vector<std::string> everyones = messages;
          meeting.arrive_and_wait();
          return everyones;
        };
        saved[rank] = Codec::save(learn(shares[rank], {.gather = gather}));
      });
    }
  }
  CHECK(std::ranges::count(saved, Codec::save(whole)) == 2);

  // As saved shards, of which the large one no longer has all its examples.
  const Strings small{"sabcdeoAxt", "sdeabct"};
  const ConstraintModel part = learn(small);
  const ConstraintModel joined = merge(std::vector{part, whole});
  CHECK(check(joined, all).rejected + check(joined, small).rejected == 0);
  for (const char* text : {"sabcdeooxxt", "sabcdeoorxxt", "sabcdeoAAxxt", "tsabcde"}) {
    CHECK(joined.accepts(text) == (part.accepts(text) || whole.accepts(text)));
  }
  CHECK_FALSE(joined.accepts("sabcdefgt"));
}

TEST_CASE("candidates that are too large are skipped, and named") {
  std::vector<std::vector<int>> traces;
  traces.reserve(1200);
  for (int i = 0; i < 1200; ++i) {
    traces.push_back({-1, 2 * (i % 75), 2 * (i % 75) + 1});
  }
  const ConstraintModel model = learn(traces);
  CHECK(std::ranges::count(model.report().skipped, "blockers") == 1);
  CHECK(model.report().distinct == 75);
  CHECK(check(model, traces).rejected == 0);
  CHECK_FALSE(model.accepts(std::vector{-1, 4, 7}));
}

TEST_CASE("order is learned among thousands of symbols, both common and rare", "[slow]") {
  // Perhaps -1 and -2, then one or both of a pair, each with -3 after it.
  constexpr int pairs = 1100;
  std::vector<std::vector<int>> traces;
  for (int pair = 0; pair < pairs; ++pair) {
    const int a = 2 * pair;
    for (const auto& symbols :
         {std::vector{a}, {a + 1}, {a, a + 1}, {-1, -2, a}, {-2, a + 1}, {-1, a}}) {
      std::vector<int> trace;
      for (const int symbol : symbols) {
        trace.insert(trace.end(), {symbol, -3});
      }
      traces.insert(traces.end(), 40, trace);
    }
  }
  const ConstraintModel model = learn(traces);
  CHECK(check(model, traces).rejected == 0);
  int caught = 0;
  for (int a = 0; a < 2 * pairs; a += 2) {
    caught += model.accepts(std::vector{a + 1, -3, a, -3}) ? 0 : 1;
  }
  // A rule stays only if some corrupted example breaks it, and those are spread thin here.
  CHECK(caught > 2 * pairs / 3);
  CHECK_FALSE(model.accepts(std::vector{-2, -3, -1, -3, 0, -3}));
}

TEST_CASE("where new symbols keep coming, a rare one is no exception", "[slow]") {
  Random random(4);
  std::vector<std::vector<int>> traces(3000);
  for (std::vector<int>& trace : traces) {
    for (int place = 0; place < 3; ++place) {
      trace.push_back(static_cast<int>(std::exp(8 * random.unit())));
    }
  }
  const ConstraintModel model = learn(traces);
  CHECK(shown(model).find("never occurs") == std::string::npos);
}

TEST_CASE("a damaged constraint is refused or harmless") {
  Random random(1);
  std::size_t refused = 0;
  for (const Generator& member : {Generator(copy_of_word), Generator(workflow)}) {
    const Strings examples = draw(member, 200, 12);
    const ConstraintModel model = learn(examples);
    for (int attempt = 0; attempt < 150; ++attempt) {
      io::Json saved = Codec::save(model);
      io::Json* part = &saved["rules"][random.below(model.sentences().size())];
      while (part->is_structured() && !part->empty()) {
        part = &*std::next(part->begin(), static_cast<std::ptrdiff_t>(random.below(part->size())));
      }
      *part = random.below(20);
      try {
        const ConstraintModel loaded = Codec::load(io::Field(saved), model.alphabet());
        for (std::size_t i = 0; i < 10; ++i) {
          REQUIRE(loaded.accepts(examples[i]) != loaded.explain(examples[i]).has_value());
        }
      } catch (const InputError&) {
        ++refused;
      }
    }
  }
  CHECK(refused > 50);
}

}  // namespace
}  // namespace langspan::testing
