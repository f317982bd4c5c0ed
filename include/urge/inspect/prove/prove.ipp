#pragma once

#include "prove.hpp"
#include "questions.hpp"
#include "warnings.hpp"

namespace urge {

namespace detail::proving::inline URGE_MATHS {

URGE_FUNC std::string_view objection_to_flags() {
#ifdef URGE_COMPILED
#define URGE_CULPRIT "the library"
#else
#define URGE_CULPRIT "this file"
#endif
#if defined(_M_FP_FAST)
    return "proofs rely on infinities, which /fp:fast rules out; build " URGE_CULPRIT " with /fp:precise";
#elif defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
    return "proofs rely on infinities; build " URGE_CULPRIT " without -ffast-math and -ffinite-math-only";
#else
    return {};
#endif
#undef URGE_CULPRIT
}

URGE_FUNC Proofs prove_all(const Brain<Situation>& brain, const ProofSettings& settings) {
    if (!objection_to_flags().empty()) return {.error = Error{String{objection_to_flags()}}};
    ProofContext context{brain};
    const LoweredBrain& lowered = context.lowered;
    ProofProgress progress{.total = lowered.graph.expect.size()};
    for (const LoweredBrain::Option& option : lowered.options) progress.total += option.enabled ? 1 : 0;
    Proofs proofs;
    const auto report = [&] {
        progress.done = proofs.results.size();
        progress.steps = context.counter.steps;
        if (settings.progress) settings.progress(progress);
    };
    const auto turn_to = [&](std::string_view name) {
        progress.name = name;
        report();
    };
    context.counter.report = std::cref(report);

    QuestionProver prover{context, settings.budget};
    for (Index i = 0; i < lowered.graph.expect.size(); ++i) {
        turn_to(lowered.graph.expect[i].name);
        proofs.results.push_back(prover.expectation(i));
    }
    Vector<std::size_t> places(lowered.options.size());
    Vector<bool> winners(lowered.options.size());
    for (Index id = 0; id < lowered.options.size(); ++id) {
        const LoweredBrain::Option& option = lowered.options[id];
        if (!option.enabled) continue;
        turn_to(option.path);
        places[id] = proofs.results.size();
        Proof proof = prover.can_win(id, option.parent == no_index ? nullptr : &proofs.results[places[option.parent]]);
        winners[id] = proof.verdict == Proof::Verdict::proved;
        proofs.results.push_back(std::move(proof));
    }
    turn_to({});
    if (!settings.warnings) return proofs;
    proofs.warnings = WarningFinder{context, settings.budget / 32}.warnings(winners);
    proofs.warnings.insert(proofs.warnings.end(), prover.warnings.begin(), prover.warnings.end());
    return proofs;
}

} // namespace detail::proving::inline URGE_MATHS

URGE_FUNC Proofs URGE_MATHS::prove(const Graph& graph, const ProofSettings& settings) {
    const Result<Brain<Situation>> brain = stand_in(graph);
    return brain ? prove(*brain, settings) : Proofs{.error = brain.error()};
}

} // namespace urge
