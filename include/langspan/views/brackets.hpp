#pragma once

#include <string>
#include <utility>
#include <vector>

#include <langspan/views/view.hpp>

namespace langspan {

/// One piece for the inside of each bracket, and a last one for the top level. In each, a nested
/// bracket shows only its two ends. An inside is headed by its opening symbol, as part 1, and ends
/// with the symbol that closes it, if any does.
class BracketView final : public View {
 public:
  /// The lists are sorted. If `named`, an inside is headed by the symbol before the bracket too, as
  /// in `f ( x )`.
  BracketView(Word opens, Word closes, bool named = false)
      : opens_(std::move(opens)), closes_(std::move(closes)), named_(named) {}

  void cut(const Text& text, Pieces& out) const override {
    const WordView word = text;
    // The places of the symbols of all unfinished pieces, and where each inside starts among them.
    thread_local std::vector<std::size_t> pending;
    thread_local std::vector<std::size_t> starts;
    pending.clear();
    starts.clear();
    const auto write_from = [&](std::size_t start) {
      for (std::size_t i = start; i < pending.size(); ++i) {
        out.add(2 * word[pending[i]], pending[i]);
      }
      out.end_piece();
      pending.resize(start);
    };
    const auto write_inside = [&] {
      const std::size_t opened = pending[starts.back() - 1];
      if (named_ && opened > 0) {
        out.add(2 * word[opened - 1] + 1, opened - 1);
      }
      out.add(2 * word[opened] + 1, opened);
      write_from(starts.back());
      starts.pop_back();
    };
    for (std::size_t at = 0; at < word.size(); ++at) {
      pending.push_back(at);
      if (has_symbol(opens_, word[at])) {
        starts.push_back(pending.size());
      } else if (!starts.empty() && has_symbol(closes_, word[at])) {
        write_inside();
        pending.push_back(at);
      }
    }
    while (!starts.empty()) {
      write_inside();
    }
    write_from(0);
  }

  [[nodiscard]] std::size_t parts() const override { return 2; }
  [[nodiscard]] bool keeps_prefixes() const override { return true; }

  [[nodiscard]] std::string lead_in(const Alphabet& alphabet) const override {
    return "at each level of nesting, from " + list_symbols(opens_, alphabet, "or") + " to " +
           list_symbols(closes_, alphabet, "or") + ": ";
  }

  [[nodiscard]] std::string name_of(Symbol symbol, const Alphabet& alphabet) const override {
    return (symbol % 2 == 1 ? "inside " : "") + display_name(alphabet.name(symbol / 2));
  }

  [[nodiscard]] Record record() const override {
    return Record::of_kind("brackets")
        .with("opens", Record::of_word(opens_))
        .with("closes", Record::of_word(closes_))
        .with("named", Record::of_flag(named_));
  }

 private:
  Word opens_;
  Word closes_;
  bool named_;
};

}  // namespace langspan
