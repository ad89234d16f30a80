#include <langspan/core/check.hpp>
#include <langspan/distributional/detail/mdl/search.hpp>
#include <langspan/distributional/detail/mdl/word_classes.hpp>
#include <langspan/distributional/statistical.hpp>

#include "grammar/slow_grammar.hpp"
#include "support/catch.hpp"
#include "support/random_grammars.hpp"

namespace statistical_test {

using namespace langspan;
using namespace langspan::testing;

double share_accepted(const Mcfg& judge, const Mcfg& source) {
  return static_cast<double>(
             check(judge, source.generate(500, {.seed = 99, .longest = 40})).accepted) /
         500;
}

constexpr const char* toy_english = R"(
    S -> NP1 V1 [0.3] | NP2 V2 [0.3] | NP1 T1 NP [0.2] | NP2 T2 NP [0.2]
    NP -> NP1 [0.5] | NP2 [0.5]
    NP1 -> a N1 [0.6] | kim [0.25] | NP1 near NP [0.15]
    NP2 -> two N2 [0.85] | NP2 near NP [0.15]
    N1 -> dog [0.4] | cat [0.3] | fish [0.3]
    N2 -> dogs [0.4] | cats [0.3] | birds [0.3]
    V1 -> runs [0.5] | sleeps [0.5]
    V2 -> run [0.4] | sleep [0.3] | fish [0.3]
    T1 -> sees [0.5] | likes [0.5]
    T2 -> see [0.5] | like [0.5])";

TEST_CASE("a word that is both noun and verb gets both classes") {
  const Sample sample = Cfg(toy_english).generate(600, {.longest = 20});
  const std::vector<WordView> sentences(sample.strings.begin(), sample.strings.end());
  detail::mdl::WordClassifier classifier(sentences, sample.alphabet.size());
  Random random(0);
  classifier.classify(random, {});
  const auto classes_of = [&](std::string_view name) {
    std::set<detail::mdl::Tag> tags;
    for (std::size_t at = 0; at < classifier.text().words.size(); ++at) {
      if (classifier.text().words[at] == sample.alphabet.find(name)) {
        tags.insert(classifier.text().tags[at]);
      }
    }
    return tags;
  };
  CHECK(classes_of("dog") == classes_of("cat"));
  CHECK(classes_of("dog") != classes_of("dogs"));
  auto both = classes_of("dog");
  both.merge(classes_of("run"));
  CHECK(both.size() == 2);
  CHECK(classes_of("fish") == both);
}

TEST_CASE("the sparse chart's weights are those of the general parser") {
  using namespace detail::mdl;
  // S -> S S | A | A S B;  A -> a | b;  B -> b
  CountedGrammar counted(1);
  const Code a = counted.add_nonterminal(true);
  const Code b = counted.add_nonterminal(true);
  counted.add(0, Form{0, 0}, 2);
  counted.add(0, Form{a}, 5);
  counted.add(0, Form{a, 0, b}, 3);
  counted.add(a, Form{word_bit}, 3);
  counted.add(a, Form{word_bit | 1U}, 1);
  counted.add(b, Form{word_bit | 1U}, 1);
  const Cfg general("S -> S S [0.2] | A [0.5] | A S B [0.3]\nA -> a [0.75] | b [0.25]\nB -> b [1]");
  const BodyTrie trie(counted, 2);
  const std::vector<double> ones{1, 1};
  SpanChart chart(trie, ones);
  Random random(3);
  for (std::size_t length = 1; length < 10; ++length) {
    Word word(length);
    std::ranges::generate(word, [&] { return static_cast<Symbol>(random.below(2)); });
    const double inside = chart.inside(word);
    CHECK(std::abs(std::log(inside) - general.log_probability(word)) < 1e-9);
    // Each word is derived by one of its classes, so inside times outside sums to the whole.
    std::vector<double> sums(length);
    chart.outside([&](std::size_t begin, std::size_t end, const auto& heads) {
      for (const auto& [head, outside] : heads) {
        for (const auto& [symbol, weight] : chart.symbols(begin, end)) {
          sums[begin] += head == symbol && counted.is_class(head) ? outside * weight : 0;
        }
      }
    });
    CHECK(std::ranges::all_of(sums, [&](double sum) { return std::abs(sum / inside - 1) < 1e-9; }));
  }
}

TEST_CASE(
    "a change that is tried leaves no trace, and one that is kept has the length of a fresh "
    "count") {
  using namespace detail::mdl;
  CountedGrammar grammar(3);
  for (Code code = 1; code <= 4; ++code) {
    grammar.add(grammar.add_nonterminal(true), Form{word_bit | code}, 50);
  }
  Random random(1);
  for (std::size_t rule = 0; rule < 40; ++rule) {
    Form body(random.between(1, 5));
    std::ranges::generate(body, [&] { return static_cast<Code>(random.between(1, 4)); });
    grammar.add(0, body, static_cast<double>(random.between(1, 9)));
  }
  const double before = grammar.length();
  const auto rules = grammar.rules();
  grammar.gain_of([&] { replace_uses(grammar, 1, grammar.add_nonterminal(false)); });
  CHECK(grammar.length() == before);
  CHECK(grammar.rules() == rules);
  CHECK(grammar.improve([&] { grammar.remove(rules[0]); }));
  CHECK(std::abs(grammar.length() - grammar.compacted().length()) < 1e-6);
}

TEST_CASE("agreement, recursion and an ambiguous word are learned from text", "[slow]") {
  const Cfg truth(toy_english);
  const Mcfg learned = learn_grammar(truth.generate(1000, {.longest = 24}));
  CHECK(learned.rules().context_free());
  CHECK(learned.rule_count() <= 2 * truth.rule_count());
  CHECK(share_accepted(truth, learned) >= 0.97);
  CHECK(share_accepted(learned, truth) >= 0.97);
  CHECK(learned.accepts(words("a fish near two dogs near kim near a cat near two birds sleeps")));
  CHECK_FALSE(learned.accepts(words("a dog near two cats sleep")));
  CHECK_FALSE(learned.accepts(words("two fish fish")));
}

TEST_CASE("a random grammar is learned from its strings", "[slow]") {
  const Cfg truth = omphalos_like(1, 4);
  const Mcfg learned = learn_grammar(truth.generate(600, {.longest = 20}));
  CHECK(learned.rule_count() <= 3 * truth.rule_count());
  CHECK(share_accepted(truth, learned) >= 0.95);
  CHECK(share_accepted(learned, truth) >= 0.95);
}

TEST_CASE("crossing dependencies are learned through noise", "[slow]") {
  const Mcfg truth(
      "S(x f y) <- A(x, y) [1]\nA(a x, c y) <- A(x, y) [0.35]\nA(x b, y d) <- A(x, y) [0.35]\nA(e, "
      "g) [0.3]");
  auto lines = spell_each(truth.generate(1000, {.longest = 30}).strings, truth.alphabet());
  Random random(1);
  for (std::size_t i = 0; i < lines.size(); i += 20) {
    lines[i][random.below(lines[i].size())] = "abcdefg"[random.below(7)];
  }
  const Mcfg learned = learn_grammar(lines);
  CHECK(learned.rule_count() < 10);
  CHECK(strings_up_to(learned.rules(), 11) == strings_up_to(truth.rules(), 11));
  CHECK(learned.accepts(crossing(40, 30, 40, 30)));
  CHECK(learn_grammar(lines, {.p = 1}).rules().context_free());
}

TEST_CASE("a small sample is kept whole, whatever its order", "[slow]") {
  std::vector<std::string> lines{
      "ab", "aabb", "ab", "", "aaabbb", "xyz", "aabb", "ab", std::string(70, 'x')};
  const Mcfg learned = learn_grammar(lines);
  CHECK(check(learned, lines).rejected == 0);
  std::ranges::reverse(lines);
  CHECK(text_of(learn_grammar(lines)) == text_of(learned));
  CHECK(learn_grammar(Sample{"a"}).accepts("a"));
}

TEST_CASE("text without phrases gives word classes, and says so", "[slow]") {
  Random random(2);
  std::vector<std::vector<std::size_t>> lines(200);
  for (auto& line : lines) {
    // Each word has five that may follow it, and no more structure than that.
    for (line = {random.below(100)}; line.size() < 15;) {
      line.push_back(mix(5 * line.back() + random.below(5)) % 100);
    }
  }
  const Mcfg learned = learn_grammar(lines);
  CHECK_FALSE(learned.finished());
  CHECK(check(learned, lines).rejected == 0);
  CHECK(learned.rule_count() < 400);
}

TEST_CASE("the statistical learner refuses what it cannot use, and can be stopped") {
  CHECK_THROWS_AS(learn_grammar(Sample()), InputError);
  CHECK_THROWS_AS(learn_grammar(Sample{"ab"}, {.p = 3}), InputError);
  CHECK_THROWS_AS(learn_grammar(std::vector{std::string(64, 'a')}), LimitError);
  const std::stop_source stop;
  stop.request_stop();
  CHECK_THROWS_AS(learn_grammar(Sample{"ab"}, {.progress = {.stop = stop.get_token()}}), Cancelled);
}

}  // namespace statistical_test
