#pragma once

#include "agent_usage.hpp"
#include "health_report.hpp"

namespace urge::detail {

/// The usage of any number of agents, added up in bounded memory.
struct UsageTotals {
    struct OptionTotal {
        double seconds = 0;
        std::uint64_t begins = 0;
        HealthReport::Failure failure{};
    };

    /// One pair's flicker.
    struct Tally {
        HealthReport::Flicker flicker;
        AgentUsage::Returns reasons{};
    };

    std::uint64_t agents = 0;
    double seconds = 0;
    double idle = 0;
    Vector<OptionTotal> options{};
    Map<std::pair<Index, Index>, Tally> flickers{};
    Vector<HealthReport::Idler> idlers{};

    /// An agent that ran nothing for longer than `most_idle` is an idler.
    void add(std::uint64_t agent, const AgentUsage& usage, Micros most_idle);

    /// Sorts the idlers, and keeps the longest `count`.
    void keep_idlers(std::size_t count);
};

} // namespace urge::detail
