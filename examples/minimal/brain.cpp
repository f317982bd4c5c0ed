#include "game.hpp"

namespace {

struct RunAway {
    static constexpr bool every_frame = true;
    static void execute(Rabbit& self, const Meadow& meadow, float dt) {
        self.position += (self.position < meadow.fox ? -6.0F : 6.0F) * dt;
    }
};

struct HopToCarrots {
    static constexpr bool every_frame = true;
    static urge::Status execute(Rabbit& self, const Meadow& meadow, float dt) {
        self.position += std::clamp(meadow.carrots - self.position, -3 * dt, 3 * dt);
        return std::abs(meadow.carrots - self.position) < 0.1F ? urge::Status::succeeded : urge::Status::running;
    }
};

struct Nibble {
    static urge::Status execute(Rabbit& self, float dt) {
        self.hunger = std::max(self.hunger - 25 * dt, 0.0F);
        return self.hunger > 0 ? urge::Status::running : urge::Status::succeeded;
    }
};

} // namespace

urge::Brain<Rabbit, Meadow> rabbit_brain() {
    const auto hunger = urge::input("hunger", &Rabbit::hunger, {0, 100});
    const auto fox_distance = urge::input(
        "fox_distance", [](const Rabbit& self, const Meadow& meadow) { return std::abs(meadow.fox - self.position); },
        {0, 50});

    return urge::brain(
        // Fear outranks everything. With the threshold and the inertia, it starts within 10 m and lasts until 15.
        urge::option("flee", urge::curve(fox_distance, {{0, 1}, {20, 0}}), RunAway{})
            .rank(1)
            .threshold(0.5F)
            .inertia(1),
        urge::option("eat", hunger / 100 * (fox_distance > 20), urge::steps(HopToCarrots{}, Nibble{}))
            .commit(urge::until_done),
        urge::option("rest", 0.3F));
}
