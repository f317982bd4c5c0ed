#pragma once

#include "best_choices.hpp"
#include "explain.hpp"
#include <urge/decide/bind/compiled_brain.hpp>

namespace urge::detail {

URGE_FUNC Explanation explain_now(const TickContext& tick_context, MindRef mind, const void* agent, bool terms) {
    auto explainer = Access::make<Explainer>(mind.brain->shared_from_this());
    preview_decision(tick_context, mind, agent, explainer);
    return explainer.last(terms);
}

URGE_FUNC Explanation explain_first(const Brain<Situation>& brain, const Situation& situation, const Premise& premise,
                                    bool brief) {
    Reasoner<Situation> reasoner{brain, {.seed = premise.seed}};
    Result<> ready = validate(brain, situation);
    if (ready && !premise.running.empty()) ready = assume_running(reasoner, situation, premise.running);
    if (!ready) return {.problem = ready.error().message()};
    const ReasonerCore& core = Access::core(reasoner);
    if (!brief) return explain_now(core.tick_context(nullptr), core.mind(), &situation, premise.terms);
    Explainer explainer{brain};
    BestChoices best{*core.brain(), explainer};
    preview_decision(core.tick_context(nullptr), core.mind(), &situation, best.winner);
    preview_decision(core.tick_context(nullptr), core.mind(), &situation, best);
    return explainer.last(false);
}

} // namespace urge::detail
