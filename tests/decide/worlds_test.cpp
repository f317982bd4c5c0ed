#include "decide/fixture.hpp"

#include <urge/crowd.hpp>

namespace world_tests {
using urge::option;

struct World {
    float danger = 1;
};
struct Pawn {
    int runs = 0;
};

const auto danger = [](const Pawn& /*self*/, const World& world) { return world.danger; };
const auto run = [](Pawn& self, const World& /*world*/) { ++self.runs; };
const auto calm = [](Pawn& /*self*/, World& world) { world.danger = 0; };

urge::Graph graph_with(const char* action) {
    return {.interval = 0,
            .inputs = {{.name = "danger"}},
            .options = {{.name = "a",
                         .score = urge::Expression{.rule = urge::Rule::name, .name = "danger"},
                         .actions = {{action}}}}};
}

template <class AnyWorld>
urge::Vocabulary<Pawn, AnyWorld> vocabulary() {
    urge::Vocabulary<Pawn, AnyWorld> words;
    words.source("danger", danger);
    words.action("run", run);
    words.action("calm", calm);
    words.action("copy", [](Pawn& self, World world) { self.runs = static_cast<int>(world.danger); });
    return words;
}

TEST_CASE("a world may be const, in the brain's type or only in the tick") {
    const World world;
    const auto check_on = [&](const auto& brain) {
        std::vector<Pawn> pawns(1);
        urge::Reasoner{brain}.tick(pawns[0], world, 1);
        urge::Crowd{brain, 1}.tick(pawns, world, 1);
        CHECK(pawns[0].runs == 2);
    };
    const auto flee = option("flee", urge::input("danger", danger), run);
    check_on(urge::brain(flee));
    check_on(urge::brain<Pawn, const World>(flee));
    check_on(*urge::compile(graph_with("run"), vocabulary<const World>()));
}

TEST_CASE("an action cannot change a const world, or take a world by value") {
    CHECK_SAYS(urge::compile(graph_with("calm"), vocabulary<const World>()).error().message(),
               "the brain's world is const");
    CHECK_SAYS(urge::compile(graph_with("copy"), vocabulary<World>()).error().message(),
               R"(the action "copy" takes the world by value)");
    World world;
    urge::Reasoner mind{urge::brain(option("calm", 1, calm))};
    CHECK_SAYS(support::misuse_in([&] { mind.tick(Pawn{}, std::as_const(world), 1); }),
               "the world that was given is const");
    mind.tick(Pawn{}, std::ref(world), 1);
    CHECK(world.danger == 0);
}

TEST_CASE("two local types of one name are two types") {
    urge::Vocabulary<Pawn> words;
    {
        enum class Id : std::uint8_t {};
        words.targets("things", [](const Pawn& /*self*/) { return std::array{Id{}}; });
    }
    {
        enum class Id : std::uint8_t {};
        words.action("use", [](Pawn& /*self*/, Id /*other*/) {});
    }
    const urge::Graph graph{
        .options = {{.name = "a", .score = urge::Expression{.value = 1}, .for_each = "things", .actions = {{"use"}}}}};
    CHECK_SAYS(urge::compile(graph, words).error().message(), "neither the brain's world nor the target");
}

} // namespace world_tests
