#pragma once

#include "availability.hpp"
#include "input_reader.hpp"
#include "plain_choice.hpp"
#include "selection.hpp"

namespace urge::detail {

/// Makes one agent's decision, and changes nothing. It skips whatever cannot change the result, unless an observer
/// wants every score.
class Chooser {
public:
    /// The scratch memory that deciding `group` needs, besides the frame that it stands in.
    [[nodiscard]] static std::size_t room_for(const CompiledBrain& brain, const Group& group) {
        std::size_t deepest = 0;
        for (const Index id : group.options) {
            const OptionCode& option = brain.program.options[id];
            std::size_t room = option.inner == no_index ? 0 : room_for(brain, brain.program.groups[option.inner]);
            if (option.has_targets)
                room += Frame::room_for(brain.program.wide[option.scope]) + Arena::room_for<std::uint64_t>(block_rows) +
                        Arena::room_for<std::byte>(block_rows * brain.set_of(option).handle.size);
            deepest = (std::max)(deepest, room);
        }
        return deepest + 2 * Arena::room_for<Pick>(group.height + 1) + Selection::room_for(group) +
               Arena::room_for<DeferredWork>(group.singles.size() + group.passes.size());
    }

    Chooser(const TickContext& tick_context, InputReader& reader, const MindView& mind, Decision& decision)
        : tick_context_(tick_context), program_(tick_context.brain->program), reader_(reader), mind_(mind),
          decision_(decision) {}

    /// `row` is the agent's, in `frame`. The decision's chain must have room for every level and one more.
    void decide(Frame& frame, unsigned row, const Arena& arena) {
        if (wants_inputs(tick_context_)) [[unlikely]]
            tick_context_.observer->on_fresh_decision();
        reader_.focus(row);
        const Where top{frame, row, 0, true};
        if (program_.waits && tick_context_.seats != nullptr && !find_waits(top, arena)) return;
        thorough_ = tick_context_.wants_scores();
        decision_.forced = choose(program_.groups[0], top, decision_.chain, arena).forced;
    }

private:
    /// The context of a group: its enclosing targets, and whether the choices around it are the running ones.
    struct Where {
        Frame& frame;
        unsigned row;
        std::uint64_t targets;
        bool in_play;
    };

    struct Outcome {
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

    /// One group being decided.
    struct Round {
        const Group& group;
        const Where& where;
        Pick* trial;
        Pick* held; ///< The running choice, if it is committed.
        Selection selection;
        Index running = no_index;
        bool found = false; ///< The running choice still has its target.
        bool committed = false;
        double held_rank = 0;
        std::uint64_t seed = 0;
    };

    /// Finds the seats that the agent would take if it did not have to wait, by deciding as if it did not.
    /// False if there were none to consider, so that the decision made on the way stands.
    URGE_NOINLINE bool find_waits(const Where& top, const Arena& arena) {
        for (ignoring_waits_ = true; ignoring_waits_ && decision_.wait_count < most_waits; repeating_ = true) {
            ignored_wait_ = false;
            decision_.forced = choose(program_.groups[0], top, decision_.chain, arena).forced;
            if (!ignored_wait_ && !tick_context_.wants_scores()) return false;
            ignoring_waits_ = note_waits();
        }
        ignoring_waits_ = false;
        return true;
    }

    /// Whether the chain has to wait. If so it wants all its groups, or two agents could each wait for another.
    bool note_waits() {
        const auto any_waits = [&](Admission how) {
            const Pick* pick = decision_.chain;
            while (pick->option != no_index && pick->waits != how) ++pick;
            return pick->option != no_index;
        };
        const bool lacks_group = any_waits(Admission::with_a_group);
        if (!lacks_group && !any_waits(Admission::by_takeover)) return false;
        for (const Pick* pick = decision_.chain; pick->option != no_index; ++pick) {
            const auto& claim = program_.options[pick->option].claim;
            // It unseats nobody until it could use the seat.
            const bool wanted = claim && (pick->waits == Admission::by_takeover ? !lacks_group : claim->needs > 1);
            if (wanted && decision_.wait_count < most_waits && !is_awaited(pick->bid))
                decision_.waits[decision_.wait_count++] = pick->bid;
        }
        return true;
    }

    [[nodiscard]] bool is_awaited(const Bid& bid) const {
        return std::any_of(decision_.waits, decision_.waits + decision_.wait_count,
                           [&](const Bid& other) { return other.key() == bid.key(); });
    }

    Outcome choose(const Group& group, const Where& where, Pick* chain, const Arena& arena) {
        const Index running = where.in_play && group.level < mind_->depth ? mind_.level(group.level).option : no_index;
        if (!group.plain.empty() && !thorough_) {
            for (const Index segment : group.segments) reader_.need(where.frame, segment, only_row(where.row));
            const PlainChoice plain{mind_, group, running, where.targets, tick_context_.now};
            if (float top = 0; plain.pick(where.frame.values + where.row, where.frame.code->layout, chain, top))
                return {.eligible = chain->option != no_index, .top = top};
        }
        return choose_in_full(group, where, running, chain, arena);
    }

    URGE_NOINLINE Outcome choose_in_full(const Group& group, const Where& where, Index running, Pick* chain,
                                         Arena arena) {
        DeferredWork* deferred = arena.take<DeferredWork>(group.singles.size() + group.passes.size());
        Round round{group,
                    where,
                    arena.take<Pick>(group.height + 1),
                    arena.take<Pick>(group.height + 1),
                    {group, chain, arena},
                    running};
        if (round.selection.is_draw()) round.seed = draw_seed(mind_, group, where.in_play, tick_context_.now);

        // Cheap options go first, and then the most promising of the rest, so that others can be skipped.
        DeferredWork* last = deferred;
        for (const Index id : group.singles) {
            const OptionCode& option = program_.options[id];
            if (thorough_ || id == running || (option.inner == no_index && !option.costly)) {
                weigh(round, id, where.frame, where.row, 0, arena);
            } else if (const std::optional<Priority> upper_bound = upper_bound_of(round, id)) {
                *last++ = {*upper_bound, id, nullptr};
            }
        }
        for (const Pass& pass : group.passes) {
            std::optional<Priority> best;
            for (const Index id : pass.options)
                if (const std::optional<Priority> upper_bound = upper_bound_of(round, id);
                    upper_bound && (!best || upper_bound->ahead_of(*best)))
                    best = upper_bound;
            if (best) *last++ = {*best, no_index, &pass};
        }
        if (last - deferred > 1)
            std::sort(deferred, last, [](const DeferredWork& a, const DeferredWork& b) {
                return a.upper_bound.ahead_of(b.upper_bound);
            });
        for (const DeferredWork* work = deferred; work != last; ++work) {
            if (!matters(round, work->upper_bound)) continue;
            if (work->pass == nullptr) weigh(round, work->option, where.frame, where.row, 0, arena);
            if (work->pass != nullptr) go_through(round, *work->pass, arena);
        }

        Selection& selection = round.selection;
        selection.finish();
        if (running != no_index && !round.found) decision_.lost_targets |= std::uint64_t{1} << group.level;
        if (round.committed && (selection.empty() || selection.best().rank <= round.held_rank))
            copy_chain(round.held, chain);
        return {!selection.empty(), round.committed, !selection.empty() && selection.best().rank == forced_rank,
                selection.best().score};
    }

    /// The best priority that an option's choices could have; nothing if it has none. One that must be looked at
    /// whatever its score has forced_rank.
    [[nodiscard]] std::optional<Priority> upper_bound_of(const Round& round, Index id) {
        const OptionCode& option = program_.options[id];
        const std::uint64_t order = Priority::order_of(id, true, 0);
        if (thorough_ || id == round.running || leads_to_forced(mind_, id)) return Priority{forced_rank * 2, 0, order};
        if (availability(mind_, id, false, tick_context_.now) != Eligibility::eligible) return std::nullopt;
        const bool known = !option.has_targets && !option.derived && !option.costly;
        const float rank = reader_.value(round.where.frame, option.rank, round.where.row);
        const float score = known ? reader_.value(round.where.frame, option.score, round.where.row) : option.ceiling;
        if (!is_finite(rank) || !is_finite(score)) return Priority{forced_rank * 2, 0, order}; // A fault to report.
        return score > option.threshold ? std::optional{Priority{static_cast<double>(rank), score, order}}
                                        : std::nullopt;
    }

    [[nodiscard]] static bool matters(const Round& round, const Priority& priority) {
        // Further in, the option around a committed choice still needs one that is eligible, and may need the top
        // score.
        if (round.committed && priority.rank <= round.held_rank &&
            (round.group.level == 0 || (!round.group.gives_score && !round.selection.empty())))
            return false;
        return round.selection.matters(priority);
    }

    void go_through(Round& round, const Pass& pass, Arena arena) {
        Frame frame{program_.wide[pass.scope], arena};
        frame.parent = &round.where.frame;
        frame.parent_row = round.where.row;
        frame.handle_size = tick_context_.brain->scopes[pass.scope].set->handle.size;
        frame.handles = arena.take<std::byte>(block_rows * frame.handle_size);
        frame.ids = arena.take<std::uint64_t>(block_rows);
        frame.enclosing = round.where.targets;
        std::uint64_t position = 0;
        auto take_block = [&](unsigned count) {
            frame.reset(count);
            for (const Index id : pass.options) weigh_block(round, id, frame, position, arena);
            position += count;
        };
        const auto take = [](void* receiver, unsigned count) { object_at<decltype(take_block)>(receiver)(count); };
        reader_.list(pass.scope, {frame.handles, frame.ids, take, &take_block});
        for (std::size_t i = 0; thorough_ && position == 0 && i < pass.options.size(); ++i) {
            const OptionCode& option = program_.options[pass.options[i]];
            const Eligibility why =
                availability(mind_, pass.options[i], pass.options[i] == round.running, tick_context_.now);
            tick_context_.observer->on_score(
                {.agent = mind_->id,
                 .option = option.path,
                 .targets = reader_.targets(depth_of(option) - 1),
                 .rank = option.rank.constant,
                 .eligibility = why == Eligibility::eligible ? Eligibility::no_targets : why});
        }
    }

    void weigh_block(Round& round, Index id, Frame& frame, std::uint64_t position, const Arena& arena) {
        const OptionCode& option = program_.options[id];
        Rows rows = first_rows(frame.rows);
        const auto weigh_row = [&](unsigned row) {
            rows &= ~only_row(row);
            weigh(round, id, frame, row, position + row, arena);
        };
        if (id == round.running && !round.found) {
            const std::uint64_t* running = std::find(frame.ids, frame.ids + frame.rows, mind_.target(option.level));
            if (!option.derived && !option.costly && !mind_.holds(option.level, tick_context_.now))
                reader_.need(frame, option.score.segment, rows);
            if (running != frame.ids + frame.rows) weigh_row(static_cast<unsigned>(running - frame.ids));
        }
        const bool open = availability(mind_, id, false, tick_context_.now) == Eligibility::eligible;
        const bool every_row = thorough_ || leads_to_forced(mind_, id);
        if (!open && !every_row) return;
        const float rank = open ? reader_.value(round.where.frame, option.rank, round.where.row) : 0;
        const auto worthwhile = [&](float score) {
            return every_row || !is_finite(rank) ||
                   matters(round, {static_cast<double>(rank), score, Priority::order_of(id, false, position)});
        };
        if (!worthwhile(option.ceiling)) return;

        // What every row will ask for is computed for the whole block.
        if (!option.derived && (open || !option.costly)) reader_.need(frame, option.score.segment, rows);
        if (option.derived && open)
            for (const Index segment : program_.groups[option.inner].segments) reader_.need(frame, segment, rows);
        if (every_row || option.derived || !is_finite(rank)) {
            while (rows != 0) weigh_row(lowest_row(rows));
            return;
        }
        const float* scores = frame.column(option.score);
        const auto floor = [&] {
            return round.selection.floor(static_cast<double>(rank), id, position + lowest_row(rows), option.threshold);
        };
        while (rows != 0 && (rows &= rows_above(scores, frame.rows, floor())) != 0) {
            if (round.selection.is_draw()) {
                while (rows != 0) weigh_row(lowest_row(rows));
                return;
            }
            unsigned best = lowest_row(rows);
            float top = scores[best];
            for (Rows left = rows & (rows - 1); left != 0; left &= left - 1) {
                const float score = scores[lowest_row(left)];
                best = score > top ? lowest_row(left) : best;
                top = maximum(score, top);
            }
            weigh_row(best);
        }
    }

    [[nodiscard]] Index depth_of(const OptionCode& option) const {
        return program_.circuit.scopes()[option.scope].depth;
    }

    /// Whether the game has asked for this choice, or for one inside it.
    [[nodiscard]] bool is_asked_for(Index id, bool running, std::uint64_t target) const {
        if (!leads_to_forced(mind_, id)) return false;
        if (mind_->has(Mind::force_began)) return running;
        return id != mind_->forced || !mind_->has(Mind::force_has_target) ||
               target == mind_.at<std::uint64_t>(tick_context_.brain->forced_target);
    }

    /// Fills in the bid of a choice that has a claim. False if it cannot have the seat.
    [[nodiscard]] bool find_seat(const OptionCode& option, Frame& frame, unsigned row, bool running, float score,
                                 Pick& pick) {
        const ClaimCode& claim = *option.claim;
        pick.bid = {&claim, claim.per == 0 ? 0 : reader_.targets(claim.per).back(), 0, score};
        if (running) return true; // One that lost its seat has ended before this decision.
        pick.bid.seats = reader_.value(frame, claim.seats, row);
        const Admission admission = Seating{*tick_context_.seats, mind_->member}.ask(pick.bid);
        if (decision_.queries != nullptr) decision_.queries->note(*tick_context_.seats, pick.bid, admission);
        if (admission == Admission::granted) return true;
        if (admission == Admission::refused || !ignoring_waits_ || is_awaited(pick.bid)) return false;
        pick.waits = admission;
        return ignored_wait_ = true;
    }

    /// Weighs one choice: the option `id`, with the target in `row` if it has a for_each.
    void weigh(Round& round, Index id, Frame& frame, unsigned row, std::uint64_t position, const Arena& arena) {
        const OptionCode& option = program_.options[id];
        Pick& pick = round.trial[0];
        pick.option = id;
        pick.waits = Admission::granted;
        pick.target = option.has_targets ? frame.ids[row] : 0;
        round.trial[1].option = no_index;
        const bool running =
            id == round.running && !round.found && (!option.has_targets || pick.target == mind_.target(option.level));
        round.found = round.found || running;
        const std::uint64_t targets =
            option.has_targets ? key_with(round.where.targets, pick.target) : round.where.targets;
        if (option.has_targets) reader_.enter(frame, row, depth_of(option));

        Eligibility why = choice_availability(mind_, id, running, targets, tick_context_.now);
        const auto rule_out = [&](bool condition, Eligibility reason) {
            why = why == Eligibility::eligible && condition ? reason : why;
        };
        const bool asked_for = is_asked_for(id, running, pick.target);
        const bool may_stay = running && why != Eligibility::disabled &&
                              (option.inner_commits || mind_.holds(option.level, tick_context_.now));
        const bool regardless = asked_for || may_stay; // It may be picked without being eligible.
        const bool readable = why == Eligibility::eligible || may_stay;
        if (!readable && !regardless && !thorough_) return;

        const bool rank_known = readable || !program_.circuit[option.rank_node].costly;
        const float rank = rank_known ? reader_.value(round.where.frame, option.rank, round.where.row) : 0;
        const float boost = running ? option.boost : 1;
        Priority priority{static_cast<double>(rank), 0, Priority::order_of(id, running, position)};
        const auto cannot_win = [&](float score) {
            return !regardless && !thorough_ &&
                   (why != Eligibility::eligible || !matters(round, {priority.rank, score, priority.order}));
        };
        std::optional<float> score;
        const auto set_score = [&](float value) {
            score = priority.score = value * boost;
            const bool finite = is_finite(priority.score) && is_finite(rank);
            if (!finite && why == Eligibility::eligible && !repeating_)
                tick_context_.fault(*mind_, Fault::Kind::not_finite, option.path);
            rule_out(!finite, Eligibility::not_finite);
            rule_out(!(priority.score > option.threshold), Eligibility::below_threshold);
        };
        if ((option.derived || option.costly) && is_finite(rank) &&
            cannot_win(maximum(option.ceiling * boost, option.ceiling)))
            return;
        if (!option.derived && (readable || !option.costly)) set_score(reader_.value(frame, option.score, row));
        if (!option.derived && cannot_win(priority.score)) return;

        // A seat is cheaper to ask for than inner options are to score, but a takeover needs the score.
        const bool claims = option.claim && tick_context_.seats != nullptr && (readable || asked_for);
        const bool seat_first = claims && !(option.derived && option.claim->takeover);
        bool seated = !seat_first || find_seat(option, frame, row, running, priority.score, pick);
        if (!seated && !thorough_) return;
        Outcome inner;
        if (option.inner != no_index && (readable || asked_for)) {
            inner = choose(program_.groups[option.inner], {frame, row, targets, running}, round.trial + 1, arena);
            rule_out(!inner.eligible, Eligibility::no_inner_choice);
            if (option.derived && inner.eligible) set_score(inner.top * option.weight);
        }
        if (claims && !seat_first) seated = find_seat(option, frame, row, running, priority.score, pick);
        rule_out(!seated, Eligibility::no_seat);
        if (!is_finite(priority.score)) priority.score = 0;
        pick.bid.score = priority.score;
        if (option.has_targets) std::memcpy(pick.handle, frame.handles + row * frame.handle_size, frame.handle_size);

        const bool committed = may_stay && (inner.committed || mind_.holds(option.level, tick_context_.now));
        const bool forced = asked_for && seated && (id == mind_->forced || inner.forced);
        if (committed) {
            round.committed = true;
            round.held_rank = is_finite(rank) ? priority.rank : 0;
            copy_chain(round.trial, round.held);
        }
        if (forced) priority.rank = forced_rank;
        if (forced || why == Eligibility::eligible)
            round.selection.enter(priority, round.trial,
                                  round.selection.is_draw() ? mix(round.seed ^ option.path_hash, targets) : 0);
        if (thorough_)
            tick_context_.observer->on_score({mind_->id, option.path, reader_.targets(depth_of(option)), score, rank,
                                              why, running, committed, forced});
    }

    const TickContext& tick_context_;
    const Program& program_;
    InputReader& reader_;
    MindView mind_;
    Decision& decision_;
    bool thorough_ = false;       ///< Weigh and show every choice.
    bool ignoring_waits_ = false; ///< Count a seat that needs waiting for as granted.
    bool ignored_wait_ = false;   ///< That happened.
    bool repeating_ = false;      ///< Faults have been reported already.
};

} // namespace urge::detail
