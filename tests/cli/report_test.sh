#!/bin/bash
# The HTML report has its parts for each kind of model, and users' text stays text.
models=$(realpath "$(dirname "$0")/../models")
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

for model in "$models"/*.json; do
  expect 0 'What was learned' langspan show "$model" --format html
done

attack='</code><script>alert("x")</script>'
sessions 200 1 | sed "s|open|$attack|g" >good.txt
printf 'login %s logout\nlogin <b> logout\nlogin logout\n' "$attack" >'<i>.txt'
for method in span auto substitutable; do
  langspan learn good.txt --method "$method" -o m.json
  langspan show m.json '<i>.txt' good.txt --format html --threads 1 >"$method.html"
  langspan show m.json '<i>.txt' good.txt --format html --threads 3 >again.html
  same "$method.html" again.html
  expect 1 '' grep -E '<script|<i>\.txt|login <b>' "$method.html"
  expect 0 '<mark>&#60;b&#62;</mark>' cat "$method.html"
  expect 0 '<circle class="yes"' cat "$method.html"
  expect 0 '<path class="no"' cat "$method.html"
done
expect 0 '201 accepted</b>, <b class="no">2 rejected' cat span.html
expect 0 'The dimension settled after' cat span.html
expect 0 '<svg class="tree"' cat substitutable.html
expect 2 'only --format html takes files' langspan show m.json good.txt

# No accepted string is spelled out unless that is asked for, whatever the model holds.
seq 1000 | awk '{ printf "ID%07d\n", $1 * 7919 }' >ids.txt
printf 'DI0000001\nID12\nID12\nID12x\n' >odd.txt
for options in '' '--kernel parikh' '--method kpca --kernel parikh'; do
  # shellcheck disable=SC2086
  langspan learn ids.txt $options -o m.json
  langspan show m.json --format html >alone.html
  langspan show m.json ids.txt odd.txt --format html >checked.html
  expect 1 '' grep -F -f ids.txt alone.html checked.html
  expect 0 'odd.txt:2</b>, and 1 more the same' cat checked.html
  langspan show m.json ids.txt odd.txt --format html --show-accepted >more.html
  expect 0 '' grep -q -F -f ids.txt more.html
done

# The ranking is that of `score`.
langspan score m.json odd.txt | sort -s -k1,1gr | cut -f2 | grep -v :3 >by-score.txt
grep '^<div class="ranked">' checked.html | grep -o 'odd.txt:[0-9]' >by-report.txt
expect 0 "$(cat by-report.txt)" cat by-score.txt

# Each kind has its picture.
expect 0 'What follows what' cat auto.html
expect 0 'class="step no"' cat auto.html
expect 0 '<h2>Automata' langspan show "$models/constraints/automaton.json" --format html
expect 0 'Syntax diagrams' cat substitutable.html
expect 0 '<th class="number">support' cat auto.html

# The page stays small when the model's text is not.
awk 'BEGIN { for (i = 0; i < 9000; i++) printf "%0250d\n", i }' >long-names.txt
langspan learn long-names.txt --tokens words --method substitutable -o long.json
(($(langspan show long.json | wc -c) > 2000000)) || fail 'the model is too small for this test'
(($(langspan show long.json --format html | wc -c) < 1000000)) || fail 'the page is too large'
