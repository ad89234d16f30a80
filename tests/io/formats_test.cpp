#include <filesystem>

#include "io/support.hpp"

using namespace langspan;
using namespace langspan::testing;

TEST_CASE("FASTA records are joined and put in upper case") {
  CHECK(read_file("t.fa", "; note\n>one gene\r\nac gt\r\n\r\nNn\r\n>two\n>\nA") ==
        Rows{"one [A][C][G][T][N][N]", "two ", "t.fa:7 [A]"});
  CHECK_THROWS_WITH(read_file("t.fasta", "ACGT\n"), mentions("t.fasta:1: "));
  CHECK(read_file("t.afa", ">p\nM-k\n# note\n>q\n.V*\n") == Rows{"p [M][-][K]", "q [.][V][*]"});
  CHECK_THROWS_WITH(read_file("t.fa", ">p\nMK # note\n"), mentions("t.fa:2: "));
}

TEST_CASE("FASTQ qualities are told from headings by their number") {
  CHECK(read_file("t.fastq", "@r1 x\nAC\ngt\n+r1\n@I\n#+\n@r2\nT\n+\n>\n") ==
        Rows{"r1 [A][C][G][T]", "r2 [T]"});
  CHECK_THROWS_WITH(read_file("t.fq", "@r\nACG\n+\nII\n"), mentions("truncated"));
  CHECK_THROWS_WITH(read_file("t.fq", "@r\nACG\n"), mentions("truncated"));
}

TEST_CASE("FASTA headings are labels only if they cannot be the records' numbers") {
  const io::InputOptions members{.labels = io::Labels::positive};
  CHECK(read_file("t.fa", ">1\nA\n>0\nC\n>1\nG\n", members) == Rows{"1 [A]", "1 [G]"});
  CHECK(read_file("t.fa", ">1\nA\n>0\nC\n>1\nG\n").size() == 3);
  CHECK(read_file("t.fa", ">0\nA\n>1\nC\n>2\nG\n", members).size() == 3);
  CHECK_THROWS_WITH(read_file("t.fa", ">0\nA\n>0\nC\n", members),
                    mentions("no string is labelled"));
}

TEST_CASE("FlexFringe's attributes and data are no part of a symbol") {
  CHECK(read_file("t.dat", "1 2\n1 2 a/x b/y\n") == Rows{"t.dat:2 [a][b]"});
  CHECK(read_file("t.dat", "1:1 2:1\n1 2:0.1 a:0.5 /:1.5/z\n") == Rows{"t.dat:2 [a][/]"});
}

TEST_CASE("a format is known by its content, for examples and for a model alike") {
  const auto [content, row] = GENERATE(table<std::string, std::string>(
      {{">one\nAC-\n", "one [A][C][-]"},
       {"@r\nAC\n+\nII\n", "r [A][C]"},
       {"2 2\n1 2 a b\n1 0\n", "t:2 [a][b]"},
       {"<?xml version=\"1.0\"?>\n<!-- a > b -->\n<log>\n<trace/></log>", "t:4 "},
       {"1 0\n0 0\n", "t:1 [1][0]"},
       {"> a\n> b\n", "t:1 [>][a]"},
       {"<log> a </log>\n", "t:1 [<log>][a][</log>]"}}));
  CHECK(read_file("t", content).at(0) == row);
  CHECK(read_after("t", "a b\n", {}, content).at(0) == row);
}

TEST_CASE("another format is read as text only on request, which the model remembers") {
  const std::string content =
      GENERATE("LOCUS       X 10 bp\nORIGIN 1\n", "<?xml version=\"1.0\"?>\n<pnml a=\"\"/>\n",
               "# sent_id = 1\n1\tword\n", "Case ID,Activity\n1,a b\n", "{\n  \"a\": 1\n}\n");
  CHECK_THROWS_WITH(read_file("t", content), mentions("t: this looks like"));
  CHECK_THROWS_WITH(read_after("t", "a b\n", {}, content), mentions("--input-format text"));
  const io::InputOptions text{.tokens = Tokens::words, .format = io::Format::text};
  CHECK(read_after("t.csv", content, text, content) == read_file("t.csv", content, text));
  CHECK_THROWS_WITH(read_file("t", "PK\x03\x04\xff"), mentions("zip"));
}

TEST_CASE("a table without its extension fares as one with it") {
  const char* const examples = "case,event\n1,a\n";
  CHECK(read_after("t", examples, by_case(), "case,event,\"two\nlines\"\n1,a,x\n") ==
        Rows{"1 [a]"});
  CHECK_THROWS_WITH(read_after("t", examples, by_case(), "id,step\n1,a\n"),
                    mentions("no row holds the columns"));
  CHECK_THROWS_WITH(read_file("t.conllu", "1\tword\n"), mentions("its extension"));
}

TEST_CASE("an option that no file can use is an error") {
  CHECK_THROWS_WITH(read_file("t", "ab\n", {.date_order = io::DateOrder::dmy}), mentions("--date"));
  CHECK_THROWS_WITH(read_file("t", "ab\n", {.drop_open = true}), mentions("--drop-open"));
  CHECK_THROWS_WITH(read_file("t.fa", ">a\nAC\n", {.keep_empty = true}), mentions("--keep-empty"));
  CHECK_THROWS_WITH(read_file("t.fa", ">a\nAC\n", {.tokens = Tokens::words}), mentions("--tokens"));
  CHECK_THROWS_WITH(read_after("t", "ab\n", {}, "ab\n", by_case()), mentions("no file is a table"));
  CHECK(read_after("t", "ab\n", {}, "", by_case()).empty());
}

TEST_CASE("each file of a folder is one string, exactly as it stands") {
  const TemporaryFolder folder;
  std::filesystem::create_directories(folder.path("d/a/.git"));
  const std::vector paths{folder.file("d/a.csv", " x\r\n"), folder.file("d/a/b", "e\u0301"),
                          folder.file("d/c", "")};
  const std::vector hidden{folder.file("d/.note", "x"), folder.file("d/a/.git/x", "x")};
  const io::Files files({folder.path("d")});
  CHECK(files.paths() == paths);
  CHECK(rows_of(files) == Rows{"a.csv [ ][x][\r][\n]", "b [e][\u0301]", "c "});
  CHECK(rows_of(io::Files({paths[0]}, files.settings(), {})) == Rows{"a.csv [ ][x][\r][\n]"});
  CHECK(rows_of(io::Files({folder.path("d")}, {.tokens = Tokens::words})).at(0) == "a.csv [x]");
  const std::string foreign = folder.file("d/z", "a\n\xff");
  CHECK_THROWS_WITH(rows_of(io::Files({folder.path("d")})), mentions(foreign + ":2: the encoding"));
}

TEST_CASE("Abbadingo labels choose the strings") {
  const TemporaryFolder folder;
  const io::Files files({folder.file("t.dat", "4 2\n1 2 0 1\n0 1 1\n1 0 \n-1 1 0\n")});
  CHECK(rows_of(files) == Rows{"t.dat:2 [0][1]", "t.dat:4 "});
  CHECK(rows_of(files.labelled(io::Labels::negative)) == Rows{"t.dat:3 [1]"});
  CHECK(rows_of(io::Files({folder.path("t.dat")}, files.settings(), {})).size() == 4);
  CHECK_THROWS_WITH(read_file("t.dat", "2 2\n1 1 0\n"), mentions("truncated"));
  CHECK_THROWS_WITH(read_file("t.dat", "1 2\n1 2 0\n"), mentions("t.dat:2: the length"));
  CHECK_THROWS_WITH(read_file("t.dat", "ab\n"), mentions("--input-format text"));
}

TEST_CASE("names are read with any usual separator") {
  const TemporaryFolder folder;
  for (const char* text :
       {"5\topen, wide\n22\tshut\n", "Names\n5,\"open, wide\"\r\n\r\n\"22\",shut,extra",
        "# ids\n# and names\n5 open, wide\n22   shut\n", "5 = open, wide\n22=shut\n"}) {
    CHECK(io::read_names(folder.file("n", text)) == io::Names{{"5", "open, wide"}, {"22", "shut"}});
  }
  CHECK_THROWS_WITH(io::read_names(folder.file("n", "5 a\n5 b\n")), mentions("n:2: "));
  CHECK_THROWS_WITH(io::read_names(folder.file("n", "5 a\n6\n")), mentions("no name"));
}
