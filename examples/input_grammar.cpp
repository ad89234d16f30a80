// Learns the input language of a parser from four inputs, and makes more inputs to test it with.

#include <iostream>
#include <string_view>

#include <langspan/distributional/congruential.hpp>

namespace {

/// The program under test: it reads sums of binary numbers, with brackets.
bool read_sum(std::string_view& text) {
  const auto skip = [&](char expected) {
    const bool there = text.starts_with(expected);
    text.remove_prefix(there ? 1 : 0);
    return there;
  };
  do {
    const std::size_t digits = std::min(text.find_first_not_of("01"), text.size());
    text.remove_prefix(digits);
    if (digits == 0 && !(skip('(') && read_sum(text) && skip(')'))) {
      return false;
    }
  } while (skip('+'));
  return true;
}

bool parses(std::string_view text) { return read_sum(text) && text.empty(); }

}  // namespace

int main() try {
  const langspan::Oracle oracle = parses;
  const langspan::Cfg grammar = langspan::learn_congruential({"1", "10", "(0)", "1+0"}, oracle);
  std::cout << grammar << "after " << oracle.queries() << " queries; new inputs:\n";
  bool right = grammar.accepts("((101+1)+(0))+11");
  grammar.generate(5, {.longest = 30}, [&](langspan::WordView word) {
    const std::string input = grammar.alphabet().spell(word);
    std::cout << "  " << input << '\n';
    right = right && parses(input);
  });
  return right ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
