#pragma once

#include "write_graph.hpp"
#include <urge/core/file.hpp>
#include <urge/decide/brain.hpp>

namespace urge {
namespace detail {

[[nodiscard]] inline Draft listing(const ParameterInfo& parameter) {
    Draft made = Draft::object();
    made.add("type", Draft::text(parameter_type_names[static_cast<int>(parameter.type)]));
    if (const auto* number = std::get_if<double>(&parameter.fallback)) {
        const bool single = parameter.highest == static_cast<double>(largest_float);
        made.add("default", Draft{!is_finite(*number) ? "null"
                                  : single            ? spelt_number(static_cast<float>(*number))
                                                      : spelt_number(*number)});
    }
    if (const auto* flag = std::get_if<bool>(&parameter.fallback)) made.add("default", Draft::flag(*flag));
    if (const auto* text = std::get_if<String>(&parameter.fallback)) made.add("default", Draft::text(*text));
    Draft choices = Draft::list();
    for (const String& choice : parameter.choices) choices.add(Draft::text(choice));
    if (!choices.empty()) made.add("choices", std::move(choices));
    if (!parameter.description.empty()) made.add("description", Draft::text(parameter.description));
    return made;
}

template <class Made>
[[nodiscard]] Made made_by_default(const Word<Made>& word) {
    Vector<Value> values;
    for (const ParameterInfo& parameter : word.parameters) values.push_back(parameter.fallback);
    return word.make(word.factory.get(), values);
}

/// What an input that reads the source must say: its type, and the sets whose targets it can measure.
inline void list_reading(Draft& entry, const Source& source, const Lexicon& lexicon) {
    if (source.type != InputType::number)
        entry.add("type", Draft::text(input_type_names[static_cast<int>(source.type)]));
    if (source.own == no_index) return;
    Draft sets = Draft::list();
    for (const auto& [name, set] : lexicon.sets)
        if (made_by_default(set).handle == source.extras[source.own]) sets.add(Draft::text(name));
    entry.add("of", std::move(sets));
}

template <class Made>
[[nodiscard]] Draft listing(const Map<String, Word<Made>>& words, [[maybe_unused]] const Lexicon& lexicon) {
    Draft made = Draft::object();
    for (const auto& [name, word] : words) {
        Draft entry = Draft::object();
        if (!word.description.empty()) entry.add("description", Draft::text(word.description));
        if constexpr (std::is_same_v<Made, Source>) list_reading(entry, made_by_default(word), lexicon);
        Draft parameters = Draft::object();
        for (const ParameterInfo& parameter : word.parameters) parameters.add(parameter.name, listing(parameter));
        if (!parameters.empty()) entry.add("parameters", std::move(parameters));
        made.add(name, std::move(entry));
    }
    return std::move(made).tall();
}

} // namespace detail

/// The text of a brain file. Equal graphs give equal text. A graph need not be valid, so that work in progress can be
/// saved; it is refused only for what a file cannot hold, such as a NaN.
inline Result<String> to_json(const Graph& graph) { return detail::GraphWriter{}.write(graph); }

/// Replaces the file all at once: a reader never sees half of it, and after an error the old one is intact.
inline Result<> save_graph(const std::filesystem::path& path, const Graph& graph) {
    const Result<String> text = to_json(graph);
    if (!text) return text.error();
    return detail::replace_file(path, *text);
}

/// Every source, target set and action, with its description and parameters, for editors and other tools.
template <class Agent, class... World>
[[nodiscard]] String to_json(const Vocabulary<Agent, World...>& vocabulary) {
    const detail::Lexicon& lexicon = detail::Access::lexicon(vocabulary);
    detail::Draft made = detail::Draft::object();
    made.add("sources", detail::listing(lexicon.sources, lexicon));
    made.add("targets", detail::listing(lexicon.sets, lexicon));
    made.add("actions", detail::listing(lexicon.actions, lexicon));
    return std::move(made).tall().page();
}

} // namespace urge
