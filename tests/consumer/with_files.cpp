// usage: with_files examples/data/sessions.txt MODEL

#include <iostream>
#include <vector>

#include "every_header.hpp"

int main(int count, char** arguments) {
  try {
    const std::vector<std::string> paths(arguments + 1, arguments + count);
    const langspan::Model model = learn_and_reload(paths.at(0), paths.at(1));
    const std::vector<std::string> good{"login", "open", "close", "logout"};
    const std::vector<std::string> bad{"login", "open", "logout"};
    return model.accepts(good) && !model.accepts(bad) ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
