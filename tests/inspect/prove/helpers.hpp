#pragma once

#include "support/support.hpp"

#include <urge/inspect/prove/prove.hpp>
#include <urge/json.hpp>

namespace proof_tests {

/// A brain with these members, and the inputs x and y in [0, 1], the int n in [0, 5], and `size` of the set "prey".
inline urge::Graph graph_of(const std::string& members) {
    return *urge::parse_graph(R"({"urge": 1, "inputs": {"x": {"range": [0, 1]}, "y": {"range": [0, 1]},
        "n": {"type": "int", "range": [0, 5]}, "size": {"range": [0, 1], "of": "prey"}}, )" +
                              members + "}");
}

inline urge::Proofs proofs_of(const std::string& members) { return urge::prove(graph_of(members)); }

/// The verdicts, in order, as `name:verdict`. Each witness is also replayed, as `urge score` would.
inline std::string verdicts_of(const std::string& members) {
    const urge::Graph graph = graph_of(members);
    const auto brain = *urge::stand_in(graph);
    const urge::Proofs proofs = urge::prove(brain, {.warnings = false});
    for (std::size_t i = 0; i < proofs.results.size(); ++i) {
        const auto& witness = proofs.results[i].witness;
        if (!witness) continue;
        const auto choice = urge::explain(brain, witness->situation, witness->premise()).option;
        const bool must_run = i >= graph.expect.size() || graph.expect[i].wins.empty();
        const auto path =
            i >= graph.expect.size() ? proofs.results[i].name : graph.expect[i].wins + graph.expect[i].never;
        CHECK(urge::detail::is_within(choice, path) == must_run);
    }
    return urge::detail::listed(proofs.results, " ", [](const urge::Proof& proof) {
        return urge::detail::join(proof.name, ':', name_of(proof.verdict));
    });
}

inline bool mentions(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

} // namespace proof_tests
