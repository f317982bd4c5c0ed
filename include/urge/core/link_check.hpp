#pragma once

// In the compiled mode, each file of the game calls some empty functions at start-up. Their names spell out its
// settings, and the library defines only those that it was built for. So a mismatch is an error at link time.

#include "memory.hpp"
#include "random.hpp"

#ifdef URGE_COMPILED

#define URGE_QUOTED(...) #__VA_ARGS__
#define URGE_EXPANDED(...) URGE_QUOTED(__VA_ARGS__)

namespace urge::detail::link_check {

template <std::uint64_t hash>
struct AssertText {};

// An assert may name its file, whose path must not depend on how this header was found.
#line 31 "urge/core/link_check.hpp"
using ThisAssert = AssertText<hash_text(URGE_EXPANDED(URGE_ASSERT(condition, message)))>;

// NOLINTBEGIN(readability-identifier-naming): the linker's message is all that the user sees.
/// The types also tell the standard library's debug modes apart.
void library_must_be_built_with_the_same_URGE_ALLOCATOR(const Vector<char>* vector, const String* string);
void library_must_be_built_with_URGE_DETERMINISTIC();
void library_must_be_built_without_fast_maths();
void library_must_be_built_with_exceptions();

void library_must_be_built_with_the_same_URGE_ASSERT(ThisAssert text);
// NOLINTEND(readability-identifier-naming)

// The library may be stricter than a file, and may unwind where a file does not: neither can go wrong.
[[maybe_unused]] static const bool passed = [] {
    library_must_be_built_with_the_same_URGE_ASSERT({});
    library_must_be_built_with_the_same_URGE_ALLOCATOR(nullptr, nullptr);
#ifdef URGE_DETERMINISTIC
    library_must_be_built_with_URGE_DETERMINISTIC();
#endif
#if !URGE_HAS_FAST_MATHS
    library_must_be_built_without_fast_maths();
#endif
#if URGE_HAS_EXCEPTIONS
    library_must_be_built_with_exceptions();
#endif
    return true;
}();

} // namespace urge::detail::link_check

#undef URGE_EXPANDED
#undef URGE_QUOTED

#endif
