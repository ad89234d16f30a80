#pragma once

// Learns the automaton of a class of words, such as names or numbers, by Angluin's L*. Characters
// that the oracle has not told apart share a group, and only one of each group is asked about.

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <langspan/distributional/detail/lexing/probes.hpp>
#include <langspan/grammar/detail/sort_by.hpp>
#include <langspan/grammar/lexing/detail/token_sampler.hpp>

namespace langspan::detail::lexing {

class WordAutomatonLearner {
 public:
  using Texts = std::vector<std::string>;
  /// Says of each text whether it is in the class.
  using Judge = std::function<std::vector<bool>(const Texts&)>;

  /// `base` is a member. Characters are first told apart before it, after it and within it.
  WordAutomatonLearner(Judge judge, const CharacterSet& letters, const std::string& base,
                       Texts suffixes)
      : judge_(std::move(judge)), suffixes_(std::move(suffixes)), groups_(1) {
    // A group's first letter stands for it, and few keywords have a q.
    for (const unsigned char letter : std::string_view("qQ1")) {
      groups_[0].insert(groups_[0].end(), letters[letter] ? 1 : 0, letter);
    }
    for (std::size_t letter = 0; letter < letters.size(); ++letter) {
      if (letters[letter] && std::ranges::count(groups_[0], letter) == 0) {
        groups_[0].push_back(letter);
      }
    }
    split_group(0, "", "");
    for (const std::string& after : {std::string(), suffixes_.back()}) {
      for (std::size_t group = groups_.size(); group-- > 0;) {
        // Letters and digits that can end a word can go on too.
        split_group(group, base, after, !after.empty());
      }
    }
    // A few letters that stand out, such as those of an exponent, are cheap to compare further.

    for (const std::string& after : suffixes_) {
      for (std::size_t group = groups_.size(); group-- > 0;) {
        if (groups_[group].size() <= few) {
          split_group(group, base, after);
        }
      }
    }
    add_suffixes_after(base);
  }

  /// Tells apart the characters that may follow this text, in the middle of a word.
  void look_after(const std::string& prefix) {
    for (std::size_t group = groups_.size(); group-- > 0;) {
      split_group(group, prefix, suffixes_.back());
    }
    add_suffixes_after(prefix);
  }

  /// Gives each of the letters a group of its own.
  void set_apart(const CharacterSet& letters) {
    for (std::size_t group = groups_.size(); group-- > 0;) {
      for (const std::size_t letter : std::vector(groups_[group])) {
        if (letters[letter] && groups_[group].size() > 1) {
          std::erase(groups_[group], letter);
          groups_.push_back({letter});
        }
      }
    }
  }

  /// Revises the automaton until it judges the seeds and its own samples rightly, or is too large.
  TokenAutomaton learn(const Texts& seeds, Random& random) {
    constexpr std::size_t most_rounds = 40;
    build();
    for (std::size_t round = 0; round < most_rounds && access_.size() < most_states; ++round) {
      const auto wrong = find_error(seeds, random);
      if (!wrong) {
        break;
      }
      revise(*wrong);
      build();
    }
    return automaton_;
  }

 private:
  static constexpr std::size_t few = 8;
  static constexpr std::size_t most_states = 36;
  static constexpr std::size_t tests_a_state = 8;

  bool is_member(const std::string& text) { return judge_({text})[0]; }

  /// Where the letters that stand out may come tells states apart.
  void add_suffixes_after(const std::string& prefix) {
    for (const std::vector<std::size_t>& group : groups_) {
      const std::string suffix = TokenAutomaton::text_of(group[0]) + suffixes_.back();
      if (group.size() <= few && is_member(prefix + suffix) &&
          std::ranges::count(suffixes_, suffix) == 0) {
        suffixes_.insert(suffixes_.end() - 1, suffix);
      }
    }
  }

  /// With `unless_usual`, a group is left whole if its first letter fits with and without `after`.
  void split_group(std::size_t group, const std::string& before, const std::string& after,
                   bool unless_usual = false) {
    const std::vector<std::size_t> letters = groups_[group];
    Texts texts;
    for (const std::size_t letter : letters) {
      texts.emplace_back(before).append(TokenAutomaton::text_of(letter)).append(after);
    }
    if (unless_usual && is_member(before + TokenAutomaton::text_of(letters[0])) &&
        is_member(texts[0])) {
      return;
    }
    const std::vector<bool> verdicts = judge_(texts);
    std::vector<std::size_t> others;
    groups_[group].clear();
    for (std::size_t i = 0; i < letters.size(); ++i) {
      (verdicts[i] == verdicts[0] ? groups_[group] : others).push_back(letters[i]);
    }
    if (!others.empty()) {
      groups_.push_back(std::move(others));
    }
  }

  std::vector<bool> row_of(const std::string& prefix) {
    Texts texts;
    for (const std::string& suffix : suffixes_) {
      texts.push_back(prefix + suffix);
    }
    return judge_(texts);
  }

  /// Closes the observation table, and reads the automaton off it.
  void build() {
    access_ = {""};
    automaton_.states.assign(1, {});
    std::map<std::vector<bool>, std::size_t> state_of{
        {std::vector<bool>(suffixes_.size()), TokenAutomaton::dead}};
    for (std::size_t from = 0; from < access_.size(); ++from) {
      for (const std::vector<std::size_t>& group : groups_) {
        const std::string prefix = access_[from] + TokenAutomaton::text_of(group[0]);
        const std::vector<bool> row = row_of(prefix);
        const std::size_t unused =
            access_.size() < most_states ? access_.size() : TokenAutomaton::dead;
        const std::size_t to = state_of.try_emplace(row, unused).first->second;
        if (to == access_.size()) {
          access_.push_back(prefix);
          automaton_.states.push_back({.accepting = row[0]});
        }
        for (const std::size_t letter : group) {
          automaton_.states[from].next[letter] = static_cast<std::uint8_t>(to);
        }
      }
    }
  }

  std::optional<std::string> find_error(const Texts& seeds, Random& random) {
    for (const std::string& seed : seeds) {
      if (!automaton_.accepts(seed) && is_member(seed)) {
        return seed;
      }
    }
    const TokenSampler sampler(automaton_);
    Texts samples(tests_a_state * access_.size());
    std::ranges::generate(samples, [&] { return sampler(random); });
    std::erase(samples, "");
    sort_by(samples, [](const std::string& sample) { return sample.size(); });
    const std::vector<bool> verdicts = judge_(samples);
    const auto wrong = std::ranges::find(verdicts, false);
    return wrong == verdicts.end() ? std::nullopt
                                   : std::optional(*(samples.begin() + (wrong - verdicts.begin())));
  }

  /// Walks along the word, putting its state's own prefix in place of what has been read. Where the
  /// verdict changes, either a letter differs from its group or a suffix is missing.
  void revise(const std::string& word) {
    const bool truth = is_member(word);
    std::size_t state = 0;
    for (std::size_t at = 0; at < word.size();) {
      const std::size_t letter = TokenAutomaton::letter_of(static_cast<unsigned char>(word[at]));
      at += code_point_length(std::string_view(word).substr(at));
      const std::string rest = word.substr(at);
      const auto group = std::ranges::find_if(
          groups_, [&](const auto& letters) { return std::ranges::count(letters, letter) > 0; });
      if (group == groups_.end()) {
        return;
      }
      if (is_member(access_[state] + TokenAutomaton::text_of(group->front()) + rest) != truth) {
        split_group(static_cast<std::size_t>(group - groups_.begin()), access_[state], rest);
        return;
      }
      state = automaton_.states[state].next[letter];
      if (state == TokenAutomaton::dead || is_member(access_[state] + rest) != truth) {
        suffixes_.push_back(rest);
        return;
      }
    }
  }

  Judge judge_;
  /// The first is empty.
  Texts suffixes_;
  std::vector<std::vector<std::size_t>> groups_;
  /// A prefix that leads to each state.
  Texts access_;
  TokenAutomaton automaton_;
};

}  // namespace langspan::detail::lexing
