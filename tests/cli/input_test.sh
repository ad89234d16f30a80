#!/bin/bash
# Input that was once misread or refused, and output that was once lost, through the program.
models=$(realpath "$(dirname "$0")/../models")
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

learn() { langspan learn --kernel subsequence:2 "$@" 2>/dev/null; }
piped() { langspan "${@:2}" < <(cat "$1"); }

# A model remembers how its table was read, also for a pipe.
printf 'c,e,t\n1,second,2\n1,first,1\n' >log.csv
echo 'first second' >order.txt
learn order.txt -o order.json
learn log.csv --case c --event e --time t -o table.json
expect 0 $'accept\t1' langspan check table.json log.csv --case c --event e
expect 0 $'accept\t1' piped log.csv check table.json -
expect 1 $'reject\t1' langspan check table.json log.csv --time ''
expect 0 $'accept\tstdin:1' piped order.txt check table.json -
expect 2 'looks like a table' piped <(printf 'case,event\n1,a\n') check order.json -

printf 'c,e,Date,Time\n1,second,240302,000100\n1,first,240301,235900\n' >two.csv
expect 0 accept langspan check order.json --time Date two.csv --case c --event e --time Time
learn two.csv --case c --event e --time Date --time Time --time-format '%y%m%d %H%M%S' -o two.json
expect 2 'cannot be read as "%y%m%d %H%M%S"' piped <(sed 's/240302/241302/' two.csv) check two.json -
expect 2 '--date-order has no use' langspan check two.json two.csv --date-order dmy
expect 2 'are for tables' langspan check order.json order.txt --time t
expect 2 'none is given' langspan show order.json --case c

# A quiet hour.
head -n 1 log.csv >header.csv
echo '<log/>' >none.xes
: >none.csv
mkdir none
for file in header.csv none.xes none.csv none -; do
  expect 0 '0 accepted, 0 rejected' langspan check table.json "$file" --quiet </dev/null
done
expect 2 'the file is empty' langspan eval table.json --positive none.csv --negative log.csv

# Folders. The saved model is of format version 2, and must open in every later release.
mkdir seeds
printf 'a\nb\n' >seeds/one.lua
printf 'a\nb' >other.lua
expect 1 $'accept\tseeds/one.lua\nreject\tother.lua' \
  langspan check "$models/input/plane-from-folder.json" seeds other.lua
learn seeds -o seeds.json
expect 0 $'accept\tstdin' piped seeds/one.lua check seeds.json -
expect 2 'is also an input' langspan learn seeds -o seeds/one.lua

# Labels.
printf '>1\nAB\n>0\nBA\n>1\nAB\n' >family.fa
learn family.fa -o family.json
expect 0 '"negatives_rejected": 1' langspan eval family.json family.fa --json

# The checksum covers values, and not how they are written.
python3 -m json.tool --sort-keys table.json >pretty.json
expect 0 accept langspan check pretty.json log.csv
sed 's/"time":"t"/"time":""/' table.json >edited.json
expect 2 'checksum' langspan check edited.json log.csv

# Output.
echo 'first,One' >names.csv
expect 2 'is also an input' langspan learn order.txt --names names.csv -o names.csv
expect 2 'is also an input' langspan merge order.json order.json --names names.csv -o names.csv
ln -s later.json link.json
learn order.txt -o link.json
[[ -L link.json ]] || fail 'the link was replaced'
same later.json order.json
echo kept >appended
learn order.txt -o /dev/fd/1 >>appended
same appended <(echo kept && cat order.json)
expect 2 'File name too long' langspan learn missing.txt -o "$(printf 'x%.0s' {1..300})"
if ((EUID == 0)); then
  chown 12345:12345 later.json
  learn order.txt -o later.json
  [[ $(stat -c %u:%g later.json) == 12345:12345 ]] || fail 'the model changed its owner'
fi
sessions 30000 1 >many.txt
to_full_device() { "$@" >/dev/full; }
for command in 'check order.json many.txt' 'show order.json' 'learn order.txt -o -'; do
  # shellcheck disable=SC2086
  expect 2 'No space left on device' to_full_device langspan $command
done

# Pipes that do not block, with a slow process at the other end.
non_blocking() {
  python3 -c 'import os, sys
os.set_blocking(0, False)
os.set_blocking(1, False)
os.execv(sys.argv[1], sys.argv[1:])' "$langspan" "$@"
}
learn many.txt -o many.json
rows=$({ sleep 0.2 && cat many.txt; } | non_blocking check many.json - | { sleep 0.5 && wc -l; })
((rows == 30000)) || fail "got $rows rows"
