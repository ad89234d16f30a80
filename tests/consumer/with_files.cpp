#include <iostream>

#include <langspan/core/sample.hpp>
#include <langspan/io/files.hpp>

int main() {
  try {
    return langspan::Sample(langspan::io::Files({"-"})).size() == 2 ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
