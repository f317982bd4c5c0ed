#pragma once

#include "baselines.hpp"
#include "ratios.hpp"
#include "support/dice.hpp"

#include <urge/urge.hpp>

#include <malloc.h>
#include <memory>

// The benchmark's brain and agents, and the ways to run them that reasoners and crowds are measured against.
namespace contest {

using twelve::Agent;

inline constexpr std::size_t agent_count = 100'000;
inline constexpr float dt = 0.25F;

inline void require(bool condition, const char* failure) {
    if (!condition) urge::detail::die(failure);
}

template <class Input>
Input shaped(const twelve::Factor& factor, const Input& x, float nudge) {
    if (factor.kind == twelve::gate) return x > factor.level + nudge;
    if (factor.kind == twelve::logistic)
        return urge::curve(x, urge::Shape::logistic, {.exponent = factor.level + nudge, .x_shift = factor.x_shift});
    std::vector<urge::Point> points;
    std::vector<urge::Key> keys;
    for (const twelve::Knot& knot : factor.knots) {
        points.push_back({knot.x, knot.y + nudge});
        keys.push_back({knot.x, knot.y + nudge, knot.slope, knot.slope});
    }
    return factor.kind == twelve::points ? urge::curve(x, points) : urge::keyframes(x, keys);
}

template <class Input>
Input score_of(std::size_t option, const std::vector<Input>& inputs, float nudge = 0) {
    const auto factor = [&](std::size_t i) {
        return shaped(twelve::factors[option][i], inputs[twelve::factors[option][i].input], nudge);
    };
    return factor(0) * factor(1) * factor(2) * factor(3);
}

/// Each copy of the twelve options has its numbers nudged, so that no work is shared between copies.
inline urge::Brain<Agent> twelve_brain(int copies, bool lambdas = false) {
    std::vector<urge::Consideration<Agent>> inputs;
    std::vector<urge::Option<Agent>> options;
    [&]<std::size_t... i>(std::index_sequence<i...>) {
        (inputs.emplace_back(lambdas ? urge::input("i" + std::to_string(i),
                                                   [](const Agent& agent) { return agent.*twelve::inputs[i]; }, {0, 1})
                                     : urge::input("i" + std::to_string(i), twelve::inputs[i], {0, 1})),
         ...);
    }(std::make_index_sequence<16>{});
    for (int copy = 0; copy < copies; ++copy)
        [&]<std::size_t... i>(std::index_sequence<i...>) {
            (options.emplace_back(urge::option("o" + std::to_string(options.size()),
                                               score_of(i, inputs, static_cast<float>(copy) * 1e-4F),
                                               twelve::Act<i>{})),
             ...);
        }(std::make_index_sequence<twelve::option_count>{});
    return urge::brain(options).interval(0);
}

/// Four sets of random inputs take turns, so that each agent's are new on every tick.
struct Population {
    std::vector<Agent> frames[4];
    std::size_t turn = 0;

    explicit Population(std::size_t count = agent_count) {
        support::Dice dice{1};
        for (auto& agents : frames) {
            agents.resize(count);
            for (Agent& agent : agents)
                for (const auto input : twelve::inputs) agent.*input = dice.between(0, 1);
        }
    }
    std::vector<Agent>& next() { return frames[turn++ % 4]; }
};

inline std::shared_ptr<std::vector<urge::Reasoner<Agent>>> reasoners_of(const urge::Brain<Agent>& brain) {
    auto minds = std::make_shared<std::vector<urge::Reasoner<Agent>>>();
    minds->reserve(agent_count);
    while (minds->size() < agent_count) minds->emplace_back(brain);
    return minds;
}

template <class Score>
void add_baseline(const char* name, Population& population, const urge::Brain<Agent>& brain, Score score) {
    urge::Reasoner reasoner{brain};
    Agent judged;
    for (const Agent& agent : population.frames[0]) {
        for (const auto input : twelve::inputs) judged.*input = agent.*input;
        reasoner.tick(judged, dt);
        const twelve::Scores scores = score(agent);
        require(scores[twelve::best_of(scores)] - scores[judged.doing] < 1e-6F, "a baseline picks another winner");
    }
    bench::measure(name, agent_count,
                   [&population, score, minds = std::make_shared<std::vector<twelve::Mind>>(agent_count)] {
                       std::vector<Agent>& agents = population.next();
                       for (std::size_t i = 0; i < agent_count; ++i)
                           (*minds)[i].run(agents[i], twelve::best_of(score(agents[i])), dt);
                   });
}

inline void add_reasoners(const char* name, Population& population, const urge::Brain<Agent>& brain) {
    bench::measure(name, agent_count, [&population, minds = reasoners_of(brain)] {
        std::vector<Agent>& agents = population.next();
        for (std::size_t i = 0; i < agent_count; ++i) (*minds)[i].tick(agents[i], dt);
    });
}

/// As the allocator sees it, with its own overhead.
inline std::size_t bytes_in_use() { return mallinfo2().uordblks + mallinfo2().hblkhd; }

} // namespace contest
