#pragma once

#include "link_check.hpp"

#ifdef URGE_COMPILED

namespace urge::detail::link_check {

// NOLINTBEGIN(misc-definitions-in-headers,readability-identifier-naming)
void library_must_be_built_with_the_same_URGE_ASSERT(ThisAssert /*text*/) {}
void library_must_be_built_with_the_same_URGE_ALLOCATOR(const Vector<char>* /*vector*/, const String* /*string*/) {}
#ifdef URGE_DETERMINISTIC
void library_must_be_built_with_URGE_DETERMINISTIC() {}
#endif
#if !URGE_HAS_FAST_MATHS
void library_must_be_built_without_fast_maths() {}
#endif
#if URGE_HAS_EXCEPTIONS
void library_must_be_built_with_exceptions() {}
#endif
// NOLINTEND(misc-definitions-in-headers,readability-identifier-naming)

} // namespace urge::detail::link_check

#endif
