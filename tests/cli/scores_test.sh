#!/bin/bash
# score, check --json, check --open, and the figures of eval.
models=$(realpath "$(dirname "$0")/../models")
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

sessions 300 1 >good.txt
sessions 3000 2 >new.txt
printf 'login open logout\nlogin "\\\001 logout\nlogin open read\nlogout login\n' >$'b"\xff.txt'
cat $'b"\xff.txt' >>new.txt

# The three outputs agree, on any number of threads, and the JSON is strict.
cat >agree.py <<'END'
import json
import sys

rows, objects, scores = (open(name, errors="replace").read().splitlines() for name in sys.argv[1:])
assert len(rows) == len(objects) == len(scores) > 0
for row, line, score in zip(rows, objects, scores):
    found = json.loads(line, parse_constant=sys.exit)
    verdict, source, *reason = row.split("\t")
    assert [found["verdict"], found["source"]] == [verdict, source]
    assert score.split("\t")[1] == source
    assert found["score"] == min(float(score.split("\t")[0]), 1e308)
    assert bool(found["broken"]) == (verdict == "reject")
    assert not reason or reason[0].startswith(found["broken"][0]["text"])
    assert all(rule["id"] and "position" in rule for rule in found["broken"])
END
agree() {
  langspan check "$@" >rows.txt || [[ $? == 1 ]]
  langspan check "$@" --json --threads 3 >objects.txt || [[ $? == 1 ]]
  langspan score "$1" "$2" --threads 1 >scores.txt
  python3 agree.py rows.txt objects.txt scores.txt
}
for method in substitutable span auto; do
  langspan learn good.txt --method "$method" -o m.json
  agree m.json new.txt
  agree m.json new.txt --open
done
agree m.json $'b"\xff.txt'
for model in "$models"/*.json; do
  agree "$model" $'b"\xff.txt'
done
expect 1 '"position": 2' langspan check m.json $'b"\xff.txt' --json
expect 2 'does not go with --json' langspan check m.json new.txt --json --quiet

# No start of a good case is rejected, though most are as finished strings.
awk '{ line = $1; for (i = 2; i <= NF; i++) { print line; line = line " " $i } }' good.txt >starts.txt
expect 1 '0 accepted' langspan check m.json starts.txt --quiet
expect 0 ' pending, 0 rejected' langspan check m.json starts.txt --open --quiet
expect 0 $'pending\tstarts.txt:1' langspan check m.json starts.txt --open
expect 1 $'reject\tstdin:1' langspan check m.json - --open <<<'login reboot'

# Of four negatives two are caught, with one false alarm.
printf 'ab\nabab\n' >pairs.txt
printf 'ab\nba\nabab\naab\n' >positive.txt
printf 'aabb\nbbaa\naaab\naaaab\n' >negative.txt
langspan learn pairs.txt --kernel parikh -o plane.json
langspan eval plane.json --positive positive.txt --negative negative.txt >figures.txt
expect 0 'detection precision  0.6667' cat figures.txt
expect 0 'detection recall     0.5000' cat figures.txt
expect 0 'detection f1         0.5714' cat figures.txt
expect 0 '"auc": 0.6' langspan eval plane.json --positive positive.txt --negative negative.txt --json
