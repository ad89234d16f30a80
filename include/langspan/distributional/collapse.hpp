#pragma once

// Signs that a sample comes from a language that is not substitutable. Examples alone can never
// prove it, so these are warnings.

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <langspan/distributional/occurrences.hpp>
#include <langspan/grammar/parser.hpp>

namespace langspan {

struct Collapse {
  /// What the grammar now allows.
  std::string sign;
  /// The examples that caused it.
  std::vector<std::string> examples;

  [[nodiscard]] std::string message() const {
    std::string text = "the grammar is probably too general: " + sign + ". The cause is in ";
    for (const std::string& example : examples) {
      text += (&example == examples.data() ? "" : ", ") + quote(example);
    }
    return text;
  }
};

using CollapseHandler = std::function<void(const Collapse&)>;

namespace detail {

/// The distinct strings, shortest first.
inline std::vector<WordView> shortest_first(const Corpus& strings) {
  std::vector<WordView> sorted;
  for (const WordView word : strings) {
    sorted.push_back(word);
  }
  std::ranges::sort(sorted, [](WordView a, WordView b) {
    return a.size() != b.size() ? a.size() < b.size() : std::ranges::lexicographical_compare(a, b);
  });
  const auto repeats = std::ranges::unique(sorted, std::ranges::equal);
  sorted.erase(repeats.begin(), repeats.end());
  return sorted;
}

inline Corpus corpus_of(std::span<const WordView> words) {
  Corpus strings;
  for (const WordView word : words) {
    strings.add(word);
  }
  return strings;
}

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

/// The pairs (x, y) of symbols that each come in runs and are in half of the examples, with every x
/// before every y in every example.
inline std::vector<std::pair<Symbol, Symbol>> ordered_runs(const Corpus& strings,
                                                           std::size_t alphabet_size) {
  std::uint64_t doubled = 0;
  std::vector<std::uint64_t> earlier(alphabet_size);
  std::vector<std::size_t> holders(alphabet_size);
  for (const WordView word : strings) {
    std::uint64_t seen = 0;
    for (std::size_t at = 0; at < word.size(); ++at) {
      doubled |= at > 0 && word[at] == word[at - 1] ? Lookaround::mask_of(word[at]) : 0;
      earlier[word[at]] |= seen;
      holders[word[at]] += (seen & Lookaround::mask_of(word[at])) == 0 ? 1 : 0;
      seen |= Lookaround::mask_of(word[at]);
    }
  }
  std::vector<std::pair<Symbol, Symbol>> pairs;
  for (Symbol x = 0; x < alphabet_size; ++x) {
    for (Symbol y = 0; y < alphabet_size; ++y) {
      if (2 * std::min(holders[x], holders[y]) >= strings.size() &&
          ((doubled & earlier[y]) >> x & (doubled & ~earlier[x]) >> y & 1U) != 0) {
        pairs.emplace_back(x, y);
      }
    }
  }
  return pairs;
}

/// Looks for two such symbols that the grammar puts the other way round. To find the examples that
/// cause it, it learns again from a few of the shortest.
inline std::optional<Collapse> find_lost_order(const Corpus& strings, const Rules& grammar,
                                               const std::function<Rules(const Corpus&)>& learn) {
  const Alphabet& alphabet = grammar.alphabet;
  if (alphabet.size() > 63) {  // above that, `Lookaround` is not exact
    return std::nullopt;
  }
  const auto pairs = ordered_runs(strings, alphabet.size());
  if (pairs.empty()) {
    return std::nullopt;
  }
  const auto reversed_pair = [&](const Rules& rules) {
    const Lookaround lookaround(useful_form(rules));
    return std::ranges::find_if(pairs, [&](const auto& pair) {
      return (lookaround.after(pair.second, 0) & Lookaround::mask_of(pair.first)) != 0;
    });
  };
  auto pair = reversed_pair(grammar);
  if (pair == pairs.end()) {
    return std::nullopt;
  }
  const auto shows = [&](std::span<const WordView> some) {
    const auto found = reversed_pair(learn(corpus_of(some)));
    pair = found == pairs.end() ? pair : found;
    return found != pairs.end();
  };
  std::vector<WordView> causes = shortest_first(strings);
  std::size_t count = 2;
  while (count < causes.size() && !shows(std::span(causes).first(count))) {
    count *= 2;
  }
  // Each try learns again, so a sign that only many examples show is not traced further.
  const std::size_t most_tries = count <= 64 ? 64 : 0;
  causes.resize(std::min(count, causes.size()));
  for (std::size_t at = causes.size(), tries = 0; at > 0 && tries < most_tries; ++tries) {
    const std::size_t run = causes.size() > 8 && tries % 2 == 0 ? (at + 1) / 2 : 1;
    std::vector<WordView> fewer = causes;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(at - run),
                fewer.begin() + static_cast<std::ptrdiff_t>(at));
    const bool needless = shows(fewer);
    causes = needless ? fewer : causes;
    at -= needless || run == 1 ? run : 0;
  }
  Collapse collapse{"every example has each " + quote(alphabet.name(pair->first)) +
                        " before each " + quote(alphabet.name(pair->second)) +
                        ", but the grammar mixes them",
                    {}};
  for (const WordView word : std::span(causes).last(std::min<std::size_t>(causes.size(), 6))) {
    collapse.examples.push_back(alphabet.spell(word));
  }
  return collapse;
}

}  // namespace detail

}  // namespace langspan
