#pragma once

// The signs of collapse that the classes of substrings show.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <langspan/distributional/collapse.hpp>
#include <langspan/distributional/detail/shortest_first.hpp>
#include <langspan/distributional/detail/substitutable/substring_classes.hpp>

namespace langspan::detail {

/// Looks at members uv that are cut into two members u and v.
class AbsorptionSearch {
 public:
  AbsorptionSearch(const Alphabet& alphabet, const SubstringClasses& classes)
      : alphabet_(&alphabet), classes_(&classes), has_example_(classes.class_count()) {
    for (std::size_t string = 0; string < classes.strings().size(); ++string) {
      has_example_[classes.class_of(classes.whole(string))] = true;
    }
    const SubstringTable& members = classes.members();
    std::vector<std::size_t> uses(alphabet.size());
    for (const Symbol symbol : classes.strings().symbols()) {
      ++uses[symbol];
    }
    text_share_.resize(classes.class_count());
    for (std::uint32_t member = 0; member < members.size(); ++member) {
      if (members.place(member).length == 1) {
        text_share_[classes.class_of(member)] += uses[members[member][0]];
      }
    }
  }

  std::optional<Collapse> run() {
    const SubstringTable& members = classes_->members();
    // Short members show a collapse as well as long ones, and say more to a reader.
    constexpr std::size_t longest = 24;
    const Groups<std::uint32_t> by_length(longest + 1, [&](auto add) {
      for (std::uint32_t member = 0; member < members.size(); ++member) {
        if (members.place(member).length <= longest) {
          add(members.place(member).length, member);
        }
      }
    });
    for (std::size_t length = 2; length <= longest; ++length) {
      for (const std::uint32_t member : by_length[length]) {
        for (std::size_t cut = 1; cut < length && work_++ < 200'000; ++cut) {
          if (auto found = examine(member, cut)) {
            return found;
          }
        }
      }
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::uint32_t find(std::size_t offset, std::size_t length) const {
    return classes_->members().find(classes_->members().query(offset, length));
  }

  [[nodiscard]] std::string text_of(std::uint32_t member) const {
    return quote(alphabet_->spell(classes_->members()[member]));
  }

  [[nodiscard]] std::optional<Collapse> examine(std::uint32_t member, std::size_t cut) {
    const auto& place = classes_->members().place(member);
    const std::uint32_t left = find(place.offset, cut);
    const std::uint32_t right = find(place.offset + cut, place.length - cut);
    if (left == SubstringTable::absent || right == SubstringTable::absent) {
      return std::nullopt;
    }
    const std::uint32_t own = classes_->class_of(member);
    const WordView word = classes_->members()[member];
    const bool left_alike = classes_->class_of(left) == own;
    const bool right_alike = classes_->class_of(right) == own;
    if (commute(word.first(cut), word.subspan(cut))) {
      return std::nullopt;
    }
    if (!left_alike && !right_alike) {
      return word.size() == 2 ? examine_swap(member, left, right) : std::nullopt;
    }
    if (left_alike && right_alike) {
      if (has_example_[own] || 2 * text_share_[own] > classes_->strings().symbols().size()) {
        return report(text_of(left) + ", " + text_of(right) + " and " + text_of(member) +
                          " replace each other, so such pieces can be strung together freely",
                      {member, left, right});
      }
    } else if (const std::uint32_t added = left_alike ? right : left;
               has_example_[classes_->class_of(added)] && !has_example_[own] && !repeats(added)) {
      return report(text_of(member) + " replaces " + text_of(left_alike ? left : right) +
                        ", so whole strings can be inserted into each other",
                    {member, left_alike ? left : right, added});
    }
    return std::nullopt;
  }

  /// For a member of two symbols.
  std::optional<Collapse> examine_swap(std::uint32_t member, std::uint32_t left,
                                       std::uint32_t right) {
    const std::uint32_t own = classes_->class_of(member);
    const std::uint32_t first = classes_->class_of(left);
    const std::uint32_t second = classes_->class_of(right);
    const WordView text = classes_->strings().symbols();
    if (first == second || has_example_[own] ||
        2 * (text_share_[first] + text_share_[second]) <= text.size()) {
      return std::nullopt;
    }
    const WordView word = classes_->members()[member];
    work_ += text.size() / 64;
    const auto place = std::ranges::search(text, std::array{word[1], word[0]});
    const std::uint32_t swapped =
        place.empty() ? SubstringTable::absent : find(place.begin() - text.begin(), 2);
    if (swapped == SubstringTable::absent || classes_->class_of(swapped) != own) {
      return std::nullopt;
    }
    return report(text_of(member) + " replaces " + text_of(swapped) + ", so order is lost",
                  {member, swapped});
  }

  /// Whether both repeat one string. In a language such as (ab)ⁿ, pieces absorb each other
  /// harmlessly.
  static bool commute(WordView a, WordView b) {
    const auto at = [](WordView x, WordView y, std::size_t i) {
      return i < x.size() ? x[i] : y[i - x.size()];
    };
    for (std::size_t i = 0; i < a.size() + b.size(); ++i) {
      if (at(a, b, i) != at(b, a, i)) {
        return false;
      }
    }
    return true;
  }

  /// Whether the member repeats the same string as an example of another length.
  bool repeats(std::uint32_t member) {
    const WordView word = classes_->members()[member];
    work_ += classes_->strings().size() / 16;
    return std::ranges::any_of(classes_->strings(), [&](WordView other) {
      return other.size() != word.size() && commute(word, other);
    });
  }

  [[nodiscard]] Collapse report(std::string sign,
                                std::initializer_list<std::uint32_t> members) const {
    Corpus causes;
    for (const std::uint32_t member : members) {
      for (const std::uint32_t string : classes_->witnesses(member)) {
        causes.add(classes_->strings()[string]);
      }
    }
    Collapse collapse{std::move(sign), {}};
    for (const WordView word : shortest_first(causes)) {
      collapse.examples.push_back(alphabet_->spell(word));
    }
    return collapse;
  }

  const Alphabet* alphabet_;
  const SubstringClasses* classes_;
  std::vector<bool> has_example_;
  /// How many of the sample's symbols are by themselves members of each class.
  std::vector<std::size_t> text_share_;
  std::size_t work_ = 0;
};

}  // namespace langspan::detail
