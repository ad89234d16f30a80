// Each family on languages that need it, tested on strings three times as long as the examples.

#include <array>
#include <numeric>
#include <utility>

#include <langspan/baselines/table1.hpp>

#include "selection/support.hpp"

namespace langspan::testing {
namespace {

using Membership = std::function<bool(const std::string&)>;

struct Target {
  std::string name;
  std::string letters;
  Membership contains;
  /// If empty, members are found by trying random strings.
  Generator member{};
};

std::ptrdiff_t number_of(const std::string& text, char letter) {
  return std::count(text.begin(), text.end(), letter);
}

int factors(const std::string& text, const std::string& factor) {
  int count = 0;
  for (auto at = text.find(factor); at != std::string::npos; at = text.find(factor, at + 1)) {
    ++count;
  }
  return count;
}

std::string backwards(const std::string& text) { return {text.rbegin(), text.rend()}; }

Strings fields(const std::string& text, const std::string& marks) {
  Strings found(1);
  std::string seen;
  for (const char letter : text) {
    if (marks.find(letter) == std::string::npos) {
      found.back() += letter;
    } else {
      seen += letter;
      found.emplace_back();
    }
  }
  return seen == marks ? found : Strings{};
}

/// source # image(source), over 0 and 1.
Target transduction(const std::string& name, const std::function<std::string(std::string)>& image) {
  return {name, "01#",
          [=](const std::string& text) {
            const Strings parts = fields(text, "#");
            return !parts.empty() && parts[1] == image(parts[0]);
          },
          [=](Random& random, std::size_t size) {
            const std::string source = up_to(random, "01", size / 2);
            return source + '#' + image(source);
          }};
}

Integer binary(const std::string& digits) {
  Integer value = 0;
  for (const char digit : digits) {
    value = 2 * value + (digit - '0');
  }
  return value;
}

Target multiplication() {
  return {"products", "01*=",
          [](const std::string& text) {
            const Strings parts = fields(text, "*=");
            return !parts.empty() && std::ranges::count(parts, "") == 0 &&
                   binary(parts[0]) * binary(parts[1]) == binary(parts[2]);
          },
          [](Random& random, std::size_t size) {
            const std::string x = random_string(random, "01", random.between(1, size / 2));
            const std::string y = random_string(random, "01", random.between(1, size / 2));
            std::string z;
            for (Integer rest = binary(x) * binary(y); z.empty() || rest > 0; rest /= 2) {
              z += rest % 2 == 0 ? '0' : '1';
            }
            return x + '*' + y + '=' + std::string(random.below(3), '0') + backwards(z);
          }};
}

/// Follows a table of moves over 0, 1, 2...; '-' is no move.
Target automaton(const std::string& name, const Strings& moves, const std::string& finals) {
  const auto next = [=](char state, char letter) {
    return state == '-' ? state : moves[state - '0'][letter - '0'];
  };
  const Membership contains = [=](const std::string& text) {
    return finals.find(std::accumulate(text.begin(), text.end(), '0', next)) != std::string::npos;
  };
  const std::string letters = std::string("012").substr(0, moves[0].size());
  return {name, letters, contains, [=](Random& random, std::size_t size) {
            for (;;) {
              std::string text;
              char state = '0';
              for (const char letter : up_to(random, letters, size)) {
                if (next(state, letter) != '-') {
                  state = next(state, letter);
                  text += letter;
                }
              }
              if (contains(text)) {
                return text;
              }
            }
          }};
}

Target brackets() {
  return {"brackets", "([)]",
          [](const std::string& text) {
            std::string open;
            for (const char letter : text) {
              const bool closes = open.ends_with(letter == ')' ? '(' : '[');
              if ((letter == ')' || letter == ']') && closes) {
                open.pop_back();
              } else {
                open += letter;
              }
            }
            return open.empty();
          },
          [](Random& random, std::size_t size) {
            std::string text;
            for (std::size_t pairs = random.between(0, size / 2); pairs > 0; --pairs) {
              text.insert(random.between(0, text.size()), random.below(2) == 0 ? "()" : "[]");
            }
            return text;
          }};
}

/// a^n b^m c^k, where `ks` gives the least and the greatest k.
Target blocks(
    const std::string& name,
    const std::function<std::pair<std::size_t, std::size_t>(std::size_t, std::size_t)>& ks) {
  return {name, "abc",
          [=](const std::string& text) {
            const auto [n, m, k] =
                std::array{number_of(text, 'a'), number_of(text, 'b'), number_of(text, 'c')};
            const auto [least, most] = ks(n, m);
            return std::ranges::is_sorted(text) && n * m > 0 && std::cmp_less_equal(least, k) &&
                   std::cmp_less_equal(k, most);
          },
          [=](Random& random, std::size_t size) {
            const std::size_t n = random.between(1, size / 3);
            const std::size_t m = random.between(1, size / 3);
            const auto [least, most] = ks(n, m);
            return std::string(n, 'a') + std::string(m, 'b') +
                   std::string(random.between(least, most), 'c');
          }};
}

/// Syllables whose vowels are all front (e) or all back (o), unless an a stands between.
Target harmony() {
  const Membership contains = [](const std::string& text) {
    std::string vowels;
    for (std::size_t i = 0; i < text.size(); ++i) {
      if ((std::string("aeo").find(text[i]) == std::string::npos) != (i % 2 == 0)) {
        return false;
      }
      vowels += i % 2 == 0 ? "" : text.substr(i, 1);
    }
    return !text.empty() && text.size() % 2 == 0 && vowels.find("eo") == std::string::npos &&
           vowels.find("oe") == std::string::npos;
  };
  return {"harmony", "ptkaeo", contains, [=](Random& random, std::size_t size) {
            std::string text;
            for (const std::size_t length = 2 * random.between(1, size / 2);
                 text.size() < length;) {
              const std::string longer =
                  text + random_string(random, "ptk", 1) + random_string(random, "aeo", 1);
              text = contains(longer) ? longer : text;
            }
            return text;
          }};
}

std::vector<Target> targets() {
  using Line = const std::string&;
  return {
      {"parity", "01", [](Line s) { return number_of(s, '1') % 2 == 1; }},
      {"a counter modulo 5", "ab",
       [](Line s) { return (number_of(s, 'a') - number_of(s, 'b')) % 5 == 0; }},
      {"majority", "ab", [](Line s) { return number_of(s, 'a') > number_of(s, 'b'); }},
      {"equal ends", "abc", [](Line s) { return !s.empty() && s.front() == s.back(); }},
      {"last but one", "abc", [](Line s) { return s.size() > 1 && s[s.size() - 2] == 'a'; }},
      {"fifth from the end", "abc", [](Line s) { return s.size() > 4 && s[s.size() - 5] == 'a'; }},
      {"fourth symbol", "abcdefgh", [](Line s) { return s.size() < 4 || s[3] > 'd'; }},
      {"ab as often as ba", "abc", [](Line s) { return factors(s, "ab") == factors(s, "ba"); }},
      {"ab an even number of times", "abc", [](Line s) { return factors(s, "ab") % 2 == 0; }},
      {"holds aba", "abc", [](Line s) { return s.find("aba") != std::string::npos; }},
      {"lacks abba", "abc", [](Line s) { return s.find("abba") == std::string::npos; }},
      automaton("Tomita 3", {"01", "20", "3-", "24", "23"}, "0134"),
      automaton("Tomita 4", {"10", "20", "-0"}, "012"),
      automaton("Tomita 7", {"01", "21", "23", "-3"}, "0123"),
      automaton("multiples of 3", {"01", "20", "12"}, "0"),
      transduction("mirror", backwards),
      transduction("sorting", [](std::string s) { return std::ranges::sort(s), s; }),
      transduction("twice", [](Line s) { return s + s; }),
      multiplication(),
      brackets(),
      blocks("products of counts", [](auto n, auto m) { return std::pair(n * m, n * m); }),
      blocks("from n to 2n", [](auto n, auto) { return std::pair(n, 2 * n); }),
      harmony(),
  };
}

TEST_CASE("the default method learns languages of many kinds exactly", "[slow]") {
  for (Target& target : targets()) {
    INFO(target.name);
    const Generator by_trial = [&](Random& random, std::size_t size) {
      for (;;) {
        if (std::string text = up_to(random, target.letters, size); target.contains(text)) {
          return text;
        }
      }
    };
    const Generator member = target.member ? target.member : by_trial;
    const ConstraintModel model = learn(draw(member, 1000, 24));
    INFO(model);
    Strings tests = draw(member, 200, 72, 2);
    Random random(3);
    for (std::string text : draw(member, 600, 48, 4)) {
      const std::size_t at = random.between(0, text.size());
      text.replace(at, random.below(3), up_to(random, target.letters, 2));
      tests.push_back(text);
    }
    std::erase_if(tests,
                  [&](const auto& text) { return model.accepts(text) == target.contains(text); });
    CAPTURE(tests);
    CHECK(tests.empty());
  }
}

TEST_CASE("the default method learns the paper's sixteen languages", "[slow]") {
  for (const auto& target : table1::targets()) {
    INFO(target.name);
    const ConstraintModel model = learn(target.members(1000, 10, 1));
    INFO(model);
    CHECK(check(model, target.members(200, 30, 2)).rejected == 0);
    CHECK(check(model, target.negatives(200, 30, 3)).accepted == 0);
  }
}

TEST_CASE("a process is learned as rules about its events") {
  const ConstraintModel model = learn(draw(workflow, 600, 24));
  INFO(model);
  CHECK(check(model, draw(workflow, 500, 90, 2)).rejected == 0);
  for (const char* wrong : {"sabcdeoxx", "sabcdeooxxt", "sabcdefgt", "sabcdt", "sacbdet",
                            "sabcdeorxrt", "sabdeoxct", "sabcdgft"}) {
    INFO(wrong);
    CHECK_FALSE(model.accepts(wrong));
  }
}

}  // namespace
}  // namespace langspan::testing
