#include "decide/fixture.hpp"

#include "support/allocations.hpp"

#include <urge/crowd.hpp>
#include <urge/decide/state/mind_view.hpp>

#include <numeric>

namespace bar_tests {
using namespace fixture;

/// The first `unreachable` of its targets fail.
struct Pawn {
    std::vector<int> targets;
    int unreachable;
    int failures = 0;

    Pawn(int count, int walled) : targets(static_cast<std::size_t>(count)), unreachable(walled) {
        std::iota(targets.begin(), targets.end(), 0);
    }
};

const auto things = urge::targets("things", &Pawn::targets);
const auto go = [](Pawn& self, int target) {
    return target < self.unreachable ? (++self.failures, Status::failed) : Status::running;
};
const auto haul = option("haul", 1, go).for_each(things).retry_after(1000);

TEST_CASE("an agent remembers every bar, through a snapshot, a change of brain and a move to another row") {
    const auto brain = urge::brain(haul).interval(0);
    std::vector pawns(2, Pawn{50, 40});
    urge::Crowd crowd{brain, 2};
    for (int frame = 0; frame < 45; ++frame) {
        crowd.tick(pawns, 1);
        if (frame == 20) REQUIRE(crowd.restore(*crowd.save()));
        if (frame == 25) crowd.set_brain(pawns, urge::brain(option("new", 0.1F), haul).interval(0).memory(0));
        if (frame == 30) CHECK(crowd[0].remove(pawns[0]));
        if (frame == 30) pawns.erase(pawns.begin());
    }
    CHECK(crowd[0].target() == 40U);
    CHECK(pawns[0].failures == 40);
}

TEST_CASE("within its memory neither a tick nor a restore allocates, and past it they do") {
    for (const int failures : {20, 21}) {
        Pawn pawn{30, failures};
        urge::Reasoner mind{urge::brain(haul).memory(20)};
        std::byte bytes[2048];
        const std::size_t allocations = support::allocations_in([&] {
            for (int frame = 0; frame < 25; ++frame) mind.tick(pawn, 1);
            if (!mind.save(bytes) || !mind.restore(bytes)) pawn.failures = -1;
        });
        CHECK(pawn.failures == failures);
        CHECK((allocations == 0) == (failures == 20));
    }
}

TEST_CASE("at 65,536 bars the one nearest its end is forgotten, as a fault") {
    using namespace urge::detail;
    support::EventLog log;
    Pawn pawn{2, 2};
    urge::Reasoner mind{urge::brain(haul), {.observer = &log}};
    mind.tick(pawn, 1);
    const MindView view = Access::core(mind).mind();
    for (std::uint64_t i = 65'535; i != 0; --i) view.bar({longest_duration, ~i, 0}, 0);
    mind.tick(pawn, 1);
    mind.tick(pawn, 1);
    CHECK(log.take() == "+haul:0 -haul:0(failed) +haul:1 !haul -haul:1(failed) +haul:0 !haul -haul:0(failed)");
    CHECK(mind.faults() == 2);
}

TEST_CASE("each of hundreds of options keeps its bar, in a mind that stays small") {
    std::vector<urge::Option<Actor>> options;
    options.reserve(300);
    for (int i = 0; i < 300; ++i)
        options.emplace_back(option(std::to_string(i), 1, Quiet{}).cooldown(0.1).retry_after(1000));
    Stage s{urge::brain(options)};
    s.reports['q'] = Status::failed;
    for (int i = 0; i < 300; ++i) CHECK(s.tick() == '+' + std::to_string(i) + " -" + std::to_string(i) + "(failed)");
    CHECK(s.tick() == "");
    CHECK(urge::detail::Access::compiled(s.mind.brain())->mind_size + sizeof s.mind <= 4000);
}

const auto to = option("to", 0.5F, Quiet{}).for_each(items);

TEST_CASE("until_done lets go of a shell that has nothing to do") {
    const auto haul_to = [](const auto& inner) {
        return option("haul").commit(urge::until_done).options(inner.final());
    };
    Stage s{urge::brain(haul_to(to), option("eat", a))};
    s.items = {{7}};
    CHECK(s.tick() == "+haul +haul/to:7");
    s.a = 1;
    s.items.clear();
    SUBCASE("at once") { CHECK(s.tick() == "-haul/to:7(replaced) -haul(replaced) +eat"); }
    SUBCASE("but not while a choice inside is cooling down") {
        CHECK(s.set_brain(urge::brain(haul_to(to.cooldown(5)), option("eat", a))) == "");
        s.items = {{8}};
        CHECK(s.tick() == "-haul/to:7(target_lost)");
        CHECK(s.tick() == "");
        s.mind.disable("haul/to");
        CHECK(s.tick() == "-haul(replaced) +eat");
    }
}

TEST_CASE("until_done holds an option whose own action can report") {
    Stage s{urge::brain(option("haul", 0.5F, Quiet{'h'}).commit(urge::until_done).options(to), option("eat", a))};
    s.items = {{7}};
    s.tick();
    s.a = 1;
    s.items.clear();
    CHECK(s.tick() == "-haul/to:7(target_lost)");
}

} // namespace bar_tests
