#pragma once

#include "catalogue.hpp"
#include "form.hpp"
#include "kinds.hpp"
#include <urge/graph/settings.hpp>

// Every setting of the format, as fields.
namespace urge::detail::editing {

inline void ask_note(FieldVisitor& form, String& note) {
    form.text("note", note, "none", note_help).type = Field::Type::note;
}

/// The field for a setting that is a number, a flag or a name. The others are ports, or have fields of their own.
template <class Owner, class T>
void ask_setting(FieldVisitor& form, const SettingRow<Owner, T>& setting, Owner& owner) {
    T& held = owner.*setting.member;
    if constexpr (IsNumeric<T>) {
        if constexpr (std::is_arithmetic_v<T>) {
            form.number(setting.key, held, Owner{}.*setting.member, setting.help);
        } else {
            form.number(setting.key, held, setting.unset, setting.help);
        }
        Field& field = form.fields.back();
        field.lowest = setting.lowest.value_or(Holds<T, double> ? 0 : field.lowest);
        field.highest = setting.highest.value_or(field.highest);
    } else if constexpr (std::is_same_v<T, bool>) {
        form.flag(setting.key, held, Owner{}.*setting.member, setting.help);
    } else if constexpr (std::is_same_v<T, String>) {
        if (setting.text == TextKind::set) form.name(setting.key, held, Field::Names::sets, "none", setting.help);
        // An option's own name and note stand with those of every node.
        if (setting.text == TextKind::name && !std::is_same_v<Owner, Graph::Option>)
            form.text(setting.key, held, {}, setting.help).shown = true;
    } else {
        static_assert(Holds<T, Expression, By, Vector<Graph::Action>, Vector<Graph::Option>>,
                      "a new type of setting needs a field");
    }
}

inline void ask_parameter(FieldVisitor& form, Vector<Graph::Argument>& with, const ParameterInfo& parameter) {
    using Type = Field::Type;
    constexpr Type types[] = {Type::number, Type::whole, Type::flag, Type::text, Type::choice};
    const auto held =
        std::find_if(with.begin(), with.end(), [&](const auto& given) { return given.name == parameter.name; });
    Field field{.key = "with/" + parameter.name,
                .label = parameter.name,
                .type = types[static_cast<std::size_t>(parameter.type)],
                .value = held == with.end() ? parameter.fallback : held->value,
                .help = parameter.description,
                .shown = true,
                .choices = parameter.choices,
                .lowest = parameter.lowest,
                .highest = parameter.highest};
    // A default that the game gave as a float is shown as one.
    if (const auto* number = std::get_if<double>(&field.value);
        number != nullptr && held == with.end() && parameter.highest == static_cast<double>(largest_float))
        field.text = spelt_number(static_cast<float>(*number));
    const Value* given = form.ask(std::move(field));
    if (given != nullptr && held != with.end()) held->value = *given;
    if (given != nullptr && held == with.end()) with.push_back({parameter.name, *given});
}

/// `known` is null where no vocabulary describes the source or action.
inline void ask_parameters(FieldVisitor& form, Vector<Graph::Argument>& with, const Catalogue::Entry* known) {
    Map<String, bool> asked;
    for (std::size_t i = 0; known != nullptr && i < known->parameters.size(); ++i) {
        ask_parameter(form, with, known->parameters[i]);
        asked.emplace(known->parameters[i].name, true);
    }
    for (std::size_t i = 0; i < with.size(); ++i) {
        if (!asked.emplace(with[i].name, true).second) continue;
        Value shown = with[i].value;
        if (auto* text = std::get_if<String>(&shown); text != nullptr && untyped_value(*text) != with[i].value)
            *text = join('"', *text, '"');
        const Value* given = form.ask({.key = "with/" + with[i].name,
                                       .label = with[i].name,
                                       .type = Field::Type::untyped,
                                       .value = shown,
                                       .help = "A number, true, false or text. Leave it empty to remove it.",
                                       .shown = true});
        if (given != nullptr) with[i].value = *given;
        if (given != nullptr && *given == Value{String{}}) with.erase(with.begin() + static_cast<std::ptrdiff_t>(i));
    }
    if (known != nullptr) return;
    String added;
    form.text("new parameter", added, "name", "Type a name to add a parameter.");
    if (!added.empty() && !asked.contains(added)) with.push_back({added, 0.0});
}

/// For a change of source or action: what was given to the old one may mean nothing to the new.
inline void drop_unknown(Vector<Graph::Argument>& with, const Catalogue::Entry* known) {
    if (known == nullptr) return;
    std::erase_if(with, [&](const Graph::Argument& given) { return known->parameter(given.name) == nullptr; });
}

inline void ask_input(FieldVisitor& form, Graph::Input& input, const Catalogue& catalogue) {
    form.text("name", input.name, {}, "Renaming it takes its uses along, and keeps its source.");
    form.choice("type", input.type, input_type_names, "An int is cut toward zero. A bool is 0 or 1.").shown = false;
    if (form.answered() && input.type == InputType::boolean) input.range.reset();
    const Range range = input.range.value_or(Range{});
    std::optional<float> low = range.min == -largest_float ? std::nullopt : std::optional{range.min};
    std::optional<float> high = range.max == largest_float ? std::nullopt : std::optional{range.max};
    form.number("min", low, "none", "A lower value reads as this.").shown = false;
    const bool lowered = form.answered();
    form.number("max", high, "none", "A higher value reads as this.").shown = false;
    if (lowered || form.answered()) {
        input.range = Range{low.value_or(-largest_float), high.value_or(largest_float)};
        if (!low && !high) input.range.reset();
    }
    form.number("default", input.fallback, "none", "Read in place of a NaN, and by tools.").shown = false;
    form.name("source", input.source, Field::Names::sources, "its name", "The game's source that it reads.").shown &=
        input.with.empty();
    const Catalogue::Entry* known = Catalogue::find(catalogue.sources, source_of(input));
    if (form.answered()) drop_unknown(input.with, known);
    form.name("of", input.of, Field::Names::sets, "the agent", "A target set: it has one value per target.");
    form.flag("costly", input.costly, false, "A raycast or a path query: it is read only when it can matter.").shown =
        false;
    ask_parameters(form, input.with, known);
    ask_note(form, input.note);
}

inline void ask_select(FieldVisitor& form, Select& select) {
    form.choice("select", select.by, select_names, help_for<Graph::Option>("select"));
    if (form.answered() && select.by == By::highest) select = {.note = select.note};
    if (select.by == By::highest) return;
    for_each_setting<Select>([&](const auto& setting) { ask_setting(form, setting, select); });
}

inline void ask_brain(FieldVisitor& form, Graph& graph) {
    form.text("name", graph.name, "none", "What files and tools call this brain.");
    form.number("interval", graph.interval, Graph{}.interval, "Seconds between decisions; 0 for every tick.").lowest =
        0;
    Field& memory = form.number("memory", graph.memory, Graph{}.memory,
                                "How many failures an agent can remember without allocating.");
    memory.lowest = 0;
    memory.highest = most_bars;
    ask_select(form, graph.select);
    ask_note(form, graph.note);
}

inline void ask_claim(FieldVisitor& form, Node& node, std::string_view help) {
    std::optional<Graph::Claim>& claim = node.option.claim;
    bool claims = claim.has_value();
    form.flag("claim", claims, false, help).shown = false;
    if (claims && !claim) claim = Graph::Claim{.pool = node.name};
    if (!claims) {
        claim.reset();
        node.ports[seats_port].links.clear();
        return;
    }
    for_each_setting<Graph::Claim>([&](const auto& setting) { ask_setting(form, setting, *claim); });
}

inline void ask_option(FieldVisitor& form, Node& node, bool has_inner) {
    Graph::Option& option = node.option;
    for_each_setting_as_shown<Graph::Option>([&]<class T>(const SettingRow<Graph::Option, T>& setting) {
        if constexpr (std::is_same_v<T, Select>) {
            // Where a select or a final could do nothing, it is shown only so that it can be taken away.
            if (has_inner || option.select != Select{}) ask_select(form, option.select);
        } else if constexpr (!Holds<T, Graph::Claim>) {
            if (setting.key == "final" && node.sheet == top_sheet && !option.final) return;
            if (!setting.or_until_done || !option.until_done) ask_setting(form, setting, option);
            if (!setting.or_until_done) return;
            form.flag("until_done", option.until_done, false,
                      "Only a higher rank replaces it until it succeeds or fails.");
            if (form.answered()) option.commit = 0;
        }
    });
    ask_claim(form, node, help_for<Graph::Option>("claim"));
}

inline void ask_expectation(FieldVisitor& form, Graph::Expectation& expectation) {
    constexpr std::string_view outcomes[] = {"wins", "never"};
    const auto old = static_cast<std::size_t>(expectation.wins.empty() && !expectation.never.empty());
    std::size_t outcome = old;
    String path = old == 0 ? expectation.wins : expectation.never;
    form.name("option", path, Field::Names::paths, {}, "The option that the claim is about.");
    const bool renamed = form.answered();
    form.choice("outcome", outcome, outcomes, "wins: every draw runs it. never: no draw does.").shown = true;
    if (renamed || form.answered()) {
        expectation.wins = outcome == 0 ? path : String{};
        expectation.never = outcome == 0 ? String{} : path;
    }
    form.name("while", expectation.running, Field::Names::paths, "nothing runs", "The option that has just begun.")
        .choices = {"any"};
}

inline void ask_rule(FieldVisitor& form, Node& node) {
    Expression& formula = node.formula;
    if (node.is(Rule::constant)) {
        form.number("value", formula.value, 0, "").shown = true;
        if (form.answered()) formula.boolean = false;
    } else if (node.has(Form::path)) {
        form.name("option", node.name, Field::Names::paths, {}, "The option's path.");
    } else if (node.is(Rule::clamp)) {
        form.number("min", formula.range.min, 0, "The least that it gives.").shown = true;
        form.number("max", formula.range.max, 1, "The most that it gives.").shown = true;
    } else if (node.is(Rule::normalize)) {
        form.number("0 at", formula.range.min, 0, "The x that gives 0. It may be the higher one.").shown = true;
        form.number("1 at", formula.range.max, 1, "The x that gives 1.").shown = true;
    } else if (node.is(Rule::shape)) {
        form.choice("shape", formula.shape, shape_names, "").shown = false;
        form.number("slope", formula.settings.slope, 1, "");
        form.number("exponent", formula.settings.exponent, 1, "");
        form.number("x_shift", formula.settings.x_shift, 0, "");
        form.number("y_shift", formula.settings.y_shift, 0, "");
    }
}

/// An unlinked port's constant, or how the links of a port merge.
inline void ask_port(FieldVisitor& form, Node& node, Index index) {
    Port& port = node.ports[index];
    const Carries taken = intake_of(node, index);
    const bool of_option = node.kind == Kind::option;
    if (taken == Carries::action || port.links.size() == 1 || (of_option && index == seats_port && !node.option.claim))
        return;
    const String key = join("port/", index);
    if (!port.links.empty()) {
        std::size_t merge = place_of_merge(port.merge);
        form.choice(key, merge, merge_names, "How the links into this port combine.");
        port.merge = merges[merge];
    } else if (bool on = port.constant == 1.0F; taken == Carries::truth && (on || port.constant == 0.0F)) {
        form.flag(key, on, false, "");
        if (form.answered()) port = {.constant = on ? 1.0F : 0.0F, .boolean = true};
    } else {
        constexpr std::string_view helps[] = {"Leave it empty to take the best score among the options inside.",
                                              help_for<Graph::Option>("rank"), help_for<Graph::Claim>("seats")};
        form.number(key, port.constant, of_option && index == score_port ? "best inside" : "",
                    of_option ? helps[index] : "");
        if (form.answered()) port.boolean = false;
    }
    form.fields.back().label = port_name(node, index);
    form.fields.back().port = index;
}

} // namespace urge::detail::editing
