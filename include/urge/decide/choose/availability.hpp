#pragma once

#include <urge/decide/bind/observer.hpp>
#include <urge/decide/state/mind_view.hpp>

// What an agent's history says about its next decision, before any input is read.
namespace urge::detail {

/// Whether an option may run, whatever its target. `running` is for the running choice, which no cooldown touches.
[[nodiscard]] inline Eligibility availability(const MindView& mind, Index id, bool running, Micros now) {
    if (!mind.is_enabled(id)) return Eligibility::disabled;
    if (!mind.brain().options[id].has_timers || running) return Eligibility::eligible;
    const Micros cooldown = mind.brain().program.options[id].cooldown;
    if (cooldown > 0 && (mind.is_running(id) || now < mind.timer(id, ended_timer) + cooldown))
        return Eligibility::cooling_down;
    if (mind.is_barred(id, 0, now))
        return mind.brain().program.options[id].scope != 0 ? Eligibility::cooling_down : Eligibility::barred;
    return Eligibility::eligible;
}

/// The same, for one choice: `targets` is the key of its targets.
[[nodiscard]] inline Eligibility choice_availability(const MindView& mind, Index id, bool running,
                                                     std::uint64_t targets, Micros now) {
    const Eligibility why = availability(mind, id, running, now);
    return why == Eligibility::eligible && mind.is_barred(id, targets, now) ? Eligibility::barred : why;
}

/// The seconds from `then` to `now`. Within rounding of a mark or of a whole millisecond, they are just that.
[[nodiscard]] inline float seconds_between(Micros then, Micros now, const Vector<float>& marks) {
    const Micros passed = now - then;
    const Micros slack = rounding_of(passed + 2);
    if (now % 1000 != 0 || then % 1000 != 0)
        for (const float mark : marks)
            if (const double off = static_cast<double>(mark) * 1e6 - static_cast<double>(passed);
                (off < 0 ? -off : off) <= static_cast<double>(slack))
                return mark;
    const Micros whole = (passed + 500) / 1000 * 1000;
    return static_cast<float>(to_seconds(passed - whole <= slack && whole - passed <= slack ? whole : passed));
}

/// The value of `running`, `running_for` or `since` for the option `id`.
[[nodiscard]] inline float history_rule(const MindView& mind, Op op, Index id, Micros now) {
    const auto seconds_since = [&](Micros time) {
        return seconds_between(time, now, mind.brain().program.options[id].time_marks);
    };
    const bool running = mind.is_running(id);
    if (op == Op::running) return running ? 1.0F : 0.0F;
    if (op == Op::running_for)
        return running ? seconds_since(mind.level(mind.brain().program.options[id].level).began) : 0.0F;
    const Micros ended = mind.timer(id, ended_timer);
    return running ? 0.0F : ended == long_ago ? never_ran : seconds_since(ended);
}

/// Whether `id` is the forced option or one around it.
[[nodiscard]] inline bool leads_to_forced(const MindView& mind, Index id) {
    for (Index at = mind->forced == no_option ? no_index : mind->forced; at != no_index;
         at = mind.brain().program.options[at].parent)
        if (at == id) return true;
    return false;
}

/// Whether the draw of a group that is already in play has run its time.
[[nodiscard]] inline bool is_reroll_due(const MindView& mind, const Group& group, Micros now) {
    return mind->has(Mind::has_decided) && now - mind.draw(group.level).time >= group.reroll;
}

/// What a group's random numbers come from. One that is not in play yet uses the draw that it will begin with.
[[nodiscard]] inline std::uint64_t draw_seed(const MindView& mind, const Group& group, bool in_play, Micros now) {
    const bool fresh = !in_play || is_reroll_due(mind, group, now);
    return mix(mind->seed, mind.draw(group.level).number + (fresh ? 1 : 0));
}

} // namespace urge::detail
