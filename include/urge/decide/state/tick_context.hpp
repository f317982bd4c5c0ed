#pragma once

#include "mind.hpp"
#include <urge/decide/bind/observer.hpp>

namespace urge::detail {

class SeatTable;

/// Finds the agent of a crowd's row in the game's range.
struct AgentLocator {
    void* (*find)(void* range, std::size_t row, void* copy);
    void* range;
    std::size_t row;
    void* copy;

    [[nodiscard]] void* agent() const { return find(range, row, copy); }
};

/// What a tick shares among the agents that it serves.
struct TickContext {
    const CompiledBrain* brain = nullptr;
    Micros now = 0;
    void* world = nullptr;
    SeatTable* seats = nullptr;
    Observer* observer = nullptr;
    /// A query: it leaves no mark, not even a counted fault.
    bool hypothetical = false;
    /// A second decision in one tick, whose faults have been reported already.
    bool repeated = false;
    const AgentLocator* locator = nullptr;

    [[nodiscard]] bool wants_scores() const {
        return observer != nullptr && observer->detail() == Observer::Detail::scores;
    }

    URGE_NOINLINE void fault(Mind& mind, Fault::Kind kind, std::string_view name) const {
        if (repeated) return;
        if (!hypothetical && mind.faults != 0xFFFF'FFFF) ++mind.faults;
        if (observer != nullptr) observer->on_fault({mind.id, to_seconds(now), kind, name});
    }
};

} // namespace urge::detail
