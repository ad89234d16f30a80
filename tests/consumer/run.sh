#!/usr/bin/env bash
# Builds and runs a user's project outside the checkout.
# usage: run.sh installed BUILD | run.sh fetched
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

first_block() { awk -v fence='```'"$1" 'inside && /^```/ { exit } inside; $0 == fence { inside = 1 }'; }
cp -r "$root/tests/consumer" "$scratch/source"
first_block cpp <"$root/README.md" >"$scratch/source/readme.cpp"

if [[ $1 == installed ]]; then
  cmake --install "$2" --prefix "$scratch/prefix" >/dev/null
  "$scratch/prefix/bin/langspan" --version
  options=("-DCMAKE_PREFIX_PATH=$scratch/prefix")
else
  options=("-DREPOSITORY=file://$root" "-DCOMMIT=$(git -C "$root" rev-parse HEAD)")
fi
cmake -S "$scratch/source" -B "$scratch/build" --log-level=WARNING "${options[@]}"
cmake --build "$scratch/build"
# shellcheck disable=SC2016 # the backticks are a fence
diff <(sed -n '/^```cpp$/,$p' "$root/README.md" | first_block text) <("$scratch/build/readme")
if [[ $1 == installed ]]; then
  for program in with_io with_compiled; do
    "$scratch/build/$program" "$root/examples/data/sessions.txt" "$scratch/model.json"
  done
fi
