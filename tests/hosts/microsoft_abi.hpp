#pragma once

// Compiled for Microsoft's ABI, with no standard library.
#include <urge/core/member_offset.hpp>

namespace hosts {

struct Body {
    float health;
};
struct Name {
    char letters[8];
};
struct Guard : Name, Body {};
struct Ghost : virtual Name {
    float fear;
};

static_assert(urge::detail::has_member_offsets<Body> && urge::detail::has_member_offsets<Guard>);
#ifdef _MSC_VER
static_assert(!urge::detail::has_member_offsets<Ghost>);
#endif

} // namespace hosts
