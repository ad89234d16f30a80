// The library's side of kernels.py, and a plain dynamic program as a peer. Prints the fastest
// time in seconds and one figure by which to check the result.
//
//   bench_kernels gram FILE THREADS KERNEL
//   bench_kernels plain FILE K LAMBDA
//   bench_kernels kpca FILE COMPONENTS KERNEL

#include <fstream>
#include <iostream>
#include <string>
#include <vector>

#include <langspan/hulls/kernel_pca.hpp>
#include <langspan/kernels/gram.hpp>
#include <langspan/kernels/kernel_expressions.hpp>

#include "timing.hpp"

namespace {

/// Lodhi et al.'s recurrences, one pair at a time, keeping one row of each K'.
double plain_kernel(const std::string& s, const std::string& t, std::size_t k, double lambda,
                    std::vector<double>& rows) {
  const std::size_t width = t.size() + 1;
  rows.assign(k * width, 0);
  std::fill_n(rows.begin(), width, 1);
  const double square = lambda * lambda;
  double total = 0;
  for (const char symbol : s) {
    const double* top = &rows[(k - 1) * width];
    for (std::size_t j = 0; j < t.size(); ++j) {
      total += static_cast<double>(symbol == t[j]) * top[j];
    }
    for (std::size_t level = k - 1; level > 0; --level) {
      const double* below = &rows[(level - 1) * width];
      double* row = &rows[level * width];
      double along = 0;
      for (std::size_t j = 0; j < t.size(); ++j) {
        along = lambda * along + static_cast<double>(symbol == t[j]) * square * below[j];
        row[j + 1] = lambda * row[j + 1] + along;
      }
    }
  }
  return square * total;
}

void report_fastest(const std::function<double()>& job) {
  double figure = 0;
  const double best = langspan::testing::best_seconds(1, [&] { figure = job(); }, 0.5);
  std::cout.precision(17);
  std::cout << best << ' ' << figure << '\n';
}

void run(const std::vector<std::string>& words) {
  using namespace langspan;
  std::vector<std::string> strings;
  std::ifstream file(words.at(2));
  for (std::string line; std::getline(file, line);) {
    strings.push_back(line);
  }
  const std::size_t number = std::stoul(words.at(3));
  if (words[1] == "gram") {
    set_thread_count(static_cast<unsigned>(number));
    report_fastest([&] { return gram(strings, parse_kernel(words.at(4)))(1, 0); });
  } else if (words[1] == "kpca") {
    report_fastest([&] {
      return learn_kernel_pca(strings, parse_kernel(words.at(4)), {.components = number})
          .eigenvalues()
          .at(0);
    });
  } else {
    const double lambda = std::stod(words.at(4));
    report_fastest([&] {
      std::vector<double> rows;
      GramMatrix<double> matrix(strings.size(), strings.size());
      for (std::size_t i = 0; i < strings.size(); ++i) {
        for (std::size_t j = 0; j <= i; ++j) {
          matrix(i, j) = matrix(j, i) = plain_kernel(strings[i], strings[j], number, lambda, rows);
        }
      }
      return matrix(1, 0);
    });
  }
}

}  // namespace

int main(int count, char** words) try {
  run({words, words + count});
  return 0;
} catch (const std::exception& error) {
  std::cerr << "bench_kernels: " << error.what() << '\n';
  return 2;
}
