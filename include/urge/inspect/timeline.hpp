#pragma once

#include "assertion.hpp"
#include "happening.hpp"

namespace urge::detail {

/// One agent's begins and ends, and the comparisons that a Scenario makes with them.
class Timeline final : public Observer {
public:
    Vector<Happening> events;

    void on_begin(const Event& event) override { add(Happening::Kind::begin, event, std::nullopt); }
    void on_end(const Event& event, Ended why) override { add(Happening::Kind::end, event, why); }

    /// The position of the first match from `from` on; the number of events if there is none.
    [[nodiscard]] std::size_t find(const Happening& pattern, std::size_t from) const {
        while (from < events.size() && !events[from].matches(pattern)) ++from;
        return (std::min)(from, events.size());
    }

    /// What is wrong, if the patterns did not happen in this order.
    [[nodiscard]] String missing(std::span<const Happening> patterns) const {
        std::size_t next = 0;
        for (const Happening& pattern : patterns) {
            const std::size_t at = find(pattern, next);
            if (at == events.size())
                return join("expected ", pattern.text(), next == 0 ? String{} : " after " + timed(events[next - 1]),
                            ", but it did not happen");
            next = at + 1;
        }
        return {};
    }

    /// What is wrong, if the events are not exactly these.
    [[nodiscard]] String mismatch(std::span<const Happening> patterns) const {
        for (std::size_t i = 0; i < (std::max)(patterns.size(), events.size()); ++i)
            if (i >= patterns.size() || i >= events.size() || !events[i].matches(patterns[i]))
                return join("expected event ", i + 1, " to be ", i < patterns.size() ? patterns[i].text() : "none",
                            ", but it was ", i < events.size() ? timed(events[i]) : "none");
        return {};
    }

    /// The latest events, a line each.
    [[nodiscard]] String text() const {
        constexpr std::size_t most = 40;
        const std::size_t first = events.size() - (std::min)(events.size(), most);
        String text = events.empty() ? "No events.\n"
                      : first == 0   ? "Events:\n"
                                     : join("Events, after ", first, " more:\n");
        for (std::size_t i = first; i < events.size(); ++i)
            text += join("  ", events[i].time, " s: ", events[i].text(), '\n');
        return text;
    }

    [[nodiscard]] static String timed(const Happening& event) { return join(event.text(), " at ", event.time, " s"); }

private:
    void add(Happening::Kind kind, const Event& event, std::optional<Ended> why) {
        events.push_back({kind, String{event.option}, event.target, why, event.agent, event.time});
    }
};

} // namespace urge::detail
