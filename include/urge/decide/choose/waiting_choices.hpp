#pragma once

#include "input_reader.hpp"

namespace urge::detail {

/// Looks for an enabled choice, at any depth, that is cooling down or barred. It lists sets, but reads no input.
struct WaitingChoices {
    InputReader& reader;
    const MindView& mind;
    Micros now;

    /// `arena` has the room that deciding the group takes.
    [[nodiscard]] URGE_NOINLINE bool any_in(const Group& group, std::uint64_t targets, bool in_play,
                                            const Arena& arena) const {
        for (const Index id : group.options) {
            if (!mind.is_enabled(id)) continue;
            const OptionCode& option = mind.brain().program.options[id];
            const bool runs = in_play && mind.is_running(id);
            if (!option.has_targets) {
                if (waits(id, targets, runs, arena)) return true;
                continue;
            }
            Arena rest = arena;
            auto* const place = rest.take<TargetList>(1);
            TargetList& list = *::new (place) TargetList{mind.brain(), option.scope, reader.context(), rest};
            const Finally close{[&] { list.close(); }};
            while (const unsigned count = list.next()) {
                for (unsigned row = 0; row < count; ++row) {
                    const std::uint64_t target = list.ids()[row];
                    reader.enter(list, row, mind.brain().program.depth_of(option));
                    if (waits(id, key_with(targets, target), runs && target == mind.target(option.level), rest))
                        return true;
                }
            }
        }
        return false;
    }

    [[nodiscard]] bool waits(Index id, std::uint64_t targets, bool running, const Arena& arena) const {
        const Program& program = mind.brain().program;
        const Index inner = program.options[id].inner;
        return choice_availability(mind, id, running, targets, now) != Eligibility::eligible ||
               (inner != no_index && any_in(program.groups[inner], targets, running, arena));
    }
};

} // namespace urge::detail
