#pragma once

#include "seat.hpp"
#include "senses.hpp"

namespace urge::detail {

/// The seats that the running option at `level`, which has a claim, holds one of.
[[nodiscard]] inline BenchKey bench_at(const MindView& mind, Index level) {
    const ClaimCode& claim = *mind.option_at(level).claim;
    std::uint64_t target = 0;
    for (Index depth = 0, at = 0; depth < claim.per; ++at)
        if (mind.option_at(at).has_targets && ++depth == claim.per) target = mind.target(at);
    return {claim.pool, target, claim.per != 0};
}

/// Runs the actions of one agent's options. The mind is updated before each callback, so that whether the callback
/// throws or stops the agent, each action that began is still owed exactly one end.
class Performer {
public:
    Performer(const Setting& setting, const MindView& mind, void* agent) : setting_(setting), mind_(mind) {
        context_[agent_slot] = agent;
    }

    [[nodiscard]] void* agent() const { return context_[agent_slot]; }

    /// Whether the option at `level` has no more to do in this tick.
    [[nodiscard]] bool interrupted(const Level& level) const {
        return level.outcome == ActionStatus::failed || mind_->has(Mind::stopping);
    }

    /// Marks the actions of an option that is about to begin as not begun.
    void prepare(const OptionPlan& plan) const {
        for (const Track& track : plan.tracks) mind_.progress(track) = Progress::idle;
    }

    void begin(Index depth, Level& level, const OptionPlan& plan) {
        for (const Track& track : plan.tracks) {
            if (interrupted(level)) return;
            if (track.cursor != 0) mind_.at<Cursor>(track.cursor).step = 0;
            begin_step(depth, track);
            if (mind_.progress(track) != Progress::running) settle(depth, level, track);
        }
    }

    void execute(Index depth, Level& level, bool deciding, float dt) {
        const Micros since = setting_.now - level.executed;
        if (deciding) level.executed = setting_.now;
        for (const Track& track : setting_.brain->options[level.option].tracks) {
            if (interrupted(level)) return;
            if (mind_.progress(track) != Progress::running) continue;
            const BoundAction& step = mind_.step(track);
            if (step.action.calls[execute_phase] == nullptr || !(deciding || step.action.every_frame)) continue;
            const Micros waited =
                track.cursor == 0 ? since
                                  : setting_.now - std::exchange(mind_.at<Cursor>(track.cursor).executed, setting_.now);
            const ActionStatus status = call(depth, track, step, execute_phase,
                                             step.action.every_frame ? dt : static_cast<float>(to_seconds(waited)), {});
            if (status == ActionStatus::running) continue;
            mind_.progress(track) = progress_of(status);
            settle(depth, level, track);
        }
    }

    void end(Index depth, const OptionPlan& plan, Ended why) {
        for (auto track = plan.tracks.rbegin(); track != plan.tracks.rend(); ++track)
            if (mind_.progress(*track) != Progress::idle) end_step(depth, *track, why);
    }

private:
    [[nodiscard]] static Progress progress_of(ActionStatus status) {
        return status == ActionStatus::running     ? Progress::running
               : status == ActionStatus::succeeded ? Progress::succeeded
                                                   : Progress::failed;
    }

    [[nodiscard]] bool on_last_step(const Track& track) const { return &mind_.step(track) == &track.steps.back(); }

    void begin_step(Index depth, const Track& track) {
        const BoundAction& step = mind_.step(track);
        if (step.action.size != 0) step.action.create(step.action.prototype.get(), mind_.bytes() + track.state);
        if (track.cursor != 0) mind_.at<Cursor>(track.cursor).executed = setting_.now;
        mind_.progress(track) = Progress::running;
        if (step.action.calls[begin_phase] == nullptr) return;
        const ActionStatus status = call(depth, track, step, begin_phase, 0, {});
        mind_.progress(track) = step.instant ? Progress::succeeded : progress_of(status);
    }

    void end_step(Index depth, const Track& track, Ended why) {
        const BoundAction& step = mind_.step(track);
        mind_.progress(track) = Progress::idle;
        const Finally destroy{[&] {
            if (step.action.size != 0) step.action.destroy(mind_.bytes() + track.state);
        }};
        if (step.action.calls[end_phase] != nullptr) call(depth, track, step, end_phase, 0, why);
    }

    /// Acts on a report: the next step begins at once. The last step ends only with its option.
    URGE_NOINLINE void settle(Index depth, Level& level, const Track& track) {
        while (mind_.progress(track) == Progress::succeeded && !on_last_step(track) && !interrupted(level)) {
            end_step(depth, track, Ended::succeeded);
            if (interrupted(level)) return;
            ++mind_.at<Cursor>(track.cursor).step;
            begin_step(depth, track);
        }
        const Vector<Track>& tracks = setting_.brain->options[level.option].tracks;
        const auto done = [&](const Track& other) {
            return !other.reports || (mind_.progress(other) == Progress::succeeded && on_last_step(other));
        };
        if (mind_.progress(track) == Progress::failed) {
            level.outcome = ActionStatus::failed;
        } else if (track.reports && std::all_of(tracks.begin(), tracks.end(), done)) {
            level.outcome = ActionStatus::succeeded;
        }
    }

    URGE_INLINE ActionStatus call(Index depth, const Track& track, const BoundAction& step, Phase phase, float dt,
                                  Ended why) {
        if (step.takes_extras) fill_context(depth);
        void* object = step.action.size != 0 ? mind_.bytes() + track.state : step.action.prototype.get();
        return step.action.calls[phase](object, context_, step.slots[phase], dt, why);
    }

    void fill_context(Index depth) {
        seat_ = {};
        context_[world_slot] = setting_.world;
        context_[seat_slot] = &seat_;
        for (Index level = 0; level <= depth; ++level) {
            context_[first_target_slot + level] = mind_.handle(level);
            if (mind_->member == no_index || !mind_.option_at(level).claim) continue;
            const Index ticket = setting_.seats->find(mind_->member, bench_at(mind_, level));
            seat_ = ticket == no_index ? Seat{} : Seat{setting_.seats, ticket};
        }
    }

    const Setting& setting_;
    MindView mind_;
    Seat seat_;
    void* context_[context_size];
};

} // namespace urge::detail
