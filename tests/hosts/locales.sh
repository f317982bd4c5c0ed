#!/usr/bin/env bash
# locales.sh PROGRAM: runs console.cpp in a locale with a decimal comma, and in one whose decimal point takes two bytes.
set -euo pipefail
LOCPATH=$(mktemp -d)
export LOCPATH
trap 'rm -r "$LOCPATH"' EXIT
for point in 002C 066B; do
    printf 'LC_NUMERIC\ndecimal_point "<U%s>"\nthousands_sep "."\ngrouping 3\nEND LC_NUMERIC\n' $point >"$LOCPATH/source"
    localedef --quiet -c -f UTF-8 -i "$LOCPATH/source" "$LOCPATH/point$point" || (($? == 1)) # 1: the rest is left out.
    "$1" point$point
done
