#pragma once

#include <urge/core/envelope.hpp>
#include <urge/decide/bind/timers.hpp>
#include <urge/decide/state/mind.hpp>

// One agent's mind as bytes; docs/saving.md describes them.
namespace urge::detail {

class SeatTable;

inline constexpr StoredKind mind_snapshot{"urgemind", "reasoner snapshot", state_version};

/// Names the first running action whose state cannot be saved.
Result<> find_unsavable(MindRef mind);

/// Writes the content of a snapshot, for a mind that can be saved.
void write_mind(Writer& writer, MindRef mind, Micros now, const SeatTable* seats);

/// Returns the size that the snapshot needs; `bytes` holds it only if it is that large.
Result<std::size_t> save_mind(MindRef mind, Micros now, const SeatTable* seats, std::span<std::byte> bytes);

/// Whether what `write_mind` wrote can be read. `clock` is the time to restore it at; without one, it is that of the
/// snapshot.
[[nodiscard]] bool can_read_mind(const Unsealed& saved, std::optional<Micros> clock);

/// Makes a mind what `can_read_mind` has accepted. Returns the time that it is restored at.
Micros read_mind(const Unsealed& saved, MindRef mind, std::optional<Micros> clock, SeatTable* seats);

/// Both of those, for a whole snapshot. After an error, nothing has changed.
Result<Micros> restore_mind(MindRef mind, std::optional<Micros> clock, SeatTable* seats,
                            std::span<const std::byte> bytes);

} // namespace urge::detail
