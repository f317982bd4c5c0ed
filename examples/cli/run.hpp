#pragma once

#include "input.hpp"

namespace cli {

/// Prints each begin and end as it happens.
class Timeline final : public urge::Observer {
public:
    Timeline(const Console& console, bool json, const urge::tools::ScriptReader& reader)
        : console_(console), json_(json), reader_(reader) {}

    std::uint64_t tick = 0;
    urge::Problem place; ///< The line that is being played.

    void on_begin(const urge::Event& event) override { print(event, "begin", {}); }
    void on_end(const urge::Event& event, urge::Ended why) override { print(event, "end", name_of(why)); }
    void on_fault(const urge::Fault& fault) override {
        place.message = "warning: " + urge::tools::fault_text(fault);
        console_.err << urge::Error{urge::Vector<urge::Problem>{place}}.message() << '\n';
    }

private:
    void print(const urge::Event& event, std::string_view what, std::string_view why) {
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
        console_.out << join(right_aligned(join(tick), 6), ' ', right_aligned({time, end}, 9), "  ", what,
                             std::string(7 - what.size(), ' '), printable(event.option),
                             event.target ? join('[', reader_.spelt(event.target), ']') : "",
                             why.empty() ? "" : join(" (", why, ')'), '\n');
    }

    const Console& console_;
    bool json_;
    const urge::tools::ScriptReader& reader_;
    bool headed_ = false;
};

/// `urge run`: plays a tick per line with one agent.
struct Run {
    std::string brain_file;
    std::string file;
    std::uint64_t seed = 0;
    std::optional<std::string> trace_file;
    unsigned trace_mib = 64;

    urge::Result<Exit> operator()(const Console& console, bool json) const {
        const auto brain = load(brain_file, console);
        if (!brain) return brain.error();
        urge::tools::ScriptReader reader{*brain, file};
        Timeline timeline{console, json, reader};
        urge::Health health{*brain};
        std::optional<urge::Recorder> recorder;
        if (trace_file) {
            if (const auto valid = validate_trace(); !valid) return valid.error();
            recorder.emplace(*brain, std::size_t{trace_mib} << 20U);
        }
        urge::Observers observers{&timeline, &health, recorder ? &*recorder : nullptr};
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
        return recorder ? save(recorder->trace(), console) : all_well;
    }

private:
    urge::Result<> validate_trace() const {
        if (*trace_file == "-") return usage_error("--trace: expected a file, as standard output has the events");
        if (trace_mib < 1 || trace_mib > 1024)
            return usage_error(join("--trace-mib: expected a whole number from 1 to 1024, not ", trace_mib));
        return validate_output(*trace_file, {brain_file, file});
    }

    urge::Result<Exit> save(const urge::Trace& trace, const Console& console) const {
        if (const auto saved = trace.save(*trace_file); !saved) return saved.error();
        if (trace.dropped != 0)
            console.err << "urge: warning: the trace lacks the first " << trace.dropped
                        << (trace.dropped == 1 ? " decision" : " decisions")
                        << "; a larger --trace-mib would keep more\n";
        return all_well;
    }
};

} // namespace cli
