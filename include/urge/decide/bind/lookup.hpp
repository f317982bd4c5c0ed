#pragma once

#include "compiled_brain.hpp"
#include "validate_argument.hpp"

namespace urge::detail {

/// Looks up every name that a Graph takes from the game. The graph may have other problems too.
class Lookup {
public:
    Lookup(CompiledBrain& brain, Report& report) : brain_(brain), vocabulary_(brain.vocabulary), report_(report) {}

    /// Fills in the brain's sources and sets, and returns its options' tracks.
    [[nodiscard]] Vector<OptionPlan> look_up() && {
        const Place root;
        const Place inputs = root / "inputs";
        brain_.sets = Vector<TargetSet>(brain_.names.set_names.size());
        look_up(brain_.graph.options, root, {});
        for (const Graph::Input& input : brain_.graph.inputs) {
            const Place place = (inputs / input.name).called("input", input.name);
            brain_.sources.push_back(make(vocabulary_.sources, "source", source_of(input), input.with, place,
                                          input.source.empty() ? place : place / "source"));
            look_up_set(input.of, place / "of");
            if (brain_.sources.back().function) validate(input, brain_.sources.back(), place);
        }
        return std::move(plans_);
    }

private:
    template <class Made>
    [[nodiscard]] Made make(const Map<String, Registration<Made>>& registrations, std::string_view kind,
                            const String& name, const Vector<Graph::Argument>& with, const Place& owner,
                            const Place& place) {
        const auto found = registrations.find(name);
        if (found == registrations.end()) {
            if (!name.empty())
                report_.add(place, "unknown ", kind, ' ', in_quotes(name), "; expected one that the game registers",
                            report_.hint(name, registrations));
            return {};
        }
        const Registration<Made>& registration = found->second;
        Made made =
            registration.make(registration.factory.get(), values_for(registration.parameters, kind, name, with, owner));
        validate_agent(made.agent, kind, name, place);
        return made;
    }

    /// The value of each parameter: the one that is given under "with", or else its default.
    [[nodiscard]] URGE_NOINLINE Vector<Value> values_for(const Vector<ParameterInfo>& parameters, std::string_view kind,
                                                         const String& name, const Vector<Graph::Argument>& with,
                                                         const Place& owner) {
        Vector<Value> values = defaults_of(parameters);
        Map<String, Index> positions;
        for (Index i = 0; i < parameters.size(); ++i) static_cast<void>(index_for(positions, parameters[i].name, i));
        const Place arguments = owner / "with";
        for (const auto& [key, value] : with) {
            if (const Index at = Names::find(positions, key); at == no_index) {
                String expected;
                for (const ParameterInfo& parameter : parameters)
                    expected += join(expected.empty() ? "; expected " : " or ", in_quotes(parameter.name));
                report_.add(arguments / key, "the ", kind, ' ', in_quotes(name), " has no parameter ", in_quotes(key),
                            expected.empty() ? String{"; it takes none"} : expected, report_.hint(key, positions));
            } else if (validate_argument(parameters[at], value, arguments / key, report_)) {
                values[at] = value;
            }
        }
        return values;
    }

    URGE_NOINLINE void validate_agent(const TypeId& agent, std::string_view kind, const String& name,
                                      const Place& place) {
        if (agent != vocabulary_.agent && agent != TypeId{})
            report_.add(place, "the ", kind, ' ', in_quotes(name), " is for ", agent.name, ", but the brain is for ",
                        vocabulary_.agent.name);
    }

    void look_up_set(const String& name, const Place& place) {
        if (const Index set = Names::find(brain_.names.sets, name); set != no_index && !brain_.sets[set].function)
            brain_.sets[set] = make(vocabulary_.sets, "target set", name, {}, place, place);
    }

    void validate(const Graph::Input& input, const Source& source, const Place& place) {
        const String name = in_quotes(source_of(input));
        const Index set = Names::find(brain_.names.sets, input.of);
        if (set == no_index) {
            if (source.own != no_index)
                report_.add(place, "the source ", name, " measures a target (", source.extras[source.own].name,
                            "); expected \"of\" to name its set");
        } else if (source.own == no_index) {
            report_.add(place / "of", "the source ", name, " takes no target; expected no \"of\"");
        } else if (const TargetSet& targets = brain_.sets[set];
                   targets.function && targets.handle != source.extras[source.own]) {
            report_.add(place / "of", "the source ", name, " measures a ", source.extras[source.own].name,
                        ", but the set ", in_quotes(input.of), " lists ", targets.handle.name);
        }
    }

    /// Only a game's brain is held to this: tools ignore claims.
    void validate(const Graph::Claim& claim, const Place& place) {
        if (!brain_.settings.finishable && claim.needs > 1 && claim.seats.rule == Rule::constant &&
            claim.seats.value <= static_cast<float>(claim.needs - 1))
            report_.add(place / "needs", "it \"needs\" ", claim.needs, " agents but \"seats\" is ", claim.seats.value,
                        ", so it could never begin");
    }

    /// Returns whether one of `options` is final and can finish.
    bool look_up(const Vector<Graph::Option>& options, const Place& owner, const String& prefix) {
        bool finishes_outer = false;
        for (std::size_t i = 0; i < options.size(); ++i) {
            const Graph::Option& option = options[i];
            const String path = prefix + option.name;
            const Place place = owner.at("options", i).called("option", path);
            const std::size_t id = plans_.size();
            look_up_set(option.for_each, place / "for_each");
            plans_.push_back(plan_of(option, place));
            const bool finished_from_inside = look_up(option.options, place, path + '/');
            OptionPlan& plan = plans_[id];
            plan.can_finish = plan.can_finish || finished_from_inside;
            if (!brain_.settings.dropped_actions.empty()) plan.own_actions = brain_.settings.dropped_actions[id];
            plan.is_shell = option.until_done && !option.options.empty() && plan.own_actions != OwnActions::reporting;
            if (option.until_done && !plan.can_finish)
                report_.add(place / "commit",
                            "its commit is \"until_done\", but it could never finish; expected an action that returns "
                            "urge::Status, or a final inner option that has one");
            if (option.claim) validate(*option.claim, place / "claim");
            finishes_outer = finishes_outer || (option.final && plan.can_finish);
        }
        return finishes_outer;
    }

    [[nodiscard]] OptionPlan plan_of(const Graph::Option& option, const Place& place) {
        OptionPlan plan;
        plan.can_finish = brain_.settings.finishable;
        for (std::size_t i = 0; i < option.actions.size(); ++i) {
            Track& track = plan.tracks.emplace_back();
            const bool in_steps = !option.actions[i].steps.empty();
            const Place entry = place.at("actions", i);
            add_steps(track, option.actions[i], entry, in_steps);
            for (const BoundAction& step : track.steps) {
                const bool finishes = step.action.reports || step.instant || !step.action.prototype;
                if (!finishes && &step != &track.steps.back())
                    report_.add(entry, "the step ", in_quotes(step.entry->name),
                                " never finishes, so the next could never begin; "
                                "expected its begin or execute to return urge::Status");
                track.reports = track.reports || finishes;
                plan.every_frame = plan.every_frame || step.action.every_frame;
            }
            plan.can_finish = plan.can_finish || track.reports;
            plan.own_actions = (std::max)(plan.own_actions, track.reports ? OwnActions::reporting : OwnActions::silent);
        }
        return plan;
    }

    void add_steps(Track& track, const Graph::Action& entry, const Place& place, bool in_steps) {
        for (std::size_t i = 0; i < entry.steps.size(); ++i)
            add_steps(track, entry.steps[i], place.at("steps", i), true);
        if (!entry.steps.empty()) return;
        BoundAction step{make(vocabulary_.actions, "action", entry.name, entry.with, place,
                              entry.with.empty() ? place : place / "action")};
        const Action& action = step.action;
        step.instant =
            in_steps && !action.reports && action.calls[execute_phase] == nullptr && action.calls[end_phase] == nullptr;
        step.entry = &entry;
        if (const auto registration = vocabulary_.actions.find(entry.name); registration != vocabulary_.actions.end())
            step.factory = registration->second.factory.get();
        track.steps.push_back(std::move(step));
    }

    CompiledBrain& brain_;
    const VocabularyCore& vocabulary_;
    Report& report_;
    Vector<OptionPlan> plans_;
};

} // namespace urge::detail
