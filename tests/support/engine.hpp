#pragma once

#include <urge/urge.hpp>

// The bulk of the engine is compiled once, in engine.cpp.
namespace urge::detail {
extern template Result<SharedBlueprint> build<>(Graph, Lexicon, const BuildSettings&);
extern template Kernels best_kernels<>();
extern template class Thinker<>;
} // namespace urge::detail
