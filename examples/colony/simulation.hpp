#pragma once

#include "brain.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace colony {

/// The systems that make up a frame.
class Simulation {
public:
    Colony colony;

    Simulation(std::uint64_t seed, std::size_t workers, int threads)
        : colony(design::worker(), seed, workers), arena_(threads) {}

    void frame() {
        colony.advance();
        if (colony.frames % frames_per_second == 0) meet_ship();
        set_paces();
        think();
    }

    /// The rows that a system visits in this frame, if once a second is enough for each.
    [[nodiscard]] std::pair<std::size_t, std::size_t> slice() const {
        const auto part = static_cast<std::size_t>(colony.frames % frames_per_second);
        const std::size_t rows = colony.workers.size();
        return {rows * part / frames_per_second, rows * (part + 1) / frames_per_second};
    }

private:
    void think() {
        // The crowd starts no thread. It borrows the game's through this.
        const auto parallel_for = [this](std::size_t count, const auto& job) {
            arena_.execute([&] { tbb::parallel_for(std::size_t{0}, count, job); });
        };
        colony.crowd.tick(colony.workers, colony, 1.0 / frames_per_second, parallel_for);
        colony.sweep();
    }

    void set_paces() {
        const Vec camera = colony.camera();
        for (auto [row, end] = slice(); row < end; ++row) {
            const entt::entity worker = colony.workers[row];
            const std::uint8_t pace = pace_at(colony.bodies.get(worker).at, camera);
            if (std::exchange(colony.minds.get(worker).pace, pace) != pace)
                colony.crowd[row].set_interval(paces[pace].interval);
        }
    }

    /// A ship takes a few workers away, whatever they are doing, and lands as many settlers.
    void meet_ship() {
        const std::size_t berths = 1 + colony.founders / 10'000;
        for (std::size_t i = 0; i < berths && !colony.workers.empty(); ++i, ++colony.tally.sailed)
            colony.remove_now(colony.workers[colony.random.below(colony.workers.size())]);
        for (std::size_t i = 0; i < berths; ++i)
            if (colony.spawn(colony.sites[colony.random.below(colony.sites.size())].at, Colony::lifespan / 2))
                ++colony.tally.landed;
    }

    tbb::task_arena arena_;
};

} // namespace colony
