#pragma once

#include "colony.hpp"

// What a worker knows. Sources run on oneTBB's threads, many at once, so they only read.
namespace colony::senses {

using Workers = urge::Block<entt::entity>;

/// A block source: one call reads a column of the ECS for up to 64 workers.
inline auto seconds_since(float Life::* moment) {
    return urge::block_source([moment](Workers workers, const Colony& colony, std::span<float> values) {
        for (std::size_t i = 0; i < workers.size(); ++i) values[i] = colony.now - colony.lives.get(workers[i]).*moment;
    });
}

/// What is the same for everyone is worked out once for a block.
inline auto per_founder(std::size_t (*count)(const Colony&)) {
    return urge::block_source([count](Workers, const Colony& colony, std::span<float> values) {
        std::fill(values.begin(), values.end(),
                  static_cast<float>(count(colony)) / static_cast<float>(colony.founders));
    });
}

inline const auto since_meal = urge::input("since_meal", seconds_since(&Life::ate_at), {0, 60});
inline const auto since_sleep = urge::input("since_sleep", seconds_since(&Life::slept_at), {0, 90});
inline const auto overdue = urge::input("overdue", seconds_since(&Life::ends_at), {-120, 10});
inline const auto larder = urge::input("larder", per_founder([](const Colony& c) { return c.meals; }), {0, 4});
inline const auto population =
    urge::input("population", per_founder([](const Colony& c) { return c.workers.size(); }), {0, 2});

inline const auto broodiness = urge::input(
    "broodiness", [](entt::entity self, const Colony& colony) { return colony.lives.get(self).broodiness; }, {0, 1});

inline const auto jobs = urge::targets(
    "jobs", [](entt::entity self, const Colony& colony) { return colony.sites_around(colony.bodies.get(self).at); });

inline const auto job_distance = jobs.input("job_distance",
                                            [](entt::entity self, const Colony& colony, SiteId job) {
                                                return distance(colony.bodies.get(self).at, colony.site(job).at);
                                            },
                                            {0, 40});

inline const auto job_trade = jobs.input(
    "job_trade", [](entt::entity, const Colony& colony, SiteId job) { return colony.site(job).trade; }, {0, 1});

inline const auto vacancies = jobs.input(
    "vacancies", [](entt::entity, const Colony& colony, SiteId job) { return colony.site(job).vacancies(); }, {0, 8});

} // namespace colony::senses
