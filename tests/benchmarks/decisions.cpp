// What one decision costs, lifecycle included, beside the same brain written by hand.
#include "baselines.hpp"
#include "ratios.hpp"
#include "tactics.hpp"

#include <malloc.h>

namespace {

using twelve::Agent;

constexpr std::size_t agent_count = 100'000;
constexpr float dt = 0.25F;

void require(bool condition, const char* failure) {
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
urge::Brain<Agent> twelve_brain(int copies, bool lambdas = false) {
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

    Population() {
        support::Dice dice{1};
        for (auto& agents : frames) {
            agents.resize(agent_count);
            for (Agent& agent : agents)
                for (const auto input : twelve::inputs) agent.*input = dice.between(0, 1);
        }
    }
    std::vector<Agent>& next() { return frames[turn++ % 4]; }
};

std::shared_ptr<std::vector<urge::Reasoner<Agent>>> reasoners_of(const urge::Brain<Agent>& brain) {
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

void add_reasoners(const char* name, Population& population, const urge::Brain<Agent>& brain) {
    bench::measure(name, agent_count, [&population, minds = reasoners_of(brain)] {
        std::vector<Agent>& agents = population.next();
        for (std::size_t i = 0; i < agent_count; ++i) (*minds)[i].tick(agents[i], dt);
    });
}

/// Three of the twelve options, scored for each of `count` targets. The item is one target.
void add_targets(Population& population, std::uint32_t count) {
    struct Seeker {
        const Agent* targets;
    };
    const auto set = urge::targets("targets", [count](const Seeker&) { return std::views::iota(0U, count); });
    std::vector<urge::Consideration<Seeker, std::uint32_t>> inputs;
    inputs.reserve(16);
    for (std::size_t i = 0; i < 16; ++i)
        inputs.emplace_back(set.input("i" + std::to_string(i),
                                      [member = twelve::inputs[i]](const Seeker& self, std::uint32_t target) {
                                          return self.targets[target].*member;
                                      },
                                      {0, 1}));
    const auto option = [&](std::size_t i) {
        return urge::option("o" + std::to_string(i), score_of(i, inputs)).for_each(set);
    };
    const auto mind =
        std::make_shared<urge::Reasoner<Seeker>>(urge::brain(option(0), option(1), option(2)).interval(0));
    bench::measure("targets/" + std::to_string(count), agent_count, [&population, mind, count] {
        const std::vector<Agent>& agents = population.next();
        for (std::size_t first = 0; first < agent_count; first += count) mind->tick(Seeker{&agents[first]}, dt);
    });
}

/// The item is one decision.
template <bool positions_innermost>
void add_tactics(const std::string& name) {
    support::Dice dice{2};
    const auto units = std::make_shared<std::vector<tactics::Unit>>();
    const auto mind = std::make_shared<urge::Reasoner<tactics::Unit>>(tactics::brain<positions_innermost>());
    while (units->size() < 64) {
        tactics::Unit copy = units->emplace_back(dice);
        tactics::by_hand<positions_innermost>(copy);
        mind->tick(units->back(), dt);
        require(copy.pick == units->back().pick, "the tactics baseline picks another winner");
    }
    bench::measure(name + "/urge", units->size(), [=] {
        for (tactics::Unit& unit : *units) mind->tick(unit, dt);
    });
    bench::measure(name + "/by hand", units->size(), [=] {
        for (tactics::Unit& unit : *units) tactics::by_hand<positions_innermost>(unit);
    });
}

/// As the allocator sees it, with its own overhead.
double bytes_per_reasoner(const urge::Brain<Agent>& brain) {
    const auto in_use = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
    const std::size_t before = in_use();
    const auto minds = reasoners_of(brain);
    return static_cast<double>(in_use() - before) / agent_count;
}

} // namespace

int main(int argc, char** argv) {
    Population population;
    const auto brain = twelve_brain(1);
    const twelve::VirtualGraph graph;
    const double bytes = bytes_per_reasoner(brain);
    add_reasoners("twelve/urge", population, brain);
    add_reasoners("twelve/urge, with lambdas", population, twelve_brain(1, true));
    add_reasoners("twelve/urge, ten times the options", population, twelve_brain(10));
    add_baseline("twelve/virtual graph", population, brain, [&](const Agent& agent) { return graph(agent); });
    add_baseline("twelve/by hand, with branches", population, brain,
                 [](const Agent& agent) { return twelve::by_hand<true>(agent); });
    add_baseline("twelve/by hand, branch-free", population, brain,
                 [](const Agent& agent) { return twelve::by_hand<false>(agent); });
    add_reasoners("twelve/urge, no decision due", population, brain.interval(1e9));
    for (const std::uint32_t count : {10U, 100U, 1000U}) add_targets(population, count);
    add_tactics<true>("ability, enemy, position");
    add_tactics<false>("position, enemy, ability");

    const bench::Ratios ratios{argc, argv};
    ratios.show("urge / branch-free (goal: at most 1.5)", "twelve/urge", "twelve/by hand, branch-free");
    ratios.show("the same, with lambdas for sources", "twelve/urge, with lambdas", "twelve/by hand, branch-free");
    ratios.show("urge / with branches", "twelve/urge", "twelve/by hand, with branches");
    ratios.show("virtual graph / urge (goal: at least 4)", "twelve/virtual graph", "twelve/urge");
    ratios.show("120 options / 12 options (goal: at most 10)", "twelve/urge, ten times the options", "twelve/urge");
    ratios.show("cost per target, of 1,000 / of 100 (goal: at most 1)", "targets/1000", "targets/100");
    for (const std::string order : {"ability, enemy, position", "position, enemy, ability"})
        ratios.show((order + ": urge / by hand (goal: at most 1.5)").c_str(), order + "/urge", order + "/by hand");
    std::printf("%-60s %6.0f\n", "bytes per reasoner, heap included (goal: at most 256)", bytes);
}
