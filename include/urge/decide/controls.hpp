#pragma once

#include "mind.hpp"
#include <urge/core/result.hpp>

namespace urge::detail {

/// The option at `path`; no_index, after an assert, if there is none.
[[nodiscard]] inline Index option_or_misuse(const Blueprint& brain, std::string_view path) {
    const Index id = brain.find(path);
    if (id == no_index)
        misuse(join("this brain has no option ", in_quotes(path), hint_among(path, brain.names.paths)).c_str());
    return id;
}

[[nodiscard]] inline Micros micros_or_misuse(Seconds duration, std::string_view what) {
    if (is_duration(duration.count())) return to_micros(duration.count());
    misuse(join(what, " must be 0 or more seconds, not ", duration.count()).c_str());
    return 0;
}

/// Changes the interval, counting from the last decision that was due.
inline void retime(Mind& mind, Micros interval) {
    if (mind.has(Mind::started)) mind.next_decision += interval - mind.interval;
    mind.interval = interval;
}

inline void force_option(const MindView& mind, std::string_view path, std::optional<std::uint64_t> target) {
    const Index id = option_or_misuse(mind.brain(), path);
    if (id == no_index) return;
    if (target && !mind.brain().program.options[id].has_targets)
        return misuse(join("option ", in_quotes(path), " cannot be forced on a target: it has no for_each").c_str());
    mind->forced = static_cast<std::uint16_t>(id);
    mind->set(Mind::force_began, false);
    mind->set(Mind::force_has_target, target.has_value());
    if (target) mind.at<std::uint64_t>(mind.brain().forced_target) = *target;
    mind->set(Mind::decide_soon);
}

inline void clear_force(Mind& mind) {
    mind.forced = no_option;
    mind.set(Mind::force_began, false);
    mind.set(Mind::force_has_target, false);
}

/// What the game can ask of one agent, and tell it, without calling back. None of it allocates, and a callback may
/// use all of it. `Self` supplies `mind()`, and `touched_mind()` for a change that may call for an earlier tick.
template <class Self>
class Controls {
public:
    /// The path of the innermost running option; empty if nothing runs. It lasts as long as the brain.
    [[nodiscard]] std::string_view current() const {
        const MindView mind = view();
        return mind->depth == 0 ? std::string_view{} : std::string_view{mind.option_at(mind->depth - 1U).path};
    }

    /// The id of the innermost running target.
    [[nodiscard]] std::optional<std::uint64_t> target() const {
        const MindView mind = view();
        for (Index level = mind->depth; level-- != 0;)
            if (mind.option_at(level).has_targets) return mind.target(level);
        return std::nullopt;
    }

    [[nodiscard]] bool is_running(std::string_view path) const {
        const Index id = option_or_misuse(view().brain(), path);
        return id != no_index && view().is_running(id);
    }

    [[nodiscard]] bool is_enabled(std::string_view path) const {
        const Index id = option_or_misuse(view().brain(), path);
        return id != no_index && view().is_enabled(id);
    }

    /// How many bad values its ticks have worked around. An Observer sees each.
    [[nodiscard]] std::uint32_t faults() const { return view()->faults; }

    /// Makes the next tick decide, without moving the schedule.
    void decide_next_tick() { edit()->set(Mind::decide_soon); }

    /// Gives this agent an interval of its own, counted from its last scheduled decision.
    void set_interval(Seconds seconds) {
        const Micros interval = micros_or_misuse(seconds, "an interval");
        retime(*edit(), interval);
        edit()->set(Mind::own_interval);
    }

    /// Switches an option on or off for this agent alone. If it is running, it ends at the next decision.
    void enable(std::string_view path, bool enabled = true) {
        if (const Index id = option_or_misuse(view().brain(), path); id != no_index)
            edit().set_switch(id, enabled ? Switch::on : Switch::off);
    }
    void disable(std::string_view path) { enable(path, false); }

    /// From the next tick, runs this option whatever the scores, until it ends or is released. It still needs a target
    /// (the one with this id, else its best) and its seat; until it has them, the agent decides as usual.
    void force(std::string_view path, std::optional<std::uint64_t> target = std::nullopt) {
        force_option(edit(), path, target);
    }

    /// Lets scoring resume on the next tick.
    void release() {
        if (view()->forced == no_option) return;
        clear_force(*edit());
        decide_next_tick();
    }

private:
    friend Self;
    Controls() = default;

    [[nodiscard]] MindView view() const { return static_cast<const Self*>(this)->mind(); }
    [[nodiscard]] MindView edit() { return static_cast<Self*>(this)->touched_mind(); }
};

} // namespace urge::detail
