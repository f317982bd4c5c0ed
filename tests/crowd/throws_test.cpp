#include "support/support.hpp"

#include <urge/crowd.hpp>

namespace crowd_throw_tests {

struct Unit {
    int broken = 0; ///< 1 for its source, and 2 for its begin.
    int runs = 0;
};

const auto in_reverse = [](std::size_t count, const urge::Job& job) {
    while (count != 0) job(--count);
};

TEST_CASE("rows that keep throwing hold up no other, and the first exception passes on") {
    const auto fit = urge::input("fit", [](const Unit& self) { return self.broken == 1 ? throw &self : 1; });
    const auto start = urge::on_begin([](Unit& self) {
        if (self.broken == 2) throw static_cast<const Unit*>(&self); // NOLINT(misc-throw-by-value-catch-by-reference)
    });
    const auto brain =
        urge::brain(urge::option("work", fit, start, urge::every_frame([](Unit& self) { ++self.runs; }))).interval(0);
    for (const int how : {1, 2})
        for (const bool independent : {false, true}) {
            std::vector<Unit> units(200);
            units[3].broken = units[4].broken = units[150].broken = how;
            urge::Crowd crowd{brain, units.size(), {.independent_actions = independent}};
            for (int frame = 0; frame < 5; ++frame) {
                const Unit* first = nullptr;
                try {
                    crowd.tick(units, 1, in_reverse);
                } catch (const Unit* thrower) { // NOLINT(misc-throw-by-value-catch-by-reference)
                    first = thrower;
                }
                CHECK(first == &units[3]);
            }
            for (const Unit& unit : units) CHECK(unit.runs == (unit.broken != 0 ? 0 : 5));
        }
}

TEST_CASE("an independent action can change nothing that the rows share") {
    std::function<void()> meddle;
    urge::Crowd crowd{urge::brain(urge::option("work", 1, [&](Unit& /*self*/) { meddle(); })).interval(0),
                      2,
                      {.independent_actions = true}};
    std::vector<Unit> units(2);
    const auto complaint = [&](std::function<void()> work) {
        meddle = std::move(work);
        return support::misuse_in([&] { crowd.tick(units, 1); });
    };
    CHECK_SAYS(complaint([&] { crowd.observe(nullptr); }), "cannot observe");
    CHECK_SAYS(complaint([&] { crowd.set_budget(1); }), "cannot set_budget");
    CHECK_SAYS(complaint([&] { crowd[1].decide_next_tick(); }), "cannot change another row");
}

TEST_CASE("an observer may still control the rows of such a crowd") {
    struct Warden : urge::Observer {
        urge::Crowd<Unit>* crowd = nullptr;
        void on_begin(const urge::Event& /*event*/) override { (*crowd)[1].disable("work"); }
    } warden;
    urge::Crowd crowd{
        urge::brain<Unit>(urge::option("work", 1)).interval(0), 2, {.independent_actions = true, .observer = &warden}};
    warden.crowd = &crowd;
    crowd.tick(std::vector<Unit>(2), 1);
    CHECK(crowd[1].current() == "");
}

} // namespace crowd_throw_tests
