#pragma once

#include "happening.hpp"

namespace urge::detail {

/// One agent's begins and ends, and the comparisons that a Scenario makes with them.
class Timeline final : public Observer {
public:
    Vector<Happening> events;

    URGE_FUNC void on_begin(const Event& event) override;
    URGE_FUNC void on_end(const Event& event, Ended why) override;

    /// The position of the first match from `from` on; the number of events if there is none.
    [[nodiscard]] std::size_t find(const Happening& pattern, std::size_t from) const;

    /// What is wrong, if the patterns did not happen in this order.
    [[nodiscard]] String missing(std::span<const Happening> patterns) const;

    /// What is wrong, if the events are not exactly these.
    [[nodiscard]] String mismatch(std::span<const Happening> patterns) const;

    /// The latest events, a line each.
    [[nodiscard]] String text() const;

    [[nodiscard]] static String timed(const Happening& event);

private:
    void add(Happening::Kind kind, const Event& event, std::optional<Ended> why);
};

} // namespace urge::detail
