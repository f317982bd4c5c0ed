#pragma once

#include "support/scratch.hpp"

#include <urge/json.hpp>

#include <string>

namespace sample {

/// Uses every key of the format, and is laid out as the writer lays it out.
inline const std::string everything = support::content_of(URGE_SOURCE_DIR "/tests/json/everything.json");

/// `text` with the first `from` replaced.
[[nodiscard]] inline std::string edited(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

/// A brain of one option with these members.
[[nodiscard]] inline std::string option(const std::string& members) {
    return R"({"urge": 1, "inputs": {"health": {}}, "options": [{"name": "a", )" + members + "}]}";
}

[[nodiscard]] inline std::string problems_of(std::string_view text) {
    const auto graph = urge::parse_graph(text);
    return graph ? "" : graph.error().message();
}

} // namespace sample
