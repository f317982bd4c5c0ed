#include "support/support.hpp"

#include "support/dice.hpp"

#include <urge/decide/seats/seat_table.hpp>

#include <set>

namespace tree_tests {
using namespace urge::detail;
using State = Ticket::State;

/// By going through every ticket.
Index plain_weakest(const SeatTable& table, Index own) {
    const auto& all = table.tickets();
    Index weakest = no_index;
    for (Index at = 0; at < all.size(); ++at) {
        if (all[at].member == no_index || all[at].state != State::held || all[at].committed || at == own) continue;
        const auto bids = [&](const Ticket& other) {
            return other.state == State::bidding && other.seat == all[at].seat &&
                   (own == no_index || &other != &all[own]);
        };
        if (std::any_of(all.begin(), all.end(), bids)) continue;
        if (weakest == no_index ||
            std::pair{all[at].score, ~all[at].seat} < std::pair{all[weakest].score, ~all[weakest].seat})
            weakest = at;
    }
    return weakest;
}

void check_order(const SeatTable& table, const TicketTree& tree) {
    std::set<Index> seats;
    Index last = 0;
    for (Index at = tree.first(); at != no_index; at = tree.after(at)) {
        REQUIRE(std::exchange(last, table[at].seat) <= table[at].seat);
        if (table[at].seated()) seats.insert(last);
    }
    REQUIRE(seats.size() == table.pool({}).seated());
    Index free = 0;
    while (seats.contains(free)) ++free;
    REQUIRE(tree.free_seat() == free);
}

TEST_CASE("a pool's tree answers as a search of all its tickets does") {
    support::Dice dice{1};
    SeatTable table;
    for (std::uint64_t id = 0; id < 60; ++id) static_cast<void>(table.join(id, 1));
    for (std::uint64_t step = 0; step < 3000; ++step) {
        const Index member = dice.below(60);
        const Index own = table.find(member, {});
        const TicketTree before = table.tree(table.pool({}));
        const auto score = static_cast<float>(dice.below(8));
        if (own == no_index) {
            table.add(member, {.score = score, .serial = step});
        } else if (const Index seat = dice.below(30); table[own].state == State::wanting && dice.chance(0.8F)) {
            const bool bids = dice.chance(0.3F) && before.find(seat, State::bidding) == no_index;
            table.change(own, bids ? State::bidding : dice.one_of({State::held, State::held, State::offered}),
                         bids ? seat : before.free_seat());
        } else if (dice.chance(0.3F)) {
            table.remove(own);
        } else {
            table.set_score(own, score);
            table.set(own, &Ticket::committed, dice.chance(0.3F));
        }
        const TicketTree tree = table.tree(table.pool({}));
        check_order(table, tree);
        const Index asking = table.find(dice.below(60), {});
        REQUIRE(tree.weakest_for(asking) == plain_weakest(table, asking));
        const auto unpromised = [](const Ticket& ticket) {
            return ticket.state == State::offered && !ticket.committed;
        };
        const Index found = tree.find(TicketTree::unpromised);
        REQUIRE((found != no_index ? unpromised(table[found])
                                   : std::none_of(table.tickets().begin(), table.tickets().end(), unpromised)));
    }
}

TEST_CASE("many small crowds grow a coordinator in few steps, and too many agents are refused") {
    SeatTable table;
    std::set<std::size_t> sizes;
    for (std::uint64_t id = 0; id < 2000; ++id) {
        table.expect(1, 6);
        static_cast<void>(table.join(id, 6));
        sizes.insert(table.tickets().size());
    }
    CHECK(sizes.size() < 25);
    CHECK_SAYS(support::misuse_in([&] { table.expect(std::size_t{1} << 30U, 6); }), "no room");
}

} // namespace tree_tests
