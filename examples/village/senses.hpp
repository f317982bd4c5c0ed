#pragma once

#include "world.hpp"

#include <urge/urge.hpp>

// What the brains know of the world. Each input has a range, so that a brain's expectations can be proved.
namespace village::senses {

inline const auto health = urge::input("health", &Villager::health, {0, 100}).default_value(100);
inline const auto energy = urge::input("energy", &Villager::energy, {0, 100}).default_value(100);
inline const auto since_meal = urge::input("since_meal", &Villager::since_meal, {0, 100});
inline const auto courage = urge::input("courage", &Villager::courage, {0, 1});
inline const auto appetite = urge::input("appetite", &Villager::appetite, {0, 1});

inline const auto phase =
    urge::input("phase", [](const Villager&, const World& world) { return world.phase(); }, {0, 3});

inline const auto zombie_distance =
    urge::input("zombie_distance",
                [](const Villager& self, const World& world) { return world.threat_to(self).distance; }, {0, 50})
        .default_value(50);

inline const auto zombies_about =
    urge::input("zombies_about",
                [](const Villager& self, const World& world) { return world.zombies_within(22, self.at); }, {0, 10});

inline const auto shelter_distance =
    urge::input("shelter_distance",
                [](const Villager& self, const World& world) { return distance(self.at, world.shelter); }, {0, 100});

inline const auto sleeper_distance =
    urge::input("sleeper_distance",
                [](const Villager& self, const World& world) { return world.nearest_sleeper(self).distance; }, {0, 50})
        .default_value(50);

inline const auto any_food =
    urge::input("any_food", [](const Villager&, const World& world) { return !world.food.empty(); }, {0, 1});

inline const auto food =
    urge::targets("food", [](const Villager&, const World& world) -> const std::vector<Food>& { return world.food; });

inline const auto food_distance =
    food.input("food_distance", [](const Villager& self, Food meal) { return distance(self.at, meal.at); }, {0, 150});

/// How close the walk to it would come to a zombie.
inline const auto food_clearance =
    food.input("food_clearance",
               [](const Villager& self, const World& world, Food meal) { return world.clearance(self.at, meal.at); },
               {0, 50})
        .default_value(50)
        .costly();

// A zombie's.

inline const auto dark =
    urge::input("dark", [](const Zombie&, const World& world) { return world.phase() >= Phase::evening; }, {0, 1});

/// Counting itself.
inline const auto pack = urge::input(
    "pack", [](const Zombie& self, const World& world) { return world.zombies_within(8, self.at); }, {1, 10});

inline const auto stray_distance =
    urge::input("stray_distance",
                [](const Zombie& self, const World& world) { return world.nearest_stray(self).distance; }, {0, 60})
        .default_value(60);

inline const auto prey_distance =
    urge::input("prey_distance",
                [](const Zombie& self, const World& world) { return world.nearest_prey(self).distance; }, {0, 50})
        .default_value(50);

} // namespace village::senses
