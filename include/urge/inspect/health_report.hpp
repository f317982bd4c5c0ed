#pragma once

#include "assertion.hpp"
#include "explainer.hpp"

namespace urge {

/// What a Health counts as a finding.
struct HealthLimits {
    /// Coming back to an interrupted choice this soon, or at the very next decision, is a flicker.
    Seconds brief = 1;
    /// Flicker is reported where one agent does it at least three times, and more often than this.
    double flickers_per_minute = 2;
    /// An agent may run nothing for this long.
    Seconds idle = 2;
    /// One agent failing at one option this often, with no success between, is reported.
    std::uint32_t failures_in_a_row = 3;
    /// Whether an enabled option that was never chosen is a finding.
    bool every_option = true;
};

/// How the agents of one brain spent their time, and what looks wrong.
struct HealthReport {
    struct Usage {
        String path{};
        double seconds = 0; ///< Summed over the agents.
        double share = 0;   ///< Of all the agents' time, from 0 to 1.
        std::uint64_t begins = 0;
    };

    /// Two options in the brain's order. They are the same for a switch of target; `second` is empty for idleness.
    struct Flicker {
        String first{};
        String second{};
        std::uint64_t count = 0; ///< Returns to an interrupted choice, by all the agents.
        std::uint64_t worst_agent = 0;
        double per_minute = 0; ///< For the worst agent.
        String cure{};
    };

    struct Idler {
        std::uint64_t agent = 0;
        double from = 0; ///< Of its longest stretch.
        double seconds = 0;
    };

    struct Failure {
        String option{};
        std::uint64_t count = 0;
        std::uint64_t worst_agent = 0;
        std::uint64_t in_a_row = 0; ///< For the worst agent.
    };

    struct FaultCount {
        Fault::Kind kind = Fault::Kind::nan_input;
        String name{};
        std::uint64_t count = 0;
    };

    std::uint64_t agents = 0;
    double seconds = 0; ///< Summed over the agents.
    double idle_share = 0;
    Vector<Usage> options{}; ///< In the brain's order.
    Vector<String> never_chosen{};
    Vector<Flicker> flickers{}; ///< The commonest first.
    Vector<Idler> idlers{};     ///< The longest first.
    Vector<Failure> failures{};
    Vector<FaultCount> faults{};
    /// How often an agent was not doing what its events had said: agents share an id, or one was restored.
    std::uint64_t surprises = 0;
    HealthLimits limits{};

    /// An unknown path asserts.
    [[nodiscard]] double share_of(std::string_view path) const {
        detail::Suggestion suggestion{path};
        for (const Usage& usage : options) {
            if (usage.path == path) return usage.share;
            suggestion.consider(usage.path);
        }
        detail::misuse(detail::join("this brain has no option ", detail::in_quotes(path), suggestion.hint()).c_str());
        return 0;
    }

    /// Some agent was watched, and there is no finding.
    Assertion healthy() const {
        const bool well = agents != 0 && (never_chosen.empty() || !limits.every_option) && flickers.empty() &&
                          idlers.empty() && failures.empty() && faults.empty();
        return {well, well ? String{"it is healthy"} : "expected no findings\n" + text()};
    }

    [[nodiscard]] String text() const {
        using namespace detail;
        if (agents == 0) return "No agent was watched.\n";
        String text = join("Share of time, for ", counted(agents, "agent"), " and ", rounded(seconds), " s in all:\n");
        for (const Usage& usage : options)
            text += join(percent(usage.share), printable(usage.path), ", begun ", counted(usage.begins, "time"), '\n');
        if (idle_share > 0) text += percent(idle_share) + "(nothing)\n";
        const String found = findings();
        text += found.empty() ? "No option unused, and no flicker, idleness, repeated failure or fault.\n" : found;
        if (surprises != 0)
            text += join("Note: ", counted(surprises, "time"), ", an agent was not doing what its events had said. ",
                         "Unless it was restored, give each agent its own id.\n");
        return text;
    }

    /// One object on one line.
    [[nodiscard]] String json() const {
        using namespace detail;
        const auto usage = [](const Usage& x) {
            return join("{\"option\": ", json_text(x.path), ", \"seconds\": ", x.seconds, ", \"share\": ", x.share,
                        ", \"begins\": ", x.begins, '}');
        };
        const auto flicker = [](const Flicker& x) {
            return join("{\"first\": ", json_text(x.first), ", \"second\": ", json_path(x.second),
                        ", \"count\": ", x.count, ", \"worst_agent\": ", x.worst_agent,
                        ", \"per_minute\": ", x.per_minute, ", \"cure\": ", json_text(x.cure), '}');
        };
        const auto idler = [](const Idler& x) {
            return join("{\"agent\": ", x.agent, ", \"from\": ", x.from, ", \"seconds\": ", x.seconds, '}');
        };
        const auto failure = [](const Failure& x) {
            return join("{\"option\": ", json_text(x.option), ", \"count\": ", x.count,
                        ", \"worst_agent\": ", x.worst_agent, ", \"in_a_row\": ", x.in_a_row, '}');
        };
        const auto fault = [](const FaultCount& x) {
            return join("{\"kind\": \"", name_of(x.kind), "\", \"name\": ", json_path(x.name), ", \"count\": ", x.count,
                        '}');
        };
        return join("{\"agents\": ", agents, ", \"seconds\": ", seconds, ", \"idle_share\": ", idle_share,
                    ", \"options\": ", json_list(options, usage),
                    ", \"never_chosen\": ", json_list(never_chosen, json_text),
                    ", \"flickers\": ", json_list(flickers, flicker), ", \"idlers\": ", json_list(idlers, idler),
                    ", \"failures\": ", json_list(failures, failure), ", \"faults\": ", json_list(faults, fault),
                    ", \"surprises\": ", surprises, '}');
    }

private:
    [[nodiscard]] static String percent(double share) {
        const auto tenths = static_cast<std::uint64_t>(share * 1000 + 0.5); // NOLINT(bugprone-incorrect-roundings)
        const String number = detail::join(tenths / 10, '.', tenths % 10, "%  ");
        return String(10 - (std::min)(number.size(), std::size_t{10}), ' ') + number;
    }

    [[nodiscard]] String findings() const {
        using namespace detail;
        String text;
        if (!never_chosen.empty()) text += join("Never chosen: ", listed(never_chosen, ", ", printable), ".\n");
        for (const Flicker& x : flickers)
            text += join("Flicker between ",
                         x.first == x.second ? "the targets of " + printable(x.first)
                                             : join(printable(x.first), " and ", choice_name(x.second)),
                         ": ", counted(x.count, "time"), ", and ", rounded(x.per_minute), " a minute for agent ",
                         x.worst_agent, ".\n  Cure: ", x.cure, ".\n");
        if (!idlers.empty())
            text += join("Left idle: ", counted(idlers.size(), "agent"), ". Agent ", idlers[0].agent,
                         " ran nothing for ", rounded(idlers[0].seconds), " s from ", idlers[0].from,
                         " s.\n  Cure: add an option with a small constant score.\n");
        for (const Failure& x : failures)
            text += join("Repeated failure of ", printable(x.option), ": ", counted(x.count, "time"), ", and ",
                         x.in_a_row, " in a row for agent ", x.worst_agent, ".\n");
        for (const FaultCount& x : faults)
            text += join("Fault, ", counted(x.count, "time"), ": ", fault_text(x.kind, x.name), ".\n");
        return text;
    }
};

} // namespace urge
