#include "decide/fixture.hpp"

#include <urge/crowd.hpp>

namespace loss_tests {
using namespace fixture;

/// Throws on the call that counts this down to 0, as a failed allocation would.
int countdown = 0;
void count_down() {
    if (--countdown == 0) throw std::bad_alloc{};
}

struct Carry {
    std::vector<int> load{1};

    void begin(Actor& self) { self.b += static_cast<float>(load.at(0)); }
    void end(Actor& self) { self.b -= static_cast<float>(load.at(0)); }
    void snapshot(urge::Archive& archive) {
        count_down();
        archive(load);
    }
};

/// It has no move, and its copy can throw.
struct Heavy : Carry {
    Heavy() = default;
    Heavy(const Heavy& other) : Carry(other) { count_down(); }
    Heavy& operator=(const Heavy&) = delete;
    ~Heavy() = default;
};

/// Calls `work` with a throw at each call in turn, and `after` when one has come. Returns how many did.
template <class Work, class After>
int throw_at_each_call(const Work& work, const After& after) {
    for (int call = 1;; ++call) {
        countdown = call;
        try {
            work();
            countdown = 0;
            return call - 1;
        } catch (const std::bad_alloc&) {
            after();
        }
    }
}

const auto carry = option("carry", a, Carry{}, Carry{}).options(option("inner", 1, Carry{}));

TEST_CASE("a hook that throws leaves a reasoner or a crowd as it was") {
    const auto brain = urge::brain(carry, option("idle", 0.5F, Carry{})).interval(0);
    std::vector<Actor> actors(3, {.a = 1});
    urge::Reasoner mind{brain};
    urge::Crowd crowd{brain, 3};
    const auto check_on = [&](auto& saver, const auto& tick) {
        for (Actor& actor : actors) actor.a = 1;
        tick();
        const auto earlier = *saver.save();
        for (Actor& actor : actors) actor.a = 0;
        tick();
        const auto later = *saver.save();
        CHECK(throw_at_each_call([&] { REQUIRE(saver.restore(earlier)); }, [&] { CHECK(*saver.save() == later); }) >=
              3);
        CHECK(*saver.save() == earlier);
    };
    check_on(mind, [&] { mind.tick(actors[0], 1); });
    check_on(crowd, [&] { crowd.tick(actors, 1); });
}

TEST_CASE("a copy that throws in set_brain loses no action") {
    const auto heavy = option("heavy", 1, Carry{}, Heavy{}, Heavy{});
    const auto next = urge::brain(option("new", 0.1F), heavy).interval(0);
    std::vector<Actor> actors(2);
    urge::Crowd crowd{urge::brain(heavy).interval(0), 2};
    crowd.tick(actors, 1);
    CHECK(throw_at_each_call([&] { crowd.set_brain(actors, next); }, [&] { CHECK(crowd[1].current() == "heavy"); }) ==
          4);
    CHECK(crowd.brain().graph() == next.graph());
    CHECK(actors[1].b == 3);
    crowd[1].stop(actors[1]);
    CHECK(actors[1].b == 0);
}

TEST_CASE("a reasoner takes a change of brain up again after an end has thrown") {
    Stage s{urge::brain(option("old", 1, Act{'x'}))};
    s.tick();
    s.hook = [](const std::string& /*word*/) { throw std::runtime_error{"boom"}; };
    CHECK_THROWS_AS(s.set_brain(urge::brain<Actor>(option("new", 1))), std::runtime_error);
    s.hook = {};
    CHECK(s.tick(0) == "x](stopped) -old(stopped) +new");
}

TEST_CASE("an observer may change the brain when it is told of a bad dt") {
    struct Changer : urge::Observer {
        Stage* stage = nullptr;
        void on_fault(const urge::Fault& /*fault*/) override {
            stage->mind.set_brain(*stage, urge::brain<Actor>(option("new", 1)));
        }
    } changer;
    Stage s{urge::brain<Actor>(option("old", 1))};
    changer.stage = &s;
    s.mind.observe(&changer);
    s.tick(-1);
    s.tick();
    CHECK(s.mind.current() == "new");
}

TEST_CASE("a reasoner that has been moved from has no brain to give") {
    urge::Reasoner from{urge::brain<Actor>(option("idle", 1))};
    const urge::Reasoner to = std::move(from);
    // NOLINTNEXTLINE(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
    CHECK_SAYS(support::misuse_in([&] { return from.brain(); }), "moved from");
}

TEST_CASE("a restore lists what it drops, with the targets") {
    const auto eat = option("eat", 1).for_each(items);
    Stage s{urge::brain(option("day", 1).options(eat.options(option("chew", 1, Quiet{})))), {.seed = 5}};
    s.items = {{7}};
    s.tick();
    const auto patched = urge::brain<Actor>(option("day", 1));
    urge::Vector<urge::Dropped> dropped;
    CHECK(s.mind.restore(*s.mind.save(), dropped));
    CHECK(dropped.empty());

    urge::Reasoner loaded{patched};
    REQUIRE(loaded.restore(*s.mind.save(), dropped));
    CHECK(loaded.current() == "day");
    urge::Crowd crowd{s.mind.brain(), 2};
    REQUIRE(crowd[1].restore(*s.mind.save()));
    REQUIRE(urge::Crowd{patched}.restore(*crowd.save(), dropped));
    REQUIRE(dropped.size() == 4);
    for (std::size_t i = 0; i < 4; ++i) {
        CHECK(dropped[i].agent == 5);
        CHECK(dropped[i].option == (i % 2 == 0 ? "day/eat/chew" : "day/eat"));
        CHECK(dropped[i].targets == urge::Vector<std::uint64_t>{7});
        CHECK(dropped[i].row == i / 2);
    }
}

TEST_CASE("an option that survives a patch keeps its seat, though an older ticket is no longer needed") {
    const auto outer = [](const auto& inner) { return option("outer", a).claim({.pool = "A"}).options(inner); };
    urge::Coordinator level;
    Stage s{urge::brain(option("solo", 0.5F).claim({.pool = "B"}), outer(option("in", 1).claim({.pool = "B"}))),
            {.coordinator = &level}};
    s.tick();
    s.a = 1;
    s.tick();
    urge::Coordinator patched_level;
    Stage patched{urge::brain(outer(option("in", 1))), {.coordinator = &patched_level}};
    REQUIRE(patched.mind.restore(*s.mind.save()));
    CHECK(patched_level.holders("A").size() == 1);
}

struct Counting {
    std::reference_wrapper<int> total;
    int count = 0;

    void execute(Actor& /*self*/) { total.get() = ++count; }
};

TEST_CASE("a restored action refers to what the new brain's does, and keeps a number that it has not changed") {
    const auto brain_with = [](int& total, double step) {
        return urge::brain(option("count", 1, Counting{total}, [step, calls = 0](Actor& self) mutable {
            self.b = static_cast<float>(++calls * step);
        }));
    };
    int old_total = 0;
    int new_total = 0;
    Stage s{brain_with(old_total, 3)};
    s.tick();
    Stage loaded{brain_with(new_total, 100)};
    REQUIRE(loaded.mind.restore(*s.mind.save()));
    loaded.tick();
    CHECK(std::pair{old_total, new_total} == std::pair{1, 2});
    CHECK(loaded.b == 6);
}

TEST_CASE("a restored lambda keeps its count, and refers to what the new brain captured") {
    const auto counting_in = [](int& total) {
        return urge::brain(option("count", 1, [&total, count = 0](Actor& /*self*/) mutable { total = ++count; }));
    };
    int old_total = 0;
    int new_total = 0;
    Stage s{counting_in(old_total)};
    s.tick();
    Stage loaded{counting_in(new_total)};
    REQUIRE(loaded.mind.restore(*s.mind.save()));
    loaded.tick();
    CHECK(old_total == 1);
    CHECK(new_total == 2);
}

} // namespace loss_tests
