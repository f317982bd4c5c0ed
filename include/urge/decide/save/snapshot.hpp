#pragma once

#include "dropped.hpp"
#include <urge/core/envelope.hpp>
#include <urge/decide/bind/timers.hpp>
#include <urge/decide/state/mind.hpp>

// One agent's mind as bytes; docs/saving.md describes them.
namespace urge::detail {

class SeatTable;

inline constexpr StoredKind mind_snapshot{"urgemind", "reasoner snapshot", state_version};

inline void write_clock(Writer& writer, const Clock& clock) { writer.put(clock.now, clock.fraction); }

[[nodiscard]] inline Clock read_clock(Reader& reader, std::uint32_t version) {
    const Clock clock{reader.get<Micros>(), version >= 2 ? reader.get<std::int32_t>() : 0};
    return reader.require(clock.now >= 0 && clock.now <= latest_time) ? clock : Clock{};
}

/// Names the first running action whose state cannot be saved.
Result<> find_unsavable(MindRef mind);

/// Writes the content of a snapshot, for a mind that can be saved.
void write_mind(Writer& writer, MindRef mind, Clock clock, const SeatTable* seats);

/// Returns the size that the snapshot needs; `bytes` holds it only if it is that large.
Result<std::size_t> save_mind(MindRef mind, Clock clock, const SeatTable* seats, std::span<std::byte> bytes);

/// Whether what `write_mind` wrote can be read. `clock` is the time to restore it at; without one, it is that of the
/// snapshot.
[[nodiscard]] bool can_read_mind(const Unsealed& saved, std::optional<Micros> clock);

/// Where a restore lists what it drops, if anywhere.
struct DropList {
    Vector<Dropped>* dropped = nullptr;
    std::size_t row = 0;
};

/// Builds what `can_read_mind` has accepted in dead bytes, and returns the time that it is restored at. This is where
/// hooks run; if one throws, the bytes are dead again.
Clock stage_mind(const Unsealed& saved, MindRef staged, std::optional<Micros> clock, const DropList& drops);

/// Puts a staged mind in place of a live one, and gives it its saved tickets.
void commit_mind(const Unsealed& saved, MindRef staged, MindRef mind, SeatTable* seats);

/// All three, for a whole snapshot. After an error or a throw, nothing has changed.
Result<Clock> restore_mind(MindRef mind, std::optional<Micros> clock, SeatTable* seats,
                           std::span<const std::byte> bytes, const DropList& drops);

} // namespace urge::detail
