#include "support/support.hpp"

#include "villages.hpp"

#include <set>

namespace village_saving_test {

using namespace scenes;
using namespace scenes::villages;

/// A small village at dusk, crowded enough that within half a minute someone eats, sleeps, flees, dies and is shot.
World eventful_world(std::uint64_t seed) {
    World world{seed, 4};
    set_phase(world, Phase::night);
    world.ticks -= std::int64_t{5} * ticks_per_second;
    for (Villager& villager : world.villagers) {
        villager.energy = world.random.between(40, 100);
        villager.since_meal = world.random.between(20, 70);
    }
    world.villagers[0].health = 0.5F;
    world.villagers[1].at = world.shelter + Vec{30, 10};
    world.zombies.clear();
    add_zombies(world, 3, world.shelter + Vec{36, 10});
    add_zombies(world, 1, world.shelter + Vec{-9, 0});
    world.villagers.back().at = world.shelter + Vec{-9, 6};
    return world;
}

TEST_CASE("village: saved at every tick and restored into new objects, it goes on with the same events") {
    std::set<std::string> seen;
    for (std::uint64_t seed = 1; seed <= 2; ++seed) {
        CAPTURE(seed);
        History expected;
        History actual;
        Simulation uninterrupted{eventful_world(seed), sound(), {&expected, &expected, &expected}};
        Simulation interrupted{eventful_world(seed), sound(), {&actual, &actual, &actual}};
        const Brains rebuilt;
        for (int tick = 0; tick < 25 * ticks_per_second; ++tick) {
            CAPTURE(tick);
            interrupted =
                *Simulation::load(interrupted.save(), tick % 2 == 0 ? rebuilt : sound(), {&actual, &actual, &actual});
            uninterrupted.tick();
            interrupted.tick();
            REQUIRE((interrupted.world == uninterrupted.world));
            REQUIRE(interrupted.seats.seats_taken() == uninterrupted.seats.seats_taken());
        }
        CHECK((actual.entries == expected.entries));
        CHECK(uninterrupted.world.deaths > 0);
        CHECK(uninterrupted.world.zombies_shot > 0);
        for (const History::Entry& entry : expected.entries) seen.insert(entry.option);
    }
    for (const char* option :
         {"wander", "eat/forage", "rest/in_shelter", "flee", "patrol", "attack", "shamble", "gather"})
        CHECK_MESSAGE(seen.contains(option), std::string{option}, " never ran, so its state was never saved");
}

TEST_CASE("village: the world alone is not enough to go on the same way") {
    Simulation first{eventful_world(1), sound()};
    first.run(5);
    Simulation forgetful{first.world, sound()};
    forgetful.world = first.world;
    first.run(5);
    forgetful.run(5);
    CHECK((first.world != forgetful.world));
}

TEST_CASE("village: a damaged saved game is refused") {
    Simulation simulation{eventful_world(1), sound()};
    simulation.run(1);
    SavedGame saved = simulation.save();
    saved.villagers[2].pop_back();
    CHECK_FALSE(Simulation::load(saved, sound()));
}

} // namespace village_saving_test
