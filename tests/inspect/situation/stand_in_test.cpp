#include "support/support.hpp"

#include "inspect/villager.hpp"

#include <limits>

namespace stand_in_test {
using namespace kit;
using urge::Situation;

TEST_CASE("a situation is written as one line of JSON") {
    Situation situation{{"health", 40}, {"say \"\x1b\xff\"", true}, {"far", std::numeric_limits<float>::infinity()}};
    situation.add("food", 7, Situation{{"distance", 0.1}}.clear("bits")).add("food", 8);
    CHECK(situation.json() == R"({"far": 3.4028235e+38, "health": 40, "say \"\u001b\ufffd\"": 1, )"
                              R"("food": [{"id": 7, "distance": 0.1, "bits": []}, {"id": 8}]})");
    CHECK(Situation{{"x", std::numeric_limits<float>::quiet_NaN()}}.json() == "{}");
}

TEST_CASE("set replaces the named inputs and whole sets") {
    Situation situation = Situation{{"x", 1}, {"y", 2}}.add("a", 1).add("b", 2);
    situation.set(Situation{{"y", 3}}.add("a", 4));
    CHECK(situation == Situation{{"x", 1}, {"y", 3}}.add("a", 4).add("b", 2));
}

TEST_CASE("each bad name in a situation is reported with its place") {
    const auto problem_in = [brain = urge::stand_in(villager_brain())](const Situation& situation) {
        const urge::Result<> result = validate(brain, situation);
        return result ? "" : result.error().problems()[0].pointer + ' ' + result.error().message();
    };
    CHECK(problem_in(Situation{{"health", 1}}.add("food", 1, {{"distance", 2}})).empty());
    CHECK(problem_in({{"helth", 1}}) ==
          R"(/helth unknown input "helth"; expected an input or a target set of the brain; did you mean "health"?)");
    CHECK_HOLDS(problem_in(Situation{}.add("fod", 1)), R"(did you mean "food"?)");
    CHECK_HOLDS(problem_in({{"food", 1}}), "expected a list of targets");
    CHECK_HOLDS(problem_in(Situation{}.add("health", 1)), "expected a number");
    CHECK_HOLDS(problem_in({{"distance", 1}}), R"(inside a target of "food")");
    CHECK_HOLDS(problem_in(Situation{}.add("food", 1, {{"health", 1}})), "/food/0/health the input");
    CHECK_HOLDS(problem_in(Situation{}.add("food", 1).add("food", 1)), "/food/1/id the id 1 stands twice");
}

TEST_CASE("a stand-in takes any source and action, and uses defaults") {
    urge::Graph graph = graph_of({{.name = "go", .score = named("x"), .until_done = true, .actions = {{"fly"}}}});
    graph.inputs[0] = {.name = "x", .fallback = 1, .source = "anything", .with = {{"k", true}}};
    urge::Reasoner reasoner{*urge::stand_in(graph)};
    reasoner.tick(Situation{}, 0);
    CHECK(reasoner.current() == "go");
    graph.options[0].score = named("z");
    CHECK_HOLDS(urge::stand_in(graph).error().message(), "\"z\"");
}

urge::Brain<Situation> nested() {
    return brain_of({{.name = "outer",
                      .inertia = 9,
                      .for_each = "a",
                      .options = {{.name = "inner", .score = named("b0"), .for_each = "b"}}}});
}

TEST_CASE("an inner set hides the one further out") {
    Situation situation = Situation{}.add("b", 5, {{"b0", 0.5}}).add("a", 1);
    urge::Reasoner reasoner{nested()};
    reasoner.tick(situation, 0);
    CHECK(reasoner.target() == 5);
    reasoner.tick(situation.clear("a").add("a", 1, Situation{}.add("b", 6, {{"b0", 0.1}})), 0);
    CHECK(reasoner.target() == 6);
    reasoner.tick(situation.clear("a").add("a", 1, Situation{}.clear("b")), 0);
    CHECK(reasoner.current().empty());
}

TEST_CASE("an assumed option has begun with the first targets, and can be finished") {
    Situation situation = Situation{}.add("b", 5, {{"b0", 0.5}}).add("a", 1);
    situation.add("a", 2, Situation{}.add("b", 6, {{"b0", 0.9}}));
    support::EventLog log;
    urge::Reasoner reasoner{nested(), {.observer = &log}};
    CHECK_HOLDS(assume_running(reasoner, {}, "outer/inner").error().message(), R"(a target in the set "a")");
    CHECK_HOLDS(assume_running(reasoner, {}, "outer/iner").error().message(), R"(did you mean "outer/inner"?)");
    REQUIRE(assume_running(reasoner, situation, "outer/inner"));
    finish(reasoner, urge::Status::failed);
    reasoner.tick(situation, 0);
    CHECK(log.take() == "+outer:1 +outer/inner:5 -outer/inner:5(failed)");
    reasoner.tick(situation, 0);
    CHECK(log.take() == "-outer:1(replaced) +outer:2 +outer/inner:6");
}

TEST_CASE("without actions, a brain reads the game and changes nothing") {
    Villager villager{.health = 10, .food = {{1, 0}}};
    urge::Reasoner reasoner{urge::without_actions(villager_brain())};
    for (int i = 0; i < 5; ++i) reasoner.tick(villager, 1);
    CHECK(reasoner.current() == "eat");
    CHECK(villager.health == 10);
    urge::Reasoner real{villager_brain()};
    CHECK_HOLDS(support::misuse_in([&] { finish(real, urge::Status::failed); }), "finish needs a brain from");
}

} // namespace stand_in_test
