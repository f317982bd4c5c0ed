#pragma once

#include "settings.hpp"
#include "snapshot.hpp"
#include "waves.hpp"

namespace urge::detail {

/// A Crowd, with its types erased. It never moves. A template for the same reason as `build`.
template <class = void>
class CrowdEngine {
public:
    static constexpr std::size_t most_rows = std::size_t{1} << 30U;

    CrowdEngine(SharedBlueprint brain, std::size_t rows, const CrowdSettings& settings);
    CrowdEngine(const CrowdEngine&) = delete;
    CrowdEngine& operator=(const CrowdEngine&) = delete;
    ~CrowdEngine();

    [[nodiscard]] const SharedBlueprint& brain() const { return plan_.brain; }
    [[nodiscard]] const Roster& roster() const { return roster_; }
    [[nodiscard]] Micros now() const { return state_.now; }
    [[nodiscard]] unsigned lanes() const { return plan_.block.lanes; }
    /// The shelves below this may have rows that went when the last tick ended.
    [[nodiscard]] std::size_t removed_shelves() const { return removed_shelves_; }
    [[nodiscard]] Setting setting(void* world) const { return {brain().get(), now(), world, seats_.get(), observer_}; }
    [[nodiscard]] Setting setting(void* world, std::size_t row) const {
        return {brain().get(), now(), world, seats_.get(), roster_.observer_of(row, observer_)};
    }

    void observe(Observer* observer) { observer_ = observer; }
    void observe(std::size_t row, Observer* observer);
    void set_budget(std::optional<std::size_t> budget);
    void set_interval(std::size_t row, Micros interval);
    void reserve(std::size_t rows);
    std::size_t add(const RowSettings& settings, std::optional<std::uint32_t> phase = std::nullopt);
    void tick(const Agents& agents, void* world, double dt, const Workers& workers);
    void set_brain(const Agents& agents, void* world, const SharedBlueprint& brain);
    void stop(std::size_t row, void* agent, void* world);
    /// Without an agent, it calls nothing. True if the row has gone at once.
    bool remove(std::size_t row, void* agent, void* world);

    Result<std::size_t> save(std::span<std::byte> buffer) const;
    Result<> restore(std::span<const std::byte> bytes);
    Result<std::size_t> save(std::size_t row, std::span<std::byte> buffer) const;
    Result<> restore(std::size_t row, std::span<const std::byte> bytes);

private:
    /// A row that a callback is stopping, and whose agent can be found again if the game's range moves.
    struct Stopping {
        Mind* mind;
        const Stopping* outer;
    };

    /// While one of these lives, callbacks may run, so rows keep their numbers and the brain stays.
    [[nodiscard]] auto hold_still(const Agents* agents) {
        ++holds_;
        return Finally{[this, outer = std::exchange(agents_, agents)] {
            --holds_;
            agents_ = outer;
        }};
    }

    [[nodiscard]] bool may_end(std::size_t row) const {
        return roster_.mind(row)->has(Mind::calling) || is_allowed("stop or remove another row");
    }
    [[nodiscard]] bool is_allowed(const char* message) const;
    [[nodiscard]] bool matches(const Agents& agents) const;
    void fit_scratch();
    void drop_leavers();
    void drop(std::size_t row);
    void change_brain(const Agents& agents, void* world);
    void move_minds(CrowdPlan plan);

    CrowdPlan plan_;
    Roster roster_;
    Docket docket_;
    Storage heap_scratch_;
    CrowdState state_;
    Shared<SeatTable> seats_;
    Observer* observer_;
    SharedBlueprint next_brain_;
    Turns* turns_ = nullptr;
    const Agents* agents_ = nullptr; ///< Those of the call in progress, if it has them.
    const Stopping* stopping_ = nullptr;
    std::size_t removed_shelves_ = 0;
    std::uint64_t upsets_seen_ = 0;
    unsigned holds_ = 0;
    bool independent_actions_;
    bool restricted_ = false; ///< Independent actions are running.
};

template <class Tag>
CrowdEngine<Tag>::CrowdEngine(SharedBlueprint brain, std::size_t rows, const CrowdSettings& settings)
    : plan_(std::move(brain), block_kernels(settings.most_lanes)), roster_(*plan_.brain), docket_(*plan_.brain),
      state_{.next_seed = settings.seed}, observer_(settings.observer),
      independent_actions_(settings.independent_actions) {
    if (settings.coordinator != nullptr) seats_ = Access::core(*settings.coordinator);
    set_budget(settings.budget);
    reserve(rows);
    for (std::size_t row = 0; row < rows; ++row) add({}, even_phase(row, rows));
}

template <class Tag>
CrowdEngine<Tag>::~CrowdEngine() {
    if (holds_ != 0) misuse("a crowd was destroyed by one of its own callbacks; destroy it after the tick");
    for (std::size_t row = 0; row < roster_.size(); ++row) dissolve(roster_.mind(row), seats_.get());
}

template <class Tag>
void CrowdEngine<Tag>::observe(std::size_t row, Observer* observer) {
    if (!is_allowed("observe")) return;
    roster_.observe(row, observer);
    roster_.touch(row);
}

template <class Tag>
void CrowdEngine<Tag>::set_budget(std::optional<std::size_t> budget) {
    if (budget == std::size_t{0})
        return misuse("a crowd's budget must be at least 1 decision, or std::nullopt for none");
    state_.schedule.budget = budget.value_or(Schedule::unlimited);
}

/// A first decision that is yet to come keeps its place in the interval, as if the row had been added with this one.
template <class Tag>
void CrowdEngine<Tag>::set_interval(std::size_t row, Micros interval) {
    Mind& mind = *roster_.touch(row);
    const Micros wait = mind.next_decision - now();
    const Micros old = mind.interval;
    retime(mind, interval);
    mind.set(Mind::own_interval);
    if (mind.has(Mind::started) && !mind.has(Mind::has_decided))
        mind.next_decision =
            now() + (wait < 0 ? 0 : part_of(interval, wait < old ? phase_of(wait, old) : scattered_phase(row)));
}

template <class Tag>
void CrowdEngine<Tag>::reserve(std::size_t rows) {
    if (rows > most_rows) fatal_misuse(join("a crowd holds at most 1,073,741,824 rows, not ", rows).c_str());
    if (rows <= roster_.capacity() || !is_allowed("reserve")) return;
    roster_.reserve(rows);
    if (seats_ && brain()->has_claims)
        seats_->expect(roster_.capacity() - roster_.size(), Seating::room_for(brain()->levels.size()));
    if (holds_ == 0) fit_scratch();
}

template <class Tag>
std::size_t CrowdEngine<Tag>::add(const RowSettings& settings, std::optional<std::uint32_t> phase) {
    const std::size_t row = roster_.size();
    if (!is_allowed("add")) return row;
    Mind head = first_mind(*brain(),
                           {.seed = settings.seed.value_or(state_.next_seed),
                            .interval = settings.interval,
                            .delay = settings.delay.value_or(0),
                            .id = settings.id},
                           now());
    if (row == roster_.capacity()) reserve((std::max)(row + 1, (std::min)(row + row / 8, most_rows)));
    ++state_.next_seed;
    if (!settings.delay) {
        // Counting from this moment, and not from the tick that reaches it, keeps a long frame from bunching the rows.
        head.next_decision += part_of(head.interval, phase ? *phase : state_.schedule.take_phase(row));
        head.set(Mind::started);
    }
    const MindView mind = roster_.push();
    mind.create(head);
    enrol(mind, seats_.get());
    if (settings.observer != nullptr) roster_.observe(row, settings.observer);
    if (turns_ != nullptr) turns_->displace();
    for (const Stopping* at = stopping_; at != nullptr; at = at->outer) at->mind->set(Mind::displaced);
    return row;
}

template <class Tag>
void CrowdEngine<Tag>::tick(const Agents& agents, void* world, double dt, const Workers& workers) {
    if (holds_ != 0) return misuse("a crowd was ticked by one of its own callbacks");
    if (!matches(agents)) return;
    while (removed_shelves_ != 0) roster_.shelf(--removed_shelves_).removed = 0;
    change_brain(agents, world);
    fit_scratch();
    {
        const auto hold = hold_still(&agents);
        if (!is_duration(dt)) [[unlikely]] {
            dt = 0;
            for (std::size_t row = 0; row < roster_.size(); ++row)
                setting(world, row).fault(*roster_.mind(row), Fault::Kind::bad_dt, {});
        }
        state_.now = (std::min)(now() + to_micros(dt, longest_tick), latest_time);
        const std::size_t spare = state_.schedule.plan(roster_, now());
        const bool polls = seats_ && (seats_->contested || seats_->upsets != upsets_seen_);
        const std::uint64_t upsets = seats_ ? seats_->upsets : 0;
        // Seats and observers are shared by the rows.
        const bool apart = independent_actions_ && !seats_ && observer_ == nullptr && roster_.observers().empty();
        const Tick tick{plan_,          roster_, docket_, agents, setting(world), static_cast<float>(dt),
                        roster_.size(), apart,   polls};
        restricted_ = independent_actions_;
        const Finally unrestricted{[this] { restricted_ = false; }};
        // What is left of a budget would go to whichever rows came first.
        const bool limited = independent_actions_ && state_.schedule.budget != Schedule::unlimited;
        Waves{tick, workers, heap_scratch_.size() == 0 ? nullptr : heap_scratch_.data(), turns_}.run(limited ? 0
                                                                                                             : spare);
        upsets_seen_ = upsets;
    }
    change_brain(agents, world);
    drop_leavers();
}

template <class Tag>
void CrowdEngine<Tag>::set_brain(const Agents& agents, void* world, const SharedBlueprint& brain) {
    if (!is_allowed("set_brain") || (holds_ == 0 && !matches(agents))) return;
    next_brain_ = brain;
    if (holds_ == 0) change_brain(agents, world);
}

template <class Tag>
void CrowdEngine<Tag>::stop(std::size_t row, void* agent, void* world) {
    if (!may_end(row)) return;
    const MindView mind = roster_.touch(row);
    clear_force(*mind);
    if (mind->has(Mind::calling)) return mind->set(Mind::stopping);
    const auto hold = hold_still(agents_);
    const Calling calling{*mind};
    Setting current = setting(world, row);
    AgentCopy copy;
    Whereabouts whereabouts{};
    const Stopping stopping{&*mind, stopping_};
    const Finally done{[&] { stopping_ = stopping.outer; }};
    if (agents_ != nullptr && row < agents_->size(agents_->range)) {
        whereabouts = {agents_->find, agents_->range, row, &copy};
        current.whereabouts = &whereabouts;
        stopping_ = &stopping;
    }
    Lifecycle{current, mind, agent}.stop();
}

template <class Tag>
bool CrowdEngine<Tag>::remove(std::size_t row, void* agent, void* world) {
    if (!may_end(row)) return false;
    const MindView mind = roster_.touch(row);
    roster_.shelf_of(row).leaving |= bit_of(row);
    if (agent == nullptr) mind->set(Mind::gone);
    if (mind->has(Mind::gone) && !mind->has(Mind::calling)) {
        dissolve(mind, seats_.get());
    } else {
        stop(row, agent, world);
    }
    if (holds_ == 0) drop(row);
    return holds_ == 0;
}

template <class Tag>
Result<std::size_t> CrowdEngine<Tag>::save(std::span<std::byte> buffer) const {
    if (holds_ != 0) return Error{"a crowd cannot be saved by one of its own callbacks"};
    return save_crowd(state_, roster_, seats_.get(), buffer);
}

template <class Tag>
Result<> CrowdEngine<Tag>::restore(std::span<const std::byte> bytes) {
    if (holds_ != 0) return Error{"a crowd cannot be restored by one of its own callbacks"};
    const Result<SavedCrowd> saved = open_crowd(*brain(), bytes);
    if (!saved) return saved.error();
    reserve(saved->rows);
    while (roster_.size() > saved->rows) drop(roster_.size() - 1);
    while (roster_.size() < saved->rows) add({});
    while (removed_shelves_ != 0) roster_.shelf(--removed_shelves_).removed = 0;
    const std::size_t budget = state_.schedule.budget;
    state_ = saved->state;
    state_.schedule.budget = budget;
    Reader minds = saved->minds;
    for (std::size_t row = 0; row < roster_.size(); ++row) {
        roster_.shelf_of(row).leaving = 0;
        enrol(roster_.mind(row), seats_.get());
        static_cast<void>(MindReader{minds.get_block(), roster_.touch(row), now(), seats_.get(), true}.read());
    }
    return {};
}

template <class Tag>
Result<std::size_t> CrowdEngine<Tag>::save(std::size_t row, std::span<std::byte> buffer) const {
    if (roster_.mind(row)->has(Mind::calling)) return Error{"a row cannot be saved by one of its own callbacks"};
    return save_mind(roster_.mind(row), now(), seats_.get(), buffer);
}

template <class Tag>
Result<> CrowdEngine<Tag>::restore(std::size_t row, std::span<const std::byte> bytes) {
    if (roster_.mind(row)->has(Mind::calling)) return Error{"a row cannot be restored by one of its own callbacks"};
    if (next_brain_ || restricted_)
        return Error{next_brain_ ? "a row cannot be restored while its crowd is changing its brain"
                                 : "a row cannot be restored by an independent action"};
    if (roster_.is_leaving(row)) return Error{join("row ", row, " cannot be restored: it is being removed")};
    const Result<Micros> time = restore_mind(roster_.touch(row), now(), seats_.get(), bytes);
    if (!time) return time.error();
    return {};
}

template <class Tag>
bool CrowdEngine<Tag>::is_allowed(const char* what) const {
    if (restricted_)
        misuse(join("with independent_actions, an action cannot ", what, "; do that after the tick").c_str());
    return !restricted_;
}

template <class Tag>
bool CrowdEngine<Tag>::matches(const Agents& agents) const {
    const std::size_t count = agents.size(agents.range);
    if (count != roster_.size())
        misuse(join("a crowd of ", roster_.size(), " rows was given ", count,
                    " agents; add and remove both together, and after each tick remove the agents that "
                    "crowd.removed() lists")
                   .c_str());
    return count == roster_.size();
}

template <class Tag>
void CrowdEngine<Tag>::fit_scratch() {
    docket_.reserve(roster_.capacity());
    const std::size_t size = plan_.scratch_size > most_stack_scratch ? plan_.scratch_size * Waves::most_heap_jobs : 0;
    if (heap_scratch_.size() != round_up(size, Storage::alignment)) heap_scratch_ = Storage{size};
}

/// From the last row down, so that a row which moves is never one that goes. One whose end has thrown stays a tick.
template <class Tag>
void CrowdEngine<Tag>::drop_leavers() {
    for (std::size_t index = roster_.shelves_in_use(); index-- != 0;) {
        Shelf& shelf = roster_.shelf(index);
        for (Rows left = shelf.leaving; left != 0;) {
            const auto i = static_cast<unsigned>(std::bit_width(left)) - 1;
            left &= ~only_row(i);
            if (const MindView mind = roster_.mind(shelf, i); mind->depth != 0 && !mind->has(Mind::gone)) continue;
            drop(index * block_rows + i);
            shelf.removed |= only_row(i);
            removed_shelves_ = (std::max)(removed_shelves_, index + 1);
        }
    }
}

template <class Tag>
void CrowdEngine<Tag>::drop(std::size_t row) {
    dissolve(roster_.mind(row), seats_.get());
    roster_.swap_and_pop(row);
}

/// All the callbacks come first, so that after one has thrown the change can be taken up again.
template <class Tag>
void CrowdEngine<Tag>::change_brain(const Agents& agents, void* world) {
    while (next_brain_) [[unlikely]] {
        const SharedBlueprint brain = next_brain_;
        const auto hold = hold_still(&agents);
        for (std::size_t row = 0; row < roster_.size(); ++row) {
            const MindView mind = roster_.touch(row);
            const Index kept = levels_that_survive(mind, *brain);
            if (kept == mind->depth) continue;
            AgentCopy copy;
            const Whereabouts whereabouts{agents.find, agents.range, row, &copy};
            Setting current = setting(world, row);
            current.whereabouts = &whereabouts;
            const Calling calling{*mind};
            mind->set(Mind::displaced);
            mind->set(Mind::decide_soon);
            Lifecycle{current, mind, nullptr}.stop_from(kept);
        }
        move_minds({brain, plan_.block});
        if (next_brain_ == brain) next_brain_ = nullptr;
    }
}

template <class Tag>
void CrowdEngine<Tag>::move_minds(CrowdPlan plan) {
    const Blueprint& next = *plan.brain;
    Roster roster{next};
    roster.reserve(roster_.capacity());
    roster.inherit(roster_);
    const bool retimed = next.program.interval != brain()->program.interval;
    for (std::size_t row = 0; row < roster_.size(); ++row) {
        const MindView from = roster_.mind(row);
        const MindView to = roster.push();
        const Setting current = setting(nullptr);
        if (from->member != no_index) Claims{current, from}.stop_waiting();
        transplant(from, to, now());
        enrol(to, seats_.get());
        // Rows that were spread over the old interval would bunch in a longer one.
        if (retimed && to->has(Mind::started) && !to->has(Mind::own_interval))
            to->next_decision = now() + part_of(to->interval, even_phase(row, roster_.size()));
    }
    roster_ = std::move(roster);
    plan_ = std::move(plan);
    docket_ = Docket{next};
    if (seats_ && next.has_claims)
        seats_->expect(roster_.capacity() - roster_.size(), Seating::room_for(next.levels.size()));
    fit_scratch();
}

} // namespace urge::detail
