#include "decide/fixture.hpp"

namespace selection_tests {
using namespace fixture;

TEST_CASE("the top score wins, the first listed wins a tie, and nothing runs when every score is 0") {
    Stage s{urge::brain(option("a", a), option("b", b).weight(2))};
    CHECK(s.tick() == "");
    CHECK(s.mind.current().empty());
    s.a = 0.5F, s.b = 0.3F;
    CHECK(s.tick() == "+b");
    s.b = 0.25F;
    CHECK(s.tick() == "-b(replaced) +a");
    s.a = s.b = 0;
    CHECK(s.tick() == "-a(replaced)");
}

TEST_CASE("inertia stops flicker, but not a clear rival") {
    Stage s{urge::brain(option("a", a).inertia(0.25F), option("b", b).inertia(0.25F))};
    s.a = 0.51F, s.b = 0.5F;
    CHECK(s.tick() == "+a");
    for (int i = 0; i < 10; ++i) {
        std::swap(s.a, s.b);
        CHECK(s.tick() == "");
    }
    s.b = 0.95F;
    CHECK(s.tick() == "-a(replaced) +b");
}

TEST_CASE("with a threshold and inertia it is harder to enter than to stay, and a rank beats any score") {
    Stage s{urge::brain(option("idle", 100), option("flee", a).rank(1).threshold(0.5F).inertia(1))};
    s.a = 0.5F;
    CHECK(s.tick() == "+idle");
    s.a = 0.6F;
    CHECK(s.tick() == "-idle(replaced) +flee");
    s.a = 0.3F;
    CHECK(s.tick() == "");
    s.a = 0.25F;
    CHECK(s.tick() == "-flee(replaced) +idle");
}

TEST_CASE("a committed choice finishes though its score falls to 0, unless a higher rank replaces it") {
    Stage s{urge::brain(option("eat", a, Quiet{}).commit(urge::until_done), option("idle", 0.1),
                        option("flee", b).rank(c))};
    s.a = 1;
    CHECK(s.tick() == "+eat");
    s.a = 0, s.b = 5;
    CHECK(s.tick(600) == "");
    SUBCASE("it finishes") {
        s.reports['q'] = Status::succeeded;
        CHECK(s.tick() == "-eat(succeeded)");
        CHECK(s.tick(0) == "+flee");
    }
    SUBCASE("it is outranked") {
        s.c = 1;
        CHECK(s.tick() == "-eat(replaced) +flee");
    }
    SUBCASE("it is disabled") {
        s.mind.disable("eat");
        CHECK(s.tick() == "-eat(replaced) +flee");
    }
}

TEST_CASE("a one-second cooldown lasts one second of game time at any interval") {
    for (const double interval : {0.0, 0.05, 0.25, 0.5}) {
        Stage s{urge::brain(option("taunt", 1, Quiet{}).cooldown(1)).interval(interval)};
        s.reports['q'] = Status::succeeded;
        CHECK(s.tick(0.05) == "+taunt -taunt(succeeded)");
        for (int frame = 1; frame < 20; ++frame) CHECK(s.tick(0.05) == "");
        CHECK(s.tick(0.05) == "+taunt -taunt(succeeded)");
    }
}

TEST_CASE("history rules see what ran, and when") {
    Stage s{urge::brain<Actor>(
        option("work", urge::running_for("work") < 3 && (urge::since("work") >= 2 || urge::running("work"))),
        option("rest", 0.5))};
    std::string seen;
    for (int second = 0; second < 7; ++second) seen += s.tick() + "|";
    CHECK(seen == "+work|||-work(replaced) +rest||-rest(replaced) +work||");
}

TEST_CASE("targets") {
    Stage s{urge::brain(option("eat", worth, Quiet{}).for_each(items), option("idle", 0.01))};
    SUBCASE("an empty set is not eligible") { CHECK(s.tick() == "+idle"); }
    SUBCASE("a better target replaces the running one, an equal one does not, and a vanished one is lost") {
        s.items = {{1, 0.5F}};
        CHECK(s.tick() == "+eat:1");
        s.items = {{2, 0.5F}, {1, 0.5F}};
        CHECK(s.tick() == "");
        s.items[0].worth = 0.6F;
        CHECK(s.tick() == "-eat:1(replaced) +eat:2");
        CHECK(s.mind.target() == 2U);
        s.items = {{1, 0.5F}};
        CHECK(s.tick() == "-eat:2(target_lost) +eat:1");
    }
    SUBCASE("the runner-up runs while a failed choice is barred") {
        s.items = {{1, 0.9F}, {2, 0.5F}};
        s.reports['q'] = Status::failed;
        CHECK(s.tick(0.1) == "+eat:1 -eat:1(failed)");
        s.reports['q'] = Status::running;
        CHECK(s.tick(0.1) == "+eat:2");
        for (int frame = 2; frame < 10; ++frame) CHECK(s.tick(0.1) == "");
        CHECK(s.tick(0.1) == "-eat:2(replaced) +eat:1");
    }
}

TEST_CASE("a costly input is not read for an option that is disabled, cooling down or outranked") {
    int reads = 0;
    const auto ray = urge::input("ray", [&](const Actor&) { return ++reads, 1.0F; }).costly();
    Stage s{urge::brain(option("shoot", (a > 0) * ray, Quiet{}).cooldown(5).rank(c * ray), option("hide", b).rank(2))};
    CHECK(s.tick() == "");
    s.a = s.b = 1;
    CHECK(s.tick() == "+hide");
    s.b = 0, s.c = 1;
    s.mind.disable("shoot");
    CHECK(s.tick() == "-hide(replaced)");
    CHECK(reads == 0);
    s.mind.enable("shoot");
    s.reports['q'] = Status::succeeded;
    CHECK(s.tick() == "+shoot -shoot(succeeded)");
    CHECK(s.tick() == "");
    CHECK(reads == 1);
}

/// How often each of the options "a", "b" and "c" is picked, over many seeds.
std::array<double, 3> shares(const urge::Select& select) {
    const auto brain = urge::brain(option("a", a), option("b", b), option("c", c)).select(select);
    std::array<double, 3> share{};
    Actor actor{.a = 0.6F, .b = 0.3F, .c = 0.1F};
    for (std::uint64_t seed = 0; seed < 4000; ++seed) {
        urge::Reasoner mind{brain, {.seed = seed}};
        mind.tick(actor, 0);
        share.at(static_cast<std::size_t>(mind.current()[0] - 'a')) += 1.0 / 4000;
    }
    return share;
}

TEST_CASE("draws are in proportion or even, after the cutoff and the top n") {
    const auto about = [](const std::array<double, 3>& found, const std::array<double, 3>& expected) {
        for (std::size_t i = 0; i < 3; ++i) CHECK(std::abs(found[i] - expected[i]) <= (expected[i] == 0 ? 0 : 0.025));
    };
    about(shares({.by = urge::By::weighted}), {0.6, 0.3, 0.1});
    about(shares({.by = urge::By::random}), {1.0 / 3, 1.0 / 3, 1.0 / 3});
    about(shares({.by = urge::By::weighted, .cutoff = 0.5F}), {2.0 / 3, 1.0 / 3, 0});
    about(shares({.by = urge::By::random, .top = 2}), {0.5, 0.5, 0});
}

TEST_CASE("a draw holds until something finishes or it is rerolled, and the generator is pinned") {
    const auto brain = urge::brain(option("a", 1, Quiet{}), option("b", 1, Quiet{}), option("c", 1, Quiet{}));
    const auto picks = [](Stage& s) {
        std::string all;
        for (int i = 0; i < 12; ++i) all += s.tick().empty() ? "." : std::string{s.mind.current()};
        return all;
    };
    Stage holding{brain.select({.by = urge::By::random}), {.seed = 7}};
    Stage rerolling{brain.select({.by = urge::By::random, .reroll = 2}), {.seed = 7}};
    CHECK(picks(holding) == "c...........");
    CHECK(picks(rerolling) == "c.b.a.b.c.a.");
    holding.reports['q'] = Status::succeeded;
    std::string ended;
    for (int i = 0; i < 8; ++i) ended += holding.tick().end()[-12];
    CHECK(ended == "cbabcaab");
    CHECK(urge::detail::scramble(0) == 0xE220A8397B1DCDAFU);    // The first output of SplitMix64.
    CHECK(urge::detail::hash_text("a") == 0xAF63DC4C8601EC8CU); // FNV-1a.
}

} // namespace selection_tests
