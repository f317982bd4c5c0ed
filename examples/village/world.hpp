#pragma once

#include "maths.hpp"

#include <algorithm>
#include <vector>

// The game's state and its rules. It is plain data that knows nothing of urge, so a copy of it is a saved game.
namespace village {

enum class Phase : std::uint8_t { morning, afternoon, evening, night };

inline constexpr int ticks_per_second = 10;
inline constexpr float tick_seconds = 1.0F / ticks_per_second;
inline constexpr int phase_seconds = 25;
inline constexpr int day_seconds = 4 * phase_seconds;
inline constexpr float shelter_radius = 5;
/// The distance to something that is not there.
inline constexpr float out_of_sight = 1000;

struct Food {
    std::uint32_t id = 0;
    Vec at{};

    friend bool operator==(const Food&, const Food&) = default;
};

struct Villager {
    Vec at{};
    float health = 100;
    float energy = 100;
    float since_meal = 0;
    float courage = 0.5F;  ///< From 0 to 1.
    float appetite = 0.5F; ///< From 0 to 1.
    bool asleep = false;
    float back_in = 0; ///< For the dead: seconds until a newcomer takes their place.

    [[nodiscard]] bool alive() const { return back_in <= 0; }
    void change_health(float amount) { health = std::clamp(health + amount, 0.0F, 100.0F); }
    void change_energy(float amount) { energy = std::clamp(energy + amount, 0.0F, 100.0F); }

    friend bool operator==(const Villager&, const Villager&) = default;
};

struct Zombie {
    Vec at{};
    float back_in = 0; ///< For one that was shot: seconds until another comes in from the edge.

    [[nodiscard]] bool alive() const { return back_in <= 0; }

    friend bool operator==(const Zombie&, const Zombie&) = default;
};

/// The result of a search.
struct Nearest {
    std::size_t index = 0;
    Vec at{};
    float distance = out_of_sight;

    explicit operator bool() const { return distance < out_of_sight; }
};

/// The nearest living one of `bodies` that is `wanted`.
template <class Body, class Wanted>
Nearest nearest(const std::vector<Body>& bodies, Vec from, const Wanted& wanted) {
    Nearest best;
    std::size_t index = 0;
    for (const Body& body : bodies) {
        if (body.alive() && wanted(body))
            if (const float away = distance(from, body.at); away < best.distance) best = {index, body.at, away};
        ++index;
    }
    return best;
}

struct World {
    Random random;
    Vec size;
    Vec shelter;
    std::vector<Villager> villagers; ///< The last is the watchman.
    std::vector<Zombie> zombies;
    std::vector<Food> food;
    float food_per_second;
    float food_due = 0;
    std::uint32_t food_grown = 0;
    std::int64_t ticks = 0;
    int meals = 0;
    int deaths = 0;
    int zombies_shot = 0;

    /// The map, the food and the zombies grow with the number of villagers.
    World(std::uint64_t seed, std::size_t villager_count)
        : random{seed}, size(Vec{120, 60} * std::sqrt(std::max(1.0F, static_cast<float>(villager_count) / 12))),
          shelter(size * 0.5F), villagers(villager_count + 1), zombies(1 + villager_count * 2 / 3),
          food_per_second(static_cast<float>(villagers.size()) / 54) {
        for (Villager& villager : villagers) villager = newcomer(25);
        for (Zombie& zombie : zombies) zombie.at = point_on_edge();
        while (food.size() < villagers.size()) grow_food();
    }

    [[nodiscard]] double seconds() const { return static_cast<double>(ticks) / ticks_per_second; }
    [[nodiscard]] Phase phase() const { return static_cast<Phase>(ticks / ticks_per_second / phase_seconds % 4); }
    [[nodiscard]] bool in_shelter(Vec at) const { return distance(at, shelter) <= shelter_radius; }
    [[nodiscard]] Vec on_map(Vec at) const { return {std::clamp(at.x, 0.0F, size.x), std::clamp(at.y, 0.0F, size.y)}; }

    [[nodiscard]] Nearest nearest_zombie(Vec from) const {
        return nearest(zombies, from, [](const Zombie&) { return true; });
    }

    /// The nearest zombie that could get at this villager.
    [[nodiscard]] Nearest threat_to(const Villager& self) const {
        return in_shelter(self.at) ? Nearest{} : nearest_zombie(self.at);
    }

    [[nodiscard]] Nearest nearest_sleeper(const Villager& self) const {
        return nearest(villagers, self.at, [&](const Villager& other) { return other.asleep && &other != &self; });
    }

    [[nodiscard]] Nearest nearest_prey(const Zombie& self) const {
        return nearest(villagers, self.at, [&](const Villager& villager) { return !in_shelter(villager.at); });
    }

    /// The nearest zombie that is not yet at this one's side.
    [[nodiscard]] Nearest nearest_stray(const Zombie& self) const {
        return nearest(zombies, self.at, [&](const Zombie& other) { return distance(self.at, other.at) > 4; });
    }

    [[nodiscard]] int zombies_within(float radius, Vec of) const {
        int count = 0;
        for (const Zombie& zombie : zombies) count += zombie.alive() && distance(zombie.at, of) <= radius ? 1 : 0;
        return count;
    }

    /// How close a straight walk would come to a zombie.
    [[nodiscard]] float clearance(Vec from, Vec to) const {
        float least = out_of_sight;
        for (const Zombie& zombie : zombies)
            if (zombie.alive()) least = std::min(least, distance_to_route(zombie.at, from, to));
        return least;
    }

    /// One tick of all that happens by itself: tiring, dying, arriving and growing.
    void advance() {
        ++ticks;
        for (Villager& villager : villagers) age(villager);
        for (Zombie& zombie : zombies) {
            if (zombie.alive()) continue;
            zombie.back_in -= tick_seconds;
            if (zombie.alive()) zombie = {.at = point_on_edge()};
        }
        if (food.size() < 2 * villagers.size()) food_due += food_per_second * tick_seconds;
        while (food_due >= 1) {
            food_due -= 1;
            grow_food();
        }
    }

    friend bool operator==(const World&, const World&) = default;

private:
    void age(Villager& villager) {
        if (!villager.alive()) {
            villager.back_in -= tick_seconds;
            if (villager.alive()) villager = newcomer(shelter_radius);
        } else if (villager.health <= 0) {
            villager.back_in = 20;
            ++deaths;
        } else {
            villager.since_meal += tick_seconds;
            villager.change_health(-0.2F * tick_seconds);
            if (!villager.asleep) villager.change_energy(-0.6F * tick_seconds);
        }
    }

    Villager newcomer(float from_shelter) {
        return {.at = on_map(shelter + random.within(from_shelter)),
                .health = random.between(80, 100),
                .energy = random.between(75, 100),
                .since_meal = random.between(0, 30),
                .courage = random.between(0, 1),
                .appetite = random.between(0, 1)};
    }

    Vec point_on_edge() {
        const Vec at{random.between(0, size.x), random.between(0, size.y)};
        const Vec edges[] = {{0, at.y}, {size.x, at.y}, {at.x, 0}, {at.x, size.y}};
        return edges[random.next() % 4];
    }

    void grow_food() {
        const Vec offset = random.within(0.45F);
        food.push_back({food_grown++, shelter + Vec{offset.x * size.x, offset.y * size.y}});
    }
};

} // namespace village
