#pragma once

#include "parser.hpp"
#include "printer.hpp"
#include "words.hpp"
#include <urge/graph/validate.hpp>

namespace urge::detail {

/// Lays a Graph out as JSON: keys in a fixed order, and none that holds its default.
class GraphWriter {
public:
    Result<String> write(const Graph& graph) {
        if (!Limits{report_}.hold_for(graph)) return report_.error();
        const Draft draft = draft_of(graph);
        if (malformed_) static_cast<void>(validate(graph, report_));
        if (!report_.empty()) return report_.error();
        String text = draft.page();
        if (text.size() > most_file_bytes) text = draft.line();
        if (text.size() > most_file_bytes) return Error{"as a file, this brain would pass the limit of 16 MiB"};
        return text;
    }

    /// One Expression or Graph::Action, as a file spells it.
    template <class Part>
    [[nodiscard]] static Draft part(const Part& part) {
        return GraphWriter{}.draft_of(part);
    }

private:
    [[nodiscard]] Draft draft_of(const Graph& graph) {
        Draft made = Draft::object();
        put(made, "$schema", graph.schema);
        made.add("urge", Draft{"1"});
        put(made, "name", graph.name);
        put(made, "note", graph.note);
        put(made, "interval", graph.interval, Graph{}.interval);
        if (!graph.inputs.empty()) made.add("inputs", map_of(graph.inputs).tall());
        if (!graph.considerations.empty()) made.add("considerations", map_of(graph.considerations).tall());
        put(made, "select", graph.select);
        made.add("options", draft_of(graph.options).tall());
        if (!graph.expect.empty()) made.add("expect", draft_of(graph.expect).tall());
        if (!graph.editor.empty()) put_editor(made, graph.editor);
        return std::move(made).tall();
    }

    void put_editor(Draft& made, const String& editor) {
        Document document;
        Findings findings;
        // The brackets stand for the brain's own level of nesting.
        parse(join('[', editor, "\n]"), document, findings);
        if (findings.empty() && findings.root.size() == 1) return made.add("editor", Draft::copy(findings.root[0]));
        report_.add_at("/editor", join("\"editor\" must be one JSON value", findings.empty() ? "" : ": ",
                                       findings.empty() ? "" : findings.error({}, {}).problems()[0].message));
    }

    template <class T>
    void put(Draft& object, std::string_view key, const T& value, const std::type_identity_t<T>& standard = {}) {
        if (value != standard) object.add(key, draft_of(value));
    }

    template <class T>
    [[nodiscard]] Draft draft_of(const Vector<T>& entries) {
        Draft list = Draft::list();
        for (const T& entry : entries) list.add(draft_of(entry));
        return list;
    }

    template <class T>
    [[nodiscard]] Draft map_of(const Vector<T>& entries) {
        Draft object = Draft::object();
        Map<std::string_view, bool> seen;
        for (const T& entry : entries) {
            expect_utf8(entry.name);
            malformed_ = malformed_ || !seen.emplace(entry.name, true).second;
            object.add(entry.name, draft_of(entry));
        }
        return object;
    }

    void expect_utf8(std::string_view text) {
        if (!is_utf8(text)) report_.add_at({}, join("a file holds UTF-8 text, which ", in_quotes(text), " is not"));
    }

    template <class T>
    [[nodiscard]] Draft draft_of(const std::optional<T>& value) {
        return draft_of(*value);
    }

    template <class Real>
        requires std::is_floating_point_v<Real>
    [[nodiscard]] Draft draft_of(Real number) {
        malformed_ = malformed_ || !is_finite(number);
        return Draft{is_finite(number) ? spelt_number(number) : "0"};
    }

    [[nodiscard]] Draft draft_of(const String& text) {
        expect_utf8(text);
        return Draft::text(text);
    }

    [[nodiscard]] static Draft draft_of(bool value) { return Draft::flag(value); }
    [[nodiscard]] static Draft draft_of(std::uint32_t count) { return Draft{join(count)}; }
    [[nodiscard]] static Draft draft_of(InputType type) {
        return Draft::text(input_type_names[static_cast<int>(type)]);
    }
    [[nodiscard]] Draft draft_of(const Range& range) { return draft_of(Vector<float>{range.min, range.max}); }
    [[nodiscard]] Draft draft_of(const Graph::Consideration& named) { return draft_of(named.value); }

    [[nodiscard]] Draft draft_of(const Graph::Argument& argument) {
        if (const auto* text = std::get_if<String>(&argument.value)) return draft_of(*text);
        if (const auto* flag = std::get_if<bool>(&argument.value)) return draft_of(*flag);
        return draft_of(*std::get_if<double>(&argument.value));
    }

    [[nodiscard]] Draft draft_of(const Graph::Input& input) {
        Draft made = Draft::object();
        put(made, "type", input.type);
        put(made, "range", input.range);
        put(made, "default", input.fallback);
        put(made, "source", input.source);
        if (!input.with.empty()) made.add("with", map_of(input.with));
        put(made, "of", input.of);
        put(made, "costly", input.costly);
        put(made, "note", input.note);
        return made;
    }

    [[nodiscard]] Draft draft_of(const Key& key) {
        Draft made = Draft::object();
        made.add("x", draft_of(key.x));
        made.add("y", draft_of(key.y));
        put(made, "in", key.in);
        put(made, "out", key.out);
        put(made, "step", key.step);
        put(made, "note", key.note);
        return made;
    }

    [[nodiscard]] Draft draft_of(const Expression& expression) {
        if (expression.rule == Rule::name) return draft_of(expression.name);
        if (expression.rule == Rule::constant)
            return expression.boolean && (expression.value == 0 || expression.value == 1)
                       ? draft_of(expression.value == 1)
                       : draft_of(expression.value);
        const auto [key, form] = info(expression.rule);
        const std::size_t count = expression.operands.size();
        Draft made = Draft::object();
        if (form == Form::path) {
            made.add(key, draft_of(expression.name));
        } else if (form != Form::list && count != (form == Form::one ? 1 : form == Form::pair ? 2 : 3)) {
            malformed_ = true;
        } else {
            made.add(key, form == Form::one ? draft_of(expression.operands[0]) : draft_of(expression.operands));
        }
        put_settings(made, expression);
        put(made, "note", expression.note);
        return made;
    }

    void put_settings(Draft& made, const Expression& expression) {
        if (expression.rule == Rule::clamp) put(made, "to", expression.range, {0, 1});
        if (expression.rule == Rule::normalize) made.add("from", draft_of(expression.range));
        if (expression.rule == Rule::keys) made.add("keys", draft_of(expression.keys));
        if (expression.rule == Rule::points) {
            Draft points = Draft::list();
            for (const Key& point : expression.keys) points.add(draft_of(Range{point.x, point.y}));
            made.add("points", std::move(points));
        }
        if (expression.rule != Rule::shape) return;
        made.add("shape", Draft::text(shape_names[static_cast<int>(expression.shape)]));
        put(made, "slope", expression.settings.slope, 1);
        put(made, "exponent", expression.settings.exponent, 1);
        put(made, "x_shift", expression.settings.x_shift);
        put(made, "y_shift", expression.settings.y_shift);
    }

    [[nodiscard]] Draft draft_of(const Select& select) {
        Draft made = Draft::object();
        made.add("by", Draft::text(select_names[static_cast<int>(select.by)]));
        put(made, "cutoff", select.cutoff);
        put(made, "top", select.top);
        put(made, "reroll", select.reroll);
        put(made, "note", select.note);
        return made;
    }

    [[nodiscard]] Draft draft_of(const Graph::Claim& claim) {
        Draft made = Draft::object();
        made.add("pool", draft_of(claim.pool));
        put(made, "per", claim.per);
        put(made, "seats", claim.seats, Graph::Claim{}.seats);
        put(made, "needs", claim.needs, 1);
        put(made, "takeover", claim.takeover);
        put(made, "note", claim.note);
        return made;
    }

    [[nodiscard]] Draft draft_of(const Graph::Action& action) {
        malformed_ =
            malformed_ || (action.steps.empty() ? action.name.empty() : !action.name.empty() || !action.with.empty());
        if (action.with.empty() && action.steps.empty() && action.note.empty()) return draft_of(action.name);
        Draft made = Draft::object();
        put(made, "action", action.name);
        if (!action.with.empty()) made.add("with", map_of(action.with));
        put(made, "steps", action.steps);
        put(made, "note", action.note);
        return made;
    }

    [[nodiscard]] Draft draft_of(const Graph::Option& option) {
        Draft made = Draft::object();
        made.add("name", draft_of(option.name));
        put(made, "note", option.note);
        put(made, "enabled", option.enabled, true);
        put(made, "for_each", option.for_each);
        put(made, "rank", option.rank);
        put(made, "score", option.score);
        put(made, "weight", option.weight, 1);
        put(made, "threshold", option.threshold);
        put(made, "inertia", option.inertia);
        option.until_done ? made.add("commit", Draft::text("until_done")) : put(made, "commit", option.commit);
        put(made, "cooldown", option.cooldown);
        put(made, "retry_after", option.retry_after, 1);
        put(made, "final", option.final);
        put(made, "claim", option.claim);
        put(made, "actions", option.actions);
        put(made, "select", option.select);
        put(made, "options", option.options);
        return std::move(made).tall();
    }

    [[nodiscard]] Draft draft_of(const Graph::Expectation& expectation) {
        Draft made = Draft::object();
        made.add("name", draft_of(expectation.name));
        put(made, "when", expectation.when, Graph::Expectation{}.when);
        put(made, "wins", expectation.wins);
        put(made, "never", expectation.never);
        put(made, "while", expectation.running);
        put(made, "note", expectation.note);
        return made;
    }

    Report report_;
    /// It holds something that the format cannot spell, and that validation can name.
    bool malformed_ = false;
};

} // namespace urge::detail
