#pragma once

#include "seating.hpp"
#include <urge/decide/state/mind_view.hpp>

namespace urge::detail {

/// Gives a mind the tickets that its brain needs.
inline void join_coordinator(const MindView& mind, SeatTable* seats) {
    if (seats == nullptr || !mind.brain().has_claims) return;
    seats->contested = seats->contested || mind.brain().program.waits;
    if (mind->member == no_index) mind->member = seats->join(mind->id, 0);
    seats->reserve(mind->member, Seating::room_for(mind.brain().levels.size()));
}

/// Frees what a mind holds, and calls no callback.
inline void release_mind(const MindView& mind, SeatTable* seats) {
    mind.abandon();
    if (mind->member == no_index) return;
    Seating{*seats, mind->member}.give_up_all();
    seats->leave(std::exchange(mind->member, no_index));
}

} // namespace urge::detail
