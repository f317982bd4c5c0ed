#pragma once

#include <urge/decide/state/tick_context.hpp>

// The decision that an agent would make now. Asking leaves no mark on it.
namespace urge {

/// An eligible innermost choice.
struct Choice {
    std::string_view option{};       ///< Its path, which lasts as long as the brain.
    Vector<std::uint64_t> targets{}; ///< The ids of the enclosing targets, then of its own.
    /// Its own score, times the weight and inertia of each option around it that takes its score from inside.
    float score = 0;
};

namespace detail {

/// Shows it to `observer`.
void preview_decision(TickContext tick_context, MindRef mind, const void* agent, Observer& observer);

/// Its best `count` eligible choices, best first.
[[nodiscard]] Vector<Choice> top_choices(const TickContext& tick_context, MindRef mind, const void* agent,
                                         std::size_t count);

} // namespace detail
} // namespace urge
