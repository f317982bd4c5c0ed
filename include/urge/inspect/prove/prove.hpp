#pragma once

#include "maths_mode.hpp"
#include "proofs.hpp"
#include <urge/inspect/situation/stand_in.hpp>

namespace urge {
namespace detail::proving::inline URGE_MATHS {

/// Why the prover cannot work as it was compiled; empty if it can.
[[nodiscard]] std::string_view objection_to_flags();

[[nodiscard]] Proofs prove_all(const Brain<Situation>& brain, const ProofSettings& settings);

} // namespace detail::proving::inline URGE_MATHS

inline namespace URGE_MATHS {

/// Proves or refutes each of the brain's expectations, and that each option can win. None of the game's code runs.
///     CHECK(urge::prove(brain));
/// docs/proofs.md says exactly what a proof covers. The same brain and settings always give the same answers.
template <class Agent, class... World>
Proofs prove(const Brain<Agent, World...>& brain, const ProofSettings& settings = {}) {
    return detail::proving::prove_all(stand_in(brain), settings);
}

/// A Graph that is not valid gives a false result that holds the error.
Proofs prove(const Graph& graph, const ProofSettings& settings = {});

} // namespace URGE_MATHS

} // namespace urge
