#pragma once

#include "input.hpp"

#include <urge/testing.hpp>

namespace cli {

/// Prints each begin and end as it happens.
class Timeline final : public urge::Observer {
public:
    Timeline(const Console& console, bool json, const urge::detail::ScriptReader& reader)
        : console_(console), json_(json), reader_(reader) {}

    std::uint64_t tick = 0;
    urge::Problem place; ///< The line that is being played.

    void on_begin(const urge::Event& event) override { print(event, "begin", {}); }
    void on_end(const urge::Event& event, urge::Ended why) override { print(event, "end", name_of(why)); }
    void on_fault(const urge::Fault& fault) override {
        place.message = "warning: " + urge::detail::fault_text(fault.kind, fault.name);
        console_.err << urge::Error{urge::Vector<urge::Problem>{place}}.message() << '\n';
    }

private:
    void print(const urge::Event& event, std::string_view what, std::string_view why) {
        using namespace urge::detail;
        if (json_) {
            console_.out << join("{\"tick\": ", tick, ", \"event\": \"", what,
                                 "\", \"option\": ", json_text(event.option),
                                 ", \"target\": ", reader_.spelt(event.target),
                                 why.empty() ? "" : ", \"why\": " + json_text(why), "}\n");
            return;
        }
        if (!std::exchange(headed_, true)) console_.out << "  tick   seconds  event  option\n";
        char time[32];
        char* const end = std::to_chars(time, time + sizeof time, event.time, std::chars_format::fixed, 3).ptr;
        console_.out << join(right_aligned(join(tick), 6), right_aligned({time, end}, 10), "  ", what,
                             std::string(7 - what.size(), ' '), printable(event.option),
                             event.target ? join('[', reader_.spelt(event.target), ']') : "",
                             why.empty() ? "" : join(" (", why, ')'), '\n');
    }

    const Console& console_;
    bool json_;
    const urge::detail::ScriptReader& reader_;
    bool headed_ = false;
};

/// `urge run`: plays a tick per line with one agent.
struct Run {
    std::string brain_file;
    std::string file;
    std::uint64_t seed = 0;

    urge::Result<Exit> operator()(const Console& console, bool json) const {
        const auto brain = load(brain_file, console);
        if (!brain) return brain.error();
        urge::detail::ScriptReader reader{*brain, file};
        Timeline timeline{console, json, reader};
        urge::Health health{*brain};
        urge::Observers observers{&timeline, &health};
        urge::Reasoner reasoner{*brain, {.seed = seed, .observer = &observers}};
        urge::Situation situation;
        const auto done =
            for_each_line(file, console, [&](std::string_view line, std::size_t number) -> urge::Result<> {
                const auto tick = reader.tick(line, number);
                if (!tick) return tick.error();
                timeline.place = {.file = file, .line = number, .column = 1};
                urge::finish(reasoner, tick->outcome);
                reasoner.tick(situation.set(tick->changes), tick->dt);
                ++timeline.tick;
                return {};
            });
        if (!done) return done.error();
        if (!json) console.out << '\n' << health.report(reasoner.time()).text();
        return all_well;
    }
};

} // namespace cli
