#pragma once

#include "seating.hpp"
#include "transplant.hpp"
#include <urge/core/envelope.hpp>

// One agent's mind as bytes; docs/saving.md describes them. Options are named by path, and times are relative to the
// agent's clock.
namespace urge::detail {

inline constexpr StoredKind mind_snapshot{"urgemind", "reasoner snapshot", 1};

/// The first running action whose state cannot be saved.
inline Result<> find_unsavable(const MindView& mind) {
    for (Index level = 0; level < mind->depth; ++level)
        for (const Track& track : mind.plan_at(level).tracks) {
            if (mind.progress(track) == Progress::idle) continue;
            if (const Action& action = mind.step(track).action; action.size != 0 && action.save == nullptr)
                return Error{join(
                    "option ", in_quotes(mind.option_at(level).path), ": cannot save the action ", action.type.name,
                    ", which holds a pointer or a reference, or is not trivially copyable; give it a member "
                    "void snapshot(urge::Archive& archive) that passes its state to archive(...)")};
        }
    return {};
}

class MindWriter {
public:
    MindWriter(Writer& writer, const MindView& mind, Micros now, const SeatTable* seats)
        : writer_(writer), mind_(mind), brain_(mind.brain()), now_(now), seats_(seats) {}

    void write() {
        const Mind& mind = *mind_;
        writer_.put(now_, mind.seed, mind.id, mind.faults, mind.flags, mind.has(Mind::decide_soon),
                    mind.has(Mind::stopping), mind.interval);
        put_time(mind.next_decision);
        writer_.put_text(mind.forced == no_option ? std::string_view{}
                                                  : std::string_view{brain_.program.options[mind.forced].path});
        writer_.put(mind.has(Mind::force_has_target) ? mind_.at<std::uint64_t>(brain_.forced_target) : 0);
        write_timers();
        write_bars();
        writer_.put(brain_.has_draws ? count_of(brain_.levels) : 0);
        for (Index level = 0; brain_.has_draws && level < brain_.levels.size(); ++level) {
            const Draw draw = brain_.levels[level].draw == 0 ? Draw{0, now_} : mind_.draw(level);
            writer_.put(draw.number);
            put_time(draw.time);
        }
        writer_.put(Index{mind.depth});
        for (Index level = 0; level < mind.depth; ++level) write_level(level);
        write_tickets();
    }

private:
    void put_time(Micros time) {
        writer_.put(time == long_ago ? long_ago : std::clamp(time - now_, -latest_time, latest_time));
    }

    void write_timers() {
        writer_.put_counted([&] {
            Index count = 0;
            for (Index id = 0; id < brain_.options.size(); ++id) {
                const Micros ended = mind_.timer(brain_.options[id].ended);
                const Micros blocked = mind_.timer(brain_.options[id].blocked);
                if (ended == long_ago && blocked <= now_ && mind_.switch_of(id) == Switch::as_built) continue;
                writer_.put_text(brain_.program.options[id].path);
                writer_.put(mind_.switch_of(id));
                put_time(ended);
                put_time(blocked <= now_ ? long_ago : blocked);
                ++count;
            }
            return count;
        });
    }

    void write_bars() {
        writer_.put_counted([&] {
            Index count = 0;
            for (std::size_t i = 0; brain_.bars != 0 && i < Bars::most; ++i) {
                const Bar& bar = mind_.at<Bars>(brain_.bars).bars[i];
                if (bar.until <= now_) continue;
                writer_.put_text(brain_.program.options[static_cast<std::size_t>(bar.option)].path);
                writer_.put(bar.targets);
                put_time(bar.until);
                ++count;
            }
            return count;
        });
    }

    void write_level(Index depth) {
        const OptionCode& option = mind_.option_at(depth);
        const Level& level = mind_.level(depth);
        writer_.put_text(option.path);
        writer_.put(mind_.plan_at(depth).shape, level.outcome, mind_.own_target(depth).value_or(0));
        put_time(level.began);
        put_time(level.executed);
        writer_.put_block([&] {
            if (option.has_targets) brain_.set_of(option).save(writer_, mind_.handle(depth));
        });
        writer_.put(count_of(mind_.plan_at(depth).tracks));
        for (const Track& track : mind_.plan_at(depth).tracks) {
            const bool begun = mind_.progress(track) != Progress::idle;
            const Cursor cursor = begun && track.cursor != 0 ? mind_.at<Cursor>(track.cursor) : Cursor{now_, 0};
            writer_.put(mind_.progress(track), static_cast<Index>(cursor.step));
            put_time(cursor.executed);
            writer_.put_block([&] {
                if (begun && mind_.step(track).action.size != 0)
                    mind_.step(track).action.save(writer_, mind_.bytes() + track.state);
            });
        }
    }

    /// Oldest first, so that restoring lists them as they were.
    void write_tickets() {
        const Index count = mind_->member == no_index ? 0 : seats_->member(mind_->member).tickets;
        writer_.put(count);
        for (Index newer = count; newer-- != 0;) {
            Index at = seats_->member(mind_->member).first;
            for (Index i = 0; i < newer; ++i) at = (*seats_)[at].sibling;
            const Ticket& ticket = (*seats_)[at];
            const auto undisputed = ticket.was_offered ? Ticket::State::offered : Ticket::State::held;
            writer_.put(ticket.key.pool, ticket.key.target, ticket.key.per_target,
                        ticket.state == Ticket::State::disputed ? undisputed : ticket.state, ticket.committed,
                        ticket.seat, ticket.score, ticket.serial);
        }
    }

    Writer& writer_;
    MindView mind_;
    const Blueprint& brain_;
    Micros now_;
    const SeatTable* seats_;
};

/// Returns the size that the snapshot needs; `bytes` holds it only if it is that large.
inline Result<std::size_t> save_mind(const MindView& mind, Micros now, const SeatTable* seats,
                                     std::span<std::byte> bytes) {
    if (const Result<> savable = find_unsavable(mind); !savable) return savable.error();
    return seal(mind_snapshot, bytes, [&](Writer& writer) { MindWriter{writer, mind, now, seats}.write(); });
}

} // namespace urge::detail
