#pragma once

#include "schedule.hpp"
#include <urge/decide/restore.hpp>

// A whole crowd as bytes; docs/saving.md describes them.
namespace urge::detail {

inline constexpr StoredKind crowd_snapshot{"urgecrwd", "crowd snapshot", 1};

/// What a crowd has besides its rows.
struct CrowdState {
    Micros now = 0;
    std::uint64_t next_seed = 0;
    Schedule schedule{};
};

/// Returns the size that the snapshot needs; `bytes` holds it only if it is that large.
template <class = void>
Result<std::size_t> save_crowd(const CrowdState& state, const Roster& roster, const SeatTable* seats,
                               std::span<std::byte> bytes) {
    for (std::size_t row = 0; row < roster.size(); ++row) {
        if (roster.is_leaving(row)) return Error{join("row ", row, " is being removed; save after the next tick")};
        if (const Result<> savable = find_unsavable(roster.mind(row)); !savable)
            return Error{join("row ", row, ", ", savable.error().message())};
    }
    const std::size_t size = seal(crowd_snapshot, bytes, [&](Writer& writer) {
        const Schedule& schedule = state.schedule;
        writer.put(state.now, state.next_seed, schedule.phase, static_cast<Index>(schedule.cursor),
                   static_cast<Index>(schedule.lap_end), count_of(roster));
        for (std::size_t row = 0; row < roster.size(); ++row)
            writer.put_block([&] { MindWriter{writer, roster.mind(row), state.now, seats}.write(); });
    });
    if (size > no_index) return Error{"a crowd snapshot holds at most 4 GiB; save the rows one by one"};
    return size;
}

/// A crowd snapshot that is known to be sound.
struct SavedCrowd {
    CrowdState state;
    Index rows;
    Reader minds; ///< A block for each row.
};

template <class = void>
Result<SavedCrowd> open_crowd(const Blueprint& brain, std::span<const std::byte> bytes) {
    const auto content = unseal(crowd_snapshot, bytes);
    if (!content) return content.error();
    Reader reader{*content};
    CrowdState state{reader.get<Micros>(), reader.get<std::uint64_t>()};
    state.schedule.phase = reader.get<std::uint32_t>();
    state.schedule.cursor = reader.get<Index>();
    state.schedule.lap_end = reader.get<Index>();
    const SavedCrowd saved{state, reader.get<Index>(), reader};
    reader.require(state.now >= 0 && state.now <= latest_time);
    Mind blank; // A trial reading looks no further.
    for (Index row = 0; row < saved.rows && reader.good(); ++row)
        reader.require(
            MindReader{reader.get_block(), {brain, reinterpret_cast<std::byte*>(&blank)}, state.now, nullptr, false}
                .read());
    if (!reader.finished()) return malformed(crowd_snapshot);
    return saved;
}

} // namespace urge::detail
