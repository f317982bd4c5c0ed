#pragma once

#include "flicker_cure.hpp"
#include "health.hpp"
#include <urge/core/sorting.hpp>
#include <urge/decide/choose/moment.hpp>
#include <urge/decide/state/controls.hpp>

namespace urge {

/// One pair's flicker, over the agents.
struct Health::Tally {
    static constexpr std::uint64_t fewest = 3;

    HealthReport::Flicker flicker;
    detail::AgentUsage::Returns reasons{};

    void add(std::uint64_t agent, const detail::AgentUsage::Returns& returns, detail::Micros watched) {
        std::uint64_t count = 0;
        for (std::size_t why = 0; why < returns.size(); ++why) {
            reasons[why] += returns[why];
            count += returns[why];
        }
        flicker.count += count;
        const double rate = static_cast<double>(count) * 60 / (std::max)(detail::to_seconds(watched), 1.0);
        if (count < fewest || rate <= flicker.per_minute) return;
        flicker.per_minute = rate;
        flicker.worst_agent = agent;
    }
};

URGE_FUNC Health::Health(detail::SharedBrain brain, const HealthLimits& limits)
    : brain_(std::move(brain)), limits_(limits),
      brief_((std::max)(detail::micros_or_misuse(limits.brief, "a brief time"), brain_->program.interval)),
      idle_(detail::micros_or_misuse(limits.idle, "an idle time")) {}

URGE_FUNC HealthReport Health::report(Seconds end) const {
    using namespace detail;
    HealthReport report{.agents = usages_.size(), .surprises = surprises_, .limits = limits_};
    Vector<HealthReport::Failure> failures(brain_->options.size());
    Map<std::pair<Index, Index>, Tally> flickers;
    for (const OptionCode& option : brain_->program.options) report.options.push_back({option.path});
    for (auto [agent, usage] : usages_) { // NOLINT(performance-for-range-copy): closing changes it
        usage.close(micros_or_misuse(end, "the end of a report"));
        report.seconds += to_seconds(usage.watched);
        report.idle_share += to_seconds(usage.idle);
        if (usage.longest_idle > idle_)
            report.idlers.push_back({agent, to_seconds(usage.longest_idle_from), to_seconds(usage.longest_idle)});
        for (const auto& [id, use] : usage.uses) {
            report.options[id].seconds += to_seconds(use.time);
            report.options[id].begins += use.begins;
            failures[id].count += use.failures;
            if (use.longest_streak > failures[id].in_a_row)
                failures[id] = {report.options[id].path, failures[id].count, agent, use.longest_streak};
        }
        for (const auto& [pair, returns] : usage.flickers) flickers[pair].add(agent, returns, usage.watched);
    }
    add_shares(report);
    add_flickers(report, flickers);
    for (const HealthReport::Failure& failure : failures)
        if (failure.count != 0 && failure.in_a_row >= limits_.failures_in_a_row) report.failures.push_back(failure);
    for (const auto& [fault, count] : faults_) report.faults.push_back({fault.first, fault.second, count});
    sort_stably(report.idlers, [](const auto& a, const auto& b) { return a.seconds > b.seconds; });
    return report;
}

URGE_FUNC void Health::on_moment(const detail::Moment& moment) {
    using namespace detail;
    const auto [at, added] = usages_.try_emplace(moment.mind->id, moment.tick_context.now);
    at->second.decide(moment.tick_context.now);
    running_.clear();
    for (Index level = 0; level < moment.mind->depth; ++level)
        if (const Index id = brain_->find(moment.mind.option_at(level).path); id != no_index)
            running_.push_back({id, moment.mind.own_target(level)});
    if (!added && running_ != at->second.running) ++surprises_;
    at->second.running = running_;
}

URGE_FUNC void Health::on_begin(const Event& event) {
    if (const detail::Index id = brain_->find(event.option); id != detail::no_index)
        usage_at(event).begin(brain_->program.options[id].level, {id, event.target}, brief_);
}

URGE_FUNC void Health::on_end(const Event& event, Ended why) {
    if (const detail::Index id = brain_->find(event.option); id != detail::no_index)
        usage_at(event).end(brain_->program.options[id].level, why);
}

URGE_FUNC void Health::on_fault(const Fault& fault) { ++faults_[{fault.kind, String{fault.name}}]; }

URGE_FUNC detail::AgentUsage& Health::usage_at(const Event& event) {
    const detail::Micros now = detail::to_micros(event.time, detail::latest_time);
    detail::AgentUsage& usage = usages_.try_emplace(event.agent, now).first->second;
    usage.pass_to(now);
    return usage;
}

URGE_FUNC void Health::add_shares(HealthReport& report) const {
    const auto share = [&](double seconds) { return report.seconds > 0 ? seconds / report.seconds : 0; };
    report.idle_share = share(report.idle_share);
    Vector<bool> enabled;
    for (const detail::OptionCode& option : brain_->program.options) {
        HealthReport::Usage& usage = report.options[enabled.size()];
        usage.share = share(usage.seconds);
        enabled.push_back(option.enabled && (option.parent == detail::no_index || enabled[option.parent]));
        if (enabled.back() && usage.begins == 0 && usage.seconds == 0) report.never_chosen.push_back(option.path);
    }
}

URGE_FUNC void Health::add_flickers(HealthReport& report,
                                    const Map<std::pair<detail::Index, detail::Index>, Tally>& tallies) const {
    for (const auto& [pair, tally] : tallies) {
        if (tally.flicker.per_minute <= limits_.flickers_per_minute) continue;
        HealthReport::Flicker& flicker = report.flickers.emplace_back(tally.flicker);
        flicker.first = report.options[pair.first].path;
        if (pair.second != detail::no_index) flicker.second = report.options[pair.second].path;
        // Where one side keeps losing its target or seat, the other is replaced about as often.
        const auto often = [&](Ended why) { return tally.reasons[static_cast<std::size_t>(why)] * 3 >= flicker.count; };
        const Ended why = often(Ended::target_lost) ? Ended::target_lost
                          : often(Ended::seat_lost) ? Ended::seat_lost
                                                    : Ended::replaced;
        flicker.cure = detail::cure_for(*brain_, pair.first, pair.second, why, brief_);
    }
    detail::sort_stably(report.flickers, [](const auto& a, const auto& b) { return a.count > b.count; });
}

} // namespace urge
