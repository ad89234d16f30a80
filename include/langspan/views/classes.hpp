#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <langspan/views/view.hpp>

namespace langspan {

struct SymbolClass {
  /// Empty for a class that is written as its members.
  std::string name{};
  /// Not empty. The first stands for the class in the pieces.
  Word members{};
};

/// Replaces each symbol by its class, and erases those that have none. A tier is the case where
/// each class is one symbol.
class ClassView final : public View {
 public:
  /// `title` names the symbols that are kept; if it is empty they are listed.
  explicit ClassView(std::vector<SymbolClass> classes, std::string title = {})
      : classes_(std::move(classes)), title_(std::move(title)) {
    for (const SymbolClass& entry : classes_) {
      for (const Symbol member : entry.members) {
        images_.resize(std::max<std::size_t>(images_.size(), member + std::size_t{1}), no_symbol);
        images_[member] = entry.members.front();
      }
    }
  }

  static ViewPtr tier(WordView symbols) {
    std::vector<SymbolClass> classes;
    for (const Symbol symbol : symbols) {
      classes.push_back({.members = {symbol}});
    }
    return std::make_shared<ClassView>(std::move(classes));
  }

  static ViewPtr read(const Record& record, std::size_t alphabet_size) {
    if (record["kind"].text() == "tier") {
      return tier(record["symbols"].symbol_set(alphabet_size));
    }
    std::vector<SymbolClass> classes;
    for (const Record& entry : record["classes"].list()) {
      classes.push_back({entry["name"].text(), entry["members"].word(alphabet_size)});
      Record::require(!classes.back().members.empty(), "has an empty class");
    }
    return std::make_shared<ClassView>(std::move(classes), record["title"].text());
  }

  [[nodiscard]] bool is_named() const { return !classes_.empty() && !classes_[0].name.empty(); }

  /// What the symbol becomes; `no_symbol` if it is erased.
  [[nodiscard]] Symbol image(Symbol symbol) const {
    return symbol < images_.size() ? images_[symbol] : no_symbol;
  }

  void cut(const Text& text, Pieces& out) const override {
    const WordView word = text;
    for (std::size_t at = 0; at < word.size(); ++at) {
      if (const Symbol symbol = image(word[at]); symbol != no_symbol) {
        out.add(symbol, at);
      }
    }
    out.end_piece();
  }

  [[nodiscard]] bool keeps_prefixes() const override { return true; }
  [[nodiscard]] bool has_steps() const override { return true; }
  Symbol step(std::uint64_t& /*state*/, Symbol symbol) const override { return image(symbol); }

  [[nodiscard]] std::string lead_in(const Alphabet& alphabet) const override {
    if (kept().size() == alphabet.size()) {
      return "";
    }
    return "on the tier of " + (title_.empty() ? list_symbols(kept(), alphabet, "and") : title_) +
           ": ";
  }

  [[nodiscard]] std::string name_of(Symbol symbol, const Alphabet& alphabet) const override {
    for (const auto& [name, members] : classes_) {
      if (members.front() == symbol && (members.size() > 1 || !name.empty())) {
        return '[' + (name.empty() ? list_symbols(members, alphabet, "or") : display_class(name)) +
               ']';
      }
    }
    return View::name_of(symbol, alphabet);
  }

  [[nodiscard]] Record record() const override {
    const auto alone = [](const SymbolClass& c) { return c.members.size() == 1 && c.name.empty(); };
    if (title_.empty() && std::ranges::all_of(classes_, alone)) {
      return Record::of_kind("tier").with("symbols", Record::of_word(kept()));
    }
    Record list = Record::of_list();
    for (const auto& [name, members] : classes_) {
      list.items.push_back(
          Record{}.with("name", Record::of_text(name)).with("members", Record::of_word(members)));
    }
    return Record::of_kind("classes")
        .with("title", Record::of_text(title_))
        .with("classes", std::move(list));
  }

  /// A name such as "+back", quoted if it is anything more.
  static std::string display_class(const std::string& name) {
    const std::size_t sign = name.starts_with('+') || name.starts_with('-') ? 1 : 0;
    return name.substr(0, sign) + display_name(name.substr(sign));
  }

 private:
  [[nodiscard]] Word kept() const {
    Word symbols;
    for (Symbol symbol = 0; symbol < images_.size(); ++symbol) {
      if (images_[symbol] != no_symbol) {
        symbols.push_back(symbol);
      }
    }
    return symbols;
  }

  std::vector<SymbolClass> classes_;
  std::string title_;
  Word images_;
};

}  // namespace langspan
