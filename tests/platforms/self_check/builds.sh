# Sourced by ../run: urge::check_determinism must refuse each of these builds, and name the cause.
mkdir -p "$folder"
cd "$folder"

# compile OBJECT COMPILER FLAG...
compile() { "${@:2}" -std=c++20 -I"$root/include" -c "$here/self_check/report.cpp" -o "$1"; }

# is_refused WORDS LINKER_ARGUMENT...
is_refused() {
    g++ "${@:2}" -o report
    if ./report >said || ! grep -qF -- "$1" said; then
        echo "Failed: ${*:2} should be refused with \"$1\", but it said: $(<said)"
        return 1
    fi
    echo "Passed: ${*:2} is refused"
}

compile sound.o g++ "$rare_collections"
g++ sound.o -o report
./report
is_refused 'flushes denormals' sound.o -ffast-math

# What is wrong with these lies in the calling file, so they share one engine.
printf '#include <urge/implementation/%s.hpp>\n' core determinism | g++ "$rare_collections" -std=c++20 -I"$root/include" -DURGE_COMPILED -c -x c++ - -o engine.o
compile fast_maths.o g++ -DURGE_COMPILED -ffast-math
is_refused 'compiled with -ffast-math' fast_maths.o engine.o
compile x87.o g++ -DURGE_COMPILED -mfpmath=387
is_refused 'extra precision' x87.o engine.o
# clang defines no macro for this one.
compile reassociated.o clang++-22 -DURGE_COMPILED -O1 -funsafe-math-optimizations
is_refused 'compiled with -ffast-math, a part of it' reassociated.o engine.o

if ! processor_has fma; then
    echo "Skipped: fused multiply-add: this processor lacks it"
    exit
fi
compile fused_by_clang.o clang++-22 -DURGE_COMPILED -mfma
is_refused 'fused multiply-add' fused_by_clang.o engine.o

compile fused.o g++ "$rare_collections" -O2 -mfma
is_refused 'fused multiply-add' fused.o

# The caller is sound, but the linker takes the engine from another file.
objcopy --redefine-sym main=other_main fused.o other.o
is_refused 'scores differ' other.o sound.o
