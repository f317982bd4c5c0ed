#pragma once

#include "kernels.hpp"
#include "members.hpp"
#include "routine_option.hpp"
#include <urge/decide/brain.hpp>
#include <urge/decide/choose/decide_alone.hpp>
#include <urge/program/packer.hpp>

namespace urge::detail {

/// With only these settings, and no failure to wait out, the top score wins whatever the agent has done.
inline constexpr SettingSet score_settings{"name",    "note", "score",       "weight",  "threshold",
                                           "inertia", "rank", "retry_after", "actions", "final"};

/// What a crowd works out once about its brain.
struct CrowdPlan {
    SharedBrain brain;
    BlockKernels block;
    Kernels kernels;
    /// By option: the cheap segments of the agent's own scope that a decision needs while it runs. The last entry is
    /// for every decision.
    Vector<Vector<Index>> certain{};
    MemberReads members{};
    /// These two are only for a plain brain. The first routine option is for doing nothing.
    Vector<Contender> contenders{};
    Vector<RoutineOption> routine_options{};
    bool is_all_simple = true;
    bool has_inertia = false;
    bool has_history = false; ///< The top score may lose to a commit, a timer or a disabled option.

    CrowdPlan(SharedBrain compiled, const BlockKernels& chosen)
        : brain(std::move(compiled)), block(chosen), kernels(brain->program.kernels) {
        const Program& program = brain->program;
        kernels.run_wide = block.run_wide;
        for (const OptionCode& option : program.options)
            certain.push_back(option.inner == no_index || option.scope != 0 ? Vector<Index>{}
                                                                            : segments_of(option.inner));
        certain.push_back(segments_of(0));
        members = MemberReads{*brain, certain.back()};
        if (program.groups[0].plain.empty()) return;

        Vector<Index> order = program.groups[0].options;
        const auto tier = [&](Index id) { return static_cast<Index>(program.groups[0].plain[id].key >> 48U); };
        sort_by(order, tier);
        for (const Index id : order) {
            const OptionCode& option = program.options[id];
            const bool outranks = id != order[0] && tier(id) != tier(order[contenders.size() - 1]);
            contenders.push_back({option.score.slot[wide], option.threshold, option.boost, static_cast<float>(id + 1),
                                  outranks, outranks || option.threshold != 0 || option.boost != 1});
            has_inertia = has_inertia || option.boost != 1;
            has_history = has_history || !option.given.is_within(score_settings) ||
                          brain->options[id].timers[blocked_timer] != 0 || brain->options[id].uses_bar_table;
        }
        routine_options.emplace_back();
        for (Index id = 0; id < brain->options.size(); ++id)
            is_all_simple =
                routine_options.emplace_back(program.options[id], brain->options[id], id).simple && is_all_simple;
    }

private:
    [[nodiscard]] Vector<Index> segments_of(Index index) const {
        const Program& program = brain->program;
        Vector<Index> segments = program.groups[index].segments;
        for (const Index id : program.groups[index].options)
            if (const OptionCode& option = program.options[id];
                option.rank.segment != no_index && !program.circuit[option.rank_node].costly)
                segments.push_back(option.rank.segment);
        return segments;
    }
};

} // namespace urge::detail
