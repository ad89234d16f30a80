// In Swiss German, a clause lists its objects and then their verbs in the same order: "lönd" (let)
// takes the accusative "d'chind", and "hälfe" (help) the dative "em Hans". The dependencies cross,
// which no context-free grammar can follow. This toy version has fixed words between the groups,
// which is what makes it substitutable.

#include <iostream>

#include <langspan/distributional/substitutable_mcfg.hpp>

namespace {

std::vector<std::string> clause(int accusatives, int datives, int lets, int helps) {
  std::string text = "mer ";
  const auto repeat = [&](int count, std::string_view repeated, std::string_view then) {
    for (int i = 0; i < count; ++i) {
      text += repeated;
    }
    text += then;
  };
  repeat(accusatives, "d'chind ", "gern ");
  repeat(datives, "em Hans ", "es huus ");
  repeat(lets, "lönd ", "wele ");
  repeat(helps, "hälfe ", "aastriiche");
  return langspan::words(text);
}

}  // namespace

int main() try {
  const std::vector examples{clause(0, 0, 0, 0), clause(1, 0, 1, 0), clause(0, 1, 0, 1)};
  const langspan::Mcfg grammar = langspan::learn_mcfg(examples);
  std::cout << grammar << '\n';

  const auto tree = grammar.parse(clause(2, 1, 2, 1));
  const auto mismatch = grammar.explain(clause(2, 1, 1, 2));
  if (!tree || !mismatch || !grammar.accepts(clause(30, 20, 30, 20))) {
    return 1;
  }
  std::cout << *tree << "\nwith the wrong cases: " << *mismatch << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
