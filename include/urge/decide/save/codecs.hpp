#pragma once

#include <urge/core/envelope.hpp>
#include <urge/decide/seats/seat_table.hpp>
#include <urge/decide/state/fields.hpp>

// The fields of an agent's state as a snapshot holds them. Times are relative to the agent's clock.
namespace urge::detail {

class SnapshotWriter {
public:
    static constexpr bool is_whole = true;

    SnapshotWriter(Writer& writer, Micros now) : writer_(writer), now_(now) {}

    [[nodiscard]] static std::uint32_t version() { return state_version; }

    template <class... Values>
    void operator()(Values... values) {
        writer_.put(values...);
    }

    template <class Enum>
    void choice(Enum value) {
        writer_.put(value);
    }

    void name(std::string_view text) { writer_.put_text(text); }
    void past(Micros time) { timer(time, Tense::past); }

    void timer(Micros time, Tense /*tense*/) {
        writer_.put(time == long_ago ? long_ago : std::clamp(time - now_, -latest_time, latest_time));
    }

    static void require(bool /*condition*/) {}

private:
    Writer& writer_;
    Micros now_;
};

class SnapshotReader {
public:
    static constexpr bool is_whole = true;

    SnapshotReader(Reader& reader, std::uint32_t version, Micros now) : reader_(reader), version_(version), now_(now) {}

    [[nodiscard]] std::uint32_t version() const { return version_; }

    template <class... Values>
    void operator()(Values&... values) {
        ((values = reader_.get<Values>()), ...);
    }

    template <class Enum>
    void choice(Enum& value) {
        value = reader_.get<Enum>();
        if (!reader_.require(is_storable(value))) value = {};
    }

    void name(std::string_view& text) { text = reader_.get_text(); }

    void past(Micros& time) {
        timer(time, Tense::past);
        if (!reader_.require(time != long_ago)) time = now_;
    }

    void timer(Micros& time, Tense tense) {
        const auto offset = reader_.get<Micros>();
        const Micros latest = tense == Tense::past ? 0 : latest_time;
        time = offset != long_ago && reader_.require(offset >= -latest_time && offset <= latest) ? now_ + offset
                                                                                                 : long_ago;
    }

    void require(bool condition) { reader_.require(condition); }

private:
    Reader& reader_;
    std::uint32_t version_;
    Micros now_;
};

/// A ticket is saved with its agent.
template <class Codec>
void visit_fields(Codec& codec, Ticket& ticket) {
    codec(ticket.key.pool, ticket.key.target, ticket.key.per_target);
    codec.choice(ticket.state);
    codec(ticket.committed, ticket.seat, ticket.score, ticket.serial);
    codec.require((ticket.seat == no_index) == (ticket.state == Ticket::State::wanting));
}

} // namespace urge::detail
