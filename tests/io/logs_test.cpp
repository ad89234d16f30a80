#include <map>
#include <random>
#include <set>

#include <langspan/io/logs/detail/template_learner.hpp>
#include <langspan/io/logs/raw_log.hpp>
#include <langspan/io/logs/watcher.hpp>

#include "support.hpp"

namespace langspan::testing::logs {
namespace {

std::string masked_slowly(std::string_view line) {
  std::string masked;
  while (!line.empty()) {
    const std::string_view word(line.begin(),
                                std::ranges::find_if_not(line, io::detail::is_word_byte));
    if (word.size() >= 64 || std::ranges::any_of(word, io::detail::marks_variable)) {
      masked += io::detail::variable_mark;
    } else {
      masked += word.empty() ? line.substr(0, 1) : word;
    }
    line.remove_prefix(std::max<std::size_t>(word.size(), 1));
  }
  return masked;
}

/// The template of each line.
Rows templates_of(const Rows& lines) {
  std::string text;
  for (const std::string& line : lines) {
    text += line + '\n';
  }
  const TemporaryFolder folder;
  const io::LineTemplates found = io::learn_templates({folder.file("log", text)});
  Rows rows;
  for (const Symbol line : found.of_line) {
    rows.push_back(found.texts.at(line));
  }
  return rows;
}

/// Balanced strings of "(" and ")".
class Brackets final : public Language {
 public:
  explicit Brackets(bool monitored) : monitored_(monitored) { encode("()", alphabet_); }

  [[nodiscard]] const Alphabet& alphabet() const override { return alphabet_; }
  void print(std::ostream& /*out*/) const override {}
  [[nodiscard]] bool contains(WordView word) const override { return depth(word) == 0; }
  [[nodiscard]] Rejection why_not(WordView word) const override { return fault(depth(word)); }
  [[nodiscard]] std::optional<Rejection> dead_end(const Text& prefix) const override {
    if (auto unknown = Language::dead_end(prefix)) {
      return unknown;
    }
    return depth(prefix) < 0 ? std::optional(fault(-1)) : std::nullopt;
  }
  [[nodiscard]] std::unique_ptr<Monitor> monitor() const override {
    return monitored_ ? std::make_unique<Depths>() : nullptr;
  }

 private:
  struct Depths final : Monitor {
    std::map<Case, int> depths;

    void start(Case id) override { depths[id] = 0; }
    bool advance(Case id, Symbol symbol) override {
      return (depths.at(id) += symbol == 0 ? 1 : -1) >= 0;
    }
    [[nodiscard]] std::vector<Rejection> broken(Case id, bool finished) const override {
      const int left = depths.at(id);
      return left < 0 || (finished && left > 0) ? std::vector{fault(left)}
                                                : std::vector<Rejection>{};
    }
  };

  static Rejection fault(int left) { return {.rule = left < 0 ? "closed" : "open"}; }
  static int depth(WordView word) {
    int left = 0;
    for (const Symbol symbol : word) {
      left += left < 0 ? 0 : symbol == 0 ? 1 : -1;
    }
    return left;
  }

  Alphabet alphabet_;
  bool monitored_;
};

}  // namespace

TEST_CASE("masking agrees with its definition at every vector width") {
  std::mt19937 random(1);
  io::detail::Masker mask;
  for (int trial = 0; trial < 3000; ++trial) {
    cap_vector_bytes(std::size_t{16} << (trial % 3));
    std::string line(random() % 300, 'a');
    const std::size_t rarity = 1 + random() % 60;
    for (char& byte : line) {
      byte = random() % rarity == 0 ? std::string_view(" :  7/-\xe9")[random() % 8] : 'x';
    }
    REQUIRE(mask(line) == masked_slowly(line));
  }
  cap_vector_bytes(64);
}

TEST_CASE("templates hide values, and keep the words that say what happened") {
  const auto same = [](const Rows& lines, const std::string& wanted) {
    CHECK(templates_of(lines) == Rows(lines.size(), wanted));
  };
  same({"Dec  3 10:00:01 alpha sshd[12]: session closed for user ann"},
       "<*> sshd[<*>]: session closed for user <*>");
  same({"mail to ann@example.org via mx.example.com:25 from fe80::ab took 3 ms"},
       "mail to <*> via <*> from <*> took <*> <*>");
  same({"denied for ann", "denied for bob", "denied for chen"}, "denied for <*>");
  same({"add for ann:x64 1.0", "add for bob:x64 2+b~1", "add for eve:x64 1:2"},
       "add for <*>:<*> <*>");
  same({"job 1 done",
        "\x1b[1;32mjob\x1b[0m\xc2\xa0"
        "2 done"},
       "job <*> done");
  same({"delete b1", "delete b1 b2 b3"}, "delete <*>");
  same({"GET /a?user=ann&x=y done", "GET /b done"}, "GET <*> done");
  same({"10:00:00 INFO [main] pool is now full", "10:00:01 INFO [IPC handler 3] pool is now full"},
       "<*> INFO [<*>] pool is now full");
  same({R"({"user":"ann","caf)"
        "\xe9"
        R"(":1})"},
       R"({"user":"<*>","<*>":<*>})");

  for (const std::string form : {"INFO app: job 7 was @", "INFO app: user @", "event=@ id=7"}) {
    Rows lines;
    for (const char* verb : {"started", "paused", "resumed", "stopped", "created", "deleted",
                             "failed", "queued", "killed"}) {
      lines.push_back(std::string(form).replace(form.find('@'), 1, verb));
    }
    const Rows found = templates_of(lines);
    CHECK(std::set(found.begin(), found.end()).size() == lines.size());
  }
}

TEST_CASE("every line fits a template that was learned from it") {
  std::mt19937 random(2);
  const Rows parts{"ann", "bob", "eve", "for", "user", "INFO", "7",        "/x",  " ", " ",   " ",
                   " [",  "]",   ":",   "=",   "?",    ".",    "\xc3\xa9", "Dec", ",", "<*>", "\""};
  for (int trial = 0; trial < 30; ++trial) {
    io::detail::Masker mask;
    Interner<char> lines;
    for (int i = 0; i < 150; ++i) {
      std::string line;
      for (std::size_t left = random() % 9; left > 0; --left) {
        line += parts[random() % parts.size()] + (trial % 2 == 0 ? " " : "");
      }
      lines.intern(mask(line));
    }
    const io::detail::TemplateIndex index(
        io::detail::TemplateLearner::learn(lines, std::vector<std::uint64_t>(lines.size(), 1)));
    for (std::size_t id = 0; id < lines.size(); ++id) {
      const std::string line(lines[id].begin(), lines[id].end());
      CAPTURE(line);
      REQUIRE(index.find(io::detail::Shape::of_line(line)) != no_symbol);
    }
  }
}

TEST_CASE("continuation lines belong to their event") {
  CHECK(templates_of({"", "2026-01-01 10:00:00 crashed", "IOError: job 1234567", "\tat a(A.java:1)",
                      "", "Caused by: x", "2026-01-01 10:00:01 resumed"}) ==
        Rows{"", "<*> crashed", "<*> crashed", "<*> crashed", "<*> crashed", "<*> crashed",
             "<*> resumed"});
  CHECK(templates_of({"crashed", "  at line 3", "resumed"}) ==
        Rows{"crashed", "crashed", "resumed"});
}

TEST_CASE("a raw log is cut into cases by a pattern, by windows, or by both") {
  const std::string log =
      "2026-01-01T10:00:58Z open job=a\r\n2026-01-01T10:00:59Z open task b\n  job=b in a trace\n"
      "2026-01-01T10:01:00Z tick\n2026-01-01T10:01:01Z shut job=a";
  const std::string pattern = R"(job=(\w+)|task (\w+))";
  CHECK(read_file("x.csv", log, {.case_pattern = pattern}) ==
        Rows{"a [<*> open job=a][<*> shut job=a]", "b [<*> open task b]"});
  CHECK(read_file("x", log, {.window = 60}) ==
        Rows{"x:1 [<*> open job=a][<*> open task b]", "x:4 [<*> tick][<*> shut job=a]"});
  CHECK(read_file("x", log, {.case_pattern = pattern, .window = 60}).size() == 3);
  CHECK(read_file("x", log, {.window = 60, .drop_open = true}).size() == 1);
  CHECK_THROWS_WITH(read_file("x", log, {.case_pattern = "("}), mentions("--case-pattern"));
  CHECK_THROWS_WITH(read_file("x", log, {.case_pattern = "none"}), mentions("no line matches"));
  CHECK_THROWS_WITH(read_file("x", "a\nb\n", {.window = 1}),
                    mentions("x:1: --window needs a time"));
}

TEST_CASE("a model's templates take new values, but no new words") {
  const TemporaryFolder folder;
  const io::Files old({folder.file("old", "job 1 started by user ann\njob 1 exit 0\n")},
                      {.case_pattern = R"(job (\d+))"});
  const io::Files now(
      {folder.file("new", "job 2 started by user zoe\njob 2 not started by user zoe\n")},
      old.settings(), {});
  CHECK(rows_of(now) == Rows{"2 [job <*> started by user <*>][job 2 not started by user zoe]"});

  io::InputSettings settings = old.settings();
  settings.log = {.case_pattern = R"(job (\d+))",
                  .templates = {"job <*> started by user <*>"},
                  .growing = true};
  CHECK(rows_of(io::Files({folder.path("new")}, settings, {})) ==
        Rows{"2 [job <*> started by user <*>][job <*> not started by user <*>]"});
}

TEST_CASE("logs merge unless their templates compete") {
  io::LogSettings whole{.templates = {"a <*>", "b x"}};
  io::detail::merge_log_settings(whole, {.templates = {"c", "a <*>"}});
  CHECK(whole.templates == Rows{"a <*>", "b x", "c"});
  CHECK_THROWS_AS(io::detail::merge_log_settings(whole, {.templates = {"b <*>"}}), InputError);
  CHECK_THROWS_AS(io::detail::merge_log_settings(whole, {.templates = {"a y"}}), InputError);
}

TEST_CASE("a watcher raises the alarms that counting each case by itself does") {
  const Brackets language(GENERATE(false, true));
  Rows found;
  io::Watcher watcher(language, [&](const io::Alarm& alarm) {
    found.push_back(alarm.case_id + ' ' + std::to_string(alarm.line) + ' ' +
                    alarm.broken.at(0).rule);
  });
  struct Open {
    int depth = 0;
    std::uint64_t line = 0;
  };
  std::map<std::string, Open> cases;
  Rows wanted;
  std::mt19937 random(3);
  for (std::uint64_t line = 1; line <= 5000; ++line) {
    const std::string id = std::to_string(line / 20 + random() % 12);
    const std::string event = random() % 100 == 0 ? "?" : random() % 3 == 0 ? ")" : "(";
    watcher.add(id, event, static_cast<double>(line), line);
    Open& one = cases[id];
    one.line = line;
    const bool alive = one.depth >= 0;
    one.depth += !alive ? 0 : event == "(" ? 1 : event == ")" ? -1 : -9999;
    if (alive && one.depth < 0) {
      wanted.push_back(id + ' ' + std::to_string(line) + ' ' +
                       (event == "?" ? Rejection::unknown_symbol("?", 0).rule : "closed"));
    }
    if (line % 50 == 0) {
      watcher.close_idle(static_cast<double>(line - 25));
      std::erase_if(cases, [&](const auto& entry) {
        if (entry.second.line <= line - 25 && entry.second.depth > 0) {
          wanted.push_back(entry.first + ' ' + std::to_string(entry.second.line) + " open");
        }
        return entry.second.line <= line - 25;
      });
    }
  }
  std::ranges::sort(found);
  std::ranges::sort(wanted);
  CHECK(found == wanted);
  CHECK(watcher.totals().alarms == wanted.size());
  CHECK(watcher.totals().accepted > 0);
}

}  // namespace langspan::testing::logs
