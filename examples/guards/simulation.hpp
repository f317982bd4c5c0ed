#pragma once

#include "intruder.hpp"
#include "vocabulary.hpp"

namespace guards {

/// A world, and a mind for each guard in it. A guard's id is his index.
class Simulation {
public:
    World world;
    urge::Coordinator seats;
    std::vector<urge::Reasoner<Guard, World>> minds;

    Simulation(World start, const Brain& brain, urge::Observer* observer = nullptr) : world(std::move(start)) {
        for (std::uint64_t id = 0; id < world.guards.size(); ++id) {
            const double delay = static_cast<double>(id % 4) / frames_per_second; // A quarter think on each frame.
            minds.emplace_back(brain, urge::Settings{.seed = world.random.next(),
                                                     .coordinator = &seats,
                                                     .delay = delay,
                                                     .id = id,
                                                     .observer = observer});
        }
    }

    void tick() {
        play_intruder(world);
        world.advance();
        for (std::size_t i = 0; i < minds.size(); ++i) {
            Guard& guard = world.guards[i];
            // A fifth of a second is too long to stare at an intruder.
            if (guard.sees_intruder && !minds[i].current().starts_with("combat")) minds[i].decide_next_tick();
            minds[i].tick(guard, world, frame_seconds);
        }
    }

    void run(int seconds) {
        for (int frames = 0; frames < seconds * frames_per_second; ++frames) tick();
    }

    /// Each guard keeps his timers, and goes on with what he is doing unless it has changed.
    void set_brain(const Brain& brain) {
        for (std::size_t i = 0; i < minds.size(); ++i) minds[i].set_brain(world.guards[i], world, brain);
    }
};

} // namespace guards
