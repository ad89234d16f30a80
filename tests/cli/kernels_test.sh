#!/bin/bash
# gram, project, and the methods kpca, support, hmm and pcfg, through the program.
outputs=$(realpath "$(dirname "$0")/kernel_outputs.py")
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

printf 'cat\ncar\n' >two.txt
printf '>one first\nACG\ntac\n>none\n>short\nA\n' >three.fasta

# gram
expect 0 $'0.140625\t0.0625\n0.0625\t0.140625' langspan gram two.txt --kernel gap-weighted:2:0.5
expect 0 $'9/64\t1/16\n1/16\t9/64' langspan gram - --kernel gap-weighted:2:1/2 --exact <two.txt
expect 0 $'1\t0\t0\n0\t0\t0\n0\t0\t0' langspan gram three.fasta --kernel spectrum:2 --normalize --ids ids.txt
expect 0 $'one\nnone\nshort' cat ids.txt
expect 0 $'1\t0\n0\t1' langspan gram <(printf 'é\nè\n') --kernel parikh
expect 0 $'300000\t200000' langspan gram <(echo cat) two.txt --kernel '100000*parikh'
printf '+1\n-1\n' >labels.txt
expect 0 $'1 0:1 1:3 2:2\n-1 0:2 1:2 2:3' langspan gram two.txt --kernel parikh --format libsvm --labels labels.txt

refuse() { expect 2 "$1" langspan gram "${@:2}"; }
echo old >kept.libsvm
refuse '--exact excludes --normalize' two.txt --kernel parikh --exact --normalize
refuse 'only TSV' two.txt --kernel parikh --exact -o x.npy
refuse '2 labels for 3 rows' three.fasta --kernel parikh --labels labels.txt -o kept.libsvm
refuse 'two.txt:1: the label "cat" is not a number' two.txt --kernel parikh --labels two.txt -o kept.libsvm
refuse 'only in LIBSVM' two.txt --kernel parikh --labels labels.txt
refuse 'is also an input' two.txt --kernel parikh -o two.txt
refuse 'is also an input' two.txt --kernel parikh --ids two.txt
refuse "unknown kernel 'spectrum'" two.txt --kernel spectrum
refuse 'overflows' <(printf '%0700d\n' 0) --kernel subsequence:350 -o kept.libsvm
expect 0 old cat kept.libsvm

# Each method learns, is saved, shows and checks.
sessions 200 1 >good.txt
printf 'login open read close logout\nlogin close logout\n' >new.txt
for method in kpca support 'hmm --restarts 2' 'pcfg --states 4 --restarts 2 --iterations 30'; do
  read -ra options <<<"$method"
  langspan learn good.txt --method "${options[@]}" -o "${options[0]}.json" 2>/dev/null
  expect 0 '200 accepted' langspan check "${options[0]}.json" good.txt --quiet
  expect 0 $'accept\tstdin:1' langspan check "${options[0]}.json" - < <(head -1 new.txt)
  expect 0 '{' langspan show "${options[0]}.json" --format json
done
expect 1 $'reject\tnew.txt:2\tdistance from the plane' langspan check kpca.json new.txt
expect 1 $'reject\tnew.txt:2\t[login close] never occurs' langspan check support.json new.txt
expect 1 $'reject\tnew.txt:2' langspan check hmm.json new.txt
expect 0 $'new.txt:1\t0\t' langspan project kpca.json new.txt
expect 2 'needs a model from --method kpca' langspan project hmm.json new.txt
expect 2 '--method kpca' langspan learn good.txt --kernel 'parikh*parikh' -o x.json
langspan learn new.txt --method support -o more.json 2>/dev/null
langspan merge support.json more.json -o both.json
expect 0 '2 accepted' langspan check both.json new.txt --quiet

/usr/bin/python3 "$outputs" "$langspan"
