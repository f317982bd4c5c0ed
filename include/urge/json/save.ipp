#pragma once

#include "save.hpp"
#include "write_graph.hpp"
#include <urge/core/file.hpp>

namespace urge {

namespace detail {

[[nodiscard]] inline JsonOutput listing(const ParameterInfo& parameter) {
    JsonOutput made = JsonOutput::object();
    made.add("type", JsonOutput::text(parameter_type_word(parameter.type)));
    if (const auto* number = std::get_if<double>(&parameter.fallback)) {
        const bool single = parameter.highest == static_cast<double>(largest_float);
        made.add("default", JsonOutput{!is_finite(*number) ? "null"
                                       : single            ? spelt_number(static_cast<float>(*number))
                                                           : spelt_number(*number)});
    }
    if (const auto* flag = std::get_if<bool>(&parameter.fallback)) made.add("default", JsonOutput::flag(*flag));
    if (const auto* text = std::get_if<String>(&parameter.fallback)) made.add("default", JsonOutput::text(*text));
    JsonOutput choices = JsonOutput::list();
    for (const String& choice : parameter.choices) choices.add(JsonOutput::text(choice));
    if (!choices.empty()) made.add("choices", std::move(choices));
    if (!parameter.description.empty()) made.add("description", JsonOutput::text(parameter.description));
    return made;
}

/// What an input that reads the source must say: its type, and the sets whose targets it can measure.
inline void list_reading(JsonOutput& entry, const Source& source, const VocabularyCore& vocabulary) {
    if (source.type != InputType::number) entry.add("type", JsonOutput::text(input_type_word(source.type)));
    if (source.own == no_index) return;
    JsonOutput sets = JsonOutput::list();
    for (const auto& [name, set] : vocabulary.sets)
        if (made_by_default(set).handle == source.extras[source.own]) sets.add(JsonOutput::text(name));
    entry.add("of", std::move(sets));
}

/// The callbacks that were found, so that a misspelt one can be seen to be missing.
inline void list_callbacks(JsonOutput& entry, const Action& action) {
    JsonOutput found = JsonOutput::list();
    for (const Phase phase : {begin_phase, execute_phase, end_phase})
        if (action.calls[phase] != nullptr) found.add(JsonOutput::text(phase_names[phase]));
    entry.add("callbacks", std::move(found));
}

template <class Made>
[[nodiscard]] JsonOutput listing(const Map<String, Registration<Made>>& registrations,
                                 [[maybe_unused]] const VocabularyCore& vocabulary) {
    JsonOutput made = JsonOutput::object();
    for (const auto& [name, registration] : registrations) {
        JsonOutput entry = JsonOutput::object();
        if (!registration.description.empty()) entry.add("description", JsonOutput::text(registration.description));
        if constexpr (std::is_same_v<Made, Source>) list_reading(entry, made_by_default(registration), vocabulary);
        if constexpr (std::is_same_v<Made, Action>) list_callbacks(entry, made_by_default(registration));
        JsonOutput parameters = JsonOutput::object();
        for (const ParameterInfo& parameter : registration.parameters)
            parameters.add(parameter.name, listing(parameter));
        if (!parameters.empty()) entry.add("parameters", std::move(parameters));
        made.add(name, std::move(entry));
    }
    return std::move(made).tall();
}

URGE_FUNC String listing_of(const VocabularyCore& vocabulary) {
    JsonOutput made = JsonOutput::object();
    made.add("sources", listing(vocabulary.sources, vocabulary));
    made.add("targets", listing(vocabulary.sets, vocabulary));
    made.add("actions", listing(vocabulary.actions, vocabulary));
    return std::move(made).tall().page();
}

} // namespace detail

URGE_FUNC Result<String> to_json(const Graph& graph) { return detail::GraphWriter{}.write(graph); }

URGE_FUNC Result<> save_graph(const std::filesystem::path& path, const Graph& graph) {
    const Result<String> text = to_json(graph);
    if (!text) return text.error();
    return detail::replace_file(path, *text);
}

} // namespace urge
