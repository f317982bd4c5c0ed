#pragma once

#include <urge/decide/blueprint.hpp>

#include <array>

namespace urge::detail {

/// What a Health keeps of one agent. Options are numbered as the brain numbers them.
class Diary {
public:
    struct Stint {
        Index option = no_index;
        std::optional<std::uint64_t> target{};

        friend bool operator==(const Stint&, const Stint&) = default;
    };

    struct Use {
        Micros time = 0;
        std::uint64_t begins = 0;
        std::uint64_t failures = 0;
        std::uint64_t streak = 0;
        std::uint64_t longest_streak = 0;
    };

    /// Returns to an interrupted choice, by the Ended that interrupted it.
    using Returns = std::array<std::uint64_t, static_cast<std::size_t>(Ended::stopped)>;

    Vector<Stint> running;
    Map<Index, Use> uses;
    Map<std::pair<Index, Index>, Returns> flickers;
    Micros watched = 0;
    Micros idle = 0;
    Micros longest_idle = 0;
    Micros longest_idle_from = 0;

    explicit Diary(Micros now) : now_(now), idle_from_(now) {}

    /// Counts the time up to `now` for whatever is running. A clock that has gone back counts for nothing.
    void pass_to(Micros now) {
        if (now < now_) idle_from_ = now_ = now;
        const Micros passed = now - std::exchange(now_, now);
        watched += passed;
        for (const Stint& stint : running) uses[stint.option].time += passed;
        if (!running.empty()) idle_from_ = now;
        if (!running.empty() || stopped_) return;
        idle += passed;
        if (now - idle_from_ <= longest_idle) return;
        longest_idle = now - idle_from_;
        longest_idle_from = idle_from_;
    }

    /// An agent that the game has stopped, such as a dead one, is not counted until it decides again.
    void decide(Micros now) {
        if (std::exchange(stopped_, false)) idle_from_ = now_ = now;
        pass_to(now);
    }

    void close(Micros now) {
        if (!stopped_ && now > now_) pass_to(now);
    }

    void begin(Index level, const Stint& stint, Micros brief) {
        if (level != running.size()) return;
        running.push_back(stint);
        ++uses[stint.option].begins;
        interrupted_.resize(level + 1);
        Vector<Interruption>& recent = interrupted_[level];
        std::erase_if(recent, [&](const Interruption& old) { return now_ - old.time > brief; });
        if (!recent.empty() && recent.back().time == now_ && recent.back().by == no_index)
            recent.back().by = stint.option;
        const auto same =
            std::find_if(recent.begin(), recent.end(), [&](const Interruption& old) { return old.stint == stint; });
        if (same == recent.end()) return;
        ++flickers[std::minmax(stint.option, same->by)][static_cast<std::size_t>(same->why)];
        recent.erase(same);
    }

    void end(Index level, Ended why) {
        if (level >= running.size()) return;
        const Stint stint = running[level];
        running.resize(level);
        stopped_ = why == Ended::stopped && level == 0;
        Use& use = uses[stint.option];
        if (why == Ended::succeeded) use.streak = 0;
        if (why == Ended::failed) {
            ++use.failures;
            use.longest_streak = (std::max)(use.longest_streak, ++use.streak);
        }
        interrupted_.resize(level + 1);
        // Going back to something once another has run its course is no flicker.
        if (why == Ended::succeeded || why == Ended::failed || why == Ended::stopped)
            return interrupted_[level].clear();
        interrupted_[level].push_back({stint, now_, why});
    }

private:
    struct Interruption {
        Stint stint;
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
