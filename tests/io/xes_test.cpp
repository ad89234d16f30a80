#include <langspan/io/detail/text/block.hpp>

#include "io/support.hpp"

using namespace langspan;
using namespace langspan::testing;

namespace {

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

/// One trace, "t", with an event for each list of "key=value".
std::string xes_with(const std::string& declarations, const std::vector<Rows>& events) {
  std::string log = "<log>" + declarations + R"(<trace><string key="concept:name" value="t"/>)";
  for (const Rows& event : events) {
    log += "<event>";
    for (const std::string& pair : event) {
      const std::size_t mark = pair.find('=');
      log +=
          "<string key=\"" + pair.substr(0, mark) + "\" value=\"" + pair.substr(mark + 1) + "\"/>";
    }
    log += "</event>";
  }
  return log + "</trace></log>";
}

std::string read_xes(const std::string& log, const io::Columns& columns = {}) {
  return read_file("t.xes", log, {.columns = columns}).at(0);
}

}  // namespace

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

TEST_CASE("a transition that the examples never had shows in the name") {
  CHECK(read_after("t.xes", xes_log(xes_event("b", "complete")), {},
                   xes_log(xes_event("a", "complete") + xes_event("b", "ate_abort")))
            .at(0) == "run 1 [a][b+ate_abort]");
}

TEST_CASE("classifiers, attributes and global defaults name XES events") {
  const std::string classifiers =
      R"(<classifier name="Activity" keys="concept:name step"/>)"
      R"(<classifier name="Spaced" keys="'the role' the place"/>)"
      R"(<global scope="event"><string key="the place" value="home"/></global>)";
  const std::string log =
      xes_with(classifiers, {{"concept:name=task", "step=open", "the role=x"},
                             {"concept:name=task", "step=close", "the role=y", "the place=away"}});
  CHECK(read_xes(log) == "t [task][task]");
  CHECK(read_xes(log, {.event = "Activity"}) == "t [task+open][task+close]");
  CHECK(read_xes(log, {.event = "Spaced"}) == "t [x+home][y+away]");
  CHECK(read_xes(log, {.event = "step"}) == "t [open][close]");
  CHECK(read_after("t.xes", log, {.columns = io::Columns{.event = "step"}}, log) ==
        Rows{"t [open][close]"});
  CHECK_THROWS_WITH(read_xes(log, {.event = "nope"}), mentions("no nope") && mentions("Spaced"));
  CHECK_THROWS_WITH(read_xes(log, {.case_id = "nope"}), mentions("this trace has no nope"));
  CHECK(read_xes(xes_with(R"(<classifier name="A" keys="Act"/>)", {{"Act=open"}})) == "t [open]");
  CHECK(read_xes(xes_with(R"(<global><string key="concept:name" value="any"/></global>)",
                          {{"concept:name=a"}, {}})) == "t [a][any]");
}

TEST_CASE("XES events keep their order unless a time is named") {
  const std::string log =
      xes_with("", {{"concept:name=second", "time:timestamp=2024-03-02T10:00:00Z"},
                    {"concept:name=first", "time:timestamp=2024-03-02T10:30:00+01:00"}});
  CHECK(read_xes(log) == "t [second][first]");
  CHECK(read_xes(log, {.time = "time:timestamp"}) == "t [first][second]");
  CHECK_THROWS_WITH(read_xes(log, {.time = "when"}), mentions("t.xes:1: this event has no when"));
  CHECK_THROWS_WITH(read_file("t.xes", log, {.date_order = io::DateOrder::dmy}),
                    mentions("without --time"));
}

TEST_CASE("an event outside any trace is left out with a note") {
  const TemporaryFolder folder;
  const io::Files files(
      {folder.file("t.xes", xes_with(xes_event("b", "start"), {{"concept:name=a"}}))});
  CHECK(rows_of(files) == Rows{"t [a]"});
  CHECK_THAT(files.notes().at(0), mentions("1 event outside any trace"));
}

TEST_CASE("no character of an XES name is lost") {
  const auto declared = [](const std::string& encoding) {
    return R"(<?xml version="1.0" encoding=")" + encoding + "\"?>" +
           xes_with("", {{"concept:name=caf\xe9 \x80"}});
  };
  CHECK(read_xes(declared("windows-1252")) == "t [café €]");
  CHECK(read_file("t", declared("windows-1252")) == Rows{"t [café €]"});
  CHECK_THROWS_WITH(read_xes(declared("Shift_JIS")), mentions("the encoding \"Shift_JIS\""));
  const std::string outside = R"(<!DOCTYPE log SYSTEM "log.dtd" [<!ENTITY e "é">]>)";
  CHECK(read_xes(outside + xes_with("", {{"concept:name=caf&e; &amp;&#33;"}})) == "t [café &!]");
  CHECK_THROWS_WITH(read_xes(outside + xes_with("", {{"concept:name=caf&eacute;"}})),
                    mentions("\"eacute\""));
}

TEST_CASE("a large XES log is read alike on any threads", "[threads]") {
  std::string log = "<log>\n<global><string key=\"concept:name\" value=\"any\"/></global>\n";
  const std::string hidden = "<trace>" + xes_event("hidden", "start") + "</trace>";
  Rows expected;
  for (std::size_t line = 3; log.size() < 14 * io::detail::block_bytes; ++line) {
    const std::string name = std::to_string(line % 50);
    log += "<trace><event/>" + xes_event(name, "complete") + std::string(200, ' ') + "</trace>";
    expected.push_back("t.xes:" + std::to_string(line) + " [any][" + name + ']');
    if (line == 1200) {  // cuts fall inside this comment
      log += "<!--";
      while (log.size() < 9 * io::detail::block_bytes) {
        log += hidden;
      }
      log += "-->";
    }
    log += '\n';
  }
  set_thread_count(GENERATE(1U, 3U));
  CHECK((read_file("t.xes", log + "</log>") == expected));
  CHECK_THROWS_WITH(read_file("t.xes", log + "<trace>&</trace>" + hidden + "</log>"),
                    mentions("t.xes:" + std::to_string(expected.size() + 3) + ": "));
  set_thread_count(0);
}
