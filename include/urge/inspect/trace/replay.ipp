#pragma once

#include "replay.hpp"
#include "replay_mind.hpp"
#include <urge/core/wording.hpp>
#include <urge/inspect/explain/explainer.hpp>

namespace urge::detail {

URGE_FUNC Vector<String> decide_again(const Brain<Situation>& brain, const Trace::Decision& decision,
                                      Observer& observer) {
    ReplayMind replayed{*Access::compiled(brain), decision.history, decision.agent};
    Gaps gaps;
    preview_decision(replayed.tick_context(&gaps), replayed.mind(), &decision.situation, observer);
    Vector<String> names;
    for (const auto& gap : gaps) names.push_back(gap.first);
    return names;
}

URGE_FUNC String not_recorded(const Vector<String>& names) {
    return join("not in the trace, and so taken as default or empty: ", listed(names, ", ", printable));
}

URGE_FUNC Explanation replay_decision(const Brain<Situation>& brain, const Trace::Decision& decision) {
    Explainer explainer{brain};
    const Vector<String> gaps = decide_again(brain, decision, explainer);
    Explanation explanation = explainer.last();
    if (!gaps.empty()) explanation.notes.push_back(not_recorded(gaps));
    return explanation;
}

} // namespace urge::detail
