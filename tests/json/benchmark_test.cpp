#include "support/support.hpp"

#include "benchmarks/twelve_options.hpp"

#include <urge/json.hpp>

namespace benchmark_test {
using urge::Expression;
using urge::Rule;

Expression expression_of(const twelve::Factor& factor) {
    const Expression x{.rule = Rule::name, .name = 'i' + std::to_string(factor.input)};
    if (factor.kind == twelve::gate) return {.rule = Rule::gt, .operands = {x, {.value = factor.level}}};
    if (factor.kind == twelve::logistic)
        return {.rule = Rule::shape,
                .operands = {x},
                .shape = urge::Shape::logistic,
                .settings = {.exponent = factor.level, .x_shift = factor.x_shift}};
    Expression curve{.rule = factor.kind == twelve::points ? Rule::points : Rule::keys, .operands = {x}};
    for (const twelve::Knot& knot : factor.knots) curve.keys.push_back({knot.x, knot.y, knot.slope, knot.slope});
    return curve;
}

TEST_CASE("the benchmarks' constants are the brain of benchmark.json") {
    urge::Graph graph{.name = "benchmark", .interval = 0};
    for (std::size_t i = 0; i < std::size(twelve::inputs); ++i)
        graph.inputs.push_back({.name = 'i' + std::to_string(i), .range = urge::Range{0, 1}});
    for (std::size_t i = 0; i < twelve::option_count; ++i) {
        Expression score{.rule = Rule::mul};
        for (const twelve::Factor& factor : twelve::factors[i]) score.operands.push_back(expression_of(factor));
        graph.options.push_back(
            {.name = 'o' + std::to_string(i), .score = score, .actions = {{.name = 'a' + std::to_string(i)}}});
    }
    CHECK(*urge::to_json(graph) ==
          *urge::to_json(*urge::load_graph(URGE_SOURCE_DIR "/tests/benchmarks/benchmark.json")));
}

} // namespace benchmark_test
