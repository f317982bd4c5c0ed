#!/usr/bin/env bash
# amalgamated.sh BUILD COMPILER: builds api/first.cpp with the one header that the target urge_amalgamated writes.
set -euo pipefail
here=$(dirname "$0")
cmake --build "$1" --target urge_amalgamated
"$2" -std=c++20 -I"$1/amalgamated" "$here/api/first.cpp" -o "$1/amalgamated/first"
bash "$here/plays.sh" first "$1/amalgamated/first"
