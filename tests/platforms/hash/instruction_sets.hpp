#pragma once

#include <urge/urge.hpp>

#include <vector>

namespace hashing {

struct InstructionSet {
    std::string_view name;
    urge::detail::Kernels kernels;
    bool runs_here = true;

    /// `brain`, compiled for this set.
    template <class Brain>
    [[nodiscard]] Brain rebuilt(const Brain& brain) const {
        using urge::detail::Access;
        return Access::make<Brain>(*urge::detail::build(brain.graph(), Access::blueprint(brain)->lexicon, {kernels}));
    }
};

/// Every set that this build has kernels for.
[[nodiscard]] inline std::vector<InstructionSet> instruction_sets() {
    using namespace urge::detail;
    std::vector<InstructionSet> sets{{"plain", PlainKernels<float>::table}};
#if URGE_HAS_PACKS
    sets.push_back({"four", PlainKernels<BasePack>::table});
#endif
#if URGE_HAS_AVX
    sets.push_back({"avx2", Avx2Kernels<>::table, has_avx2()});
#endif
    return sets;
}

} // namespace hashing
