#include <map>

#include <langspan/core/random.hpp>
#include <langspan/io/detail/event_logs.hpp>

#include "io/support.hpp"

using namespace langspan;
using namespace langspan::testing;

TEST_CASE("tables as people save them read alike") {
  const Rows clean{"7 [pay bill][ship, fast]", "8 [café]"};
  for (const char* table :
       {"case,event\n7,pay bill\n8,café\n7,\"ship, fast\"\n",
        "\ufeffReport, March;;\r\n;;\r\n\"Event\";note;CASE\r\n pay  bill ;5\" "
        "disk;7\r\n;;\r\ncafe\u0301;\"two\r\n\r\nlines\";8\r\nship, fast;;7",
        "\tcase\tevent\t\n\t7\t\"pay bill\"\n\tcase\tevent\n\t8\tcafé\n\t7\tship, fast\t\t\n"}) {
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
  CHECK_THROWS_WITH(read("case,event\n1\n"), mentions("t.csv:2: this row has 1 cell"));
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

TEST_CASE("no quote, short row or second header loses or shifts a row") {
  const auto read = [](const char* table) { return read_file("t.csv", table, by_case()); };
  CHECK(read("case\tevent\tnote\n1\ta\t\"open quote\n1\tb\tx\n1\tc\tsize 5\"\n1\td\ty\n") ==
        Rows{"1 [a][b][c][d]"});
  CHECK(read("case\tnote\tevent\n1\t\"x\ty\"\t\"a \"\"b\"\"\"\n1\t\"x\tc\"\n") ==
        Rows{"1 [a \"b\"][c\"]"});
  CHECK(read("case,event,\"note\n(free text)\",cost\n1,a,x,3\n1,b,y,4\n") == Rows{"1 [a][b]"});
  CHECK(read("a 5\" title\ncase,event,n\n1,a,\"x,\ny, z, and so on\"\n1,b,\n") == Rows{"1 [a][b]"});
  for (const char* joined :
       {"case,event\n1,a\nevent,case\nb,1\n", "case,event,x\n1,a,0\nEvent,y,CASE\nb,0,1\n",
        "case,event\n1,a\n\ufeff\"x\";\"event\";\"case\"\n0;b;1\n"}) {
    CHECK(read(joined) == Rows{"1 [a][b]"});
  }
  CHECK(read("case,event\n1,case\nevent,case\nb,1\n") == Rows{"1 [case][b]"});
  CHECK(read("case,event,n\n1,a,,\n1,b,x,\n") == Rows{"1 [a][b]"});

  CHECK_THROWS_WITH(read("case,note,event,who\n1,x,a,ann\n1,b,bob\n"),
                    mentions("t.csv:3: this row has 3 cells, and the header 4"));
  CHECK_THROWS_WITH(read("case,note,event,who\n1,x,a,\n1,x,y,b,\n"),
                    mentions("t.csv:3: this row has 5 cells"));
  for (const char* stray : {"case,event,note\n1,a,\"open, wide\n1,b,x\n1,c,5\"\n",
                            "case, event, note\n1, a, \"open\n1, c, 5\"\n"}) {
    CHECK_THROWS_WITH(read(stray), mentions("t.csv:2: ") && mentions("stray quote"));
  }
  CHECK_THROWS_WITH(read("case,event\n1,\"['E5', 'E22']\"\n"), mentions("is a list"));
}

TEST_CASE("an option drops none that the model remembers") {
  const char* const table = "case,event,t,who\n1,second,2,x\n1,first,1,y\n";
  const auto read = [&](const io::InputOptions& options) {
    return read_after("t.csv", table, by_case("t"), table, options).at(0);
  };
  CHECK(read(by_case()) == "1 [first][second]");
  CHECK(read({.columns = io::Columns{.event = "who"}}) == "1 [y][x]");
  CHECK(read({.file_order = true}) == "1 [second][first]");
  CHECK_THROWS_WITH(read_after("t.csv", table, by_case("t"), "case,event\n1,a\n"),
                    mentions("--time ''"));
}

TEST_CASE("a table with the standard's names needs no options") {
  const std::string header = "case:concept:name,concept:name,lifecycle:transition,time:timestamp\n";
  const std::string table = header + "1,b,complete,2024-03-02\n1,a,COMPLETE,2024-03-01\n";
  CHECK(read_file("t", table) == Rows{"1 [a][b]"});
  CHECK(read_file("t.csv", "concept:name,case:concept:name\nb,1\na,1\n") == Rows{"1 [b][a]"});
  CHECK(read_after("t.csv", table, {}, header + "1,b,ate_abort,2024-03-02\n") ==
        Rows{"1 [b+ate_abort]"});
  CHECK(read_after("t.csv", table, {}, header).empty());
}

TEST_CASE("cases that the end of the log may have cut short are left out on request") {
  io::InputOptions options = by_case("t");
  options.drop_open = true;
  CHECK(read_file("t.csv", "case,event,t\n3,a,95\n1,a,0\n1,b,10\n2,a,50\n2,b,55\n4,a,100\n",
                  options) == Rows{"1 [a][b]", "2 [a][b]"});
}

TEST_CASE("a live table goes on after a bad row") {
  io::detail::EventRows rows({.columns = io::Columns{"case", "event"}});
  CHECK_FALSE(rows.feed("title"));
  CHECK_FALSE(rows.feed("event;case"));
  CHECK_THROWS_WITH(rows.feed("\"a;1"), mentions("not closed"));
  CHECK_THROWS_WITH(rows.feed("a"), mentions("1 cell"));
  const auto event = rows.feed("\"a  b\";7").value_or(io::detail::RowEvent{});
  CHECK(event.case_id == "7");
  CHECK(event.name == "a b");
}

TEST_CASE("a large table gives its cases with any threads and memory", "[threads]") {
  struct Event {
    std::size_t time;
    std::string name;
  };
  Random random(3);
  std::map<std::string, std::vector<Event>> cases;
  Rows order;
  std::string table = "case,event,t,note\n";
  for (bool turned = false; table.size() < 6 * io::detail::block_bytes;) {
    const std::string id = "c " + std::to_string(random.below(900));
    const Event event{random.below(50), "e" + std::to_string(random.below(9))};
    const std::array<std::string, 5> notes{"", "\"x,y\"", "5\" disk", R"("say ""no""")",
                                           "\"a\r\n" + std::string(200, 'b') + "\n, c\""};
    const std::string name = random.below(2) == 0 ? event.name : '"' + event.name + '"';
    table.append(turned ? name : id).append(",").append(turned ? id : name).append(",");
    table.append(std::to_string(event.time)).append(",").append(notes[random.below(notes.size())]);
    table += random.below(2) == 0 ? "\n" : "\r\n";
    if (cases[id].empty()) {
      order.push_back(id);
    }
    cases[id].push_back(event);
    if (random.below(3000) == 0) {
      turned = !turned;
      table += turned ? "event,case,t,note\n" : "case,event,t,note\n";
    }
  }
  for (std::string& row : order) {
    std::vector<Event>& events = cases[row];
    std::ranges::stable_sort(events, {}, &Event::time);
    row += ' ';
    for (const Event& event : events) {
      row += '[' + event.name + ']';
    }
  }

  const TemporaryFolder folder;
  const std::vector paths{folder.file("t.csv", table)};
  const auto lines = std::ranges::count(table, '\n');
  set_thread_count(GENERATE(1U, 3U));
  CHECK((rows_of(io::Files(paths, by_case("t"))) == order));
  CHECK_THROWS_WITH(read_file("t.csv", table + "1,a\n" + table, by_case("t")),
                    mentions("t.csv:" + std::to_string(lines + 1) + ": "));
  set_thread_count(0);
}

TEST_CASE("cases that outgrow their memory come back from disk") {
  std::string table = "case,event\n";
  for (std::size_t row = 0; row < 12'000; ++row) {
    table += (row % 4 == 0 ? std::to_string(row) : "long") + ",e" + std::to_string(row % 7) + '\n';
  }
  const TemporaryFolder folder;
  const auto read_with = [&](std::size_t memory) {
    io::detail::InputPlan plan({folder.file("t.csv", table)}, by_case(), std::nullopt);
    const io::detail::EventLogs logs(plan, by_case(), memory);
    const io::detail::BlockReader read = logs.blocks(io::Format::table, 0);
    std::vector<std::pair<Rows, Corpus>> blocks;
    for (io::detail::Block block; read(block);) {
      blocks.emplace_back(block.ids, block.coded);
    }
    return blocks;
  };
  const auto in_memory = read_with(1'000'000);
  CHECK(in_memory.at(0).second[1].size() == 9000);
  CHECK((read_with(1000) == in_memory));
}
