#pragma once

#include "scratch.hpp"

// The decision of one agent by itself, in narrow code.
namespace urge::detail {

/// Prepares the shortcut that `decide_alone` takes for a small brain, if this is one.
inline void prepare_shortcut(CompiledBrain& brain) {
    const Code& narrow_code = brain.program.narrow;
    if (brain.program.groups[0].plain.empty() || narrow_code.segments.size() != 1 || !narrow_code.segments[0].simple)
        return;
    Code& code = brain.simple_code = Code{narrow_code};
    brain.simple_stage = code.segments[0].stages.data();
    brain.reads_agent = std::all_of(brain.reads.begin(), brain.reads.end(), [](const BoundSource& read) {
        return read.offset != no_index && read.offset % sizeof(float) == 0;
    });
    const auto redirect = [&](Index& slot) {
        slot = brain.reads[slot - code.segments[0].first_slot].offset / Index{sizeof(float)};
    };
    for (Step& step : code.segments[0].stages[0].steps) {
        if (!brain.reads_agent || !is_admit(step.op)) continue;
        Operand& raw = step.operands[0];
        if (raw.kind == Operand::repeated) {
            redirect(raw.at);
        } else {
            std::for_each_n(&code.places[raw.at], brain.program.kernels.narrow_lanes, redirect);
        }
    }
}

/// `arena` is where the frame goes. `nan` is given if its one segment has been run already.
URGE_NOINLINE inline void decide_in_full(const TickContext& tick_context, MindView mind, void* agent, Arena arena,
                                         std::optional<bool> nan, Decision& decision) {
    const Program& program = tick_context.brain->program;
    std::byte* const bytes = mind.bytes();
    Frame frame{program.narrow, arena};
    frame.reset(1);
    InputReader reader{tick_context, program.kernels, &agent, &bytes, arena};
    if (nan) reader.resume(frame, *nan);
    Chooser{tick_context, reader, mind, decision}.decide(frame, 0, arena);
}

/// Decides for one agent, with scratch memory of the size of `CompiledBrain::scratch`, which the decision's chain then
/// lies in.
URGE_INLINE void decide_alone(const TickContext& tick_context, const MindView& mind, void* agent, void* scratch,
                              Decision& decision) {
    const CompiledBrain& brain = mind.brain();
    Arena arena{scratch};
    if (brain.simple_stage == nullptr || wants_inputs(tick_context)) {
        decision.chain = arena.take<Pick>(brain.levels.size() + 1);
        return decide_in_full(tick_context, mind, agent, arena, std::nullopt, decision);
    }
    // A small brain would spend as long on setting up a full decision as on its arithmetic.
    Pick* chain = decision.chain = arena.take<Pick>(2);
    float* values = Arena{arena}.take<float>(0);
    void* const context[] = {agent, tick_context.world};
    if (!brain.reads_agent) read_inputs(brain.reads.data(), count_of(brain.reads), context, values + slot_of_one + 1);
    const float* inputs = brain.reads_agent ? static_cast<const float*>(agent) : values;
    const bool nan = brain.program.kernels.run_narrow(brain.simple_code, *brain.simple_stage, inputs, values);
    const PlainChoice plain{mind, brain.program.groups[0], mind->depth == 0 ? no_index : mind.level(0).option, 0,
                            tick_context.now};
    if (float top = 0; !nan && plain.pick(values, narrow, chain, top)) return;
    // Naming a NaN takes the raw values in the frame, so members are then read again.
    decide_in_full(tick_context, mind, agent, arena, nan && brain.reads_agent ? std::nullopt : std::optional{nan},
                   decision);
}

} // namespace urge::detail
