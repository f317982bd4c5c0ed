#include "engine.hpp"

namespace urge::detail {
template Result<SharedBlueprint> build<>(Graph, Lexicon, const BuildSettings&);
template Kernels best_kernels<>();
template class Thinker<>;
} // namespace urge::detail
