#!/bin/bash
# Past a limit, the program names it and the value, under caps on memory and processor time.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# A sanitizer reserves terabytes of addresses and is many times slower, so it cannot run capped.
if grep -qE '__(a|t)san_init' "$langspan"; then
  capped() { langspan "$@" --threads 2; }
else
  capped() (ulimit -v 1000000 -t 5 && langspan "$@" --threads 2)
fi
endless() { yes "$1" | tr -d '\n'; }

sessions 100 1 >good.txt
capped learn good.txt --kernel parikh -o m.json
cp m.json before.json
learn() { capped learn --kernel parikh -o m.json "$@"; }

expect 2 'stdin:1: bytes in one line or record: ' learn - < <(endless aaaaaaaaaaaaaaaa)
expect 2 'over the limit of 67108864' capped check m.json - < <(endless aaaaaaaaaaaaaaaa | gzip -1)
expect 2 'bytes in one line or record' learn - --input-format fasta < <(echo '>a'; yes "$(printf %01000d 0)")
expect 2 'bytes in one line or record' learn - --input-format xes < <(echo '<log a="'; yes "$(printf %01000d 0)")
expect 2 'stdin:2: a quoted cell is not closed' learn - --case c --event e < <(printf 'c,e\n1,"'; yes "$(printf %01000d 0)")
expect 2 'levels of nesting in an XES file: 1001' learn - --input-format xes < <(yes '<log>')
expect 2 'distinct symbols: 2000001' learn - --tokens words < <(seq -s ' ' 3000000)
expect 2 'levels of nesting in a model file: 10001' capped show <(endless '[' | head -c 1000000)
truncate -s 2G large.json
expect 2 'large.json: bytes in a model file: 2147483648' capped show large.json

learn_by() { capped learn - -o m.json "$@"; }
letters() { printf 'abcdefghij%.0s' $(seq "$1"); }
expect 2 "size of one string's feature vector" learn_by --kernel substrings < <(letters 500)
expect 2 'k, the length of a feature: 1001' learn_by --kernel subsequence:1001 <good.txt
expect 2 'cut into tuples: 5000' learn_by --method mcfg < <(letters 500)
expect 2 'depth of a tree: 10001' learn_by --method congruential-tree --oracle true < <(printf '(f %.0s' $(seq 20000))
expect 2 'items in one rule' capped import - -o m.json < <(printf 'S ->' && printf ' a%.0s' $(seq 100001))
same before.json m.json

# Memory stays flat, on a stream of 130 MB and on a table whose events take 300 MB.
if ! grep -qE '__(a|t)san_init' "$langspan"; then
  below() {
    /usr/bin/time -f %M -o peak "$langspan" "${@:2}" --threads 2
    (($(<peak) < $1 * 1024)) || fail "the peak was $(<peak) kB"
  }
  stream() { yes "$(cat good.txt)" | head -n 3000000; }
  table() { echo c,e,t && yes "$(seq -f 'a-case-with-a-long-id-%020g,a,1' 2000)" | head -n 4000000; }
  expect 0 'read 3000000 strings' below 50 learn - --kernel parikh -o m.json < <(stream)
  expect 0 '3000000 accepted' below 50 check m.json - --quiet < <(stream)
  expect 0 'read 2000 cases' below 150 learn - --case c --event e --time t --kernel parikh -o m.json < <(table)
fi
