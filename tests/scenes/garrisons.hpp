#pragma once

#include "helpers.hpp"

#include <guards/simulation.hpp>
#include <urge/json.hpp>

// The guards' brain, and small situations to put it in.
namespace scenes::garrisons {

using namespace guards;

inline const Brain& sound() {
    static const Brain brain = *urge::load_brain(URGE_SOURCE_DIR "/examples/guards/guard.json", vocabulary());
    return brain;
}

template <class Edit>
Brain with_option(std::string_view path, const Edit& edit) {
    return edited(sound(), [&](urge::Graph& graph) { edit(option_at(graph, path)); });
}

/// The middle of the hall, with open floor all round.
inline constexpr Vec hall{47.5F, 8.5F};

/// Fresh guards at these offsets from the middle of the hall, facing it. The intruder stays hidden.
inline World quiet_hall(std::uint64_t seed, std::initializer_list<Vec> offsets) {
    World world{seed, 0};
    for (const Vec offset : offsets)
        world.guards.push_back({.at = hall + offset, .facing = direction(offset, {}, {1, 0})});
    world.intruder.seconds_left = long_ago;
    return world;
}

inline void start_fight(World& world) {
    world.intruder = {.act = Intruder::Act::fighting, .seconds_left = 10, .at = hall, .goal = hall};
}

} // namespace scenes::garrisons
