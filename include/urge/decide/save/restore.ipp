#pragma once

#include "codecs.hpp"
#include "snapshot.hpp"
#include <urge/decide/seats/seating.hpp>
#include <urge/decide/state/transfer.hpp>

namespace urge::detail {

/// Reads what MindWriter wrote, in this version or an older one. The same code runs twice: first with no mind, to find
/// out that it can succeed.
class MindReader {
public:
    MindReader(const Unsealed& saved, const MindView* mind, std::optional<Micros> clock, SeatTable* seats)
        : reader_(saved.content), now_(read_clock(clock)), codec_(reader_, saved.version, now_), mind_(mind),
          seats_(seats) {}

    [[nodiscard]] Micros now() const { return now_; }

    [[nodiscard]] bool read() {
        read_head();
        for_each_list([&]<class List>(List /*list*/) {
            if (codec_.version() >= List::first_version) read_list<List>();
        });
        reader_.get_list([&](Index level) { read_level(level); });
        read_tickets();
        return reader_.finished();
    }

private:
    [[nodiscard]] Micros read_clock(std::optional<Micros> clock) {
        const auto saved = reader_.get<Micros>();
        return clock.value_or(reader_.require(saved >= 0 && saved <= latest_time) ? saved : 0);
    }

    /// no_index for an option that is gone.
    [[nodiscard]] Index read_option() {
        const std::string_view path = reader_.get_text();
        return mind_ == nullptr ? no_index : mind_->brain().find(path);
    }

    void read_head() {
        HeadState<std::string_view> head;
        head.visit_fields(codec_);
        if (mind_ == nullptr) return;
        head.mind.member = (*mind_)->member;
        mind_->abandon();
        put_head(*mind_, head, now_);
    }

    template <class List>
    void read_list() {
        reader_.get_list([&](Index position) {
            const Index place = List::by_option ? read_option() : position;
            typename List::Record record;
            record.visit_fields(codec_);
            if (mind_ != nullptr && place != no_index) List::put(*mind_, now_, place, record);
        });
    }

    /// An option that is gone or has changed is dropped with all inside it, and the agent decides on its next tick.
    void read_level(Index depth) {
        const Index id = read_option();
        RunState run;
        run.visit_fields(codec_);
        const auto handle = reader_.get_block();
        const Reader tracks = reader_;
        const OptionPlan* plan =
            mind_ != nullptr && fits(id, depth, run, handle.size()) ? &mind_->brain().options[id] : nullptr;
        if (!read_tracks(plan, false)) {
            if (mind_ != nullptr) (*mind_)->set(Mind::decide_soon);
            return;
        }
        reader_ = tracks;
        read_tracks(plan, true);
        put_run(*mind_, id, run);
        if (!handle.empty()) std::memcpy(mind_->handle(depth), handle.data(), handle.size());
    }

    [[nodiscard]] bool fits(Index id, Index depth, const RunState& run, std::size_t handle_size) const {
        if ((*mind_)->depth != depth || !can_run_next(*mind_, id)) return false;
        const CompiledBrain& brain = mind_->brain();
        const OptionCode& option = brain.program.options[id];
        return brain.options[id].shape == run.shape &&
               handle_size == (option.has_targets ? brain.set_of(option).handle.size : 0);
    }

    /// Whether the saved actions suit `plan`, which may be null. With `creating`, which must then be known, it also
    /// restores them.
    bool read_tracks(const OptionPlan* plan, bool creating) {
        bool suit = plan != nullptr;
        std::size_t count = 0;
        reader_.get_list([&](Index i) {
            ++count;
            TrackState saved;
            saved.visit_fields(codec_);
            const auto state = reader_.get_block();
            suit = suit && i < plan->tracks.size() && saved.step < plan->tracks[i].steps.size();
            if (!suit) return;
            const Track& track = plan->tracks[i];
            const Action& action = track.steps[saved.step].action;
            if (saved.progress != Progress::idle && action.size != 0)
                suit = action.load != nullptr &&
                       action.load(action.prototype.get(), state, creating ? mind_->bytes() + track.state : nullptr);
            if (!suit) saved.progress = Progress::idle;
            if (creating) put_track(*mind_, track, saved);
        });
        return suit && count == plan->tracks.size();
    }

    void read_tickets() {
        const Index member = mind_ == nullptr ? no_index : (*mind_)->member;
        while (member != no_index && seats_->member(member).first != no_index)
            Seating{*seats_, member}.erase(seats_->member(member).first);
        reader_.get_list([&](Index) {
            Ticket ticket;
            visit_fields(codec_, ticket);
            if (member == no_index) return;
            const Index levels = count_of(mind_->brain().levels);
            Seating{*seats_, member}.put_back(ticket, Seating::room_for(levels) - levels);
        });
        if (member == no_index) return;
        ++seats_->restores;
        seats_->member(member).id = (*mind_)->id;
        (*mind_)->set(Mind::seated); // The next tick finds out whether it really is.
    }

    Reader reader_;
    Micros now_;
    SnapshotReader codec_;
    const MindView* mind_;
    SeatTable* seats_;
};

URGE_FUNC bool can_read_mind(const Unsealed& saved, std::optional<Micros> clock) {
    return MindReader{saved, nullptr, clock, nullptr}.read();
}

URGE_FUNC Micros read_mind(const Unsealed& saved, MindRef mind, std::optional<Micros> clock, SeatTable* seats) {
    const MindView view = mind;
    MindReader reader{saved, &view, clock, seats};
    static_cast<void>(reader.read());
    return reader.now();
}

URGE_FUNC Result<Micros> restore_mind(MindRef mind, std::optional<Micros> clock, SeatTable* seats,
                                      std::span<const std::byte> bytes) {
    const Result<Unsealed> saved = unseal(mind_snapshot, bytes);
    if (!saved) return saved.error();
    if (!can_read_mind(*saved, clock)) return malformed(mind_snapshot);
    return read_mind(*saved, mind, clock, seats);
}

} // namespace urge::detail
