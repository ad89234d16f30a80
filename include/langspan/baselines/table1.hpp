#pragma once

// The sixteen languages in Table 1 of "Languages as hyperplanes", as its experiments used them.

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <langspan/baselines/detail/table1_parts.hpp>
#include <langspan/core/error.hpp>
#include <langspan/core/quote.hpp>
#include <langspan/core/random.hpp>

namespace langspan::table1 {

/// A target language. `size` bounds each free length in its definition (the n of aⁿbⁿcⁿ, the |w| of
/// ww) and is at least 1. Generators never give the empty string.
struct Target {
  using Generator = std::string (*)(Random&, std::size_t size);

  std::string_view name;
  std::string_view letters;
  Generator member;
  /// Draws from a similar language, and so sometimes gives a member.
  Generator neighbour;
  /// Membership, for a string over `letters`.
  bool (*holds)(std::string_view);

  [[nodiscard]] bool contains(std::string_view string) const {
    return detail::over(string, letters) && holds(string);
  }

  /// Random letters, as many as a member has or one more.
  [[nodiscard]] std::string uniform_negative(Random& random, std::size_t size) const {
    for (;;) {
      const std::size_t length = member(random, size).size();
      std::string string = detail::draw(random, letters, length + random.below(2));
      if (!contains(string)) {
        return string;
      }
    }
  }

  /// A string of the similar language that is not in this one.
  [[nodiscard]] std::string near_miss(Random& random, std::size_t size) const {
    for (;;) {
      // At size 1 some neighbours hold only members.
      std::string string = neighbour(random, std::max<std::size_t>(size, 2));
      if (!contains(string)) {
        return string;
      }
    }
  }

  [[nodiscard]] std::vector<std::string> members(std::size_t count, std::size_t size,
                                                 std::uint64_t seed) const {
    Random random(seed);
    std::vector<std::string> strings(count);
    std::ranges::generate(strings, [&] { return member(random, size); });
    return strings;
  }

  /// Uniform negatives and near misses in turn, which is the paper's mixture.
  [[nodiscard]] std::vector<std::string> negatives(std::size_t count, std::size_t size,
                                                   std::uint64_t seed) const {
    Random random(seed);
    std::vector<std::string> strings(count);
    for (std::size_t i = 0; i < count; ++i) {
      strings[i] = i % 2 == 0 ? uniform_negative(random, size) : near_miss(random, size);
    }
    return strings;
  }
};

namespace detail {

/// `Count` blocks of one length, each over its own two letters.
template <std::size_t Count>
Target equal_blocks(std::string_view name) {
  return {name, std::string_view("abcdefghij").substr(0, 2 * Count),
          [](Random& r, std::size_t n) { return blocks(r, 2, Lengths(Count, r.between(1, n))); },
          [](Random& r, std::size_t n) { return blocks(r, 2, free_lengths(r, Count, n)); },
          [](std::string_view s) {
            const Lengths lengths = block_lengths(s, 2, Count);
            return lengths[0] > 0 && lengths == Lengths(Count, lengths[0]);
          }};
}

// Operands of + are evaluated in no fixed order, so each expression draws at most once.
inline std::vector<Target> make_targets() {
  using std::size_t;
  using std::string;
  using std::string_view;
  constexpr auto any_z = [](Random& r, size_t n) {
    const string v = draw_up_to(r, "abcd", n);
    return v + draw(r, "efgh", v.size());
  };
  constexpr auto scrambled_z = [](Random& r, size_t n) {
    const string v = draw_up_to(r, "abcd", n);
    return v + shuffled(r, z(v));
  };
  return {
      {"Bracket", "ab", [](Random& r, size_t n) { return bracketing(r, r.between(1, n)); },
       [](Random& r, size_t n) { return shuffled(r, repeated("ab", r.between(1, n))); },
       is_bracketing},
      {"PalinDisj", "abcdefgh",
       [](Random& r, size_t n) {
         const string v = draw_up_to(r, "abcd", n);
         return v + reversed(z(v));
       },
       scrambled_z,
       [](string_view s) { return over(left(s), "abcd") && right(s) == reversed(z(left(s))); }},
      {"Palin", "abcd",
       [](Random& r, size_t n) {
         const string v = draw_up_to(r, "abcd", n);
         return v + reversed(v);
       },
       [](Random& r, size_t n) {
         const string v = draw_up_to(r, "abcd", n);
         return r.below(2) == 0 ? v + shuffled(r, v) : v + reversed(v).substr(1);
       },
       [](string_view s) { return right(s) == reversed(left(s)); }},
      {"Even", "abc", [](Random& r, size_t n) { return draw(r, "abc", 2 * r.between(1, n)); },
       [](Random& r, size_t n) { return draw_up_to(r, "abc", 2 * n); },
       [](string_view s) { return s.size() % 2 == 0; }},
      {"ChinNr", "ab", [](Random& r, size_t n) { return number_word(r, n, true); },
       [](Random& r, size_t n) { return number_word(r, n, false); }, is_number_word},
      {"Mix", "abc",
       [](Random& r, size_t n) { return shuffled(r, repeated("abc", r.between(1, n))); },
       [](Random& r, size_t n) { return draw(r, "abc", 3 * r.between(1, n)); },
       [](string_view s) {
         const auto a = std::ranges::count(s, 'a');
         return a == std::ranges::count(s, 'b') && a == std::ranges::count(s, 'c');
       }},
      {"GermScramb", "abcdefgh", scrambled_z, any_z,
       [](string_view s) {
         return !s.empty() && over(left(s), "abcd") &&
                std::ranges::is_permutation(right(s), z(left(s)));
       }},
      equal_blocks<3>("AnBnCn"),
      equal_blocks<4>("An-Dn"),
      equal_blocks<5>("An-En"),
      {"DepBranch", "abcdef",
       [](Random& r, size_t size) {
         const size_t n = r.between(1, size);
         const size_t m = r.between(0, n);
         return blocks(r, 1, {n, m, m, n - m, n - m, n});
       },
       [](Random& r, size_t n) { return blocks(r, 1, free_lengths(r, 6, n)); },
       [](string_view s) {
         const Lengths k = block_lengths(s, 1, 6);
         return k[0] > 0 && k[0] == k[1] + k[3] && k[1] == k[2] && k[3] == k[4] && k[0] == k[5];
       }},
      {"MultCop", "ab",
       [](Random& r, size_t n) {
         const string w = draw_up_to(r, "ab", n);
         return repeated(w, r.between(2, 4));
       },
       [](Random& r, size_t n) {
         const string w = draw_up_to(r, "ab", n);
         const string copies = repeated(w, r.between(1, 3));
         return copies + shuffled(r, w);
       },
       is_power},
      {"AnBmCnDm", "abcdefgh",
       [](Random& r, size_t n) {
         const Lengths k = free_lengths(r, 2, n);
         return blocks(r, 2, {k[0], k[1], k[0], k[1]});
       },
       [](Random& r, size_t n) { return blocks(r, 2, free_lengths(r, 4, n)); },
       [](string_view s) {
         const Lengths k = block_lengths(s, 2, 4);
         return k[0] > 0 && k[1] > 0 && k[0] == k[2] && k[1] == k[3];
       }},
      {"CrossDepDA", "abcdefgh",
       [](Random& r, size_t n) {
         const string v = draw_up_to(r, "abcd", n);
         return v + z(v);
       },
       scrambled_z, [](string_view s) { return over(left(s), "abcd") && right(s) == z(left(s)); }},
      {"CrossDepCS", "abcdx",
       [](Random& r, size_t n) {
         const string w = draw_up_to(r, "abcd", n);
         return w + 'x' + w;
       },
       [](Random& r, size_t n) {
         const string w = draw_up_to(r, "abcd", n);
         return w + 'x' + shuffled(r, w);
       },
       [](string_view s) { return over(left(s), "abcd") && right(s) == 'x' + string(left(s)); }},
      {"CrossDepND", "abcdefgh",
       [](Random& r, size_t n) { return repeated(draw_up_to(r, "abcdefgh", n), 2); },
       [](Random& r, size_t n) {
         const string w = draw_up_to(r, "abcdefgh", n);
         return w + shuffled(r, w);
       },
       [](string_view s) { return left(s) == right(s); }},
  };
}

}  // namespace detail

/// All sixteen, in the paper's order.
inline const std::vector<Target>& targets() {
  static const std::vector<Target> all = detail::make_targets();
  return all;
}

inline const Target& target(std::string_view name) {
  const auto found = std::ranges::find(targets(), name, &Target::name);
  if (found == targets().end()) {
    throw InputError("Table 1 has no language " + quote(name));
  }
  return *found;
}

}  // namespace langspan::table1
