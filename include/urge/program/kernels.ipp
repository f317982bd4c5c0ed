#pragma once

#include "loops.hpp"

#if URGE_HAS_AVX
#include <urge/core/x86/avx2.hpp>
#include <urge/core/x86/processor.hpp>
#endif

namespace urge::detail {

URGE_FUNC Kernels base_kernels() { return plain_kernels<BasePack>(); }

#if URGE_HAS_AVX
URGE_FLATTEN URGE_TARGET_AVX2 inline bool run_narrow_with_avx2(const Code& code, const Stage& stage,
                                                               const float* inputs, float* values) {
    const bool nan = run_narrow<avx2::Pack>(code, stage, inputs, values);
    leave_avx();
    return nan;
}

URGE_NOINLINE URGE_FLATTEN URGE_TARGET_AVX2 URGE_FUNC bool
run_wide_with_avx2(const Code& code, const Stage& stage, float* values, unsigned from, unsigned to) {
    const bool nan = run_wide<avx2::Pack>(code, stage, values, from, to);
    leave_avx();
    return nan;
}

URGE_FUNC Kernels avx2_kernels() { return {Lanes<avx2::Pack>::count, run_narrow_with_avx2, run_wide_with_avx2}; }
#endif

URGE_FUNC Kernels best_kernels() {
#if URGE_HAS_AVX
    if (widest_lanes() >= 8) return avx2_kernels();
#endif
    return base_kernels();
}

} // namespace urge::detail
