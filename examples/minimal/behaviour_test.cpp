#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

#include "game.hpp"

#include <urge/testing.hpp>

TEST_CASE("a hungry rabbit eats") {
    CHECK(urge::explain(rabbit_brain(), Rabbit{.hunger = 80}, Meadow{}).chooses("eat"));
}

TEST_CASE("no hunger is worth a near fox") {
    // A situation gives the inputs by name, and runs none of the game's code.
    CHECK(urge::explain(rabbit_brain(), {{"hunger", 100}, {"fox_distance", 8}}).chooses("flee"));
    CHECK(urge::explain(rabbit_brain(), {{"hunger", 100}, {"fox_distance", 15}}).never_chooses("eat"));
}

TEST_CASE("a fox interrupts a meal, and the rabbit comes back to it") {
    Rabbit rabbit{.hunger = 80};
    Meadow meadow;
    urge::Scenario scenario{rabbit_brain(), rabbit, meadow};
    scenario.advance(1);

    meadow.fox = 8;
    CHECK(scenario.within(0.2, urge::began("flee")));
    CHECK(scenario.never(5, urge::began("eat")));

    meadow.fox = 60;
    CHECK(scenario.within(15, [&] { return rabbit.hunger == 0; }));
    CHECK(scenario.saw({urge::ended("eat", urge::Ended::replaced), urge::ended("eat", urge::Ended::succeeded)}));
}

TEST_CASE("in five minutes it uses every option, and never dithers") {
    Rabbit rabbit;
    Meadow meadow;
    urge::Health health{rabbit_brain()};
    urge::Scenario scenario{rabbit_brain(), rabbit, meadow, {.observer = &health}};
    scenario.each_tick([&](float dt) { update(rabbit, meadow, scenario.reasoner().time(), dt); });
    scenario.advance(300);
    CHECK(health.report().healthy());
}
