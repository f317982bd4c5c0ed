#!/usr/bin/env bash
# program.sh URGE VERSION: what only the real program can show.
set -euo pipefail
urge=$1
brain=$(dirname "$0")/../../examples/cli/villager.json
fail() { echo "failed: $1" >&2 && exit 1; }

[[ $("$urge" --version) == "urge $2" ]] || fail "--version"

status=0
echo '{"helth": 1}' | "$urge" score "$brain" - 2>/dev/null || status=$?
((status == 2)) || fail "bad input gave the status $status"

coproc scorer { "$urge" score "$brain" - --json; }
echo '{"zombie_distance": 1}' >&"${scorer[1]}"
read -r -t 60 answer <&"${scorer[0]}" || fail "no answer while standard input is still open"
[[ $answer == '{"choice": "flee", '* ]] || fail "the answer was $answer"
