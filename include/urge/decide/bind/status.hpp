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
    switch (status) {
    case Status::running: return "running";
    case Status::succeeded: return "succeeded";
    case Status::failed: return "failed";
    }
    return {};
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
    switch (why) {
    case Ended::succeeded: return "succeeded";
    case Ended::failed: return "failed";
    case Ended::replaced: return "replaced";
    case Ended::target_lost: return "target_lost";
    case Ended::seat_lost: return "seat_lost";
    case Ended::stopped: return "stopped";
    }
    return {};
}

} // namespace urge

#pragma pop_macro("Status")
