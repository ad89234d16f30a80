#!/bin/bash
# tests/models/ holds files of every kind and version. Every later release must open them and give the
# same verdicts, so add to them and change none.
models=$(realpath "$(dirname "$0")/../models")
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# All were learned from the first few strings a^n b^n. The letters are the verdicts on these lines.
printf '%s\n' ab aaabbb aaaaaaabbbbbbb aab ba abab c >probes.txt
declare -A verdicts=(
  [cfg]=aaarrrr
  [constraints]=aaarrrr
  [hmm]=aaaarrr
  [kpca]=aaarrrr
  [kpca-truncated]=aaarrrr
  [mcfg]=aaarrrr
  [pcfg]=aaarrrr
  [plane]=aaarrrr
  [plane-from-table]=arrrrrr
  [support]=aaaarrr
  [tree-grammar]=aaarrrr
)

for model in "$models"/*.json; do
  expect 0 '' langspan show "$model"
  expect 0 '"kind"' langspan show "$model" --format json
  langspan check "$model" probes.txt --tokens chars >rows || [[ $? == 1 ]]
  found=$(cut -c1 rows | tr -d '\n')
  [[ $found == "${verdicts[$(basename "$model" .json)]}" ]] || fail "$model gives $found"
done

# One model for each kind of constraint and view, beside rows of a verdict and a string.
for model in "$models"/constraints/*.json; do
  cut -f2 "${model%.json}.tsv" >probes.txt
  langspan check "$model" probes.txt >rows || [[ $? == 1 ]]
  same <(cut -f1 rows) <(cut -f1 "${model%.json}.tsv")
done

# The columns, date order and names are remembered.
printf 'when,step,id\n01/03/2024,b,7\n02/02/2024,a,7\n01/01/2024,a,8\n' >log.csv
expect 1 $'accept\t7\nreject\t8' langspan check "$models/plane-from-table.json" log.csv
expect 0 'open' langspan show "$models/plane-from-table.json"

expect 2 'kind cfg cannot be merged' langspan merge "$models/cfg.json" "$models/cfg.json" -o x.json
expect 2 'different kinds' langspan merge "$models/plane.json" "$models/constraints.json" -o x.json
