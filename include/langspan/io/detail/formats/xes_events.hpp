#pragma once

// How the attributes of an XES event give its name and time.

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include <langspan/io/detail/formats/csv.hpp>
#include <langspan/io/detail/formats/event_batch.hpp>
#include <langspan/io/detail/settings_choice.hpp>

namespace langspan::io::detail {

/// What a log declares before its traces.
struct XesDeclarations {
  /// The events' global attributes.
  std::map<std::string, std::string, std::less<>> defaults;
  /// The name and the list of keys of each.
  std::vector<std::pair<std::string, std::string>> classifiers;

  /// A key with spaces stands in single quotes, or else is the name of a global attribute.
  [[nodiscard]] std::vector<std::string> split_keys(std::string_view list) const {
    std::vector<std::string> keys;
    for (list = trimmed(list); !list.empty(); list = trimmed(list)) {
      std::size_t size = std::min(list.find(' '), list.size());
      for (const auto& [key, value] : defaults) {
        const bool whole = list == key || list.starts_with(key + ' ');
        size = whole ? std::max(size, key.size()) : size;
      }
      const std::size_t closing = list.starts_with('\'') ? list.find('\'', 1) : list.npos;
      keys.emplace_back(closing == list.npos ? list.substr(0, size) : list.substr(1, closing - 1));
      list.remove_prefix(closing == list.npos ? size : closing + 1);
    }
    return keys;
  }
};

/// The attributes of one event after another.
class XesEvent {
 public:
  XesEvent(const XesDeclarations& declared, const Columns& wanted) {
    const auto& classifiers = declared.classifiers;
    const auto named = std::ranges::find_if(classifiers, [&](const auto& classifier) {
      return case_folded(classifier.first) == case_folded(wanted.event);
    });
    by_default_ = wanted.event.empty();
    std::vector<std::string> keys{wanted.event};
    if (by_default_ ? !classifiers.empty() : named != classifiers.end()) {
      keys = declared.split_keys((by_default_ ? classifiers.begin() : named)->second);
    }
    slot_of(standard_event);
    slot_of(standard_transition);
    for (const std::string& key : keys) {
      class_.push_back(slot_of(key));
    }
    for (const std::string& key : wanted.times()) {
      times_.push_back(slot_of(key));
    }
    slots_[transition].fallback = "complete";
    for (Slot& slot : slots_) {
      const auto found = declared.defaults.find(slot.key);
      // OpenXES writes this where it means that there is no default.
      if (found != declared.defaults.end() && found->second != "__INVALID__") {
        slot.fallback = found->second;
      }
    }
    for (const auto& classifier : classifiers) {
      classifiers_.push_back(classifier.first);
    }
  }

  void start() {
    for (Slot& slot : slots_) {
      slot.value.clear();
    }
  }

  template <std::invocable Value>
  void set(std::string_view key, Value value) {
    if (const auto slot = std::ranges::find(slots_, key, &Slot::key); slot != slots_.end()) {
      slot->value = clean_(value());
    }
  }

  Symbol kind(EventKinds& kinds) {
    const auto is_known = [&](std::size_t slot) { return !value(slot).empty(); };
    const bool by_class = !by_default_ || (slots_[name].value.empty() && !class_.empty() &&
                                           std::ranges::all_of(class_, is_known));
    key_.clear();
    for (const std::size_t slot : by_class ? class_ : only_name_) {
      const std::string& part = required(slot);
      key_.append(key_.empty() ? "" : "+").append(slot == transition ? ascii_lower(part) : part);
    }
    const std::size_t size = key_.size();
    if (by_default_ && (!by_class || std::ranges::count(class_, transition) == 0)) {
      key_.append("\t").append(value(transition));
    }
    const std::uint32_t id = keys_.intern(key_);
    if (id == numbers_.size()) {
      numbers_.push_back(
          kinds.number(key_.substr(0, size), ascii_lower(trimmed(key_.substr(size)))));
    }
    return numbers_[id];
  }

  std::span<const std::string_view> times() {
    cells_.clear();
    for (const std::size_t slot : times_) {
      cells_.emplace_back(required(slot));
    }
    return cells_;
  }

 private:
  static constexpr std::size_t name = 0;
  static constexpr std::size_t transition = 1;

  struct Slot {
    std::string key;
    std::string value{};
    std::string fallback{};
  };

  std::size_t slot_of(std::string_view key) {
    const auto at = std::ranges::find(slots_, key, &Slot::key) - slots_.begin();
    if (at == std::ssize(slots_)) {
      slots_.push_back({std::string(key)});
    }
    return static_cast<std::size_t>(at);
  }

  [[nodiscard]] const std::string& value(std::size_t slot) const {
    return slots_[slot].value.empty() ? slots_[slot].fallback : slots_[slot].value;
  }

  [[nodiscard]] const std::string& required(std::size_t slot) const {
    if (!value(slot).empty()) {
      return value(slot);
    }
    const bool time = std::ranges::count(times_, slot) > 0;
    throw InputError("this event has no " + as_cell(slots_[slot].key) +
                     (time ? "; choose an attribute that all events have with --time"
                           : "; choose an attribute or classifier with --event") +
                     (time || classifiers_.empty()
                          ? ""
                          : " (the classifiers are " + list_cells(classifiers_) + ")"));
  }

  bool by_default_ = true;
  std::vector<Slot> slots_;
  /// The slots whose values make the event's class, and its time.
  std::vector<std::size_t> class_;
  std::vector<std::size_t> times_;
  std::vector<std::size_t> only_name_{name};
  std::vector<std::string> classifiers_;
  NameCleaner clean_;
  std::string key_;
  Interner<char> keys_;
  Word numbers_;
  std::vector<std::string_view> cells_;
};

}  // namespace langspan::io::detail
