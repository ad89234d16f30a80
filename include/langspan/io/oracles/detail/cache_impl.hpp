#pragma once

#include <array>
#include <memory>
#include <string>
#include <sys/stat.h>
#include <utility>

#include <langspan/grammar/notation/detail/notation_tokens.hpp>
#include <langspan/io/detail/bytes/descriptor.hpp>
#include <langspan/io/oracles/cache.hpp>

namespace langspan::io {
namespace detail {

/// Whether the text could be the start of a line of the cache.
inline bool starts_like_answer(std::string_view line) {
  const std::string_view start = line.substr(0, 3);
  return std::string_view("0 \"").starts_with(start) || std::string_view("1 \"").starts_with(start);
}

inline std::pair<std::string, bool> read_answer(std::string_view line) {
  if (line.size() > 3 && starts_like_answer(line)) {
    std::string_view rest = line.substr(2);
    std::string query = langspan::detail::take_quoted(rest);
    if (rest.empty() || rest == "\r") {
      return {std::move(query), line[0] == '1'};
    }
  }
  throw InputError("expected 1 or 0, a space and a quoted query");
}

class AnswerFile {
 public:
  explicit AnswerFile(const std::string& path)
      : path_(path),
        file_(::open(path.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666), path) {}

  /// A run that was killed may have left half a line, which is dropped.
  void load_into(Oracle& oracle) {
    struct stat status{};
    if (::fstat(file_.number(), &status) != 0 || !S_ISREG(status.st_mode)) {
      throw InputError(path_ + ": an oracle cache must be an ordinary file");
    }
    std::string text;
    std::array<char, 1U << 16U> block{};
    while (const std::size_t count = file_.read(block)) {
      text.append(block.data(), count);
    }
    for (std::size_t begin = 0, number = 1; begin < text.size(); ++number) {
      const std::size_t end = std::min(text.find('\n', begin), text.size());
      const std::string_view line = std::string_view(text).substr(begin, end - begin);
      try {
        const auto [query, member] = read_answer(line);
        oracle.remember(query, member);

        unwritten_ = end == text.size() ? "\n" : "";
      } catch (const InputError& error) {
        if (end < text.size() || !starts_like_answer(line)) {
          throw InputError(path_ + ':' + std::to_string(number) +
                           ": this is not an oracle cache: " + error.what());
        }
        truncate(begin);
        text.resize(begin);
      }
      begin = end + 1;
    }
    loaded_ = text.size();
  }

  void append(std::string_view query, bool member) {
    file_.write(std::exchange(unwritten_, {}) + (member ? "1 " : "0 ") + quote(query) + '\n');
  }

  /// Leaves the answers of earlier runs.
  void withdraw() const { truncate(loaded_); }

 private:
  void truncate(std::size_t size) const {
    if (::ftruncate(file_.number(), static_cast<off_t>(size)) != 0) {
      throw_system_error(path_, "repair");
    }
  }

  std::string path_;
  Descriptor file_;
  /// The line break that the last line lacks, if it does.
  std::string unwritten_;
  std::size_t loaded_ = 0;
};

}  // namespace detail

LANGSPAN_INLINE Oracle cached_oracle(const std::string& path, Oracle oracle) {
  const auto file = std::make_shared<detail::AnswerFile>(path);
  file->load_into(oracle);
  oracle.store_in(
      {.keep = [file](std::string_view query, bool member) { file->append(query, member); },
       .withdraw = [file] { file->withdraw(); }});
  return oracle;
}

}  // namespace langspan::io
