#pragma once

// Sorts the tokens of the examples into classes and keywords. All the words of an example are
// spelled afresh at once; a word that cannot be is a keyword, or needs a narrower class, or is tied
// to another.

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <langspan/distributional/detail/lexing/spacing.hpp>
#include <langspan/distributional/detail/lexing/word_classes.hpp>
#include <langspan/grammar/lexing/detail/speller.hpp>

namespace langspan::detail::lexing {

class Vocabulary {
 public:
  struct Class {
    TokenKind kind;
    /// The tokens after which its own are tied.
    std::set<std::string_view> tied_after{};
    std::vector<std::string> samples{};
    /// It was learned where a wider class had failed.
    bool narrowed = false;
  };

  /// `classes` are the delimited ones, in their order. The examples have no pieces that are
  /// skipped.
  Vocabulary(Teacher& teacher, const std::vector<CutExample>& examples, std::vector<Class> classes,
             bool spaced)
      : teacher_(&teacher),
        examples_(&examples),
        classes_(std::move(classes)),
        delimited_(classes_.size()),
        spaced_(spaced),
        random_(teacher.options().seed) {
    draw_samples();
    // A class that is found late may split one that the first examples were spelled with.
    for (std::size_t known = SIZE_MAX; known != attempts_;) {
      known = attempts_;
      std::ranges::for_each(examples, [&](const CutExample& example) { respell(example); });
    }
    for (std::size_t id = 0; id < classes_.size(); ++id) {
      find_reserved_words(id);
    }
  }

  [[nodiscard]] const std::vector<Class>& classes() const { return classes_; }
  /// `of_class` is an index into `classes`.
  [[nodiscard]] const std::map<std::string, TokenKind>& keywords() const { return keywords_; }

  [[nodiscard]] bool is_keyword(std::string_view text) const {
    const auto folded = keywords_.find(lower_case(text));
    return keywords_.contains(std::string(text)) ||
           (folded != keywords_.end() && folded->second.ignores_case);
  }

 private:
  using Texts = std::vector<std::string>;
  static constexpr std::size_t most_word_classes = 14;

  static std::string lower_case(std::string_view text) {
    std::string folded(text);
    std::ranges::transform(folded, folded.begin(), to_lower);
    return folded;
  }

  static std::string other_case(std::string_view text) {
    std::string flipped(text);
    std::ranges::transform(flipped, flipped.begin(),
                           std::ranges::any_of(text, is_lower) ? to_upper : to_lower);
    return flipped;
  }

  /// The first class that has the text, or else the number of classes.
  [[nodiscard]] std::size_t class_of(std::string_view text) const {
    const auto has = [&](const Class& one) { return one.kind.automaton.accepts(text); };
    return static_cast<std::size_t>(std::ranges::find_if(classes_, has) - classes_.begin());
  }

  void draw_samples() {
    constexpr std::size_t count = 400;
    std::vector<TokenKind> kinds;
    kinds.reserve(classes_.size());
    for (const Class& one : classes_) {
      kinds.push_back(one.kind);
    }
    const Lexer lexer(kinds, {});
    for (Symbol id = 0; id < classes_.size(); ++id) {
      Random random(id);
      classes_[id].samples = draw_spellings(lexer, id, count, random);
    }
  }

  static std::string_view text_before(const CutExample& example, std::size_t index) {
    return index == 0 ? "" : example.pieces[index - 1].text;
  }

  /// Whether the piece is a token of some class, as far as is known, and is not tied.
  [[nodiscard]] bool is_free(const CutExample& example, std::size_t index) const {
    const Piece& piece = example.pieces[index];
    if ((piece.type != Piece::Type::word && piece.type != Piece::Type::delimited) ||
        is_keyword(piece.text)) {
      return false;
    }
    const std::size_t id = class_of(piece.text);
    return id == classes_.size() || !classes_[id].tied_after.contains(text_before(example, index));
  }

  [[nodiscard]] std::string respelled(const Piece& piece, std::size_t turn) const {
    const std::size_t id = class_of(piece.text);
    return id == classes_.size() || classes_[id].samples.empty()
               ? std::string(piece.text)
               : classes_[id].samples[turn % classes_[id].samples.size()];
  }

  void respell(const CutExample& example) {
    const std::vector<Piece>& pieces = example.pieces;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      if (is_free(example, i) && class_of(pieces[i].text) == classes_.size()) {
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
    GroupTest{passes, refused, [&](std::size_t i) { return is_free(example, i); }}.run(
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
      if (variant != text && in_word(variant.back()) && !is_keyword(variant) &&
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
        add_class(learner(site, std::string(piece.text)).learn_shape(random_), piece.text);
      } else if (const auto variant = find_variant(site, piece)) {
        learn_class(site, piece, *variant, refused);
      } else if (!learn_tie(example, index)) {
        add_keyword(piece.text,
                    !piece.is_number() && teacher_->ask(site.with(other_case(piece.text))));
      }
    }
    if (piece.type != Piece::Type::word ||
        (class_of(piece.text) == classes_.size() && !is_keyword(piece.text))) {
      add_keyword(piece.text, false);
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
      add_class(std::move(kind), piece.text);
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
            is_compound_number(other.text) || is_keyword(other.text)) {
          continue;
        }
        if (seeds.size() < most_seeds && forms.insert(form_of(other)).second) {
          seeds.emplace_back(other.text);
        }
      }
    }
    std::stable_sort(seeds.begin() + 1, seeds.end(),
                     [](const auto& a, const auto& b) { return a.size() < b.size(); });
    return seeds;
  }

  /// It comes before any class that has the word, since that has proved too wide.
  void add_class(TokenKind kind, std::string_view word) {
    const std::size_t place = std::max(class_of(word), delimited_);
    Class fresh{.kind = std::move(kind), .narrowed = place < classes_.size()};
    // A class that it includes may have been learned at too strict a place.
    const auto included = std::find_if(
        classes_.begin() + static_cast<std::ptrdiff_t>(delimited_), classes_.end(),
        [&](const Class& old) {
          return !old.narrowed && std::ranges::all_of(old.samples, [&](const std::string& sample) {
            return fresh.kind.automaton.accepts(sample);
          });
        });
    if (!fresh.narrowed && included != classes_.end()) {
      included->kind = std::move(fresh.kind);
    } else {
      classes_.insert(classes_.begin() + static_cast<std::ptrdiff_t>(place), std::move(fresh));
    }
    draw_samples();
  }

  void add_keyword(std::string_view text, bool ignores_case) {
    keywords_[ignores_case ? lower_case(text) : std::string(text)] = {.name = std::string(text),
                                                                      .ignores_case = ignores_case};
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
                                             is_keyword(text_before(example, index)));
    const auto variant =
        site.places.size() > 1 && after_literal ? find_variant(site, piece) : std::nullopt;
    if (variant && class_of(piece.text) == classes_.size()) {
      learn_class(site, piece, *variant, "");
    }
    if (!variant || class_of(piece.text) == classes_.size()) {
      return false;
    }
    classes_[class_of(piece.text)].tied_after.insert(text_before(example, index));
    return true;
  }

  /// Places of the class's tokens, with the commonest pairs of neighbours.
  std::vector<Site> sites_of(std::size_t id) {
    constexpr std::size_t most_sites = 6;
    std::map<std::string, std::size_t> counts;
    std::vector<std::pair<std::string, Site>> firsts;
    for_each_token(id, [&](const CutExample& example, std::size_t i) {
      const std::string_view next = i + 1 < example.pieces.size() ? example.pieces[i + 1].text : "";
      std::string neighbours = (std::string(text_before(example, i)) + ' ').append(next);
      if (counts[neighbours]++ == 0) {
        firsts.emplace_back(std::move(neighbours), Site::at(example.text, example.pieces[i].begin,
                                                            example.pieces[i].end()));
      }
    });
    std::ranges::stable_sort(firsts, std::greater<>(),
                             [&](const auto& one) { return counts[one.first]; });
    std::vector<Site> sites;
    for (const auto& [neighbours, site] : firsts) {
      if (sites.size() < most_sites && !classes_[id].samples.empty() &&
          teacher_->ask(site.with(classes_[id].samples[0]))) {
        sites.push_back(site);
      }
    }
    return sites;
  }

  /// Those of nothing but letters that occur more than twice, commonest first.
  [[nodiscard]] std::vector<std::string_view> common_words(std::size_t id) const {
    constexpr std::size_t most_words = 24;
    std::map<std::string_view, std::size_t> counts;
    std::vector<std::string_view> common;
    for_each_token(id, [&](const CutExample& example, std::size_t i) {
      const std::string_view word = example.pieces[i].text;
      if (word.size() > 1 && std::ranges::all_of(word, is_letter) && ++counts[word] == 3) {
        common.push_back(word);
      }
    });
    std::ranges::sort(common, {},
                      [&](std::string_view word) { return std::pair(~counts[word], word); });
    common.resize(std::min(common.size(), most_words));
    return common;
  }

  void for_each_token(std::size_t id,
                      const std::function<void(const CutExample&, std::size_t)>& visit) const {
    for (const CutExample& example : *examples_) {
      for (std::size_t i = 0; i < example.pieces.size(); ++i) {
        if (is_free(example, i) && class_of(example.pieces[i].text) == id) {
          visit(example, i);
        }
      }
    }
  }

  /// Tries the keywords that look like tokens of the class, and its commonest words, at some of its
  /// places. The first may prove not to be reserved, and the second to be, as `nil` is.
  void find_reserved_words(std::size_t id) {
    std::vector<Site> sites = sites_of(id);
    // A word that the example has already may be refused only for coming twice. The site that
    // refuses moves to the front.
    const auto is_refused = [&](std::string_view word, bool if_new) {
      const auto site = std::ranges::find_if(sites, [&](const Site& one) {
        return (!if_new || one.example.find(word) == std::string_view::npos) &&
               !teacher_->ask(one.with(word));
      });
      if (site == sites.end()) {
        return false;
      }
      std::ranges::rotate(sites.begin(), site, site + 1);
      return true;
    };
    for (auto& [key, keyword] : keywords_) {
      if (class_of(keyword.name) == id && !sites.empty() && !is_refused(keyword.name, false)) {
        keyword.of_class = static_cast<Symbol>(id);
      }
    }
    for (const std::string_view word : common_words(id)) {
      if (!is_keyword(word) && is_refused(word, true)) {
        add_keyword(word, !teacher_->ask(sites[0].with(other_case(word))));
      }
    }
  }

  Teacher* teacher_;
  const std::vector<CutExample>* examples_;
  std::vector<Class> classes_;
  std::size_t delimited_;
  bool spaced_;
  Random random_;
  /// By their text, in lower case if they ignore case.
  std::map<std::string, TokenKind> keywords_;
  std::size_t attempts_ = 0;
};

}  // namespace langspan::detail::lexing
