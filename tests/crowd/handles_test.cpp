#include "fixture.hpp"
#include "support/dice.hpp"

#include <ranges>

namespace handles {

enum class Entity : std::uint32_t {};

struct Columns {
    std::vector<float> thirst;
    std::vector<int> drinks;
    mutable std::vector<std::size_t> blocks{};
};

std::size_t index_of(Entity entity) { return static_cast<std::size_t>(entity); }

const auto thirst = urge::input(
    "thirst", urge::block_source([](urge::Block<Entity> entities, const Columns& world, std::span<float> values) {
        world.blocks.push_back(entities.size());
        for (std::size_t i = 0; i < entities.size(); ++i) values[i] += world.thirst[index_of(entities[i])];
    }),
    {0, 1});

const auto drink = [](Entity entity, Columns& world) { ++world.drinks[index_of(entity)]; };

Columns every_third_thirsty() {
    Columns world{std::vector<float>(100), std::vector<int>(100)};
    for (std::size_t i = 0; i < 100; i += 3) world.thirst[i] = 1;
    return world;
}

auto entities() {
    return std::views::iota(0U, 100U) | std::views::transform([](std::uint32_t i) { return Entity{i}; });
}

TEST_CASE("agents may be handles that a view makes or a const array holds, and a source may fill a block") {
    const auto brain = urge::brain(urge::option("drink", thirst, drink)).interval(0);
    Columns world = every_third_thirsty();
    urge::Crowd crowd{brain, 100};
    crowd.tick(entities(), world, 0.1);
    CHECK(world.blocks == std::vector<std::size_t>{64, 36});
    const auto view = entities();
    const std::vector<Entity> stored(view.begin(), view.end());
    crowd.tick(stored, world, 0.1);
    for (std::size_t i = 0; i < 100; ++i) CHECK(world.drinks[i] == (i % 3 == 0 ? 2 : 0));

    urge::Reasoner reasoner{brain};
    reasoner.tick(Entity{3}, world, 0.1);
    CHECK(world.blocks.back() == 1);
    CHECK(world.drinks[3] == 3);
}

TEST_CASE("agents may be a vector of references to some of the game's") {
    std::vector<flock::Sheep> sheep(3);
    std::vector<std::reference_wrapper<flock::Sheep>> some{sheep[2], sheep[0]};
    for (const auto& brain : flock::both_brains()) {
        urge::Crowd{brain, 2}.tick(some, 0.1);
        for (std::size_t i = 0; i < 3; ++i) CHECK(sheep[i].take() == (i == 1 ? "" : "+g g"));
    }
}

TEST_CASE("the range is not asked for an agent that has been forgotten") {
    std::vector<flock::Sheep> sheep(3);
    urge::Crowd crowd{flock::both_brains()[0], 3};
    bool dead = false;
    sheep[0].hook = [&](const std::string&) { dead = !crowd[2].forget(); };
    const auto living = std::views::iota(0U, 3U) | std::views::transform([&](unsigned i) -> flock::Sheep& {
                            CHECK(!(dead && i == 2));
                            return sheep[i];
                        });
    crowd.tick(living, 0.1);
    CHECK(crowd.size() == 2);
}

TEST_CASE("a costly block source is given only the rows that still need it") {
    const auto even = urge::input("even", [](Entity entity) { return index_of(entity) % 2 == 0; });
    const auto gated = urge::brain(urge::option("drink", even * thirst.costly(), drink)).interval(0);
    Columns world = every_third_thirsty();
    urge::Crowd crowd{gated, 100};
    crowd.tick(entities(), world, 0.1);
    CHECK(world.blocks == std::vector<std::size_t>(50, 1));
    for (std::size_t i = 0; i < 100; ++i) CHECK(world.drinks[i] == (i % 6 == 0 ? 1 : 0));
}

TEST_CASE("neighbouring float members are read to the same scores as by a reasoner") {
    struct Wide {
        char tag = 0;
        float a = 0, b = 0, c = 0, d = 0, e = 0;
    };
    std::vector<urge::Option<Wide>> options;
    for (const auto member : {&Wide::d, &Wide::a, &Wide::e, &Wide::c, &Wide::b}) {
        const std::string name = std::to_string(options.size());
        options.push_back(urge::option(name, urge::input("in" + name, member, {0, 1})));
    }
    const auto brain = urge::brain(options).interval(0);
    support::Dice dice{1};
    std::vector<Wide> agents(150);
    for (Wide& agent : agents)
        for (float* value : {&agent.a, &agent.b, &agent.c, &agent.d, &agent.e}) *value = dice.between(0, 1);
    agents[5].c = std::numeric_limits<float>::quiet_NaN();
    urge::Crowd crowd{brain, agents.size()};
    crowd.tick(agents, 0.1);
    for (std::size_t row = 0; row < agents.size(); ++row) {
        urge::Reasoner reasoner{brain};
        reasoner.tick(agents[row], 0.1);
        CHECK(crowd[row].current() == reasoner.current());
        CHECK(crowd[row].faults() == reasoner.faults());
    }
}

void backwards(std::size_t count, urge::Job job) {
    while (count != 0) job(--count);
}

TEST_CASE("a brain too large for the stack runs in a crowd, on jobs too") {
    const auto hunger = urge::input("hunger", &flock::Sheep::hunger, {0, 1});
    std::vector<urge::Option<flock::Sheep>> options;
    options.reserve(600);
    for (int i = 0; i < 600; ++i)
        options.push_back(urge::option("o" + std::to_string(i), 1 - urge::abs(hunger - static_cast<float>(i) / 600)));
    std::vector<flock::Sheep> sheep(600);
    for (std::size_t i = 0; i < sheep.size(); ++i) sheep[i].hunger = static_cast<float>(i) / 600;
    urge::Crowd crowd{urge::brain(options).interval(0), sheep.size()};
    crowd.tick(sheep, 0.1, backwards);
    for (std::size_t i = 0; i < sheep.size(); i += 7) CHECK(crowd[i].current() == "o" + std::to_string(i));
}

} // namespace handles
