#pragma once

#include "support/dice.hpp"
#include "support/support.hpp"

#include <urge/testing.hpp>

#include <vector>

// The game that the kit's tests share.
namespace kit {

struct Food {
    std::uint32_t id = 0;
    float distance = 0;
};

struct Villager {
    float health = 100;
    float zombie_distance = 50;
    std::vector<Food> food{};
};

struct Eat {
    float eaten = 0;
    urge::Status execute(Villager& self, float dt) {
        self.health += 10 * dt;
        eaten += dt;
        return eaten < 2 ? urge::Status::running : urge::Status::succeeded;
    }
};

inline const urge::Brain<Villager>& villager_brain() {
    static const urge::Brain<Villager> brain = [] {
        const auto health = urge::input("health", &Villager::health, {0, 100});
        const auto zombie = urge::input("zombie", &Villager::zombie_distance, {0, 50});
        const auto food = urge::targets("food", &Villager::food);
        const auto distance = food.input("distance", [](const Villager&, Food f) { return f.distance; }, {0, 80});
        return urge::brain(urge::option("flee", urge::curve(zombie, {{5, 1}, {15, 0}})).rank(1).threshold(0.3F),
                           urge::option("eat", (100 - health) / 100 * urge::normalize(distance, 80, 0), Eat{})
                               .for_each(food)
                               .inertia(0.25F),
                           urge::option("wander", 0.1F));
    }();
    return brain;
}

/// Short ways to write a Graph.
inline urge::Expression constant(float value) { return {.value = value}; }
inline urge::Expression named(const char* name) { return {.rule = urge::Rule::name, .name = name}; }
inline urge::Expression rule(urge::Rule kind, urge::Vector<urge::Expression> operands) {
    return {.rule = kind, .operands = std::move(operands)};
}

/// A graph with the agent's inputs "x" and "y", the costly "ray", and "a0" and "b0" of the sets "a" and "b".
inline urge::Graph graph_of(urge::Vector<urge::Graph::Option> options, urge::Select select = {}) {
    return {.interval = 0,
            .inputs = {{.name = "x"},
                       {.name = "y"},
                       {.name = "ray", .costly = true},
                       {.name = "a0", .of = "a"},
                       {.name = "b0", .of = "b"}},
            .options = std::move(options),
            .select = std::move(select)};
}

inline urge::Brain<urge::Situation> brain_of(urge::Vector<urge::Graph::Option> options, urge::Select select = {}) {
    return *urge::stand_in(graph_of(std::move(options), std::move(select)));
}

/// For a support::RandomGraph.
inline urge::Situation random_situation(support::Dice& dice) {
    urge::Situation situation;
    for (const char* name : {"i0", "i1", "i2", "i3", "i4", "i5"}) situation.inputs[name] = dice.between(-0.5F, 2);
    for (const std::string set : {"a", "b"})
        for (unsigned id = dice.below(4); id != 0; --id) {
            urge::Situation facts;
            for (const char digit : {'0', '1', '2'}) facts.inputs[set + digit] = dice.between(-0.5F, 2);
            situation.add(set, id, facts);
        }
    return situation;
}

} // namespace kit

#define CHECK_HOLDS(text, part)                                                                                        \
    do {                                                                                                               \
        const std::string whole{std::string_view{text}};                                                               \
        CHECK_MESSAGE(whole.find(part) != std::string::npos, whole);                                                   \
    } while (false)

#define CHECK_FAILS(claim, part)                                                                                       \
    do {                                                                                                               \
        const urge::Assertion outcome = claim;                                                                         \
        CHECK_FALSE(outcome.passed);                                                                                   \
        CHECK_HOLDS(outcome.message, part);                                                                            \
    } while (false)
