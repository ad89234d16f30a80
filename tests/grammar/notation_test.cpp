#include <langspan/grammar/notation/export.hpp>
#include <langspan/io/codecs/grammar.hpp>
#include <langspan/io/model_format.hpp>

#include "grammar/slow_grammar.hpp"
#include "support/catch.hpp"

using namespace langspan;
using namespace langspan::testing;

namespace {

std::array<io::Codec, 2> grammar_codecs() {
  return {io::codec_of<io::CfgCodec>(), io::codec_of<io::McfgCodec>()};
}

std::string reading_error(std::string_view text) {
  try {
    return text_of(Mcfg(text));
  } catch (const InputError& error) {
    return error.what();
  }
}

}  // namespace

TEST_CASE("a printed or saved grammar reads back") {
  Random random(4);
  for (std::size_t round = 0; round < 100; ++round) {
    const Mcfg grammar(random_rules(random, 1 + round % 3), {.unfinished = "out of\ntime"});
    INFO(text_of(grammar));
    REQUIRE(strings_up_to(Mcfg(text_of(grammar)).rules(), 4) == strings_up_to(grammar.rules(), 4));
    const Model loaded =
        io::decode_model(io::encode_model({grammar}, grammar_codecs()), grammar_codecs()).model;
    REQUIRE(loaded.as<Mcfg>()->rules().rules == grammar.rules().rules);
    REQUIRE(loaded.as<Mcfg>()->caveats() == grammar.caveats());
  }
}

TEST_CASE("terminals that look like anything else are quoted") {
  const std::string text = R"(S -> "S" "|" "->" "ε" "#" "\"" "\\" "a b" "\x0a" é | ε)"
                           "\n";
  CHECK(text_of(Cfg(text)) == text);
  const std::string tuples = "S(x1 \"x1\" x2) <- A(x1, x2)\nA(\",\", ε)\n";
  CHECK(text_of(Mcfg(tuples)) == tuples);
}

TEST_CASE("grammars are read as people type them") {
  const Cfg grammar("\xef\xbb\xbf# sums\r\n\r\nE->E + E   # ambiguous\r\n\t| ( E )|'x'\r\n");
  CHECK(text_of(grammar) == "E -> E \"+\" E | \"(\" E \")\" | x\n");
  CHECK(grammar.alphabet().tokens() == Tokens::chars);
  CHECK(Cfg("S -> the cat").alphabet().tokens() == Tokens::words);
  CHECK(Cfg("S -> a b", Tokens::words).alphabet().tokens() == Tokens::words);
  CHECK_THROWS_WITH(Cfg("S -> ab", Tokens::chars), "the terminal \"ab\" is not one character");
  CHECK_THROWS_AS(Cfg("S(x y) <- A(x, y)\nA(a, b)"), InputError);
}

TEST_CASE("a mistake in a written grammar is named with its line") {
  const auto [text, line, cause] = GENERATE(table<std::string, std::string, std::string>({
      {"S -> a\nS = b", "line 2", "a rule looks like"},
      {"S -> \"a", "line 1", "quote is not closed"},
      {"S -> \"\\q\"", "line 1", "the escapes are"},
      {"S -> a T -> b", "line 1", "one rule a line"},
      {"| a", "line 1", "no rule comes before"},
      {"S -> a\nS -> \xe9", "line 2", "not UTF-8"},
      {"S(x x) <- A(x)", "line 1", "exactly once"},
      {"S(x) <- A(x, y)", "line 1", "exactly once"},
      {"S(x y) <- A(x, y)\nA(a)", "line 1", "2 components here"},
      {"S(x) <- A(x, x)", "line 1", "declared twice"},
      {"S(a", "line 1", "closing bracket"},
      {"S(x) A(x)", "line 1", "expected <-"},
      {"A(a, b)", "", "start symbol with one component"},
      {"# nothing", "", "no rules"},
  }));
  const std::string error = reading_error(text);
  INFO(error);
  CHECK(error.starts_with(line));
  CHECK(error.find(cause) != std::string::npos);
}

TEST_CASE("a damaged saved grammar is refused, or is still a grammar") {
  const Mcfg grammar("S(x b y z) <- A(x, y), S(z)\nS(a)\nA(a x, y) <- A(y, x)\nA(ε, c)");
  const io::Json saved = io::McfgCodec::save(grammar);
  std::size_t refused = 0;
  for (std::size_t at = 0; at < saved["rules"].size(); ++at) {
    for (const int value : {-1'000'000, -66, -3, -2, -1, 0, 1, 2, 3, 1'000'000}) {
      io::Json damaged = saved;
      damaged["rules"][at] = value;
      try {
        const Mcfg loaded = io::McfgCodec::load(io::Field(damaged), grammar.alphabet());
        CHECK(loaded.accepts("bca") == strings_up_to(loaded.rules(), 3).contains("bca"));
      } catch (const InputError&) {
        ++refused;
      }
    }
  }
  CHECK(refused > 200);
}

TEST_CASE("other tools' notations") {
  const Cfg grammar(Cfg("S -> a S \"\\\"\" | T\nT -> ε").rules(), {.pruned_to = 9});
  std::ostringstream bnf;
  write_bnf(bnf, grammar);
  CHECK(bnf.str().starts_with("; pruned: the same strings as the full grammar up to length 9"));
  CHECK(bnf.str().ends_with("<S> ::= \"a\" <S> \"\\\"\"\n    | <T>\n<T> ::= \"\"\n"));
  std::ostringstream lark;
  write_lark(lark, grammar);
  CHECK(lark.str().ends_with("start: \"a\" start \"\\x22\"\n    | t\nt:\n"));
  std::ostringstream dot;
  write_dot(dot, Cfg(R"(S -> "&lt;\\")"));
  CHECK(dot.str().find(R"(label="S -> \"&amp;lt;\\\\\"")") != std::string::npos);
  CHECK_THROWS_AS(write_lark(lark, Mcfg("S(x y) <- A(x, y)\nA(a, b)")), InputError);
}
