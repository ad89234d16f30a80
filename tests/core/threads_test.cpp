#include <numeric>

#include <langspan/core/error.hpp>
#include <langspan/core/threads.hpp>

#include "support/catch.hpp"

namespace langspan {

TEST_CASE("a pipeline commits in order and reports its earliest failure", "[threads]") {
  set_thread_count(GENERATE(1U, 2U, 7U));
  const int first_bad = GENERATE(0, 137, 1000);
  int next = 0;
  std::vector<int> seen;
  const auto run = [&] {
    run_pipeline<int>([&](int& item) { return (item = next++) < 500; },
                      [&](int& item, const WaitForTurn& wait_for_turn) {
                        if (item >= first_bad) {
                          throw Error(std::to_string(item));
                        }
                        wait_for_turn();
                        seen.push_back(item);
                      });
  };
  if (first_bad < 500) {
    CHECK_THROWS_WITH(run(), std::to_string(first_bad));
  } else {
    run();
  }
  std::vector<int> expected(static_cast<std::size_t>(std::min(first_bad, 500)));
  std::iota(expected.begin(), expected.end(), 0);
  CHECK(seen == expected);
  set_thread_count(0);
}

TEST_CASE("parallel_for visits each index once and forwards exceptions", "[threads]") {
  std::vector<int> visits(1000);
  parallel_for(visits.size(), [&](std::size_t i) { ++visits[i]; });
  CHECK(visits == std::vector<int>(1000, 1));
  CHECK_THROWS_AS(parallel_for(10, [](std::size_t) { throw Cancelled(); }), Cancelled);
}

}  // namespace langspan
