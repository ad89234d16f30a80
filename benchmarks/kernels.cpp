// The library's side of kernels.py and families.py, and plain programs as peers. Prints the
// fastest time in seconds and one figure by which to check the result.
//
//   bench_kernels gram FILE THREADS KERNEL
//   bench_kernels plain FILE K LAMBDA
//   bench_kernels sorted FILE G M
//   bench_kernels kpca FILE COMPONENTS KERNEL

#include <algorithm>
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

/// FastSK's method: for each set of places, sort all the windows by their letters there, and count
/// the pairs in each run. Returns the lower triangle.
std::vector<std::uint32_t> sort_and_count(const std::vector<std::string>& strings, std::size_t g,
                                          std::size_t m) {
  const std::size_t n = strings.size();
  std::vector<std::uint32_t> matrix(n * n);
  std::vector<std::pair<std::uint64_t, std::size_t>> windows;
  std::vector<std::pair<std::size_t, std::uint32_t>> run;
  std::string kept = std::string(m, '0') + std::string(g - m, '1');
  do {
    windows.clear();
    for (std::size_t s = 0; s < n; ++s) {
      for (std::size_t start = 0; start + g <= strings[s].size(); ++start) {
        std::uint64_t code = 0;
        for (std::size_t i = 0; i < g; ++i) {
          code = kept[i] == '1' ? code << 5U | (strings[s][start + i] & 31U) : code;
        }
        windows.emplace_back(code, s);
      }
    }
    std::ranges::sort(windows);
    for (std::size_t i = 0; i < windows.size();) {
      run.clear();
      for (const std::uint64_t code = windows[i].first;
           i < windows.size() && windows[i].first == code; ++i) {
        if (run.empty() || run.back().first != windows[i].second) {
          run.emplace_back(windows[i].second, 0);
        }
        ++run.back().second;
      }
      for (std::size_t a = 0; a < run.size(); ++a) {
        for (std::size_t b = 0; b <= a; ++b) {
          matrix[run[a].first * n + run[b].first] += run[a].second * run[b].second;
        }
      }
    }
  } while (std::ranges::next_permutation(kept).found);
  return matrix;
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
  } else if (words[1] == "sorted") {
    report_fastest(
        [&] { return sort_and_count(strings, number, std::stoul(words.at(4)))[strings.size()]; });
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
