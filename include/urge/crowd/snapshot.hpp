#pragma once

#include "schedule.hpp"
#include <urge/decide/save/snapshot.hpp>

// A whole crowd as bytes; docs/saving.md describes them.
namespace urge::detail {

inline constexpr StoredKind crowd_snapshot{"urgecrwd", "crowd snapshot", state_version};

/// What a crowd has besides its rows.
struct CrowdState {
    Clock clock{};
    std::uint64_t next_seed = 0;
    Schedule schedule{};
};

/// Returns the size that the snapshot needs; `bytes` holds it only if it is that large.
inline Result<std::size_t> save_crowd(const CrowdState& state, const RowStore& store, const SeatTable* seats,
                                      std::span<std::byte> bytes) {
    for (std::size_t row = 0; row < store.size(); ++row) {
        if (store.is_leaving(row)) return Error{join("row ", row, " is being removed; save after the next tick")};
        if (const Result<> savable = find_unsavable(store.mind(row)); !savable)
            return Error{join("row ", row, ", ", savable.error().message())};
    }
    const std::size_t size = seal(crowd_snapshot, bytes, [&](Writer& writer) {
        const Schedule& schedule = state.schedule;
        write_clock(writer, state.clock);
        writer.put(state.next_seed, schedule.phase, static_cast<Index>(schedule.cursor),
                   static_cast<Index>(schedule.lap_end), count_of(store));
        for (std::size_t row = 0; row < store.size(); ++row)
            writer.put_block([&] { write_mind(writer, store.mind(row), state.clock, seats); });
    });
    if (size > no_index) return Error{"a crowd snapshot holds at most 4 GiB; save the rows one by one"};
    return size;
}

/// A crowd snapshot that is known to be sound.
struct SavedCrowd {
    CrowdState state;
    std::uint32_t version;
    Index rows;
    Reader minds; ///< A block for each row.
};

inline Result<SavedCrowd> open_crowd(std::span<const std::byte> bytes) {
    const Result<Unsealed> opened = unseal(crowd_snapshot, bytes);
    if (!opened) return opened.error();
    Reader reader{opened->content};
    CrowdState state{read_clock(reader, opened->version), reader.get<std::uint64_t>()};
    state.schedule.phase = reader.get<std::uint32_t>();
    state.schedule.cursor = reader.get<Index>();
    state.schedule.lap_end = reader.get<Index>();
    const SavedCrowd saved{state, opened->version, reader.get<Index>(), reader};

    for (Index row = 0; row < saved.rows && reader.good(); ++row)
        reader.require(can_read_mind({saved.version, reader.get_block()}, state.clock.now));
    if (!reader.finished()) return malformed(crowd_snapshot);
    return saved;
}

} // namespace urge::detail
