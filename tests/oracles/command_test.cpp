#include <fstream>

#include <langspan/io/oracles/cache.hpp>
#include <langspan/io/oracles/command.hpp>

#include "oracles/support.hpp"
#include "support/temporary.hpp"

namespace langspan::testing::oracles {

TEST_CASE("a command is split as a shell would, with nothing expanded") {
  CHECK(io::split_command(R"( run  'a b' "it's" a\ b '' "\"\n" $HOME *'\' )") ==
        Strings{"run", "a b", "it's", "a b", "", "\"\\n", "$HOME", "*\\"});
  CHECK(io::split_command("run \\\n a\\\nb '\\\n'") == Strings{"run", "ab", "\\\n"});
  CHECK_THROWS_AS(io::split_command("run 'a"), InputError);
  CHECK_THROWS_AS(io::split_command(" "), InputError);
}

TEST_CASE("a query reaches a command as data") {
  const TemporaryFolder folder;
  const std::string query = "$(exit 1); '\"\\ `x`";
  io::FileOracle by_file("cmp -s " + folder.file("expected", query));
  CHECK(by_file(query));
  CHECK_FALSE(by_file(query + '\n'));
  io::LineOracle by_line(R"(sh -c 'while IFS= read -r s; do echo $((${#s} % 2)); done')");
  CHECK(by_line(query + ' ') != by_line(query));
  CHECK(by_line(std::string(70'001, 'x')));
  CHECK_THROWS_AS(by_line("a\nb"), OracleError);
}

TEST_CASE("a query may have line breaks, and its file an extension") {
  const io::LineOracle quoted(R"(sh -c 'read -r s; [ "$s" = "\"a\\nb\"" ] && echo 1')",
                              {.quoted = true});
  CHECK(quoted("a\nb"));
  const std::string is_lua = R"(sh -c 'case $0 in *.lua) ;; *) exit 1; esac')";
  CHECK(io::FileOracle(is_lua, {.extension = ".lua"})(""));
  CHECK_FALSE(io::FileOracle(is_lua)(""));
}

TEST_CASE("a crash or a hang counts as no if someone is told of it") {
  std::vector<io::OracleFailure> failures;
  const io::CommandOptions options{
      .timeout = Seconds(0.2),
      .on_failure = [&](const io::OracleFailure& failure) { failures.push_back(failure); }};
  CHECK_FALSE(io::FileOracle("sh -c 'exit 139'", options)("a"));
  CHECK_FALSE(io::LineOracle("sleep 10", options)("b"));
  REQUIRE(failures.size() == 2);
  CHECK(failures[0].query == "a");
  CHECK(failures[1].timed_out);
  CHECK_THROWS_AS(io::FileOracle("sh -c 'exit 139'")("a"), OracleError);
  CHECK_THROWS_AS(io::FileOracle("sh -c 'exit 127'", {.on_failure = options.on_failure})("a"),
                  OracleError);
}

TEST_CASE("an oracle whose answers change is stopped, and spoils no cache") {
  const TemporaryFolder folder;
  const auto is_even = [](const std::string& query) { return query.back() % 2 == 0; };
  const auto ask_many = [](Oracle oracle) {
    for (int number = 0; number < 600; ++number) {
      std::ignore = oracle.ask(std::to_string(number));
    }
    oracle.confirm();
  };
  /// How many answers a mended oracle finds, all of them right.
  const auto count_kept = [&](const std::string& path) {
    const Oracle mended = io::cached_oracle(path, Oracle(is_even, {.recheck = true}));
    int kept = 0;
    while (mended.recall(std::to_string(kept)) == (kept % 2 == 0)) {
      ++kept;
    }
    CHECK_FALSE(mended.recall(std::to_string(kept)).has_value());
    return kept;
  };
  for (const bool stuck_at : {false, true}) {
    const std::string path = folder.path(stuck_at ? "yes" : "no");
    const auto breaks = [&, calls = 0](const std::string& query) mutable {
      return ++calls > 500 ? stuck_at : is_even(query);
    };
    CHECK_THROWS_AS(ask_many(io::cached_oracle(path, Oracle(breaks, {.recheck = true}))),
                    OracleError);
    CHECK(count_kept(path) > 400);
    CHECK_THROWS_AS(io::cached_oracle(path, Oracle([&](const std::string&) { return stuck_at; },
                                                   {.recheck = true})),
                    OracleError);
  }
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const std::string path = folder.path(std::to_string(seed));
    const auto errs = [&, random = Random(seed)](const std::string& query) mutable {
      return is_even(query) != (random.below(50) == 0);
    };
    CHECK_THROWS_AS(ask_many(io::cached_oracle(path, Oracle(errs, {.recheck = true}))),
                    OracleError);
    CHECK(count_kept(path) == 0);
  }
}

TEST_CASE("the cache keeps every answer, and survives half a line") {
  const TemporaryFolder folder;
  const std::string path = folder.path("answers");
  const auto is_short = [](const std::string& query) { return query.size() < 3; };
  const Strings queries{"a\"\n\\", "", "é"};
  for (std::size_t run = 0; run < 3; ++run) {
    Oracle oracle = io::cached_oracle(path, is_short);
    for (const std::string& query : queries) {
      CHECK(oracle.ask(query) == is_short(query));
    }
    CHECK(oracle.ask("run " + std::to_string(run)) == false);
    CHECK(oracle.queries() == (run == 0 ? queries.size() + 1 : 1));
    std::ofstream(path, std::ios::app) << (run == 0 ? "1 \"ha" : "0 \"whole\"");
  }
  const std::string other = folder.file("notes", "my notes");
  CHECK_THROWS_AS(io::cached_oracle(other, is_short), InputError);
  CHECK(std::filesystem::file_size(other) == 8);
}

}  // namespace langspan::testing::oracles
