#pragma once

#include "number.hpp"

#include <cstddef>
#include <utility>

// Four lanes need no run-time test: they are SSE2 on x86-64 and NEON on 64-bit ARM. Elsewhere a "pack" is one float.
#if defined(__GNUC__) && (defined(__x86_64__) || defined(__aarch64__) || defined(__wasm_simd128__))
#define URGE_HAS_PACKS 1
#define URGE_PACK_NAMESPACE four
#define URGE_PACK_LANES 4
#define URGE_PACK_TARGET
#include "pack.inl"
#else
#define URGE_HAS_PACKS 0
#endif

// g++ for Windows does not align the stack for wider packs.
#if URGE_HAS_PACKS && defined(__x86_64__) && (defined(__clang__) || !defined(_WIN32))
#define URGE_HAS_AVX 1
#define URGE_TARGET_AVX2 __attribute__((target("avx2")))
#define URGE_PACK_NAMESPACE avx2
#define URGE_PACK_LANES 8
#define URGE_PACK_TARGET URGE_TARGET_AVX2
#include "pack.inl"
#else
#define URGE_HAS_AVX 0
#endif

namespace urge::detail {

/// The widest number type that every processor of this platform has.
#if URGE_HAS_PACKS
using BasePack = four::Pack;
#else
using BasePack = float;
#endif

/// No pack has more lanes.
inline constexpr unsigned most_lanes = 16;

} // namespace urge::detail
