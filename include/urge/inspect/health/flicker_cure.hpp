#pragma once

#include <urge/core/wording.hpp>
#include <urge/decide/bind/compiled_brain.hpp>

namespace urge::detail {

/// What would stop flicker between two sibling options. `second` is no_index for idleness, and `why` is the
/// commonest reason for which they were interrupted.
[[nodiscard]] inline String cure_for(const CompiledBrain& brain, Index first, Index second, Ended why, Micros brief) {
    const OptionCode& a = brain.program.options[first];
    if (why == Ended::target_lost)
        return "its target keeps leaving the set and coming back; keep a target listed for longer";
    if (why == Ended::seat_lost) return "its seat keeps changing hands; raise the claim's takeover, or add a commit";

    const auto steady = [](const OptionCode& option) {
        return join("give ", printable(option.path),
                    option.threshold > 0 ? option.source->inertia > 0 ? " more inertia" : " inertia"
                                         : " a threshold and inertia",
                    ", so that it is harder to enter than to stay, or a commit");
    };
    if (second == no_index) return steady(a);
    const OptionCode& b = brain.program.options[second];
    const Expression& rank_a = a.source->rank;
    const Expression& rank_b = b.source->rank;
    const bool fixed_ranks = rank_a.rule == Rule::constant && rank_b.rule == Rule::constant;
    if (fixed_ranks && rank_a.value != rank_b.value)
        return "they differ in rank, so " + steady(rank_a.value > rank_b.value ? a : b);
    if (!fixed_ranks && a.rank_node != b.rank_node)
        return "their ranks vary, and inertia does not act across ranks; let the rank use running(), or add a cooldown";

    const Group& group = brain.program.groups[a.parent == no_index ? 0 : brain.program.options[a.parent].inner];
    if (group.by != By::highest && group.reroll <= brief) return "they are drawn afresh too often; raise reroll";
    if (group.by == By::random) return "an even draw ignores scores; add a commit";
    const bool lacks_a = a.source->inertia == 0;
    const bool lacks_b = b.source->inertia == 0 && first != second;
    const String both = first == second ? printable(a.path) : join(printable(a.path), " and ", printable(b.path));
    if (!lacks_a && !lacks_b) return join("raise the inertia of ", both, ", or add a commit");
    return join("give ", lacks_a && lacks_b ? both : printable(lacks_a ? a.path : b.path),
                " inertia; 0.25 is a good start");
}

} // namespace urge::detail
