#pragma once

#include "code.hpp"
#include "kernels.hpp"

namespace urge::detail {

/// The values of one scope, for one agent or for a block of rows.
struct Frame {
    const Code* code = nullptr;
    float* values = nullptr;
    Rows* done = nullptr; ///< By segment: the rows that it has run for.
    unsigned rows = 0;
    Frame* parent = nullptr;
    unsigned parent_row = 0;
    /// In a scope of targets: each row's handle and id, and the key of the enclosing targets.
    std::byte* handles = nullptr;
    std::size_t handle_size = 0;
    std::uint64_t* ids = nullptr;
    std::uint64_t enclosing = 0;

    [[nodiscard]] static std::size_t room_for(const Code& code) {
        return Arena::room_for<float>(code.slot_count) + Arena::room_for<Rows>(code.segments.size());
    }

    Frame(const Code& scope, Arena& arena)
        : code(&scope), values(arena.take<float>(scope.slot_count)), done(arena.take<Rows>(scope.segments.size())) {}

    /// Starts on `count` new rows.
    void reset(unsigned count) {
        rows = count;
        if (code->segments.size() <= 2) { // Spares the commonest brains a call.
            if (!code->segments.empty()) done[0] = done[1] = 0;
        } else {
            std::fill_n(done, code->segments.size(), Rows{0});
        }
    }

    /// The rows' values at an address that is not a constant's.
    [[nodiscard]] const float* column(const Address& address) const { return values + address.slot[code->layout]; }
};

/// The rows of a column whose value is above `floor`, or NaN.
[[nodiscard]] inline Rows rows_above(const float* column, unsigned count, float floor) {
    using Pack = Lanes<BasePack>;
    Rows at_or_below = 0;
    for (unsigned row = 0; row < count; row += Pack::count)
        at_or_below |= Rows{Pack::bits(Pack::load(column + row) <= BasePack{floor})} << row;
    return ~at_or_below & first_rows(count);
}

/// Runs segments on demand. `Host`, which derives from it, supplies what lies outside the arithmetic:
///   read_all(const Segment&, float* values)            reads the inputs of a simple narrow segment
///   fetch(const Fetch&, Frame&, Rows, float* column)   reads an input or a history rule
///   inspect(const Segment&, Frame&, Rows, bool nan)    sees what was read, after a NaN or when `inspecting`
template <class Host>
class Evaluator {
public:
    /// Makes sure that `segment` has run for `rows`.
    void need(Frame& frame, Index segment, Rows rows) {
        if ((rows & ~frame.done[segment]) != 0) run(frame, segment, rows);
    }

    [[nodiscard]] float value(Frame& frame, const Address& address, unsigned row) {
        if (address.segment == no_index) return address.constant;
        need(frame, address.segment, only_row(row));
        return frame.column(address)[row];
    }

private:
    friend Host;
    Evaluator(const Kernels& kernels, bool inspecting) : kernels_(kernels), inspecting_(inspecting) {}

    void run(Frame& frame, Index index, Rows wanted) {
        const Code& code = *frame.code;
        const Segment& segment = code.segments[index];
        // The commonest segment by far: one agent's own inputs, and then arithmetic on them.
        if (code.layout != narrow || !segment.simple) return run_any(frame, index, wanted);
        frame.done[index] = 1;
        static_cast<Host*>(this)->read_all(segment, frame.values);
        const bool nan = kernels_.run_narrow(code, segment.stages[0], frame.values, frame.values);
        if (nan || inspecting_) [[unlikely]]
            static_cast<Host*>(this)->inspect(segment, frame, 1, nan);
    }

    URGE_NOINLINE void run_any(Frame& frame, Index index, Rows wanted) {
        const Code& code = *frame.code;
        const Segment& segment = code.segments[index];
        const Rows rows = wanted & ~frame.done[index];
        if (frame.done[index] == 0 && (code.layout == wide || rows == 0)) clear_unread(frame, segment, rows);
        if (rows == 0) return;
        frame.done[index] |= rows;

        for (const Index other : segment.needs) need(frame, other, rows);
        for (const Fetch& fetch : segment.fetches) {
            if (fetch.op == Op::outer) [[unlikely]] {
                fetch_outer(fetch, frame);
            } else {
                static_cast<Host*>(this)->fetch(fetch, frame, rows, frame.values + fetch.slot);
            }
        }
        bool nan = false;
        for (const Stage& stage : segment.stages) {
            for (const Gate& gate : stage.gates) open(gate, frame, rows);
            nan |= code.layout == narrow ? kernels_.run_narrow(code, stage, frame.values, frame.values)
                                         : kernels_.run_wide(code, stage, frame.values, lowest_row(rows),
                                                             static_cast<unsigned>(std::bit_width(rows)));
        }
        if (nan || inspecting_) [[unlikely]]
            static_cast<Host*>(this)->inspect(segment, frame, rows, nan);
    }

    /// Packs also compute the rows beside those that are wanted, which must therefore hold ordinary numbers.
    static void clear_unread(Frame& frame, const Segment& segment, Rows rows) {
        if (rows != first_rows(frame.rows)) {
            std::fill(frame.values + segment.first_slot, frame.values + segment.end_slot, 0.0F);
        } else if (frame.rows % most_lanes != 0) {
            for (const Fetch& fetch : segment.fetches)
                std::fill_n(frame.values + fetch.slot + (frame.rows - frame.rows % most_lanes), most_lanes, 0.0F);
        }
    }

    URGE_NOINLINE void fetch_outer(const Fetch& fetch, Frame& frame) {
        Frame* inner = &frame;
        for (Index out = 1; out < fetch.subject; ++out) inner = inner->parent;
        const float outer = value(*inner->parent, fetch.outer, inner->parent_row);
        for (unsigned row = 0; row < frame.rows; row += most_lanes)
            std::fill_n(frame.values + fetch.slot + row, most_lanes, outer);
    }

    URGE_NOINLINE void open(const Gate& gate, Frame& frame, Rows rows) {
        Rows through = 0;
        for (; rows != 0; rows &= rows - 1) {
            const unsigned row = lowest_row(rows);
            if (looks_at(gate.op, gate.operand, frame.values[gate.test + row])) through |= only_row(row);
        }
        run_any(frame, gate.segment, through);
    }

    const Kernels& kernels_;
    bool inspecting_;
};

} // namespace urge::detail
