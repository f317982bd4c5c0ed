#pragma once

#include "mind.hpp"
#include <urge/decide/bind/timers.hpp>

// An agent's state, apart from any brain's layout. Each record lists its stored fields once, in `visit_fields`, for
// writing and reading both snapshots and traces. A codec offers:
//
//   is_whole              true for a snapshot; a trace holds only what a decision depends on
//   version()             of the bytes; skip a field that is newer, and it keeps its default
//   (values...)           numbers and bools
//   choice(value)         an enum, for which there is an `is_storable`
//   name(text)
//   past(time)            a moment that has happened
//   timer(time, tense)    a moment, or long_ago
//   require(condition)    refuses the bytes unless it holds
namespace urge::detail {

/// What the game has said of one option, for one agent.
enum class Switch : std::uint8_t { as_built, on, off };

/// `idle` means that no action has begun, so there is no state and no end is owed.
enum class Progress : std::uint8_t { running, succeeded, failed, idle };

[[nodiscard]] constexpr bool is_storable(Switch value) {
    switch (value) {
    case Switch::as_built:
    case Switch::on:
    case Switch::off: return true;
    }
    return false;
}

[[nodiscard]] constexpr bool is_storable(Progress value) {
    switch (value) {
    case Progress::running:
    case Progress::succeeded:
    case Progress::failed:
    case Progress::idle: return true;
    }
    return false;
}

/// A public enum has a name for each of its values.
template <class Enum>
    requires requires(Enum value) { name_of(value); }
[[nodiscard]] constexpr bool is_storable(Enum value) {
    return !name_of(value).empty();
}

/// What belongs to the agent as a whole. `Text` is a String, or a view where nothing may be allocated.
template <class Text>
struct HeadState {
    Mind mind{};   ///< Its `forced` and `depth` mean nothing here.
    Text forced{}; ///< The forced option's path.
    std::uint64_t forced_target = 0;
    bool coordinated = false;

    template <class Codec>
    void visit_fields(Codec& codec) {
        const auto bit = [&](auto which) {
            bool on = mind.has(which);
            codec(on);
            if (on != mind.has(which)) mind.set(which, on); // Writing changes nothing, so threads may share a trace.
        };
        codec(mind.seed);
        if constexpr (Codec::is_whole) {
            codec(mind.id, mind.faults, mind.flags);
            bit(Mind::decide_soon);
            bit(Mind::stopping);
            codec(mind.interval);
            codec.timer(mind.next_decision, Tense::future);
            codec.require((mind.flags & ~Mind::all_flags) == 0 && mind.interval >= 0 &&
                          mind.interval <= longest_duration && mind.next_decision != long_ago);
            codec.name(forced);
            codec(forced_target);
        } else {
            bit(Mind::has_decided);
            bit(Mind::force_began);
            codec(coordinated);
            bit(Mind::force_has_target);
            if (mind.has(Mind::force_has_target)) codec(forced_target);
            codec.name(forced);
        }
    }
};

/// What is remembered of one option.
struct OptionState {
    OptionState() { timers.fill(long_ago); }

    Switch switched = Switch::as_built;
    std::array<Micros, timer_count> timers; ///< By Timer.

    [[nodiscard]] bool is_blank() const { return switched == Switch::as_built && timers == OptionState{}.timers; }

    /// Forgets what has run out. False if nothing is left.
    [[nodiscard]] bool expire(Micros now) {
        for (std::size_t i = 0; i < timer_count; ++i)
            if (timer_infos[i].tense == Tense::future && timers[i] <= now) timers[i] = long_ago;
        return !is_blank();
    }

    template <class Codec>
    void visit_fields(Codec& codec) {
        codec.choice(switched);
        for (std::size_t i = 0; i < timer_count; ++i)
            if (codec.version() >= timer_infos[i].first_version) codec.timer(timers[i], timer_infos[i].tense);
    }
};

/// A choice that failed, and may not begin for now.
struct BarState {
    std::uint64_t targets = 0;
    Micros until = long_ago;

    [[nodiscard]] bool expire(Micros now) const { return now < until; }

    template <class Codec>
    void visit_fields(Codec& codec) {
        codec(targets);
        codec.timer(until, Tense::future);
    }
};

/// The draw that holds at one level.
struct Draw {
    std::uint64_t number = 0;
    Micros time = 0;

    [[nodiscard]] static bool expire(Micros /*now*/) { return true; }

    template <class Codec>
    void visit_fields(Codec& codec) {
        codec(number);
        codec.past(time);
    }
};

/// A running option, without its target's handle and its actions.
struct RunState {
    std::uint64_t shape = 0; ///< See OptionPlan.
    ActionStatus outcome = ActionStatus::running;
    std::uint64_t target = 0;
    Micros began = 0;
    Micros executed = 0;

    template <class Codec>
    void visit_fields(Codec& codec) {
        if constexpr (Codec::is_whole) {
            codec(shape);
            codec.choice(outcome);
        }
        codec(target);
        codec.past(began);
        if constexpr (Codec::is_whole) codec.past(executed);
    }
};

/// One entry of a running option's actions, without the action's own state.
struct TrackState {
    Progress progress = Progress::idle;
    Index step = 0;
    Micros executed = 0;

    template <class Codec>
    void visit_fields(Codec& codec) {
        codec.choice(progress);
        codec(step);
        codec.past(executed);
    }
};

} // namespace urge::detail
