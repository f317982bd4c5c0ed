#pragma once

#include "agent_usage.hpp"

#include <algorithm>

namespace urge::detail {

URGE_FUNC void AgentUsage::pass_to(Micros now) {
    if (now < now_) idle_from_ = now_ = now;
    const Micros passed = now - std::exchange(now_, now);
    watched += passed;
    for (const OptionRun& run : running) uses[run.option].time += passed;
    const bool busy = !running.empty() && !running.back().only_holds;
    if (busy) idle_from_ = now;
    if (busy || stopped_) return;
    if (running.empty()) idle += passed;
    if (now - idle_from_ <= longest_idle) return;
    longest_idle = now - idle_from_;
    longest_idle_from = idle_from_;
}

URGE_FUNC void AgentUsage::decide(Micros now) {
    if (std::exchange(stopped_, false)) idle_from_ = now_ = now;
    pass_to(now);
}

URGE_FUNC void AgentUsage::stop(Micros now) {
    close(now);
    running.clear();
    stopped_ = true;
}

URGE_FUNC void AgentUsage::close(Micros now) {
    if (!stopped_ && now > now_) pass_to(now);
}

URGE_FUNC void AgentUsage::begin(Index level, const OptionRun& run, Micros brief) {
    if (level != running.size()) return;
    running.push_back(run);
    ++uses[run.option].begins;
    interrupted_.resize(level + 1);
    Vector<Interruption>& recent = interrupted_[level];
    std::erase_if(recent, [&](const Interruption& old) { return now_ - old.time > brief; });
    if (!recent.empty() && recent.back().time == now_ && recent.back().by == no_index) recent.back().by = run.option;
    const auto same =
        std::find_if(recent.begin(), recent.end(), [&](const Interruption& old) { return old.run == run; });
    if (same == recent.end()) return;
    ++flickers[std::minmax(run.option, same->by)][static_cast<std::size_t>(same->why)];
    recent.erase(same);
}

URGE_FUNC void AgentUsage::end(Index level, Ended why) {
    if (level >= running.size()) return;
    const OptionRun run = running[level];
    running.resize(level);
    stopped_ = why == Ended::stopped && level == 0;
    Use& use = uses[run.option];
    if (why == Ended::succeeded) use.streak = 0;
    if (why == Ended::failed) {
        ++use.failures;
        use.longest_streak = (std::max)(use.longest_streak, ++use.streak);
    }
    interrupted_.resize(level + 1);
    // Going back to something once another has run its course is no flicker.
    if (why == Ended::succeeded || why == Ended::failed || why == Ended::stopped) return interrupted_[level].clear();
    interrupted_[level].push_back({run, now_, why});
}

} // namespace urge::detail
