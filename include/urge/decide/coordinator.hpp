#pragma once

#include "seat.hpp"
#include "seating.hpp"
#include <urge/core/envelope.hpp>

namespace urge {
namespace detail {

struct Access;

inline constexpr StoredKind seats_snapshot{"urgeseat", "coordinator snapshot", 1};

/// Saves into a new vector, given a function that saves into a buffer and returns the size that it needs.
template <class Save>
Result<Vector<std::byte>> save_to_vector(const Save& save) {
    const Result<std::size_t> size = save(std::span<std::byte>{});
    if (!size) return size.error();
    Vector<std::byte> bytes(*size);
    static_cast<void>(save(bytes));
    return bytes;
}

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
    Result<std::size_t> save(std::span<std::byte> buffer) const {
        return detail::size_if_it_fits(write(buffer), buffer.size());
    }

    Result<Vector<std::byte>> save() const {
        return detail::save_to_vector([&](std::span<std::byte> buffer) { return Result<std::size_t>{write(buffer)}; });
    }

    /// Frees every seat that was taken after the snapshot. The others come back with their agents' snapshots, which
    /// may be restored before or after this one. After an error, nothing has changed.
    Result<> restore(std::span<const std::byte> bytes) {
        const auto content = detail::unseal(detail::seats_snapshot, bytes);
        if (!content) return content.error();
        detail::Reader reader{*content};
        const auto next_serial = reader.get<std::uint64_t>();
        const auto records = reader.get_block();
        if (!reader.finished() || records.size() % record_size != 0) return detail::malformed(detail::seats_snapshot);
        detail::SeatTable& table = *core_;
        for (detail::Index at = 0; at < table.tickets().size(); ++at)
            if (table[at].member != detail::no_index && !lists(records, table[at]))
                detail::Seating{table, table[at].member}.erase(at);
        table.next_serial = next_serial;
        return {};
    }

private:
    friend detail::Access;

    /// A ticket's serial, and a hash of whose it is and for what.
    static constexpr std::size_t record_size = 16;
    using Record = std::pair<std::uint64_t, std::uint64_t>;

    [[nodiscard]] Record record_of(const detail::Ticket& ticket) const {
        return {ticket.serial,
                detail::mix(detail::mix(core_->member(ticket.member).id, ticket.key.pool), ticket.key.target)};
    }

    [[nodiscard]] static Record record_at(std::span<const std::byte> records, std::size_t index) {
        detail::Reader reader{records.subspan(index * record_size)};
        return {reader.get<std::uint64_t>(), reader.get<std::uint64_t>()};
    }

    [[nodiscard]] bool lists(std::span<const std::byte> records, const detail::Ticket& ticket) const {
        const Record wanted = record_of(ticket);
        for (std::size_t low = 0, high = records.size() / record_size; low < high;) {
            const std::size_t middle = low + (high - low) / 2;
            const Record found = record_at(records, middle);
            if (found == wanted) return true;
            if (found < wanted) low = middle + 1;
            if (wanted < found) high = middle;
        }
        return false;
    }

    /// The records are sorted in place, so that equal seats give equal bytes wherever the table keeps them.
    [[nodiscard]] std::size_t write(std::span<std::byte> buffer) const {
        return detail::seal(detail::seats_snapshot, buffer, [&](detail::Writer& writer) {
            writer.put(core_->next_serial);
            writer.put_block([&] {
                const std::size_t start = writer.size();
                for (const detail::Ticket& ticket : core_->tickets())
                    if (ticket.member != detail::no_index) writer.put(ticket.serial, record_of(ticket).second);
                if (!writer.fits()) return;
                struct Stored {
                    std::byte bytes[record_size];
                };
                auto* first = reinterpret_cast<Stored*>(buffer.data() + start);
                std::sort(first, first + (writer.size() - start) / record_size, [](const Stored& a, const Stored& b) {
                    return record_at(a.bytes, 0) < record_at(b.bytes, 0);
                });
            });
        });
    }

    std::shared_ptr<detail::SeatTable> core_ = detail::share<detail::SeatTable>();
};

} // namespace urge
