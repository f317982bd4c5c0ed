#pragma once

#include "snapshot.hpp"

namespace urge::detail {

/// Reads what MindWriter wrote. The same code runs twice: first changing nothing, to find out that it can succeed.
class MindReader {
public:
    /// `clock` is the time to restore the mind at; without one, it is the time of the snapshot.
    MindReader(std::span<const std::byte> content, const MindView& mind, std::optional<Micros> clock, SeatTable* seats,
               bool applying)
        : reader_(content), mind_(mind), brain_(mind.brain()), seats_(seats), applying_(applying) {
        const auto saved = reader_.get<Micros>();
        now_ = clock.value_or(reader_.require(saved >= 0 && saved <= latest_time) ? saved : 0);
    }

    [[nodiscard]] Micros now() const { return now_; }

    [[nodiscard]] bool read() {
        read_head();
        reader_.get_list([&](Index) { read_timers(); });
        reader_.get_list([&](Index) { read_bar(); });
        for (Index level = 0; applying_ && level < brain_.levels.size(); ++level)
            if (brain_.levels[level].draw != 0) mind_.draw(level) = {0, now_};
        reader_.get_list([&](Index level) {
            const Draw draw{reader_.get<std::uint64_t>(), get_time()};
            if (applying_ && level < brain_.levels.size() && brain_.levels[level].draw != 0) mind_.draw(level) = draw;
        });
        reader_.get_list([&](Index level) { read_level(level); });
        read_tickets();
        return reader_.finished();
    }

private:
    [[nodiscard]] Micros get_time() {
        const auto time = reader_.get<Micros>();
        return time == long_ago || !reader_.require(time >= -latest_time && time <= latest_time) ? long_ago
                                                                                                 : now_ + time;
    }

    [[nodiscard]] Micros get_past_time() {
        const Micros time = get_time();
        return reader_.require(time != long_ago && time <= now_) ? time : now_;
    }

    void read_head() {
        Mind head{.seed = reader_.get<std::uint64_t>(),
                  .id = reader_.get<std::uint64_t>(),
                  .faults = reader_.get<std::uint32_t>(),
                  .member = mind_->member,
                  .flags = reader_.get<std::uint8_t>()};
        head.set(Mind::decide_soon, reader_.get<bool>());
        head.set(Mind::stopping, reader_.get<bool>());
        head.interval = reader_.get<Micros>();
        head.next_decision = get_time();
        reader_.require(head.flags < Mind::has_decided * 2 && head.interval >= 0 && head.interval <= longest_duration &&
                        head.next_decision != long_ago);
        const std::string_view forced = reader_.get_text();
        const auto forced_target = reader_.get<std::uint64_t>();
        if (!applying_) return;
        mind_.abandon();
        mind_.create(head);
        if (!head.has(Mind::own_interval)) retime(*mind_, brain_.program.interval);
        carry_force(mind_, forced, forced_target);
    }

    void read_timers() {
        const Index id = brain_.find(reader_.get_text());
        const Switch value = reader_.get_up_to(Switch::off);
        const Micros ended = get_time();
        const Micros blocked = get_time();
        reader_.require(ended <= now_);
        if (!applying_ || id == no_index) return;
        mind_.set_switch(id, value);
        mind_.set_timer(brain_.options[id].ended, ended);
        mind_.set_timer(brain_.options[id].blocked, blocked);
    }

    void read_bar() {
        const Index id = brain_.find(reader_.get_text());
        const auto targets = reader_.get<std::uint64_t>();
        const Micros until = get_time();
        if (applying_ && id != no_index) mind_.bar({until, targets, id}, now_);
    }

    /// An option that is gone or has changed is dropped with all inside it, and the agent decides on its next tick.
    void read_level(Index depth) {
        const Index id = brain_.find(reader_.get_text());
        const auto shape = reader_.get<std::uint64_t>();
        Level level{.option = static_cast<std::uint16_t>(id), .outcome = reader_.get_up_to(ActionStatus::failed)};
        const auto target = reader_.get<std::uint64_t>();
        level.began = get_past_time();
        level.executed = get_past_time();
        const auto handle = reader_.get_block();
        const Reader tracks = reader_;

        const OptionCode* option = id == no_index ? nullptr : &brain_.program.options[id];
        const bool fits = applying_ && option != nullptr && mind_->depth == depth &&
                          brain_.options[id].shape == shape &&
                          option->parent == (depth == 0 ? no_index : mind_.level(depth - 1).option) &&
                          handle.size() == (option->has_targets ? brain_.set_of(*option).handle.size : 0);
        if (!read_tracks(fits ? &brain_.options[id] : nullptr, false) || !fits) {
            if (applying_) mind_->set(Mind::decide_soon);
            return;
        }
        reader_ = tracks;
        read_tracks(&brain_.options[id], true);
        mind_.level(depth) = level;
        if (option->has_targets) {
            mind_.target(depth) = target;
            std::memcpy(mind_.handle(depth), handle.data(), handle.size());
        }
        ++mind_->depth;
        if (brain_.options[id].every_frame) mind_->set(Mind::every_frame);
    }

    /// Whether the saved actions suit `plan`. With `creating`, which must then be known, it also restores them.
    bool read_tracks(const OptionPlan* plan, bool creating) {
        bool suit = plan != nullptr;
        std::size_t count = 0;
        reader_.get_list([&](Index i) {
            ++count;
            const Progress progress = reader_.get_up_to(Progress::idle);
            const auto step = reader_.get<Index>();
            const Micros executed = get_past_time();
            const auto state = reader_.get_block();
            suit = suit && i < plan->tracks.size() && step < plan->tracks[i].steps.size();
            if (!suit) return;
            const Track& track = plan->tracks[i];
            const Action& action = track.steps[step].action;
            if (progress != Progress::idle && action.size != 0)
                suit = action.load != nullptr &&
                       action.load(action.prototype.get(), state, creating ? mind_.bytes() + track.state : nullptr);
            if (creating) mind_.progress(track) = suit ? progress : Progress::idle;
            if (creating && track.cursor != 0) mind_.at<Cursor>(track.cursor) = {executed, step};
        });
        return suit && count == plan->tracks.size();
    }

    void read_tickets() {
        const bool seated = applying_ && mind_->member != no_index;
        while (seated && seats_->member(mind_->member).first != no_index)
            Seating{*seats_, mind_->member}.erase(seats_->member(mind_->member).first);
        reader_.get_list([&](Index) {
            Ticket ticket{.key = {reader_.get<std::uint64_t>(), reader_.get<std::uint64_t>(), reader_.get<bool>()},
                          .state = reader_.get_up_to(Ticket::State::wanting),
                          .committed = reader_.get<bool>(),
                          .seat = reader_.get<Index>(),
                          .score = reader_.get<float>(),
                          .serial = reader_.get<std::uint64_t>()};
            reader_.require((ticket.seat == no_index) == (ticket.state == Ticket::State::wanting));
            if (seated)
                Seating{*seats_, mind_->member}.put_back(ticket, Seating::room_for(brain_.levels.size()) -
                                                                     count_of(brain_.levels));
        });
        if (!seated) return;
        ++seats_->upsets;
        seats_->member(mind_->member).id = mind_->id;
        mind_->set(Mind::seated); // The next tick finds out whether it really is.
    }

    Reader reader_;
    MindView mind_;
    const Blueprint& brain_;
    SeatTable* seats_;
    bool applying_;
    Micros now_ = 0;
};

/// Returns the time that the mind is restored at. After an error, nothing has changed.
template <class Bytes = std::span<const std::byte>>
Result<Micros> restore_mind(const MindView& mind, std::optional<Micros> clock, SeatTable* seats,
                            std::type_identity_t<Bytes> bytes) {
    const auto content = unseal<Bytes>(mind_snapshot, bytes);
    if (!content) return content.error();
    if (!MindReader{*content, mind, clock, seats, false}.read()) return malformed(mind_snapshot);
    MindReader reader{*content, mind, clock, seats, true};
    static_cast<void>(reader.read());
    return reader.now();
}

} // namespace urge::detail
