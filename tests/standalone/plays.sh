#!/usr/bin/env bash
# plays.sh NAME PROGRAM: fails unless the program that was built from api/NAME.cpp exits with 0 and prints what it should.
set -euo pipefail
case $1 in
first) expected=$'wander\nflee\neat' ;;
targets) expected=$'0\n1' ;;
crowd) expected=$'flee\n500 fled' ;;
esac
printed=$("$2" "$(dirname "$0")/api/$1.json")
[[ $printed == "$expected" ]] || { printf '%s should print:\n%s\nbut printed:\n%s\n' "$1" "$expected" "$printed" && exit 1; }
