# Sourced by the run scripts: installs what is missing with apt, where there is apt.

# The exit status of a check that cannot be made on this machine. .ci/run counts it as skipped.
skipped=77

# These change no code. With the first, g++ collects garbage only past 2 GB and takes a sixth less time. With the second
# in its environment, either compiler's heap is on huge pages, which saves a few percent more.
rare_collections=--param=ggc-min-heapsize=2000000
huge_pages=GLIBC_TUNABLES=glibc.malloc.hugetlb=1

conda_folder=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)/build/conda

is_present() {
    case $1 in
    g++) command -v "${CXX:-c++}" ;;
    cmake | make | git | clang-tidy-* | clang-format-* | clang-[0-9]*) command -v "$1" ;;
    *) dpkg-query --show --showformat='${Status}' "$1" | grep 'ok installed' ;;
    esac >/dev/null 2>&1
}

# Takes Debian package names. Fails if some are still missing.
install_packages() {
    local package missing=() as_root=()
    for package in "$@"; do is_present "$package" || missing+=("$package"); done
    ((${#missing[@]} > 0)) || return 0
    command -v apt-get >/dev/null || return 1
    echo "Not installed: ${missing[*]}. Installing with apt." >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=600 "${missing[@]}" >&2
}

# conda_prefix NAME SPEC...: prints the folder that holds these conda-forge packages, installing them the first time.
conda_prefix() {
    local prefix=$conda_folder/$1
    if [[ ! -f $prefix/installed || $(<"$prefix/installed") != "${*:2}" ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "Skipped: ${*:2} comes from conda-forge, and micromamba is not installed." >&2
            return $skipped
        fi
        echo "Not installed: ${*:2}. Installing with micromamba." >&2
        micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "${@:2}" >&2 || return 1
        echo "${*:2}" >"$prefix/installed"
    fi
    echo "$prefix"
}

# EnTT is in apt only after Debian 12. Elsewhere it goes in $conda_folder/entt, where CMake is told to look.
install_entt() {
    local prefix
    "${CXX:-c++}" -std=c++20 -E -x c++ - <<<'#include <entt/config/version.h>' >/dev/null 2>&1 && return
    [[ -n $(apt-cache search --names-only '^libentt-dev$' 2>/dev/null) ]] && install_packages libentt-dev && return
    prefix=$(conda_prefix entt entt=3.16) || return
    export CMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH:+$CMAKE_PREFIX_PATH:}$prefix
}

# A compiler and CMake, which nothing can fetch for us.
need_tools() {
    install_packages g++ cmake make && return
    echo "urge needs a C++20 compiler, CMake 3.21 or later, and make. Install them and try again." >&2
    exit 1
}

need_libraries() {
    install_packages "$@" || echo "apt could not supply $*. CMake will use what it finds and fetch the rest." >&2
}

# Builds the library of tests/run, under ASan and UBSan, and sets `test_library` to the arguments with which clang 22
# compiles a program and links it to that.
use_test_library() {
    local root=${conda_folder%/build/conda}
    mkdir -p "$root/build"
    flock "$root/build/library.lock" env -u CXX "$root/tests/run" --libraries >&2
    test_library=(-std=c++20 $(<"$root/.cmake/warnings.txt") -Wno-c2y-extensions ${CI:+-Werror} -ffp-contract=off
        -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -DURGE_COMPILED
        -DURGE_CONFIG_HEADER="\"$root/tests/support/misuse.hpp\"" -I"$root/include" "$root"/build/tests/targets/liburge{_json,}.a)
}

cores() { getconf _NPROCESSORS_ONLN; }
