#pragma once

#include "reasoner_core.hpp"
#include <urge/decide/choose/decide_alone.hpp>
#include <urge/decide/lifecycle/lifecycle.hpp>
#include <urge/decide/save/change_brain.hpp>
#include <urge/decide/save/snapshot.hpp>
#include <urge/decide/seats/membership.hpp>
#include <urge/decide/state/controls.hpp>

namespace urge::detail {

URGE_FUNC Mind first_mind(const CompiledBrain& brain, const Settings& settings, Micros now) {
    Mind mind{.next_decision = now + micros_or_misuse(settings.delay, "a delay"),
              .interval =
                  settings.interval ? micros_or_misuse(*settings.interval, "an interval") : brain.program.interval,
              .seed = settings.seed,
              .id = settings.id.value_or(settings.seed)};
    mind.set(Mind::own_interval, settings.interval.has_value());
    return mind;
}

[[nodiscard]] inline std::size_t storage_size(const CompiledBrain& brain) {
    return brain.mind_size + (brain.narrow_scratch_size > most_stack_scratch ? brain.narrow_scratch_size : 0);
}

template <class Act>
URGE_INLINE void ReasonerCore::with_callbacks(void* agent, void* world, const Act& act) {
    SharedBrain next;
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 12
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdangling-pointer" // It does not see `idle`.
    next_brain_ = &next;
#pragma GCC diagnostic pop
#else
    next_brain_ = &next;
#endif
    const Finally idle{[this] { next_brain_ = nullptr; }};
    const TickContext current = tick_context(world);
    Lifecycle lifecycle{current, mind(), agent};
    act(lifecycle, current);
    while (next) [[unlikely]]
        change_brain(agent, world, std::exchange(next, nullptr));
}

URGE_FUNC ReasonerCore::ReasonerCore(const SharedBrain& brain, const Settings& settings)
    : brain_(brain), storage_(storage_size(*brain_)), observer_(settings.observer) {
    if (settings.coordinator != nullptr) seats_ = Access::core(*settings.coordinator);
    MindView{mind()}.create(first_mind(*brain_, settings, 0));
    join_coordinator(mind(), seats_.get());
}

URGE_FUNC ReasonerCore::ReasonerCore(ReasonerCore&& other) noexcept { swap(other); }

URGE_FUNC ReasonerCore& ReasonerCore::operator=(ReasonerCore&& other) noexcept {
    ReasonerCore{std::move(other)}.swap(*this);
    return *this;
}

URGE_FUNC ReasonerCore::~ReasonerCore() {
    if (next_brain_ != nullptr)
        misuse("a reasoner was destroyed by one of its own callbacks; stop it there, and destroy it after the tick");
    if (brain_) release_mind(mind(), seats_.get());
}

URGE_FUNC void ReasonerCore::stop(void* agent, void* world) {
    clear_force(*mind());
    if (next_brain_ != nullptr) return mind()->set(Mind::stopping);
    with_callbacks(agent, world, [](Lifecycle& lifecycle, const TickContext&) { lifecycle.stop(); });
}

URGE_FUNC void ReasonerCore::set_brain(void* agent, void* world, const SharedBrain& brain) {
    if (next_brain_ != nullptr) {
        *next_brain_ = brain;
    } else {
        with_callbacks(agent, world, [&](Lifecycle&, const TickContext&) { *next_brain_ = brain; });
    }
}

URGE_FUNC void ReasonerCore::adopt(void* agent, const Decision& decision) {
    with_callbacks(agent, nullptr, [&](Lifecycle& lifecycle, const TickContext&) { lifecycle.adopt(decision); });
}

URGE_FUNC Result<std::size_t> ReasonerCore::save(std::span<std::byte> buffer) const {
    if (next_brain_ != nullptr) return Error{"a reasoner cannot be saved by one of its own callbacks"};
    return save_mind(mind(), now_, seats_.get(), buffer);
}

URGE_FUNC Result<> ReasonerCore::restore(std::span<const std::byte> bytes) {
    if (next_brain_ != nullptr) return Error{"a reasoner cannot be restored by one of its own callbacks"};
    const Result<Micros> time = restore_mind(mind(), std::nullopt, seats_.get(), bytes);
    if (!time) return time.error();
    now_ = *time;
    return {};
}

URGE_FUNC void ReasonerCore::swap(ReasonerCore& other) noexcept {
    if (next_brain_ != nullptr || other.next_brain_ != nullptr)
        misuse("a reasoner was moved by one of its own callbacks; add and remove agents after the tick");
    std::swap(brain_, other.brain_);
    std::swap(storage_, other.storage_);
    std::swap(seats_, other.seats_);
    std::swap(observer_, other.observer_);
    std::swap(now_, other.now_);
}

URGE_NOINLINE URGE_FLATTEN URGE_FUNC void ReasonerCore::work(void* agent, void* world, float dt) {
    URGE_PREFETCH(agent);
    const std::size_t size = brain_->narrow_scratch_size;
    void* scratch = size <= most_stack_scratch ? URGE_STACK_BYTES(size) : storage_.data() + brain_->mind_size;
    with_callbacks(agent, world, [&](Lifecycle& lifecycle, const TickContext& current) {
        lifecycle.tick(dt, [&](Decision& decision) { decide_alone(current, mind(), agent, scratch, decision); });
    });
}

URGE_NOINLINE URGE_FUNC void ReasonerCore::change_brain(void* agent, void* world, SharedBrain brain) {
    const TickContext current = tick_context(world);
    Storage storage{storage_size(*brain)};
    if (const Index kept = levels_that_survive(mind(), *brain); kept < mind()->depth) {
        mind()->set(Mind::decide_soon);
        Lifecycle{current, mind(), agent}.stop_from(kept);
    }
    if (mind()->member != no_index) Claims{current, mind()}.stop_waiting();
    move_mind(mind(), {*brain, storage.data()}, now_);
    brain_ = std::move(brain);
    storage_ = std::move(storage);
    join_coordinator(mind(), seats_.get());
}

} // namespace urge::detail
