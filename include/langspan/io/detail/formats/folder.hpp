#pragma once

// Folders, and files that are one string each.

#include <algorithm>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <langspan/core/strings.hpp>
#include <langspan/io/detail/bytes/input_file.hpp>
#include <langspan/io/detail/text/lines.hpp>

namespace langspan::io::detail {

inline bool is_folder(const std::string& path) {
  std::error_code error;
  return path != "-" && std::filesystem::is_directory(path, error);
}

/// The files in a folder and below it, sorted by the bytes of their paths. Names that start with a
/// dot are skipped, and links to folders are not followed.
inline std::vector<std::string> files_below(const std::string& folder) {
  namespace fs = std::filesystem;
  std::vector<std::string> paths;
  try {
    for (fs::recursive_directory_iterator at(folder), end; at != end; ++at) {
      if (at->path().filename().native().starts_with('.')) {
        at.disable_recursion_pending();
      } else if (at->is_regular_file() || !at->exists()) {  // a broken link fails by its name
        paths.push_back(at->path().native());
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw InputError(as_cell(error.path1().empty() ? folder : error.path1().native()) +
                     ": cannot read the folder: " + error.code().message());
  }
  std::ranges::sort(paths);
  return paths;
}

inline std::vector<std::string> files_at(const std::string& path) {
  return is_folder(path) ? files_below(path) : std::vector{path};
}

/// Each file as one string: of all its characters, exactly as they stand, or of its words.
class WholeFileBlocks {
 public:
  WholeFileBlocks(std::span<const InputFile> files, Tokens tokens)
      : files_(files), tokens_(tokens) {}

  bool next(Block& block) {
    block.start_records(Splitting::chars);
    Alphabet alphabet;
    for (; !files_.empty() && !block.full(); files_ = files_.subspan(1)) {
      add(files_.front(), alphabet, block.coded);
      block.end_record(files_.front().name());
    }
    const auto names = std::make_shared<std::vector<std::string>>();
    for (Symbol symbol = 0; symbol < alphabet.size(); ++symbol) {
      names->emplace_back(alphabet.name(symbol));
    }
    block.names = names;
    return block.lines > 0;
  }

 private:
  void add(const InputFile& file, Alphabet& alphabet, Corpus& strings) const {
    const std::string bytes = file.read_all(line_limit);
    const auto add_name = [&](std::string_view name) { strings.add_symbol(alphabet.intern(name)); };
    std::size_t at = 0;
    while (at < bytes.size()) {
      const std::string_view rest = std::string_view(bytes).substr(at);
      const std::size_t length = code_point_length(rest);
      if (length == 0) {
        const auto line = std::ranges::count(std::span(bytes).first(at), '\n') + 1;
        throw InputError(place(file.name(), static_cast<std::size_t>(line)) + ": " +
                         EncodingError(bytes).what());
      }
      if (tokens_ == Tokens::chars) {
        add_name(rest.substr(0, length));
      }
      at += length;
    }
    if (tokens_ == Tokens::words) {
      std::string_view rest = bytes;
      for (auto word = take_word(rest); !word.empty(); word = take_word(rest)) {
        add_name(word);
      }
    }
    strings.end_word();
  }

  std::span<const InputFile> files_;
  Tokens tokens_;
};

}  // namespace langspan::io::detail
