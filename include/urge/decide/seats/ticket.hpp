#pragma once

#include "pool_key.hpp"
#include <urge/core/memory.hpp>

namespace urge::detail {

/// One agent's place in one pool.
struct Ticket {
    enum class State : std::uint8_t {
        held,
        offered,  ///< Its seat is kept for it until its next decision.
        bidding,  ///< It gets `seat` when the holder has ended.
        wanting,  ///< It waits for enough others.
        disputed, ///< A snapshot says that it holds `seat`, but another does.
    };

    PoolKey key{};
    State state = State::wanting;
    bool committed = false;   ///< Held: it cannot be taken over. Offered: it may begin though its group has finished.
    bool was_offered = false; ///< What a disputed ticket goes back to.
    bool bound = false;       ///< Offered: its member has stopped waiting for other groups.
    Index seat = no_index;
    float score = 0;
    std::uint64_t serial = 0; ///< Lower for an older ticket.

    Index member = no_index;
    Index pool = no_index;
    Index sibling = no_index; ///< Of the same member; or the next free ticket.

    // Its place in a TicketTree, and what is known of it and the tickets below it.
    Index parent = no_index;
    Index children[2]{no_index, no_index};
    Index seated_below = 0;
    Index weakest_below = no_index;
    std::uint8_t marks_below = 0;
    bool has_bidder = false; ///< Held: some ticket bids for its seat.

    [[nodiscard]] bool seated() const { return state == State::held || state == State::offered; }
};

/// Whether a snapshot can hold it.
[[nodiscard]] constexpr bool is_storable(Ticket::State state) {
    switch (state) {
    case Ticket::State::held:
    case Ticket::State::offered:
    case Ticket::State::bidding:
    case Ticket::State::wanting: return true;
    case Ticket::State::disputed: break;
    }
    return false;
}

} // namespace urge::detail
