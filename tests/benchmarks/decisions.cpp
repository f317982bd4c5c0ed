// What one decision costs, lifecycle included, beside the same brain written by hand.
#include "contest.hpp"
#include "tactics.hpp"

namespace {

using namespace contest;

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

double bytes_per_reasoner(const urge::Brain<Agent>& brain) {
    const std::size_t before = bytes_in_use();
    const auto minds = reasoners_of(brain);
    return static_cast<double>(bytes_in_use() - before) / agent_count;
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
