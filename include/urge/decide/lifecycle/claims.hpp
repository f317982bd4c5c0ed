#pragma once

#include "action_runner.hpp"
#include <urge/decide/choose/availability.hpp>
#include <urge/decide/choose/selection.hpp>

namespace urge::detail {

/// Keeps one agent's tickets in step with what it runs. The agent is a member of a coordinator.
class Claims {
public:
    Claims(const TickContext& tick_context, const MindView& mind)
        : tick_context_(tick_context), mind_(mind), seating_(*tick_context.seats, mind->member) {}

    /// The outermost running level that has lost its seat, or no_index.
    [[nodiscard]] Index lost_level() const {
        for (Index level = 0; level < mind_->depth; ++level)
            if (const auto& claim = mind_.option_at(level).claim;
                claim && !seating_.keeps(pool_at(mind_, level), claim->needs))
                return level;
        return no_index;
    }

    [[nodiscard]] bool is_called() const { return seating_.is_called(); }

    /// Takes the seats of a decision, before any callback can. `kept` levels of it are running already.
    URGE_NOINLINE void take(const Decision& decision, Index kept) {
        const Vector<OptionCode>& options = tick_context_.brain->program.options;
        // An agent that is about to commit itself could not answer a call, so it must not make others act on one.
        Index waits = decision.wait_count;
        for (const Pick* pick = decision.chain + kept; pick->option != no_index; ++pick)
            if (options[pick->option].commit > 0) waits = 0;
        seating_.give_up([&](Index at) {
            const Ticket& ticket = (*tick_context_.seats)[at];
            const auto is_for = [&](const Bid& bid) { return bid.key() == ticket.key; };
            for (const Pick* pick = decision.chain; pick->option != no_index; ++pick)
                if (options[pick->option].claim && is_for(pick->bid)) return false;
            return ticket.state != Ticket::State::held && std::none_of(decision.waits, decision.waits + waits, is_for);
        });
        for (const Pick* pick = decision.chain; pick->option != no_index; ++pick)
            if (options[pick->option].claim) seating_.take(pick->bid);
        for (const Pick* pick = decision.chain + kept; pick->option != no_index; ++pick)
            if (options[pick->option].claim) seating_.bind_partners(pick->bid.key());
        for (Index i = 0; i < waits; ++i) seating_.wait(decision.waits[i]);
    }

    /// Frees the seats of what has ended, and tells bidders which of the others are committed.
    URGE_NOINLINE void release_unused() {
        seating_.give_up([&](Index at) {
            const Ticket& ticket = (*tick_context_.seats)[at];
            if (ticket.state != Ticket::State::held && ticket.state != Ticket::State::disputed) return false;
            for (Index level = 0; level < mind_->depth; ++level) {
                if (!mind_.option_at(level).claim || pool_at(mind_, level) != ticket.key) continue;
                tick_context_.seats->set(at, &Ticket::committed, is_committed(level));
                return false;
            }
            return true;
        });
        mind_->set(Mind::seated, tick_context_.seats->member(mind_->member).first != no_index);
    }

    /// The running option at `level` has succeeded.
    void note_success(Index level) {
        for (; level < mind_->depth; ++level)
            if (mind_.option_at(level).claim) seating_.promise(pool_at(mind_, level));
    }

    /// Leaves every queue, because the brain is changing. The next tick joins those that it still should.
    void stop_waiting() {
        seating_.give_up([&](Index at) {
            const Ticket& ticket = (*tick_context_.seats)[at];
            const bool waits = ticket.state != Ticket::State::held && ticket.state != Ticket::State::disputed;
            if (waits) mind_->set(Mind::decide_soon);
            return waits;
        });
    }

    void release_all() {
        seating_.give_up_all();
        mind_->set(Mind::seated, false);
    }

private:
    [[nodiscard]] bool is_committed(Index level) const {
        if (mind_->has(Mind::force_began) && leads_to_forced(mind_, mind_.level(level).option)) return true;
        for (; level < mind_->depth && mind_.is_enabled(mind_.level(level).option); ++level)
            if (mind_.holds(level, tick_context_.now)) return true;
        return false;
    }

    const TickContext& tick_context_;
    MindView mind_;
    Seating seating_;
};

} // namespace urge::detail
