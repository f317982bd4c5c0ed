#pragma once

#include "world.hpp"

#include <urge/crowd.hpp>

// Where EnTT meets urge: keeping entities and the crowd's rows in step as workers come and go.
namespace colony {

/// How often a worker thinks, by its distance from the camera.
struct Pace {
    float within;
    double interval;
};
inline constexpr Pace paces[] = {{80, 0.2}, {250, 1}, {1e9F, 2}};

inline std::uint8_t pace_at(Vec at, Vec camera) {
    const float gap = distance(at, camera);
    std::uint8_t pace = 0;
    while (gap > paces[pace].within) ++pace;
    return pace;
}

/// The component that leads from a worker to its row.
struct Mind {
    std::uint32_t row;
    std::uint8_t pace;
};

/// The world that every source and action is given. An agent is a bare entt::entity.
class Colony : public World {
public:
    urge::Crowd<entt::entity, Colony> crowd;
    std::vector<entt::entity> workers; ///< Row i thinks for workers[i].
    entt::storage_for_t<Mind>& minds = registry.storage<Mind>();

    Colony(const urge::Brain<entt::entity, Colony>& brain, std::uint64_t seed, std::size_t first_workers)
        : World(seed, first_workers), crowd(brain, 0, {.seed = random.next()}) {
        crowd.reserve(capacity());
        workers.reserve(capacity());
        bodies.reserve(capacity());
        lives.reserve(capacity());
        minds.reserve(capacity());
        // Plot by plot, so that neighbouring rows read neighbouring sites.
        for (std::size_t i = 0; i < founders; ++i) {
            const auto plot = static_cast<std::size_t>(std::uint64_t{i} * sites.size() / founders);
            spawn(random.around(sites[plot].at, 5), random.between(0, lifespan));
        }
    }

    static constexpr float lifespan = 120;

    [[nodiscard]] urge::Row<entt::entity, Colony> mind_of(entt::entity worker) { return crowd[minds.get(worker).row]; }

    /// Adds an entity and its row. A callback may call it. False if the colony is full.
    bool spawn(Vec at, float seconds_to_live) {
        if (workers.size() == capacity()) return false;
        const entt::entity worker = registry.create();
        const std::uint8_t pace = pace_at(at, camera());
        const std::size_t row = crowd.add({.interval = paces[pace].interval, .id = entt::to_integral(worker)});
        workers.push_back(worker);
        minds.emplace(worker, static_cast<std::uint32_t>(row), pace);
        bodies.emplace(worker, on_map(at));
        lives.emplace(worker, Life{.ate_at = now - random.between(0, 30),
                                   .slept_at = now - random.between(0, 50),
                                   .ends_at = now + seconds_to_live,
                                   .broodiness = random.between(0, 1)});
        return true;
    }

    /// Between ticks, a row ends its actions and goes at once.
    void remove_now(entt::entity worker) {
        const std::size_t row = minds.get(worker).row;
        crowd[row].remove(worker, *this);
        swap_and_pop(row);
    }

    /// From a callback, a row stays until the tick ends. So does the entity, which its `end` callbacks need.
    void remove_after_tick(entt::entity worker) { mind_of(worker).remove(worker, *this); }

    /// From a callback, for an entity that must go this instant. Nothing is called for it again, not even `end`.
    void destroy_in_tick(entt::entity worker) {
        mind_of(worker).forget();
        registry.destroy(worker);
    }

    /// Call it after each tick, before any other worker comes or goes.
    void sweep() {
        for (const std::size_t row : crowd.removed()) swap_and_pop(row);
    }

private:
    /// Does to the entities what the crowd has done to its rows.
    void swap_and_pop(std::size_t row) {
        if (registry.valid(workers[row])) registry.destroy(workers[row]);
        workers[row] = workers.back();
        workers.pop_back();
        if (row < workers.size()) minds.get(workers[row]).row = static_cast<std::uint32_t>(row);
    }
};

} // namespace colony
