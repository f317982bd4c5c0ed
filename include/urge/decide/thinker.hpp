#pragma once

#include "brain.hpp"
#include "coordinator.hpp"
#include "lifecycle.hpp"
#include "ranking.hpp"
#include "restore.hpp"

namespace urge {

/// What sets one agent apart from the others that share its brain.
struct Settings {
    /// Draws depend only on this and on the agent's history.
    std::uint64_t seed = 0;
    /// Without one, claims are ignored.
    Coordinator* coordinator = nullptr;
    /// Replaces the brain's interval.
    std::optional<Seconds> interval{};
    /// Game time before its first decision. Spreading this spreads the cost of many agents.
    Seconds delay = 0;
    /// What observers and partners know it by. By default, its seed.
    std::optional<std::uint64_t> id{};
    /// It must outlive the agent, or be taken away with `observe(nullptr)`.
    Observer* observer = nullptr;
};

namespace detail {

/// A decision's scratch memory is on the stack up to this size. A brain that needs more keeps it with each reasoner.
#ifdef __wasm__ // Its whole stack is 64 KiB by default, and has no guard page.
inline constexpr std::size_t most_stack_scratch = std::size_t{16} * 1024;
#else
inline constexpr std::size_t most_stack_scratch = std::size_t{128} * 1024;
#endif

[[nodiscard]] inline Mind first_mind(const Blueprint& brain, const Settings& settings, Micros now) {
    Mind mind{.next_decision = now + micros_or_misuse(settings.delay, "a delay"),
              .interval =
                  settings.interval ? micros_or_misuse(*settings.interval, "an interval") : brain.program.interval,
              .seed = settings.seed,
              .id = settings.id.value_or(settings.seed)};
    mind.set(Mind::own_interval, settings.interval.has_value());
    return mind;
}

/// Gives a mind the tickets that its brain needs.
template <class SeatTable = detail::SeatTable>
void enrol(const MindView& mind, SeatTable* seats) {
    if (seats == nullptr || !mind.brain().has_claims) return;
    seats->contested = seats->contested || mind.brain().program.waits;
    if (mind->member == no_index) mind->member = seats->join(mind->id, 0);
    seats->reserve(mind->member, Seating::room_for(mind.brain().levels.size()));
}

/// Frees what a mind holds, and calls no callback.
inline void dissolve(const MindView& mind, SeatTable* seats) {
    mind.abandon();
    if (mind->member == no_index) return;
    Seating{*seats, mind->member}.give_up_all();
    seats->leave(std::exchange(mind->member, no_index));
}

/// `arena` is where the frame goes. `nan` is given if its one segment has been run already.
URGE_NOINLINE inline void decide_in_full(const Setting& setting, MindView mind, void* agent, Arena arena,
                                         std::optional<bool> nan, Decision& decision) {
    const Program& program = setting.brain->program;
    std::byte* const bytes = mind.bytes();
    Frame frame{program.narrow, arena};
    frame.reset(1);
    Senses senses{setting, program.kernels, &agent, &bytes, arena};
    if (nan) senses.resume(frame, *nan);
    Chooser{setting, senses, mind, decision}.decide(frame, 0, arena);
}

/// Decides for one agent, with `narrow_scratch_size` bytes of scratch, which the decision's chain then lies in.
URGE_INLINE void decide_alone(const Setting& setting, const MindView& mind, void* agent, void* scratch,
                              Decision& decision) {
    const Blueprint& brain = mind.brain();
    Arena arena{scratch};
    if (brain.simple_stage == nullptr || setting.wants_inputs()) {
        decision.chain = arena.take<Pick>(brain.levels.size() + 1);
        return decide_in_full(setting, mind, agent, arena, std::nullopt, decision);
    }
    // A small brain would spend as long on setting up a full decision as on its arithmetic.
    Pick* chain = decision.chain = arena.take<Pick>(2);
    float* values = Arena{arena}.take<float>(0);
    void* const context[] = {agent, setting.world};
    if (!brain.reads_agent) read_inputs(brain.reads.data(), count_of(brain.reads), context, values + slot_of_one + 1);
    const float* inputs = brain.reads_agent ? static_cast<const float*>(agent) : values;
    const bool nan = brain.program.kernels.run_narrow(brain.simple_code, *brain.simple_stage, inputs, values);
    const PlainChoice plain{mind, brain.program.groups[0], mind->depth == 0 ? no_index : mind.level(0).option, 0,
                            setting.now};
    if (float top = 0; !nan && plain.pick(values, narrow, chain, top)) return;
    // Naming a NaN takes the raw values in the frame, so members are then read again.
    decide_in_full(setting, mind, agent, arena, nan && brain.reads_agent ? std::nullopt : std::optional{nan}, decision);
}

/// Shows `observer` the decision that the agent would make now, and leaves no mark on it.
inline void rehearse(Setting setting, const MindView& mind, const void* agent, Observer& observer) {
    setting.observer = &observer;
    setting.hypothetical = true;
    const Storage scratch{setting.brain->narrow_scratch_size};
    Decision decision;
    decide_alone(setting, mind, const_cast<void*>(agent), scratch.data(), decision); // Sources take it as const.
    observer.on_moment({setting, mind, const_cast<void*>(agent), decision.chain});
    observer.on_decision(event_of(setting, *mind, decision.chain));
}

/// A Reasoner, with its types erased. A template, so that only the files that use it compile it.
template <class = void>
class Thinker {
public:
    Thinker(SharedBlueprint brain, const Settings& settings)
        : brain_(std::move(brain)), storage_(storage_size(*brain_)), observer_(settings.observer) {
        if (settings.coordinator != nullptr) seats_ = Access::core(*settings.coordinator);
        mind().create(first_mind(*brain_, settings, 0));
        enrol(mind(), seats_.get());
    }

    Thinker(Thinker&& other) noexcept { swap(other); }
    Thinker& operator=(Thinker&& other) noexcept {
        Thinker{std::move(other)}.swap(*this);
        return *this;
    }
    ~Thinker() {
        if (next_brain_ != nullptr)
            misuse(
                "a reasoner was destroyed by one of its own callbacks; stop it there, and destroy it after the tick");
        if (brain_) dissolve(mind(), seats_.get());
    }

    [[nodiscard]] MindView mind() const {
        if (!brain_) [[unlikely]]
            fatal_misuse("this reasoner has been moved from");
        return {*brain_, storage_.data()};
    }
    [[nodiscard]] const SharedBlueprint& brain() const { return brain_; }
    [[nodiscard]] Micros now() const { return now_; }
    [[nodiscard]] Setting setting(void* world) const { return {brain_.get(), now_, world, seats_.get(), observer_}; }
    void observe(Observer* observer) { observer_ = observer; }

    URGE_INLINE void tick(void* agent, void* world, double dt) {
        const MindView view = mind();
        if (next_brain_ != nullptr) [[unlikely]]
            return misuse("a reasoner was ticked by one of its own callbacks");
        if (!is_duration(dt)) [[unlikely]] {
            dt = 0;
            setting(world).fault(*view, Fault::Kind::bad_dt, {});
        }
        now_ = (std::min)(now_ + to_micros(dt, longest_tick), latest_time);
        if (now_ >= view->next_decision || view->attention != 0) work(agent, world, static_cast<float>(dt));
    }

    void stop(void* agent, void* world) {
        clear_force(*mind());
        if (next_brain_ != nullptr) return mind()->set(Mind::stopping);
        with_callbacks(agent, world, [](Lifecycle& lifecycle, const Setting&) { lifecycle.stop(); });
    }

    void set_brain(void* agent, void* world, const SharedBlueprint& brain) {
        if (next_brain_ != nullptr) {
            *next_brain_ = brain;
        } else {
            with_callbacks(agent, world, [&](Lifecycle&, const Setting&) { *next_brain_ = brain; });
        }
    }

    /// Runs `act(Lifecycle&, const Setting&)`, and then any change of brain that its callbacks asked for.
    template <class Act>
    URGE_INLINE void with_callbacks(void* agent, void* world, const Act& act) {
        SharedBlueprint next;
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 12
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdangling-pointer" // It does not see `idle`.
        next_brain_ = &next;
#pragma GCC diagnostic pop
#else
        next_brain_ = &next;
#endif
        const Finally idle{[this] { next_brain_ = nullptr; }};
        const Setting current = setting(world);
        Lifecycle lifecycle{current, mind(), agent};
        act(lifecycle, current);
        while (next) [[unlikely]]
            change_brain(agent, world, std::exchange(next, nullptr));
    }

    /// Returns the size that the snapshot needs; `buffer` holds it only if it is that large.
    Result<std::size_t> save(std::span<std::byte> buffer) const {
        if (next_brain_ != nullptr) return Error{"a reasoner cannot be saved by one of its own callbacks"};
        return save_mind(mind(), now_, seats_.get(), buffer);
    }

    Result<> restore(std::span<const std::byte> bytes) {
        if (next_brain_ != nullptr) return Error{"a reasoner cannot be restored by one of its own callbacks"};
        const Result<Micros> time = restore_mind(mind(), std::nullopt, seats_.get(), bytes);
        if (!time) return time.error();
        now_ = *time;
        return {};
    }

private:
    [[nodiscard]] static std::size_t storage_size(const Blueprint& brain) {
        return brain.mind_size + (brain.narrow_scratch_size > most_stack_scratch ? brain.narrow_scratch_size : 0);
    }

    void swap(Thinker& other) noexcept {
        if (next_brain_ != nullptr || other.next_brain_ != nullptr)
            misuse("a reasoner was moved by one of its own callbacks; add and remove agents after the tick");
        std::swap(brain_, other.brain_);
        std::swap(storage_, other.storage_);
        std::swap(seats_, other.seats_);
        std::swap(observer_, other.observer_);
        std::swap(now_, other.now_);
    }

    URGE_NOINLINE URGE_FLATTEN void work(void* agent, void* world, float dt) {
        URGE_PREFETCH(agent);
        const std::size_t size = brain_->narrow_scratch_size;
        void* scratch = size <= most_stack_scratch ? URGE_STACK_BYTES(size) : storage_.data() + brain_->mind_size;
        with_callbacks(agent, world, [&](Lifecycle& lifecycle, const Setting& current) {
            lifecycle.tick(dt, [&](Decision& decision) { decide_alone(current, mind(), agent, scratch, decision); });
        });
    }

    URGE_NOINLINE void change_brain(void* agent, void* world, SharedBlueprint brain) {
        const Setting current = setting(world);
        Storage storage{storage_size(*brain)};
        if (const Index kept = levels_that_survive(mind(), *brain); kept < mind()->depth) {
            mind()->set(Mind::decide_soon);
            Lifecycle{current, mind(), agent}.stop_from(kept);
        }
        if (mind()->member != no_index) Claims{current, mind()}.stop_waiting();
        transplant(mind(), {*brain, storage.data()}, now_);
        brain_ = std::move(brain);
        storage_ = std::move(storage);
        enrol(mind(), seats_.get());
    }

    SharedBlueprint brain_;
    Storage storage_;
    Shared<SeatTable> seats_;
    Observer* observer_ = nullptr;
    Micros now_ = 0;
    /// Not null while callbacks may run. It is where one of them leaves the brain to change to.
    SharedBlueprint* next_brain_ = nullptr;
};

} // namespace detail
} // namespace urge
