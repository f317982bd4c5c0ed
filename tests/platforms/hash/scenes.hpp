#pragma once

#include "digest.hpp"
#include "instruction_sets.hpp"

#include <guards/simulation.hpp>
#include <urge/json.hpp>
#include <village/simulation.hpp>

/// The text of examples/guards/guard.json.
const char* guard_json();

namespace hashing {

/// A day and a night: scores, events, where everyone ends up, and the saved game.
[[nodiscard]] inline Hashes hash_village(const InstructionSet& set) {
    const village::Brains designed;
    const village::Brains brains{set.rebuilt(designed.villager), set.rebuilt(designed.watchman),
                                 set.rebuilt(designed.zombie)};
    Digest digest{Digest::Detail::scores};
    village::Simulation simulation{village::World{1, 12}, brains, {&digest, &digest, &digest}};
    simulation.run(village::day_seconds);

    const village::SavedGame saved = simulation.save();
    for (const village::Villager& villager : saved.world.villagers)
        digest.choices.add(villager.at.x, villager.at.y, villager.health);
    for (const auto& mind : saved.villagers) digest.stored.add(mind);
    for (const auto& mind : saved.zombies) digest.stored.add(mind);
    digest.stored.add(saved.seats);
    return digest.value();
}

/// The file as read and written again, scores, events, and where everyone ends up. Snapshots are left out: the actions
/// hold padding, which only g++ clears.
[[nodiscard]] inline Hashes hash_guards(const InstructionSet& set) {
    const guards::Brain brain = set.rebuilt(*urge::parse_brain(guard_json(), guards::vocabulary()));
    Digest digest{Digest::Detail::scores};
    digest.stored.add(std::string_view{*urge::to_json(brain.graph())});
    guards::Simulation simulation{guards::World{1, 6}, brain, &digest};
    simulation.run(90);
    for (const guards::Guard& guard : simulation.world.guards) digest.choices.add(guard.at.x, guard.at.y, guard.health);
    return digest.value();
}

} // namespace hashing
