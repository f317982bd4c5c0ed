#pragma once

#include "decide_alone.hpp"
#include "moment.hpp"
#include "ranking.hpp"

namespace urge::detail {

URGE_FUNC void preview_decision(TickContext tick_context, MindRef mind, const void* agent, Observer& observer) {
    tick_context.observer = &observer;
    tick_context.hypothetical = true;
    const Buffer scratch{tick_context.brain->scratch.block_size()};
    Decision decision;
    decide_alone(tick_context, mind, const_cast<void*>(agent), scratch.data(), decision); // Sources take it as const.
    observer.on_moment({tick_context, mind, const_cast<void*>(agent), decision.chain});
    observer.on_decision(event_of(tick_context, *mind, decision.chain));
}

URGE_FUNC Vector<Choice> top_choices(const TickContext& tick_context, MindRef mind, const void* agent,
                                     std::size_t count) {
    Ranking ranking{*mind.brain};
    preview_decision(tick_context, mind, agent, ranking);
    return std::move(ranking).top(count);
}

} // namespace urge::detail
