// hash [SET]: plays the scenes and random brains on each instruction set, or on one, and compares with the pinned hash.
#include "corpus.hpp"
#include "scenes.hpp"

#include <urge/determinism.hpp>

#include <cinttypes>

namespace {

/// If a change to the library moves it, replays may have broken: see docs/determinism.md before pinning another.
constexpr std::uint64_t pinned = 0xCE3C'DC04'7F3E'A7D6;

/// Prints each part's hash too, to show where two builds differ.
bool gives_pinned_hash(const hashing::InstructionSet& set) {
    const struct {
        const char* name;
        std::uint64_t hash;
    } parts[] = {{"village", hashing::hash_village(set)},
                 {"guards", hashing::hash_guards(set)},
                 {"random brains", hashing::hash_random_brains(set)},
                 {"crowds", hashing::hash_random_crowds(set)}};
    std::uint64_t hash = 0;
    for (const auto& part : parts) hash = urge::detail::mix(hash, part.hash);
    std::printf("%s: %s: %016" PRIX64, hash == pinned ? "Passed" : "Failed", std::string{set.name}.c_str(), hash);
    for (const auto& part : parts) std::printf(", %s %04" PRIX64, part.name, part.hash >> 48U);
    std::puts("");
    return hash == pinned;
}

} // namespace

int main(int argc, char** argv) {
    const urge::Result<> build = urge::check_determinism();
    if (!build) std::printf("Failed: the self-check: %s\n", build.error().message().c_str());
    int ran = 0;
    int passed = 0;
    for (const hashing::InstructionSet& set : hashing::instruction_sets()) {
        if (argc > 1 && set.name != argv[1]) continue;
        if (!set.runs_here) {
            std::printf("Skipped: %s: this processor lacks it\n", std::string{set.name}.c_str());
            continue;
        }
        ++ran;
        passed += gives_pinned_hash(set) ? 1 : 0;
    }
    if (ran == 0) std::puts("Failed: no instruction set ran");
    return build && ran > 0 && passed == ran ? 0 : 1;
}
