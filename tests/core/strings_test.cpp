#include "support/strings.hpp"

#include <list>
#include <map>
#include <sstream>

#include <langspan/core/numbers.hpp>
#include <langspan/core/quote.hpp>
#include <langspan/core/random.hpp>
#include <langspan/core/sample.hpp>

#include "support/catch.hpp"

namespace langspan {

TEST_CASE("strings of every type become named symbols") {
  enum class Event : std::uint8_t { open = 7, close = 9 };
  Alphabet alphabet;
  CHECK(encode("aéè", alphabet) == Word{0, 1, 2});
  CHECK(encode(U"èa", alphabet) == Word{2, 0});
  CHECK(encode(u8"é", alphabet) == Word{1});
  CHECK(encode(std::list<char>{'a', 'b'}, alphabet) == Word{0, 3});
  CHECK(encode(std::vector{7, -1}, alphabet) == Word{4, 5});
  CHECK(encode(std::vector{Event::open, Event::close}, alphabet) == Word{4, 6});
  CHECK(encode(words(" open\tb "), alphabet) == Word{7, 3});
  CHECK(alphabet.name(7) == "open");
  CHECK_THROWS_WITH(encode("a\xff", alphabet), mentions("not UTF-8 at byte 2"));
}

TEST_CASE("a sample keeps order and spelling over many chunks") {
  std::vector<std::vector<int>> traces;
  traces.reserve(100'000);
  for (int i = 0; i < 100'000; ++i) {
    traces.push_back({i, i / 2});
  }
  const Sample sample(traces);
  REQUIRE(sample.size() == traces.size());
  CHECK(sample.alphabet.size() == 100'000);
  CHECK(sample.alphabet.spell(sample[99'999]) == "99999 49999");
  CHECK(Sample{"ab", "c"}.alphabet.spell(Word{2, 0}) == "ca");
}

TEST_CASE("every way of holding strings gives the numbers of one serial pass", "[threads]") {
  set_thread_count(GENERATE(1U, 3U));
  Random random(1);
  std::vector<std::string> lines(20'000);
  std::vector<std::u32string> points(lines.size());
  std::vector<std::vector<std::int64_t>> numbers(lines.size());
  Alphabet alphabet;
  Corpus expected;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    for (std::size_t left = random.below(20); left > 0; --left) {
      points[i] += static_cast<char32_t>('a' + random.below(1 + i * i / 100'000));
      lines[i] += to_utf8(points[i].back());
      numbers[i].push_back((std::int64_t{'b'} - points[i].back()) * (std::int64_t{1} << 40U));
    }
    expected.add(encode(lines[i], alphabet));
  }
  const Sample stored(lines);
  CHECK(stored.strings == expected);
  CHECK(Sample(std::list(lines.begin(), lines.end())).strings == expected);
  CHECK(Sample(static_cast<const Source&>(stored)).strings == expected);

  CHECK(Sample(points).strings == expected);
  CHECK(Sample(numbers).strings == expected);

  Alphabet known;
  encode("cb", known);
  std::vector<std::string> spelled;
  stored.scan_as(known, [&](const Chunk& chunk, const WaitForTurn& wait_for_turn) {
    wait_for_turn();
    std::ranges::copy(spell_each(chunk.strings, chunk.alphabet), std::back_inserter(spelled));
  });
  CHECK(spelled == lines);
  set_thread_count(0);
}

TEST_CASE("names of every length are numbered as a map would number them") {
  Alphabet alphabet;
  std::map<std::string, std::size_t> expected;
  Random random(1);
  std::size_t wrong = 0;
  for (int i = 0; i < 20'000; ++i) {
    const std::string name = testing::random_string(random, {"a\0\xff", 3}, random.below(20));
    wrong += alphabet.intern(name) == expected.emplace(name, expected.size()).first->second ? 0 : 1;
  }
  CHECK(wrong == 0);
}

TEST_CASE("a range that can be read only once is a source") {
  std::istringstream in("ab ba c");
  CHECK(Sample(std::views::istream<std::string>(in)).size() == 3);
}

TEST_CASE("numbers are read exactly") {
  CHECK(parse_rational("0.5") == Rational(1, 2));
  CHECK(parse_rational("-0.010") == Rational(-1, 100));
  CHECK(parse_rational("010/4") == Rational(5, 2));
  for (const char* bad : {"", "1/0", "1/", "a", "1.-5", "1/2/3", "0x10", "."}) {
    CHECK_THROWS_AS(parse_rational(bad), InputError);
  }
}

TEST_CASE("names that look like punctuation are quoted") {
  CHECK(display_name("open_1") == "open_1");
  CHECK(display_name("a\t\"") == R"("a\x09\"")");
}

}  // namespace langspan
