#pragma once

// XES event logs (IEEE 1849), streamed through expat.

#include <exception>
#include <expat.h>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <langspan/io/bytes/input_file.hpp>
#include <langspan/io/formats/cases.hpp>
#include <langspan/io/options.hpp>

namespace langspan::io {

inline constexpr Limit xml_nesting_limit{
    .what = "levels of nesting in an XES file", .most = 1000, .advice = "the file is damaged"};

namespace detail {

/// Collects the traces of one log after another.
class XesReader {
 public:
  explicit XesReader(const Progress& progress) : progress_(&progress) {}

  void read(const InputFile& file) {
    const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(XML_ParserCreate(nullptr),
                                                                         XML_ParserFree);
    parser_ = parser.get();
    file_ = file.name();
    default_transition_ = "complete";
    XML_SetUserData(parser_, this);
    XML_SetElementHandler(parser_, on_start, on_end);
    const ByteReader read = file.open();
    Buffer<char> bytes(block_bytes);
    for (std::size_t count = 1, total = 0; count > 0; total += count) {
      // expat starts again on a tag that is cut off, so a long one gets longer and longer reads.
      const auto parsed =
          static_cast<std::size_t>(std::max<XML_Index>(XML_GetCurrentByteIndex(parser_), 0));
      require_at(here(), line_limit, total - parsed);
      bytes.resize(block_bytes + total - parsed);
      count = read_fully(read, bytes);
      if (XML_Parse(parser_, bytes.data(), static_cast<int>(count), count == 0 ? 1 : 0) !=
          XML_STATUS_OK) {
        throw_failure(count == 0, total);
      }
      progress_->step("traces read", cases_.ids.size());
    }
    if (cases_.ids.size() == cases_.file_ends.back()) {
      throw InputError(file_ + ": the log has no traces");
    }
    cases_.file_ends.push_back(cases_.ids.size());
  }

  [[nodiscard]] bool lifecycle_varies() const { return transitions_.size() > 1; }

  Cases finish(bool with_lifecycle) && {
    if (!with_lifecycle) {
      Alphabet activities(Tokens::words);
      Word renumbered;
      for (Symbol event = 0; event < cases_.events.size(); ++event) {
        renumbered.push_back(
            activities.intern(cases_.events.name(event).substr(0, activity_sizes_[event])));
      }
      cases_.traces.renumber(renumbered);
      cases_.events = std::move(activities);
    }
    return std::move(cases_);
  }

 private:
  enum class Element : std::uint8_t { log, global, trace, event, other };

  [[nodiscard]] std::string here() const { return place(file_, XML_GetCurrentLineNumber(parser_)); }

  [[noreturn]] void throw_failure(bool at_end, std::size_t total) const {
    if (failure_) {
      std::rethrow_exception(failure_);
    }
    if (at_end) {
      throw InputError(total == 0 ? file_ + ": the file is empty"
                                  : here() + ": the XML is truncated");
    }
    const XML_Error error = XML_GetErrorCode(parser_);
    throw InputError(here() + ": the XML is malformed: " + XML_ErrorString(error) +
                     (error == XML_ERROR_INVALID_TOKEN
                          ? "; look for a bare & or <, or an encoding other than the declared one "
                            "(UTF-8 by default)"
                          : ""));
  }

  /// An exception must not pass through the C library.
  template <std::invocable<XesReader&> Step>
  static void guard(void* self, Step step) {
    auto& reader = *static_cast<XesReader*>(self);
    try {
      if (!reader.failure_) {
        step(reader);
      }
    } catch (...) {
      reader.failure_ = std::current_exception();
      XML_StopParser(reader.parser_, XML_FALSE);
    }
  }
  static void on_start(void* self, const char* tag, const char** attributes) {
    guard(self, [&](XesReader& reader) { reader.start(tag, attributes); });
  }
  static void on_end(void* self, const char* /*tag*/) {
    guard(self, [](XesReader& reader) { reader.end(); });
  }

  static std::string_view attribute(const char** attributes, std::string_view name) {
    while (*attributes != nullptr && *attributes != name) {
      attributes += 2;
    }
    return *attributes != nullptr ? attributes[1] : "";
  }

  void start(std::string_view tag, const char** attributes) {
    tag.remove_prefix(tag.find(':') + 1);  // a namespace prefix
    if (open_.empty()) {
      if (tag != "log") {
        throw InputError(here() + ": this is not an XES log; its outer element is " + quote(tag));
      }
      open_.push_back(Element::log);
      return;
    }
    if (open_.size() >= xml_nesting_limit.most) {
      require_at(here(), xml_nesting_limit, open_.size() + 1);
    }
    const Element parent = open_.back();
    Element element = Element::other;
    if (tag == "event") {
      if (parent != Element::trace) {
        throw InputError(here() + ": this event is outside any trace");
      }
      element = Element::event;
      activity_.clear();
      transition_ = default_transition_;
    } else if (parent == Element::log && tag == "trace") {
      element = Element::trace;
      id_ = here();
    } else if (parent == Element::log && tag == "global") {
      element = attribute(attributes, "scope") == "trace" ? Element::other : Element::global;
    } else {
      set(parent, attribute(attributes, "key"), attribute(attributes, "value"));
    }
    open_.push_back(element);
  }

  void set(Element owner, std::string_view key, std::string_view value) {
    const auto clean = [&] {
      return squeezed(normalized(value, Spaces::unify, composed_), squeezed_);
    };
    if (key == "concept:name" && owner == Element::event) {
      activity_ = clean();
    } else if (key == "concept:name" && owner == Element::trace && !clean().empty()) {
      id_ = as_cell(clean());
    } else if (key == "lifecycle:transition" &&
               (owner == Element::event || owner == Element::global)) {
      (owner == Element::event ? transition_ : default_transition_) = ascii_lower(clean());
    }
  }

  void end() {
    const Element element = open_.back();
    open_.pop_back();
    if (element == Element::trace) {
      cases_.traces.end_word();
      cases_.ids.push_back(id_);
    } else if (element == Element::event) {
      const std::size_t size = activity_.size();
      if (size == 0) {
        throw InputError(here() + ": this event has no concept:name");
      }
      cases_.traces.add_symbol(cases_.events.intern(activity_.append("+").append(transition_)));
      if (activity_sizes_.size() < cases_.events.size()) {
        activity_sizes_.push_back(size);
        transitions_.insert(transition_);
      }
    }
  }

  const Progress* progress_;
  XML_Parser parser_ = nullptr;
  std::string file_;
  std::exception_ptr failure_;
  std::vector<Element> open_;
  std::string id_;
  std::string activity_;
  std::string transition_;
  std::string default_transition_;
  std::string composed_;
  std::string squeezed_;
  /// Until `finish`, each event is named "activity+transition".
  Cases cases_;
  std::vector<std::size_t> activity_sizes_;
  std::set<std::string> transitions_;
};

}  // namespace detail
}  // namespace langspan::io
