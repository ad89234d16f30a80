#!/bin/bash
# langspan-mpi ($2) must give exactly what langspan ($1) gives. All traffic stays on loopback.
langspan_mpi=$(realpath "$2")
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

on_ranks() {
  timeout 120 mpirun --allow-run-as-root --host "localhost:$1" --oversubscribe --bind-to none \
    --mca pml ob1 --mca btl self,tcp --mca btl_tcp_if_include lo --mca oob_tcp_if_include lo \
    --mca mpi_yield_when_idle 1 --mca odls_base_sigkill_timeout 0 \
    -n "$1" "$langspan_mpi" "${@:2}" </dev/null
}

sessions 9000 1 >a.txt
{ sessions 300 2; printf '\n\nlogin sync logout'; } >b.txt
sessions 50 3 | gzip >c.gz
{ sessions 2000 4; echo; echo 'login open logout'; sessions 2000 5; echo 'login eject'; } >new.txt
echo 'login logout' >tiny.txt

for ranks in 2 3; do
  for method in span auto; do
    langspan learn a.txt c.gz b.txt --method "$method" -o one.json
    expect 0 "on $ranks ranks" on_ranks "$ranks" learn a.txt c.gz b.txt --method "$method" -o many.json
    same one.json many.json
  done
  langspan check one.json new.txt c.gz >one.rows || [[ $? == 1 ]]
  on_ranks "$ranks" check one.json new.txt c.gz >many.rows 2>/dev/null || [[ $? == 1 ]]
  same one.rows many.rows
done
expect 1 '4000 accepted, 2 rejected' on_ranks 2 check one.json new.txt --quiet

for option in --json --open; do
  langspan check one.json new.txt "$option" >one.rows || [[ $? == 1 ]]
  on_ranks 2 check one.json new.txt "$option" >many.rows 2>/dev/null || [[ $? == 1 ]]
  same one.rows many.rows
done

# Raw logs, tables and folders. The cases of the raw log are interleaved across the ranks' shares.
head -n 600 a.txt | awk '{ for (i = 1; i <= NF; i++) print i, NR, $i }' | sort -n -k1,1 -k2,2 >events
awk '{ print "2024-03-01 10:00:00 INFO " $3 " was done for job_" $2 }' events >raw.log
awk 'BEGIN { print "c,e" } { print $2 "," $3 }' events >log.csv
mkdir folder
head -n 30 a.txt | split -l 1 - folder/
for input in 'raw.log --case-pattern job_[0-9]+' 'log.csv --case c --event e' folder; do
  read -ra words <<<"$input"
  langspan learn "${words[@]}" -o one.json
  expect 0 'on 3 ranks' on_ranks 3 learn "${words[@]}" -o many.json
  same one.json many.json
  langspan check one.json "${words[0]}" >one.rows
  on_ranks 2 check one.json "${words[0]}" >many.rows
  same one.rows many.rows
done

# Every rank must know the negative examples, which only the last rank's file has.
awk 'BEGIN { print 300, 7 } NR <= 300 { print 1, NF, $0 }' a.txt >first.dat
cp first.dat second.dat
printf '2 7\n1 2 login logout\n0 6 login open close open close logout\n' >last.dat
langspan learn first.dat second.dat last.dat -o one.json
expect 0 'on 2 ranks' on_ranks 2 learn first.dat second.dat last.dat -o many.json
same one.json many.json

# Ranks without any string, and a method that cannot be split.
for method in span auto substitutable; do
  langspan learn tiny.txt --method "$method" -o one.json
  expect 0 'on 3 ranks' on_ranks 3 learn tiny.txt --method "$method" -o many.json
  same one.json many.json
done

# Only the last rank meets the fault.
{ cat a.txt; printf 'login caf\xe9\n'; } >bad.txt
expect 2 'bad.txt:9001: the encoding' on_ranks 3 learn bad.txt --method span -o bad.json
[[ ! -e bad.json ]] || fail 'a failed job wrote a model'
