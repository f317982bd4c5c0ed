#pragma once

#include <urge/inspect/situation/stand_in.hpp>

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
Result<String> plot_stand_in(const Brain<Situation>& plain, const PlotSettings& settings);
} // namespace detail

/// An SVG picture of each curve of a brain, below a map of which option wins where. None of the game's code runs.
template <class Agent, class... World>
Result<String> plot(const Brain<Agent, World...>& brain, const PlotSettings& settings = {}) {
    return detail::plot_stand_in(stand_in(brain), settings);
}

} // namespace urge
