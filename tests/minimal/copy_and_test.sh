#!/usr/bin/env bash
# Follows examples/minimal/README.md in a temporary folder: installs urge, copies the example, builds it and tests it.
set -euo pipefail
root=$1
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT

cmake -S "$root" -B "$outside/install" -DURGE_BUILD_TESTS=OFF -DURGE_BUILD_EXAMPLES=OFF
cmake --install "$outside/install" --prefix "$outside/prefix" >/dev/null
cp -r "$root/examples/minimal" "$outside/my_game"
cd "$outside/my_game"
cmake -B build -DCMAKE_PREFIX_PATH="$outside/prefix"
grep -F "urge_DIR:PATH=$outside/prefix/" build/CMakeCache.txt
cmake --build build
ctest --test-dir build --output-on-failure --no-tests=error

game=$(build/minimal)
echo "$game"
for option in rest eat flee; do grep -qw "$option" <<<"$game"; done
