#pragma once

#include "ticket_tree.hpp"
#include <urge/core/number.hpp>

#include <algorithm>
#include <bit>

namespace urge::detail {

/// Stores tickets, by pool and by member. Members reserve room when they join, so that nothing else allocates.
class SeatTable {
public:
    struct SeatPool {
        PoolKey key{};
        Index root = no_index; ///< Of its TicketTree.
        Index counts[5]{};     ///< By Ticket::State.
        Index next = no_index; ///< In its bucket; or the next free pool.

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
    /// Some member's brain has `needs` or `takeover`. Else a seat is lost only to a snapshot, which `restores` counts.
    bool contested = false;
    std::uint64_t restores = 0;

    /// How many seats have ever been given up.
    [[nodiscard]] std::uint64_t vacancies() const { return vacancies_; }
    /// A short hash, which several pools may share.
    [[nodiscard]] static std::uint16_t tag_of(const PoolKey& key) {
        return static_cast<std::uint16_t>(scramble(key.pool ^ key.target) % tags);
    }
    /// Whether a pool with this tag has had a seat given up since `vacancies()` was `then`.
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
        make_room(room - members_[member].room);
        reserved_ += room - std::exchange(members_[member].room, room);
    }

    /// Makes sure that `count` more members can join with this much room each, without allocating.
    void expect(std::size_t count, Index room) {
        make_room(std::uint64_t{count} * room);
        if (const std::size_t needed = members_.size() + count; needed > members_.capacity())
            members_.reserve((std::max)(needed, members_.capacity() / 2 * 3));
    }

    /// `member` has no tickets left.
    void leave(Index member) {
        reserved_ -= members_[member].room;
        members_[member] = {.first = std::exchange(free_member_, member)};
    }

    [[nodiscard]] Member& member(Index member) { return members_[member]; }
    [[nodiscard]] const Member& member(Index member) const { return members_[member]; }

    [[nodiscard]] const Ticket& operator[](Index ticket) const { return tickets_[ticket]; }
    [[nodiscard]] const SeatPool& pool_of(Index ticket) const { return pools_[tickets_[ticket].pool]; }
    /// Tickets in use are those with a member.
    [[nodiscard]] const Vector<Ticket>& tickets() const { return tickets_; }

    /// An empty pool if nobody is at `key`.
    [[nodiscard]] SeatPool pool(const PoolKey& key) const {
        const Index found = find_pool(key);
        return found == no_index ? SeatPool{key} : pools_[found];
    }

    [[nodiscard]] Index find(Index member, const PoolKey& key) const {
        Index ticket = members_[member].first;
        while (ticket != no_index && tickets_[ticket].key != key) ticket = tickets_[ticket].sibling;
        return ticket;
    }

    [[nodiscard]] TicketTree tree(const SeatPool& pool) const { return {tickets_.data(), pool.root}; }

    [[nodiscard]] Index after(Index ticket) const { return tree(pool_of(ticket)).after(ticket); }

    /// The member must have room, and no ticket for this pool.
    Index add(Index member, const Ticket& ticket) {
        const Index index = std::exchange(free_ticket_, tickets_[free_ticket_].sibling);
        Ticket& added = tickets_[index] = ticket;
        added.member = member;
        added.sibling = std::exchange(members_[member].first, index);
        ++members_[member].tickets;
        added.pool = find_pool(ticket.key);
        if (added.pool == no_index) {
            added.pool = std::exchange(free_pool_, pools_[free_pool_].next);
            pools_[added.pool] = {.key = ticket.key, .next = std::exchange(buckets_[bucket(ticket.key)], added.pool)};
        }
        link(index);
        return index;
    }

    void change(Index ticket, Ticket::State state, Index seat) {
        if (tickets_[ticket].state == state && tickets_[ticket].seat == seat) return;
        unlink(ticket);
        tickets_[ticket].state = state;
        tickets_[ticket].seat = seat;
        tickets_[ticket].bound = false;
        link(ticket);
    }

    void set_score(Index ticket, float score) {
        if (bits_of(tickets_[ticket].score) == bits_of(score)) return;
        const bool moves = tickets_[ticket].state == Ticket::State::wanting;
        if (moves) unlink(ticket);
        tickets_[ticket].score = score;
        moves ? link(ticket) : editor(ticket).refresh(ticket);
    }

    /// Sets `committed` or `bound`.
    void set(Index ticket, bool Ticket::* flag, bool on) {
        if (std::exchange(tickets_[ticket].*flag, on) != on) editor(ticket).refresh(ticket);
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
        if (pools_[ticket.pool].root != no_index) return;
        link = &buckets_[bucket(ticket.key)];
        while (*link != ticket.pool) link = &pools_[*link].next;
        *link = std::exchange(pools_[ticket.pool].next, std::exchange(free_pool_, ticket.pool));
    }

private:
    static constexpr std::size_t tags = 2048;

    [[nodiscard]] std::size_t bucket(const PoolKey& key) const {
        return static_cast<std::size_t>(scramble(key.pool ^ key.target)) & (buckets_.size() - 1);
    }

    [[nodiscard]] Index find_pool(const PoolKey& key) const {
        Index found = buckets_.empty() ? no_index : buckets_[bucket(key)];
        while (found != no_index && pools_[found].key != key) found = pools_[found].next;
        return found;
    }

    [[nodiscard]] TicketTreeEditor editor(Index ticket) {
        return {tickets_.data(), pools_[tickets_[ticket].pool].root};
    }

    void link(Index index) {
        ++pools_[tickets_[index].pool].counts[static_cast<std::size_t>(tickets_[index].state)];
        editor(index).insert(index);
    }

    void unlink(Index index) {
        --pools_[tickets_[index].pool].counts[static_cast<std::size_t>(tickets_[index].state)];
        editor(index).remove(index);
    }

    /// For this many more tickets than are reserved. It grows by half at least, or many small crowds would be
    /// quadratic.
    void make_room(std::uint64_t more) {
        const std::uint64_t needed = reserved_ + more;
        if (needed <= tickets_.size()) return;
        const std::uint64_t most = (std::min<std::uint64_t>)(std::uint64_t{1} << 31U, tickets_.max_size());
        if (needed > most) fatal_misuse("a coordinator has no room for the seats of so many agents");
        grow(static_cast<std::size_t>(std::clamp<std::uint64_t>(tickets_.size() / 2 * 3, needed, most)));
    }

    void grow(std::size_t size) {
        const Index old = count_of(tickets_);
        Vector<Index> buckets(std::bit_ceil(size), no_index);
        pools_.resize(size);
        tickets_.resize(size);
        buckets_.swap(buckets);
        for (Index i = 0; i < old; ++i)
            if (pools_[i].root != no_index) pools_[i].next = std::exchange(buckets_[bucket(pools_[i].key)], i);
        for (Index i = count_of(tickets_); i-- != old;) {
            tickets_[i].sibling = std::exchange(free_ticket_, i);
            pools_[i].next = std::exchange(free_pool_, i);
        }
    }

    Vector<Member> members_;
    Vector<Ticket> tickets_;
    Vector<SeatPool> pools_;
    Vector<Index> buckets_;
    std::size_t reserved_ = 0;
    std::uint64_t vacancies_ = 0;
    std::uint64_t vacated_[tags]{};
    Index free_member_ = no_index;
    Index free_ticket_ = no_index;
    Index free_pool_ = no_index;
};

} // namespace urge::detail
