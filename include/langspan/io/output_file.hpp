#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace langspan::io {

/// A file that appears whole or not at all: until `commit`, an older file of that name is
/// untouched. Whatever would keep it from being replaced is reported by the constructor.
/// "-" is standard output. It, devices and pipes are written directly. Writes are not buffered.
class OutputFile {
 public:
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes) const;
  void commit();

 private:
  class State;
  std::unique_ptr<State> state_;
};

inline void write_file(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace langspan::io

#ifndef LANGSPAN_COMPILED
#include <langspan/io/detail/output_file_impl.hpp>
#endif
