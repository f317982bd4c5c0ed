#pragma once

// A self-check for games that need the same decisions on every machine. docs/determinism.md is the manual.

#include "urge.hpp"

#include <cfloat>

namespace urge {
namespace detail {

/// Whether every kind of curve gives the pinned bits, for one agent and for a block of targets. It runs the same copy
/// of the engine as the game's brains do, whichever file the linker took that from.
[[nodiscard]] bool scores_are_as_pinned();

/// Static, so that each file gets a copy that is compiled with its own flags. The volatile operands keep the sums from
/// being worked out at compile time.
[[nodiscard]] static inline Vector<Problem> arithmetic_problems() {
    const volatile float one = 1;
    const volatile float above_one = 0x1.001p0F;
    const volatile float large = 0x1p30F;
    const volatile float least = smallest_normal;
    const auto stored = [](float value) {
        const volatile float memory = value;
        return bits_of(memory);
    };
    const auto is_one = [&](float value) { return stored(value) == bits_of(1.0F); };

    Vector<Problem> problems;
    const bool rounds_to_nearest = is_one(one + 0x1p-26F) && is_one(one - 0x1p-26F);
    if (!rounds_to_nearest)
        problems.push_back({"this thread does not round to nearest; call std::fesetround(FE_TONEAREST)"});
    const volatile float denormal = least * 0.5F;
    if (stored(denormal * 2) != bits_of(smallest_normal))
        problems.push_back(
            {"this thread flushes denormals to zero; switch that off, and link without -ffast-math or -Ofast"});

    constexpr bool fast_maths = URGE_HAS_FAST_MATHS != 0;
    const float offset = large;
    if (FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2) {
        problems.push_back({"this file computes floats with extra precision; compile it with -msse2 -mfpmath=sse"});
    } else if (fast_maths || is_one((one + offset) - offset)) {
        problems.push_back({"this file is compiled with -ffast-math, a part of it, or /fp:fast; compile it without"});
    } else if (rounds_to_nearest && stored(above_one * above_one - one) != bits_of(0x1p-11F)) {
        problems.push_back({"this file is compiled with fused multiply-add; compile it with -ffp-contract=off"});
    }
    return problems;
}

} // namespace detail

/// Checks that this program scores with the same bits as every other that passes: the calling thread's floating-point
/// settings, the calling file's compiler flags, and the engine as it was linked. The error names each cause.
/// It builds two small brains, so call it at start-up or in a test.
static inline Result<> check_determinism() {
    Vector<Problem> problems = detail::arithmetic_problems();
    if (!problems.empty()) return Error{std::move(problems)};
    if (detail::scores_are_as_pinned()) return {};
    return Error{"scores differ from those of other builds; compile every file that includes urge without fast maths "
                 "and with -ffp-contract=off, as the CMake target urge::deterministic does"};
}

} // namespace urge

#ifndef URGE_COMPILED
#include "implementation/determinism.hpp"
#endif
