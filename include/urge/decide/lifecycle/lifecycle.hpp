#pragma once

#include "claims.hpp"
#include <urge/decide/choose/moment.hpp>

namespace urge::detail {

/// Whether `interval` is several frames of `dt`, which are not whole microseconds, and `late` is less than one.
[[nodiscard]] URGE_NOINLINE inline bool is_within_steady_frame(Micros late, Micros interval, float dt) {
    const auto frame = static_cast<double>(dt);
    if (late > to_micros(frame) || Clock::rest_of(frame, to_micros(frame, longest_tick)) == 0) return false;
    const Micros frames = to_micros(to_seconds(interval) / frame / 1e6);
    const Micros off = to_micros(static_cast<double>(frames) * frame) - interval;
    return frames > 1 && off <= slack_of(interval) && -off <= slack_of(interval);
}

/// Whether this tick decides. Only a decision that was due moves the schedule. One that is on time, but for rounding,
/// counts the next from now, so that rounding never adds up to a frame. A crowd's row, whose first decision falls
/// between two frames, starts on time for the same reason.
[[nodiscard]] URGE_INLINE bool take_turn(Mind& mind, Micros now, float dt) {
    const bool extra = mind.has(Mind::decide_soon);
    mind.set(Mind::decide_soon, false);
    if (now < mind.next_decision) return extra;
    if (mind.interval == 0) {
        mind.next_decision = now;
    } else {
        Micros late = mind.has(Mind::started) ? now - mind.next_decision : 0;
        if (late != 0 && !mind.has(Mind::has_decided) && is_within_steady_frame(late, mind.interval, dt)) [[unlikely]]
            late = 0;
        if (late >= mind.interval) late %= mind.interval;
        const Micros slack = slack_of(mind.interval);
        mind.next_decision = now + mind.interval - (late <= 2 * slack ? slack : late);
    }
    mind.set(Mind::started);
    return true;
}

/// One agent's tick, around its decision: the schedule, begins and ends, and what they leave in its history.
/// Like an ActionRunner, it does rare work on a copy of itself.
class Lifecycle {
public:
    Lifecycle(const TickContext& tick_context, const MindView& mind, void* agent)
        : tick_context_(tick_context), brain_(*tick_context.brain), mind_(mind), runner_(tick_context, mind, agent) {}

    /// The clock has advanced already. `decide(Decision&)` is called at most once. Without `may_decide`, a decision
    /// that is due stays so.
    template <class Decide>
    URGE_INLINE void tick(float dt, const Decide& decide, bool may_decide = true) {
        guarded([&] {
            if ((mind_->attention & (Mind::stopping | Mind::seated)) != 0) [[unlikely]]
                Lifecycle{*this}.catch_up();
            const bool deciding = may_decide && !mind_->has(Mind::stopping) && take_turn(*mind_, tick_context_.now, dt);
            if (deciding) {
                Decision decision;
                decide(decision);
                if (tick_context_.observer != nullptr && !decision.shown) [[unlikely]]
                    tick_context_.observer->on_moment({tick_context_, mind_, runner_.agent(), decision.chain});
                adopt(decision);
            }
            perform(deciding, dt);
        });
    }

    /// A tick with no decision, for an agent that has no seat and is not stopping.
    void run_every_frame(float dt) {
        guarded([&] { perform(false, dt); });
    }

    /// Does the rest of a tick whose callbacks have been run from outside, for one level with at most one action.
    /// `status` is what the last of them returned.
    void conclude(ActionStatus status) {
        guarded([&] {
            if (mind_->depth == 0) return;
            const OptionPlan& plan = mind_.plan_at(0);
            mind_->set(Mind::every_frame, plan.every_frame && status == ActionStatus::running);
            mind_.level(0).outcome = status;
            if (!runner_.note(plan.solo_track, status)) finish(0);
        });
    }

    /// Ends everything, innermost first.
    void stop() {
        guarded([&] { mind_->set(Mind::stopping); });
    }

    /// Ends the options from `level` inward, because the brain is about to change.
    void stop_from(Index level) {
        guarded([&] { end_from(level, Ended::stopped); });
    }

    /// Makes the chain of `decision` the running one.
    void adopt(const Decision& decision) {
        const Pick* chain = decision.chain;
        Index kept = 0;
        for (; kept < mind_->depth && chain[kept].option == mind_.level(kept).option; ++kept) {
            if (!mind_.option_at(kept).has_targets) continue;
            if (chain[kept].target != mind_.target(kept)) break;
            store_target(kept, chain[kept]); // The same target may have a newer handle.
        }
        if (brain_.has_draws) [[unlikely]]
            Lifecycle{*this}.reroll(kept);
        if (!mind_->has(Mind::has_decided)) mind_->set(Mind::has_decided);
        if (mind_->member != no_index) Claims{tick_context_, mind_}.take(decision, kept);
        // From here on, a callback may force something else.
        if (decision.forced) mind_->set(Mind::force_began);
        if (!decision.forced && mind_->has(Mind::force_began)) clear_force(*mind_);
        if (tick_context_.observer != nullptr && !decision.shown) [[unlikely]]
            tick_context_.observer->on_decision(event_of(tick_context_, *mind_, chain));
        if (mind_->has(Mind::stopping)) return;

        if (kept < mind_->depth)
            end_from(kept, (decision.lost_targets >> kept & 1U) != 0 ? Ended::target_lost : Ended::replaced, false);
        for (Index depth = kept; chain[depth].option != no_index && !mind_->has(Mind::stopping); ++depth)
            if (!begin(depth, chain[depth])) break;
    }

private:
    /// Runs callbacks. If one throws, the agent is stopped at its next tick, which pays the ends that it owes.
    template <class Work>
    URGE_INLINE void guarded(const Work& work) {
        bool thrown = true;
        const Finally mark{[&] {
            if (thrown) mind_->set(Mind::stopping);
        }};
        work();
        if (mind_->has(Mind::stopping)) [[unlikely]]
            Lifecycle{*this}.finish_stopping();
        if (mind_->member != no_index && tick_context_.seats->member(mind_->member).first != no_index) {
            Claims{tick_context_, mind_}.release_unused();
        } else {
            mind_->set(Mind::seated, false);
        }
        thrown = false;
    }

    URGE_NOINLINE void finish_stopping() {
        end_from(0, Ended::stopped);
        if (mind_->member != no_index) Claims{tick_context_, mind_}.release_all();
        mind_->set(Mind::stopping, false);
        mind_->set(Mind::every_frame, false);
        mind_->set(Mind::decide_soon);
        if (tick_context_.observer != nullptr)
            tick_context_.observer->on_agent_stopped({mind_->id, to_seconds(tick_context_.now)});
    }

    /// What happened since the last tick: a callback threw, or seats changed hands.
    URGE_NOINLINE void catch_up() {
        if (mind_->has(Mind::stopping)) finish_stopping();
        if (mind_->member == no_index) return;
        Claims claims{tick_context_, mind_};
        if (const Index lost = claims.lost_level(); lost != no_index) {
            end_from(lost, Ended::seat_lost);
            claims.release_unused();
            mind_->set(Mind::decide_soon);
        }
        if (claims.is_called()) mind_->set(Mind::decide_soon);
    }

    void perform(bool deciding, float dt) {
        bool every_frame = false;
        Index finished = no_index;
        for (Index depth = 0; depth < mind_->depth; ++depth) {
            const Level& level = mind_.level(depth);
            const OptionPlan& plan = brain_.options[level.option];
            runner_.execute(depth, plan, deciding, dt);
            if (level.outcome != ActionStatus::running) {
                finished = depth;
                break;
            }
            every_frame = every_frame || plan.every_frame;
        }
        mind_->set(Mind::every_frame, every_frame);
        if (finished != no_index || mind_->has(Mind::finishing)) [[unlikely]]
            Lifecycle{*this}.finish(finished);
    }

    /// Ends the option at `level`, which has succeeded or failed, and those around it that it is final for.
    URGE_NOINLINE void finish(Index level) {
        const ActionStatus told = std::exchange(mind_->finish, ActionStatus::running);
        mind_->set(Mind::finishing, false);
        if (mind_->has(Mind::stopping) || mind_->depth == 0) return;
        const ActionStatus outcome = level == no_index ? told : mind_.level(level).outcome;
        if (level == no_index) level = mind_->depth - 1U;
        mind_->set(Mind::decide_soon);
        do {
            const Index id = mind_.level(level).option;
            if (outcome == ActionStatus::failed) bar(level);
            if (outcome == ActionStatus::succeeded && mind_->member != no_index)
                Claims{tick_context_, mind_}.note_success(level);
            draw_afresh(level);
            end_from(level + 1, Ended::replaced);
            end_from(level, outcome == ActionStatus::failed ? Ended::failed : Ended::succeeded);
            if (!brain_.program.options[id].final) break;
        } while (level-- != 0 && !mind_->has(Mind::stopping));
    }

    void bar(Index level) {
        const Index id = mind_.level(level).option;
        const Index forgotten = mind_.bar(
            {tick_context_.now + brain_.program.options[id].retry_after, mind_.key_at(level), id}, tick_context_.now);
        if (forgotten != no_index)
            tick_context_.fault(*mind_, Fault::Kind::too_many_bars, brain_.program.options[forgotten].path);
    }

    /// False if it finished at once, so that nothing inside it need begin.
    bool begin(Index depth, const Pick& pick) {
        const OptionCode& option = brain_.program.options[pick.option];
        const OptionPlan& plan = brain_.options[pick.option];
        Level& level = mind_.level(depth);
        level = {tick_context_.now, tick_context_.now, static_cast<std::uint16_t>(pick.option)};
        if (option.has_targets) store_target(depth, pick);
        if (option.inner != no_index) draw_afresh(depth + 1);
        runner_.prepare(plan);
        mind_->depth = static_cast<std::uint16_t>(depth + 1);
        if (tick_context_.observer != nullptr) [[unlikely]]
            tick_context_.observer->on_begin(event_at(depth));
        runner_.begin(depth, plan);
        return level.outcome == ActionStatus::running;
    }

    /// `releases` is false where a decision has already said what becomes of a forced option.
    void end_from(Index level, Ended why, bool releases = true) {
        while (mind_->depth > level) {
            const Index depth = mind_->depth - 1U;
            const Index id = mind_.level(depth).option;
            const OptionPlan& plan = brain_.options[id];
            if (releases && id == mind_->forced && mind_->has(Mind::force_began)) clear_force(*mind_);
            runner_.end(depth, plan, why);
            mind_.set_timer(id, ended_timer, tick_context_.now);
            --mind_->depth;
            if (tick_context_.observer != nullptr) [[unlikely]]
                tick_context_.observer->on_end(event_at(depth), why);
        }
    }

    void store_target(Index level, const Pick& pick) const {
        mind_.target(level) = pick.target;
        std::memcpy(mind_.handle(level), pick.handle, brain_.set_of(brain_.program.options[pick.option]).handle.size);
    }

    void draw_afresh(Index level) const {
        if (brain_.levels[level].draw != 0) mind_.draw(level) = {mind_.draw(level).number + 1, tick_context_.now};
    }

    /// Records the fresh draws that the decision used, in the groups that stay in play.
    URGE_NOINLINE void reroll(Index kept) const {
        if (!mind_->has(Mind::has_decided) && brain_.levels[0].draw != 0) mind_.draw(0).time = tick_context_.now;
        for (Index level = 0; level <= kept; ++level) {
            const Index index = level == 0 ? 0 : mind_.option_at(level - 1).inner;
            if (index == no_index || brain_.program.groups[index].by == By::highest) continue;
            if (is_reroll_due(mind_, brain_.program.groups[index], tick_context_.now)) draw_afresh(level);
        }
    }

    [[nodiscard]] Event event_at(Index level) const {
        return {mind_->id, to_seconds(tick_context_.now), mind_.option_at(level).path, mind_.own_target(level)};
    }

    const TickContext& tick_context_;
    const CompiledBrain& brain_;
    MindView mind_;
    ActionRunner runner_;
};

} // namespace urge::detail
