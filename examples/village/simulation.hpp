#pragma once

#include "brains.hpp"

namespace village {

/// Who watches each kind of agent. Any may be null, and one observer may watch them all.
struct Observers {
    urge::Observer* villagers = nullptr;
    urge::Observer* watchman = nullptr;
    urge::Observer* zombies = nullptr;
};

/// All that is needed to go on from some tick.
struct SavedGame {
    World world;
    urge::Vector<std::byte> seats;
    std::vector<urge::Vector<std::byte>> villagers{};
    std::vector<urge::Vector<std::byte>> zombies{};
};

/// A world, and a mind for everyone in it. An agent's id is its index among the villagers; the zombies' ids follow.
class Simulation {
public:
    World world;
    urge::Coordinator seats;
    std::vector<urge::Reasoner<Villager, World>> villager_minds; ///< The last is the watchman's.
    std::vector<urge::Reasoner<Zombie, World>> zombie_minds;

    Simulation(World start, const Brains& brains, const Observers& observers = {}) : world(std::move(start)) {
        std::uint64_t id = 0;
        const auto settings = [&](urge::Observer* observer) {
            const double delay = static_cast<double>(id % 2) / ticks_per_second; // Half of them think on each tick.
            return urge::Settings{
                .seed = world.random.next(), .coordinator = &seats, .delay = delay, .id = id++, .observer = observer};
        };
        while (villager_minds.size() + 1 < world.villagers.size())
            villager_minds.emplace_back(brains.villager, settings(observers.villagers));
        villager_minds.emplace_back(brains.watchman, settings(observers.watchman));
        while (zombie_minds.size() < world.zombies.size())
            zombie_minds.emplace_back(brains.zombie, settings(observers.zombies));
    }

    void tick() {
        world.advance();
        think(world.villagers, villager_minds);
        think(world.zombies, zombie_minds);
    }

    void run(int seconds) {
        for (int ticks = 0; ticks < seconds * ticks_per_second; ++ticks) tick();
    }

    [[nodiscard]] SavedGame save() const {
        SavedGame saved{world, *seats.save()};
        for (const auto& mind : villager_minds) saved.villagers.push_back(*mind.save());
        for (const auto& mind : zombie_minds) saved.zombies.push_back(*mind.save());
        return saved;
    }

    /// A new simulation that goes on where the saved one was.
    static urge::Result<Simulation> load(const SavedGame& saved, const Brains& brains,
                                         const Observers& observers = {}) {
        Simulation loaded{saved.world, brains, observers};
        loaded.world = saved.world; // Seeding the new minds drew on its random numbers.
        urge::Result<> result = loaded.seats.restore(saved.seats);
        for (std::size_t i = 0; result && i < saved.villagers.size(); ++i)
            result = loaded.villager_minds.at(i).restore(saved.villagers[i]);
        for (std::size_t i = 0; result && i < saved.zombies.size(); ++i)
            result = loaded.zombie_minds.at(i).restore(saved.zombies[i]);
        if (!result) return result.error();
        return loaded;
    }

private:
    template <class Body>
    void think(std::vector<Body>& bodies, std::vector<urge::Reasoner<Body, World>>& minds) {
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            if (bodies[i].alive()) {
                minds[i].tick(bodies[i], world, tick_seconds);
            } else {
                minds[i].stop(bodies[i], world); // Ends its actions, and gives up its claim on any food.
            }
        }
    }
};

} // namespace village
