#pragma once

#include "engine.hpp"
#include "snapshot.hpp"
#include <urge/decide/choose/scratch.hpp>
#include <urge/decide/seats/membership.hpp>

namespace urge::detail {

URGE_FUNC Result<std::size_t> CrowdEngine::save(std::span<std::byte> buffer) const {
    if (locks_ != 0) return Error{"a crowd cannot be saved by one of its own callbacks"};
    return save_crowd(state_, store_, seats_.get(), buffer);
}

URGE_FUNC Result<> CrowdEngine::restore(std::span<const std::byte> bytes, Vector<Dropped>* dropped) {
    if (locks_ != 0) return Error{"a crowd cannot be restored by one of its own callbacks"};
    const Result<SavedCrowd> saved = open_crowd(bytes);
    if (!saved) return saved.error();
    reserve(saved->rows);

    // Where building a mind can throw, all are built before any is put in place.
    const bool all_first = brain()->has_hooks || dropped != nullptr;
    const std::size_t size = brain()->mind_size;
    if (all_first && staging_.size() < saved->rows * size) staging_ = Buffer{room_ * size};
    std::size_t staged = 0;
    const Finally after_throw{[&] {
        while (staged != 0) MindView{*brain(), staging_.data() + --staged * size}.abandon();
    }};
    Vector<Dropped> found;
    for (Reader minds = saved->minds; all_first && staged < saved->rows; ++staged)
        stage_mind({saved->version, minds.get_block()}, {brain().get(), staging_.data() + staged * size},
                   saved->state.clock.now, {dropped != nullptr ? &found : nullptr, staged});
    if (dropped != nullptr) dropped->insert(dropped->end(), found.begin(), found.end());

    while (store_.size() > saved->rows) drop(store_.size() - 1);
    while (store_.size() < saved->rows) add({});
    while (removed_blocks_ != 0) store_.block(--removed_blocks_).removed = 0;
    const std::size_t budget = state_.schedule.budget;
    state_ = saved->state;
    state_.schedule.budget = budget;
    with_scratch(*brain(), [&](void* scratch) {
        Reader minds = saved->minds;
        for (std::size_t row = 0; row < store_.size(); ++row) {
            const Unsealed own{saved->version, minds.get_block()};
            const MindRef built{brain().get(),
                                all_first ? staging_.data() + row * size : Arena{scratch}.take<std::byte>(0)};
            if (!all_first) stage_mind(own, built, now(), {});
            store_.block_of(row).leaving = 0;
            join_coordinator(store_.mind(row), seats_.get());
            commit_mind(own, built, store_.touch(row), seats_.get());
        }
    });
    return {};
}

URGE_FUNC Result<std::size_t> CrowdEngine::save(std::size_t row, std::span<std::byte> buffer) const {
    if (store_.mind(row)->has(Mind::calling)) return Error{"a row cannot be saved by one of its own callbacks"};
    return save_mind(store_.mind(row), state_.clock, seats_.get(), buffer);
}

URGE_FUNC Result<> CrowdEngine::restore(std::size_t row, std::span<const std::byte> bytes, Vector<Dropped>* dropped) {
    if (store_.mind(row)->has(Mind::calling)) return Error{"a row cannot be restored by one of its own callbacks"};
    if (next_brain_ || restricted_)
        return Error{next_brain_ ? "a row cannot be restored while its crowd is changing its brain"
                                 : "a row cannot be restored by an independent action"};
    if (store_.is_leaving(row)) return Error{join("row ", row, " cannot be restored: it is being removed")};
    const Result<Clock> time = restore_mind(store_.touch(row), now(), seats_.get(), bytes, {dropped, row});
    if (!time) return time.error();
    return {};
}

} // namespace urge::detail
