#pragma once

#include <urge/core/pack.hpp>

namespace urge::detail {

struct Code;
struct Stage;

/// The loops for one instruction set.
struct Kernels {
    unsigned narrow_lanes;
    bool (*run_narrow)(const Code&, const Stage&, const float* inputs, float* values);
    bool (*run_wide)(const Code&, const Stage&, float* values, unsigned from, unsigned to);
};

/// The fastest that this processor runs.
[[nodiscard]] Kernels best_kernels();

/// Those for BasePack, which every processor of this platform runs.
[[nodiscard]] Kernels base_kernels();

#if URGE_HAS_AVX
/// These two are only for a processor that has AVX2.
[[nodiscard]] Kernels avx2_kernels();
URGE_TARGET("avx2")
bool run_wide_with_avx2(const Code& code, const Stage& stage, float* values, unsigned from, unsigned to);
#endif

} // namespace urge::detail
