#pragma once

// The substitutable grammar for a sample that shows its language well. Most classes are then mere
// concatenations of a few *prime* ones, and a handful of rules does the work of millions.
//
// The rules are a guess, but the result is proved:
// - each rule cuts a member of its head into members, so the literal grammar derives it;
// - each class has one reduced form, which derives those of every tiling of its members. By
//   induction the form derives all that the class does.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <langspan/distributional/detail/substitutable/class_grammar.hpp>
#include <langspan/distributional/detail/substitutable/rewriter.hpp>

namespace langspan::detail {

class PrimeSearch {
 public:
  PrimeSearch(const Alphabet& alphabet, const SubstringClasses& classes,
              const Occurrences& occurrences)
      : classes_(&classes),
        occurrences_(&occurrences),
        grammar_(alphabet, classes.class_count()),
        shortest_(classes.class_count(), none) {}

  /// Nothing if the proof fails.
  std::optional<Rules> run(const Progress& progress) {
    const SubstringTable& members = classes_->members();
    std::size_t longest = 1;
    for (const WordView word : classes_->strings()) {
      longest = std::max(longest, word.size());
    }
    const Groups<std::uint32_t> by_length(longest + 1, [&](auto add) {
      for (std::uint32_t member = 0; member < members.size(); ++member) {
        add(members.place(member).length, member);
      }
    });
    for (std::uint32_t member = 0; member < members.size(); ++member) {
      std::uint32_t& first = shortest_[classes_->class_of(member)];
      first = first == none || members[member].size() < members[first].size() ? member : first;
    }
    // Apart from lists of words, the grammar that we hope for is small.
    mismatches_left_ = 300 + 2 * by_length[1].size();
    // Long members seldom bring new rules, so the proof is tried once before they are all seen.
    bool tried = false;
    std::size_t quiet = 0;
    for (std::size_t length = 1; length <= longest; ++length) {
      progress.step("looking for a small grammar", length, longest);
      const std::size_t before = mismatches_left_;
      if (!guess_rules(by_length[length])) {
        return std::nullopt;
      }
      quiet = mismatches_left_ == before ? quiet + by_length[length].size() : 0;
      if (length == longest || (quiet > 2000 && !std::exchange(tried, true))) {
        if (prove(progress)) {
          return add_starts() ? std::optional(grammar_.take()) : std::nullopt;
        }
      }
    }
    return std::nullopt;
  }

 private:
  using Code = ClassGrammar::Code;
  using State = Rewriter::State;
  static constexpr std::uint32_t none = UINT32_MAX;

  State reduced(std::uint32_t member) { return rewriter_.read(0, classes_->members()[member]); }

  /// A member that reduces unlike the shortest of its class makes the class prime.
  /// Returns false once that has happened too often.
  bool guess_rules(std::span<const std::uint32_t> members) {
    return std::ranges::all_of(members, [&](std::uint32_t member) {
      const std::uint32_t first = shortest_[classes_->class_of(member)];
      if (member != first && reduced(member) != reduced(first)) {
        add_rule(first);
        add_rule(member);
        --mismatches_left_;
      }
      return mismatches_left_ > 0 && !too_many_states();
    });
  }

  bool prove(const Progress& progress) {
    forms_.clear();
    for (const std::uint32_t member : shortest_) {
      if (forms_.size() % 1024 == 1023) {
        progress.step("proving the grammar", forms_.size(), shortest_.size());
      }
      forms_.push_back(reduced(member));
      if (too_many_states()) {
        return false;
      }
    }
    return occurrences_->for_each_start(progress, "proving the grammar",
                                        [&](auto places) { return check(places); });
  }

  /// If forms hardly ever repeat, there is little to gain.
  [[nodiscard]] bool too_many_states() const { return rewriter_.state_count() > 20'000'000; }

  /// The member's reduced form, if each nonterminal in it stands for a member of its class.
  std::optional<std::vector<Code>> tiling_of(std::uint32_t member) {
    const auto& place = classes_->members().place(member);
    std::vector<std::uint32_t> begins;
    State state = 0;
    for (std::uint32_t at = place.offset; const Symbol symbol : classes_->members()[member]) {
      state = rewriter_.read(state, symbol);
      begins.push_back(at++);
      begins.resize(rewriter_.length(state));
    }
    begins.push_back(place.offset + place.length);
    std::vector<Code> form = rewriter_.form(state);
    for (std::size_t at = 0; at < form.size(); ++at) {
      const auto matches = [&](const Occurrences::Edge& edge) {
        return edge.begin == begins[at] && grammar_.of_class(edge.its_class) == form[at];
      };
      if (!grammar_.is_terminal(form[at]) &&
          std::ranges::none_of(occurrences_->ending_at(begins[at + 1]), matches)) {
        return std::nullopt;
      }
    }
    return form;
  }

  void add_rule(std::uint32_t member) {
    const Code head = grammar_.of_class(classes_->class_of(member));
    if (const auto form = tiling_of(member); form && *form != std::vector{head}) {
      grammar_.add(head, *form);
      rewriter_.add_rule(head, *form);
    }
  }

  /// Whether the text from one start reduces alike however its last tile is chosen.
  bool check(std::span<const Occurrences::FirstPlace> places) {
    const WordView text = classes_->strings().symbols();
    const std::uint32_t start = places[0].begin;
    states_.assign(1, 0);
    readings_.assign(places.back().end - start, {});
    for (std::uint32_t end = start + 1; end <= places.back().end; ++end) {
      const State state = rewriter_.read(states_.back(), text[end - 1]);
      for (const auto& [begin, its_class] : occurrences_->ending_at(end)) {
        if (begin < start) {
          break;
        }
        Rewriter::Reading& reading = readings_[begin - start];
        reading = rewriter_.read_form(states_[begin - start], forms_[its_class], reading);
        if (reading.result != state) {
          return false;
        }
      }
      states_.push_back(state);
    }
    return !too_many_states();
  }

  bool add_starts() {
    std::vector<bool> added(shortest_.size());
    const std::size_t count = classes_->strings().size();
    for (std::size_t string = 0; string < count; ++string) {
      const std::uint32_t its_class = classes_->class_of(classes_->whole(string));
      if (!added[its_class]) {
        const auto form = tiling_of(shortest_[its_class]);
        if (!form) {
          return false;
        }
        grammar_.add_start(*form);
        added[its_class] = true;
      }
    }
    return true;
  }

  const SubstringClasses* classes_;
  const Occurrences* occurrences_;
  ClassGrammar grammar_;
  Rewriter rewriter_;
  std::size_t mismatches_left_ = 0;
  /// By class.
  std::vector<std::uint32_t> shortest_;
  std::vector<State> forms_;
  /// By position from the start in hand: the state there, and the last tile read from there.
  std::vector<State> states_;
  std::vector<Rewriter::Reading> readings_;
};

}  // namespace langspan::detail
