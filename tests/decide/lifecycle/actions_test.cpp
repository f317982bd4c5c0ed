#include "decide/fixture.hpp"

#include <memory>

namespace action_tests {
using namespace fixture;

TEST_CASE("actions begin in order, execute on decisions or on every frame, and end in reverse") {
    Stage s{urge::brain(option("a", a, Act{'x'}, Frames{'y'}), option("b", 0.1, Act{'z'})).interval(1)};
    s.a = 1;
    CHECK(s.tick(0.5) == "+a [x [y x0 y0.5");
    CHECK(s.tick(0.5) == "y0.5");
    CHECK(s.tick(0.75) == "x1.25 y0.75");
    s.a = 0;
    CHECK(s.tick(0.75) == "y](replaced) x](replaced) -a(replaced) +b [z z0");
}

TEST_CASE("an option succeeds when all its reporting actions have, and fails when one does") {
    Stage s{urge::brain(option("a", 1, Act{'x'}, urge::on_end([](Actor& self) { self.say("bye"); }), Act{'y'}))};
    s.reports['x'] = Status::succeeded;
    CHECK(s.tick() == "+a [x [y x0 y0");
    CHECK(s.tick() == "y1");
    SUBCASE("succeeds") {
        s.reports['y'] = Status::succeeded;
        CHECK(s.tick() == "y1 y](succeeded) bye x](succeeded) -a(succeeded)");
    }
    SUBCASE("fails") {
        s.reports['y'] = Status::failed;
        CHECK(s.tick() == "y1 y](failed) bye x](failed) -a(failed)");
    }
}

TEST_CASE("a begin that fails keeps later actions from beginning") {
    Stage s{urge::brain(option("a", 1, Act{'x'}, urge::on_begin([](Actor&) { return Status::failed; }), Act{'y'}))};
    CHECK(s.tick() == "+a [x x](failed) -a(failed)");
}

TEST_CASE("steps") {
    const auto shout = urge::on_begin([](Actor& self) { self.say("shout"); });
    Stage s{
        urge::brain(option("a", a, urge::steps(Frames{'x'}, shout, urge::steps(Act{'y'}, Act{'z'}))), option("b", 0.1))
            .interval(1)};
    s.a = 1;
    CHECK(s.tick(0.25) == "+a [x x0.25");
    s.reports['x'] = Status::succeeded;
    CHECK(s.tick(0.25) == "x0.25 x](succeeded) shout [y");
    SUBCASE("run one after another, each timed from its own begin") {
        s.reports['y'] = s.reports['z'] = Status::succeeded;
        CHECK(s.tick(0.75) == "y0.75 y](succeeded) [z");
        CHECK(s.tick() == "z1 z](succeeded) -a(succeeded)");
    }
    SUBCASE("displaced before a step's first execute, only that step ends") {
        s.a = 0;
        CHECK(s.tick() == "y](replaced) -a(replaced) +b");
    }
    SUBCASE("a failed step fails the option") {
        s.reports['y'] = Status::failed;
        CHECK(s.tick() == "y1 y](failed) -a(failed)");
    }
}

struct Count {
    std::shared_ptr<int> token;
    int executes = 0;
    Status execute(Actor& self) {
        self.say(std::to_string(++executes));
        return executes == 2 ? Status::succeeded : Status::running;
    }
};

TEST_CASE("an action's members are the agent's own, fresh at every begin, and destroyed once") {
    const auto token = std::make_shared<int>();
    const auto brain = urge::brain(option("a", 1, Count{token}));
    const auto idle = token.use_count();
    {
        Stage first{brain};
        Stage second{brain};
        CHECK(first.tick() == "+a 1");
        CHECK(second.tick() == "+a 1");
        CHECK(token.use_count() == idle + 2);
        CHECK(first.tick() == "2 -a(succeeded)");
        CHECK(token.use_count() == idle + 1);
        CHECK(first.tick() == "+a 1");
    }
    CHECK(token.use_count() == idle);
}

struct Larder {
    std::vector<Item> stock;
    std::string eaten;
};

struct Take {
    static void begin(Actor& /*self*/, Larder& larder, const Item& item) { larder.eaten += std::to_string(item.id); }
};

TEST_CASE("sources and actions take the world and the target, and lambdas serve as actions") {
    const auto stock =
        urge::targets("stock", [](const Actor&, const Larder& larder) -> const auto& { return larder.stock; });
    const auto value = stock.input("value", [](const Actor&, const Larder& larder, const Item& item) {
        return item.worth * static_cast<float>(larder.stock.size());
    });
    const urge::Brain<Actor, Larder> brain =
        urge::brain(option(
                        "take", value, Take{}, [](Actor& self, Item item) { self.a = item.worth; },
                        urge::every_frame([](Actor& self, float dt) { self.b += dt; }))
                        .for_each(stock));
    Actor actor;
    Larder larder{{{4, 1}, {5, 2}}, {}};
    urge::Reasoner mind{brain};
    mind.tick(actor, larder, 0.25);
    larder.stock[1].worth = 3; // The same target, with a newer handle.
    mind.tick(actor, larder, 0.25);
    CHECK(larder.eaten == "5");
    CHECK(actor.a == 3);
    CHECK(actor.b == 0.5F);
}

TEST_CASE("a target cannot be changed through its handle") {
    const auto nibble = option("eat", worth, [](Actor&, Item& item) { item.worth = 0; }).for_each(items);
    CHECK_SAYS(support::misuse_in([&] { return urge::brain(nibble); }), "a target is only a copy of a handle");
}

enum class Entity : std::uint32_t {};

TEST_CASE("an agent may be an ECS handle") {
    using Healths = std::vector<float>;
    const auto hurt =
        urge::input("hurt", [](Entity e, const Healths& all) { return 1 - all[static_cast<std::size_t>(e)]; });
    urge::Reasoner mind{
        urge::brain(option("heal", hurt, [](Entity e, Healths& all) { all[static_cast<std::size_t>(e)] += 0.25F; }))};
    Healths healths{1, 0.25F};
    const Entity entity{1};
    mind.tick(entity, healths, 1);
    mind.tick(Entity{1}, healths, 1);
    CHECK(healths == Healths{1, 0.75F});
}

} // namespace action_tests
