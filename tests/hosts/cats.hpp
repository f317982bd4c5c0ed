#pragma once

#include <urge/urge.hpp>
#if __has_include(<urge/crowd.hpp>)
#include <urge/crowd.hpp>
#endif

#include <array>

// The game that each host runs. It allocates nothing itself.
namespace hosts {

inline void expect(bool holds, const char* what) {
    if (!holds) urge::detail::die(what);
}

struct Cat {
    float hunger = 0;
    float greed = 1;
    std::array<int, 3> bowls{0, 1, 2};
    std::array<float, 3> distances{6, 2, 4};
};

struct Eat {
    int bites = 0;
    urge::ActionStatus execute(Cat& /*self*/) {
        return ++bites < 3 ? urge::ActionStatus::running : urge::ActionStatus::succeeded;
    }
};

/// A hungry cat eats at the nearest free bowl, and any other naps.
inline urge::Brain<Cat> cat_brain() {
    const auto hunger = urge::input("hunger", &Cat::hunger, {0, 1});
    const auto greed = urge::input("greed", [](const Cat& cat) { return cat.greed; });
    const auto bowls = urge::targets("bowls", &Cat::bowls);
    const auto distance = bowls.input(
        "distance", [](const Cat& cat, int bowl) { return cat.distances[static_cast<std::size_t>(bowl)]; }, {0, 10});
    const auto appetite = urge::curve(hunger, urge::Shape::logistic) * greed * greed;
    return urge::brain(urge::option("eat", appetite * urge::normalize(distance, 10, 0), Eat{})
                           .for_each(bowls)
                           .claim({.pool = "bowl", .per = "bowls"}),
                       urge::option("nap", 0.1F))
        .interval(0);
}

/// Decides, claims, saves, restores and changes the brain; with a crowd too.
inline void play(const urge::Brain<Cat>& brain) {
    urge::Coordinator house;
    Cat cat{.hunger = 1};
    urge::Reasoner first{brain, {.seed = 1, .coordinator = &house}};
    urge::Reasoner second{brain, {.seed = 2, .coordinator = &house}};
    first.tick(cat, 0.1F);
    second.tick(cat, 0.1F);
    expect(first.target() == 1U && second.target() == 2U, "two cats did not take the two nearest bowls");
    expect(first.top(cat, 2).size() == 2, "top gave too few choices");

    const auto mind = first.save();
    const auto seats = house.save();
    first.stop(cat);
    expect(house.restore(*seats) && first.restore(*mind) && first.current() == "eat", "a snapshot did not come back");
    first.set_brain(cat, brain.named("renamed"));
    expect(first.current() == "eat" && house.seats_taken() == 2, "a new brain ended the meal");

#if __has_include(<urge/crowd.hpp>)
    std::array<Cat, 100> cats{};
    cats[70].hunger = 1;
    urge::Crowd crowd{brain, cats.size() - 1, {.coordinator = &house}};
    crowd.add();
    crowd.tick(cats, 0.1F, [](std::size_t count, const auto& job) {
        while (count != 0) job(--count);
    });
    expect(crowd[70].target() == 0U && crowd[99].current() == "nap", "a crowd chose otherwise");
    expect(bool{crowd.restore(*crowd.save())}, "a crowd's snapshot did not come back");
    crowd.set_brain(cats, first.brain());
    expect(crowd[70].current() == "eat", "a new brain ended a row's meal");
#endif
}

} // namespace hosts
