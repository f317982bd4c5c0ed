#pragma once

#include "agent_usage.hpp"
#include "health_report.hpp"
#include <urge/decide/brain.hpp>

namespace urge {

/// Watches any number of agents of one brain through a simulation. It tells them apart by Settings::id.
/// It allocates as it goes, and is for one thread at a time.
class Health final : public Observer {
public:
    template <class Agent, class... World>
    explicit Health(const Brain<Agent, World...>& brain, const HealthLimits& limits = {})
        : Health(detail::Access::compiled(brain), limits) {}

    /// Each agent counts until its last decision or event, or until `end` on its clock if that is later.
    /// It does not count while the game has it stopped.
    [[nodiscard]] HealthReport report(Seconds end = 0) const;

    /// Takes up what the agent is running, in case it was not watched from the start.
    URGE_FUNC void on_moment(const detail::Moment& moment) override;

    URGE_FUNC void on_begin(const Event& event) override;

    URGE_FUNC void on_end(const Event& event, Ended why) override;

    URGE_FUNC void on_fault(const Fault& fault) override;

private:
    struct Tally;

    Health(detail::SharedBrain brain, const HealthLimits& limits);

    [[nodiscard]] detail::AgentUsage& usage_at(const Event& event);

    void add_shares(HealthReport& report) const;

    void add_flickers(HealthReport& report, const Map<std::pair<detail::Index, detail::Index>, Tally>& tallies) const;

    detail::SharedBrain brain_;
    HealthLimits limits_;
    detail::Micros brief_;
    detail::Micros idle_;
    Map<std::uint64_t, detail::AgentUsage> usages_;
    Map<std::pair<Fault::Kind, String>, std::uint64_t> faults_;
    Vector<detail::AgentUsage::OptionRun> running_; ///< Scratch.
    std::uint64_t surprises_ = 0;
};

} // namespace urge
