#pragma once

#include "choice_order.hpp"
#include "plain_choice.hpp"
#include "waiting_choices.hpp"

namespace urge::detail {

/// Makes one agent's decision, and changes nothing. It skips whatever cannot change the result, unless an observer
/// wants every score.
class Chooser {
public:
    Chooser(const TickContext& tick_context, InputReader& reader, const MindView& mind, Decision& decision)
        : tick_context_(tick_context), program_(tick_context.brain->program), reader_(reader), mind_(mind),
          decision_(decision) {}

    /// `row` is the agent's, in `frame`. The decision's chain must have room for every level and one more.
    void decide(Frame& frame, unsigned row, const Arena& arena) {
        if (wants_inputs(tick_context_)) [[unlikely]]
            tick_context_.observer->on_fresh_decision();
        reader_.focus(row);
        const GroupPlace top{&frame, row, 0, true};
        if (program_.waits && tick_context_.seats != nullptr && !find_waits(top, arena)) return;
        thorough_ = tick_context_.wants_scores();
        decision_.forced = choose(top, arena).forced;
    }

private:
    /// Finds the seats that the agent would take if it did not have to wait, by deciding as if it did not.
    /// False if there were none to consider, so that the decision made on the way stands.
    URGE_NOINLINE bool find_waits(const GroupPlace& top, const Arena& arena) {
        for (ignoring_waits_ = true; ignoring_waits_ && decision_.wait_count < most_waits; repeating_ = true) {
            ignored_wait_ = false;
            decision_.forced = choose(top, arena).forced;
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

    [[nodiscard]] GroupOutcome choose(const GroupPlace& top, const Arena& arena) {
        GroupOutcome outcome;
        return choose_plainly(program_.groups[0], top, decision_.chain, outcome) ? outcome : choose_in_full(top, arena);
    }

    [[nodiscard]] Index running_in(const Group& group, const GroupPlace& where) const {
        return where.in_play && group.level < mind_->depth ? mind_.level(group.level).option : no_index;
    }

    /// False if the group needs a Round.
    [[nodiscard]] bool choose_plainly(const Group& group, const GroupPlace& where, Pick* chain, GroupOutcome& outcome) {
        if (group.plain.empty() || thorough_) return false;
        for (const Index segment : group.segments) reader_.need(*where.frame, segment, only_row(where.row));
        const PlainChoice plain{mind_, group, running_in(group, where), where.targets, tick_context_.now};
        if (!plain.pick(where.frame->values + where.row, where.frame->code->layout, chain, outcome.top)) return false;
        outcome.eligible = chain->option != no_index;
        return true;
    }

    /// A choice with options inside waits, half weighed, for the Round of those.
    [[nodiscard]] URGE_NOINLINE GroupOutcome choose_in_full(const GroupPlace& top, const Arena& arena) {
        ChoiceOrder order{tick_context_, reader_, mind_, thorough_};
        Round* round = open_round(nullptr, program_.groups[0], top, decision_.chain, arena);
        const Finally after_throw{[&] {
            for (; round != nullptr; round = round->outer) round->end_pass();
        }};
        for (;;) {
            GroupOutcome inner;
            if (!order.next(*round)) {
                inner = close_round(*round);
                round = round->outer;
                if (round == nullptr) return inner;
            } else if (!start_weighing(*round)) {
                continue;
            } else if (const Weighing& choice = round->choice; choice.looks_inside) {
                const Group& group = program_.groups[program_.options[choice.id].inner];
                if (!choose_plainly(group, choice.place, round->trial + 1, inner)) {
                    round = open_round(round, group, choice.place, round->trial + 1, round->inner_arena());
                    continue;
                }
            }
            finish_weighing(*round, inner);
        }
    }

    [[nodiscard]] Round* open_round(Round* outer, const Group& group, const GroupPlace& where, Pick* chain,
                                    Arena arena) const {
        auto* const place = arena.take<Round>(1);
        auto* round = ::new (place) Round{outer, group, where, running_in(group, where), chain, arena};
        if (round->selection.is_draw()) round->seed = draw_seed(mind_, group, where.in_play, tick_context_.now);
        return round;
    }

    [[nodiscard]] GroupOutcome close_round(Round& round) {
        Selection& selection = round.selection;
        selection.finish();
        if (round.running != no_index && !round.found) decision_.lost_targets |= std::uint64_t{1} << round.group.level;
        if (round.committed && (selection.empty() || selection.best().rank <= round.held_rank))
            copy_chain(round.held, round.chain);
        return {!selection.empty(), round.committed, !selection.empty() && selection.best().rank == forced_rank,
                selection.best().score};
    }

    /// Whether the game has asked for this choice, or for one inside it.
    [[nodiscard]] bool is_asked_for(Index id, bool running, std::uint64_t target) const {
        if (!leads_to_forced(mind_, id)) return false;
        if (mind_->has(Mind::force_began)) return running;
        return id != mind_->forced || !mind_->has(Mind::force_has_target) ||
               target == mind_.at<std::uint64_t>(tick_context_.brain->forced_target);
    }

    /// Fills in the bid of a choice that has a claim. False if it cannot have the seat.
    [[nodiscard]] bool find_seat(const Weighing& choice, Pick& pick) {
        const ClaimCode& claim = *program_.options[choice.id].claim;
        pick.bid = {&claim, claim.per == 0 ? 0 : reader_.targets(claim.per).back(), 0, choice.score};
        if (choice.place.in_play) return true; // One that lost its seat has ended before this decision.
        pick.bid.seats = reader_.value(*choice.place.frame, claim.seats, choice.place.row);
        const Admission admission = Seating{*tick_context_.seats, mind_->member}.ask(pick.bid);
        if (decision_.queries != nullptr) decision_.queries->note(*tick_context_.seats, pick.bid, admission);
        if (admission == Admission::granted) return true;
        if (admission == Admission::refused || !ignoring_waits_ || is_awaited(pick.bid)) return false;
        pick.waits = admission;
        return ignored_wait_ = true;
    }

    void set_score(Weighing& choice, float value) const {
        const OptionCode& option = program_.options[choice.id];
        choice.scored = true;
        choice.score = value * (choice.place.in_play ? option.boost : 1);
        const bool finite = is_finite(choice.score) && is_finite(choice.rank);
        if (!finite && choice.why == Eligibility::eligible && !repeating_)
            tick_context_.fault(*mind_, Fault::Kind::not_finite, option.path);
        choice.rule_out(!finite, Eligibility::not_finite);
        choice.rule_out(!(choice.score > option.threshold), Eligibility::below_threshold);
    }

    /// Weighs the round's choice up to the options inside it. False if it can be passed over.
    [[nodiscard]] URGE_INLINE bool start_weighing(Round& round) {
        Weighing& choice = round.choice;
        const Index id = choice.id;
        Frame& frame = *choice.place.frame;
        const unsigned row = choice.place.row;
        const OptionCode& option = program_.options[id];
        Pick& pick = round.trial[0];
        pick.option = id;
        pick.waits = Admission::granted;
        pick.target = option.has_targets ? frame.ids[row] : 0;
        round.trial[1].option = no_index;
        const bool running =
            id == round.running && !round.found && (!option.has_targets || pick.target == mind_.target(option.level));
        round.found = round.found || running;
        choice.place.in_play = running;
        choice.place.targets = option.has_targets ? key_with(round.where.targets, pick.target) : round.where.targets;
        if (option.has_targets) reader_.enter(round.pass->list, row, program_.depth_of(option));

        choice.why = choice_availability(mind_, id, running, choice.place.targets, tick_context_.now);
        choice.asked_for = is_asked_for(id, running, pick.target);
        choice.may_stay = running && choice.why != Eligibility::disabled &&
                          (option.inner_commits || mind_.holds(option.level, tick_context_.now));
        const bool regardless = choice.asked_for || choice.may_stay; // It may be picked without being eligible.
        const bool readable = choice.why == Eligibility::eligible || choice.may_stay;
        if (!readable && !regardless && !thorough_) return false;

        const bool rank_known = readable || !program_.circuit[option.rank_node].costly;
        choice.rank = rank_known ? reader_.value(*round.where.frame, option.rank, round.where.row) : 0;
        choice.scored = false;
        choice.score = 0;
        const auto cannot_win = [&](float score) {
            return !regardless && !thorough_ &&
                   (choice.why != Eligibility::eligible ||
                    !round.matters(
                        {static_cast<double>(choice.rank), score, Priority::order_of(id, running, choice.position)}));
        };
        if ((option.derived || option.costly) && is_finite(choice.rank) &&
            cannot_win(maximum(option.ceiling * (running ? option.boost : 1), option.ceiling)))
            return false;
        if (!option.derived && (readable || !option.costly)) set_score(choice, reader_.value(frame, option.score, row));
        if (!option.derived && cannot_win(choice.score)) return false;

        // A seat is cheaper to ask for than inner options are to score, but a takeover needs the score.
        const bool claims = option.claim && tick_context_.seats != nullptr && (readable || choice.asked_for);
        choice.claims_late = claims && option.derived && option.claim->takeover;
        choice.seated = !claims || choice.claims_late || find_seat(choice, pick);
        choice.looks_inside = option.inner != no_index && (readable || choice.asked_for);
        return choice.seated || thorough_;
    }

    /// Whether the running choice's own commit holds. "until_done" does not hold a shell with nothing to do or wait
    /// for.
    [[nodiscard]] bool holds(const Round& round, const GroupOutcome& inner) const {
        const OptionCode& option = program_.options[round.choice.id];
        if (!mind_.holds(option.level, tick_context_.now)) return false;
        return inner.eligible || !mind_.brain().options[round.choice.id].is_shell ||
               WaitingChoices{reader_, mind_, tick_context_.now}.any_in(
                   program_.groups[option.inner], round.choice.place.targets, true, round.inner_arena());
    }

    URGE_INLINE void finish_weighing(Round& round, const GroupOutcome& inner) {
        Weighing& choice = round.choice;
        const OptionCode& option = program_.options[choice.id];
        const GroupPlace& place = choice.place;
        Pick& pick = round.trial[0];
        choice.rule_out(choice.looks_inside && !inner.eligible, Eligibility::no_inner_choice);
        if (option.derived && inner.eligible) set_score(choice, inner.top * option.weight);
        if (choice.claims_late) choice.seated = find_seat(choice, pick);
        choice.rule_out(!choice.seated, Eligibility::no_seat);
        pick.bid.score = is_finite(choice.score) ? choice.score : 0;
        if (option.has_targets) {
            const std::size_t size = round.pass->list.handle_size();
            std::memcpy(pick.handle, place.frame->handles + place.row * size, size);
        }

        const bool committed = choice.may_stay && (inner.committed || holds(round, inner));
        const bool forced = choice.asked_for && choice.seated && (choice.id == mind_->forced || inner.forced);
        if (committed) {
            round.committed = true;
            round.held_rank = is_finite(choice.rank) ? static_cast<double>(choice.rank) : 0;
            copy_chain(round.trial, round.held);
        }
        if (forced || choice.why == Eligibility::eligible)
            round.selection.enter({forced ? forced_rank : static_cast<double>(choice.rank), pick.bid.score,
                                   Priority::order_of(choice.id, place.in_play, choice.position)},
                                  round.trial,
                                  round.selection.is_draw() ? mix(round.seed ^ option.path_hash, place.targets) : 0);
        if (thorough_) [[unlikely]]
            tick_context_.observer->on_score({mind_->id, option.path, reader_.targets(program_.depth_of(option)),
                                              choice.scored ? std::optional{choice.score} : std::nullopt, choice.rank,
                                              choice.why, place.in_play, committed, forced});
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
