#pragma once

#include "questions.hpp"
#include "warnings.hpp"

namespace urge {
namespace detail::proving {

#if (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || defined(_M_FP_FAST)
inline constexpr bool has_infinities = false;
#else
inline constexpr bool has_infinities = true;
#endif

/// A template for the same reason as `build`: a file that never proves anything never compiles it.
template <class = void>
[[nodiscard]] Proofs prove_all(const Brain<Situation>& brain, const ProofSettings& settings) {
    if (!has_infinities) return {.error = Error{"proofs rely on infinities; build this file without -ffast-math"}};
    Workbench bench{brain};
    const Outline& outline = bench.outline;
    ProofProgress progress{.total = outline.graph.expect.size()};
    for (const Outline::Option& option : outline.options) progress.total += option.enabled ? 1 : 0;
    Proofs proofs;
    const auto report = [&] {
        progress.done = proofs.results.size();
        progress.steps = bench.effort.steps;
        if (settings.progress) settings.progress(progress);
    };
    const auto turn_to = [&](std::string_view name) {
        progress.name = name;
        report();
    };
    bench.effort.report = std::cref(report);

    Examiner examiner{bench, settings.budget};
    for (Index i = 0; i < outline.graph.expect.size(); ++i) {
        turn_to(outline.graph.expect[i].name);
        proofs.results.push_back(examiner.expectation(i));
    }
    Vector<std::size_t> places(outline.options.size());
    Vector<bool> winners(outline.options.size());
    for (Index id = 0; id < outline.options.size(); ++id) {
        const Outline::Option& option = outline.options[id];
        if (!option.enabled) continue;
        turn_to(option.path);
        places[id] = proofs.results.size();
        Proof proof =
            examiner.can_win(id, option.parent == no_index ? nullptr : &proofs.results[places[option.parent]]);
        winners[id] = proof.verdict == Proof::Verdict::proved;
        proofs.results.push_back(std::move(proof));
    }
    turn_to({});
    if (!settings.warnings) return proofs;
    proofs.warnings = Warner{bench, settings.budget / 32}.warnings(winners);
    proofs.warnings.insert(proofs.warnings.end(), examiner.warnings.begin(), examiner.warnings.end());
    return proofs;
}

} // namespace detail::proving

/// Proves or refutes each of the brain's expectations, and that each option can win. None of the game's code runs.
///     CHECK(urge::prove(brain));
/// docs/proofs.md says exactly what a proof covers. The same brain and settings always give the same answers.
template <class Agent, class... World>
Proofs prove(const Brain<Agent, World...>& brain, const ProofSettings& settings = {}) {
    return detail::proving::prove_all(stand_in(brain), settings);
}

/// A Graph that is not valid gives a false result that holds the error.
template <class = void>
Proofs prove(const Graph& graph, const ProofSettings& settings = {}) {
    const Result<Brain<Situation>> brain = stand_in(graph);
    return brain ? prove(*brain, settings) : Proofs{.error = brain.error()};
}

} // namespace urge
