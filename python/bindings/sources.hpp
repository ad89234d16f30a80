#pragma once

// Python's texts and lists of tokens as a `Source`. Text is read by the rules
// for files, so that a model gives the same verdicts here and in the program.

#include <algorithm>
#include <cmath>
#include <memory>
#include <pybind11/pybind11.h>
#include <string_view>
#include <vector>

#include <langspan/core/sample.hpp>
#include <langspan/io/detail/text/scan.hpp>
#include <langspan/io/detail/text/unicode.hpp>
#include <langspan/io/options.hpp>

namespace langspan::python {

namespace py = pybind11;

/// It lives as long as the `str`.
inline std::string_view utf8_of(py::handle text) {
  if (PyUnicode_IS_COMPACT_ASCII(text.ptr())) {
    return {static_cast<const char*>(PyUnicode_DATA(text.ptr())),
            static_cast<std::size_t>(PyUnicode_GET_LENGTH(text.ptr()))};
  }
  Py_ssize_t size = 0;
  const char* const bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
  if (bytes == nullptr) {
    throw py::error_already_set();
  }
  return {bytes, static_cast<std::size_t>(size)};
}

inline std::string_view composed(std::string_view text, io::detail::Spaces spaces,
                                 std::string& scratch) {
  // Below U+0300 nothing combines, and the only other space, U+00A0, starts with the byte C2.
  const bool settled =
      std::ranges::all_of(text, [](unsigned char byte) { return byte < 0xcc && byte != 0xc2; });
  return settled ? text : io::detail::normalized(text, spaces, scratch);
}

template <NameVisitor Visit>
void split_text(std::string_view text, const io::InputSettings& settings, Visit visit) {
  using namespace io::detail;
  std::string scratch;
  if (settings.tokens == Tokens::chars) {
    text = composed(text, Spaces::keep, scratch);
    for_each_name(settings.trim ? trimmed(text) : text, visit);
    return;
  }
  text = composed(text, Spaces::unify, scratch);
  for (auto word = take_word(text); !word.empty(); word = take_word(text)) {
    visit(word);
  }
}

/// A token's name is its `str`, so 7 and "7" are one symbol, as in a file.
inline std::string name_of(py::handle token) {
  if (token.is_none() || (PyFloat_Check(token.ptr()) && std::isnan(token.cast<double>()))) {
    throw InputError("a symbol is missing: it is " + std::string(py::repr(token)));
  }
  const py::str name(py::reinterpret_borrow<py::object>(token));
  if (utf8_of(name).empty()) {
    throw InputError("a symbol is the empty text");
  }
  std::string scratch;
  return std::string(composed(utf8_of(name), io::detail::Spaces::keep, scratch));
}

/// Remembers a number for the objects met lately. Most tokens are one of a few objects, whose
/// text then need not be read.
class RecentObjects {
 public:
  template <std::invocable<py::handle> Number>
  Symbol number(py::handle object, Number compute) {
    // Objects are 16 bytes apart or more, and a prime spreads any stride.
    Entry& entry = entries_[reinterpret_cast<std::uintptr_t>(object.ptr()) / 16 % entries_.size()];
    if (!entry.object.is(object)) {
      auto kept = py::reinterpret_borrow<py::object>(object);  // so its address is not reused
      entry.number = compute(kept);
      entry.object = std::move(kept);
    }
    return entry.number;
  }

 private:
  struct Entry {
    py::object object;
    Symbol number = 0;
  };

  std::array<Entry, 4093> entries_{};
};

/// For a string that is not text.
template <std::invocable<py::handle> Visit>
void for_each_token(py::handle string, Visit visit) {
  if (PyList_CheckExact(string.ptr())) {
    // The size is read afresh, since a token's `__str__` could change the list.
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(string.ptr()); ++i) {
      visit(PyList_GET_ITEM(string.ptr(), i));
    }
    return;
  }
  if (PyBytes_Check(string.ptr()) || PyAnySet_Check(string.ptr()) || PyDict_Check(string.ptr()) ||
      !py::isinstance<py::iterable>(string)) {
    throw py::type_error(std::string("a string is a str or a list of tokens, not ") +
                         Py_TYPE(string.ptr())->tp_name);
  }
  for (const py::handle token : py::tuple(py::reinterpret_borrow<py::object>(string))) {
    visit(token);
  }
}

/// Texts as the lines of a file, which the readers' tokenizer splits on all threads.
class LineSource final : public Source {
 public:
  /// Null unless every string is a `str` that could be a line.
  static std::shared_ptr<const Source> of(const py::tuple& strings, io::InputSettings& settings) {
    const auto source = std::make_shared<LineSource>();
    source->owner_ = strings;
    source->tokens_ = settings.tokens;
    source->lines_.reserve(strings.size());
    const bool trim = settings.trim || settings.tokens == Tokens::words;
    for (const py::handle string : strings) {
      if (!PyUnicode_Check(string.ptr())) {
        return nullptr;
      }
      const std::string_view line = trim ? io::detail::trimmed(utf8_of(string)) : utf8_of(string);
      if (has_break(line)) {
        return nullptr;
      }
      source->lines_.push_back(line);
      settings.keep_empty |= line.empty();
    }
    source->trim_ = settings.trim;
    return source;
  }

  Alphabet scan(const Work& work) const override {  // NOLINT(modernize-use-nodiscard)
    return detail::scan_batches(batches(), tokens_, work);
  }
  void scan_as(const Alphabet& known, const Work& work) const override {
    detail::scan_batches_as(batches(), known, work);
  }

 private:
  struct Batch : io::detail::BlockBatch {
    [[nodiscard]] Origins origins() const {
      return [this](std::size_t i) { return "string " + std::to_string(block.first_line + i); };
    }
  };

  /// Or another control character as low. It has no early exit, so that it vectorises.
  static bool has_break(std::string_view text) {
    unsigned char least = UINT8_MAX;
    for (const unsigned char byte : text) {
      least = std::min<unsigned char>(least, byte == '\t' ? ' ' : byte);
    }
    return least <= '\r';
  }

  [[nodiscard]] detail::BatchReader<Batch> batches() const {
    using enum io::detail::Splitting;
    return [this, next = std::size_t{0}, given = std::size_t{0}](Batch& batch) mutable {
      io::detail::Block& block = batch.block;
      block.start_records(tokens_ == Tokens::words ? words : (trim_ ? trimmed_chars : chars));
      block.first_line = next + 1;
      const std::size_t room = detail::next_chunk_size(given, io::detail::block_bytes);
      std::size_t size = 0;
      for (; next + block.lines < lines_.size() && size < room; ++block.lines) {
        size += lines_[next + block.lines].size() + 1;
      }
      block.text.resize(size);
      char* out = block.text.data();
      for (const std::string_view line : std::span(lines_).subspan(next, block.lines)) {
        out += line.copy(out, line.size());
        *out++ = '\n';
      }
      next += block.lines;
      given += size;
      return block.lines > 0;
    };
  }

  py::tuple owner_;
  std::vector<std::string_view> lines_;
  Tokens tokens_ = Tokens::chars;
  bool trim_ = false;
};

/// Texts and lists of tokens, in any mix. Notes in `settings` whether one is empty.
inline std::shared_ptr<const Source> read_strings(const py::tuple& strings,
                                                  io::InputSettings& settings) {
  if (auto lines = LineSource::of(strings, settings)) {
    return lines;
  }
  Sample sample(Alphabet(settings.tokens), Corpus{});
  const auto intern = [&](py::handle token) { return sample.alphabet.intern(name_of(token)); };
  RecentObjects recent;
  for (const py::handle string : strings) {
    if (PyUnicode_Check(string.ptr())) {
      split_text(utf8_of(string), settings, [&](std::string_view name) {
        sample.strings.add_symbol(sample.alphabet.intern(name));
      });
    } else {
      for_each_token(string, [&](py::handle token) {
        sample.strings.add_symbol(recent.number(token, intern));
      });
    }
    sample.strings.end_word();
    settings.keep_empty |= sample[sample.size() - 1].empty();
  }
  return std::make_shared<Sample>(std::move(sample));
}

}  // namespace langspan::python
