#!/bin/bash
# The default method from the shell.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

sessions 600 1 >train.txt
expect 0 'with 95% confidence' langspan learn train.txt -o model.json
expect 0 '#close = #open' langspan show model.json
expect 0 '"false_reject_bound"' langspan show model.json --format json
expect 0 '600 accepted' langspan check model.json train.txt --quiet
echo 'login open open close close logout' >new.txt
expect 1 'by open at position 3' langspan check model.json new.txt

# Neither a pipe, the order of the lines nor the threads change the model.
tac train.txt | langspan learn - -o piped.json --threads 1
same model.json piped.json

# Shards that kept their examples merge into the model of the whole; others into a union.
head -n 50 train.txt >first.txt
tail -n +51 train.txt >second.txt
for part in train first second; do
  langspan learn $part.txt -o $part-kept.json --keep-examples
  langspan learn $part.txt -o $part.json
done
langspan merge second-kept.json first-kept.json -o merged.json
same train-kept.json merged.json
expect 0 'keep-examples' langspan merge second.json first.json -o merged.json
expect 0 '600 accepted' langspan check merged.json train.txt --quiet

# A model holds no example: it hardly grows with their number, unless it is asked to keep them.
seq 10000019 89003 99999999 >numbers.txt
langspan learn numbers.txt -o numbers.json
expect 0 '7 digits' langspan show numbers.json
expect 0 'examples' langspan learn numbers.txt -o numbers-kept.json --keep-examples
(($(wc -c <numbers.json) < 4000 && $(wc -c <numbers-kept.json) > 8000)) || fail 'wrong sizes'

{ head -n 300 train.txt; echo 'login open logout'; } >noisy.txt
expect 0 'set aside noisy.txt:301' langspan learn noisy.txt --noise 0.01 -o noisy.json
expect 1 '300 accepted, 1 rejected' langspan check noisy.json noisy.txt --quiet

# Without --noise the odd one is accepted, and strings like it are not.
expect 0 'exception noisy.txt:301' langspan learn noisy.txt -o odd.json
expect 0 '301 accepted' langspan check odd.json noisy.txt --quiet
expect 1 'reject' langspan check odd.json <(echo 'login open read logout')

# The commonest string is never noise, although the sample has no room for all the others.
awk 'BEGIN { for (i = 0; i < 60000; i++) {
  line = "login"
  for (n = i % 5 < 3 ? 0 : i; n > 0; n = int(n / 2)) line = line (n % 2 ? " read" : " write")
  print line " logout" } }' >skewed.txt
expect 0 'expected false rejections 0' langspan learn skewed.txt --noise 0.05 -o skewed.json
expect 0 'accept' langspan check skewed.json <(echo 'login logout')

# Corrections.
expect 0 'close' langspan edit model.json --allow new.txt -o allowed.json
expect 0 '601 accepted' langspan check allowed.json train.txt new.txt --quiet
expect 1 '#close = #open' langspan check allowed.json <(echo 'login open logout')
expect 0 '' langspan diff model.json piped.json
expect 1 'open' langspan diff model.json allowed.json
id=$(langspan check model.json <(echo 'login open logout') --json | grep -o '"id": "[0-9a-f]*' |
  sed -n '1s/.*"//p') || true
expect 0 '#close = #open' langspan edit model.json --drop "$id" -o dropped.json
langspan learn train.txt --from dropped.json -o again.json
expect 1 $'-\t'"$id" langspan diff model.json again.json
expect 2 'no rule with the id' langspan edit model.json --drop 0123456789 -o x.json
expect 0 'Exactly1[login]' langspan show model.json --format declare
expect 0 'digraph' langspan show model.json --format dot
expect 2 'automaton' langspan show numbers.json --format dot

# Classes and negatives.
printf '%s\n' step,kind read,work write,work open,file close,file >kinds.csv
expect 0 'learned' langspan learn train.txt --classes kinds.csv -o classes.json
expect 2 'none of the examples' langspan learn numbers.txt --classes kinds.csv -o x.json
{ cat new.txt; head -n 1 train.txt; } >negatives.txt
expect 0 'no rule rejects the negative negatives.txt:2' \
  langspan learn train.txt --negative negatives.txt -o x.json

for ((i = 1; i <= 300; i++)); do
  sha256sum <<<"$i" | cut -c "1-$((i % 12 + 1))"
done >random.txt
expect 0 'nothing but the alphabet' langspan learn random.txt -o random.json
expect 2 'false-reject' langspan learn random.txt --false-reject 2 -o random.json
