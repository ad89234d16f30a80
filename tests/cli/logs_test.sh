#!/bin/bash
# From a raw log to a ranked, live list of suspicious cases; and `watch` on pipes and rotated files.
data=$(realpath "$(dirname "$0")/../../examples/data")
models=$(realpath "$(dirname "$0")/../models")
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
watcher=
trap '[[ -z $watcher ]] || kill "$watcher"; rm -rf "$scratch"' EXIT

start_watch() {
  : >alarms.txt
  "$langspan" watch "$@" >alarms.txt 2>notes.txt &
  watcher=$!
}
stop_watch() {
  kill -TERM "$watcher"
  wait "$watcher" || true
  watcher=
}
await_alarm() {
  for _ in $(seq 600); do
    ! grep -q "^{\"case\": \"$1\"" alarms.txt || return 0
    sleep 0.05
  done
  fail "no alarm for $1: $(cat alarms.txt notes.txt)"
}
cases_in() { cut -d'"' -f4 "$@" | sort | xargs; }

# The three commands.
cp "$data/tuesday.log" live.log
langspan learn "$data/monday.log" --case-pattern 'order (\d+)' -o shop.json
langspan score shop.json live.log | sort -gr >ranked.txt
start_watch shop.json live.log --timeout 0.3
await_alarm 2026
stop_watch
[[ $(head -4 ranked.txt | cut -f2 | sort | xargs) == '2005 2012 2018 2026' ]] || fail "$(cat ranked.txt)"
[[ $(cases_in alarms.txt) == '2005 2012 2018 2026' ]] || fail "$(cat alarms.txt)"
expect 0 '30 cases: 26 accepted, 4 alarms, 0 pending' cat notes.txt

# Rules speak in templates, an unknown line is quoted, and no name or address is kept.
expect 0 'order <*> paid in' langspan show shop.json
expect 1 'ERROR depot: order 2018 lost in transit' langspan check shop.json live.log
expect 1 '' grep -wE 'ann|femi|10\.0\.[0-9]|SKU' shop.json
gzip <live.log | langspan score shop.json - --threads 3 | sort -gr >again.txt
same ranked.txt again.txt
langspan templates live.log >templates.txt
[[ $(wc -l <templates.txt) == $(wc -l <live.log) ]] || fail 'not one row a line'

# A saved model's templates fit the same lines in every later release.
expect 1 '26 accepted, 4 rejected' langspan check "$models/logs/plane-from-raw-log.json" live.log -q

# The end of a log cuts cases short.
head -n 700 "$data/monday.log" >cut.log
expect 1 'reject' langspan check shop.json cut.log
expect 0 ' 0 rejected' langspan check shop.json cut.log --open --quiet
expect 0 ' 0 rejected' langspan check shop.json cut.log --drop-open --quiet
expect 0 ' 0 alarms' langspan watch shop.json - <cut.log
langspan watch shop.json cut.log --finished >alarms.txt || true
[[ $(cases_in alarms.txt) == $(langspan check shop.json cut.log | grep ^reject | cut -f2 | sort | xargs) ]] ||
  fail 'watch and check differ'

# A window ends when the next begins.
for minute in $(seq 10 59); do
  printf '2026-01-01 10:%s:01 ping\n2026-01-01 10:%s:31 pong\n' "$minute" "$minute"
done >beat.log
langspan learn beat.log --window 60 --kernel parikh -o beat.json
expect 1 '{"case": "stdin:3"' langspan watch beat.json - < <(sed 4d beat.log)
expect 1 '48 accepted, 1 alarm, 1 pending' langspan watch beat.json - < <(sed 4d beat.log)

# A table on a pipe: the alarm comes at once, and a bad row does not end the watch.
sessions 300 1 | awk 'BEGIN { print "id,step" } { for (i = 1; i <= NF; i++) print NR "," $i }' >good.csv
langspan learn good.csv --case id --event step -o table.json
mkfifo pipe
start_watch table.json pipe
exec 3>pipe
printf 'id,step\na,login\nb,login\n"c,login\n,\xff\nb,reboot\n' >&3
await_alarm b
printf 'b,reboot\na,logout\n' >&3
exec 3>&-
status=0
wait "$watcher" || status=$?
watcher=
[[ $status == 1 && $(cases_in alarms.txt) == b ]] || fail "status $status, $(cat alarms.txt)"
expect 0 '"source": "pipe:6"' cat alarms.txt
expect 0 'skipped pipe:4' cat notes.txt
expect 0 '5 events, 2 cases: 0 accepted, 1 alarm, 1 pending; 2 rows skipped' cat notes.txt

# Rotation loses no line: neither a late one in the renamed file, nor one that only a copy holds.
printf 'id,step\nkept,login\n1,reboot\nhal' >t.csv
start_watch table.json t.csv
await_alarm 1
printf 'f,reboot\n' >>t.csv
mv t.csv t.csv.1
printf 'step,id\nreboot,2\n' >t.csv
printf 'late,reboot\n' >>t.csv.1
await_alarm 2
kill -STOP "$watcher"
printf 'reboot,copied\n' >>t.csv
cp t.csv t.csv.2
printf 'id,step\nkept,logout\nlonger than before,login\n3,reboot\n' >t.csv
kill -CONT "$watcher"
await_alarm 3
stop_watch
[[ $(cases_in alarms.txt) == '1 2 3 copied half late' ]] || fail "$(cat alarms.txt)"
expect 0 '9 events, 8 cases' cat notes.txt

# A raw log that is given without its cases is still read, with a word of advice.
printf 'Mar 1 10:00:0%s job 7 was started\n' 1 2 3 >plain.log
expect 0 'say what makes a case' langspan learn plain.log -o plain.json
[[ $(langspan learn plain.log --tokens words -o plain.json 2>&1) != *--window* ]] ||
  fail 'advice although --tokens was given'
