#pragma once

#include "agents.hpp"
#include "job.hpp"
#include "settings.hpp"
#include <urge/decide/brain.hpp>
#include <urge/decide/save/dropped.hpp>
#include <urge/decide/state/tick_context.hpp>

namespace urge::detail {

struct CrowdParts;
struct CrowdPlan;
struct CrowdState;
class PendingDecisions;
class RowStore;
class Turns;

/// A Crowd, with its types erased. It never moves.
class CrowdEngine {
public:
    static constexpr std::size_t most_rows = std::size_t{1} << 30U;

    CrowdEngine(const SharedBrain& brain, std::size_t rows, const CrowdSettings& settings);
    CrowdEngine(const CrowdEngine&) = delete;
    CrowdEngine& operator=(const CrowdEngine&) = delete;
    ~CrowdEngine();

    [[nodiscard]] const SharedBrain& brain() const;
    [[nodiscard]] const SharedBrain& next_brain() const { return next_brain_; }
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] Micros now() const;
    [[nodiscard]] unsigned lanes() const;

    /// Asserts if there is no such row. The other functions take one that there is.
    [[nodiscard]] MindRef mind(std::size_t row) const;
    /// The mind of a row that is about to be changed from outside its own tick.
    [[nodiscard]] MindRef touch(std::size_t row);
    [[nodiscard]] bool is_leaving(std::size_t row) const;

    /// The blocks below this may have rows that went when the last tick ended.
    [[nodiscard]] std::size_t removed_blocks() const { return removed_blocks_; }
    [[nodiscard]] Rows removed_in(std::size_t block) const;

    [[nodiscard]] TickContext tick_context(void* world) const;
    [[nodiscard]] TickContext tick_context(void* world, std::size_t row) const;

    void observe(Observer* observer);
    void observe(std::size_t row, Observer* observer);
    void set_budget(std::optional<std::size_t> budget);
    [[nodiscard]] std::size_t scratch_size() const;
    void set_scratch(std::span<std::byte> scratch);
    void set_interval(std::size_t row, Micros interval);
    void reserve(std::size_t rows);
    std::size_t add(const RowSettings& settings, std::optional<std::uint32_t> phase = std::nullopt);
    void tick(const Agents& agents, void* world, double dt, const Workers& workers);
    void set_brain(const Agents& agents, void* world, const SharedBrain& brain);
    void stop(std::size_t row, void* agent, void* world);
    /// Without an agent, it calls nothing. True if the row has gone at once.
    bool remove(std::size_t row, void* agent, void* world);

    Result<std::size_t> save(std::span<std::byte> buffer) const;
    Result<> restore(std::span<const std::byte> bytes, Vector<Dropped>* dropped);
    Result<std::size_t> save(std::size_t row, std::span<std::byte> buffer) const;
    Result<> restore(std::size_t row, std::span<const std::byte> bytes, Vector<Dropped>* dropped);

private:
    /// A row that a callback is stopping, and whose agent can be found again if the game's range moves.
    struct Stopping {
        Mind* mind;
        const Stopping* outer;
    };

    /// While its result lives, callbacks may run, so rows keep their numbers and the brain stays.
    [[nodiscard]] auto lock_rows(const Agents* agents) {
        ++locks_;
        return Finally{[this, outer = std::exchange(agents_, agents)] {
            --locks_;
            agents_ = outer;
        }};
    }

    [[nodiscard]] bool may_end(std::size_t row) const;
    [[nodiscard]] bool is_allowed(const char* what) const;
    [[nodiscard]] bool may_share(const char* what) const;
    [[nodiscard]] bool matches(const Agents& agents) const;
    void prepare();
    void prepare_for(const CompiledBrain& next, PendingDecisions& decisions);
    void drop_leavers();
    void drop(std::size_t row);
    void change_brain(const Agents& agents, void* world);
    void move_minds(CrowdPlan plan);

    Shared<CrowdParts> parts_;
    CrowdPlan& plan_; ///< These four are in `parts_`, so that a game's files need not compile their types.
    RowStore& store_;
    PendingDecisions& decisions_;
    CrowdState& state_;
    std::span<std::byte> scratch_; ///< The game's.
    Buffer staging_;               ///< Where a restore builds its minds.
    std::size_t room_ = 0;         ///< For this many rows, `add` allocates nothing.
    Shared<SeatTable> seats_;
    Observer* observer_;
    SharedBrain next_brain_;
    Turns* turns_ = nullptr;
    const Agents* agents_ = nullptr; ///< Those of the call in progress, if it has them.
    const Stopping* stopping_ = nullptr;
    std::size_t removed_blocks_ = 0;
    std::uint64_t restores_seen_ = 0;
    unsigned locks_ = 0;
    bool independent_actions_;
    bool restricted_ = false; ///< Independent actions are running.
    bool is_prepared_ = true; ///< For `room_` rows.
    bool observed_ = false;   ///< The tick has an observer.
};

} // namespace urge::detail
