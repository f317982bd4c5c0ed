#pragma once

#include "chooser.hpp"

// Where a decision's scratch memory comes from: the game, or else the stack, or else the brain's pool.
namespace urge::detail {

/// With the engine's own frames, a tick then takes less than 32 KiB of stack.
inline constexpr std::size_t most_stack_scratch = std::size_t{12} * 1024;

/// How many threads a brain has memory for from the start, unless that would be more than `most_reserved_scratch`.
inline constexpr std::size_t usual_threads = 8;
inline constexpr std::size_t most_reserved_scratch = std::size_t{2} << 20U;

/// Threads past this many allocate for each decision.
inline constexpr std::size_t most_kept_scratch = 64;

[[nodiscard]] inline std::size_t usual_blocks(const BlockPool& pool) {
    return std::clamp(most_reserved_scratch / pool.block_size(), std::size_t{1}, usual_threads);
}

/// How many long target sets one decision has memory for from the start.
[[nodiscard]] inline std::size_t nested_lists(const CompiledBrain& brain) {
    Index deepest = 0;
    for (const Scope& scope : brain.program.circuit.scopes()) deepest = (std::max)(deepest, scope.depth);
    return (std::min)(deepest, Index{4});
}

/// Works out the scratch memory of one decision, and fills the brain's pools.
inline void prepare_scratch(CompiledBrain& brain) {
    const Program& program = brain.program;
    brain.segment_runs = most_segment_runs(program);
    const std::size_t deciding = Arena::line + Arena::room_for<Pick>(brain.levels.size() + 1) +
                                 InputReader::room_for(brain) + Round::room_for(brain, program.groups[0]);
    // A restore builds the mind there first.
    const std::size_t alone = (std::max)(deciding + Frame::room_for(program.narrow), Arena::line + brain.mind_size);
    const std::size_t together =
        deciding + Frame::room_for(program.wide[0]) + (brain.has_claims ? InputReader::room_for(brain) : 0);
    brain.scratch = {alone, alone > most_stack_scratch ? most_kept_scratch : 0};
    brain.crowd_scratch = {(std::max)(alone, together), most_kept_scratch};
    if (!brain.sets.empty()) brain.long_lists = {TargetList::long_size, most_kept_scratch};

    const bool for_tool = brain.settings.finishable;
    brain.scratch.reserve(for_tool ? 1 : usual_blocks(brain.scratch));
    if (!for_tool) brain.long_lists.reserve(nested_lists(brain));
}

/// Runs `work(void* scratch)` with the scratch memory of one agent.
template <class Work>
URGE_NOINLINE void with_scratch(const CompiledBrain& brain, const Work& work) {
    const BlockPool& pool = brain.scratch;
    BorrowedBlock borrowed;
    void* const scratch =
        pool.block_size() <= most_stack_scratch ? URGE_STACK_BYTES(pool.block_size()) : borrowed.take(pool);
    work(scratch);
}

/// Whether the game's own scratch memory is enough. It asserts if not.
[[nodiscard]] inline bool is_enough_scratch(std::span<std::byte> given, std::size_t needed) {
    if (given.size() < needed) [[unlikely]]
        misuse(join("this brain needs ", needed, " bytes of scratch memory, but was given ", given.size(),
                    "; see scratch_size()")
                   .c_str());
    return given.size() >= needed;
}

} // namespace urge::detail
