#pragma once

#include "graph.hpp"
#include <urge/core/result.hpp>

namespace urge {

/// Lists every problem that can be found without the game's vocabulary.
Result<> validate(const Graph& graph);

} // namespace urge
