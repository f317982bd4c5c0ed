#pragma once

#include <urge/core/memory.hpp>
#include <urge/core/random.hpp>

#include <bit>

namespace urge::detail {

/// The seats of one pool, for one target if the claim has `per`.
struct BenchKey {
    std::uint64_t pool = 0;
    std::uint64_t target = 0;
    bool per_target = false;

    friend bool operator==(const BenchKey&, const BenchKey&) = default;
};

/// One agent's standing at one bench.
struct Ticket {
    enum class State : std::uint8_t {
        held,
        offered,  ///< Its seat is kept for it until its next decision.
        bidding,  ///< It gets `seat` when the holder has ended.
        wanting,  ///< It waits for enough others.
        disputed, ///< A snapshot says that it holds `seat`, but another does.
    };

    BenchKey key{};
    State state = State::wanting;
    bool committed = false;   ///< Held: it cannot be taken over. Offered: it may begin though its group has finished.
    bool was_offered = false; ///< What a disputed ticket goes back to.
    Index seat = no_index;
    float score = 0;
    std::uint64_t serial = 0; ///< Lower for an older ticket.

    Index member = no_index;
    Index bench = no_index;
    Index previous = no_index; ///< On its bench: in the order of seats, and then those that want one.
    Index next = no_index;
    Index sibling = no_index; ///< Of the same member; or the next free ticket.

    [[nodiscard]] bool seated() const { return state == State::held || state == State::offered; }
};

/// Stores tickets, by bench and by member. Members reserve room when they join, so that nothing else allocates.
template <class Ticket>
class BasicSeatTable {
public:
    struct Bench {
        BenchKey key{};
        Index first = no_index;
        Index counts[5]{};     ///< By Ticket::State.
        Index next = no_index; ///< In its bucket; or the next free bench.

        [[nodiscard]] Index count(Ticket::State state) const { return counts[static_cast<std::size_t>(state)]; }
        [[nodiscard]] Index seated() const { return count(Ticket::State::held) + count(Ticket::State::offered); }
    };

    struct Member {
        std::uint64_t id = 0;
        Index first = no_index; ///< Its tickets; or the next free member.
        Index tickets = 0;
        Index room = 0;
    };

    std::uint64_t next_serial = 0;
    /// Some member's brain has `needs` or `takeover`. Else a seat is lost only to a snapshot, which `upsets` counts.
    bool contested = false;
    std::uint64_t upsets = 0;

    /// How many seats have ever been given up.
    [[nodiscard]] std::uint64_t vacancies() const { return vacancies_; }
    /// A short hash, which several benches may share.
    [[nodiscard]] static std::uint16_t tag_of(const BenchKey& key) {
        return static_cast<std::uint16_t>(scramble(key.pool ^ key.target) % tags);
    }
    /// Whether a bench with this tag has had a seat given up since `vacancies()` was `then`.
    [[nodiscard]] bool vacated_since(std::uint16_t tag, std::uint64_t then) const { return vacated_[tag] > then; }

    [[nodiscard]] Index join(std::uint64_t id, Index room) {
        if (free_member_ == no_index) {
            members_.emplace_back();
            free_member_ = count_of(members_) - 1;
        }
        const Index member = std::exchange(free_member_, members_[free_member_].first);
        members_[member] = {id};
        reserve(member, room);
        return member;
    }

    /// Makes sure that `member` can have this many tickets.
    void reserve(Index member, Index room) {
        if (room <= members_[member].room) return;
        if (const std::size_t needed = reserved_ + room - members_[member].room; needed > tickets_.size())
            grow(needed * 2);
        reserved_ += room - std::exchange(members_[member].room, room);
    }

    /// Makes sure that `count` more members can join with this much room each, without allocating.
    void expect(std::size_t count, Index room) {
        if (members_.size() + count > members_.capacity()) members_.reserve(members_.size() + count);
        if (const std::size_t needed = reserved_ + count * room; needed > tickets_.size()) grow(needed);
    }

    /// `member` has no tickets left.
    void leave(Index member) {
        reserved_ -= members_[member].room;
        members_[member] = {.first = std::exchange(free_member_, member)};
    }

    [[nodiscard]] Member& member(Index member) { return members_[member]; }
    [[nodiscard]] const Member& member(Index member) const { return members_[member]; }
    [[nodiscard]] Ticket& operator[](Index ticket) { return tickets_[ticket]; }
    [[nodiscard]] const Ticket& operator[](Index ticket) const { return tickets_[ticket]; }
    [[nodiscard]] const Bench& bench_of(Index ticket) const { return benches_[tickets_[ticket].bench]; }
    /// Tickets in use are those with a member.
    [[nodiscard]] const Vector<Ticket>& tickets() const { return tickets_; }

    /// An empty bench if nobody is at `key`.
    [[nodiscard]] Bench bench(const BenchKey& key) const {
        const Index found = find_bench(key);
        return found == no_index ? Bench{key} : benches_[found];
    }

    [[nodiscard]] Index find(Index member, const BenchKey& key) const {
        Index ticket = members_[member].first;
        while (ticket != no_index && tickets_[ticket].key != key) ticket = tickets_[ticket].sibling;
        return ticket;
    }

    /// The first ticket on a bench that passes `test`.
    template <class Test>
    [[nodiscard]] Index find_on(const Bench& bench, const Test& test) const {
        Index ticket = bench.first;
        while (ticket != no_index && !test(tickets_[ticket])) ticket = tickets_[ticket].next;
        return ticket;
    }

    /// The member must have room, and no ticket for this bench.
    Index add(Index member, const Ticket& ticket) {
        const Index index = std::exchange(free_ticket_, tickets_[free_ticket_].sibling);
        Ticket& added = tickets_[index] = ticket;
        added.member = member;
        added.sibling = std::exchange(members_[member].first, index);
        ++members_[member].tickets;
        added.bench = find_bench(ticket.key);
        if (added.bench == no_index) {
            added.bench = std::exchange(free_bench_, benches_[free_bench_].next);
            benches_[added.bench] = {.key = ticket.key,
                                     .next = std::exchange(buckets_[bucket(ticket.key)], added.bench)};
        }
        link(index);
        return index;
    }

    void change(Index ticket, Ticket::State state, Index seat) {
        if (tickets_[ticket].state == state && tickets_[ticket].seat == seat) return;
        unlink(ticket);
        tickets_[ticket].state = state;
        tickets_[ticket].seat = seat;
        link(ticket);
    }

    void remove(Index index) {
        unlink(index);
        const Ticket ticket = tickets_[index];
        if (ticket.seated()) vacated_[tag_of(ticket.key)] = ++vacancies_;
        Index* link = &members_[ticket.member].first;
        while (*link != index) link = &tickets_[*link].sibling;
        *link = ticket.sibling;
        --members_[ticket.member].tickets;
        tickets_[index] = {.sibling = std::exchange(free_ticket_, index)};
        if (benches_[ticket.bench].first != no_index) return;
        link = &buckets_[bucket(ticket.key)];
        while (*link != ticket.bench) link = &benches_[*link].next;
        *link = std::exchange(benches_[ticket.bench].next, std::exchange(free_bench_, ticket.bench));
    }

private:
    static constexpr std::size_t tags = 2048;

    [[nodiscard]] std::size_t bucket(const BenchKey& key) const {
        return static_cast<std::size_t>(scramble(key.pool ^ key.target)) & (buckets_.size() - 1);
    }

    [[nodiscard]] Index find_bench(const BenchKey& key) const {
        Index found = buckets_.empty() ? no_index : buckets_[bucket(key)];
        while (found != no_index && benches_[found].key != key) found = benches_[found].next;
        return found;
    }

    void link(Index index) {
        Ticket& ticket = tickets_[index];
        Bench& bench = benches_[ticket.bench];
        ++bench.counts[static_cast<std::size_t>(ticket.state)];
        ticket.previous = no_index;
        ticket.next = bench.first;
        while (ticket.next != no_index && tickets_[ticket.next].seat < ticket.seat)
            ticket.previous = std::exchange(ticket.next, tickets_[ticket.next].next);
        (ticket.previous == no_index ? bench.first : tickets_[ticket.previous].next) = index;
        if (ticket.next != no_index) tickets_[ticket.next].previous = index;
    }

    void unlink(Index index) {
        const Ticket& ticket = tickets_[index];
        Bench& bench = benches_[ticket.bench];
        --bench.counts[static_cast<std::size_t>(ticket.state)];
        (ticket.previous == no_index ? bench.first : tickets_[ticket.previous].next) = ticket.next;
        if (ticket.next != no_index) tickets_[ticket.next].previous = ticket.previous;
    }

    void grow(std::size_t size) {
        const Index old = count_of(tickets_);
        Vector<Index> buckets(std::bit_ceil(size), no_index);
        benches_.resize(size);
        tickets_.resize(size);
        buckets_.swap(buckets);
        for (Index i = 0; i < old; ++i)
            if (benches_[i].first != no_index) benches_[i].next = std::exchange(buckets_[bucket(benches_[i].key)], i);
        for (Index i = count_of(tickets_); i-- != old;) {
            tickets_[i].sibling = std::exchange(free_ticket_, i);
            benches_[i].next = std::exchange(free_bench_, i);
        }
    }

    Vector<Member> members_;
    Vector<Ticket> tickets_;
    Vector<Bench> benches_;
    Vector<Index> buckets_;
    std::size_t reserved_ = 0;
    std::uint64_t vacancies_ = 0;
    std::uint64_t vacated_[tags]{};
    Index free_member_ = no_index;
    Index free_ticket_ = no_index;
    Index free_bench_ = no_index;
};

using SeatTable = BasicSeatTable<Ticket>;

} // namespace urge::detail
