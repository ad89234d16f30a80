// Two families of DNA fall on opposite sides of the first principal component.

#include <iostream>
#include <string>
#include <vector>

#include <langspan/kernels.hpp>

int main() try {
  const std::vector<std::string> reads{"ATATATTATA", "TATAATATAT", "ATTATATAAT",
                                       "GCGCGGCGCG", "CGCGCCGCGC", "GGCGCGCGCC"};
  const auto kernel = langspan::normalize(langspan::GapWeighted(3, 0.7));
  std::cout << "similarity within a family: " << langspan::gram(reads, kernel)(0, 1) << '\n';

  const auto pca = langspan::learn_kernel_pca(reads, kernel, {.components = 1});
  const double first = pca.project("TATATAGATA").coordinates[0];
  const double second = pca.project("CGCGAGCGCG").coordinates[0];
  std::cout << pca << "new reads lie at " << first << " and " << second << '\n';
  return first * second < 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
