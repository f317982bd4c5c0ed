#pragma once

#include "world.hpp"

#include <urge/urge.hpp>

// What the options do. An action's members are its state: each agent starts from a copy of the one in the brain, and a
// snapshot saves them.
namespace village {

using urge::Status;

inline Status done_if(bool done) { return done ? Status::succeeded : Status::running; }

/// A step at speed 3 that gives a wide berth to a zombie in the way.
inline Status hurry(Villager& self, const World& world, Vec goal, float dt) {
    const Nearest zombie = world.threat_to(self);
    const Vec to_zombie = zombie.at - self.at;
    if (zombie.distance < std::min(13.0F, distance(self.at, goal)) && dot(to_zombie, goal - self.at) > 0) {
        const Vec aside{-to_zombie.y, to_zombie.x};
        move_toward(self.at, world.on_map(dot(aside, goal - self.at) > 0 ? self.at + aside : self.at - aside), 3 * dt);
        return Status::running;
    }
    return done_if(move_toward(self.at, goal, 3 * dt));
}

struct Stroll {
    static constexpr bool every_frame = true;
    Vec goal{};

    void begin(Villager& self, World& world) { goal = world.on_map(self.at + world.random.within(5)); }
    void execute(Villager& self, World& world, float dt) {
        if (move_toward(self.at, goal, 1 * dt)) begin(self, world);
    }
};

struct WalkToFood {
    static constexpr bool every_frame = true;

    static Status execute(Villager& self, World& world, Food food, float dt) { return hurry(self, world, food.at, dt); }
};

struct Eat {
    float seconds = 2;

    Status execute(Villager& self, World& world, Food food, float dt) {
        seconds -= dt;
        if (seconds > 0) return Status::running;
        if (std::erase(world.food, food) == 0) return Status::failed;
        self.change_health(20);
        self.since_meal /= 4;
        ++world.meals;
        return Status::succeeded;
    }
};

struct GoHungry {
    static Status begin(Villager& self) {
        self.change_health(-5);
        return Status::succeeded;
    }
};

struct WalkToShelter {
    static constexpr bool every_frame = true;
    Vec bed{};

    void begin(Villager& /*self*/, World& world) { bed = world.shelter + world.random.within(shelter_radius - 1); }
    Status execute(Villager& self, World& world, float dt) const { return hurry(self, world, bed, dt); }
};

struct WalkToSleeper {
    static constexpr bool every_frame = true;
    Vec bed{};

    void begin(Villager& self, World& world) {
        const Nearest sleeper = world.nearest_sleeper(self);
        bed = sleeper ? world.on_map(sleeper.at + world.random.within(2)) : self.at;
    }
    Status execute(Villager& self, World& world, float dt) const { return hurry(self, world, bed, dt); }
};

struct Sleep {
    float recovery;

    static void begin(Villager& self) { self.asleep = true; }
    Status execute(Villager& self, float dt) const {
        self.change_energy(recovery * dt);
        return done_if(self.energy >= 100);
    }
    static void end(Villager& self) { self.asleep = false; }
};

/// Runs to a point 20 from the nearest zombie, and thinks again when another becomes the nearest.
struct RunAway {
    static constexpr bool every_frame = true;
    Vec goal{};
    std::uint32_t from = 0;

    void begin(Villager& self, World& world) {
        const Nearest zombie = world.nearest_zombie(self.at);
        from = static_cast<std::uint32_t>(zombie.index);
        goal = self.at;
        float best = -out_of_sight;
        for (const Vec way : compass) {
            const Vec place = zombie.at + way * 20;
            if (place != world.on_map(place)) continue;
            const float merit = world.clearance(self.at, place) + world.nearest_zombie(place).distance -
                                0.5F * distance(self.at, place) - 0.1F * distance(place, world.shelter);
            if (merit <= best) continue;
            best = merit;
            goal = place;
        }
    }

    Status execute(Villager& self, World& world, float dt) {
        const Nearest zombie = world.nearest_zombie(self.at);
        if (zombie.index != from) begin(self, world);
        self.change_energy(-5 * dt);
        self.change_health(-3 * dt);
        return done_if(move_toward(self.at, goal, std::max(3.0F, 20 - zombie.distance) * dt));
    }

    static constexpr Vec compass[] = {{1, 0},  {0.8F, 0.6F},   {0.6F, 0.8F},   {0, 1},  {-0.6F, 0.8F}, {-0.8F, 0.6F},
                                      {-1, 0}, {-0.8F, -0.6F}, {-0.6F, -0.8F}, {0, -1}, {0.6F, -0.8F}, {0.8F, -0.6F}};
};

struct Patrol {
    static constexpr bool every_frame = true;
    Vec goal{};

    void begin(Villager& /*self*/, World& world) { goal = world.on_map(world.shelter + world.random.within(20)); }
    void execute(Villager& self, World& world, float dt) {
        if (move_toward(self.at, goal, 2 * dt)) begin(self, world);
    }
};

/// Closes in on the nearest zombie, aims and fires.
struct Shoot {
    static constexpr bool every_frame = true;
    float aim_seconds = 2;

    Status execute(Villager& self, World& world, float dt) {
        const Nearest zombie = world.nearest_zombie(self.at);
        if (!zombie) return Status::failed;
        if (zombie.distance > 8) {
            move_toward(self.at, zombie.at, 3 * dt);
            return Status::running;
        }
        aim_seconds -= dt;
        if (aim_seconds > 0) return Status::running;
        world.zombies[zombie.index].back_in = 15;
        ++world.zombies_shot;
        return Status::succeeded;
    }
};

/// A zombie's step, which goes round the shelter. True once it is as near as it can get.
inline bool lurch(Zombie& self, const World& world, Vec goal, float step) {
    constexpr float fence = shelter_radius + 3;
    const bool arrived = move_toward(self.at, goal, step);
    const float away = distance(self.at, world.shelter);
    if (away >= fence) return arrived;
    self.at = world.shelter + (self.at - world.shelter) * (fence / away);
    return distance(goal, world.shelter) < fence;
}

struct Shamble {
    static constexpr bool every_frame = true;
    Vec goal{};

    void begin(Zombie& self, World& world) {
        const Vec smell_of_people = (world.shelter - self.at) * 0.2F;
        goal = world.on_map(self.at + smell_of_people + world.random.within(20));
    }
    void execute(Zombie& self, World& world, float dt) {
        if (lurch(self, world, goal, 0.6F * dt)) begin(self, world);
    }
};

struct Gather {
    static constexpr bool every_frame = true;

    static void execute(Zombie& self, World& world, float dt) {
        if (const Nearest stray = world.nearest_stray(self)) lurch(self, world, stray.at, 1 * dt);
    }
};

struct Maul {
    static constexpr bool every_frame = true;

    static Status execute(Zombie& self, World& world, float dt) {
        const Nearest prey = world.nearest_prey(self);
        if (!prey) return Status::failed;
        if (prey.distance > 1.5F) lurch(self, world, prey.at, 2.5F * dt);
        if (prey.distance <= 1.5F) world.villagers[prey.index].change_health(-10 * dt);
        return Status::running;
    }
};

} // namespace village
