#include "io/support.hpp"

using namespace langspan;
using namespace langspan::testing;

namespace {

io::InputOptions by_case(const std::string& time = "") {
  return {.columns = io::Columns{"case", "event", time}};
}

/// The events a, b, c… of one case, in the order of these times.
std::string order_by(const Rows& times, std::optional<io::DateOrder> order = {},
                     char delimiter = ',') {
  std::string table = std::string("case") + delimiter + "event" + delimiter + "t\n";
  char event = 'a';
  for (const std::string& time : times) {
    table.append({'1', delimiter, event++, delimiter, '"'}).append(time).append("\"\n");
  }
  io::InputOptions options = by_case("t");
  options.date_order = order;
  std::string row = read_file("t.csv", table, options).at(0);
  std::erase_if(row, [](char c) { return c < 'a'; });
  return row;
}

std::string xes_event(const std::string& name, const std::string& transition) {
  return R"(<event><string key="concept:name" value=")" + name +
         R"("><string key="concept:name" value="nested"/></string>)"
         R"(<string key="lifecycle:transition" value=")" +
         transition + R"("/></event>)";
}

std::string xes_log(const std::string& events) {
  return R"(<?xml version="1.0"?><log><string key="concept:name" value="log"/><trace>)" + events +
         R"(<string key="concept:name" value="run 1"/></trace><trace/></log>)";
}

}  // namespace

TEST_CASE("tables as people save them read alike") {
  const Rows clean{"7 [pay bill][ship, fast]", "8 [café]"};
  for (const char* table :
       {"case,event\n7,pay bill\n8,café\n7,\"ship, fast\"\n",
        "\ufeffReport, March;;\r\n;;\r\n\"Event\";note;CASE\r\n pay  bill ;5\" "
        "disk;7\r\n;;\r\ncafe\u0301;\"two\r\n\r\nlines\";8\r\nship, fast;;7",
        "\tcase\tevent\t\n\t7\t\"pay\nbill\"\n\tcase\tevent\n\t8\tcafé\n\t7\tship, fast\t\t\n"}) {
    CHECK(read_file("t.csv", table, by_case()) == clean);
    CHECK(read_file("t.txt", table, by_case()) == clean);
  }
}

TEST_CASE("a case continues in the next table, and text beside tables is words") {
  const TemporaryFolder folder;
  const io::Files files(
      {folder.file("a.csv", "case,event,t\n1,x,5\n2,y,1\n"), folder.file("b.txt", "xy\n"),
       folder.file("c.tsv", "t\tevent\tcase\n4\tw\t1\n5\tz\t1\n1\tv\t3\n")},
      by_case("t"));
  CHECK(rows_of(files) == Rows{"1 [w][x][z]", "2 [y]", "b.txt:1 [xy]", "3 [v]"});
  const io::Files later(
      {folder.file("d.csv", "Event,T,Case\nx,2,9\ny,1,9\n"), folder.path("b.txt")},
      files.settings(), {});
  CHECK(rows_of(later) == Rows{"9 [y][x]", "b.txt:1 [xy]"});
}

TEST_CASE("a faulty table gets a message") {
  const auto read = [](const char* table) { return read_file("t.csv", table, by_case()); };
  CHECK_THROWS_WITH(read("case,event\n1,a\n,b\n"),
                    mentions("t.csv:3: the cell in column \"case\" is empty"));
  CHECK_THROWS_WITH(read("case,event\n1\n"), mentions("\"event\" is empty"));
  CHECK_THROWS_WITH(read("case,event\n1,a,b\n"), mentions("t.csv:2: this row has 3 cells"));
  CHECK_THROWS_WITH(read("case,event\n1,\"a\n2,b\n"),
                    mentions("t.csv:2: a quoted cell is not closed"));
  CHECK_THROWS_WITH(read("case,event\n1,\"a\n2,\"b\"\n"),
                    mentions("t.csv:2: a quoted cell is not closed"));
  CHECK_THROWS_WITH(read("case,event,event\n1,a,b\n"), mentions("more than one column"));
  CHECK_THROWS_WITH(read("case,event\n"), mentions("no events"));
  CHECK_THROWS_WITH(read("case,event\n1,caf\xe9\n"), mentions("t.csv:2: the encoding"));
  CHECK_THROWS_WITH(read("title\nid;step\n1;a\n"), mentions(R"(its columns are "id", "step")"));
  CHECK_THROWS_WITH(read_file("t.csv", "title\nid,step\n1,a\n"),
                    mentions(R"("id", "step"; name two)"));
  CHECK_THROWS_WITH(read_file("t", "Case ID,Activity\n1,a\n"),
                    mentions(R"("Case ID", "Activity")"));
}

TEST_CASE("times are ordered by their value") {
  CHECK(order_by({"10", "9", "9.0", "-1.5", "-1.25", "1e-3"}) == "defbca");
  CHECK(order_by({"1700000000000000002", "1700000000000000001"}) == "ba");
  CHECK(order_by({"1.234", "999"}) == "ab");
  CHECK(order_by({"1,234", "999", "1,5"}) == "acb");
  CHECK(order_by({"1,234", "999", "1,000,000"}) == "bac");
  CHECK(order_by({"2024-01-01T12:00:00+02:00", "2024-01-01 10:30:00Z", "2024-01-01T05:15-0500"}) ==
        "acb");
  CHECK(order_by({"2024/1/10 9:00:00.5", "2024-01-10 09:00:00,25", "2024-01-09",
                  "20240110T080000"}) == "cdba");
  CHECK(order_by({"02/01/2024", "01/02/2024", "13/01/2024"}) == "acb");
  CHECK(order_by({"02/01/2024", "01/02/2024", "01/13/2024"}) == "bca");
  CHECK(order_by({"02/01/2024", "01/02/2024"}, io::DateOrder::mdy) == "ba");
  CHECK(order_by({"Jan 5, 2024 12:30 PM", "5-Jan-24 12:30 am", "Fri, 05 January 2024 1:00 pm"}) ==
        "bac");
  CHECK(order_by({"10:00", "9:30:15"}) == "ba");
}

TEST_CASE("a time is never guessed") {
  CHECK_THROWS_WITH(order_by({"01/01/2024", "02/01/2024"}),
                    mentions("t.csv:3: ") && mentions("--date-order"));
  CHECK_THROWS_WITH(order_by({"17/06/09"}), mentions("two ways"));
  CHECK_THROWS_WITH(order_by({"1,234", "999"}), mentions("two ways"));
  CHECK_THROWS_WITH(order_by({"1.234", "999"}, {}, ';'), mentions("two ways"));
  CHECK_THROWS_WITH(order_by({"13/01/2024", "01/13/2024"}), mentions("same order"));
  CHECK_THROWS_WITH(order_by({"13/01/2024"}, io::DateOrder::mdy), mentions("does not fit"));
  CHECK_THROWS_WITH(order_by({"2024-01-01 10:00Z", "2024-01-01 10:00"}),
                    mentions("cannot be compared"));
  for (const char* time :
       {"soon", "2024-02-30", "2024-01-01 25:00", "2024-01-01 10:00 CST", "1.2.3.4"}) {
    CHECK_THROWS_WITH(order_by({time}), mentions("cannot be read"));
  }
}

TEST_CASE("the lifecycle joins XES event names when it varies, and the model remembers") {
  const TemporaryFolder folder;
  const auto flat = folder.file(
      "a.xes", xes_log(xes_event("a &amp; b", "complete") + xes_event("c", "COMPLETE")));
  const auto varied =
      folder.file("b.xes", xes_log(xes_event("c", "start") + xes_event("c", "complete")));
  CHECK(rows_of(io::Files({flat})) == Rows{"run 1 [a & b][c]", "a.xes:1 "});
  CHECK(rows_of(io::Files({varied})).at(0) == "run 1 [c+start][c+complete]");
  CHECK(rows_of(io::Files({flat}, io::Files({varied}).settings(), {})).at(0) ==
        "run 1 [a & b+complete][c+complete]");
}

TEST_CASE("no truncated or foreign XML is read") {
  const std::string log = xes_log(xes_event("a", "complete"));
  for (std::size_t size = 1; size < log.size(); ++size) {
    CHECK_THROWS_WITH(read_file("t.xes", log.substr(0, size)), mentions("truncated"));
  }
  CHECK_THROWS_WITH(read_file("t.xes", "<html/>"), mentions("not an XES log"));
  CHECK_THROWS_WITH(read_file("t.xes", xes_log("<event/>")), mentions("no concept:name"));
  CHECK_THROWS_WITH(read_file("t.xes", xes_log(xes_event("caf\xe9", "start"))),
                    mentions("encoding"));
}

TEST_CASE("FASTA records are joined and put in upper case") {
  CHECK(read_file("t.fa", "; note\n>one gene\r\nac gt\r\n\r\nNn\r\n>two\n>\nA") ==
        Rows{"one [A][C][G][T][N][N]", "two ", "t.fa:7 [A]"});
  CHECK_THROWS_WITH(read_file("t.fasta", "ACGT\n"), mentions("t.fasta:1: "));
  CHECK_THROWS_WITH(read_file("t.txt", ">one\nACGTACGT\n"), mentions("--input-format fasta"));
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
