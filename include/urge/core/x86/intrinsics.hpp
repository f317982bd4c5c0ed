#pragma once

#include <urge/core/config.hpp>

#if URGE_IS_X86_64

// g++ and clang get only the parts of <immintrin.h> that we use. The whole takes as long to read as half of urge.hpp,
// and under clang-cl it leaves out each instruction set that the file is not compiled for.
#if __has_include(<avx2intrin.h>)
#include <smmintrin.h>
#pragma push_macro("_IMMINTRIN_H_INCLUDED")
#pragma push_macro("__IMMINTRIN_H")
#undef _IMMINTRIN_H_INCLUDED
#undef __IMMINTRIN_H
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
#define _IMMINTRIN_H_INCLUDED
#define __IMMINTRIN_H
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
// clang-format off
#include <avxintrin.h>
#include <avx2intrin.h>
// clang-format on
#pragma pop_macro("__IMMINTRIN_H")
#pragma pop_macro("_IMMINTRIN_H_INCLUDED")
#else
#include <immintrin.h>
#endif

/// Lets a function use an instruction set that its file is not compiled for. MSVC needs no leave.
#if URGE_HAS_GNU_EXTENSIONS
#define URGE_TARGET(set) __attribute__((target(set)))
#define URGE_PACK_INLINE inline
#else
#define URGE_TARGET(set)
#define URGE_PACK_INLINE __forceinline
#endif

// Unoptimised, a wide pack is returned to steps that are compiled without AVX and know nothing of its registers. A
// member that is not trivial to copy makes both sides pass it in memory. Such a pack is another type than an optimised
// file's.
#if URGE_HAS_GNU_EXTENSIONS && !defined(__OPTIMIZE__)
#define URGE_PACK_PASSING in_memory
#if __has_cpp_attribute(no_unique_address)
#define URGE_PASSED_SAFELY [[no_unique_address]] NotTrivial passed_in_memory{};
#else
#define URGE_PASSED_SAFELY NotTrivial passed_in_memory{};
#endif

namespace urge::detail {

struct NotTrivial {
    NotTrivial() = default;
    URGE_INLINE NotTrivial(const NotTrivial& /*other*/) noexcept {} // NOLINT(modernize-use-equals-default)
    NotTrivial& operator=(const NotTrivial&) = default;
    ~NotTrivial() = default;
};

} // namespace urge::detail
#else
#define URGE_PACK_PASSING in_registers
#define URGE_PASSED_SAFELY
#endif

#endif
