#pragma once

#include "input_reader.hpp"
#include "round.hpp"

namespace urge::detail {

/// Says which choice of a group to weigh next. Cheap options go first, and then the most promising of the rest, so that
/// whatever cannot change the result is skipped.
class ChoiceOrder {
public:
    /// With `thorough`, it skips nothing.
    ChoiceOrder(const TickContext& tick_context, InputReader& reader, const MindView& mind, bool thorough)
        : tick_context_(tick_context), program_(tick_context.brain->program), reader_(reader), mind_(mind),
          thorough_(thorough) {}

    /// Puts the choice in the round. False if there is none left.
    [[nodiscard]] URGE_INLINE bool next(Round& round) {
        if (!round.sorted && next_cheap(round)) return true;
        while (round.pass == nullptr || !next_target(round, *round.pass)) {
            if (round.deferred == round.last_deferred) return false;
            const DeferredWork& work = *round.deferred++;
            if (!round.matters(work.upper_bound)) continue;
            if (work.pass == nullptr) return put(round, work.option, *round.where.frame, round.where.row, 0);
            Arena arena = round.arena;
            auto* const place = arena.take<PassRun>(1);
            round.pass = ::new (place) PassRun{*tick_context_.brain, *work.pass, round.where, reader_.context(), arena};
        }
        return true;
    }

private:
    using Order = PassRun::Order;
    static constexpr unsigned no_row = block_rows;

    static bool put(Round& round, Index id, Frame& frame, unsigned row, std::uint64_t position) {
        round.choice.id = id;
        round.choice.position = position;
        round.choice.place.frame = &frame;
        round.choice.place.row = row;
        return true;
    }

    /// Defers what it passes over.
    [[nodiscard]] bool next_cheap(Round& round) {
        while (round.single < round.group.singles.size()) {
            const Index id = round.group.singles[round.single++];
            const OptionCode& option = program_.options[id];
            if (thorough_ || id == round.running || (option.inner == no_index && !option.costly))
                return put(round, id, *round.where.frame, round.where.row, 0);
            if (const std::optional<Priority> upper_bound = upper_bound_of(round, id))
                *round.last_deferred++ = {*upper_bound, id, nullptr};
        }
        for (const Pass& pass : round.group.passes) {
            std::optional<Priority> best;
            for (const Index id : pass.options)
                if (const std::optional<Priority> upper_bound = upper_bound_of(round, id);
                    upper_bound && (!best || upper_bound->ahead_of(*best)))
                    best = upper_bound;
            if (best) *round.last_deferred++ = {*best, no_index, &pass};
        }
        if (round.last_deferred - round.deferred > 1)
            std::sort(round.deferred, round.last_deferred, [](const DeferredWork& a, const DeferredWork& b) {
                return a.upper_bound.ahead_of(b.upper_bound);
            });
        round.sorted = true;
        return false;
    }

    /// The best priority that an option's choices could have; nothing if it has none. One that must be looked at
    /// whatever its score has forced_rank.
    [[nodiscard]] std::optional<Priority> upper_bound_of(const Round& round, Index id) {
        const OptionCode& option = program_.options[id];
        const std::uint64_t order = Priority::order_of(id, true, 0);
        if (thorough_ || id == round.running || leads_to_forced(mind_, id)) return Priority{forced_rank * 2, 0, order};
        if (availability(mind_, id, false, tick_context_.now) != Eligibility::eligible) return std::nullopt;
        const bool known = !option.has_targets && !option.derived && !option.costly;
        const float rank = reader_.value(*round.where.frame, option.rank, round.where.row);
        const float score = known ? reader_.value(*round.where.frame, option.score, round.where.row) : option.ceiling;
        if (!is_finite(rank) || !is_finite(score)) return Priority{forced_rank * 2, 0, order}; // A fault to report.
        return score > option.threshold ? std::optional{Priority{static_cast<double>(rank), score, order}}
                                        : std::nullopt;
    }

    /// Each option of the pass goes through a block before the next block is listed. False, once the pass has ended.
    [[nodiscard]] bool next_target(Round& round, PassRun& run) {
        for (;; ++run.option, run.order = Order::running_first) {
            if (run.option == run.pass.options.size() && !next_block(round, run)) return false;
            const Index id = run.pass.options[run.option];
            if (const unsigned row = next_row(round, run, id); row != no_row) {
                run.rows &= ~only_row(row);
                return put(round, id, run.frame, row, run.position + row);
            }
        }
    }

    [[nodiscard]] bool next_block(Round& round, PassRun& run) {
        run.position += run.frame.rows;
        if (const unsigned count = run.list.next(); count != 0) {
            run.frame.reset(count);
            run.frame.handles = run.list.block();
            run.option = 0;
            return true;
        }
        if (thorough_ && run.position == 0) show_empty(round, run.pass);
        round.end_pass();
        return false;
    }

    URGE_NOINLINE void show_empty(const Round& round, const Pass& pass) const {
        for (const Index id : pass.options) {
            const OptionCode& option = program_.options[id];
            const Eligibility why = availability(mind_, id, id == round.running, tick_context_.now);
            tick_context_.observer->on_score(
                {.agent = mind_->id,
                 .option = option.path,
                 .targets = reader_.targets(program_.depth_of(option) - 1),
                 .rank = option.rank.constant,
                 .eligibility = why == Eligibility::eligible ? Eligibility::no_targets : why});
        }
    }

    [[nodiscard]] unsigned next_row(const Round& round, PassRun& run, Index id) {
        if (run.order == Order::running_first) {
            run.rows = first_rows(run.frame.rows);
            run.order = Order::undecided;
            if (id == round.running && !round.found)
                if (const unsigned row = running_row(run, program_.options[id]); row != no_row) return row;
        }
        if (run.order == Order::undecided && !prepare_block(round, run, id)) return no_row;
        if (run.order == Order::best_first && run.rows != 0) {
            const OptionCode& option = program_.options[id];
            const float* scores = run.frame.column(option.score);
            run.rows &= rows_above(scores, run.frame.rows,
                                   round.selection.floor(static_cast<double>(run.rank), id,
                                                         run.position + lowest_row(run.rows), option.threshold));
            if (run.rows != 0 && !round.selection.is_draw()) return best_row(scores, run.rows);
            run.order = Order::every_row;
        }
        return run.rows == 0 ? no_row : lowest_row(run.rows);
    }

    [[nodiscard]] unsigned running_row(PassRun& run, const OptionCode& option) {
        Frame& frame = run.frame;
        const std::uint64_t* running = std::find(frame.ids, frame.ids + frame.rows, mind_.target(option.level));
        if (!option.derived && !option.costly && !mind_.holds(option.level, tick_context_.now))
            reader_.need(frame, option.score.segment, run.rows);
        return running == frame.ids + frame.rows ? no_row : static_cast<unsigned>(running - frame.ids);
    }

    /// Computes for the whole block what every row will ask for, and settles their order. False if none matters.
    [[nodiscard]] bool prepare_block(const Round& round, PassRun& run, Index id) {
        const OptionCode& option = program_.options[id];
        const bool open = availability(mind_, id, false, tick_context_.now) == Eligibility::eligible;
        const bool all_matter = thorough_ || leads_to_forced(mind_, id);
        if (!open && !all_matter) return false;
        run.rank = open ? reader_.value(*round.where.frame, option.rank, round.where.row) : 0;
        const bool every_row = all_matter || !is_finite(run.rank);
        if (!every_row && !round.matters({static_cast<double>(run.rank), option.ceiling,
                                          Priority::order_of(id, false, run.position)}))
            return false;
        if (!option.derived && (open || !option.costly)) reader_.need(run.frame, option.score.segment, run.rows);
        if (option.derived && open)
            for (const Index segment : program_.groups[option.inner].segments)
                reader_.need(run.frame, segment, run.rows);
        run.order = every_row || option.derived ? Order::every_row : Order::best_first;
        return true;
    }

    [[nodiscard]] static unsigned best_row(const float* scores, Rows rows) {
        unsigned best = lowest_row(rows);
        float top = scores[best];
        for (Rows left = rows & (rows - 1); left != 0; left &= left - 1) {
            const float score = scores[lowest_row(left)];
            best = score > top ? lowest_row(left) : best;
            top = maximum(score, top);
        }
        return best;
    }

    const TickContext& tick_context_;
    const Program& program_;
    InputReader& reader_;
    MindView mind_;
    bool thorough_;
};

} // namespace urge::detail
