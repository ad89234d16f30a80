#pragma once

// Weighted grammars drawn from a seed, to learn from and to judge the result by.

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include <langspan/core/random.hpp>
#include <langspan/grammar/types/grammar.hpp>

namespace langspan::testing {

/// Rules in the notation of `Cfg`, with weights that need not sum to 1.
class GrammarText {
 public:
  void add(const std::string& head, const std::string& body, double weight) {
    bodies_[head].emplace_back(body, weight);
  }

  [[nodiscard]] Cfg grammar() const {
    std::string text = "%start S\n";
    for (const auto& [head, bodies] : bodies_) {
      double sum = 0;
      for (const auto& body : bodies) {
        sum += body.second;
      }
      for (const auto& [body, weight] : bodies) {
        text.append(head).append(" -> ").append(body).append(" [" + std::to_string(weight / sum) +
                                                             "]\n");
      }
    }
    return Cfg(text, Tokens::words);
  }

 private:
  std::map<std::string, std::vector<std::pair<std::string, double>>> bodies_;
};

/// Number agreement, recursion and some ambiguous words. The seed chooses the constructions, where
/// they attach, their weights, and 50 to 250 words with Zipf's frequencies.
class EnglishLike {
 public:
  explicit EnglishLike(std::uint64_t seed) : random_(seed) {
    clauses();
    noun_phrases();
    verb_phrases();
    lexicon();
  }

  [[nodiscard]] Cfg grammar() const { return text_.grammar(); }

 private:
  bool maybe(double chance = 0.5) { return random_.unit() < chance; }

  /// A # stands for each number in turn. The lexicon fills the names that start with T.
  void add(const std::string& head, const std::string& body, double weight) {
    weight *= 0.6 + 0.8 * random_.unit();
    const bool agrees = (head + body).find('#') != std::string::npos;
    for (const char number : std::string(agrees ? "12" : "1")) {
      std::string left = head;
      std::string right = body;
      std::ranges::replace(left, '#', number);
      std::ranges::replace(right, '#', number);
      text_.add(left, right, weight);
      for (const std::string& name : words(right)) {
        if (name[0] == 'T' && std::ranges::count(classes_, name) == 0) {
          classes_.push_back(name);
        }
      }
    }
  }

  void clauses() {
    const bool stops = maybe();
    add("S", stops ? "C ." : "C", 1);
    add("C", "NP# VP#", 1);
    if (maybe()) {
      add("C", maybe() ? "C Tconj C" : "NP# VP# Tconj C", 0.1);
    }
    if (maybe(0.3)) {
      add("S", stops ? "if C then C ." : "if C then C", 0.08);
    }
    if (maybe(0.3)) {
      add("S", "Taux# NP# Tbase NP ?", 0.06);
    }
  }

  void noun_phrases() {
    add("NP", "NP#", 1);
    add("NP#", "Tdet# N#", 1);
    add("N#", "Tnoun#", 1);
    add("N#", maybe(0.7) ? "Tadj N#" : "Tadj Tnoun#", 0.3);
    if (maybe(0.7)) {
      add("NP1", "Tname", 0.3);
    }
    if (maybe(0.4)) {
      add("NP2", "N2", 0.3);
    }
    if (maybe(0.3)) {
      add("NP2", "NP and NP", 0.07);
    }
    add("PP", "Tprep NP", 1);
    for (const std::string modifier : {"PP", "RC#"}) {
      const std::size_t level = random_.below(3);
      add(level == 0 ? "N#" : "NP#", std::array{"N# ", "NP# ", "Tdet# N# "}[level] + modifier,
          0.14);
    }
    const std::string pronoun = maybe() ? "that " : "who ";
    add("RC#", pronoun + "VP#", 1);
    if (maybe(0.7)) {
      add("RC#", pronoun + "Gap", 0.5);
      add("Gap", "NP# Ttrans#", 1);
    }
  }

  void verb_phrases() {
    add("VP#", "Tintr#", 0.8);
    add("VP#", "Ttrans# NP", 1);
    for (const std::string body :
         {"Tsay# that C", "Tgive# NP NP", "Tbe# Tadj", "Taux# Tbase NP", "VP# Tadv"}) {
      if (maybe()) {
        add("VP#", body, 0.2);
      }
    }
    if (maybe()) {
      add("VP#", maybe() ? "VP# PP" : "Tintr# PP", 0.15);
    }
  }

  void lexicon() {
    const std::map<std::string, double> shares{
        {"Tnou", 0.16}, {"Tadj", 0.1},  {"Ttra", 0.09}, {"Tint", 0.07}, {"Tnam", 0.05},
        {"Tadv", 0.04}, {"Tbas", 0.04}, {"Tpre", 0.03}, {"Tsay", 0.02}, {"Tgiv", 0.02}};
    const auto size = static_cast<double>(random_.between(45, 240));
    const double skew = 0.3 + 0.7 * random_.unit();
    const double ambiguity = 0.03 + 0.12 * random_.unit();
    std::vector<std::string> open;
    for (const std::string& name : classes_) {
      const auto share = shares.find(name.substr(0, 4));
      const double count = share == shares.end() ? 2 : std::max(2.0, share->second * size);
      const std::size_t earlier = open.size();
      for (int rank = 1; rank <= static_cast<int>(count); ++rank) {
        std::string word = name.substr(1) + '_' + std::to_string(rank);
        if (name.starts_with("Tdet") && rank == 1) {
          word = "the";
        } else if (share != shares.end() && earlier > 0 && maybe(ambiguity)) {
          word = open[random_.below(earlier)];
        } else if (share != shares.end()) {
          open.push_back(word);
        }
        text_.add(name, word, std::pow(rank, -skew));
      }
    }
  }

  Random random_;
  GrammarText text_;
  std::vector<std::string> classes_;
};

/// After the recipe of the Omphalos competition (Starkie, Coste and van Zaanen, 2004): random rules
/// of terminals, of nonterminals, and with centre recursion, over 25 terminals.
inline Cfg omphalos_like(std::uint64_t seed, std::size_t nonterminals = 8) {
  Random random(seed);
  const auto name = [](std::size_t index) {
    return index == 0 ? "S" : 'N' + std::to_string(index);
  };
  const auto terminals = [&](std::size_t least, std::size_t most) {
    std::string text;
    for (std::size_t count = random.between(least, most); count > 0; --count) {
      text += {' ', static_cast<char>('a' + random.below(25)), ' '};
    }
    return text;
  };
  GrammarText text;
  for (std::size_t head = 0; head < nonterminals; ++head) {
    const auto later = [&] { return name(random.between(head + 1, nonterminals - 1)) + ' '; };
    text.add(name(head), terminals(1, 3), head < 2 ? 0.1 : 1);
    if (head + 1 == nonterminals) {
      text.add(name(head), terminals(1, 3), 1);
      break;
    }
    // Each step is a statement, since the order in which arguments are evaluated is not fixed.
    std::string body = terminals(0, 1);
    body += name(head + 1) + ' ';
    body += terminals(0, 1);
    text.add(name(head), body + later(), 0.5);
    body = terminals(1, 2);
    text.add(name(head), body + later(), 0.5);
    body = terminals(1, 2);
    body += name(random.below(2) == 0 ? head : random.between(0, head));
    text.add(name(head), body + terminals(1, 2), 0.15);
  }
  return text.grammar();
}

}  // namespace langspan::testing
