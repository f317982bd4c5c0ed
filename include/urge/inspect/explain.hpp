#pragma once

#include "explainer.hpp"
#include "stand_in.hpp"

namespace urge {

template <class Agent, class... World>
class Row;

namespace detail {

template <class ReasonerOrRow, class Agent>
[[nodiscard]] Explanation rehearsed(const ReasonerOrRow& reasoner, const Agent& agent, void* world, bool terms) {
    Explainer explainer{reasoner.brain()};
    const auto& thinker = Access::core(reasoner);
    rehearse(thinker.setting(world), thinker.mind(), address_in_memory(agent), explainer);
    return explainer.last(terms);
}

} // namespace detail

/// What a live agent would decide as things stand, and why. It changes nothing.
template <class Agent, class... World>
[[nodiscard]] Explanation explain(const Reasoner<Agent, World...>& reasoner, const std::type_identity_t<Agent>& agent,
                                  const std::type_identity_t<World>&... world) {
    return detail::rehearsed(reasoner, agent, detail::address_of(world...), true);
}

/// The same, for a row of a Crowd.
template <class Agent, class... World>
[[nodiscard]] Explanation explain(const Row<Agent, World...>& row, const std::type_identity_t<Agent>& agent,
                                  const std::type_identity_t<World>&... world) {
    return detail::rehearsed(row, agent, detail::address_of(world...), true);
}

/// The first decision of the game's own agent, and why. No action runs.
template <class Agent, class... World>
    requires(!std::is_same_v<Agent, Situation>)
[[nodiscard]] Explanation explain(const Brain<Agent, World...>& brain, const std::type_identity_t<Agent>& agent,
                                  const std::type_identity_t<World>&... world) {
    return explain(Reasoner<Agent, World...>{brain}, agent, world...);
}

/// The first decision in a situation, and why. None of the game's code runs. For many situations, pass a `stand_in`.
template <class Agent, class... World>
[[nodiscard]] Explanation explain(const Brain<Agent, World...>& brain, const Situation& situation,
                                  const Premise& premise = {}) {
    Reasoner<Situation> reasoner{stand_in(brain), {.seed = premise.seed}};
    Result<> ready = validate(reasoner.brain(), situation);
    if (ready && !premise.running.empty()) ready = assume_running(reasoner, situation, premise.running);
    if (!ready) return {.problem = ready.error().message()};
    return detail::rehearsed(reasoner, situation, nullptr, premise.terms);
}

} // namespace urge
