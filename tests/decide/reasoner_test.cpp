#include "decide/fixture.hpp"

#include <urge/decide/choose/decide_alone.hpp>

#include <chrono>
#include <limits>

namespace reasoner_tests {
using namespace fixture;

struct Decisions : urge::Observer {
    std::vector<double> times;
    void on_decision(const urge::Event& event) override { times.push_back(event.time); }
};

std::vector<double> decision_times(urge::Settings settings, double interval, std::initializer_list<double> frames,
                                   const std::function<void(urge::Reasoner<Actor>&)>& after_first = {}) {
    Decisions decisions;
    settings.observer = &decisions;
    urge::Reasoner mind{urge::brain(option("a", a)).interval(interval), settings};
    for (const double& dt : frames) {
        mind.tick(Actor{}, dt);
        if (after_first && &dt == frames.begin()) after_first(mind);
    }
    return decisions.times;
}

TEST_CASE("the schedule") {
    using Times = std::vector<double>;
    CHECK(decision_times({}, 1, {0.25, 0.5, 0.75, 0.5, 0.25}) == Times{0.25, 1.5, 2.25});
    CHECK(decision_times({}, 0, {0, 0, 1}) == Times{0, 0, 1});
    CHECK(decision_times({}, 1, {0, 600.5, 0.25, 0.25}) == Times{0, 600.5, 601});
    CHECK(decision_times({.interval = 2, .delay = 1}, 1, {0.5, 0.5, 1, 1}) == Times{1, 3});
    CHECK(decision_times({}, 1, {0, 0.5, 0.25, 0.25}, [](auto& mind) { mind.decide_next_tick(); }) == Times{0, 0.5, 1});
    CHECK(decision_times({}, 10, {0, 1, 1, 1}, [](auto& mind) { mind.set_interval(2); }) == Times{0, 2});
    CHECK(decision_times({}, double{0.2F}, {double{0.2F}, double{0.1F}, double{0.1F}}) == Times{0.2, 0.4});
    CHECK(decision_times({}, 1e300, {1e300, 1e300}).size() == 1);
}

TEST_CASE("bad values are counted faults") {
    const float infinity = std::numeric_limits<float>::infinity();
    const auto health = urge::input("health", &Actor::a, {0, 10}).default_value(5);
    Stage s{urge::brain(option("five", health == 5), option("ten", health == 10), option("big", b * c)).interval(0)};
    s.a = std::numeric_limits<float>::quiet_NaN();
    CHECK(s.tick(-1) == "!dt !health +five");
    s.a = infinity;
    CHECK(s.tick(double{infinity}) == "!dt -five(replaced) +ten");
    s.b = s.c = 1e30F;
    CHECK(s.tick() == "!big");
    CHECK(s.mind.faults() == 4);
    CHECK(s.mind.time() == 1);
}

TEST_CASE("stop, stop again and destroy give one end, and a stopped agent decides on its next tick") {
    Stage s{urge::brain(option("a", 1, Act{'x'})).interval(10)};
    CHECK(s.tick() == "+a [x x0");
    CHECK(s.stop() == "x](stopped) -a(stopped)");
    CHECK(s.stop() == "");
    CHECK(s.tick() == "+a [x x0");
    {
        const urge::Reasoner destroyed = std::move(s.mind);
    }
    CHECK(s.log.take() == "");
    CHECK_SAYS(support::misuse_in([&] { s.tick(); }), "moved from");
}

TEST_CASE("a reasoner keeps its brain alive") {
    urge::Reasoner mind{urge::brain(option("a", 1, Act{'x'}))};
    Actor actor;
    mind.tick(actor, 0);
    CHECK(mind.current() == "a");
}

TEST_CASE("an option is switched for one agent alone") {
    const auto brain = urge::brain(option("a", a + 2), option("b", 1), option("c", 3).enabled(false));
    Stage first{brain};
    Stage second{brain};
    first.mind.disable("a");
    CHECK(first.tick() == "+b");
    CHECK(second.tick() == "+a");
    first.mind.enable("c");
    CHECK(first.tick() == "-b(replaced) +c");
    CHECK_FALSE(second.mind.is_enabled("c"));
}

TEST_CASE("a script forces an option whose score is 0") {
    Stage s{urge::brain(option("fight", 1).rank(9).commit(100), option("wave", 0, Act{'x'}).cooldown(50),
                        option("fetch", worth).for_each(items))
                .interval(10)};
    CHECK(s.tick() == "+fight");
    SUBCASE("until it ends") {
        s.mind.force("wave");
        CHECK(s.tick() == "-fight(replaced) +wave [x x0");
        s.reports['x'] = Status::succeeded;
        CHECK(s.tick(10) == "x10 x](succeeded) -wave(succeeded)");
        CHECK(s.tick() == "+fight");
    }
    SUBCASE("until it is released") {
        s.mind.force("wave");
        CHECK(s.tick() == "-fight(replaced) +wave [x x0");
        s.mind.release();
        CHECK(s.tick() == "x](replaced) -wave(replaced) +fight");
    }
    SUBCASE("on a target, once that is there and until it is gone") {
        s.mind.force("fetch", 2);
        s.items = {{1, 1}};
        CHECK(s.tick() == "");
        s.items.push_back({2, 0});
        CHECK(s.tick(10) == "-fight(replaced) +fetch:2");
        s.items.pop_back();
        CHECK(s.tick(10) == "-fetch:2(target_lost) +fight");
    }
}

TEST_CASE("what a callback asks for happens after it returns") {
    Stage s{urge::brain(option("a", a, Act{'x'}, Act{'y'}), option("b", 0.1, Act{'z'}))};
    s.a = 1;
    const auto on = [&](const std::string& trigger, const std::function<void()>& act) {
        s.hook = [&s, trigger, act](const std::string& word) {
            if (word != trigger) return;
            act();
            s.log.add("returns");
        };
    };
    SUBCASE("a stop in begin") {
        on("[x", [&] { s.mind.stop(s); });
        CHECK(s.tick() == "+a [x returns x](stopped) -a(stopped)");
    }
    SUBCASE("a stop in execute, and another afterwards") {
        on("x0", [&] { s.mind.stop(s); });
        CHECK(s.tick() == "+a [x [y x0 returns y](stopped) x](stopped) -a(stopped)");
        CHECK(s.stop() == "");
    }
    SUBCASE("a stop in end") {
        s.tick();
        on("y](replaced)", [&] { s.mind.stop(s); });
        s.a = 0;
        CHECK(s.tick() == "y](replaced) returns x](replaced) -a(replaced)");
    }
    SUBCASE("a force") {
        on("x0", [&] { s.mind.force("b"); });
        CHECK(s.tick() == "+a [x [y x0 returns y0");
        CHECK(s.tick(0) == "y](replaced) x](replaced) -a(replaced) +b [z z0");
    }
    SUBCASE("a change of brain") {
        on("[x", [&] { s.mind.set_brain(s, urge::brain<Actor>(option("c", 1))); });
        CHECK(s.tick() == "+a [x returns [y x0 y0 y](stopped) x](stopped) -a(stopped)");
        CHECK(s.tick(0) == "+c");
    }
    SUBCASE("after a throw, the next tick pays the ends that are owed") {
        on("[y", [] { throw std::runtime_error{"boom"}; });
        CHECK_THROWS_AS(s.tick(), std::runtime_error);
        s.hook = {};
        CHECK(s.tick() == "+a [x [y y](stopped) x](stopped) -a(stopped) +a [x [y x0 y0");
    }
    SUBCASE("a tick is misuse") {
        on("[x", [&] { s.tick(); });
        CHECK_SAYS(support::misuse_in([&] { s.tick(); }), "ticked by one of its own callbacks");
    }
}

TEST_CASE("an observer that wants scores sees every input and every option") {
    struct Scores : support::EventLog {
        Scores() : EventLog(Detail::scores) {}
        void on_input(const urge::Reading& reading) override {
            add(std::string{reading.input} + '=' + std::to_string(static_cast<int>(reading.value)));
        }
        void on_score(const urge::Scored& choice) override {
            add(std::string{choice.option} + (choice.eligibility == urge::Eligibility::eligible ? ':' : '~') +
                std::to_string(static_cast<int>(choice.score.value_or(-1))));
        }
    } scores;
    urge::Reasoner mind{urge::brain(option("top", a).rank(1), option("low", 5), option("off", 7).enabled(false),
                                    option("eat", worth).for_each(items)),
                        {.observer = &scores}};
    mind.tick(Actor{.a = 2, .items = {{1, 3}, {2, 0}}}, 0);
    CHECK(scores.take() == "a=2 top:2 low:5 off~7 worth=3 worth=0 eat:3 eat~0 +top");
}

TEST_CASE("a wrong name or number is an assert that names it") {
    Stage s{urge::brain(option("wander", a))};
    CHECK_SAYS(support::misuse_in([&] { s.mind.force("wnader"); }), R"(no option "wnader"; did you mean "wander"?)");
    CHECK_SAYS(support::misuse_in([&] { s.mind.force("wander", 1); }), "no for_each");
    CHECK_SAYS(support::misuse_in([&] { s.mind.set_interval(-1); }), "an interval must be 0 or more seconds, not -1");
}

TEST_CASE("a brain too large for the stack still ticks without allocating") {
    std::vector<urge::Option<Actor>> options;
    options.reserve(4000);
    for (int i = 0; i < 4000; ++i) options.emplace_back(option(std::to_string(i), a == i));
    Stage s{urge::brain(options)};
    REQUIRE(s.mind.brain().scratch_size() > urge::detail::most_stack_scratch);
    s.a = 1234;
    s.mind.observe(nullptr);
    CHECK(support::allocations_in([&] { s.mind.tick(s, 0); }) == 0);
    CHECK(s.mind.current() == "1234");
}

TEST_CASE("a std::chrono::duration serves wherever seconds do") {
    using namespace std::chrono_literals;
    static_assert(urge::Seconds{2min}.count() == 120);
    static_assert(!std::is_convertible_v<std::chrono::steady_clock::time_point, urge::Seconds>);
    const auto brain = urge::brain<Actor>(option("wait", 1).cooldown(1500ms)).interval(250ms);
    CHECK(brain.graph().interval == 0.25);
    CHECK(brain.graph().options[0].cooldown == 1.5);
    Actor actor;
    urge::Reasoner reasoner{brain};
    reasoner.tick(actor, 16667us);
    CHECK(reasoner.time() == 0.016667);
}

TEST_CASE("what an observer is told has a name to log") {
    CHECK(name_of(urge::Status::running) == "running");
    CHECK(name_of(urge::Status::failed) == "failed");
    CHECK(name_of(urge::Fault::Kind::bad_dt) == "bad_dt");
    CHECK(name_of(urge::Eligibility::no_targets) == "no_targets");
    CHECK(name_of(urge::Eligibility::no_seat) == "no_seat");
}

} // namespace reasoner_tests
