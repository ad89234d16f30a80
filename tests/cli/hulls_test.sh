#!/bin/bash
# Lattices, bounds, maps on views, and models made of models.
models=$(realpath "$(dirname "$0")/../models")
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# verdicts MODEL STRING...: the first letter of each verdict.
verdicts() {
  local model=$1
  shift
  printf '%s\n' "$@" | { langspan check "$model" - || [[ $? == 1 ]]; } | cut -c1 | tr -d '\n'
}

printf '%s\n' aa ab >first.txt
printf '%s\n' bbbb aabb >second.txt
cat first.txt second.txt >even.txt
printf '%s\n' ab abab aabb >nested.txt

expect 0 '1 congruence' langspan learn even.txt --method lattice -o even.json
expect 0 '#a + #b = 0 (mod 2)' langspan show even.json
expect 0 '"congruences"' langspan show even.json --format json
langspan learn nested.txt --method bounds --prefixes --attained-within 2 -o nested.json
expect 0 '#b - #a <= 0 in every prefix' langspan show nested.json
expect 0 arr verdicts nested.json aaab abba c

for method in lattice bounds; do
  for name in first second even; do
    langspan learn $name.txt --method $method --kernel 'parikh+half:0(parikh)' -o "$name-$method.json"
  done
  langspan merge "second-$method.json" "first-$method.json" -o merged.json
  same <(langspan show merged.json) <(langspan show "even-$method.json")
done
expect 2 'different kernels' langspan merge even.json even-lattice.json -o x.json
expect 2 'does not use --prefixes' langspan learn even.txt --method lattice --prefixes -o x.json
expect 2 'no part 2' langspan learn even.txt --kernel 'half:2(parikh)' -o x.json

langspan intersect even.json nested.json -o both.json
expect 0 arrr verdicts both.json aabb aab ba c
langspan unite even.json nested.json "$models/cfg.json" -o either.json
expect 0 aaarr verdicts either.json aabb aab ba baa c
expect 0 'union of 3 models' langspan show either.json
expect 0 '"kind": "lattice"' langspan show either.json --format json
expect 2 'two models or more' langspan unite even.json -o x.json
sessions 50 1 >sessions.txt
langspan learn sessions.txt --method support --kernel 'tier:open,close(strictly-local:2)' -o tier.json
expect 2 'even.json and tier.json: one model reads words' langspan unite even.json tier.json -o x.json

# Readable names change no verdict, although the kernel names symbols.
printf 'open acquire\nclose release\n' >names.txt
printf 'login open open close logout\n' >twice.txt
langspan intersect tier.json tier.json -o twin.json
expect 1 'acquire acquire' langspan check twin.json twice.txt --names names.txt

printf 'a\tbegin\na\tif then\nb\tend\n' >table.tsv
langspan substitute both.json table.tsv --tokens words -o blocks.json
expect 0 arr verdicts blocks.json 'begin if then end end' 'end begin' 'if end'
expect 0 'a -> "begin" | "if then"' langspan show blocks.json
printf 'a (\nc )\n' >wrong.tsv
expect 2 'wrong.tsv:2: "c" is not a symbol' langspan substitute both.json wrong.tsv -o x.json
printf 'a\tx\t12\n' >wrong.tsv
expect 2 'wrong.tsv:1: has a third column' langspan substitute both.json wrong.tsv -o x.json
printf 'a\n' >wrong.tsv
expect 2 'wrong.tsv:1: "a" has no string' langspan substitute both.json wrong.tsv -o x.json

# Every later release must open these files and give the same verdicts.
for sample in bounds:aarrrr classes:aaraar intersection:aarrrr lattice:ararrr substitution:ararra \
  union:aaaaar; do
  expect 0 "${sample#*:}" verdicts "$models/hulls/${sample%:*}.json" ab aab ba abb ac cb
done
