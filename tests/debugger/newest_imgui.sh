#!/usr/bin/env bash
# Runs the headless ImGui suites against Dear ImGui 1.92 from conda-forge, and compiles the host's window for it.
# tests/run has run them under sanitizers, so here they are one plain program, which builds in half the time.
set -euo pipefail
cd "$(dirname "$0")/../.."
source .ci/packages.sh

install_packages g++ doctest-dev librapidcheck-dev nlohmann-json3-dev libstb-dev libgl-dev
prefix=$(conda_prefix imgui 'imgui=1.92')
build=build/newest_imgui
mkdir -p $build
compile() {
    ${CXX:-c++} -std=c++20 $(<.cmake/warnings.txt) -Werror -ffp-contract=off -isystem "$prefix/include" \
        -I. -Iinclude -Itests -Iexamples -DURGE_SOURCE_DIR="\"$PWD\"" "$@"
}

{
    echo '#include <imgui.h>'
    echo 'static_assert(IMGUI_VERSION_NUM >= 19200);'
    printf '#include "%s"\n' tests/{debugger,editor}/*_test.cpp tests/support/engine.cpp
} >$build/suites.cpp
compile -include support/misuse.hpp $build/suites.cpp tests/support/{main,allocations}.cpp -o $build/suites \
    -lrapidcheck "$prefix/lib/libimgui.so" -Wl,-rpath,"$prefix/lib"
$build/suites
compile -fsyntax-only -isystem "$prefix/include/SDL2" -isystem /usr/include/stb -DEDITOR_FONT='""' examples/editor/window.cpp
