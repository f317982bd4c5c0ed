#pragma once

#include "proofs.hpp"
#include <urge/inspect/situation/stand_in.hpp>

namespace urge {
namespace detail::proving {

/// Proofs rely on them, and -ffast-math rules them out.
[[nodiscard]] bool has_infinities();

[[nodiscard]] Proofs prove_all(const Brain<Situation>& brain, const ProofSettings& settings);

} // namespace detail::proving

/// Proves or refutes each of the brain's expectations, and that each option can win. None of the game's code runs.
///     CHECK(urge::prove(brain));
/// docs/proofs.md says exactly what a proof covers. The same brain and settings always give the same answers.
template <class Agent, class... World>
Proofs prove(const Brain<Agent, World...>& brain, const ProofSettings& settings = {}) {
    return detail::proving::prove_all(stand_in(brain), settings);
}

/// A Graph that is not valid gives a false result that holds the error.
Proofs prove(const Graph& graph, const ProofSettings& settings = {});

} // namespace urge
