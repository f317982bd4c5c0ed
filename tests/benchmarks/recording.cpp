// What a Recorder adds to a decision. Each benchmark alternates between agents that are recorded and agents that are
// not, and `ratio` is the CPU time of the first over that of the second.
#include "support/dice.hpp"

#include <benchmark/benchmark.h>
#include <urge/json.hpp>
#include <urge/testing.hpp>

#include <array>
#include <ctime>
#include <numeric>
#include <string>
#include <vector>

namespace {

struct Agent {
    std::array<float, 16> inputs{};
    int begins = 0;
};

struct Count {
    static void begin(Agent& self) { ++self.begins; }
};

urge::Brain<Agent> benchmark_brain() {
    urge::Vocabulary<Agent> vocabulary;
    for (std::size_t i = 0; i < 16; ++i) {
        vocabulary.source("i" + std::to_string(i), [i](const Agent& self) { return self.inputs[i]; });
        vocabulary.action("a" + std::to_string(i), Count{});
    }
    return *urge::load_brain(URGE_SOURCE_DIR "/tests/benchmarks/benchmark.json", vocabulary);
}

/// With a low `fear`, every decision scores the 100 targets. With a high one none does, but the recorder still reads
/// them.
urge::Brain<Agent> targets_brain(float fear) {
    std::vector<unsigned> all(100);
    std::iota(all.begin(), all.end(), 0U);
    const auto food = urge::targets("food", [all](const Agent&) -> const std::vector<unsigned>& { return all; });
    const auto distance = food.input(
        "distance", [](const Agent& self, unsigned id) { return self.inputs[id % 16] * static_cast<float>(id); },
        {0, 100});
    return urge::brain(
               urge::option("flee", fear, Count{}),
               urge::option("eat", urge::curve(distance, {{0, 0.5F}, {30, 1}, {100, 0}}), Count{}).for_each(food))
        .interval(0);
}

/// Agents whose inputs change at every tick, so that most decisions also end one option and begin another.
class Team {
public:
    static constexpr std::size_t size = 256;

    Team(const urge::Brain<Agent>& brain, urge::Observer* observer) : agents_(size * 4 + 1) {
        support::Dice dice{1};
        for (Agent& agent : agents_)
            for (float& input : agent.inputs) input = dice.between(0, 1);
        for (std::uint64_t id = 0; id < size; ++id)
            minds_.emplace_back(brain, urge::Settings{.seed = id, .observer = observer});
    }

    void stop_observing() {
        for (auto& mind : minds_) mind.observe(nullptr);
    }

    /// Returns the CPU seconds that it took.
    double play(int ticks) {
        const std::clock_t start = std::clock();
        for (int tick = 0; tick < ticks; ++tick)
            for (auto& mind : minds_) {
                mind.tick(agents_[next_], 0.1);
                next_ = next_ + 1 == agents_.size() ? 0 : next_ + 1;
            }
        return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    }

private:
    std::vector<Agent> agents_;
    std::vector<urge::Reasoner<Agent>> minds_;
    std::size_t next_ = 0;
};

void recording(benchmark::State& state, const urge::Brain<Agent>& brain, bool on) {
    constexpr int ticks = 40;
    urge::Recorder recorder{brain};
    Team plain{brain, nullptr};
    Team recorded{brain, &recorder};
    recorded.play(1);
    plain.play(1);
    if (!on) recorded.stop_observing();
    double plain_seconds = 0;
    double recorded_seconds = 0;
    for ([[maybe_unused]] auto round : state) {
        plain_seconds += plain.play(ticks);
        recorded_seconds += recorded.play(ticks);
    }
    const urge::Trace trace = recorder.trace();
    if (!urge::diff(brain, trace).unchanged()) state.SkipWithError("the trace does not replay");
    const double decisions = static_cast<double>(state.iterations()) * ticks * Team::size;
    state.counters["plain_ns"] = plain_seconds * 1e9 / decisions;
    state.counters["recorded_ns"] = recorded_seconds * 1e9 / decisions;
    state.counters["ratio"] = recorded_seconds / plain_seconds;
    state.counters["kept"] = static_cast<double>(trace.decisions.size());
}

BENCHMARK_CAPTURE(recording, on, benchmark_brain(), true);
BENCHMARK_CAPTURE(recording, off, benchmark_brain(), false);
BENCHMARK_CAPTURE(recording, targets_scored, targets_brain(0.01F), true);
BENCHMARK_CAPTURE(recording, targets_skipped, targets_brain(2), true);

} // namespace

BENCHMARK_MAIN();
