#pragma once

#include "parser.hpp"
#include <urge/graph/graph.hpp>

namespace urge::detail {

/// Nothing if the text is too broken to judge further. Its problems go to `findings`, which lead into `document`.
[[nodiscard]] std::optional<Graph> read_graph(std::string_view text, Document& document, JsonProblems& findings);

/// Reads a Graph and hands it to `finish`, which returns a Result<T>. The error holds the problems of both, each with
/// its line and column.
template <class T, class Finish>
Result<T> read_brain_text(std::string_view text, std::string_view file, const Finish& finish) {
    Document document;
    JsonProblems findings;
    if (std::optional<Graph> graph = read_graph(text, document, findings)) {
        Result<T> finished = finish(std::move(*graph));
        if (finished && findings.empty()) return finished;
        if (!finished) findings.adopt(finished.error());
    }
    return findings.error(text, file);
}

} // namespace urge::detail
