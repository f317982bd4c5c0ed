#pragma once

#include "limits.hpp"
#include "validate_expression.hpp"

namespace urge::detail {

/// Reports what is wrong with the inputs, options and expectations of a Graph that is within the limits.
class Validator {
public:
    Validator(const Graph& graph, const Names& names, Report& report)
        : graph_(graph), names_(names), report_(report), expressions_(graph, names, report) {}

    void validate() {
        const Place root;
        const Place inputs = root / "inputs";
        const Place considerations = root / "considerations";
        validate_duration(report_, root, "interval", graph_.interval);
        validate_number(report_, root, "memory", {.lowest = 0, .highest = most_bars}, graph_.memory);
        for (const Graph::Input& input : graph_.inputs)
            validate(input, (inputs / input.name).called("input", input.name));
        for (const auto& [name, value] : graph_.considerations)
            expressions_.validate(value, (considerations / name).called("consideration", name), {});
        if (graph_.options.empty()) report_.add(root / "options", "\"options\" must hold 1 or more options");
        validate(graph_.options, graph_.select, root, {});
        for (std::size_t i = 0; i < graph_.expect.size(); ++i)
            validate(graph_.expect[i], root.at("expect", i).called("expectation", graph_.expect[i].name));
    }

private:
    void validate(const Vector<Graph::Argument>& with, const Place& owner) {
        const Place place = owner / "with";
        Map<String, Index> seen;
        for (const auto& [name, value] : with) {
            if (const Index next = count_of(seen); index_for(seen, name, next) != next)
                report_.add(place / name, "the parameter ", in_quotes(name), " is given twice");
            if (const auto* number = std::get_if<double>(&value); number != nullptr && !is_finite(*number))
                report_.add(place / name, "the parameter ", in_quotes(name), " must be finite");
        }
    }

    void validate(const Graph::Input& input, const Place& place) {
        const auto [low, high] = range_of(input);
        if (!is_finite(low) || !is_finite(high) || low > high) {
            report_.add(place / "range", "\"range\" must be two finite numbers, the lower first");
        } else if (input.type != InputType::number && (whole_part(low) != low || whole_part(high) != high)) {
            report_.add(place / "range", "the \"range\" of an int or a bool must be whole numbers");
        } else if (input.type == InputType::boolean && (low < 0 || high > 1)) {
            report_.add(place / "range", "the \"range\" of a bool must lie within [0, 1]");
        }
        validate_finite(report_, place, "default", input.fallback.value_or(0.0F));
        if (!input.source.empty()) validate_name(report_, place / "source", "a source's name", input.source);
        validate(input.with, place);
    }

    void validate(const Select& select, const Place& owner) {
        const Place place = owner / "select";
        validate_numbers(report_, place, select);
        if (select.by == By::highest && (select.cutoff != 0 || select.top || select.reroll))
            report_.add(place,
                        R"("cutoff", "top" and "reroll" tune a draw; expected "by" to be "weighted" or "random")");
    }

    void validate(const Vector<Graph::Option>& options, const Select& select, const Place& owner,
                  const String& prefix) {
        validate(select, owner);
        for (std::size_t i = 0; i < options.size(); ++i) {
            const String path = prefix + options[i].name;
            const Place place = owner.at("options", i).called("option", path);
            if (options[i].final && prefix.empty())
                report_.add(place / "final", "\"final\" ends the option around this one, but there is none");
            validate(options[i], place, path);
        }
    }

    void validate(const Graph::Option& option, const Place& place, const String& path) {
        const Index own = Names::find(names_.sets, option.for_each);
        expressions_.validate(option.rank, place / "rank", {&reach_, own});
        if (own != no_index) reach_.push_back(own);
        if (option.score) {
            expressions_.validate(*option.score, place / "score", {&reach_});
        } else if (option.options.empty()) {
            report_.add(place, R"(expected a "score", or "options" inside it to take its score from)");
        }
        validate_numbers(report_, place, option);
        if (option.claim) validate(*option.claim, place / "claim");
        validate(option.actions, place, "actions");
        if (option.options.empty() && option.select != Select{})
            report_.add(place / "select", R"("select" picks among the "options" inside this one, but there are none)");
        validate(option.options, option.select, place, path + '/');
        if (own != no_index) reach_.pop_back();
    }

    void validate(const Graph::Claim& claim, const Place& place) {
        validate_name(report_, place / "pool", "a pool's name", claim.pool);
        if (!claim.per.empty() &&
            std::find(reach_.begin(), reach_.end(), Names::find(names_.sets, claim.per)) == reach_.end()) {
            Suggestion suggestion{claim.per};
            for (const Index set : reach_) suggestion.consider(names_.set_names[set]);
            report_.add(place / "per", "\"per\" names ", in_quotes(claim.per),
                        "; expected the for_each of this option or of one around it", suggestion.hint());
        }
        expressions_.validate(claim.seats, place / "seats", {&reach_});
        validate_numbers(report_, place, claim);
    }

    void validate(const Vector<Graph::Action>& actions, const Place& owner, std::string_view key) {
        for (std::size_t i = 0; i < actions.size(); ++i) {
            const Graph::Action& action = actions[i];
            const Place place = owner.at(key, i);
            if (action.steps.empty()) {
                if (action.name.empty()) report_.add(place, "expected an action's name, or 1 or more \"steps\"");
                if (!action.name.empty()) validate_name(report_, place, "an action's name", action.name);
                validate(action.with, place);
            } else if (!action.name.empty() || !action.with.empty()) {
                report_.add(place, R"(an entry with "steps" cannot also have "action" or "with")");
            }
            validate(action.steps, place, "steps");
        }
    }

    void validate(const Graph::Expectation& expectation, const Place& place) {
        if (expectation.name.empty()) report_.add(place / "name", "a name cannot be empty");
        expressions_.validate(expectation.when, place / "when", {});
        if (expectation.wins.empty() == expectation.never.empty())
            report_.add(place, R"(expected exactly one of "wins" and "never")");
        if (!expectation.wins.empty()) expressions_.validate_path(expectation.wins, place / "wins");
        if (!expectation.never.empty()) expressions_.validate_path(expectation.never, place / "never");
        if (!expectation.running.empty() && expectation.running != "any")
            expressions_.validate_path(expectation.running, place / "while");
    }

    const Graph& graph_;
    const Names& names_;
    Report& report_;
    ExpressionValidator expressions_;
    Vector<Index> reach_;
};

} // namespace urge::detail
