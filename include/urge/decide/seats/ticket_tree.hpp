#pragma once

#include "ticket.hpp"
#include <urge/core/random.hpp>

namespace urge::detail {

/// The tickets of one pool, as a treap, so that all that the rules ask takes logarithmic time. They are in the order of
/// their seats, with a seat's holder after its bidders. Then come those that want a seat, the keenest first.
class TicketTree {
    using State = Ticket::State;

public:
    /// Kinds of offered ticket that can be found quickly.
    enum Mark : std::uint8_t { unbound = 1, unpromised = 2 };

    TicketTree(const Ticket* tickets, Index root) : tickets_(tickets), root_(root) {}

    [[nodiscard]] Index first() const { return root_ == no_index ? no_index : leftmost(root_); }

    [[nodiscard]] Index after(Index at) const {
        if (tickets_[at].children[1] != no_index) return leftmost(tickets_[at].children[1]);
        while (tickets_[at].parent != no_index && tickets_[tickets_[at].parent].children[1] == at)
            at = tickets_[at].parent;
        return tickets_[at].parent;
    }

    /// The first with this state at a seat. For `wanting`, the seat is no_index.
    [[nodiscard]] Index find(Index seat, State state) const {
        Index found = no_index;
        for (Index at = root_; at != no_index;) {
            const Ticket& ticket = tickets_[at];
            if (ticket.seat == seat && ticket.state == state) found = at;
            at = ticket.children[ticket.seat < seat || (ticket.seat == seat && ticket.state > state) ? 1 : 0];
        }
        return found;
    }

    [[nodiscard]] Index find(Mark mark) const {
        Index at = root_;
        if (at == no_index || (tickets_[at].marks_below & mark) == 0) return no_index;
        while ((marks_of(tickets_[at]) & mark) == 0) {
            const auto [left, right] = tickets_[at].children;
            at = left != no_index && (tickets_[left].marks_below & mark) != 0 ? left : right;
        }
        return at;
    }

    /// The lowest that nobody has.
    [[nodiscard]] Index free_seat() const {
        Index taken = 0;
        for (Index at = root_; at != no_index;) {
            const Ticket& ticket = tickets_[at];
            const Index before = taken + seated_in(ticket.children[0]);
            const bool full = ticket.seat <= before;
            if (full) taken = before + (ticket.seated() ? 1 : 0);
            at = ticket.children[full ? 1 : 0];
        }
        return taken;
    }

    /// The weakest holder whose seat the owner of the ticket `own`, which may be no_index, could take over: another's
    /// that is not committed, and that nobody else bids for.
    [[nodiscard]] Index weakest_for(Index own) const {
        if (own == no_index) return weakest_in(root_);
        Index weakest = weaker(weakest_in(tickets_[own].children[0]), weakest_in(tickets_[own].children[1]));
        for (Index from = own, at = tickets_[own].parent; at != no_index; from = std::exchange(at, tickets_[at].parent))
            weakest = weaker(weaker(weakest, if_open(at)),
                             weakest_in(tickets_[at].children[tickets_[at].children[0] == from ? 1 : 0]));
        if (tickets_[own].state != State::bidding || find(tickets_[own].seat, State::bidding) != own) return weakest;
        const Index holder = find(tickets_[own].seat, State::held);
        return holder == no_index || tickets_[holder].committed ? weakest : weaker(weakest, holder);
    }

private:
    friend class TicketTreeEditor;

    [[nodiscard]] static unsigned marks_of(const Ticket& ticket) {
        return ticket.state != State::offered
                   ? 0U
                   : (ticket.bound ? 0U : unsigned{unbound}) | (ticket.committed ? 0U : unsigned{unpromised});
    }

    [[nodiscard]] Index leftmost(Index at) const {
        while (tickets_[at].children[0] != no_index) at = tickets_[at].children[0];
        return at;
    }

    [[nodiscard]] Index seated_in(Index top) const { return top == no_index ? 0 : tickets_[top].seated_below; }
    [[nodiscard]] Index weakest_in(Index top) const { return top == no_index ? no_index : tickets_[top].weakest_below; }

    [[nodiscard]] Index if_open(Index at) const {
        const Ticket& ticket = tickets_[at];
        return ticket.state == State::held && !ticket.committed && !ticket.has_bidder ? at : no_index;
    }

    /// The one with the lower score, and then the later seat.
    [[nodiscard]] Index weaker(Index a, Index b) const {
        if (a == no_index || b == no_index) return a == no_index ? b : a;
        const Ticket& x = tickets_[a];
        const Ticket& y = tickets_[b];
        return x.score < y.score || (x.score == y.score && x.seat > y.seat) ? a : b;
    }

    const Ticket* tickets_;
    Index root_;
};

/// Changes a TicketTree.
class TicketTreeEditor {
    using State = Ticket::State;

public:
    TicketTreeEditor(Ticket* tickets, Index& root) : tickets_(tickets), root_(root) {}

    void insert(Index index) {
        Ticket& ticket = tickets_[index];
        ticket.parent = ticket.children[0] = ticket.children[1] = no_index;
        Index* link = &root_;
        while (*link != no_index) {
            ticket.parent = *link;
            link = &tickets_[*link].children[goes_before(tickets_[*link], ticket) ? 1 : 0];
        }
        *link = index;
        while (ticket.parent != no_index && scramble(index) > scramble(ticket.parent)) lift(index);
        ticket.has_bidder = ticket.state == State::held && tree().find(ticket.seat, State::bidding) != no_index;
        refresh(index);
        if (ticket.state == State::bidding) note_bidders(ticket.seat);
    }

    void remove(Index index) {
        const Ticket& ticket = tickets_[index];
        while (ticket.children[0] != no_index && ticket.children[1] != no_index)
            lift(ticket.children[scramble(ticket.children[0]) > scramble(ticket.children[1]) ? 0 : 1]);
        const Index child = ticket.children[ticket.children[0] == no_index ? 1 : 0];
        link_to(index) = child;
        if (child != no_index) tickets_[child].parent = ticket.parent;
        refresh(ticket.parent);
        if (ticket.state == State::bidding) note_bidders(ticket.seat);
    }

    /// After a change to a ticket that leaves it in order.
    void refresh(Index at) {
        for (; at != no_index; at = tickets_[at].parent) sum_up(at);
    }

private:
    [[nodiscard]] TicketTree tree() const { return {tickets_, root_}; }

    [[nodiscard]] static bool goes_before(const Ticket& a, const Ticket& b) {
        if (a.seat != b.seat) return a.seat < b.seat;
        if (a.state != b.state) return a.state > b.state;
        return a.state == State::wanting && a.score != b.score ? a.score > b.score : a.serial < b.serial;
    }

    [[nodiscard]] Index& link_to(Index at) {
        const Index parent = tickets_[at].parent;
        return parent == no_index ? root_ : tickets_[parent].children[tickets_[parent].children[0] == at ? 0 : 1];
    }

    /// Rotates a ticket above its parent. What is known below it is left for `refresh`.
    void lift(Index at) {
        const Index parent = tickets_[at].parent;
        const unsigned side = tickets_[parent].children[0] == at ? 0 : 1;
        const Index moved = std::exchange(tickets_[at].children[1 - side], parent);
        link_to(parent) = at;
        tickets_[at].parent = std::exchange(tickets_[parent].parent, at);
        tickets_[parent].children[side] = moved;
        if (moved != no_index) tickets_[moved].parent = parent;
        sum_up(parent);
    }

    void sum_up(Index at) {
        Ticket& ticket = tickets_[at];
        unsigned marks = TicketTree::marks_of(ticket);
        ticket.seated_below = ticket.seated() ? 1 : 0;
        ticket.weakest_below = tree().if_open(at);
        for (const Index child : ticket.children) {
            if (child == no_index) continue;
            marks |= tickets_[child].marks_below;
            ticket.seated_below += tickets_[child].seated_below;
            ticket.weakest_below = tree().weaker(ticket.weakest_below, tickets_[child].weakest_below);
        }
        ticket.marks_below = static_cast<std::uint8_t>(marks);
    }

    void note_bidders(Index seat) {
        const Index holder = tree().find(seat, State::held);
        if (holder == no_index) return;
        tickets_[holder].has_bidder = tree().find(seat, State::bidding) != no_index;
        refresh(holder);
    }

    Ticket* tickets_;
    Index& root_;
};

} // namespace urge::detail
