#pragma once

#include <urge/core/enums.hpp>
#include <urge/core/memory.hpp>
#include <urge/core/time.hpp>
#include <urge/decide/bind/status.hpp>

#include <optional>

namespace urge::detail {

/// What a Health keeps of one agent. Options are numbered as the brain numbers them.
class AgentUsage {
public:
    struct OptionRun {
        Index option = no_index;
        std::optional<std::uint64_t> target{};
        bool only_holds = false; ///< It has options inside, and neither it nor any around it has an action.

        friend bool operator==(const OptionRun&, const OptionRun&) = default;
    };

    struct Use {
        Micros time = 0;
        std::uint64_t begins = 0;
        std::uint64_t failures = 0;
        std::uint64_t streak = 0;
        std::uint64_t longest_streak = 0;
    };

    /// Returns to an interrupted choice, by the Ended that interrupted it.
    using Returns = std::array<std::uint64_t, count_of_words<Ended>(name_of)>;

    Vector<OptionRun> running;
    Map<Index, Use> uses;
    Map<std::pair<Index, Index>, Returns> flickers;
    Micros watched = 0;
    Micros idle = 0;
    Micros longest_idle = 0;
    Micros longest_idle_from = 0;

    explicit AgentUsage(Micros now) : now_(now), idle_from_(now) {}

    /// Counts the time up to `now` for whatever is running. A clock that has gone back counts for nothing.
    void pass_to(Micros now);

    /// An agent that the game has stopped, such as a dead one, is not counted until it decides again.
    void decide(Micros now);

    void stop(Micros now);
    void close(Micros now);
    [[nodiscard]] bool is_stopped() const { return stopped_; }

    void begin(Index level, const OptionRun& run, Micros brief);

    void end(Index level, Ended why);

private:
    struct Interruption {
        OptionRun run;
        Micros time;
        Ended why;
        Index by = no_index; ///< The option that took its place.
    };

    Vector<Vector<Interruption>> interrupted_; ///< By level.
    Micros now_;
    Micros idle_from_;
    bool stopped_ = false;
};

} // namespace urge::detail
