// The laws that every constraint obeys, on random rules of every kind under every view; and the
// compiled checkers against the rules themselves.

#include <numeric>

#include <langspan/constraints/detail/checker.hpp>
#include <langspan/constraints/detail/stream.hpp>
#include <langspan/constraints/records.hpp>
#include <langspan/core/random.hpp>
#include <langspan/io/codecs/record.hpp>
#include <langspan/maps/spectrum.hpp>

#include "support/catch.hpp"

namespace langspan::constraints::laws {
namespace {

constexpr std::size_t letters = 4;

Alphabet alphabet_of(std::string_view names) {
  Alphabet alphabet;
  for (const char name : names) {
    alphabet.intern(std::string(1, name));
  }
  return alphabet;
}

class Maker {
 public:
  explicit Maker(std::uint64_t seed) : random_(seed) {}

  Word word(std::size_t longest, std::size_t symbols = letters) {
    Word made(random_.between(0, longest));
    std::ranges::generate(made, [&] { return below(symbols); });
    return made;
  }

  Constraint constraint() {
    const ViewPtr view = views_[random_.below(2) == 0 ? 0 : random_.below(views_.size())];
    parts_ = parts_of(view);
    return {view, rule()};
  }

 private:
  Symbol below(std::size_t bound) { return static_cast<Symbol>(random_.below(bound)); }
  bool coin() { return below(2) == 0; }
  Symbol symbol() { return below(letters * parts_); }
  std::int64_t around_zero(std::size_t most) {
    return std::int64_t{below(2 * most + 1)} - static_cast<std::int64_t>(most);
  }

  Word set() {
    Word made;
    for (Symbol next = 0; next < letters * parts_; ++next) {
      made.insert(made.end(), below(3) == 0 ? 1 : 0, next);
    }
    return made;
  }

  RulePtr rule() {
    switch (below(6)) {
      case 0:
        return std::make_shared<OrderRule>(Order{coin(), set(), set(), coin(), set()});
      case 1:
        return counts();
      case 2:
        return linear();
      case 3:
        return coin() ? automaton() : format();
      default:
        return support();
    }
  }

  RulePtr counts() {
    Condition condition{
        {}, static_cast<Test>(below(5)), around_zero(below(8) == 0 ? 40'000 : 2), 3};
    for (const Symbol counted : set()) {
      condition.terms.push_back(
          {Patterns::symbol(counted), around_zero(below(30) == 0 ? 30'000 : 2)});
    }
    return LinearRule::make(Patterns::map(), condition);
  }

  RulePtr linear() {
    const std::size_t kind = below(parts_ == 1 ? 3 : 2);
    Condition condition{
        {}, std::array{Test::equals, Test::at_most, Test::congruent}[below(3)], around_zero(1), 2};
    for (std::size_t left = 1 + below(2); left > 0; --left) {
      const std::array features{feature_key(Word{symbol(), symbol()}, 2 * below(2), below(3)),
                                Numerals::feature(static_cast<Numerals::Operation>(below(5)),
                                                  below(parts_), below(parts_)),
                                feature_key(Word{symbol(), symbol()})};
      condition.terms.push_back({features[kind], coin() ? 1 : -1});
    }
    const std::array<ValueMapPtr, 3> maps{
        Patterns::map(), std::make_shared<Numerals>(Word{0, 1}, coin(), parts_), own_};
    return LinearRule::make(maps[kind], condition);
  }

  RulePtr automaton() {
    Automaton made{.width = letters * parts_ + 1};
    for (std::size_t move = 0; move < 3 * made.width; ++move) {
      const bool final = move % made.width == made.width - 1 || below(6) == 0;
      made.moves.push_back(final ? (coin() ? Automaton::dead : Automaton::free)
                                 : static_cast<Automaton::State>(below(3)));
    }
    return std::make_shared<AutomatonRule>(made);
  }

  RulePtr format() {
    std::vector<Format> formats(2);
    for (std::size_t field = 0; field < 5; ++field) {
      const std::size_t least = below(2);
      formats[field % 2].push_back(
          {set(), "", least, coin() ? Field::unbounded : least + below(3)});
    }
    return std::make_shared<FormatRule>(formats);
  }

  /// Its features are some of those of a random word.
  RulePtr support() {
    const std::vector<OccurrenceMapPtr> maps{
        pairs_,
        triples_,
        std::make_shared<Places>(coin()),
        std::make_shared<Ends>(),
        std::make_shared<Pairing>(parts_, Reading{below(parts_), coin(), 1 + below(2), 0, coin()},
                                  Reading{below(parts_)}, coin()),
        std::make_shared<Store>(set(), set(), coin()),
        std::make_shared<RunSteps>(symbol(), symbol()),
        std::make_shared<Primitive>(),
        parts_ == 1 ? own_ : pairs_};
    for (;;) {
      const OccurrenceMapPtr& map = maps[below(maps.size())];
      Word sample = word(12, letters * parts_);
      std::ranges::stable_sort(sample, {}, [&](Symbol s) { return s % parts_; });
      Occurrences found;
      map->list({sample, alphabet_}, found);
      if (found.keys.empty()) {
        continue;
      }
      const WordView first = found.keys[below(found.keys.size())];
      FeatureSet made{.only = coin()};
      made.scope.assign(first.begin(),
                        first.size() > key_header && coin() ? first.end() - 1 : first.begin());
      for (const WordView key : found.keys) {
        const Word feature(key.begin(), key.end());
        if (std::ranges::equal(key.first(made.scope.size()), made.scope) &&
            std::ranges::count(made.features, feature) == 0) {
          made.features.push_back(feature);
        }
      }
      return std::make_shared<SupportRule>(map, made);
    }
  }

  Random random_;
  Alphabet alphabet_ = alphabet_of("abcd");
  std::size_t parts_ = 1;
  std::shared_ptr<const OwnMap> own_ = std::make_shared<OwnMap>(Spectrum{2});
  OccurrenceMapPtr pairs_ = std::make_shared<Factors>(2);
  OccurrenceMapPtr triples_ = std::make_shared<Factors>(3);
  std::vector<ViewPtr> views_{
      nullptr,
      ClassView::tier(Word{0, 2, 3}),
      std::make_shared<ClassView>(std::vector<SymbolClass>{{"low", {0, 1}}, {"", {3}}}),
      std::make_shared<SegmentView>(Word{3}, 2),
      std::make_shared<EqualPartView>(3),
      std::make_shared<BracketView>(Word{0}, Word{1}, true),
      define_view("the first two and the rest", [](const Text& text) {
        std::vector<std::vector<std::size_t>> pieces(2);
        for (std::size_t at = 0; at < text.size(); ++at) {
          pieces[at < 2 ? 0 : 1].push_back(at);
        }
        return pieces;
      })};
};

TEST_CASE("a checker agrees with the rules, at every vector width and size of alphabet") {
  Maker maker(1);
  const Alphabet alphabet = alphabet_of("abcd");
  Constraints all(900);
  std::ranges::generate(all, [&] { return maker.constraint(); });
  Constraints without_automata = all;
  std::erase_if(without_automata,
                [](const Constraint& c) { return c.rule->record().has("states"); });
  for (const std::size_t bytes : {16, 32, 64}) {
    cap_vector_bytes(bytes);
    // Over a large alphabet, rules are found by their triggers.
    const Checker checker(bytes == 32 ? without_automata : all, bytes == 32 ? 3000 : letters);
    for (int trial = 0; trial < 20; ++trial) {
      const Word word = maker.word(14);
      std::vector<std::size_t> expected;
      for (std::size_t i = 0; i < checker.constraints().size(); ++i) {
        expected.insert(expected.end(), checker.constraints()[i].holds({word, alphabet}) ? 0 : 1,
                        i);
      }
      REQUIRE(checker.all_broken({word, alphabet}) == expected);
      REQUIRE(checker.first_broken({word, alphabet}) == expected.at(0));
    }
  }
}

TEST_CASE("a constraint survives saving and a change of alphabet") {
  Maker maker(2);
  const Alphabet alphabet = alphabet_of("abcd");
  const Alphabet other = alphabet_of("dxbac");
  const Word renumbered{3, 2, 4, 0};
  for (int trial = 0; trial < 400; ++trial) {
    const Constraint constraint = maker.constraint();
    const io::Json saved = io::Json::parse(io::to_json(record_of(constraint)).dump());
    INFO(saved);
    const Constraint loaded = ConstraintReader(letters).read(io::to_record(io::Field(saved)));
    const Constraint moved = ConstraintReader(other.size()).translate(constraint, renumbered);
    REQUIRE(loaded.rule->sentence(loaded.names(alphabet)) ==
            constraint.rule->sentence(constraint.names(alphabet)));
    for (int i = 0; i < 6; ++i) {
      Word word = maker.word(7);
      const bool holds = constraint.holds({word, alphabet});
      REQUIRE(loaded.holds({word, alphabet}) == holds);
      std::ranges::transform(word, word.begin(), [&](Symbol symbol) { return renumbered[symbol]; });
      REQUIRE(moved.holds({word, other}) == holds);
    }
  }
}

TEST_CASE("widening admits the string and loses none, and what follows from a rule holds with it") {
  Maker maker(3);
  const Alphabet alphabet = alphabet_of("abcd");
  std::size_t survivors = 0;
  std::size_t implied = 0;
  for (int trial = 0; trial < 600; ++trial) {
    const Constraint constraint = maker.constraint();
    INFO(io::to_json(record_of(constraint)));
    const Word offender = maker.word(6);
    for (const Constraint& wider : constraint.widened({offender, alphabet})) {
      REQUIRE(wider.holds({offender, alphabet}));
      const bool changed = wider.rule != constraint.rule;
      const bool tighter = changed && constraint.rule->follows_from(*wider.rule);
      REQUIRE_FALSE(tighter);
      survivors += changed ? 1 : 0;
      implied += changed && wider.rule->follows_from(*constraint.rule) ? 1 : 0;
      for (int i = 0; i < 10; ++i) {
        const Word word = maker.word(5);
        REQUIRE((!constraint.holds({word, alphabet}) || wider.holds({word, alphabet})));
      }
    }
  }
  CHECK(survivors > 100);
  CHECK(implied > 50);
}

TEST_CASE("a doomed prefix stays broken, and a stream raises the alarm for it") {
  Maker maker(4);
  const Alphabet alphabet = alphabet_of("abcd");
  std::size_t doomed = 0;
  for (int trial = 0; trial < 1200; ++trial) {
    const Constraints one{maker.constraint()};
    INFO(io::to_json(record_of(one[0])));
    const Stream stream(one, 0, letters);
    std::vector<std::uint64_t> state = stream.initial();
    const Word word = maker.word(9);
    bool alarm = false;
    for (std::size_t length = 1; length <= word.size(); ++length) {
      alarm = stream.advance(state, word[length - 1]) || alarm;
      if (one[0].is_doomed({WordView(word).first(length), alphabet})) {
        ++doomed;
        REQUIRE_FALSE(one[0].holds({word, alphabet}));
        REQUIRE((alarm || !stream.is_complete()));
      }
    }
  }
  CHECK(doomed > 500);
}

TEST_CASE("patterns are counted as their definition says") {
  Maker maker(5);
  const Alphabet alphabet = alphabet_of("abcd");
  for (std::uint32_t trial = 0; trial < 300; ++trial) {
    const Word word = maker.word(9, 2);
    const Word pattern{trial % 2, trial / 2 % 2, trial / 4 % 2};
    const std::uint32_t gaps = trial / 8 % 4 * 2;
    const std::uint32_t enough = 1 + trial % 3;
    std::uint32_t count = 0;
    for (std::size_t code = 0; code < word.size() * word.size() * word.size(); ++code) {
      const std::array at{code % word.size(), code / word.size() % word.size(),
                          code / word.size() / word.size()};
      const auto follows = [&](std::size_t i) {
        return (gaps >> i & 1U) != 0 ? at[i] > at[i - 1] : at[i] == at[i - 1] + 1;
      };
      count += follows(1) && follows(2) && Word{word[at[0]], word[at[1]], word[at[2]]} == pattern
                   ? 1
                   : 0;
    }
    const std::array terms{Term{feature_key(pattern, gaps, enough), 1}};
    REQUIRE(Patterns::map()->sum({word, alphabet}, terms).top == (count >= enough ? 1 : 0));
  }
}

TEST_CASE("the inside of each bracket is a piece") {
  const Alphabet alphabet = alphabet_of("()xy");
  const BracketView view({0}, {1});
  Pieces pieces;
  view.cut({Word{2, 0, 3, 0, 1, 1, 1, 0, 2}, alphabet}, pieces);
  std::vector<std::string> spelled;
  for (const WordView piece : pieces.strings) {
    spelled.emplace_back();
    for (const Symbol symbol : piece) {
      spelled.back() += std::string(alphabet.name(symbol / 2)) + (symbol % 2 == 1 ? ":" : "");
    }
  }
  CHECK(spelled == std::vector<std::string>{"(:)", "(:y())", "(:x", "x())("});
  CHECK(pieces.position(1, 3) == 4);
}

}  // namespace
}  // namespace langspan::constraints::laws
