#pragma once

#include "selection.hpp"
#include "target_list.hpp"
#include <urge/decide/bind/observer.hpp>
#include <urge/program/frame.hpp>

// How far the decision of a group has come. It lies in scratch memory and not on the stack, for options nest 64 deep.
namespace urge::detail {

/// The context of a group: its enclosing targets, and whether the choices around it are the running ones.
struct GroupPlace {
    Frame* frame;
    unsigned row;
    std::uint64_t targets;
    bool in_play;
};

struct GroupOutcome {
    bool eligible = false; ///< Some choice is.
    bool committed = false;
    bool forced = false;
    float top = 0;
};

/// Work that may turn out to be unnecessary: an option with inner or costly scores, or a pass over a target set.
struct DeferredWork {
    Priority upper_bound;
    Index option;
    const Pass* pass;
};

/// A pass that is under way.
struct PassRun {
    /// How the option in hand goes through the block in hand.
    enum class Order : std::uint8_t { running_first, undecided, every_row, best_first };

    const Pass& pass;
    Arena arena; ///< What is left for the groups inside.
    Frame frame;
    TargetList list;
    std::uint64_t position = 0; ///< Of the block in its set.
    std::size_t option = pass.options.size();
    Order order = Order::running_first;
    Rows rows = 0; ///< Those that are left.
    float rank = 0;

    PassRun(const CompiledBrain& brain, const Pass& started, const GroupPlace& where, Context context,
            const Arena& rest)
        : pass(started), arena(rest), frame(brain.program.wide[pass.scope], arena),
          list(brain, pass.scope, context, arena) {
        frame.parent = where.frame;
        frame.parent_row = where.row;
        frame.ids = list.ids();
        frame.enclosing = where.targets;
    }
};

/// One choice that is being weighed. `place` is where it stands, and so the context of the group inside it.
struct Weighing {
    Index id;
    std::uint64_t position; ///< Of its target in the set.
    GroupPlace place;
    Eligibility why;
    bool asked_for;
    bool may_stay;
    bool claims_late;
    bool seated;
    bool looks_inside;
    bool scored;
    float rank;
    float score; ///< With inertia.

    void rule_out(bool condition, Eligibility reason) {
        if (condition && why == Eligibility::eligible) why = reason;
    }
};

/// One group being decided.
struct Round {
    Round* outer;
    const Group& group;
    GroupPlace where;
    Index running;
    Pick* chain; ///< For the winner.
    Arena arena; ///< What is left for a pass, and for the groups inside.
    Pick* trial = arena.take<Pick>(group.height + 1);
    Pick* held = arena.take<Pick>(group.height + 1); ///< The running choice, if it is committed.
    DeferredWork* deferred = arena.take<DeferredWork>(group.singles.size() + group.passes.size());
    DeferredWork* last_deferred = deferred;
    Selection selection{group, chain, arena};
    PassRun* pass = nullptr;
    std::size_t single = 0; ///< How many of the group's singles have been weighed or deferred.
    bool sorted = false;    ///< All work has been deferred, and put in order.
    bool found = false;     ///< The running choice still has its target.
    bool committed = false;
    double held_rank = 0;
    std::uint64_t seed = 0;
    Weighing choice{};

    /// The scratch memory that deciding `group` needs, besides the frame that it stands in.
    [[nodiscard]] static std::size_t room_for(const CompiledBrain& brain, const Group& group) {
        std::size_t deepest = 0;
        for (const Index id : group.options) {
            const OptionCode& option = brain.program.options[id];
            std::size_t room = option.inner == no_index ? 0 : room_for(brain, brain.program.groups[option.inner]);
            if (option.has_targets)
                room += Arena::room_for<PassRun>(1) + Frame::room_for(brain.program.wide[option.scope]) +
                        TargetList::room_for(brain.set_of(option));
            deepest = (std::max)(deepest, room);
        }
        return deepest + Arena::room_for<Round>(1) + 2 * Arena::room_for<Pick>(group.height + 1) +
               Selection::room_for(group) + Arena::room_for<DeferredWork>(group.singles.size() + group.passes.size());
    }

    [[nodiscard]] const Arena& inner_arena() const { return pass != nullptr ? pass->arena : arena; }

    /// False if no choice with this priority, or a lower score, can change the result.
    [[nodiscard]] bool matters(const Priority& priority) const {
        // Further in, the option around a committed choice still needs one that is eligible, and may need the top
        // score.
        if (committed && priority.rank <= held_rank && (group.level == 0 || (!group.gives_score && !selection.empty())))
            return false;
        return selection.matters(priority);
    }

    void end_pass() {
        if (pass != nullptr) std::exchange(pass, nullptr)->list.close();
    }
};

} // namespace urge::detail
