// What span.py compares langspan with: `histogram FILE` or `flint FILE`.

#include <array>
#include <cstdint>
#include <flint/fmpz.h>
#include <flint/fmpz_mat.h>
#include <fstream>
#include <iostream>
#include <string>
#include <string_view>
#include <vector>

namespace {

/// One pass on one thread that looks at every byte.
std::array<std::uint64_t, 256> histogram(const char* path) {
  std::array<std::uint64_t, 256> counts{};
  std::ifstream file(path, std::ios::binary);
  std::vector<char> buffer(std::size_t{1} << 18U);
  while (file.read(buffer.data(), std::ssize(buffer)).gcount() > 0) {
    for (const char byte : std::string_view(buffer.data(), file.gcount())) {
      ++counts[static_cast<unsigned char>(byte)];
    }
  }
  return counts;
}

/// The dimension of the plane of parikh+subsequence:2, by way of FLINT's exact null space.
slong flint_dimension(const char* path) {
  const auto counts = histogram(path);
  std::array<slong, 256> number{};
  slong letters = 0;
  for (std::size_t byte = '!'; byte < counts.size(); ++byte) {
    number[byte] = counts[byte] == 0 ? 0 : letters++;
  }
  const slong columns = 1 + letters + letters * letters;
  fmpz_mat_t features;
  fmpz_mat_init(features, static_cast<slong>(counts['\n']), columns);
  std::ifstream file(path);
  slong row = 0;
  for (std::string line; std::getline(file, line); ++row) {
    fmpz* values = fmpz_mat_entry(features, row, 0);  // a small fmpz is a plain integer
    values[0] = 1;
    for (const char character : line) {
      const slong last = number[static_cast<unsigned char>(character)];
      for (slong first = 0; first < letters; ++first) {
        values[1 + letters + last * letters + first] += values[1 + first];
      }
      ++values[1 + last];
    }
  }
  fmpz_mat_t equations;
  fmpz_mat_init(equations, columns, columns);
  // NOLINTNEXTLINE(readability-suspicious-call-argument): FLINT takes the result first
  const slong nullity = fmpz_mat_nullspace(equations, features);
  fmpz_mat_clear(equations);
  fmpz_mat_clear(features);
  return columns - nullity - 1;
}

}  // namespace

int main(int count, char** words) {
  if (count != 3) {
    std::cerr << "usage: bench_span_peers histogram|flint FILE\n";
    return 2;
  }
  if (std::string_view(words[1]) == "flint") {
    std::cout << flint_dimension(words[2]) << '\n';
  } else {
    std::cout << histogram(words[2])['\n'] << '\n';
  }
  return 0;
}
