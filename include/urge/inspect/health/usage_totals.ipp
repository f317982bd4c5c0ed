#pragma once

#include "usage_totals.hpp"
#include <urge/core/sorting.hpp>

namespace urge::detail {

URGE_FUNC void UsageTotals::add(std::uint64_t agent, const AgentUsage& usage, Micros most_idle) {
    ++agents;
    seconds += to_seconds(usage.watched);
    idle += to_seconds(usage.idle);
    if (usage.longest_idle > most_idle)
        idlers.push_back({agent, to_seconds(usage.longest_idle_from), to_seconds(usage.longest_idle)});
    for (const auto& [id, use] : usage.uses) {
        OptionTotal& option = options[id];
        option.seconds += to_seconds(use.time);
        option.begins += use.begins;
        option.failure.count += use.failures;
        if (use.longest_streak > option.failure.in_a_row)
            option.failure = {{}, option.failure.count, agent, use.longest_streak};
    }
    for (const auto& [pair, returns] : usage.flickers) {
        constexpr std::uint64_t fewest = 3;
        auto& [flicker, reasons] = flickers[pair];
        std::uint64_t count = 0;
        for (std::size_t why = 0; why < returns.size(); ++why) {
            reasons[why] += returns[why];
            count += returns[why];
        }
        flicker.count += count;
        const double rate = static_cast<double>(count) * 60 / (std::max)(to_seconds(usage.watched), 1.0);
        if (count < fewest || rate <= flicker.per_minute) continue;
        flicker.per_minute = rate;
        flicker.worst_agent = agent;
    }
}

URGE_FUNC void UsageTotals::keep_idlers(std::size_t count) {
    sort_stably(idlers, [](const auto& a, const auto& b) { return a.seconds > b.seconds; });
    idlers.resize((std::min)(count, idlers.size()));
}

} // namespace urge::detail
