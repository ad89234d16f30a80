#pragma once

// The class of the words that may stand at one place of an example.

#include <algorithm>
#include <string>
#include <vector>

#include <langspan/distributional/detail/lexing/word_automaton.hpp>
#include <langspan/grammar/lexing/lexer.hpp>

namespace langspan::detail::lexing {

/// Whether a sign comes twice after its start, as in a date. Such a class has too many states to be
/// learned exactly.
inline bool is_compound_number(std::string_view word) {
  return is_digit(word[0]) && std::ranges::any_of(word, [&](char c) {
           return is_sign(c) && std::ranges::count(word, c) > 1;
         });
}

class WordClassLearner {
 public:
  using Texts = std::vector<std::string>;

  /// `base` is accepted at the site. Words may hold signs only if the language is `spaced`.
  WordClassLearner(Teacher& teacher, Site site, std::string base, bool spaced)
      : teacher_(&teacher),
        site_(std::move(site)),
        base_(std::move(base)),
        numbers_(is_digit(base_[0]) || is_sign(base_[0])),
        spaced_(spaced) {}

  /// The seeds are other words of the examples, which may or may not be in the class.
  TokenKind learn(const Texts& seeds, Random& random) {
    CharacterSet letters = characters_of(spaced_ ? (numbers_ ? "+-." : "$-.") : "");
    for (std::size_t letter = 0; letter <= beyond_ascii; ++letter) {
      letters[letter] = letters[letter] || in_word(TokenAutomaton::text_of(letter)[0]);
    }
    for (const std::string& seed : seeds) {
      letters |= characters_of(seed);
    }
    // Where two words may stand side by side, a space proves nothing.
    splits_show_ = spaced_ && !teacher_->ask(site_.with(base_ + ' ' + base_));
    const Texts suffixes = !numbers_ ? Texts{"", base_.substr(last_character(base_))}
                           : spaced_ ? Texts{"", ".1", "+1", "01", "1.1", "1"}
                                     : Texts{"", "1"};
    WordAutomatonLearner learner([this](const Texts& texts) { return judge(texts); }, letters,
                                 base_, suffixes);
    if (numbers_ && spaced_) {
      learner.look_after("0");  // the mark of a base, as in 0x1
      learner.set_apart(characters_of("+-."));
    }
    TokenKind kind{.automaton = learner.learn(seeds, random)};
    keep_to_tested(kind, seeds, random);
    return kind;
  }

  /// The words that differ from the base only in their digits.
  TokenKind learn_shape(Random& random) {
    TokenKind kind;
    std::vector<TokenAutomaton::State>& states = kind.automaton.states;
    states.resize(1);
    for (std::size_t at = 0; at < base_.size() && states.size() < TokenAutomaton::dead; ++at) {
      const auto byte = static_cast<unsigned char>(base_[at]);
      if (TokenAutomaton::continues_character(byte) ||
          (at > 0 && is_digit(base_[at]) && is_digit(base_[at - 1]))) {
        continue;
      }
      const auto next = static_cast<std::uint8_t>(states.size());
      states.back().next[TokenAutomaton::letter_of(byte)] = next;
      states.emplace_back();
      for (std::size_t digit = '0'; digit <= '9' && is_digit(base_[at]); ++digit) {
        states[next - 1].next[digit] = states[next].next[digit] = next;
      }
    }
    states.back().accepting = true;
    kind.spellings = {base_};
    for (std::size_t i = 0; i < tests; ++i) {
      std::string other = kind.spellings.back();
      char& c = other[random.below(other.size())];
      c = is_digit(c) ? static_cast<char>('0' + random.below(10)) : c;
      if (other != kind.spellings.back() && teacher_->ask(site_.with(other))) {
        kind.spellings.push_back(other);
      }
    }
    return kind;
  }

 private:
  static constexpr std::size_t tests = 32;

  static std::size_t last_character(std::string_view text) {
    std::size_t at = text.size() - 1;
    while (at > 0 && TokenAutomaton::continues_character(static_cast<unsigned char>(text[at]))) {
      --at;
    }
    return at;
  }

  /// A word is in the class if it starts like the base, is accepted, and is one token.
  std::vector<bool> judge(const Texts& texts) {
    const auto starts_well = [&](const std::string& text) {
      return !text.empty() && numbers_ == (is_digit(text[0]) || is_among(text[0], "+-.")) &&
             std::ranges::any_of(text, numbers_ ? is_digit : in_word);
    };
    Texts asked;
    std::ranges::copy_if(texts, std::back_inserter(asked), starts_well);
    const std::vector<bool> accepted = ask_at(*teacher_, site_, asked);
    std::vector<bool> verdicts;
    for (std::size_t i = 0; const std::string& text : texts) {
      verdicts.push_back(starts_well(text) && accepted[i++] && is_one_token(text));
    }
    return verdicts;
  }

  /// `1e+5` is one token and `1+5` is three, because a space may stand in the second.
  bool is_one_token(const std::string& text) {
    for (std::size_t at = 1; at < text.size(); ++at) {
      const bool at_sign = is_sign(text[at - 1]) || is_sign(text[at]);
      const bool at_suffix =
          numbers_ && splits_show_ && is_digit(text[at - 1]) && !is_digit(text[at]);
      // In a list, two numbers may be neighbours too, so a point between digits is not in doubt.
      const bool at_point = numbers_ && !splits_show_ && std::ranges::count(text, '.') == 1 &&
                            (text[at] == '.' || text[at - 1] == '.');
      if ((at_sign || at_suffix) && !at_point &&
          teacher_->ask(site_.with(text.substr(0, at) + ' ' + text.substr(at)))) {
        return false;
      }
    }
    return true;
  }

  /// If the automaton still gives wrong words, the class is spelled only in known right ways.
  void keep_to_tested(TokenKind& kind, const Texts& seeds, Random& random) {
    const TokenSampler sampler(kind.automaton);
    Texts samples(tests / 2);
    std::ranges::generate(samples, [&] { return sampler(random); });
    // Numbers with exponents and the like often have a limited range too.
    constexpr std::size_t plain_states = 4;
    if ((!numbers_ || kind.automaton.states.size() <= plain_states) &&
        std::ranges::count(ask_at(*teacher_, site_, samples), false) == 0) {
      return;
    }
    samples.resize(6 * tests);
    std::ranges::generate(samples, [&] { return sampler(random); });
    samples.insert(samples.end(), seeds.empty() ? 0 : 1, base_);
    for (std::size_t i = 0; const bool member : ask_at(*teacher_, site_, samples)) {
      kind.spellings.insert(kind.spellings.end(), member ? 1 : 0, samples[i++]);
    }
  }

  Teacher* teacher_;
  Site site_;
  std::string base_;
  bool numbers_;
  bool spaced_;
  bool splits_show_ = false;
};

}  // namespace langspan::detail::lexing
