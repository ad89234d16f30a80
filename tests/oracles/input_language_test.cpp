#include <regex>
#include <set>
#include <sstream>

#include <langspan/core/threads.hpp>
#include <langspan/distributional/detail/patterns/table_rules.hpp>
#include <langspan/distributional/detail/patterns/tester.hpp>
#include <langspan/distributional/input_language.hpp>
#include <langspan/grammar/detail/validate.hpp>

#include "oracles/support.hpp"
#include "support/token_languages.hpp"

namespace langspan::testing::oracles {
namespace {

const TokenLanguage& small_language() {
  static const TokenLanguage language(R"(
    program : statement { statement } ;;
    statement : let NAME = sum ; | print '( [ sum { , sum } ] ') ; | while sum block
              | if sum block [ else block ] ;;
    block : '{ { statement } '} ;;
    sum : term | term | sum ( + | - | <= | == ) term ;;
    term : NAME | NUMBER | STRING | - term | '( sum ') | NAME '[ sum '] ;;)");
  return language;
}

Strings programs(std::size_t count, std::uint64_t seed) {
  Random random(seed);
  Strings drawn(count);
  std::ranges::generate(drawn, [&] { return small_language().draw(random, 60, 300); });
  return drawn;
}

Strings generated(const LexedGrammar& grammar, std::size_t count) {
  Strings texts;
  grammar.generate(count, {}, [&](std::string_view text) { texts.emplace_back(text); });
  return texts;
}

/// Settings `SET name = value;` in any case, with comments of both kinds.
bool reads_settings(std::string_view text) {
  const auto skip = [&](const std::string& pattern) {
    static std::map<std::string, std::regex> known;
    const std::regex& expression =
        known.try_emplace(pattern, pattern, std::regex::icase).first->second;
    std::cmatch match;
    const bool found = std::regex_search(text.begin(), text.end(), match, expression,
                                         std::regex_constants::match_continuous);
    text.remove_prefix(found ? static_cast<std::size_t>(match.length()) : 0);
    return found;
  };
  const auto token = [&](const std::string& pattern) {
    skip(R"((\s|#[^\n]*|/\*[\s\S]*?\*/)*)");
    return skip(pattern);
  };
  while (token(R"(set\b)")) {
    if (!token(R"((?!set\b)[a-z_]\w*)") || !token("=") ||
        !token(R"((0x[0-9a-f]+|\d+(\.\d+)?)(?![\w.])|"([^"\\\n]|\\["\\n])*")") || !token(";")) {
      return false;
    }
  }
  return text.empty();
}

/// Elements such as `<a><b></b></a>`.
bool tags_match(std::string_view text) {
  std::vector<std::string_view> open;
  while (text.starts_with('<') && text.find('>') != std::string_view::npos) {
    const bool closes = text.starts_with("</");
    const std::string_view name = text.substr(0, text.find('>')).substr(closes ? 2 : 1);
    if (name.empty() || !std::ranges::all_of(name, detail::is_lower) ||
        (closes && (open.empty() || open.back() != name))) {
      return false;
    }
    closes ? open.pop_back() : open.push_back(name);
    text.remove_prefix(text.find('>') + 1);
  }
  return text.empty() && open.empty();
}

}  // namespace

TEST_CASE("a small programming language is learned from twenty programs", "[slow]") {
  const Oracle oracle = small_language();
  const Strings examples = programs(20, 1);
  const LexedGrammar learned = learn_input_language(examples, oracle);
  INFO(learned);
  const auto accepted = [&](const std::string& text) { return learned.accepts(text); };
  CHECK(learned.finished());
  CHECK(oracle.queries() < 8000);
  CHECK(std::ranges::all_of(examples, accepted));
  CHECK(std::ranges::count_if(programs(100, 2), accepted) >= 95);

  const Strings samples = generated(learned, 200);
  CHECK(std::ranges::count_if(samples, std::cref(small_language())) >= 196);
  CHECK(std::ranges::all_of(samples, accepted));
  CHECK(std::set(samples.begin(), samples.end()).size() == samples.size());
  std::size_t bytes = 0;
  for (const std::string& sample : samples) {
    bytes += sample.size();
  }
  CHECK(bytes / samples.size() > learned.likeness().length * 2 / 3);

  for (const char* wrong :
       {"let x = ;", "let while = 1 ;", "print ( 1 , ) ;", "else { }", "let x = 1 < = 2 ;"}) {
    CHECK_FALSE(learned.accepts(wrong));
  }
  CHECK(learned.explain("let a=1;\n  let 2").value_or(Rejection()).detail == "at line 2, column 7");
}

TEST_CASE("a phrase that is never a single token becomes a nonterminal", "[slow]") {
  const TokenLanguage language(R"(
    rule : ( allow | deny ) NAME when test ; | count '[ test '] ; ;;
    test : NAME = NUMBER | NAME is null | has '( NAME ') | '{ test '} ;;)");
  const LexedGrammar learned = learn_input_language(
      {"allow a when b = 1 ;", "allow a when b is null ;", "deny a when has ( b ) ;",
       "deny c when { b = 2 } ;", "count [ d is null ] ;"},
      language);
  INFO(learned);
  CHECK(learned.accepts("count [ { { has ( x ) } } ] ;"));
  CHECK_FALSE(learned.accepts("count [ { x } ] ;"));
}

TEST_CASE("the lexer goes beyond the characters of the examples", "[slow]") {
  const LexedGrammar learned =
      learn_input_language({"set a = 1;\n", "# first\nset bc=\"x y\"; set d = 0x1f;",
                            "set e /* why */ = 2.5;\nset f = \"\\\"\";"},
                           reads_settings);
  INFO(learned);
  for (const char* text :
       {"SET\tZz_9=907.03 ;", "Set q=\"é#/*\\n\\\\\";#é\"\n", "/* a\n* b */set setting=0XC;", "",
        "sets a = 1;", "set set = 1;", "set 9 = 1;", "set a = 1.;", "set a = 0xg;",
        R"(set a = "\q";)", "set a = \"\n\";", "set a = 1 . 5;", "/* set a = 1;", "set a # = 1;"}) {
    INFO(text);
    CHECK(learned.accepts(text) == reads_settings(text));
  }
  CHECK(std::ranges::all_of(generated(learned, 100), reads_settings));
}

TEST_CASE("a parser that once stops reading does not make a bracket a quote", "[slow]") {
  const auto stops_early = [](const std::string& text) {
    return text.starts_with("print (q") || small_language()(text);
  };
  Strings examples = programs(6, 1);
  examples.emplace_back("print (1) ;");
  CHECK(std::ranges::count_if(learn_input_language(examples, stops_early).lexer().kinds(),
                              &TokenKind::is_class) == 3);
}

TEST_CASE("operators that no example shows are guessed", "[slow]") {
  const LexedGrammar learned = learn_input_language({"let a = b + 1 - c ;"}, small_language());
  CHECK(learned.accepts("let x = y <= 2 == 3;"));
  CHECK_FALSE(learned.accepts("let x = y * 2;"));
}

TEST_CASE("names that must agree are generated alike", "[slow]") {
  const LexedGrammar learned =
      learn_input_language({"<a></a>", "<list><item></item><b></b></list>"}, tags_match);
  INFO(learned);
  CHECK(learned.accepts("<new><x><y></y></x></new>"));
  CHECK(std::ranges::all_of(generated(learned, 50), tags_match));
}

TEST_CASE("the grammar is the same on any number of threads", "[slow][threads]") {
  std::set<std::string> results;
  for (const unsigned threads : {1U, 3U}) {
    set_thread_count(threads);
    const Oracle oracle(small_language(), {.concurrent = true, .recheck = true});
    std::ostringstream out;
    out << learn_input_language(programs(3, 1), oracle, {.max_queries = 1500}) << oracle.queries();
    results.insert(out.str());
  }
  set_thread_count(0);
  CHECK(results.size() == 1);
}

TEST_CASE("every budget gives a lexed grammar of the examples", "[slow]") {
  const Strings examples = programs(4, 3);
  for (const std::size_t budget : {0, 3, 200, 900, 1400}) {
    const Oracle oracle = small_language();
    const LexedGrammar learned = learn_input_language(examples, oracle, {.max_queries = budget});
    CHECK_FALSE(learned.finished());
    CHECK(oracle.queries() <= budget);
    CHECK(std::ranges::all_of(examples,
                              [&](const std::string& text) { return learned.accepts(text); }));
    CHECK(generated(learned, 3).size() == 3);
  }
  CHECK_THROWS_AS(learn_input_language({"let"}, small_language()), OracleError);
}

TEST_CASE("a conditional cell goes if it is a sign that is never right and no example uses it") {
  namespace patterns = detail::patterns;
  Alphabet tokens;
  const Word all = encode("+-*b", tokens);
  detail::Teacher teacher([](const std::string& text) { return text == "+"; },
                          [&](WordView word) { return tokens.spell(word); }, {});
  const patterns::TokenHint sign{.is_sign = true};
  patterns::Workspace work(teacher, {sign, sign, sign, {}});
  for (const Symbol token : all) {
    const patterns::Edge edge{patterns::root_slot, work.table.add_pattern({.body = {{{token}}}})};
    work.table.set(edge, patterns::Fit::conditional);
    work.table.cell(edge).uses = tokens.name(token) == "*" ? 1 : 0;
  }
  patterns::Tester(work).test_conditional_cells();
  Word kept = all;
  std::erase_if(kept, [&](Symbol token) { return !work.derives(Word{token}); });
  CHECK(tokens.spell(kept) == "+*b");
}

TEST_CASE("a table, its parser and its rules have one language") {
  namespace patterns = detail::patterns;
  Random random(5);
  Alphabet tokens;
  encode("ab", tokens);
  for (int trial = 0; trial < 60; ++trial) {
    patterns::PatternTable table(Word{});
    for (std::size_t left = 5; left > 0; --left) {
      patterns::Pattern pattern;
      for (std::size_t parts = random.between(1, 3); pattern.body.size() < parts;) {
        const bool slot = parts > 1 && random.below(2) == 0;
        pattern.body.push_back({{static_cast<Symbol>(random.below(2))}, slot ? 0 : patterns::none});
      }
      table.add_pattern(pattern);
    }
    // One rule for each cell, with nothing shared or left out.
    Rules plain{.alphabet = tokens,
                .nonterminals = std::vector<Rules::Declaration>(table.slot_count())};
    for (patterns::SlotId slot = 0; slot < table.slot_count(); ++slot) {
      for (patterns::PatternId id = 0; id < table.pattern_count(); ++id) {
        if (random.below(5) < 2 || !table.is_possible({slot, id})) {
          continue;
        }
        table.set({slot, id},
                  random.below(8) == 0 ? patterns::Fit::conditional : patterns::Fit::allowed);
        Rule& rule = plain.rules.emplace_back(Rule{.head = slot});
        for (const patterns::Part& part : table.pattern(id).body) {
          part.is_slot() ? rule.add_child(part.slot) : rule.add_terminal(part.tokens[0]);
        }
      }
    }
    Rules written = patterns::TableRules(table, tokens).rules();
    detail::normalize_probabilities(written);
    const Cfg expected(plain);
    const Cfg shared(written);
    detail::EarleyParser parser;
    const auto needless = [&](patterns::PatternId id) { return table.needless_recursion(id); };
    INFO(expected);
    CHECK(std::ranges::all_of(all_strings("ab", 6), [&](const std::string& text) {
      const bool member = expected.accepts(text);
      return parser.derives(table.matrix(), encode(text, tokens), needless) == member &&
             shared.accepts(text) == member;
    }));
  }
}

}  // namespace langspan::testing::oracles
