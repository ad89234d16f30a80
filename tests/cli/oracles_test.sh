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
[[ -z $(sort asked | uniq -d) ]] || fail 'a query was repeated'
sort asked >asked-at-once
expect 0 '2 accepted' langspan check lines.json good.txt --quiet
expect 1 'reject' langspan check lines.json - <<<'([)]'
expect 0 '(S ' langspan parse lines.json good.txt
[[ $(langspan generate lines.json -n 50 | bash 'judge me.sh' | sort -u) == 1 ]]
expect 0 'queries' learn -o online.json --oracle-lines "$judge" --online
expect 0 '2 accepted' langspan check online.json good.txt --quiet

# A run that stops early resumes, by either protocol, and asks nothing again.
rm asked
expect 0 'unfinished' learn -o part.json --oracle "$judge" --oracle-cache cache --max-queries 30
[[ $(wc -l <asked) == 30 ]]
expect 0 '# unfinished' langspan show part.json
expect 0 '2 accepted' langspan check part.json train.txt --quiet
expect 0 'queries' learn -o resumed.json --oracle-lines "$judge" --oracle-cache cache
same lines.json resumed.json
same asked-at-once <(sort asked)
expect 0 'unfinished: the time' learn -o part.json --oracle-lines "$judge" --max-time 0
expect 2 'train.txt:1: this is not an oracle cache' learn -o x --oracle true --oracle-cache train.txt
expect 2 'different files' learn -o cache --oracle true --oracle-cache ./cache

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
broken 'status 3 before it answered; the query was "([])[]"' --oracle-lines "sh -c 'read x; echo 1; exit 3'"
broken 'but wrote "()\x0a"; the query was "()"' --oracle-lines cat
broken 'must answer each line' --oracle-lines 'yes 1'
"$langspan" learn train.txt --method congruential -o broken.json --oracle "$hang" 2>/dev/null &
until [[ $(wc -l <sleepers) == 3 ]]; do sleep 0.05; done
kill $!
wait $! || true
sleep 0.1
while read -r id; do
  [[ $(cut -d' ' -f3 "/proc/$id/stat" 2>/dev/null) != [RS] ]] || fail "process $id was left"
done <sleepers
[[ ! -e broken.json && -z $(ls temporary) ]]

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
