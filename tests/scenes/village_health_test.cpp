#include "support/support.hpp"

#include "villages.hpp"

#include <urge/testing.hpp>

namespace village_health_test {

using namespace scenes;
using namespace scenes::villages;

TEST_CASE("village: over a whole day, every need gets its share and the health report finds nothing wrong") {
    const urge::HealthLimits limits{.every_option = false}; // Food need not run out, nor a horde meet the watchman.
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        CAPTURE(seed);
        urge::Health villagers{sound().villager, limits};
        urge::Health watchman{sound().watchman, limits};
        urge::Health zombies{sound().zombie};
        Simulation simulation{World{seed, 12}, sound(), {&villagers, &watchman, &zombies}};
        simulation.run(day_seconds);

        const urge::HealthReport report = villagers.report();
        CHECK(report.healthy());
        CHECK(watchman.report().healthy());
        CHECK(zombies.report().healthy());
        for (const char* need : {"wander", "eat", "rest"}) CHECK(report.share_of(need) > 0.08);
        CHECK(report.share_of("flee") > 0);
        CHECK(report.share_of("flee") < 0.1);
    }
}

TEST_CASE("village: without its inertia, the health report names flee and what it flickers with") {
    const auto report_on = [](const Brains& brains) {
        World world = empty_world(1, 4);
        add_zombies(world, 6, world.shelter + Vec{30, 0});
        urge::Health health{brains.villager, {.every_option = false}};
        Simulation simulation{world, brains, {.villagers = &health}};
        simulation.run(30);
        return health.report();
    };
    CHECK(report_on(sound()).healthy());

    const urge::HealthReport report =
        report_on(with_villager([](urge::Graph& graph) { option_at(graph, "flee").inertia = 0; }));
    INFO(report.text());
    REQUIRE(report.flickers.size() == 1);
    CHECK(report.flickers[0].first == "wander");
    CHECK(report.flickers[0].second == "flee");
    CHECK(report.flickers[0].cure.find("give flee inertia") != urge::String::npos);
}

} // namespace village_health_test
