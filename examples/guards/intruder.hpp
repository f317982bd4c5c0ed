#pragma once

#include "world.hpp"

namespace guards {

inline Vec nearest_of(const std::vector<Vec>& places, Vec from) {
    return *std::min_element(places.begin(), places.end(),
                             [&](Vec a, Vec b) { return level().steps(from, a) < level().steps(from, b); });
}

/// One frame of the intruder's script: he throws a stone from a vent, sneaks toward the loot, fights whoever sees him,
/// and escapes to try again from another vent.
inline void play_intruder(World& world) {
    using Act = Intruder::Act;
    Intruder& self = world.intruder;
    const auto start = [&](Act act, float seconds, Vec goal) {
        self.act = act;
        self.seconds_left = seconds;
        self.goal = goal;
    };
    self.seconds_left -= frame_seconds;

    switch (self.act) {
    case Act::hiding:
        if (self.seconds_left > 0) break;
        self.at = world.any_of(level().vents);
        self.health = 100;
        world.noises.clear();
        world.make_noise(world.place_around(self.at, 14));
        start(Act::listening, 8, self.at);
        break;
    case Act::listening:
        if (self.seconds_left <= 0) start(Act::sneaking, 0, world.any_of(level().loot));
        break;
    case Act::sneaking:
        if (std::any_of(world.guards.begin(), world.guards.end(),
                        [](const Guard& guard) { return guard.sees_intruder; })) {
            ++world.fights;
            start(Act::fighting, 10, self.at);
        } else if (walk(self.at, self.goal, 2 * frame_seconds)) {
            world.make_noise(self.at);
            start(Act::escaping, 0, nearest_of(level().vents, self.at));
        }
        break;
    case Act::fighting:
        if (walk(self.at, self.goal, 1.5F * frame_seconds)) self.goal = world.place_around(self.at, 5);
        for (Guard& guard : world.guards)
            if (distance(guard.at, self.at) < 2) guard.health = std::max(0.0F, guard.health - 18 * frame_seconds);
        if (self.seconds_left <= 0 || self.health < 20) start(Act::escaping, 0, nearest_of(level().vents, self.at));
        break;
    case Act::escaping:
        if (walk(self.at, self.goal, 5 * frame_seconds)) start(Act::hiding, 10, self.at);
        break;
    }
}

} // namespace guards
