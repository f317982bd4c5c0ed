#pragma once

#include <urge/core/config.hpp>

// Proofs rely on infinities, which fast maths rule out. Header-only, files with and without them each get a prover of
// their own, in an inline namespace of this name. Else the linker would keep one, or a mixture of the two.
#if URGE_HAS_FAST_MATHS && !defined(URGE_COMPILED)
#define URGE_MATHS fast_maths
#else
#define URGE_MATHS exact_maths
#endif
