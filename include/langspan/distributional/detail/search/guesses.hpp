#pragma once

// Strings that may show where a draft is wrong: smaller versions of a counterexample, and
// combinations of known classes that no example shows.

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include <langspan/distributional/detail/oracles/teacher.hpp>
#include <langspan/distributional/detail/search/phrases.hpp>
#include <langspan/distributional/detail/search/sentences.hpp>
#include <langspan/grammar/detail/sort_by.hpp>

namespace langspan::detail::search {

/// How a guess was made from a member.
enum class Move : std::uint8_t {
  // To cut down a counterexample:
  shorten,
  keep,
  cut,
  swap,
  // To vary a rule. Joining tries one more terminal in a class of terminals.
  repeat,
  drop,
  rewrite,
  insert,
  join,
  spell,
};
inline constexpr std::size_t move_count = static_cast<std::size_t>(Move::spell) + 1;

struct Guess {
  Move move;
  Word word;
};

using Wanted = std::function<bool(const Guess&)>;

struct Span {
  std::size_t begin;
  std::size_t end;
};

/// The non-empty spans of a form, longest first; of a long form, a random choice of them.
inline std::vector<Span> spans_of(std::size_t length) {
  constexpr std::size_t most = 20'000;
  const std::size_t one_in = length * length / 2 / most + 1;
  Random random(length);
  std::vector<Span> spans;
  for (std::size_t size = length; size > 0; --size) {
    for (std::size_t begin = random.below(one_in); begin + size <= length; begin += one_in) {
      spans.push_back({.begin = begin, .end = begin + size});
    }
  }
  return spans;
}

/// Replaces the word by the guess, if that is shorter and wanted.
inline bool try_shorter(Word& word, Guess guess, const Wanted& wanted) {
  if (guess.word.size() >= word.size() || !wanted(guess)) {
    return false;
  }
  word = std::move(guess.word);
  return true;
}

/// Replaces a phrase that the draft derives by the shortest of its class.
inline bool shorten(const Draft& draft, Word& word, const Wanted& wanted) {
  const Sentences sentences(draft);
  std::vector<std::pair<Span, Nonterminal>> phrases;
  Phrases(draft, word).for_each([&](Nonterminal head, std::size_t begin, std::size_t end) {
    if (head != start && end - begin > sentences.least_length(head)) {
      phrases.push_back({{.begin = begin, .end = end}, head});
    }
  });
  sort_by(phrases, [&](const auto& phrase) {
    const auto [begin, end] = phrase.first;
    return (word.size() - (end - begin)) * word.size() + begin;  // longest first, then leftmost
  });
  return std::ranges::any_of(phrases, [&](const auto& phrase) {
    const auto& [span, head] = phrase;
    const Word shortest = sentences.shortest(head);
    return try_shorter(word, {Move::shorten, splice(word, span.begin, span.end, shortest)}, wanted);
  });
}

/// Keeps one span alone, or cuts one out.
inline bool cut_down(Word& word, const Wanted& wanted) {
  const std::vector<Span> spans = spans_of(word.size());
  const auto keep = [&](Span span) {
    return try_shorter(word, {Move::keep, slice(word, span.begin, span.end)}, wanted);
  };
  const auto cut = [&](Span span) {
    return try_shorter(word, {Move::cut, splice(word, span.begin, span.end, {})}, wanted);
  };
  return std::ranges::any_of(std::vector(spans.rbegin(), spans.rend()), keep) ||
         std::ranges::any_of(spans, cut);
}

/// Replaces any span by the shortest string of any class.
inline bool swap_span(const Draft& draft, Word& word, const Wanted& wanted) {
  const Sentences sentences(draft);
  std::vector<Word> fillers;
  for (Nonterminal head = start + 1; head < draft.nonterminal_count(); ++head) {
    if (sentences.is_productive(head)) {
      fillers.push_back(sentences.shortest(head));
    }
  }
  sort_by_length(fillers);
  return std::ranges::any_of(spans_of(word.size()), [&](Span span) {
    return std::ranges::any_of(fillers, [&](const Word& filler) {
      return try_shorter(word, {Move::swap, splice(word, span.begin, span.end, filler)}, wanted);
    });
  });
}

/// The first terminal of each block, and the terminals that have none.
inline Word letters_of(const Draft& draft) {
  Word letters;
  for (Symbol terminal = 0; terminal < draft.block_of().size(); ++terminal) {
    if (draft.representative(terminal) == terminal) {
      letters.push_back(terminal);
    }
  }
  return letters;
}

/// Sentences in which the rule is changed a little: a span is left out or doubled, or a filler
/// takes the place of a symbol, of the whole body, or of nothing.
inline void vary_rule(const Draft& draft, const Sentences& sentences, std::size_t r,
                      const std::vector<Word>& fillers, std::vector<Guess>& found) {
  constexpr std::size_t longest_span = 12;
  constexpr std::size_t longest_body = 100;
  const Rule& rule = draft.rules()[r];
  const Word body = form_of(rule);
  if (body.size() > longest_body) {
    return;
  }
  const auto add = [&](Move move, std::size_t begin, std::size_t end, WordView filler) {
    const Word form = sentences.enclose(rule.head, splice(body, begin, end, filler));
    found.push_back({.move = move, .word = sentences.shortest(form)});
  };
  const auto is_usual_place = [&](std::size_t at) {
    const Place place = sentences.usual_place(nonterminal_of(body[at]));
    return place.rule == r && rule.body[at] == Item::variable(place.child);
  };
  for (const auto& [begin, end] : spans_of(body.size())) {
    if (end - begin <= longest_span || end - begin == body.size()) {
      add(Move::drop, begin, end, {});
      add(Move::repeat, begin, begin, slice(body, begin, end));
    }
  }
  for (const Word& filler : fillers) {
    const bool letter = filler.size() == 1;
    add(letter && body.size() == 1 ? Move::join : Move::rewrite, 0, body.size(), filler);
    add(Move::insert, body.size(), body.size(), filler);
    for (std::size_t at = 0; at < body.size(); ++at) {
      if (letter && draft.is_block(body[at]) && is_usual_place(at)) {
        add(Move::join, at, at + 1, filler);
      } else if (letter || is_nonterminal(body[at])) {
        add(Move::rewrite, at, at + 1, filler);
      }
      add(Move::insert, at, at, filler);
    }
  }
}

/// Each rule varied with each letter and the shortest string of each rule, and the shortest strings
/// of all; shortest first.
inline std::vector<Guess> variations(const Draft& draft) {
  constexpr std::size_t most_fillers = 200;
  const Sentences sentences(draft);
  std::vector<Word> fillers;
  for (const Symbol letter : letters_of(draft)) {
    fillers.push_back({letter});
  }
  for (std::size_t r = 0; r < draft.rules().size(); ++r) {
    if (sentences.is_useful(r)) {
      fillers.push_back(sentences.shortest(form_of(draft.rules()[r])));
    }
  }
  sort_by_length(fillers);
  fillers.resize(std::min(fillers.size(), most_fillers));
  std::vector<Guess> found;
  for (std::size_t r = 0; r < draft.rules().size(); ++r) {
    if (sentences.is_useful(r)) {
      vary_rule(draft, sentences, r, fillers, found);
    }
  }
  for (Word& word : short_words(letters_of(draft))) {
    found.push_back({.move = Move::spell, .word = std::move(word)});
  }
  sort_by(found, [](const Guess& guess) { return guess.word.size(); });
  return found;
}

}  // namespace langspan::detail::search
