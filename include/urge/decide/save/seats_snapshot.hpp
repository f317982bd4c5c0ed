#pragma once

#include <urge/core/envelope.hpp>
#include <urge/decide/seats/seating.hpp>

namespace urge::detail {

inline constexpr StoredKind seats_snapshot{"urgeseat", "coordinator snapshot", 1};

/// A SeatTable as bytes: a sorted record for each ticket. The tickets themselves are saved with their agents.
class SeatsSnapshot {
public:
    /// Returns the size that it needs; `buffer` holds it only if it is that large.
    [[nodiscard]] static std::size_t write(const SeatTable& table, std::span<std::byte> buffer) {
        return seal(seats_snapshot, buffer, [&](Writer& writer) {
            writer.put(table.next_serial);
            writer.put_block([&] {
                const std::size_t start = writer.size();
                for (const Ticket& ticket : table.tickets())
                    if (ticket.member != no_index) writer.put(ticket.serial, record_of(table, ticket).second);
                if (writer.fits()) sort(buffer.data() + start, (writer.size() - start) / record_size);
            });
        });
    }

    /// Frees the tickets that it does not list.
    static Result<> restore(SeatTable& table, std::span<const std::byte> bytes) {
        const Result<Unsealed> saved = unseal(seats_snapshot, bytes);
        if (!saved) return saved.error();
        Reader reader{saved->content};
        const auto next_serial = reader.get<std::uint64_t>();
        const auto records = reader.get_block();
        if (!reader.finished() || records.size() % record_size != 0) return malformed(seats_snapshot);
        for (Index at = 0; at < table.tickets().size(); ++at)
            if (table[at].member != no_index && !lists(records, record_of(table, table[at])))
                Seating{table, table[at].member}.erase(at);
        table.next_serial = next_serial;
        ++table.restores;
        return {};
    }

private:
    /// A ticket's serial, and a hash of whose it is and for what.
    using Record = std::pair<std::uint64_t, std::uint64_t>;
    static constexpr std::size_t record_size = 16;

    struct Stored {
        std::byte bytes[record_size];
    };

    [[nodiscard]] static Record record_of(const SeatTable& table, const Ticket& ticket) {
        return {ticket.serial, mix(mix(table.member(ticket.member).id, ticket.key.pool), ticket.key.target)};
    }

    [[nodiscard]] static Record record_at(std::span<const std::byte> records, std::size_t index) {
        Reader reader{records.subspan(index * record_size)};
        return {reader.get<std::uint64_t>(), reader.get<std::uint64_t>()};
    }

    /// So that equal seats give equal bytes wherever the table keeps them.
    static void sort(std::byte* records, std::size_t count) {
        auto* first = reinterpret_cast<Stored*>(records);
        std::sort(first, first + count,
                  [](const Stored& a, const Stored& b) { return record_at(a.bytes, 0) < record_at(b.bytes, 0); });
    }

    [[nodiscard]] static bool lists(std::span<const std::byte> records, const Record& wanted) {
        for (std::size_t low = 0, high = records.size() / record_size; low < high;) {
            const std::size_t middle = low + (high - low) / 2;
            const Record found = record_at(records, middle);
            if (found == wanted) return true;
            if (found < wanted) low = middle + 1;
            if (wanted < found) high = middle;
        }
        return false;
    }
};

} // namespace urge::detail
