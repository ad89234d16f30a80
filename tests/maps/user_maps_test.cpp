#include <langspan/hulls/span.hpp>
#include <langspan/hulls/support.hpp>
#include <langspan/maps/kernel_names.hpp>

#include "support/catch.hpp"

namespace langspan::user_maps_test {

enum class Step : std::uint8_t { push = 7, pop = 3, peek = 9 };
enum class Colour : std::uint8_t { red = 5, green = 2 };

inline std::ostream& operator<<(std::ostream& out, Colour colour) {
  return out << (colour == Colour::red ? "red" : "green");
}

struct Depth {
  static void features(const Text& text, FeatureVector& out) {
    for (std::size_t i = 0; i < text.size(); ++i) {
      out.add({}, static_cast<int>(text.value<Step>(i) == Step::push) -
                      static_cast<int>(static_cast<Step>(text[i]) == Step::pop));
    }
  }
};

template <class Token>
Token read_back(const Token& token) {
  Alphabet alphabet;
  alphabet.intern("other");
  const Word word = encode(std::vector{token}, alphabet);
  return Text(word, alphabet).value<Token>(0);
}

TEST_CASE("a map sees the user's own tokens") {
  CHECK(read_back(Step::peek) == Step::peek);
  CHECK(read_back(Colour::green) == Colour::green);
  CHECK(read_back(-12) == -12);
  CHECK(read_back(0.1) == 0.1);
  CHECK(read_back('x') == 'x');
  CHECK(static_cast<int>(read_back(U'é')) == 0xe9);
  CHECK(read_back(std::string("two words")) == "two words");
  CHECK_THROWS_WITH(token_value<std::uint8_t>("256"), mentions("is not a value"));
  CHECK_THROWS_WITH(token_value<Colour>("blue"), mentions("is not a value"));

  using Steps = std::vector<Step>;
  const Plane plane = learn_span(std::vector<Steps>{{Step::push, Step::pop}}, Depth{});
  CHECK(plane.accepts(Steps{Step::pop, Step::pop, Step::push, Step::push}));
  CHECK_FALSE(plane.accepts(Steps{Step::push, Step::push, Step::pop}));
  CHECK(plane.accepts(Steps{Step::peek}));
  CHECK_THAT(plane.explain(words("7 jump")).value_or(Rejection{}).rule, mentions("never occurs"));
  CHECK(std::isinf(plane.score(words("7 jump"))));
}

struct Shapes {
  static void features(const Text& text, FeatureVector& out) {
    for (std::size_t i = 0; i < text.size(); ++i) {
      const char letter = text.name(i)[0];
      if (letter == '#' || letter == '%') {
        out.add({text[i]});
      } else {
        out.add({}, 1,
                1 + static_cast<std::uint32_t>(letter > '9') +
                    static_cast<std::uint32_t>(letter > 'Z'));
      }
    }
  }
  static std::string kernel_name() { return "shapes"; }
};

TEST_CASE("a map may place a symbol that no example has in a class") {
  const std::vector<std::string> examples{"a1", "b2#", "ab12"};
  const Plane plane = learn_span(examples, Shapes{});
  CHECK(plane.accepts("z9"));
  CHECK(plane.score("z9") == 0);
  CHECK(plane.explain("z99").value_or(Rejection{}).rule == "f1() = f3()");
  CHECK(plane.explain("z9%").value_or(Rejection{}).position == 2);
  CHECK_FALSE(plane.explain_open("z99"));
  CHECK_FALSE(learn_span(examples, Shapes{} + Parikh{}).accepts("z9"));

  const Support support = learn_support(examples, Shapes{});
  CHECK(support.accepts("z99"));
  CHECK(support.explain("Z").value_or(Rejection{}).rule == "f2() never occurs in the examples");
  CHECK_FALSE(support.accepts("%"));

  // These maps cannot read names, so they place nothing.
  CHECK_FALSE(learn_span({"ab"}, LengthMod(2)).accepts("xy"));
  CHECK_FALSE(learn_support({"abc"}, Spectrum(3)).accepts("x"));
}

TEST_CASE("a registered map is read by name, alone and inside wrappers") {
  register_feature_map(Shapes{});
  CHECK(parse_feature_map("parikh+shapes").kernel_name() == "parikh+shapes");

  static std::vector<std::string> given;
  register_feature_map("noted:NAMES:N(MAP)", [](const MapArguments& in) {
    given = in.names(0);
    given.push_back(std::to_string(in.count(1)));
    return in.inner();
  });
  const std::vector<std::string> names{"a", "+", ")", "\"", "x:y,z", "\\", "\n", ""};
  const std::string name = "noted:" + spell_names(names) + ":4(shapes+both-strands(parikh))+parikh";
  CHECK(parse_feature_map(name).kernel_name() == "shapes+both-strands(parikh)+parikh");
  CHECK(given.back() == "4");
  given.pop_back();
  CHECK(given == names);

  for (const char* bad : {"noted:a:1", "noted:a:1(parikh", "noted:a:1()", "noted:\"a:1(parikh)",
                          "parikh(parikh)", "both-strands(parikh)(parikh)", "both-strands"}) {
    CAPTURE(bad);
    CHECK_THROWS_AS(parse_feature_map(bad), InputError);
  }
  CHECK_THROWS_WITH(register_feature_map(Parikh{}), mentions("is built in"));
  CHECK_THROWS_WITH(register_feature_map("a+b", {}), mentions("cannot name"));
}

}  // namespace langspan::user_maps_test
