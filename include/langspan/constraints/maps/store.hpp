#pragma once

#include <array>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <langspan/constraints/support_rule.hpp>

namespace langspan::constraints {

/// The pairs of symbols that meet in a stack or a queue: brackets, calls and returns, jobs that end
/// in the order in which they began. A symbol that finds nothing to take meets `^`.
class Store final : public OccurrenceMap {
 public:
  /// The lists are sorted.
  Store(Word puts, Word takes, bool is_queue)
      : puts_(std::move(puts)), takes_(std::move(takes)), is_queue_(is_queue) {}

  void list(const Text& text, Occurrences& out) const override {
    const WordView word = text;
    thread_local Word held;
    held.clear();
    std::size_t front = 0;
    for (std::size_t at = 0; at < word.size(); ++at) {
      if (has_symbol(puts_, word[at])) {
        held.push_back(word[at]);
      } else if (has_symbol(takes_, word[at])) {
        Symbol taken = start_mark;
        if (front < held.size() && is_queue_) {
          taken = held[front++];
        } else if (front < held.size()) {
          taken = held.back();
          held.pop_back();
        }
        out.add(std::array{taken, word[at]}, at);
      }
    }
  }

  [[nodiscard]] bool looks_back() const override { return true; }
  [[nodiscard]] bool has_feature(WordView key) const override {
    return key.size() == key_header + 2;
  }

  [[nodiscard]] Record record() const override {
    return Record::of_kind(is_queue_ ? "queue" : "stack")
        .with("puts", Record::of_word(puts_))
        .with("takes", Record::of_word(takes_));
  }

  [[nodiscard]] std::string sentence(const FeatureSet& set, const Names& names) const override {
    std::map<Symbol, Word> closed_by;
    for (const Word& key : set.features) {
      closed_by[key.back()].push_back(key[key_header]);
    }
    std::vector<std::string> clauses;
    clauses.reserve(closed_by.size());
    for (const auto& [take, puts] : closed_by) {
      clauses.push_back(names(take) + (set.only ? " closes " : " never closes ") +
                        names.any_of(puts));
    }
    return (is_queue_ ? "first opened, first closed: " : "last opened, first closed: ") +
           listing(std::move(clauses), "and", names.longest);
  }

 private:
  Word puts_;
  Word takes_;
  bool is_queue_;
};

}  // namespace langspan::constraints
