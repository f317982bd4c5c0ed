#pragma once

#include "kernels.hpp"
#include <urge/decide/thinker.hpp>

namespace urge::detail {

/// An option of a plain brain, with all that its callbacks need in one place.
struct Deed {
    /// It has at most one action, which takes only the agent and the world.
    bool simple = true;
    bool every_frame = false;
    bool has_state = false;
    Offset progress = 0;
    Offset state = 0;
    Offset ended = 0;
    Action::Call calls[3]{nothing, nothing, nothing}; ///< By Phase.
    Slots where[3]{};
    void* prototype = nullptr;
    const Action* action = nullptr;

    static ActionStatus nothing(void*, Context, const Slots&, float, Ended) { return ActionStatus::running; }
};

/// What a crowd works out once about its brain.
struct CrowdPlan {
    SharedBlueprint brain;
    BlockKernels block;
    Kernels kernels;
    /// By option: the cheap segments of the agent's own scope that a decision needs while it runs. The last entry is
    /// for every decision.
    Vector<Vector<Index>> certain{};
    /// These two are only for a plain brain. The first deed is for doing nothing.
    Vector<Contender> contenders{};
    Vector<Deed> deeds{};
    bool has_inertia = false;
    bool has_history = false; ///< The top score may lose to a commit, a timer or a disabled option.
    std::size_t scratch_size = 0;

    CrowdPlan(SharedBlueprint blueprint, const BlockKernels& chosen)
        : brain(std::move(blueprint)), block(chosen), kernels(brain->program.kernels) {
        const Program& program = brain->program;
        kernels.run_wide = block.run_wide;
        scratch_size = (std::max)(brain->scratch_size + Frame::room_for(program.wide[0]), brain->narrow_scratch_size);
        for (const OptionCode& option : program.options)
            certain.push_back(option.inner == no_index || option.scope != 0 ? Vector<Index>{}
                                                                            : segments_of(option.inner));
        certain.push_back(segments_of(0));
        if (program.groups[0].plain.empty()) return;

        Vector<Index> order = program.groups[0].options;
        const auto tier = [&](Index id) { return static_cast<Index>(program.groups[0].plain[id].key >> 48U); };
        sort_by(order, tier);
        for (const Index id : order) {
            const OptionCode& option = program.options[id];
            const bool outranks = id != order[0] && tier(id) != tier(order[contenders.size() - 1]);
            contenders.push_back(
                {option.score.slot[wide], option.threshold, option.boost, static_cast<float>(id), outranks});
            has_inertia = has_inertia || option.boost != 1;
            has_history = has_history || !option.enabled || option.commit > 0 || option.cooldown > 0 ||
                          brain->options[id].blocked != 0;
        }
        deeds.emplace_back();
        for (const OptionPlan& option : brain->options) deeds.push_back(deed_of(option));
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

    [[nodiscard]] static Deed deed_of(const OptionPlan& option) {
        Deed deed{.simple =
                      option.tracks.empty() || (option.is_solo && !option.solo.takes_more && !option.solo.instant),
                  .every_frame = option.every_frame,
                  .ended = option.ended};
        if (!option.is_solo) return deed;
        deed.action = &option.solo.action;
        deed.prototype = deed.action->prototype.get();
        deed.has_state = deed.action->size != 0;
        deed.progress = option.solo_track.progress;
        deed.state = option.solo_track.state;
        for (const Phase phase : {begin_phase, execute_phase, end_phase}) {
            if (deed.action->calls[phase] != nullptr) deed.calls[phase] = deed.action->calls[phase];
            deed.where[phase] = option.solo.where[phase];
        }
        return deed;
    }
};

} // namespace urge::detail
