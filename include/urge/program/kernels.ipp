#pragma once

#include "loops.hpp"

namespace urge::detail {

URGE_FUNC Kernels base_kernels() { return plain_kernels<BasePack>(); }

#if URGE_HAS_AVX
URGE_FUNC bool has_avx2() {
    __builtin_cpu_init(); // A brain may be built before main.
    return __builtin_cpu_supports("avx2");
}

URGE_FLATTEN URGE_TARGET_AVX2 inline bool run_narrow_with_avx2(const Code& code, const Stage& stage,
                                                               const float* inputs, float* values) {
    return run_narrow<avx2::Pack>(code, stage, inputs, values);
}

URGE_NOINLINE URGE_FLATTEN URGE_TARGET_AVX2 URGE_FUNC bool
run_wide_with_avx2(const Code& code, const Stage& stage, float* values, unsigned from, unsigned to) {
    return run_wide<avx2::Pack>(code, stage, values, from, to);
}

URGE_FUNC Kernels avx2_kernels() { return {Lanes<avx2::Pack>::count, run_narrow_with_avx2, run_wide_with_avx2}; }
#endif

URGE_FUNC Kernels best_kernels() {
#if URGE_HAS_AVX
    if (has_avx2()) return avx2_kernels();
#endif
    return base_kernels();
}

} // namespace urge::detail
