#pragma once

#include "parser.hpp"
#include "read_graph.hpp"
#include <urge/core/file.hpp>
#include <urge/decide/brain.hpp>

namespace urge {
namespace detail {

/// Reads a Graph and hands it to `finish`, which returns a Result<T>. The error holds the problems of both, each with
/// its line and column.
template <class T, class Finish>
Result<T> read_brain_text(std::string_view text, std::string_view file, const Finish& finish) {
    Document document;
    Findings findings;
    parse(text, document, findings);
    if (std::optional<Graph> graph = findings.root ? GraphReader{findings}.read() : std::nullopt) {
        Result<T> finished = finish(std::move(*graph));
        if (finished && findings.empty()) return finished;
        if (!finished) findings.adopt(finished.error());
    }
    return findings.error(text, file);
}

} // namespace detail

/// Reads and validates the text of a brain file, without the game's vocabulary. `file` names it in problems.
inline Result<Graph> parse_graph(std::string_view text, std::string_view file = {}) {
    return detail::read_brain_text<Graph>(text, file, [](Graph graph) -> Result<Graph> {
        if (const Result<> valid = validate(graph); !valid) return valid.error();
        return graph;
    });
}

inline Result<Graph> load_graph(const std::filesystem::path& path) {
    const Result<String> text = detail::read_file(path);
    if (!text) return text.error();
    return parse_graph(*text, detail::name_of_file(path));
}

/// Reads and compiles the text of a brain file. The error lists every problem, in the order of the text.
template <class Agent, class... World>
Result<Brain<Agent, World...>> parse_brain(std::string_view text, const Vocabulary<Agent, World...>& vocabulary,
                                           std::string_view file = {}) {
    return detail::read_brain_text<Brain<Agent, World...>>(
        text, file, [&](Graph graph) { return compile(std::move(graph), vocabulary); });
}

template <class Agent, class... World>
Result<Brain<Agent, World...>> load_brain(const std::filesystem::path& path,
                                          const Vocabulary<Agent, World...>& vocabulary) {
    const Result<String> text = detail::read_file(path);
    if (!text) return text.error();
    return parse_brain(*text, vocabulary, detail::name_of_file(path));
}

} // namespace urge
