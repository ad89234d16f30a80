#include <langspan/distributional/detail/substitutable/substitutable_rules.hpp>
#include <langspan/distributional/engine.hpp>
#include <langspan/distributional/substitutable_mcfg.hpp>

#include "grammar/slow_grammar.hpp"
#include "support/catch.hpp"
#include "support/literal_grammars.hpp"
#include "support/strings.hpp"

using namespace langspan;
using namespace langspan::testing;

namespace {

Sample sentences(std::initializer_list<std::string_view> lines) {
  Sample sample(Alphabet(Tokens::words), {});
  for (const std::string_view line : lines) {
    sample.add(words(line));
  }
  return sample;
}

/// Strings that are edits of one another, so that they share contexts.
Sample related_strings(Random& random, std::size_t count, std::size_t longest) {
  const std::string letters = std::string("abcde").substr(0, random.between(2, 5));
  std::vector<std::string> strings{random_string(random, letters, random.between(1, longest))};
  while (strings.size() < count) {
    std::string string = strings[random.below(strings.size())];
    for (std::size_t edits = random.between(1, 2); edits > 0; --edits) {
      const std::size_t at = random.between(0, string.size());
      const std::size_t removed = random.below(3);
      string.replace(at, removed, random_string(random, letters, random.below(3)));
    }
    if (!string.empty() && string.size() <= longest) {
      strings.push_back(string);
    }
  }
  return Sample(strings);
}

std::string listing(const Sample& sample) {
  std::string text;
  for (const WordView word : sample.strings) {
    text += sample.alphabet.spell(word) + ' ';
  }
  return text;
}

template <BatchOptions Options>
std::optional<Collapse> collapse_of(const Sample& sample, Options options) {
  std::optional<Collapse> found;
  options.on_collapse = [&](const Collapse& collapse) { found = collapse; };
  learn_batch(sample, options);
  return found;
}

std::set<std::string> crossing_strings(std::size_t least, std::size_t longest) {
  std::set<std::string> strings;
  for (std::size_t m = least; 3 + 2 * m <= longest; ++m) {
    for (std::size_t n = least; 3 + 2 * (m + n) <= longest; ++n) {
      strings.insert(crossing(m, n, m, n));
    }
  }
  return strings;
}

/// aⁿx bⁿy cⁿ, and so on for more blocks.
std::vector<std::string> marked_blocks(std::size_t blocks, std::size_t most) {
  std::vector<std::string> strings(most + 1);
  for (std::size_t n = 0; n <= most; ++n) {
    for (std::size_t block = 0; block < blocks; ++block) {
      strings[n].append(block == 0 ? 0 : 1, "wxyz"[block]).append(n, "abcd"[block]);
    }
  }
  return strings;
}

}  // namespace

TEST_CASE("the slides' context-free samples") {
  CHECK(text_of(learn_substitutable({"c", "acb"})) == "S -> a S b | c\n");
  CHECK(text_of(learn_substitutable({"c", "aca", "bcb"})) == "S -> a S a | b S b | c\n");
  CHECK(learn_substitutable({"ab", "aabb"}).accepts("aababb"));
  CHECK(text_of(learn_substitutable({"ab", "aabb"}, {.k = 1, .l = 1})) == "S -> a S b | a b\n");

  const Cfg gave = learn_substitutable(sentences(
      {"A man gave John chocolate .", "A man gave a little girl chocolate .", "They like John ."}));
  CHECK(gave.accepts(words("They like a little girl .")));
  CHECK(gave.enumerate(20).size() == 4);

  const Sample inversion =
      sentences({"the man who is hungry died .", "the man ordered dinner .", "the man died .",
                 "the man is hungry .", "is the man hungry ?", "the man is ordering dinner ."});
  const Cfg english = learn_substitutable(inversion);
  CHECK(english.accepts(words("is the man who is hungry ordering dinner ?")));
  CHECK_FALSE(english.accepts(words("is the man who hungry is ordering dinner ?")));
  CHECK(english.rule_count() <= 10);
  CHECK_FALSE(collapse_of(inversion, SubstitutableOptions{}));
}

TEST_CASE("the slides' crossing language") {
  for (const Sample& sample :
       {Sample{"efg", "aefcg", "ebfgd"}, Sample{"efg", "aefcg", "ebfgd", "aebfcgd"},
        Sample(crossing_strings(0, 41))}) {
    const Mcfg grammar = learn_mcfg(sample);
    CHECK(grammar.rule_count() == 4);
    CHECK(strings_up_to(grammar.rules(), 25) == crossing_strings(0, 25));
    CHECK(grammar.accepts(crossing(50, 48, 50, 48)));
    CHECK(grammar.explain(crossing(50, 48, 49, 48)).value_or(Rejection{}).position == 149);
    CHECK_FALSE(collapse_of(sample, McfgOptions{}));
  }
  // With m, n > 0 the language is not substitutable: the learner has to leave it.
  CHECK(learn_mcfg(crossing_strings(1, 11)).accepts("efg"));
}

TEST_CASE("marked blocks are 2D-substitutable") {
  for (const std::size_t blocks : {3, 4}) {
    const Mcfg grammar = learn_mcfg(marked_blocks(blocks, 2));
    const auto expected = marked_blocks(blocks, 10);
    CHECK(strings_up_to(grammar.rules(), expected.back().size()) ==
          std::set(expected.begin(), expected.end()));
    CHECK(grammar.rule_count() <= 4);
    // Examples far too long to cut up can still be seen to add nothing.
    CHECK(text_of(learn_mcfg(marked_blocks(blocks, 40))) == text_of(grammar));
  }
}

TEST_CASE("languages that are not substitutable are overgeneralised") {
  CHECK(learn_mcfg({"abcd", "aabccd", "abbcdd"}).accepts("aabcbcdd"));
  CHECK(learn_mcfg({"##", "a#b#c", "aa#bb#cc"}).enumerate(8).size() > 3);
  CHECK(learn_mcfg({"#", "a#a", "b#b", "ab#ab"}).accepts("ab#ba"));
}

TEST_CASE("the context-free learner has the language of the literal construction", "[slow]") {
  Random random(8);
  std::size_t proved = 0;
  constexpr std::size_t rounds = 200;
  for (std::size_t round = 0; round < rounds; ++round) {
    const Sample sample = related_strings(random, random.between(1, 6), 5);
    const std::size_t k = round % 2 == 0 ? 0 : random.below(3);
    const std::size_t l = round % 2 == 0 ? 0 : random.below(3);
    INFO(listing(sample) << k << ' ' << l);
    const LiteralCfg literal(sample, static_cast<int>(k), static_cast<int>(l));
    const auto expected = strings_up_to(literal.rules(sample.alphabet), 6);
    REQUIRE(strings_up_to(learn_substitutable(sample, {.k = k, .l = l}).rules(), 6) == expected);

    // The general reader must be right even where the search for primes spares it the work.
    const Corpus strings = detail::sorted_from_the_end(sample.strings, sample.alphabet.size());
    const detail::SubstringClasses classes(strings, k, l, {});
    const detail::Occurrences occurrences(classes, {});
    REQUIRE(strings_up_to(detail::TilingReader(sample.alphabet, classes, occurrences).run({}), 6) ==
            expected);
    proved += detail::PrimeSearch(sample.alphabet, classes, occurrences).run({}) ? 1 : 0;
  }
  CHECK(proved > rounds / 10);
  CHECK(proved < rounds - rounds / 10);
}

TEST_CASE("the multiple context-free learner has the language of the literal construction",
          "[slow]") {
  Random random(9);
  for (std::size_t round = 0; round < 150; ++round) {
    const Sample sample = related_strings(random, random.between(1, 4), 5);
    const std::size_t p = round % 2 == 0 ? 2 : random.between(1, 3);
    const std::size_t q = round % 2 == 0 ? 2 : random.between(1, 3);
    INFO(listing(sample) << p << ' ' << q);
    REQUIRE(strings_up_to(learn_mcfg(sample, {.p = p, .q = q}).rules(), 6) ==
            strings_up_to(literal_mcfg(sample, p, q), 6));
  }
}

TEST_CASE("learning from a few examples equals cutting up all of them", "[slow]") {
  Random random(10);
  const auto all = crossing_strings(0, 9);
  for (std::size_t round = 0; round < 12; ++round) {
    std::vector<std::string> some(all.begin(), all.end());
    random.shuffle(some);
    some.resize(random.between(3, 6));
    if (round % 6 == 0) {
      some.push_back(crossing(1, 0, 0, 1));
    }
    const Sample sample(some);
    INFO(listing(sample));
    const Rules whole = read_off_grammar(sample.alphabet, sample.strings, {2, 2}, SharedContext());
    REQUIRE(strings_up_to(learn_mcfg(sample).rules(), 11) == strings_up_to(whole, 11));
  }
}

TEST_CASE("a large sample of a substitutable language gives a small grammar") {
  const Cfg target("S -> ( S + S ) | ( S * S ) | [ S ] | x | y");
  const Cfg learned = learn_substitutable(target.generate(1000, {.longest = 20}));
  CHECK(learned.rule_count() <= 10);
  CHECK(strings_up_to(learned.rules(), 9) == strings_up_to(target.rules(), 9));
}

TEST_CASE("long examples") {
  Sample nested;
  for (std::size_t n = 0; n < 2000; n += n / 2 + 1) {
    nested.add(std::string(n, 'a') + 'c' + std::string(n, 'b'));
  }
  CHECK(text_of(learn_substitutable(nested)) == "S -> a S b | c\n");

  Random random(13);
  const std::string first = random_string(random, "abcd", 5000);
  const Cfg one = learn_substitutable({first});
  CHECK(one.accepts(first));
  CHECK(one.explain(first.substr(0, 4000)).value_or(Rejection{}).position == 4000);

  std::string second = first.substr(0, 150);
  second[75] = 'x';
  CHECK(learn_substitutable({first.substr(0, 150), second}).accepts(second));
  CHECK_THROWS_AS(learn_substitutable({first + 'x' + first, first + 'y' + first}), LimitError);
}

TEST_CASE("a large grammar's short cuts change no verdict", "[slow]") {
  Random random(14);
  Sample sample;
  while (sample.size() < 70) {
    sample.add(random_string(random, "abcdefgh", random.between(4, 7)));
  }
  const Mcfg tuples = learn_mcfg(sample, {.effort = 0});
  while (sample.size() < 2000) {
    sample.add(random_string(random, "abcdefgh", random.between(5, 9)));
  }
  for (const Mcfg& grammar :
       {tuples, Mcfg(learn_substitutable(sample, {.k = 2, .l = 1, .effort = 0}))}) {
    REQUIRE(grammar.rules().nonterminals.size() > 500);
    const auto expected = strings_up_to(grammar.rules(), 5);
    std::vector<std::string> probes(expected.begin(), expected.end());
    random.shuffle(probes);
    probes.resize(40);
    for (std::size_t i = 0; i < 40; ++i) {
      probes.push_back(random_string(random, "abcdefgh", 5));
    }
    for (const std::string& probe : probes) {
      REQUIRE(grammar.accepts(probe) == expected.contains(probe));
      REQUIRE(grammar.parse(probe).has_value() == expected.contains(probe));
    }
  }
}

TEST_CASE("the empty string stands for itself alone") {
  const std::set<std::string> expected{"", "c", "acb", "aacbb"};
  CHECK(strings_up_to(learn_substitutable({"c", "", "acb"}).rules(), 5) == expected);
  CHECK(strings_up_to(learn_mcfg({"c", "", "acb"}).rules(), 5) == expected);
  CHECK(learn_substitutable(Sample()).enumerate(5).size() == 0);
  CHECK(learn_mcfg(Sample()).enumerate(5).size() == 0);
}

TEST_CASE("the online learner rebuilds only at a string that it does not generate", "[slow]") {
  OnlineLearner learner(SubstitutableOptions{});
  CHECK(learner.add("c"));
  CHECK(learner.add("acb"));
  CHECK_FALSE(learner.add("aacbb"));
  CHECK(learner.examples_used() == 2);
  CHECK(text_of(learner.grammar()) == "S -> a S b | c\n");

  Random random(11);
  for (std::size_t round = 0; round < 40; ++round) {
    const Sample sample = related_strings(random, 6, 5);
    Sample seen(sample.alphabet, {});
    Rules literal = LiteralCfg(seen).rules(sample.alphabet);
    for (const WordView word : sample.strings) {
      seen.strings.add(word);
      literal = Mcfg(literal).contains(word) ? literal : LiteralCfg(seen).rules(sample.alphabet);
    }
    const Cfg online = learn_substitutable(sample, {.online = true, .on_collapse = [](auto&&) {}});
    REQUIRE(strings_up_to(online.rules(), 6) == strings_up_to(literal, 6));
  }
  CHECK(learn_mcfg({"efg", "aefcg", "ebfgd", "aaebfccgd"}, {.online = true}).rule_count() == 4);
}

TEST_CASE("signs of collapse name the examples that caused them") {
  using Causes = std::vector<std::string>;
  const auto causes = [](const Sample& sample, const auto& options) {
    return collapse_of(sample, options).value_or(Collapse{}).examples;
  };
  const SubstitutableOptions plain;
  CHECK(causes({"aaaabbbb", "ab", "aabb"}, plain) == Causes{"ab", "aabb"});
  CHECK(causes({"aaabbbccc", "abc", "aabbcc"}, plain) == Causes{"abc", "aabbcc"});
  CHECK(causes({"a", "b", "ab", "ccc"}, plain) == Causes{"a", "b", "ab"});
  CHECK(causes({"abcd", "aabccd", "abbcdd"}, McfgOptions{}) == Causes{"aabccd", "abbcdd"});
  CHECK_FALSE(collapse_of({"ab", "aabb"}, SubstitutableOptions{.k = 1, .l = 1}));
  CHECK_FALSE(collapse_of({"c", "acb", "aacbb"}, plain));
  CHECK_FALSE(collapse_of({"abc", "abcabc", "abcabcabc"}, plain));
  CHECK(causes({"x", "+xx", "++xxx", "+x+xx"}, plain).size() >= 2);
  CHECK_FALSE(collapse_of({"ab", "ba"}, plain));
  CHECK_FALSE(collapse_of({"x", "(x+x)", "((x+x)+x)", "(x+(x+x))"}, plain));
}

TEST_CASE("a word in two classes is named as the cause of their collapse") {
  std::vector<std::vector<std::string>> sentences;
  for (const char* first : {"we", "they", "you", "kim", "lee", "ann", "bob", "joe"}) {
    for (const char* last : {"now", "here", "today", "too"}) {
      for (const char* middle :
           {"see the dog", "see the cat", "see the fish", "will run", "will sleep", "will fish"}) {
        sentences.push_back(words(std::string(first) + ' ' + middle + ' ' + last));
      }
    }
  }
  std::string message;
  const SubstitutableOptions options{
      .on_collapse = [&](const Collapse& sign) { message = sign.message(); }};
  CHECK(learn_substitutable(sentences, options).accepts(words("we will dog now")));
  CHECK(message.find("joined by \"fish\"") != std::string::npos);
  message.clear();
  std::erase_if(sentences, [](const auto& sentence) { return sentence[2] == "fish"; });
  CHECK_FALSE(learn_substitutable(sentences, options).accepts(words("we will dog now")));
  CHECK(message.empty());
}

TEST_CASE("the printed grammar does not depend on the order of the examples") {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Random random(seed);
    std::vector<std::string> lines(6);
    for (std::string& line : lines) {
      std::generate_n(std::back_inserter(line), random.between(1, 5),
                      [&] { return "abcde"[random.below(5)]; });
    }
    const auto printed = [&] {
      return seed % 3 == 0 ? text_of(learn_mcfg(lines)) : text_of(learn_substitutable(lines));
    };
    const std::string first = printed();
    random.shuffle(lines);
    REQUIRE(printed() == first);
  }
}

TEST_CASE("too much work is refused before it starts, and long runs can be stopped") {
  Random random(12);
  std::vector<std::string> strings(100);
  std::ranges::generate(strings, [&] { return random_string(random, "abcdefgh", 60); });
  CHECK_THROWS_AS(learn_mcfg(strings), LimitError);
  CHECK_THROWS_AS(learn_mcfg({std::string(64, 'a') + 'b'}), LimitError);
  CHECK_THROWS_AS(learn_mcfg({"ab"}, {.p = 0}), InputError);
  CHECK(learn_mcfg({"abc"}, {.p = 1'000'000, .q = 1'000'000}).enumerate(9).size() == 1);

  std::stop_source stopper;
  std::size_t reports = 0;
  const Progress progress{.report =
                              [&](auto...) {
                                ++reports;
                                stopper.request_stop();
                              },
                          .stop = stopper.get_token()};
  CHECK_THROWS_AS(learn_substitutable(strings, {.progress = progress}), Cancelled);
  CHECK_THROWS_AS(learn_mcfg({"abc", "abbc"}, {.progress = progress}), Cancelled);
  CHECK(reports == 1);
}
