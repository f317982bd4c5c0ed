#pragma once

#include "helpers.hpp"

#include <village/simulation.hpp>

// The village's brains, sound and deliberately broken, and small worlds to put them in.
namespace scenes::villages {

using namespace village;

inline const Brains& sound() {
    static const Brains brains;
    return brains;
}

template <class Edit>
Brains with_villager(const Edit& edit) {
    Brains brains = sound();
    brains.villager = edited(brains.villager, edit);
    return brains;
}

inline Brains rest_always_wins_at_night() {
    return with_villager([](urge::Graph& graph) {
        const urge::Expression night{.rule = urge::Rule::eq,
                                     .operands = {{.rule = urge::Rule::name, .name = "phase"}, {.value = 3}}};
        urge::Graph::Option& rest = option_at(graph, "rest");
        rest.rank = {.rule = urge::Rule::mul, .operands = {night, {.value = 3}}};
        rest.score = urge::Expression{.rule = urge::Rule::add, .operands = {night, *rest.score}};
        rest.cooldown = 0;
    });
}

inline Brains rest_never_wins() {
    return with_villager([](urge::Graph& graph) { option_at(graph, "rest").weight = 0.05F; });
}

inline Brains without_claims() {
    return with_villager([](urge::Graph& graph) { option_at(graph, "eat/forage").claim.reset(); });
}

inline Brains blind_to_crowds() {
    return with_villager([](urge::Graph& graph) { named(graph.considerations, "boldness").value = {.value = 1}; });
}

inline void set_phase(World& world, Phase phase) {
    world.ticks = std::int64_t{phase_seconds} * ticks_per_second * static_cast<int>(phase);
}

/// A fit and fed villager 40 east of the shelter, the watchman in it, and no food or zombies.
inline World empty_world(std::uint64_t seed, std::size_t villagers = 1) {
    World world{seed, villagers};
    world.zombies.clear();
    world.food.clear();
    world.food_per_second = 0;
    for (Villager& villager : world.villagers) {
        villager.at = world.shelter + Vec{40, 0};
        villager.health = villager.energy = 100;
        villager.since_meal = 0;
    }
    world.villagers.back().at = world.shelter;
    return world;
}

/// Adds zombies side by side, from `at` southward.
inline void add_zombies(World& world, int count, Vec at) {
    for (int i = 0; i < count; ++i) world.zombies.push_back({.at = at + Vec{0, 0.5F * static_cast<float>(i)}});
}

} // namespace scenes::villages
