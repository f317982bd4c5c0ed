// Ticks large and deep brains on a fibre, and fails if one takes more than 32 KiB of its stack.
#include "cats.hpp"

#include <string>
#include <ucontext.h>
#include <vector>

namespace {
using hosts::Cat;
using urge::Expression;
using urge::Graph;
using urge::Rule;

constexpr int levels = 60;

urge::Vocabulary<Cat> vocabulary() {
    urge::Vocabulary<Cat> words;
    words.source("hunger", &Cat::hunger);
    words.source("ray", &Cat::greed);
    words.source("distance", [](const Cat& cat, int bowl) { return cat.distances[static_cast<std::size_t>(bowl)]; });
    for (int i = 0; i < levels; ++i)
        words.targets("set" + std::to_string(i), [](const Cat& /*self*/) { return std::array{1}; });
    words.action("eat", hosts::Eat{});
    return words;
}

Expression named(const std::string& name) { return {.rule = Rule::name, .name = name}; }
Expression product(const Expression& a, const Expression& b) { return {.rule = Rule::mul, .operands = {a, b}}; }

Graph with_inputs() {
    return {.interval = 0,
            .inputs = {{.name = "hunger"}, {.name = "ray", .costly = true}, {.name = "distance", .of = "set0"}}};
}

Graph wide(int count, bool targets) {
    Graph graph = with_inputs();
    Expression curved{.rule = Rule::keys,
                      .operands = {named("hunger")},
                      .keys = {{0, 0}, {0.2F, 1}, {0.4F, 0}, {0.6F, 1}, {1, 0.5F}}};
    for (const urge::Shape shape :
         {urge::Shape::logit, urge::Shape::polynomial, urge::Shape::sine, urge::Shape::logistic})
        curved = {.rule = Rule::shape, .operands = {curved}, .shape = shape};
    graph.considerations = {{"appetite", curved}};
    for (int i = 0; i < count; ++i) {
        const Expression own = product(named("appetite"), {.value = static_cast<float>(i + 2)});
        graph.options.push_back({.name = std::to_string(i),
                                 .score = targets ? product(own, named("distance")) : own,
                                 .for_each = targets ? "set0" : "",
                                 .actions = {{"eat"}}});
    }
    return graph;
}

/// Shells inside shells, each with targets. Once the cat has eaten, they wait for the cooldown.
Graph deep(int count, bool targets) {
    Graph::Option option{.name = "eat",
                         .score = named("hunger"),
                         .cooldown = 100,
                         .claim = Graph::Claim{.pool = "bowl"},
                         .actions = {{"eat"}}};
    const Graph::Option leave{.name = "leave", .score = Expression{}, .actions = {{"eat"}}, .final = true};
    for (int i = 0; i < count; ++i)
        option = {.name = "in",
                  .for_each = targets ? "set" + std::to_string(i) : "",
                  .until_done = true,
                  .options = {option, leave}};
    Graph graph = with_inputs();
    graph.options = {option};
    return graph;
}

/// Each costly value is computed only if the one before it asks.
Graph chained() {
    Graph graph = with_inputs();
    std::string last = "ray";
    for (int i = 0; i < 100; ++i) {
        Expression value = named(last);
        for (int j = 0; j < 10; ++j)
            value = product(
                {.rule = Rule::max, .operands = {named("hunger"), {.value = static_cast<float>(i * 10 + j) / 1000}}},
                value);
        last = "c" + std::to_string(i);
        graph.considerations.push_back({last, value});
    }
    graph.options = {{.name = "eat", .score = named(last)}};
    return graph;
}

template <class Work>
std::size_t stack_of(const Work& work) {
    constexpr char paint = 0x5A;
    std::vector<char> stack(std::size_t{4} << 20U, paint);
    static const Work* running;
    running = &work;
    ucontext_t home;
    ucontext_t fibre;
    getcontext(&fibre);
    fibre.uc_stack.ss_sp = stack.data();
    fibre.uc_stack.ss_size = stack.size();
    fibre.uc_link = &home;
    makecontext(&fibre, [] { (*running)(); }, 0);
    swapcontext(&home, &fibre);
    running = nullptr;
    return static_cast<std::size_t>(stack.end() -
                                    std::find_if(stack.begin(), stack.end(), [](char c) { return c != paint; }));
}

/// The most that a reasoner's tick takes, and a crowd's.
std::array<std::size_t, 2> stacks_of(const Graph& graph) {
    const urge::Brain<Cat> brain = *urge::compile(graph, vocabulary());
    std::vector<Cat> cats(130, {.hunger = 1});
    urge::Coordinator own;
    urge::Reasoner mind{brain, {.coordinator = &own}};
    std::array<std::size_t, 2> most{stack_of([&] {
        for (int frame = 0; frame < 5; ++frame) mind.tick(cats[0], 1);
    })};
    hosts::expect(!mind.current().empty(), "the cat does nothing");
    for (const unsigned lanes : {4U, 8U, 16U}) {
        urge::Coordinator house;
        urge::Crowd crowd{brain, cats.size(), {.coordinator = &house, .most_lanes = lanes}};
        most[1] = std::max(most[1], stack_of([&] {
                               for (int frame = 0; frame < 5; ++frame)
                                   crowd.tick(cats, 1, [](std::size_t count, const urge::Job& job) {
                                       while (count != 0) job(--count);
                                   });
                           }));
    }
    return most;
}

} // namespace

int main() {
    std::vector<Graph> graphs{chained()};
    for (const bool targets : {false, true}) {
        for (const int count : {1, 10, 15, 20, 25, 30, 35, 40, 120, 300, 800, 1200, 4096})
            graphs.push_back(wide(count, targets));
        for (const int count : {2, 3, 4, 5, 6, 7, 8, levels}) graphs.push_back(deep(count, targets));
    }
    std::array<std::size_t, 2> most{};
    for (const Graph& graph : graphs) {
        const auto [reasoner, crowd] = stacks_of(graph);
        most = {std::max(most[0], reasoner), std::max(most[1], crowd)};
    }
    const bool fits = std::max(most[0], most[1]) <= std::size_t{32} * 1024;
    std::printf("%s: a reasoner's tick takes %zu bytes of stack at most, and a crowd's %zu\n",
                fits ? "Passed" : "Failed", most[0], most[1]);
    return fits ? 0 : 1;
}
