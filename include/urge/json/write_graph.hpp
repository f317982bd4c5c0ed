#pragma once

#include "parser.hpp"
#include "printer.hpp"
#include <urge/graph/limits.hpp>
#include <urge/graph/names.hpp>
#include <urge/graph/settings.hpp>
#include <urge/graph/words.hpp>

namespace urge::detail {

/// Lays a Graph out as JSON: keys in a fixed order, and none that holds its default.
class GraphWriter {
public:
    Result<String> write(const Graph& graph) {
        if (!Limits{report_}.hold_for(graph)) return report_.error();
        const JsonOutput output = json_of(graph);
        if (malformed_) static_cast<void>(validate(graph, report_));
        if (!report_.empty()) return report_.error();
        String text = output.page();
        if (text.size() > most_file_bytes) text = output.line();
        if (text.size() > most_file_bytes) return Error{"as a file, this brain would pass the limit of 16 MiB"};
        return text;
    }

    /// One Expression or Graph::Action, as a file spells it.
    template <class Part>
    [[nodiscard]] static JsonOutput part(const Part& part) {
        return GraphWriter{}.json_of(part);
    }

private:
    [[nodiscard]] JsonOutput json_of(const Graph& graph) {
        JsonOutput made = JsonOutput::object();
        put(made, "$schema", graph.schema);
        made.add("urge", JsonOutput{"1"});
        put(made, "name", graph.name);
        put(made, "note", graph.note);
        put(made, "interval", graph.interval, Graph{}.interval);
        put(made, "memory", graph.memory, Graph{}.memory);
        if (!graph.inputs.empty()) made.add("inputs", map_of(graph.inputs).tall());
        if (!graph.considerations.empty()) made.add("considerations", map_of(graph.considerations).tall());
        put(made, "select", graph.select);
        made.add("options", json_of(graph.options).tall());
        if (!graph.expect.empty()) made.add("expect", json_of(graph.expect).tall());
        if (!graph.editor.empty()) put_editor(made, graph.editor);
        return std::move(made).tall();
    }

    void put_editor(JsonOutput& made, const String& editor) {
        Document document;
        JsonProblems findings;
        // The brackets stand for the brain's own level of nesting.
        parse(join('[', editor, "\n]"), document, findings);
        if (findings.empty() && findings.root.size() == 1)
            return made.add("editor", JsonOutput::copy(findings.root[0]));
        report_.add_at("/editor", join("\"editor\" must be one JSON value", findings.empty() ? "" : ": ",
                                       findings.empty() ? "" : findings.error({}, {}).problems()[0].message));
    }

    template <class T>
    void put(JsonOutput& object, std::string_view key, const T& value, const std::type_identity_t<T>& standard = {}) {
        if (value != standard) object.add(key, json_of(value));
    }

    template <class T>
    [[nodiscard]] JsonOutput json_of(const Vector<T>& entries) {
        JsonOutput list = JsonOutput::list();
        for (const T& entry : entries) list.add(json_of(entry));
        return list;
    }

    template <class T>
    [[nodiscard]] JsonOutput map_of(const Vector<T>& entries) {
        JsonOutput object = JsonOutput::object();
        Map<std::string_view, bool> seen;
        for (const T& entry : entries) {
            expect_utf8(entry.name);
            malformed_ = malformed_ || !seen.emplace(entry.name, true).second;
            object.add(entry.name, json_of(entry));
        }
        return object;
    }

    void expect_utf8(std::string_view text) {
        if (!is_utf8(text)) report_.add_at({}, join("a file holds UTF-8 text, which ", in_quotes(text), " is not"));
    }

    template <class T>
    [[nodiscard]] JsonOutput json_of(const std::optional<T>& value) {
        return json_of(*value);
    }

    template <class Real>
        requires std::is_floating_point_v<Real>
    [[nodiscard]] JsonOutput json_of(Real number) {
        malformed_ = malformed_ || !is_finite(number);
        return JsonOutput{is_finite(number) ? spelt_number(number) : "0"};
    }

    [[nodiscard]] JsonOutput json_of(const String& text) {
        expect_utf8(text);
        return JsonOutput::text(text);
    }

    [[nodiscard]] static JsonOutput json_of(bool value) { return JsonOutput::flag(value); }
    [[nodiscard]] static JsonOutput json_of(std::uint32_t count) { return JsonOutput{join(count)}; }
    [[nodiscard]] static JsonOutput json_of(InputType type) { return JsonOutput::text(input_type_word(type)); }
    [[nodiscard]] JsonOutput json_of(const Range& range) { return json_of(Vector<float>{range.min, range.max}); }
    [[nodiscard]] JsonOutput json_of(const Graph::Consideration& named) { return json_of(named.value); }

    [[nodiscard]] JsonOutput json_of(const Graph::Argument& argument) {
        if (const auto* text = std::get_if<String>(&argument.value)) return json_of(*text);
        if (const auto* flag = std::get_if<bool>(&argument.value)) return json_of(*flag);
        return json_of(*std::get_if<double>(&argument.value));
    }

    [[nodiscard]] JsonOutput json_of(const Graph::Input& input) {
        JsonOutput made = JsonOutput::object();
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

    [[nodiscard]] JsonOutput json_of(const Key& key) {
        JsonOutput made = JsonOutput::object();
        made.add("x", json_of(key.x));
        made.add("y", json_of(key.y));
        put(made, "in", key.in);
        put(made, "out", key.out);
        put(made, "step", key.step);
        put(made, "note", key.note);
        return made;
    }

    [[nodiscard]] JsonOutput json_of(const Expression& expression) {
        if (expression.rule == Rule::name) return json_of(expression.name);
        if (expression.rule == Rule::constant)
            return expression.boolean && (expression.value == 0 || expression.value == 1)
                       ? json_of(expression.value == 1)
                       : json_of(expression.value);
        const std::string_view key = info(expression.rule).key;
        const Form form = info(expression.rule).form;
        const std::size_t count = expression.operands.size();
        JsonOutput made = JsonOutput::object();
        if (form == Form::path) {
            made.add(key, json_of(expression.name));
        } else if (form != Form::list && count != operands_in(form)) {
            malformed_ = true;
        } else {
            made.add(key, form == Form::one ? json_of(expression.operands[0]) : json_of(expression.operands));
        }
        put_settings(made, expression);
        put(made, "note", expression.note);
        return made;
    }

    void put_settings(JsonOutput& made, const Expression& expression) {
        if (expression.rule == Rule::clamp) put(made, "to", expression.range, {0, 1});
        if (expression.rule == Rule::normalize) made.add("from", json_of(expression.range));
        if (expression.rule == Rule::keys) made.add("keys", json_of(expression.keys));
        if (expression.rule == Rule::points) {
            JsonOutput points = JsonOutput::list();
            for (const Key& point : expression.keys) points.add(json_of(Range{point.x, point.y}));
            made.add("points", std::move(points));
        }
        if (expression.rule != Rule::shape) return;
        made.add("shape", JsonOutput::text(shape_word(expression.shape)));
        put(made, "slope", expression.settings.slope, 1);
        put(made, "exponent", expression.settings.exponent, 1);
        put(made, "x_shift", expression.settings.x_shift);
        put(made, "y_shift", expression.settings.y_shift);
    }

    /// An option, a claim or a select. A name and a "by" are written even where they hold their defaults.
    template <class Owner>
    [[nodiscard]] JsonOutput settings_of(const Owner& owner) {
        const Owner standard;
        JsonOutput made = JsonOutput::object();
        for_each_setting_as_shown<Owner>([&]<class T>(const SettingRow<Owner, T>& setting) {
            if constexpr (std::is_same_v<Owner, Graph::Option>)
                if (setting.or_until_done && owner.until_done)
                    return made.add(setting.key, JsonOutput::text("until_done"));
            const T& value = owner.*setting.member;
            if (setting.text == TextKind::name || std::is_same_v<T, By> || value != standard.*setting.member)
                made.add(setting.key, this->json_of(value));
        });
        return made;
    }

    [[nodiscard]] static JsonOutput json_of(By by) { return JsonOutput::text(select_word(by)); }
    [[nodiscard]] JsonOutput json_of(const Select& select) { return settings_of(select); }
    [[nodiscard]] JsonOutput json_of(const Graph::Claim& claim) { return settings_of(claim); }
    [[nodiscard]] JsonOutput json_of(const Graph::Option& option) { return settings_of(option).tall(); }

    [[nodiscard]] JsonOutput json_of(const Graph::Action& action) {
        malformed_ =
            malformed_ || (action.steps.empty() ? action.name.empty() : !action.name.empty() || !action.with.empty());
        if (action.with.empty() && action.steps.empty() && action.note.empty()) return json_of(action.name);
        JsonOutput made = JsonOutput::object();
        put(made, "action", action.name);
        if (!action.with.empty()) made.add("with", map_of(action.with));
        put(made, "steps", action.steps);
        put(made, "note", action.note);
        return made;
    }

    [[nodiscard]] JsonOutput json_of(const Graph::Expectation& expectation) {
        JsonOutput made = JsonOutput::object();
        made.add("name", json_of(expectation.name));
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
