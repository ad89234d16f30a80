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

# Neither a pipe, the order of the lines, the threads nor shards change the model.
tac train.txt | langspan learn - -o piped.json --threads 1
same model.json piped.json
head -n 50 train.txt | langspan learn - -o first.json
tail -n +51 train.txt | langspan learn - -o second.json
langspan merge second.json first.json -o merged.json
same model.json merged.json

{ head -n 300 train.txt; echo 'login open logout'; } >noisy.txt
expect 0 'set aside noisy.txt:301' langspan learn noisy.txt --noise 0.01 -o noisy.json
expect 1 '300 accepted, 1 rejected' langspan check noisy.json noisy.txt --quiet

for ((i = 1; i <= 300; i++)); do
  sha256sum <<<"$i" | cut -c "1-$((i % 12 + 1))"
done >random.txt
expect 0 'nothing but the alphabet' langspan learn random.txt -o random.json
expect 2 'false-reject' langspan learn random.txt --false-reject 2 -o random.json
