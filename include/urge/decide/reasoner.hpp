#pragma once

#include "reasoner_core.hpp"
#include <urge/core/saving.hpp>
#include <urge/decide/choose/preview.hpp>
#include <urge/decide/state/controls.hpp>

namespace urge {
namespace detail {

/// An agent for the length of one call. It may be a temporary, as an ECS handle often is.
template <class Agent>
class AgentRef {
public:
    AgentRef(Agent& agent) : agent_(detail::address_in_memory(agent)) {}
    AgentRef(Agent&& agent) : agent_(detail::address_in_memory(agent)) {}
    /// A handle that is a number or an enum may be const: a callback gets a copy.
    AgentRef(const Agent& agent, std::conditional_t<std::is_scalar_v<Agent>, Agent, int>&& copy = {})
        requires std::is_scalar_v<Agent>
        : agent_(&(copy = agent)) {}

    [[nodiscard]] void* get() const { return agent_; }

private:
    Agent* agent_;
};

[[nodiscard]] inline void* address_of() { return nullptr; }

template <class World>
[[nodiscard]] void* address_of(const World& world) {
    return const_cast<World*>(
        detail::address_in_memory(world)); // Only callbacks change it, and they are never given a const one.
}

} // namespace detail

/// One agent's mind: what it is doing, its timers and its draws. It shares its brain, and keeps no pointer to the agent
/// or the world. Destroying it frees its seats and calls nothing, so `stop` it first if its actions must end.
template <class Agent, class... World>
class Reasoner : public detail::Controls<Reasoner<Agent, World...>> {
public:
    explicit Reasoner(const Brain<Agent, World...>& brain, const Settings& settings = {})
        : core_(detail::Access::compiled(brain), settings) {}

    /// Advances time by `dt`, decides if that is due, and runs the actions. It allocates nothing.
    void tick(detail::AgentRef<Agent> agent, World&... world, Seconds dt) {
        core_.tick(agent.get(), detail::address_of(world...), dt.count());
    }

    /// Ends what is running, frees its seats and releases a forced option. The next tick decides again.
    /// From one of its own callbacks, it takes effect when that callback returns.
    void stop(detail::AgentRef<Agent> agent, World&... world) { core_.stop(agent.get(), detail::address_of(world...)); }

    /// Changes its brain. Timers and the running choice follow option paths; what is gone or has changed is stopped.
    /// From one of its own callbacks, it takes effect at the end of that tick.
    void set_brain(detail::AgentRef<Agent> agent, World&... world, const Brain<Agent, World...>& brain) {
        core_.set_brain(agent.get(), detail::address_of(world...), detail::Access::compiled(brain));
    }

    [[nodiscard]] Brain<Agent, World...> brain() const {
        return detail::Access::make<Brain<Agent, World...>>(core_.brain());
    }

    /// Seconds of game time that it has been ticked for.
    [[nodiscard]] double time() const { return detail::to_seconds(core_.now()); }

    /// Sets its observer, from the next tick on; null for none.
    void observe(Observer* observer) { core_.observe(observer); }

    /// The best `count` eligible choices as things stand, best first: by rank, then by score. It changes nothing.
    [[nodiscard]] Vector<Choice> top(const Agent& agent, const World&... world, std::size_t count) const {
        return detail::top_choices(core_.tick_context(detail::address_of(world...)), mind(),
                                   detail::address_in_memory(agent), count);
    }

    /// Saves into `buffer` without allocating, and returns the size used.
    Result<std::size_t> save(std::span<std::byte> buffer) const {
        return detail::save_to_buffer(buffer, [&](std::span<std::byte> bytes) { return core_.save(bytes); });
    }

    Result<Vector<std::byte>> save() const {
        return detail::save_to_vector([&](std::span<std::byte> buffer) { return core_.save(buffer); });
    }

    /// Becomes what was saved, without a callback and without allocating. After an error, nothing has changed.
    Result<> restore(std::span<const std::byte> bytes) { return core_.restore(bytes); }

private:
    friend detail::Access;
    friend detail::Controls<Reasoner>;

    [[nodiscard]] detail::MindRef mind() const { return core_.mind(); }
    [[nodiscard]] detail::MindRef touched_mind() { return core_.mind(); }

    detail::ReasonerCore core_;
};

template <class Agent, class... World>
Reasoner(Brain<Agent, World...>, Settings = {}) -> Reasoner<Agent, World...>;

} // namespace urge
