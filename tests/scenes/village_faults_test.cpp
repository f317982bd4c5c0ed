#include "support/support.hpp"

#include "villages.hpp"

// The three faults of the first village. Each measure is also taken of a brain that has the fault.
namespace village_faults_test {

using namespace scenes;
using namespace scenes::villages;

/// Of the villagers' time, over one night in each of several villages.
double share_of_rest_at_night(const Brains& brains, std::uint64_t seeds) {
    int resting = 0;
    int all = 0;
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        World world{seed, 3};
        set_phase(world, Phase::night);
        for (Villager& villager : world.villagers) villager.energy -= 25;
        Simulation simulation{world, brains};
        for (int second = 1; second < phase_seconds; ++second) {
            simulation.run(1);
            for (std::size_t i = 0; i < 3; ++i, ++all) resting += simulation.villager_minds[i].is_running("rest");
        }
    }
    return static_cast<double>(resting) / all;
}

/// In how many of 20 villages a sleeper gets up for `option`, within a second of `disturb`.
template <class Disturb>
int sleepers_who_get_up(const Brains& brains, std::string_view option, const Disturb& disturb) {
    int count = 0;
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        World world = empty_world(seed);
        set_phase(world, Phase::night);
        world.villagers[0].energy = 30;
        add_zombies(world, 1, {0, 0});
        History history;
        Simulation simulation{world, brains, {.villagers = &history}};
        simulation.run(1);
        REQUIRE(simulation.world.villagers[0].asleep);
        disturb(simulation.world);
        simulation.run(1);
        count += history.count(option) > 0;
    }
    return count;
}

TEST_CASE("village: rest takes much of the night, but neither all of it nor none") {
    const double share = share_of_rest_at_night(sound(), 20);
    CHECK(share > 0.3);
    CHECK(share < 0.8);
    CHECK(share_of_rest_at_night(rest_always_wins_at_night(), 2) > 0.95);
    CHECK(share_of_rest_at_night(rest_never_wins(), 2) == 0);
}

TEST_CASE("village: a zombie wakes a sleeper at night") {
    const auto zombie_comes = [](World& world) { world.zombies[0].at = world.villagers[0].at + Vec{4, 0}; };
    CHECK(sleepers_who_get_up(sound(), "flee", zombie_comes) == 20);
    CHECK(sleepers_who_get_up(rest_always_wins_at_night(), "flee", zombie_comes) == 0);
}

TEST_CASE("village: starving wakes a sleeper at night") {
    const auto starve = [](World& world) {
        world.villagers[0].since_meal = 95;
        world.food.push_back({0, world.villagers[0].at + Vec{0, 10}});
    };
    CHECK(sleepers_who_get_up(sound(), "eat/forage", starve) == 20);
    CHECK(sleepers_who_get_up(rest_always_wins_at_night(), "eat/forage", starve) == 0);
}

struct Scramble {
    int ticks_on_shared_food = 0;
    std::ptrdiff_t wasted_walks = 0;
    int meals = 0;
};

/// Five hungry people, the watchman among them, and food for three.
Scramble scramble_for_food(const Brains& brains, std::uint64_t seeds) {
    Scramble result;
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        World world = empty_world(seed, 4);
        for (Villager& villager : world.villagers) {
            villager.at = world.shelter + world.random.within(10);
            villager.since_meal = 70;
        }
        for (std::uint32_t id = 0; id < 3; ++id) world.food.push_back({id, world.shelter + world.random.within(10)});
        History history;
        Simulation simulation{world, brains, {&history, &history}};
        while (simulation.world.seconds() < 10) {
            simulation.tick();
            int after[3] = {};
            for (const auto& mind : simulation.villager_minds)
                if (const auto food = mind.target()) result.ticks_on_shared_food += ++after[*food] > 1;
        }
        result.wasted_walks +=
            history.count("eat/forage", urge::Ended::failed) + history.count("eat/forage", urge::Ended::target_lost);
        result.meals += simulation.world.meals;
    }
    return result;
}

TEST_CASE("village: no two go for the same food, and all of it gets eaten") {
    const Scramble orderly = scramble_for_food(sound(), 30);
    CHECK(orderly.ticks_on_shared_food == 0);
    CHECK(orderly.wasted_walks == 0);
    CHECK(orderly.meals == 3 * 30);

    const Scramble unruly = scramble_for_food(without_claims(), 2);
    CHECK(unruly.ticks_on_shared_food > 0);
    CHECK(unruly.wasted_walks > 0);
}

/// Of 50 hungry villagers, how many set out for food that lies away from the zombies.
int foragers(const Brains& brains, int zombies) {
    int count = 0;
    for (std::uint64_t seed = 1; seed <= 50; ++seed) {
        World world = empty_world(seed);
        world.villagers[0].since_meal = 65;
        world.food.push_back({0, world.villagers[0].at + Vec{10, 0}});
        add_zombies(world, zombies, world.villagers[0].at - Vec{18, 0});
        Simulation simulation{world, brains};
        simulation.tick();
        count += simulation.villager_minds[0].is_running("eat");
    }
    return count;
}

TEST_CASE("village: the more zombies are about, the fewer villagers forage") {
    CHECK(foragers(sound(), 1) == 50);
    const int among_three = foragers(sound(), 3);
    CHECK(among_three > 10);
    CHECK(among_three < 45);
    CHECK(foragers(sound(), 5) < among_three - 10);
    CHECK(foragers(blind_to_crowds(), 5) == 50);
}

} // namespace village_faults_test
