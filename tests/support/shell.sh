# shellcheck shell=bash
# Sourced by the shell tests: moves to a scratch folder, and defines the assertions.
set -Eeuo pipefail
langspan=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap '[[ $BASH_SUBSHELL != 0 ]] || echo "FAILED at line $LINENO: $BASH_COMMAND" >&2' ERR
cd "$scratch"

langspan() { "$langspan" "$@"; }

fail() {
  echo "FAILED at line ${BASH_LINENO[-2]}: $*" >&2
  exit 1
}

# expect STATUS TEXT COMMAND...: the command exits so, and writes TEXT to either stream.
expect() {
  local wanted=$1 text=$2 status=0 output
  shift 2
  output=$("$@" 2>&1) || status=$?
  [[ $status == "$wanted" && $output == *"$text"* ]] ||
    fail "$*: wanted status $wanted and '$text', got $status and: ${output:0:2000}"
}

same() { cmp "$1" "$2" || fail "$1 and $2 differ"; }

# sessions COUNT SEED: lines of events in which every open is closed.
sessions() {
  awk -v count="$1" -v state="$2" '
    function below(bound) { state = (state * 16807 + 11) % 2147483647; return state % bound }
    BEGIN {
      for (i = 0; i < count; i++) {
        line = "login"
        for (files = below(4); files > 0; files--) {
          line = line " open"
          for (steps = below(4); steps > 0; steps--) line = line (below(2) ? " read" : " write")
          line = line " close"
        }
        print line " logout"
      }
    }'
}
