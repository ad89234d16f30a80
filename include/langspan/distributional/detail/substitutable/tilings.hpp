#pragma once

// The substitutable grammar for any sample. The rules [uv] -> [u][v] serve only to cut a member
// into smaller members and terminals, so each class needs just the *tilings* of its members.

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <langspan/distributional/detail/substitutable/class_grammar.hpp>

namespace langspan::detail {

class TilingReader {
 public:
  TilingReader(const Alphabet& alphabet, const SubstringClasses& classes,
               const Occurrences& occurrences)
      : classes_(&classes),
        occurrences_(&occurrences),
        text_(classes.strings().symbols()),
        grammar_(alphabet, classes.class_count()) {}

  /// With `extra_start`, the start symbol is in no rule's body.
  Rules run(const Progress& progress, bool extra_start = false) {
    std::vector<bool> seen(classes_->class_count());
    std::vector<Code> starts;
    for (std::size_t string = 0; string < classes_->strings().size(); ++string) {
      if (const std::uint32_t one = classes_->class_of(classes_->whole(string)); !seen[one]) {
        seen[one] = true;
        starts.push_back(grammar_.of_class(one));
      }
    }
    if (starts.size() == 1 && !extra_start) {
      grammar_.start_with(starts[0]);
    } else {
      for (const Code start : starts) {
        grammar_.add_start(std::array{start});
      }
    }
    occurrences_->for_each_start(progress, "reading off rules", [&](auto places) {
      read(places);
      return true;
    });
    return grammar_.take();
  }

 private:
  using Code = ClassGrammar::Code;
  static constexpr Code none = UINT32_MAX;

  /// The text from the start in hand up to some end. Its tilings by smaller members all pass
  /// through `cut`; `block` derives those of the rest, which has no such place.
  struct Stretch {
    std::uint32_t cut = 0;
    /// `none` where members overlap, until a nonterminal is made for the alternatives.
    Code block = none;
    /// The stretch's own class, if it is a member.
    Code own = none;
    bool is_home = false;
    bool block_wanted = false;

    [[nodiscard]] std::uint32_t previous() const { return own == none ? cut : 0; }
    [[nodiscard]] Code last() const { return own == none ? block : own; }
  };

  void read(std::span<const Occurrences::FirstPlace> places) {
    start_ = places[0].begin;
    const std::uint32_t length = places.back().end - start_;
    stretches_.assign(length + 1, {});
    for (std::uint32_t end = 1; end <= length; ++end) {
      find_cut(end);
    }
    for (const auto& home : places) {
      stretches_[home.end - start_].is_home = true;
    }
    for (std::uint32_t end = length; end > 0; --end) {
      const Stretch& stretch = stretches_[end];
      if (stretch.is_home) {
        want(stretch.cut, 0);
      }
      if ((stretch.is_home || stretch.block_wanted) && stretch.block == none) {
        for_each_last_tile(end, [&](std::uint32_t begin, Code) { want(begin, stretch.cut); });
      }
    }
    for (std::uint32_t end = 1; end <= length; ++end) {
      if (stretches_[end].is_home || stretches_[end].block_wanted) {
        write(end);
      }
    }
  }

  void find_cut(std::uint32_t end) {
    Stretch& stretch = stretches_[end];
    std::uint32_t longest = end - 1;
    stretch.block = text_[start_ + end - 1];
    for (const auto& edge : occurrences_->ending_at(start_ + end)) {
      if (edge.begin <= start_) {
        stretch.own = edge.begin == start_ ? grammar_.of_class(edge.its_class) : none;
        break;
      }
      longest = edge.begin - start_;
      stretch.block = grammar_.of_class(edge.its_class);
    }
    for (stretch.cut = end - 1; stretch.cut > longest;) {
      stretch.cut = stretches_[stretch.cut].previous();
    }
    stretch.block = stretch.cut == longest ? stretch.block : none;
  }

  void want(std::uint32_t end, std::uint32_t begin) {
    for (; end > begin; end = stretches_[end].previous()) {
      stretches_[end].block_wanted = stretches_[end].own == none;
    }
  }

  /// Visits the tiles that end here, but for those whose every tiling a longer tile derives.
  template <std::invocable<std::uint32_t, Code> Visit>
  void for_each_last_tile(std::uint32_t end, Visit visit) {
    tiles_.assign(1, {end - 1, text_[start_ + end - 1]});
    for (const auto& edge : occurrences_->ending_at(start_ + end)) {
      if (edge.begin <= start_) {
        break;
      }
      const std::uint32_t begin = edge.begin - start_;
      tiles_.resize(tiles_.size() - (begin == end - 1 ? 1 : 0));
      tiles_.emplace_back(begin, grammar_.of_class(edge.its_class));
    }
    for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
      std::uint32_t passed = stretches_[tiles_[tile].first].previous();
      std::size_t longer = tile + 1;
      while (passed > 0 && longer < tiles_.size() && passed != tiles_[longer].first) {
        if (passed > tiles_[longer].first) {
          passed = stretches_[passed].previous();
        } else {
          ++longer;
        }
      }
      if (passed == 0 || longer == tiles_.size()) {
        visit(tiles_[tile].first, tiles_[tile].second);
      }
    }
  }

  /// Appends the form that derives the tilings between two cuts, and then `last`.
  void append_form(std::vector<Code>& codes, std::uint32_t begin, std::uint32_t end,
                   Code last) const {
    const auto first = static_cast<std::ptrdiff_t>(codes.size());
    codes.push_back(last);
    for (; end > begin; end = stretches_[end].previous()) {
      codes.push_back(stretches_[end].last());
    }
    std::reverse(codes.begin() + first, codes.end());
  }

  void add_rule(Code head, std::uint32_t end, Code last) {
    key_.assign(1, head);
    append_form(key_, 0, end, last);
    if (const std::size_t known = written_.size(); written_.intern(key_) == known) {
      grammar_.add(head, std::span(key_).subspan(1));
    }
  }

  void write(std::uint32_t end) {
    Stretch& stretch = stretches_[end];
    if (stretch.is_home && stretch.block == none && stretch.cut == 0) {
      for_each_last_tile(
          end, [&](std::uint32_t begin, Code tile) { add_rule(stretch.own, begin, tile); });
      return;
    }
    if (stretch.block == none) {
      key_.clear();
      for_each_last_tile(end, [&](std::uint32_t begin, Code tile) {
        append_form(key_, stretch.cut, begin, tile);
        key_.push_back(none);
      });
      stretch.block = block_for_key();
    }
    if (stretch.is_home) {
      add_rule(stretch.own, stretch.cut, stretch.block);
    }
  }

  /// The nonterminal whose alternatives are in `key_`, each followed by `none`.
  Code block_for_key() {
    const std::uint32_t block = blocks_.intern(key_);
    if (block == block_codes_.size()) {
      block_codes_.push_back(grammar_.fresh());
      for (auto begin = key_.begin(); begin != key_.end();) {
        const auto end = std::find(begin, key_.end(), none);
        grammar_.add(block_codes_.back(), {begin, end});
        begin = end + 1;
      }
    }
    return block_codes_[block];
  }

  const SubstringClasses* classes_;
  const Occurrences* occurrences_;
  WordView text_;
  ClassGrammar grammar_;
  Interner<Code> written_;
  Interner<Code> blocks_;
  std::vector<Code> block_codes_;

  // The start in hand. Positions count from it.
  std::uint32_t start_ = 0;
  std::vector<Stretch> stretches_;
  std::vector<std::pair<std::uint32_t, Code>> tiles_;
  std::vector<Code> key_;
};

}  // namespace langspan::detail
