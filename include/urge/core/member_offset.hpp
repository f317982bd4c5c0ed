#pragma once

// This includes nothing, so that a test can compile it for Microsoft's ABI without Microsoft's library.
namespace urge::detail {

#ifdef _MSC_VER
inline constexpr unsigned offset_size = 4;
#else
inline constexpr unsigned offset_size = sizeof(void*);
#endif

/// Whether a pointer to a data member of `Class` holds just its offset. In the Itanium ABI it always does. In
/// Microsoft's that takes 4 bytes, and a longer one also says how to find a virtual base.
template <class Class>
inline constexpr bool has_member_offsets = sizeof(float Class::*) == offset_size;

} // namespace urge::detail
