#include <set>
#include <string>
#include <vector>

#include <langspan/baselines/table1.hpp>

#include "support/catch.hpp"
#include "support/strings.hpp"

using namespace langspan;

TEST_CASE("Table 1: generators agree with membership tests") {
  REQUIRE(table1::targets().size() == 16);
  for (const table1::Target& target : table1::targets()) {
    INFO(target.name);
    for (const std::size_t size : {1, 4, 30}) {
      const auto in_language = [&](const std::string& string) { return target.contains(string); };
      CHECK(std::ranges::all_of(target.members(100, size, 1), in_language));
      CHECK(std::ranges::none_of(target.negatives(100, size, 2), in_language));
    }
    CHECK(target.members(20, 10, 3) == target.members(20, 10, 3));
    CHECK(target.members(20, 10, 3) != target.members(20, 10, 4));
  }
}

TEST_CASE("Table 1: the generators reach every short member") {
  for (const table1::Target& target : table1::targets()) {
    INFO(target.name);
    const std::size_t longest = target.letters.size() == 2 ? 6 : 4;
    const auto members = target.members(4000, longest - 1, 5);
    const std::set<std::string> drawn(members.begin(), members.end());
    for (const std::string& string : testing::all_strings(target.letters, longest)) {
      // The generators leave out w = "", and stop at four copies.
      const bool left_out = string.size() <= 1 || string == "aaaaa" || string == "bbbbb";
      if (!left_out && target.contains(string) != drawn.contains(string)) {
        FAIL_CHECK(string);
      }
    }
  }
}

TEST_CASE("Table 1: longer members, and strings just outside") {
  struct Case {
    const char* name;
    const char* member;
    const char* outsider;
  };
  for (const Case& row : std::vector<Case>{{"Bracket", "aabbab", "abbaab"},
                                           {"PalinDisj", "abcgfe", "abcefg"},
                                           {"Palin", "bdaadb", "bdadb"},
                                           {"ChinNr", "abbbabbab", "abbabbab"},
                                           {"GermScramb", "bdacfghe", "fghebdac"},
                                           {"AnBnCn", "abdcfe", "abdcf"},
                                           {"An-En", "aadcfehgij", "aadcfeijhg"},
                                           {"DepBranch", "aaabcddeefff", "aabbcddeefff"},
                                           {"MultCop", "abaabaaba", "abaabaab"},
                                           {"AnBmCnDm", "abcefh", "abcegh"},
                                           {"CrossDepDA", "cbdcgfhg", "cbdcghfg"},
                                           {"CrossDepCS", "bdaxbda", "bdaxbad"},
                                           {"CrossDepND", "fcgfcg", "fcggcf"}}) {
    INFO(row.name);
    CHECK(table1::target(row.name).contains(row.member));
    CHECK_FALSE(table1::target(row.name).contains(row.outsider));
  }
  CHECK_THROWS_WITH(table1::target("Odd"), mentions("Odd"));
}
