#pragma once

#include "availability.hpp"
#include "target_cache.hpp"
#include "target_list.hpp"
#include <urge/decide/state/tick_context.hpp>
#include <urge/program/frame.hpp>

namespace urge::detail {

[[nodiscard]] inline bool wants_inputs(const TickContext& tick_context) {
    const Observer* observer = tick_context.observer;
    return observer != nullptr && (tick_context.wants_scores() ||
                                   (observer->detail() == Observer::Detail::costly && tick_context.brain->has_costly));
}

[[nodiscard]] URGE_INLINE float read_input(const BoundSource& bound, Context context) {
    if (bound.offset != no_index) [[unlikely]]
        return object_at<float>(static_cast<std::byte*>(context[agent_slot]) + bound.offset);
    return bound.read_one(bound.function, context, bound.where);
}

/// False once it has read the last of `count`.
template <Index... i>
URGE_INLINE bool read_some(const BoundSource* bound, Index count, Context context, float* values,
                           std::integer_sequence<Index, i...> /*positions*/) {
    return ((values[i] = read_input(bound[i], context), i + 1 != count) && ...);
}

/// Unrolled, because a processor predicts a call far better where it always goes to the same function.
URGE_NOINLINE inline void read_inputs(const BoundSource* bound, Index count, Context context, float* values) {
    constexpr Index unrolled = 16;
    for (; read_some(bound, count, context, values, std::make_integer_sequence<Index, unrolled>{}); count -= unrolled) {
        bound += unrolled;
        values += unrolled;
    }
}

/// Reads inputs and history for the frames of a decision. The rows of the outermost frame are `agents` and `minds`.
class InputReader : public Evaluator<InputReader> {
public:
    [[nodiscard]] static std::size_t room_for(const CompiledBrain& brain) {
        return Arena::room_for<SegmentRun>(brain.segment_runs) +
               (brain.remembers ? Arena::room_for<TargetCache>(1) : 0);
    }

    InputReader(const TickContext& tick_context, const Kernels& kernels, void* const* agents, std::byte* const* minds,
                Arena& arena)
        : Evaluator(kernels, arena.take<SegmentRun>(tick_context.brain->segment_runs), wants_inputs(tick_context)),
          tick_context_(tick_context), brain_(*tick_context.brain), agents_(agents), minds_(minds),
          cache_(brain_.remembers ? arena.take<TargetCache>(1) : nullptr) {
        context_[agent_slot] = agents[0];
        context_[world_slot] = tick_context.world;
    }

    /// Starts the decision of one row.
    void focus(unsigned row) {
        row_ = row;
        context_[agent_slot] = agents_[row];
        if (cache_ != nullptr) cache_->clear();
    }

    /// Makes a row of the block in hand the enclosing target at `depth`, counted from 1.
    void enter(const TargetList& list, unsigned row, Index depth) {
        context_[first_target_slot + depth - 1] = list.block() + row * list.handle_size();
        ids_[depth - 1] = list.ids()[row];
    }

    [[nodiscard]] std::span<const std::uint64_t> targets(Index depth) const { return {ids_, depth}; }

    /// Takes over a narrow frame whose one segment has been run already. `nan` is what its kernel returned.
    void resume(Frame& frame, bool nan) {
        frame.done[0] = 1;
        if (nan) inspect(frame.code->segments[0], frame, 1, nan);
    }

    /// `made` says, by read, which have been made already for every row of the outermost frame.
    void skip(const char* made) { made_ = made; }

    [[nodiscard]] Context context() const { return context_; }

private:
    friend Evaluator<InputReader>;

    void read_all(const Segment& segment, float* values) const {
        read_inputs(&brain_.reads[segment.fetches[0].subject], segment.read_count, context_,
                    values + segment.first_slot);
    }

    URGE_INLINE void fetch(const Fetch& fetch, Frame& frame, Rows rows, float* values) {
        if (fetch.op == Op::read && frame.code->layout == narrow) {
            *values = read_input(brain_.reads[fetch.subject], context_);
        } else {
            fetch_rows(fetch, frame, rows, values);
        }
    }

    URGE_NOINLINE void fetch_rows(const Fetch& fetch, const Frame& frame, Rows rows, float* values) {
        if (fetch.op != Op::read) {
            for (; rows != 0; rows &= rows - 1)
                values[lowest_row(rows)] =
                    history_rule({brain_, minds_[lowest_row(rows)]}, fetch.op, fetch.subject, tick_context_.now);
            return;
        }
        if (made_ != nullptr && made_[fetch.subject] != 0) return;
        const BoundSource& bound = brain_.reads[fetch.subject];
        if (bound.remembered) return fetch_remembered(fetch.subject, frame, rows, values);
        const void* subjects = frame.parent == nullptr ? static_cast<const void*>(agents_) : frame.handles;
        bound.source->read_rows(bound.function, context_, bound.where, subjects, rows, values);
    }

    void fetch_remembered(Index index, const Frame& frame, Rows rows, float* values) {
        const BoundSource& bound = brain_.reads[index];
        const ReadCode& code = brain_.program.reads[index];
        const std::uint64_t base =
            bound.own_target_only ? scramble(code.input) : mix(frame.enclosing, ~std::uint64_t{index});
        Rows missing = 0;
        for (; rows != 0; rows &= rows - 1)
            if (const unsigned row = lowest_row(rows); !cache_->find(scramble(base ^ frame.ids[row]), values[row]))
                missing |= only_row(row);
        if (missing != 0)
            bound.source->read_rows(bound.function, context_, bound.where, frame.handles, missing, values);
        for (; missing != 0; missing &= missing - 1) {
            // A NaN is remembered as what it reads as, so that it is one fault.
            const float value = values[lowest_row(missing)];
            cache_->add(scramble(base ^ frame.ids[lowest_row(missing)]),
                        is_nan(value) ? default_of(brain_.graph.inputs[code.input]) : value);
        }
    }

    URGE_NOINLINE void inspect(const Segment& segment, const Frame& frame, Rows rows, bool nan) {
        for (const Fetch& fetch : segment.fetches) {
            if (fetch.op != Op::read) continue;
            const ReadCode& code = brain_.program.reads[fetch.subject];
            const Graph::Input& input = brain_.graph.inputs[code.input];
            for (Rows left = rows; left != 0; left &= left - 1) {
                const unsigned row = lowest_row(left);
                const float raw = frame.values[fetch.slot + row];
                Mind& mind = object_at<Mind>(minds_[frame.parent == nullptr ? row : row_]);
                if (nan && is_nan(raw)) tick_context_.fault(mind, Fault::Kind::nan_input, input.name);
                if (input.costly ? wants_inputs(tick_context_) : tick_context_.wants_scores())
                    show(mind, input, raw, frame, row, brain_.program.circuit.scopes()[code.scope].depth);
            }
        }
    }

    void show(const Mind& mind, const Graph::Input& input, float raw, const Frame& frame, unsigned row,
              Index depth) const {
        std::uint64_t ids[most_option_levels];
        std::copy_n(ids_, depth == 0 ? 0 : depth - 1, ids);
        if (depth != 0) ids[depth - 1] = frame.ids[row];
        const Range range = range_of(input);
        const float parameters[] = {range.min, range.max, default_of(input)};
        const float value =
            compute_one(input.type == InputType::number ? Op::admit : Op::admit_whole, raw, 0, 0, parameters, 0);
        tick_context_.observer->on_input({mind.id, input.name, {ids, depth}, value, raw});
    }

    const TickContext& tick_context_;
    const CompiledBrain& brain_;
    void* const* agents_;
    std::byte* const* minds_;
    TargetCache* cache_;
    const char* made_ = nullptr;
    unsigned row_ = 0;
    void* context_[context_size];
    std::uint64_t ids_[most_option_levels];
};

} // namespace urge::detail
