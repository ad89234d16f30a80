// Each map's kernel against a definition on plain strings, which shares no code with the library.

#include <map>

#include <langspan/kernels/kernel_expressions.hpp>

#include "support/catch.hpp"
#include "support/strings.hpp"

namespace langspan::map_definitions_test {

using Bag = std::map<std::string, std::int64_t>;

inline Bag factors(const std::string& string, std::size_t least, std::size_t most) {
  Bag bag;
  for (std::size_t length = least; length <= most; ++length) {
    for (std::size_t i = 0; i + length <= string.size(); ++i) {
      ++bag[string.substr(i, length)];
    }
  }
  return bag;
}

/// Each factor with every choice of its places hidden.
inline Bag schemas(const std::string& string, std::size_t k) {
  Bag bag;
  for (const auto& [factor, count] : factors(string, 1, k)) {
    for (unsigned hidden = 0; hidden < 1U << factor.size(); ++hidden) {
      std::string schema = factor;
      for (std::size_t i = 0; i < schema.size(); ++i) {
        schema[i] = (hidden >> i) % 2 == 1 ? '?' : schema[i];
      }
      bag[schema] += count;
    }
  }
  return bag;
}

inline Bag subsequences(const std::string& string, std::size_t least, std::size_t most) {
  Bag bag;
  for (const auto& [schema, count] : schemas(string, string.size())) {
    std::string kept = schema;
    std::erase(kept, '?');
    if (schema.size() == string.size() && kept.size() >= least && kept.size() <= most) {
      bag[kept] += count;
    }
  }
  return bag;
}

inline Bag gap_schemas(const std::string& string) {
  Bag bag;
  for (const auto& [factor, count] : factors(string, 1, string.size())) {
    bag[factor.front() + std::to_string(factor.size()) + factor.back()] += count;
  }
  return bag;
}

inline Bag place_values(const std::string& string) {
  Bag bag;
  for (std::size_t i = 0; i < string.size(); ++i) {
    bag[string.substr(i, 1)] += std::int64_t{1} << i;
  }
  return bag;
}

inline Bag as_set(Bag bag) {
  for (auto& entry : bag) {
    entry.second = 1;
  }
  return bag;
}

TEST_CASE("each map has the kernel of its definition") {
  using In = const std::string&;
  const std::map<std::string, Bag (*)(In)> definitions{
      {"parikh", [](In s) { return factors(s, 1, 1); }},
      {"spectrum:2", [](In s) { return factors(s, 2, 2); }},
      {"spectrum:3:marked", [](In s) { return factors('^' + s + '$', 3, 3); }},
      {"substrings", [](In s) { return factors(s, 1, s.size()); }},
      {"schema:3", [](In s) { return schemas(s, 3); }},
      {"subsequence:3", [](In s) { return subsequences(s, 3, 3); }},
      {"gap-schemas", gap_schemas},
      {"positional:2:left", place_values},
      {"positional:2:right", [](In s) { return place_values({s.rbegin(), s.rend()}); }},
      {"strictly-local:2", [](In s) { return as_set(factors('^' + s + '$', 2, 2)); }},
      {"strictly-piecewise:3", [](In s) { return as_set(subsequences(s, 1, 3)); }}};
  Random random(1);
  for (const auto& [name, bag_of] : definitions) {
    for (int trial = 0; trial < 8; ++trial) {
      const std::string x = testing::random_string(random, "abc", random.below(7));
      const std::string y = testing::random_string(random, "abc", random.between(3, 6));
      Bag other = bag_of(y);
      std::int64_t expected = 0;
      for (const auto& [feature, value] : bag_of(x)) {
        expected += value * other[feature];
      }
      CAPTURE(name, x, y);
      CHECK(exact_kernel_value(parse_kernel(name), x, y) == expected);
      CHECK(kernel_value(parse_kernel(name), x, y) == static_cast<double>(expected));
    }
  }
}

}  // namespace langspan::map_definitions_test
