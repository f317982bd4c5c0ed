#pragma once

#include "simulation.hpp"

#include <chrono>
#include <map>
#include <numeric>
#include <string>

namespace colony {

/// What the workers do with their time, and what it costs. It samples the rows, because an observer of the whole
/// crowd would keep all decisions on one thread.
class Figures {
public:
    /// Plays one frame, and takes its measure.
    void play(Simulation& simulation) {
        const auto start = std::chrono::steady_clock::now();
        simulation.frame();
        costs_.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
        for (auto [row, end] = simulation.slice(); row < end; ++row, ++samples_)
            ++seen_[simulation.colony.crowd[row].current()];
    }

    /// The percentage of the time spent in an option. An empty path stands for none.
    [[nodiscard]] double share(std::string_view option) const {
        const auto found = seen_.find(option);
        return found == seen_.end() ? 0 : 100 * static_cast<double>(found->second) / static_cast<double>(samples_);
    }

    /// The milliseconds that this percentage of the frames stayed within.
    [[nodiscard]] double cost(std::size_t percentile) const {
        std::vector<double> sorted = costs_;
        std::sort(sorted.begin(), sorted.end());
        return sorted.empty() ? 0 : sorted[(sorted.size() - 1) * percentile / 100];
    }

    /// The mean milliseconds of the last second's frames.
    [[nodiscard]] double recent_cost() const {
        const auto count = std::min<std::ptrdiff_t>(std::ssize(costs_), frames_per_second);
        return count == 0 ? 0 : std::accumulate(costs_.end() - count, costs_.end(), 0.0) / static_cast<double>(count);
    }

private:
    std::vector<double> costs_;
    std::map<std::string_view, std::uint64_t> seen_;
    std::uint64_t samples_ = 0;
};

inline std::string comings_and_goings(const Tally& tally) {
    using std::to_string;
    return to_string(tally.born) + " born, " + to_string(tally.landed) + " landed, " + to_string(tally.died_old) +
           " died old, " + to_string(tally.buried) + " buried, " + to_string(tally.sailed) + " sailed";
}

} // namespace colony
