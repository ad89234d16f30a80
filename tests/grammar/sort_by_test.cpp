#include <langspan/core/random.hpp>
#include <langspan/grammar/detail/sort_by.hpp>

#include "support/catch.hpp"

namespace langspan::testing {

TEST_CASE("sort_by is a stable sort, in either direction") {
  using Entry = std::pair<std::size_t, std::size_t>;
  Random random(1);
  for (std::size_t size = 0; size < 40; ++size) {
    std::vector<Entry> found;
    while (found.size() < size) {
      found.emplace_back(random.below(5), random.next());
    }
    std::vector<Entry> expected = found;
    detail::sort_by(found, &Entry::first);
    std::ranges::stable_sort(expected, {}, &Entry::first);
    CHECK(found == expected);
    detail::sort_by(found, &Entry::first, detail::SortOrder::descending);
    std::ranges::stable_sort(expected, std::greater(), &Entry::first);
    CHECK(found == expected);
  }
}

}  // namespace langspan::testing
