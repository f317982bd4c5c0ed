#pragma once

#include "row.hpp"

namespace urge {

/// The minds of many agents that share a brain. Row i thinks for `agents[i]`, and gets what a Reasoner of its own would
/// give it. The crowd keeps no pointer to an agent or the world. Destroying it frees its seats and calls nothing.
template <class Agent, class... World>
class Crowd {
public:
    /// The first decisions of the rows are spread over one interval.
    explicit Crowd(const Brain<Agent, World...>& brain, std::size_t rows = 0, const CrowdSettings& settings = {})
        : core_(detail::share<detail::CrowdEngine>(detail::Access::compiled(brain), rows, settings)) {}

    Crowd(const Crowd&) = delete;
    Crowd& operator=(const Crowd&) = delete;
    Crowd(Crowd&&) noexcept = default;
    Crowd& operator=(Crowd&&) noexcept = default;
    ~Crowd() = default;

    /// Advances time by `dt`, decides for the rows that are due, and runs the actions in the order of the rows.
    /// `agents` is a random-access range with an agent or a handle for each row.
    /// If a source or a callback throws, the other rows have their turns before the first exception passes on.
    template <class Range>
    void tick(Range&& agents, detail::WorldRef<World>... world, Seconds dt) {
        engine().tick(detail::agents_of<Agent>(agents), detail::world_for(engine(), world...), dt.count(), {});
    }

    /// The same, with the same results, on the game's threads. `parallel_for(count, job)` must call `job(i)` once for
    /// each i below `count`, in any order and on any threads, and then return. Jobs call sources and target sets.
    /// Actions and observers stay on the calling thread, but see CrowdSettings::independent_actions.
    template <class Range, class ParallelFor>
    void tick(Range&& agents, detail::WorldRef<World>... world, Seconds dt, ParallelFor&& parallel_for) {
        std::conditional_t<std::is_function_v<std::remove_reference_t<ParallelFor>>, std::decay_t<ParallelFor>,
                           ParallelFor&>
            callable = parallel_for;
        engine().tick(detail::agents_of<Agent>(agents), detail::world_for(engine(), world...), dt.count(),
                      detail::workers_of(callable));
    }

    [[nodiscard]] std::size_t size() const { return engine().size(); }

    [[nodiscard]] Row<Agent, World...> operator[](std::size_t row) { return row_at(row); }
    [[nodiscard]] const Row<Agent, World...> operator[](std::size_t row) const { return row_at(row); }

    /// Adds a row at the end, and returns its number. One that a callback adds has its first turn in the next tick.
    std::size_t add(const RowSettings& settings = {}) { return engine().add(settings); }

    /// Makes room, so that `add` allocates nothing until there are this many rows. A row's own observer may still
    /// allocate, and so may a coordinator that others have joined since.
    void reserve(std::size_t rows) { engine().reserve(rows); }

    /// The rows that callbacks removed, which went when the last tick ended, from the highest down. Swap and pop each
    /// of these agents in that order, before adding or removing any other.
    [[nodiscard]] detail::RemovedRows removed() const { return detail::RemovedRows{engine()}; }

    /// Changes the brain of every row, as Reasoner::set_brain does. A new interval spreads their decisions afresh.
    /// From a callback, it takes effect at the end of that tick.
    template <class Range>
    void set_brain(Range&& agents, detail::WorldRef<World>... world, const Brain<Agent, World...>& brain) {
        engine().set_brain(detail::agents_of<Agent>(agents), detail::world_for(engine(), world...),
                           detail::Access::compiled(brain));
    }

    [[nodiscard]] Brain<Agent, World...> brain() const {
        return detail::Access::make<Brain<Agent, World...>>(engine().brain());
    }

    /// Seconds of game time that it has been ticked for.
    [[nodiscard]] double time() const { return detail::to_seconds(engine().now()); }

    /// The floats in one SIMD pack, on this processor and within CrowdSettings::most_lanes.
    [[nodiscard]] unsigned lanes() const { return engine().lanes(); }

    /// Changes CrowdSettings::budget, from the next tick on.
    void set_budget(std::optional<std::size_t> decisions) { engine().set_budget(decisions); }

    /// The bytes of scratch memory that one job of a tick needs.
    [[nodiscard]] std::size_t scratch_size() const { return engine().scratch_size(); }

    /// Gives its ticks the game's own scratch memory; empty for none. A wave is cut into at most as many jobs as fit.
    void set_scratch(std::span<std::byte> scratch) { engine().set_scratch(scratch); }

    /// Sets the observer of the rows that have none of their own, from the next tick on; null for none.
    void observe(Observer* observer) { engine().observe(observer); }

    /// Saves every row and the schedule into `buffer` without allocating, and returns the size used.
    Result<std::size_t> save(std::span<std::byte> buffer) const {
        return detail::save_to_buffer(buffer, [&](std::span<std::byte> bytes) { return engine().save(bytes); });
    }

    Result<Vector<std::byte>> save() const {
        return detail::save_to_vector([&](std::span<std::byte> buffer) { return engine().save(buffer); });
    }

    /// Becomes what was saved, with as many rows, and without a callback. After an error or a throw, nothing has
    /// changed.
    Result<> restore(std::span<const std::byte> bytes) { return engine().restore(bytes, nullptr); }

    /// The same, and adds to `dropped` what was running and cannot go on in this brain, by row and innermost first.
    Result<> restore(std::span<const std::byte> bytes, Vector<Dropped>& dropped) {
        return engine().restore(bytes, &dropped);
    }

private:
    [[nodiscard]] detail::CrowdEngine& engine() const {
        if (!core_) [[unlikely]]
            detail::fatal_misuse("this crowd has been moved from");
        return *core_;
    }

    [[nodiscard]] Row<Agent, World...> row_at(std::size_t row) const {
        return detail::Access::make<Row<Agent, World...>>(detail::RowPlace{&engine(), row});
    }

    detail::Shared<detail::CrowdEngine> core_;
};

template <class Agent, class... World>
Crowd(Brain<Agent, World...>, std::size_t = 0, CrowdSettings = {}) -> Crowd<Agent, World...>;

} // namespace urge
