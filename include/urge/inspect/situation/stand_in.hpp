#pragma once

#include "situation.hpp"
#include <urge/decide/reasoner.hpp>

// Runs any Graph through the real engine with no game code: the agent is a Situation.
namespace urge {
namespace detail {

/// The inputs and sets that a decision asked for and the situation left out. A tool may pass one as the world.
using Gaps = Map<String, bool>;

/// The same brain, in which `finish` can end any option.
[[nodiscard]] SharedBrain finishable(const SharedBrain& brain, bool keep_actions);

/// The stand-in for a brain that is known to be valid.
[[nodiscard]] Brain<Situation> stand_in_for(const CompiledBrain& brain);

void finish(MindRef mind, ActionStatus outcome);

} // namespace detail

/// A brain that needs no game code: it reads a Situation, has no actions, and an option runs until it is replaced or
/// told to `finish`. Its graph has lost its actions and the names and parameters of its sources.
Result<Brain<Situation>> stand_in(Graph graph);

template <class Agent, class... World>
[[nodiscard]] Brain<Situation> stand_in(const Brain<Agent, World...>& brain) {
    if constexpr (std::is_same_v<Brain<Agent, World...>, Brain<Situation>>) {
        return brain;
    } else {
        return detail::stand_in_for(*detail::Access::compiled(brain));
    }
}

/// The same brain on the game's own inputs, but with no actions: an option runs until it is replaced or told to finish.
template <class Agent, class... World>
[[nodiscard]] Brain<Agent, World...> without_actions(const Brain<Agent, World...>& brain) {
    return detail::Access::make<Brain<Agent, World...>>(detail::finishable(detail::Access::compiled(brain), false));
}

/// Finds unknown and misplaced names, and repeated ids. Each problem's pointer leads into the situation's JSON form.
Result<> validate(const Brain<Situation>& brain, const Situation& situation);

/// Begins the option at `path` and those around it, each with its set's first target, whatever their scores.
Result<> assume_running(Reasoner<Situation>& reasoner, const Situation& situation, std::string_view path);

/// Makes whichever option is innermost at the end of the next tick report `outcome`.
/// For a brain from `stand_in` or `without_actions`, or that of a Scenario.
template <class Agent, class... World>
void finish(Reasoner<Agent, World...>& reasoner, ActionStatus outcome) {
    detail::finish(detail::Access::core(reasoner).mind(), outcome);
}

} // namespace urge
