#pragma once

#include "world.hpp"

#include <urge/urge.hpp>

// What a brain file can have a guard do. Those marked every_frame move him; the rest run when he decides.
namespace guards {

using urge::Status;

inline Status done_if(bool done) { return done ? Status::succeeded : Status::running; }

inline void look_at(Guard& self, Vec place, float dt) {
    turn_toward(self.facing, direction(self.at, place, self.facing), 6 * dt);
}

/// Walks, looking where he is going. True once there.
inline bool march(Guard& self, Vec goal, float speed, float dt) {
    look_at(self, level().next_stop(self.at, goal), dt);
    return walk(self.at, goal, speed * dt);
}

enum class Place : std::uint8_t { waypoint, around_target, cover, flank, away };

inline Vec find_place(Place kind, const Guard& self, World& world) {
    const Vec ahead = direction(self.at, self.target, self.facing);
    const auto shelter = [&](Vec at) {
        const bool behind_wall = Level::is_wall(at + direction(at, self.target, ahead));
        return (behind_wall ? 10.0F : 0.0F) - std::abs(distance(at, self.target) - 6);
    };
    const auto to_one_side = [&](Vec at) {
        return Level::in_view(at, self.target) ? std::abs(dot(at - self.target, left_of(ahead))) : -1;
    };
    switch (kind) {
    case Place::waypoint: return world.any_of(level().floor);
    case Place::around_target: return world.place_around(self.target, 5);
    case Place::cover: return world.best_place(self.at, 4, shelter);
    case Place::flank: return world.best_place(self.target, 5, to_one_side);
    case Place::away: break;
    }
    return world.best_place(self.at, 9, [&](Vec at) { return level().steps(at, self.target); });
}

struct Move {
    static constexpr bool every_frame = true;
    Place to;
    float speed;
    bool turn;
    Vec goal{};

    void begin(Guard& self, World& world) { goal = find_place(to, self, world); }
    Status execute(Guard& self, float dt) const {
        return done_if(turn ? march(self, goal, speed, dt) : walk(self.at, goal, speed * dt));
    }
};

struct Chase {
    static constexpr bool every_frame = true;
    float speed;

    void execute(Guard& self, float dt) const {
        if (level().steps(self.at, self.target) > 1) walk(self.at, self.target, speed * dt);
    }
};

struct Aim {
    static constexpr bool every_frame = true;

    static void execute(Guard& self, float dt) { look_at(self, self.target, dt); }
};

struct LookAround {
    static constexpr bool every_frame = true;

    static void execute(Guard& self, float dt) { turn_toward(self.facing, left_of(self.facing), dt); }
};

struct Wait {
    float seconds;

    Status execute(Guard& /*self*/, float dt) {
        seconds -= dt;
        return done_if(seconds <= 0);
    }
};

struct Recover {
    static Status execute(Guard& self, float dt) {
        self.stamina = std::min(100.0F, self.stamina + 10 * dt);
        return done_if(self.stamina >= 100);
    }
};

/// Each of the pair takes a side of the table, and waits there for the other.
struct MeetAtTable {
    static constexpr bool every_frame = true;

    static Status execute(Guard& self, World& world, Table table, urge::Seat seat, float dt) {
        if (!march(self, table.at + Vec{seat.index() == 0 ? -1.0F : 1.0F, 0}, 2, dt)) return Status::running;
        look_at(self, table.at, dt);
        for (const urge::Holder partner : seat.partners())
            if (distance(world.guards[static_cast<std::size_t>(partner.agent)].at, table.at) > 1.5F)
                return Status::running;
        return Status::succeeded;
    }
};

/// Seat 0 leads: he goes to the noise, and has checked it once his partner is there too. Seat 1 covers: he follows the
/// leader a few steps behind, and watches the noise.
struct ApproachNoise {
    static constexpr bool every_frame = true;
    float speed;

    Status execute(Guard& self, World& world, Noise noise, urge::Seat seat, float dt) const {
        self.suspect(noise.at);
        const urge::Holders partners = seat.partners();
        const Vec partner =
            partners.empty() ? self.at : world.guards[static_cast<std::size_t>((*partners.begin()).agent)].at;
        const bool together = level().steps(self.at, partner) <= 3;
        if (seat.index() != 0) {
            if (!together) walk(self.at, partner, 1.25F * speed * dt);
            look_at(self, noise.at, dt);
            return Status::running;
        }
        if (!march(self, noise.at, speed, dt) || !together) return Status::running;
        world.noises_checked +=
            static_cast<int>(std::erase_if(world.noises, [&](Noise other) { return other.id == noise.id; }));
        return Status::succeeded;
    }
};

struct CallOut {
    int reach;

    void begin(Guard& self, World& world) const {
        for (Guard& other : world.guards)
            if (!other.suspicious && level().steps(self.at, other.at) <= reach) other.suspect(self.target);
    }
};

struct CalmDown {
    static Status begin(Guard& self) {
        self.suspicious = false;
        return Status::succeeded;
    }
};

struct Attack {
    Weapon weapon;
    float every;
    float ready_in = 0.4F;

    void execute(Guard& self, World& world, float dt) {
        ready_in -= dt;
        if (ready_in > 0 || !self.sees_intruder) return;
        if (weapon == Weapon::rifle ? self.ammo == 0 : distance(self.at, world.intruder.at) > 2) return;
        ready_in = every;
        world.intruder.health -= 3;
        self.ammo -= weapon == Weapon::rifle ? 1 : 0;
        ++(weapon == Weapon::rifle ? world.shots : world.blows);
    }
};

struct Refill {
    static Status begin(Guard& self) {
        self.ammo = magazine;
        return Status::succeeded;
    }
};

} // namespace guards
