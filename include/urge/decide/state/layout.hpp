#pragma once

#include "mind_view.hpp"

namespace urge::detail {

/// Decides where each part of an agent's mind goes. Options at one level never run together, so they share its bytes.
class MindLayout {
public:
    explicit MindLayout(CompiledBrain& brain) : brain_(brain), program_(brain.program) {}

    void lay_out() {
        brain_.levels = Vector<LevelPlan>(program_.groups[0].height);
        Vector<Vector<Index>> by_level(brain_.levels.size());
        for (Index id = 0; id < program_.options.size(); ++id) by_level[program_.options[id].level].push_back(id);
        size_ = sizeof(Mind) + brain_.levels.size() * sizeof(Level);
        lay_out_history();
        for (std::size_t level = 0; level < by_level.size(); ++level)
            lay_out_level(brain_.levels[level], by_level[level]);
        brain_.switches = place(round_up(program_.options.size(), 4) / 4, 1);
        if (std::any_of(brain_.options.begin(), brain_.options.end(),
                        [](const OptionPlan& plan) { return plan.uses_bar_table; }))
            brain_.bars = place(sizeof(BarTable) + brain_.graph.memory * sizeof(Bar), 8);
        brain_.mind_size = round_up(size_, Storage::alignment);
    }

private:
    /// An option without targets has one bar at most, which is quickest in a timer. In a large brain those add up.
    static constexpr Index most_own_bars = 128;

    Offset place(std::size_t size, std::size_t alignment) {
        const std::size_t at = round_up(size_, alignment);
        size_ = at + size;
        return static_cast<Offset>(at);
    }

    template <class T>
    Offset place() {
        return place(sizeof(T), 8);
    }

    void lay_out_history() {
        Index own_bars = 0;
        Vector<Index> claims; // By option, with those around it.
        for (Index id = 0; id < program_.options.size(); ++id) {
            const OptionCode& option = program_.options[id];
            OptionPlan& plan = brain_.options[id];
            for (std::size_t i = 0; i < timer_count; ++i) {
                if (!timer_infos[i].is_kept({*option.source, plan.can_finish, option.has_since})) continue;
                plan.has_timers = true;
                if (i == blocked_timer && (option.scope != 0 || ++own_bars > most_own_bars)) {
                    plan.uses_bar_table = true;
                } else {
                    plan.timers[i] = place<Micros>();
                }
            }
            if (option.has_targets && brain_.forced_target == 0) brain_.forced_target = place<std::uint64_t>();
            brain_.has_claims = brain_.has_claims || option.claim;
            claims.push_back((option.claim ? 1 : 0) + (option.parent == no_index ? 0 : claims[option.parent]));
            brain_.nested_claims = (std::max)(brain_.nested_claims, claims.back());
            plan.shape = shape_of(option, plan);
        }
        for (const Group& group : program_.groups) {
            if (group.by == By::highest) continue;
            if (brain_.levels[group.level].draw == 0) brain_.levels[group.level].draw = place<Draw>();
            brain_.has_draws = true;
        }
    }

    void lay_out_level(LevelPlan& level, const Vector<Index>& options) {
        std::size_t handle = 0;
        for (const Index id : options)
            if (program_.options[id].has_targets)
                handle = (std::max)(handle, brain_.set_of(program_.options[id]).handle.size);
        if (handle != 0) level.target = place(sizeof(std::uint64_t) + handle, 8);

        const std::size_t start = size_;
        std::size_t end = start;
        for (const Index id : options) {
            size_ = start;
            OptionPlan& plan = brain_.options[id];
            for (Track& track : plan.tracks) lay_out_track(track);
            plan.is_solo = plan.tracks.size() == 1 && plan.tracks[0].steps.size() == 1;
            if (plan.is_solo) {
                plan.solo_track = static_cast<const TrackPlace&>(plan.tracks[0]);
                plan.solo = plan.tracks[0].steps[0];
            }
            end = (std::max)(end, size_);
        }
        size_ = end;
    }

    void lay_out_track(Track& track) {
        if (track.steps.size() > 1) track.cursor = place<Cursor>();
        std::size_t size = 0;
        std::size_t alignment = 1;
        for (const BoundAction& step : track.steps) {
            size = (std::max)(size, step.action.size);
            alignment = (std::max)(alignment, step.action.alignment);
            brain_.has_hooks = brain_.has_hooks || step.action.has_hook;
        }
        track.state = place(size, alignment);
        track.progress = place(1, 1);
    }

    /// Saved games hold this hash, so it uses nothing that differs between compilers.
    [[nodiscard]] std::uint64_t shape_of(const OptionCode& option, const OptionPlan& plan) const {
        const Graph::Option& source = *option.source;
        std::uint64_t shape =
            mix(hash_text(source.for_each), option.has_targets ? brain_.set_of(option).handle.size : 0);
        if (source.claim) shape = mix(mix(shape, hash_text(source.claim->pool)), hash_text(source.claim->per));
        for (const Track& track : plan.tracks) {
            shape = mix(shape, track.steps.size());
            for (const BoundAction& step : track.steps) shape = mix(shape, hash_text(step.entry->name));
        }
        return shape;
    }

    CompiledBrain& brain_;
    const Program& program_;
    std::size_t size_ = 0;
};

} // namespace urge::detail
