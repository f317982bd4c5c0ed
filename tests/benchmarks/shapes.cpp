// A crowd against a reasoner per agent, on brains with targets, nesting, claims and costly inputs.
#include "guards/simulation.hpp"
#include "ratios.hpp"
#include "support/dice.hpp"
#include "village/simulation.hpp"

#include <urge/crowd.hpp>
#include <urge/json.hpp>

#include <filesystem>
#include <ranges>

namespace {

/// A reasoner per agent, with a crowd's interface.
template <class Agent, class... World>
class Reasoners {
public:
    Reasoners(const urge::Brain<Agent, World...>& brain, std::size_t /*rows*/, const urge::CrowdSettings& settings)
        : brain_(brain), coordinator_(settings.coordinator) {}

    void add(const urge::RowSettings& row) {
        minds_.emplace_back(brain_,
                            urge::Settings{.seed = *row.seed, .coordinator = coordinator_, .delay = *row.delay});
    }
    urge::Reasoner<Agent, World...>& operator[](std::size_t row) { return minds_[row]; }
    void tick(std::vector<Agent>& agents, World&... world, float dt) {
        for (std::size_t row = 0; row < minds_.size(); ++row) minds_[row].tick(agents[row], world..., dt);
    }

private:
    urge::Brain<Agent, World...> brain_;
    urge::Coordinator* coordinator_;
    std::vector<urge::Reasoner<Agent, World...>> minds_;
};

/// The agents decide on `frames` frames in turn.
template <class Minds, class Brain>
Minds minds_for(const Brain& brain, std::size_t count, std::size_t frames, float dt, urge::Coordinator* seats) {
    Minds minds{brain, 0, {.coordinator = seats}};
    for (std::size_t row = 0; row < count; ++row) {
        const std::size_t frame = row * frames / count;
        minds.add({.seed = row, .delay = static_cast<float>(frame) * dt});
    }
    return minds;
}

/// A crowd reads ahead, so its story drifts from the reasoners'. Several seeds even that out.
constexpr std::uint64_t seeds = 4;

template <template <class...> class Minds>
void add_village(const std::string& name) {
    using namespace village;
    constexpr std::size_t villagers = 64;
    constexpr int ticks = 60 * ticks_per_second;
    bench::measure(name, seeds * villagers * ticks, [brains = Brains{}] {
        for (std::uint64_t seed = 0; seed < seeds; ++seed) {
            World world{seed, villagers - 1};
            urge::Coordinator seats;
            auto people = minds_for<Minds<Villager, World>>(brains.villager, villagers, 2, tick_seconds, &seats);
            auto zombies =
                minds_for<Minds<Zombie, World>>(brains.zombie, world.zombies.size(), 5, tick_seconds, &seats);
            for (int tick = 0; tick < ticks; ++tick) {
                world.advance();
                people.tick(world.villagers, world, tick_seconds);
                zombies.tick(world.zombies, world, tick_seconds);
            }
        }
    });
}

template <template <class...> class Minds>
void add_guards(const std::string& name) {
    using namespace guards;
    constexpr std::size_t count = 30;
    constexpr int frames = 120 * frames_per_second;
    const Brain brain = *urge::load_brain(URGE_SOURCE_DIR "/examples/guards/guard.json", vocabulary());
    bench::measure(name, seeds * count * frames, [brain] {
        for (std::uint64_t seed = 0; seed < seeds; ++seed) {
            World world{seed, count};
            urge::Coordinator seats;
            auto minds = minds_for<Minds<Guard, World>>(brain, count, 4, frame_seconds, &seats);
            for (int frame = 0; frame < frames; ++frame) {
                play_intruder(world);
                world.advance();
                minds.tick(world.guards, world, frame_seconds);
            }
        }
    });
}

struct Scavenger {
    const float* nearby; ///< A row of values for each input.
};

/// The file is not part of the project, so this is left out where it is absent.
template <template <class...> class Minds>
void add_station(const std::string& name) {
    constexpr std::uint32_t targets = 128;
    constexpr std::size_t count = 256;
    const char* const path = URGE_SOURCE_DIR "/../shared/cases/station.json";
    if (!std::filesystem::exists(path)) return;
    const urge::Graph graph = *urge::load_graph(path);
    urge::Vocabulary<Scavenger> words;
    words.targets("nearby", [](const Scavenger&) { return std::views::iota(0U, std::uint32_t{targets}); });
    for (std::size_t i = 0; i < graph.inputs.size(); ++i)
        words.source(graph.inputs[i].name,
                     [i](const Scavenger& self, std::uint32_t target) { return self.nearby[i * targets + target]; });
    const auto values = std::make_shared<std::vector<float>>(count * graph.inputs.size() * targets);
    support::Dice dice{3};
    for (float& value : *values) value = dice.chance(0.3F) ? 0 : dice.between(0, 1);
    const auto agents = std::make_shared<std::vector<Scavenger>>();
    while (agents->size() < count) agents->push_back({&(*values)[agents->size() * graph.inputs.size() * targets]});
    const auto minds = std::make_shared<Minds<Scavenger>>(
        minds_for<Minds<Scavenger>>(urge::compile(graph, words)->interval(0), count, 1, 0, nullptr));
    bench::measure(name, count, [minds, agents, values] {
        std::rotate(agents->begin(), agents->begin() + 1, agents->end()); // Each gets new surroundings.
        minds->tick(*agents, 0.25F);
    });
}

} // namespace

int main(int argc, char** argv) {
    add_village<urge::Crowd>("village/crowd");
    add_village<Reasoners>("village/reasoners");
    add_guards<urge::Crowd>("guards/crowd");
    add_guards<Reasoners>("guards/reasoners");
    add_station<urge::Crowd>("station/crowd");
    add_station<Reasoners>("station/reasoners");

    const bench::Ratios ratios{argc, argv};
    for (const std::string name : {"village", "guards", "station"})
        ratios.show((name + ": crowd / reasoners (goal: at most 1)").c_str(), name + "/crowd", name + "/reasoners");
}
