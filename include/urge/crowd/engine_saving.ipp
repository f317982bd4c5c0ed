#pragma once

#include "engine.hpp"
#include "snapshot.hpp"
#include <urge/decide/seats/membership.hpp>

namespace urge::detail {

URGE_FUNC Result<std::size_t> CrowdEngine::save(std::span<std::byte> buffer) const {
    if (locks_ != 0) return Error{"a crowd cannot be saved by one of its own callbacks"};
    return save_crowd(state_, store_, seats_.get(), buffer);
}

URGE_FUNC Result<> CrowdEngine::restore(std::span<const std::byte> bytes) {
    if (locks_ != 0) return Error{"a crowd cannot be restored by one of its own callbacks"};
    const Result<SavedCrowd> saved = open_crowd(bytes);
    if (!saved) return saved.error();
    reserve(saved->rows);
    while (store_.size() > saved->rows) drop(store_.size() - 1);
    while (store_.size() < saved->rows) add({});
    while (removed_blocks_ != 0) store_.block(--removed_blocks_).removed = 0;
    const std::size_t budget = state_.schedule.budget;
    state_ = saved->state;
    state_.schedule.budget = budget;
    Reader minds = saved->minds;
    for (std::size_t row = 0; row < store_.size(); ++row) {
        store_.block_of(row).leaving = 0;
        join_coordinator(store_.mind(row), seats_.get());
        read_mind({saved->version, minds.get_block()}, store_.touch(row), now(), seats_.get());
    }
    return {};
}

URGE_FUNC Result<std::size_t> CrowdEngine::save(std::size_t row, std::span<std::byte> buffer) const {
    if (store_.mind(row)->has(Mind::calling)) return Error{"a row cannot be saved by one of its own callbacks"};
    return save_mind(store_.mind(row), now(), seats_.get(), buffer);
}

URGE_FUNC Result<> CrowdEngine::restore(std::size_t row, std::span<const std::byte> bytes) {
    if (store_.mind(row)->has(Mind::calling)) return Error{"a row cannot be restored by one of its own callbacks"};
    if (next_brain_ || restricted_)
        return Error{next_brain_ ? "a row cannot be restored while its crowd is changing its brain"
                                 : "a row cannot be restored by an independent action"};
    if (store_.is_leaving(row)) return Error{join("row ", row, " cannot be restored: it is being removed")};
    const Result<Micros> time = restore_mind(store_.touch(row), now(), seats_.get(), bytes);
    if (!time) return time.error();
    return {};
}

} // namespace urge::detail
