#include <fmt/core.h>

#include <langspan/core/random.hpp>
#include <langspan/io/detail/formats/times.hpp>

#include "io/support.hpp"

using namespace langspan;
using namespace langspan::testing;

namespace {

/// The events a, b, c… of one case, in the order of these times.
std::string order_by(const Rows& times, std::optional<io::DateOrder> order = {},
                     char delimiter = ',', const std::string& format = "") {
  std::string table = std::string("case") + delimiter + "event" + delimiter + "t\n";
  char event = 'a';
  for (const std::string& time : times) {
    table.append({'1', delimiter, event++, delimiter, '"'}).append(time).append("\"\n");
  }
  io::InputOptions options = by_case("t");
  options.date_order = order;
  options.time_format = format;
  std::string row = read_file("t.csv", table, options).at(0);
  std::erase_if(row, [](char c) { return c < 'a'; });
  return row;
}

std::string order_as(const std::string& format, const Rows& times) {
  return order_by(times, {}, ',', format);
}

}  // namespace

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

TEST_CASE("the usual formats give the right second") {
  constexpr double expected = 1'709'366'700;  // 2024-03-02 08:05:00 UTC
  for (const char* text :
       {"2024-03-02T08:05:00Z", "2024-03-02t09:05:00.000+01:00", "20240302T0805",
        "2024-W09-6T08:05", "2024-03-02 03:05 -0500", "2024-03-02T09:05+01",
        "2024-03-02T09:05+01:00[Europe/Paris]", "Sat Mar  2 08:05:00 2024",
        "Sat Mar 2 08:05:00 UTC 2024", "[02/Mar/2024:01:05:00 -0700]",
        "Sat, 02 Mar 2024 08:05:00 GMT", "March 2, 2024 8:05 AM", "2024-03-02/08:05:00",
        "2024-03-02-08.05.00.000000", "2024-03-02 08:05:00:000", "20240302-8:5:0:0", "1709366700",
        "2024-062T07:35-00:30"}) {
    CAPTURE(text);
    io::detail::TimeReader reader;
    const io::detail::TimeReadings readings = reader.read(text);
    REQUIRE(readings.ways != 0);
    CHECK(readings.agree(readings.ways));
    CHECK(readings.first_of(readings.ways).seconds() == expected);
  }
  io::detail::TimeReader reader;
  CHECK(reader.leading_seconds("2024-03-02 08:05:00,5 - INFO 17") == expected + 0.5);
  CHECK(reader.leading_seconds("[Sat Mar 02 08:05:00 2024] [error] x") == expected);
  CHECK_FALSE(reader.leading_seconds("081109 203615 148 INFO"));
  CHECK_FALSE(reader.leading_seconds("\tat Main.java:17"));
}

TEST_CASE("no number is taken for another field") {
  CHECK(order_by({"Mar  2 01:10:00", "Mar  1 23:10:00", "Feb 29 00:00:00"}) == "cba");
  CHECK(order_by({"Jan  1 00:00:01", "Dec 31 23:59:59"}) == "ba");
  CHECK_THROWS_WITH(order_by({"Jan 1 00:00", "May 1 00:00", "Sep 1 00:00", "Dec 31 00:00"}),
                    mentions("no year"));
  CHECK(order_by({"24-Apr-01 10:00", "24-Mar-31 10:00"}, io::DateOrder::ymd) == "ba");
  CHECK_THROWS_WITH(order_by({"24-Apr-01 10:00", "24-Mar-31 10:00"}), mentions("--date-order"));
  CHECK(order_by({"2024-03-01 11:59:60 am", "2024-03-01 11:59:59 am"}) == "ba");
  CHECK(order_by({"2024-03-01T11", "2024-03-01T10"}) == "ba");
  CHECK(order_by({"2024-03-09 09:35:06:300", "2024-03-09 09:35:06:88"}) == "ba");
  CHECK(order_by({"2024-03-04-09.00.00.000010", "2024-03-04-09.00.00.000009"}) == "ba");
}

TEST_CASE("a time format reads any other time") {
  CHECK(order_as("%y%m%d %H%M%S", {"240302 000100", "240301 235900"}) == "ba");
  CHECK(order_as("%d|%m|%Y %T", {"01|02|2024 10:00:00.5", "01|02|2024 10:00:00,25"}) == "ba");
  CHECK(order_as("%H:%M:%S:%f", {"10:00:00:300", "10:00:00:288"}) == "ba");
  CHECK(order_as("%I:%M:%S.%f %p %F%z",
                 {"01:00:00.1 PM 2024-01-01Z", "01:00:00.1 PM 2024-01-01+01:00",
                  "11:00:00.1 AM 2024-01-01+0000"}) == "cba");
  CHECK(order_as("%M:%S", {"10:00", "09:59", "30:00"}) == "bac");
  CHECK(order_as("%m-%d %H:%M", {"03-01 10:00", "02-29 11:00"}) == "ba");
  CHECK(order_as("%Y-%m", {"2024-10", "2024-9"}) == "ba");
  CHECK_THROWS_WITH(order_as("%F", {"2024-01-01 10:00"}), mentions("t.csv:2: ") && mentions("%F"));
  CHECK_THROWS_WITH(order_as("%F %Z", {"2024-01-01 CST"}), mentions("cannot be read"));
  CHECK_THROWS_WITH(order_as("yyyy-MM-dd", {"2024-01-01"}), mentions("has no field"));
}

TEST_CASE("several time columns are joined, or break ties") {
  const auto read = [](const std::string& first, const std::string& second) {
    return read_file("t.csv", "c,e,x,y,z\n1,b," + second + "\n1,a," + first + '\n',
                     {.columns = io::Columns{"c", "e", "x", {"y", "z"}}});
  };
  const Rows in_order{"1 [a][b]"};
  CHECK(read("240301,235900,0", "240302,000100,0") == in_order);
  CHECK(read("Nov,30,23:00:00", "Dec,1,01:00:00") == in_order);
  CHECK(read("31/03/2024,9:00 AM,9", "31/03/2024,9:00 AM,10") == in_order);
  CHECK(read("31/03/2024,11:00,5", "01/04/2024,10:00,4") == in_order);
}

TEST_CASE("the fast way to read times agrees with the date library") {
  const std::string format = GENERATE("", "%Y-%m-%d %M:%H", "%d:%H:%M", "%Y-%m-%d %I:%M:%S %p");
  const Rows fronts{"", "2024-02-29 ", "2024-02-29T", "01/02/03 ", "Mar 2 ", "2/Mar/2024:", "12:"};
  const Rows backs{"", "", ":07", ":60", ":07.25", ":07,5", ":07:9", ".07", ".250"};
  const Rows zones{"", "", "", "Z", " PM", " am", "+05:30", " 2024"};
  io::detail::TimeReader reader(format);
  Random random(7);
  std::size_t readable = 0;
  for (int i = 0; i < 1500; ++i) {
    const auto any = [&](const Rows& parts) { return parts[random.below(parts.size())]; };
    std::string text = any(fronts);
    text += fmt::format("{:0{}}", random.below(31), random.between(1, 2));
    text += any({":", ":", ":", ".", ""});
    text += fmt::format("{:02}", random.below(62));
    text += any(backs);
    text += any(zones);
    if (i % 2 == 0) {
      reader.read(text);  // so that it knows where to expect the clock
    }
    const io::detail::TimeReadings fast = reader.read(text);
    const io::detail::TimeReadings slow = reader.read_slowly(text);
    bool same = fast.ways == slow.ways;
    for (unsigned ways = slow.ways; ways != 0; ways &= ways - 1) {
      same = same && fast.kind == slow.kind && fast.first_of(ways) == slow.first_of(ways);
    }
    readable += slow.ways != 0 ? 1 : 0;
    CAPTURE(text);
    CHECK(same);
  }
  CHECK(readable > 0);
}
