#!/bin/bash
# The methods that ask an oracle, and every way in which an oracle can fail.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

mkdir temporary
export TMPDIR=$scratch/temporary

# Accepts balanced brackets, and notes each query.
cat >'judge me.sh' <<'END'
judge() {
  printf '%s\n' "$1" >>asked
  local text=$1
  while [[ $text == *'()'* || $text == *'[]'* ]]; do
    text=${text//'()'/} text=${text//'[]'/}
  done
  [[ -z $text ]]
}
if (($#)); then
  IFS= read -r -d '' text <"$1"
  judge "$text"
else
  while IFS= read -r text; do judge "$text" && echo 1 || echo 0; done
fi
END
judge="bash 'judge me.sh'"
printf '%s\n' '()' '([])[]' >train.txt
printf '%s\n' '[(()[[]])]()' '[[[[()]]]]' >good.txt
learn() { langspan learn train.txt --method congruential "$@"; }

expect 0 'queries' learn -o lines.json --oracle-lines "$judge"
(($(wc -l <asked) <= 2 * $(sort -u asked | wc -l) + 4)) || fail 'more than the rechecks was repeated'
sort -u asked >asked-at-once
expect 0 '2 accepted' langspan check lines.json good.txt --quiet
expect 1 'reject' langspan check lines.json - <<<'([)]'
expect 0 '(S ' langspan parse lines.json good.txt
[[ $(langspan generate lines.json -n 50 | bash 'judge me.sh' | sort -u) == 1 ]]
expect 0 'queries' learn -o online.json --oracle-lines "$judge" --online
expect 0 '2 accepted' langspan check online.json good.txt --quiet

# A run that stops early resumes, by either protocol, and asks little again.
rm asked
expect 0 'limit of 30 queries' learn -o part.json --oracle "$judge" --oracle-cache cache --max-queries 30
[[ $(sort -u asked | wc -l) == 30 ]]
expect 0 '# unfinished' langspan show part.json
expect 0 '2 accepted' langspan check part.json train.txt --quiet
expect 0 'queries' learn -o resumed.json --oracle-lines "$judge" --oracle-cache cache
same lines.json resumed.json
same asked-at-once <(sort -u asked)
expect 0 'unfinished: the time' learn -o part.json --oracle-lines "$judge" --max-time 0
expect 2 'train.txt:1: this is not an oracle cache' learn -o x --oracle true --oracle-cache train.txt
expect 2 'different files' learn -o unborn --oracle true --oracle-cache ./unborn

# Failures show the query, and leave no model, file or process.
broken() { expect 2 "$1" learn -o broken.json --oracle-timeout 0.3 "${@:2}"; }
hang="sh -c 'sleep 60 & echo \$! >>sleepers; wait'"
broken 'needs one of --oracle'
broken 'No such file or directory; the query was "()"' --oracle ./missing
broken 'rejects the training example "()"' --oracle false --oracle-cache spoilt
[[ ! -s spoilt ]]
broken 'signal 9 (Killed); the query was "()"' --oracle "sh -c 'kill -9 \$\$'"
broken 'no answer in 0.3 s; the query was "()"' --oracle "$hang"
broken 'no answer in 0.3 s' --oracle-lines "$hang"
broken 'status 3 before it answered; the query was "()"' --oracle-lines "sh -c 'read x; exit 3'"
broken 'status 126, which means' --oracle "sh -c 'exit 126'"
broken 'but wrote "()\x0a"; the query was "()"' --oracle-lines cat
broken 'must answer each line' --oracle-lines 'yes 1'
"$langspan" learn train.txt --method congruential -o broken.json --oracle "$hang" 2>/dev/null &
until [[ $(wc -l <sleepers) == 5 ]]; do sleep 0.05; done
kill $!
wait $! || true
sleep 0.1
while read -r id; do
  [[ $(cut -d' ' -f3 "/proc/$id/stat" 2>/dev/null) != [RS] ]] || fail "process $id was left"
done <sleepers
[[ ! -e broken.json && -z $(ls temporary) ]]

# An oracle that breaks down, or writes a stray line, ends the run and spoils no cache.
cat >tiring.sh <<'END'
(($(wc -l <asked) < 100)) || exit "$1"
exec bash 'judge me.sh' "$2"
END
for status in 0 1 127; do
  : >asked
  rm -f cache
  expect 2 'the oracle' learn -o broken.json --oracle "bash tiring.sh $status" --oracle-cache cache
  [[ -s cache && ! -e broken.json ]]
  learn -o mended.json --oracle-lines "$judge" --oracle-cache cache
  same lines.json mended.json
done
expect 2 'in an earlier run' learn -o broken.json --oracle true --oracle-cache cache
cat >chatty.sh <<'END'
for ((i = 0; i < 20; i++)); do IFS= read -r text && bash 'judge me.sh' <<<"$text"; done
echo 1
exec bash 'judge me.sh'
END
rm cache
expect 2 'the oracle' learn -o broken.json --oracle-lines 'bash chatty.sh' --oracle-cache cache
learn -o mended.json --oracle-lines "$judge" --oracle-cache cache
same lines.json mended.json

# An example that the oracle rejects is left out. A crash counts as no, and is kept.
cat >fragile.sh <<'END'
while IFS= read -r text; do
  [[ $text != '(' ]] || kill -SEGV $$
  bash 'judge me.sh' <<<"$text"
done
END
echo '(' >odd.txt
expect 0 'odd.txt:1: left out' langspan learn train.txt odd.txt -o fragile.json --max-queries 40 \
  --oracle-lines 'bash fragile.sh'
[[ $(cat fragile.json.failures/crash-*) == '(' ]]

# Ctrl-C saves the grammar so far, and leaves a finished model alone.
for model in lines.json new.json; do
  : >asked
  "$langspan" learn train.txt -o $model --oracle "sh -c 'sleep 0.05; exec bash \"judge me.sh\" \$0'" 2>said &
  until (($(wc -l <asked) > 4)); do sleep 0.05; done
  kill $!
  wait $! && fail 'an interrupted run must not succeed'
done
same lines.json mended.json
expect 0 '# unfinished: the run was interrupted' langspan show lines.json.unfinished
expect 0 '2 accepted' langspan check new.json train.txt --quiet

# An empty TMPDIR is no folder, and ignored signals are not passed on.
TMPDIR='' expect 0 'unfinished' learn -o part.json --oracle "$judge" --max-queries 4
TMPDIR=missing expect 2 'missing/langspan-query' learn -o part.json --oracle "$judge"
(
  trap '' INT CHLD
  expect 0 '' learn -o part.json --max-queries 4 --oracle "grep -q '^SigIgn:.*0000000$' /proc/self/status"
)

# An MCFG.
cat >crossing.sh <<'END'
while read -r s; do
  [[ $s =~ ^(a+)(b+)(c+)(d+)$ ]] && m=("${BASH_REMATCH[@]}") &&
    ((${#m[1]} == ${#m[3]} && ${#m[2]} == ${#m[4]})) && echo 1 || echo 0
done
END
printf '%s\n' abcd aabccd abbcdd >crossing.txt
langspan learn crossing.txt -o mcfg.json --method congruential-mcfg --oracle-lines 'bash crossing.sh'
expect 1 '1 accepted, 1 rejected' langspan check mcfg.json - --quiet <<<$'aaabbbbcccdddd\naabcd'

# Trees: (g t t) for a chain t, so the leaves are a^n b a^n b.
cat >twins.sh <<'END'
while read -r s; do
  t=b
  while ((2 * ${#t} + 5 < ${#s})); do t="(f a $t)"; done
  [[ $s == "(g $t $t)" ]] && echo 1 || echo 0
done
END
printf '%s\n' '(g b b)' '' ' ( g (f a b)  (f a b) ) ' >trees.txt
learn_trees() { langspan learn "$@" -o trees.json --oracle-lines 'bash twins.sh'; }
expect 0 'read 2 trees' learn_trees trees.txt --method congruential-tree
expect 0 '(f a $' langspan show trees.json
expect 0 '"rules"' langspan show trees.json --format json
langspan generate trees.json -n 20 >generated.txt
[[ $(bash twins.sh <generated.txt | sort -u) == 1 ]]
expect 0 '20 accepted' langspan check trees.json generated.txt --quiet
expect 1 'does not derive the tree' langspan check trees.json - <<<'(g (f a b) b)'
expect 1 '2 accepted, 1 rejected' langspan check trees.json - --quiet <<<$'aabaab\na b a b\nabaab'
expect 0 '0=g' langspan parse trees.json trees.txt
langspan yields trees.json -o yields.json
[[ $(langspan generate yields.json --all --max-length 6 | xargs) == 'bb abab aabaab' ]]
expect 2 'needs a tree grammar' langspan yields yields.json -o x
expect 2 'rank 1 is too small' learn_trees trees.txt --method congruential-tree:1
expect 2 ':1: a closing bracket is missing' learn_trees - --method congruential-tree <<<'(g b'
