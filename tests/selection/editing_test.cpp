// Scores, open cases, merging without examples, and corrections.

#include <langspan/io/codecs/constraint_model.hpp>

#include "selection/support.hpp"

namespace langspan::testing {
namespace {

const ConstraintModel& workflow_model() {
  static const ConstraintModel model = learn(draw(workflow, 250, 18));
  return model;
}

/// Members, and members after an edit.
Strings near_workflows(std::uint64_t seed) {
  Strings strings = draw(workflow, 300, 18, seed);
  Random random(seed);
  for (std::size_t i = 0; i < strings.size(); i += 2) {
    strings[i].replace(random.below(strings[i].size()), random.below(2),
                       up_to(random, "abdorxt", 1));
  }
  return strings;
}

std::string id_of_rule(const ConstraintModel& model, const std::string& text) {
  const auto rule = std::ranges::find(model.rules(), text, &RuleSummary::text);
  return rule == model.rules().end() ? "" : rule->id;
}

TEST_CASE("a default model holds no example") {
  Random random(1);
  Strings ids;
  while (ids.size() < 300) {
    ids.push_back("ID-" + random_string(random, "0123456789", 8));
  }
  const ConstraintModel model = learn(ids);
  CHECK(model.examples_held() == 0);
  CHECK_FALSE(io::ConstraintModelCodec::save(model).contains("sample"));
  CHECK(model.sentences() == Strings{R"(the string is I, D, "-", 8 digits)"});
  CHECK(learn(ids, {.keep_examples = true}).examples_held() == 300);
}

TEST_CASE("an open case is rejected only once it is doomed, and a monitor says when") {
  const ConstraintModel& model = workflow_model();
  const auto monitor = model.monitor();
  std::size_t early = 0;
  for (const std::string& text : near_workflows(2)) {
    INFO(text);
    monitor->start(3);
    bool alive = true;
    for (std::size_t length = 1; length <= text.size() && alive; ++length) {
      alive = monitor->advance(3, model.alphabet().find(text.substr(length - 1, 1)));
      REQUIRE(alive == !model.explain_open(text.substr(0, length)));
    }
    REQUIRE((alive || !model.accepts(text)));
    REQUIRE(monitor->broken(3, alive).empty() == model.accepts(text));
    early += alive ? 0 : 1;
  }
  CHECK(early > 60);
}

TEST_CASE("rejected strings score above accepted ones, and list every broken rule") {
  const ConstraintModel& model = workflow_model();
  std::array<std::vector<double>, 2> scores;
  for (const std::string& text : near_workflows(3)) {
    scores[model.accepts(text) ? 0 : 1].push_back(model.score(text));
    for (const Rejection& broken : model.explain_all(text)) {
      REQUIRE(broken.id == id_of_rule(model, broken.rule));
    }
  }
  CHECK(std::ranges::max(scores[0]) < std::ranges::min(scores[1]));
  CHECK(model.score("sabcdet") < model.score("sadbecorrrrrrxt"));
  CHECK(model.explain_all("t").size() > 1);
}

TEST_CASE("a merge without examples accepts just what some shard accepts", "[slow]") {
  Strings others = draw(workflow, 120, 18, 5);
  for (std::string& text : others) {
    text.insert(1, "B");
  }
  const std::vector shards{workflow_model(), learn(others)};
  const ConstraintModel joined = merge(shards);
  CHECK(id_of_rule(joined, "#o = #x") == id_of_rule(shards[0], "#o = #x"));
  for (std::string text : near_workflows(4)) {
    for (int round = 0; round < 2; ++round, text.insert(1, "B")) {
      REQUIRE(joined.accepts(text) == (shards[0].accepts(text) || shards[1].accepts(text)));
    }
  }
}

TEST_CASE("allowing a string changes few rules, and rejects nothing that was accepted") {
  const ConstraintModel& model = workflow_model();
  const ConstraintModel wider = allow(model, {"sabcdeoAxt"});
  CHECK(wider.accepts("sabcdeoAxt"));
  CHECK(wider.accepts("sdeabcoAxt"));
  CHECK(diff(model, wider).only_first.size() <= 3);
  for (const std::string& text : near_workflows(6)) {
    REQUIRE(wider.accepts(text) == model.accepts(text));
  }
}

TEST_CASE("a dropped rule stays out of merges and relearning", "[slow]") {
  const Strings examples = draw(workflow, 200, 18);
  const ConstraintModel kept = learn(examples, {.keep_examples = true});
  const std::string id = id_of_rule(kept, "#o = #x");
  const ConstraintModel edited = drop(kept, {id});
  CHECK(diff(kept, edited).only_first.size() == 1);
  CHECK(id_of_rule(merge(std::vector{edited, kept}), "#o = #x").empty());
  CHECK(id_of_rule(merge(std::vector{edited, workflow_model()}), "#o = #x").empty());
  CHECK(id_of_rule(learn(examples, {.dropped = dropped_rules(edited)}), "#o = #x").empty());
  CHECK_THROWS_WITH(drop(kept, {"nothing"}), mentions("no rule with the id"));
}

}  // namespace
}  // namespace langspan::testing
