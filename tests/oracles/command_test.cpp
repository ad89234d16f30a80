#include <fstream>

#include <langspan/io/oracles/cache.hpp>
#include <langspan/io/oracles/command.hpp>

#include "oracles/support.hpp"
#include "support/temporary.hpp"

namespace langspan::testing::oracles {

TEST_CASE("a command is split as a shell would, with nothing expanded") {
  CHECK(io::split_command(R"( run  'a b' "it's" a\ b '' "\"\n" $HOME *'\' )") ==
        Strings{"run", "a b", "it's", "a b", "", "\"\\n", "$HOME", "*\\"});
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
