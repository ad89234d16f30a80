#include <array>
#include <sstream>
#include <zlib.h>

#include <langspan/core/random.hpp>
#include <langspan/io/detail/text/split_line.hpp>

#include "io/support.hpp"

using namespace langspan;
using namespace langspan::testing;
using namespace std::string_literals;

namespace {

std::string gzipped(const std::string& text) {
  const TemporaryFolder folder;
  gzFile file = gzopen(folder.path("z").c_str(), "wb");
  gzwrite(file, text.data(), static_cast<unsigned>(text.size()));
  gzclose(file);
  return (std::ostringstream() << std::ifstream(folder.path("z")).rdbuf()).str();
}

/// Mostly plain lines, with everything that the fast paths must hand over, across several blocks.
std::string awkward_text(Random& random, std::size_t bytes) {
  const std::vector<std::string> rare{
      "\r\n",   "\r",      "\n\n",   "\t",     "  ",     "\x01", "\x7f",
      "é",      "e\u0301", "\u0301", "\u00a0", "\ufeff", "한",   "\u1112",
      "\u1161", "\u11ab",  "\u212b", "\u0344", "😀",     "\v",   std::string(5000, 'b')};
  std::string text;
  while (text.size() < bytes) {
    const std::size_t oddness = std::array{2U, 30U, 3000U}[random.below(3)];
    const std::size_t word = std::array{2U, 12U, 60U}[random.below(3)];
    for (std::size_t i = random.below(4000); i > 0; --i) {
      if (random.below(oddness) == 0) {
        text += rare[random.below(rare.size() - (random.below(200) == 0 ? 0 : 1))];
      } else if (random.below(word) == 0) {
        text += random.below(4) == 0 ? '\n' : ' ';
      } else {
        text += random.below(100) == 0 ? static_cast<char>(random.between('!', '~')) : 'a';
      }
    }
  }
  return text;
}

/// The rows by the input rules alone, and the symbols in order of arrival.
Rows slow_rows(std::string_view text, const io::InputSettings& settings, Alphabet& alphabet) {
  using io::detail::Splitting;
  const Splitting chars = settings.trim ? Splitting::trimmed_chars : Splitting::chars;
  Rows rows;
  std::string scratch;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    std::string row;
    split_line(line, settings.tokens == Tokens::words ? Splitting::words : chars, scratch,
               [&](std::string_view name) {
                 alphabet.intern(name);
                 row.append("[").append(name).append("]");
               });
    if (!row.empty() || settings.keep_empty) {
      rows.push_back("t:" + std::to_string(number) + ' ' + row);
    }
  }
  return rows;
}

}  // namespace

TEST_CASE("the fast reader follows the input rules", "[threads]") {
  const auto settings =
      GENERATE(io::InputSettings{}, io::InputSettings{.trim = true, .keep_empty = true},
               io::InputSettings{.tokens = Tokens::words});
  const unsigned width = GENERATE(16U, 32U, 64U);
  Random random(width);
  const std::string text = awkward_text(random, 4 * io::detail::block_bytes);
  const TemporaryFolder folder;
  const io::Files files({folder.file("t", text)}, settings, {});
  Alphabet expected_alphabet(settings.tokens);
  const Rows expected = slow_rows(text, settings, expected_alphabet);

  cap_vector_bytes(width);
  set_thread_count(width / 16);
  Rows rows;
  const Alphabet alphabet = files.scan(collect_into(rows));
  Alphabet half(settings.tokens);
  for (Symbol symbol = 0; symbol < alphabet.size(); symbol += 2) {
    half.intern(alphabet.name(symbol));
  }
  Rows rows_as_half;
  files.scan_as(half, collect_into(rows_as_half));
  Rows rows_as_whole;
  files.scan_as(alphabet, collect_into(rows_as_whole));
  cap_vector_bytes(64);
  set_thread_count(0);

  CHECK((rows == expected));
  CHECK((rows_as_half == expected));
  CHECK((rows_as_whole == expected));
  CHECK(alphabet.size() == expected_alphabet.size());
  CHECK(std::ranges::is_sorted(expected_alphabet.absorb(alphabet)));
}

TEST_CASE("text as people save it reads like clean text") {
  const Rows clean{"t:1 [café][au]", "t:2 [lait][x]"};
  for (const char* text : {"café au\nlait x\n", "\ufeffcafé au\r\nlait x", "café au\rlait x\r",
                           " cafe\u0301\t\tau \nlait\u00a0x\n\n \n"}) {
    CHECK(read_file("t", text) == clean);
  }
  CHECK(read_file("t", gzipped("café au\n") + gzipped("lait x\n")) == clean);
}

TEST_CASE("the first lines decide between words and characters") {
  CHECK(read_file("t", " ab \n\nc\n") == Rows{"t:1 [a][b]", "t:3 [c]"});
  CHECK(read_file("t", "ab\nc d\n") == Rows{"t:1 [ab]", "t:2 [c][d]"});
  CHECK(read_file("t", " a\n\n", {.tokens = Tokens::chars, .keep_empty = true}) ==
        Rows{"t:1 [ ][a]", "t:2 "});
  CHECK_THROWS_WITH(read_file("t", "ab\nc d\ne\n"), mentions("t:2: ") && mentions("--tokens"));
  std::string late;
  for (int i = 0; i < 1000; ++i) {
    late += "ab\n";
  }
  CHECK_THROWS_WITH(read_file("t", late + "\na b\n"), mentions("t:1002: ") && mentions("--tokens"));
}

TEST_CASE("another encoding is named, with the line") {
  for (const auto& options :
       {io::InputOptions{}, {.tokens = Tokens::words}, {.tokens = Tokens::chars}}) {
    CHECK_THROWS_WITH(read_file("t", "a\n\ncaf\xe9\n", options),
                      mentions("t:3: ") && mentions("Latin-1"));
    CHECK_THROWS_WITH(read_file("t",
                                "\xff\xfe"
                                "a\0\n\0"s,
                                options),
                      mentions("t:1: ") && mentions("UTF-16"));
    CHECK_THROWS_WITH(read_file("t", "a\0\n\0"s, options), mentions("UTF-16"));
  }
}

TEST_CASE("a file without strings is an error") {
  for (const char* text : {"", "\n \n", "\ufeff\r\n"}) {
    CHECK_THROWS_WITH(read_file("t", text), mentions("t: the file is empty"));
  }
  CHECK_THROWS_WITH(io::Files({"no-such-file"}), mentions("no-such-file: cannot open"));
}

TEST_CASE("no truncated or damaged gzip file is read") {
  std::string packed = gzipped("a b\nc d\n");
  for (std::size_t size = 0; size < packed.size(); ++size) {
    CHECK_THROWS_WITH(read_file("t.gz", packed.substr(0, size)), mentions("truncated"));
  }
  packed[packed.size() - 5] ^= 1;
  CHECK_THROWS_WITH(read_file("t.gz", packed), mentions("damaged"));
}

TEST_CASE("zeros after gzip data are padding, and anything else is damage") {
  const std::string padded = gzipped("a b\n") + std::string(70'000, '\0');
  CHECK(read_file("t", padded + gzipped("c d\n") + '\0') == Rows{"t:1 [a][b]", "t:2 [c][d]"});
  CHECK_THROWS_WITH(read_file("t", padded + "more"), mentions("damaged"));
}

TEST_CASE("normalising loses no character, and takes no long time") {
  CHECK(read_file("t", "\uac00\u11a7\n") == Rows{"t:1 [\uac00][\u11a7]"});
  std::string marks = "a\na";
  for (int i = 0; i < 60; ++i) {
    marks += "\u0301\u0316";
  }
  CHECK_THROWS_WITH(read_file("t", marks, {.tokens = Tokens::chars}),
                    mentions("t:2: combining marks"));
}

TEST_CASE("shares hold every string once, in order, with its true line number") {
  const TemporaryFolder folder;
  Random random(5);
  const std::vector paths{
      folder.file("a", awkward_text(random, 9000)), folder.file("b.gz", gzipped("x y\nz\n")),
      folder.file("c", "p q\n\n\nr s"), folder.file("d", awkward_text(random, 3000))};
  const Rows whole = rows_of(io::Files(paths, {.tokens = Tokens::words}));
  const std::size_t count = GENERATE(2U, 3U, 7U, 200U);
  std::vector<io::Share::Note> notes;
  const auto gather = [&](io::Share::Note note) {  // a share looks only at those before it
    notes.push_back(note);
    return notes;
  };
  Rows joined;
  for (std::size_t index = 0; index < count; ++index) {
    const io::Files share(paths, {.tokens = Tokens::words, .share = {index, count, gather}});
    const std::size_t before = joined.size();
    share.scan(collect_into(joined));
    CHECK(share.empty() == (joined.size() == before));
  }
  CHECK((joined == whole));
}
