#pragma once

#include "seat_table.hpp"
#include <urge/decide/bind/seat.hpp>

namespace urge {

URGE_FUNC Holders::Iterator::Iterator(const detail::SeatTable* table, detail::Index at, detail::Index except)
    : table_(table), except_(except), at_(holder_from(at)),
      next_(at_ == detail::no_index ? at_ : holder_from(table_->after(at_))) {}

URGE_FUNC Holder Holders::Iterator::operator*() const {
    return {table_->member((*table_)[at_].member).id, (*table_)[at_].seat};
}

URGE_FUNC detail::Index Holders::Iterator::holder_from(detail::Index at) const {
    while (at != detail::no_index && (at == except_ || !(*table_)[at].seated()))
        at = (*table_)[at].seat == detail::no_index ? detail::no_index : table_->after(at);
    return at;
}

URGE_FUNC unsigned Seat::index() const { return table_ == nullptr ? 0 : (*table_)[ticket_].seat; }

URGE_FUNC Holders Seat::partners() const {
    return table_ == nullptr ? Holders{} : Holders{table_, table_->tree(table_->pool_of(ticket_)).first(), ticket_};
}

} // namespace urge
