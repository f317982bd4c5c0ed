#include "support/support.hpp"

#include "villages.hpp"

#include <urge/testing.hpp>

namespace village_behaviour_test {

using namespace scenes::villages;
using urge::began, urge::ended, urge::Ended, urge::explain, urge::Situation;

/// A fit, fed villager of middling temperament, in the morning, with these changes.
Situation villager_with(const Situation& changes) {
    Situation situation{{"health", 100}, {"energy", 100}, {"courage", 0.5F}, {"appetite", 0.5F}, {"any_food", 1}};
    situation.add("food", 7, {{"food_distance", 10}});
    situation.set(changes);
    return situation;
}

urge::Explanation decision(const Situation& changes, std::uint64_t seed = 0) {
    return explain(sound().villager, villager_with(changes), {.seed = seed});
}

TEST_CASE("village: a villager follows the greatest need") {
    CHECK(decision({}).chooses("wander"));
    CHECK(decision({{"since_meal", 80}}).chooses("eat/forage", 7));
    CHECK(decision({{"health", 20}, {"since_meal", 35}}).chooses("eat/forage", 7));
    CHECK(decision({{"energy", 60}}).never_chooses("rest"));
    CHECK(decision({{"energy", 60}, {"phase", 3}}).chooses("rest"));
    CHECK(decision({{"since_meal", 100}, {"zombie_distance", 4}}).chooses("flee"));
}

TEST_CASE("village: a villager fetches the nearest food that no zombie guards") {
    Situation hungry = villager_with({{"since_meal", 80}});
    hungry.add("food", 8, {{"food_distance", 6}});
    hungry.add("food", 9, {{"food_distance", 3}, {"food_clearance", 4}});
    CHECK(explain(sound().villager, hungry).chooses("eat/forage", 8));
}

TEST_CASE("village: a villager sleeps in the shelter, else near others, else on the spot") {
    const auto bed = [](float shelter, float sleeper) {
        return decision({{"energy", 30}, {"phase", 3}, {"shelter_distance", shelter}, {"sleeper_distance", sleeper}});
    };
    CHECK(bed(30, 5).chooses("rest/in_shelter"));
    CHECK(bed(31, 5).chooses("rest/near_others"));
    CHECK(bed(31, 40).chooses("rest/on_the_spot"));
}

TEST_CASE("village: temperament decides close calls") {
    CHECK(decision({{"zombie_distance", 8}, {"courage", 0}}).chooses("flee"));
    CHECK(decision({{"zombie_distance", 8}, {"courage", 1}}).never_chooses("flee"));
    CHECK(decision({{"since_meal", 47}, {"appetite", 1}}).prefers("eat", "wander"));
    CHECK(decision({{"since_meal", 47}, {"appetite", 0}}).prefers("wander", "eat"));
    CHECK(decision({{"since_meal", 80}, {"zombies_about", 5}, {"courage", 1}}).prefers("eat", "wander"));
    CHECK(decision({{"since_meal", 80}, {"zombies_about", 5}, {"courage", 0}}).never_chooses("eat"));
}

TEST_CASE("village: of two close needs either may be drawn, but never a third") {
    const Situation torn{{"since_meal", 80}, {"energy", 50}, {"phase", 3}};
    int eating = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) eating += decision(torn, seed).option == "eat/forage";
    CHECK(eating > 10);
    CHECK(eating < 30);
    CHECK(decision(torn).never_chooses("wander"));
}

TEST_CASE("village: the watchman attacks a few zombies and runs from a horde") {
    const auto facing = [](float zombies) {
        return explain(sound().watchman, villager_with({{"zombie_distance", 9}, {"zombies_about", zombies}}));
    };
    CHECK(facing(2).chooses("attack"));
    CHECK(facing(6).chooses("flee"));
    CHECK(explain(sound().watchman, villager_with({})).chooses("patrol"));
}

TEST_CASE("village: zombies shamble, gather after dark, and attack when they are many") {
    CHECK(explain(sound().zombie, {{"pack", 2}, {"prey_distance", 3}, {"stray_distance", 10}}).chooses("shamble"));
    CHECK(explain(sound().zombie, {{"pack", 2}, {"dark", 1}, {"stray_distance", 10}}).chooses("gather"));
    CHECK(explain(sound().zombie, {{"pack", 3}, {"prey_distance", 12}}).chooses("attack"));
}

TEST_CASE("village: a meal restores 20 health, quarters the time since the last, and uses up the food") {
    World world = empty_world(1);
    Villager& self = world.villagers[0];
    self.health = 50;
    self.since_meal = 60;
    world.food.push_back({7, self.at + Vec{9, 0}});
    urge::Scenario scenario{sound().villager, self, world};

    CHECK(scenario.never(4.5, ended("eat", Ended::succeeded))); // Three seconds' walk, and two to eat.
    CHECK(scenario.within(1, ended("eat", Ended::succeeded)));
    CHECK(scenario.saw({began("eat/forage", 7), ended("eat/forage", Ended::succeeded)}));
    CHECK(self.health == 70);
    CHECK(self.since_meal == 15);
    CHECK(world.food.empty());
}

TEST_CASE("village: hunger with no food anywhere costs 5 health, and not again at once") {
    World world = empty_world(1);
    Villager& self = world.villagers[0];
    self.since_meal = 80;
    urge::Scenario scenario{sound().villager, self, world};

    CHECK(scenario.within(1, ended("eat/go_hungry", Ended::succeeded)));
    CHECK(scenario.never(9, began("eat")));
    CHECK(self.health == 95);
}

TEST_CASE("village: a sleeper stays down until rested, which is sooner in the shelter") {
    World world = empty_world(1);
    set_phase(world, Phase::night);
    Villager& self = world.villagers[0];
    self.energy = 40;
    double seconds = 60.0 / 3;
    SUBCASE("on the spot") {}
    SUBCASE("in the shelter") {
        self.at = world.shelter;
        seconds = 60.0 / 5;
    }
    urge::Scenario scenario{sound().villager, self, world};

    CHECK(scenario.never(seconds - 0.5, began("wander")));
    CHECK(scenario.within(2.5, ended("rest", Ended::succeeded)));
    CHECK(self.energy == 100);
    CHECK_FALSE(self.asleep);
}

TEST_CASE("village: a villager runs well clear of a zombie, and pays for it") {
    World world = empty_world(1);
    Villager& self = world.villagers[0];
    add_zombies(world, 1, self.at + Vec{3, 0});
    urge::Scenario scenario{sound().villager, self, world};

    CHECK(scenario.within(4, began("wander")));
    CHECK(scenario.saw({began("flee"), began("wander")}));
    CHECK(world.nearest_zombie(self.at).distance > 14);
    CHECK(self.health < 97);
    CHECK((100 - self.energy) / (100 - self.health) == doctest::Approx(5.0 / 3).epsilon(0.01));
}

} // namespace village_behaviour_test
