#pragma once

#include "level.hpp"

#include <algorithm>

// The game's state, as plain data that knows nothing of urge.
namespace guards {

inline constexpr int frames_per_second = 20;
inline constexpr float frame_seconds = 1.0F / frames_per_second;
inline constexpr float long_ago = 1000;
inline constexpr int magazine = 6;

enum class Weapon : std::uint8_t { rifle, baton };

struct Guard {
    Vec at{};
    Vec facing{1, 0};
    bool has_rifle = true;
    bool has_baton = true;
    int ammo = magazine;
    float health = 100;
    float stamina = 100;
    bool sees_intruder = false;
    bool suspicious = false;
    Vec target{};                    ///< Where he last knew the intruder, or a noise, to be.
    float since_sighting = long_ago; ///< His own, or one shouted to him.
    float since_clue = long_ago;

    void suspect(Vec place) {
        suspicious = true;
        since_clue = 0;
        target = place;
    }
};

struct Noise {
    std::uint32_t id = 0;
    Vec at{};
};

struct Table {
    std::uint32_t id = 0;
    Vec at{};
};

struct Intruder {
    enum class Act : std::uint8_t { hiding, listening, sneaking, fighting, escaping };

    Act act = Act::hiding;
    float seconds_left = 3; ///< Of this act.
    Vec at{};
    Vec goal{};
    float health = 100;

    [[nodiscard]] bool in_the_open() const { return act >= Act::sneaking; }
};

struct World {
    Random random;
    std::vector<Guard> guards;
    std::vector<Table> tables;
    std::vector<Noise> noises; ///< Those that nobody has looked into yet.
    Intruder intruder;
    std::int64_t frames = 0;
    std::uint32_t noises_made = 0;
    int noises_checked = 0;
    int fights = 0;
    int shots = 0;
    int blows = 0;

    /// A third of the guards have a rifle, a third a baton, and a third both.
    World(std::uint64_t seed, std::size_t guard_count) : random{seed} {
        while (guards.size() < guard_count)
            guards.push_back({.at = any_of(level().floor),
                              .facing = direction({}, random.within(1), {1, 0}),
                              .has_rifle = guards.size() % 3 != 1,
                              .has_baton = guards.size() % 3 != 2,
                              .stamina = random.between(30, 100)});
        for (const Vec at : level().tables) tables.push_back({static_cast<std::uint32_t>(tables.size()), at});
        intruder.at = any_of(level().vents);
    }

    [[nodiscard]] double seconds() const { return static_cast<double>(frames) / frames_per_second; }

    Vec any_of(const std::vector<Vec>& places) {
        return places[static_cast<std::size_t>(random.next() % places.size())];
    }

    /// The best by `merit` of some random places that are a short walk from `centre`.
    template <class Merit>
    Vec best_place(Vec centre, float radius, const Merit& merit) {
        Vec best = centre;
        for (int tries = 0; tries < 12; ++tries) {
            const Vec place = centre + random.within(radius);
            if (Level::is_wall(place) || static_cast<float>(level().steps(centre, place)) > 2 * radius) continue;
            if (merit(place) > merit(best)) best = place;
        }
        return best;
    }

    Vec place_around(Vec centre, float radius) {
        return best_place(centre, radius, [&](Vec place) { return distance(centre, place); });
    }

    /// Sound goes round walls, as a guard would.
    void make_noise(Vec at) {
        noises.push_back({noises_made++, at});
        for (Guard& guard : guards)
            if (level().steps(guard.at, at) <= 14) guard.suspect(at);
    }

    /// A sneaking intruder is seen only from close by and in front.
    [[nodiscard]] bool can_see_intruder(const Guard& guard) const {
        if (!intruder.in_the_open()) return false;
        const bool sneaking = intruder.act == Intruder::Act::sneaking;
        return distance(guard.at, intruder.at) <= (sneaking ? 5.0F : 11.0F) &&
               dot(guard.facing, direction(guard.at, intruder.at, guard.facing)) >= (sneaking ? 0.5F : -0.3F) &&
               Level::in_view(guard.at, intruder.at);
    }

    /// One frame of the guards' bodies and senses. One who sees the intruder shouts it to those nearby.
    void advance() {
        ++frames;
        for (Guard& guard : guards) {
            guard.since_sighting += frame_seconds;
            guard.since_clue += frame_seconds;
            guard.stamina = std::max(0.0F, guard.stamina - 0.8F * frame_seconds);
            guard.health = std::min(100.0F, guard.health + 2 * frame_seconds);
            guard.sees_intruder = can_see_intruder(guard);
        }
        for (const Guard& witness : guards) {
            if (!witness.sees_intruder) continue;
            for (Guard& guard : guards) {
                if (level().steps(guard.at, witness.at) > 10) continue;
                guard.suspect(intruder.at);
                guard.since_sighting = 0;
            }
        }
    }
};

} // namespace guards
