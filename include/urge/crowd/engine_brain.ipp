#pragma once

#include "engine.hpp"
#include "snapshot.hpp"
#include "turn.hpp"
#include <urge/decide/save/change_brain.hpp>
#include <urge/decide/seats/membership.hpp>

namespace urge::detail {

URGE_FUNC void CrowdEngine::set_brain(const Agents& agents, void* world, const SharedBrain& brain) {
    if (!is_allowed("set_brain") || (locks_ == 0 && !matches(agents))) return;
    next_brain_ = brain;
    if (locks_ == 0) change_brain(agents, world);
}

/// All the callbacks come first, so that after one has thrown the change can be taken up again.
URGE_FUNC void CrowdEngine::change_brain(const Agents& agents, void* world) {
    while (next_brain_) [[unlikely]] {
        const SharedBrain brain = next_brain_;
        const auto lock = lock_rows(&agents);
        for (std::size_t row = 0; row < store_.size(); ++row) {
            const MindView mind = store_.touch(row);
            const Index kept = levels_that_survive(mind, *brain);
            if (kept == mind->depth) continue;
            AgentCopy copy;
            const AgentLocator locator{agents.find, agents.range, row, &copy};
            TickContext current = tick_context(world, row);
            current.locator = &locator;
            const Calling calling{*mind};
            mind->set(Mind::displaced);
            mind->set(Mind::decide_soon);
            Lifecycle{current, mind, nullptr}.stop_from(kept);
        }
        move_minds({brain, plan_.block});
        if (next_brain_ == brain) next_brain_ = nullptr;
    }
}

/// If it throws, every mind is still where it was.
URGE_FUNC void CrowdEngine::move_minds(CrowdPlan plan) {
    const CompiledBrain& next = *plan.brain;
    RowStore store{next};
    store.reserve(store_.capacity());
    PendingDecisions decisions{next};
    prepare_for(next, decisions);
    expect_change(seats_.get(), room_, *brain(), next);
    std::size_t started = 0;
    const Finally after_throw{[&] {
        while (started != 0) store.mind(--started).abandon();
    }};
    for (const TickContext current = tick_context(nullptr); started < store_.size(); ++started) {
        const MindView from = store_.mind(started);
        if (from->member != no_index) Claims{current, from}.stop_waiting();
        start_move(from, store.push(), now());
    }
    started = 0;

    const bool retimed = next.program.interval != brain()->program.interval;
    for (std::size_t row = 0; row < store_.size(); ++row) {
        const MindView to = store.mind(row);
        finish_move(store_.mind(row), to);
        join_coordinator(to, seats_.get());
        // Rows that were spread over the old interval would bunch in a longer one.
        if (retimed && to->has(Mind::started) && !to->has(Mind::own_interval))
            to->next_decision = now() + part_of(to->interval, even_phase(row, store_.size()));
    }
    store.inherit(store_);
    store_ = std::move(store);
    plan_ = std::move(plan);
    decisions_ = std::move(decisions);
}

} // namespace urge::detail
