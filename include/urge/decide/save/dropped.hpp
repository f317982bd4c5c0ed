#pragma once

#include <urge/core/memory.hpp>

namespace urge {

/// An option that was running when a snapshot was saved, and that a restore could not bring back because the brain has
/// changed. Its actions began and will never end, so the game must undo what they did.
struct Dropped {
    std::uint64_t agent = 0;         ///< Settings::id
    String option{};                 ///< Its path.
    Vector<std::uint64_t> targets{}; ///< The ids of the enclosing targets, then of its own.
    std::size_t row = 0;             ///< In a crowd.
};

} // namespace urge
