#pragma once

// XML through expat, with nothing skipped silently.

#include <array>
#include <exception>
#include <expat.h>
#include <iconv.h>
#include <memory>
#include <set>
#include <string>
#include <string_view>

#include <langspan/io/detail/text/lines.hpp>

namespace langspan::io::detail {

/// Calls `start` and `end` for each element. An `Error` that they throw gets its place.
class XmlParser {
 public:
  explicit XmlParser(std::string file) : file_(std::move(file)) {
    XML_Parser parser = parser_.get();
    XML_SetUserData(parser, this);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetUnknownEncodingHandler(parser, on_encoding, this);
    XML_SetNotStandaloneHandler(parser, on_outside_declarations);
    XML_SetEntityDeclHandler(parser, on_entity);
    XML_SetSkippedEntityHandler(parser, on_skipped);
    XML_SetExternalEntityRefHandler(parser, [](auto...) { return int{XML_STATUS_ERROR}; });
  }
  XmlParser(const XmlParser&) = delete;
  XmlParser& operator=(const XmlParser&) = delete;
  virtual ~XmlParser() = default;

  /// No bytes mark the end.
  void feed(std::string_view bytes) {
    const auto parsed = std::max<XML_Index>(XML_GetCurrentByteIndex(parser_.get()), 0);
    require_at(here(), line_limit, fed_ - static_cast<std::size_t>(parsed));
    fed_ += bytes.size();
    if (XML_Parse(parser_.get(), bytes.data(), static_cast<int>(bytes.size()),
                  bytes.empty() ? 1 : 0) != XML_STATUS_OK) {
      throw_failure(bytes.empty());
    }
  }

  /// For lines that another parser has read.
  void skip_lines(std::size_t count) { skipped_lines_ += count; }
  [[nodiscard]] std::size_t line() const {
    return skipped_lines_ + XML_GetCurrentLineNumber(parser_.get());
  }

 protected:
  /// The names and values of a tag's attributes.
  struct Attributes {
    const char** list;

    std::string_view operator[](std::string_view name) const {
      const char** at = list;
      while (*at != nullptr && *at != name) {
        at += 2;
      }
      return *at != nullptr ? at[1] : "";
    }
  };

  virtual void start(std::string_view tag, Attributes attributes) = 0;
  virtual void end() = 0;

  /// Among the bytes that were fed, where the current tag starts and whether it ends them.
  [[nodiscard]] std::size_t tag_start() const {
    return static_cast<std::size_t>(XML_GetCurrentByteIndex(parser_.get()));
  }
  [[nodiscard]] bool tag_is_last() const {
    return tag_start() + static_cast<std::size_t>(XML_GetCurrentByteCount(parser_.get())) == fed_;
  }

 private:
  [[nodiscard]] std::string here() const { return place(file_, line()); }

  [[noreturn]] void throw_failure(bool at_end) const {
    if (failure_) {
      std::rethrow_exception(failure_);
    }
    const XML_Error error = XML_GetErrorCode(parser_.get());
    std::string cause = std::string("the XML is malformed: ") + XML_ErrorString(error);
    if (at_end) {
      cause = "the XML is truncated";
    } else if (error == XML_ERROR_UNKNOWN_ENCODING) {
      cause = "the encoding " + quote(encoding_) + " cannot be read; convert the file to UTF-8";
    } else if (error == XML_ERROR_EXTERNAL_ENTITY_HANDLING) {
      cause = "this entity stands for another file, which is not read; put its text here";
    } else if (error == XML_ERROR_INVALID_TOKEN) {
      cause +=
          "; look for a bare & or <, or an encoding other than the declared one (UTF-8 by "
          "default)";
    }
    throw InputError(here() + ": " + cause);
  }

  /// An exception must not pass through the C library.
  template <std::invocable<XmlParser&> Step>
  static void guard(void* self, Step step) {
    auto& parser = *static_cast<XmlParser*>(self);
    if (parser.failure_) {
      return;
    }
    try {
      step(parser);
      return;
    } catch (...) {
      parser.failure_ = with_place(parser.here());
    }
    XML_StopParser(parser.parser_.get(), XML_FALSE);
  }

  static void on_start(void* self, const char* tag, const char** attributes) {
    guard(self, [&](XmlParser& parser) {
      if (parser.skips_entities_) {
        parser.require_known_entities();
      }
      parser.start(tag, {attributes});
    });
  }
  static void on_end(void* self, const char* /*tag*/) {
    guard(self, [](XmlParser& parser) { parser.end(); });
  }

  static int on_outside_declarations(void* self) {
    static_cast<XmlParser*>(self)->skips_entities_ = true;
    return XML_STATUS_OK;
  }
  static void on_entity(void* self, const char* name, int /*is_parameter*/, const char* /*value*/,
                        int /*size*/, const char* /*base*/, const char* /*system*/,
                        const char* /*public*/, const char* /*notation*/) {
    guard(self, [&](XmlParser& parser) { parser.entities_.insert(name); });
  }
  static void on_skipped(void* self, const char* name, int /*is_parameter*/) {
    guard(self, [&](XmlParser& /*parser*/) { refuse_entity(name); });
  }
  [[noreturn]] static void refuse_entity(std::string_view name) {
    throw InputError(
        "the entity " + quote(name) +
        " is declared in another file, which is not read; write its character instead");
  }

  /// In attributes, expat drops without a word the entities that an outside DTD may declare.
  void require_known_entities() {
    tag_.clear();
    XML_SetDefaultHandlerExpand(parser_.get(), [](void* self, const char* text, int size) {
      static_cast<XmlParser*>(self)->tag_.append(text, static_cast<std::size_t>(size));
    });
    XML_DefaultCurrent(parser_.get());
    XML_SetDefaultHandlerExpand(parser_.get(), nullptr);
    for (std::size_t at = 0; (at = tag_.find('&', at)) != std::string::npos;) {
      ++at;
      const std::string name = tag_.substr(at, tag_.find(';', at) - at);
      if (!name.starts_with('#') && !entities_.contains(name)) {
        refuse_entity(name);
      }
    }
  }

  /// Serves encodings of one byte a character, such as Windows-1252.
  static int on_encoding(void* self, const char* name, XML_Encoding* table) {
    static_cast<XmlParser*>(self)->encoding_ = name;
    iconv_t converter = ::iconv_open("WCHAR_T", name);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
      return XML_STATUS_ERROR;
    }
    bool single = true;
    for (int byte = 0; byte < 256; ++byte) {
      char from = static_cast<char>(byte);
      wchar_t to = 0;
      std::array<char*, 2> at{&from, reinterpret_cast<char*>(&to)};
      std::array<std::size_t, 2> left{1, sizeof to};
      errno = 0;
      ::iconv(converter, at.data(), left.data(), &at[1], &left[1]);
      single = single && errno != EINVAL;
      ::iconv(converter, nullptr, nullptr, &at[1], &left[1]);
      table->map[byte] = left[1] == 0 ? static_cast<int>(to) : -1;
    }
    ::iconv_close(converter);
    return single ? XML_STATUS_OK : XML_STATUS_ERROR;
  }

  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreate(nullptr),
                                                                  XML_ParserFree};
  std::string file_;
  std::string encoding_;
  std::exception_ptr failure_;
  std::size_t fed_ = 0;
  std::size_t skipped_lines_ = 0;
  bool skips_entities_ = false;
  std::set<std::string> entities_{"amp", "lt", "gt", "quot", "apos"};
  std::string tag_;
};

}  // namespace langspan::io::detail
