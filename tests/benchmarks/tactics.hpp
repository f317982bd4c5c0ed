#pragma once

#include "support/dice.hpp"

#include <urge/urge.hpp>

#include <array>
#include <cmath>
#include <ranges>

// A tactics unit picks one of 6 abilities, one of 8 enemies and one of 200 positions.
namespace tactics {

enum class Ability : std::uint8_t {};
enum class Enemy : std::uint8_t {};
enum class Position : std::uint16_t {};

struct Thing {
    float x, y;
    float worth; ///< A position's cover, an enemy's threat, an ability's damage.
    float reach; ///< An ability's.
};

struct Unit {
    std::array<Thing, 6> abilities{};
    std::array<Thing, 8> enemies{};
    std::array<Thing, 200> positions{};
    std::array<std::size_t, 3> pick{};

    explicit Unit(support::Dice& dice) {
        const auto scatter = [&](auto& things) {
            for (Thing& thing : things)
                thing = {dice.between(0, 30), dice.between(0, 30), dice.between(0.2F, 1), dice.between(4, 20)};
        };
        scatter(abilities), scatter(enemies), scatter(positions);
    }
};

inline float distance(const Thing& a, const Thing& b) {
    return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

inline float score(const Thing& ability, const Thing& enemy, const Thing& position, float apart) {
    const float closeness = urge::detail::clamped_to_unit((apart / ability.reach - 1.2F) / (0.2F - 1.2F));
    return ability.worth * enemy.worth * position.worth * closeness;
}

template <bool positions_innermost>
void by_hand(Unit& unit) {
    float top = 0;
    const auto consider = [&](std::size_t a, std::size_t e, std::size_t p, float apart) {
        if (const float found = score(unit.abilities[a], unit.enemies[e], unit.positions[p], apart); found > top) {
            top = found;
            unit.pick = {a, e, p};
        }
    };
    if constexpr (positions_innermost) {
        for (std::size_t a = 0; a < 6; ++a)
            for (std::size_t e = 0; e < 8; ++e)
                for (std::size_t p = 0; p < 200; ++p) consider(a, e, p, distance(unit.positions[p], unit.enemies[e]));
    } else {
        for (std::size_t p = 0; p < 200; ++p)
            for (std::size_t e = 0; e < 8; ++e) {
                const float apart = distance(unit.positions[p], unit.enemies[e]);
                for (std::size_t a = 0; a < 6; ++a) consider(a, e, p, apart);
            }
    }
}

template <class Handle, std::size_t count>
auto all(const char* name) {
    return urge::targets(name, [](const Unit&) {
        return std::views::iota(std::size_t{0}, count) |
               std::views::transform([](std::size_t i) { return static_cast<Handle>(i); });
    });
}

template <class Things, class Handle>
const Thing& at(const Things& things, Handle handle) {
    return things[static_cast<std::size_t>(handle)];
}

template <bool positions_innermost>
urge::Brain<Unit> brain() {
    const auto abilities = all<Ability, 6>("abilities");
    const auto enemies = all<Enemy, 8>("enemies");
    const auto positions = all<Position, 200>("positions");
    const auto damage =
        abilities.input("damage", [](const Unit& u, Ability a) { return at(u.abilities, a).worth; }, {0, 1});
    const auto reach =
        abilities.input("reach", [](const Unit& u, Ability a) { return at(u.abilities, a).reach; }, {1, 50});
    const auto threat = enemies.input("threat", [](const Unit& u, Enemy e) { return at(u.enemies, e).worth; }, {0, 1});
    const auto cover =
        positions.input("cover", [](const Unit& u, Position p) { return at(u.positions, p).worth; }, {0, 1});
    const auto use = [&](const auto& apart, auto remember) {
        return urge::option("use", damage * threat * cover * urge::normalize(apart / reach, 1.2F, 0.2F), remember);
    };
    const auto remember = [](Unit& u, Ability a, Enemy e, Position p) {
        u.pick = {static_cast<std::size_t>(a), static_cast<std::size_t>(e), static_cast<std::size_t>(p)};
    };
    if constexpr (positions_innermost) {
        const auto apart = positions.input(
            "apart", [](const Unit& u, Enemy e, Position p) { return distance(at(u.positions, p), at(u.enemies, e)); },
            {0, 50});
        return urge::brain(
                   urge::option("ability").for_each(abilities).options(
                       urge::option("enemy").for_each(enemies).options(use(apart, remember).for_each(positions))))
            .interval(0);
    } else {
        const auto apart = enemies.input(
            "apart", [](const Unit& u, Position p, Enemy e) { return distance(at(u.positions, p), at(u.enemies, e)); },
            {0, 50});
        const auto reordered = [=](Unit& u, Position p, Enemy e, Ability a) { remember(u, a, e, p); };
        return urge::brain(urge::option("position")
                               .for_each(positions)
                               .options(urge::option("enemy").for_each(enemies).options(
                                   use(apart, reordered).for_each(abilities))))
            .interval(0);
    }
}

} // namespace tactics
