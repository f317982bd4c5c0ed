#pragma once

#include "load.hpp"
#include "read_brain.hpp"
#include "read_graph.hpp"
#include <urge/core/file.hpp>
#include <urge/graph/validate.hpp>

namespace urge {

URGE_FUNC Result<Graph> parse_graph(std::string_view text, std::string_view file) {
    return detail::read_brain_text<Graph>(text, file, [](Graph graph) -> Result<Graph> {
        if (const Result<> valid = validate(graph); !valid) return valid.error();
        return graph;
    });
}

URGE_FUNC Result<Graph> load_graph(const std::filesystem::path& path) {
    const Result<String> text = detail::read_file(path);
    if (!text) return text.error();
    return parse_graph(*text, detail::name_of_file(path));
}

namespace detail {

URGE_FUNC std::optional<Graph> read_graph(std::string_view text, Document& document, JsonProblems& findings) {
    parse(text, document, findings);
    return findings.root ? GraphReader{findings}.read() : std::nullopt;
}

URGE_FUNC Result<SharedBrain> parse_brain(std::string_view text, const VocabularyCore& vocabulary,
                                          std::string_view file) {
    return read_brain_text<SharedBrain>(text, file, [&](Graph&& graph) { return build(std::move(graph), vocabulary); });
}

URGE_FUNC Result<SharedBrain> load_brain(const std::filesystem::path& path, const VocabularyCore& vocabulary) {
    const Result<String> text = read_file(path);
    if (!text) return text.error();
    return parse_brain(*text, vocabulary, name_of_file(path));
}

} // namespace detail

} // namespace urge
