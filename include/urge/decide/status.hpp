#pragma once

#include <cstdint>
#include <string_view>

// X11 defines Status as a macro. This is the only file that spells the name.
#pragma push_macro("Status")
#undef Status

namespace urge {

/// What an action's `begin` or `execute` may report.
enum class Status : std::uint8_t { running, succeeded, failed };

/// Status, under a name that X11 leaves alone.
using ActionStatus = Status;

[[nodiscard]] constexpr std::string_view name_of(Status status) {
    constexpr std::string_view names[] = {"running", "succeeded", "failed"};
    return names[static_cast<std::uint8_t>(status)];
}

/// Why a choice ended.
enum class Ended : std::uint8_t {
    succeeded,
    failed,
    replaced,    ///< A decision chose something else, or nothing.
    target_lost, ///< A decision found its target gone.
    seat_lost,   ///< A better bidder took its seat, or its group fell apart.
    stopped,     ///< The game stopped the agent or changed its brain.
};

[[nodiscard]] constexpr std::string_view name_of(Ended why) {
    constexpr std::string_view names[] = {"succeeded", "failed", "replaced", "target_lost", "seat_lost", "stopped"};
    return names[static_cast<std::uint8_t>(why)];
}

} // namespace urge

#pragma pop_macro("Status")
