#pragma once

#include "controls.hpp"

// Moving a mind to another brain. Everything follows option paths.
namespace urge::detail {

template <class BoundAction = detail::BoundAction>
[[nodiscard]] bool same_actions(const OptionPlan& a, const OptionPlan& b) {
    const auto same_step = [](const BoundAction& x, const BoundAction& y) {
        // Two types can have one name, so their functions are compared too.
        const Action& p = x.action;
        const Action& q = y.action;
        if (p.type != q.type || p.relocate != q.relocate || !std::equal(p.calls, p.calls + 3, q.calls)) return false;
        return p.prototype == q.prototype || (x.factory == y.factory && x.entry->with == y.entry->with) ||
               p.alike(p.prototype.get(), q.prototype.get());
    };
    return std::equal(a.tracks.begin(), a.tracks.end(), b.tracks.begin(), b.tracks.end(),
                      [&](const Track& x, const Track& y) {
                          return std::equal(x.steps.begin(), x.steps.end(), y.steps.begin(), y.steps.end(), same_step);
                      });
}

/// How many of the running levels can carry on in `brain`: the same path, targets, seat and actions.
template <class Blueprint = detail::Blueprint>
[[nodiscard]] Index levels_that_survive(const MindView& mind, const Blueprint& brain) {
    for (Index level = 0; level < mind->depth; ++level) {
        const OptionCode& option = mind.option_at(level);
        const Index id = brain.find(option.path);
        if (id == no_index || brain.options[id].shape != mind.plan_at(level).shape ||
            !same_actions(brain.options[id], mind.plan_at(level)) ||
            (option.has_targets &&
             brain.set_of(brain.program.options[id]).handle != mind.brain().set_of(option).handle))
            return level;
    }
    return mind->depth;
}

/// Moves the running actions of one level. The two options have the same actions.
inline void move_tracks(const MindView& from, const OptionPlan& old, const MindView& to, const OptionPlan& plan) {
    for (std::size_t i = 0; i < plan.tracks.size(); ++i) {
        const Track& source = old.tracks[i];
        const Track& track = plan.tracks[i];
        to.progress(track) = from.progress(source);
        if (track.cursor != 0) to.at<Cursor>(track.cursor) = from.at<Cursor>(source.cursor);
        if (to.progress(track) != Progress::idle && to.step(track).action.size != 0)
            to.step(track).action.relocate(from.bytes() + source.state, to.bytes() + track.state);
    }
}

/// Takes up a forced option by path; drops it if it no longer fits.
inline void carry_force(const MindView& mind, std::string_view path, std::uint64_t target) {
    const Index id = mind.brain().find(path);
    const bool targeted = mind->has(Mind::force_has_target);
    if (id == no_index || (targeted && !mind.brain().program.options[id].has_targets)) return clear_force(*mind);
    mind->forced = static_cast<std::uint16_t>(id);
    if (targeted) mind.at<std::uint64_t>(mind.brain().forced_target) = target;
}

/// Creates the mind `to` from `from`, whose running levels all survive. `from` is dead afterwards.
inline void transplant(const MindView& from, const MindView& to, Micros now) {
    const Blueprint& old = from.brain();
    const Blueprint& brain = to.brain();
    const auto follow = [&](std::size_t id) { return brain.find(old.program.options[id].path); };
    to.create(*from);
    if (!to->has(Mind::own_interval)) retime(*to, brain.program.interval);
    if (from->forced != no_option)
        carry_force(to, old.program.options[from->forced].path,
                    old.forced_target == 0 ? 0 : from.at<std::uint64_t>(old.forced_target));

    for (Index id = 0; id < old.options.size(); ++id) {
        const bool blank = from.switch_of(id) == Switch::as_built && from.timer(old.options[id].ended) == long_ago &&
                           from.timer(old.options[id].blocked) == long_ago;
        const Index same = blank ? no_index : follow(id);
        if (same == no_index) continue;
        to.set_switch(same, from.switch_of(id));
        to.set_timer(brain.options[same].ended, from.timer(old.options[id].ended));
        to.set_timer(brain.options[same].blocked, from.timer(old.options[id].blocked));
    }
    if (old.bars != 0)
        for (const Bar& bar : from.at<Bars>(old.bars).bars)
            if (const Index same = now < bar.until ? follow(static_cast<std::size_t>(bar.option)) : no_index;
                same != no_index)
                to.bar({bar.until, bar.targets, same}, now);
    for (Index level = 0; level < brain.levels.size(); ++level)
        if (brain.levels[level].draw != 0)
            to.draw(level) = level < old.levels.size() && old.levels[level].draw != 0 ? from.draw(level) : Draw{0, now};

    for (Index level = 0; level < from->depth; ++level) {
        const OptionCode& option = from.option_at(level);
        to.level(level) = from.level(level);
        to.level(level).option = static_cast<std::uint16_t>(follow(from.level(level).option));
        if (option.has_targets) {
            to.target(level) = from.target(level);
            std::memcpy(to.handle(level), from.handle(level), old.set_of(option).handle.size);
        }
        move_tracks(from, from.plan_at(level), to, to.plan_at(level));
        if (to.plan_at(level).every_frame) to->set(Mind::every_frame);
    }
    from->depth = 0;
}

} // namespace urge::detail
