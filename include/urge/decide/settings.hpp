#pragma once

#include "coordinator.hpp"
#include <urge/decide/bind/observer.hpp>
#include <urge/decide/state/mind.hpp>

namespace urge {

/// What sets one agent apart from the others that share its brain.
struct Settings {
    /// Draws depend only on this and on the agent's history.
    std::uint64_t seed = 0;
    /// Without one, claims are ignored.
    Coordinator* coordinator = nullptr;
    /// Replaces the brain's interval.
    std::optional<Seconds> interval{};
    /// Game time before its first decision. Spreading this spreads the cost of many agents.
    Seconds delay = 0;
    /// What observers and partners know it by. By default, its seed.
    std::optional<std::uint64_t> id{};
    /// It must outlive the agent, or be taken away with `observe(nullptr)`.
    Observer* observer = nullptr;
};

namespace detail {

/// The head of a mind that starts at `now`.
[[nodiscard]] Mind first_mind(const CompiledBrain& brain, const Settings& settings, Micros now);

} // namespace detail
} // namespace urge
