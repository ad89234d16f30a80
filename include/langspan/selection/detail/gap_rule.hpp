#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <langspan/selection/detail/rule.hpp>

namespace langspan::choice {

/// "After a trigger, nothing banned may come until a release." This one shape says that events
/// precede, answer, exclude or alternate with each other, or are never neighbours. It needs one
/// bit of state, so that hundreds are checked in one vector. The lists are sorted.
struct Gap {
  /// The start of the string is a trigger.
  bool from_start = false;
  Word triggers{};
  /// Every symbol is a release, so that the ban covers the next place only.
  bool next_only = false;
  Word releases{};
  /// The end of the string is banned.
  bool bans_end = false;
  Word banned{};
};

class GapRule final : public Rule {
 public:
  static constexpr std::string_view kind = "gap";

  explicit GapRule(Gap gap) : gap_(std::move(gap)) {}

  /// Null if nothing is banned.
  static RulePtr make(Gap gap) {
    return gap.banned.empty() && !gap.bans_end ? nullptr
                                               : std::make_shared<GapRule>(std::move(gap));
  }

  static RulePtr read(RecordReader& in) {
    return std::make_shared<GapRule>(Gap{.from_start = in.flag(),
                                         .triggers = in.set(),
                                         .next_only = in.flag(),
                                         .releases = in.set(),
                                         .bans_end = in.flag(),
                                         .banned = in.set()});
  }

  [[nodiscard]] Record record() const override {
    Record record{.kind = std::string(kind)};
    record.number(gap_.from_start).list(gap_.triggers).number(gap_.next_only).list(gap_.releases);
    return record.number(gap_.bans_end).list(gap_.banned);
  }

  [[nodiscard]] const Gap& gap() const { return gap_; }
  [[nodiscard]] Standing standing() const override { return Standing::minor; }

  [[nodiscard]] bool holds(WordView word) const override { return !first_fault(word); }

  [[nodiscard]] Breach breach(WordView word, const Names& names) const override {
    const std::size_t at = first_fault(word).value_or(word.size());
    if (at == word.size()) {
      return {.detail = "broken at the end", .symbols = gap_.triggers};
    }
    return {.detail = "broken by " + names(word[at]), .position = at};
  }

  [[nodiscard]] RulePtr widened(WordView word) const override {
    // Only the list of unseen symbols gets this long, and it would be copied for each of them.
    if (gap_.banned.size() > 4096) {
      return nullptr;
    }
    Gap wider = gap_;
    if (const std::size_t at = first_fault(word).value_or(word.size()); at < word.size()) {
      std::erase(wider.banned, word[at]);
    } else {
      wider.bans_end = false;
    }
    return make(std::move(wider));
  }

  [[nodiscard]] RulePtr within(const Guarantee& guarantee) const override {
    const auto occurs = [&](Symbol symbol) { return has(guarantee.symbols, symbol); };
    if (!gap_.from_start && std::ranges::none_of(gap_.triggers, occurs)) {
      return shared_from_this();
    }
    std::vector<const Gap*> stricter;
    for (const RulePtr& rule : guarantee.rules) {
      const auto* other = dynamic_cast<const GapRule*>(rule.get());
      if (other != nullptr && other->is_armed_whenever(gap_)) {
        stricter.push_back(&other->gap_);
      }
    }
    Gap wider = gap_;
    wider.bans_end = gap_.bans_end && std::ranges::any_of(stricter, &Gap::bans_end);
    std::erase_if(wider.banned, [&](Symbol symbol) {
      return occurs(symbol) && std::ranges::none_of(stricter, [&](const Gap* other) {
               return has(other->banned, symbol);
             });
    });
    return make(std::move(wider));
  }

  [[nodiscard]] std::string sentence(const Names& names) const override {
    const std::string triggers =
        either(names, gap_.triggers, gap_.from_start ? "the start" : nullptr);
    const std::string banned = either(names, gap_.banned, gap_.bans_end ? "the end" : nullptr);
    if (gap_.next_only || gap_.releases.empty()) {
      return ban_sentence(names, triggers, banned);
    }
    const std::string releases = either(names, gap_.releases, nullptr);
    if (gap_.triggers.empty()) {
      return gap_.banned.empty() ? releases + " always occurs"
                                 : releases + " must come before " + banned;
    }
    if (!gap_.from_start && gap_.banned.empty()) {
      return triggers + " is always followed, sooner or later, by " + releases;
    }
    if (gap_.from_start && !gap_.bans_end && gap_.banned == gap_.triggers) {
      return "each " + banned + " needs a new " + releases + " before it";
    }
    return "after " + triggers + ", " + releases + " must come before " + banned;
  }

 private:
  /// The place of the first banned symbol, or the word's length for a banned end.
  [[nodiscard]] std::optional<std::size_t> first_fault(WordView word) const {
    bool armed = gap_.from_start;
    for (std::size_t i = 0; i < word.size(); ++i) {
      if (armed && has(gap_.banned, word[i])) {
        return i;
      }
      armed =
          (armed && !gap_.next_only && !has(gap_.releases, word[i])) || has(gap_.triggers, word[i]);
    }
    return armed && gap_.bans_end ? std::optional(word.size()) : std::nullopt;
  }

  [[nodiscard]] bool is_armed_whenever(const Gap& other) const {
    return (gap_.from_start || !other.from_start) &&
           std::ranges::includes(gap_.triggers, other.triggers) &&
           (other.next_only ||
            (!gap_.next_only && std::ranges::includes(other.releases, gap_.releases)));
  }

  static std::string either(const Names& names, WordView symbols, const char* boundary) {
    std::vector<std::string> items = names.each(symbols);
    if (boundary != nullptr) {
      items.emplace_back(boundary);
    }
    return listing(std::move(items), "or");
  }

  /// Lists what is allowed where that is shorter than what is banned.
  [[nodiscard]] std::string ban_sentence(const Names& names, const std::string& triggers,
                                         const std::string& banned) const {
    Word rest;
    for (Symbol symbol = 0; symbol < names.size(); ++symbol) {
      if (!has(gap_.banned, symbol)) {
        rest.push_back(symbol);
      }
    }
    const bool by_allowed = rest.size() < gap_.banned.size();
    if (gap_.next_only && gap_.triggers.empty()) {
      if (gap_.banned.empty()) {
        return "the string is never empty";
      }
      return by_allowed ? "the string starts with " + either(names, rest, nullptr) +
                              (gap_.bans_end ? "" : ", or is empty")
                        : "the string never starts with " + either(names, gap_.banned, nullptr) +
                              (gap_.bans_end ? ", nor is it empty" : "");
    }
    if (gap_.next_only && gap_.banned.empty()) {
      return "the string never ends with " + triggers;
    }
    if (gap_.next_only) {
      return by_allowed ? triggers + " is directly followed only by " +
                              either(names, rest, gap_.bans_end ? nullptr : "the end")
                        : triggers + " is never directly followed by " + banned;
    }
    if (gap_.triggers.empty()) {
      return banned + " never occurs";
    }
    if (by_allowed) {
      return rest.empty() ? "nothing comes after " + triggers
                          : "only " + either(names, rest, nullptr) + " may come after " + triggers;
    }
    return gap_.banned == gap_.triggers ? banned + " occurs at most once"
                                        : banned + " never comes after " + triggers;
  }

  Gap gap_;
};

}  // namespace langspan::choice
