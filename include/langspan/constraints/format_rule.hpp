#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <langspan/constraints/rule.hpp>

namespace langspan::constraints {

/// So many symbols in a row, each from one set.
struct Field {
  static constexpr std::size_t unbounded = INT32_MAX;

  /// Sorted.
  Word symbols{};
  /// What one of them is called, such as "digit"; empty if they are to be listed.
  std::string noun{};
  std::size_t least = 1;
  std::size_t most = 1;
};

using Format = std::vector<Field>;

/// The string has one of a few formats, such as "3 digits, -, 2 capitals".
class FormatRule final : public Rule {
 public:
  explicit FormatRule(std::vector<Format> formats) : formats_(std::move(formats)) {}

  static RulePtr read(const Record& record, std::size_t symbols) {
    std::vector<Format> formats;
    for (const Record& fields : record["formats"].list()) {
      formats.emplace_back();
      for (const Record& field : fields.list()) {
        formats.back().push_back(
            {.symbols = field["symbols"].symbol_set(symbols),
             .noun = field["noun"].text(),
             .least = field["least"].below(Field::unbounded),
             .most = field.has("most") ? field["most"].below(Field::unbounded) : Field::unbounded});
      }
    }
    return std::make_shared<FormatRule>(std::move(formats));
  }

  [[nodiscard]] Record record() const override {
    Record formats = Record::of_list();
    for (const Format& format : formats_) {
      Record& fields = formats.items.emplace_back(Record::of_list());
      for (const Field& field : format) {
        fields.items.push_back(Record{}
                                   .with("symbols", Record::of_word(field.symbols))
                                   .with("noun", Record::of_text(field.noun))
                                   .with("least", Record::of_number(field.least)));
        if (field.most != Field::unbounded) {
          fields.items.back().set("most", Record::of_number(field.most));
        }
      }
    }
    return Record::of_kind("format").with("formats", std::move(formats));
  }

  [[nodiscard]] bool holds(const Text& text) const override { return best_match(text).whole; }
  [[nodiscard]] bool can_doom() const override { return true; }
  [[nodiscard]] bool is_doomed(const Text& prefix) const override {
    return best_match(prefix).read < prefix.size();
  }

  [[nodiscard]] Violation violation(const Text& text, const Names& names) const override {
    const std::size_t at = best_match(text).read;
    if (at == text.size()) {
      return {.detail = "it ends too soon"};
    }
    return {.detail = "broken by " + names(text[at]), .position = at};
  }

  /// Adds a format: the text's runs of the kinds of field that are known, and its other symbols.
  [[nodiscard]] Rules widened(const Text& text) const override {
    constexpr std::size_t most_formats = 24;
    if (formats_.size() >= most_formats) {
      return {};
    }
    std::vector<Format> wider = formats_;
    Format& added = wider.emplace_back();
    for (const Symbol symbol : text) {
      Field field = widest_field_with(symbol);
      if (!added.empty() && added.back().symbols == field.symbols) {
        added.back().least = ++added.back().most;
      } else {
        added.push_back(std::move(field));
      }
    }
    return {std::make_shared<FormatRule>(std::move(wider))};
  }

  [[nodiscard]] std::string sentence(const Names& names) const override {
    std::string text;
    for (const Format& format : formats_) {
      text += text.empty() ? "the string is " : "; or ";
      text += format.empty() ? "empty" : "";
      for (const Field& field : format) {
        text += (&field == format.data() ? "" : ", ") + describe(field, names);
      }
    }
    return text;
  }

 private:
  struct Match {
    /// How many symbols some format can start with.
    std::size_t read = 0;
    bool whole = false;
  };

  [[nodiscard]] Match best_match(WordView word) const {
    Match best;
    for (auto format = formats_.begin(); format != formats_.end() && !best.whole; ++format) {
      match(*format, word, best);
    }
    return best;
  }

  /// Follows the places where each field may end, which rise.
  static void match(const Format& format, WordView word, Match& best) {
    thread_local std::vector<std::size_t> starts;
    thread_local std::vector<std::size_t> ends;
    starts.assign(1, 0);
    for (auto field = format.begin(); field != format.end() && !starts.empty(); ++field) {
      ends.clear();
      std::size_t reach = 0;
      for (const std::size_t start : starts) {
        const std::size_t limit = std::min(word.size(), start + field->most);
        reach = std::max(reach, start);
        while (reach < limit && has_symbol(field->symbols, word[reach])) {
          ++reach;
        }
        const std::size_t first =
            std::max(start + field->least, ends.empty() ? 0 : ends.back() + 1);
        for (std::size_t end = first; end <= reach; ++end) {
          ends.push_back(end);
        }
      }
      best.read = std::max(best.read, reach);
      std::swap(starts, ends);
    }
    best.whole = !starts.empty() && starts.back() == word.size();
  }

  [[nodiscard]] Field widest_field_with(Symbol symbol) const {
    Field widest{.symbols = {symbol}};
    for (const Format& format : formats_) {
      for (const Field& field : format) {
        if (field.symbols.size() > widest.symbols.size() && has_symbol(field.symbols, symbol)) {
          widest = {.symbols = field.symbols, .noun = field.noun};
        }
      }
    }
    return widest;
  }

  static std::string describe(const Field& field, const Names& names) {
    std::string count = std::to_string(field.least);
    if (field.most != field.least) {
      count += field.most == Field::unbounded ? " or more" : " to " + std::to_string(field.most);
    }
    if (!field.noun.empty()) {
      return count + ' ' + field.noun + (field.most == 1 ? "" : "s");
    }
    const std::string symbols = names.any_of(field.symbols);
    const std::string one = field.symbols.size() == 1 ? symbols : '[' + symbols + ']';
    return count == "1" ? one : count + " of " + one;
  }

  std::vector<Format> formats_;
};

}  // namespace langspan::constraints
