#include "support/support.hpp"

#include "inspect/villager.hpp"

namespace scenario_test {
using namespace kit;
using urge::began;
using urge::ended;
using urge::Ended;
using urge::Situation;

TEST_CASE("a scenario on a situation needs no game code") {
    urge::Scenario scenario{villager_brain(), {{"health", 30}, {"zombie", 50}}};
    scenario.advance(1);
    CHECK(scenario.runs("wander"));
    scenario.set(Situation{}.add("food", 7, {{"distance", 5}}));
    CHECK(scenario.within(0.2, began("eat", 7)));
    scenario.finish(urge::Status::failed);
    CHECK(scenario.never(0.9, began("eat")));
    CHECK(scenario.within(0.2, began("eat")));
    CHECK(scenario.saw({began("wander"), ended("eat", 7, Ended::failed), began("eat")}));
    scenario.clear_events();
    scenario.finish();
    CHECK(scenario.saw_only({ended("eat", Ended::succeeded)}));
}

TEST_CASE("a scenario runs the game's agent and actions, and moves the world") {
    Villager villager{40, 50, {{7, 20}}};
    urge::Scenario scenario{villager_brain(), villager, {.dt = 0.25}};
    CHECK(scenario.within(3, ended("eat", Ended::succeeded)));
    CHECK(villager.health == 60);
    scenario.each_tick([&](float dt) { villager.zombie_distance -= 10 * dt; });
    CHECK(scenario.within(5, [&] { return scenario.reasoner().current() == "flee"; }));
    CHECK(villager.zombie_distance == 10);
    scenario.finish(urge::Status::failed); // It has no action that could fail by itself.
    CHECK(scenario.never(0.75, began("flee")));
    scenario.advance(0.1);
    CHECK(scenario.reasoner().time() == 7.35);
}

TEST_CASE("a scenario passes the world on, and follows a change of brain") {
    struct Weather {
        float rain = 1;
    };
    const auto rain = urge::input("rain", [](const Villager&, const Weather& weather) { return weather.rain; });
    Villager villager;
    Weather weather;
    urge::Scenario scenario{urge::brain(urge::option("shelter", rain)), villager, weather};
    CHECK(explain(scenario.reasoner().brain(), villager, weather).chooses("shelter"));
    CHECK(scenario.within(0.1, began("shelter")));
    scenario.reasoner().set_brain(villager, weather, urge::brain(urge::option("dance", rain)));
    scenario.tick();
    CHECK(scenario.last_decision().chooses("dance"));
}

TEST_CASE("each scenario assertion fails with the events and the last decision") {
    urge::Scenario scenario{villager_brain(), {{"zombie", 50}}};
    CHECK_FAILS(scenario.within(1, began("flee")),
                "expected begin flee within 1 s of 0 s, but it did not come\nEvents:\n  0.1 s: begin wander\n"
                "At 0.9 s, agent 0 chooses wander.\n");
    CHECK_FAILS(scenario.within(0, began("wander")), "did not come");
    CHECK_FAILS(scenario.within(0.4, [] { return false; }), "expected the condition within 0.4 s of 1 s");
    CHECK_FAILS(scenario.runs("flee"), "expected it to run flee, but it runs wander");
    scenario.set({{"zombie", 2}});
    CHECK_FAILS(scenario.never(9, began("flee")),
                "expected begin flee not to come within 9 s of 1.4 s, but it came at 1.5 s");
    CHECK_FAILS(scenario.never(9, [] { return true; }), "At 1.5 s, agent 0 chooses flee.");
    CHECK_FAILS(scenario.saw({began("flee"), began("wander")}),
                "expected begin wander after begin flee at 1.5 s, but it did not happen");
    CHECK_FAILS(scenario.saw({ended("wander", Ended::failed)}), "expected end wander (failed), but");
    CHECK_FAILS(scenario.saw_only({began("wander"), began("flee")}),
                "expected event 2 to be begin flee, but it was end wander (replaced) at 1.5 s");
    CHECK_FAILS(scenario.saw_only({}), "expected event 1 to be none");
}

TEST_CASE("a scenario refuses unknown names and bad times") {
    urge::Scenario scenario{villager_brain()};
    CHECK_FAILS(scenario.never(1, began("eet")), R"(did you mean "eat"?)");
    CHECK_FAILS(scenario.runs("eet"), R"(did you mean "eat"?)");
    scenario.set({{"helth", 1}});
    CHECK_FAILS(scenario.never(1, began("eat")), R"(did you mean "health"?)");
    CHECK_FAILS(scenario.never(1, [] { return false; }), R"(did you mean "health"?)");
    CHECK_HOLDS(support::misuse_in([&] { scenario.advance(-1); }), "must be 0 or more seconds");
    CHECK_HOLDS(support::misuse_in([] { const urge::Scenario stuck{villager_brain(), Situation{}, {.dt = 0}}; }),
                "at least a microsecond");
}

} // namespace scenario_test
