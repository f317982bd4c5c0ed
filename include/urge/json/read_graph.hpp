#pragma once

#include "printer.hpp"
#include "read_expression.hpp"
#include <urge/graph/settings.hpp>

namespace urge::detail {

/// Turns parsed JSON into a Graph, and reports what has no place in one. Every entry of a list keeps its position, even
/// a bad one, so that the pointers of the engine's problems still lead to the right place.
class GraphReader {
public:
    explicit GraphReader(JsonProblems& findings) : findings_(findings), fields_(findings), expressions_(fields_) {}

    /// Nothing if so much is unreadable that validating the rest would mislead.
    [[nodiscard]] std::optional<Graph> read() {
        const Json root = findings_.root;
        if (!fields_.is(root, JsonKind::object, {.prefix = "a brain"}) || !has_our_version(root)) return std::nullopt;
        fields_.allow(root, {"urge", "name", "interval", "memory", "inputs", "considerations", "options", "select",
                             "expect", "note", "editor", "$schema"});
        if (!fields_.find(root, "urge")) fields_.report(root, R"(the key "urge" is missing; expected "urge": 1)");
        Graph graph;
        fields_.get(root, "name", graph.name);
        fields_.get(root, "interval", graph.interval);
        if (const Json memory = fields_.find(root, "memory")) fields_.read(memory, {"memory"}, graph.memory, 0);
        fields_.get(root, "note", graph.note);
        fields_.get(root, "$schema", graph.schema);
        if (const Json editor = fields_.find(root, "editor")) append_compact(graph.editor, editor);
        const bool inputs = for_members(root, "inputs", [&](std::string_view name, Json value) {
            read_input(value, graph.inputs.emplace_back(Graph::Input{.name = String{name}}));
        });
        const bool considerations = for_members(root, "considerations", [&](std::string_view name, Json value) {
            const FieldReader::Subject subject{fields_, "consideration", name};
            graph.considerations.push_back({String{name}, expressions_.read(value, {.prefix = "it"})});
        });
        const bool options = fields_.require(root, "options") && read_options(root, graph.options);
        if (fields_.find(root, "options")) read_part(root, "select", graph.select);
        for_entries(root, "expect", [&](Json entry) { read_expectation(entry, graph.expect); });
        if (fields_.stopped() || !inputs || !considerations || !options) return std::nullopt;
        return graph;
    }

    /// An entry of "actions" that is an object, outside any brain.
    [[nodiscard]] Graph::Action action(Json object) {
        Graph::Action made;
        read_action(object, made);
        return made;
    }

private:
    [[nodiscard]] bool has_our_version(Json root) {
        const Json version = fields_.find(root, "urge");
        if (!version || (version.is(JsonKind::number) && to_real<double>(version.text()) == 1.0)) return true;
        fields_.mismatch(version, {"urge"}, "1, the format version that this urge reads", quotes_hint(version));
        return !version.is(JsonKind::number);
    }

    /// These two return false if `owner` has `key`, but with the wrong kind of value.
    template <class Visit>
    bool for_members(Json owner, std::string_view key, const Visit& visit) {
        const Json map = fields_.find(owner, key);
        if (!fields_.is(map, JsonKind::object, {key})) return !map;
        for (std::size_t i = 0; i < map.size() && !fields_.stopped(); ++i)
            if (!map.key(i).is_repeated()) visit(map.key(i).text(), map[i]);
        return true;
    }

    template <class Visit>
    bool for_entries(Json owner, std::string_view key, const Visit& visit) {
        const Json list = fields_.find(owner, key);
        if (!fields_.is(list, JsonKind::list, {key})) return !list;
        for (std::size_t i = 0; i < list.size() && !fields_.stopped(); ++i) visit(list[i]);
        return true;
    }

    /// What to call an entry of a list in messages: its name, or else its number.
    [[nodiscard]] String title_of(Json entry, std::size_t number) const {
        const Json name = fields_.find(entry, "name");
        return name.is(JsonKind::text) ? String{name.text()} : join('#', number);
    }

    /// Leaves the title in place of a name that cannot be read.
    void read_name(Json entry, String& name) {
        if (fields_.require(entry, "name")) fields_.get(entry, "name", name);
    }

    void read_input(Json object, Graph::Input& input) {
        const FieldReader::Subject subject{fields_, "input", input.name};
        if (!fields_.is(object, JsonKind::object, {.prefix = "it"})) return;
        fields_.allow(object, {"type", "range", "default", "source", "with", "of", "costly", "note"});
        fields_.get_word(object, "type", input_type_names, input.type);
        fields_.get(object, "range", input.range);
        if (const Json fallback = fields_.find(object, "default"); fallback.is(JsonKind::boolean)) {
            input.fallback = fallback.text() == "true" ? 1.0F : 0.0F;
        } else {
            fields_.get(object, "default", input.fallback);
        }
        if (!fields_.get_name(object, "source", input.source)) findings_.spoil(object);
        read_with(object, input.with);
        fields_.get_name(object, "of", input.of);
        fields_.get(object, "costly", input.costly);
        fields_.get(object, "note", input.note);
    }

    void read_with(Json owner, Vector<Graph::Argument>& with) {
        for_members(owner, "with", [&](std::string_view name, Json value) {
            const Label label{name, "the parameter "};
            if (value.is(JsonKind::text)) {
                with.push_back({String{name}, String{value.text()}});
            } else if (value.is(JsonKind::boolean)) {
                with.push_back({String{name}, value.text() == "true"});
            } else if (!value.is(JsonKind::number)) {
                fields_.mismatch(value, label, "a number, true, false or a string");
            } else if (double number = 0; fields_.read(value, label, number)) {
                with.push_back({String{name}, number});
            }
        });
    }

    bool read_options(Json owner, Vector<Graph::Option>& options) {
        return for_entries(owner, "options", [&](Json entry) {
            if (++options_ > most_options) return fields_.refuse(entry, "a brain holds at most 4,096 options");
            const String title = title_of(entry, options.size() + 1);
            Graph::Option& option = options.emplace_back(Graph::Option{.name = title});
            if (!fields_.is(entry, JsonKind::object, {"options", "an entry of "})) return;
            const FieldReader::Subject subject{fields_, "option", title};
            read_settings(entry, option);
        });
    }

    /// An option, a claim or a select.
    template <class Owner>
    void read_settings(Json object, Owner& owner) {
        fields_.allow(object, setting_keys<Owner>);
        for_each_setting<Owner>([&](const auto& setting) { this->read_setting(object, setting, owner); });
    }

    template <class Owner, class T>
    void read_setting(Json object, const SettingRow<Owner, T>& setting, Owner& owner) {
        constexpr bool of_option = std::is_same_v<Owner, Graph::Option>;
        const std::string_view key = setting.key;
        T& into = owner.*setting.member;
        if constexpr (std::is_same_v<T, String>) {
            if (setting.text == TextKind::set) {
                // Without its set, nothing that an option reads can be judged.
                if (!fields_.get_name(object, key, into) && of_option) findings_.spoil(object);
            } else if (setting.text == TextKind::note || fields_.require(object, key)) {
                fields_.get(object, key, into);
            }
        } else if constexpr (std::is_same_v<T, Expression>) {
            expressions_.get(object, key, into);
        } else if constexpr (std::is_same_v<T, std::optional<Expression>>) {
            if (const Json value = fields_.find(object, key)) into = expressions_.read(value, {key});
        } else if constexpr (std::is_same_v<T, By>) {
            fields_.get_word(object, key, select_names, into);
        } else if constexpr (Holds<T, Select, Graph::Claim>) {
            read_part(object, key, into);
        } else if constexpr (std::is_same_v<T, Vector<Graph::Action>>) {
            // Whether it could finish is unknown without its actions and inner options.
            if (!read_actions(object, key, into)) owner.until_done = false;
        } else if constexpr (std::is_same_v<T, Vector<Graph::Option>>) {
            if (!read_options(object, into)) findings_.spoil(object);
        } else {
            if constexpr (of_option)
                if (setting.or_until_done) return read_commit(fields_.find(object, key), owner);
            fields_.get(object, key, into);
        }
    }

    template <class Part>
    void read_part(Json owner, std::string_view key, Part& part) {
        const Json object = fields_.find(owner, key);
        if (!fields_.is(object, JsonKind::object, {key})) return;
        if constexpr (std::is_same_v<Part, Select>) {
            read_settings(object, part);
        } else {
            read_settings(object, *(part = Graph::Claim{})); // clang 14 cannot `emplace` it.
        }
    }

    void read_commit(Json value, Graph::Option& option) {
        constexpr std::string_view word[] = {"until_done"};
        const std::string_view typed = value.is(JsonKind::text) ? value.text() : std::string_view{};
        option.until_done = typed == word[0];
        if (value.is(JsonKind::number)) {
            fields_.read(value, {"commit"}, option.commit);
        } else if (value && !option.until_done) {
            fields_.mismatch(value, {"commit"}, "a number of seconds or \"until_done\"",
                             quotes_hint(value) + did_you_mean(FieldReader::nearest(typed, word)));
        }
    }

    bool read_actions(Json owner, std::string_view key, Vector<Graph::Action>& actions) {
        actions.reserve(fields_.find(owner, key).size());
        return for_entries(owner, key, [&](Json entry) {
            Graph::Action& action = actions.emplace_back();
            if (entry.is(JsonKind::object)) return read_action(entry, action);
            if (entry.is(JsonKind::text)) action.name = entry.text();
            if (action.name.empty())
                fields_.mismatch(entry, {key, "an entry of "},
                                 R"(an action's name, or an object with "action" or "steps")");
        });
    }

    void read_action(Json object, Graph::Action& action) {
        fields_.allow(object, {"action", "with", "steps", "note"});
        const bool listed_steps = read_actions(object, "steps", action.steps);
        if (!listed_steps) findings_.doubt(object);
        fields_.get(object, "note", action.note);
        if (!fields_.find(object, "steps")) {
            fields_.get_name(object, "action", action.name);
            read_with(object, action.with);
        } else if (fields_.find(object, "action") || fields_.find(object, "with")) {
            fields_.report(object, R"(an entry with "steps" cannot also have "action" or "with")");
            findings_.doubt(object);
        }
    }

    void read_expectation(Json object, Vector<Graph::Expectation>& expect) {
        const String title = title_of(object, expect.size() + 1);
        Graph::Expectation& expectation = expect.emplace_back(Graph::Expectation{.name = title});
        if (!fields_.is(object, JsonKind::object, {"expect", "an entry of "})) return;
        const FieldReader::Subject subject{fields_, "expectation", title};
        fields_.allow(object, {"name", "when", "wins", "never", "while", "note"});
        read_name(object, expectation.name);
        expressions_.get(object, "when", expectation.when);
        fields_.get_name(object, "wins", expectation.wins);
        fields_.get_name(object, "never", expectation.never);
        fields_.get_name(object, "while", expectation.running);
        fields_.get(object, "note", expectation.note);
    }

    JsonProblems& findings_;
    FieldReader fields_;
    ExpressionReader expressions_;
    std::size_t options_ = 0;
};

} // namespace urge::detail
