#include "support/support.hpp"

#include "inspect/villager.hpp"
#include "support/scratch.hpp"

namespace recorder_test {
using namespace kit;
using urge::Situation;

TEST_CASE("a recorder saves the very file that its trace would") {
    const auto brain =
        brain_of({{.name = "eat", .score = named("x"), .retry_after = 0}, {.name = "rest", .score = constant(0.5)}});
    const support::Scratch scratch;
    for (const std::size_t bytes : {1U, 3001U, 100'000U}) {
        urge::Recorder recorder{brain, bytes};
        urge::Reasoner reasoner{brain, {.observer = &recorder}};
        for (int tick = 0; tick < 50; ++tick) reasoner.tick(Situation{{"x", tick % 2}}, tick % 7 - 1);
        REQUIRE(recorder.save(scratch.path("streamed")));
        REQUIRE(recorder.trace().save(scratch.path("whole")));
        CHECK(support::content_of(scratch.path("streamed")) == support::content_of(scratch.path("whole")));
        CHECK(recorder.dropped() == recorder.trace().dropped);
    }
}

TEST_CASE("a recorder keeps few brains alive that the game has let go of") {
    const auto make = [] { return brain_of({{.name = "rest", .score = constant(1)}}); };
    const std::vector in_use{make(), make(), make(), make(), make(), make(),
                             make(), make(), make(), make(), make(), make()};
    urge::Recorder recorder{in_use[0]};
    urge::Reasoner reasoner{in_use[0], {.observer = &recorder}};
    for (std::size_t i = 0; i < 50; ++i) {
        reasoner.set_brain(Situation{}, i < in_use.size() ? in_use[i] : make());
        reasoner.tick(Situation{}, 1);
    }
    CHECK(recorder.trace().decisions.size() == in_use.size() + 10); // The last two, and eight more.
    CHECK(recorder.dropped() == 50 - in_use.size() - 10);
}

TEST_CASE("a replay has every bar") {
    const auto brain = brain_of({{.name = "mop", .score = constant(1), .for_each = "spills", .retry_after = 100}});
    Situation spills;
    for (std::uint64_t id = 0; id < 30; ++id) spills.add("spills", id);
    urge::Recorder recorder{brain};
    urge::Reasoner reasoner{brain, {.observer = &recorder}};
    for (int tick = 0; tick < 25; ++tick) {
        urge::finish(reasoner, urge::Status::failed);
        reasoner.tick(spills, 1);
    }
    const urge::Trace trace = *urge::Trace::from_bytes(*recorder.trace().to_bytes());
    CHECK(urge::replay(brain, trace.decisions.back()).target == 24U);
    CHECK(urge::explain(reasoner, spills).target == 25U);
}

} // namespace recorder_test
