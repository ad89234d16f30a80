#!/bin/bash
# Formats, pipes, names, exit statuses and lost data, through the program.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

learn() { langspan learn --kernel parikh "$@"; }
shown() { langspan show "$1" >"$1.shown"; }

sessions 3000 1 >good.txt
printf 'login logout\n\nlogin open logout\nlogin eject\n' >new.txt
expect 0 'read 3000 strings of words' learn good.txt -o m.json

# check and eval
expect 0 '3000 accepted, 0 rejected' langspan check m.json good.txt --quiet
expect 1 $'accept\tnew.txt:1\nreject\tnew.txt:3\t' langspan check m.json new.txt
expect 1 $'reject\tstdin:4\tsymbol "eject" never' langspan check m.json - <new.txt
expect 0 '"negatives_accepted": 1,' langspan eval m.json --positive good.txt --negative new.txt --json
printf '3 4\n1 2 login logout\n0 3 login open logout\n0 2 login logout\n' >labelled.dat
expect 0 'false positive rate  0.5000' langspan eval m.json - --input-format abbadingo <labelled.dat
expect 2 'only Abbadingo' langspan eval m.json good.txt

# Every way in gives the same model.
sed 's/ /\t /; s/$/\r\n/; 1s/^/\xef\xbb\xbf/' good.txt | gzip >windows.txt.gz
for file in windows.txt.gz -; do
  learn "$file" -o same.json --threads 3 <windows.txt.gz
  same m.json same.json
done
learn <(cat good.txt) -o same.json
same m.json same.json
awk 'BEGIN { print "Export\nStep;When;Run" } { for (i = NF; i > 0; i--) print $i ";" i ";r" NR }' good.txt >log.csv
awk 'BEGIN { print "<log>" } END { print "</log>" } {
  print "<trace>"
  for (i = 1; i <= NF; i++) print "<event><string key=\"concept:name\" value=\"" $i "\"/></event>"
  print "</trace>" }' good.txt | gzip >log.xes.gz
expect 0 'read 3000 cases' learn log.csv --case run --event step --time when -o table.json
expect 0 'read 3000 cases' learn log.xes.gz -o xes.json
shown m.json
for model in table.json xes.json; do
  shown "$model"
  same m.json.shown "$model.shown"
done
expect 1 $'accept\tr3000\naccept\tnew.txt:1' langspan check table.json log.csv new.txt
expect 2 '"Step", "When", "Run"' learn log.csv -o x.json

# A line of a live log is answered before the next one comes.
coproc live { "$langspan" check m.json -; }
echo 'login logout' >&"${live[1]}"
read -r -t 20 row <&"${live[0]}"
[[ $row == $'accept\tstdin:1' ]] || fail "got $row"
to_live=${live[1]}
exec {to_live}>&-

# Names
printf 'open,Open file\nclose,Close file\neject,Eject disk\n' >names.csv
expect 0 '"Open file"' langspan show m.json --names names.csv
learn good.txt --names names.csv -o named.json
expect 1 '"Close file"' langspan check named.json new.txt
expect 1 '"Eject disk" never occurs' langspan check named.json new.txt
expect 0 '3000 accepted' langspan check named.json good.txt --quiet

# merge
head -n 2 good.txt >first.txt
tail -n +3 good.txt >rest.txt
for part in first rest; do learn "$part.txt" -o "$part.json"; done
langspan merge first.json rest.json -o joined.json
same m.json joined.json
langspan merge rest.json first.json -o joined.json
expect 1 '3001 accepted, 2 rejected' langspan check joined.json good.txt new.txt --quiet
learn first.txt --tokens chars -o chars.json
expect 2 'm.json and chars.json: one model reads words' langspan merge m.json chars.json -o x.json
learn first.txt --keep-empty -o empty.json
expect 2 '--keep-empty' langspan merge m.json empty.json -o x.json
langspan learn first.txt --kernel subsequence:2 -o other.json
expect 2 'subsequence:2' langspan merge m.json other.json -o x.json

# Mistakes
: >empty.txt
head -c 200 m.json >cut.json
expect 2 'missing.txt: cannot open' learn missing.txt -o x.json
expect 2 'empty.txt: the file is empty' learn good.txt empty.txt -o x.json
expect 0 '0 accepted, 0 rejected' langspan check m.json empty.txt --quiet
expect 2 'cut.json: the model is damaged or truncated' langspan show cut.json
expect 2 'good.txt: this is not a langspan model' langspan check good.txt m.json
expect 2 '"magic" is unknown' langspan learn good.txt --method magic -o x.json
expect 2 'does not use --kernel' learn good.txt --method substitutable -o x.json
expect 2 '--threads: "two"' learn good.txt --threads two -o x.json
expect 2 'not a command' langspan lean
expect 0 'Examples:' langspan learn --help
[[ ! -e x.json ]] || fail 'a failed command wrote a model'

# Nothing is lost.
cp m.json before.json
expect 2 'is also an input' learn good.txt -o ./good.txt
expect 2 'truncated' learn <(head -c 2000 windows.txt.gz) -o m.json
full_disk() (ulimit -f 0 && "$@")
expect 2 'm.json: cannot write' full_disk learn first.txt -o m.json
to_full_device() { "$@" >/dev/full; }
expect 2 'standard output: cannot write' to_full_device langspan check m.json good.txt
expect 2 'standard output: cannot write' to_full_device langspan show m.json
interrupted() { timeout --preserve-status --signal INT 0.3 "$langspan" "$@" < <(yes 'a b'); }
expect 130 '' interrupted learn - --kernel parikh -o m.json
same before.json m.json
[[ -z $(find . -name '.langspan-*') ]] || fail 'a temporary file was left'
