#pragma once

#include "explain.hpp"
#include "trace.hpp"

namespace urge {

namespace detail {

/// Makes a recorded decision again, and returns the inputs and sets that it needed and the trace lacks.
inline Vector<String> decide_again(const Brain<Situation>& brain, const Trace::Decision& decision, Observer& observer) {
    Revival revival{*Access::blueprint(brain), decision.history, decision.agent};
    Gaps gaps;
    rehearse(revival.setting(&gaps), revival.mind(), &decision.situation, observer);
    Vector<String> names;
    for (const auto& gap : gaps) names.push_back(gap.first);
    return names;
}

[[nodiscard]] inline String not_recorded(const Vector<String>& names) {
    return join("not in the trace, and so taken as default or empty: ", listed(names, ", ", printable));
}

} // namespace detail

/// A recorded decision as `brain` makes it, from the recorded inputs, timers, draws and seats. Inputs and sets are
/// matched by name, and options by path. For many decisions, pass a `stand_in`.
template <class Agent, class... World>
[[nodiscard]] Explanation replay(const Brain<Agent, World...>& brain, const Trace::Decision& decision) {
    const Brain<Situation> plain = stand_in(brain);
    Explainer explainer{plain};
    const Vector<String> gaps = detail::decide_again(plain, decision, explainer);
    Explanation explanation = explainer.last();
    if (!gaps.empty()) explanation.notes.push_back(detail::not_recorded(gaps));
    return explanation;
}

} // namespace urge
