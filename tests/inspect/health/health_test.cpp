#include "support/support.hpp"

#include "inspect/villager.hpp"
#include "support/allocations.hpp"

#include <nlohmann/json.hpp>

#include <limits>

namespace health_test {
using namespace kit;
using urge::Situation;
using Options = urge::Vector<urge::Graph::Option>;

/// Ten seconds that alternate between two situations on every tick.
urge::HealthReport alternating(Options options, const Situation& even, const Situation& odd) {
    const auto brain = brain_of(std::move(options));
    urge::Health health{brain};
    urge::Reasoner reasoner{brain, {.seed = 4, .observer = &health}};
    for (int tick = 0; tick <= 20; ++tick) reasoner.tick(Situation{tick % 2 == 0 ? even : odd}, 0.5);
    return health.report();
}

TEST_CASE("flicker names its options, and its cure works") {
    Options options{{.name = "eat", .score = named("x")}, {.name = "rest", .score = constant(1)}};
    const auto report = alternating(options, {{"x", 1.1}}, {{"x", 0.9}});
    CHECK(report.text() == R"(Share of time, for 1 agent and 10 s in all:
   50.0%  eat, begun 11 times
   50.0%  rest, begun 10 times
Flicker between eat and rest: 19 times, and 114 a minute for agent 4.
  Cure: give eat and rest inertia; 0.25 is a good start.
)");
    CHECK_FAILS(report.healthy(), "Flicker between eat and rest");
    CHECK(nlohmann::json::parse(report.json())["flickers"][0]["count"] == 19);
    options[0].inertia = options[1].inertia = 0.25F;
    CHECK(alternating(options, {{"x", 1.1}}, {{"x", 0.9}}).flickers.empty());
    CHECK_HOLDS(alternating(options, {{"x", 2}}, {{"x", 0.5}}).text(), "raise the inertia of eat and rest");
}

TEST_CASE("each kind of flicker has its own cure") {
    const Options ranked{{.name = "flee", .score = named("x"), .rank = constant(1)},
                         {.name = "rest", .score = constant(1)}};
    CHECK_HOLDS(alternating(ranked, {{"x", 1}}, {}).text(),
                "they differ in rank, so give flee a threshold and inertia");
    CHECK_HOLDS(alternating({ranked[0]}, {{"x", 1}}, {}).text(), "Flicker between flee and nothing");

    const Options eat{{.name = "eat", .score = named("a0"), .for_each = "a"},
                      {.name = "rest", .score = constant(0.1F)}};
    const auto food = [](double first) { return Situation{}.add("a", 1, {{"a0", first}}).add("a", 2, {{"a0", 1}}); };
    CHECK_HOLDS(alternating(eat, food(1.1), food(0.9)).text(), "Flicker between the targets of eat");
    CHECK_HOLDS(alternating(eat, food(1), {}).text(), "its target keeps leaving the set");

    const auto inside = alternating({{.name = "live", .options = ranked}}, {{"x", 1}}, {});
    REQUIRE(inside.flickers.size() == 1);
    CHECK(inside.flickers[0].second == "live/rest");
    CHECK(inside.share_of("live") == 1);
    const auto outside = alternating({{.name = "run", .options = {ranked[0]}}, ranked[1]}, {{"x", 2}}, {});
    REQUIRE(outside.flickers.size() == 1);
    CHECK(outside.flickers[0].first == "run");
}

TEST_CASE("finishing quickly is no flicker, but failing again and again is reported") {
    const auto brain =
        brain_of({{.name = "try", .score = constant(2), .retry_after = 0.15}, {.name = "wait", .score = constant(1)}});
    urge::Health health{brain};
    urge::Scenario scenario{brain, {}, {.observer = &health}};
    const auto fail = [&](int times) {
        for (int i = 0; i < times; ++i) {
            scenario.finish(urge::Status::failed);
            scenario.tick();
        }
    };
    fail(2);
    scenario.finish();
    fail(2);
    CHECK(health.report().healthy());
    fail(2);
    CHECK(health.report().flickers.empty());
    CHECK_FAILS(health.report().healthy(), "Repeated failure of try: 6 times, and 4 in a row for agent 0.");
}

TEST_CASE("idleness, unused options and faults are findings") {
    const auto brain = brain_of({{.name = "work", .score = named("x")},
                                 {.name = "dream", .score = constant(0)},
                                 {.name = "cheat", .score = constant(1), .enabled = false}});
    urge::Health health{brain};
    CHECK_FAILS(health.report().healthy(), "No agent was watched");
    urge::Reasoner busy{brain, {.seed = 1, .observer = &health}};
    urge::Reasoner lazy{brain, {.seed = 2, .observer = &health}};
    busy.tick(Situation{{"x", 1}}, 0);
    lazy.tick(Situation{{"x", 1}}, 0);
    lazy.tick(Situation{{"x", std::numeric_limits<float>::quiet_NaN()}}, 4);
    const auto report = health.report(10);
    CHECK(report.share_of("work") == 0.7);
    CHECK(report.idle_share == 0.3);
    CHECK(report.never_chosen == urge::Vector<urge::String>{"dream"});
    CHECK_FAILS(report.healthy(), "Left idle: 1 agent. Agent 2 ran nothing for 6 s from 4 s.");
    CHECK_FAILS(report.healthy(), R"(Fault, 1 time: the input "x" was NaN)");
    CHECK(nlohmann::json::parse(report.json())["idlers"][0]["seconds"] == 6);
    CHECK_HOLDS(support::misuse_in([&] { return report.share_of("wrok"); }), R"(did you mean "work"?)");
}

TEST_CASE("health can start late, leaves out a stopped agent, and notices a shared id") {
    const auto brain = brain_of({{.name = "work", .score = named("x")}});
    urge::Health health{brain};
    Situation situation{{"x", 1}};
    urge::Reasoner reasoner{brain};
    reasoner.tick(situation, 1);
    reasoner.observe(&health);
    for (int i = 0; i < 3; ++i) reasoner.tick(situation, 1);
    reasoner.stop(situation);
    CHECK(health.report(100).seconds == 2);
    CHECK(health.report(100).healthy());
    reasoner.tick(situation, 50);
    CHECK(health.report().healthy());
    urge::Reasoner{brain, {.observer = &health}}.tick(situation, 0);
    CHECK_HOLDS(health.report().text(), "give each agent its own id");
}

TEST_CASE("an agent that was stopped while it ran nothing is not idle afterwards") {
    const auto brain = brain_of({{.name = "work", .score = named("x")}});
    urge::Health health{brain};
    urge::Reasoner reasoner{brain, {.observer = &health}};
    reasoner.tick(Situation{}, 1);
    reasoner.stop(Situation{});
    CHECK(health.report(100).idlers.empty());
    CHECK(health.report(100).seconds == 0);
}

TEST_CASE("an option that only waits for those inside it counts as idle") {
    const auto brain = brain_of({{.name = "haul", .commit = 100, .options = {{.name = "to", .score = named("x")}}}});
    urge::Health health{brain};
    urge::Reasoner reasoner{brain, {.observer = &health}};
    for (int tick = 0; tick < 10; ++tick) reasoner.tick(Situation{{"x", tick == 0}}, 1);
    REQUIRE(reasoner.current() == "haul");
    REQUIRE(health.report().idlers.size() == 1);
    CHECK(health.report().idlers[0].seconds == 8);
}

TEST_CASE("agents that have gone stay in the totals, and are not kept one by one") {
    const auto brain = brain_of({{.name = "work", .score = constant(1)}});
    urge::Health health{brain};
    for (std::uint64_t id = 0; id < 3000; ++id) {
        urge::Reasoner reasoner{brain, {.seed = id, .observer = &health}};
        reasoner.tick(Situation{}, 1);
        reasoner.tick(Situation{}, 1);
        id % 2 == 0 ? reasoner.stop(Situation{}) : health.forget(id);
    }
    urge::HealthReport report;
    CHECK(support::allocations_in([&] { report = health.report(); }) < 4 * 1024); // It copies each agent that is kept.
    CHECK(report.agents == 3000);
    CHECK(report.options[0].seconds == 3000);
    CHECK(report.options[0].begins == 3000);
}

} // namespace health_test
