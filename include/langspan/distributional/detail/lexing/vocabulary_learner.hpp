#pragma once

// Sorts the tokens of the examples into classes and keywords. All the words of an example are
// spelled afresh at once; a word that cannot be is a keyword, or needs a narrower class, or is tied
// to another.

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include <langspan/distributional/detail/lexing/vocabulary.hpp>
#include <langspan/distributional/detail/lexing/word_classes.hpp>
#include <langspan/grammar/detail/sort_by.hpp>

namespace langspan::detail::lexing {

class VocabularyLearner {
 public:
  /// It adds to what is `known`. The examples have no pieces that are skipped.
  VocabularyLearner(Teacher& teacher, const std::vector<CutExample>& examples, Vocabulary& known,
                    bool spaced)
      : teacher_(&teacher),
        examples_(&examples),
        known_(&known),
        spaced_(spaced),
        random_(teacher.options().seed) {}

  void run() {
    // A class that is found late may split one that the first examples were spelled with.
    for (std::size_t before = SIZE_MAX; before != attempts_;) {
      before = attempts_;
      for (const CutExample& example : *examples_) {
        respell(example);
      }
    }
  }

 private:
  using Texts = std::vector<std::string>;
  static constexpr std::size_t most_word_classes = 14;

  [[nodiscard]] std::string respelled(const Piece& piece, std::size_t turn) const {
    const std::size_t id = known_->class_of(piece.text);
    return id == known_->classes().size() || known_->classes()[id].samples.empty()
               ? std::string(piece.text)
               : known_->classes()[id].samples[turn % known_->classes()[id].samples.size()];
  }

  void respell(const CutExample& example) {
    const std::vector<Piece>& pieces = example.pieces;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      if (known_->is_free(example, i) &&
          known_->class_of(pieces[i].text) == known_->classes().size()) {
        explain(example, i, "");
      }
    }
    // Each example starts elsewhere among the samples.
    const std::size_t offset = hash_sequence<char>(example.text) % 1000;
    const auto passes = [&](const GroupTest::Items& items) {
      std::vector<Edit> edits;
      for (const std::size_t i : items) {
        edits.push_back({pieces[i].begin, pieces[i].end(), respelled(pieces[i], offset + i)});
      }
      return teacher_->ask(edited(example.text, edits));
    };
    const auto refused = [&](std::size_t i) {
      explain(example, i, respelled(pieces[i], offset + i));
    };
    GroupTest{passes, refused, [&](std::size_t i) { return known_->is_free(example, i); }}.run(
        0, pieces.size());
  }

  /// Another word like this one that the site accepts.
  std::optional<std::string> find_variant(const Site& site, const Piece& piece) {
    const std::string text(piece.text);
    Texts variants = piece.is_number() ? Texts{"1", "7", "0"} : Texts{"q", "Q"};
    if (static_cast<unsigned char>(text.back()) < beyond_ascii && site.places.size() == 1) {
      variants.push_back(text + text.back());
      variants.push_back(text);
      ++variants.back().back();
    }
    for (const std::string& variant : variants) {
      if (variant != text && in_word(variant.back()) && !known_->is_keyword(variant) &&
          teacher_->ask(site.with(variant))) {
        return variant;
      }
    }
    return std::nullopt;
  }

  /// The piece is in no class, or the oracle has `refused` another token of its class there.
  void explain(const CutExample& example, std::size_t index, const std::string& refused) {
    const Piece& piece = example.pieces[index];
    const Site site = Site::at(example.text, piece.begin, piece.end());
    if (piece.type == Piece::Type::word) {
      if (is_compound_number(piece.text) && refused.empty()) {
        known_->add_class(learner(site, std::string(piece.text)).learn_shape(random_), piece.text);
      } else if (const auto variant = find_variant(site, piece)) {
        learn_class(site, piece, *variant, refused);
      } else if (!learn_tie(example, index)) {
        known_->add_keyword(piece.text,
                            !piece.is_number() && teacher_->ask(site.with(other_case(piece.text))));
      }
    }
    if (piece.type != Piece::Type::word ||
        (known_->class_of(piece.text) == known_->classes().size() &&
         !known_->is_keyword(piece.text))) {
      known_->add_keyword(piece.text, false);
    }
  }

  [[nodiscard]] WordClassLearner learner(const Site& site, std::string base) const {
    return {*teacher_, site, std::move(base), spaced_};
  }

  void learn_class(const Site& site, const Piece& piece, const std::string& variant,
                   const std::string& refused) {
    if (attempts_ == most_word_classes) {
      return;
    }
    ++attempts_;
    TokenKind kind = learner(site, variant).learn(seeds_like(piece), random_);
    if (!kind.automaton.accepts(piece.text) && refused.empty()) {
      kind = learner(site, std::string(piece.text)).learn_shape(random_);
    }
    if (kind.automaton.accepts(piece.text) && !kind.automaton.accepts(refused)) {
      known_->add_class(std::move(kind), piece.text);
    }
  }

  /// Its runs of digits, and in a name of letters of each case, cut down to two.
  static std::string form_of(const Piece& word) {
    std::string form;
    for (char c : word.text) {
      if (is_digit(c) && c != '0') {
        c = '1';
      } else if (is_letter(c) && !word.is_number()) {
        c = is_lower(c) ? 'a' : 'A';
      }
      form.append(form.ends_with(std::string(2, c)) ? 0 : 1, c);
    }
    return form;
  }

  /// The piece, and then other words that start as it does, one of each form.
  [[nodiscard]] Texts seeds_like(const Piece& piece) const {
    constexpr std::size_t most_seeds = 150;
    Texts seeds{std::string(piece.text)};
    std::set<std::string> forms;
    for (const CutExample& example : *examples_) {
      for (const Piece& other : example.pieces) {
        if (other.type != Piece::Type::word || other.is_number() != piece.is_number() ||
            is_compound_number(other.text) || known_->is_keyword(other.text)) {
          continue;
        }
        if (seeds.size() < most_seeds && forms.insert(form_of(other)).second) {
          seeds.emplace_back(other.text);
        }
      }
    }
    sort_by(std::span(seeds).subspan(1), [](const std::string& seed) { return seed.size(); });
    return seeds;
  }

  /// A word is tied if it can be changed, but only wherever it occurs.
  bool learn_tie(const CutExample& example, std::size_t index) {
    const Piece& piece = example.pieces[index];
    Site site{example.text};
    for (const Piece& other : example.pieces) {
      if (other.text == piece.text) {
        site.places.push_back({other.begin, other.end()});
      }
    }
    const bool after_literal = index > 0 && (example.pieces[index - 1].type == Piece::Type::sign ||
                                             known_->is_keyword(text_before(example, index)));
    const auto variant =
        site.places.size() > 1 && after_literal ? find_variant(site, piece) : std::nullopt;
    if (variant && known_->class_of(piece.text) == known_->classes().size()) {
      learn_class(site, piece, *variant, "");
    }
    if (!variant || known_->class_of(piece.text) == known_->classes().size()) {
      return false;
    }
    known_->tie(known_->class_of(piece.text), text_before(example, index));
    return true;
  }

  Teacher* teacher_;
  const std::vector<CutExample>* examples_;
  Vocabulary* known_;
  bool spaced_;
  Random random_;
  std::size_t attempts_ = 0;
};

}  // namespace langspan::detail::lexing
