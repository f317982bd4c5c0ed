#pragma once

#include "number.hpp"

#include <cstddef>
#include <utility>

// Four lanes need no run-time test: they are SSE2 on x86-64, NEON on 64-bit ARM, and SIMD128 in WebAssembly.
// Elsewhere a "pack" is one float.
#if URGE_IS_X86_64
#define URGE_HAS_PACKS 1
#include "x86/sse2.hpp"
#elif URGE_HAS_GNU_EXTENSIONS && (defined(__aarch64__) || defined(__wasm_simd128__))
#define URGE_HAS_PACKS 1
#include "vector_pack.hpp"
#else
#define URGE_HAS_PACKS 0
#endif

// g++ for Windows does not align the stack for wider packs.
#if URGE_IS_X86_64 && (defined(__clang__) || !(defined(__MINGW32__) || defined(__CYGWIN__)))
#define URGE_HAS_AVX 1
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
