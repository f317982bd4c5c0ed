#include "support/support.hpp"

#include "garrisons.hpp"
#include "support/scratch.hpp"
#include "villages.hpp"

namespace files_test {

using namespace scenes;

template <class Brain>
Brain through_a_file(const Brain& brain) {
    const support::Scratch scratch;
    const auto path = scratch.path("brain.json");
    REQUIRE(urge::save_graph(path, brain.graph()));
    return *urge::load_brain(path, brain.vocabulary());
}

TEST_CASE("village: its brains, written to files and loaded again, give the same events bit for bit") {
    using namespace villages;
    const Brains loaded{through_a_file(sound().villager), through_a_file(sound().watchman),
                        through_a_file(sound().zombie)};
    CHECK((loaded.villager.graph() == sound().villager.graph()));
    for (std::uint64_t seed = 1; seed <= 2; ++seed) {
        History expected;
        History actual;
        Simulation from_code{World{seed, 6}, sound(), {&expected, &expected, &expected}};
        Simulation from_files{World{seed, 6}, loaded, {&actual, &actual, &actual}};
        from_code.run(day_seconds);
        from_files.run(day_seconds);
        CHECK(expected.entries.size() > 100);
        CHECK((actual.entries == expected.entries));
        CHECK((from_files.world == from_code.world));
    }
}

TEST_CASE("guards: they take up an edit to their file, and carry on with what it left alone") {
    using namespace garrisons;
    const support::Scratch scratch;
    const auto path = scratch.path("brain.json");
    urge::Graph graph = sound().graph();
    REQUIRE(urge::save_graph(path, graph));
    urge::Watcher watcher{path, vocabulary()};

    World world = quiet_hall(1, {{-3, 0}, {3, 0}, {0, -3}, {0, 3}, {2, 2}, {-2, -2}});
    start_fight(world);
    History history;
    Simulation simulation{world, **watcher.poll(), &history};
    simulation.run(1);
    REQUIRE(simulation.seats.holders("melee").size() == 2);

    scratch.write("brain.json", R"({"urge": 1, "options": [{"na)");
    CHECK_FALSE(watcher.poll().value());

    option_at(graph, "combat/melee").enabled = false;
    REQUIRE(urge::save_graph(path, graph));
    simulation.set_brain(*watcher.poll().value());
    simulation.run(1);
    CHECK(simulation.seats.holders("melee").empty());
    CHECK(simulation.seats.holders("shooter").size() == 1);
    CHECK(history.count("combat") == 6); // Nobody began it again.
}

} // namespace files_test
