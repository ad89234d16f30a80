// How fast files become symbols, beside one pass that merely counts their bytes, and wc.

#include <array>
#include <cstdlib>
#include <fmt/core.h>
#include <functional>
#include <string>
#include <vector>

#include <langspan/core/random.hpp>
#include <langspan/io/detail/bytes/input_file.hpp>
#include <langspan/io/files.hpp>
#include <langspan/io/verdict_rows.hpp>

#include "support/strings.hpp"
#include "support/temporary.hpp"
#include "timing.hpp"

using namespace langspan;

namespace {

constexpr std::size_t file_bytes = 80'000'000;

struct Job {
  std::string title;
  std::string file;
  std::function<std::string(Random&)> record;
  std::string head{};
  std::string tail{};
  io::InputOptions options{};
};

/// Costs nothing, so that only reading and writing are timed.
struct Everything final : Language {
  Alphabet names;

  [[nodiscard]] const Alphabet& alphabet() const override { return names; }
  void print(std::ostream& out) const override { out << "everything\n"; }
  [[nodiscard]] bool contains(WordView /*word*/) const override { return true; }
  void contains_each(const Corpus& /*words*/, std::span<std::uint8_t> accepted) const override {
    std::ranges::fill(accepted, 1);
  }
  [[nodiscard]] Rejection why_not(WordView /*word*/) const override { return {}; }
};

double best_milliseconds(const std::function<void()>& run,
                         double (*clock)() = testing::processor_seconds) {
  return 1e3 * testing::best_seconds(2, run, 0.2, clock);
}

void count_bytes(const std::string& path) {
  const io::detail::ByteReader read = io::detail::InputFile(path).open_raw();
  std::vector<char> bytes(std::size_t{1} << 16U);
  std::array<std::size_t, 256> counts{};
  while (const std::size_t size = read(bytes)) {
    for (const char byte : std::span(bytes).first(size)) {
      ++counts[static_cast<unsigned char>(byte)];
    }
  }
  if (counts['\n'] == 0) {
    throw Error("the file has no lines");
  }
}

/// A line of 8 to 24 symbols.
std::function<std::string(Random&)> lines_of(const std::string& stem, std::size_t symbols,
                                             const std::string& ending = "\n") {
  return [=](Random& random) {
    std::string line;
    for (std::size_t i = random.between(8, 24); i > 0; --i) {
      line += stem + std::to_string(random.below(symbols)) + (i > 1 ? " " : ending);
    }
    return line;
  };
}

std::vector<Job> jobs() {
  using testing::random_string;
  const auto letters = [](Random& r) { return random_string(r, "abcdefgh", r.between(8, 24)); };
  const auto cyrillic = [](Random& r) {
    std::string line;
    for (std::size_t i = r.between(8, 24); i > 0; --i) {
      line += to_utf8(static_cast<char32_t>(0x430 + r.below(32)));
    }
    return line + '\n';
  };
  const auto row = [](Random& r) {
    return fmt::format("order-{},step {},2024-03-{:02} {:02}:{:02}:00\n", r.below(100'000),
                       r.below(30), r.between(1, 28), r.below(24), r.below(60));
  };
  const auto live_row = [next = std::size_t{0}](Random& r) mutable {
    const std::size_t i = next++;
    return fmt::format("c{},step {},2024-03-{:02}T{:02}:{:02}:{:02}.{:03}Z\n",
                       i / 10 + r.below(200), r.below(30), 1 + i / 86'400 % 28, i / 3600 % 24,
                       i / 60 % 60, i % 60, r.below(1000));
  };
  const auto trace = [](Random& r) {
    std::string xml = "<trace>\n";
    for (std::size_t i = r.between(8, 24); i > 0; --i) {
      xml += fmt::format(
          "<event>\n<string key=\"concept:name\" value=\"step {}\"/>\n<date key=\"time:timestamp\" "
          "value=\"2024-03-01T10:00:00.000+01:00\"/>\n</event>\n",
          r.below(30));
    }
    return xml + "</trace>\n";
  };
  const auto protein = [](Random& r) {
    std::string record = ">id\n";
    for (int i = 0; i < 5; ++i) {
      record += random_string(r, "ACDEFGHIKLMNPQRSTVWY", 60) + '\n';
    }
    return record;
  };
  return {
      {"800 characters", "t", [](Random& r) { return random_string(r, "abcdefgh", 800) + '\n'; }},
      {"8-24 characters", "t", [=](Random& r) { return letters(r) + '\n'; }},
      {"8-24 characters, CRLF", "t", [=](Random& r) { return letters(r) + "\r\n"; }},
      {"8-24 Cyrillic characters", "t", cyrillic},
      {"words: 30 numbers", "t", lines_of("", 30)},
      {"words: 30 numbers, CRLF", "t", lines_of("", 30, "\r\n")},
      {"words: 500 of 9 bytes", "t", lines_of("event_", 500)},
      {"words: 500 of 25 bytes", "t", lines_of("storage.block.receive_", 500)},
      {"words: 100,000", "t", lines_of("w", 100'000)},
      {"FASTA", "t.fasta", protein},
      {"table with times",
       "t.csv",
       row,
       "case,event,time\n",
       "",
       {.columns = io::Columns{"case", "event", "time"}}},
      {"table in order of time",
       "t.csv",
       live_row,
       "case,event,time\n",
       "",
       {.columns = io::Columns{"case", "event", "time"}}},
      {"XES", "t.xes", trace, "<log>", "</log>"}};
}

void run(const Job& job) {
  Random random(1);
  std::string text = job.head;
  while (text.size() < file_bytes) {
    text += job.record(random);
  }
  const testing::TemporaryFolder folder;
  const std::vector paths{folder.file(job.file, text + job.tail)};
  const io::Files examples(paths, job.options);
  Everything language;
  language.names = examples.scan([](const Chunk&, const WaitForTurn&) {});
  const auto open = [&] { return io::Files(paths, examples.settings(), {}); };
  const double histogram = best_milliseconds([&] { count_bytes(paths[0]); });
  const double wc = best_milliseconds([&] {
    if (std::system(("LC_ALL=C.UTF-8 wc '" + paths[0] + "' >/dev/null").c_str()) != 0) {
      throw Error("wc failed");
    }
  });
  set_thread_count(1);
  const double one = best_milliseconds([&] { check(language, open()); });
  const double rows =
      best_milliseconds([&] { io::write_verdicts(language, open(), [](std::string_view) {}); });
  set_thread_count(0);
  const double all = best_milliseconds([&] { check(language, open()); }, testing::wall_seconds);
  fmt::print("| {} | {:.0f} | {:.0f} | {:.0f} | {:.2f} | {:.0f} | {:.0f} |\n", job.title, histogram,
             wc, one, one / wc, rows, all);
}

}  // namespace

int main(int count, char** words) try {
  fmt::print(
      "| 80 MB of | Byte histogram, CPU ms | wc | One thread | Times wc | With rows "
      "| All threads, wall ms |\n|---|--:|--:|--:|--:|--:|--:|\n");
  for (const Job& job : jobs()) {
    if (count < 2 || job.title.starts_with(words[1])) {
      run(job);
    }
  }
  return 0;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
