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
