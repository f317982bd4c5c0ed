#pragma once

#include "replay.hpp"

namespace urge {

/// The decisions of a trace that a changed brain makes differently. Each is judged alone, from the recorded history.
struct Diff {
    /// An innermost option, and the targets that lead to it. The option is empty where nothing runs.
    struct Outcome {
        String option{};
        Vector<std::uint64_t> targets{};

        friend bool operator==(const Outcome&, const Outcome&) = default;
    };

    struct Difference {
        std::size_t decision = 0; ///< Its position in the trace.
        std::uint64_t agent = 0;
        double time = 0;
        Outcome before{};
        Outcome after{};
        Vector<String> why{};
    };

    std::size_t decisions = 0;
    Vector<Difference> differences{};
    /// Decisions that the old brain does not make as they were recorded: it is not the brain that made the trace.
    std::size_t unreproduced = 0;
    /// The inputs and sets that the new brain needed and the trace lacks. They were taken as default or empty.
    Vector<String> unrecorded{};

    /// The trace holds decisions, and none differs.
    Assertion unchanged() const {
        if (decisions == 0) return {false, "expected decisions to compare, but the trace holds none"};
        return {differences.empty(), differences.empty() ? text() : "expected no decision to differ\n" + text()};
    }

    [[nodiscard]] String text() const {
        using namespace detail;
        String text;
        for (const Difference& x : differences) {
            text += join("Decision ", x.decision, ", agent ", x.agent, " at ", x.time,
                         " s: ", choice_name(x.before.option, x.before.targets), " -> ",
                         choice_name(x.after.option, x.after.targets), '\n');
            for (const String& line : x.why) text += join("  ", line, '\n');
        }
        text += join(differences.size(), " of ", counted(decisions, "decision"),
                     differences.size() == 1 ? " differs.\n" : " differ.\n");
        if (!unrecorded.empty()) text += join("Note: ", not_recorded(unrecorded), ".\n");
        if (unreproduced != 0)
            text += join("Note: the old brain does not reproduce ", counted(unreproduced, "decision"),
                         "; the trace was recorded with another.\n");
        return text;
    }

    /// An object per line: each difference, and then the totals. Like `Explanation::json`, it has no final newline.
    [[nodiscard]] String json() const {
        using namespace detail;
        const auto outcome = [](const Outcome& x) {
            return join("{\"choice\": ", json_path(x.option), ", \"targets\": ", json_ids(x.targets), '}');
        };
        String text;
        for (const Difference& x : differences)
            text += join("{\"decision\": ", x.decision, ", \"agent\": ", x.agent, ", \"time\": ", x.time,
                         ", \"old\": ", outcome(x.before), ", \"new\": ", outcome(x.after),
                         ", \"why\": ", json_list(x.why, json_text), "}\n");
        return text + join("{\"decisions\": ", decisions, ", \"differences\": ", differences.size(),
                           ", \"unreproduced\": ", unreproduced, ", \"unrecorded\": ", json_list(unrecorded, json_text),
                           '}');
    }
};

namespace detail {

/// Keeps what a decision chose.
class OutcomeObserver final : public Observer {
public:
    Diff::Outcome outcome;

    void on_moment(const Moment& moment) override {
        for (const Pick* pick = moment.chain; pick->option != no_index; ++pick) {
            const OptionCode& option = moment.setting.brain->program.options[pick->option];
            outcome.option = option.path;
            if (option.has_targets) outcome.targets.push_back(pick->target);
        }
    }
};

/// What became of both outcomes under one brain.
inline void add_reasons(Diff::Difference& difference, std::string_view label, const Explanation& explanation) {
    for (const Diff::Outcome* outcome : {&difference.before, &difference.after}) {
        if (outcome->option.empty()) continue;
        const auto id = outcome->targets.empty() ? std::nullopt : std::optional{outcome->targets.back()};
        difference.why.push_back(join(label, fate_of(explanation, outcome->option, id, true)));
    }
}

/// Without an old brain, the recorded choices are the old ones.
[[nodiscard]] inline Diff compare(const Brain<Situation>* old_brain, const Brain<Situation>& new_brain,
                                  const Trace& trace) {
    Diff result{trace.decisions.size()};
    for (std::size_t i = 0; i < trace.decisions.size(); ++i) {
        const Trace::Decision& decision = trace.decisions[i];
        Diff::Outcome before{decision.option, decision.targets};
        if (old_brain != nullptr) {
            OutcomeObserver old;
            decide_again(*old_brain, decision, old);
            result.unreproduced += old.outcome != std::exchange(before, old.outcome) ? 1U : 0U;
        }
        OutcomeObserver after;
        const Vector<String> gaps = decide_again(new_brain, decision, after);
        for (const String& name : gaps)
            if (std::find(result.unrecorded.begin(), result.unrecorded.end(), name) == result.unrecorded.end())
                result.unrecorded.push_back(name);
        if (before == after.outcome) continue;
        Diff::Difference difference{i, decision.agent, decision.time, std::move(before), std::move(after.outcome)};
        if (old_brain != nullptr) add_reasons(difference, "old: ", replay(*old_brain, decision));
        add_reasons(difference, "new: ", replay(new_brain, decision));
        if (!gaps.empty()) difference.why.push_back(not_recorded(gaps));
        result.differences.push_back(std::move(difference));
    }
    return result;
}

} // namespace detail

/// Replays every decision of a trace with both brains.
template <class Old, class... OldWorld, class New, class... NewWorld>
[[nodiscard]] Diff diff(const Brain<Old, OldWorld...>& old_brain, const Brain<New, NewWorld...>& new_brain,
                        const Trace& trace) {
    const Brain<Situation> plain = stand_in(old_brain);
    return detail::compare(&plain, stand_in(new_brain), trace);
}

/// Compares a brain with the choices that were recorded.
template <class Agent, class... World>
[[nodiscard]] Diff diff(const Brain<Agent, World...>& brain, const Trace& trace) {
    return detail::compare(nullptr, stand_in(brain), trace);
}

} // namespace urge
