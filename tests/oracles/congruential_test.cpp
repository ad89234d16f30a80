#include <set>
#include <sstream>

#include "oracles/support.hpp"

namespace langspan::testing::oracles {

namespace {

struct SmallTarget {
  std::string name;
  Strings rules;
  Strings examples;
  std::size_t compared_to;
};

const std::vector<SmallTarget>& small_targets() {
  static const std::vector<SmallTarget> all{
      {"(ab)+", {"S=ab|abS"}, {"ab", "abab"}, 12},
      {"a+b+", {"S=AB", "A=a|aA", "B=b|bB"}, {"aab", "abb"}, 12},
      {"even a and b", {"S=|aA|bB", "A=aS|bC", "B=bS|aC", "C=aB|bA"}, {"aa", "abab"}, 10},
      {"holds abb", {"S=XabbX", "X=|aX|bX"}, {"abb", "babba"}, 9},
      {"third from the end", {"S=XaYY", "X=|aX|bX", "Y=a|b"}, {"abb", "baab"}, 9},
      {"multiples of 3", {"S=0|0S|1A", "A=1|1S|0B", "B=0A|1B"}, {"0", "11", "1001"}, 10},
      {"a^n b^n", {"S=aSb|ab"}, {"ab", "aabb"}, 20},
      {"Dyck", {"S=SS|()|[]|{}|(S)|[S]|{S}"}, {"()", "[]", "{}", "([])", "{}()"}, 8},
      {"prefix formulas", {"S=p|q|~S|&SS|+SS"}, {"p", "~q", "&pq", "+p~q"}, 6},
  };
  return all;
}

const Mcfg& crossing_target() {
  static const Mcfg target(
      "S(x1 y1 x2 y2) <- A(x1, x2), B(y1, y2)\n"
      "A(a, c)\nA(a x1, c x2) <- A(x1, x2)\n"
      "B(b, d)\nB(b x1, d x2) <- B(x1, x2)");
  return target;
}

/// The shortest string, up to that length, on which a grammar and the target differ.
auto equivalence_to(const Mcfg& target, std::size_t length) {
  return [target, length](const Mcfg& guess) -> std::optional<std::string> {
    Strings wrong = rejected_by(guess, spelled(target.enumerate(length)));
    if (wrong.empty()) {
      wrong = rejected_by(target, spelled(guess.enumerate(length)));
    }
    return wrong.empty() ? std::nullopt : std::optional(wrong.front());
  };
}

std::string printed(const Language& language) {
  std::ostringstream out;
  out << language;
  return out.str();
}

bool has_equal_runs(const std::string& line) {
  const std::size_t n = line.size() / 3;
  return line == std::string(n, 'a') + std::string(n, 'b') + std::string(n, 'c');
}

}  // namespace

TEST_CASE("a handful of examples is enough for the search and for the table", "[slow]") {
  for (const auto& [name, rules, examples, length] : small_targets()) {
    INFO(name);
    const Cfg target = compact_grammar(rules);
    require_same_language(learn_congruential(examples, oracle_of(target)), target, length);
    require_same_language(learn_congruential_mcfg(examples, oracle_of(target), {.p = 1}), target,
                          length);
  }
}

TEST_CASE("grammars come out small") {
  CHECK(printed(learn_congruential({"ab", "aaabbb"}, oracle_of(Cfg("S -> a S b | a b")))) ==
        "S -> a S b | a b\n");
}

TEST_CASE("crossing dependencies are learned as an MCFG", "[slow]") {
  const Mcfg learned = learn_congruential_mcfg({"abcd", "aabccd", "abbcdd", "aabbccdd"},
                                               oracle_of(crossing_target()));
  require_same_language(learned, crossing_target(), 16);
  CHECK(learned.rule_count() <= 8);
}

TEST_CASE("online learners stop changing once they are right", "[slow]") {
  const Cfg target = compact_grammar({"S=SS|()|[]|(S)|[S]"});
  CongruentialLearner<Cfg> search(oracle_of(target));
  CongruentialLearner<Mcfg> table(oracle_of(target), {.p = 1});
  for (const char* example : {"(())[]", "[()]"}) {
    search.add(example);
    table.add(example);
  }
  for (const std::string& example : spelled(target.generate(30, {.longest = 30}))) {
    CHECK_FALSE(search.add(example));
    CHECK_FALSE(table.add(example));
  }
  require_same_language(search.grammar(), target, 10);
  require_same_language(table.grammar(), target, 10);
}

TEST_CASE("an equivalence oracle takes the place of examples and of tests", "[slow]") {
  const Cfg target = compact_grammar({"S=p|(S&S)|if S so S"});
  require_same_language(
      learn_congruential(Strings(), oracle_of(target), equivalence_to(target, 12), {.tests = 0}),
      target, 12);
  require_same_language(
      learn_congruential_mcfg(Strings(), oracle_of(crossing_target()),
                              equivalence_to(crossing_target(), 12), {}, {.tests = 0}),
      crossing_target(), 16);
}

TEST_CASE("a counterexample corrects a grammar that is too general") {
  const Cfg target = compact_grammar({"S=bA", "A=|a|aa|aaa|aaaa|aaaaa|aaaaaa|aaaaaaa|aaaaaaaa"});
  CongruentialLearner<Mcfg> table(oracle_of(target), {.p = 1}, {.tests = 0});
  table.add("baa");
  require_same_language(table.refine(equivalence_to(target, 12)), target, 14);
  require_same_language(learn_congruential({"ba", "baa"}, oracle_of(target),
                                           equivalence_to(target, 12), {.tests = 0}),
                        target, 14);
  const auto liar = [](const Cfg&) { return std::optional<std::string>("ba"); };
  CHECK_THROWS_AS(learn_congruential({"ba"}, oracle_of(target), liar), OracleError);
}

TEST_CASE("input languages are learned from thirty strings", "[slow]") {
  for (const auto& [name, target] : input_languages()) {
    if (name == "url" || name == "c") {
      continue;  // the benchmark has these; they take a second each
    }
    const Oracle oracle = oracle_of(target);
    const Cfg learned = learn_congruential(covering_examples(target, 30, 1), oracle);
    INFO(name << '\n' << learned);
    CHECK(rejected_by(learned, spelled(target.generate(200, {.seed = 7}))).size() <= 2);
    CHECK(rejected_by(target, spelled(learned.generate(200, {.seed = 7}))).size() <= 2);
    CHECK(oracle.queries() < 4000);
  }
}

TEST_CASE("strings of words reach the oracle as words") {
  const Cfg target("S -> open S close | read");
  const std::vector examples{words("read"), words("open read close")};
  const Cfg learned = learn_congruential(
      examples, [&](const std::vector<std::string>& query) { return target.accepts(query); });
  CHECK(printed(learned) == "S -> open S close | read\n");
}

TEST_CASE("no question is asked twice, even in a second run") {
  const Cfg target = compact_grammar({"S=p|q|~S|&SS"});
  std::set<std::string> asked;
  const Oracle oracle = [&](const std::string& line) {
    CHECK(asked.insert(line).second);
    return target.accepts(line);
  };
  const Cfg first = learn_congruential({"~p", "&pq"}, oracle);
  CHECK(oracle.queries() == asked.size());
  const Cfg second = learn_congruential({"~p", "&pq"}, oracle, {.max_queries = 0});
  CHECK(printed(second) == printed(first));
}

TEST_CASE("every budget gives a grammar of the examples, marked as unfinished") {
  const Cfg target = compact_grammar({"E=N|(E)|E+E", "N=0|1|2|NN"});
  const Strings examples{"1", "(0+2)", "21+1"};
  for (const std::size_t budget : {0, 1, 2, 5, 11, 23, 47, 95}) {
    const Oracle for_search = oracle_of(target);
    const Oracle for_table = oracle_of(target);
    for (const Mcfg& learned :
         {Mcfg(learn_congruential(examples, for_search, {.max_queries = budget})),
          learn_congruential_mcfg(examples, for_table, {}, {.max_queries = budget})}) {
      CHECK_FALSE(learned.finished());
      CHECK(rejected_by(learned, examples) == no_strings);
    }
    CHECK(for_search.queries() == budget);
    CHECK(for_table.queries() == budget);
  }
  const Cfg hurried = learn_congruential(examples, oracle_of(target), {.max_time = Seconds(0)});
  CHECK(printed(hurried).starts_with("# unfinished: the time ran out"));
}

TEST_CASE("learning ends on languages that no grammar fits", "[slow]") {
  const Strings examples{"abc", "aabbcc", "aaabbbccc"};
  CHECK(rejected_by(learn_congruential(examples, has_equal_runs), examples) == no_strings);
  const auto coin = [](const std::string& line) {
    return line.size() < 3 || hash_sequence<char>(line) % 2 == 0;
  };
  const Cfg learned = learn_congruential({"a", "ab"}, coin, {.max_queries = 250});
  CHECK(rejected_by(learned, {"a", "ab"}) == no_strings);
}

TEST_CASE("an oracle that rejects an example is named with it") {
  CHECK_THROWS_WITH(learn_congruential({"abc", "ab\tc"}, has_equal_runs),
                    "the oracle rejects the training example \"ab\\x09c\"");
}

}  // namespace langspan::testing::oracles
