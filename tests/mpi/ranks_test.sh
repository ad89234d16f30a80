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
