# Sourced by run. The library is built once, with the settings of the manual's own example.
extract_manual
sed '/#include <urge/,$d' "$build/alone.cpp" >"$build/config.hpp"
own=(-DURGE_COMPILED -DURGE_CONFIG_HEADER="\"$build/config.hpp\"")
compile "${own[@]}" -fno-exceptions -c -x c++ - -o "$build/library.o" <<<'#include <urge/implementation.hpp>'

# That example defines the macros itself. It exits with 0 only if the library allocated through it.
compile -DURGE_COMPILED -fno-exceptions "$build/alone.cpp" "$build/library.o" -o "$build/game"
"$build/game"

cat >"$build/game.cpp" <<'END'
#include <urge/urge.hpp>
int main() { urge::Reasoner{urge::brain<int>(urge::option("idle", 1))}.force("nap"); }
END
# game FLAG...: builds that, with the linker dropping all that it can.
game() { compile -O2 -ffunction-sections -Wl,--gc-sections "$@" "$build/game.cpp" "$build/library.o" -o "$build/game" 2>"$build/said"; }

# refused WORDS FLAG...
refused() {
    if game "${@:2}" || ! grep -q "undefined reference.*library_must_be_built_$1" "$build/said"; then
        echo "Failed: a file built with ${*:2} should fail to link, naming $1. The compiler said: $(<"$build/said")"
        return 1
    fi
}

# A file with fast maths does none of the engine's arithmetic, so it may link.
game "${own[@]}" -fno-exceptions -ffast-math
said=$( (ulimit -c 0 && "$build/game" || true) 2>&1)
[[ $said == '[AI] this brain has no option "nap"'* ]] || { echo "Failed: the library should use the game's assert, but said: $said" && exit 1; }

grep -v URGE_ASSERT "$build/config.hpp" >"$build/allocator.hpp"
grep -v URGE_ALLOCATOR "$build/config.hpp" >"$build/assert.hpp"
refused with_the_same_URGE_ASSERT -DURGE_COMPILED -fno-exceptions -include "$build/allocator.hpp"
refused with_the_same_URGE_ALLOCATOR -DURGE_COMPILED -fno-exceptions -include "$build/assert.hpp"
refused with_the_same_URGE_ALLOCATOR "${own[@]}" -fno-exceptions -D_GLIBCXX_DEBUG
refused with_URGE_DETERMINISTIC "${own[@]}" -fno-exceptions -DURGE_DETERMINISTIC
refused with_exceptions "${own[@]}"

# The rest of the library would only take time.
compile "${own[@]}" -ffast-math -c -x c++ - -o "$build/library.o" <<<'#include <urge/core/link_check.ipp>'
refused without_fast_maths "${own[@]}"
