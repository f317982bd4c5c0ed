#pragma once

#include <urge/core/time.hpp>
#include <urge/decide/bind/observer.hpp>
#include <urge/decide/coordinator.hpp>

namespace urge {

/// What the rows of a Crowd have in common.
struct CrowdSettings {
    /// The seed of the first row. Each row that is added gets the next number, so no two ever share one.
    std::uint64_t seed = 0;
    /// Without one, claims are ignored.
    Coordinator* coordinator = nullptr;
    /// The most decisions in one tick. Rows take turns, so none waits for more than one round of the others.
    std::optional<std::size_t> budget{};
    /// A promise that each action changes only its own agent and its own row, so that a parallel-for may run the
    /// actions too. With a coordinator or an observer they stay on the calling thread.
    bool independent_actions = false;
    /// The widest SIMD to use: 16 is AVX-512, 8 is AVX2, 4 is SSE2 or NEON, and 1 is none. All give the same results.
    unsigned most_lanes = 16;
    /// Watches every row, which keeps all the work on the thread that ticks. It must outlive the crowd, or be taken
    /// away with `observe(nullptr)`.
    Observer* observer = nullptr;
};

/// What sets one row apart.
struct RowSettings {
    /// By default, the crowd's next.
    std::optional<std::uint64_t> seed{};
    /// Replaces the brain's interval.
    std::optional<Seconds> interval{};
    /// Game time before its first decision. By default the crowd picks one, to spread decisions evenly.
    std::optional<Seconds> delay{};
    /// What observers and partners know it by. By default, its seed.
    std::optional<std::uint64_t> id{};
    /// Watches this row, in place of the crowd's observer.
    Observer* observer = nullptr;
};

} // namespace urge
