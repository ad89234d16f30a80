#!/bin/bash
# The method half-space beside LIBSVM, and planes and kernel PCA on imperfect data.
models=$(realpath "$(dirname "$0")/../models/kernels")
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# family COUNT MOTIF SEED: random DNA around a motif.
family() {
  awk -v count="$1" -v motif="$2" -v state="$3" '
    function below(bound) { state = (state * 16807 + 11) % 2147483647; return int(state / 7) % bound }
    BEGIN {
      for (i = 0; i < count; i++) {
        line = ""
        for (at = below(30); length(line) < 30;) {
          line = line (length(line) == at ? motif : "") substr("ACGT", 1 + below(4), 1)
        }
        print line
      }
    }'
}
family 80 GATTAC 1 >members.txt
family 60 '' 2 >others.txt
cat members.txt others.txt >all.txt
{ family 20 GATTAC 3 && family 20 '' 4; } >new.txt
{ sed 's/.*/1/' members.txt && sed 's/.*/-1/' others.txt; } >labels.txt
learn() { langspan learn "$@" --method half-space --kernel gapped:6:2; }
gram() { langspan gram "$@" --kernel gapped:6:2 --normalize --format libsvm; }

# agree LIBSVM_MODEL COLUMNS MODEL SCALE TOLERANCE: the scores are LIBSVM's decision values. With a
# SCALE other than 1 the model has one class, and a threshold of its own.
agree() {
  local threshold
  threshold=$(langspan show "$3" --format json | sed -n 's/.*"threshold": *\([-0-9.e]*\).*/\1/p')
  paste -d' ' <(langspan score "$3" new.txt | cut -f1) <(gram new.txt "$2") |
    awk -v threshold="$threshold" -v scale="$4" -v tolerance="$5" '
      NR == FNR { if ($1 == "rho") rho = $2; if ($2 ~ /^0:/) weight[substr($2, 3)] = $1; next }
      {
        theirs = 0
        for (i = 4; i <= NF; i++) { split($i, cell, ":"); theirs += weight[cell[1]] * cell[2] }
        gap = scale == 1 ? theirs - rho + $1 : theirs / scale - (threshold - $1)
        if (gap > tolerance || -gap > tolerance) { print "row " FNR " differs by " gap; exit 1 }
        rows++
      }
      END { if (rows != 40) exit 1 }' "$1" -
}

expect 0 'from 80 members and 60 negatives, with C = 2' learn members.txt --negative others.txt --cost 2 -o two.json
gram all.txt --labels labels.txt >two.libsvm
svm-train -q -t 4 -c 2 -e 1e-6 two.libsvm two.model
agree two.model all.txt two.json 1 0.005

expect 0 'should reject about 1.23% of new members' learn members.txt --nu 0.25 -o one.json
gram members.txt >one.libsvm
svm-train -q -t 4 -s 2 -n 0.25 -e 1e-6 one.libsvm one.model
agree one.model members.txt one.json 20 0.0002

# Labels in headings are as good as a file of negatives.
{ sed 's/^/>1\n/' members.txt && sed 's/^/>0\n/' others.txt; } >labelled.fasta
expect 0 '80 members and 60 negatives' learn labelled.fasta --cost 2 -o labelled.json
same <(langspan score two.json new.txt) <(langspan score labelled.json new.txt)
expect 0 'in cross-validation it rejected' learn labelled.fasta -o chosen.json
expect 0 'half-space of gapped:6:2, normalised' langspan show chosen.json
expect 1 '; it lacks #(' langspan check two.json others.txt
expect 2 'half-spaces cannot be merged' langspan merge one.json one.json -o x.json
expect 2 '--cost needs negatives' learn members.txt --cost 1 -o x.json
expect 2 '--nu is for members alone' learn labelled.fasta --nu 0.1 -o x.json

expect 0 'held-out examples lie off the plane' \
  langspan learn members.txt --method kpca --kernel spectrum:5 --normalize -o pca.json
expect 0 '5 accepted' langspan check pca.json - --quiet < <(head -5 new.txt)

{ sessions 200 1 && echo 'login open logout'; } >noisy.txt
expect 0 'set aside stdin:201: #open = #close' \
  langspan learn - --kernel parikh --noise 0.01 -o plane.json <noisy.txt

# Saved models keep their verdicts.
printf '%s\n' GATTACC GTAATCN CCGGCGC GATTACA >probes.txt
for sample in classifier:aara one-class:rrra strands:aara kpca-held-out:arra; do
  langspan check "$models/${sample%:*}.json" probes.txt >rows 2>/dev/null || [[ $? == 1 ]]
  [[ $(cut -c1 rows | tr -d '\n') == "${sample#*:}" ]] || fail "$sample: $(cat rows)"
done
