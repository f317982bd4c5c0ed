#pragma once

#include "actions.hpp"

namespace guards {

using Brain = urge::Brain<Guard, World>;
using Vocabulary = urge::Vocabulary<Guard, World>;

inline auto weapon_parameter() {
    return urge::parameter("weapon", Weapon::rifle, {{"rifle", Weapon::rifle}, {"baton", Weapon::baton}});
}

inline void add_sources(Vocabulary& words) {
    words.source("health", &Guard::health).describe("From 0 to 100.");
    words.source("stamina", &Guard::stamina).describe("From 0 to 100. Only rest restores it.");
    words.source("ammo", &Guard::ammo).describe("Rounds in the rifle.");
    words.source("suspicious", &Guard::suspicious).describe("He has noticed something, and has not calmed down.");
    words.source("since_clue", &Guard::since_clue).describe("Seconds since he last had cause for suspicion.");
    words.source("since_sighting", &Guard::since_sighting).describe("Seconds since he saw the intruder or was told.");

    const auto has_weapon = [](Weapon weapon) {
        return [weapon](const Guard& self) { return weapon == Weapon::rifle ? self.has_rifle : self.has_baton; };
    };
    words.source("has_weapon", has_weapon, weapon_parameter()).describe("He carries this weapon.");

    const auto angle_to_target = [](bool normalize) {
        return [unit = normalize ? 180.0F : 1.0F](const Guard& self) {
            return degrees_between(self.facing, direction(self.at, self.target, self.facing)) / unit;
        };
    };
    words.source("angle_to_target", angle_to_target, urge::parameter("normalize", false, "From 0 to 1, not degrees."))
        .describe("How far he must turn to face his target.");

    const auto target_distance = [](const Guard& self) { return distance(self.at, self.target); };
    words.source("target_distance", target_distance).describe("In a straight line.");

    const auto clear_shot = [](const Guard& self) { return Level::in_view(self.at, self.target); };
    words.source("clear_shot", clear_shot).describe("No wall hides his target. This casts a ray.");

    const auto alert_allies = [](const Guard& self, const World& world) {
        return std::count_if(world.guards.begin(), world.guards.end(), [&](const Guard& other) {
            return other.suspicious && &other != &self && level().steps(self.at, other.at) <= 20;
        });
    };
    words.source("alert_allies", alert_allies).describe("Other suspicious guards within 20 steps.");

    words.targets("noises", [](const Guard&, const World& world) -> const auto& { return world.noises; })
        .describe("Noises that nobody has looked into.");
    words.source("noise_steps", [](const Guard& self, Noise noise) { return level().steps(self.at, noise.at); })
        .describe("The length of the walk to a noise.");
    words.targets("tables", [](const Guard&, const World& world) -> const auto& { return world.tables; })
        .describe("Places to chat.");
    words.source("table_steps", [](const Guard& self, Table table) { return level().steps(self.at, table.at); })
        .describe("The length of the walk to a table.");
}

inline void add_actions(Vocabulary& words) {
    const auto speed = urge::parameter("speed", 2.0F, "Steps a second, from 0 to 15.");
    const auto pace = [](float wanted) { return std::clamp(wanted, 0.0F, 15.0F); };
    const auto to = urge::parameter("to", Place::waypoint,
                                    {{"waypoint", Place::waypoint},
                                     {"around_target", Place::around_target},
                                     {"cover", Place::cover},
                                     {"flank", Place::flank},
                                     {"away", Place::away}});
    const auto turn = urge::parameter("turn", true, "He faces the way he goes. Switch it off beside \"aim\".");

    const auto move = [=](Place place, float wanted, bool turning) { return Move{place, pace(wanted), turning}; };
    const auto chase = [=](float wanted) { return Chase{pace(wanted)}; };
    const auto approach = [=](float wanted) { return ApproachNoise{pace(wanted)}; };
    const auto wait = [](float seconds) { return Wait{seconds}; };
    const auto call_out = [](int reach) { return CallOut{reach}; };
    const auto attack = [](Weapon weapon, float every) { return Attack{weapon, every}; };

    words.action("move", move, to, speed, turn).describe("Picks a place, and succeeds on getting there.");
    words.action("chase", chase, speed).describe("Keeps within reach of his target.");
    words.action("approach_noise", approach, speed).describe("Seat 0 leads and seat 1 covers.");
    words.action("wait", wait, urge::parameter("seconds", 1.0F)).describe("Succeeds after a while.");
    words.action("call_out", call_out, urge::parameter("reach", 10, "In steps.")).describe("Makes others suspicious.");
    words.action("attack", attack, weapon_parameter(), urge::parameter("every", 1.0F, "Seconds between attacks."))
        .describe("Shoots or strikes while he can see the intruder.");
    words.action("aim", Aim{}).describe("Turns to face his target.");
    words.action("look_around", LookAround{}).describe("Turns slowly on the spot.");
    words.action("recover", Recover{}).describe("Succeeds once his stamina is full.");
    words.action("meet_at_table", MeetAtTable{}).describe("Succeeds once he and his partner are both there.");
    words.action("calm_down", CalmDown{}).describe("Ends his suspicion.");
    words.action("refill", Refill{}).describe("Fills the magazine.");
}

/// Every name that a guard's brain file may use.
inline Vocabulary vocabulary() {
    Vocabulary words;
    add_sources(words);
    add_actions(words);
    return words;
}

} // namespace guards
