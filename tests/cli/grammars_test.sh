#!/bin/bash
models=$(realpath "$(dirname "$0")/../models/grammars")
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

printf 'c\nacb\n' >nested.txt
expect 0 '2 rules' langspan learn nested.txt --method substitutable -o nested.json
[[ $(langspan show nested.json) == 'S -> a S b | c' ]]
expect 0 '<S> ::= "a" <S> "b"' langspan show nested.json --format bnf
expect 0 'digraph' langspan show nested.json --format dot
expect 0 '"components"' langspan show nested.json --format json
printf 'aacbb\naacba\nazb\n' >probes.txt
expect 1 $'reject\tprobes.txt:2\tthe grammar cannot go on with "a"; read 4' \
  langspan check nested.json probes.txt
expect 0 $'accept\tprobes.txt:1\t(S a (S a (S c) b) b)\nreject' langspan parse nested.json probes.txt
expect 0 'symbol "z"' langspan parse nested.json probes.txt

langspan generate nested.json -n 50 --seed 3 >drawn.txt
langspan generate nested.json -n 50 --seed 3 >again.txt
same drawn.txt again.txt
expect 0 '50 accepted' langspan check nested.json drawn.txt --quiet
[[ $(langspan generate nested.json --all --max-length 5) == $'c\nacb\naacbb' ]]
expect 2 'needs --max-length' langspan generate nested.json --all
langspan learn nested.txt --kernel parikh -o plane.json 2>/dev/null
expect 2 'needs a grammar' langspan generate plane.json

# A collapse is the algorithm's right answer, so it is only a warning.
printf 'ab\naabb\n' >balanced.txt
expect 0 '"ab", "aabb"' langspan learn balanced.txt --method substitutable -o general.json
expect 0 accept langspan check general.json - <<<aababb
langspan learn balanced.txt --method substitutable:1:1 --online -o exact.json 2>messages
[[ $(<messages) != *warning* ]]
expect 1 reject langspan check exact.json - <<<aababb

printf 'efg\naefcg\nebfgd\naebfcgd\n' >crossing.txt
expect 0 '4 rules' langspan learn crossing.txt --method mcfg -o crossing.json
expect 0 accept langspan check crossing.json - <<<aaaebbfcccgdd
expect 2 'only context-free' langspan show crossing.json --format lark
expect 2 'at least 1' langspan learn crossing.txt --method mcfg:0:2 -o none.json
seq 1 300 | tr -d '\n' >long.txt
expect 2 'over the limit' langspan learn long.txt --method mcfg -o none.json
[[ ! -e none.json ]]

echo 'S -> a S | a | b b b b b' | langspan import - -o written.json
expect 0 $'up to length 4; longer ones may be missing\nS -> a S | a' \
  langspan prune written.json --max-length 4
langspan prune written.json --max-length 4 -o pruned.json
expect 0 '// pruned' langspan show pruned.json --format lark
echo 'S -> "a' >broken.txt
printf '\xef\xbb\xbfS -> a T\rT -> e\xcc\x81' | langspan import - -o accent.json
expect 0 accept langspan check accent.json - <<<'aé'
expect 2 'broken.txt: line 1' langspan import broken.txt -o none.json

# Lark loads the export and gives the same verdicts, whatever the symbols are.
compare_with_lark() {
  langspan import "$1" ${2:+--tokens "$2"} -o odd.json
  langspan show odd.json --format lark >odd.lark
  langspan generate odd.json -n 40 --max-length 7 | grep . >members.txt
  for edit in '' 's/.//' 's/ //' 's/$/ /' 's/$/z/' 's/^/\t/' 's/ /\xc2\xa0/'; do
    sed "$edit" members.txt
  done | grep '[^[:space:]]' >lines.txt
  langspan check odd.json lines.txt >rows || [[ $? == 1 ]]
  cut -f1 rows >ours
  /usr/bin/python3 - >theirs <<'EOF'
import lark
parser = lark.Lark(open("odd.lark", encoding="utf-8").read())
for line in open("lines.txt", encoding="utf-8"):
    try:
        parser.parse(line.rstrip("\n"))
        print("accept")
    except lark.UnexpectedInput:
        print("reject")
EOF
  same ours theirs
  grep -q accept ours && grep -q reject ours
}
cat >characters.txt <<'EOF'
S -> "\"" S "\\" | "\\" "\"" T | "'" S " " S | / "\x09" é | A a
T -> "\\" n | "." | ε
A -> "A" | "%" | "|"
EOF
compare_with_lark characters.txt chars
cat >words.txt <<'EOF'
S -> a b S | ab | "say\"" start | "\\\\" "it's" S "\\n" | S "\\\"" | "//" Été
start -> a.b | "a*" | ε | "A"
Été -> "%ignore" | über | 2nd
EOF
compare_with_lark words.txt words
printf 'S -> "take order" ship | pay | pay\n' >spaced.txt
compare_with_lark spaced.txt ''
printf 'S -> a S | a\n' >trimmed.txt
compare_with_lark trimmed.txt ''
compare_with_lark trimmed.txt chars

# Graphviz draws a rule of any length.
{ printf 'S -> "&<é>" S |'; printf ' word%.0s' {1..5000}; } | langspan import - -o wide.json
langspan show wide.json --format dot | dot -Tsvg >wide.svg 2>messages
[[ -s wide.svg && ! -s messages ]]

# Probabilities, in NLTK's notation.
echo "S -> 'a' S [0.5] | 'b' [0.5]" | langspan import - -o weighted.json
[[ $(langspan show weighted.json) == "S -> 'a' S [0.5] | 'b' [0.5]" ]]
[[ $(langspan score weighted.json - <<<aab | cut -f1) == 3 ]]
expect 1 $'pending\tstdin:1\nreject' langspan check weighted.json - --open <<<$'aa\nba'
expect 2 'line 1 of the grammar: give every rule a probability' \
  langspan import - -o none.json <<<"S -> 'a' [0.5] | 'b'"
langspan learn balanced.txt --method pcfg --states 3 --restarts 2 -o pcfg.json
expect 0 $'accept\tstdin:1\t(S (N0' langspan parse pcfg.json - <<<ab
[[ $(langspan generate pcfg.json -n 5 | wc -l) == 5 ]]

for model in "$models"/weighted-*.json; do
  [[ $(langspan score "$model" - <<<aaabbb | cut -f1) == 3 ]]
done

# A string past a limit does not stop the others.
{ echo b; head -c 3000000 /dev/zero | tr '\0' a; printf 'b\nab\n'; } >mixed.txt
langspan parse weighted.json mixed.txt >rows
[[ $(cut -f1 rows | xargs) == 'accept reject accept' && $(<rows) == *'undecided: '*'over the limit'* ]]

# The learner that weighs evidence, with one example in a thousand spoiled.
echo "S -> 'a' S 'b' [0.6] | 'c' [0.4]" | langspan import - -o source.json
{ langspan generate source.json -n 999 --max-length 41; echo bca; } >drawn.txt
expect 0 'takes 1 of 1000 examples for noise' langspan learn drawn.txt --method grammar -o found.json
[[ $(langspan generate found.json --all --max-length 7) == $'c\nacb\naacbb\naaacbbb' ]]

# Treebanks.
printf '( (S (NP dogs)\n     (VP bark)) )\n(S (NP cats) (VP (V see) (NP dogs)))\n' >bank.mrg
expect 0 'read 2 trees' langspan learn bank.mrg --method treebank -o bank.json
expect 0 '(S (NP dogs) (VP (V see) (NP cats)))' langspan parse bank.json - <<<'dogs see cats'
expect 0 'a tree grammar' langspan learn bank.mrg --method substitutable-tree -o trees.json
expect 0 accept langspan check trees.json - <<<'(S (NP dogs) (VP bark))'
printf '(S (NP dogs)\n' >open.mrg
expect 2 'open.mrg:1: the tree that starts here is not closed' \
  langspan learn open.mrg bank.mrg --method treebank -o none.json

# The dual learner.
printf 'b\nab\n' >ends.txt
expect 0 '' langspan learn ends.txt --method context-deterministic --oracle 'grep -qx a*b' -o dual.json
[[ $(langspan generate dual.json --all --max-length 4) == $'b\nab\naab\naaab' ]]
