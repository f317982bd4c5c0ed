#pragma once

#include "mind.hpp"

#include <optional>

namespace urge::detail {

/// The option at `path`; no_index, after an assert, if there is none.
[[nodiscard]] Index option_or_misuse(const CompiledBrain& brain, std::string_view path);

/// 0, after an assert that names it as `what`, if it is no duration.
[[nodiscard]] Micros micros_or_misuse(Seconds duration, std::string_view what);

// Controls says what each of these does.
[[nodiscard]] std::string_view current_path(MindRef mind);
[[nodiscard]] std::optional<std::uint64_t> current_target(MindRef mind);
[[nodiscard]] bool is_option_running(MindRef mind, std::string_view path);
[[nodiscard]] bool is_option_enabled(MindRef mind, std::string_view path);
void switch_option(MindRef mind, Index id, bool enabled);
void force_option(MindRef mind, std::string_view path, std::optional<std::uint64_t> target);

/// What the game can ask of one agent, and tell it, without calling back. None of it allocates, and a callback may
/// use all of it. `Self` supplies `mind()`, and `touched_mind()` for a change that may call for an earlier tick.
template <class Self>
class Controls {
public:
    /// The path of the innermost running option; empty if nothing runs. It lasts as long as the brain.
    [[nodiscard]] std::string_view current() const { return current_path(view()); }

    /// The id of the innermost running target.
    [[nodiscard]] std::optional<std::uint64_t> target() const { return current_target(view()); }

    [[nodiscard]] bool is_running(std::string_view path) const { return is_option_running(view(), path); }

    [[nodiscard]] bool is_enabled(std::string_view path) const { return is_option_enabled(view(), path); }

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
        if (const Index id = option_or_misuse(*view().brain, path); id != no_index) switch_option(edit(), id, enabled);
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

    [[nodiscard]] MindRef view() const { return static_cast<const Self*>(this)->mind(); }
    [[nodiscard]] MindRef edit() { return static_cast<Self*>(this)->touched_mind(); }
};

} // namespace urge::detail
