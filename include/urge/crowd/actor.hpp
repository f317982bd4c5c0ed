#pragma once

#include "turn.hpp"

namespace urge::detail {

/// The second half of a tick: gives the rows of some shelves their turns, in order.
class Actor {
public:
    Actor(const Tick& tick, std::size_t spare, void* scratch) : tick_(tick), turns_(tick, spare, scratch) {}

    [[nodiscard]] Turns& turns() { return turns_; }

    void act(std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end; ++index) {
            Shelf& shelf = tick_.roster.shelf(index);
            const Rows rows = shelf.deciding | shelf.busy | shelf.touched | (tick_.polls_seats ? shelf.seated : 0);
            if (rows != 0) act(shelf, index * block_rows, rows);
        }
        turns_.finish();
    }

private:
    /// Looked up for a whole shelf beforehand, because nothing else gets done while a mispredicted callback is undone.
    struct Routine {
        std::byte* mind;
        const Deed* old;
        const Deed* next;
    };

    /// Returns the rows whose turn is routine.
    [[nodiscard]] Rows find_routines(const Shelf& shelf, Routine* routines) const {
        if (tick_.plan.deeds.empty() || shelf.deciding == 0) return 0;
        const Deed* const deeds = tick_.plan.deeds.data();
        const Pending* pending = &tick_.docket[shelf.first];
        const std::size_t mind_size = tick_.plan.brain->mind_size;
        const bool all_simple = tick_.plan.is_all_simple;
        std::byte* const minds = shelf.minds;
        Rows others = shelf.touched | shelf.unusual;
        for (Rows left = shelf.deciding; left != 0; left &= left - 1, ++pending) {
            const unsigned i = lowest_row(left);
            std::byte* const mind = minds + i * mind_size;
            const unsigned mark = object_at<Mind>(mind).depth * (object_at<Level>(mind + sizeof(Mind)).option + 1U);
            const Routine routine = routines[i] = {mind, deeds + mark, deeds + pending->mark};
            if (pending->kind != Pending::routine || !(all_simple || (routine.old->simple && routine.next->simple)))
                [[unlikely]]
                others |= only_row(i);
        }
        return shelf.deciding & ~others;
    }

    URGE_NOINLINE void act(Shelf& shelf, std::size_t base, Rows left) {
        const Rows present = first_rows(static_cast<unsigned>((std::min)(tick_.rows - base, std::size_t{block_rows})));
        Routine routines[block_rows];
        Rows routine = find_routines(shelf, routines);
        const std::size_t shelf_size = block_rows * tick_.plan.brain->mind_size;
        const std::size_t ahead = routine == ~Rows{0} ? tick_.docket.wave() : 0;
        turns_.find_agents();
        for (left &= present; left != 0;) {
            const unsigned i = lowest_row(left);
            left &= left - 1;
            if ((routine >> i & 1U) != 0) [[likely]] {
                const auto [mind, old, next] = routines[i];
                turns_.open(shelf, base + i, mind, *old, *next);
                turns_.prefetch(mind, shelf_size, ahead);
                if (old == next) {
                    turns_.carry_on(mind, *next);
                } else if (turns_.leave(mind, *old)) {
                    turns_.enter(mind, *next);
                }
            } else if ((shelf.deciding & only_row(i)) != 0) {
                turns_.run_in_full(shelf, base + i,
                                   &tick_.docket[shelf.first + count_rows(shelf.deciding & (only_row(i) - 1))]);
            } else if (!turns_.run_between_decisions(shelf, base + i)) {
                turns_.run_in_full(shelf, base + i, nullptr);
            }
            // As with reasoners, what a callback asks of a later row happens in this tick.
            if (shelf.touched != 0) [[unlikely]] {
                left |= shelf.touched & present & (~Rows{1} << i);
                routine &= ~shelf.touched;
            }
        }
    }

    const Tick& tick_;
    Turns turns_;
};

} // namespace urge::detail
