#pragma once

#include "turn.hpp"

namespace urge::detail {

/// The second half of a tick: gives the rows of some blocks their turns, in order. Sorting them by option would spare
/// mispredicted callbacks, but costs as much as it saves.
class Actor {
public:
    Actor(const Tick& tick, std::size_t spare, void* scratch) : tick_(tick), turns_(tick, spare, scratch) {}

    [[nodiscard]] Turns& turns() { return turns_; }

    void act(std::size_t first, std::size_t end, FirstException& thrown) {
        for (std::size_t index = first; index < end; ++index) {
            RowBlock& block = tick_.store.block(index);
            Rows rows = block.deciding | block.busy | block.touched | (tick_.polls_seats ? block.seated : 0);
            while (rows != 0 && !thrown.attempt([&] { act(block, index * block_rows, rows); }))
                rows = turns_.abandon() & (rows | block.touched);
            turns_.finish();
        }
    }

private:
    /// Looked up for a whole block beforehand, because nothing else gets done while a mispredicted callback is undone.
    struct Routine {
        std::byte* mind;
        const RoutineOption* old;
        const RoutineOption* next;
    };

    /// Returns the rows whose turn is routine.
    [[nodiscard]] Rows find_routines(const RowBlock& block, Routine* routines) const {
        if (tick_.plan.routine_options.empty() || block.deciding == 0) return 0;
        const RoutineOption* const routine_options = tick_.plan.routine_options.data();
        const Pending* pending = &tick_.decisions[block.first];
        const std::size_t mind_size = tick_.plan.brain->mind_size;
        const bool all_simple = tick_.plan.is_all_simple;
        std::byte* const minds = block.minds;
        Rows others = block.touched | block.unusual;
        for (Rows left = block.deciding; left != 0; left &= left - 1, ++pending) {
            const unsigned i = lowest_row(left);
            std::byte* const mind = minds + i * mind_size;
            const unsigned mark = object_at<Mind>(mind).depth * (object_at<Level>(mind + sizeof(Mind)).option + 1U);
            const Routine routine = routines[i] = {mind, routine_options + mark, routine_options + pending->mark};
            if (pending->kind != Pending::routine || !(all_simple || (routine.old->simple && routine.next->simple)))
                [[unlikely]]
                others |= only_row(i);
        }
        return block.deciding & ~others;
    }

    URGE_NOINLINE void act(RowBlock& block, std::size_t base, Rows left) {
        const Rows present = first_rows(static_cast<unsigned>((std::min)(tick_.rows - base, std::size_t{block_rows})));
        Routine routines[block_rows];
        Rows routine = find_routines(block, routines);
        const std::size_t block_size = block_rows * tick_.plan.brain->mind_size;
        const std::size_t ahead = routine == ~Rows{0} ? tick_.decisions.wave() : 0;
        turns_.find_agents();
        for (left &= present; left != 0;) {
            const unsigned i = lowest_row(left);
            left &= left - 1;
            if ((routine >> i & 1U) != 0) [[likely]] {
                const auto [mind, old, next] = routines[i];
                turns_.open(block, base + i, mind, *old, *next);
                turns_.prefetch(mind, block_size, ahead);
                if (old == next) {
                    turns_.carry_on(mind, *next);
                } else if (turns_.leave(mind, *old)) {
                    turns_.enter(mind, *next);
                }
            } else if ((block.deciding & only_row(i)) != 0) {
                turns_.run_in_full(block, base + i,
                                   &tick_.decisions[block.first + count_rows(block.deciding & (only_row(i) - 1))]);
            } else if (!turns_.run_between_decisions(block, base + i)) {
                turns_.run_in_full(block, base + i, nullptr);
            }
            // As with reasoners, what a callback asks of a later row happens in this tick.
            if (block.touched != 0) [[unlikely]] {
                left |= block.touched & present & (~Rows{1} << i);
                routine &= ~block.touched;
            }
        }
    }

    const Tick& tick_;
    Turns turns_;
};

} // namespace urge::detail
