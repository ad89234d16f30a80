// Which "is" moves to the front of a question? No example shows a question with two of them, yet
// substitutability picks the right one (Clark and Eyraud's sentences).

#include <iostream>

#include <langspan/distributional/substitutable.hpp>

int main() try {
  using langspan::words;
  const std::vector examples{words("the man who is hungry died ."),
                             words("the man ordered dinner ."),
                             words("the man died ."),
                             words("the man is hungry ."),
                             words("is the man hungry ?"),
                             words("the man is ordering dinner .")};
  const langspan::Cfg grammar = langspan::learn_substitutable(examples);
  std::cout << grammar << '\n';

  const auto right = grammar.parse(words("is the man who is hungry ordering dinner ?"));
  const auto wrong = grammar.explain(words("is the man who hungry is ordering dinner ?"));
  if (!right || !wrong) {
    return 1;
  }
  std::cout << *right << "\nis the man who hungry is ordering dinner ?  " << *wrong << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
