#include <filesystem>
#include <fstream>
#include <sstream>

#include <langspan/io/output_file.hpp>
#include <langspan/io/renaming.hpp>
#include <langspan/io/verdict_rows.hpp>

#include "io/support.hpp"

using namespace langspan;
using namespace langspan::testing;

namespace {

std::string contents_of(const std::string& path) {
  return (std::ostringstream() << std::ifstream(path).rdbuf()).str();
}

struct EvenLength final : Language {
  Alphabet names;

  [[nodiscard]] const Alphabet& alphabet() const override { return names; }
  void print(std::ostream& out) const override { out << "even\n"; }
  [[nodiscard]] bool contains(WordView word) const override { return word.size() % 2 == 0; }
  [[nodiscard]] Rejection why_not(WordView /*word*/) const override { return {"odd"}; }
};

}  // namespace

TEST_CASE("an output file replaces the old one only on commit") {
  namespace fs = std::filesystem;
  const TemporaryFolder folder;
  const std::string path = folder.file("m", "old");
  fs::permissions(path, fs::perms::owner_all);
  fs::create_symlink(path, folder.path("link"));
  io::OutputFile(path).write("half");
  CHECK(contents_of(path) == "old");
  io::write_file(folder.path("link"), "new");
  CHECK(contents_of(path) == "new");
  CHECK(fs::status(path).permissions() == fs::perms::owner_all);
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 2);
  CHECK_THROWS_WITH(io::write_file(folder.path("no/m"), ""), mentions("no/m: cannot write"));
}

TEST_CASE("verdict rows come in order with their line numbers", "[threads]") {
  const TemporaryFolder folder;
  std::string text;
  std::string expected;
  for (std::size_t line = 1; line < 100'000; ++line) {
    const std::size_t length = line % 7;
    text += std::string(length, 'a') + '\n';
    if (length > 0) {
      expected += (length % 2 == 0 ? "accept\t" : "reject\t") + folder.path("t:") +
                  std::to_string(line) + (length % 2 == 0 ? "\n" : "\todd\n");
    }
  }
  EvenLength language;
  language.names.intern("a");
  std::string rows;
  io::write_verdicts(language, io::Files({folder.file("t", text)}),
                     [&](std::string_view more) { rows += more; });
  CHECK((rows == expected));
}

TEST_CASE("readable names never join two symbols") {
  Alphabet ids(Tokens::words);
  encode(words("1 2 3 open"), ids);
  const io::Renaming renaming({{"1", "open"}, {"2", "shut"}, {"3", "shut"}, {"9", "new"}}, ids);
  const Alphabet readable = renaming.readable(ids);
  const TemporaryFolder folder;
  const io::NamedSource source(
      std::make_shared<io::Files>(std::vector{folder.file("t", "1 2 3 open 9 new 8\n")}), renaming);
  Rows rows;
  source.scan_as(readable, collect_into(rows));
  CHECK(rows == Rows{"t:1 [open (1)][shut (2)][shut (3)][open][new][new'][8]"});
}
