#pragma once

#include "trace.hpp"
#include <urge/inspect/explain/explain.hpp>

namespace urge {

namespace detail {

/// Makes a recorded decision again, and returns the inputs and sets that it needed and the trace lacks.
Vector<String> decide_again(const Brain<Situation>& brain, const Trace::Decision& decision, Observer& observer);

[[nodiscard]] String not_recorded(const Vector<String>& names);

[[nodiscard]] Explanation replay_decision(const Brain<Situation>& brain, const Trace::Decision& decision);

} // namespace detail

/// A recorded decision as `brain` makes it, from the recorded inputs, timers, draws and seats. Inputs and sets are
/// matched by name, and options by path. For many decisions, pass a `stand_in`.
template <class Agent, class... World>
[[nodiscard]] Explanation replay(const Brain<Agent, World...>& brain, const Trace::Decision& decision) {
    return detail::replay_decision(stand_in(brain), decision);
}

} // namespace urge
