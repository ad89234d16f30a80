#!/usr/bin/env bash
# Prints the CPU seconds that small programs take to compile, at -O2. CXX names the compiler.
set -euo pipefail
cd "$(dirname "$0")/.."

# measure NAME [FLAG]... <SOURCE
measure() {
  /usr/bin/time -f '%U %S' "${CXX:-g++}" -std=c++20 -O2 -w -Iinclude -isystem /usr/include/eigen3 \
    "${@:2}" -x c++ -c - -o /dev/null 2>&1 |
    awk -v name="$1" '{ print NF == 2 ? sprintf("%5.1f s  %s", $1 + $2, name) : $0 }'
}
readme() { awk 'inside && /^```/ { exit } inside; $0 == "```cpp" { inside = 1 }' README.md; }

measure 'the unit' <<'EOF'
#include <Eigen/Dense>
#include <boost/multiprecision/cpp_int.hpp>
#include <iostream>
int main() {
  const Eigen::MatrixXd a = Eigen::MatrixXd::Random(3, 3);
  std::cout << a * a << '\n';
}
EOF
readme | measure "the README's example, header-only"
readme | measure "the README's example, compiled" -DLANGSPAN_COMPILED
measure 'langspan.hpp, compiled' -DLANGSPAN_COMPILED <<'EOF'
#include <iostream>
#include <langspan/langspan.hpp>
int main() { std::cout << langspan::learn({"ab", "aabb", "aaabbb"}).accepts("aaaabbbb") << '\n'; }
EOF
measure 'langspan.hpp and io.hpp, compiled' -DLANGSPAN_COMPILED <<'EOF'
#include <iostream>
#include <langspan/io.hpp>
#include <langspan/langspan.hpp>
int main() {
  const langspan::io::Files files({"examples/data/sessions.txt"});
  langspan::io::save("model.json", {langspan::learn(files), files.settings()});
  std::cout << langspan::io::load("model.json").model << '\n';
}
EOF
