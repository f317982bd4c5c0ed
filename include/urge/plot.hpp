#pragma once

// Pictures of a brain, as SVG. It needs only the standard library.

#include "inspect/plot/map.hpp"
#include "urge.hpp"

namespace urge {

/// What a map of the winning option shows.
struct PlotSettings {
    struct Axis {
        String input{};
        std::optional<Range> range{}; ///< By default, the input's own.
    };

    Vector<Axis> axes{};   ///< One or two; none for no map.
    Situation situation{}; ///< All else that the agent senses.
    Premise premise{};
    unsigned cells = 120; ///< Along each axis, from 2 to 1,000.
};

namespace detail {

inline Result<Sweep> sweep_of(const Blueprint& brain, const PlotSettings::Axis& axis, unsigned cells) {
    const Index index = Names::find(brain.names.inputs, axis.input);
    if (index == no_index)
        return Error{join("unknown input ", in_quotes(axis.input), "; expected one of the brain's inputs",
                          hint_among(axis.input, brain.names.inputs))};
    const Graph::Input& input = brain.graph.inputs[index];
    if (!axis.range && range_of(input) == Range{})
        return Error{join("the input ", in_quotes(axis.input), " has no \"range\"; expected one for the plot")};
    if (axis.range && !(is_finite(axis.range->min) && is_finite(axis.range->max) && axis.range->min < axis.range->max))
        return Error{join("the range for ", in_quotes(axis.input), " must be two finite numbers, the lower first")};
    return Sweep{input, axis.range.value_or(range_of(input)), cells};
}

} // namespace detail

/// An SVG picture of each curve of a brain, below a map of which option wins where. None of the game's code runs.
template <class Agent, class... World>
Result<String> plot(const Brain<Agent, World...>& brain, const PlotSettings& settings = {}) {
    using namespace detail;
    if (settings.axes.size() > 2) return Error{join("a map takes one or two inputs, not ", settings.axes.size())};
    if (settings.cells < 2 || settings.cells > 1000)
        return Error{join("a map has from 2 to 1,000 cells along an axis, not ", settings.cells)};
    const Brain<Situation> plain = stand_in(brain);
    const Blueprint& blueprint = *Access::blueprint(plain);
    Vector<Sweep> sweeps;
    for (const PlotSettings::Axis& axis : settings.axes) {
        const Result<Sweep> sweep = sweep_of(blueprint, axis, settings.cells);
        if (!sweep) return sweep.error();
        if (!sweeps.empty() && sweeps[0].name() == axis.input)
            return Error{join("the input ", in_quotes(axis.input), " is given twice; expected two different ones")};
        sweeps.push_back(*sweep);
    }
    Svg svg;
    if (!sweeps.empty()) {
        WinnerMap map{plain, settings.situation, settings.premise, svg};
        const Result<> drawn = sweeps.size() == 1 ? map.draw(sweeps[0]) : map.draw(sweeps[0], sweeps[1]);
        if (!drawn) return drawn.error();
    }
    CurveGallery{blueprint.graph, blueprint.names, svg}.draw();
    return svg.finished();
}

} // namespace urge
