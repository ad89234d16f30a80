#pragma once

// The pieces from which table1.hpp builds its generators and membership tests.

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <langspan/core/random.hpp>

namespace langspan::table1::detail {

inline std::string draw(Random& random, std::string_view letters, std::size_t length) {
  std::string string(length, ' ');
  for (char& letter : string) {
    letter = letters[random.below(letters.size())];
  }
  return string;
}

/// A uniform length from 1 to `size`, then a uniform string of that length.
inline std::string draw_up_to(Random& random, std::string_view letters, std::size_t size) {
  return draw(random, letters, random.between(1, size));
}

inline std::string reversed(std::string_view string) { return {string.rbegin(), string.rend()}; }

inline std::string shuffled(Random& random, std::string string) {
  random.shuffle(string);
  return string;
}

/// The paper's z: a to e, b to f, c to g, d to h.
inline std::string z(std::string_view string) {
  std::string image(string);
  for (char& letter : image) {
    letter = static_cast<char>(letter + 4);
  }
  return image;
}

inline bool over(std::string_view string, std::string_view letters) {
  return string.find_first_not_of(letters) == std::string_view::npos;
}

inline std::string_view left(std::string_view string) {
  return string.substr(0, string.size() / 2);
}
inline std::string_view right(std::string_view string) { return string.substr(string.size() / 2); }

using Lengths = std::vector<std::size_t>;

/// Block i has `lengths[i]` symbols, drawn from the i-th group of `width` letters.
inline std::string blocks(Random& random, std::size_t width, const Lengths& lengths) {
  constexpr std::string_view letters = "abcdefghij";
  std::string string;
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    string += draw(random, letters.substr(i * width, width), lengths[i]);
  }
  return string;
}

/// The inverse of `blocks`; all zeros if the string is not of that form.
inline Lengths block_lengths(std::string_view string, std::size_t width, std::size_t count) {
  Lengths lengths(count);
  std::size_t previous = 0;
  for (const char letter : string) {
    const std::size_t block = static_cast<std::size_t>(letter - 'a') / width;
    if (block < previous || block >= count) {
      return Lengths(count);
    }
    ++lengths[previous = block];
  }
  return lengths;
}

inline Lengths free_lengths(Random& random, std::size_t count, std::size_t size) {
  Lengths lengths(count);
  for (std::size_t& length : lengths) {
    length = random.between(1, size);
  }
  return lengths;
}

/// Shuffles n a's and n + 1 b's. By the cycle lemma, one rotation is a bracketing and a last b.
inline std::string bracketing(Random& random, std::size_t pairs) {
  std::string string = shuffled(random, std::string(pairs, 'a') + std::string(pairs + 1, 'b'));
  std::ptrdiff_t depth = 0;
  std::ptrdiff_t lowest = 0;
  std::size_t cut = 0;
  for (std::size_t i = 0; i < string.size(); ++i) {
    depth += string[i] == 'a' ? 1 : -1;
    if (depth < lowest) {
      lowest = depth;
      cut = i;
    }
  }
  return string.substr(cut + 1) + string.substr(0, cut);
}

inline bool is_bracketing(std::string_view string) {
  std::ptrdiff_t depth = 0;
  for (const char letter : string) {
    depth += letter == 'a' ? 1 : -1;
    if (depth < 0) {
      return false;
    }
  }
  return depth == 0 && !string.empty();
}

/// a b^k₁ … a b^kᵣ with up to five runs, which are sorted and made distinct if `descending`.
inline std::string number_word(Random& random, std::size_t size, bool descending) {
  Lengths runs = free_lengths(random, random.between(1, 5), size);
  if (descending) {
    std::ranges::sort(runs, std::greater{});
    runs.erase(std::ranges::unique(runs).begin(), runs.end());
  }
  std::string string;
  for (const std::size_t run : runs) {
    string += 'a' + std::string(run, 'b');
  }
  return string;
}

inline bool is_number_word(std::string_view string) {
  std::size_t previous = string.size();
  for (std::size_t at = 0; at < string.size();) {
    const std::size_t next = std::min(string.find('a', at + 1), string.size());
    const std::size_t run = next - at - 1;
    if (string[at] != 'a' || run == 0 || run >= previous) {
      return false;
    }
    previous = run;
    at = next;
  }
  return !string.empty();
}

inline std::string repeated(const std::string& string, std::size_t times) {
  std::string copies;
  for (std::size_t i = 0; i < times; ++i) {
    copies += string;
  }
  return copies;
}

/// A string is a proper power exactly when it occurs strictly inside its own square.
inline bool is_power(std::string_view string) {
  return repeated(std::string(string), 2).find(string, 1) < string.size();
}

}  // namespace langspan::table1::detail
