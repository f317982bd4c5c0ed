#pragma once

#include "scorer.hpp"

namespace urge::detail {

/// Marks a row for as long as its callbacks may run.
class Calling {
public:
    explicit Calling(Mind& mind) : mind_(mind) { mind.set(Mind::calling); }
    Calling(const Calling&) = delete;
    Calling& operator=(const Calling&) = delete;
    ~Calling() {
        mind_.set(Mind::calling, false);
        mind_.set(Mind::displaced, false);
    }

private:
    Mind& mind_;
};

/// The second half of a tick: gives each row its turn, in order, with the decision that a Scorer made for it.
class Actor {
public:
    /// `spare` is how many rows may decide that were not planned to. `scratch` has the plan's `scratch_size`.
    Actor(const Tick& tick, std::size_t spare, void* scratch) : tick_(tick), spare_(spare), scratch_(scratch) {}
    Actor(const Actor&) = delete;
    Actor& operator=(const Actor&) = delete;
    ~Actor() {
        if (mind_ == nullptr) return; // Else a callback has thrown.
        mind_->set(Mind::calling, false);
        mind_->set(Mind::displaced, false);
        mind_->set(Mind::stopping);
        shelf_->touched |= only_row(
            static_cast<unsigned>(static_cast<std::size_t>(reinterpret_cast<std::byte*>(mind_) - shelf_->minds) /
                                  tick_.plan.brain->mind_size));
    }

    [[nodiscard]] std::size_t spare() const { return spare_; }

    /// The callback that is running has added a row, so the game's range may have moved.
    void displace() const {
        if (mind_ != nullptr) mind_->set(Mind::displaced);
    }

    void act(std::size_t index) {
        Shelf& shelf = tick_.roster.shelf(index);
        Rows left = shelf.deciding | shelf.busy | shelf.touched | (tick_.polls_seats ? shelf.seated : 0);
        if (left != 0) act(shelf, index * block_rows, left);
    }

private:
    URGE_NOINLINE void act(Shelf& shelf, std::size_t base, Rows left) {
        const Rows present = first_rows(static_cast<unsigned>((std::min)(tick_.rows - base, std::size_t{block_rows})));
        const std::size_t mind_size = tick_.plan.brain->mind_size;
        const Pending* const docket = &tick_.docket[0];
        const Deed* const deeds = tick_.plan.deeds.data();
        const Rows deciding = shelf.deciding;
        Index place = shelf.first;
        shelf_ = &shelf;
        for (left &= present; left != 0;) {
            const unsigned i = lowest_row(left);
            const Rows row = only_row(i);
            std::byte* const bytes = shelf.minds + i * mind_size;
            const MindView mind{*tick_.plan.brain, bytes};
            const bool decides = (deciding & row) != 0;
            mind_ = &*mind;
            if (decides && docket[place].kind == Pending::routine && ((shelf.touched | shelf.unusual) & row) == 0) {
                const Deed& old = deeds[mind->depth == 0 ? 0 : mind.level(0).option + 1];
                const Deed& next = deeds[static_cast<std::uint16_t>(docket[place].option + 1)];
                if (old.simple && next.simple) {
                    run_routine(shelf, i, base + i, mind, old, next, docket[place].option);
                } else {
                    run_in_full(shelf, i, base + i, place);
                }
            } else {
                run_in_full(shelf, i, base + i, decides ? place : no_index);
            }
            place += decides ? 1 : 0;
            left &= left - 1;
            // As with reasoners, what a callback asks of a later row happens in this tick.
            if (shelf.touched != 0) [[unlikely]]
                left |= shelf.touched & present & ~(row + row - 1);
        }
        mind_ = nullptr;
    }

    /// What Lifecycle::tick comes to for one level and one action. It is a third of the cost of a small brain.
    URGE_INLINE void run_routine(Shelf& shelf, unsigned i, std::size_t row, const MindView& mind, const Deed& old,
                                 const Deed& next, std::uint16_t option) {
        const Micros now = tick_.setting.now;
        AgentCopy copy;
        void* context[] = {tick_.agents.find(tick_.agents.range, row, &copy), tick_.setting.world};
        Level& level = mind.level(0);
        static_cast<void>(take_turn(*mind, now));
        mind->set(Mind::has_decided);
        mind->attention = Mind::calling;

        const auto call = [&](const Deed& deed, Phase phase, float dt) {
            return deed.calls[phase](deed.has_state ? mind.bytes() + deed.state : deed.prototype, context,
                                     deed.where[phase], dt, Ended::replaced);
        };
        const auto goes_on = [&] {
            if (mind->attention == Mind::calling) [[likely]]
                return true;
            if (mind->has(Mind::displaced)) context[agent_slot] = tick_.agents.find(tick_.agents.range, row, &copy);
            return !mind->has(Mind::stopping);
        };
        ActionStatus status = ActionStatus::running;
        if (&old != &next) {
            if (old.progress != 0) mind.at<Progress>(old.progress) = Progress::idle;
            {
                const Finally destroy{[&] {
                    if (old.has_state) old.action->destroy(mind.bytes() + old.state);
                }};
                call(old, end_phase, 0);
            }
            mind.set_timer(old.ended, now);
            mind->depth = 0;
            if (!goes_on()) return conclude(shelf, i, row, context[agent_slot], status);

            level = {now, now, option};
            if (next.has_state) next.action->create(next.prototype, mind.bytes() + next.state);
            if (next.progress != 0) mind.at<Progress>(next.progress) = Progress::running;
            mind->depth = option == no_option ? 0 : 1;
            status = call(next, begin_phase, 0);
            if (!goes_on() || status != ActionStatus::running)
                return conclude(shelf, i, row, context[agent_slot], status);
        }
        const Micros waited = now - std::exchange(level.executed, now);
        status = call(next, execute_phase, next.every_frame ? tick_.dt : seconds_waited(waited));
        if (mind->attention != Mind::calling || status != ActionStatus::running) [[unlikely]]
            return conclude(shelf, i, row, context[agent_slot], status);
        mind->attention = next.every_frame ? Mind::every_frame : 0;
        shelf.due[i] = mind->next_decision;
        shelf.busy = (shelf.busy & ~only_row(i)) | Rows{next.every_frame} << i;
    }

    /// Hands a routine turn over to a Lifecycle, because the action has reported or has used its row.
    URGE_NOINLINE void conclude(Shelf& shelf, unsigned i, std::size_t row, void* agent, ActionStatus status) const {
        const MindView mind = tick_.roster.mind(shelf, i);
        AgentCopy copy;
        const Whereabouts whereabouts{tick_.agents.find, tick_.agents.range, row, &copy};
        Setting setting = tick_.setting;
        setting.whereabouts = &whereabouts;
        {
            const Calling calling{*mind};
            Lifecycle{setting, mind, agent}.conclude(status);
        }
        tick_.roster.refresh(shelf, i);
    }

    /// `place` is that of its decision, or no_index.
    URGE_NOINLINE URGE_FLATTEN void run_in_full(Shelf& shelf, unsigned i, std::size_t row, Index place) {
        const MindView mind = tick_.roster.mind(shelf, i);
        const bool leaving = (shelf.leaving & only_row(i)) != 0;
        if (!mind->has(Mind::gone)) {
            AgentCopy copy;
            const Whereabouts whereabouts{tick_.agents.find, tick_.agents.range, row, &copy};
            Setting setting = tick_.setting;
            setting.whereabouts = &whereabouts;
            if ((shelf.watched & only_row(i)) != 0) setting.observer = tick_.roster.observer_of(row, nullptr);
            Pick chain[2];
            const Calling calling{*mind};
            Lifecycle lifecycle{setting, mind, whereabouts.agent()};
            const auto decide = [&](Decision& decision) {
                const bool made = place != no_index && tick_.docket[place].kind != Pending::postponed;
                if (made && (shelf.touched & only_row(i)) == 0 && recall(place, mind, chain, decision)) return;
                if (place == no_index) --spare_;
                decide_late(setting, mind, made, decision);
            };
            lifecycle.tick(tick_.dt, decide, !leaving && (place != no_index || spare_ != 0));
        }
        tick_.roster.refresh(shelf, i);
    }

    /// False if the decision rests on seats that have changed hands since.
    [[nodiscard]] bool recall(Index place, const MindView& mind, Pick* chain, Decision& decision) const {
        const Pending pending = tick_.docket[place];
        if (tick_.docket.has_particulars()) {
            const Particulars& particulars = tick_.docket.particulars(place);
            if (particulars.depth != mind->depth || !particulars.enquiries.hold(tick_.setting.seats, mind->member))
                return false;
            decision.chain = particulars.decision.chain;
            decision.lost_targets = particulars.decision.lost_targets;
            decision.wait_count = particulars.decision.wait_count;
            for (Index w = 0; w < decision.wait_count; ++w) decision.waits[w] = particulars.decision.waits[w];
        } else {
            chain[0].option = pending.option == no_option ? no_index : pending.option;
            chain[1].option = no_index;
            decision.chain = chain;
        }
        decision.forced = pending.forced;
        decision.shown = pending.shown;
        return true;
    }

    /// `again` if the row has had a decision in this tick, whose faults have been counted.
    URGE_NOINLINE void decide_late(Setting setting, const MindView& mind, bool again, Decision& decision) const {
        setting.repeated = again;
        decide_alone(setting, mind, setting.whereabouts->agent(), scratch_, decision);
    }

    const Tick& tick_;
    std::size_t spare_;
    void* scratch_;
    Shelf* shelf_ = nullptr;
    Mind* mind_ = nullptr; ///< Whose turn it is.
};

} // namespace urge::detail
