#include "fixture.hpp"

#include <ranges>

namespace schedule {

struct Counter {
    int decisions = 0;
};

urge::Brain<Counter> counting(double interval) {
    return urge::brain(urge::option("count", 1, [](Counter& self) { ++self.decisions; })).interval(interval);
}

struct Census {
    std::vector<Counter> agents;
    urge::Crowd<Counter> crowd;

    Census(double interval, std::size_t rows, const urge::CrowdSettings& settings = {})
        : agents(rows), crowd(counting(interval), rows, settings) {}

    void add(const urge::RowSettings& settings = {}) {
        crowd.add(settings);
        agents.emplace_back();
    }

    int total() const {
        int sum = 0;
        for (const Counter& agent : agents) sum += agent.decisions;
        return sum;
    }

    int tick(double dt) {
        const int before = total();
        crowd.tick(agents, dt);
        return total() - before;
    }

    void check_even(double dt, int each, int slack) {
        for (int frame = 0; frame < 25; ++frame) CHECK(std::abs(tick(dt) - each) <= slack);
    }
};

TEST_CASE("200 agents with an interval of ten frames make about 20 decisions a frame") {
    Census{0.2, 200}.check_even(0.02, 20, 1);
    Census added{0.2, 0};
    while (added.agents.size() < 200) added.add();
    added.check_even(0.02, 20, 2);
}

TEST_CASE("rows stay spread in a large crowd that grew row by row, and with intervals of their own") {
    Census census{0.2, 0};
    while (census.agents.size() < 10'000) census.add();
    census.check_even(0.02, 1000, 40);
    Census slow{0.2, 0};
    while (slow.agents.size() < 500) slow.add({.interval = 1});
    slow.check_even(0.02, 10, 2);
}

TEST_CASE("rows that are given an interval before their first decision are spread over it") {
    for (const double first : {0.0, 0.2}) {
        Census census{first, 500};
        for (std::size_t row = 0; row < 500; ++row) census.crowd[row].set_interval(1);
        census.check_even(0.02, 10, 2);
    }
}

TEST_CASE("rows stay spread after one very long frame, and after a reload to another interval") {
    Census census{0.2, 200};
    CHECK(census.tick(600) == 200);
    census.check_even(0.02, 20, 1);
    census.crowd.set_brain(census.agents, counting(0.4));
    census.check_even(0.02, 10, 1);
}

TEST_CASE("with a budget of 128, 300 agents have all decided within three ticks, and none is ever starved") {
    Census census{0, 300, {.budget = 128}};
    for (int frame = 1; frame <= 30; ++frame) {
        CHECK(census.tick(0.1) == 128);
        const auto [least, most] = std::minmax_element(census.agents.begin(), census.agents.end(),
                                                       [](Counter a, Counter b) { return a.decisions < b.decisions; });
        CHECK(least->decisions == frame * 128 / 300);
        CHECK(most->decisions - least->decisions <= 1);
    }
    census.crowd.set_budget(std::nullopt);
    CHECK(census.tick(0.1) == 300);
}

TEST_CASE("births that outrun the budget do not starve the first rows") {
    Census census{0, 10, {.budget = 5}};
    for (int frame = 0; frame < 3; ++frame) {
        census.tick(0.1);
        for (int i = 0; i < 8; ++i) census.add();
    }
    CHECK(census.agents[0].decisions == 2);
}

TEST_CASE("a row that waits for the budget still runs its every-frame action") {
    const auto brain = urge::brain(urge::option("walk", 1, urge::every_frame([](Counter& self) { ++self.decisions; })));
    std::vector<Counter> agents(4);
    urge::Crowd crowd{brain.interval(0), 4, {.budget = 1}};
    for (int frame = 0; frame < 6; ++frame) crowd.tick(agents, 0.1);
    for (std::size_t row = 0; row < 4; ++row) CHECK(agents[row].decisions == 6 - static_cast<int>(row));
}

TEST_CASE("a tick does not look at the agent of a row that is not due") {
    std::vector<Counter> agents(1000);
    int looks = 0;
    const auto range = std::views::transform(agents, [&](Counter& agent) -> Counter& { return ++looks, agent; });
    urge::Crowd crowd{counting(1000), 1000};
    crowd.tick(range, 999.5);
    looks = 0;
    crowd.tick(range, 0.1);
    CHECK(looks == 0);
    crowd[500].decide_next_tick();
    crowd.tick(range, 0.1);
    CHECK(agents[500].decisions == 2);
    CHECK(looks <= 2);
}

} // namespace schedule
