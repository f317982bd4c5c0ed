#include "game.hpp"

#include <cstdio>
#include <string>

// A minute of the game, at 50 frames a second. It prints each change of mind.
int main() {
    Rabbit rabbit;
    Meadow meadow;
    urge::Reasoner mind{rabbit_brain()};

    constexpr float dt = 0.02F;
    std::string shown;
    while (mind.time() < 60) {
        update(rabbit, meadow, mind.time(), dt);
        mind.tick(rabbit, meadow, dt);
        if (mind.current() == shown || mind.current().empty()) continue;
        shown = mind.current();
        std::printf("%5.1f s  %s\n", mind.time(), shown.c_str());
    }
    mind.stop(rabbit, meadow);
}
