#pragma once

#include "explanation.hpp"
#include <urge/inspect/situation/stand_in.hpp>

namespace urge {

template <class Agent, class... World>
class Row;

namespace detail {

/// The decision that an agent would make now. Without `terms`, scores are not broken down.
[[nodiscard]] Explanation explain_now(const TickContext& tick_context, MindRef mind, const void* agent, bool terms);

/// With `brief`, it keeps only what BestChoices does.
[[nodiscard]] Explanation explain_first(const Brain<Situation>& brain, const Situation& situation,
                                        const Premise& premise, bool brief = false);

template <class ReasonerOrRow, class Agent>
[[nodiscard]] Explanation previewed(const ReasonerOrRow& reasoner, const Agent& agent, void* world) {
    const auto& core = Access::core(reasoner);
    return explain_now(core.tick_context(world), core.mind(), address_in_memory(agent), true);
}

} // namespace detail

/// What a live agent would decide as things stand, and why. It changes nothing.
template <class Agent, class... World>
[[nodiscard]] Explanation explain(const Reasoner<Agent, World...>& reasoner, const std::type_identity_t<Agent>& agent,
                                  const std::type_identity_t<World>&... world) {
    return detail::previewed(reasoner, agent, detail::address_of(world...));
}

/// The same, for a row of a Crowd.
template <class Agent, class... World>
[[nodiscard]] Explanation explain(const Row<Agent, World...>& row, const std::type_identity_t<Agent>& agent,
                                  const std::type_identity_t<World>&... world) {
    return detail::previewed(row, agent, detail::address_of(world...));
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
    return detail::explain_first(stand_in(brain), situation, premise);
}

} // namespace urge
