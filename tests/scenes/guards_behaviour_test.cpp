#include "support/support.hpp"

#include "garrisons.hpp"

#include <urge/testing.hpp>

namespace guards_behaviour_test {

using namespace scenes;
using namespace scenes::garrisons;
using urge::began, urge::ended, urge::Ended, urge::explain, urge::Situation;

/// A fully armed guard who faces the intruder from 5 away, with these changes.
urge::Explanation in_a_fight(const Situation& changes) {
    Situation situation{
        {"since_sighting", 0}, {"has_rifle", 1}, {"has_baton", 1}, {"clear_shot", 1}, {"target_distance", 5}};
    situation.set(changes);
    return explain(sound(), situation);
}

TEST_CASE("guards: in a fight, each does what his weapons and his place allow") {
    CHECK(in_a_fight({}).chooses("combat/shoot"));
    CHECK(in_a_fight({{"target_distance", 1}}).chooses("combat/melee"));
    CHECK(in_a_fight({{"has_rifle", 0}}).chooses("combat/melee"));
    CHECK(in_a_fight({{"ammo", 0}}).chooses("combat/reload"));
    CHECK(in_a_fight({{"clear_shot", 0}}).chooses("combat/flank"));
    CHECK(in_a_fight({{"clear_shot", 0}, {"health", 60}}).chooses("combat/take_cover"));
    CHECK(in_a_fight({{"health", 30}}).chooses("combat/retreat"));
}

TEST_CASE("guards: the parameters in the file reach the sources") {
    const World world = quiet_hall(1, {});
    Guard guard{.at = hall, .facing = {1, 0}, .has_baton = false, .target = hall + Vec{5, 0}, .since_sighting = 0};
    const auto score = [&] { return explain(sound(), guard, world).score_of("combat/shoot"); };
    CHECK(score() == 1);
    guard.facing = {0, 1}; // 90 degrees off, which `normalize` makes 0.5.
    CHECK(score() == doctest::Approx(2.0 / 3));
    guard.has_rifle = false;
    guard.has_baton = true;
    CHECK(explain(sound(), guard, world).chooses("combat/melee"));
}

TEST_CASE("guards: one who loses the intruder searches, gives up and goes back to his routine") {
    World world = quiet_hall(1, {{-5, 0}});
    Guard& guard = world.guards[0];
    guard.suspect(hall);
    guard.since_sighting = 0;
    urge::Scenario scenario{sound(), guard, world, {.dt = frame_seconds}};
    scenario.each_tick([&](float) { world.advance(); });

    CHECK(scenario.within(10, began("routine")));
    CHECK(scenario.saw({began("combat"), began("investigate/search"), began("investigate/give_up"),
                        ended("investigate", Ended::succeeded), began("routine")}));
}

TEST_CASE("guards: a wounded guard stays out of the fight until he has mended") {
    urge::Scenario scenario{urge::stand_in(sound())};
    scenario.set({{"since_sighting", 0}, {"health", 35}});
    CHECK(scenario.within(0.2, began("combat/retreat")));
    scenario.set({{"health", 65}});
    CHECK(scenario.never(5, ended("combat/retreat", Ended::replaced)));
    scenario.set({{"health", 75}});
    CHECK(scenario.within(0.3, ended("combat/retreat", Ended::replaced)));
}

TEST_CASE("guards: without inertia, the health report names the two options that a wavering wound flickers between") {
    const auto flickers = [](const Brain& brain) {
        urge::Health health{brain};
        urge::Scenario scenario{brain, {{"since_sighting", 0}}, {.observer = &health}};
        for (int turn = 0; turn < 20; ++turn) {
            scenario.set({{"health", turn % 2 == 0 ? 38.0F : 42.0F}});
            scenario.advance(0.4);
        }
        return health.report().flickers;
    };
    CHECK(flickers(sound()).empty());
    const auto found = flickers(with_option("combat/retreat", [](auto& retreat) { retreat.inertia = 0; }));
    REQUIRE(found.size() == 1);
    CHECK(found[0].first == "combat/take_cover");
    CHECK(found[0].second == "combat/retreat");
}

TEST_CASE("guards: a much better placed guard takes over the shooter's seat, and a slightly better one does not") {
    World world = quiet_hall(1, {{-8, 0}, {7, 0}});
    for (Guard& guard : world.guards) {
        guard.has_baton = false;
        guard.target = hall;
        guard.since_sighting = 0;
    }
    urge::Coordinator seats;
    urge::Scenario holder{sound(), world.guards[0], world, {.seed = 0, .coordinator = &seats}};
    urge::Reasoner bidder{sound(), {.seed = 1, .coordinator = &seats}};
    bidder.disable("combat/flank");
    holder.tick();
    const Vec post = world.guards[1].at;
    holder.each_tick([&](float dt) {
        world.guards[1].at = post;
        bidder.tick(world.guards[1], world, dt);
    });

    CHECK(holder.never(3, ended("combat/shoot", Ended::seat_lost)));
    for (Guard& guard : world.guards) guard.target = hall + Vec{2, 0}; // Now 10 from one, and 5 from the other.
    CHECK(holder.within(1, ended("combat/shoot", Ended::seat_lost)));
    holder.advance(0.2);
    CHECK(bidder.current() == "combat/shoot");
}

TEST_CASE("guards: one who hears a noise alone calls another, and one leads while the other covers") {
    World world = quiet_hall(1, {{-6, 0}, {8, 0}});
    world.make_noise(hall + Vec{-8, -5});
    REQUIRE_FALSE(world.guards[1].suspicious);
    const Vec noise = world.noises[0].at;
    History history;
    Simulation simulation{world, sound(), &history};

    simulation.run(1);
    CHECK(history.count("investigate/call_out") == 2); // The one who was called passes it on.
    std::vector<const Guard*> by_seat;
    for (const urge::Holder holder : simulation.seats.holders("noise", 0))
        by_seat.push_back(&simulation.world.guards[holder.agent]);
    REQUIRE(by_seat.size() == 2);

    while (simulation.world.noises_checked == 0 && simulation.world.seconds() < 15) simulation.tick();
    CHECK(simulation.world.noises_checked == 1);
    CHECK((by_seat[0]->at == noise));
    CHECK(level().steps(by_seat[1]->at, noise) <= 3);
}

TEST_CASE("guards: a guard in melee moves and aims on every frame, not only when he decides") {
    World world = quiet_hall(1, {{-6, 0}});
    Guard& guard = world.guards[0];
    guard = {.at = guard.at, .facing = {-1, 0}, .has_rifle = false, .target = hall, .since_sighting = 0};
    urge::Scenario scenario{sound(), guard, world, {.dt = frame_seconds}};
    for (int frame = 0; frame < 8; ++frame) {
        const Guard before = guard;
        scenario.tick();
        CHECK(scenario.runs("combat/melee"));
        CHECK(guard.at.x > before.at.x);
        CHECK(guard.facing.x > before.facing.x);
    }
}

} // namespace guards_behaviour_test
