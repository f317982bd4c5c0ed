#pragma once

#include "seat.hpp"
#include "seats_snapshot.hpp"
#include <urge/core/shared.hpp>

namespace urge {
namespace detail {

struct Access;

} // namespace detail

/// The seats that a set of agents share, whatever their brains. Agents that share one must not tick at the same time.
/// They keep its seats alive, so it can be moved, or destroyed before them.
class Coordinator {
public:
    Coordinator() = default;
    Coordinator(const Coordinator&) = delete;
    Coordinator& operator=(const Coordinator&) = delete;
    /// The one moved from is left new and empty.
    Coordinator(Coordinator&& other) noexcept { core_.swap(other.core_); }
    Coordinator& operator=(Coordinator&& other) noexcept {
        Coordinator{std::move(other)}.core_.swap(core_);
        return *this;
    }
    ~Coordinator() = default;

    /// Who has the seats of a pool; for a claim with `per`, those of one target.
    [[nodiscard]] Holders holders(std::string_view pool, std::optional<std::uint64_t> target = std::nullopt) const {
        return {core_.get(), core_->bench({detail::hash_text(pool), target.value_or(0), target.has_value()}).first,
                detail::no_index};
    }

    /// How many seats are taken, in all pools.
    [[nodiscard]] std::size_t seats_taken() const {
        const auto& tickets = core_->tickets();
        return static_cast<std::size_t>(std::count_if(tickets.begin(), tickets.end(),
                                                      [](const detail::Ticket& ticket) { return ticket.seated(); }));
    }

    /// Saves into `buffer` without allocating, and returns the size used. Save its agents at the same moment.
    template <class Snapshot = detail::SeatsSnapshot<>>
    Result<std::size_t> save(std::span<std::byte> buffer) const {
        return detail::size_if_it_fits(Snapshot::write(*core_, buffer), buffer.size());
    }

    template <class Snapshot = detail::SeatsSnapshot<>>
    Result<Vector<std::byte>> save() const {
        return detail::save_to_vector(
            [&](std::span<std::byte> buffer) { return Result<std::size_t>{Snapshot::write(*core_, buffer)}; });
    }

    /// Frees every seat that was taken after the snapshot. The others come back with their agents' snapshots, which
    /// may be restored before or after this one. After an error, nothing has changed.
    template <class Snapshot = detail::SeatsSnapshot<>>
    Result<> restore(std::span<const std::byte> bytes) {
        return Snapshot::restore(*core_, bytes);
    }

private:
    friend detail::Access;

    detail::Shared<detail::SeatTable> core_ = detail::share<detail::SeatTable>();
};

} // namespace urge
