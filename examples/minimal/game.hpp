#pragma once

#include <urge/urge.hpp>

#include <algorithm>
#include <cmath>

// A rabbit, a carrot patch and a fox, all on one line. Distances are in metres.

struct Rabbit {
    float position = 0;
    float hunger = 0; ///< From 0 to 100.
};

struct Meadow {
    float carrots = 10;
    float fox = 60;
};

urge::Brain<Rabbit, Meadow> rabbit_brain();

/// What happens whatever the rabbit does: it gets hungry, and the fox prowls to and fro.
inline void update(Rabbit& rabbit, Meadow& meadow, double time, float dt) {
    rabbit.hunger = std::min(rabbit.hunger + 3 * dt, 100.0F);
    meadow.fox = static_cast<float>(35 + 25 * std::cos(time / 6));
}
